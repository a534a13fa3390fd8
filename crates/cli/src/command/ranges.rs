//! `irlens ranges`

use irlens_view::lens::ranges::ranges_report;

use crate::report::Analysis;

/// Show the ranges of values, and the compares that they decide
#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    analysis: Analysis,
}

pub fn run(args: Args) -> anyhow::Result<()> {
    let workbench = args.analysis.input.load()?;
    args.analysis.print(&workbench, ranges_report, |_subject| Default::default())
}
