//! What convergence tokens forbid.
//!
//! A cycle may use a token from outside it only once: in its heart, a call of
//! `llvm.experimental.convergence.loop` in the one block by which the cycle is entered.

use irlens_analysis::DomTree;
use irlens_ir::{BlockId, InstId};

use super::Legality;
use crate::split::Refusal;

pub(super) const BUNDLE: &str = "convergencectrl";
const LOOP: &str = "llvm.experimental.convergence.loop";

impl<'a> Legality<'a> {
    /// Whether `inst` is the heart of a cycle. The same call outside any cycle is free to move.
    pub(super) fn is_heart(&self, inst: InstId) -> bool {
        let block = self.func.block_of(inst);
        self.has_tokens
            && self.intrinsic(inst) == LOOP
            && self.func.predecessors(block).any(|from| self.is_latch(from, block))
    }

    /// A block that takes both an entering edge and a back edge becomes an entry of the cycle.
    pub(super) fn check_keeps_heart(
        &self,
        block: BlockId,
        group: &[BlockId],
    ) -> Result<(), Refusal> {
        if self.has_tokens
            && let Some(heart) = self.func.insts(block).find(|&inst| self.is_heart(inst))
            && group.iter().any(|&from| self.is_latch(from, block))
            && group.iter().any(|&from| !self.dominators().dominates(block, from))
        {
            return Err(Refusal::HeartLeavesHeader { heart });
        }
        Ok(())
    }

    /// The first call in `block`, ahead of `end`, whose token a back edge would leave outside.
    pub(super) fn first_foreign_token(
        &self,
        block: BlockId,
        end: Option<InstId>,
    ) -> Option<(InstId, Refusal)> {
        if !self.has_tokens || self.back_edge(block).is_err() {
            return None;
        }
        let mut head = self.func.insts(block).take_while(|&inst| Some(inst) != end);
        let culprit = head.find_map(|user| {
            let bundle = self.func.call_site(self.context, user)?.bundle(BUNDLE)?;
            let token = bundle.first()?.value.as_inst()?;
            let is_foreign = self.func.block_of(token) != block && self.intrinsic(user) != LOOP;
            is_foreign.then_some((user, Refusal::TokenUsedInCycle { user, token }))
        });
        culprit.filter(|_| self.dominators().is_reachable(block))
    }

    /// Whether the edge from `from` closes a cycle that `header` dominates.
    pub(in crate::split) fn is_latch(&self, from: BlockId, header: BlockId) -> bool {
        self.dominators().is_reachable(from) && self.dominators().dominates(header, from)
    }

    fn dominators(&self) -> &DomTree<'a> {
        self.dominators.get_or_init(|| DomTree::new(self.func))
    }
}
