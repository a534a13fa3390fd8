//! Exception pads.

use serde::{Deserialize, Serialize};

use crate::split::Refusal;

/// What `pads --json` prints for a function.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct PadsReport {
    /// The function that runs when an exception passes through, if one is named.
    pub personality: Option<String>,
    /// In the order of the text.
    pub pads: Vec<PadReport>,
}

/// One pad.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct PadReport {
    /// The block that it starts.
    pub block: String,
    /// `landingpad`, `catchswitch`, `catchpad` or `cleanuppad`.
    pub kind: String,
    /// The pad's own name.
    pub value: String,
    /// The edges that reach it, in the order of its predecessors.
    pub edges: Vec<PadEdge>,
    /// A `landingpad`'s clauses, a `catchswitch`'s handlers, or another pad's arguments.
    pub clauses: Vec<String>,
    /// The pad that it is nested in.
    pub parent: Option<String>,
    /// The blocks of its funclet; for a `landingpad`, those it dominates short of the next pad.
    pub blocks: Vec<String>,
    /// The index of the first instruction that another may be put before.
    pub insertion_point: Option<usize>,
    /// The edits that it rules out.
    pub forbids: Vec<Refusal>,
}

/// An edge into a pad.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct PadEdge {
    /// The predecessor.
    pub from: String,
    /// The opcode that ends that block.
    pub terminator: String,
}
