//! The post-dominator tree, with the roots that LLVM chooses.

use std::marker::PhantomData;

use cranelift_entity::SecondaryMap;
use irlens_ir::{BlockId, Function};

use crate::search::Search;
use crate::semi_nca::dominator_tree;
use crate::tree::Tree;

/// Which blocks lie on every path from which to the function's end. A virtual exit follows each
/// root, and every block reaches a root.
pub struct PostDomTree<'f> {
    function: PhantomData<&'f Function>,
    roots: Vec<BlockId>,
    search: Search,
    tree: Tree,
}

impl<'f> PostDomTree<'f> {
    /// Computes the tree.
    pub fn new(function: &'f Function) -> Self {
        let (roots, search) = find_roots(function);
        let tree = dominator_tree(&search, |block| function.successors(block));
        Self { function: PhantomData, roots, search, tree }
    }

    /// The blocks without successors, then one block of each endless loop.
    pub fn roots(&self) -> &[BlockId] {
        &self.roots
    }

    /// The immediate post-dominator, unless that is the virtual exit.
    pub fn parent(&self, block: BlockId) -> Option<BlockId> {
        let parent = self.tree.parent(self.search.number(block)?)?;
        (parent != 0).then(|| self.search.block(parent))
    }

    /// All blocks, each followed by those that it post-dominates. A child of the virtual exit has
    /// depth 0.
    pub fn preorder(&self) -> impl Iterator<Item = (BlockId, usize)> {
        self.search.blocks_of(&self.tree)
    }
}

/// The roots, and the backward search from them.
fn find_roots(function: &Function) -> (Vec<BlockId>, Search) {
    let is_end = |&block: &BlockId| function.successors(block).len() == 0;
    let mut roots: Vec<_> = function.blocks().filter(is_end).collect();
    let mut search = search_backwards(function, roots.iter().copied());
    if function.blocks().all(|block| search.number(block).is_some()) {
        return (roots, search);
    }
    add_endless_roots(function, &mut search, &mut roots);
    drop_redundant_roots(function, &mut roots);
    let search = search_backwards(function, roots.iter().copied());
    (roots, search)
}

fn search_backwards(function: &Function, roots: impl Iterator<Item = BlockId>) -> Search {
    let mut search = Search::new(function);
    roots.for_each(|root| search.visit(root, |block| function.predecessors(block)));
    search
}

/// From each block that reaches no root, searches forwards and makes the last block found a root.
fn add_endless_roots(function: &Function, search: &mut Search, roots: &mut Vec<BlockId>) {
    let mut positions = SecondaryMap::new();
    function.blocks().enumerate().for_each(|(position, block)| positions[block] = position);
    // Going by the layout keeps the choice the same when a branch's arms are swapped.
    let successors_by_layout = |block| {
        let mut successors: Vec<_> = function.successors(block).collect();
        successors.sort_by_key(|&successor| positions[successor]);
        successors.into_iter()
    };
    for block in function.blocks() {
        if search.number(block).is_none() {
            let known = search.len();
            search.visit(block, successors_by_layout);
            let farthest = search.block(search.len() - 1);
            search.truncate(known);
            search.visit(farthest, |block| function.predecessors(block));
            roots.push(farthest);
        }
    }
}

/// Drops each root that reaches another, which can only be a later one.
fn drop_redundant_roots(function: &Function, roots: &mut Vec<BlockId>) {
    let search = search_backwards(function, roots.iter().rev().copied());
    let was_reached = |root| search.number(root).is_some_and(|number| search.parent(number) != 0);
    let mut index = 0;
    while let Some(&root) = roots.get(index) {
        if was_reached(root) {
            roots.swap_remove(index);
        } else {
            index += 1;
        }
    }
}
