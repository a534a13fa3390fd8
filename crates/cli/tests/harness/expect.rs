//! `; expect:` lines: facts about a case that hold however irlens words them.

use anyhow::{Result, bail, ensure};

use crate::command::Runner;

pub fn check(runner: &Runner, fact: &str) -> Result<()> {
    match fact.split_whitespace().collect::<Vec<_>>()[..] {
        ["valid"] => drop(runner.succeed("verify --strict")?),
        ["invalid"] => {
            ensure!(runner.run("verify --strict")?.status == Some(1), "it is not refused")
        }
        [verdict @ ("divergent" | "uniform"), function, value] => {
            let report = first_function(runner, &format!("uniformity --json -f {function}"))?;
            let mut values = report["values"].as_array().into_iter().flatten();
            let is_divergent = values.find(|it| it["value"] == value).map(|it| &it["divergent"]);
            ensure!(is_divergent == Some(&(verdict == "divergent").into()), "it is not so");
        }
        ["sunk", function, rows] => {
            let report = first_function(runner, &format!("sink --json -f {function}"))?;
            let joins = report["joins"].as_array().into_iter().flatten();
            let sunk: u64 = joins.filter_map(|join| join["sunk"].as_u64()).sum();
            ensure!(sunk.to_string() == rows, "{sunk} rows sink");
        }
        ["cmp", function, compare, result] => {
            let report = first_function(runner, &format!("ranges --json -f {function}"))?;
            let mut compares = report["compares"].as_array().into_iter().flatten();
            let proved = compares.find(|it| it["value"] == compare).map(|it| &it["proved"]);
            ensure!(proved.is_some_and(|it| it == result), "`proved` is {proved:?}");
        }
        ["range", function, value, block, range] => {
            let command = format!("ranges --json -f {function} --value {value} --block {block}");
            let report = first_function(runner, &command)?;
            let found = &report["ranges"][0]["range"];
            ensure!(found == range, "the range is {found}");
        }
        _ => bail!("there is no such kind of fact"),
    }
    Ok(())
}

fn first_function(runner: &Runner, command: &str) -> Result<serde_json::Value> {
    let mut report: serde_json::Value = serde_json::from_str(&runner.succeed(command)?.stdout)?;
    Ok(report["functions"][0].take())
}
