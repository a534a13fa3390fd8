//! Text for people on standard output.

use std::io::{self, Write};
use std::sync::LazyLock;

use anstream::{AutoStream, ColorChoice};
use anyhow::Result;
use irlens_protocol::Document;

use crate::terminal;

static IS_STYLED: LazyLock<bool> =
    LazyLock::new(|| AutoStream::choice(&io::stdout()) != ColorChoice::Never);

/// A rendered document. It takes a fraction of the document's memory, so a command renders each
/// function's at once.
pub struct Printout(String);

impl Printout {
    pub fn of(document: &Document) -> Printout {
        Printout(terminal::render_as(document, *IS_STYLED))
    }

    /// One after the other, with a blank line between them.
    pub fn join(printouts: &[Printout]) -> Printout {
        let texts = printouts.iter().filter(|it| !it.is_empty()).map(|it| &*it.0);
        Printout(texts.collect::<Vec<_>>().join("\n"))
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn print(&self) -> Result<()> {
        // Whether there are styles is settled, so the stream need not search for any to drop.
        Ok(AutoStream::always(io::stdout().lock()).write_all(self.0.as_bytes())?)
    }
}
