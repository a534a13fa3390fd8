//! Explanations, as the inspector and the terminal show them.

use serde::{Deserialize, Serialize};

use crate::{Command, Text, Tone};

/// An explanation, read from top to bottom.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Document {
    pub parts: Vec<Part>,
}

/// One element of a [`Document`].
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Part {
    /// What the document, or the part that follows, is about.
    Title(Text),
    /// A subdivision under a title.
    Heading(Text),
    /// The answer in one sentence, with the stable name of the rule that gave it.
    Verdict {
        tone: Tone,
        rule: Option<String>,
        sentence: Text,
    },
    Paragraph(Text),
    /// An aside, shown less prominently.
    Note(Text),
    List(Vec<Text>),
    /// Pairs of a label and its value.
    Facts(Vec<(String, Text)>),
    /// A tree of reasons in preorder. It is flat because the input decides its depth.
    Reasons(Vec<Reason>),
    Table(Table),
    Diff(Vec<DiffLine>),
    /// Lines of IR, or a command.
    Code(String),
    NumberLine(NumberLine),
    /// The terminal leaves these out.
    Buttons(Vec<Button>),
}

impl Document {
    /// Appends any part.
    pub fn push(&mut self, part: Part) -> &mut Document {
        self.parts.push(part);
        self
    }

    /// Appends all of another document.
    pub fn append(&mut self, other: Document) -> &mut Document {
        self.parts.extend(other.parts);
        self
    }

    /// Appends a [`Part::Title`].
    pub fn title(&mut self, title: impl Into<Text>) -> &mut Document {
        self.push(Part::Title(title.into()))
    }

    /// Appends a [`Part::Heading`].
    pub fn heading(&mut self, heading: impl Into<Text>) -> &mut Document {
        self.push(Part::Heading(heading.into()))
    }

    /// Appends a [`Part::Verdict`].
    pub fn verdict(
        &mut self,
        tone: Tone,
        rule: Option<&str>,
        sentence: impl Into<Text>,
    ) -> &mut Document {
        self.push(Part::Verdict { tone, rule: rule.map(str::to_owned), sentence: sentence.into() })
    }

    /// Appends a [`Part::Paragraph`].
    pub fn paragraph(&mut self, paragraph: impl Into<Text>) -> &mut Document {
        self.push(Part::Paragraph(paragraph.into()))
    }

    /// Appends a [`Part::Note`].
    pub fn note(&mut self, note: impl Into<Text>) -> &mut Document {
        self.push(Part::Note(note.into()))
    }

    /// Appends a [`Part::List`].
    pub fn list(&mut self, items: impl IntoIterator<Item = Text>) -> &mut Document {
        self.push(Part::List(items.into_iter().collect()))
    }

    /// Appends a [`Part::Facts`].
    pub fn facts<'a>(&mut self, facts: impl IntoIterator<Item = (&'a str, Text)>) -> &mut Document {
        self.push(Part::Facts(
            facts.into_iter().map(|(label, value)| (label.to_owned(), value)).collect(),
        ))
    }

    /// Appends a [`Part::Buttons`].
    pub fn buttons(&mut self, buttons: impl IntoIterator<Item = Button>) -> &mut Document {
        self.push(Part::Buttons(buttons.into_iter().collect()))
    }
}

/// A node of a tree of reasons: it supports the nearest earlier one of smaller depth.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Reason {
    pub depth: u32,
    pub tone: Tone,
    pub sentence: Text,
}

/// Rows of cells under column headings.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Table {
    pub columns: Vec<Text>,
    pub rows: Vec<Row>,
}

/// A row of a [`Table`].
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Row {
    pub cells: Vec<Cell>,
    pub tone: Tone,
    /// A sentence under the cells, across the table's whole width.
    pub detail: Option<Text>,
    /// A small drawing after the cells.
    pub line: Option<NumberLine>,
    /// What a click outside the row's links does.
    pub command: Option<Command>,
    pub selected: bool,
}

impl Row {
    /// A plain row.
    pub fn new(cells: impl IntoIterator<Item = impl Into<Cell>>) -> Row {
        Row { cells: cells.into_iter().map(Into::into).collect(), ..Row::default() }
    }
}

/// A cell of a [`Table`]. Any tone but the neutral one colours it and adds its symbol.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Cell {
    pub text: Text,
    pub tone: Tone,
}

impl From<Text> for Cell {
    fn from(text: Text) -> Cell {
        Cell { text, tone: Tone::Neutral }
    }
}

/// A line of a unified diff.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct DiffLine {
    pub change: Change,
    pub text: String,
}

/// What happened to a [`DiffLine`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Change {
    Kept,
    Removed,
    Added,
    /// Stands for lines that are left out.
    Skipped,
}

impl Change {
    /// The character that starts such a line.
    pub fn sign(self) -> &'static str {
        match self {
            Change::Kept => " ",
            Change::Removed => "-",
            Change::Added => "+",
            Change::Skipped => "⋮",
        }
    }
}

/// A set of integers, drawn on an axis that runs from 0 to 1. The terminal leaves it out.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct NumberLine {
    /// The start and end of each filled stretch.
    pub intervals: Vec<(f32, f32)>,
    /// Labels and their positions, in ascending order; about four fit.
    pub ticks: Vec<(f32, String)>,
}

/// A button that carries a [`Command`].
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Button {
    pub label: String,
    pub command: Command,
    /// Marks the main action, or the current one of several choices.
    pub primary: bool,
}

impl Button {
    /// An ordinary button.
    pub fn new(label: impl Into<String>, command: Command) -> Button {
        Button { label: label.into(), command, primary: false }
    }

    /// The button for the main action.
    pub fn primary(label: impl Into<String>, command: Command) -> Button {
        Button { label: label.into(), command, primary: true }
    }
}
