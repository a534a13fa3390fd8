//! Properties of splits, mutants and reductions. The functions of `awkward.ll`, mutated, are the inputs.

mod mutants;
mod reductions;
mod splits;

use irlens_ir::Module;
use irlens_transform::mutate::{Mutator, Step};

fn awkward() -> Module {
    irlens_text::read(include_str!("awkward.ll")).expect("the fixture parses")
}

/// Makes `steps` changes to each function.
fn mutate(module: &mut Module, seed: u64, steps: usize) -> Vec<Step> {
    let mut mutator = Mutator::new(seed);
    let mut made = Vec::new();
    for func in module.functions.values_mut() {
        made.extend((0..steps).map(|_| mutator.step(&mut module.context, func)));
    }
    made
}

fn text(module: &Module) -> String {
    String::from_utf8(module.to_bytes()).expect("the printer writes ASCII")
}
