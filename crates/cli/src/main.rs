//! The `irlens` command: arguments, files and the terminal, over the libraries that do the work.

mod choice;
mod command;
mod comparison;
mod excerpt;
mod failure;
mod input;
mod output;
mod passes;
mod printout;
mod processor;
mod repairs;
mod report;
mod site;
mod terminal;
mod work;

use std::process::ExitCode;

use clap::Parser;

use self::command::Command;

/// It takes memory in huge pages. Faulting small ones in is a fifth of the time on a large module.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// Shows why LLVM does what it does to control flow.
#[derive(Parser)]
#[command(version)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

fn main() -> ExitCode {
    let cli = Cli::parse_from(command::opt::double_dashes(std::env::args_os()));
    cli.command.run().map_or_else(failure::report, |()| ExitCode::SUCCESS)
}
