//! What a test does on a machine without LLVM.

use std::io::{self, Write};
use std::sync::LazyLock;
use std::{env, thread};

use crate::{Error, Llvm};

/// LLVM 22 for the calling test. Where it is missing, this says that the test is skipped and how
/// to get LLVM, and the test should return.
///
/// # Panics
///
/// If LLVM is missing and [`skips_are_failures`].
pub fn for_test() -> Option<&'static Llvm> {
    static FOUND: LazyLock<Result<Llvm, Error>> = LazyLock::new(Llvm::find_complete);
    if let Err(error) = &*FOUND {
        assert!(!skips_are_failures(), "no test may be skipped when CI is set: {error}");
        let thread = thread::current();
        let test = thread.name().filter(|&name| name != "main").unwrap_or("the comparisons");
        // The test runner would swallow what `eprintln!` prints.
        writeln!(io::stderr(), "SKIPPED {test}: {error}").ok();
    }
    FOUND.as_ref().ok()
}

/// Whether `CI` is set.
pub fn skips_are_failures() -> bool {
    env::var_os("CI").is_some_and(|value| !value.is_empty())
}
