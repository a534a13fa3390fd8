//! What has to work on every module that clang and rustc write.

use anyhow::{Result, ensure};

use crate::case::check_same;
use crate::command::Runner;

pub fn check(runner: &Runner) -> Result<()> {
    check_same(runner, "opt -S", "opt-22 -S")?;
    for command in ["verify", "pads", "sink"] {
        runner.succeed(command)?;
    }
    let drawing = runner.succeed("cfg --format svg")?.stdout;
    ensure!(drawing.trim_end().ends_with("</svg>"), "`cfg` printed no drawing");
    Ok(())
}
