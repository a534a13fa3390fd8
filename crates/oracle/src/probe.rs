//! The probe: a C++ client of LLVM that answers what `opt` cannot print.
//! The header of `probe.cpp` defines its modes and their output.

use std::path::PathBuf;
use std::process::Command;

use crate::process::stdout_of;
use crate::{Error, Llvm, Output, TIME_LIMIT, cache, run};

impl Llvm {
    /// Runs `probe MODE - ARGS` on `text`.
    pub fn probe(&self, mode: &str, args: &[&str], text: &str) -> Result<Output, Error> {
        run(Command::new(self.probe_path()?).args([mode, "-"]).args(args), text, TIME_LIMIT)
    }

    /// The probe's executable, which is built on first use.
    pub fn probe_path(&self) -> Result<PathBuf, Error> {
        self.client("probe", include_str!("probe.cpp"))
    }

    /// The executable of a C++ program that links with LLVM. It is built on first use.
    pub fn client(&self, name: &str, source: &str) -> Result<PathBuf, Error> {
        let file = format!("{name}.cpp");
        let folder = cache::compiled(&file, source, self, |folder| {
            let mut clang = self.require("clang++")?;
            // As system headers, LLVM's own are exempt from the warnings.
            clang.current_dir(folder).arg("-isystem").arg(self.headers()?);
            clang.args(self.config(&["--cxxflags"])?).args(["-Wall", "-Wextra", "-Werror"]);
            clang.args([&file, "-o", name]);
            clang.args(self.config(&["--ldflags", "--link-shared", "--libs"])?);
            clang.arg(format!("-Wl,-rpath,{}", self.config(&["--libdir"])?.join(" ")));
            stdout_of(&mut clang).map(drop)
        })?;
        Ok(folder.join(name))
    }
}
