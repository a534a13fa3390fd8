//! `irlens uniformity`

use crate::passes::Pass;
use crate::report::Analysis;

/// Show which values are divergent, and why
#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    analysis: Analysis,
}

/// The passes that `irlens opt` gets from here.
pub const PASSES: &[Pass] = &[];

pub fn run(args: Args) -> anyhow::Result<()> {
    let workbench = args.analysis.input.load()?;
    args.analysis.print(&workbench, |_subject| (), |_subject| Default::default())
}
