//! The dominator tree.

use irlens_ir::{BlockId, Function};

use crate::search::Search;
use crate::semi_nca::dominator_tree;
use crate::tree::Tree;

/// Which blocks lie on every path from the entry to which. It borrows the function, so no edit can
/// leave it stale.
pub struct DomTree<'f> {
    function: &'f Function,
    search: Search,
    tree: Tree,
}

impl<'f> DomTree<'f> {
    /// Computes the tree in near-linear time.
    pub fn new(function: &'f Function) -> Self {
        let mut search = Search::new(function);
        search.visit(function.entry(), |block| function.successors(block).rev());
        let tree = dominator_tree(&search, |block| function.predecessors(block));
        Self { function, search, tree }
    }

    /// Whether a path leads from the entry to `block`.
    #[inline]
    pub fn is_reachable(&self, block: BlockId) -> bool {
        self.search.number(block).is_some()
    }

    /// The immediate dominator. The entry and unreachable blocks have none.
    #[inline]
    pub fn parent(&self, block: BlockId) -> Option<BlockId> {
        let parent = self.tree.parent(self.search.number(block)?)?;
        (parent != 0).then(|| self.search.block(parent))
    }

    /// Whether every path from the entry to `block` passes `dominator`, in constant time. So a
    /// block dominates itself, and everything dominates an unreachable block.
    #[inline]
    pub fn dominates(&self, dominator: BlockId, block: BlockId) -> bool {
        let Some(block) = self.search.number(block) else { return true };
        self.search.number(dominator).is_some_and(|above| self.tree.is_ancestor(above, block))
    }

    /// Whether `dominator` dominates `block` and is another block.
    #[inline]
    pub fn strictly_dominates(&self, dominator: BlockId, block: BlockId) -> bool {
        dominator != block && self.dominates(dominator, block)
    }

    /// Whether every path from the entry to `block` takes the edge `from` → `to`. One of several
    /// edges between the same two blocks dominates nothing.
    pub fn edge_dominates(&self, from: BlockId, to: BlockId, block: BlockId) -> bool {
        let mut ways_in = self
            .function
            .predecessors(to)
            .filter(|&pred| pred == from || !self.dominates(to, pred));
        self.dominates(to, block) && ways_in.next() == Some(from) && ways_in.next().is_none()
    }

    /// The reachable blocks with their depths, which start at 0, in the order of `print<domtree>`:
    /// each block is followed by those that it dominates.
    pub fn preorder(&self) -> impl DoubleEndedIterator<Item = (BlockId, usize)> {
        self.search.blocks_of(&self.tree)
    }

    /// The reachable blocks in LLVM's reverse postorder.
    pub fn reverse_postorder(&self) -> Vec<BlockId> {
        self.search.reverse_postorder()
    }
}
