//! Immediate dominators by Semi-NCA (Georgiadis, "Linear-time algorithms for dominators and
//! related problems", 2005). The second phase climbs by jump pointers, which bounds the whole by
//! O(m log n) where the paper's is quadratic.

use irlens_ir::BlockId;

use crate::search::Search;
use crate::tree::Tree;

/// The dominator tree over the numbers of `search`. `sources` lists the blocks with an edge to a
/// block, in the direction of the search.
pub(crate) fn dominator_tree<I>(search: &Search, sources: impl Fn(BlockId) -> I) -> Tree
where
    I: Iterator<Item = BlockId>,
{
    let mut forest = Forest { nodes: vec![Node::default(); search.len()], path: Vec::new() };
    for number in (1..search.len()).rev() {
        let parent = search.parent(number) as u32;
        let sources = sources(search.block(number)).filter_map(|block| search.number(block));
        let semi = sources.map(|source| forest.least_semi(source, number)).fold(parent, u32::min);
        forest.nodes[number] = Node { semi, ancestor: parent, least: semi };
    }
    Tree::new(search.len(), |tree, number| {
        let semi = forest.nodes[number].semi as usize;
        tree.climb(search.parent(number), |above| above <= semi)
    })
}

/// The nodes whose semidominators are known, each linked to an ancestor in the search tree.
struct Forest {
    nodes: Vec<Node>,
    path: Vec<usize>,
}

#[derive(Clone, Copy, Default)]
struct Node {
    semi: u32,
    ancestor: u32,
    /// The least semidominator from this node up to, but without, `ancestor`.
    least: u32,
}

impl Forest {
    /// The candidate for the semidominator of `current` that an edge from `source` gives.
    #[inline]
    fn least_semi(&mut self, source: usize, current: usize) -> u32 {
        if source <= current {
            return source as u32;
        }
        let mut top = source;
        while self.nodes[top].ancestor as usize > current {
            self.path.push(top);
            top = self.nodes[top].ancestor as usize;
        }
        let Node { ancestor, mut least, .. } = self.nodes[top];
        while let Some(below) = self.path.pop() {
            let node = &mut self.nodes[below];
            least = least.min(node.least);
            (node.ancestor, node.least) = (ancestor, least);
        }
        least
    }
}
