//! Runs the commands that a case spells out.

use std::fmt;
use std::path::PathBuf;
use std::process::Command;

use anyhow::{Context, Result, ensure};
use irlens_oracle::{Llvm, Output, TIME_LIMIT};

/// Runs commands on one file.
pub struct Runner {
    pub file: PathBuf,
    pub llvm: Option<&'static Llvm>,
}

/// The error of a command that could not run because LLVM is missing.
#[derive(Debug)]
pub struct NeedsLlvm;

impl fmt::Display for NeedsLlvm {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("its comparisons need LLVM 22")
    }
}

impl Runner {
    /// The output of the last command of `pipeline`.
    pub fn run(&self, pipeline: &str) -> Result<Output> {
        let words = shlex::split(pipeline).context("a quote is not closed")?;
        let mut stages = words.split(|word| word == "|");
        let mut output = self.run_stage(stages.next().unwrap_or_default(), &self.name(), "")?;
        for stage in stages {
            output = self.run_stage(stage, "-", &output.into_stdout()?)?;
        }
        Ok(output)
    }

    /// As [`Self::run`], for a pipeline that has to succeed.
    pub fn succeed(&self, pipeline: &str) -> Result<Output> {
        let output = self.run(pipeline)?;
        ensure!(output.success(), "`{}` failed:\n{}", pipeline.trim(), output.stderr);
        Ok(output)
    }

    /// With a bare name, what is printed does not depend on where the repository is.
    fn name(&self) -> String {
        self.file.file_name().unwrap_or_default().display().to_string()
    }

    fn run_stage(&self, words: &[String], input: &str, stdin: &str) -> Result<Output> {
        let mut args = words.to_vec();
        let first = words.first().context("a command is empty")?;
        match args.iter().position(|word| word == "%s") {
            Some(place) => args[place] = self.name(),
            None if first == "probe" => args.insert(args.len().min(2), input.to_owned()),
            None => args.push(input.to_owned()),
        }
        let program = if Llvm::is_program(first) {
            self.llvm.context(NeedsLlvm)?.program(&args.remove(0))?
        } else {
            PathBuf::from(env!("CARGO_BIN_EXE_irlens"))
        };
        let mut command = Command::new(program);
        command.args(args).env("NO_COLOR", "1");
        command.current_dir(self.file.parent().context("a case has no folder")?);
        Ok(irlens_oracle::run(&mut command, stdin, TIME_LIMIT)?)
    }
}
