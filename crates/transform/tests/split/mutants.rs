//! Mutants are valid, varied and reproducible.

use std::collections::BTreeSet;
use std::mem::discriminant;

use irlens_ir::Op;
use irlens_transform::mutate::{Change, Family};
use irlens_transform::pads::pads;
use itertools::Itertools;

use crate::{awkward, mutate, text};

#[test]
fn every_mutant_verifies_and_reads_back() {
    let original = awkward();
    for seed in 0..120 {
        let mut module = original.clone();
        mutate(&mut module, seed, [1, 4, 30][seed as usize % 3]);
        assert_eq!(irlens_verify::verify_module(&module), [], "seed {seed}:\n{}", text(&module));
        let again = irlens_text::read(&text(&module)).expect("a mutant parses");
        assert_eq!(irlens_verify::verify_module(&again), [], "seed {seed}, read back");
    }
}

#[test]
fn llvm_accepts_mutants() {
    let Some(llvm) = irlens_oracle::for_test() else { return };
    for seed in 0..20 {
        let mut module = awkward();
        mutate(&mut module, seed, 100);
        let output = llvm.opt(&["-disable-output"], &text(&module)).expect("opt runs");
        // Faulty debug information is only warned of.
        assert!(output.success() && output.stderr.is_empty(), "seed {seed}: {}", output.stderr);
    }
}

#[test]
fn the_seed_alone_decides_the_bytes() {
    let mutant = |seed| {
        let mut module = awkward();
        mutate(&mut module, seed, 20);
        text(&module)
    };
    assert_eq!(mutant(5), mutant(5));
    assert_ne!(mutant(5), mutant(6));
}

#[test]
fn every_family_and_every_split_is_drawn() {
    let steps = mutate(&mut awkward(), 1, 60);
    let families: BTreeSet<_> = steps.iter().map(|step| step.family).collect();
    assert_eq!(families.len(), Family::Split as usize + 1, "{families:?}");
    let splits = steps.iter().filter_map(|step| match &step.change {
        Change::Split { split, .. } => Some(discriminant(split)),
        _ => None,
    });
    assert_eq!(splits.unique().count(), 4);
}

#[test]
fn a_call_in_a_funclet_names_its_pad() {
    let mut module = awkward();
    mutate(&mut module, 3, 600);
    let (context, mut calls) = (&module.context, 0);
    for func in module.functions.values() {
        let mut funclets = pads(context, func);
        funclets.retain(|pad| matches!(func[pad.inst].op, Op::CatchPad | Op::CleanupPad));
        for pad in funclets {
            let insts = pad.blocks.iter().flat_map(|&block| func.insts(block));
            for call in insts.filter_map(|inst| func.call_site(context, inst)) {
                assert_eq!(call.bundle("funclet").map(|it| it[0].value), Some(pad.inst.into()));
                calls += 1;
            }
        }
    }
    assert!(calls > 2, "too few calls were added to tell");
}

#[test]
fn a_block_that_two_funclets_share_names_neither() {
    let shared = irlens_text::read(
        "declare void @work()
         declare i32 @__CxxFrameHandler3(...)
         define void @f() personality ptr @__CxxFrameHandler3 {
           invoke void @work() to label %shared unwind label %pad
         pad:
           %clean = cleanuppad within none []
           br label %shared
         shared:
           unreachable
         }",
    );
    let mut module = shared.expect("it parses");
    mutate(&mut module, 1, 300);
    assert_eq!(irlens_verify::verify_module(&module), []);
}
