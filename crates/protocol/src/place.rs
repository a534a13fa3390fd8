//! Ways to point into a function and into its text.

use serde::{Deserialize, Serialize};

/// Something in a function that can be selected or marked.
///
/// Blocks, instructions and successors are counted from 0 in the order of the text, so a place means the
/// same thing whenever that text is read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Place {
    /// An argument of the function.
    Argument {
        /// Its position in the signature.
        index: u32,
    },
    /// A whole block, or its label.
    Block {
        /// Its position in the function.
        block: u32,
    },
    /// An instruction, and the value that it defines.
    Instruction {
        /// The block that holds it.
        block: u32,
        /// Its position there.
        index: u32,
    },
    /// The point just before the instruction `index`.
    Gap {
        /// The block that holds the point.
        block: u32,
        /// How many instructions come before it there.
        index: u32,
    },
    /// The edge to the terminator's successor number `successor`.
    Edge {
        /// The block that the edge leaves.
        block: u32,
        /// Tells apart several edges to one block.
        successor: u32,
    },
    /// The cycle whose header is `block`.
    Cycle {
        /// No block heads two cycles.
        block: u32,
    },
}

impl Place {
    /// The block that the place is in, leaves or is headed by.
    pub fn block(self) -> Option<u32> {
        match self {
            Place::Argument { .. } => None,
            Place::Block { block }
            | Place::Instruction { block, .. }
            | Place::Gap { block, .. }
            | Place::Edge { block, .. }
            | Place::Cycle { block } => Some(block),
        }
    }
}

/// A range of the text in UTF-16 code units, which is how browsers count.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Span {
    /// The first unit in it.
    pub start: u32,
    /// The first unit after it.
    pub end: u32,
}

impl Span {
    /// Whether a cursor at `offset` touches the span.
    pub fn touches(self, offset: u32) -> bool {
        (self.start..=self.end).contains(&offset)
    }
}
