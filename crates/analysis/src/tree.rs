//! A rooted tree of numbered nodes that answers questions of ancestry quickly.
//!
//! Preorder intervals decide ancestry in constant time. Skew-binary jump pointers (Myers, "An
//! applicative random-access stack", 1983) search a path to the root in logarithmic time.

/// Node 0 is the root, and a parent has a smaller number than its children.
pub(crate) struct Tree {
    nodes: Vec<Node>,
}

#[derive(Clone, Copy, Default)]
struct Node {
    parent: u32,
    jump: u32,
    depth: u32,
    /// The position in a preorder that takes children by rising number.
    rank: u32,
    /// How many nodes the subtree has.
    size: u32,
}

impl Tree {
    /// A tree of `len` nodes, at least 1. `parent_of` is asked about each node but the root, in
    /// order, and may [`climb`](Self::climb) the nodes before it.
    pub fn new(len: usize, mut parent_of: impl FnMut(&Self, usize) -> usize) -> Self {
        let mut tree = Self { nodes: Vec::with_capacity(len) };
        tree.nodes.push(Node::default());
        for node in 1..len {
            let parent = parent_of(&tree, node);
            tree.push(parent);
        }
        let nodes = &mut tree.nodes;
        // First each rank counts the nodes under the parent from this child on.
        for node in (1..len).rev() {
            nodes[node].size += 1;
            let Node { parent, size, .. } = nodes[node];
            nodes[parent as usize].size += size;
            nodes[node].rank = nodes[parent as usize].size;
        }
        nodes[0].size += 1;
        for node in 1..len {
            let parent = nodes[nodes[node].parent as usize];
            nodes[node].rank = parent.rank + parent.size - nodes[node].rank;
        }
        tree
    }

    fn push(&mut self, parent: usize) {
        let first = self.nodes[parent];
        let second = self.nodes[first.jump as usize];
        let third = self.nodes[second.jump as usize];
        let is_even = first.depth - second.depth == second.depth - third.depth;
        let parent = parent as u32;
        let jump = if is_even { second.jump } else { parent };
        self.nodes.push(Node { parent, jump, depth: first.depth + 1, rank: 0, size: 0 });
    }

    /// `None` for the root.
    #[inline]
    pub fn parent(&self, node: usize) -> Option<usize> {
        (node != 0).then(|| self.nodes[node].parent as usize)
    }

    /// The number of edges up to the root.
    #[inline]
    pub fn depth(&self, node: usize) -> usize {
        self.nodes[node].depth as usize
    }

    /// How many nodes the subtree of `node` has.
    pub fn size(&self, node: usize) -> usize {
        self.nodes[node].size as usize
    }

    /// Whether `ancestor` is `node` or above it.
    #[inline]
    pub fn is_ancestor(&self, ancestor: usize, node: usize) -> bool {
        let ancestor = self.nodes[ancestor];
        self.nodes[node].rank.wrapping_sub(ancestor.rank) < ancestor.size
    }

    /// The first node from `node` upwards that `is_goal` accepts, or else the root. It must accept
    /// all ancestors of a node that it accepts.
    #[inline]
    pub fn climb(&self, mut node: usize, is_goal: impl Fn(usize) -> bool) -> usize {
        while node != 0 && !is_goal(node) {
            let Node { parent, jump, .. } = self.nodes[node];
            node = if is_goal(jump as usize) { parent } else { jump } as usize;
        }
        node
    }

    /// The deepest node that is an ancestor of both.
    pub fn common_ancestor(&self, first: usize, second: usize) -> usize {
        self.climb(first, |node| self.is_ancestor(node, second))
    }

    /// All nodes, each before its children, and those by rising number.
    pub fn preorder(&self) -> Vec<usize> {
        let mut order = vec![0; self.nodes.len()];
        for (index, node) in self.nodes.iter().enumerate() {
            order[node.rank as usize] = index;
        }
        order
    }
}
