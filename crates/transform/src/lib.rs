//! LLVM's control-flow edits, each with its reasons.
