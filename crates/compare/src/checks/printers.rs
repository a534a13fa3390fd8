//! The `print<…>` passes.

use std::cell::LazyCell;
use std::io;

use irlens_analysis::{CycleInfo, Gpu, Mode, Oversight, Seeds, Uniformity, print};
use irlens_ir::print::LoneNumbering;
use irlens_ir::{Context, Function};

use super::{Case, succeed, whole};
use crate::check::printer_flags;
use crate::{Answers, Check, Fault, Finding, Outcome, Tool};

/// Each printer, with the words that start what it says of a function.
const TITLES: [(Check, &str); 5] = [
    (Check::DomTree, "DominatorTree for function: "),
    (Check::PostDomTree, "PostDominatorTree for function: "),
    (Check::Loops, "Loop info for function '"),
    (Check::Cycles, "CycleInfo for function: "),
    (Check::Uniformity, "UniformityInfo for function '"),
];

/// Compares the printers among `checks`, in one run of `opt` unless that fails.
pub(super) fn compare(case: &Case, checks: &[Check]) -> Vec<Finding> {
    let printers: Vec<_> = TITLES.iter().map(|it| it.0).filter(|it| checks.contains(it)).collect();
    if printers.is_empty() {
        return Vec::new();
    }
    let stderr = match succeed(case.oracle, Tool::Opt, &printer_flags(&printers), case.text) {
        Ok(output) => output.stderr,
        Err(outcome) if printers.len() == 1 => return vec![whole(printers[0], outcome)],
        Err(_) => return printers.iter().flat_map(|&check| compare(case, &[check])).collect(),
    };
    let context = &case.module.context;
    let numbering = LazyCell::new(|| LoneNumbering::of(case.module));
    let mut findings = Vec::new();
    for check in printers {
        let mut sections = sections(&stderr, check);
        sections.resize(case.module.functions.len(), String::new());
        for &id in &case.functions {
            let (function, theirs) = (&case.module.functions[id], &sections[id.index()]);
            let plain = |print: fn(&mut dyn io::Write, &Context, &Function) -> io::Result<()>| {
                Outcome::plain(written(|out| print(out, context, function)), theirs.clone())
            };
            let outcome = match check {
                Check::DomTree => plain(print::dominators),
                Check::PostDomTree => plain(print::post_dominators),
                Check::Loops => plain(print::loops),
                Check::Cycles => plain(print::cycles),
                _ => uniformity(context, &numbering, function, theirs),
            };
            findings.push(case.finding(check, id, outcome));
        }
    }
    findings
}

/// What the printer of `check` said of each function.
fn sections(stderr: &str, check: Check) -> Vec<String> {
    let (mut sections, mut is_wanted) = (Vec::new(), false);
    for line in stderr.split_inclusive('\n') {
        if let Some(&(printer, _)) = TITLES.iter().find(|(_, title)| line.starts_with(title)) {
            is_wanted = printer == check;
            sections.extend(is_wanted.then(String::new));
        }
        if let Some(section) = sections.last_mut().filter(|_| is_wanted) {
            *section += line;
        }
    }
    sections
}

/// A difference is a known fault only if the model of LLVM 22 prints exactly what LLVM does, and
/// stops doing so once that fault is put right.
fn uniformity(
    context: &Context,
    numbering: &LoneNumbering,
    function: &Function,
    theirs: &str,
) -> Outcome {
    let cycles = CycleInfo::new(function);
    let seeds = Seeds { gpu: Gpu::of(context), marked: Vec::new() };
    if seeds.gpu.is_none() && context.triple.starts_with(b"r600") {
        return Outcome::NotComparable("irlens has no model of divergence on r600".to_owned());
    }
    let text = |mode| {
        let uniformity = Uniformity::new(context, &cycles, &seeds, mode);
        print::with_sorted_lists(&written(|out| {
            print::uniformity(out, context, numbering, &uniformity)
        }))
    };
    let answers = Answers { ours: text(Mode::Print), theirs: print::with_sorted_lists(theirs) };
    let outcome = Outcome::of(answers, |Answers { theirs, .. }| {
        let model =
            Some(text(Mode::Llvm22)).filter(|it| it == theirs || differ_by_order(it, theirs))?;
        Oversight::ALL
            .into_iter()
            .find(|&it| text(Mode::Repaired(it)) != model)
            .map(Fault::Uniformity)
    });
    match outcome {
        Outcome::Different(Answers { ours, theirs }) if differ_by_order(&ours, &theirs) => {
            Outcome::NotComparable(
                "all verdicts agree, but LLVM's lists vary from run to run".to_owned(),
            )
        }
        outcome => outcome,
    }
}

/// What LLVM lists for a cycle depends on whether it has been assumed divergent by then, and LLVM
/// works in the order of its hash tables.
fn differ_by_order(first: &str, second: &str) -> bool {
    fn verdicts(text: &str) -> Option<&str> {
        let (lists, verdicts) = text.split_once("\nBLOCK ")?;
        lists.contains("CYCLES ASSUMED DIVERGENT").then_some(verdicts)
    }
    verdicts(first).is_some() && verdicts(first) == verdicts(second)
}

fn written(write: impl FnOnce(&mut Vec<u8>) -> io::Result<()>) -> String {
    let mut bytes = Vec::new();
    write(&mut bytes).expect("a vector takes all bytes");
    String::from_utf8_lossy(&bytes).into_owned()
}
