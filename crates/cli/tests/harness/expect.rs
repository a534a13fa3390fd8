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
            let printed = runner.succeed(&format!("uniformity --json -f {function}"))?.stdout;
            let report: serde_json::Value = serde_json::from_str(&printed)?;
            let mut values = report["functions"][0]["values"].as_array().into_iter().flatten();
            let is_divergent = values.find(|it| it["value"] == value).map(|it| &it["divergent"]);
            ensure!(is_divergent == Some(&(verdict == "divergent").into()), "it is not so");
        }
        ["sunk", function, rows] => {
            let printed = runner.succeed(&format!("sink --json -f {function}"))?.stdout;
            let report: serde_json::Value = serde_json::from_str(&printed)?;
            let joins = report["functions"][0]["joins"].as_array().into_iter().flatten();
            let sunk: u64 = joins.filter_map(|join| join["sunk"].as_u64()).sum();
            ensure!(sunk.to_string() == rows, "{sunk} rows sink");
        }
        ["cmp", function, compare, result] => {
            let printed = runner.succeed(&format!("ranges --json -f {function}"))?.stdout;
            let report: serde_json::Value = serde_json::from_str(&printed)?;
            let mut compares = report["functions"][0]["compares"].as_array().into_iter().flatten();
            let proved = compares.find(|it| it["value"] == compare).map(|it| &it["proved"]);
            ensure!(proved.is_some_and(|it| it == result), "`proved` is {proved:?}");
        }
        ["range", function, value, block, range] => {
            let command = format!("ranges --json -f {function} --value {value} --block {block}");
            let report: serde_json::Value =
                serde_json::from_str(&runner.succeed(&command)?.stdout)?;
            let found = &report["functions"][0]["ranges"][0]["range"];
            ensure!(found == range, "the range is {found}");
        }
        _ => bail!("there is no such kind of fact"),
    }
    Ok(())
}
