//! The conversation with the core. Each request gets one reply, in order.
//!
//! The playground sends these in an encoding without field names, so nothing in them may skip or flatten a field.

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
    Load {
        /// As it was typed or pasted.
        text: String,
        /// `None` leaves the choice to irlens.
        version: Option<u32>,
    },
    /// Changes the text last loaded, which at first is empty, and loads the result.
    Edit {
        /// Its span is in the text last loaded.
        edit: TextEdit,
        /// As for [`Request::Load`].
        version: Option<u32>,
    },
    /// Gives [`Reply::Drawn`].
    Draw {
        /// The one to lay out.
        function: String,
        /// What to leave out.
        folds: Folds,
    },
    /// Searches a function's blocks and instructions; gives [`Reply::Found`].
    Find {
        /// The one to search.
        function: String,
        /// Part of a label or of an instruction.
        query: String,
    },
    /// Asks about `name`, written at `offset` and perhaps in a `function`; gives [`Reply::Described`].
    Describe {
        /// Needed for a local name.
        function: Option<String>,
        /// With its sigil, such as `%x`.
        name: String,
        /// In UTF-16 code units.
        offset: u32,
        /// The settings under which the lenses add their facts.
        options: Box<Options>,
    },
    /// Gives [`Reply::Demangled`].
    Demangle,
    /// Counts what the lenses find in some valid functions, skipping the `first`; gives [`Reply::Surveyed`].
    Survey {
        /// How many were surveyed by earlier requests.
        first: u32,
    },
    /// Gives [`Reply::Shown`].
    Show {
        /// The one to explain.
        function: String,
        /// The lens, and what is selected.
        view: View,
    },
    /// Gives [`Reply::Performed`]. The loaded text stays as it is: the sender patches it and loads again.
    Perform {
        /// The one to edit.
        function: String,
        /// The edit.
        action: Action,
        /// Asks for a document that shows the result, instead of a step.
        preview: bool,
    },
    /// Gives [`Reply::Performed`], with the smallest text found that breaks this rule of the verifier.
    ReduceToError {
        /// As a [`Diagnostic`] names it.
        rule: String,
    },
    /// Gives [`Reply::Compared`], a diff of any two texts.
    Compare {
        /// Its lines show as removed.
        before: String,
        /// Its lines show as added.
        after: String,
    },
    /// Gives [`Reply::Compared`]: how the loaded version differs from the one before it.
    CompareVersions,
    /// Gives [`Reply::Exported`]. It neither needs nor changes the loaded text.
    Export {
        /// The texts, and what the user is looking at.
        work: Box<Work>,
        /// The format and scope.
        order: Order,
    },
}

/// The answer to a [`Request`].
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Reply {
    /// The text's functions, errors and repairs.
    Loaded(ModuleView),
    /// The function, laid out.
    Drawn(Graph),
    /// The blocks and instructions that match.
    Found(Vec<Place>),
    /// Labels and their facts; none if the name is unknown.
    Described(Vec<(String, String)>),
    /// One for each defined function whose name is mangled.
    Demangled(Vec<SourceName>),
    /// Empty once every function has been surveyed.
    Surveyed(Vec<Findings>),
    /// What the lens draws and says.
    Shown(LensView),
    /// The edit, a preview of it, or a refusal.
    Performed(Outcome),
    /// A document that holds the diff.
    Compared(Document),
    /// The work in the format that was ordered.
    Exported(Export),
    /// The request names a function that is missing or has errors.
    Unavailable(String),
}

/// What reading a text found.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct ModuleView {
    /// The functions that have a body.
    pub functions: Vec<FunctionEntry>,
    /// Errors and warnings; empty for a sound module.
    pub diagnostics: Vec<Diagnostic>,
    /// Empty if the text was LLVM IR as it stood.
    pub repairs: Vec<Repair>,
    /// `None` unless the text can be read in several ways.
    pub versions: Option<Versions>,
}

/// A defined function.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct FunctionEntry {
    /// With its `@`.
    pub name: String,
    /// How many it has.
    pub blocks: u32,
    /// All of its definition.
    pub span: Span,
    /// Whether it can be drawn and explained.
    pub valid: bool,
}

/// What a function is called in its source.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct SourceName {
    /// The mangled name, with its `@`.
    pub function: String,
    /// Such as `vector::push_back`.
    pub brief: String,
    /// With all scopes, template arguments and parameters.
    pub full: String,
}

/// How much each lens finds in one function.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Findings {
    /// Its name, with the `@`.
    pub function: String,
    /// In the order of [`Lens::ALL`]; [`Lens::finding`] says what is counted.
    pub counts: [u32; Lens::ALL.len()],
}

/// A lens's answer for one function and selection.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct LensView {
    /// Drawn over the graph.
    pub overlay: Overlay,
    /// Shown beside it.
    pub inspector: Document,
}

/// What came of an [`Action`].
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Outcome {
    /// The action can be carried out by patching the text.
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
    /// What is removed; empty for an insertion.
    pub span: Span,
    /// What takes its place.
    pub text: String,
}
