//! Keeps what is slow to compile in the user's cache folder.

use std::fs::{self, File};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};

use crate::Error;

/// The folder in which `compile` has run on the source file `name`, which holds `text`.
///
/// It runs once for each text and `key`. Other threads and processes wait for it, and an
/// interrupted run is done again.
pub(crate) fn compiled(
    name: &str,
    text: &str,
    key: impl Hash,
    compile: impl FnOnce(&Path) -> Result<(), Error>,
) -> Result<PathBuf, Error> {
    let mut hasher = DefaultHasher::new();
    (text, key).hash(&mut hasher);
    let cache = dirs::cache_dir().ok_or(Error::NoHome)?;
    let folder = cache.join("irlens").join(format!("{name}-{:016x}", hasher.finish()));
    let unwritable = |cause| Error::Cache { folder: folder.clone(), cause };

    let finished = folder.join("finished");
    fs::create_dir_all(&folder).map_err(unwritable)?;
    let lock = File::create(folder.join("lock")).map_err(unwritable)?;
    lock.lock().map_err(unwritable)?;
    if !finished.exists() {
        fs::write(folder.join(name), text).map_err(unwritable)?;
        compile(&folder)?;
        fs::write(finished, "").map_err(unwritable)?;
    }
    Ok(folder)
}
