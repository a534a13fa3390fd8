//! Each analysis against a plain second route, on generated functions.

mod cycles;
mod dominators;
mod graphs;
mod lanes;
mod llvm;
mod ranges;
