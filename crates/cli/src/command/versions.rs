//! `irlens versions`

use anyhow::{Context, Result};

use crate::input::Input;
use crate::{output, repairs};

/// List the dumps of a pass log, or the sides of a diff
#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    input: Input,
    /// Show how the picked version differs from the one before it
    #[arg(long, conflicts_with = "json")]
    diff: bool,
    /// Print one JSON document
    #[arg(long)]
    json: bool,
}

pub fn run(args: Args) -> Result<()> {
    let workbench = args.input.open()?;
    let versions = workbench.versions().context("the text has only one version")?;
    if args.json {
        output::json(&versions)
    } else if args.diff {
        output::document(&workbench.version_changes())
    } else {
        output::document(&repairs::listing(&versions, usize::MAX))
    }
}
