//! `irlens ranges`

use anyhow::Result;
use irlens_protocol::Report;
use irlens_protocol::ranges::Options;
use irlens_view::Basis;
use irlens_view::lens::ranges::{Question, ranges_document, ranges_report};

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
    let function = args.analysis.input.function_where(&workbench, |it| {
        it.find_value(name).is_some()
            && args.block.iter().all(|block| it.find_block(block).is_some())
    })?;
    let subject = workbench.subject(function);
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
