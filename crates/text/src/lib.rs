//! Reads textual LLVM IR and patches it.
