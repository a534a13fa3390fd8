//! What the mutator works out once for a function, so that no step has to walk it.

use cranelift_entity::SecondaryMap;
use irlens_analysis::DomTree;
use irlens_ir::{BlockId, Function, InstId, Op};

use crate::pads;
use crate::split::Split;

pub(super) struct Outline {
    /// For each block, one that dominates it. No split undoes a dominance between two old blocks,
    /// so the table from before the first step stays true, if ever less exact.
    dominators: SecondaryMap<BlockId, Option<BlockId>>,
    funclets: SecondaryMap<BlockId, Option<InstId>>,
}

impl Outline {
    pub(super) fn of(func: &Function) -> Self {
        let (tree, extents) = (DomTree::new(func), pads::funclets(func));
        let mut dominators = SecondaryMap::with_capacity(func.block_ids().len());
        let mut funclets = SecondaryMap::new();
        for block in func.blocks() {
            dominators[block] = tree.parent(block);
            // A block that funclets share cannot name the pad of any.
            for &member in extents[block].iter().filter(|&&it| tree.dominates(block, it)) {
                funclets[member] = func.pad(block);
            }
        }
        Self { dominators, funclets }
    }

    /// A block that dominates `block`, as near to it as is known.
    pub(super) fn above(&self, func: &Function, block: BlockId) -> Option<BlockId> {
        let mut predecessors = func.predecessors(block);
        match (predecessors.next(), predecessors.next()) {
            (only, None) => only,
            _ => self.dominators[block].or(Some(func.entry())),
        }
    }

    /// The pad of the funclet that `block` is in.
    pub(super) fn funclet(&self, block: BlockId) -> Option<InstId> {
        self.funclets[block]
    }

    /// Learns of the block that `split` added.
    pub(super) fn add(&mut self, func: &Function, split: &Split, new: BlockId) {
        let sibling = match *split {
            Split::Edge { to, .. } if func[func.terminator(new)].op == Op::Br => Some(to),
            Split::Predecessors { block, .. } => Some(block),
            Split::Before(_) | Split::Fuzzer { .. } | Split::Edge { .. } => self.above(func, new),
        };
        self.funclets[new] = sibling.and_then(|sibling| self.funclets[sibling]);
    }
}
