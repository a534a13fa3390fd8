//! What a lens draws over the graph.

use serde::{Deserialize, Serialize};

use crate::Place;

/// A lens's marks on one function. Those on blocks and instructions also show in the editor's gutter.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Overlay {
    /// Of several marks on one place, the last is drawn.
    pub marks: Vec<Mark>,
    /// The cycles whose frames are drawn.
    pub regions: Vec<Region>,
    /// Whether the gaps between instructions can be selected.
    pub selectable_gaps: bool,
    /// What the tones mean in this lens, in a word or two each.
    pub legend: Vec<(Tone, String)>,
}

/// How something is coloured. Each tone also has a symbol, so that nothing rests on colour alone.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Tone {
    /// Nothing is claimed.
    #[default]
    Neutral,
    /// Of interest, neither good nor bad.
    Info,
    /// Allowed, or done.
    Good,
    /// Allowed but not done, or in need of care.
    Warning,
    /// Forbidden.
    Bad,
    /// Dead or beside the point; drawn faded.
    Muted,
}

impl Tone {
    /// The tone as a style class.
    pub fn name(self) -> &'static str {
        match self {
            Tone::Neutral => "neutral",
            Tone::Info => "info",
            Tone::Good => "good",
            Tone::Warning => "warning",
            Tone::Bad => "bad",
            Tone::Muted => "muted",
        }
    }

    /// The tone as one character.
    pub fn symbol(self) -> &'static str {
        match self {
            Tone::Neutral => "•",
            Tone::Info => "◆",
            Tone::Good => "✓",
            Tone::Warning => "▲",
            Tone::Bad => "✗",
            Tone::Muted => "○",
        }
    }
}

/// A tone, and perhaps a few words, on a block, instruction, gap or edge.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Mark {
    /// What it is on.
    pub place: Place,
    /// Gives its colour, and its symbol if there is no badge.
    pub tone: Tone,
    /// About ten characters fit without covering the instruction. Gaps show none.
    pub badge: Option<String>,
    /// Shown on hovering.
    pub tooltip: Option<String>,
}

impl Mark {
    /// A mark without words.
    pub fn new(place: Place, tone: Tone) -> Mark {
        Mark { place, tone, badge: None, tooltip: None }
    }

    /// What is always shown: the badge, or else the tone's symbol. Fading needs no symbol.
    pub fn words(&self) -> Option<&str> {
        self.badge.as_deref().or((self.tone != Tone::Muted).then_some(self.tone.symbol()))
    }

    /// Adds words that are always shown.
    pub fn badge(self, badge: impl Into<String>) -> Mark {
        Mark { badge: Some(badge.into()), ..self }
    }

    /// Adds words that are shown on hovering.
    pub fn tooltip(self, tooltip: impl ToString) -> Mark {
        Mark { tooltip: Some(tooltip.to_string()), ..self }
    }
}

/// Shows the frame of a cycle. Clicking its label selects [`Place::Cycle`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Region {
    /// The cycle's header block.
    pub header: u32,
    /// Colours the frame.
    pub tone: Tone,
    /// Written on the frame's edge.
    pub label: String,
}
