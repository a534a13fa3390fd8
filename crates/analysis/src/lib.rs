//! Control-flow and value analyses of LLVM IR.
//!
//! Every result borrows its function, so none can outlive an edit. None recurses, and each assumes
//! only that every block ends in a terminator unless it says more.

mod cycles;
mod dominators;
mod search;
mod semi_nca;
mod tree;

pub use self::cycles::{CycleId, CycleInfo};
pub use self::dominators::DomTree;
