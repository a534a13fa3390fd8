//! The conversation with the core. Each request gets one reply, in order.

use serde::{Deserialize, Serialize};

use crate::{Action, Diagnostic, Document, Graph, Overlay, Place, Span, View};

/// A question about the text last loaded. Functions are named as LLVM prints them.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Request {
    /// Reads and verifies a text; gives [`Reply::Loaded`].
    Load { text: String },
    /// Gives [`Reply::Drawn`].
    Draw { function: String },
    /// Gives [`Reply::Shown`].
    Show { function: String, view: View },
    /// Gives [`Reply::Performed`]. The loaded text stays as it is: the sender patches it and loads again.
    Perform { function: String, action: Action, preview: bool },
    /// Gives [`Reply::Compared`], a diff of any two texts.
    Compare { before: String, after: String },
}

/// The answer to a [`Request`].
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Reply {
    /// Sent once, unasked, by a worker that has started.
    Ready,
    Loaded(ModuleView),
    Drawn(Graph),
    Shown(LensView),
    Performed(Outcome),
    Compared(Document),
    /// The request names a function that is missing or has errors.
    Unavailable(String),
}

/// What reading a text found.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct ModuleView {
    /// The functions that have a body.
    pub functions: Vec<FunctionEntry>,
    pub diagnostics: Vec<Diagnostic>,
}

/// A defined function.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct FunctionEntry {
    pub name: String,
    pub blocks: u32,
    pub pads: u32,
    pub span: Span,
    /// Whether it can be drawn and explained.
    pub valid: bool,
}

/// A lens's answer for one function and selection.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct LensView {
    pub overlay: Overlay,
    pub inspector: Document,
}

/// What came of an [`Action`].
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Outcome {
    Step(Step),
    /// A preview, or the reason why nothing was done.
    Shown(Document),
}

/// An edit to the text.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Step {
    /// Such as "split %lpad".
    pub title: String,
    /// In ascending order, and all relative to the text before the step.
    pub patch: Vec<TextEdit>,
    /// What to select in the patched text.
    pub selection: Option<Place>,
}

/// Replaces a span of the text.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct TextEdit {
    pub span: Span,
    pub text: String,
}
