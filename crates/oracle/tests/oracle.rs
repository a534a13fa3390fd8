use std::process::Command;
use std::time::Duration;
use std::{env, thread};

use irlens_oracle::{Error, TIME_LIMIT, for_test, run};

const LOOP: &str = "
define void @f(i1 %c) {
entry:
  br label %loop
loop:
  br i1 %c, label %loop, label %exit
exit:
  ret void
}";

#[test]
fn a_refusal_is_an_answer() {
    let Some(llvm) = for_test() else { return };
    let output = llvm.opt(&["-S"], "define").unwrap();
    assert_eq!(output.status, Some(1));
    assert!(output.stderr.contains("<stdin>:1:7: error"), "{}", output.stderr);
    assert!(matches!(output.into_stdout(), Err(Error::Failed { .. })));
}

#[test]
fn threads_share_one_probe() {
    let Some(llvm) = for_test() else { return };
    thread::scope(|scope| {
        for _ in 0..4 {
            scope.spawn(|| {
                let exits = llvm.probe("exits", &["f"], LOOP).unwrap().into_stdout().unwrap();
                assert_eq!(exits, "@f depth=1 header=%loop exits=[%exit] exiting=[%loop]\n");
            });
        }
    });
}

#[test]
fn a_hung_program_is_stopped() {
    let unread = "x".repeat(1 << 20);
    let outcome = run(Command::new("sleep").arg("600"), &unread, Duration::from_millis(50));
    assert!(matches!(outcome, Err(Error::TimedOut { .. })), "{outcome:?}");
}

#[test]
fn a_text_larger_than_a_pipe_passes_whole() {
    let text = "0123456789".repeat(100_000);
    assert_eq!(run(&mut Command::new("cat"), &text, TIME_LIMIT).unwrap().stdout, text);
}

#[test]
fn without_llvm_a_test_is_skipped_aloud_and_fails_in_ci() {
    let without_llvm = |ci| {
        let mut test = Command::new(env::current_exe().unwrap());
        test.arg("a_refusal_is_an_answer").env("PATH", "").env("CI", ci);
        run(&mut test, "", TIME_LIMIT).unwrap()
    };
    let skipped = without_llvm("");
    assert!(skipped.success());
    assert!(skipped.stderr.contains("SKIPPED a_refusal_is_an_answer: LLVM 22 is missing"));
    assert!(skipped.stderr.contains("apt-get install llvm-22"));
    assert!(!without_llvm("true").success());
}
