//! Shows why LLVM does what it does to control flow.

fn main() {}
