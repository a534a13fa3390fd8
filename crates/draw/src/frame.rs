//! Draws the frame around a cycle, and the handle that folds it.

use irlens_protocol::{Frame, Place, Rect};

use crate::badge::Badge;
use crate::element::Path;
use crate::scene::Painter;
use crate::{Element, Target};

const CORNER: f32 = 10.0;
const HANDLE: f32 = 18.0;
const SIGN: f32 = 8.0;

impl Painter<'_> {
    pub(crate) fn frame(&self, &Frame { header, rect }: &Frame) -> Element {
        let mut group = self.group(["cycle", ""], Place::Cycle { block: header });
        group.push(Element::rect(&self.frame_classes(header), rect).with("rx", CORNER));
        group
    }

    /// What sits on a frame's upper side, where edges cross it: the lens's label, and the handle.
    pub(crate) fn caption(&self, &Frame { header, rect }: &Frame) -> Option<Element> {
        let badge = self.region(header).map(|region| Badge::new(region.tone, &region.label));
        let kind = if badge.is_some() { "region" } else { "" };
        let mut group = self.group(["caption", kind], Place::Cycle { block: header });
        let label_end = rect.x + CORNER + badge.as_ref().map_or(0.0, Badge::width);
        group.children.extend(badge.map(|badge| badge.draw(rect.x + CORNER, rect.y)));
        let right = rect.right().max(label_end + HANDLE + CORNER);
        group.children.extend(self.handle(header, right, rect.y, false));
        (!group.children.is_empty()).then_some(group)
    }

    pub(crate) fn frame_classes(&self, header: u32) -> [&'static str; 2] {
        self.region(header).map_or(["frame", "bare"], |region| ["frame tint", region.tone.name()])
    }

    /// A plus or minus just left of `right`, if the drawing can be clicked.
    pub(crate) fn handle(&self, header: u32, right: f32, y: f32, folded: bool) -> Option<Element> {
        self.scene.is_interactive.then(|| {
            let x = right - HANDLE;
            let mut handle = Element::new("g", &["handle"]).targeting(Target::Fold(header));
            handle.push(Element::title(if folded {
                "Unfold this cycle"
            } else {
                "Fold this cycle"
            }));
            let ground =
                Rect { x: x - HANDLE / 2.0, y: y - HANDLE / 2.0, width: HANDLE, height: HANDLE };
            handle.push(Element::rect(&["knob"], ground).with("rx", 4.0));
            let mut sign = Path::default();
            sign.then('M', &[x - SIGN / 2.0, y]).then('h', &[SIGN]);
            if folded {
                sign.then('M', &[x, y - SIGN / 2.0]).then('v', &[SIGN]);
            }
            handle.push(Element::path(&["glyph"], sign));
            handle
        })
    }
}
