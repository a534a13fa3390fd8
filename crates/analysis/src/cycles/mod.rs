//! The cycle forest of LLVM's `GenericCycleInfo`, with every list in LLVM's order.
//!
//! A cycle's blocks are one slice of a shared list, so the forest takes linear room however deep
//! it is. The lists that can add up to more, entries and exits, are made only on demand.

mod discover;

use std::iter::successors;
use std::ops::Range;
use std::sync::OnceLock;

use cranelift_entity::PrimaryMap;
use foldhash::HashSet;
use irlens_ir::{BlockId, Function};

use crate::tree::Tree;

irlens_ir::ids! {
    /// A cycle. Cycles are numbered in the order of `print<cycles>`, each before those inside it.
    pub struct CycleId;
}

/// The cycles of a function, reducible or not. It borrows the function, so no edit can leave it or
/// its cache of exits stale:
///
/// ```compile_fail,E0502
/// fn edit(function: &mut irlens_ir::Function) {
///     let cycles = irlens_analysis::CycleInfo::new(function);
///     function.new_block();
///     cycles.iter().for_each(|cycle| drop(cycles.exits(cycle).to_vec()));
/// }
/// ```
pub struct CycleInfo<'f> {
    function: &'f Function,
    cycles: PrimaryMap<CycleId, Cycle>,
    /// Node 0 is the function, and the cycles follow.
    nesting: Tree,
    blocks: Vec<BlockId>,
    homes: Vec<Home>,
}

struct Cycle {
    /// Where its blocks are in the shared list. The first is the header.
    blocks: Range<usize>,
    is_reducible: bool,
    exits: OnceLock<Box<[BlockId]>>,
}

#[derive(Clone, Copy, Default)]
struct Home {
    is_reachable: bool,
    innermost: Option<CycleId>,
}

fn node_of(cycle: Option<CycleId>) -> usize {
    cycle.map_or(0, |cycle| cycle.index() + 1)
}

fn cycle_at(node: usize) -> Option<CycleId> {
    node.checked_sub(1).map(CycleId::at)
}

impl<'f> CycleInfo<'f> {
    /// Finds the cycles in near-linear time.
    pub fn new(function: &'f Function) -> Self {
        discover::discover(function)
    }

    /// The function that was analysed.
    pub fn function(&self) -> &'f Function {
        self.function
    }

    /// All cycles, each followed by those inside it.
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = CycleId> + ExactSizeIterator + use<> {
        self.cycles.keys()
    }

    /// Whether a path leads from the entry to `block`. No other block is in a cycle.
    #[inline]
    pub fn is_reachable(&self, block: BlockId) -> bool {
        self.homes[block.index()].is_reachable
    }

    /// The smallest cycle that holds `block`.
    #[inline]
    pub fn innermost(&self, block: BlockId) -> Option<CycleId> {
        self.homes[block.index()].innermost
    }

    /// The cycle directly around `cycle`.
    #[inline]
    pub fn parent(&self, cycle: CycleId) -> Option<CycleId> {
        cycle_at(self.nesting.parent(node_of(Some(cycle)))?)
    }

    /// The cycles directly inside `cycle`.
    pub fn children(&self, cycle: CycleId) -> impl Iterator<Item = CycleId> {
        // Nodes are numbered in preorder, so a sibling follows the last descendant.
        let after = |node| node + self.nesting.size(node);
        let node = node_of(Some(cycle));
        let is_inside = move |child: &usize| *child < after(node);
        let first = Some(node + 1).filter(is_inside);
        successors(first, move |&child| Some(after(child)).filter(is_inside)).filter_map(cycle_at)
    }

    /// 1 for an outermost cycle.
    pub fn depth(&self, cycle: CycleId) -> usize {
        self.nesting.depth(node_of(Some(cycle)))
    }

    /// Whether `block` is in `cycle`, at any depth, in constant time.
    #[inline]
    pub fn contains(&self, cycle: CycleId, block: BlockId) -> bool {
        self.nesting.is_ancestor(node_of(Some(cycle)), node_of(self.innermost(block)))
    }

    /// The largest cycle that holds `inside` but not `outside`.
    pub fn outermost_between(&self, inside: BlockId, outside: BlockId) -> Option<CycleId> {
        self.outermost_where(inside, |cycle| !self.contains(cycle, outside))
    }

    /// The largest cycle around `block` that passes `test`, which must also pass all cycles inside
    /// one that it passes.
    pub(crate) fn outermost_where(
        &self,
        block: BlockId,
        test: impl Fn(CycleId) -> bool,
    ) -> Option<CycleId> {
        let innermost = self.innermost(block).filter(|&cycle| test(cycle));
        let is_last = |node| !self.nesting.parent(node).and_then(cycle_at).is_some_and(&test);
        cycle_at(self.nesting.climb(node_of(innermost), is_last))
    }

    /// The cycle whose header is `block`.
    #[inline]
    pub fn headed_by(&self, block: BlockId) -> Option<CycleId> {
        self.innermost(block).filter(|&cycle| self.header(cycle) == block)
    }

    /// The entry that the search met first.
    #[inline]
    pub fn header(&self, cycle: CycleId) -> BlockId {
        self.blocks(cycle)[0]
    }

    /// The blocks, with those of inner cycles. The header is the first.
    #[inline]
    pub fn blocks(&self, cycle: CycleId) -> &[BlockId] {
        &self.blocks[self.cycles[cycle].blocks.clone()]
    }

    /// Whether the header is the only entry.
    #[inline]
    pub fn is_reducible(&self, cycle: CycleId) -> bool {
        self.cycles[cycle].is_reducible
    }

    /// Whether `block` is in `cycle` and has a reachable predecessor outside it.
    pub fn is_entry(&self, cycle: CycleId, block: BlockId) -> bool {
        let is_outside = |pred| self.is_reachable(pred) && !self.contains(cycle, pred);
        self.contains(cycle, block) && self.function.predecessors(block).any(is_outside)
    }

    /// The entries, of which the header is the first.
    pub fn entries(&self, cycle: CycleId) -> impl Iterator<Item = BlockId> {
        let blocks = self.blocks(cycle);
        let candidates = if self.is_reducible(cycle) { &blocks[..1] } else { blocks };
        candidates.iter().copied().filter(move |&block| self.is_entry(cycle, block))
    }

    /// The blocks outside `cycle` that it branches to, as `getExitBlocks` lists them. They are
    /// computed on first use, and shared from then on.
    pub fn exits(&self, cycle: CycleId) -> &[BlockId] {
        self.cycles[cycle].exits.get_or_init(|| self.compute_exits(cycle).into())
    }

    /// What [`exits`](Self::exits) gives, without the cache.
    pub fn compute_exits(&self, cycle: CycleId) -> Vec<BlockId> {
        let mut seen = HashSet::default();
        let targets = self.blocks(cycle).iter().flat_map(|&block| self.function.successors(block));
        targets.filter(|&target| !self.contains(cycle, target) && seen.insert(target)).collect()
    }

    /// The blocks of `cycle` that branch out of it.
    pub fn exiting(&self, cycle: CycleId) -> impl Iterator<Item = BlockId> {
        self.blocks(cycle).iter().copied().filter(move |&block| {
            self.function.successors(block).any(|target| !self.contains(cycle, target))
        })
    }

    /// The only block from which `cycle` is entered, if it ends in a plain branch to the header
    /// alone, so that code can be hoisted into it.
    pub fn preheader(&self, cycle: CycleId) -> Option<BlockId> {
        use irlens_ir::Op::{Br, IndirectBr, Switch};
        let function = self.function;
        let preds = function.predecessors(self.header(cycle));
        let mut outside = preds.filter(|&pred| !self.contains(cycle, pred));
        let block = outside.next().filter(|_| self.is_reducible(cycle))?;
        let is_plain = matches!(function[function.terminator(block)].op, Br | Switch | IndirectBr);
        (is_plain && function.successors(block).len() == 1 && outside.next().is_none())
            .then_some(block)
    }
}
