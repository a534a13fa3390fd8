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

    let (cycles, seeds) = (CycleInfo::new(function), Seeds { gpu: Some(gpu), marked: Vec::new() });
    let uniformity = Uniformity::new(context, &cycles, &seeds, Mode::Print);
    let mut printed = Vec::new();
    print::uniformity(
        &mut printed,
        context,
        &LoneNumbering::of(case.workbench.module()),
        &uniformity,
    )
    .expect("a vector takes any bytes");
    let printed = String::from_utf8_lossy(&printed);
    let mut lines = printed.lines();
    checks.next(lines.next().unwrap_or_default());
    // The lists before the first block come in another order on each run.
    consecutive(
        &mut checks,
        lines.skip_while(|line| !line.starts_with("BLOCK ") && !line.starts_with("ALL ")),
    );
    Ok(checks)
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
