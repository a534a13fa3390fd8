//! LLVM's control-flow edits, each with its reasons.

pub mod mutate;
pub mod pads;
pub mod reduce;
pub mod sink;
pub mod split;
