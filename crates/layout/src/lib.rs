//! Loop-aware layout of control-flow graphs: boxes, edges and a cycle forest in; coordinates and
//! orthogonal routes out.
//!
//! Each cycle is drawn by itself, innermost first, and is then a single box to the region around
//! it. That keeps other nodes out of a cycle and puts its exits below it. The stages for one
//! region are these:
//!
//! 1. `layers` puts its boxes in rows, so that only back edges go up.
//! 2. `order` gives long edges a vertical trunk, one for each target, and orders every row.
//! 3. `columns` finds the horizontal positions.
//! 4. `wiring` routes the edges, with their horizontal parts on tracks between the rows.
//!
//! As in SpiderMonkey's iongraph, successors stay in source order and crossings are not minimised,
//! so a small edit moves little. Time is O(n log n) in the nodes and edges, and nothing recurses.

#![warn(missing_docs)]

mod channel;
mod columns;
mod contour;
mod forest;
mod geometry;
mod graph;
mod layers;
mod lists;
mod nesting;
mod order;
mod region;
mod spacing;
mod wiring;

pub use forest::MAX_DEPTH;
pub use geometry::{Point, Rect, Size};
pub use graph::{Cycle, Edge, Graph, Node};
pub use spacing::LABEL_BAND;

/// Lays out `graph`.
///
/// # Panics
///
/// If an index in `graph` is out of range, or if a cycle is its own ancestor.
pub fn layout(graph: &Graph) -> Layout {
    nesting::lay_out(graph)
}

/// Where everything goes. Each list is parallel to the [`Graph`]'s list of the same name.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Layout {
    /// The whole drawing, which starts at (0, 0) and includes a margin.
    pub size: Size,
    /// Each node's box, of the size it asked for.
    pub nodes: Vec<Rect>,
    /// Each edge's route.
    pub edges: Vec<Route>,
    /// Each cycle's region. It holds the cycle's nodes and no others, below a [`LABEL_BAND`].
    /// Past [`MAX_DEPTH`] it is just the bounding box of the cycle's nodes.
    pub cycles: Vec<Rect>,
}

/// An edge's path. Edges to the same node merge on their way.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Route {
    /// The corners of an orthogonal line. It goes down from a port on the bottom of the source,
    /// with room for a label beside it, and ends going down onto the top of the target.
    pub points: Vec<Point>,
    /// Whether the edge closes a cycle, and so runs upwards at the side.
    pub is_back_edge: bool,
}
