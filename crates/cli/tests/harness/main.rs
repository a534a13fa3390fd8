//! Runs the `irlens` binary on each `.ll` file under `tests/cases/`, on real compiler output, and as
//! the manual says.
//!
//! Each file is a test of its own: `cargo test -p irlens --test cases sink/` runs one folder. Its
//! comments say what to check:
//!
//! | Line | Passes if |
//! |---|---|
//! | `; RUN: COMMAND` | it succeeds, and prints what the `.out` file beside the case records |
//! | `; FAIL: COMMAND` | it exits with 1, and prints what the `.out` file records |
//! | `; ACCEPT: COMMAND` | it succeeds, whatever it prints |
//! | `; REFUSE: COMMAND` | it fails or crashes, whatever it prints |
//! | `; SAME: COMMAND == COMMAND` | both succeed with the same stdout, or if that is empty, stderr |
//! | `; DIFFER: COMMAND != COMMAND` | both succeed, but not so: for LLVM's known faults |
//! | `; LIT: ARGUMENTS` | the test that `export --format lit` writes passes under real LLVM |
//! | `; expect: FACT` | irlens reports the fact; `expect.rs` lists the kinds |
//!
//! A command is the arguments of `irlens`, quoted as in a shell. If it starts with `probe`,
//! `opt-22`, `lli-22` or the like, real LLVM runs instead; without LLVM, that line is skipped. `%s`
//! is the case's file name, which otherwise goes last (for the probe, after the mode). In `A | B`,
//! `B` reads the output of `A`, which has to succeed.
//!
//! ```text
//! ; RUN: sink --function f
//! ; FAIL: split --function f --block pad --at 0
//! ; ACCEPT: sink --apply | opt-22 -disable-output
//! ; SAME: opt -S == opt-22 -S
//! ; SAME: split --function f --block done --at 1 == probe split f done 1
//! ```
//!
//! `BLESS=1` rewrites the `.out` files. Read their diffs as you would code.

mod case;
mod command;
mod expect;
mod lit;
mod manual;
mod programs;

use std::path::Path;
use std::process::ExitCode;

use irlens_oracle::Llvm;
use libtest_mimic::{Arguments, Completion, Trial};
use walkdir::WalkDir;

use crate::command::{NeedsLlvm, Runner};

fn main() -> anyhow::Result<ExitCode> {
    let llvm = irlens_oracle::for_test();
    let cases = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/cases");
    let mut trials = Vec::new();
    for entry in WalkDir::new(&cases).sort_by_file_name() {
        let file = entry?.into_path();
        if file.extension().is_some_and(|extension| extension == "ll") {
            let name = file.strip_prefix(&cases)?.display().to_string();
            trials.push(trial(name, &file, llvm, case::check));
        }
    }
    for module in llvm.map(Llvm::compiled_programs).transpose()?.unwrap_or_default() {
        let name = format!("programs/{}", module.file_name().unwrap_or_default().display());
        trials.push(trial(name, &module, llvm, programs::check));
    }
    for page in manual::pages()? {
        let name = format!("manual/{}", page.file_name().unwrap_or_default().display());
        trials.push(trial(name, &page, llvm, manual::check));
    }
    Ok(libtest_mimic::run(&Arguments::from_args(), trials).exit_code())
}

fn trial(
    name: String,
    file: &Path,
    llvm: Option<&'static Llvm>,
    check: fn(&Runner) -> anyhow::Result<()>,
) -> Trial {
    let runner = Runner { file: file.to_owned(), llvm };
    Trial::ignorable_test(name, move || match check(&runner) {
        Ok(()) => Ok(Completion::Completed),
        Err(error) if error.is::<NeedsLlvm>() => Ok(Completion::ignored_with(error)),
        Err(error) => Err(format!("{error:#}").into()),
    })
}
