//! A drawing as trees of SVG elements, which the page can compare with those that it shows.

use irlens_protocol::Place;

use crate::Layer;
use crate::pen::{Pen, push_classes};

/// An SVG element.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Element {
    /// Such as `rect`.
    pub tag: &'static str,
    /// Their names and values.
    pub attributes: Vec<(&'static str, Value)>,
    /// Its content before any children. It may be the user's text, and is not escaped.
    pub text: String,
    /// In the order in which they are painted.
    pub children: Vec<Element>,
    /// What a click on it does.
    pub target: Option<Target>,
}

/// An attribute's value. It is made of numbers and constants, never of the user's text.
#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    /// A coordinate or a length.
    Pixels(i32),
    /// Classes, or a path's data.
    Text(String),
}

/// What a click on an [`Element`] does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Target {
    /// Selects this place.
    Select(Place),
    /// Folds or unfolds the cycle with this header.
    Fold(u32),
}

/// Builds elements.
#[derive(Default)]
pub(crate) struct TreePen {
    pub(crate) finished: Vec<(Layer, Element)>,
    layer: Layer,
    /// From the outermost in.
    open: Vec<Element>,
}

impl TreePen {
    fn current(&mut self) -> &mut Element {
        self.open.last_mut().expect("an element is open")
    }

    fn set(&mut self, name: &'static str, value: Value) -> &mut Self {
        self.current().attributes.push((name, value));
        self
    }
}

impl Pen for TreePen {
    fn layer(&mut self, layer: Layer) {
        self.layer = layer;
    }

    fn open(&mut self, tag: &'static str, classes: &[&'static str]) -> &mut Self {
        self.open.push(Element { tag, ..Element::default() });
        let [first, others @ ..] = classes else { return self };
        let mut joined = String::new();
        push_classes(&mut joined, first, others);
        self.set("class", Value::Text(joined))
    }

    fn number(&mut self, name: &'static str, value: i32) -> &mut Self {
        self.set(name, Value::Pixels(value))
    }

    fn attribute(&mut self, name: &'static str, value: &str) -> &mut Self {
        self.set(name, Value::Text(value.to_owned()))
    }

    fn target(&mut self, target: Target) -> &mut Self {
        self.current().target = Some(target);
        self
    }

    fn say(&mut self, text: &str) -> &mut Self {
        self.current().text.push_str(text);
        self
    }

    fn close(&mut self, tag: &'static str) {
        let element = self.open.pop().expect("an element is open");
        debug_assert_eq!(element.tag, tag);
        match self.open.last_mut() {
            Some(parent) => parent.children.push(element),
            None => self.finished.push((self.layer, element)),
        }
    }
}
