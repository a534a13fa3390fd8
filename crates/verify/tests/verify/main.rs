//! The verifier's rules, one small module at a time, each also put to real LLVM.

mod cases;
mod edits;
mod scale;

use irlens_ir::Module;
use irlens_verify::Error;

fn read(text: &str) -> Module {
    irlens_text::read(text).unwrap_or_else(|error| panic!("{error:?} in\n{text}"))
}

/// The names of the rules that are broken, sorted and without repeats.
fn rules<'a>(errors: impl IntoIterator<Item = &'a Error>) -> Vec<&'static str> {
    let names: std::collections::BTreeSet<_> = errors.into_iter().map(|error| error.rule).collect();
    names.into_iter().collect()
}
