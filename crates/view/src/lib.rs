//! Loads LLVM IR and answers questions about it as plain data.
