//! Moves the selection through a graph by the arrow keys.
//!
//! Down goes through a block's header, its gaps and instructions and then along an edge; up goes back.
//! Sideways it picks another edge of the same terminator, or the nearest box on that side.

use irlens_protocol::{Edge, Graph, Place, Shape};

#[derive(Clone, Copy)]
pub enum Direction {
    Up,
    Down,
    Left,
    Right,
    /// To the box before, in the order of the text.
    Earlier,
    Later,
}

pub struct Walk<'a> {
    pub graph: &'a Graph,
    /// Whether the gaps between instructions are stops too.
    pub gaps: bool,
}

impl Walk<'_> {
    /// The place next to `from`. With nothing selected, that is the first box.
    pub fn step(&self, from: Option<Place>, direction: Direction) -> Option<Place> {
        let graph = self.graph;
        let Some((from, block)) = from.and_then(|from| Some((from, graph.box_of(from.block()?)?)))
        else {
            return graph.boxes().next().map(|(block, _)| self.top(block));
        };
        let mut boxes = graph.boxes().map(|(other, _)| other);
        let stops = self.stops(block);
        let at = stops.iter().position(|&stop| stop == from);
        match (direction, graph.edge(from)) {
            (Direction::Earlier, _) => {
                boxes.filter(|&other| other < block).last().map(|b| self.top(b))
            }
            (Direction::Later, _) => {
                boxes.find(|&other| other > block).map(|other| self.top(other))
            }
            (Direction::Up, Some(_)) => stops.last().copied(),
            (Direction::Down, Some(edge)) => Some(self.top(graph.box_of(edge.to)?)),
            (Direction::Left, Some(_)) => self.exits(block).take_while(|&exit| exit != from).last(),
            (Direction::Right, Some(_)) => self.exits(block).find(|&exit| exit > from),
            (Direction::Up, None) => match at {
                Some(at @ 1..) => Some(stops[at - 1]),
                Some(0) => self.entrance(block),
                _ => Some(self.top(block)),
            },
            (Direction::Down, None) => {
                stops.get(at.map_or(0, |at| at + 1)).copied().or_else(|| self.exits(block).next())
            }
            (Direction::Left, None) => self.beside(block, -1.0),
            (Direction::Right, None) => self.beside(block, 1.0),
        }
    }

    fn top(&self, block: u32) -> Place {
        match self.graph.nodes[block as usize].shape {
            Shape::Block => Place::Block { block },
            _ => Place::Cycle { block },
        }
    }

    /// The places of a box from the top, starting with the cycle that it heads.
    fn stops(&self, block: u32) -> Vec<Place> {
        let node = &self.graph.nodes[block as usize];
        let is_header = self.graph.frames.iter().any(|frame| frame.header == block);
        let mut stops = Vec::from_iter(is_header.then_some(Place::Cycle { block }));
        stops.push(self.top(block));
        for index in (0..node.lines.len() as u32).filter(|_| node.shape == Shape::Block) {
            stops.extend(self.gaps.then_some(Place::Gap { block, index }));
            stops.push(Place::Instruction { block, index });
        }
        stops
    }

    fn exits(&self, block: u32) -> impl Iterator<Item = Place> {
        let leaves = move |edge: &&Edge| self.graph.box_of(edge.from) == Some(block);
        self.graph.edges.iter().filter(leaves).map(Edge::place)
    }

    fn entrance(&self, block: u32) -> Option<Place> {
        let enters = |edge: &&Edge| !edge.back && self.graph.box_of(edge.to) == Some(block);
        self.graph.edges.iter().find(enters).map(Edge::place)
    }

    /// The nearest box on one `side`, where a step up or down counts as much as several across.
    fn beside(&self, block: u32, side: f32) -> Option<Place> {
        const VERTICAL_WEIGHT: f32 = 6.0;
        let own = self.graph.nodes[block as usize].rect;
        let distances = self.graph.boxes().filter_map(|(other, node)| {
            let across = (node.rect.centre().x - own.centre().x) * side;
            let distance = across + VERTICAL_WEIGHT * (node.rect.y - own.y).abs();
            (across > own.width / 2.0).then_some((distance as u32, other))
        });
        distances.min().map(|(_, other)| self.top(other))
    }
}
