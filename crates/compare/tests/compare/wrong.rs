//! The checks can fail: oracles that are wrong on purpose.

use std::time::Duration;

use irlens_compare::{Check, Class, NoAnswer, Oracle, Outcome, Scope, Tool, compare};
use irlens_oracle::Output;

use crate::recording::Recording;
use crate::{faults, generated, live};

/// An oracle whose answers are changed by a function of the tool, the input and the answer.
struct Wrong<O, F>(O, F);

impl<O, F> Oracle for Wrong<O, F>
where
    O: Oracle,
    F: Fn(Tool, &str, Output) -> Result<Output, NoAnswer> + Sync,
{
    fn ask(&self, tool: Tool, args: &[String], text: &[u8]) -> Result<Output, NoAnswer> {
        (self.1)(tool, str::from_utf8(text).unwrap(), self.0.ask(tool, args, text)?)
    }
}

/// The checks that come to `class` on any fault's case.
fn checks_with(class: Class, oracle: &dyn Oracle) -> Vec<Check> {
    let findings =
        faults().into_iter().flat_map(|(_, it)| compare(oracle, &it, &Scope::new(&Check::ALL)));
    let found: Vec<_> =
        findings.filter(|it| it.outcome.class() == class).map(|it| it.check).collect();
    Check::ALL.into_iter().filter(|check| found.contains(check)).collect()
}

#[test]
fn one_wrong_word_is_a_difference_in_the_check_that_reads_it() {
    use Check::*;
    let changes: [(_, _, &[Check]); 8] = [
        ("source_filename", "source", &[Print]),
        ("[1] %entry", "[1] %exit", &[DomTree]),
        ("<<exit node>>", "%exit", &[PostDomTree]),
        ("<latch>", "", &[Loops]),
        ("    depth=2", "    depth=3", &[Cycles]),
        ("DIVERGENT:   %lane", "             %lane", &[Uniformity]),
        ("exiting=[%", "exiting=[%no", &[Exits, ExitCache]),
        ("full-set", "[0,1)", &[Ranges]),
    ];
    for (from, to, checks) in changes {
        let oracle = Wrong(Recording::load(), |_, _: &str, output: Output| {
            let [stdout, stderr] = [&output.stdout, &output.stderr].map(|it| it.replace(from, to));
            Ok(Output { stdout, stderr, ..output })
        });
        assert_eq!(checks_with(Class::Different, &oracle), checks, "{from}");
    }
}

#[test]
fn a_wrong_edit_is_a_difference() {
    let Some(llvm) = live() else { return };
    // It misnames what it makes, but keeps the names that it is given.
    let oracle = Wrong(llvm, |_, text: &str, output: Output| {
        let stdout = output.stdout.replace(".sink", ".s").replace(".split", ".s");
        Ok(if text.contains(".sink") { output } else { Output { stdout, ..output } })
    });
    let tally = generated(&oracle, 80, &[Check::Split, Check::Sink]).tally;
    assert!(
        tally.count(Check::Split, Class::Different) > 0
            && tally.count(Check::Sink, Class::Different) > 0
    );
}

#[test]
fn a_refusal_of_valid_text_is_a_difference() {
    let oracle =
        Wrong(Recording::load(), |_, _: &str, output| Ok(Output { status: Some(1), ..output }));
    assert_eq!(checks_with(Class::Different, &oracle), [Check::Verify]);
}

#[test]
fn no_answer_is_never_agreement() {
    let probed = [Check::Exits, Check::ExitCache, Check::Split, Check::Ranges];
    let silences = [
        (NoAnswer::Unavailable("no headers".to_owned()), Class::Skipped),
        (NoAnswer::TimedOut(Duration::ZERO), Class::NotComparable),
    ];
    for (silence, class) in silences {
        let oracle = Wrong(Recording::load(), |tool, _: &str, output| match tool {
            Tool::Opt => Ok(output),
            Tool::Probe => Err(silence.clone()),
        });
        assert_eq!(checks_with(class, &oracle), probed);
        assert!(checks_with(Class::Agree, &oracle).iter().all(|check| !probed.contains(check)));
    }
}

#[test]
fn a_crash_is_traced_to_its_case_and_reduced() {
    let Some(llvm) = live() else { return };
    let oracle = Wrong(llvm, |_, text: &str, output| {
        Ok(if text.contains("= catchpad") { Output { status: None, ..output } } else { output })
    });
    let results = generated(&oracle, 24, &[Check::Print]);
    assert_eq!(results.groups.keys().collect::<Vec<_>>(), ["crash-print"]);
    assert!(results.tally.count(Check::Print, Class::Agree) > 16, "{:?}", results.tally);
    let example = results.groups["crash-print"].example(&oracle);
    assert!(matches!(example.finding.outcome, Outcome::Crashed(_)));
    let file = example.file("22");
    assert!(file.contains("= catchpad") && file.lines().count() < 25, "{file}");
}
