//! The shapes of loops and their phis.

use irlens_ir::{ApInt, BinaryOp, BlockId, Flags, InstId, Op, Value};
use smallvec::SmallVec;

use super::Prover;
use super::conditions::{MAX_EDGES, tested_by};
use super::terms::bits;

/// A phi to which every trip adds the same constant.
pub(super) struct Counter {
    pub start: Value,
    pub step: ApInt,
    /// Those of an `add` of the step.
    pub flags: Flags,
}

type Blocks = SmallVec<[BlockId; 2]>;

impl Prover<'_> {
    /// The reachable predecessors of `block` that it does not dominate, and those that it does.
    pub(super) fn edges_into(&self, block: BlockId) -> Option<(Blocks, Blocks)> {
        let mut all: Blocks = self.body.function.predecessors(block).take(MAX_EDGES + 1).collect();
        if all.len() > MAX_EDGES {
            return None;
        }
        all.retain(|from| self.dominators.is_reachable(*from));
        all.sort_unstable();
        all.dedup();
        Some(all.into_iter().partition(|&from| !self.dominators.dominates(block, from)))
    }

    /// What `phi` takes from each of `blocks`, if that is one value.
    pub(super) fn common_entry(&self, phi: InstId, blocks: &[BlockId]) -> Option<Value> {
        let mut entries = blocks.iter().map(|&from| self.body.entry(phi.into(), from));
        entries.next()?.filter(|&first| entries.all(|other| other == Some(first)))
    }

    pub(super) fn counter(&self, phi: InstId) -> Option<Counter> {
        let function = self.body.function;
        let steps = |next| function.operands(next).next() == Some(phi.into());
        if function[phi].op != Op::Phi
            || !function.operands(phi).filter_map(Value::as_inst).any(steps)
        {
            return None;
        }
        let (entries, latches) = self.edges_into(function.block_of(phi))?;
        let next = self.common_entry(phi, &latches)?;
        let (start, inst) = (self.common_entry(phi, &entries)?, next.as_inst()?);
        let mut flags = function[inst].flags;
        let step = match function[inst].op {
            _ if !steps(inst) => return None,
            Op::Gep(source) => {
                let step = self.body.distance(
                    source,
                    function.operands(inst).skip(1),
                    bits(self.body, next)?,
                )?;
                flags.set(
                    Flags::NUW,
                    flags.intersects(Flags::NUW | Flags::NUSW) && !step.is_negative(),
                );
                step
            }
            Op::Binary(BinaryOp::Sub) => {
                flags = Flags::empty();
                -&self.body.int(function.operand(inst, 1))?
            }
            _ => self.body.offset(next)?.1,
        };
        Some(Counter { start, step, flags })
    }

    /// Poison from outside the function could as well be a number, so it does not count. A phi is
    /// safe if a branch has just compared each of its other entries.
    pub(super) fn is_never_poison(&self, value: Value) -> bool {
        let body = self.body;
        let is_input =
            |value| body.op(value).is_none_or(|op| matches!(op, Op::Load(_) | Op::Freeze));
        let is_compared = |(value, from)| {
            let compare = tested_by(body, from).and_then(|test| body.compare(test));
            is_input(value) || compare.is_some_and(|(_, operands)| operands.contains(&value))
        };
        let phi = value.as_inst().filter(|&inst| body.function[inst].op == Op::Phi);
        is_input(value) || phi.is_some_and(|phi| body.function.incoming(phi).all(is_compared))
    }
}
