//! Draws an edge. Kinds differ in dashes, arrowhead and label as well as in colour.

use irlens_protocol::{Edge, Point, Tone};

use crate::metrics::{SMALL_COLUMN, columns, edge_label};
use crate::path::Path;
use crate::pen::Pen;
use crate::scene::Painter;

const CORNER: f32 = 7.0;
const ARROW_LENGTH: f32 = 8.0;
const ARROW_HALF_WIDTH: f32 = 4.0;
const LABEL_MARGIN: f32 = 5.0;
const LABEL_DROP: f32 = 10.0;

impl Painter<'_> {
    pub(crate) fn edge(&self, pen: &mut impl Pen, edge: &Edge) {
        let (place, points) = (edge.place(), edge.points.as_slice());
        let (&[start, ..], &[.., before_end, end]) = (points, points) else { return };
        self.open_group(pen, [edge_class(edge), edge.kind.name()], place);
        if self.scene.is_interactive && self.tooltip(place).is_none() {
            // In a large graph, an edge's ends are seldom both in sight.
            let [from, to] =
                [edge.from, edge.to].map(|end| self.scene.graph.nodes[end as usize].title());
            pen.title(&format!("{from} → {to}\nDouble-click to follow it"));
        }
        let route = route(points);

        // A lens may mark every edge as allowed or forbidden, and then a glow on each would be noise.
        let glows = |tone: &Tone| matches!(tone, Tone::Info | Tone::Warning);
        let glow = self.mark(place).map(|mark| mark.tone).filter(glows);
        if glow.is_some() || self.scene.is_interactive {
            pen.path(&["halo stroke", glow.map_or("", Tone::name)], &route);
        }
        pen.path(&["route"], &route);
        let mut head = Path::default();
        arrowhead(&mut head, before_end, end, 0.0);
        if edge.back {
            arrowhead(&mut head, before_end, end, ARROW_LENGTH - 1.0);
        }
        pen.path(&["arrow"], &head);

        // Edges merge on their way, so only near its source is an edge sure to be alone.
        let (mut left, middle) = (start.x + LABEL_MARGIN, start.y + LABEL_DROP);
        if let Some(label) = edge_label(edge) {
            pen.text(&["label"], left, middle, &label);
            left += columns(&label) as f32 * SMALL_COLUMN + LABEL_MARGIN;
        }
        if let Some(badge) = self.badge(place) {
            badge.draw(pen, left, middle);
        }
        pen.close("g");
    }
}

pub(crate) fn edge_class(edge: &Edge) -> &'static str {
    if edge.back { "edge back" } else { "edge" }
}

/// The path through `points`, with rounded corners.
fn route(points: &[Point]) -> Path {
    let mut path = Path::default();
    path.then('M', &[points[0].x, points[0].y]);
    for &[before, corner, after] in points.array_windows() {
        let radius = CORNER.min(distance(before, corner) / 2.0).min(distance(corner, after) / 2.0);
        let (from, to) = (towards(corner, before, radius), towards(corner, after, radius));
        path.then('L', &[from.x, from.y]).then('Q', &[corner.x, corner.y, to.x, to.y]);
    }
    let end = points[points.len() - 1];
    path.then('L', &[end.x, end.y]);
    path
}

/// Adds a triangle that points at `end`, from `setback` pixels before it.
fn arrowhead(path: &mut Path, from: Point, end: Point, setback: f32) {
    let (tip, base) = (towards(end, from, setback), towards(end, from, setback + ARROW_LENGTH));
    let spread = ARROW_HALF_WIDTH / ARROW_LENGTH;
    let (dx, dy) = ((tip.y - base.y) * spread, (base.x - tip.x) * spread);
    path.then('M', &[tip.x, tip.y]).then('L', &[base.x + dx, base.y + dy]);
    path.then('L', &[base.x - dx, base.y - dy]).then('z', &[]);
}

/// Routes are orthogonal, so one of the two terms is zero.
fn distance(a: Point, b: Point) -> f32 {
    (a.x - b.x).abs() + (a.y - b.y).abs()
}

fn towards(from: Point, to: Point, length: f32) -> Point {
    let share = length / distance(from, to).max(f32::EPSILON);
    Point { x: from.x + (to.x - from.x) * share, y: from.y + (to.y - from.y) * share }
}
