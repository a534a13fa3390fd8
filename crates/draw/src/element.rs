//! A small tree of SVG elements.

use std::fmt::Display;

use irlens_protocol::{Mark, Place, Rect};

/// An SVG element. Its text and attribute values are not escaped.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Element {
    pub tag: &'static str,
    pub attributes: Vec<(&'static str, String)>,
    pub text: String,
    pub children: Vec<Element>,
    /// What a click on it selects.
    pub place: Option<Place>,
}

impl Element {
    pub(crate) fn new(tag: &'static str, class: impl Display) -> Element {
        Element { tag, ..Element::default() }.with("class", class)
    }

    /// A group that stands for `place`, with the tooltip of its `mark`.
    pub(crate) fn group(class: impl Display, place: Place, mark: Option<&Mark>) -> Element {
        let mut group = Element { place: Some(place), ..Element::new("g", class) };
        if let Some(tooltip) = mark.and_then(|mark| mark.tooltip.clone()) {
            group.push(Element { tag: "title", text: tooltip, ..Element::default() });
        }
        group
    }

    pub(crate) fn rect(class: impl Display, rect: Rect) -> Element {
        let Rect { x, y, width, height } = rect;
        Element::new("rect", class)
            .at(x, y)
            .with("width", width.round())
            .with("height", height.round())
    }

    /// Text whose line is centred on `y`.
    pub(crate) fn text(class: impl Display, x: f32, y: f32, text: impl Into<String>) -> Element {
        const HALF_X_HEIGHT: f32 = 4.0;
        Element::new("text", class).at(x, y + HALF_X_HEIGHT).saying(text)
    }

    pub(crate) fn saying(self, text: impl Into<String>) -> Element {
        Element { text: text.into(), ..self }
    }

    pub(crate) fn with(mut self, name: &'static str, value: impl Display) -> Element {
        self.attributes.push((name, value.to_string()));
        self
    }

    pub(crate) fn push(&mut self, child: Element) {
        self.children.push(child);
    }

    fn at(self, x: f32, y: f32) -> Element {
        self.with("x", x.round()).with("y", y.round())
    }
}
