//! Sinks the instructions that predecessors have in common.
