//! Answers which region holds what. Region 0 is the whole graph, and the cycles follow in preorder.

use crate::Graph;

/// How deep cycles are laid out as regions of their own. An edge costs a step at each border, so
/// without a limit a deep nest with an exit on every level would take quadratic time.
pub const MAX_DEPTH: usize = 32;

pub(crate) struct Forest {
    /// The region of each of the graph's cycles. Past [`MAX_DEPTH`] it is that of an ancestor.
    pub of_cycle: Vec<usize>,
    /// The cycles past [`MAX_DEPTH`], each before those inside it.
    pub too_deep: Vec<usize>,
    /// The header of each region, as a node.
    pub header: Vec<usize>,
    /// The innermost region of each node.
    pub of_node: Vec<usize>,
    /// The region around each region. The whole graph is its own.
    pub parent: Vec<usize>,
    children: Vec<Vec<usize>>,
    /// The last descendant of each region.
    last: Vec<usize>,
}

impl Forest {
    pub fn new(graph: &Graph) -> Self {
        let count = graph.cycles.len();
        let mut inner_cycles = vec![Vec::new(); count];
        let mut stack = Vec::new();
        for (index, cycle) in graph.cycles.iter().enumerate() {
            match cycle.parent {
                Some(parent) => inner_cycles[parent].push(index),
                None => stack.push((index, 0, 1)),
            }
        }

        let mut of_cycle = vec![0; count];
        let (mut parent, mut header, mut children) = (vec![0], vec![0], vec![Vec::new()]);
        let mut too_deep = Vec::new();
        while let Some((cycle, around, depth)) = stack.pop() {
            if depth > MAX_DEPTH {
                of_cycle[cycle] = around;
                too_deep.push(cycle);
            } else {
                of_cycle[cycle] = parent.len();
                children[around].push(parent.len());
                children.push(Vec::new());
                parent.push(around);
                header.push(graph.cycles[cycle].header);
            }
            stack.extend(inner_cycles[cycle].iter().map(|&at| (at, of_cycle[cycle], depth + 1)));
        }
        assert!(!of_cycle.contains(&0), "a cycle is its own ancestor");

        let mut last: Vec<usize> = (0..parent.len()).collect();
        for region in (1..parent.len()).rev() {
            last[parent[region]] = last[parent[region]].max(last[region]);
        }
        let of_node =
            graph.nodes.iter().map(|node| node.cycle.map_or(0, |c| of_cycle[c])).collect();
        Self { of_cycle, too_deep, header, of_node, parent, children, last }
    }

    /// Whether `node` is in `region`, at any depth.
    pub fn holds(&self, region: usize, node: usize) -> bool {
        (region..=self.last[region]).contains(&self.of_node[node])
    }

    /// The child of `region` that holds `node`, if one does.
    pub fn child_holding(&self, region: usize, node: usize) -> Option<usize> {
        let children = &self.children[region];
        let candidates = children.partition_point(|&child| child <= self.of_node[node]);
        children[..candidates].last().copied().filter(|&child| self.holds(child, node))
    }
}
