//! The playground's figures. They are taken in Chromium, by `web/bench`.

use std::path::{Path, PathBuf};

use anyhow::Result;
use irlens_oracle::Llvm;

use crate::site::{self, Profile};
use crate::toolchain::npm;
use crate::{shell, system};

/// The page's rows need a release of the site, so they run only with no filter or one that says `page`.
pub fn is_wanted(filter: &str) -> bool {
    filter.is_empty() || filter.starts_with("page")
}

pub fn run(irlens: &Path, llvm: &Llvm, filter: &str, modules: &[PathBuf]) -> Result<()> {
    site::build(Profile::default())?;
    let mut bench = npm()?;
    bench.env("CHROMIUM", system::chromium()?).args(["run", "--silent", "bench", "--"]);
    shell::run(
        bench.arg(irlens.canonicalize()?).arg(llvm.program("opt-22")?).arg(filter).args(modules),
    )
}
