//! Cuts the graph into regions, and joins their drawings into one.
//!
//! An edge is cut into a link in each region that it passes through. Edges to one node share their
//! links from the first border that they cross together, so a border and a target name a link.

use std::collections::hash_map::Entry;

use foldhash::HashMap;

use crate::forest::Forest;
use crate::region::{self, Destination, Drawing, Link, Region, Unit};
use crate::{Graph, Layout, Point, Rect, Route, Size};

/// Few routes have more points.
const USUAL_CORNERS: usize = 6;

pub(crate) fn lay_out(graph: &Graph) -> Layout {
    let mut nest = Nest::new(graph);
    nest.cut_edges(graph);
    let drawings = nest.draw();

    let mut frames = vec![Rect::at(Point::default(), drawings[0].size)];
    for inner in 1..drawings.len() {
        let outer = nest.forest.parent[inner];
        frames.push(drawings[outer].units[nest.unit_of_region[inner]].within(frames[outer]));
    }
    let nodes = nest.forest.of_node.iter().zip(&nest.unit_of_node);
    let mut layout = Layout {
        size: drawings[0].size,
        nodes: nodes.map(|(&at, &unit)| drawings[at].units[unit].within(frames[at])).collect(),
        edges: nest.first_legs.iter().map(|&leg| nest.route(leg, &drawings, &frames)).collect(),
        cycles: nest.forest.of_cycle.iter().map(|&region| frames[region]).collect(),
    };
    frame_deep_cycles(graph, &nest.forest.too_deep, &mut layout);
    layout
}

/// Gives each cycle that has no region of its own the smallest frame around its nodes.
fn frame_deep_cycles(graph: &Graph, too_deep: &[usize], layout: &mut Layout) {
    let mut bounds: Vec<_> = graph.cycles.iter().map(|cycle| layout.nodes[cycle.header]).collect();
    for (node, &rect) in graph.nodes.iter().zip(&layout.nodes) {
        if let Some(cycle) = node.cycle {
            bounds[cycle] = bounds[cycle].union(rect);
        }
    }
    for &cycle in too_deep.iter().rev() {
        layout.cycles[cycle] = bounds[cycle];
        if let Some(parent) = graph.cycles[cycle].parent {
            bounds[parent] = bounds[parent].union(bounds[cycle]);
        }
    }
}

/// One link of one region.
#[derive(Clone, Copy)]
struct Leg {
    region: usize,
    link: usize,
}

struct Nest {
    forest: Forest,
    regions: Vec<Region>,
    /// Each node's unit in its innermost region.
    unit_of_node: Vec<usize>,
    /// Each cycle's unit in the region around it.
    unit_of_region: Vec<usize>,
    /// Where each edge starts.
    first_legs: Vec<Leg>,
    /// Where the edges to a node go on after a region's border, by region and node.
    crossings: HashMap<(usize, usize), Leg>,
}

impl Nest {
    fn new(graph: &Graph) -> Self {
        let forest = Forest::new(graph);
        let mut regions: Vec<_> = (0..forest.parent.len()).map(|at| Region::new(at > 0)).collect();
        let nodes = graph.nodes.iter().zip(&forest.of_node);
        let unit_of_node = nodes.map(|(node, &at)| regions[at].add(Unit::new(node.size))).collect();
        let mut unit_of_region = vec![0];
        for &outer in &forest.parent[1..] {
            unit_of_region.push(regions[outer].add(Unit::new(Size::default())));
        }
        let (first_legs, crossings) = Default::default();
        let mut nest =
            Self { forest, regions, unit_of_node, unit_of_region, first_legs, crossings };

        if !graph.nodes.is_empty() {
            for (region, &header) in nest.forest.header.iter().enumerate() {
                nest.regions[region].header = nest.unit_holding(region, header);
            }
        }
        nest
    }

    /// The unit of `region` that is `node` or has it inside.
    fn unit_holding(&self, region: usize, node: usize) -> Option<usize> {
        if self.forest.of_node[node] == region {
            return Some(self.unit_of_node[node]);
        }
        self.forest.child_holding(region, node).map(|inner| self.unit_of_region[inner])
    }

    fn cut_edges(&mut self, graph: &Graph) {
        let mut degrees = vec![0; graph.nodes.len()];
        for edge in &graph.edges {
            degrees[edge.from] += 1;
        }
        let mut ports_taken = vec![0; graph.nodes.len()];
        for edge in &graph.edges {
            ports_taken[edge.from] += 1;
            let width = i64::from(graph.nodes[edge.from].size.width);
            let port = (width * ports_taken[edge.from] / (degrees[edge.from] + 1)) as i32;
            let region = self.forest.of_node[edge.from];
            let leg = self.add_link(region, self.unit_of_node[edge.from], port, edge.to);
            self.first_legs.push(leg);
            self.cut_rest(region, edge.to);
        }
    }

    /// Adds links from `region` on, until they reach `target` or join an earlier edge to it.
    fn cut_rest(&mut self, mut region: usize, target: usize) {
        while let Some(border) = self.next_border(region, target) {
            let leaves = border == region;
            region = if leaves { self.forest.parent[border] } else { border };
            let Entry::Vacant(crossing) = self.crossings.entry((border, target)) else { return };
            crossing.insert(Leg { region, link: self.regions[region].links.len() });
            let from =
                if leaves { self.unit_of_region[border] } else { self.regions[region].add_gate() };
            self.add_link(region, from, 0, target);
        }
    }

    /// The region whose border an edge in `region` crosses next on its way to `target`.
    fn next_border(&self, region: usize, target: usize) -> Option<usize> {
        if self.forest.holds(region, target) {
            self.forest.child_holding(region, target)
        } else {
            Some(region)
        }
    }

    fn add_link(&mut self, region: usize, from: usize, port: i32, target: usize) -> Leg {
        let unit = self.unit_holding(region, target);
        let to = unit.map_or(Destination::Outside, |unit| Destination::Unit { unit, pin: None });
        let links = &mut self.regions[region].links;
        links.push(Link { from, port, to, target });
        Leg { region, link: links.len() - 1 }
    }

    /// Draws inner regions first: a drawing gives its unit a size, and the links there their ends.
    fn draw(&mut self) -> Vec<Drawing> {
        let mut drawings = vec![Drawing::default(); self.regions.len()];
        // By the outer region: the links that leave an inner one, and where they do.
        let mut ports: Vec<Vec<(usize, i32)>> = vec![Vec::new(); self.regions.len()];
        for at in (0..self.regions.len()).rev() {
            for &(link, port) in &ports[at] {
                self.regions[at].links[link].port = port;
            }
            self.pin_entries(at, &drawings);
            let drawing = region::draw(&self.regions[at]);
            for (link, route) in self.regions[at].links.iter().zip(&drawing.routes) {
                if let (Destination::Outside, Some(end)) = (link.to, route.points.last()) {
                    let next = self.crossings[&(at, link.target)];
                    ports[next.region].push((next.link, end.x));
                }
            }
            if at > 0 {
                let outer = &mut self.regions[self.forest.parent[at]];
                outer.units[self.unit_of_region[at]] =
                    Unit { size: drawing.size, axis: drawing.axis, is_gate: false };
            }
            drawings[at] = drawing;
        }
        drawings
    }

    /// Makes each link of `region` that enters a cycle end where its sequel starts.
    fn pin_entries(&mut self, region: usize, drawings: &[Drawing]) {
        for link in &mut self.regions[region].links {
            if let Destination::Unit { pin, .. } = &mut link.to
                && let Some(inner) = self.forest.child_holding(region, link.target)
            {
                let sequel = self.crossings[&(inner, link.target)];
                *pin = Some(drawings[inner].routes[sequel.link].points[0].x);
            }
        }
    }

    fn route(&self, mut leg: Leg, drawings: &[Drawing], frames: &[Rect]) -> Route {
        let target = self.regions[leg.region].links[leg.link].target;
        let mut route = Route { points: Vec::with_capacity(USUAL_CORNERS), is_back_edge: false };
        loop {
            let part = &drawings[leg.region].routes[leg.link];
            route.is_back_edge |= part.is_back_edge;
            for point in &part.points {
                extend(&mut route.points, point.within(frames[leg.region]));
            }
            match self.next_border(leg.region, target) {
                Some(border) => leg = self.crossings[&(border, target)],
                None => return route,
            }
        }
    }
}

/// Continues an orthogonal line to `next`, keeping only its corners.
fn extend(line: &mut Vec<Point>, next: Point) {
    match line.as_mut_slice() {
        [.., last] if *last == next => {}
        [.., before, last] if before.x == next.x || before.y == next.y => *last = next,
        _ => line.push(next),
    }
}
