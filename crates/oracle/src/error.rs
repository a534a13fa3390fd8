//! The ways in which finding or running LLVM can fail.

use std::io;
use std::path::PathBuf;
use std::time::Duration;

use crate::DEBIAN_PACKAGES;

/// Why LLVM gave no answer.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// LLVM 22, or a part of it, is not installed.
    #[error(
        "{what} is missing. Get it with `sudo apt-get install {DEBIAN_PACKAGES}`, \
         or put the `bin` folder of an LLVM 22 on PATH"
    )]
    Missing {
        /// The part, as the subject of a sentence.
        what: String,
    },
    /// A program could not be started, or waited for.
    #[error("cannot run `{program}`: {cause}")]
    CannotRun {
        /// The program, as it was named.
        program: String,
        /// What the system said.
        cause: io::Error,
    },
    /// A program was stopped at its time limit.
    #[error("`{program}` was stopped after {limit:?}")]
    TimedOut {
        /// The program, as it was named.
        program: String,
        /// How long it was given.
        limit: Duration,
    },
    /// A program that had to succeed did not.
    #[error("`{program}` failed:\n{stderr}")]
    Failed {
        /// The program, as it was named.
        program: String,
        /// What it said on standard error.
        stderr: String,
    },
    /// The folder that keeps the probe and the compiled programs cannot be used.
    #[error("cannot write to {}: {cause}", folder.display())]
    Cache {
        /// The folder for one compiled file.
        folder: PathBuf,
        /// What the system said.
        cause: io::Error,
    },
    /// There is nowhere to put that folder.
    #[error("cannot find a cache folder, since this user has no home; set XDG_CACHE_HOME")]
    NoHome,
}
