//! Control-flow and value analyses of LLVM IR.
//!
//! Every result borrows its function, so none can outlive an edit. None recurses to a depth that the
//! input decides, and each assumes only that every block ends in a terminator unless it says more.

#![warn(missing_docs)]

mod cycles;
mod dominators;
mod loops;
mod post_dominators;
pub mod print;
pub mod ranges;
mod search;
mod semi_nca;
mod tree;
mod uniformity;

pub use self::cycles::{CycleId, CycleInfo};
pub use self::dominators::DomTree;
pub use self::loops::{LoopId, LoopInfo};
pub use self::post_dominators::PostDomTree;
pub use self::uniformity::{Cause, Effect, Gpu, Mode, Oversight, Seeds, Source, Uniformity};
