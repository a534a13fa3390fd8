//! Draws a block: its header, its instructions and the gaps between them.

use irlens_protocol::{Node, Place, Rect, Shape, Tone};

use crate::element::Path;
use crate::metrics::{COLUMN, PADDING, columns, elide, header_rect, label, line_rect, middle};
use crate::scene::Painter;
use crate::{Element, Target};

const CORNER: f32 = 6.0;
const GAP_HEIGHT: f32 = 8.0;
const BADGE_MARGIN: f32 = 6.0;
/// How far the card behind a folded cycle shows.
const STACK: f32 = 4.0;

impl Painter<'_> {
    pub(crate) fn block(&self, node: &Node, block: u32) -> Element {
        if let Shape::Cycle { blocks } = node.shape {
            return self.folded_cycle(node, block, blocks);
        }
        let place = Place::Block { block };
        let mut group = self.group(["block", if node.pad.is_some() { "pad" } else { "" }], place);
        group.push(Element::rect(&["body"], node.rect).with("rx", CORNER));
        let after_name = header(&mut group, node);
        if let Some(pad) = &node.pad {
            let y = middle(header_rect(node));
            group.push(Element::text(&["pad-kind"], after_name, y, format!("↯ {pad}")));
        }
        self.add_badge(&mut group, place, header_rect(node));
        self.instructions(&mut group, node, block);
        cuts(&mut group, node, node.lines.len());
        group.push(self.outline(node, block, self.mark(place).map(|mark| mark.tone)));
        group
    }

    fn folded_cycle(&self, node: &Node, block: u32, blocks: u32) -> Element {
        let mut group = self.group(["block", "folded"], Place::Cycle { block });
        let behind = Rect { x: node.rect.x + STACK, y: node.rect.y - STACK, ..node.rect };
        group.push(Element::rect(&["stack"], behind).with("rx", CORNER));
        group.push(Element::rect(&["body"], node.rect).with("rx", CORNER));
        header(&mut group, node);
        let summary = format!("↻ a cycle of {blocks} block{}", if blocks == 1 { "" } else { "s" });
        let row = line_rect(node, 0);
        group.push(Element::text(&["summary"], row.x + PADDING, middle(row), summary));
        cuts(&mut group, node, 1);
        group.push(self.outline(node, block, self.tones()[block as usize]));
        let corner = header_rect(node);
        group.children.extend(self.handle(block, corner.right(), middle(corner), true));
        group
    }

    fn outline(&self, node: &Node, block: u32, tone: Option<Tone>) -> Element {
        let current = if self.scene.current_box() == Some(block) { "current" } else { "" };
        let classes = ["outline", tone.map_or("", Tone::name), current];
        Element::rect(&classes, node.rect).with("rx", CORNER)
    }

    fn instructions(&self, group: &mut Element, node: &Node, block: u32) {
        let rects = (0..node.lines.len()).map(|index| (index as u32, line_rect(node, index)));
        let visible = rects.filter(|(_, rect)| rect.meets(self.scene.area));
        for (index, rect) in visible.clone() {
            let text = &node.lines[index as usize].text;
            group.push(self.line(text, Place::Instruction { block, index }, rect));
        }
        let gaps = visible.filter_map(|(index, rect)| self.gap(Place::Gap { block, index }, rect));
        group.children.extend(gaps);
    }

    /// Adds the badge of `place` at the right end of `rect`, and returns the width that it takes.
    fn add_badge(&self, group: &mut Element, place: Place, rect: Rect) -> f32 {
        let Some(badge) = self.badge(place) else { return 0.0 };
        let width = badge.width() + BADGE_MARGIN;
        group.push(badge.draw(rect.right() - width, middle(rect)));
        width
    }

    fn line(&self, text: &str, place: Place, rect: Rect) -> Element {
        let mut group = self.group(["line", ""], place);
        match self.mark(place) {
            Some(mark) => group.push(Element::rect(&["row tint", mark.tone.name()], rect)),
            None if self.scene.is_interactive => group.push(Element::rect(&["row"], rect)),
            None => {}
        }
        let room = rect.width - PADDING - self.add_badge(&mut group, place, rect);
        let text = elide(text, (room / COLUMN) as usize);

        let has_result = |&at: &usize| text.starts_with('%') && text[at..].starts_with("= ");
        let result_end = text.find('=').filter(has_result).map_or(0, |at| at + "= ".len());
        let (result, operation) = text.split_at(result_end);
        let (opcode, operands) = operation.split_at(operation.find(' ').unwrap_or(operation.len()));
        let mut code = Element::text(&["code"], rect.x + PADDING, middle(rect), "");
        for (class, run) in [("result", result), ("opcode", opcode), ("operands", operands)] {
            if !run.is_empty() {
                code.push(Element::new("tspan", &[class]).saying(run));
            }
        }
        group.push(code);
        group
    }

    /// The gap above the instruction at `line`.
    fn gap(&self, place: Place, line: Rect) -> Option<Element> {
        let mark = self.mark(place);
        if mark.is_none() && !self.scene.overlay.selectable_gaps {
            return None;
        }
        let tone = mark.map_or(Tone::Neutral, |mark| mark.tone);
        let mut group = self.group(["gap", ""], place);
        let target = Rect { y: line.y - GAP_HEIGHT / 2.0, height: GAP_HEIGHT, ..line };
        group.push(Element::rect(&["target"], target));
        let mut cut = Path::default();
        cut.then('M', &[line.x + PADDING, line.y]).then('H', &[line.right()]);
        group.push(Element::path(&["cut stroke", tone.name()], cut));
        if mark.is_some() {
            let classes = ["sign ink", tone.name()];
            group.push(Element::text(&classes, line.x + PADDING / 2.0, line.y, tone.symbol()));
        }
        Some(group)
    }
}

/// Adds the strip with the block's name, and returns where the name ends.
fn header(group: &mut Element, node: &Node) -> f32 {
    let rect = header_rect(node);
    let (straight, across) = (rect.height - CORNER, rect.width - 2.0 * CORNER);
    let mut strip = Path::default();
    strip.then('M', &[rect.x, rect.bottom()]).then('v', &[-straight]);
    strip.then('q', &[0.0, -CORNER, CORNER, -CORNER]).then('h', &[across]);
    strip.then('q', &[CORNER, 0.0, CORNER, CORNER]).then('v', &[straight]).then('z', &[]);
    group.push(Element::path(&["header"], strip));
    let name = label(node.title());
    let end = rect.x + PADDING + (columns(&name) + 1) as f32 * COLUMN;
    group.push(Element::text(&["name"], rect.x + PADDING, middle(rect), name));
    end
}

/// Adds the rows that lead to hidden blocks, from row number `first` on.
fn cuts(group: &mut Element, node: &Node, first: usize) {
    for (cut, row) in node.cuts.iter().zip(first..) {
        let (rect, place) = (line_rect(node, row), Place::Block { block: cut.block });
        let mut beyond = Element::new("g", &["beyond"]).targeting(Target::Select(place));
        beyond.push(Element::rect(&["row"], rect));
        let words = format!("⋯ {}", cut.words);
        beyond.push(Element::text(&["label"], rect.x + PADDING, middle(rect), words));
        group.push(beyond);
    }
}
