//! A text as statements of tokens. This is far less than parsing, and so it works on text that
//! does not parse.

mod operands;
mod read;

use std::borrow::Cow;
use std::ops::Range;

use irlens_ir::Tail;

pub(super) use self::operands::Role;
pub(super) use self::read::{entities, heads};
use super::words::is_terminator;
use crate::Span;
use crate::lex::Kind;

pub struct Statement<'a> {
    text: &'a [u8],
    tokens: Vec<Part>,
}

#[derive(Clone, Copy)]
struct Part {
    kind: Kind,
    span: Span,
    /// The index of the matching bracket, or else its own.
    partner: u32,
}

impl<'a> Statement<'a> {
    pub fn len(&self) -> usize {
        self.tokens.len()
    }

    /// [`Kind::End`] outside the statement, so that an index may also wrap below 0.
    pub fn kind(&self, at: usize) -> Kind {
        self.tokens.get(at).map_or(Kind::End, |token| token.kind)
    }

    /// The indices of the tokens of `kind`.
    pub fn all(&self, kind: Kind) -> impl Iterator<Item = usize> {
        (0..self.len()).filter(move |&at| self.kind(at) == kind)
    }

    pub fn bytes(&self, at: usize) -> &'a [u8] {
        self.tokens.get(at).map_or(b"", |token| &self.text[token.span.range()])
    }

    pub fn word(&self, at: usize) -> &'a [u8] {
        if self.kind(at) == Kind::Word { self.bytes(at) } else { b"" }
    }

    /// A name or label without its sigil, its colon or needless quotes.
    pub fn name(&self, at: usize) -> &'a [u8] {
        let name = match (self.kind(at), self.bytes(at)) {
            (Kind::Label | Kind::LabelNumber, [name @ .., _]) | (_, [_, name @ ..]) => name,
            (_, nothing) => nothing,
        };
        let is_plain = |byte: &u8| byte.is_ascii_alphanumeric() || b"_.$-".contains(byte);
        match name {
            [b'"', plain @ .., b'"']
                if plain.first().is_some_and(|first| !first.is_ascii_digit())
                    && plain.iter().all(is_plain) =>
            {
                plain
            }
            _ => name,
        }
    }

    /// The value of an integer, or the number of `%7` and the like.
    pub fn number(&self, at: usize) -> Option<u32> {
        let digits = if self.kind(at) == Kind::Int { self.bytes(at) } else { self.name(at) };
        str::from_utf8(digits).ok()?.parse().ok()
    }

    /// The span of some tokens, cut to those that there are.
    pub fn span(&self, range: Range<usize>) -> Span {
        let last = self.len() - 1;
        let start = self.tokens[range.start.min(last)].span.start;
        let end = self.tokens[range.end.saturating_sub(1).min(last)].span.end;
        Span { start, end: if range.is_empty() { start } else { end } }
    }

    pub fn at(&self, at: usize) -> Span {
        self.span(at..at + 1)
    }

    pub fn whole(&self) -> Span {
        self.span(0..self.len())
    }

    /// The span of some tokens and the white space before them.
    pub fn spaced(&self, range: Range<usize>) -> Span {
        let span = self.span(range);
        let before = &self.text[..span.start as usize];
        let indented =
            before.len() - before.iter().rev().take_while(|byte| b" \t".contains(byte)).count();
        // With its line break, a whole line goes; but a comment before that would swallow what follows.
        let is_line =
            self.text[span.end as usize..].first().is_none_or(|byte| b"\r\n".contains(byte));
        Span {
            start: if is_line { before.trim_ascii_end().len() } else { indented } as u32,
            ..span
        }
    }

    pub fn spelling(&self, range: Range<usize>) -> Cow<'a, str> {
        String::from_utf8_lossy(&self.text[self.span(range).range()])
    }

    pub fn spelt(&self, at: usize) -> Cow<'a, str> {
        self.spelling(at..at + 1)
    }

    pub fn partner(&self, at: usize) -> usize {
        self.tokens.get(at).map_or(at, |token| token.partner as usize)
    }

    /// The index after the token or bracketed group at `at`.
    pub fn after(&self, at: usize) -> usize {
        self.partner(at).max(at) + 1
    }

    /// The indices in `range` that are in no brackets, and those of the opening brackets.
    pub fn outermost(&self, range: Range<usize>) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(range.start), |&at| Some(self.after(at)))
            .take_while(move |&at| at < range.end)
    }

    /// Where each part of `range` starts, if commas part it.
    pub fn parts(&self, range: Range<usize>) -> impl Iterator<Item = usize> {
        let first = (!range.is_empty()).then_some(range.start);
        let commas = self.outermost(range).filter(|&at| self.kind(at) == Kind::Comma);
        first.into_iter().chain(commas.map(|comma| comma + 1))
    }

    /// Where each member of the list that opens at `open` starts.
    pub fn members(&self, open: usize) -> impl Iterator<Item = usize> {
        self.parts(open + 1..self.partner(open))
    }

    pub fn is_function(&self) -> bool {
        self.word(0) == b"define"
    }

    pub fn is_label(&self) -> bool {
        matches!(self.kind(0), Kind::Label | Kind::LabelNumber)
    }

    pub fn is_terminator(&self) -> bool {
        is_terminator(self.opcode())
    }

    pub fn is_local(&self, at: usize) -> bool {
        matches!(self.kind(at), Kind::Local | Kind::LocalNumber)
    }

    pub fn is_global(&self, at: usize) -> bool {
        matches!(self.kind(at), Kind::Global | Kind::GlobalNumber)
    }

    /// Whether the statement starts by giving something a name.
    pub fn defines(&self) -> bool {
        self.kind(1) == Kind::Equal
    }

    /// The index of the opcode, or of `define` or `declare`.
    pub fn opcode_at(&self) -> usize {
        let at = if self.defines() { 2 } else { 0 };
        at + usize::from(Tail::from_name(self.word(at)).is_some())
    }

    pub fn opcode(&self) -> &'a [u8] {
        self.word(self.opcode_at())
    }
}
