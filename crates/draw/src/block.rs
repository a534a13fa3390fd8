//! Draws a block: its header, its instructions and the gaps between them.

use irlens_protocol::{Node, Place, Rect, Shape, Tone, count};

use crate::Target;
use crate::metrics::{
    COLUMN, HEADER, PADDING, columns, elide, header_rect, label, line_rect, middle,
};
use crate::path::Path;
use crate::pen::Pen;
use crate::scene::Painter;

const CORNER: f32 = 6.0;
const GAP_HEIGHT: f32 = 8.0;
const BADGE_MARGIN: f32 = 6.0;
/// How far the card behind a folded cycle shows.
const STACK: f32 = 4.0;

impl Painter<'_> {
    pub(crate) fn block(&self, pen: &mut impl Pen, node: &Node, block: u32) {
        if let Shape::Cycle { blocks } = node.shape {
            return self.folded_cycle(pen, node, block, blocks);
        }
        let place = Place::Block { block };
        self.open_group(pen, ["block", if node.pad.is_some() { "pad" } else { "" }], place);
        let after_name = card(pen, node);
        if let Some(pad) = &node.pad {
            let y = middle(header_rect(node));
            pen.open_text(&["pad-kind"], after_name, y).say("↯ ").say(pad).close("text");
        }
        self.add_badge(pen, place, header_rect(node));
        self.instructions(pen, node, block);
        cuts(pen, node, node.lines.len());
        self.outline(pen, node, block, self.mark(place).map(|mark| mark.tone));
        pen.close("g");
    }

    fn folded_cycle(&self, pen: &mut impl Pen, node: &Node, block: u32, blocks: u32) {
        self.open_group(pen, ["block", "folded"], Place::Cycle { block });
        let behind = Rect { x: node.rect.x + STACK, y: node.rect.y - STACK, ..node.rect };
        pen.rect(&["stack"], behind, CORNER);
        card(pen, node);
        let summary = format!("↻ a cycle of {}", count(blocks as usize, "block"));
        let row = line_rect(node, 0);
        pen.text(&["summary"], row.x + PADDING, middle(row), &summary);
        cuts(pen, node, 1);
        self.outline(pen, node, block, self.tones()[block as usize]);
        let corner = header_rect(node);
        self.handle(pen, block, corner.right(), middle(corner), true);
        pen.close("g");
    }

    fn outline(&self, pen: &mut impl Pen, node: &Node, block: u32, tone: Option<Tone>) {
        let current = if self.scene.current_box() == Some(block) { "current" } else { "" };
        pen.rect(&["outline", tone.map_or("", Tone::name), current], node.rect, CORNER);
    }

    fn instructions(&self, pen: &mut impl Pen, node: &Node, block: u32) {
        let rects = (0..node.lines.len()).map(|index| (index as u32, line_rect(node, index)));
        let visible = rects.filter(|(_, rect)| rect.meets(self.scene.area));
        for (index, rect) in visible.clone() {
            let text = &node.lines[index as usize].text;
            self.line(pen, text, Place::Instruction { block, index }, rect);
        }
        visible.for_each(|(index, rect)| self.gap(pen, Place::Gap { block, index }, rect));
    }

    /// Adds the badge of `place` at the right end of `rect`, and returns the width that it takes.
    fn add_badge(&self, pen: &mut impl Pen, place: Place, rect: Rect) -> f32 {
        let Some(badge) = self.badge(place) else { return 0.0 };
        let width = badge.width() + BADGE_MARGIN;
        badge.draw(pen, rect.right() - width, middle(rect));
        width
    }

    fn line(&self, pen: &mut impl Pen, text: &str, place: Place, rect: Rect) {
        self.open_group(pen, ["line", ""], place);
        match self.mark(place) {
            Some(mark) => pen.rect(&["row tint", mark.tone.name()], rect, 0.0),
            None if self.scene.is_interactive => pen.rect(&["row"], rect, 0.0),
            None => {}
        }
        let room = rect.width - PADDING - self.add_badge(pen, place, rect);
        let text = elide(text, (room / COLUMN) as usize);

        let find = |text: &str, wanted| text.bytes().position(|byte| byte == wanted);
        let equals = text.starts_with('%').then(|| find(&text, b'=')).flatten();
        let result_end = equals.filter(|&at| text[at..].starts_with("= ")).map_or(0, |at| at + 2);
        let (result, operation) = text.split_at(result_end);
        let (opcode, operands) =
            operation.split_at(find(operation, b' ').unwrap_or(operation.len()));
        pen.open_text(&["code"], rect.x + PADDING, middle(rect));
        for (class, run) in [("result", result), ("opcode", opcode), ("operands", operands)] {
            if !run.is_empty() {
                pen.open("tspan", &[class]).say(run).close("tspan");
            }
        }
        pen.close("text");
        pen.close("g");
    }

    /// The gap above the instruction at `line`.
    fn gap(&self, pen: &mut impl Pen, place: Place, line: Rect) {
        let mark = self.mark(place);
        if mark.is_none() && !self.scene.overlay.selectable_gaps {
            return;
        }
        let tone = mark.map_or(Tone::Neutral, |mark| mark.tone);
        self.open_group(pen, ["gap", ""], place);
        let target = Rect { y: line.y - GAP_HEIGHT / 2.0, height: GAP_HEIGHT, ..line };
        pen.rect(&["target"], target, 0.0);
        let mut cut = Path::default();
        cut.then('M', &[line.x + PADDING, line.y]).then('H', &[line.right()]);
        pen.path(&["cut stroke", tone.name()], &cut);
        if mark.is_some() {
            pen.text(&["sign ink", tone.name()], line.x + PADDING / 2.0, line.y, tone.symbol());
        }
        pen.close("g");
    }
}

/// Adds the block's ground and the strip with its name, and returns where the name ends.
fn card(pen: &mut impl Pen, node: &Node) -> f32 {
    pen.rect(&["body"], node.rect, CORNER);
    let rect = Rect { height: HEADER, ..node.rect };
    let (straight, across) = (rect.height - CORNER, rect.width - 2.0 * CORNER);
    let mut strip = Path::default();
    strip.then('M', &[rect.x, rect.bottom()]).then('v', &[-straight]);
    strip.then('q', &[0.0, -CORNER, CORNER, -CORNER]).then('h', &[across]);
    strip.then('q', &[CORNER, 0.0, CORNER, CORNER]).then('v', &[straight]).then('z', &[]);
    pen.path(&["header"], &strip);
    let (name, rect) = (label(node.title()), header_rect(node));
    pen.text(&["name"], rect.x + PADDING, middle(rect), &name);
    rect.x + PADDING + (columns(&name) + 1) as f32 * COLUMN
}

/// Adds the rows that lead to hidden blocks, from row number `first` on.
fn cuts(pen: &mut impl Pen, node: &Node, first: usize) {
    for (cut, row) in node.cuts.iter().zip(first..) {
        let (rect, place) = (line_rect(node, row), Place::Block { block: cut.block });
        pen.open("g", &["beyond"]).target(Target::Select(place)).rect(&["row"], rect, 0.0);
        pen.open_text(&["label"], rect.x + PADDING, middle(rect));
        pen.say("⋯ ").say(&cut.words).close("text");
        pen.close("g");
    }
}
