//! What was done to a pasted text to make it LLVM IR, and which part of it was read.

use serde::{Deserialize, Serialize};

use crate::Span;

/// One kind of change, with all the lines where it was made.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Repair {
    /// A stable name, such as `margin` or `declaration`.
    pub rule: String,
    /// What was done, in a sentence.
    pub message: String,
    /// Whether the text did not say what was filled in.
    pub guessed: bool,
    /// In the order of the text, and never empty.
    pub lines: Vec<Lines>,
}

/// Something that a repair made up, and that an answer depends on.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Guess {
    /// The [`Repair`]'s.
    pub rule: String,
    /// What was assumed, in a sentence.
    pub message: String,
}

/// A run of lines, counted from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Lines {
    /// Where the run starts.
    pub first: u32,
    /// The last line that belongs to it.
    pub last: u32,
    /// The first change in them.
    pub utf16: Span,
}

impl std::fmt::Display for Lines {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let Lines { first, last, .. } = self;
        if first == last { write!(f, "{first}") } else { write!(f, "{first}-{last}") }
    }
}

/// The readings of a text that has several: the dumps of a pass log, or the sides of a diff.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Versions {
    /// What the text is, as a sentence: "This is a pass log with 3 dumps of `@f`."
    pub summary: String,
    /// In the order of the text.
    pub list: Vec<Version>,
    /// The index of the one that was read.
    pub loaded: u32,
}

/// One of [`Versions`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Version {
    /// Such as "After SROAPass on f".
    pub title: String,
    /// Where it starts in the text, counted from 1.
    pub line: u32,
    /// Whether it has a function that is new, or differs from that function's last version.
    pub changed: bool,
}
