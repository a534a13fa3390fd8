//! The commands that have no file of their own here, each beside what is nearest in LLVM.

use std::path::PathBuf;

use super::reading::diamonds;
use super::row::{Row, sample};

/// Our arguments, and the rival. Where LLVM has no such command, the rival only reads and writes.
const COMMANDS: [(&str, &str); 5] = [
    ("verify", "opt-22 -disable-output %s"),
    ("print", "opt-22 -S %s"),
    ("pads", "opt-22 -disable-output %s"),
    ("mutate --steps 100", "opt-22 -S %s"),
    // A link is the text, deflated.
    ("link", "gzip --stdout %s"),
];

/// A module, and the function and block to split and draw in it.
const TARGETS: [(&str, &str, &str); 3] = [
    ("path_tracer.opt.ll", "trace", "entry"),
    ("log_report.opt.ll", "main", "entry"),
    ("job_queue.debug.ll", "main", "top"),
];

pub fn rows(modules: &[PathBuf]) -> Vec<Row> {
    let mut rows = Vec::new();
    for (job, rival) in COMMANDS {
        let ours = format!("irlens {job} %s");
        rows.extend(sample(modules).map(|module| Row::on_module(job, module, &ours, &[rival])));
    }
    for (name, function, block) in TARGETS {
        let module = modules.iter().find(|it| it.ends_with(name)).expect("it is a program's");
        let split = format!("irlens split %s --function {function} --block {block} --at 1");
        let probe = format!("probe split %s {function} {block} 1");
        let draw = format!("irlens cfg %s --function {function} --format dot");
        let opt = format!("opt-22 -disable-output -passes=dot-cfg -cfg-func-name={function} %s");
        rows.push(Row::on_module("split", module, &split, &[&probe]));
        rows.push(Row::on_module("cfg --format dot", module, &draw, &[&opt]));
    }
    rows.extend([
        Row::scaling("pads: N nested cleanups", cleanups, 2_000, "irlens pads %s"),
        Row::scaling("mutate: N diamonds", diamonds, 2_000, "irlens mutate --steps 100 %s"),
        Row::scaling("link: N diamonds", diamonds, 2_000, "irlens link %s"),
        Row::scaling("repair: N diamonds in a numbered listing", listing, 2_000, "irlens print %s"),
    ]);
    rows
}

/// Funclets, each of which unwinds to the next.
fn cleanups(count: usize) -> String {
    let funclet = |n: usize| {
        let next = if n + 1 < count { format!("label %pad{}", n + 1) } else { "to caller".into() };
        format!(
            "pad{n}:\n  %t{n} = cleanuppad within none []\n  cleanupret from %t{n} unwind {next}\n"
        )
    };
    format!(
        "declare i32 @__CxxFrameHandler3(...)
define void @f() personality ptr @__CxxFrameHandler3 {{
  invoke void @f() to label %done unwind label %pad0
{}done:
  ret void
}}
",
        (0..count).map(funclet).collect::<String>()
    )
}

fn listing(count: usize) -> String {
    diamonds(count).lines().zip(1..).map(|(line, number)| format!("{number:6}\t{line}\n")).collect()
}
