//! The other steps of SimplifyCFG that would change a join or its arms before sinking sees them.
//! These are forecasts: irlens does not take the steps, and LLVM weighs some with a target's costs.

use irlens_ir::{BinaryOp, BlockId, CastOp, Context, Function, InstId, Op};

use super::attempt::Rules;
use super::legality::{check_alike, check_kind};
use super::speculation::is_speculatable;
use super::{Attempt, Body, target_of};
use crate::query::only_predecessor;

/// LLVM's `-two-entry-phi-node-folding-threshold`, in simple instructions.
const SELECT_BUDGET: usize = 4;
/// The most phis that LLVM turns into selects at once.
const SELECT_PHIS: usize = 3;
/// How many empty arms are examined, so that a wide join stays linear.
const EMPTY_ARMS: usize = 4;

/// A step that comes first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EarlierStep {
    /// Nothing leads to this arm, so it is deleted.
    Unreachable(BlockId),
    /// This branch to an arm tests a constant, so it is folded.
    ConstantBranch(InstId),
    /// This arm only passes control on, so its predecessors are led straight to the join.
    Forwarding(BlockId),
    /// This arm is the only successor of its only predecessor, so the two become one.
    Continuation {
        /// The arm.
        arm: BlockId,
        /// Its predecessor.
        of: BlockId,
    },
    /// Every arm starts with the same instruction, which is hoisted.
    Hoist {
        /// The first arm's copy.
        inst: InstId,
        /// The block that branches to the arms.
        into: BlockId,
    },
    /// The two arms of this branch are cheap enough to run both, and the phis become selects.
    Select(InstId),
}

impl Attempt {
    /// The first instance of each kind of step that would change this attempt.
    pub fn earlier_steps(&self, context: &Context, func: &Function) -> Vec<EarlierStep> {
        let body = Body { context, func };
        let arms = self.arms.iter().copied().filter(|&arm| arm != func.entry() && arm != self.join);
        let entered = arms.clone().filter_map(|arm| Some((arm, only_predecessor(func, arm)?)));
        let is_empty = |&arm: &BlockId| func.first_non_phi(arm) == Some(func.terminator(arm));
        let is_constant = |&branch: &InstId| {
            matches!(func[branch].op, Op::Br | Op::Switch)
                && func
                    .operand(branch, 0)
                    .as_const()
                    .is_some_and(|id| context[id].as_int().is_some())
        };
        let fork = self.fork(func);
        let steps = [
            arms.clone()
                .find(|&arm| func.predecessors(arm).next().is_none())
                .map(EarlierStep::Unreachable),
            entered
                .clone()
                .map(|(_, from)| func.terminator(from))
                .find(is_constant)
                .map(EarlierStep::ConstantBranch),
            entered
                .clone()
                .find(|&(_, of)| target_of(func, of).is_some())
                .map(|(arm, of)| EarlierStep::Continuation { arm, of }),
            arms.filter(is_empty)
                .take(EMPTY_ARMS)
                .find(|&arm| self.can_skip(func, arm))
                .map(EarlierStep::Forwarding),
            fork.and_then(|into| Some(EarlierStep::Hoist { inst: self.common_head(body)?, into })),
            fork.map(|fork| func.terminator(fork))
                .filter(|&branch| self.is_select(body, branch))
                .map(EarlierStep::Select),
        ];
        steps.into_iter().flatten().collect()
    }

    /// The block whose branch or switch leads to each arm and nowhere else, and alone does so.
    fn fork(&self, func: &Function) -> Option<BlockId> {
        let [first, _, ..] = self.arms[..] else { return None };
        let fork = only_predecessor(func, first)?;
        let is_whole = matches!(func[func.terminator(fork)].op, Op::Br | Op::Switch)
            && func.successors(fork).len() == self.arms.len()
            && self.arms.iter().all(|&arm| only_predecessor(func, arm) == Some(fork));
        is_whole.then_some(fork)
    }

    /// An empty arm stays where it tells a phi of the join which of two ways a predecessor took, or
    /// where its own phis are needed further on.
    fn can_skip(&self, func: &Function, arm: BlockId) -> bool {
        let sources: foldhash::HashSet<_> = func.predecessors(arm).collect();
        let is_unambiguous = |phi| {
            let through_arm = func.incoming(phi).find(|entry| entry.1 == arm).map(|entry| entry.0);
            func.incoming(phi)
                .all(|(value, from)| !sources.contains(&from) || Some(value) == through_arm)
        };
        let only_passes_on = |phi| func.uses(phi).all(|slot| func[slot].incoming == Some(arm));
        !sources.is_empty()
            && func.phis(self.join).all(is_unambiguous)
            && func.phis(arm).all(only_passes_on)
    }

    fn common_head(&self, body: Body) -> Option<InstId> {
        let heads: Vec<_> = self.arms.iter().filter_map(|&arm| body.func.first_inst(arm)).collect();
        let is_like_first = |&inst: &InstId| {
            check_kind(body, inst).is_ok()
                && check_alike(body, [heads[0], inst], Rules::Llvm22).is_ok()
        };
        let is_common = !body.func[heads[0]].op.is_terminator()
            && heads.iter().all(is_like_first)
            && !(0..body.func.operand_slots(heads[0]).len())
                .any(|index| body.differs(&heads, index));
        is_common.then_some(heads[0])
    }

    fn is_select(&self, body: Body, branch: InstId) -> bool {
        let func = body.func;
        let insts = self.arms.iter().flat_map(|&arm| func.insts(arm));
        let mut work = insts.filter(|&inst| !func[inst].op.is_terminator());
        let spend = |left: usize, inst| {
            let is_movable = is_speculatable(body, inst) && func.uses(inst).next().is_some();
            left.checked_sub(price(body, inst)).filter(|_| is_movable)
        };
        func[branch].op == Op::Br
            && self.bypass.is_none()
            && (1..=SELECT_PHIS).contains(&func.phis(self.join).count())
            && work.try_fold(SELECT_BUDGET, spend).is_some()
    }
}

/// What most targets charge for `inst`, in simple instructions.
fn price(body: Body, inst: InstId) -> usize {
    use BinaryOp::{FDiv, FRem, SDiv, SRem, UDiv, URem};
    match body.func[inst].op {
        Op::Binary(UDiv | SDiv | URem | SRem | FDiv | FRem) | Op::Load(_) => SELECT_BUDGET,
        Op::Cast(CastOp::Trunc | CastOp::BitCast | CastOp::PtrToInt | CastOp::IntToPtr) => 0,
        Op::Gep(_) if body.func.operands(inst).skip(1).all(|index| index.as_const().is_some()) => 0,
        Op::ExtractValue(_) | Op::Freeze => 0,
        _ => 1,
    }
}
