//! Sentences whose names link to places.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::Place;

/// A sentence or phrase. Build one with [`text!`](crate::text); `Display` gives it as plain text.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Text(pub Vec<Inline>);

/// A run of a [`Text`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Inline {
    /// Ordinary prose.
    Words(String),
    /// A keyword, flag or other piece of IR that is no place.
    Code(String),
    /// A name or instruction; clicking it selects the place.
    Link(String, Place),
}

/// Joins strings and [`Text`]s into one. Backticks in a string enclose code.
///
/// ```
/// use irlens_protocol::{Place, Text, text};
///
/// let block = Text::link("%lpad", Place::Block { block: 2 });
/// assert_eq!(text![block, " starts with a `landingpad`."].to_string(), "%lpad starts with a landingpad.");
/// ```
#[macro_export]
macro_rules! text {
    ($($part:expr),+ $(,)?) => {{
        let mut text = $crate::Text(Vec::with_capacity(const { [$(stringify!($part)),+].len() }));
        $(text.push($part);)+
        text
    }};
}

/// "1 row", "2 rows".
pub fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

/// What can be appended to a [`Text`]: another, or a string in which backticks enclose code.
pub trait Phrase {
    /// Adds its runs to `runs`.
    fn append_to(self, runs: &mut Vec<Inline>);
}

impl Text {
    /// A piece of IR, taken literally.
    pub fn code(code: impl Into<String>) -> Text {
        Text(vec![Inline::Code(code.into())])
    }

    /// A piece of IR that stands for `place`.
    pub fn link(code: impl Into<String>, place: Place) -> Text {
        Text(vec![Inline::Link(code.into(), place)])
    }

    /// "a", "a and b", "a, b and c".
    pub fn list(items: impl IntoIterator<Item = Text>) -> Text {
        let mut items = items.into_iter().peekable();
        let mut list = items.next().unwrap_or_default();
        while let Some(item) = items.next() {
            list.push(if items.peek().is_some() { ", " } else { " and " });
            list.push(item);
        }
        list
    }

    /// What `Display` gives, in one allocation.
    pub fn plain(&self) -> String {
        let mut plain = String::with_capacity(self.0.iter().map(|run| run.as_str().len()).sum());
        plain.extend(self.0.iter().map(Inline::as_str));
        plain
    }

    /// Appends `more`.
    pub fn push(&mut self, more: impl Phrase) {
        more.append_to(&mut self.0);
    }
}

impl Inline {
    /// The characters shown.
    pub fn as_str(&self) -> &str {
        match self {
            Inline::Words(text) | Inline::Code(text) | Inline::Link(text, _) => text,
        }
    }
}

impl Phrase for &str {
    fn append_to(mut self, runs: &mut Vec<Inline>) {
        while self.as_bytes().contains(&b'`')
            && let Some((words, rest)) = self.split_once('`')
            && let Some((code, rest)) = rest.split_once('`')
        {
            runs.extend((!words.is_empty()).then(|| Inline::Words(words.into())));
            runs.extend((!code.is_empty()).then(|| Inline::Code(code.into())));
            self = rest;
        }
        if !self.is_empty() {
            runs.push(Inline::Words(self.into()));
        }
    }
}

impl Phrase for String {
    fn append_to(self, runs: &mut Vec<Inline>) {
        match self.is_empty() || self.contains('`') {
            true => self.as_str().append_to(runs),
            false => runs.push(Inline::Words(self)),
        }
    }
}

impl Phrase for Text {
    fn append_to(mut self, runs: &mut Vec<Inline>) {
        runs.append(&mut self.0);
    }
}

impl Phrase for &Text {
    fn append_to(self, runs: &mut Vec<Inline>) {
        runs.extend_from_slice(&self.0);
    }
}

impl From<&str> for Text {
    fn from(words: &str) -> Text {
        text![words]
    }
}

impl From<String> for Text {
    fn from(words: String) -> Text {
        text![words]
    }
}

impl From<&Text> for Text {
    fn from(text: &Text) -> Text {
        text.clone()
    }
}

impl FromIterator<Text> for Text {
    fn from_iter<I: IntoIterator<Item = Text>>(parts: I) -> Text {
        Text(parts.into_iter().flat_map(|part| part.0).collect())
    }
}

impl fmt::Display for Text {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().try_for_each(|run| f.write_str(run.as_str()))
    }
}
