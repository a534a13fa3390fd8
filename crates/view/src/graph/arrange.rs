//! Fills in a graph's coordinates.

use irlens_analysis::CycleInfo;
use irlens_draw::metrics;
use irlens_layout as layout;
use irlens_protocol::{Frame, Graph, Point, Rect, Shape};

use crate::Subject;

/// Lays out the blocks that have a box. The others keep an empty rectangle.
pub(super) fn arrange(subject: &Subject, cycles: &CycleInfo, graph: &mut Graph) {
    let boxes: Vec<_> = graph.boxes().map(|(block, _)| block).collect();
    let input = layout_input(subject, cycles, graph, &boxes);
    let placed = layout::layout(&input);

    (graph.width, graph.height) = (placed.size.width as f32, placed.size.height as f32);
    for (&block, area) in boxes.iter().zip(placed.nodes) {
        graph.nodes[block as usize].rect = rect(area);
    }
    for (edge, route) in graph.edges.iter_mut().zip(placed.edges) {
        let point = |point: &layout::Point| Point { x: point.x as f32, y: point.y as f32 };
        (edge.back, edge.points) = (route.is_back_edge, route.points.iter().map(point).collect());
    }
    let frames = input.cycles.iter().zip(placed.cycles);
    graph.frames = frames
        .map(|(cycle, area)| Frame { header: boxes[cycle.header], rect: rect(area) })
        .collect();
}

fn layout_input(
    subject: &Subject,
    cycles: &CycleInfo,
    graph: &Graph,
    boxes: &[u32],
) -> layout::Graph {
    let mut input = layout::Graph::default();
    let mut index = vec![0; graph.nodes.len()];
    boxes.iter().enumerate().for_each(|(at, &block)| index[block as usize] = at);

    // A cycle whose header is folded or hidden has no frame; what is left of it goes in the next one out.
    let mut frames: Vec<Option<usize>> = Vec::new();
    for cycle in cycles.iter() {
        let header = subject.position(cycles.header(cycle)) as usize;
        let parent = cycles.parent(cycle).and_then(|parent| frames[parent.index()]);
        frames.push(if graph.nodes[header].shape == Shape::Block {
            input.cycles.push(layout::Cycle { header: index[header], parent });
            Some(input.cycles.len() - 1)
        } else {
            parent
        });
    }

    // A block's ports are evenly spaced, so the widest sets the room for all.
    let mut ports = vec![(0.0, 0f32); boxes.len()];
    for edge in &graph.edges {
        let Some((from, to)) = graph.boxes_of(edge) else { continue };
        let (from, to) = (index[from as usize], index[to as usize]);
        let (count, widest) = ports[from];
        ports[from] = (count + 1.0, widest.max(metrics::port_width(edge)));
        input.edges.push(layout::Edge { from, to });
    }
    let blocks: Vec<_> = subject.function.blocks().collect();
    for (&block, (count, widest)) in boxes.iter().zip(ports) {
        let (width, height) =
            metrics::block_size(&graph.nodes[block as usize], (count + 1.0) * widest);
        let cycle = cycles.innermost(blocks[block as usize]);
        input.nodes.push(layout::Node {
            size: layout::Size { width: width as i32, height: height as i32 },
            cycle: cycle.and_then(|cycle| frames[cycle.index()]),
        });
    }
    input
}

fn rect(layout::Rect { x, y, width, height }: layout::Rect) -> Rect {
    Rect { x: x as f32, y: y as f32, width: width as f32, height: height as f32 }
}
