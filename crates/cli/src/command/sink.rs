//! `irlens sink`

use anyhow::Result;
use irlens_ir::{FuncId, Module};
use irlens_protocol::FunctionReport;
use irlens_protocol::sink::{Report, Summary};
use irlens_transform::sink;
use irlens_view::lens::sink::{Explainer, summary_document};
use irlens_view::{Basis, Subject, Workbench};
use serde::Serialize;

use crate::output::{self, Output};
use crate::passes::{Pass, Run};
use crate::printout::Printout;
use crate::report::Analysis;

/// Edits are tried unasked on up to this many instructions, where it takes no noticeable time.
const FEW_INSTRUCTIONS: usize = 500;

/// Explain every sinking candidate
#[derive(clap::Args)]
#[command(mut_arg("output", |arg| arg.requires("apply")))]
pub struct Args {
    #[command(flatten)]
    analysis: Analysis,
    /// Print the module after sinking instead
    #[arg(long, conflicts_with_all = ["json", "summary", "edits"])]
    apply: bool,
    /// Print only how many joins each rule stops
    #[arg(long, conflicts_with = "edits")]
    summary: bool,
    /// Find the smallest edit that lets each refused row sink, however large the input
    #[arg(long)]
    edits: bool,
    #[command(flatten)]
    output: Output,
}

/// The passes that `irlens opt` gets from here.
pub const PASSES: &[Pass] = &[Pass { name: "sink-common", run: Run::Edit(sink_common) }];

#[derive(Serialize)]
struct ModuleReport {
    #[serde(skip_serializing_if = "Option::is_none")]
    functions: Option<Vec<FunctionReport<Report>>>,
    summary: Summary,
}

pub fn run(args: Args) -> Result<()> {
    let analysis = &args.analysis;
    let workbench = analysis.input.load()?;
    let chosen = analysis.input.functions(&workbench)?;
    if args.apply {
        for &function in &chosen {
            output::remark(&workbench.subject(function).doubts(Basis::Everything));
        }
        let mut module = workbench.into_module();
        chosen.into_iter().for_each(|function| sink_common(&mut module, function));
        return args.output.module(&module);
    }

    let size: usize =
        chosen.iter().map(|&id| workbench.module().functions[id].inst_ids().len()).sum();
    let tries_edits = args.edits || (size <= FEW_INSTRUCTIONS && !args.summary);
    let explainer = Explainer::new(tries_edits);
    if args.summary {
        let (_, summary) =
            gather(analysis, &workbench, |subject| ((), explainer.summary(subject)))?;
        return match analysis.json {
            true => output::json(&ModuleReport { functions: None, summary }),
            false => output::document(&summary_document(&summary)),
        };
    }
    if analysis.json {
        let (functions, summary) = gather(analysis, &workbench, |subject| {
            let (report, summary) = explainer.report(subject);
            (subject.report(Basis::Everything, report), summary)
        })?;
        return output::json(&ModuleReport { functions: Some(functions), summary });
    }
    let (mut printouts, summary) = gather(analysis, &workbench, |subject| {
        let (document, summary) = explainer.document(subject);
        (Printout::of(&subject.qualified(Basis::Everything, document)), summary)
    })?;
    let mut ending = summary_document(&summary);
    if !tries_edits {
        ending.note("Add `--edits` for the smallest edit that lets each refused row sink.");
    }
    printouts.push(Printout::of(&ending));
    Printout::join(&printouts).print()
}

fn sink_common(module: &mut Module, function: FuncId) {
    sink::run(&mut module.context, &mut module.functions[function], |_, _, _| {});
}

/// Each chosen function's answer, and the summary of them all.
fn gather<T: Send>(
    analysis: &Analysis,
    workbench: &Workbench,
    explain: impl Fn(&Subject) -> (T, Summary) + Sync,
) -> Result<(Vec<T>, Summary)> {
    let mut total = Summary::default();
    let answers = analysis.each(workbench, explain)?.into_iter().map(|(answer, summary)| {
        total.add(summary);
        answer
    });
    Ok((answers.collect(), total))
}
