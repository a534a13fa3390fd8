//! `irlens diff` and `irlens fuzz`, with LLVM and with scripts that stand in for a broken one.

use std::collections::BTreeSet;
use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::path::Path;
use std::process::Command;

use irlens_oracle::{Output, TIME_LIMIT, for_test, run};
use serde_json::Value;
use tempfile::TempDir;

const IRLENS: &str = env!("CARGO_BIN_EXE_irlens");
const LOOP: &str = "define void @f(i1 %c) {
entry:
  br label %loop
loop:
  br i1 %c, label %loop, label %exit
exit:
  ret void
}";

/// Runs a shell command in `folder`, with `irlens` defined.
fn shell(folder: &Path, command: &str) -> Output {
    let script = format!("irlens() {{ \"$IRLENS\" \"$@\"; }}; {command}");
    let mut shell = Command::new("/bin/sh");
    run(shell.args(["-c", &script]).env("IRLENS", IRLENS).current_dir(folder), "", TIME_LIMIT)
        .unwrap()
}

/// A folder with `a loop.ll`, and an `opt` that is irlens's own followed by `epilogue`.
fn with_opt(epilogue: &str) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    let script = format!(
        "#!/bin/sh\n[ \"$1\" = --version ] && exec echo LLVM version 22.0.0\n\"$IRLENS\" opt \"$@\" {epilogue}\n"
    );
    fs::write(folder.path().join("opt"), script).unwrap();
    fs::set_permissions(folder.path().join("opt"), fs::Permissions::from_mode(0o755)).unwrap();
    fs::write(folder.path().join("a loop.ll"), LOOP).unwrap();
    folder
}

fn report(output: &Output) -> Value {
    serde_json::from_str(&output.stdout).unwrap_or_else(|_| panic!("{output:?}"))
}

#[test]
fn the_projects_cases_show_no_difference_from_llvm() {
    let Some(llvm) = for_test() else { return };
    let output =
        shell(env!("CARGO_MANIFEST_DIR").as_ref(), "irlens diff tests/cases ../../web/examples");
    assert!(output.success(), "{}{}", output.stdout, output.stderr);
    assert!(output.stdout.contains(llvm.version()) && !output.stdout.contains("skipped:"));
}

#[test]
fn uniformity_says_what_llvm_overlooks_in_each_of_its_faults() {
    let faults = Path::new(env!("CARGO_MANIFEST_DIR")).join("../compare/tests/faults");
    let output = shell(&faults, "for case in divergent-*.ll; do irlens uniformity $case; done");
    let notes = output.stdout.lines().filter(|line| line.contains("since it overlooks"));
    assert_eq!(notes.collect::<BTreeSet<_>>().len(), 7, "{}", output.stdout);
}

#[test]
fn a_difference_comes_with_a_diff_and_a_command_that_repeats_it() {
    let folder = with_opt("| sed s/ret.void/unreachable/");
    let output = shell(folder.path(), "irlens diff --opt ./opt .");
    assert_eq!(output.status, Some(1));
    assert!(output.stdout.contains("-  unreachable\n  +  ret void\n"), "{}", output.stdout);
    assert!(output.stderr.contains("1 unexplained difference"));

    let all = report(&shell(folder.path(), "irlens diff --opt ./opt --json ."));
    assert_eq!(all["files"]["different"], 1);
    assert_eq!(all["checks"]["cycles"]["agree"], 1);
    assert_eq!(
        (&all["checks"]["exits"]["skipped"], &all["checks"]["exits"]["agree"]),
        (&1.into(), &0.into())
    );
    let command = all["findings"][0]["command"].as_str().unwrap();
    assert_eq!(
        report(&shell(folder.path(), &format!("{command} --json")))["findings"],
        all["findings"]
    );
}

#[test]
fn a_crash_or_a_hang_is_no_agreement() {
    for (epilogue, class) in
        [("; kill -ABRT $$", "llvm_crashed"), ("; exec sleep 60", "not_comparable")]
    {
        let output =
            shell(with_opt(epilogue).path(), "irlens diff --opt ./opt --timeout 2 --json .");
        assert_eq!(report(&output)["files"][class], 1);
        assert_eq!(output.status, Some(1));
        assert!(output.stderr.contains("nothing could be compared"));
    }
}

#[test]
fn a_missing_llvm_gets_the_install_command() {
    let output = shell(with_opt("").path(), "PATH=/nowhere; irlens diff .");
    assert_eq!(output.status, Some(1));
    assert!(output.stderr.contains("apt-get install llvm-22"), "{}", output.stderr);
}

#[test]
fn fuzz_writes_one_reduced_file_for_a_cause() {
    let folder = with_opt("| sed s/ret.void/unreachable/");
    let output =
        shell(folder.path(), "irlens fuzz --opt ./opt --check print --cases 20 --out found a*.ll");
    assert_eq!(output.status, Some(1), "{output:?}");
    let found: Vec<_> = fs::read_dir(folder.path().join("found")).unwrap().collect();
    assert_eq!(found.len(), 1);
    let text = fs::read_to_string(folder.path().join("found/different-print.ll")).unwrap();
    assert!(text.starts_with("; RUN: opt -S %s\n") && text.contains("ret void"), "{text}");
    assert!(text.lines().count() <= 6, "{text}");
}
