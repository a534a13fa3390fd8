//! A text under repair, which remembers where each of its bytes came from.

use std::borrow::Cow;

use super::{Fix, Note, Repaired, Versions};
use crate::Span;
use crate::patch::{self, Edit};

/// What one stage wants done to the current text.
#[derive(Default)]
pub(super) struct Changes {
    edits: Vec<Edit>,
    notes: Vec<Note>,
    /// Text whose earlier repairs no longer matter.
    discarded: Vec<Span>,
}

impl Changes {
    pub(super) fn replace(&mut self, span: Span, replacement: impl Into<String>, fix: Fix) {
        self.edit(span, replacement);
        self.note(span, fix, "");
    }

    pub(super) fn insert(&mut self, at: u32, text: impl Into<String>, fix: Fix) {
        self.replace(Span { start: at, end: at }, text, fix);
    }

    /// Deletes text that is no part of the module. The caller notes why.
    pub(super) fn discard(&mut self, span: Span) {
        self.edit(span, "");
        self.discarded.push(span);
    }

    /// An edit whose note is elsewhere.
    pub(super) fn edit(&mut self, span: Span, replacement: impl Into<String>) {
        self.edits.push(Edit { span, replacement: replacement.into() });
    }

    /// An insertion whose note is elsewhere.
    pub(super) fn add(&mut self, at: u32, text: impl Into<String>) {
        self.edit(Span { start: at, end: at }, text);
    }

    pub(super) fn note(&mut self, span: Span, fix: Fix, name: impl Into<String>) {
        self.notes.push(Note { fix, span, name: name.into() });
    }
}

#[derive(Clone)]
pub(super) struct Draft<'a> {
    text: Cow<'a, [u8]>,
    origins: Origins,
    notes: Vec<Note>,
}

impl<'a> Draft<'a> {
    pub(super) fn new(pasted: &'a [u8]) -> Self {
        Draft { text: pasted.into(), origins: Origins::default(), notes: Vec::new() }
    }

    pub(super) fn text(&self) -> &[u8] {
        &self.text
    }

    /// How many stages have changed the text.
    pub(super) fn revision(&self) -> usize {
        self.origins.stages.len()
    }

    pub(super) fn pasted(&self, span: Span) -> Span {
        self.origins.pasted(span)
    }

    /// Runs a stage, and says whether it changed the text.
    pub(super) fn run(&mut self, stage: impl FnOnce(&[u8], &mut Changes)) -> bool {
        let mut changes = Changes::default();
        stage(&self.text, &mut changes);
        self.apply(changes)
    }

    /// Of two edits that overlap, the one that starts later is not made.
    pub(super) fn apply(&mut self, Changes { mut edits, notes, discarded }: Changes) -> bool {
        if !discarded.is_empty() {
            let gone: Vec<_> =
                discarded.into_iter().map(|span| self.origins.widest(span)).collect();
            self.notes.retain(|note| {
                let after = gone.partition_point(|span| span.start <= note.span.start);
                gone[..after].last().is_none_or(|span| span.end <= note.span.start)
            });
        }
        self.note(notes);
        if edits.is_empty() {
            return false;
        }
        edits.sort_by_key(|edit| edit.span);
        edits.dedup_by(|later, earlier| later.span.start < earlier.span.end);
        self.origins.push(&edits);
        self.text = patch::apply(&self.text, &edits).into();
        true
    }

    /// Takes notes whose spans are in the current text.
    pub(super) fn note(&mut self, notes: Vec<Note>) {
        let placed = |note: Note| Note { span: self.origins.pasted(note.span), ..note };
        self.notes.extend(notes.into_iter().map(placed));
    }

    pub(super) fn finish(mut self, versions: Option<Versions>) -> Repaired {
        self.notes.sort_by_key(|note| note.span);
        Repaired {
            text: self.text.into_owned(),
            origins: self.origins,
            notes: self.notes,
            versions,
        }
    }
}

/// Maps spans of a repaired text to the text as pasted.
#[derive(Clone, Debug, Default)]
pub struct Origins {
    /// For each stage, each edit's span after it and before it.
    stages: Vec<Vec<(Span, Span)>>,
}

impl Origins {
    /// What `span` was made from. Text that a repair added has an empty span.
    pub fn pasted(&self, span: Span) -> Span {
        let start = self.trace(span.start, true);
        Span { start, end: self.trace(span.end, false).max(start) }
    }

    /// With what was deleted just before `span`, such as the margin of its first line.
    fn widest(&self, span: Span) -> Span {
        Span { start: self.trace(span.start, false), ..self.pasted(span) }
    }

    /// An offset where text was deleted has two origins; `leans_right` picks the later.
    fn trace(&self, offset: u32, leans_right: bool) -> u32 {
        self.stages.iter().rev().fold(offset, |offset, edits| {
            let passed =
                edits.partition_point(|(new, _)| new.start < offset + u32::from(leans_right));
            match edits[..passed].last() {
                None => offset,
                Some((new, old)) if offset >= new.end => old.end + (offset - new.end),
                Some((_, old)) if leans_right => old.start,
                Some((_, old)) => old.end,
            }
        })
    }

    fn push(&mut self, edits: &[Edit]) {
        let (mut old_end, mut new_end) = (0, 0);
        let shift = |edit: &Edit| {
            let start = new_end + (edit.span.start - old_end);
            (old_end, new_end) = (edit.span.end, start + edit.replacement.len() as u32);
            (Span { start, end: new_end }, edit.span)
        };
        self.stages.push(edits.iter().map(shift).collect());
    }
}
