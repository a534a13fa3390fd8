//! `irlens print`

use crate::input::Source;
use crate::output::Output;

/// Print the module as LLVM would
#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    source: Source,
    #[command(flatten)]
    output: Output,
}

pub fn run(args: Args) -> anyhow::Result<()> {
    args.output.module(args.source.load()?.module())
}
