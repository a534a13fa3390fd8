//! Decides what is drawn, and in which order.

use std::cell::OnceCell;

use foldhash::{HashMap, HashSet};
use irlens_protocol::{Edge, Frame, Graph, Mark, Node, Overlay, Place, Rect, Region, Tone};

use crate::badge::Badge;
use crate::element::TreePen;
use crate::metrics::line_rect;
use crate::pen::Pen;
use crate::{Element, Target};

/// A viewport draws this many edges one by one. A huge switch has more, and those are batched.
const MOST_EDGES: usize = 150;

/// How much of each block is drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Detail {
    /// Only its box.
    Shapes,
    /// Its box and name.
    Names,
    /// All of it.
    Instructions,
}

/// A graph and what is drawn over it.
#[derive(Clone, Copy)]
pub struct Scene<'a> {
    /// The laid-out function.
    pub graph: &'a Graph,
    /// What a lens says of it.
    pub overlay: &'a Overlay,
    /// The place that is ringed.
    pub selection: Option<Place>,
    /// What a search found.
    pub matches: &'a [Place],
    /// Nothing is drawn outside this.
    pub area: Rect,
    /// How much of each block is drawn.
    pub detail: Detail,
    /// Whether this is a viewport that answers clicks, and not a file.
    pub is_interactive: bool,
}

impl<'a> Scene<'a> {
    /// The whole of `graph`, in full detail and with nothing selected.
    pub fn new(graph: &'a Graph, overlay: &'a Overlay) -> Scene<'a> {
        let (area, detail) = (graph.area(), Detail::Instructions);
        Scene { graph, overlay, selection: None, matches: &[], area, detail, is_interactive: false }
    }

    /// The drawing from the bottom up. In full detail, no two elements of a layer have the same target.
    pub fn elements(self) -> Vec<(Layer, Element)> {
        let mut pen = TreePen::default();
        self.paint(&mut pen);
        pen.finished
    }

    /// Only the blocks, as from afar.
    pub fn silhouette(self) -> impl Iterator<Item = Element> {
        let mut pen = TreePen::default();
        Painter::new(Scene { detail: Detail::Shapes, ..self }).far_blocks(&mut pen);
        pen.finished.into_iter().map(|(_, element)| element)
    }

    pub(crate) fn paint(self, pen: &mut impl Pen) {
        let painter = Painter::new(self);
        pen.layer(Layer::Cycles);
        if self.detail < Detail::Instructions {
            painter.far_frames(pen);
            pen.layer(Layer::Edges);
            painter.far_edges(pen, &Vec::from_iter(self.edges()));
            pen.layer(Layer::Blocks);
            return painter.far_blocks(pen);
        }
        self.frames().for_each(|frame| painter.frame(pen, frame));
        let (single, batched) = self.split_edges();
        pen.layer(Layer::Trunks);
        painter.far_edges(pen, &batched);
        pen.layer(Layer::Edges);
        single.into_iter().for_each(|edge| painter.edge(pen, edge));
        pen.layer(Layer::Blocks);
        self.blocks().for_each(|(block, node)| painter.block(pen, node, block));
        pen.layer(Layer::Captions);
        self.frames().for_each(|frame| painter.caption(pen, frame));
    }

    pub(crate) fn frames(self) -> impl Iterator<Item = &'a Frame> {
        self.graph.frames.iter().filter(move |frame| frame.rect.meets(self.area))
    }

    pub(crate) fn blocks(self) -> impl Iterator<Item = (u32, &'a Node)> {
        self.graph.boxes().filter(move |(_, node)| node.rect.meets(self.area))
    }

    /// The box that holds the selection.
    pub(crate) fn current_box(self) -> Option<u32> {
        self.graph.box_of(self.selection?.block()?)
    }

    fn edges(self) -> impl Iterator<Item = &'a Edge> {
        self.graph.edges.iter().filter(move |edge| {
            edge.points.array_windows().any(|&[a, b]| Rect::between(a, b).meets(self.area))
        })
    }

    /// The edges to draw one by one, and those that only pass through a crowded viewport.
    fn split_edges(self) -> (Vec<&'a Edge>, Vec<&'a Edge>) {
        let is_selected = |edge: &Edge| self.selection == Some(edge.place());
        let mut single: Vec<_> = self.edges().collect();
        let mut batched = Vec::new();
        if self.is_interactive && single.len() > MOST_EDGES {
            let mut targets = HashSet::default();
            let shows = |point: Option<&_>| point.is_some_and(|&at| self.area.holds(at));
            (single, batched) = single.into_iter().partition(|edge| {
                let has_new_arrow = shows(edge.points.last()) && targets.insert(edge.to);
                has_new_arrow || shows(edge.points.first()) || is_selected(edge)
            });
        }
        // Where edges share a trunk, the one drawn last is the one seen.
        if let Some(at) = single.iter().position(|edge| is_selected(edge)) {
            single[at..].rotate_left(1);
        }
        (single, batched)
    }

    /// Whether a mark on `place` could show. Marks can number in the tens of thousands.
    fn may_show(self, place: Place) -> bool {
        let node = |block| self.graph.nodes.get(block as usize);
        match place {
            Place::Instruction { block, index } | Place::Gap { block, index } => {
                node(block).is_some_and(|node| line_rect(node, index as usize).meets(self.area))
            }
            Place::Block { block } => node(block).is_some_and(|node| node.rect.meets(self.area)),
            Place::Argument { .. } | Place::Edge { .. } | Place::Cycle { .. } => true,
        }
    }
}

/// The parts of a drawing, from the bottom up.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Layer {
    /// The frames of cycles.
    #[default]
    Cycles,
    /// Edges that only pass through a crowded viewport.
    Trunks,
    /// The other edges.
    Edges,
    /// Blocks and folded cycles.
    Blocks,
    /// The labels and handles on frames.
    Captions,
}

/// A scene with the tables that drawing it needs.
pub(crate) struct Painter<'a> {
    pub(crate) scene: Scene<'a>,
    marks: HashMap<Place, &'a Mark>,
    matches: HashSet<Place>,
    regions: HashMap<u32, &'a Region>,
    tones: OnceCell<Vec<Option<Tone>>>,
}

impl<'a> Painter<'a> {
    fn new(scene: Scene<'a>) -> Painter<'a> {
        let (marks, matches, regions, tones) = Default::default();
        let mut painter = Painter { scene, marks, matches, regions, tones };
        painter.regions.extend(scene.overlay.regions.iter().map(|region| (region.header, region)));
        if scene.detail == Detail::Instructions {
            let marks = scene.overlay.marks.iter().filter(|mark| scene.may_show(mark.place));
            painter.marks.extend(marks.map(|mark| (mark.place, mark)));
            painter.matches.extend(scene.matches.iter().filter(|&&place| scene.may_show(place)));
        }
        painter
    }

    pub(crate) fn mark(&self, place: Place) -> Option<&'a Mark> {
        self.marks.get(&place).copied()
    }

    pub(crate) fn badge(&self, place: Place) -> Option<Badge> {
        let mark = self.mark(place)?;
        Some(Badge::new(mark.tone, mark.words()?))
    }

    pub(crate) fn region(&self, header: u32) -> Option<&'a Region> {
        self.regions.get(&header).copied()
    }

    /// For each box, the gravest tone on its blocks and instructions.
    pub(crate) fn tones(&self) -> &[Option<Tone>] {
        const GRAVITY: [Tone; 4] = [Tone::Info, Tone::Good, Tone::Warning, Tone::Bad];
        let gravity = |tone: Option<Tone>| GRAVITY.iter().position(|&known| Some(known) == tone);
        self.tones.get_or_init(|| {
            let mut tones = vec![None; self.scene.graph.nodes.len()];
            for mark in &self.scene.overlay.marks {
                if let Place::Block { block } | Place::Instruction { block, .. } = mark.place
                    && let Some(owner) = self.scene.graph.box_of(block)
                    && gravity(Some(mark.tone)) > gravity(tones[owner as usize])
                {
                    tones[owner as usize] = Some(mark.tone);
                }
            }
            tones
        })
    }

    /// Opens the group for `place`. Its classes are `kind`, its mark's tone, and whether it is
    /// selected or found.
    pub(crate) fn open_group(&self, pen: &mut impl Pen, kind: [&'static str; 2], place: Place) {
        let selected = if self.scene.selection == Some(place) { "selected" } else { "" };
        let found = if self.matches.contains(&place) { "match" } else { "" };
        let tone = self.mark(place).map_or("unmarked", |mark| mark.tone.name());
        pen.open("g", &[kind[0], kind[1], tone, selected, found]).target(Target::Select(place));
        if let Some(tooltip) = self.tooltip(place) {
            pen.title(tooltip);
        }
    }

    pub(crate) fn tooltip(&self, place: Place) -> Option<&'a str> {
        self.mark(place)?.tooltip.as_deref()
    }
}
