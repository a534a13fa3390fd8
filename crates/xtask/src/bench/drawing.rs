//! Laying out and drawing a function.

use std::path::PathBuf;

use super::reading::diamonds;
use super::row::{Input, Row};

const DRAW: &str = "irlens cfg %s --format svg";

pub fn rows(modules: &[PathBuf]) -> Vec<Row> {
    let beside_dot = |name, generate| Row {
        conversion: Some("irlens cfg %s --format dot"),
        ..Row::beside(name, Input::Generated { generate, size: 100 }, DRAW, &["dot -Tsvg %s"])
    };
    let emulators = modules.iter().filter(|module| module.ends_with("emulator.opt.ll"));
    let real = emulators.map(|module| Row {
        conversion: Some("irlens cfg %s -f by_switch --format dot"),
        ..Row::on_module(
            "cfg beside dot: 452 blocks",
            module,
            &format!("{DRAW} -f by_switch"),
            &["dot -Tsvg %s"],
        )
    });
    real.chain([
        beside_dot("cfg beside dot: 301 blocks in diamonds", diamonds),
        beside_dot("cfg beside dot: 302 blocks in loops with pads", loops),
        Row::scaling("cfg: N diamonds", diamonds, 1_000, DRAW),
        Row::scaling("cfg: N calls with nested cleanups", cleanups, 1_000, DRAW),
    ])
    .collect()
}

/// N loops in a row, each around a call that may throw.
fn loops(count: usize) -> String {
    let mut body = String::from("  br label %loop0\n");
    for (n, next) in (0..count).zip(1..) {
        body += &format!(
            "loop{n}:
  %more{n} = invoke i1 @step() to label %latch{n} unwind label %pad{n}
latch{n}:
  br i1 %more{n}, label %loop{n}, label %loop{next}
pad{n}:
  %thrown{n} = landingpad {{ ptr, i32 }} cleanup
  resume {{ ptr, i32 }} %thrown{n}
"
        );
    }
    format!(
        "declare i1 @step()
define void @loops() personality ptr @step {{
{body}loop{count}:
  ret void
}}
"
    )
}

/// What C++ makes of N locals with destructors: each pad has a long edge into a chain of cleanups.
/// It has no row beside `dot`, which takes too long over it.
fn cleanups(count: usize) -> String {
    let mut calls = String::new();
    let mut chain = String::from("cleanup0:\n  resume { ptr, i32 } zeroinitializer\n");
    for (n, next) in (0..count).zip(1..) {
        calls += &format!(
            "call{n}:
  invoke void @construct() to label %call{next} unwind label %pad{n}
pad{n}:
  landingpad {{ ptr, i32 }} cleanup
  br label %cleanup{next}
"
        );
        chain += &format!("cleanup{next}:\n  call void @destroy()\n  br label %cleanup{n}\n");
    }
    format!(
        "declare void @construct()
declare void @destroy()
declare i32 @personality(...)
define void @locals() personality ptr @personality {{
{calls}call{count}:
  ret void
{chain}}}
"
    )
}
