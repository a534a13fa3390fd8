//! What is laid out.

use crate::Size;

/// A control-flow graph. Nodes, edges and cycles are named by their index.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Graph {
    /// The first node is the entry.
    pub nodes: Vec<Node>,
    /// A node's edges leave it from left to right in the order that they have here.
    pub edges: Vec<Edge>,
    /// The cycle forest, in any order. A cycle that it lacks is still drawn, but gets no region.
    pub cycles: Vec<Cycle>,
}

/// A box.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Node {
    /// How much room it takes.
    pub size: Size,
    /// The innermost cycle that holds it.
    pub cycle: Option<usize>,
}

/// An edge between two nodes. Self loops and duplicates are fine.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Edge {
    /// The predecessor.
    pub from: usize,
    /// The successor.
    pub to: usize,
}

/// A cycle, reducible or not.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cycle {
    /// The node that goes on top: one of the cycle's entries.
    pub header: usize,
    /// The cycle directly around this one.
    pub parent: Option<usize>,
}
