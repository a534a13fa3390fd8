//! Finds and runs a real LLVM to check irlens against.
