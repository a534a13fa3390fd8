//! LLVM IR in arenas, with its editing API and printer.
