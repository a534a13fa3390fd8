//! Where a block may be cut.

use std::iter::successors;

use irlens_ir::{BlockId, CastOp, InstId, Op, Tail};

use super::Legality;
use crate::split::Refusal;

/// The place before an instruction, and what may be done there.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Point {
    /// The instruction.
    pub before: InstId,
    /// Whether the block may be cut here.
    pub plain: Result<(), Refusal>,
    /// Whether the fuzzer's split may be made here.
    pub fuzzer: Result<(), Refusal>,
}

impl Legality<'_> {
    /// Every point of `block` in order, with the answers of [`Self::check`], in linear time.
    pub fn points(&self, block: BlockId) -> Vec<Point> {
        let insts: Vec<_> = self.func.insts(block).collect();
        let repeat = self.first_unrepeatable(block, None);
        let is_culprit = |&inst: &InstId| repeat.is_some_and(|(culprit, _)| culprit == inst);
        let repeats_until = insts.iter().position(is_culprit).unwrap_or(insts.len());
        let mut moves = Ok(());
        let mut points = Vec::with_capacity(insts.len());
        for (index, &before) in insts.iter().enumerate().rev() {
            moves = self.check_move(before).and(moves);
            let plain = self.check_gap(before).and(moves);
            let repeats = repeat.filter(|_| index > repeats_until).map_or(Ok(()), |it| Err(it.1));
            points.push(Point { before, plain, fuzzer: plain.and(repeats) });
        }
        points.reverse();
        points
    }

    /// Whether `first` and all after it may move to a new block.
    pub(super) fn check_cut(&self, first: InstId) -> Result<(), Refusal> {
        self.check_gap(first)?;
        let mut tail = successors(Some(first), |&inst| self.func.next_inst(inst));
        tail.try_for_each(|inst| self.check_move(inst))
    }

    /// Whether all that precedes `before` may run again, where the fuzzer adds its back edge.
    pub(super) fn check_repeats(&self, before: InstId) -> Result<(), Refusal> {
        let culprit = self.first_unrepeatable(self.func.block_of(before), Some(before));
        culprit.map_or(Ok(()), |(_, refusal)| Err(refusal))
    }

    /// The first instruction of `block`, ahead of `end`, that the fuzzer's back edge may not repeat.
    fn first_unrepeatable(&self, block: BlockId, end: Option<InstId>) -> Option<(InstId, Refusal)> {
        let landing =
            self.callbr_landing(block).map(|call| (call, Refusal::CallBrLanding { call }));
        landing.or_else(|| self.first_foreign_token(block, end))
    }

    /// Whether anything at all may come between `inst` and what precedes it.
    pub(crate) fn check_gap(&self, inst: InstId) -> Result<(), Refusal> {
        let func = self.func;
        let block = func.block_of(inst);
        let last = func.terminator(block);
        if matches!(func[last].op, Op::CatchSwitch { .. }) {
            return Err(Refusal::CatchSwitchBlock { switch: last });
        }
        if func[inst].op == Op::Phi {
            // In a dead block that only enters itself, the one entry happens to name the first half.
            let fits =
                func.predecessors(block).eq([block]) && func.unwind_target(last) != Some(block);
            return if fits { Ok(()) } else { Err(Refusal::AmongPhis { phi: inst }) };
        }
        if func[inst].op.is_pad() {
            return Err(Refusal::AheadOfPad { pad: inst });
        }
        let Some(previous) = func.prev_inst(inst) else { return self.check_top(block) };
        let is_cast = func[previous].op == Op::Cast(CastOp::BitCast);
        let call = func.prev_inst(previous).filter(|_| is_cast).unwrap_or(previous);
        if func[call].op.call().is_some_and(|call| call.tail == Some(Tail::Must)) {
            return Err(Refusal::AfterMustTail { call });
        }
        match self.intrinsic(previous) {
            "llvm.experimental.deoptimize" => Err(Refusal::AfterDeoptimize { call: previous }),
            "llvm.amdgcn.cs.chain" => Err(Refusal::AfterChainCall { call: previous }),
            _ => Ok(()),
        }
    }

    /// Whether `block` may start with something else than it does.
    fn check_top(&self, block: BlockId) -> Result<(), Refusal> {
        let func = self.func;
        let first = func.first_inst(block).expect("a block has a terminator");
        let is_special =
            matches!(self.intrinsic(first), "llvm.amdgcn.unreachable" | "llvm.callbr.landingpad");
        if func[first].op != Op::Unreachable && !is_special {
            return Ok(());
        }
        func.predecessors(block).try_for_each(|from| self.check_callbr(from, block))
    }

    /// Whether `inst` may move to the second half of its block.
    pub(crate) fn check_move(&self, inst: InstId) -> Result<(), Refusal> {
        match self.intrinsic(inst) {
            "llvm.localescape" | "llvm.experimental.convergence.entry" => {
                Err(Refusal::LeavesEntry { call: inst })
            }
            _ if self.is_heart(inst) => Err(Refusal::HeartLeavesHeader { heart: inst }),
            _ => Ok(()),
        }
    }
}
