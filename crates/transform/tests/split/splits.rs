//! The legality query is exact.

use irlens_ir::{FuncId, Module};
use irlens_transform::split::{Legality, Refusal, Split, apply, force};
use irlens_verify::verify_function;
use itertools::Itertools;

use crate::{awkward, mutate, text};

/// Every split of a module, but only some of the subsets of predecessors.
fn all_splits(module: &mut Module) -> Vec<(FuncId, Split)> {
    let condition = module.context.bool(true).into();
    let mut all = Vec::new();
    for (id, func) in &module.functions {
        let cuts = func
            .all_insts()
            .flat_map(|before| [Split::Before(before), Split::Fuzzer { before, condition }]);
        let edges = func
            .blocks()
            .flat_map(|from| func.successors(from).map(move |to| Split::Edge { from, to }));
        let groups = func.blocks().flat_map(|block| {
            let subsets = func.predecessors(block).unique().powerset().skip(1).take(15);
            subsets.map(move |moved| Split::Predecessors { block, moved })
        });
        all.extend(cuts.chain(edges).chain(groups).map(|split| (id, split)));
    }
    all
}

/// The fixture, and then mutants of it.
fn subjects() -> impl Iterator<Item = Module> {
    (0..5).map(|seed| {
        let mut module = awkward();
        mutate(&mut module, seed, 5 * seed as usize);
        module
    })
}

#[test]
fn a_split_is_made_if_and_only_if_its_result_is_valid() {
    for mut module in subjects() {
        for (id, split) in all_splits(&mut module) {
            let (context, mut func) = (&mut module.context, module.functions[id].clone());
            match apply(context, &mut func, &split) {
                Ok(_) => assert_eq!(verify_function(context, &func), [], "{id:?}: {split:?}"),
                // The verifier cannot tell where an address leads.
                Err(Refusal::IndirectBranch { .. }) => {}
                Err(refusal) => {
                    force(context, &mut func, &split).expect("the edges exist");
                    assert_ne!(verify_function(context, &func), [], "{id:?}: {refusal:?}");
                }
            }
        }
    }
}

#[test]
fn a_refusal_changes_nothing_and_offers_a_legal_split() {
    for mut module in subjects() {
        let before = text(&module);
        let mut refusals = 0;
        for (id, split) in all_splits(&mut module) {
            let legality = Legality::new(&module.context, &module.functions[id]);
            let Err(refusal) = legality.check(&split) else { continue };
            match legality.nearest(&split) {
                Some(nearest) => assert_eq!(legality.check(&nearest), Ok(()), "{refusal:?}"),
                None => panic!("{id:?}: nothing is offered for {refusal:?}"),
            }
            assert_eq!(apply(&mut module.context, &mut module.functions[id], &split), Err(refusal));
            refusals += 1;
        }
        assert!(refusals > 0);
        assert_eq!(text(&module), before);
    }
}

#[test]
fn a_survey_gives_the_answers_of_single_checks() {
    for mut module in subjects() {
        let condition = module.context.bool(true).into();
        for func in module.functions.values() {
            let legality = Legality::new(&module.context, func);
            for point in func.blocks().flat_map(|block| legality.points(block)) {
                let before = point.before;
                assert_eq!(point.plain, legality.check(&Split::Before(before)));
                assert_eq!(point.fuzzer, legality.check(&Split::Fuzzer { before, condition }));
            }
            for from in func.blocks() {
                let singly =
                    func.successors(from).map(|to| legality.check(&Split::Edge { from, to }));
                assert!(legality.edges(from).eq(singly));
            }
        }
    }
}
