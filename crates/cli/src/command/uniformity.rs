//! `irlens uniformity`, and its passes for `irlens opt`.

use std::hint::black_box;

use anyhow::{Result, ensure};
use irlens_analysis::{CycleInfo, Gpu, Mode, Seeds, Uniformity, print};
use irlens_ir::FuncId;
use irlens_protocol::cycles::{Options, Target};
use irlens_view::Basis;
use irlens_view::Workbench;
use irlens_view::lens::cycles::{uniformity_document, uniformity_report, value_document};

use crate::choice::one_of;
use crate::passes::{Pass, Printing, Run};
use crate::report::Analysis;
use crate::{input, output};

/// Show which values are divergent, and why
#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    analysis: Analysis,
    /// Analyse for this GPU, whatever the module's triple
    #[arg(long, value_parser = one_of(&Target::ALL, Target::name))]
    target: Option<Target>,
    /// Take these values as divergent too
    #[arg(long, value_name = "VALUE,…", value_delimiter = ',')]
    divergent: Vec<String>,
    /// Show one value, with every step of its chain of causes
    #[arg(long, conflicts_with = "json")]
    value: Option<String>,
}

/// The passes that `irlens opt` gets from here.
pub const PASSES: &[Pass] = &[
    Pass {
        name: "print<uniformity>",
        run: Run::Print(|printing, function, out| {
            let context = &printing.module.context;
            analyse(printing, function, |it| {
                print::uniformity(out, context, printing.lone_numbering(), it)
            })
        }),
    },
    Pass {
        name: "require<uniformity>",
        run: Run::Print(|printing, function, _| {
            analyse(printing, function, |uniformity| _ = black_box(uniformity));
            Ok(())
        }),
    },
];

pub fn run(args: Args) -> Result<()> {
    let Args { analysis, target, divergent, value } = args;
    let workbench = analysis.input.load()?;
    check_names(&analysis, &workbench, &divergent)?;
    let options = Options { target, marked: divergent };
    if target.is_none()
        && options.marked.is_empty()
        && Gpu::of(&workbench.module().context).is_none()
    {
        output::tell(
            "note: the module has no GPU target; pick one with --target, or mark values with --divergent\n",
        );
    }
    if let Some(name) = value {
        let subject = workbench.subject(analysis.input.function(&workbench)?);
        let document = value_document(&subject, &options, input::value(&subject, &name)?);
        return output::document(&subject.qualified(Basis::Calls, document));
    }
    analysis.print(
        &workbench,
        Basis::Calls,
        |subject| uniformity_report(subject, &options),
        |subject| uniformity_document(subject, &options),
    )
}

/// A mistyped name would otherwise leave everything uniform without a word.
fn check_names(analysis: &Analysis, workbench: &Workbench, names: &[String]) -> Result<()> {
    for name in names {
        let found = analysis.each(workbench, |subject| subject.find_value(name).is_some())?;
        ensure!(found.contains(&true), "there is no value `{name}` to take as divergent");
    }
    Ok(())
}

fn analyse<T>(printing: &Printing, function: FuncId, read: impl FnOnce(&Uniformity) -> T) -> T {
    let context = &printing.module.context;
    let cycles = CycleInfo::new(&printing.module.functions[function]);
    let seeds = Seeds { gpu: Gpu::of(context), marked: Vec::new() };
    read(&Uniformity::new(context, &cycles, &seeds, Mode::Print))
}
