//! A function's control-flow graph as `petgraph` sees it, for its traversals and algorithms.

use petgraph::Direction;
use petgraph::visit::{
    GraphBase, GraphRef, IntoNeighbors, IntoNeighborsDirected, IntoNodeIdentifiers, VisitMap,
    Visitable,
};

use crate::{BlockId, Function};

/// The blocks of a function and its edges, in LLVM's order.
#[derive(Clone, Copy)]
pub struct Cfg<'a>(pub &'a Function);

type Blocks<'a> = Box<dyn Iterator<Item = BlockId> + 'a>;

/// The blocks that a traversal has seen.
pub struct Visited(Vec<bool>);

impl VisitMap<BlockId> for Visited {
    fn visit(&mut self, block: BlockId) -> bool {
        !std::mem::replace(&mut self.0[block.index()], true)
    }

    fn is_visited(&self, block: &BlockId) -> bool {
        self.0[block.index()]
    }

    fn unvisit(&mut self, block: BlockId) -> bool {
        std::mem::take(&mut self.0[block.index()])
    }
}

impl GraphBase for Cfg<'_> {
    type NodeId = BlockId;
    type EdgeId = (BlockId, BlockId);
}

impl GraphRef for Cfg<'_> {}

impl Visitable for Cfg<'_> {
    type Map = Visited;

    fn visit_map(&self) -> Visited {
        Visited(vec![false; self.0.block_ids().len()])
    }

    fn reset_map(&self, map: &mut Visited) {
        *map = self.visit_map();
    }
}

impl<'a> IntoNeighbors for Cfg<'a> {
    type Neighbors = Blocks<'a>;

    fn neighbors(self, block: BlockId) -> Blocks<'a> {
        Box::new(self.0.successors(block))
    }
}

impl<'a> IntoNeighborsDirected for Cfg<'a> {
    type NeighborsDirected = Blocks<'a>;

    fn neighbors_directed(self, block: BlockId, direction: Direction) -> Blocks<'a> {
        match direction {
            Direction::Outgoing => self.neighbors(block),
            Direction::Incoming => Box::new(self.0.predecessors(block)),
        }
    }
}

impl<'a> IntoNodeIdentifiers for Cfg<'a> {
    type NodeIdentifiers = Blocks<'a>;

    fn node_identifiers(self) -> Blocks<'a> {
        Box::new(self.0.blocks())
    }
}
