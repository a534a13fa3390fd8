//! What a row of the benchmark measures.
//!
//! A command is split at spaces. Its first word is `irlens`, `probe`, an LLVM tool such as
//! `opt-22`, `dot`, or a program on `PATH`, and `%s` stands for the input file.

use std::path::{Path, PathBuf};

pub struct Row {
    pub name: String,
    pub command: &'static str,
    pub kind: Kind,
    /// For rivals that do not read IR: a command that prints their input.
    pub conversion: Option<&'static str>,
}

pub enum Kind {
    /// Compares with `rivals`, which do the same job between them.
    Beside { input: Input, rivals: &'static [&'static str] },
    /// Compares an input of `size` with one ten times as large.
    Scaling { generate: Generator, size: usize },
}

pub enum Input {
    File(PathBuf),
    Generated { generate: Generator, size: usize },
}

/// Writes a module whose length is proportional to the argument.
pub type Generator = fn(usize) -> String;

impl Row {
    pub fn beside(
        name: &str,
        input: Input,
        command: &'static str,
        rivals: &'static [&'static str],
    ) -> Self {
        Self {
            name: name.to_owned(),
            command,
            kind: Kind::Beside { input, rivals },
            conversion: None,
        }
    }

    /// As [`Self::beside`], on a compiled program, whose name is added to `job`.
    pub fn on_module(
        job: &str,
        module: &Path,
        command: &'static str,
        rivals: &'static [&'static str],
    ) -> Self {
        let name = format!("{job}: {}", module.file_name().unwrap_or_default().display());
        Self::beside(&name, Input::File(module.to_owned()), command, rivals)
    }

    pub fn scaling(name: &str, generate: Generator, size: usize, command: &'static str) -> Self {
        Self {
            name: name.to_owned(),
            command,
            kind: Kind::Scaling { generate, size },
            conversion: None,
        }
    }
}
