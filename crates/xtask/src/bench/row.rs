//! What a row of the benchmark measures.
//!
//! A command is split at spaces. Its first word is `irlens`, `probe`, an LLVM tool such as
//! `opt-22`, `dot`, or a program on `PATH`, and `%s` stands for the input file.

use std::path::{Path, PathBuf};

/// A few of the compiled programs, from 70 KB to 5 MB, for the jobs that are not timed on all.
const SAMPLE: [&str; 5] = [
    "path_tracer.opt.ll",
    "emulator.opt.ll",
    "job_queue.opt.ll",
    "log_report.opt.ll",
    "spreadsheet.debug.ll",
];

pub struct Row {
    pub name: String,
    pub command: String,
    pub kind: Kind,
    /// For rivals that do not read IR: a command that prints their input.
    pub conversion: Option<&'static str>,
}

pub enum Kind {
    /// Compares with `rivals`, which do the same job between them.
    Beside { input: Input, rivals: Vec<String> },
    /// Compares an input of `size` with one ten times as large.
    Scaling { generate: Generator, size: usize },
}

pub enum Input {
    File(PathBuf),
    Generated { generate: Generator, size: usize },
}

/// Writes a module whose length is proportional to the argument.
pub type Generator = fn(usize) -> String;

/// Those of `modules` that are in the [`SAMPLE`].
pub fn sample(modules: &[PathBuf]) -> impl Iterator<Item = &PathBuf> {
    modules.iter().filter(|module| SAMPLE.iter().any(|name| module.ends_with(name)))
}

impl Row {
    pub fn beside(name: &str, input: Input, command: &str, rivals: &[&str]) -> Self {
        let rivals = rivals.iter().map(|&rival| rival.to_owned()).collect();
        Self::new(name, command, Kind::Beside { input, rivals })
    }

    /// As [`Self::beside`], on a compiled program, whose name is added to `job`.
    pub fn on_module(job: &str, module: &Path, command: &str, rivals: &[&str]) -> Self {
        let name = format!("{job}: {}", module.file_name().unwrap_or_default().display());
        Self::beside(&name, Input::File(module.to_owned()), command, rivals)
    }

    pub fn scaling(name: &str, generate: Generator, size: usize, command: &str) -> Self {
        Self::new(name, command, Kind::Scaling { generate, size })
    }

    fn new(name: &str, command: &str, kind: Kind) -> Self {
        Self { name: name.to_owned(), command: command.to_owned(), kind, conversion: None }
    }
}
