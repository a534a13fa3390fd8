//! LLVM's control-flow edits, each with its reasons.

#![warn(missing_docs)]

pub mod mutate;
pub mod pads;
pub mod reduce;
pub mod sink;
pub mod split;

mod query;
