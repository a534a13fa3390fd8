//! What is wrong with a text, and where.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use crate::Span;

/// A syntax error, a broken verifier rule, or a warning.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Diagnostic {
    /// Whether it makes the module invalid.
    pub severity: Severity,
    /// A stable name: the verifier's rule, or `syntax`.
    pub rule: String,
    /// Whether the rule is the verifier's, so that the text was read in spite of it.
    pub verifier: bool,
    /// What is wrong.
    pub message: String,
    /// `None` for a fault of the module as a whole.
    pub location: Option<Location>,
    /// Such as the first of two definitions.
    pub related: Vec<Related>,
    /// How to mend it, if that is known.
    pub hint: Option<String>,
}

/// Whether a [`Diagnostic`] makes the module invalid.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Severity {
    /// LLVM would refuse the module.
    Error,
    /// The module can still be used.
    Warning,
}

/// Another place that takes part in a [`Diagnostic`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Related {
    /// Its part in the fault.
    pub message: String,
    /// Where it is.
    pub location: Location,
}

/// A range of the text, in the units of people, files and browsers.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Location {
    /// Counted from 1.
    pub line: u32,
    /// In bytes, counted from 1, as LLVM does.
    pub column: u32,
    /// For slicing the text in Rust.
    pub bytes: Range<usize>,
    /// For slicing it in JavaScript.
    pub utf16: Span,
}
