//! Checks of `print<cycles>` and `print<uniformity>`.

use irlens_analysis::{CycleInfo, Gpu, Mode, Seeds, Uniformity, print};
use irlens_ir::print::LoneNumbering;
use irlens_protocol::{Lens, View};

use super::Checks;
use crate::Subject;
use crate::export::invocation::gpu;
use crate::export::{Case, ExportError};
use crate::lens::cycles::uniformity_report;

pub fn checks(case: &Case) -> Result<Checks, ExportError> {
    let Subject { context, function, .. } = case.subject()?;
    let mut checks = Checks::default();
    let mut cycles = Vec::new();
    print::cycles(&mut cycles, context, function).expect("a vector takes any bytes");
    consecutive(&mut checks, String::from_utf8_lossy(&cycles).lines());
    let Some(gpu) = gpu(case) else {
        checks.end();
        return Ok(checks);
    };

    let printed = printed_uniformity(case, gpu, Mode::Print)?.unwrap_or_default();
    checks.next(printed.lines().next().unwrap_or_default());
    consecutive(&mut checks, steady_lines(&printed));
    Ok(checks)
}

/// Whether a known fault makes LLVM 22 print other lines than [`checks`] expects. Unlike the faults of
/// [`llvm22_fails`], these include a uniform value that it takes for divergent.
pub fn llvm22_prints_otherwise(case: &Case) -> Result<bool, ExportError> {
    let Some(gpu) = gpu(case) else { return Ok(false) };
    let ours = printed_uniformity(case, gpu, Mode::Print)?;
    let both = ours.zip(printed_uniformity(case, gpu, Mode::Llvm22)?);
    Ok(both.is_some_and(|(ours, theirs)| steady_lines(&ours).ne(steady_lines(&theirs))))
}

/// `None` if the analysis gave up, as only the model of LLVM 22 does.
fn printed_uniformity(case: &Case, gpu: Gpu, mode: Mode) -> Result<Option<String>, ExportError> {
    let Subject { context, function, .. } = case.subject()?;
    let (cycles, seeds) = (CycleInfo::new(function), Seeds { gpu: Some(gpu), marked: Vec::new() });
    let uniformity = Uniformity::new(context, &cycles, &seeds, mode);
    let (mut printed, numbering) = (Vec::new(), LoneNumbering::of(case.workbench.module()));
    print::uniformity(&mut printed, context, &numbering, &uniformity)
        .expect("a vector takes any bytes");
    Ok(uniformity.is_complete().then(|| String::from_utf8_lossy(&printed).into_owned()))
}

/// Without the lists before the first block, which come in another order on each run.
fn steady_lines(printed: &str) -> impl Iterator<Item = &str> {
    printed.lines().skip_while(|line| !line.starts_with("BLOCK ") && !line.starts_with("ALL "))
}

/// The name under which lit knows the target that the test needs.
pub fn required_target(case: &Case) -> Option<&'static str> {
    Some(match gpu(case).filter(|_| case.focus.view.lens == Lens::Cycles)? {
        Gpu::Amdgpu => "amdgpu",
        Gpu::Nvptx => "nvptx",
    })
}

pub fn llvm22_fails(subject: &Subject, view: &View) -> bool {
    let report = uniformity_report(subject, &view.options.cycles);
    let values = report.values.iter().map(|value| &value.verdict);
    values.chain(report.branches.iter().map(|branch| &branch.verdict)).any(|it| it.llvm22.is_some())
}

fn consecutive<'a>(checks: &mut Checks, lines: impl Iterator<Item = &'a str>) {
    let mut follows = false;
    for line in lines.map(str::trim) {
        match (line.is_empty(), follows) {
            (true, _) => {}
            (false, true) => checks.next(line),
            (false, false) => checks.later(line),
        }
        follows = !line.is_empty();
    }
}
