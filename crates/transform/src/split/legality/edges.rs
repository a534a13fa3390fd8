//! Which edges may be redirected to a new block.

use foldhash::HashSet;
use irlens_ir::{BlockId, ConstKind, Constant, Function, InstId, Op, Type, TypeId};

use super::Legality;
use crate::split::{EdgeKind, Refusal, Split};

/// Whether the edges that `split` names are in `func`.
pub(in crate::split) fn check_edges_exist(func: &Function, split: &Split) -> Result<(), Refusal> {
    let missing = match *split {
        Split::Before(_) | Split::Fuzzer { .. } => None,
        Split::Edge { from, to } => {
            func.successors(from).all(|successor| successor != to).then_some((from, to))
        }
        Split::Predecessors { block, ref moved } if moved.is_empty() => {
            return Err(Refusal::NoPredecessors { block });
        }
        Split::Predecessors { block, ref moved } => {
            let known: HashSet<_> = func.predecessors(block).collect();
            moved.iter().find(|from| !known.contains(from)).map(|&from| (from, block))
        }
    };
    missing.map_or(Ok(()), |(from, to)| Err(Refusal::NoSuchEdge { from, to }))
}

impl Legality<'_> {
    /// The answer of [`Self::check`] for each edge out of `from`, in linear time.
    pub fn edges(&self, from: BlockId) -> impl Iterator<Item = Result<(), Refusal>> {
        self.func.successors(from).map(move |to| self.check_edge(from, to))
    }

    pub(super) fn check_edge(&self, from: BlockId, to: BlockId) -> Result<(), Refusal> {
        let func = self.func;
        let branch = func.terminator(from);
        match (EdgeKind::of(func, from, to), func.pad(to)) {
            (EdgeKind::OnlyWayOut, _) => self.check_cut(branch),
            (EdgeKind::Critical, Some(pad)) => Err(Refusal::UnwindEdge { branch, pad }),
            (EdgeKind::Critical, None) => self.check_redirect(from, to),
            (EdgeKind::OnlyWayIn, Some(switch)) if func[switch].op.is_terminator() => {
                Err(Refusal::CatchSwitchBlock { switch })
            }
            // LLVM 22 redirects this edge even from an `indirectbr`. That is harmless only if no
            // `blockaddress` can still send the jump to the old block.
            (EdgeKind::OnlyWayIn, _) if self.is_address_taken(to) => self.check_redirect(from, to),
            (EdgeKind::OnlyWayIn, _) => self.check_callbr(from, to),
        }
    }

    pub(super) fn check_predecessors(
        &self,
        block: BlockId,
        moved: &[BlockId],
    ) -> Result<(), Refusal> {
        let func = self.func;
        moved.iter().try_for_each(|&from| self.check_redirect(from, block))?;
        let Some(pad) = func.pad(block) else { return self.check_keeps_heart(block, moved) };
        if !matches!(func[pad].op, Op::LandingPad { .. }) {
            return Err(Refusal::FuncletPad { pad });
        }
        let chosen: HashSet<_> = moved.iter().collect();
        let others: Vec<_> = func.predecessors(block).filter(|it| !chosen.contains(it)).collect();
        if let Some(user) = func.users(pad).next()
            && func[pad].ty == TypeId::TOKEN
            && !others.is_empty()
        {
            return Err(Refusal::TokenThroughPhi { pad, user });
        }
        self.check_keeps_heart(block, moved)?;
        self.check_keeps_heart(block, &others)
    }

    /// Whether the terminator of `from` may name a new block in place of `target`.
    pub(in crate::split) fn check_redirect(
        &self,
        from: BlockId,
        target: BlockId,
    ) -> Result<(), Refusal> {
        let branch = self.func.terminator(from);
        if self.func[branch].op == Op::IndirectBr {
            return Err(Refusal::IndirectBranch { branch, target });
        }
        self.check_callbr(from, target)
    }

    /// An edge of a `callbr` may be split, unless its target has to start with something special.
    pub(super) fn check_callbr(&self, from: BlockId, target: BlockId) -> Result<(), Refusal> {
        if let Some(call) = self.callbr_landing(target) {
            return Err(Refusal::CallBrLanding { call });
        }
        let branch = self.func.terminator(from);
        if self.intrinsic(branch) == "llvm.amdgcn.kill"
            && self.func.successors(from).nth(1) == Some(target)
        {
            return Err(Refusal::CallBrTarget { branch, target });
        }
        Ok(())
    }

    /// The call that `block` starts with, if it picks up the outputs of an `asm goto`.
    pub(super) fn callbr_landing(&self, block: BlockId) -> Option<InstId> {
        self.func
            .first_inst(block)
            .filter(|&first| self.intrinsic(first) == "llvm.callbr.landingpad")
    }

    fn is_address_taken(&self, block: BlockId) -> bool {
        let (context, global) = (self.context, self.func.global);
        let kind = ConstKind::BlockAddress(global, block);
        let ty = context.types.find(&Type::Ptr(context[global].address_space));
        ty.and_then(|ty| context.constants.find(&Constant { ty, kind })).is_some()
    }
}
