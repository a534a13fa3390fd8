//! Assumes and guards. They act within their block, and reach others along its edges.

use cranelift_entity::EntitySet;
use foldhash::HashMap;
use irlens_ir::{BinaryOp, BlockId, CastOp, Flags, InstId, Op, Signedness, Value};
use smallvec::{SmallVec, smallvec};

use super::{Fact, Solver};
use crate::ranges::body::Body;
use crate::ranges::tracking::always_continues;
use crate::ranges::{Known, Rule, Site};

/// How many instructions ahead an assume may be, and still count.
const MAX_LOOKAHEAD: usize = 15;

#[derive(Default)]
pub(super) struct Assumptions {
    /// The assumes that LLVM's `AssumptionCache` would list for a value, by block.
    assumes: HashMap<(Value, BlockId), SmallVec<[InstId; 2]>>,
    guards: HashMap<BlockId, Vec<InstId>>,
    /// The blocks that have an assume or guard.
    blocks: EntitySet<BlockId>,
    /// Each instruction's place in the function, if there is an assume or guard to compare it with.
    positions: Vec<u32>,
}

impl Assumptions {
    pub fn new(body: Body) -> Self {
        let (function, mut all) = (body.function, Self::default());
        for inst in function.all_insts() {
            match body.intrinsic(inst) {
                "llvm.assume" => {
                    for value in affected_by(body, function.operand(inst, 0)) {
                        let list = all.assumes.entry((value, function.block_of(inst))).or_default();
                        list.extend((list.last() != Some(&inst)).then_some(inst));
                    }
                }
                "llvm.experimental.guard" => {
                    all.guards.entry(function.block_of(inst)).or_default().push(inst);
                }
                _ => continue,
            }
            all.blocks.insert(function.block_of(inst));
        }
        if !all.blocks.is_empty() {
            all.positions = vec![0; function.inst_ids().len()];
            function.all_insts().zip(0..).for_each(|(inst, at)| all.positions[inst.index()] = at);
        }
        all
    }

    /// The assumes and guards to apply to `value` at `context`.
    fn at(&self, body: Body, value: Value, context: InstId) -> SmallVec<[InstId; 4]> {
        let block = body.function.block_of(context);
        let is_earlier =
            |inst: InstId| self.positions[inst.index()] < self.positions[context.index()];
        let assumes = self.assumes.get(&(value, block)).into_iter().flatten().copied();
        let guards = self.guards.get(&block).into_iter().flatten().rev().copied();
        assumes
            .filter(|&assume| is_earlier(assume) || holds_in_advance(body, assume, context))
            .chain(guards.filter(|&guard| is_earlier(guard)))
            .collect()
    }
}

impl Solver<'_> {
    /// Narrows `fact` by what else must hold of `value` at `context`.
    #[inline]
    pub(super) fn assuming(&mut self, mut fact: Fact, value: Value, context: InstId) -> Fact {
        let (body, block) = (self.body, self.body.function.block_of(context));
        if self.assumptions.blocks.contains(block) {
            fact = self.by_assumes(fact, value, context);
        }
        if fact.known.is_anything()
            && body.function[context].op.is_terminator()
            && let Some(access) = self.dereference(value, block)
        {
            return self.note(
                Known::NonNull,
                value,
                Site::Block(block),
                Rule::Dereferenced(access),
                [],
            );
        }
        fact
    }

    fn by_assumes(&mut self, mut fact: Fact, value: Value, context: InstId) -> Fact {
        for call in self.assumptions.at(self.body, value, context) {
            let (test, site) = (self.body.function.operand(call, 0), Site::Inst(call));
            let implied = self.implied_alone(value, test, true, site);
            if !implied.known.is_anything() {
                let assumed =
                    self.note(implied.known, value, site, Rule::Assumed(call), [implied.why]);
                fact = self.both(fact, assumed, value, site);
            }
        }
        fact
    }
}

/// The values whose assumptions include `test`, after LLVM's `findValuesAffectedByCondition`.
/// It does not look into an `and`, which InstCombine would have split into two assumes.
fn affected_by(body: Body, test: Value) -> SmallVec<[Value; 8]> {
    let mut values: SmallVec<[Value; 8]> = smallvec![test];
    values.extend(body.inverted(test));
    if let Some((predicate, [left, right])) = body.compare(test) {
        values.extend([left, right]);
        if body.int(right).is_some() {
            let either = |op| body.binary(left, op).into_iter().flatten();
            values.extend(body.counted(left));
            match predicate.signedness() {
                None => values.extend(
                    either(BinaryOp::And).chain(either(BinaryOp::Or)).chain(either(BinaryOp::Sub)),
                ),
                Some(sign) => {
                    values.extend(body.offset(left).map(|(base, _)| base));
                    if sign == Signedness::Unsigned {
                        values.extend(either(BinaryOp::And).chain(either(BinaryOp::Or)));
                    }
                }
            }
        }
    }
    let sources = values.iter().filter_map(|&value| body.cast(value, CastOp::Trunc));
    sources.chain(values.iter().copied()).filter(|value| value.as_const().is_none()).collect()
}

/// Whether a later `assume` holds at `context`: control is sure to reach it, and `context` is not
/// just there to compute its condition.
fn holds_in_advance(body: Body, assume: InstId, context: InstId) -> bool {
    let function = body.function;
    let between: SmallVec<[InstId; MAX_LOOKAHEAD + 1]> =
        std::iter::successors(Some(context), |&inst| function.next_inst(inst))
            .take_while(|&inst| inst != assume)
            .take(MAX_LOOKAHEAD + 1)
            .collect();
    if !(1..=MAX_LOOKAHEAD).contains(&between.len())
        || !between.iter().all(|&inst| always_continues(body, inst))
        || function.operand(assume, 0) == context.into()
    {
        return false;
    }
    let mut ephemeral: SmallVec<[InstId; MAX_LOOKAHEAD + 1]> = smallvec![assume];
    for &inst in between.iter().rev() {
        let mut users = function.users(inst).peekable();
        if users.peek().is_some()
            && users.all(|user| ephemeral.contains(&user))
            && (inst == context || !may_write(body, inst))
        {
            ephemeral.push(inst);
        }
    }
    !ephemeral.contains(&context)
}

fn may_write(body: Body, inst: InstId) -> bool {
    let data = &body.function[inst];
    match (body.call(inst), data.op) {
        (Some(site), _) => site.memory_effects().writes(),
        (None, Op::Load(access)) => access.atomic.is_some() || data.flags.contains(Flags::VOLATILE),
        (None, _) => body.function.touches_memory(body.context, inst),
    }
}
