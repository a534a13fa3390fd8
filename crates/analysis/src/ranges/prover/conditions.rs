//! The branches and assumes that dominate a place, found by the values that they speak of.

use std::iter::successors;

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

/// How many branches are followed back from an edge into a join.
const MAX_APPROACH: usize = 6;

/// A block with more edges into it is not looked into.
pub(super) const MAX_EDGES: usize = 8;

type Values = SmallVec<[Value; MAX_MENTIONED]>;

pub(super) struct Conditions {
    /// Each instruction's place in a preorder of the dominator tree.
    positions: Vec<u32>,
    /// By ascending `start`. Every value that any branch speaks of has a list.
    by_value: HashMap<Value, SmallVec<[Condition; 2]>>,
}

#[derive(Clone, Copy)]
struct Condition {
    /// An edge, an assume or guard, or a join on each of whose ways in a branch speaks of the value.
    site: Site,
    /// It holds in what this block dominates, from this position on.
    block: BlockId,
    start: u32,
}

impl Conditions {
    pub fn new(body: Body, dominators: &DomTree) -> Self {
        let function = body.function;
        let mut positions = vec![0; function.inst_ids().len()];
        let mut by_value = HashMap::<_, SmallVec<_>>::default();
        let mut spoken_of = vec![Vec::new(); function.block_ids().len()];
        for (block, test) in function.blocks().filter_map(|it| Some((it, tested_by(body, it)?))) {
            spoken_of[block.index()] = mentioned(body, test).to_vec();
            spoken_of[block.index()]
                .iter()
                .for_each(|&value| _ = by_value.entry(value).or_default());
        }
        let mut start = 0;
        for (block, _) in dominators.preorder() {
            let mut add = |values: &[Value], site, start| {
                let condition = Condition { site, block, start };
                values.iter().for_each(|&value| by_value.entry(value).or_default().push(condition));
            };
            match only_way_in(body, dominators, block) {
                Some(from) => add(&spoken_of[from.index()], Site::Edge(from, block), start),
                None => add(
                    &on_every_way(body, dominators, block, &spoken_of),
                    Site::Block(block),
                    start,
                ),
            }
            for inst in function.insts(block) {
                positions[inst.index()] = start;
                start += 1;
                if let Some(test) = body.assumed(inst) {
                    add(&mentioned(body, test), Site::Inst(inst), start);
                }
            }
        }
        Self { positions, by_value }
    }

    /// Whether any branch, assume or guard speaks of `value`.
    pub fn mention(&self, value: Value) -> bool {
        self.by_value.contains_key(&value)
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

/// `test` and the nearest values that it is computed from.
fn mentioned(body: Body, test: Value) -> Values {
    let (mut values, mut next): (Values, _) = (smallvec![test], 0);
    while let Some(&value) = values.get(next) {
        next += 1;
        let inst = value.as_inst().filter(|&inst| is_transparent(body, inst));
        for operand in inst.into_iter().flat_map(|inst| body.function.operands(inst)) {
            let is_new = operand.as_const().is_none() && !values.contains(&operand);
            values.extend((is_new && values.len() < MAX_MENTIONED).then_some(operand));
        }
    }
    values
}

/// The values that a different branch speaks of on each way into `join`. Two edges of one branch
/// would only say that its condition is true or false.
fn on_every_way(
    body: Body,
    dominators: &DomTree,
    join: BlockId,
    spoken_of: &[Vec<Value>],
) -> Values {
    let ways: SmallVec<[_; MAX_EDGES]> =
        body.function.predecessors(join).take(MAX_EDGES + 1).collect();
    if ways.len() > MAX_EDGES || ways.iter().any(|&from| dominators.dominates(join, from)) {
        return Values::new();
    }
    let nearest = |&from: &BlockId| approach(body, dominators, from, join).next().map(|it| it.0);
    let branches: SmallVec<[_; MAX_EDGES]> =
        ways.iter().map(nearest).collect::<Option<_>>().unwrap_or_default();
    let [first, others @ ..] = &branches[..] else { return Values::new() };
    let is_shared = |value: &Value| {
        others.iter().all(|it| it != first && spoken_of[it.index()].contains(value))
    };
    spoken_of[first.index()].iter().copied().filter(is_shared).collect()
}

/// The branch edges that control has taken if it goes `from` → `join`, and not on every way there.
pub(super) fn approach(
    body: Body,
    dominators: &DomTree,
    from: BlockId,
    join: BlockId,
) -> impl Iterator<Item = (BlockId, BlockId)> {
    let earlier = successors(Some(from), |&block| dominators.parent(block))
        .take_while(move |&block| !dominators.strictly_dominates(block, join))
        .take(MAX_APPROACH)
        .filter_map(move |block| Some((only_way_in(body, dominators, block)?, block)));
    [(from, join)].into_iter().chain(earlier).filter(move |edge| tested_by(body, edge.0).is_some())
}

/// The block that control has come from, when it first reaches `block`.
fn only_way_in(body: Body, dominators: &DomTree, block: BlockId) -> Option<BlockId> {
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
        Op::ExtractValue(_) | Op::Freeze => true,
        _ => {
            body.intrinsic(inst).ends_with(".with.overflow")
                || body.operation(inst.into()).is_some()
        }
    }
}
