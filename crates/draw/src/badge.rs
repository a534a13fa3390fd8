//! A few words on a rounded, tinted ground.

use irlens_protocol::{Rect, Tone};

use crate::metrics::{SMALL_COLUMN, columns, label};
use crate::pen::Pen;

const HEIGHT: f32 = 16.0;
const PADDING: f32 = 6.0;

pub(crate) struct Badge {
    tone: Tone,
    words: String,
}

impl Badge {
    pub(crate) fn new(tone: Tone, words: &str) -> Badge {
        Badge { tone, words: label(words).into_owned() }
    }

    pub(crate) fn width(&self) -> f32 {
        columns(&self.words) as f32 * SMALL_COLUMN + 2.0 * PADDING
    }

    pub(crate) fn draw(&self, pen: &mut impl Pen, left: f32, middle: f32) {
        let (tone, width) = (self.tone.name(), self.width());
        let rect = Rect { x: left, y: middle - HEIGHT / 2.0, width, height: HEIGHT };
        pen.open("g", &["badge"]).rect(&["tint", tone], rect, HEIGHT / 2.0);
        pen.text(&["ink", tone], left + width / 2.0, middle, &self.words);
        pen.close("g");
    }
}
