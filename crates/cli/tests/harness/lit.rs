//! Runs an exported lit test as lit would, with LLVM's own `opt` and `FileCheck`.

use std::process::Command;
use std::{env, fs};

use anyhow::{Context, Result, ensure};
use irlens_oracle::TIME_LIMIT;

use crate::command::{NeedsLlvm, Runner};

/// The test that `irlens export --format lit ARGUMENTS` writes has to pass, or to fail if it says so.
pub fn check(runner: &Runner, arguments: &str) -> Result<()> {
    let test = runner.succeed(&format!("export --format lit {arguments}"))?.stdout;
    let llvm = runner.llvm.context(NeedsLlvm)?;
    let file = tempfile::Builder::new().suffix(".ll").tempfile()?;
    fs::write(&file, &test)?;
    let inherited = env::var_os("PATH").unwrap_or_default();
    let path = env::join_paths([llvm.tool("")].into_iter().chain(env::split_paths(&inherited)))?;
    let line =
        test.lines().next().and_then(|line| line.strip_prefix("; RUN: ")).context("no RUN line")?;
    let mut shell = Command::new("bash");
    shell.args(["-o", "pipefail", "-c", &line.replace("%s", "\"$0\"")]).arg(file.path());
    let output = irlens_oracle::run(shell.env("PATH", path), "", TIME_LIMIT)?;
    let is_to_fail = test.contains("\n; XFAIL: *\n");
    ensure!(
        output.success() != is_to_fail,
        "lit would report a failure:\n{}\n{test}",
        output.stderr
    );
    Ok(())
}
