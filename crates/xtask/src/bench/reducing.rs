//! Reducing real C++, beside `llvm-reduce`.

use std::path::PathBuf;

use super::row::Row;

/// `--keep sink-rule=too-many-phis` as a script.
macro_rules! with_script {
    ($command:literal) => {
        concat!($command, " --test ", env!("CARGO_MANIFEST_DIR"), "/src/bench/too-many-phis.sh %s")
    };
}

const BUILT_IN: &str = "irlens reduce --keep sink-rule=too-many-phis %s";
const THEIRS: &[&str] = &[with_script!("llvm-reduce-22 -j 2")];

pub fn rows(modules: &[PathBuf]) -> Vec<Row> {
    let real = modules.iter().filter(|module| module.ends_with("log_report.opt.ll"));
    let rows = |module: &PathBuf| {
        [
            Row::on_module("reduce --keep", module, BUILT_IN, THEIRS),
            Row::on_module("reduce --test", module, with_script!("irlens reduce -j 2"), THEIRS),
        ]
    };
    real.flat_map(rows).collect()
}
