//! Value ranges and proofs: against every execution, and after edits. `irlens-compare` asks LLVM.

mod arithmetic;
mod forgetting;
mod interpreter;
mod order;
mod soundness;

use irlens_analysis::DomTree;
use irlens_analysis::ranges::{Known, Ranges, Site};
use irlens_ir::{Function, InstId, Op, TypeId, Value};

/// One thing to ask of [`Ranges`].
#[derive(Clone, Copy, Debug)]
enum Query {
    Value(Value, Site),
    Compare(InstId),
}

impl Query {
    fn ask(self, ranges: &mut Ranges) -> Known {
        match self {
            Self::Value(value, site) => ranges.known(value, site),
            Self::Compare(compare) => ranges.decide(compare).map_or(Known::Anything, Known::from),
        }
    }
}

/// Every compare, and every value on each reachable block and edge that its definition dominates.
fn queries(function: &Function) -> Vec<Query> {
    let dominators = DomTree::new(function);
    let is_compare = |&inst: &InstId| matches!(function[inst].op, Op::ICmp(_));
    let mut all: Vec<_> = function.all_insts().filter(is_compare).map(Query::Compare).collect();
    for block in function.blocks().filter(|&block| dominators.is_reachable(block)) {
        let results = function.all_insts().filter(|&inst| {
            function[inst].ty != TypeId::VOID
                && dominators.dominates(function.block_of(inst), block)
        });
        for value in function.args().map(Value::Arg).chain(results.map(Value::Inst)) {
            let edges = function.successors(block).map(|to| Site::Edge(block, to));
            all.extend(edges.chain([Site::Block(block)]).map(|site| Query::Value(value, site)));
        }
    }
    all
}
