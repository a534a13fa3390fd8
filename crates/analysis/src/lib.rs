//! Control-flow and value analyses of LLVM IR.
