//! Sinking, and its explanation.

use std::path::PathBuf;

use super::row::{Row, sample};

const APPLY: &str = "irlens opt -S -passes=sink-common %s";
const EXPLAIN: &str = "irlens sink --json %s";
const SIMPLIFY: &[&str] = &["opt-22 -S -passes=simplifycfg<sink-common-insts> %s"];

pub fn rows(modules: &[PathBuf]) -> Vec<Row> {
    let reading = &["irlens verify %s"];
    let real = sample(modules).flat_map(|module| {
        [
            Row::on_module("sink-common", module, APPLY, SIMPLIFY),
            Row::on_module("sink", module, "irlens sink %s", SIMPLIFY),
            Row::on_module("sink beside reading alone", module, "irlens sink %s", reading),
            Row::on_module("sink --json beside reading alone", module, EXPLAIN, reading),
        ]
    });
    real.chain([
        Row::scaling("sink-common: a join of N predecessors", wide_join, 10_000, APPLY),
        Row::scaling("sink --json: a join of N predecessors", wide_join, 10_000, EXPLAIN),
        Row::scaling("sink-common: tails of N instructions", long_tails, 10_000, APPLY),
        Row::scaling("sink --json: tails of N instructions", long_tails, 10_000, EXPLAIN),
    ])
    .collect()
}

/// A switch whose cases each compute and store a value.
fn wide_join(count: usize) -> String {
    let (mut cases, mut arms, mut entries) = (String::new(), String::new(), String::new());
    for n in 0..count {
        cases += &format!("    i32 {n}, label %arm{n}\n");
        arms += &format!(
            "arm{n}:\n  %sum{n} = add i32 %x, {n}\n  store i32 %sum{n}, ptr %p\n  br label %join\n"
        );
        entries += &format!(", [ %sum{n}, %arm{n} ]");
    }
    format!(
        "define i32 @wide(i32 %x, ptr %p) {{
entry:
  switch i32 %x, label %join [\n{cases}  ]
{arms}join:
  %result = phi i32 [ 0, %entry ]{entries}
  ret i32 %result
}}
"
    )
}

/// Two chains of additions, in which each row needs a phi of its own.
fn long_tails(count: usize) -> String {
    let arm = |name: &str, step: usize| {
        let add = |n: usize| format!("  %{name}{} = add i32 %{name}{n}, {}\n", n + 1, n + step);
        format!("{name}:\n{}  br label %join\n", (0..count).map(add).collect::<String>())
    };
    format!(
        "define i32 @long(i1 %c, i32 %right0) {{
  br i1 %c, label %left, label %right
{}{}join:
  %result = phi i32 [ %left{count}, %left ], [ %right{count}, %right ]
  ret i32 %result
}}
",
        arm("left", 1).replacen("%left0", "%right0", 1),
        arm("right", 2),
    )
}
