//! Cuts the worker's WebAssembly in two, so that the first graph waits for only the first half.
//!
//! The cut is at the calls of `irlens_ir::deferred`, each of which goes through a slot of the function
//! table. The first half is what the worker can reach without them: its code, its slots and its data. In
//! the slots of those calls it has stubs that fetch the second half, whose own slots then replace them.
//! Both halves share one memory and one table, in which everything keeps its place.

mod emit;
mod module;
mod reach;

use std::fs;
use std::path::Path;

use anyhow::{Context, Result};

use self::module::Module;
use self::reach::References;

/// The worker as Trunk writes it, and then its first half.
const WORKER: &str = "irlens-worker_bg.wasm";
/// `web/browser/worker.ts` fetches it by this name.
const SECOND_HALF: &str = "irlens-worker-rest.wasm";

/// Cuts the worker in `site`, and leaves it whole in `library`, for the npm package. `linked` is the same
/// worker as the linker wrote it, with its relocations.
pub fn cut(site: &Path, linked: &Path, library: &Path) -> Result<()> {
    let read = |path: &Path| fs::read(path).with_context(|| format!("cannot read {path:?}"));
    let (linked, worker) = (read(linked)?, read(&site.join(WORKER))?);
    let division = References::read(&Module::read(&linked)?)?.divide()?;
    let worker = Module::read(&worker)?;
    let [first, second] = emit::halves(&worker, &division)?;
    fs::write(library.join(WORKER), worker.without_custom_sections())?;
    fs::write(site.join(WORKER), first)?;
    Ok(fs::write(site.join(SECOND_HALF), second)?)
}

/// Whether the page uses this export. The methods of `Loaded` are for the npm package alone.
fn serves_page(export: &str) -> bool {
    !export.starts_with("loaded_") && !export.starts_with("__wbg_loaded_")
}
