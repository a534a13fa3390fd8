//! Functions with arbitrary control flow.

use irlens_ir::{ArgId, BlockId, Function, GlobalId, InsertAt, Inst, Op, TypeId, Value};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

/// The same cases on every run.
pub fn seeded(cases: u32) -> ProptestConfig {
    let rng_seed = RngSeed::Fixed(22);
    ProptestConfig { cases, rng_seed, failure_persistence: None, ..ProptestConfig::default() }
}

/// Each block's successors.
pub fn graph() -> impl Strategy<Value = Vec<Vec<usize>>> {
    any::<u64>().no_shrink().prop_map(irlens_generate::graph)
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
