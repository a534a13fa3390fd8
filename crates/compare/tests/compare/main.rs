//! The checks on LLVM's known faults and on generated functions: live, recorded, and sabotaged.

mod recording;
mod wrong;

use std::fs;
use std::path::Path;
use std::sync::LazyLock;

use irlens_compare::fuzz::{self, Plan, Results, Source};
use irlens_compare::{Check, Class, Live, Oracle, Outcome, Scope, compare};
use irlens_oracle::TIME_LIMIT;

use self::recording::{Recorder, Recording};

static GENERATORS: LazyLock<Vec<Source>> = LazyLock::new(Source::generators);

/// LLVM 22. Where it is missing, this says so, and fails in CI.
fn live() -> Option<Live> {
    irlens_oracle::for_test().map(|_| Live::find(None, TIME_LIMIT).unwrap())
}

/// The name and the text of each case under `tests/faults`.
fn faults() -> Vec<(String, Vec<u8>)> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/faults");
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    paths
        .map(|path| (path.file_stem().unwrap().display().to_string(), fs::read(path).unwrap()))
        .collect()
}

fn generated<'a>(oracle: &dyn Oracle, cases: usize, checks: &'a [Check]) -> Results<'a> {
    fuzz::run(oracle, &Plan { sources: &GENERATORS, seed: 22, cases, checks }, |_| {})
}

/// Each fault's case shows that fault, and neither those nor generated `cases` show a difference.
fn assert_all_is_explained(oracle: &dyn Oracle, cases: usize) {
    for (name, text) in faults() {
        let findings = compare(oracle, &text, &Scope::new(&Check::ALL));
        let mut outcomes = findings.iter().map(|finding| &finding.outcome);
        assert!(
            outcomes.clone().all(|it| matches!(it, Outcome::Agree | Outcome::Known(..))),
            "{findings:#?}"
        );
        assert!(
            outcomes.any(|it| matches!(it, Outcome::Known(fault, _) if fault.name() == name)),
            "{name}"
        );
    }
    let Results { tally, groups } = generated(oracle, cases, &Check::ALL);
    if let Some((cause, group)) = groups.iter().find(|(cause, _)| !cause.starts_with("known-")) {
        panic!("{cause}:\n{}", group.example(oracle).file("22"));
    }
    assert_eq!(tally.total(Class::Skipped), 0, "{tally:?}");
    assert_eq!(tally.count(Check::Verify, Class::Agree), cases);
    for check in Check::ALL {
        assert!(
            tally.count(check, Class::Agree) + tally.count(check, Class::Known) > 0,
            "{check:?}"
        );
    }
}

#[test]
fn live_llvm_differs_only_by_its_known_faults() {
    let Some(llvm) = live() else { return };
    assert_all_is_explained(&llvm, 600);
}

/// This one needs no LLVM. `BLESS=1` records the answers again.
#[test]
fn recorded_answers_of_llvm_22_differ_only_by_its_known_faults() {
    const CASES: usize = 16;
    if std::env::var("BLESS").is_ok_and(|flag| flag == "1") {
        let recorder = Recorder::new(live().expect("recording needs LLVM 22"));
        assert_all_is_explained(&recorder, CASES);
        recorder.save();
    }
    assert_all_is_explained(&Recording::load(), CASES);
}

#[test]
fn the_generators_find_a_fault_and_its_file_shows_it() {
    let Some(llvm) = live() else { return };
    let results = generated(&llvm, 500, &[Check::Uniformity]);
    let file = results.groups["known-divergent-exit-phi"].example(&llvm).file("22");
    assert!(file.starts_with("; RUN: opt -disable-output -passes='print<uniformity>' %s\n; Known"));
    assert!(file.lines().count() <= 30, "{file}");
    let findings = compare(&llvm, file.as_bytes(), &Scope::new(&[Check::Uniformity]));
    assert_eq!(findings[0].cause().unwrap(), "known-divergent-exit-phi");
}

#[test]
fn mutants_of_a_file_are_compared_in_one_module() {
    let Some(llvm) = live() else { return };
    let sources =
        [Source::mutants(include_bytes!("../faults/divergent-header-branch.ll")).unwrap()];
    let plan = Plan { sources: &sources, seed: 1, cases: 40, checks: &Check::ALL };
    let tally = fuzz::run(&llvm, &plan, |batch| assert_eq!(batch, 40)).tally;
    assert_eq!(tally.count(Check::Split, Class::Agree), 40);
    assert_eq!(tally.total(Class::Different), 0, "{tally:?}");
}

#[test]
fn the_manual_lists_every_fault() {
    let manual = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../docs/checking.md");
    let manual = fs::read_to_string(manual).unwrap();
    faults().iter().for_each(|(name, _)| assert!(manual.contains(&format!("{name}.ll")), "{name}"));
}
