//! The rules for irreducible cycles, after "Convergence and Uniformity" in LLVM's documentation.
//!
//! Threads meet again at a cycle's header, but any entry of an irreducible cycle could be that.
//! Where the choice matters, the cycle is *assumed divergent*.

use std::iter::successors;

use irlens_ir::BlockId;

use super::flood::Fork;
use super::{Control, Effect};
use crate::CycleId;

/// In a cycle assumed divergent that has more blocks than this, branches are not followed one by
/// one, which is quadratic. Its values are divergent already, and all its exits are taken to be.
pub(super) const LARGE_CYCLE: usize = 256;

/// Each cycle that is scattered costs its size. After this many, a whole tangle is assumed at once.
const MOST_SCATTERED: usize = 32;

/// So is a tangle whose irreducible cycles around one branch have more blocks than this in sum.
const LARGEST_NEST: usize = 1 << 21;

impl Control<'_> {
    /// The cycle to assume divergent because paths from `fork` meet at `join`.
    pub(super) fn cycle_upset_by(&self, fork: BlockId, join: BlockId) -> Option<CycleId> {
        let (cycles, dominators) = (self.flow.cycles, &self.flow.dominators);
        let is_irreducible = |cycle: &CycleId| !cycles.is_reducible(*cycle);
        let entered = cycles.outermost_between(join, fork);
        let common = entered.map_or(cycles.innermost(join), |cycle| cycles.parent(cycle));
        // From inside, paths can pass another entry unless the fork or the header dominates the join.
        let from_inside =
            common.filter(is_irreducible).filter(|_| !dominators.strictly_dominates(fork, join));
        let bypassed = successors(from_inside, |&cycle| cycles.parent(cycle))
            .take_while(|&cycle| !dominators.strictly_dominates(cycles.header(cycle), join));
        bypassed.last().or(entered.filter(is_irreducible))
    }

    pub(super) fn assume(&mut self, cycle: CycleId, join: BlockId) {
        if self.assumed.contains(cycle) {
            return;
        }
        let is_hurried = self.scattered.len() >= MOST_SCATTERED && self.is_large(cycle);
        let cycle = self.flow.tangle(join).filter(|_| is_hurried).unwrap_or(cycle);
        self.effects.push(Effect::Assumed { cycle, join });
        let mut stack = vec![cycle];
        while let Some(inner) = stack.pop() {
            if self.assumed.insert(inner) {
                stack.extend(self.flow.cycles.children(inner));
            }
        }
    }

    /// If only one of the `ways` from `block` stays in its large tangle, no paths can meet in there.
    /// The others are then its divergent exits, and the tangle needs no flood.
    pub(super) fn leave_large_tangle(&mut self, block: BlockId, ways: &[BlockId]) -> bool {
        let Some(tangle) = self.flow.tangle(block).filter(|&it| self.is_large(it)) else {
            return false;
        };
        let (staying, exits): (Vec<_>, Vec<_>) =
            ways.iter().partition(|&&way| self.flow.cycles.contains(tangle, way));
        if staying.iter().any(|&way: &BlockId| way != staying[0]) {
            return false;
        }
        for exit in exits {
            self.pending.push((block, exit));
            if self.flow.cycles.outermost_between(block, exit) == Some(tangle) {
                let joins = self.joins_beyond(tangle, exit);
                self.meet(block, &joins, Some(tangle));
            }
        }
        true
    }

    /// After a flood: an exit is divergent if it has another label than its cycle's header.
    pub(super) fn leave_irreducible_cycles(&mut self, fork: Fork) {
        if self.flood.is_local || self.unscattered_around(fork.block).is_some() {
            return;
        }
        let cycles = self.flow.cycles;
        let outwards = successors(fork.around, |&cycle| cycles.parent(cycle));
        let tangled = outwards.take_while(|&cycle| !self.flow.is_region(cycle));
        let nest: Vec<_> = tangled.filter(|&cycle| !cycles.is_reducible(cycle)).collect();
        let size: usize = nest.iter().map(|&cycle| cycles.blocks(cycle).len()).sum();
        if let Some(tangle) = self.flow.tangle(fork.block).filter(|_| size > LARGEST_NEST) {
            return self.assume(tangle, fork.block);
        }
        for cycle in nest {
            let staying = self.flood.label(cycles.header(cycle));
            let exits =
                cycles.exits(cycle).iter().filter(|&&exit| self.flood.label(exit) != staying);
            self.pending.extend(exits.map(|&exit| (fork.block, exit)));
            self.flood.work += cycles.exits(cycle).len();
        }
    }

    /// Lets threads leave the large assumed cycle around `block`, if there is one, by any exit.
    pub(super) fn scatter_large_cycles(&mut self, block: BlockId) {
        let cycles = self.flow.cycles;
        // Doing so can get a larger cycle assumed.
        while let Some(cycle) = self.unscattered_around(block) {
            self.scattered.insert(cycle);
            let fork = Fork { block: cycles.header(cycle), around: cycles.parent(cycle) };
            self.pending.extend(cycles.exits(cycle).iter().map(|&exit| (fork.block, exit)));
            self.part(fork, cycles.exits(cycle), self.flow.span(cycle));
        }
    }

    fn unscattered_around(&self, block: BlockId) -> Option<CycleId> {
        self.large_assumed_around(block).filter(|&cycle| !self.scattered.contains(&cycle))
    }

    pub(super) fn large_assumed_around(&self, block: BlockId) -> Option<CycleId> {
        let assumed = self.flow.cycles.outermost_where(block, |cycle| self.assumed.contains(cycle));
        assumed.filter(|&cycle| self.is_large(cycle))
    }

    pub(super) fn is_large(&self, cycle: CycleId) -> bool {
        !self.mode.is_model() && self.flow.cycles.blocks(cycle).len() > LARGE_CYCLE
    }
}
