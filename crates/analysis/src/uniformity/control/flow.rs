//! The graph on which the paths from a divergent branch are followed.
//!
//! A *region* is the function, or a reducible cycle with only reducible ones around it. Threads
//! that stay in it meet again at its header, so paths are followed in one region at a time, where
//! an inner region is a single node: its header. Blocks of other cycles are *tangled*, and keep
//! their real edges. A *tangle* is a largest such cycle.

use std::ops::Range;

use cranelift_entity::{EntitySet, SecondaryMap};
use irlens_ir::{BlockId, Function};
use smallvec::SmallVec;

use super::escapes::Escape;
use crate::search::Search;
use crate::{CycleId, CycleInfo, DomTree};

/// A node is skipped over if it has at most this many targets. Copying them then stays linear.
const FEW_TARGETS: usize = 8;

pub(super) struct Flow<'a> {
    pub function: &'a Function,
    pub cycles: &'a CycleInfo<'a>,
    pub dominators: DomTree<'a>,
    /// A topological order in which each cycle is a range that ends with its header.
    positions: SecondaryMap<BlockId, usize>,
    /// The smallest region that is or holds each cycle. `None` is the function.
    regions: SecondaryMap<CycleId, Option<CycleId>>,
    tangles: SecondaryMap<CycleId, Option<CycleId>>,
    /// The exits of each region that are in the region around it. No edge is in two of these lists.
    landings: SecondaryMap<CycleId, Blocks>,
    nodes: SecondaryMap<BlockId, Node>,
}

type Blocks = SmallVec<[BlockId; 4]>;

#[derive(Clone, Default)]
struct Node {
    /// Where paths go on within the region, from this node or from those that it skips.
    targets: Blocks,
    /// Nodes that it dominates. No other path can join there, so they need no visit.
    skipped: Blocks,
}

impl<'a> Flow<'a> {
    /// Without `has_regions`, every cycle is tangled, as it is for LLVM.
    pub fn new(cycles: &'a CycleInfo<'a>, has_regions: bool) -> Self {
        let function = cycles.function();
        let mut flow = Self {
            function,
            cycles,
            dominators: DomTree::new(function),
            positions: SecondaryMap::new(),
            regions: SecondaryMap::new(),
            tangles: SecondaryMap::new(),
            landings: SecondaryMap::new(),
            nodes: SecondaryMap::new(),
        };
        for cycle in cycles.iter().filter(|_| has_regions) {
            let parent = cycles.parent(cycle);
            let outer = parent.and_then(|parent| flow.regions[parent]);
            let is_region = outer == parent && cycles.is_reducible(cycle);
            flow.regions[cycle] = if is_region { Some(cycle) } else { outer };
            let outer_tangle = parent.and_then(|parent| flow.tangles[parent]);
            flow.tangles[cycle] = outer_tangle.or(Some(cycle)).filter(|_| !is_region);
        }
        let order = flow.arrange();
        flow.connect(&order);
        flow.skip_dominated(&order);
        flow
    }

    /// Sets the positions, and returns the reachable blocks in their order.
    fn arrange(&mut self) -> Vec<BlockId> {
        let cycles = self.cycles;
        // The search that found the cycles meets each at its header.
        let blocks = Search::last_successor_first(self.function).reverse_postorder();
        let mut order = blocks.clone();
        let mut next_free = vec![0; cycles.iter().len() + 1];
        let slot = |cycle: Option<CycleId>| cycle.map_or(0, |cycle| cycle.index() + 1);
        for block in blocks {
            let (around, size) = match cycles.headed_by(block) {
                Some(cycle) => {
                    next_free[slot(Some(cycle))] = next_free[slot(cycles.parent(cycle))];
                    (cycles.parent(cycle), cycles.blocks(cycle).len())
                }
                None => (cycles.innermost(block), 1),
            };
            next_free[slot(around)] += size;
            self.positions[block] = next_free[slot(around)] - 1;
            order[self.positions[block]] = block;
        }
        order
    }

    fn connect(&mut self, order: &[BlockId]) {
        for &from in order {
            for to in self.function.successors(from) {
                match self.cycles.outermost_between(from, to) {
                    Some(left) if self.is_region(left) => self.landings[left].push(to),
                    _ if self.is_tangled(from) || self.cycles.headed_by(from).is_some() => {}
                    _ => self.nodes[from].targets.push(to),
                }
            }
            // A header comes after the rest of its cycle, so the list is complete.
            if let Some(cycle) = self.cycles.headed_by(from) {
                drop_repeats(&mut self.landings[cycle]);
                self.nodes[from].targets = self.landings[cycle].clone();
            }
        }
    }

    /// Without this, each of many early returns would follow the whole rest of the function.
    fn skip_dominated(&mut self, order: &[BlockId]) {
        let mut is_skipped = EntitySet::new();
        for &block in order.iter().rev() {
            let mut pending = std::mem::take(&mut self.nodes[block].targets);
            let mut node = Node::default();
            while let Some(target) = pending.pop() {
                let onward = &self.nodes[target].targets;
                let is_plain = onward.len() <= FEW_TARGETS && !self.is_tangled(target);
                if !is_plain || !self.dominators.strictly_dominates(block, target) {
                    node.targets.push(target);
                } else if is_skipped.insert(target) {
                    node.skipped.push(target);
                    pending.extend_from_slice(onward);
                }
            }
            drop_repeats(&mut node.targets);
            self.nodes[block] = node;
        }
    }

    pub fn position(&self, block: BlockId) -> usize {
        self.positions[block]
    }

    /// The positions of the blocks of `cycle`.
    pub fn span(&self, cycle: CycleId) -> Range<usize> {
        let end = self.positions[self.cycles.header(cycle)] + 1;
        end - self.cycles.blocks(cycle).len()..end
    }

    /// The positions of the blocks that `node` stands for.
    pub fn extent(&self, node: BlockId) -> Range<usize> {
        let own = self.positions[node]..self.positions[node] + 1;
        self.collapsed(node).map_or(own, |cycle| self.span(cycle))
    }

    /// The reducible cycle that `node` heads. Paths go from it straight to the cycle's exits.
    pub fn collapsed(&self, node: BlockId) -> Option<CycleId> {
        self.cycles.headed_by(node).filter(|&cycle| self.cycles.is_reducible(cycle))
    }

    /// The smallest region that is or holds `cycle`.
    pub fn region(&self, cycle: Option<CycleId>) -> Option<CycleId> {
        self.regions[cycle?]
    }

    pub fn is_region(&self, cycle: CycleId) -> bool {
        self.regions[cycle] == Some(cycle)
    }

    pub fn is_tangled(&self, block: BlockId) -> bool {
        self.cycles.innermost(block).is_some_and(|cycle| !self.is_region(cycle))
    }

    /// The tangle that holds `block`. There are none without regions.
    pub fn tangle(&self, block: BlockId) -> Option<CycleId> {
        self.tangles[self.cycles.innermost(block)?]
    }

    /// Where paths go on after a region or a tangle.
    pub fn landings(&self, cycle: CycleId) -> &[BlockId] {
        if self.is_region(cycle) { &self.landings[cycle] } else { self.cycles.exits(cycle) }
    }

    pub fn skipped(&self, node: BlockId) -> &[BlockId] {
        &self.nodes[node].skipped
    }

    /// Where paths go on from `node`. Only a tangled one has targets outside its region.
    pub fn targets(&self, node: BlockId) -> impl Iterator<Item = BlockId> {
        let (listed, has_real_edges) = match self.collapsed(node) {
            _ if !self.is_tangled(node) => (&self.nodes[node].targets[..], false),
            Some(cycle) => (self.cycles.exits(cycle), false),
            None => (&[][..], true),
        };
        let real = has_real_edges.then(|| self.function.successors(node));
        listed.iter().copied().chain(real.into_iter().flatten())
    }

    /// Files `item` under `from`, if `to` is outside a cycle around `from`.
    pub fn escape<T>(&self, from: BlockId, to: BlockId, item: T) -> Option<Escape<T>> {
        let depth = self.cycles.depth(self.cycles.outermost_between(from, to)?) - 1;
        Some(Escape { position: self.positions[from], depth, item })
    }
}

fn drop_repeats(blocks: &mut Blocks) {
    blocks.sort_unstable();
    blocks.dedup();
}
