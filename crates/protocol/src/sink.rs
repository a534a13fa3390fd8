//! Sinking.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

/// The lens's settings. It has none: the selection says which join and row are meant.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Options {}

/// The edits that the lens offers. A join is named by its position among the blocks.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Action {
    /// Sinks the lowest `count` rows of one attempt.
    Rows {
        /// The block that they move to.
        join: u32,
        /// At most as many as the attempt would sink.
        count: u32,
    },
    /// Sinks throughout the function, until nothing changes.
    All,
    /// Makes the smallest edit that lets a refused row sink. Rows count from 0.
    Remedy {
        /// The block that the row would move to.
        join: u32,
        /// Counted upwards from the branches.
        row: u32,
    },
}

/// What `sink --json` says of one function.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Report {
    /// Each attempt that sinks, and each join's last attempt.
    pub joins: Vec<Join>,
}

/// One attempt to sink into a block.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Join {
    /// Where the predecessors meet.
    pub block: String,
    /// Those that end in an unconditional `br`, in the order of each row's instructions.
    pub predecessors: Vec<String>,
    /// How many rows sink.
    pub sunk: usize,
    /// From the branches upwards.
    pub rows: Vec<Row>,
    /// Why there are no more rows, unless the last is illegal.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub end: Option<Note>,
    /// Another order of predecessors that gives another outcome.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub order: Option<String>,
    /// The other steps of SimplifyCFG that would change the blocks first.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub earlier: Vec<Note>,
}

/// A sentence with a stable name.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Note {
    /// Such as `too-many-phis`.
    pub rule: String,
    /// The rule as it applies here.
    pub reason: String,
}

/// One instruction from each predecessor.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Row {
    /// As they are printed, in the order of [`Join::predecessors`].
    pub instructions: Vec<String>,
    /// Whether it sinks.
    pub verdict: Verdict,
    /// The rule that stops it.
    #[serde(flatten)]
    pub refusal: Option<Note>,
    /// The operand, attribute or instruction at fault.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub culprit: Option<String>,
    /// The phis that it needs, or would need.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub phis: Vec<Phi>,
    /// What LLVM 22 does instead, or would in another order.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub llvm22: Option<String>,
    /// The smallest edit that lets it sink, if edits were tried.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub edit: Option<Edit>,
}

/// What becomes of a [`Row`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Verdict {
    /// One copy moves into the join, and the others go.
    Sunk,
    /// One instruction cannot stand for all the copies.
    Illegal,
    /// It could sink, but LLVM finds that not worth while.
    Unprofitable,
}

/// A phi for an operand that differs.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Phi {
    /// Counted from 0, as LLVM does.
    pub operand: usize,
    /// One from each predecessor.
    pub values: Vec<String>,
}

/// An edit that was tried on a copy.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Edit {
    /// What is changed.
    pub description: String,
    /// Whether the edited function is known to behave as before.
    pub keeps_meaning: bool,
    /// How many rows sink after it.
    pub sunk: usize,
}

/// The outcome of sinking in one or more functions.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Summary {
    /// How many rows sink.
    pub sunk: usize,
    /// For each rule, the number of joins whose last attempt it stops.
    pub rules: BTreeMap<String, usize>,
}

impl Summary {
    /// Counts `other` in.
    pub fn add(&mut self, other: Summary) {
        self.sunk += other.sunk;
        for (rule, joins) in other.rules {
            *self.rules.entry(rule).or_default() += joins;
        }
    }
}
