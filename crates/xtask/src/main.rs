//! The project's chores, run as `cargo xtask COMMAND`.

mod bench;
mod check;
mod dist;
mod halves;
mod shell;
mod site;
mod system;
mod tables;
mod toolchain;

use clap::Parser;

use crate::site::Profile;
use crate::toolchain::Toolchain;

/// Sets up, builds, serves, tests and benchmarks irlens.
#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Task {
    /// Builds the playground, serves it on a loopback address and rebuilds it on changes
    Serve {
        #[command(flatten)]
        profile: Profile,
        /// The port to listen on
        #[arg(long, default_value_t = 8080)]
        port: u16,
    },
    /// Writes the playground to dist/, as a static site that works from any sub-path
    Build {
        #[command(flatten)]
        profile: Profile,
    },
    /// Writes a release archive and the npm package to target/dist/
    Dist {
        #[command(flatten)]
        profile: Profile,
    },
    /// Runs every test: the native ones, against LLVM 22, and the playground's, in Chromium
    Test {
        /// Tests the optimised playground, which takes some minutes more to build
        #[arg(long)]
        release: bool,
    },
    /// Checks formatting, lints and types, in Rust, C++ and the playground's scripts
    Lint,
    /// Times the libraries, the playground and the release CLI, beside LLVM 22 and as the input grows
    Bench(bench::Options),
    /// Runs cargo with the toolchain that has the wasm target, as in `wasm check -p irlens-web`
    Wasm {
        #[arg(required = true, allow_hyphen_values = true)]
        cargo_args: Vec<String>,
    },
    /// Regenerates the checked-in tables from the installed LLVM
    Tables,
}

fn main() -> std::process::ExitCode {
    match run(Task::parse()) {
        Ok(()) => std::process::ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error:#}");
            std::process::ExitCode::FAILURE
        }
    }
}

fn run(task: Task) -> anyhow::Result<()> {
    match task {
        Task::Serve { profile, port } => site::serve(profile, port),
        Task::Build { profile } => site::build(profile),
        Task::Dist { profile } => dist::run(profile),
        Task::Test { release } => check::test(Profile { debug: !release }),
        Task::Lint => check::lint(),
        Task::Bench(options) => bench::run(options),
        Task::Wasm { cargo_args } => shell::run(Toolchain::for_wasm()?.cargo()?.args(cargo_args)),
        Task::Tables => tables::run(),
    }
}
