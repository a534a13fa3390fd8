//! Tests of forgiving reading, and of texts that are damaged or extreme.

mod answers;
mod exercise;
mod forms;
mod survival;
mod versions;
mod wrappings;

use std::path::{Path, PathBuf};

use irlens_view::{Options, Workbench};

fn read(text: impl Into<Vec<u8>>) -> Workbench {
    Workbench::forgive_file(text.into(), &Options::default(), &|_| None)
}

/// The module of a workbench that has to be valid.
#[track_caller]
fn printed(workbench: &Workbench) -> String {
    let text = String::from_utf8_lossy(workbench.repaired_text());
    assert!(exercise::is_valid(workbench), "{:#?}\n{text}", workbench.diagnostics());
    String::from_utf8(workbench.module().to_bytes()).unwrap()
}

/// The files of a folder beside this one, in order.
fn files(folder: &str) -> Vec<PathBuf> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/pasted").join(folder);
    let mut files: Vec<_> = folder.read_dir().unwrap().map(|entry| entry.unwrap().path()).collect();
    files.sort();
    files
}
