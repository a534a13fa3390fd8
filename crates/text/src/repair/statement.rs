//! Cuts a text into statements of tokens, and tells what a name in one stands for.
//!
//! This is far less than parsing, and so it works on text that does not parse.

use std::borrow::Cow;
use std::ops::Range;

use irlens_ir::{AttrKind, BinaryOp, Tail};

use super::line::{among, is_opcode, is_terminator, is_type_word, nesting};
use crate::Span;
use crate::lex::{self, Kind, Token};

/// How many tokens and bracketed groups an operand's type and attributes are taken to have at most.
const LONGEST_OPERAND: usize = 64;

/// Each thing at the top level of `text`. A function is its header, its labels and instructions,
/// and its `}`; anything else is one statement.
pub(super) fn entities(text: &[u8]) -> impl Iterator<Item = Vec<Statement<'_>>> {
    let mut token = lex::token_at(text, 0);
    std::iter::from_fn(move || {
        let head = Statement::read(text, &mut token, false)?;
        let mut in_body = head.is_function() && head.kind(head.len() - 1) == Kind::OpenBrace;
        let mut entity = vec![head];
        while in_body && !matches!(&text[token.span.range()], b"define" | b"declare") {
            let Some(statement) = Statement::read(text, &mut token, true) else { break };
            in_body = statement.kind(0) != Kind::CloseBrace;
            entity.push(statement);
        }
        Some(entity)
    })
}

/// What a `%name` is where it stands.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Role {
    Defined,
    Value,
    Block,
    Type,
}

pub(super) struct Statement<'a> {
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
    fn read(text: &'a [u8], token: &mut Token, in_body: bool) -> Option<Self> {
        let mut statement = Statement { text, tokens: Vec::with_capacity(16) };
        let (mut open, mut has_name) = (Vec::new(), false);
        while token.kind != Kind::End {
            let at = statement.len();
            if at > 0 && statement.ends_before(*token, open.is_empty(), in_body) {
                break;
            }
            let mut part = Part { kind: token.kind, span: token.span, partner: at as u32 };
            let opens_body = token.kind == Kind::OpenBrace
                && open.is_empty()
                && has_name
                && statement.awaits_body();
            has_name |= matches!(token.kind, Kind::Global | Kind::GlobalNumber);
            if nesting(token.kind) > 0 {
                open.push(at);
            } else if nesting(token.kind) < 0
                && let Some(opener) = open.pop()
            {
                std::mem::swap(&mut statement.tokens[opener].partner, &mut part.partner);
            }
            statement.tokens.push(part);
            token.advance(text);
            if opens_body
                || (in_body && (statement.is_label() || statement.kind(0) == Kind::CloseBrace))
            {
                break;
            }
        }
        (statement.len() > 0).then_some(statement)
    }

    fn awaits_body(&self) -> bool {
        let last = self.len().saturating_sub(1);
        let has_data = |at| among("prefix prologue", self.word(at));
        self.is_function() && !has_data(last) && !has_data(self.partner(last).saturating_sub(1))
    }

    fn ends_before(&self, token: Token, is_balanced: bool, in_body: bool) -> bool {
        let last = self.len() - 1;
        let gap = &self.text[self.tokens[last].span.end as usize..token.span.start as usize];
        let (starts_line, spelt) = (gap.contains(&b'\n'), &self.text[token.span.range()]);
        let next = || lex::token_at(self.text, token.span.end as usize).kind;
        match token.kind {
            Kind::Local | Kind::LocalNumber | Kind::Global | Kind::GlobalNumber => {
                next() == Kind::Equal
            }
            Kind::Comdat | Kind::Metadata | Kind::MetadataNumber | Kind::Summary => {
                !in_body && next() == Kind::Equal
            }
            Kind::Label | Kind::LabelNumber | Kind::Record | Kind::CloseBrace => {
                in_body && is_balanced
            }
            Kind::Word if starts_line => {
                let is_awaited = matches!(self.kind(last), Kind::Equal | Kind::Comma | Kind::Star)
                    || Tail::from_name(self.word(last)).is_some()
                    || self.word(last) == b"atomicrmw";
                let is_instruction = || {
                    is_balanced
                        && !is_awaited
                        && (is_opcode(spelt) || spelt == b"uselistorder")
                        && !self.is_expression(token)
                };
                among("define declare attributes source_filename module", spelt)
                    || if in_body {
                        is_instruction()
                    } else {
                        spelt == b"target" && next() == Kind::Word
                    }
            }
            _ => false,
        }
    }

    /// Whether the opcode `token` is followed by its flags and a parenthesis.
    fn is_expression(&self, token: Token) -> bool {
        let mut after =
            lex::tokens(self.text, Span::new(token.span.end as usize..self.text.len())).take(4);
        let is_flag = |token: &Token| {
            let spelt = &self.text[token.span.range()];
            token.kind == Kind::Word
                && !is_type_word(spelt)
                && AttrKind::from_name(spelt).is_none()
                && !among("syncscope addrspace target", spelt)
        };
        after.find(|token| !is_flag(token)).is_some_and(|token| token.kind == Kind::OpenParen)
    }

    pub(super) fn len(&self) -> usize {
        self.tokens.len()
    }

    /// [`Kind::End`] outside the statement, so that an index may also wrap below 0.
    pub(super) fn kind(&self, at: usize) -> Kind {
        self.tokens.get(at).map_or(Kind::End, |token| token.kind)
    }

    pub(super) fn bytes(&self, at: usize) -> &'a [u8] {
        self.tokens.get(at).map_or(b"", |token| &self.text[token.span.range()])
    }

    pub(super) fn word(&self, at: usize) -> &'a [u8] {
        if self.kind(at) == Kind::Word { self.bytes(at) } else { b"" }
    }

    /// A name or label without its sigil, its colon or needless quotes.
    pub(super) fn name(&self, at: usize) -> &'a [u8] {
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
    pub(super) fn number(&self, at: usize) -> Option<u32> {
        let digits = if self.kind(at) == Kind::Int { self.bytes(at) } else { self.name(at) };
        str::from_utf8(digits).ok()?.parse().ok()
    }

    /// The span of some tokens, cut to those that there are.
    pub(super) fn span(&self, range: Range<usize>) -> Span {
        let last = self.len() - 1;
        let start = self.tokens[range.start.min(last)].span.start;
        let end = self.tokens[range.end.saturating_sub(1).min(last)].span.end;
        Span { start, end: if range.is_empty() { start } else { end } }
    }

    pub(super) fn at(&self, at: usize) -> Span {
        self.span(at..at + 1)
    }

    pub(super) fn whole(&self) -> Span {
        self.span(0..self.len())
    }

    /// The span of some tokens and the white space before them.
    pub(super) fn spaced(&self, range: Range<usize>) -> Span {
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

    pub(super) fn spelling(&self, range: Range<usize>) -> Cow<'a, str> {
        String::from_utf8_lossy(&self.text[self.span(range).range()])
    }

    pub(super) fn spelt(&self, at: usize) -> Cow<'a, str> {
        self.spelling(at..at + 1)
    }

    pub(super) fn partner(&self, at: usize) -> usize {
        self.tokens.get(at).map_or(at, |token| token.partner as usize)
    }

    /// The index after the token or bracketed group at `at`.
    pub(super) fn after(&self, at: usize) -> usize {
        self.partner(at).max(at) + 1
    }

    /// The indices in `range` that are in no brackets, and those of the opening brackets.
    pub(super) fn outermost(&self, range: Range<usize>) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(range.start), |&at| Some(self.after(at)))
            .take_while(move |&at| at < range.end)
    }

    /// Where each part of `range` starts, if commas part it.
    pub(super) fn parts(&self, range: Range<usize>) -> impl Iterator<Item = usize> {
        let first = (!range.is_empty()).then_some(range.start);
        let commas = self.outermost(range).filter(|&at| self.kind(at) == Kind::Comma);
        first.into_iter().chain(commas.map(|comma| comma + 1))
    }

    /// Where each member of the list that opens at `open` starts.
    pub(super) fn members(&self, open: usize) -> impl Iterator<Item = usize> {
        self.parts(open + 1..self.partner(open))
    }

    pub(super) fn is_function(&self) -> bool {
        self.word(0) == b"define"
    }

    pub(super) fn is_label(&self) -> bool {
        matches!(self.kind(0), Kind::Label | Kind::LabelNumber)
    }

    pub(super) fn is_terminator(&self) -> bool {
        is_terminator(self.opcode())
    }

    pub(super) fn is_local(&self, at: usize) -> bool {
        matches!(self.kind(at), Kind::Local | Kind::LocalNumber)
    }

    pub(super) fn is_global(&self, at: usize) -> bool {
        matches!(self.kind(at), Kind::Global | Kind::GlobalNumber)
    }

    /// Whether the statement starts by giving something a name.
    pub(super) fn defines(&self) -> bool {
        self.kind(1) == Kind::Equal
    }

    /// The index of the opcode, or of `define` or `declare`.
    pub(super) fn opcode_at(&self) -> usize {
        let at = if self.defines() { 2 } else { 0 };
        at + usize::from(Tail::from_name(self.word(at)).is_some())
    }

    pub(super) fn opcode(&self) -> &'a [u8] {
        self.word(self.opcode_at())
    }

    /// The function that is called, defined or declared. Its arguments open at the next index.
    pub(super) fn callee(&self) -> Option<usize> {
        let is_callee = |&at: &usize| {
            self.kind(at + 1) == Kind::OpenParen
                && (self.is_global(at) || self.role(at) == Some(Role::Value))
        };
        among("call invoke callbr define declare", self.opcode())
            .then(|| self.outermost(0..self.len()).find(is_callee))?
    }

    /// The type that starts at `start`.
    pub(super) fn type_at(&self, start: usize) -> Option<Range<usize>> {
        let is_group = nesting(self.kind(start)) > 0 && self.kind(start) != Kind::OpenParen;
        if !(is_group
            || self.is_local(start)
            || is_type_word(self.word(start))
            || self.word(start) == b"target")
        {
            return None;
        }
        let is_suffix = |&at: &usize| {
            matches!(self.kind(at), Kind::Star | Kind::OpenParen) || self.word(at) == b"addrspace"
        };
        let end = self.outermost(self.after(start)..self.len()).find(|at| !is_suffix(at));
        Some(start..end.unwrap_or(self.len()))
    }

    /// The first type from `start` on, past any flags and attributes.
    pub(super) fn next_type(&self, start: usize) -> Option<Range<usize>> {
        self.outermost(start..self.len()).take(LONGEST_OPERAND).find_map(|at| self.type_at(at))
    }

    /// The first type after the opcode.
    pub(super) fn first_type(&self) -> Option<Range<usize>> {
        self.next_type(self.opcode_at() + 1)
    }

    /// The type that is written before the operand or attribute at `at`.
    pub(super) fn type_before(&self, at: usize) -> Option<Range<usize>> {
        let previous =
            |&at: &usize| at.checked_sub(1).map(|before| self.partner(before).min(before));
        let starts_operand = |&at: &usize| {
            let before = at.wrapping_sub(1);
            at <= self.opcode_at()
                || self.kind(before) == Kind::Comma
                || nesting(self.kind(before)) > 0
        };
        let start =
            std::iter::successors(Some(at), previous).take(LONGEST_OPERAND).find(starts_operand)?;
        let start = start + usize::from(self.word(start) == b"metadata");
        self.next_type(start).filter(|ty| ty.end <= at)
    }

    /// The type of the value that is used at `at`.
    pub(super) fn value_type(&self, at: usize) -> Option<Cow<'a, str>> {
        let before = at.wrapping_sub(1);
        Some(match self.kind(before) {
            _ if self.kind(at + 1) == Kind::OpenParen => "ptr".into(),
            _ if among("within from", self.word(before)) => "token".into(),
            Kind::Comma | Kind::OpenBracket => self.spelling(self.first_type()?),
            _ => self.spelling(self.type_before(at)?),
        })
    }

    /// `None` if no local name is at `at`.
    pub(super) fn role(&self, at: usize) -> Option<Role> {
        if !self.is_local(at) {
            return None;
        }
        let (before, opcode) = (at.wrapping_sub(1), self.opcode());
        let has_two = BinaryOp::from_name(opcode).is_some() || matches!(opcode, b"icmp" | b"fcmp");
        let is_last =
            matches!(self.kind(at + 1), Kind::End | Kind::Comma) && !self.is_local(at + 2);
        Some(match (self.kind(before), self.word(before), self.kind(at + 1)) {
            (.., Kind::Equal) => Role::Defined,
            (
                ..,
                Kind::Star | Kind::Global | Kind::GlobalNumber | Kind::Local | Kind::LocalNumber,
            ) => Role::Type,
            (_, b"label", _) => Role::Block,
            _ if opcode == b"uselistorder_bb" => Role::Block,
            (Kind::Comma, _, Kind::CloseBracket) if opcode == b"phi" => Role::Block,
            (Kind::Comma, ..) if self.word(at.wrapping_sub(4)) == b"blockaddress" => Role::Block,
            (Kind::Comma, ..) if has_two && is_last => Role::Value,
            (Kind::OpenBracket, _, Kind::Comma) if opcode == b"phi" => Role::Value,
            (Kind::Word, word, _) => {
                let is_attribute = AttrKind::from_name(word).is_some() || word == b"nocapture";
                let is_typed = is_type_word(word) && word != b"metadata";
                if is_typed || is_attribute || among("within from", word) {
                    Role::Value
                } else {
                    Role::Type
                }
            }
            (Kind::Star | Kind::Int | Kind::String | Kind::Local | Kind::LocalNumber, ..) => {
                Role::Value
            }
            (kind, ..) if nesting(kind) < 0 => Role::Value,
            _ => Role::Type,
        })
    }

    /// The indices of the local names that have `role`.
    pub(super) fn locals(&self, role: Role) -> impl Iterator<Item = usize> {
        (0..self.len()).filter(move |&at| self.role(at) == Some(role))
    }
}
