//! Draws the frame around a cycle, and the handle that folds it.

use irlens_protocol::{Frame, Place, Rect};

use crate::Target;
use crate::badge::Badge;
use crate::path::Path;
use crate::pen::Pen;
use crate::scene::Painter;

const CORNER: f32 = 10.0;
const HANDLE: f32 = 18.0;
const SIGN: f32 = 8.0;

impl Painter<'_> {
    pub(crate) fn frame(&self, pen: &mut impl Pen, &Frame { header, rect }: &Frame) {
        self.open_group(pen, ["cycle", ""], Place::Cycle { block: header });
        pen.rect(&self.frame_classes(header), rect, CORNER);
        pen.close("g");
    }

    /// What sits on a frame's upper side, where edges cross it: the lens's label, and the handle.
    pub(crate) fn caption(&self, pen: &mut impl Pen, &Frame { header, rect }: &Frame) {
        let badge = self.region(header).map(|region| Badge::new(region.tone, &region.label));
        if badge.is_none() && !self.scene.is_interactive {
            return;
        }
        let kind = if badge.is_some() { "region" } else { "" };
        self.open_group(pen, ["caption", kind], Place::Cycle { block: header });
        let mut label_end = rect.x + CORNER;
        if let Some(badge) = badge {
            badge.draw(pen, label_end, rect.y);
            label_end += badge.width();
        }
        self.handle(pen, header, rect.right().max(label_end + HANDLE + CORNER), rect.y, false);
        pen.close("g");
    }

    pub(crate) fn frame_classes(&self, header: u32) -> [&'static str; 2] {
        self.region(header).map_or(["frame", "bare"], |region| ["frame tint", region.tone.name()])
    }

    /// A plus or minus just left of `right`, if the drawing can be clicked.
    pub(crate) fn handle(&self, pen: &mut impl Pen, header: u32, right: f32, y: f32, folded: bool) {
        if !self.scene.is_interactive {
            return;
        }
        let x = right - HANDLE;
        pen.open("g", &["handle"]).target(Target::Fold(header));
        pen.title(if folded { "Unfold this cycle" } else { "Fold this cycle" });
        let ground =
            Rect { x: x - HANDLE / 2.0, y: y - HANDLE / 2.0, width: HANDLE, height: HANDLE };
        pen.rect(&["knob"], ground, 4.0);
        let mut sign = Path::default();
        sign.then('M', &[x - SIGN / 2.0, y]).then('h', &[SIGN]);
        if folded {
            sign.then('M', &[x, y - SIGN / 2.0]).then('v', &[SIGN]);
        }
        pen.path(&["glyph"], &sign);
        pen.close("g");
    }
}
