//! Writes results. A file is replaced only once all of its new content is on the disk.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use irlens_ir::Module;
use irlens_ir::print::ModulePrinter;
use irlens_protocol::Document;
use serde::Serialize;

use crate::printout::Printout;
use crate::terminal;

/// More parts at once than this would take memory, and only wait for the writing.
const MAX_BATCH_LEN: usize = 16;

/// Where a module or drawing goes.
#[derive(clap::Args)]
pub struct Output {
    /// Write to this file instead of standard output
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
}

impl Output {
    /// Writes `module` a few parts at a time, so that its whole text is never in memory. While one
    /// batch is written, the next is printed on all cores.
    pub fn module(&self, module: &Module) -> Result<()> {
        let printer = ModulePrinter::new(module);
        let (printer, parts) = (&printer, printer.parts());
        // With one core this starts no thread. It fails only where a command has made the pool already.
        _ = rayon::ThreadPoolBuilder::new().use_current_thread().build_global();
        let batch_len = (4 * rayon::current_num_threads() - 3).min(MAX_BATCH_LEN);
        let [mut printed, mut printing] = [(); 2].map(|()| vec![Vec::new(); batch_len]);
        self.write(|out| {
            for batch in parts.chunks(batch_len).chain([&[][..]]) {
                rayon::in_place_scope(|scope| {
                    for (part, text) in batch.iter().zip(&mut printing) {
                        scope.spawn(move |_| printer.print(part, text));
                    }
                    printed.iter().try_for_each(|text| out.write_all(text))
                })?;
                printed.iter_mut().for_each(Vec::clear);
                std::mem::swap(&mut printed, &mut printing);
            }
            Ok(())
        })
    }

    pub fn bytes(&self, bytes: &[u8]) -> Result<()> {
        self.write(|out| out.write_all(bytes))
    }

    fn write(&self, content: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
        match self.output.as_deref().filter(|&path| path != "-") {
            Some(path) => write_file(path, content)
                .with_context(|| format!("cannot write {}", path.display())),
            None => Ok(content(&mut io::stdout().lock()).and_then(|()| io::stdout().flush())?),
        }
    }
}

/// Prints a document for people on standard output.
pub fn document(document: &Document) -> Result<()> {
    Printout::of(document).print()
}

/// Prints one JSON document on standard output.
pub fn json(value: &impl Serialize) -> Result<()> {
    Output { output: None }.bytes(&to_json(value))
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
    content: impl FnOnce(&mut dyn Write) -> io::Result<()>,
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
