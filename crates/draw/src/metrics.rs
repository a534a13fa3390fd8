//! The sizes of what is drawn, in pixels. Text is monospaced, so it is measured by counting.

use std::borrow::Cow;

use irlens_protocol::{Edge, Graph, Node, Place, Rect, Shape};

/// The most characters that a block shows of an instruction.
pub const LINE_COLUMNS: usize = 72;
/// The most characters that are shown of a block's name or a badge.
const LABEL_COLUMNS: usize = 40;

pub(crate) const COLUMN: f32 = 7.25;
pub(crate) const SMALL_COLUMN: f32 = 6.35;
pub(crate) const FAR_COLUMN: f32 = 22.0;
pub(crate) const LINE: f32 = 21.0;
pub(crate) const HEADER: f32 = 26.0;
pub(crate) const PADDING: f32 = 14.0;
const FOOTER: f32 = 3.0;
/// Every lens gets the same layout, so blocks keep room for badges whether or not they have any.
/// In the widest blocks, a badge takes the end of its instruction instead.
const BADGE_ROOM: usize = 8;
/// The width that an outgoing edge needs for a badge, and for the margins around its label.
const PORT: f32 = 36.0;
/// The width of the longest instruction, with its padding.
const WIDEST_TEXT: f32 = LINE_COLUMNS as f32 * COLUMN + 2.0 * PADDING;
const EDGE_LABEL_COLUMNS: usize = 6;

/// The room that `edge` needs where it leaves its block.
pub fn port_width(edge: &Edge) -> f32 {
    PORT + edge_label(edge).map_or(0, |label| columns(&label)) as f32 * SMALL_COLUMN
}

/// The width and height of a block or a folded cycle, whose outgoing edges need `ports_width` together.
pub fn block_size(node: &Node, ports_width: f32) -> (f32, f32) {
    const SUMMARY_COLUMNS: usize = 18;
    let (name, Node { pad, lines, shape, cuts, .. }) = (node.title(), node);
    let header =
        columns(name).min(LABEL_COLUMNS) + pad.as_ref().map_or(0, |pad| pad.len() + 2) + BADGE_ROOM;
    let (widest, rows) = match shape {
        Shape::Cycle { .. } => (SUMMARY_COLUMNS, 1),
        _ => (lines.iter().map(|line| columns(&line.text)).max().unwrap_or(0), lines.len()),
    };
    let widest = cuts.iter().map(|cut| columns(&cut.words)).fold(widest.max(header), usize::max);
    let width =
        ((widest + BADGE_ROOM).min(LINE_COLUMNS) as f32 * COLUMN + 2.0 * PADDING).max(ports_width);
    (width.ceil(), HEADER + (rows + cuts.len()) as f32 * LINE + FOOTER)
}

/// The part of the drawing to bring into view for `place`.
pub fn bounds(graph: &Graph, place: Place) -> Option<Rect> {
    let node = &graph.nodes[graph.box_of(place.block()?)? as usize];
    Some(match place {
        _ if node.shape != Shape::Block => text_rect(node),
        Place::Instruction { index, .. } | Place::Gap { index, .. } => {
            line_rect(node, index as usize)
        }
        Place::Edge { .. } => {
            let port = graph.edge(place).and_then(|edge| edge.points.first());
            let x = port.map_or(node.rect.x, |port| port.x - PORT);
            Rect { x, y: node.rect.bottom() - LINE, width: 2.0 * PORT, height: 2.0 * LINE }
        }
        Place::Argument { .. } | Place::Block { .. } | Place::Cycle { .. } => {
            Rect { height: node.rect.height.min(HEADER + 4.0 * LINE), ..text_rect(node) }
        }
    })
}

/// A block's name or a badge, cut to the length that is shown.
pub fn label(text: &str) -> Cow<'_, str> {
    elide(text, LABEL_COLUMNS)
}

/// Cuts `text` to at most `limit` characters, ending it with an ellipsis if it was longer.
pub fn elide(text: &str, limit: usize) -> Cow<'_, str> {
    if text.len() <= limit || text.chars().nth(limit).is_none() {
        return text.into();
    }
    text.chars().take(limit.saturating_sub(1)).chain(['…']).collect()
}

pub(crate) fn columns(text: &str) -> usize {
    text.chars().count()
}

pub(crate) fn edge_label(edge: &Edge) -> Option<Cow<'_, str>> {
    edge.label.as_ref().map(|label| elide(label, EDGE_LABEL_COLUMNS))
}

/// The part of a block that has its text. A large `switch` is much wider, and has it in the middle,
/// where edges arrive.
pub fn text_rect(node: &Node) -> Rect {
    let width = node.rect.width.min(WIDEST_TEXT);
    Rect { x: node.rect.x + (node.rect.width - width) / 2.0, width, ..node.rect }
}

pub(crate) fn header_rect(node: &Node) -> Rect {
    Rect { height: HEADER, ..text_rect(node) }
}

pub(crate) fn line_rect(node: &Node, index: usize) -> Rect {
    Rect { y: node.rect.y + HEADER + index as f32 * LINE, height: LINE, ..text_rect(node) }
}

pub(crate) fn middle(rect: Rect) -> f32 {
    rect.y + rect.height / 2.0
}
