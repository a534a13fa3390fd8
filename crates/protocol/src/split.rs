//! Splitting and mutation.

use serde::{Deserialize, Serialize};

use crate::Place;

/// The lens's settings.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Options {
    /// The names of a block and of the predecessors that are ticked for splitting off.
    pub ticked: Option<(String, Vec<String>)>,
    /// The mutation to show while nothing is selected.
    pub mutation: Option<Mutation>,
}

/// The edits that the lens offers.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Action {
    /// Splits if that is legal.
    Split(Target),
    /// Splits without asking, for a preview of what goes wrong.
    Force(Target),
    /// Applies random edits that keep the function valid.
    Mutate(Mutation),
}

/// What to split. Blocks are given by their positions.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Target {
    /// A block, in two at this [`Place::Gap`].
    Gap(Place),
    /// The fuzzer's split, with the condition `true`.
    BackEdge(Place),
    /// An edge, by a new block on it.
    Edge {
        /// The block that it leaves.
        from: u32,
        /// The block that it enters.
        to: u32,
    },
    /// Some of the edges into a block, by a new block in which they meet first.
    Predecessors {
        /// Where they lead.
        block: u32,
        /// The predecessors that get the new block as their successor.
        moved: Vec<u32>,
    },
}

/// A run of the mutator.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Mutation {
    /// The same seed gives the same mutant.
    pub seed: u32,
    /// How many edits to make.
    pub steps: u32,
}

/// A rule that forbids something.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Refusal {
    /// Its stable name.
    pub rule: String,
    /// The rule as it applies here.
    pub reason: String,
    /// The instructions and blocks involved.
    pub places: Vec<Place>,
}

/// What `split --json` prints.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct SplitReport {
    /// With its `@`.
    pub function: String,
    /// The block that was added, unless the split was refused.
    pub block: Option<String>,
    /// Why the split was refused, or why the fuzzer's has no back edge.
    pub refusal: Option<Refusal>,
    /// The arguments for the nearest legal split, if this one was refused.
    pub nearest: Option<Vec<String>>,
    /// The module after the split.
    pub module: Option<String>,
}

/// What `mutate --json` prints.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct MutateReport {
    /// In the order in which they were made.
    pub steps: Vec<StepReport>,
    /// How many more steps a very long run made.
    pub unlisted: usize,
    /// The mutant, as text.
    pub module: String,
}

/// One step of a mutation.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct StepReport {
    /// The one that was edited.
    pub function: String,
    /// The family of its descriptor, such as `integer` or `split`.
    pub kind: String,
    /// What was done.
    pub description: String,
}
