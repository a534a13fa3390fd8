//! Feeds any bytes to all that irlens does with a text. An input that fails belongs in
//! `crates/view/tests/pasted/findings/`, where the tests replay it.

#![no_main]

#[path = "../../view/tests/pasted/exercise.rs"]
mod exercise;

libfuzzer_sys::fuzz_target!(|file: &[u8]| exercise::everything(file));
