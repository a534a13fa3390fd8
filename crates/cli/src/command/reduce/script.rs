//! A test program, as `llvm-reduce` runs one.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use anyhow::Result;
use irlens_oracle::Error;
use irlens_transform::reduce::Candidate;

pub struct Script {
    program: PathBuf,
    args: Vec<String>,
    /// Where the candidates' files go.
    folder: PathBuf,
    limit: Duration,
}

impl Script {
    /// A bare name means the file in the current folder if there is one, as it does for
    /// `llvm-reduce`, and is otherwise looked up on `PATH`.
    pub fn new(program: &Path, args: &[String], folder: &Path, limit: Duration) -> Result<Self> {
        let program =
            if program.is_file() { std::path::absolute(program)? } else { program.into() };
        Ok(Self { program, args: args.to_vec(), folder: folder.to_owned(), limit })
    }

    pub fn keeps(&self, candidate: &Candidate) -> Result<bool> {
        let mut file =
            tempfile::Builder::new().prefix("case").suffix(".ll").tempfile_in(&self.folder)?;
        file.write_all(&candidate.text)?;
        let mut command = Command::new(&self.program);
        match irlens_oracle::run(command.args(&self.args).arg(file.path()), "", self.limit) {
            Ok(output) => Ok(output.success()),
            Err(Error::TimedOut { .. }) => Ok(false),
            Err(error) => Err(error.into()),
        }
    }
}
