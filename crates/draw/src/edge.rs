//! Draws an edge. Kinds differ in dashes, arrowhead and label as well as in colour.

use std::fmt::Write;

use irlens_protocol::{Edge, Place, Point, Rect, Tone};

use crate::metrics::{SMALL_COLUMN, columns, elide};
use crate::scene::Badge;
use crate::{Detail, Element, Scene};

const CORNER: f32 = 7.0;
const ARROW_LENGTH: f32 = 8.0;
const ARROW_HALF_WIDTH: f32 = 4.5;
const LABEL_COLUMNS: usize = 6;
const LABEL_MARGIN: f32 = 5.0;
const LABEL_DROP: f32 = 10.0;

impl Scene<'_> {
    pub(crate) fn edge(&self, edge: &Edge) -> Option<Element> {
        let points = edge.points.as_slice();
        let (&[start, ..], &[.., before_end, end]) = (points, points) else { return None };
        if !points.windows(2).any(|pair| Rect::between(pair[0], pair[1]).meets(self.area)) {
            return None;
        }
        let place = Place::Edge { block: edge.from, successor: edge.successor };
        let kind = format!("edge {}{}", edge.kind.name(), if edge.back { " back" } else { "" });
        let mut group = self.group(&kind, place);
        let route = route(points);
        if self.detail == Detail::Shapes {
            group.push(Element::new("path", "route").with("d", route));
            return Some(group);
        }

        let mark = self.mark(place);
        // A lens may mark every edge as allowed or forbidden, and then a glow on each would be noise.
        let glows = |tone: &Tone| matches!(tone, Tone::Info | Tone::Warning);
        let tone = mark.map(|mark| mark.tone).filter(glows).map_or("", Tone::name);
        group.push(Element::new("path", format_args!("halo stroke {tone}")).with("d", &route));
        group.push(Element::new("path", "route").with("d", route));
        let mut head = arrowhead(before_end, end, 0.0);
        if edge.back {
            head += &arrowhead(before_end, end, ARROW_LENGTH - 1.0);
        }
        group.push(Element::new("path", "arrow").with("d", head));
        if self.detail == Detail::Instructions {
            // Edges merge on their way, so only near its source is an edge sure to be alone.
            let (mut left, middle) = (start.x + LABEL_MARGIN, start.y + LABEL_DROP);
            if let Some(label) = edge.label.as_ref().map(|label| elide(label, LABEL_COLUMNS)) {
                group.push(Element::text("label", left, middle, &*label));
                left += columns(&label) as f32 * SMALL_COLUMN + LABEL_MARGIN;
            }
            group.children.extend(mark.and_then(Badge::of).map(|badge| badge.draw(left, middle)));
        }
        Some(group)
    }
}

/// Path data through `points`, with rounded corners.
fn route(points: &[Point]) -> String {
    let mut path = format!("M{} {}", points[0].x, points[0].y);
    for &[before, corner, after] in points.array_windows() {
        let radius = CORNER.min(distance(before, corner) / 2.0).min(distance(corner, after) / 2.0);
        let (from, to) = (towards(corner, before, radius), towards(corner, after, radius));
        let _ = write!(path, "L{} {}Q{} {} {} {}", from.x, from.y, corner.x, corner.y, to.x, to.y);
    }
    let end = points[points.len() - 1];
    path + &format!("L{} {}", end.x, end.y)
}

/// A triangle that points at `end`, from `setback` pixels before it.
fn arrowhead(from: Point, end: Point, setback: f32) -> String {
    let (tip, base) = (towards(end, from, setback), towards(end, from, setback + ARROW_LENGTH));
    let spread = ARROW_HALF_WIDTH / ARROW_LENGTH;
    let (dx, dy) = ((tip.y - base.y) * spread, (base.x - tip.x) * spread);
    format!("M{} {}L{} {}L{} {}z", tip.x, tip.y, base.x + dx, base.y + dy, base.x - dx, base.y - dy)
}

/// Routes are orthogonal, so one of the two terms is zero.
fn distance(a: Point, b: Point) -> f32 {
    (a.x - b.x).abs() + (a.y - b.y).abs()
}

fn towards(from: Point, to: Point, length: f32) -> Point {
    let share = length / distance(from, to).max(f32::EPSILON);
    Point {
        x: (from.x + (to.x - from.x) * share).round(),
        y: (from.y + (to.y - from.y) * share).round(),
    }
}
