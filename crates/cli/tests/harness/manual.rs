//! Runs the commands in the manual, and compares what they print.
//!
//! In a block fenced as `console`, each line that starts with `$ ` is a command for bash, and the lines up
//! to the next are its stdout and stderr. A line that is only `…` stands for any lines, and one that ends
//! in `…` for any line that starts so. A block fenced as `llvm NAME` becomes the file `NAME`. Each page runs
//! in a folder of its own, which starts with links to the repository's `web` and `crates`.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use anyhow::{Context, Result, ensure};
use irlens_oracle::{Llvm, TIME_LIMIT};

use crate::command::{NeedsLlvm, Runner};

/// The pages that have commands to run.
pub fn pages() -> Result<Vec<PathBuf>> {
    let mut pages = vec![root().join("README.md")];
    for entry in fs::read_dir(root().join("docs"))? {
        pages.push(entry?.path());
    }
    pages.retain(|page| fs::read_to_string(page).is_ok_and(|text| text.contains("```console")));
    pages.sort();
    Ok(pages)
}

pub fn check(runner: &Runner) -> Result<()> {
    let folder = tempfile::tempdir()?;
    for name in ["web", "crates"] {
        std::os::unix::fs::symlink(root().join(name), folder.path().join(name))?;
    }
    let page = fs::read_to_string(&runner.file)?;
    for block in page.split("\n```").skip(1).step_by(2) {
        let (fence, body) = block.split_once('\n').unwrap_or((block, ""));
        match fence.split_once(' ') {
            Some((_, name)) => fs::write(folder.path().join(name), format!("{body}\n"))?,
            None if fence == "console" => session(runner.llvm, folder.path(), body)?,
            None => {}
        }
    }
    Ok(())
}

fn session(llvm: Option<&Llvm>, folder: &Path, body: &str) -> Result<()> {
    let binary = Path::new(env!("CARGO_BIN_EXE_irlens")).parent().context("no folder")?;
    let inherited = env::var_os("PATH").unwrap_or_default();
    let path =
        env::join_paths([binary.to_owned()].into_iter().chain(env::split_paths(&inherited)))?;
    let body = body.strip_prefix("$ ").context("a console block starts with a command")?;
    for exchange in body.split("\n$ ") {
        let (command, shown) = exchange.split_once('\n').unwrap_or((exchange, ""));
        if command.split(' ').any(Llvm::is_program) {
            llvm.context(NeedsLlvm)?;
        }
        let mut shell = Command::new("bash");
        shell.args(["-c", &format!("exec 2>&1; {command}")]).current_dir(folder);
        shell
            .env("PATH", &path)
            .env("NO_COLOR", "1")
            .env_remove("IRLENS_BASE")
            .env_remove("IRLENS_SITE");
        let printed = irlens_oracle::run(&mut shell, "", TIME_LIMIT)?.stdout;
        ensure!(
            matches(&lines(shown), &lines(&printed)),
            "`{command}` is said to print\n{shown}\n\nbut it prints\n{printed}"
        );
    }
    Ok(())
}

fn matches(shown: &[&str], printed: &[&str]) -> bool {
    match (shown, printed) {
        (["…", rest @ ..], _) => {
            (0..=printed.len()).any(|skipped| matches(rest, &printed[skipped..]))
        }
        ([line, shown @ ..], [actual, printed @ ..]) => {
            line.strip_suffix('…').map_or(line == actual, |start| actual.starts_with(start))
                && matches(shown, printed)
        }
        _ => shown.is_empty() && printed.is_empty(),
    }
}

fn lines(text: &str) -> Vec<&str> {
    text.trim_end().lines().map(str::trim_end).collect()
}

fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).ancestors().nth(2).expect("this is crates/cli")
}
