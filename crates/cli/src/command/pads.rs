//! `irlens pads`

use irlens_view::Basis;
use irlens_view::lens::pads;

use crate::report::Analysis;

/// List exception pads, the edges that reach them, and what each forbids
#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    analysis: Analysis,
}

pub fn run(args: Args) -> anyhow::Result<()> {
    let workbench = args.analysis.input.load()?;
    args.analysis.print(&workbench, Basis::Edges, pads::report, pads::document)
}
