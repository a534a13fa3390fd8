//! The module that a command reads, and the names by which a user points into it.

use std::io::{self, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow};
use irlens_ir::{BlockId, FuncId, Value};
use irlens_protocol::Severity;
use irlens_view::{Options, Subject, Workbench};

use crate::failure::Failure;
use crate::{excerpt, output};

#[derive(clap::Args)]
pub struct Source {
    /// The LLVM IR to read, or - for standard input
    pub file: PathBuf,
    /// Read exactly what LLVM reads, and repair nothing
    #[arg(long)]
    pub strict: bool,
}

/// A [`Source`], and perhaps one of its functions.
#[derive(clap::Args)]
pub struct Input {
    #[command(flatten)]
    pub source: Source,
    /// The function to look at, with or without its @
    #[arg(long, short, value_name = "NAME")]
    pub function: Option<String>,
}

impl Source {
    /// Reads the module, valid or not.
    pub fn open(&self) -> Result<Workbench> {
        Ok(Workbench::load(read(&self.file)?, &options(&self.file)))
    }

    /// Reads the module and prints its diagnostics. Fails unless it is valid.
    pub fn load(&self) -> Result<Workbench> {
        let workbench = self.open()?;
        check(&workbench, &self.file)?;
        Ok(workbench)
    }
}

impl Input {
    /// See [`Source::load`].
    pub fn load(&self) -> Result<Workbench> {
        self.source.load()
    }

    /// The function that was asked for, or else all that are defined.
    pub fn functions(&self, workbench: &Workbench) -> Result<Vec<FuncId>> {
        match self.function {
            Some(_) => Ok(vec![self.function(workbench)?]),
            None => Ok(workbench.module().functions.keys().collect()),
        }
    }

    /// The function that was asked for, or else the first that is defined.
    pub fn function(&self, workbench: &Workbench) -> Result<FuncId> {
        let file = display_name(&self.source.file).display();
        match &self.function {
            Some(name) => workbench
                .find_function(name)
                .ok_or_else(|| anyhow!("{file} defines no function `{name}`")),
            None => workbench
                .module()
                .functions
                .keys()
                .next()
                .ok_or_else(|| anyhow!("{file} defines no function")),
        }
    }
}

/// The block that an argument names.
pub fn block(subject: &Subject, name: &str) -> Result<BlockId> {
    subject
        .find_block(name)
        .ok_or_else(|| anyhow!("{} has no block `{name}`", subject.function_name()))
}

/// The argument or result that an argument names.
pub fn value(subject: &Subject, name: &str) -> Result<Value> {
    subject
        .find_value(name)
        .ok_or_else(|| anyhow!("{} has no value `{name}`", subject.function_name()))
}

/// The bytes of a file, or of standard input for `-`.
pub fn read(file: &Path) -> Result<Vec<u8>> {
    let mut text = Vec::new();
    let outcome = if file == "-" {
        io::stdin().read_to_end(&mut text)
    } else {
        std::fs::File::open(file).and_then(|mut file| file.read_to_end(&mut text))
    };
    outcome.with_context(|| format!("cannot read {}", display_name(file).display()))?;
    Ok(text)
}

/// Names the module after its file, as `opt` does.
pub fn options(file: &Path) -> Options {
    Options { name: display_name(file).to_string_lossy().into_owned(), ..Options::default() }
}

/// Prints the diagnostics of a module read from `file`, and fails if one is an error.
pub fn check(workbench: &Workbench, file: &Path) -> Result<()> {
    let diagnostics = workbench.diagnostics();
    if !diagnostics.is_empty() {
        output::tell(&excerpt::render(
            diagnostics,
            workbench.text(),
            &display_name(file).to_string_lossy(),
        ));
    }
    let is_valid = diagnostics.iter().all(|diagnostic| diagnostic.severity != Severity::Error);
    if is_valid { Ok(()) } else { Err(Failure::Reported.into()) }
}

fn display_name(file: &Path) -> &Path {
    if file == "-" { Path::new("<stdin>") } else { file }
}
