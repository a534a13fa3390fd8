//! A verifier for LLVM IR that names every broken rule.
