//! Finds an installation of LLVM 22.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use crate::process::stdout_of;
use crate::{Error, Output, TIME_LIMIT, run};

/// The packages that hold all that [`Llvm::find_complete`] looks for.
pub const DEBIAN_PACKAGES: &str = "llvm-22 llvm-22-tools llvm-22-runtime llvm-22-dev clang-22";

/// An installation of LLVM 22.
#[derive(Clone, Debug, Hash)]
pub struct Llvm {
    /// The folder in which its programs have no version in their names.
    bin: PathBuf,
    version: String,
}

impl Llvm {
    /// Looks on `PATH` for `opt-22`, then for an `opt` of that version.
    pub fn find() -> Result<Self, Error> {
        ["opt-22", "opt"]
            .into_iter()
            .flat_map(which::which_all)
            .flatten()
            .filter_map(|opt| Self::around(&opt, TIME_LIMIT).ok())
            .find(|llvm| llvm.version.starts_with("22."))
            .ok_or_else(|| Error::Missing { what: "LLVM 22".to_owned() })
    }

    /// As [`Self::find`], but insists on everything that the tests use.
    pub fn find_complete() -> Result<Self, Error> {
        let llvm = Self::find()?;
        for tool in ["clang", "clang++", "FileCheck", "lli", "llvm-config"] {
            llvm.require(tool)?;
        }
        llvm.headers()?;
        Ok(llvm)
    }

    /// The installation, of any release, that holds the program `opt`.
    pub fn around(opt: &Path, limit: Duration) -> Result<Self, Error> {
        let banner = run(Command::new(opt).arg("--version"), "", limit)?.stdout;
        let version =
            banner.split_once("LLVM version ").and_then(|it| it.1.split_whitespace().next());
        let path = which::which(opt).ok().and_then(|path| path.canonicalize().ok());
        let bin = path.as_deref().and_then(Path::parent).unwrap_or(opt).to_owned();
        Ok(Self { bin, version: version.unwrap_or("(unknown version)").to_owned() })
    }

    /// The release, such as `22.1.8`.
    pub fn version(&self) -> &str {
        &self.version
    }

    /// The path of one of its programs, such as `opt`, `lli` or `FileCheck`, for [`run`].
    pub fn tool(&self, name: &str) -> PathBuf {
        self.bin.join(name)
    }

    /// Whether a command line's `word` is `probe`, or a tool with its version, such as `opt-22`.
    pub fn is_program(word: &str) -> bool {
        word == "probe"
            || word.strip_suffix("-22").is_some_and(|tool| tool.starts_with(char::is_alphabetic))
    }

    /// The path of a program for which [`Self::is_program`] holds.
    pub fn program(&self, word: &str) -> Result<PathBuf, Error> {
        word.strip_suffix("-22").map_or_else(|| self.probe_path(), |tool| Ok(self.tool(tool)))
    }

    /// Runs `opt` with `text` on its standard input, so the module's name is `<stdin>`.
    pub fn opt(&self, args: &[&str], text: &str) -> Result<Output, Error> {
        run(Command::new(self.tool("opt")).args(args), text, TIME_LIMIT)
    }

    /// A command for one of its programs, or the advice to install it.
    pub(crate) fn require(&self, name: &str) -> Result<Command, Error> {
        let missing = |_| Error::Missing { what: format!("LLVM 22's `{name}`") };
        which::which(self.tool(name)).map(Command::new).map_err(missing)
    }

    /// The words that `llvm-config` prints for `args`.
    pub(crate) fn config(&self, args: &[&str]) -> Result<Vec<String>, Error> {
        let printed = stdout_of(self.require("llvm-config")?.args(args))?;
        Ok(printed.split_whitespace().map(str::to_owned).collect())
    }

    /// The folder that holds the `llvm/` folder of C++ headers and TableGen sources.
    pub fn headers(&self) -> Result<PathBuf, Error> {
        let folder = stdout_of(self.require("llvm-config")?.arg("--includedir"))?;
        Some(PathBuf::from(folder.trim_end()))
            .filter(|folder| folder.join("llvm/IR/Module.h").exists())
            .ok_or_else(|| Error::Missing { what: "LLVM 22's folder of headers".to_owned() })
    }
}
