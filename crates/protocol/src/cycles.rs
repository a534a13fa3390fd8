//! Cycles and uniformity.

use serde::{Deserialize, Serialize};

/// The lens's settings.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Options {
    /// The target to analyse for, instead of the module's.
    pub target: Option<Target>,
    /// The names of values to take as divergent.
    pub marked: Vec<String>,
}

/// A GPU target.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Target {
    /// AMD's GPUs.
    Amdgcn,
    /// NVIDIA's GPUs.
    Nvptx,
}

impl Target {
    /// Every target.
    pub const ALL: [Target; 2] = [Target::Amdgcn, Target::Nvptx];

    /// How its triples start.
    pub fn name(self) -> &'static str {
        match self {
            Target::Amdgcn => "amdgcn",
            Target::Nvptx => "nvptx",
        }
    }
}

/// What `cycles --json` says of a function.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct CyclesReport {
    /// In the order of `print<cycles>`.
    pub cycles: Vec<CycleReport>,
}

/// One cycle. Its lists are in LLVM's order.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct CycleReport {
    /// 1 for an outermost cycle.
    pub depth: usize,
    /// The first of its entries.
    pub header: String,
    /// Whether it has only one entry.
    pub reducible: bool,
    /// The header's only predecessor from outside, if it leads nowhere else and code can be hoisted
    /// into it.
    pub preheader: Option<String>,
    /// Its blocks that have a predecessor outside it.
    pub entries: Vec<String>,
    /// All of them, with those of the cycles inside.
    pub blocks: Vec<String>,
    /// The blocks outside it that have a predecessor in it.
    pub exits: Vec<String>,
    /// Its blocks that have a successor outside it.
    pub exiting: Vec<String>,
}

/// What `uniformity --json` says of a function.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct UniformityReport {
    /// Without one, every value is uniform.
    pub target: Option<Target>,
    /// Says so if there is no target.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub note: Option<String>,
    /// The arguments and results.
    pub values: Vec<ValueReport>,
    /// The terminators with several successors.
    pub branches: Vec<BranchReport>,
}

/// The uniformity of an argument or result.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ValueReport {
    /// Such as `%x`.
    pub value: String,
    /// Its keys stand beside `value` in JSON.
    #[serde(flatten)]
    pub verdict: Verdict,
}

/// The uniformity of a block's terminator.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct BranchReport {
    /// The block that the terminator ends.
    pub block: String,
    /// Its keys stand beside `block` in JSON.
    #[serde(flatten)]
    pub verdict: Verdict,
}

/// Whether something is divergent, and why.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Verdict {
    /// Whether threads that run together may disagree on it.
    pub divergent: bool,
    /// The last step of the explanation, if it is divergent.
    pub cause: Option<CauseReport>,
    /// Present where LLVM 22 wrongly calls it uniform.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub llvm22: Option<String>,
}

/// One step of a chain of causes. A source has neither `value` nor `branch`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct CauseReport {
    /// The stable name of the way in which divergence arose or spread.
    pub rule: String,
    /// The divergent value before it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub value: Option<String>,
    /// The block of the divergent branch before it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub branch: Option<String>,
    /// The header of the cycle involved.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cycle: Option<String>,
    /// The step in a sentence.
    pub reason: String,
}
