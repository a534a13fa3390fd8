//! A regression test for LLVM's own suite, whose `CHECK` lines are irlens's answer.

mod checks;
mod cycles;
mod foresight;
mod ranges;
mod sink;

use irlens_link::RELEASE;
use irlens_protocol::{Lens, Text, View, text};

use self::checks::Checks;
use super::invocation::Invocation;
use super::{Case, ExportError, narrow};
use crate::Subject;

/// The test for the function and lens of `case`. Adds to `notes` what its user should know.
pub fn write(case: &Case, notes: &mut Vec<Text>) -> Result<String, ExportError> {
    let mut case = fit_for_a_test(&narrow::isolate_named(case)?, notes)?;
    case.focus.view.options.cycles.marked.clear();
    let lens = case.focus.view.lens;
    if lens == Lens::Sink {
        case = sink::pinned(&case)?;
    }
    let subject = case.subject()?;
    let (checks, plumbing) = match lens {
        Lens::Pads | Lens::Split => (whole_body(&subject), "| FileCheck %s"),
        Lens::Sink => (sink::checks(&subject, &case.focus.view, notes), "| FileCheck %s"),
        Lens::Cycles => (cycles::checks(&case)?, "2>&1 | FileCheck %s --match-full-lines"),
        Lens::Ranges => (ranges::checks(&subject, &case.focus.view, notes), "| FileCheck %s"),
    };

    let module = case.text_for_llvm();
    // A name or string in the module may look like a directive, to FileCheck or to lit.
    let mut prefix = "CHECK".to_owned();
    while module.contains(&prefix) {
        prefix.push('X');
    }
    let renamed =
        if prefix == "CHECK" { String::new() } else { format!(" --check-prefix={prefix}") };
    let run = Invocation::of(&case, notes).command("%s");
    let mut test = format!("; RUN: {run} {plumbing}{renamed}\n");
    if let Some(target) = cycles::required_target(&case) {
        test += &format!("; REQUIRES: {target}-registered-target\n");
    }
    let is_misprinted = lens == Lens::Cycles && cycles::llvm22_prints_otherwise(&case)?;
    if is_misprinted || llvm22_fails(&subject, &case.focus.view) {
        notes.push(text![
            "LLVM 22 gets this wrong, so the test checks the right result and is marked `XFAIL`."
        ]);
        test +=
            "; LLVM 22 gets this wrong. Remove the next line together with the fix.\n; XFAIL: *\n";
    }
    if ["RUN:", "FAIL:", "REQUIRES:", "UNSUPPORTED:", "DEFINE:", "RETRIES:"]
        .iter()
        .any(|word| module.contains(word))
    {
        test += "; END.\n";
    }
    test += &format!("; Written by irlens {RELEASE}.\n\n{}\n\n", module.trim());
    Ok(test + &checks.render(&prefix))
}

/// Whether a known fault of LLVM 22 makes it answer otherwise.
pub fn llvm22_fails(subject: &Subject, view: &View) -> bool {
    match view.lens {
        Lens::Sink => sink::llvm22_fails(subject),
        Lens::Cycles => cycles::llvm22_fails(subject, view),
        Lens::Pads | Lens::Split | Lens::Ranges => false,
    }
}

/// Without the name of the user's file, and without the `optnone` that makes `opt` skip a function.
fn fit_for_a_test(case: &Case, notes: &mut Vec<Text>) -> Result<Case, ExportError> {
    let mut text = String::new();
    for line in case.text_for_llvm().split_inclusive('\n') {
        if line.starts_with("attributes #") && line.contains(" optnone ") {
            notes
                .push(text!["The test drops `optnone`, with which `opt` would skip the function."]);
            text += &line.replacen(" optnone ", " ", 1);
        } else if !line.starts_with(';') && !line.starts_with("source_filename") {
            text += line;
        }
    }
    notes.dedup();
    Case::of_function(text.into_bytes(), &case.focus)
}

fn whole_body(subject: &Subject) -> Checks {
    let mut checks = Checks::of_function(subject);
    for block in subject.function.blocks() {
        checks.label(subject, block);
        subject.function.insts(block).for_each(|inst| checks.instruction(subject, inst));
    }
    checks
}
