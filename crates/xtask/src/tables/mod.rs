//! Generates the checked-in tables from the installed LLVM.

use anyhow::Result;

use crate::{shell, system};

const FOLDER: &str = "crates/ir/data";

/// Rewrites the tables that the README in [`FOLDER`] describes.
pub fn run() -> Result<()> {
    let llvm = system::llvm()?;
    shell::say(format_args!("Writing {FOLDER} from LLVM {}", llvm.version()));
    let dump = llvm.client("dump", include_str!("dump.cpp"))?;
    shell::run(shell::command(dump).arg(FOLDER))
}
