//! Loop-aware layout of control-flow graphs.
