//! The commands that read or analyse a whole module, on inputs that are long or deep in one way.

use std::path::PathBuf;

use irlens_generate::extremes;

use super::row::Row;

const COMMANDS: [&str; 4] = [
    "irlens print %s",
    "irlens sink --json %s",
    "irlens uniformity --json %s",
    "irlens ranges --json %s",
];

pub fn rows(_: &[PathBuf]) -> Vec<Row> {
    let mut rows = Vec::new();
    for (kind, generate) in extremes::ALL {
        let size = if kind == "nested cycles" { 100 } else { 10_000 };
        for command in COMMANDS {
            let job = command.split(' ').nth(1).unwrap_or_default();
            rows.push(Row::scaling(&format!("extreme {job}: N {kind}"), generate, size, command));
        }
    }
    rows
}
