//! Tests of reading, printing and patching text.

mod errors;
mod language;
mod patches;
mod robustness;
