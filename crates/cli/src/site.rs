//! The playground's files, served from memory: no request can reach the disk.

use std::collections::HashMap;
use std::fs;
use std::net::TcpListener;
use std::path::Path;

use anyhow::{Context, Result, anyhow, ensure};
use include_dir::{Dir, include_dir};
use tiny_http::{Header, Response, Server};

/// Empty unless `cargo xtask dist` built this binary; see `build.rs`.
static BUNDLED: Dir = include_dir!("$BUNDLED_SITE");
const INDEX: &str = "index.html";

/// Files by name. The site has no folders.
pub struct Site(HashMap<String, Vec<u8>>);

impl Site {
    pub fn bundled() -> Result<Site> {
        ensure!(
            BUNDLED.contains(INDEX),
            "this irlens was built without the playground. In a checkout, `cargo xtask dist` builds \
             one that has it; or run `cargo xtask build`, and pass `--site dist`"
        );
        let files = BUNDLED
            .files()
            .map(|file| (file.path().display().to_string(), file.contents().to_vec()));
        Ok(Site(files.collect()))
    }

    pub fn read(folder: &Path) -> Result<Site> {
        ensure!(folder.join(INDEX).is_file(), "{} has no {INDEX}", folder.display());
        let mut site = Site(HashMap::new());
        for entry in fs::read_dir(folder)? {
            let entry = entry?;
            if entry.file_type()?.is_file() {
                let content = fs::read(entry.path())
                    .with_context(|| format!("cannot read {}", entry.path().display()))?;
                site.add(&entry.file_name().to_string_lossy(), content);
            }
        }
        Ok(site)
    }

    pub fn add(&mut self, name: &str, content: Vec<u8>) {
        self.0.insert(name.to_owned(), content);
    }

    /// Answers requests until the process is stopped.
    pub fn serve(&self, listener: TcpListener) -> Result<()> {
        let server = Server::from_listener(listener, None).map_err(|error| anyhow!(error))?;
        for request in server.incoming_requests() {
            let path = request.url().split('?').next().unwrap_or_default();
            let name = if path == "/" { INDEX } else { path.trim_start_matches('/') };
            let media_type = mime_guess::from_path(name).first_raw().unwrap_or("text/plain");
            let response = match self.0.get(name) {
                Some(content) => Response::from_data(&content[..])
                    .with_header(header("Content-Type", media_type))
                    .with_header(header("Cache-Control", "no-store")),
                None => Response::from_string("Not found").with_status_code(404),
            };
            // A browser that has gone away needs no answer.
            _ = request.respond(response);
        }
        Ok(())
    }
}

fn header(name: &str, value: &str) -> Header {
    Header::from_bytes(name, value).expect("our headers are ASCII")
}
