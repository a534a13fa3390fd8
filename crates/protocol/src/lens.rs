//! The lenses, and what a user can ask of them.

use serde::{Deserialize, Serialize};

use crate::{Place, cycles, ranges, sink, split};

/// A question to ask of a function.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Lens {
    /// Exception pads, and what each forbids.
    Pads,
    /// Where blocks and edges may be split.
    #[default]
    Split,
    /// Which common instructions SimplifyCFG sinks into a join.
    Sink,
    /// The cycle forest, and uniformity on a GPU.
    Cycles,
    /// The ranges of integers, and the compares that they decide.
    Ranges,
}

impl Lens {
    /// Every lens, in the order of the tabs.
    pub const ALL: [Lens; 5] = [Lens::Pads, Lens::Split, Lens::Sink, Lens::Cycles, Lens::Ranges];

    /// The lens's name on the command line and on its tab.
    pub fn name(self) -> &'static str {
        match self {
            Lens::Pads => "pads",
            Lens::Split => "split",
            Lens::Sink => "sink",
            Lens::Cycles => "cycles",
            Lens::Ranges => "ranges",
        }
    }

    /// What the lens counts in a function.
    pub fn finding(self) -> &'static str {
        match self {
            Lens::Pads => "exception pads",
            Lens::Split => "forbidden splits",
            Lens::Sink => "rows that sink",
            Lens::Cycles => "cycles",
            Lens::Ranges => "decided compares",
        }
    }

    /// The question that the lens answers.
    pub fn question(self) -> &'static str {
        match self {
            Lens::Pads => "What does each exception pad forbid?",
            Lens::Split => "May this block or edge be split?",
            Lens::Sink => "Why was this not sunk?",
            Lens::Cycles => "Where are the cycles, and what is divergent?",
            Lens::Ranges => "What is known about this value?",
        }
    }
}

/// How a function is being looked at.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct View {
    /// The tab that is open.
    pub lens: Lens,
    /// With none, the lens sums up the whole function.
    pub selection: Option<Place>,
    /// Those of the other lenses are kept too.
    pub options: Options,
}

/// The settings of all lenses. They outlive edits, so a lens must expect stale ones.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Options {
    /// For [`Lens::Split`].
    pub split: split::Options,
    /// For [`Lens::Sink`].
    pub sink: sink::Options,
    /// For [`Lens::Cycles`].
    pub cycles: cycles::Options,
    /// For [`Lens::Ranges`].
    pub ranges: ranges::Options,
}

/// An edit to a function.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Action {
    /// A split or a mutation.
    Split(split::Action),
    /// Sinking, or an edit that makes it possible.
    Sink(sink::Action),
    /// Replaces the text with the smallest one found that gets the same verdict in this view: the
    /// one of this rule, or else the first.
    Reduce(Box<View>, Option<String>),
}

/// What a button or a table's row does.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Command {
    /// Moves the selection, within the same lens.
    Select(Place),
    /// Changes lens, selection and options at once.
    Show(Box<View>),
    /// Edits the text, as a step that can be undone.
    Perform(Action),
    /// Shows what the action would give, even invalid IR, and leaves the text alone.
    Preview(Action),
}

/// What every analysis prints for `--json`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Report<T> {
    /// In the order of the text.
    pub functions: Vec<FunctionReport<T>>,
}

/// A function's name beside the keys of `T`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct FunctionReport<T> {
    /// With its `@`.
    pub name: String,
    /// What repair made up that the answers depend on.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub guesses: Vec<crate::Guess>,
    /// The analysis's own keys.
    #[serde(flatten)]
    pub report: T,
}
