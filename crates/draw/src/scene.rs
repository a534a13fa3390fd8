//! Decides what is drawn, and in which order.

use std::collections::BTreeMap;

use irlens_protocol::{Graph, Mark, Overlay, Place, Rect, Region, Tone};

use crate::Element;
use crate::metrics::{LABEL_COLUMNS, SMALL_COLUMN, columns, elide};

/// How much of each block is drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Detail {
    Shapes,
    Names,
    Instructions,
}

/// A graph and what is drawn over it.
pub struct Scene<'a> {
    pub(crate) graph: &'a Graph,
    pub(crate) overlay: &'a Overlay,
    pub(crate) selection: Option<Place>,
    /// Nothing is drawn outside this.
    pub(crate) area: Rect,
    pub(crate) detail: Detail,
    marks: BTreeMap<Place, &'a Mark>,
}

impl<'a> Scene<'a> {
    /// The whole of `graph`, in full detail and with nothing selected.
    pub fn new(graph: &'a Graph, overlay: &'a Overlay) -> Scene<'a> {
        let area = Rect { x: 0.0, y: 0.0, width: graph.width, height: graph.height };
        let marks = overlay.marks.iter().map(|mark| (mark.place, mark)).collect();
        Scene { graph, overlay, selection: None, area, detail: Detail::Instructions, marks }
    }

    /// Highlights `selection`.
    pub fn selecting(self, selection: Option<Place>) -> Scene<'a> {
        Scene { selection, ..self }
    }

    /// Leaves out what lies outside `area` or is finer than `detail`.
    pub fn culled(self, area: Rect, detail: Detail) -> Scene<'a> {
        Scene { area, detail, ..self }
    }

    /// The drawing in three layers: cycles, edges and blocks. Each element has a place of its own.
    pub fn layers(&self) -> [Vec<Element>; 3] {
        let regions: BTreeMap<_, _> =
            self.overlay.regions.iter().map(|region| (region.header, region)).collect();
        let frames = self.graph.frames.iter().filter(|frame| frame.rect.meets(self.area));
        let blocks =
            self.graph.nodes.iter().zip(0..).filter(|(node, _)| node.rect.meets(self.area));
        let mut edges: Vec<_> =
            self.graph.edges.iter().filter_map(|edge| self.edge(edge)).collect();
        // Where edges share a trunk, the one drawn last is the one seen.
        edges.sort_by_key(|edge| edge.place == self.selection);
        [
            frames
                .filter_map(|frame| Some(self.region(regions.get(&frame.header)?, frame.rect)))
                .collect(),
            edges,
            blocks.map(|(node, block)| self.block(node, block)).collect(),
        ]
    }

    pub(crate) fn mark(&self, place: Place) -> Option<&'a Mark> {
        self.marks.get(&place).copied()
    }

    /// Opens the group for `place`. Its classes are `kind`, its mark's tone, and whether it is selected.
    pub(crate) fn group(&self, kind: &str, place: Place) -> Element {
        let mark = self.mark(place);
        let selected = if self.selection == Some(place) { " selected" } else { "" };
        let tone = mark.map_or("unmarked", |mark| mark.tone.name());
        Element::group(format_args!("{kind} {tone}{selected}"), place, mark)
    }

    fn region(&self, region: &Region, rect: Rect) -> Element {
        let mut group = self.group("region", Place::Cycle { block: region.header });
        group.push(
            Element::rect(format_args!("frame tint {}", region.tone.name()), rect).with("rx", 10),
        );
        if self.detail > Detail::Shapes {
            group.push(Badge::new(region.tone, &region.label).draw(rect.x + 10.0, rect.y));
        }
        group
    }
}

/// A few words on a rounded, tinted ground.
pub(crate) struct Badge {
    tone: Tone,
    words: String,
}

impl Badge {
    const HEIGHT: f32 = 16.0;
    const PADDING: f32 = 6.0;

    pub(crate) fn new(tone: Tone, words: &str) -> Badge {
        Badge { tone, words: elide(words, LABEL_COLUMNS).into_owned() }
    }

    pub(crate) fn of(mark: &Mark) -> Option<Badge> {
        Some(Badge::new(mark.tone, mark.words()?))
    }

    pub(crate) fn width(&self) -> f32 {
        columns(&self.words) as f32 * SMALL_COLUMN + 2.0 * Self::PADDING
    }

    pub(crate) fn draw(self, left: f32, middle: f32) -> Element {
        let (tone, width) = (self.tone.name(), self.width());
        let rect = Rect { x: left, y: middle - Self::HEIGHT / 2.0, width, height: Self::HEIGHT };
        let mut badge = Element::new("g", "badge");
        badge.push(Element::rect(format_args!("tint {tone}"), rect).with("rx", Self::HEIGHT / 2.0));
        badge.push(Element::text(
            format_args!("ink {tone}"),
            left + width / 2.0,
            middle,
            self.words,
        ));
        badge
    }
}
