//! `irlens completions`

use clap::CommandFactory;
use clap_complete::Shell;

use crate::Cli;
use crate::output::Output;

/// Print the script that lets a shell complete these commands
#[derive(clap::Args)]
pub struct Args {
    shell: Shell,
    #[command(flatten)]
    output: Output,
}

pub fn run(args: Args) -> anyhow::Result<()> {
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut Cli::command(), "irlens", &mut script);
    args.output.bytes(&script)
}
