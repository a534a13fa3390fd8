//! The libraries' own benchmarks, in each crate's `benches`.

use anyhow::Result;

use crate::shell::{self, command};

const CRATES: [&str; 3] = ["irlens-view", "irlens-transform", "irlens-analysis"];

/// They need a build of their own, so they run only with no filter or with `library`.
pub fn is_wanted(filter: &str) -> bool {
    filter.is_empty() || filter == "library"
}

pub fn run() -> Result<()> {
    let packages = CRATES.map(|name| format!("--package={name}"));
    shell::run(command("cargo").args(["bench", "--quiet", "--bench=*"]).args(packages))
}
