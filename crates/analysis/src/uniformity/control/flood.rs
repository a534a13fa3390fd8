//! Finds where disjoint paths from one fork meet, within one region.
//!
//! Each way out of the fork carries its own label forwards in topological order. A block that gets
//! two labels is a join, and starts a new label (Rosemann, Moll and Hack, "An abstract
//! interpretation for SPMD divergence on reducible control flow graphs", 2021). The flood ends
//! because a block's label changes twice at most: to another block's, then to its own.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use cranelift_entity::SecondaryMap;
use irlens_ir::BlockId;

use super::flow::Flow;
use super::frontiers::{Frontier, Frontiers, WIDEST};
use crate::CycleId;

/// Where threads part.
#[derive(Clone, Copy)]
pub(super) struct Fork {
    /// The branch's block, or the header of a cycle that is left by several exits.
    pub block: BlockId,
    /// The smallest cycle around the branch, or around the cycle that is left.
    pub around: Option<CycleId>,
}

/// The state of the last flood. Its memory is kept for the next.
#[derive(Default)]
pub(super) struct Flood {
    /// Whether it goes round an irreducible cycle as LLVM's does, even after all paths have met.
    runs_on: bool,
    /// Whether it has [`crate::Oversight::HeaderBranch`].
    skips_header: bool,
    marks: SecondaryMap<BlockId, Mark>,
    queue: BinaryHeap<Reverse<(usize, BlockId)>>,
    region: Option<CycleId>,
    /// Whether a tangled block has passed a label out of the region.
    has_leaked: bool,
    /// The label that all threads which stay in the region end up with.
    last_label: Option<BlockId>,
    /// The blocks with a label.
    pub reached: Vec<BlockId>,
    /// The joins, perhaps with repeats.
    pub joins: Vec<BlockId>,
    /// Exits of tangled reducible cycles that got another label than their header.
    pub exits: Vec<BlockId>,
    /// Whether the paths met before any could go round or leave the cycle around the fork.
    pub is_local: bool,
    /// The labels passed on by all floods so far.
    pub work: usize,
}

#[derive(Clone, Copy, Default)]
struct Mark {
    label: Option<BlockId>,
    is_queued: bool,
}

impl Flood {
    pub fn new(runs_on: bool, skips_header: bool) -> Self {
        Self { runs_on, skips_header, ..Self::default() }
    }

    /// With `earlier` frontiers, it leaves out what a flood that had one of them went on to find.
    pub fn run(
        &mut self,
        flow: &Flow<'_>,
        fork: Fork,
        ways: &[BlockId],
        mut earlier: Option<&mut Frontiers>,
    ) {
        self.reset(flow.region(fork.around));
        for &way in ways {
            self.pass(flow, way, way);
        }
        let cycles = flow.cycles;
        let knot = irreducible_nest(flow, fork.around);
        let mut is_dominated = true;
        while let Some(Reverse((_, block))) = self.queue.pop() {
            self.marks[block].is_queued = false;
            self.last_label = self.label(block);
            let is_inside = |cycle| cycles.contains(cycle, block);
            if self.queue.is_empty() {
                self.is_local = is_dominated
                    && !(self.has_leaked || self.runs_on)
                    && fork.around.is_some_and(is_inside);
                // In an irreducible cycle, the last label can come round to meet earlier ones.
                let can_return = knot.is_some_and(is_inside) && !self.is_local;
                if !(can_return || self.has_leaked && flow.is_tangled(block)) {
                    break;
                }
            }
            is_dominated &= flow.dominators.strictly_dominates(fork.block, block);
            self.visit(flow, fork, block);
            if let Some(earlier) = &mut earlier
                && let Some(last_label) =
                    self.frontier(flow, block).and_then(|it| earlier.outcome(it))
            {
                self.queue.clear();
                self.last_label = last_label;
            }
        }
        earlier.into_iter().for_each(|earlier| earlier.finish(self.last_label));
    }

    /// The frontier after a visit to `block`. `None` where the rest of the flood is short, or
    /// depends on more, as it does in the middle of a tangle.
    fn frontier(&self, flow: &Flow<'_>, block: BlockId) -> Option<Frontier> {
        if self.has_leaked || !(2..=WIDEST).contains(&self.queue.len()) {
            return None;
        }
        let tangle = flow.tangle(block);
        let entry = |&Reverse((_, queued)): &_| {
            let is_fresh = tangle.is_none() || flow.tangle(queued) != tangle;
            Some((queued, self.label(queued).filter(|_| is_fresh)?))
        };
        let mut frontier: Frontier = self.queue.iter().map(entry).collect::<Option<_>>()?;
        frontier.sort_unstable();
        Some(frontier)
    }

    fn reset(&mut self, region: Option<CycleId>) {
        for block in self.reached.drain(..) {
            self.marks[block] = Mark::default();
        }
        self.joins.clear();
        self.exits.clear();
        (self.region, self.has_leaked, self.is_local) = (region, false, false);
    }

    fn visit(&mut self, flow: &Flow<'_>, fork: Fork, block: BlockId) {
        let collapsed = flow.collapsed(block);
        // Back at the fork, threads part again. Only a header says something new: those that
        // stayed in its cycle have met, and can take any exit.
        if block == fork.block && (collapsed.is_none() || self.skips_header) {
            return;
        }
        let is_leaving = collapsed.is_some_and(|cycle| flow.cycles.contains(cycle, fork.block));
        let label = self.label(block).expect("a queued block has a label");
        for target in flow.targets(block) {
            if self.pass(flow, target, label) {
                if is_leaving {
                    self.exits.push(target);
                } else {
                    self.joins.push(target);
                }
            }
        }
    }

    /// Gives `label` to `block`. Returns whether it had another.
    fn pass(&mut self, flow: &Flow<'_>, block: BlockId, label: BlockId) -> bool {
        self.work += 1;
        let old = self.label(block);
        if old == Some(label) {
            return false;
        }
        if old.is_none() {
            self.reached.push(block);
        }
        if !self.is_in_region(flow, block) {
            self.has_leaked = true;
        } else if old != Some(block) && !std::mem::replace(&mut self.marks[block].is_queued, true) {
            self.queue.push(Reverse((flow.position(block), block)));
        }
        self.marks[block].label = Some(if old.is_some() { block } else { label });
        old.is_some()
    }

    fn is_in_region(&self, flow: &Flow<'_>, block: BlockId) -> bool {
        self.region.is_none_or(|region| flow.cycles.contains(region, block))
    }

    pub fn label(&self, block: BlockId) -> Option<BlockId> {
        self.marks[block].label
    }

    /// The nodes of the region that some threads can be at while others are not.
    pub fn apart(&self, flow: &Flow<'_>) -> impl Iterator<Item = BlockId> {
        // A block that is still marked as queued was left to an earlier flood.
        let is_apart = |block| {
            let Mark { label, is_queued } = self.marks[block];
            !is_queued && label != self.last_label && self.is_in_region(flow, block)
        };
        self.reached.iter().copied().filter(move |&block| is_apart(block))
    }
}

/// The largest cycle such that it, `cycle` and all between are irreducible.
fn irreducible_nest(flow: &Flow<'_>, cycle: Option<CycleId>) -> Option<CycleId> {
    let outwards = std::iter::successors(cycle, |&cycle| flow.cycles.parent(cycle));
    outwards.take_while(|&cycle| !flow.cycles.is_reducible(cycle)).last()
}
