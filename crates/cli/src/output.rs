//! Writes results. A file is replaced only once all of its new content is on the disk.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use irlens_ir::Module;
use irlens_protocol::Document;
use serde::Serialize;

use crate::printout::Printout;
use crate::terminal;

/// Where a module or drawing goes.
#[derive(clap::Args)]
pub struct Output {
    /// Write to this file instead of standard output
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
}

impl Output {
    pub fn module(&self, module: &Module) -> Result<()> {
        self.write(|out| module.write(out))
    }

    pub fn bytes(&self, bytes: &[u8]) -> Result<()> {
        self.write(|out| out.write_all(bytes))
    }

    fn write(&self, content: impl FnOnce(&mut (dyn Write + Send)) -> io::Result<()>) -> Result<()> {
        match self.output.as_deref().filter(|&path| path != "-") {
            Some(path) => write_file(path, content)
                .with_context(|| format!("cannot write {}", path.display())),
            None => Ok(content(&mut io::stdout()).and_then(|()| io::stdout().flush())?),
        }
    }
}

/// Prints a document for people on standard output.
pub fn document(document: &Document) -> Result<()> {
    Printout::of(document).print()
}

/// Prints one JSON document on standard output.
pub fn json(value: &impl Serialize) -> Result<()> {
    print(&to_json(value))
}

pub fn print(bytes: &[u8]) -> Result<()> {
    Output { output: None }.bytes(bytes)
}

pub fn to_json(value: &impl Serialize) -> Vec<u8> {
    let mut json = serde_json::to_vec_pretty(value).expect("reports are plain data");
    json.push(b'\n');
    json
}

/// Prints a document beside the result, on standard error.
pub fn remark(document: &Document) {
    tell(&terminal::render(document));
}

/// Prints styled text on standard error. If that fails, there is nowhere left to say so.
pub fn tell(text: &str) {
    _ = anstream::stderr().write_all(text.as_bytes());
}

fn write_file(
    path: &Path,
    content: impl FnOnce(&mut (dyn Write + Send)) -> io::Result<()>,
) -> io::Result<()> {
    // A new file has nothing to lose, and a device or pipe cannot be replaced.
    let Some(existing) = fs::metadata(path).ok().filter(fs::Metadata::is_file) else {
        return content(&mut fs::File::create(path)?);
    };
    if existing.permissions().readonly() {
        return Err(io::ErrorKind::PermissionDenied.into());
    }
    let target = path.canonicalize()?;
    let mut replacement = tempfile::NamedTempFile::new_in(target.parent().unwrap_or(&target))?;
    content(&mut replacement)?;
    replacement.as_file().set_permissions(existing.permissions())?;
    replacement.persist(&target)?;
    Ok(())
}
