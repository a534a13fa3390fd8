//! A reduction keeps its property, stays valid, and ends up small.

use std::collections::HashSet;

use irlens_ir::{FuncId, Module};
use irlens_transform::reduce::{Candidate, Reducer, isolate, reduce};

use crate::{awkward, mutate, text};

/// Opcodes that need a control-flow graph around them, each with the fewest instructions that can
/// hold it while every block is reachable.
const OPCODES: [(&str, usize); 6] = [
    ("landingpad", 4),
    ("catchpad", 5),
    ("cleanuppad", 4),
    ("phi", 2),
    ("switch", 2),
    ("invoke", 4),
];

fn has(opcode: &str) -> impl Fn(&Candidate) -> bool {
    move |candidate| {
        let mut functions = candidate.module.functions.values();
        functions.any(|func| func.all_insts().any(|inst| func[inst].op.name() == opcode))
    }
}

fn mutant(seed: u64) -> Module {
    let mut module = awkward();
    mutate(&mut module, seed, 10);
    module
}

#[test]
fn what_is_kept_ends_up_nearly_alone() {
    for (seed, (opcode, fewest)) in (0..).zip(OPCODES) {
        let mut offered = HashSet::new();
        let best = reduce(&mutant(seed), |candidate| {
            assert_eq!(irlens_verify::verify_module(&candidate.module), []);
            assert!(offered.insert(candidate.text.clone()), "a text is offered twice");
            has(opcode)(candidate)
        });
        let best = best.expect("the fixture has it");
        assert!(has(opcode)(&best));
        assert!(best.instructions() <= fewest + 1, "{opcode}:\n{}", text(&best.module));
        if let Some(llvm) = irlens_oracle::for_test() {
            let output = llvm.opt(&["-disable-output"], &text(&best.module)).expect("opt runs");
            assert!(output.success(), "{opcode}: {}", output.stderr);
        }
    }
}

#[test]
fn with_nothing_to_keep_nothing_is_left() {
    assert_eq!(reduce(&awkward(), |_| true).map(|best| best.text), Some(Vec::new()));
    assert!(reduce(&awkward(), |_| false).is_none());
}

#[test]
fn the_width_does_not_change_the_result() {
    let keeps = |candidate: &Candidate| has("phi")(candidate) && has("landingpad")(candidate);
    let reduced = |width| {
        let judge = |batch: &[Candidate]| batch.iter().map(keeps).collect();
        let best = Reducer { width, strands_blocks: true }.run(&mutant(1), judge, |_| {});
        best.expect("the fixture has both").text
    };
    assert_eq!(reduced(1), reduced(3));
}

#[test]
fn an_isolated_function_is_valid_and_whole() {
    let module = awkward();
    for (id, func) in &module.functions {
        let alone = irlens_text::read(&text(&isolate(&module, id))).expect("it parses");
        assert_eq!(irlens_verify::verify_module(&alone), []);
        assert_eq!(alone.functions.len(), 1);
        assert_eq!(alone.functions[FuncId::at(0)].all_insts().count(), func.all_insts().count());
    }
}
