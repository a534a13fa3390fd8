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
    ($($part:expr),* $(,)?) => {
        <$crate::Text as ::std::iter::FromIterator<_>>::from_iter([$($crate::Text::from($part)),*])
    };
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
    pub fn push(&mut self, more: impl Into<Text>) {
        self.0.extend(more.into().0);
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

impl From<&str> for Text {
    fn from(words: &str) -> Text {
        if !words.contains('`') {
            return Text(Vec::from_iter((!words.is_empty()).then(|| Inline::Words(words.into()))));
        }
        let (mut runs, mut rest) = (Vec::new(), words);
        while let Some((words, tail)) = rest.split_once('`')
            && let Some((code, tail)) = tail.split_once('`')
        {
            runs.extend([Inline::Words(words.to_owned()), Inline::Code(code.to_owned())]);
            rest = tail;
        }
        runs.push(Inline::Words(rest.to_owned()));
        runs.retain(|run| !run.as_str().is_empty());
        Text(runs)
    }
}

impl From<String> for Text {
    fn from(words: String) -> Text {
        words.as_str().into()
    }
}

impl From<&Text> for Text {
    fn from(text: &Text) -> Text {
        text.clone()
    }
}

impl FromIterator<Text> for Text {
    fn from_iter<I: IntoIterator<Item = Text>>(parts: I) -> Text {
        let parts = parts.into_iter();
        let mut runs = Vec::with_capacity(2 * parts.size_hint().0);
        parts.for_each(|mut part| runs.append(&mut part.0));
        Text(runs)
    }
}

impl fmt::Display for Text {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().try_for_each(|run| f.write_str(run.as_str()))
    }
}
