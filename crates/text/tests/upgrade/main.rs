//! What older releases wrote is brought up to date as `opt` does it.

use std::fs;
use std::path::Path;

use irlens_text::{Options, Parsed, parse};

fn read(text: &str) -> Parsed {
    parse(text.as_bytes(), &Options { name: "<stdin>".to_owned(), ..Options::default() })
}

fn print(text: &str) -> String {
    let Parsed { module, errors, .. } = read(text);
    assert_eq!(errors, []);
    String::from_utf8(module.to_bytes()).unwrap()
}

/// Each `.ll` file beside this one.
fn cases() -> impl Iterator<Item = (String, String)> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/upgrade");
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let paths = paths.filter(|path| path.extension().is_some_and(|it| it == "ll"));
    paths.map(|path| (path.display().to_string(), fs::read_to_string(path).unwrap()))
}

#[test]
fn cases_print_as_opt_prints_them() {
    let Some(llvm) = irlens_oracle::for_test() else { return };
    for (path, text) in cases() {
        let (ours, theirs) =
            (print(&text), llvm.opt(&["-S"], &text).unwrap().into_stdout().unwrap());
        for (ours, theirs) in ours.lines().zip(theirs.lines()) {
            assert_eq!(ours, theirs, "{path}");
        }
        assert_eq!(ours, theirs, "{path}");
    }
}

#[test]
fn an_upgraded_module_needs_no_upgrade() {
    for (path, text) in cases() {
        let once = print(&text);
        assert_eq!(print(&once), once, "{path}");
    }
}

#[test]
fn every_new_instruction_and_record_has_a_place_in_the_text() {
    for (path, text) in cases() {
        let Parsed { module, source, .. } = read(&text);
        for (func, function) in &module.functions {
            let spans = &source.bodies[func];
            for inst in function.all_insts() {
                assert!(!spans.insts[inst].is_empty(), "{path}");
                assert!(function.records(inst).all(|it| !spans.records[it].is_empty()), "{path}");
            }
        }
    }
}

fn in_body(instruction: &str) -> String {
    format!("define void @f(ptr %p, i32 %n) {{\n  {instruction}\n  ret void\n}}\n")
}

#[test]
fn what_cannot_be_declared_or_upgraded_is_refused() {
    for (rule, instruction) in [
        ("unknown-intrinsic", "call void @llvm.unheard.of()"),
        ("unknown-intrinsic", "call void @llvm.x86.sse2.unheard.of()"),
        ("intrinsic-signature", "call void @llvm.umin(i32 %n)"),
        ("intrinsic-address", "store ptr @llvm.trap, ptr %p"),
        ("intrinsic-upgrade", "%done = call i1 @llvm.coro.end(ptr %p, i1 false)"),
        (
            "intrinsic-upgrade",
            "call <1 x i8> @llvm.masked.load(ptr %p, i32 3, <1 x i1> poison, <1 x i8> poison)",
        ),
        (
            "intrinsic-upgrade",
            "call <1 x i8> @llvm.masked.load(ptr %p, i32 %n, <1 x i1> poison, <1 x i8> poison)",
        ),
    ] {
        let text = in_body(instruction);
        let errors = read(&text).errors;
        assert_eq!(
            errors.iter().map(|error| error.rule).collect::<Vec<_>>(),
            [rule],
            "{instruction}"
        );
        assert!(instruction.contains(&text[errors[0].span.range()]), "{instruction}");
        if let Some(llvm) = irlens_oracle::for_test() {
            assert!(llvm.opt(&["-S"], &text).unwrap().into_stdout().is_err(), "{instruction}");
        }
    }
}

#[test]
fn retired_x86_intrinsics_stay_as_calls() {
    for instruction in [
        "%1 = call <2 x double> @llvm.x86.sse2.cvtps2pd(<4 x float> poison)",
        "%1 = call i64 @llvm.x86.rdtscp(ptr %p)",
    ] {
        assert!(print(&in_body(instruction)).contains(instruction));
    }
}
