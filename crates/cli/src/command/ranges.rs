//! `irlens ranges`

use anyhow::Result;
use irlens_ir::FuncId;
use irlens_protocol::Report;
use irlens_protocol::ranges::Options;
use irlens_view::lens::ranges::{Question, ranges_document, ranges_report};
use irlens_view::{Basis, Workbench};

use crate::report::Analysis;
use crate::{input, output};

/// Show the ranges of values, and the compares that they decide
#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    analysis: Analysis,
    /// Show one value or compare, with its derivation
    #[arg(long)]
    value: Option<String>,
    /// Look at the value at the end of this block
    #[arg(long, requires = "value")]
    block: Option<String>,
    /// Look at it on the edge from that block to this one
    #[arg(long, value_name = "BLOCK", requires = "block")]
    edge_to: Option<String>,
    /// Show bounds as unsigned numbers
    #[arg(long, conflicts_with = "json")]
    unsigned: bool,
}

pub fn run(args: Args) -> Result<()> {
    let workbench = args.analysis.input.load()?;
    let options = Options { unsigned: args.unsigned, focus: None };
    let Some(name) = &args.value else {
        return args.analysis.print(&workbench, Basis::Everything, ranges_report, |it| {
            ranges_document(it, &options)
        });
    };
    let subject = workbench.subject(function_with(&args, &workbench, name)?);
    let block =
        |name: &Option<String>| name.as_ref().map(|it| input::block(&subject, it)).transpose();
    let value = input::value(&subject, name)?;
    let question =
        Question::new(&subject, &options, value, block(&args.block)?, block(&args.edge_to)?)?;
    if !args.analysis.json {
        return output::document(&subject.qualified(Basis::Everything, question.document()));
    }
    let report = subject.report(Basis::Everything, question.report());
    output::json(&Report { functions: vec![report] })
}

/// Without `--function`, the first that has the value and the block.
fn function_with(args: &Args, workbench: &Workbench, value: &str) -> Result<FuncId> {
    let found = args.analysis.input.functions(workbench)?.into_iter().find(|&function| {
        let subject = workbench.subject(function);
        subject.find_value(value).is_some()
            && args.block.iter().all(|block| subject.find_block(block).is_some())
    });
    found.map_or_else(|| args.analysis.input.function(workbench), Ok)
}
