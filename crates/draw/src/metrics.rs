//! The sizes of what is drawn, in pixels. Text is monospaced, so it is measured by counting.

use std::borrow::Cow;

use irlens_protocol::{Graph, Node, Place, Rect};

/// The most characters that a block shows of an instruction.
pub const LINE_COLUMNS: usize = 72;
/// The most characters that are shown of a block's name or a badge.
pub(crate) const LABEL_COLUMNS: usize = 40;

pub(crate) const COLUMN: f32 = 7.25;
pub(crate) const SMALL_COLUMN: f32 = 6.35;
pub(crate) const LINE: f32 = 21.0;
pub(crate) const HEADER: f32 = 26.0;
pub(crate) const PADDING: f32 = 14.0;
const FOOTER: f32 = 3.0;
/// Every lens gets the same layout, so blocks keep room for badges whether or not they have any.
/// In the widest blocks, a badge takes the end of its instruction instead.
const BADGE_ROOM: usize = 8;
/// The width that an outgoing edge needs for its label.
const PORT: f32 = 44.0;

/// The width and height of a block.
pub fn block_size(Node { name, pad, lines, .. }: &Node, successors: usize) -> (f32, f32) {
    let header =
        columns(name).min(LABEL_COLUMNS) + pad.as_ref().map_or(0, |pad| pad.len() + 2) + BADGE_ROOM;
    let widest = lines.iter().map(|line| columns(&line.text)).fold(header, usize::max);
    let width = ((widest + BADGE_ROOM).min(LINE_COLUMNS) as f32 * COLUMN + 2.0 * PADDING)
        .max(successors as f32 * PORT);
    (width.ceil(), HEADER + lines.len() as f32 * LINE + FOOTER)
}

/// The part of the drawing to bring into view for `place`.
pub fn bounds(graph: &Graph, place: Place) -> Option<Rect> {
    let node = graph.nodes.get(place.block()? as usize)?;
    Some(match place {
        Place::Instruction { index, .. } | Place::Gap { index, .. } => {
            line_rect(node, index as usize)
        }
        Place::Edge { .. } => {
            Rect { y: node.rect.bottom() - LINE, height: 2.0 * LINE, ..node.rect }
        }
        Place::Argument { .. } | Place::Block { .. } | Place::Cycle { .. } => header_rect(node),
    })
}

/// Cuts `text` to at most `limit` characters, ending it with an ellipsis if it was longer.
pub fn elide(text: &str, limit: usize) -> Cow<'_, str> {
    if text.chars().nth(limit).is_none() {
        return text.into();
    }
    text.chars().take(limit.saturating_sub(1)).chain(['…']).collect()
}

pub(crate) fn columns(text: &str) -> usize {
    text.chars().count()
}

pub(crate) fn header_rect(node: &Node) -> Rect {
    Rect { height: HEADER, ..node.rect }
}

pub(crate) fn line_rect(node: &Node, index: usize) -> Rect {
    Rect { y: node.rect.y + HEADER + index as f32 * LINE, height: LINE, ..node.rect }
}

pub(crate) fn middle(rect: Rect) -> f32 {
    rect.y + rect.height / 2.0
}
