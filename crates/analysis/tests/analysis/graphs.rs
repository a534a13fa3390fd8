//! Functions with arbitrary control flow.

use irlens_analysis::DomTree;
use irlens_ir::{ArgId, BlockId, Function, GlobalId, InsertAt, Inst, Op, TypeId, Value};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

/// The same cases on every run.
pub fn seeded(cases: u32) -> ProptestConfig {
    let rng_seed = RngSeed::Fixed(22);
    ProptestConfig { cases, rng_seed, failure_persistence: None, ..ProptestConfig::default() }
}

/// Each block's successors. There are self loops, double edges and unreachable blocks.
pub fn graph() -> impl Strategy<Value = Vec<Vec<usize>>> {
    let successors = |len| prop_oneof![4 => vec(1..len, 1..3), 1 => vec(1..len, 0..5)];
    (2..20usize).prop_flat_map(move |len| vec(successors(len), len))
}

/// A function of bare terminators with these successors.
pub fn function(graph: &[Vec<usize>]) -> Function {
    let mut function = Function::new(GlobalId::at(0), &[TypeId::PTR]);
    for _ in graph {
        let block = function.new_block();
        function.insert_block(block, None);
    }
    for (block, targets) in graph.iter().enumerate() {
        let mut operands = vec![Value::Arg(ArgId::at(0))];
        operands.extend(targets.iter().map(|&target| Value::Block(BlockId::at(target))));
        let branch = function.new_inst(Inst::new(Op::IndirectBr, TypeId::VOID), &operands);
        function.insert(branch, InsertAt::End(BlockId::at(block)));
    }
    function
}

/// A chain of `len` blocks in which each can also step back: a nest as deep as it is long.
pub fn two_way_chain(len: usize) -> Vec<Vec<usize>> {
    let neighbours = |block: usize| [block.saturating_sub(1), block + 1];
    (0..len)
        .map(|at| neighbours(at).into_iter().filter(|to| (1..len).contains(to)).collect())
        .collect()
}

/// Like [`graph`], but reducible: a back edge is kept only if its target dominates its source.
pub fn structured_graph() -> impl Strategy<Value = Vec<Vec<usize>>> {
    graph().prop_map(|graph| {
        let keep = |is_kept: &dyn Fn(usize, usize) -> bool| {
            let targets = |(from, targets): (usize, &Vec<usize>)| {
                let next = Some(from + 1).filter(|&next| next < graph.len() && targets.len() == 1);
                targets.iter().copied().filter(|&to| is_kept(from, to)).chain(next).collect()
            };
            graph.iter().enumerate().map(targets).collect::<Vec<_>>()
        };
        let forward = function(&keep(&|from, to| from < to));
        let tree = DomTree::new(&forward);
        keep(&|from, to| from < to || tree.dominates(BlockId::at(to), BlockId::at(from)))
    })
}
