//! The branches and assumes that dominate a place, found by the values that they speak of.

use foldhash::HashMap;
use irlens_ir::{BlockId, InstId, Op, Value};
use smallvec::{SmallVec, smallvec};

use crate::DomTree;
use crate::ranges::Site;
use crate::ranges::body::Body;

/// How many of the values that a condition is computed from lead to it.
const MAX_MENTIONED: usize = 16;

/// How many earlier conditions on a value are searched for those that dominate.
const MAX_SEARCHED: usize = 128;

pub(super) struct Conditions {
    /// Each instruction's place in a preorder of the dominator tree.
    positions: Vec<u32>,
    /// By ascending `start`.
    by_value: HashMap<Value, SmallVec<[Condition; 2]>>,
}

#[derive(Clone, Copy)]
struct Condition {
    /// An edge, or an assume or guard.
    site: Site,
    /// It holds in what this block dominates, from this position on.
    block: BlockId,
    start: u32,
}

impl Conditions {
    pub fn new(body: Body, dominators: &DomTree) -> Self {
        let function = body.function;
        let positions = vec![0; function.inst_ids().len()];
        let mut all = Self { positions, by_value: HashMap::default() };
        let mut start = 0;
        for (block, _) in dominators.preorder() {
            if let Some(from) = only_way_in(body, dominators, block)
                && let Some(test) = tested_by(body, from)
            {
                all.add(body, test, Condition { site: Site::Edge(from, block), block, start });
            }
            for inst in function.insts(block) {
                all.positions[inst.index()] = start;
                start += 1;
                if let "llvm.assume" | "llvm.experimental.guard" = body.intrinsic(inst) {
                    let condition = Condition { site: Site::Inst(inst), block, start };
                    all.add(body, function.operand(inst, 0), condition);
                }
            }
        }
        all
    }

    fn add(&mut self, body: Body, test: Value, condition: Condition) {
        let mut mentioned: SmallVec<[Value; MAX_MENTIONED]> = smallvec![test];
        let mut next = 0;
        while let Some(&value) = mentioned.get(next) {
            next += 1;
            self.by_value.entry(value).or_default().push(condition);
            let inst = value.as_inst().filter(|&inst| is_transparent(body, inst));
            for operand in inst.into_iter().flat_map(|inst| body.function.operands(inst)) {
                let is_new = operand.as_const().is_none() && !mentioned.contains(&operand);
                if is_new && mentioned.len() < MAX_MENTIONED {
                    mentioned.push(operand);
                }
            }
        }
    }

    /// The conditions on `value` that hold just before `inst`, nearest first.
    pub fn on(
        &self,
        value: Value,
        inst: InstId,
        body: Body,
        dominators: &DomTree,
    ) -> impl Iterator<Item = Site> {
        let (position, block) = (self.positions[inst.index()], body.function.block_of(inst));
        let all = self.by_value.get(&value).map_or(&[][..], |all| all);
        let earlier = all[..all.partition_point(|it| it.start <= position)].iter().rev();
        let holding =
            earlier.take(MAX_SEARCHED).filter(move |it| dominators.dominates(it.block, block));
        holding.map(|condition| condition.site)
    }
}

/// The block that control has come from, when it first reaches `block`.
pub(super) fn only_way_in(body: Body, dominators: &DomTree, block: BlockId) -> Option<BlockId> {
    let mut ways = body.function.predecessors(block).filter(|&it| !dominators.dominates(block, it));
    ways.next().filter(|&first| ways.all(|other| other == first))
}

/// What decides where the terminator of `block` goes.
pub(super) fn tested_by(body: Body, block: BlockId) -> Option<Value> {
    let terminator = body.function.terminator(block);
    let first = body.function.operands(terminator).next()?;
    let is_branch = matches!(body.function[terminator].op, Op::Br | Op::Switch);
    (is_branch && first.as_block().is_none()).then_some(first)
}

/// Whether something about the operands of `inst` can follow from its result.
pub(super) fn is_transparent(body: Body, inst: InstId) -> bool {
    match body.function[inst].op {
        Op::ICmp(_) | Op::Binary(_) | Op::Cast(_) | Op::Select | Op::Gep(_) => true,
        Op::ExtractValue(_) => true,
        _ => {
            body.intrinsic(inst).ends_with(".with.overflow")
                || body.operation(inst.into()).is_some()
        }
    }
}
