//! The conversation with the core. Each request gets one reply, in order.

use serde::{Deserialize, Serialize};

use crate::share::{Export, Order, Work};
use crate::{
    Action, Diagnostic, Document, Folds, Graph, Lens, Options, Overlay, Place, Repair, Span,
    Versions, View,
};

/// A question about the text last loaded. Functions are named as LLVM prints them.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Request {
    /// Repairs, reads and verifies a text; gives [`Reply::Loaded`]. `version` indexes its [`Versions`].
    Load { text: String, version: Option<u32> },
    /// Changes the text last loaded, which at first is empty, and loads the result.
    Edit { edit: TextEdit, version: Option<u32> },
    /// Gives [`Reply::Drawn`].
    Draw { function: String, folds: Folds },
    /// Searches a function's blocks and instructions; gives [`Reply::Found`].
    Find { function: String, query: String },
    /// Asks about `name`, written at `offset` and perhaps in a `function`; gives [`Reply::Described`].
    Describe { function: Option<String>, name: String, offset: u32, options: Box<Options> },
    /// Gives [`Reply::Demangled`].
    Demangle,
    /// Counts what the lenses find in some valid functions, skipping the `first`; gives [`Reply::Surveyed`].
    Survey { first: u32 },
    /// Gives [`Reply::Shown`].
    Show { function: String, view: View },
    /// Gives [`Reply::Performed`]. The loaded text stays as it is: the sender patches it and loads again.
    Perform { function: String, action: Action, preview: bool },
    /// Gives [`Reply::Performed`], with the smallest text found that breaks this rule of the verifier.
    ReduceToError { rule: String },
    /// Gives [`Reply::Compared`], a diff of any two texts.
    Compare { before: String, after: String },
    /// Gives [`Reply::Compared`]: how the loaded version differs from the one before it.
    CompareVersions,
    /// Gives [`Reply::Exported`]. It neither needs nor changes the loaded text.
    Export { work: Box<Work>, order: Order },
}

/// The answer to a [`Request`].
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Reply {
    /// Sent once, unasked, by a worker that has started.
    Ready,
    Loaded(ModuleView),
    Drawn(Graph),
    Found(Vec<Place>),
    /// Labels and their facts; none if the name is unknown.
    Described(Vec<(String, String)>),
    /// One for each defined function whose name is mangled.
    Demangled(Vec<SourceName>),
    /// Empty once every function has been surveyed.
    Surveyed(Vec<Findings>),
    Shown(LensView),
    Performed(Outcome),
    Compared(Document),
    Exported(Export),
    /// The request names a function that is missing or has errors.
    Unavailable(String),
}

/// What reading a text found.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct ModuleView {
    /// The functions that have a body.
    pub functions: Vec<FunctionEntry>,
    pub diagnostics: Vec<Diagnostic>,
    pub repairs: Vec<Repair>,
    pub versions: Option<Versions>,
}

/// A defined function.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct FunctionEntry {
    pub name: String,
    pub blocks: u32,
    pub span: Span,
    /// Whether it can be drawn and explained.
    pub valid: bool,
}

/// What a function is called in its source.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct SourceName {
    pub function: String,
    /// Such as `vector::push_back`.
    pub brief: String,
    /// With all scopes, template arguments and parameters.
    pub full: String,
}

/// How much each lens finds in one function.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Findings {
    pub function: String,
    /// In the order of [`Lens::ALL`]; [`Lens::finding`] says what is counted.
    pub counts: [u32; Lens::ALL.len()],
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
    /// Writes the text's repairs in. Unless it is empty, it is a step of its own that comes first.
    pub repairs: Vec<TextEdit>,
    /// In ascending order, and all relative to the text that `repairs` leaves.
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
