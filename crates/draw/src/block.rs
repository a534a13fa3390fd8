//! Draws a block: its header, its instructions and the gaps between them.

use irlens_protocol::{Node, Place, Rect, Tone};

use crate::metrics::{
    COLUMN, LABEL_COLUMNS, PADDING, columns, elide, header_rect, line_rect, middle,
};
use crate::scene::Badge;
use crate::{Detail, Element, Scene};

const CORNER: f32 = 6.0;
const GAP_HEIGHT: f32 = 8.0;
const BADGE_MARGIN: f32 = 6.0;

impl Scene<'_> {
    pub(crate) fn block(&self, node: &Node, block: u32) -> Element {
        let place = Place::Block { block };
        let mut group = self.group(if node.pad.is_some() { "block pad" } else { "block" }, place);
        let tone = self.mark(place).map_or("", |mark| mark.tone.name());
        group.push(Element::rect("body", node.rect).with("rx", CORNER));
        if self.detail == Detail::Instructions {
            self.contents(&mut group, node, block);
        } else {
            // From afar, a block takes the tone of the first mark in it.
            let places =
                (0..node.lines.len() as u32).map(|index| Place::Instruction { block, index });
            if let Some(mark) = [place].into_iter().chain(places).find_map(|place| self.mark(place))
            {
                group
                    .push(Element::rect(format_args!("wash tint {}", mark.tone.name()), node.rect));
            }
        }
        if self.detail == Detail::Names {
            let name = elide(&node.name, (node.rect.width / (3.0 * COLUMN)) as usize);
            group.push(Element::text(
                "far-name",
                node.rect.x + node.rect.width / 2.0,
                middle(node.rect) + 8.0,
                name,
            ));
        }
        let around =
            if self.selection.and_then(Place::block) == Some(block) { "current" } else { "" };
        group.push(
            Element::rect(format_args!("outline {tone} {around}"), node.rect).with("rx", CORNER),
        );
        group
    }

    fn contents(&self, group: &mut Element, node: &Node, block: u32) {
        self.header(group, node, block);
        let rects = (0..node.lines.len()).map(|index| (index as u32, line_rect(node, index)));
        let visible: Vec<_> = rects.filter(|(_, rect)| rect.meets(self.area)).collect();
        for &(index, rect) in &visible {
            group.push(self.line(
                &node.lines[index as usize].text,
                Place::Instruction { block, index },
                rect,
            ));
        }
        group.children.extend(
            visible.iter().filter_map(|&(index, rect)| self.gap(Place::Gap { block, index }, rect)),
        );
    }

    fn header(&self, group: &mut Element, node: &Node, block: u32) {
        let rect = header_rect(node);
        let (straight, across) = (rect.height - CORNER, rect.width - 2.0 * CORNER);
        let outline = format!(
            "M{} {}v-{straight}q0 -{CORNER} {CORNER} -{CORNER}h{across}q{CORNER} 0 {CORNER} {CORNER}v{straight}z",
            rect.x,
            rect.bottom()
        );
        group.push(Element::new("path", "header").with("d", outline));
        let name = elide(&node.name, LABEL_COLUMNS);
        let after_name = rect.x + PADDING + (columns(&name) + 1) as f32 * COLUMN;
        group.push(Element::text("name", rect.x + PADDING, middle(rect), name));
        if let Some(pad) = &node.pad {
            group.push(Element::text("pad-kind", after_name, middle(rect), format!("↯ {pad}")));
        }
        self.badge(group, Place::Block { block }, rect);
    }

    /// Adds the badge of `place` at the right end of `rect`, and returns the width that it takes.
    fn badge(&self, group: &mut Element, place: Place, rect: Rect) -> f32 {
        let Some(badge) = self.mark(place).and_then(Badge::of) else { return 0.0 };
        let width = badge.width() + BADGE_MARGIN;
        group.push(badge.draw(rect.right() - width, middle(rect)));
        width
    }

    fn line(&self, text: &str, place: Place, rect: Rect) -> Element {
        let mut group = self.group("line", place);
        let tint =
            self.mark(place).map_or(String::new(), |mark| format!("tint {}", mark.tone.name()));
        group.push(Element::rect(format_args!("row {tint}"), rect));
        let room = rect.width - PADDING - self.badge(&mut group, place, rect);
        let text = elide(text, (room / COLUMN) as usize);

        let result_end =
            text.find(" = ").filter(|_| text.starts_with('%')).map_or(0, |at| at + " = ".len());
        let (result, operation) = text.split_at(result_end);
        let (opcode, operands) = operation.split_at(operation.find(' ').unwrap_or(operation.len()));
        let mut code = Element::text("code", rect.x + PADDING, middle(rect), "");
        for (class, run) in [("result", result), ("opcode", opcode), ("operands", operands)] {
            if !run.is_empty() {
                code.push(Element::new("tspan", class).saying(run));
            }
        }
        group.push(code);
        group
    }

    /// The gap above the instruction at `line`.
    fn gap(&self, place: Place, line: Rect) -> Option<Element> {
        let mark = self.mark(place);
        if mark.is_none() && !self.overlay.selectable_gaps {
            return None;
        }
        let tone = mark.map_or(Tone::Neutral, |mark| mark.tone);
        let mut group = self.group("gap", place);
        group.push(Element::rect(
            "target",
            Rect { y: line.y - GAP_HEIGHT / 2.0, height: GAP_HEIGHT, ..line },
        ));
        let cut = format!("M{} {}H{}", line.x + PADDING, line.y, line.right());
        group.push(Element::new("path", format_args!("cut stroke {}", tone.name())).with("d", cut));
        if mark.is_some() {
            let class = format!("sign ink {}", tone.name());
            group.push(Element::text(class, line.x + PADDING / 2.0, line.y, tone.symbol()));
        }
        Some(group)
    }
}
