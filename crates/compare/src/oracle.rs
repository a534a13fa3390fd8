//! Where LLVM's answers come from.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::OnceLock;
use std::time::Duration;

use irlens_oracle::{Error, Llvm, Output};

/// The program that a question is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tool {
    /// `opt`
    Opt,
    /// The C++ probe.
    Probe,
}

/// Why a program printed nothing to compare.
#[derive(Clone, Debug)]
pub enum NoAnswer {
    /// It was stopped at this limit.
    TimedOut(Duration),
    /// It cannot be run, for this reason.
    Unavailable(String),
}

/// LLVM, or something that stands in for it.
pub trait Oracle: Sync {
    /// Runs `tool` with `text` on its standard input.
    fn ask(&self, tool: Tool, args: &[String], text: &[u8]) -> Result<Output, NoAnswer>;
}

/// An installed LLVM.
pub struct Live {
    opt: PathBuf,
    llvm: Llvm,
    limit: Duration,
    probe: OnceLock<Result<PathBuf, NoAnswer>>,
}

impl Live {
    /// The LLVM of the given `opt`, or else LLVM 22, or else that of any `opt` on `PATH`. Each run
    /// is stopped at `limit`.
    pub fn find(opt: Option<&Path>, limit: Duration) -> Result<Self, Error> {
        let llvm = match opt {
            Some(opt) => Llvm::around(opt, limit)?,
            None => Llvm::find()
                .or_else(|missing| Llvm::around("opt".as_ref(), limit).or(Err(missing)))?,
        };
        let opt = opt.map_or_else(|| llvm.tool("opt"), Path::to_owned);
        Ok(Self { opt, llvm, limit, probe: OnceLock::new() })
    }

    /// Its `opt`.
    pub fn opt(&self) -> &Path {
        &self.opt
    }

    /// Its release, such as `22.1.8`.
    pub fn version(&self) -> &str {
        self.llvm.version()
    }

    fn probe(&self) -> Result<PathBuf, NoAnswer> {
        let unavailable = |error: Error| {
            let cause = error.to_string().lines().take(2).collect::<Vec<_>>().join(" ");
            NoAnswer::Unavailable(format!("the probe cannot be built: {cause}"))
        };
        self.probe.get_or_init(|| self.llvm.probe_path().map_err(unavailable)).clone()
    }
}

impl Oracle for Live {
    fn ask(&self, tool: Tool, args: &[String], text: &[u8]) -> Result<Output, NoAnswer> {
        let mut command = match tool {
            Tool::Opt => Command::new(&self.opt),
            Tool::Probe => Command::new(self.probe()?),
        };
        // Naming the frames of a crash takes a second, and bisection makes many.
        command.args(args).env("LLVM_DISABLE_SYMBOLIZATION", "1");
        irlens_oracle::run(&mut command, text, self.limit).map_err(|error| match error {
            Error::TimedOut { limit, .. } => NoAnswer::TimedOut(limit),
            other => NoAnswer::Unavailable(other.to_string()),
        })
    }
}
