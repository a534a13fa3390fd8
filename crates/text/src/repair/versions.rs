//! The readings of a text that has several.

use super::Pick;
use crate::Span;

/// The readings of a text.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Versions {
    /// Why it has several.
    pub form: Form,
    /// In the order of the text.
    pub list: Vec<Version>,
    /// The index of the one that was read.
    pub loaded: usize,
}

/// The kinds of text that have several readings.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    /// What `-print-after-all` or `-print-changed` writes. The last dump is the default.
    Log,
    /// The new side is the default.
    Diff,
    /// A report of Alive2. The first function is the default.
    Alive2,
    /// Any other text that defines something twice. The first copy is the default.
    Copies,
}

/// One reading.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Version {
    /// Its banner or caption. It may be empty.
    pub title: String,
    /// Where it starts in the text as pasted.
    pub span: Span,
    /// The functions that it defines, as the text spells them.
    pub functions: Vec<String>,
    /// Whether one of them is new, or differs from its last version.
    pub changed: bool,
}

impl Versions {
    pub(super) fn choose(&mut self, pick: Pick) {
        if self.list.len() > 1 {
            self.loaded =
                pick(&self.list).filter(|&at| at < self.list.len()).unwrap_or(self.loaded);
        }
    }
}
