//! Draws from afar. All that looks alike is one path, so thousands of blocks make a dozen elements.

use irlens_protocol::{Edge, Node, Place, Shape, Tone};

use crate::Detail;
use crate::edge::edge_class;
use crate::metrics::{FAR_COLUMN, elide, middle};
use crate::path::Path;
use crate::pen::Pen;
use crate::scene::Painter;

/// Names are drawn only for so many blocks: each is an element of its own.
const MOST_NAMES: usize = 400;

/// A path for each pair of classes, in the order of their first use.
#[derive(Default)]
struct Batches(Vec<([&'static str; 2], Path)>);

impl Batches {
    fn path(&mut self, classes: [&'static str; 2]) -> &mut Path {
        let at = self.0.iter().position(|(known, _)| *known == classes).unwrap_or(self.0.len());
        if at == self.0.len() {
            self.0.push((classes, Path::default()));
        }
        &mut self.0[at].1
    }

    fn draw(&self, pen: &mut impl Pen) {
        self.0.iter().for_each(|(classes, path)| pen.path(classes, path));
    }
}

impl Painter<'_> {
    pub(crate) fn far_frames(&self, pen: &mut impl Pen) {
        let mut batches = Batches::default();
        for frame in self.scene.frames() {
            let is_selected = self.scene.selection == Some(Place::Cycle { block: frame.header });
            batches.path(self.frame_classes(frame.header)).rect(frame.rect);
            if is_selected {
                batches.path(["frame", "current"]).rect(frame.rect);
            }
        }
        batches.draw(pen);
    }

    pub(crate) fn far_edges(&self, pen: &mut impl Pen, edges: &[&Edge]) {
        let mut batches = Batches::default();
        for edge in edges {
            let path = batches.path([edge_class(edge), edge.kind.name()]);
            for (index, point) in edge.points.iter().enumerate() {
                path.then(if index == 0 { 'M' } else { 'L' }, &[point.x, point.y]);
            }
        }
        for (classes, path) in &batches.0 {
            pen.open("g", classes).path(&["route"], path);
            pen.close("g");
        }
    }

    pub(crate) fn far_blocks(&self, pen: &mut impl Pen) {
        let (graph, tones) = (self.scene.graph, self.tones());
        let (mut bodies, mut rings) = (Batches::default(), Batches::default());
        let blocks: Vec<_> = self.scene.blocks().collect();
        for &(block, node) in &blocks {
            let classes = match tones[block as usize] {
                _ if node.pad.is_some() && node.shape == Shape::Block => ["shapes", "pads"],
                Some(tone) => ["shapes tint", tone.name()],
                None => ["shapes", "blocks"],
            };
            bodies.path(classes).rect(node.rect);
        }
        let mut found: Vec<_> =
            self.scene.matches.iter().filter_map(|place| graph.box_of(place.block()?)).collect();
        found.dedup();
        for block in found {
            rings.path(["ring", "match"]).rect(graph.nodes[block as usize].rect);
        }
        if let Some(block) = self.scene.current_box() {
            rings.path(["ring", "current"]).rect(graph.nodes[block as usize].rect);
        }
        bodies.draw(pen);
        rings.draw(pen);
        if self.scene.detail == Detail::Names && blocks.len() <= MOST_NAMES {
            for (block, node) in blocks {
                far_name(pen, node, tones[block as usize].map_or("", Tone::symbol));
            }
        }
    }
}

/// The name, after a symbol for whatever gives the block its colour.
fn far_name(pen: &mut impl Pen, node: &Node, tone: &str) {
    const HALF_X_HEIGHT: f32 = 8.0;
    let symbol = match node.shape {
        Shape::Cycle { .. } => "↻",
        _ if node.pad.is_some() => "↯",
        _ => tone,
    };
    let name = [symbol, node.title()].concat();
    let name = elide(&name, (node.rect.width / FAR_COLUMN) as usize);
    let centre = node.rect.centre();
    pen.text(&["far-name"], centre.x, middle(node.rect) + HALF_X_HEIGHT, &name);
}
