//! The subcommands, a module each.

mod cfg;
pub mod cycles;
mod mutate;
pub mod opt;
mod pads;
mod print;
mod ranges;
pub mod sink;
mod split;
pub mod uniformity;
mod verify;

/// Each command's help is the comment on its `Args`.
#[derive(clap::Subcommand)]
pub enum Command {
    Opt(opt::Args),
    Print(print::Args),
    Verify(verify::Args),
    Cfg(cfg::Args),
    Pads(pads::Args),
    Split(split::Args),
    Mutate(mutate::Args),
    Sink(sink::Args),
    Cycles(cycles::Args),
    Uniformity(uniformity::Args),
    Ranges(ranges::Args),
}

impl Command {
    pub fn run(self) -> anyhow::Result<()> {
        match self {
            Command::Opt(args) => opt::run(args),
            Command::Print(args) => print::run(args),
            Command::Verify(args) => verify::run(args),
            Command::Cfg(args) => cfg::run(args),
            Command::Pads(args) => pads::run(args),
            Command::Split(args) => split::run(args),
            Command::Mutate(args) => mutate::run(args),
            Command::Sink(args) => sink::run(args),
            Command::Cycles(args) => cycles::run(args),
            Command::Uniformity(args) => uniformity::run(args),
            Command::Ranges(args) => ranges::run(args),
        }
    }
}
