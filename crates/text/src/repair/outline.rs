//! Finds the pieces of IR in a text, and what parts them.
//!
//! Nothing within a function is passed over, and neither is a line that looks like mistyped IR: the
//! parser is to report those.

use std::cell::LazyCell;

use foldhash::HashSet;

use super::line::{self, Line, Start, is_code, lines};
use super::words::{among, is_opcode, is_terminator, is_type_word};
use crate::Span;
use crate::lex::Kind;

/// A definition or declaration, or a label or instruction outside any function.
pub(super) struct Item<'a> {
    /// [`Start::Unknown`] for a line that stands for others, which were cut out.
    pub(super) start: Start,
    /// Whole lines, from the comments above it on.
    pub(super) span: Span,
    /// The part of `span` after those comments.
    pub(super) code: &'a [u8],
    pub(super) code_start: u32,
    /// What it defines, if only one item may.
    pub(super) name: Option<&'a [u8]>,
    pub(super) boundary: Boundary<'a>,
    /// Whether it is a function that is whole but for its `}`.
    pub(super) lacks_brace: bool,
}

/// The strongest sign, since the item before, that another text may begin.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Boundary<'a> {
    None,
    Comment,
    /// With its last line that has words.
    Prose(&'a [u8]),
    /// The `=>` of Alive2.
    Arrow,
    Banner(&'a [u8]),
}

pub(super) fn items(text: &[u8]) -> Vec<Item<'_>> {
    let capitalised = LazyCell::new(|| capitalised_locals(text));
    let mut items: Vec<Item> = Vec::new();
    let (mut open, mut boundary, mut comments) = (None::<Open>, Boundary::None, None);
    for line in lines(text) {
        let mut start = Start::of(line.bytes);
        if let Some((state, item)) = open.as_mut().zip(items.last_mut()) {
            if state.is_continued_by(line.bytes, start) {
                if start != Start::Blank {
                    state.feed(line, item);
                }
                continue;
            }
            open = None;
        }
        start = match start {
            Start::Unknown => mistyped(line.bytes),
            // `Before:` is a caption, unless something branches to it.
            Start::Label if is_caption(line.bytes, &capitalised) => Start::Unknown,
            Start::Label if introduces_module(&text[line.next as usize..]) => Start::Unknown,
            Start::Close => Start::Unknown,
            start => start,
        };
        if let Some(banner) = line::banner(line.bytes) {
            (boundary, comments) = (Boundary::Banner(banner), None);
        } else if start == Start::Comment {
            boundary = boundary.max(Boundary::Comment);
            comments.get_or_insert(line.start);
        } else if start == Start::Unknown && !line::is_cut(line.bytes) {
            (boundary, comments) = (after_prose(boundary, line.bytes.trim_ascii()), None);
        } else if start != Start::Blank {
            let span = Span { start: comments.take().unwrap_or(line.start), end: line.next };
            let (name, code, code_start) = (name(line.bytes, start), line.bytes, line.start);
            let boundary = std::mem::replace(&mut boundary, Boundary::None);
            let mut item =
                Item { start, span, code, code_start, name, boundary, lacks_brace: false };
            open = (start != Start::Unknown)
                .then(|| Open { in_function: start == Start::Define, ..Open::default() });
            open.iter_mut().for_each(|state| state.feed(line, &mut item));
            items.push(item);
        }
    }
    for item in &mut items {
        item.code = &text[item.code_start as usize..item.span.end as usize];
    }
    items
}

fn after_prose<'a>(boundary: Boundary<'a>, prose: &'a [u8]) -> Boundary<'a> {
    let has_words = !line::is_fence(prose) && prose.iter().any(u8::is_ascii_alphabetic);
    match boundary {
        _ if prose == b"=>" => Boundary::Arrow,
        Boundary::Arrow | Boundary::Banner(_) => boundary,
        _ if has_words => Boundary::Prose(prose),
        _ => boundary.max(Boundary::Prose(b"")),
    }
}

/// What a line that starts nothing was meant to start, if it has too much of IR to be a sentence.
pub(super) fn mistyped(line: &[u8]) -> Start {
    let is_wordy = line::strange_tokens(line).nth(1).is_some();
    if is_wordy && memchr::memchr(b'(', line).is_none() {
        return Start::Unknown;
    }
    let tokens: Vec<_> = line::tokens(line).take(64).collect();
    let has_type = tokens.iter().any(|&(_, word)| is_type_word(word));
    let is_called =
        |pair: &[(Kind, &[u8])]| pair[0].0 == Kind::Global && pair[1].0 == Kind::OpenParen;
    let names_function = tokens.windows(2).any(is_called);
    match tokens[..] {
        // A keyword of a newer release must not make a sentence of a function.
        [(_, word @ (b"define" | b"declare")), (_, second), ..]
            if names_function && is_code(second) =>
        {
            if word == b"define" {
                Start::Define
            } else {
                Start::Declare
            }
        }
        [(Kind::Word, _), .., (Kind::OpenBrace, _)] if names_function => Start::Define,
        _ if is_wordy => Start::Unknown,
        [(Kind::Label | Kind::LabelNumber, label), ..]
            if Start::of(&line.trim_ascii_start()[label.len()..]) == Start::Instruction =>
        {
            Start::Instruction
        }
        [(Kind::Word, _), ..] if names_function && has_type => Start::Declare,
        [(Kind::Global | Kind::MetadataNumber, _), _, _, ..] if has_type => Start::Entity,
        [(Kind::Word | Kind::Local, _), _, _, ..]
            if has_type && line.starts_with(b" ") && line.contains(&b'%') =>
        {
            Start::Instruction
        }
        _ => Start::Unknown,
    }
}

fn is_caption<'a>(label: &[u8], used: &impl std::ops::Deref<Target = HashSet<&'a [u8]>>) -> bool {
    let name = label.trim_ascii().strip_suffix(b":").unwrap_or_default();
    matches!(name, [b'A'..=b'Z', rest @ ..] if rest.iter().all(u8::is_ascii_alphabetic))
        && !used.contains(name)
}

/// Whether the next line with anything in it is a fence, or starts something outside functions.
fn introduces_module(rest: &[u8]) -> bool {
    let next = lines(rest).find(|line| !line.bytes.trim_ascii().is_empty());
    next.is_some_and(|next| line::is_fence(next.bytes) || Start::of(next.bytes).is_top_level())
}

fn capitalised_locals(text: &[u8]) -> HashSet<&[u8]> {
    let name = |at: usize| text[at + 1..].split(|byte| !byte.is_ascii_alphabetic()).next();
    let names = memchr::memchr_iter(b'%', text).filter_map(name);
    names.filter(|name| name.first().is_some_and(u8::is_ascii_uppercase)).collect()
}

fn name(line: &[u8], start: Start) -> Option<&[u8]> {
    let mut tokens = line::tokens(line);
    let is_name = |kind| match start {
        Start::Define | Start::Declare => matches!(kind, Kind::Global | Kind::GlobalNumber),
        _ => kind != Kind::Word,
    };
    match (start, tokens.next()?) {
        (Start::Header, (_, b"target")) => tokens.next().map(|(_, property)| property),
        (Start::Entity, (_, b"attributes")) | (Start::Define | Start::Declare, _) => {
            tokens.find(|&(kind, _)| is_name(kind)).map(|(_, name)| name)
        }
        (Start::Header, (_, word)) => Some(word),
        (_, (Kind::Word | Kind::Metadata | Kind::Record, _)) | (Start::Unknown, _) => None,
        (_, (_, name)) => Some(name),
    }
}

/// An item that the next line may still belong to.
#[derive(Default)]
struct Open {
    in_function: bool,
    has_parameters: bool,
    /// Braces in a function, where a slip in one line must not hide its end; all brackets elsewhere.
    depth: isize,
    /// What ends the string or comment that is open.
    awaited: Option<&'static [u8]>,
    /// Whether the last token needs another.
    dangles: bool,
    is_closed: bool,
}

impl Open {
    fn is_continued_by(&self, line: &[u8], start: Start) -> bool {
        if self.awaited.is_some() {
            return true;
        }
        let is_other =
            line::is_fence(line) || line::banner(line).is_some() || line.trim_ascii() == b"=>";
        if self.is_closed || is_other {
            false
        } else if self.in_function {
            !start.is_top_level() || line.trim_ascii_start().starts_with(b"uselistorder")
        } else if start.is_certain() {
            self.dangles && start == Start::Instruction && !line.contains(&b'=')
        } else {
            self.depth > 0 || (start == Start::Unknown && is_tail(line, self.dangles))
        }
    }

    fn feed(&mut self, line: Line, item: &mut Item) {
        item.span.end = line.next;
        let mut skipped = 0;
        if let Some(awaited) = self.awaited {
            let Some(at) = memchr::memmem::find(line.bytes, awaited) else { return };
            (skipped, self.awaited) = (at + awaited.len(), None);
        }
        let rest = &line.bytes[skipped..];
        let mut is_first = true;
        for token in line::spanned(rest) {
            let (kind, spelt) = (token.kind, &rest[token.span.range()]);
            if !self.in_function || matches!(kind, Kind::OpenBrace | Kind::CloseBrace) {
                self.depth += line::nesting(kind);
            }
            if kind == Kind::Unclosed {
                self.awaited = Some(if spelt.starts_with(b"/*") { b"*/" } else { b"\"" });
            }
            if self.in_function && std::mem::take(&mut is_first) {
                let goes_on = item.lacks_brace && among("to ] i1 i8 i16 i32 i64", spelt);
                item.lacks_brace = is_terminator(spelt) || goes_on;
                // What follows the `}` of a function on its line is no IR, unless it parses as such.
                if kind == Kind::CloseBrace && self.depth == 0 && !is_code(rest) {
                    (item.span.end, self.is_closed) =
                        (line.start + skipped as u32 + token.span.end, true);
                    return;
                }
            }
            self.has_parameters |= kind == Kind::CloseParen && self.depth == 0;
            self.dangles = matches!(kind, Kind::Comma | Kind::Equal)
                || (kind == Kind::Word
                    && (is_type_word(spelt) || is_opcode(spelt) || spelt == b"align"))
                    && !among("void unreachable", spelt);
            self.is_closed = self.in_function
                && self.has_parameters
                && kind == Kind::CloseBrace
                && self.depth <= 0;
        }
        item.lacks_brace &= !self.is_closed;
    }
}

/// Whether `line` can be the rest of the one before it.
fn is_tail(line: &[u8], is_needed: bool) -> bool {
    let first = line::tokens(line).next().map_or(Kind::End, |(kind, _)| kind);
    let may_start =
        !matches!(first, Kind::Int | Kind::Equal | Kind::Label | Kind::Star | Kind::Bar)
            && line::nesting(first) >= 0;
    is_code(line) && !line::is_cut(line) && (is_needed || may_start)
}
