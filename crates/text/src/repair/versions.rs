//! Sorts the items of a text into versions, and keeps one of them.
//!
//! A banner starts a version. So does whatever defines a name again, if something parts the two;
//! fences that share no name are one module.

use std::ops::Range;

use foldhash::{HashMap, HashSet};

use super::draft::{Changes, Draft};
use super::line::{self, Start};
use super::outline::{self, Boundary, Item};
use super::{Fix, Pick};
use crate::Span;

/// How much of a caption a title has, in characters.
const TITLE_LEN: usize = 100;

/// The readings of a text.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Versions {
    /// Why it has several.
    pub form: Form,
    /// In the order of the text.
    pub list: Vec<Version>,
    /// The index of the one that was read.
    pub loaded: usize,
}

/// The kinds of text that have several readings.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    /// What `-print-after-all` or `-print-changed` writes. The last dump is the default.
    Log,
    /// The new side is the default.
    Diff,
    /// A report of Alive2. The first function is the default.
    Alive2,
    /// Any other text that defines something twice. The first copy is the default.
    Copies,
}

/// One reading.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Version {
    /// Its banner or caption. It may be empty.
    pub title: String,
    /// Where it starts in the text as pasted.
    pub span: Span,
    /// The functions that it defines, as the text spells them.
    pub functions: Vec<String>,
    /// Whether one of them is new, or differs from its last version.
    pub changed: bool,
}

impl Versions {
    pub(super) fn choose(&mut self, pick: Pick) {
        if self.list.len() > 1 {
            self.loaded =
                pick(&self.list).filter(|&at| at < self.list.len()).unwrap_or(self.loaded);
        }
    }
}

/// The most that a group of items has. Only the groups that have most are versions.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Content {
    Declarations,
    Instructions,
    Function,
}

/// The items of a text, and which of them make up each version.
pub(super) struct Copies<'a> {
    text: &'a [u8],
    items: Vec<Item<'a>>,
    groups: Vec<Range<usize>>,
}

impl<'a> Copies<'a> {
    /// `None` if the text has no IR.
    pub(super) fn of(text: &'a [u8], is_diff: bool) -> Option<Self> {
        let items = outline::items(text);
        let all = split(text, &items);
        let has = |group: &Range<usize>, start| {
            items[group.clone()].iter().any(|item| item.start == start)
        };
        // `-print-changed=diff` leaves out each function's first line. A loop pass prints only blocks.
        let is_dump = |group: &Range<usize>| {
            is_diff
                && matches!(items[group.start].boundary, Boundary::Banner(_))
                && has(group, Start::Instruction)
        };
        let rank = |group: &Range<usize>| {
            if has(group, Start::Define) || is_dump(group) {
                Some(Content::Function)
            } else if has(group, Start::Instruction) {
                Some(Content::Instructions)
            } else {
                items[group.clone()]
                    .iter()
                    .any(|item| item.start.is_top_level())
                    .then_some(Content::Declarations)
            }
        };
        let best = all.iter().filter_map(rank).max()?;
        let groups = all.iter().filter(|group| rank(group) == Some(best)).cloned().collect();
        Some(Copies { text, items, groups })
    }

    pub(super) fn versions(&self, draft: &Draft) -> Versions {
        let boundaries = || self.groups.iter().map(|group| self.items[group.start].boundary);
        let form = match boundaries().max() {
            Some(Boundary::Banner(_)) => Form::Log,
            Some(Boundary::Arrow) => Form::Alive2,
            _ => Form::Copies,
        };
        let mut latest = HashMap::default();
        let mut version = |group: &Range<usize>| {
            let first = &self.items[group.start];
            let mut changed = self.functions(group).next().is_none();
            for function in self.functions(group) {
                changed |=
                    latest.insert(function.name, self.code(function)) != Some(self.code(function));
            }
            let names = self.functions(group).filter_map(|function| function.name);
            Version {
                title: title(form, first.boundary),
                span: draft.pasted(Span { start: first.code, end: first.code }),
                functions: names.map(|name| String::from_utf8_lossy(name).into_owned()).collect(),
                changed,
            }
        };
        let list: Vec<_> = self.groups.iter().map(&mut version).collect();
        Versions { form, loaded: if form == Form::Log { list.len() - 1 } else { 0 }, list }
    }

    /// The functions of a version as they last were, and as they are in it.
    pub(super) fn neighbours(&self, version: usize) -> [Vec<u8>; 2] {
        let Some(group) = self.groups.get(version) else { return Default::default() };
        let earlier = self.items[..group.start].iter().filter(|item| item.start == Start::Define);
        let latest: HashMap<_, _> = earlier.map(|function| (function.name, function)).collect();
        let before: Vec<_> =
            self.functions(group).filter_map(|now| latest.get(&now.name).copied()).collect();
        let join = |items: &mut dyn Iterator<Item = &Item>| {
            items.flat_map(|item| self.code(item)).copied().collect()
        };
        if before.is_empty() {
            let previous = self.groups[..version].last().cloned().unwrap_or_default();
            return [previous, group.clone()].map(|group| join(&mut self.items[group].iter()));
        }
        [join(&mut before.into_iter()), join(&mut self.functions(group))]
    }

    /// The changes that leave one version alone, and whether it is only blocks or instructions. Those
    /// get a function around them, which is yet to be completed.
    pub(super) fn select(&self, version: usize) -> (Changes, bool) {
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
                changes.note(Span { start: item.code, end: last }, Fix::Snippet, "");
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

    fn functions(&self, group: &Range<usize>) -> impl Iterator<Item = &Item<'a>> {
        self.items[group.clone()].iter().filter(|item| item.start == Start::Define)
    }

    fn code(&self, item: &Item) -> &'a [u8] {
        code(self.text, item)
    }
}

fn code<'a>(text: &'a [u8], item: &Item) -> &'a [u8] {
    &text[item.code as usize..item.span.end as usize]
}

fn split(text: &[u8], items: &[Item]) -> Vec<Range<usize>> {
    let mut starts = vec![0];
    let (mut latest, mut last_definition) = (HashMap::default(), None);
    let (mut prose, mut comment) = (0, 0);
    for (at, item) in items.iter().enumerate() {
        match item.boundary {
            Boundary::Banner(_) | Boundary::Arrow => starts.push(at),
            Boundary::Prose(_) => prose = at,
            Boundary::Comment => comment = at,
            Boundary::None => {}
        }
        let differs = |&earlier: &usize| match (items[earlier].start, item.start) {
            (Start::Declare, _) | (_, Start::Declare) => false,
            (_, Start::Define | Start::Instruction | Start::Label) => true,
            _ => code(text, &items[earlier]).trim_ascii() != code(text, item).trim_ascii(),
        };
        let earlier =
            item.name.and_then(|name| latest.insert((name, item.start.is_top_level()), at));
        let clash =
            earlier.filter(differs).max(last_definition.filter(|_| item.start == Start::Header));
        if let Some(clash) = clash.filter(|clash| starts.last() <= Some(clash)) {
            let comment =
                if matches!(item.start, Start::Entity | Start::Type) { 0 } else { comment };
            starts.extend([prose, comment].into_iter().find(|&boundary| boundary > clash));
        }
        if item.start.is_top_level() && item.start != Start::Header {
            last_definition = Some(at);
        }
    }
    let ends = starts.iter().skip(1).copied().chain([items.len()]);
    starts
        .iter()
        .zip(ends)
        .map(|(&start, end)| start..end)
        .filter(|group| !group.is_empty())
        .collect()
}

fn title(form: Form, boundary: Boundary) -> String {
    let has_no_dump = |banner: &[u8]| {
        ["no change", "filtered out", "invalidated"]
            .iter()
            .any(|end| banner.ends_with(end.as_bytes()))
    };
    let words = match (form, boundary) {
        (_, Boundary::Banner(banner)) if !has_no_dump(banner) => {
            banner.strip_prefix(b"Dump ").unwrap_or(b"Output")
        }
        (Form::Log, _) => b"Output",
        (Form::Alive2, Boundary::Arrow) => b"after =>",
        (Form::Alive2, _) => b"before =>",
        (_, Boundary::Prose(caption)) => caption,
        _ => b"",
    };
    String::from_utf8_lossy(words).replace(char::is_control, " ").chars().take(TITLE_LEN).collect()
}
