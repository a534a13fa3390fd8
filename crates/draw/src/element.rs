//! A small tree of SVG elements.

use std::borrow::Cow;

use irlens_protocol::{Place, Rect};

/// An SVG element. Its `text` may be the user's, and is not escaped.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Element {
    pub tag: &'static str,
    pub attributes: Vec<(&'static str, Value)>,
    pub text: String,
    pub children: Vec<Element>,
    /// What a click on it does.
    pub target: Option<Target>,
}

/// An attribute's value. It is made of numbers and constants, never of the user's text.
#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    Pixels(i32),
    Text(Cow<'static, str>),
}

/// What a click on an [`Element`] does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Target {
    Select(Place),
    /// Folds or unfolds the cycle with this header.
    Fold(u32),
}

impl Element {
    /// An element with those of `classes` that are not empty.
    pub(crate) fn new(tag: &'static str, classes: &[&'static str]) -> Element {
        let class = match classes {
            &[only] => Value::from(only),
            _ => {
                let mut joined = String::with_capacity(48);
                for class in classes.iter().filter(|class| !class.is_empty()) {
                    joined.push_str(class);
                    joined.push(' ');
                }
                joined.pop();
                joined.into()
            }
        };
        let mut attributes = Vec::with_capacity(6);
        attributes.push(("class", class));
        Element { tag, attributes, ..Element::default() }
    }

    /// A tooltip for the element that it is put in.
    pub(crate) fn title(text: impl Into<String>) -> Element {
        Element { tag: "title", text: text.into(), ..Element::default() }
    }

    pub(crate) fn rect(classes: &[&'static str], rect: Rect) -> Element {
        let Rect { x, y, width, height } = rect;
        Element::new("rect", classes).at(x, y).with("width", width).with("height", height)
    }

    pub(crate) fn path(classes: &[&'static str], path: Path) -> Element {
        Element::new("path", classes).with("d", path.0)
    }

    /// Text whose line is centred on `y`.
    pub(crate) fn text(
        classes: &[&'static str],
        x: f32,
        y: f32,
        text: impl Into<String>,
    ) -> Element {
        const HALF_X_HEIGHT: f32 = 4.0;
        Element::new("text", classes).at(x, y + HALF_X_HEIGHT).saying(text)
    }

    pub(crate) fn saying(self, text: impl Into<String>) -> Element {
        Element { text: text.into(), ..self }
    }

    pub(crate) fn targeting(self, target: Target) -> Element {
        Element { target: Some(target), ..self }
    }

    pub(crate) fn with(mut self, name: &'static str, value: impl Into<Value>) -> Element {
        self.attributes.push((name, value.into()));
        self
    }

    pub(crate) fn push(&mut self, child: Element) {
        self.children.push(child);
    }

    fn at(self, x: f32, y: f32) -> Element {
        self.with("x", x).with("y", y)
    }
}

impl From<f32> for Value {
    fn from(pixels: f32) -> Value {
        Value::Pixels(whole(pixels))
    }
}

impl From<&'static str> for Value {
    fn from(text: &'static str) -> Value {
        Value::Text(text.into())
    }
}

impl From<String> for Value {
    fn from(text: String) -> Value {
        Value::Text(text.into())
    }
}

/// Path data, in whole pixels.
#[derive(Clone)]
pub(crate) struct Path(String);

impl Default for Path {
    fn default() -> Path {
        Path(String::with_capacity(128))
    }
}

impl Path {
    /// Appends one command.
    pub(crate) fn then(&mut self, command: char, numbers: &[f32]) -> &mut Path {
        self.0.push(command);
        for (index, &number) in numbers.iter().enumerate() {
            if index > 0 {
                self.0.push(' ');
            }
            self.0.push_str(itoa::Buffer::new().format(whole(number)));
        }
        self
    }

    pub(crate) fn rect(&mut self, Rect { x, y, width, height }: Rect) {
        self.then('M', &[x, y]).then('h', &[width]).then('v', &[height]);
        self.then('h', &[-width]).then('z', &[]);
    }
}

/// Rounds without `f32::round`, which is a library call on most targets.
fn whole(pixels: f32) -> i32 {
    (pixels + 0.5f32.copysign(pixels)) as i32
}
