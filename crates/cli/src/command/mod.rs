//! The subcommands, a module each.

mod cfg;
mod completions;
pub mod cycles;
mod diff;
mod export;
mod fuzz;
mod link;
mod mutate;
mod open;
pub mod opt;
mod pads;
mod print;
mod ranges;
mod reduce;
pub mod sink;
mod split;
pub mod uniformity;
mod verify;
mod versions;

/// Each command's help is the comment on its `Args`.
#[derive(clap::Subcommand)]
pub enum Command {
    Opt(opt::Args),
    Print(print::Args),
    Verify(verify::Args),
    Versions(versions::Args),
    Cfg(cfg::Args),
    Pads(pads::Args),
    Split(split::Args),
    Mutate(mutate::Args),
    Sink(sink::Args),
    Cycles(cycles::Args),
    Uniformity(uniformity::Args),
    Ranges(ranges::Args),
    Diff(diff::Args),
    Fuzz(fuzz::Args),
    Reduce(reduce::Args),
    Link(link::Args),
    Export(export::Args),
    Open(open::Args),
    Completions(completions::Args),
}

impl Command {
    pub fn run(self) -> anyhow::Result<()> {
        match self {
            Command::Opt(args) => opt::run(args),
            Command::Print(args) => print::run(args),
            Command::Verify(args) => verify::run(args),
            Command::Versions(args) => versions::run(args),
            Command::Cfg(args) => cfg::run(args),
            Command::Pads(args) => pads::run(args),
            Command::Split(args) => split::run(args),
            Command::Mutate(args) => mutate::run(args),
            Command::Sink(args) => sink::run(args),
            Command::Cycles(args) => cycles::run(args),
            Command::Uniformity(args) => uniformity::run(args),
            Command::Ranges(args) => ranges::run(args),
            Command::Diff(args) => diff::run(args),
            Command::Fuzz(args) => fuzz::run(args),
            Command::Reduce(args) => reduce::run(args),
            Command::Link(args) => link::run(args),
            Command::Export(args) => export::run(args),
            Command::Open(args) => open::run(args),
            Command::Completions(args) => completions::run(args),
        }
    }
}
