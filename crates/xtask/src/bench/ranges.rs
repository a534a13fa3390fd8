//! Value ranges and the prover.

use std::path::PathBuf;

use super::reading::diamonds;
use super::row::Row;

const OURS: &str = "irlens ranges --json %s";

const PROBE: &[&str] = &["probe lvi %s", "probe lvi-edge %s", "probe lvi-cmp %s"];

pub fn rows(modules: &[PathBuf]) -> Vec<Row> {
    let optimised = modules.iter().filter(|it| it.to_string_lossy().ends_with(".opt.ll"));
    let real = optimised.map(|module| Row::on_module("ranges", module, OURS, PROBE));
    real.chain([
        Row::scaling("ranges: a chain of N blocks that each add", sums, 10_000, OURS),
        Row::scaling("ranges: a chain of N blocks that each test", tests, 10_000, OURS),
        Row::scaling("ranges: N diamonds", diamonds, 3_334, OURS),
    ])
    .collect()
}

fn sums(count: usize) -> String {
    chain(count, |n, next| format!("  %v{next} = add nuw i32 %v{n}, 1\n  br label %b{next}\n"))
}

fn tests(count: usize) -> String {
    chain(count, |n, next| {
        format!("  %c{n} = icmp ugt i32 %v0, {n}\n  br i1 %c{n}, label %b{next}, label %b{count}\n")
    })
}

fn chain(count: usize, block: impl Fn(usize, usize) -> String) -> String {
    let blocks: String = (0..count).map(|n| format!("b{n}:\n{}", block(n, n + 1))).collect();
    format!("define void @chain(i32 %v0) {{\n{blocks}b{count}:\n  ret void\n}}\n")
}
