//! Explanations, as the inspector and the terminal show them.

use serde::{Deserialize, Serialize};

use crate::{Command, Text, Tone};

/// An explanation, read from top to bottom.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Document {
    /// In reading order.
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
        /// Whether the answer is good news.
        tone: Tone,
        /// Such as `convergent`; `None` where no rule objects.
        rule: Option<String>,
        /// The answer.
        sentence: Text,
    },
    /// Running text.
    Paragraph(Text),
    /// An aside, shown less prominently.
    Note(Text),
    /// Items with bullets.
    List(Vec<Text>),
    /// Pairs of a label and its value.
    Facts(Vec<(String, Text)>),
    /// A tree of reasons in preorder. It is flat because the input decides its depth.
    Reasons(Vec<Reason>),
    /// Such as the rows that may sink, with a column for each predecessor.
    Table(Table),
    /// What an edit changes, with a few lines around each change.
    Diff(Vec<DiffLine>),
    /// Lines of IR, or a command.
    Code(String),
    /// A range, drawn at full width.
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
    /// 0 for a root.
    pub depth: u32,
    /// How its bullet is drawn.
    pub tone: Tone,
    /// The claim, which the deeper reasons after it support.
    pub sentence: Text,
}

/// Rows of cells under column headings.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Table {
    /// The headings, from the left.
    pub columns: Vec<Text>,
    /// From the top.
    pub rows: Vec<Row>,
}

/// A row of a [`Table`].
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Row {
    /// One for each column.
    pub cells: Vec<Cell>,
    /// Colours the whole row.
    pub tone: Tone,
    /// A sentence under the cells, across the table's whole width.
    pub detail: Option<Text>,
    /// A small drawing after the cells.
    pub line: Option<NumberLine>,
    /// What a click outside the row's links does.
    pub command: Option<Command>,
    /// Whether the row stands for the current selection.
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
    /// What it shows.
    pub text: Text,
    /// Singles it out from its row.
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
    /// Which of the two texts have the line.
    pub change: Change,
    /// Without its sign or line end.
    pub text: String,
}

/// What happened to a [`DiffLine`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Change {
    /// Both texts have it.
    Kept,
    /// Only the earlier text has it.
    Removed,
    /// Only the later text has it.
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
    /// The words on it.
    pub label: String,
    /// What a click does.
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
