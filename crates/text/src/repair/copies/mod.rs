//! Sorts the items of a text into versions.
//!
//! A banner starts a version. So does whatever defines a name again, if something parts the two;
//! fences that share no name are one module.

mod select;

use std::ops::Range;

use foldhash::HashMap;

use super::draft::Draft;
use super::line::Start;
use super::outline::{self, Boundary, Item};
use super::{Form, Version, Versions};
use crate::Span;

/// How much of a caption a title has, in characters.
const TITLE_LEN: usize = 100;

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
        let all = split(&items);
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
                changed |= latest.insert(function.name, function.code) != Some(function.code);
            }
            let names = self.functions(group).filter_map(|function| function.name);
            Version {
                title: title(form, first.boundary),
                span: draft.pasted(Span { start: first.code_start, end: first.code_start }),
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
            items.flat_map(|item| item.code).copied().collect()
        };
        if before.is_empty() {
            let previous = self.groups[..version].last().cloned().unwrap_or_default();
            return [previous, group.clone()].map(|group| join(&mut self.items[group].iter()));
        }
        [join(&mut before.into_iter()), join(&mut self.functions(group))]
    }

    fn functions(&self, group: &Range<usize>) -> impl Iterator<Item = &Item<'a>> {
        self.items[group.clone()].iter().filter(|item| item.start == Start::Define)
    }
}

fn split(items: &[Item]) -> Vec<Range<usize>> {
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
            _ => items[earlier].code.trim_ascii() != item.code.trim_ascii(),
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
