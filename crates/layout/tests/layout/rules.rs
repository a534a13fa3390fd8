//! What holds of every drawing, checked pair by pair.

use std::iter::successors;

use irlens_layout::{Edge, Graph, LABEL_BAND, Layout, Point, Rect, Route};

pub fn check(graph: &Graph, drawing: &Layout) {
    assert_eq!(drawing.nodes.len(), graph.nodes.len());
    assert_eq!(drawing.edges.len(), graph.edges.len());
    let page = Rect { x: 0, y: 0, width: drawing.size.width, height: drawing.size.height };
    for (index, (node, &rect)) in graph.nodes.iter().zip(&drawing.nodes).enumerate() {
        assert_eq!((rect.width, rect.height), (node.size.width, node.size.height));
        assert!(contains(page, rect), "node {index} is off the page");
        assert!(drawing.nodes[..index].iter().all(|&other| !overlap(rect, other)), "boxes overlap");
        check_regions(graph, drawing, node.cycle, rect);
    }
    for (cycle, &rect) in drawing.cycles.iter().enumerate() {
        let parent = graph.cycles[cycle].parent;
        assert!(contains(parent.map_or(page, |parent| drawing.cycles[parent]), rect));
    }
    for (edge, route) in graph.edges.iter().zip(&drawing.edges) {
        check_route(drawing, edge, route);
        assert!(segments(route).all(|segment| contains(page, segment)), "{edge:?} is off the page");
    }
    check_edge_pairs(graph, drawing);
}

/// A box is in the regions of its own cycles, below their labels, and clear of all others.
fn check_regions(graph: &Graph, drawing: &Layout, innermost: Option<usize>, rect: Rect) {
    let around: Vec<_> = successors(innermost, |&cycle| graph.cycles[cycle].parent).collect();
    for (cycle, &region) in drawing.cycles.iter().enumerate() {
        if around.contains(&cycle) {
            assert!(contains(region, rect) && rect.y >= region.y + LABEL_BAND);
        } else {
            assert!(!overlap(region, rect), "a stranger is in cycle {cycle}");
        }
    }
}

fn check_route(drawing: &Layout, edge: &Edge, route: &Route) {
    let (source, target) = (drawing.nodes[edge.from], drawing.nodes[edge.to]);
    let ([start, second, ..], [.., before_end, end]) = (&route.points[..], &route.points[..])
    else {
        panic!("{edge:?} has no route");
    };
    assert!(start.y == source.bottom() && (source.x..=source.right()).contains(&start.x));
    assert!(end.y == target.y && (target.x..=target.right()).contains(&end.x));
    assert!(second.y > start.y && before_end.y < end.y, "{edge:?} must start and end downwards");
    assert_eq!(route.is_back_edge, target.y <= source.y, "only back edges go up: {edge:?}");
    for segment in segments(route) {
        assert!((segment.width == 0) != (segment.height == 0), "{edge:?} is not orthogonal");
        assert!(drawing.nodes.iter().all(|&node| !overlap(node, segment)), "{edge:?} hits a box");
    }
}

/// Ports are in source order, and a line never leaves in doubt where an edge goes.
fn check_edge_pairs(graph: &Graph, drawing: &Layout) {
    let edges: Vec<_> = graph.edges.iter().zip(&drawing.edges).collect();
    for (index, (edge, route)) in edges.iter().enumerate() {
        for (earlier, other) in &edges[..index] {
            if earlier.from == edge.from {
                assert!(other.points[0].x <= route.points[0].x, "ports are out of order");
            } else if earlier.to != edge.to {
                let shared = segments(route).any(|a| segments(other).any(|b| run_together(a, b)));
                assert!(!shared, "{earlier:?} and {edge:?} share a line");
            }
        }
    }
}

fn segments(route: &Route) -> impl Iterator<Item = Rect> {
    route.points.array_windows().map(|[a, b]: &[Point; 2]| Rect {
        x: a.x.min(b.x),
        y: a.y.min(b.y),
        width: (a.x - b.x).abs(),
        height: (a.y - b.y).abs(),
    })
}

fn run_together(a: Rect, b: Rect) -> bool {
    let across = a.right().min(b.right()) - a.x.max(b.x);
    let down = a.bottom().min(b.bottom()) - a.y.max(b.y);
    across.min(down) == 0 && across.max(down) > 0
}

fn overlap(a: Rect, b: Rect) -> bool {
    a.x < b.right() && b.x < a.right() && a.y < b.bottom() && b.y < a.bottom()
}

pub fn contains(outer: Rect, inner: Rect) -> bool {
    let across = outer.x <= inner.x && inner.right() <= outer.right();
    across && outer.y <= inner.y && inner.bottom() <= outer.bottom()
}
