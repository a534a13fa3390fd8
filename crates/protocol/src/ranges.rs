//! Value ranges.

use serde::{Deserialize, Serialize};

use crate::Place;

/// The lens's settings.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Options {
    /// Whether bounds are shown as unsigned numbers. LLVM prints them signed.
    pub unsigned: bool,
    /// A value, and the block or edge to derive its range for while it is selected.
    pub focus: Option<(Place, Place)>,
}

/// What `ranges --json` says of a function. Ranges are spelt as LLVM prints a `ConstantRange`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct RangesReport {
    /// Each scalar integer in its own block, then in every other reachable block that uses it.
    pub ranges: Vec<BlockRange>,
    /// What each branch or `switch` tests, on each of its edges.
    pub edges: Vec<EdgeRange>,
    /// Every scalar `icmp`.
    pub compares: Vec<CompareReport>,
    /// With `--value`: where knowledge of it was lost, such as `argument`, if it was.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub lost: Option<String>,
    /// With `--value`: the tree of reasons, in preorder.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub derivation: Vec<StepReport>,
}

/// A reason, which supports the nearest earlier one of smaller depth.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct StepReport {
    /// 0 for the conclusion.
    pub depth: u32,
    /// The claim, as plain text.
    pub sentence: String,
}

/// The range of a value at the end of a block.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct BlockRange {
    /// Such as `%x`.
    pub value: String,
    /// Such as `%entry`.
    pub block: String,
    /// Such as `[0,10)` or `full-set`.
    pub range: String,
}

/// The range of a value on an edge.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct EdgeRange {
    /// Such as `%x`.
    pub value: String,
    /// The block that the edge leaves.
    pub from: String,
    /// The block that it enters.
    pub to: String,
    /// Such as `[0,10)` or `empty-set`.
    pub range: String,
}

/// What is known of the result of an `icmp`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct CompareReport {
    /// The name of the `icmp`.
    pub value: String,
    /// LazyValueInfo's answer.
    pub result: Answer,
    /// The strongest answer, which is the prover's if LazyValueInfo has none.
    pub proved: Answer,
    /// What the prover relied on, a phrase for each premise.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub needs: Vec<String>,
}

/// The result of a compare, if it is always the same.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Answer {
    /// It holds whenever it runs.
    True,
    /// It never holds.
    False,
    /// Neither could be shown.
    Unknown,
}

impl Answer {
    /// The answer as JSON spells it.
    pub fn name(self) -> &'static str {
        match self {
            Answer::True => "true",
            Answer::False => "false",
            Answer::Unknown => "unknown",
        }
    }
}

impl From<Option<bool>> for Answer {
    fn from(result: Option<bool>) -> Answer {
        result.map_or(Answer::Unknown, |it| if it { Answer::True } else { Answer::False })
    }
}
