//! `; expect:` lines: facts about a case that hold however irlens words them.

use anyhow::{Result, bail, ensure};

use crate::command::Runner;

pub fn check(runner: &Runner, fact: &str) -> Result<()> {
    match fact.split_whitespace().collect::<Vec<_>>()[..] {
        ["valid"] => drop(runner.succeed("verify --strict")?),
        ["invalid"] => {
            ensure!(runner.run("verify --strict")?.status == Some(1), "it is not refused")
        }
        _ => bail!("there is no such kind of fact"),
    }
    Ok(())
}
