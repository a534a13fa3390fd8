//! `irlens split`

use crate::report::Analysis;

/// Print the module after one split
#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    analysis: Analysis,
}

pub fn run(args: Args) -> anyhow::Result<()> {
    let workbench = args.analysis.input.load()?;
    args.analysis.print(&workbench, |_subject| (), |_subject| Default::default())
}
