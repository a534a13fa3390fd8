//! Keeps one version of a text, and leaves out all the rest.

use std::ops::Range;

use foldhash::{HashMap, HashSet};

use super::Copies;
use crate::Span;
use crate::repair::Fix;
use crate::repair::draft::Changes;
use crate::repair::line::{self, Start};
use crate::repair::outline::Boundary;

impl Copies<'_> {
    /// The changes that leave one version alone, and whether it is only blocks or instructions. Those
    /// get a function around them, which is yet to be completed.
    pub(in crate::repair) fn select(&self, version: usize) -> (Changes, bool) {
        let group = self.groups[version].clone();
        let bare = self.bare_range(&group);
        let (repeated, borrowed) = (self.repeated(&group), self.borrowed(&group));
        let mut changes = Changes::default();
        let (mut end, mut why) = (0, Fix::Prose);
        for (at, item) in self.items.iter().enumerate() {
            let dropped = match item.start {
                _ if borrowed.contains(&at) => None,
                _ if !group.contains(&at) && self.groups.len() > 1 => Some(Fix::OtherVersion),
                _ if repeated.contains(&at) => Some(Fix::Duplicate),
                start if start.is_top_level() => (!group.contains(&at)).then_some(Fix::Prose),
                _ if bare.contains(&at) => None,
                Start::Instruction => Some(Fix::Loose),
                _ => Some(Fix::Prose),
            };
            if let Some(fix) = dropped {
                why = why.max(fix);
                continue;
            }
            self.drop(
                end..item.span.start as usize,
                std::mem::replace(&mut why, Fix::Prose),
                &mut changes,
            );
            end = item.span.end as usize;
            let line_break = if self.text[..end].ends_with(b"\n") { "" } else { "\n" };
            if !bare.is_empty() && at == bare.start {
                changes.add(item.span.start, "define void @snippet() {\n");
                let last = self.items[bare.end - 1].span.end;
                changes.note(Span { start: item.code_start, end: last }, Fix::Snippet, "");
            }
            if item.lacks_brace || at + 1 == bare.end {
                changes.add(item.span.end, format!("{line_break}}}\n"));
            } else if end < self.text.len() && !line_break.is_empty() {
                changes.add(item.span.end, line_break);
            }
            if item.lacks_brace {
                changes.note(Span::new(end - 1..end - 1), Fix::Brace, "");
            }
        }
        self.drop(end..self.text.len(), why, &mut changes);
        (changes, !bare.is_empty())
    }

    fn drop(&self, range: Range<usize>, why: Fix, changes: &mut Changes) {
        let bytes = &self.text[range.clone()];
        if line::tokens(bytes).next().is_some() {
            let start = range.end - bytes.trim_ascii_start().len();
            changes.discard(Span::new(range));
            changes.note(Span::new(start..start + bytes.trim_ascii().len()), why, "");
        }
    }

    /// From the first block to the last instruction, if the group has no function.
    fn bare_range(&self, group: &Range<usize>) -> Range<usize> {
        let mut instructions =
            group.clone().filter(|&at| self.items[at].start == Start::Instruction);
        let Some(first) = instructions.next().filter(|_| self.functions(group).next().is_none())
        else {
            return 0..0;
        };
        let has_label = first > group.start
            && self.items[first - 1].start == Start::Label
            && self.items[first].boundary <= Boundary::Comment;
        first - usize::from(has_label)..instructions.next_back().unwrap_or(first) + 1
    }

    /// What a later fence of the group says again, and declarations of what one defines.
    fn repeated(&self, group: &Range<usize>) -> HashSet<usize> {
        let (mut known, mut repeated, mut fence) = (HashMap::default(), HashSet::default(), 0);
        for at in group.clone().filter(|&at| {
            self.items[at].start.is_top_level() || self.items[at].boundary > Boundary::Comment
        }) {
            let item = &self.items[at];
            fence = if item.boundary > Boundary::Comment { at } else { fence };
            let Some(name) = item.name.filter(|_| item.start.is_top_level()) else { continue };
            let earlier = *known.entry(name).or_insert(at);
            if earlier < fence {
                repeated.insert(if item.start == Start::Define { earlier } else { at });
            }
        }
        repeated
    }

    /// The target and named types of earlier versions that this one lacks. A pass prints a function
    /// without them. Metadata and attribute groups are not borrowed, since their numbers change.
    fn borrowed(&self, group: &Range<usize>) -> HashSet<usize> {
        let own = &self.items[group.clone()];
        if own.iter().any(|item| item.start == Start::Header) {
            return HashSet::default();
        }
        let lends = |group: &&Range<usize>| {
            self.items[(*group).clone()]
                .iter()
                .any(|item| matches!(item.start, Start::Header | Start::Type))
        };
        let earlier = self.groups.iter().take_while(|other| other.end <= group.start);
        let lender = earlier.filter(lends).last().cloned().unwrap_or_default();
        let mut names: HashSet<_> =
            own.iter().filter(|item| item.start == Start::Type).map(|item| item.name).collect();
        let is_wanted = |&at: &usize| {
            matches!(self.items[at].start, Start::Header | Start::Type)
                && names.insert(self.items[at].name)
        };
        lender.filter(is_wanted).collect()
    }
}
