//! A function's control-flow graph, laid out.

use serde::{Deserialize, Serialize};

use crate::{Place, Span};

/// Blocks and edges with their coordinates, in pixels from the top left.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Graph {
    /// The function's name, with its `@`.
    pub function: String,
    /// The short name that it has in its source, if `function` is mangled.
    pub demangled: Option<String>,
    /// Of the whole drawing.
    pub width: f32,
    /// Of the whole drawing.
    pub height: f32,
    /// Where each argument is in the text.
    pub arguments: Vec<Span>,
    /// The blocks, in the order of the text.
    pub nodes: Vec<Node>,
    /// The edges that are drawn, in the order of their places.
    pub edges: Vec<Edge>,
    /// One for each cycle that is drawn open, outer ones first.
    pub frames: Vec<Frame>,
}

/// A block.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Node {
    /// With its `%`.
    pub name: String,
    /// What is drawn in place of a name that inlining made from a mangled one.
    pub demangled: Option<String>,
    /// The opcode of the exception pad that the block starts with.
    pub pad: Option<String>,
    /// Its box.
    pub rect: Rect,
    /// The label in the text; empty for a block that has none.
    pub span: Span,
    /// Its instructions.
    pub lines: Vec<Line>,
    /// Whether it is drawn as itself.
    pub shape: Shape,
    /// Drawn under the instructions.
    pub cuts: Vec<Cut>,
}

/// What a [`Graph`] leaves out. Blocks are given by name, which outlives most edits; a name that
/// fits no block or cycle is ignored.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Folds {
    /// The headers of the cycles that are drawn as one box each.
    pub cycles: Vec<String>,
    /// Whether to hide the blocks that run only after an exception.
    pub exceptions: bool,
    /// Hides all but the blocks near this one.
    pub around: Option<String>,
}

/// How a [`Node`] is drawn, given the [`Folds`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Shape {
    /// With its instructions.
    #[default]
    Block,
    /// As a box that stands for the cycle that it heads.
    Cycle {
        /// How many the box stands for.
        blocks: u32,
    },
    /// Within the box of the header `into`.
    Folded {
        /// The node that is drawn as [`Shape::Cycle`].
        into: u32,
    },
    /// Not at all.
    Hidden,
}

/// A row at the end of a box that stands for its edges from, or to, hidden blocks.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Cut {
    /// Such as "unwinds to %lpad".
    pub words: String,
    /// The first of the hidden blocks.
    pub block: u32,
}

/// An instruction.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Line {
    /// On one line, and shortened to fit a block.
    pub text: String,
    /// Where it is in the text.
    pub span: Span,
}

/// An edge from a terminator to one of its successors.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Edge {
    /// The node that it leaves.
    pub from: u32,
    /// Its position among the terminator's successors.
    pub successor: u32,
    /// The node that it enters.
    pub to: u32,
    /// Decides how the line is drawn.
    pub kind: EdgeKind,
    /// Whether the edge returns to the header of a cycle that it is in.
    pub back: bool,
    /// `T`, `F`, a case's value, `unwind`, and so on.
    pub label: Option<String>,
    /// The corners of the route, from source to target.
    pub points: Vec<Point>,
}

/// When an [`Edge`] is taken.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum EdgeKind {
    /// Always, or by a choice that has no label.
    Plain,
    /// If the condition of a `br` holds.
    True,
    /// If it does not.
    False,
    /// For one value of a `switch`, or for all the others.
    Case,
    /// To an exception pad: an unwind edge, or a `catchswitch`'s edge to a handler.
    Unwind,
}

/// The area that a cycle's blocks take up.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Frame {
    /// The node that heads the cycle.
    pub header: u32,
    /// Encloses its boxes and the cycles inside.
    pub rect: Rect,
}

/// A position in a [`Graph`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Point {
    /// Pixels from the left.
    pub x: f32,
    /// Pixels from the top.
    pub y: f32,
}

/// An area of a [`Graph`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Rect {
    /// The left side.
    pub x: f32,
    /// The upper side.
    pub y: f32,
    /// In pixels.
    pub width: f32,
    /// In pixels.
    pub height: f32,
}

impl Graph {
    /// All of the drawing.
    pub fn area(&self) -> Rect {
        Rect { x: 0.0, y: 0.0, width: self.width, height: self.height }
    }

    /// The nodes that are drawn, each with its position.
    pub fn boxes(&self) -> impl Iterator<Item = (u32, &Node)> {
        let is_drawn = |node: &Node| matches!(node.shape, Shape::Block | Shape::Cycle { .. });
        (0..).zip(&self.nodes).filter(move |(_, node)| is_drawn(node))
    }

    /// The node whose box stands for `block`; `None` if the block is hidden or missing.
    pub fn box_of(&self, block: u32) -> Option<u32> {
        match self.nodes.get(block as usize)?.shape {
            Shape::Block | Shape::Cycle { .. } => Some(block),
            Shape::Folded { into } => Some(into),
            Shape::Hidden => None,
        }
    }

    /// The boxes at the two ends of `edge`.
    pub fn boxes_of(&self, edge: &Edge) -> Option<(u32, u32)> {
        self.box_of(edge.from).zip(self.box_of(edge.to))
    }

    /// The edge at `place`, if it is drawn.
    pub fn edge(&self, place: Place) -> Option<&Edge> {
        Some(&self.edges[self.edges.binary_search_by_key(&place, Edge::place).ok()?])
    }

    /// The text that stands for `place`, if the function has that place.
    pub fn span(&self, place: Place) -> Option<Span> {
        let node = |block: u32| self.nodes.get(block as usize);
        Some(match place {
            Place::Argument { index } => *self.arguments.get(index as usize)?,
            Place::Block { block } | Place::Cycle { block } => node(block)?.span,
            Place::Instruction { block, index } | Place::Gap { block, index } => {
                node(block)?.lines.get(index as usize)?.span
            }
            Place::Edge { block, .. } => node(block)?.lines.last()?.span,
        })
    }

    /// What a cursor at `offset` points to: the argument that it touches, or else the first label or
    /// instruction that touches its `line`.
    pub fn place_at(&self, offset: u32, line: Span) -> Option<Place> {
        if let Some(index) = self.arguments.iter().position(|span| span.touches(offset)) {
            return Some(Place::Argument { index: index as u32 });
        }
        let on_line =
            |span: Span| span.start < span.end && span.start <= line.end && line.start < span.end;
        self.nodes.iter().zip(0..).find_map(|(node, block)| {
            let index = node.lines.iter().position(|line| on_line(line.span));
            let instruction = index.map(|index| Place::Instruction { block, index: index as u32 });
            instruction.or(on_line(node.span).then_some(Place::Block { block }))
        })
    }
}

impl Node {
    /// The name to draw.
    pub fn title(&self) -> &str {
        self.demangled.as_ref().unwrap_or(&self.name)
    }
}

impl Edge {
    /// Its [`Place::Edge`].
    pub fn place(&self) -> Place {
        Place::Edge { block: self.from, successor: self.successor }
    }
}

impl EdgeKind {
    /// The kind as a style class.
    pub fn name(self) -> &'static str {
        match self {
            EdgeKind::Plain => "plain",
            EdgeKind::True => "true",
            EdgeKind::False => "false",
            EdgeKind::Case => "case",
            EdgeKind::Unwind => "unwind",
        }
    }
}

impl Rect {
    /// The smallest rectangle with both points in it.
    pub fn between(a: Point, b: Point) -> Rect {
        Rect {
            x: a.x.min(b.x),
            y: a.y.min(b.y),
            width: (a.x - b.x).abs(),
            height: (a.y - b.y).abs(),
        }
    }

    /// The x coordinate of the right side.
    pub fn right(self) -> f32 {
        self.x + self.width
    }

    /// The y coordinate of the lower side.
    pub fn bottom(self) -> f32 {
        self.y + self.height
    }

    /// The point in the middle.
    pub fn centre(self) -> Point {
        Point { x: self.x + self.width / 2.0, y: self.y + self.height / 2.0 }
    }

    /// Whether `point` is inside.
    pub fn holds(self, point: Point) -> bool {
        self.meets(Rect::between(point, point))
    }

    /// Whether the two share a point.
    pub fn meets(self, other: Rect) -> bool {
        self.x <= other.right()
            && other.x <= self.right()
            && self.y <= other.bottom()
            && other.y <= self.bottom()
    }

    /// Whether all of `other` is inside.
    pub fn contains(self, other: Rect) -> bool {
        self.x <= other.x
            && other.right() <= self.right()
            && self.y <= other.y
            && other.bottom() <= self.bottom()
    }
}
