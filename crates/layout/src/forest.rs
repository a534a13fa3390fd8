//! Answers which region holds what. Region 0 is the whole graph, and the cycles follow in preorder.

use crate::Graph;

pub(crate) struct Forest {
    /// The region of each of the graph's cycles.
    pub of_cycle: Vec<usize>,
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
                None => stack.push((index, 0)),
            }
        }

        let mut of_cycle = vec![0; count];
        let mut parent = vec![0];
        let mut children = vec![Vec::new(); count + 1];
        while let Some((cycle, around)) = stack.pop() {
            let region = parent.len();
            of_cycle[cycle] = region;
            parent.push(around);
            children[around].push(region);
            stack.extend(inner_cycles[cycle].iter().map(|&inner| (inner, region)));
        }
        assert!(parent.len() == count + 1, "a cycle is its own ancestor");

        let mut last: Vec<usize> = (0..=count).collect();
        for region in (1..=count).rev() {
            last[parent[region]] = last[parent[region]].max(last[region]);
        }
        let of_node =
            graph.nodes.iter().map(|node| node.cycle.map_or(0, |c| of_cycle[c])).collect();
        Self { of_cycle, of_node, parent, children, last }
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
