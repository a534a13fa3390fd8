//! What a drawing is made with. One pen writes a file, and another builds elements for the page.

use irlens_protocol::Rect;

use crate::path::{Path, whole};
use crate::{Layer, Target};

/// Takes SVG elements in the order of their text. An element's attributes come before its content.
pub(crate) trait Pen {
    /// What is opened from now on belongs to `layer`.
    fn layer(&mut self, layer: Layer);
    /// Opens an element with those of `classes` that are not empty. The first one is not.
    fn open(&mut self, tag: &'static str, classes: &[&'static str]) -> &mut Self;
    /// An attribute in whole pixels.
    fn number(&mut self, name: &'static str, value: i32) -> &mut Self;
    /// An attribute that is made of numbers and constants, never of the user's text.
    fn attribute(&mut self, name: &'static str, value: &str) -> &mut Self;
    /// Says what a click on the open element does.
    fn target(&mut self, target: Target) -> &mut Self;
    /// Content, which may be the user's text.
    fn say(&mut self, text: &str) -> &mut Self;
    /// Closes the open element, which has this `tag`.
    fn close(&mut self, tag: &'static str);

    /// A tooltip for the open element.
    fn title(&mut self, text: &str) {
        self.open("title", &[]).say(text).close("title");
    }

    /// A rectangle whose corners are rounded by `corner`, which may be 0.
    fn rect(&mut self, classes: &[&'static str], rect: Rect, corner: f32) {
        self.open("rect", classes).number("x", whole(rect.x)).number("y", whole(rect.y));
        self.number("width", whole(rect.width)).number("height", whole(rect.height));
        if corner > 0.0 {
            self.number("rx", whole(corner));
        }
        self.close("rect");
    }

    fn path(&mut self, classes: &[&'static str], path: &Path) {
        self.open("path", classes).attribute("d", path.as_str()).close("path");
    }

    /// Text whose line is centred on `y`.
    fn text(&mut self, classes: &[&'static str], x: f32, y: f32, text: &str) {
        self.open_text(classes, x, y).say(text).close("text");
    }

    /// Opens a `text` whose line is centred on `y`.
    fn open_text(&mut self, classes: &[&'static str], x: f32, y: f32) -> &mut Self {
        const HALF_X_HEIGHT: f32 = 4.0;
        self.open("text", classes).number("x", whole(x)).number("y", whole(y + HALF_X_HEIGHT))
    }
}

/// Appends the value of a `class` attribute, as [`Pen::open`] describes it.
#[inline]
pub(crate) fn push_classes(out: &mut String, first: &str, others: &[&str]) {
    out.push_str(first);
    for class in others.iter().filter(|class| !class.is_empty()) {
        out.push(' ');
        out.push_str(class);
    }
}
