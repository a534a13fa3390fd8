//! Decides which blocks a graph leaves out, and says so on the blocks next to them.

use foldhash::HashSet;
use irlens_analysis::CycleInfo;
use irlens_protocol::{Cut, EdgeKind, Folds, Graph, Shape};

use crate::Subject;

/// A neighbourhood reaches this many edges up, and as many down.
const RADIUS: usize = 2;
/// The most blocks that a neighbourhood takes in each direction, since a switch may have thousands.
const MOST_NEIGHBOURS: usize = 24;

/// Sets the shape of each block, and keeps only the edges that are then drawn.
pub(super) fn fold(subject: &Subject, cycles: &CycleInfo, folds: &Folds, graph: &mut Graph) {
    if *folds == Folds::default() {
        return;
    }
    if folds.exceptions {
        hide_exception_paths(subject, cycles, graph);
    }
    fold_cycles(subject, cycles, &folds.cycles, graph);
    let named = |name: &String| graph.nodes.iter().position(|node| node.name == *name);
    if let Some(centre) = folds.around.as_ref().and_then(named) {
        hide_far_blocks(centre as u32, graph);
    }
    note_cuts(graph);
    drop_edges(graph);
}

/// Hides what runs only after an exception. Blocks that never run are no exception path.
fn hide_exception_paths(subject: &Subject, cycles: &CycleInfo, graph: &mut Graph) {
    let normal = graph.edges.iter().filter(|edge| edge.kind != EdgeKind::Unwind);
    let normal = Arcs::new(normal.map(|edge| (edge.from, edge.to)));
    let normal = normal.reach(0, usize::MAX, usize::MAX);
    for ((node, block), position) in graph.nodes.iter_mut().zip(subject.function.blocks()).zip(0..)
    {
        if cycles.is_reachable(block) && !normal.contains(&position) {
            node.shape = Shape::Hidden;
        }
    }
}

fn fold_cycles(subject: &Subject, cycles: &CycleInfo, headers: &[String], graph: &mut Graph) {
    let headers: HashSet<_> = headers.iter().collect();
    // Outer cycles come first, and take in the headers of those inside them.
    for cycle in cycles.iter() {
        let into = subject.position(cycles.header(cycle));
        let header = &graph.nodes[into as usize];
        if header.shape != Shape::Block || !headers.contains(&header.name) {
            continue;
        }
        for &block in cycles.blocks(cycle) {
            let shape = &mut graph.nodes[subject.position(block) as usize].shape;
            if *shape == Shape::Block {
                *shape = Shape::Folded { into };
            }
        }
        graph.nodes[into as usize].shape =
            Shape::Cycle { blocks: cycles.blocks(cycle).len() as u32 };
    }
}

fn hide_far_blocks(centre: u32, graph: &mut Graph) {
    let Some(centre) = graph.box_of(centre) else { return };
    let arcs = || graph.edges.iter().filter_map(|edge| graph.boxes_of(edge));
    let mut near = Arcs::new(arcs()).reach(centre, RADIUS, MOST_NEIGHBOURS);
    let upwards = Arcs::new(arcs().map(|(from, to)| (to, from)));
    near.extend(upwards.reach(centre, RADIUS, MOST_NEIGHBOURS));
    for (node, block) in graph.nodes.iter_mut().zip(0..) {
        let owner = if let Shape::Folded { into } = node.shape { into } else { block };
        if !near.contains(&owner) {
            node.shape = Shape::Hidden;
        }
    }
}

/// Gives each box a row for its hidden predecessors, and one for its hidden successors.
fn note_cuts(graph: &mut Graph) {
    let mut cuts: Vec<_> = (graph.edges.iter())
        .filter_map(|edge| match (graph.box_of(edge.from), graph.box_of(edge.to)) {
            (None, Some(shown)) => Some((shown, "from", edge.from, false)),
            (Some(shown), None) => Some((shown, "to", edge.to, edge.kind == EdgeKind::Unwind)),
            _ => None,
        })
        .collect();
    cuts.sort_unstable();
    cuts.dedup();
    for group in cuts.chunk_by(|a, b| (a.0, a.1) == (b.0, b.1)) {
        let (shown, direction, block, _) = group[0];
        let verb = if group.iter().all(|&(.., unwinds)| unwinds) { "unwinds " } else { "" };
        let name = irlens_draw::metrics::label(graph.nodes[block as usize].title());
        let mut words = format!("{verb}{direction} {name}");
        if group.len() > 1 {
            words += &format!(" and {} more", group.len() - 1);
        }
        graph.nodes[shown as usize].cuts.push(Cut { words, block });
    }
}

/// Drops the edges of hidden blocks and those inside a folded cycle. Of the edges from a folded
/// cycle to one box, the first stands for all.
fn drop_edges(graph: &mut Graph) {
    let mut edges = std::mem::take(&mut graph.edges);
    let mut exits = HashSet::default();
    edges.retain_mut(|edge| match graph.boxes_of(edge) {
        None => false,
        Some((from, _)) if graph.nodes[from as usize].shape == Shape::Block => true,
        Some((from, to)) => {
            if edge.kind != EdgeKind::Unwind {
                (edge.kind, edge.label) = (EdgeKind::Plain, None);
            }
            from != to && exits.insert((from, to))
        }
    });
    graph.edges = edges;
}

/// Directed pairs of blocks, sorted.
struct Arcs(Vec<(u32, u32)>);

impl Arcs {
    fn new(arcs: impl Iterator<Item = (u32, u32)>) -> Arcs {
        let mut arcs: Vec<_> = arcs.collect();
        arcs.sort_unstable();
        Arcs(arcs)
    }

    /// `start`, and the nearest `most` blocks that are at most `steps` arcs from it.
    fn reach(&self, start: u32, steps: usize, most: usize) -> HashSet<u32> {
        let mut reached = HashSet::from_iter([start]);
        let mut queue = std::collections::VecDeque::from([(start, 0)]);
        while let Some((from, distance)) = queue.pop_front().filter(|&(_, far)| far < steps) {
            let first = self.0.partition_point(|arc| arc.0 < from);
            for &(_, to) in self.0[first..].iter().take_while(|arc| arc.0 == from) {
                if reached.len() <= most && reached.insert(to) {
                    queue.push_back((to, distance + 1));
                }
            }
        }
        reached
    }
}
