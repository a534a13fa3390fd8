//! A piece of work, and the forms in which it is passed on.

use serde::{Deserialize, Serialize};

use crate::{Folds, Text, View};

/// What the user is looking at.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Focus {
    /// Its name, with the `@`.
    pub function: Option<String>,
    /// Which dump of a pass log, or side of a diff.
    pub version: Option<u32>,
    /// The lens, the selection and the settings.
    pub view: View,
    /// What the graph leaves out.
    pub folds: Folds,
}

/// Work in the playground, as it is sent for export.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Work {
    /// The title of each step and the text after it, up to the current one.
    pub steps: Vec<(String, String)>,
    /// Within the last step's text.
    pub focus: Focus,
}

/// What to export, and how.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Order {
    /// The form of the result.
    pub format: Format,
    /// How much of the module goes in.
    pub scope: Scope,
    /// The address of the playground that links lead to.
    pub base: String,
}

/// A form in which work is passed on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Format {
    /// A URL that opens the work in the playground.
    Link,
    /// Markdown for a bug report.
    Report,
    /// A regression test with `RUN` and `CHECK` lines.
    Lit,
    /// The command that asks LLVM the same question.
    Opt,
    /// A URL that opens the module in Compiler Explorer.
    Godbolt,
    /// The graph under the current lens.
    Svg,
    /// The module alone.
    Ll,
}

impl Format {
    /// Every format, in the order of the Share menu.
    pub const ALL: [Format; 7] = [
        Format::Link,
        Format::Report,
        Format::Lit,
        Format::Opt,
        Format::Godbolt,
        Format::Svg,
        Format::Ll,
    ];

    /// Its name on the command line.
    pub fn name(self) -> &'static str {
        match self {
            Format::Link => "link",
            Format::Report => "report",
            Format::Lit => "lit",
            Format::Opt => "opt",
            Format::Godbolt => "godbolt",
            Format::Svg => "svg",
            Format::Ll => "ll",
        }
    }
}

/// How much of the work is passed on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Scope {
    /// The text as typed, and the steps.
    All,
    /// The function, and what it refers to.
    Function,
    /// The smallest module found that gives the same verdict.
    Reduced,
}

impl Scope {
    /// Every scope, from the widest.
    pub const ALL: [Scope; 3] = [Scope::All, Scope::Function, Scope::Reduced];

    /// Its name on the command line.
    pub fn name(self) -> &'static str {
        match self {
            Scope::All => "all",
            Scope::Function => "function",
            Scope::Reduced => "reduced",
        }
    }
}

/// The result of an [`Order`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Export {
    /// The URL, or the text of the file.
    pub content: String,
    /// A name to save it under, which is safe on any system and in a shell.
    pub file_name: String,
    /// Where it is likely to be cut off or refused, such as "most chats".
    pub too_long_for: Option<String>,
    /// What to know before using it.
    pub notes: Vec<Text>,
}
