//! Cycles and uniformity. `cargo bench -p irlens-analysis` times the cache of exit blocks.

use std::path::{Path, PathBuf};

use irlens_generate::divergent_nest;

use super::row::{Input, Row, sample};

const ANALYSE: &str = "irlens opt -disable-output -passes=require<uniformity> %s";

pub fn rows(modules: &[PathBuf]) -> Vec<Row> {
    let nest = || Input::Generated { generate: divergent_nest, size: 1_000 };
    let generated = [
        Row::beside(
            "print<uniformity>: a nest of 1,000",
            nest(),
            "irlens opt -disable-output -passes=print<uniformity> %s",
            &["opt-22 -disable-output -passes=print<uniformity> %s"],
        ),
        Row::beside(
            "require<uniformity>: a nest of 1,000",
            nest(),
            ANALYSE,
            &["opt-22 -disable-output -passes=require<uniformity> %s"],
        ),
        Row::scaling("require<uniformity>: a nest of N", divergent_nest, 1_000, ANALYSE),
        Row::scaling("require<uniformity>: N cycles in a row", cycles_in_a_row, 5_000, ANALYSE),
        Row::scaling("require<uniformity>: a switch of N cases", wide_switch, 5_000, ANALYSE),
        Row::scaling("require<uniformity>: an irreducible mesh of N", mesh, 5_000, ANALYSE),
    ];
    sample(modules).flat_map(|module| on_module(module)).chain(generated).collect()
}

/// Each printer, and each command that answers the same question, beside that printer of `opt`.
fn on_module(module: &Path) -> impl Iterator<Item = Row> {
    let flags = |analysis| format!("-disable-output -passes=print<{analysis}> %s");
    let printers = ["domtree", "postdomtree", "loops", "cycles", "uniformity"]
        .map(|it| (it, format!("print<{it}>"), format!("irlens opt {}", flags(it))));
    let commands = ["cycles", "uniformity"]
        .map(|it| (it, format!("{it} --json"), format!("irlens {it} --json %s")));
    printers.into_iter().chain(commands).map(move |(analysis, job, command)| {
        Row::on_module(&job, module, &command, &[&format!("opt-22 {}", flags(analysis))])
    })
}

/// A kernel whose entry defines `%tid` and a divergent `%low`, and goes on with `body`.
fn kernel(body: &str) -> String {
    format!(
        "target triple = \"amdgcn-amd-amdhsa\"
define amdgpu_kernel void @kernel(i32 %n) {{
entry:
  %tid = call i32 @llvm.amdgcn.workitem.id.x()
  %low = icmp ult i32 %tid, %n
{body}  ret void
}}
"
    )
}

/// Each cycle has a divergent exit, after which its counter is used.
fn cycles_in_a_row(count: usize) -> String {
    let cycle = |k| {
        format!(
            "  br label %before{k}
before{k}:
  br label %loop{k}
loop{k}:
  %i{k} = phi i32 [ 0, %before{k} ], [ %next{k}, %loop{k} ]
  %next{k} = add i32 %i{k}, 1
  br i1 %low, label %loop{k}, label %after{k}
after{k}:
  %last{k} = add i32 %next{k}, %n
"
        )
    };
    kernel(&(0..count).map(cycle).collect::<String>())
}

/// A divergent switch in a cycle. Each of its arms may leave the cycle.
fn wide_switch(count: usize) -> String {
    let each = |line: fn(usize) -> String| (0..count).map(line).collect::<String>();
    kernel(&format!(
        "  br label %loop\nloop:\n  switch i32 %tid, label %latch [\n{}  ]
{}latch:\n  %which = phi i32 [ -1, %loop ]{}\n  br label %loop\ndone:\n",
        each(|k| format!("    i32 {k}, label %arm{k}\n")),
        each(|k| format!("arm{k}:\n  br i1 %low, label %latch, label %done\n")),
        each(|k| format!(", [ {k}, %arm{k} ]")),
    ))
}

/// A chain with two entries, whose divergent branches also jump far along it in both directions.
fn mesh(count: usize) -> String {
    let block = |k: usize| {
        format!("m{k}:\n  br i1 %low, label %m{}, label %m{}\n", k + 1, (7 * k + 3) % count)
    };
    let blocks: String = (0..count).map(block).collect();
    kernel(&format!("  br i1 %low, label %m0, label %m{}\n{blocks}m{count}:\n", count / 2))
}
