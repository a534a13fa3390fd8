//! Finds the attribute groups that a text uses but does not define.
//!
//! LLVM takes such a group to be empty, so the text stays as it is. But it may have held
//! `convergent` or `nomerge`, and the answers must say so.

use foldhash::{HashMap, HashSet};

use crate::lex::{self, Kind};
use crate::repair::draft::Changes;
use crate::repair::statement::{Statement, entities, heads};
use crate::repair::{Fix, Note};
use crate::{SourceMap, Span};

/// The uses of lost groups in a text that was parsed into `source`: each `#7`, and each call of a
/// function that has one. They are in the order of the text.
pub fn lost_groups(text: &[u8], source: &SourceMap) -> Vec<Note> {
    let defined: HashSet<_> =
        source.numbers.groups.iter().map(|&(_, number)| u64::from(number)).collect();
    // Rust's names have `{closure#0}`.
    let may_be_lost = |at: usize| {
        text.get(at + 1).is_some_and(u8::is_ascii_digit)
            && text[..at]
                .last()
                .is_some_and(|&before| before.is_ascii_whitespace() || before == b')')
            && !defined.contains(&lex::token_at(text, at).number)
    };
    let mut notes = Vec::new();
    if memchr::memchr_iter(b'#', text).any(may_be_lost) {
        find(text, |span, name| notes.push(Note { fix: Fix::Group, span, name }));
    }
    notes
}

/// Only a convergent function may take the entry token, so its lost group must have said so.
pub(in crate::repair) fn restore_convergent(text: &[u8], changes: &mut Changes) {
    const ENTRY_TOKEN: &[u8] = b"llvm.experimental.convergence.entry";
    if memchr::memmem::find(text, ENTRY_TOKEN).is_none() {
        return;
    }
    let mut lost = HashSet::default();
    find(text, |span, _| _ = lost.insert(span));
    let takes_token =
        |call: &Statement| call.callee().is_some_and(|at| call.name(at) == ENTRY_TOKEN);
    for function in entities(text).filter(|entity| entity[1..].iter().any(takes_token)) {
        let header = &function[0];
        let group = header.all(Kind::Group).next().map(|at| header.at(at));
        if let Some(group) = group.filter(|group| lost.contains(group)) {
            changes.insert(group.start, "convergent ", Fix::Group);
        }
    }
}

fn find(text: &[u8], mut found: impl FnMut(Span, String)) {
    let (mut defined, mut of_function) = (HashSet::default(), HashMap::default());
    for head in heads(text) {
        let group = head.all(Kind::Group).next().and_then(|at| head.number(at));
        match head.callee() {
            Some(name) if !head.name(name).starts_with(b"llvm.") => {
                of_function.extend(group.map(|group| (head.name(name), group)))
            }
            None if head.word(0) == b"attributes" => defined.extend(group),
            _ => {}
        }
    }
    for statement in entities(text).flatten() {
        let own = statement.all(Kind::Group).filter_map(|at| Some((at, statement.number(at)?)));
        let callee = statement.callee().filter(|&at| statement.is_global(at));
        let inherited = callee.and_then(|at| Some((at, *of_function.get(statement.name(at))?)));
        for (at, group) in
            inherited.into_iter().chain(own).filter(|(_, group)| !defined.contains(group))
        {
            found(statement.at(at), format!("#{group}"));
        }
    }
}
