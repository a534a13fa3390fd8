//! Which part of the graph is on screen.

use irlens_draw::{Detail, metrics};
use irlens_protocol::{Graph, Node, Point, Rect};

const LARGEST_SCALE: f32 = 3.0;
const SMALLEST_SCALE: f32 = 0.001;
/// Fitting never enlarges a small graph beyond this.
const LARGEST_FIT: f32 = 1.1;
/// A graph that fits only at a smaller scale opens at its entry instead.
const READABLE_SCALE: f32 = 0.58;
const OPENING_SCALE: f32 = 0.85;
/// The height of the strip at the bottom that the legend and the zoom buttons cover.
const CONTROLS: f32 = 48.0;
const MARGIN: f32 = 16.0;
/// How many blocks are looked for in a changed graph, before it is taken for another one.
const MOST_ANCHORS: usize = 200;

/// Maps the graph's coordinates onto a viewport.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Camera {
    /// The point of the graph at the viewport's centre.
    pub centre: Point,
    pub scale: f32,
    pub viewport: (f32, f32),
}

impl Default for Camera {
    fn default() -> Camera {
        Camera { centre: Point::default(), scale: 1.0, viewport: (0.0, 0.0) }
    }
}

impl Camera {
    /// The part of the graph in sight, with `slack` viewports more on each side.
    pub fn area(&self, slack: f32) -> Rect {
        let factor = (1.0 + 2.0 * slack) / self.scale;
        let (width, height) = (self.viewport.0 * factor, self.viewport.1 * factor);
        Rect { x: self.centre.x - width / 2.0, y: self.centre.y - height / 2.0, width, height }
    }

    pub fn detail(&self) -> Detail {
        match self.scale {
            0.45.. => Detail::Instructions,
            0.17.. => Detail::Names,
            _ => Detail::Shapes,
        }
    }

    /// The point of the graph that is `offset` screen pixels from the viewport's centre.
    pub fn point_at(&self, offset: Point) -> Point {
        Point { x: self.centre.x + offset.x / self.scale, y: self.centre.y + offset.y / self.scale }
    }

    /// Whether so much of `graph` is in sight that a map of it would add nothing.
    pub fn shows_most_of(&self, graph: &Graph) -> bool {
        self.area(0.15).contains(graph.area())
    }

    /// The mapping, as an SVG attribute.
    pub fn transform(&self) -> String {
        let Rect { x, y, .. } = self.area(0.0);
        let [x, y, millionths] = [-x, -y, 1e6].map(|length| (length * self.scale) as i32);
        format!("translate({x} {y}) scale({millionths}e-6)")
    }

    /// Moves the drawing by screen pixels.
    pub fn pan(&mut self, dx: f32, dy: f32) {
        self.centre = self.point_at(Point { x: -dx, y: -dy });
    }

    /// Zooms about the point that is `offset` screen pixels from the viewport's centre.
    pub fn zoom(&mut self, factor: f32, offset: Point) {
        self.pan(-offset.x, -offset.y);
        self.scale = (self.scale * factor).clamp(SMALLEST_SCALE, LARGEST_SCALE);
        self.pan(offset.x, offset.y);
    }

    /// Keeps the viewport's centre over `graph`, so that it cannot be lost.
    pub fn confine(&mut self, graph: &Graph) {
        let Point { x, y } = self.centre;
        self.centre = Point { x: x.clamp(0.0, graph.width), y: y.clamp(0.0, graph.height) };
    }

    /// Zooms about the centre, but shows no empty ground on one side while `graph` goes on at the other.
    pub fn zoom_over(&mut self, factor: f32, graph: &Graph) {
        self.zoom(factor, Point::default());
        let Rect { width, height, .. } = self.area(0.0);
        let tuck = |centre: f32, view: f32, length: f32| {
            let half = view.min(length) / 2.0;
            centre.max(half).min(length - half)
        };
        if factor < 1.0 {
            let Point { x, y } = self.centre;
            self.centre =
                Point { x: tuck(x, width, graph.width), y: tuck(y, height, graph.height) };
        }
    }

    /// Zooms in about a point, unless the instructions can be read already.
    pub fn make_readable(&mut self, offset: Point) {
        if self.scale < READABLE_SCALE {
            self.zoom(OPENING_SCALE / self.scale, offset);
        }
    }

    pub fn fit(&mut self, graph: &Graph) {
        let scale =
            (self.viewport.0 / graph.width).min((self.viewport.1 - CONTROLS) / graph.height);
        self.scale = scale.clamp(SMALLEST_SCALE, LARGEST_FIT);
        if self.detail() == Detail::Shapes {
            // From so far, the graph's own margin is too thin to see.
            self.scale *= 1.0 - 2.0 * MARGIN / self.viewport.0.max(MARGIN * 4.0);
        }
        self.centre = Point { x: graph.width / 2.0, y: graph.height / 2.0 };
        self.pan(0.0, -CONTROLS / 2.0);
    }

    /// Takes a new viewport. A graph that was fitted stays so, if it is as readable as before.
    pub fn resize(&mut self, viewport: (f32, f32), graph: &Graph) {
        let fitted = |mut camera: Camera| {
            camera.fit(graph);
            camera
        };
        let was_fitted = fitted(*self) == *self;
        self.viewport = viewport;
        if was_fitted && fitted(*self).detail() >= self.detail() {
            self.fit(graph);
        }
    }

    /// The first view of a graph: all of it if that is readable, or else its entry.
    pub fn open(&mut self, graph: &Graph) {
        self.fit(graph);
        if let Some((_, entry)) = graph.boxes().next().filter(|_| self.scale < READABLE_SCALE) {
            self.scale = OPENING_SCALE;
            let area = self.area(0.0);
            if graph.width > area.width {
                let text = metrics::text_rect(entry);
                self.centre.x = text.x + text.width.min(area.width - 2.0 * MARGIN) / 2.0;
            }
            self.centre.y = area.height.min(graph.height) / 2.0;
        }
    }

    /// Goes from a graph to its successor so that one block stays where it is on screen: the `selected`
    /// one, or else the one nearest to the centre.
    pub fn follow(&mut self, old: &Graph, new: &Graph, selected: Option<u32>) {
        let area = self.area(0.0);
        let candidates = old.boxes().filter(|(_, node)| node.rect.meets(area));
        let mut candidates: Vec<_> = candidates.map(|(block, _)| block as usize).collect();
        candidates.sort_by_key(|&block| {
            let Point { x, y } = old.nodes[block].rect.centre();
            let distance = (x - self.centre.x).abs() + (y - self.centre.y).abs();
            if selected == Some(block as u32) { 0 } else { 1 + distance as u32 }
        });
        let moved =
            |block: usize| Some((old.nodes[block].rect, counterpart(old, block, new)?.rect));
        let anchor = candidates.into_iter().take(MOST_ANCHORS).find_map(moved);
        let Some((from, to)) = anchor.filter(|_| old.function == new.function) else {
            return self.open(new);
        };
        self.centre = Point { x: self.centre.x + to.x - from.x, y: self.centre.y + to.y - from.y };

        // Folding is done to see more at once, so all that is left is shown if it stays as legible.
        let mut fitted = *self;
        fitted.fit(new);
        let is_refolded =
            old.nodes.len() == new.nodes.len() && old.boxes().count() != new.boxes().count();
        if is_refolded && fitted.scale >= self.scale.min(READABLE_SCALE) {
            *self = fitted;
        }
    }

    /// Brings `target` into sight at a readable scale, moving along an axis only if it must.
    pub fn reveal(&mut self, target: Rect) {
        let unreadable = self.detail() < Detail::Instructions;
        if unreadable {
            self.scale = OPENING_SCALE;
        }
        let area = self.area(0.0);
        let shown_width = target.width.min(area.width - 2.0 * MARGIN);
        if unreadable || target.x < area.x || target.x + shown_width > area.right() {
            self.centre.x = target.x + shown_width / 2.0;
        }
        let bottom = area.bottom() - CONTROLS / self.scale;
        if unreadable || target.y < area.y || target.bottom() > bottom {
            self.centre.y = target.y;
        }
    }
}

/// The box of `new` that stands for the block `at` of `old`. An edit renumbers the blocks that have no
/// name, so those are known by their distance from the start or the end.
fn counterpart<'a>(old: &Graph, at: usize, new: &'a Graph) -> Option<&'a Node> {
    let node = &old.nodes[at];
    let block = if node.name.bytes().skip(1).all(|byte| byte.is_ascii_digit()) {
        let from_end = (at + new.nodes.len()).wrapping_sub(old.nodes.len());
        let is_alike = |other: &Node| other.lines.len() == node.lines.len();
        [at, from_end].into_iter().find(|&block| new.nodes.get(block).is_some_and(is_alike))?
    } else {
        new.nodes.iter().position(|other| other.name == node.name)?
    };
    Some(&new.nodes[new.box_of(block as u32)? as usize])
}

#[cfg(test)]
mod tests {
    use super::*;

    fn camera() -> Camera {
        Camera { viewport: (800.0, 600.0), ..Camera::default() }
    }

    #[test]
    fn zooming_keeps_the_point_under_the_pointer() {
        let mut camera = camera();
        let corner = camera.area(0.0);
        camera.zoom(2.0, Point { x: -400.0, y: -300.0 });
        assert_eq!(camera.area(0.0), Rect { width: 400.0, height: 300.0, ..corner });
    }

    #[test]
    fn revealing_moves_only_for_what_is_out_of_sight() {
        let mut moved = camera();
        moved.reveal(Rect { x: 0.0, y: 0.0, width: 100.0, height: 20.0 });
        assert_eq!(moved, camera());
        let far = Rect { x: 5000.0, y: 9000.0, width: 100.0, height: 20.0 };
        moved.reveal(far);
        assert!(moved.area(0.0).contains(far));
    }
}
