//! Tells from one line alone whether it is IR, and what it starts.

use super::words::{is_keyword, is_opcode, is_type_word};
use crate::Span;
use crate::lex::{self, Kind, Token};

/// A line without its line break.
#[derive(Clone, Copy)]
pub(super) struct Line<'a> {
    pub(super) bytes: &'a [u8],
    pub(super) start: u32,
    /// Where the next line starts.
    pub(super) next: u32,
}

impl Line<'_> {
    pub(super) fn end(self) -> u32 {
        self.start + self.bytes.len() as u32
    }

    /// The span of these bytes of the line.
    pub(super) fn span(self, range: std::ops::Range<usize>) -> Span {
        Span { start: self.start + range.start as u32, end: self.start + range.end as u32 }
    }

    pub(super) fn whole(self) -> Span {
        Span { start: self.start, end: self.end() }
    }

    /// The line break.
    pub(super) fn ending(self) -> Span {
        Span { start: self.end(), end: self.next }
    }
}

pub(super) fn lines(text: &[u8]) -> impl Iterator<Item = Line<'_>> + Clone {
    let mut next = 0;
    std::iter::from_fn(move || {
        let (start, rest) = (next, text.get(next..).filter(|rest| !rest.is_empty())?);
        let bytes = &rest[..memchr::memchr(b'\n', rest).unwrap_or(rest.len())];
        next = text.len().min(start + bytes.len() + 1);
        let bytes = bytes.strip_suffix(b"\r").unwrap_or(bytes);
        Some(Line { bytes, start: start as u32, next: next as u32 })
    })
}

/// The tokens of a line, each with its text.
pub(super) fn tokens(line: &[u8]) -> impl Iterator<Item = (Kind, &[u8])> {
    spanned(line).map(|token| (token.kind, &line[token.span.range()]))
}

pub(super) fn spanned(line: &[u8]) -> impl Iterator<Item = Token> {
    lex::tokens(line, Span::new(0..line.len()))
}

/// What a line starts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Start {
    /// `target` or `source_filename`.
    Header,
    Type,
    Define,
    Declare,
    /// Anything else that stands outside functions.
    Entity,
    Label,
    Instruction,
    /// A lone `}`.
    Close,
    Comment,
    Blank,
    /// The rest of an earlier line, or no IR.
    Unknown,
}

impl Start {
    pub(super) fn of(line: &[u8]) -> Start {
        use Kind::*;
        let mut rest = tokens(line);
        let Some((kind, first)) = rest.next() else {
            return if line.trim_ascii().is_empty() { Start::Blank } else { Start::Comment };
        };
        let (next, second) = rest.next().unwrap_or((End, b""));
        match (kind, first, next) {
            (Word, b"define", _) if is_prototype(line) => Start::Define,
            (Word, b"declare", _) if is_prototype(line) => Start::Declare,
            (Word, b"source_filename", Equal) => Start::Header,
            (Word, b"target", _)
                if matches!(second, b"triple" | b"datalayout") && is_code(line) =>
            {
                Start::Header
            }
            (Word, b"attributes", Group) | (Word, b"uselistorder_bb", _) => Start::Entity,
            (Word, b"module", _) if second == b"asm" => Start::Entity,
            (Word, b"uselistorder", _) if is_code(line) => Start::Entity,
            (Global | GlobalNumber | Comdat | Metadata | MetadataNumber | Summary, _, Equal) => {
                Start::Entity
            }
            (Local | LocalNumber, _, Equal) => match rest.next() {
                Some((_, b"type")) => Start::Type,
                None | Some((Word | Ellipsis, _)) => Start::Instruction,
                Some(_) => Start::Unknown,
            },
            (Label | LabelNumber, _, End) => Start::Label,
            (CloseBrace, _, End) => Start::Close,
            (Record, _, OpenParen) | (Word, b"unreachable", End | Comma) => Start::Instruction,
            // An opcode before a parenthesis starts a constant expression.
            (Word, _, _) if is_opcode(first) && !matches!(next, End | OpenParen) => {
                let has_type = || tokens(line).take(12).any(|(_, word)| is_type_word(word));
                let is_instruction = is_code(line) && (line.contains(&b'%') || has_type());
                if is_instruction { Start::Instruction } else { Start::Unknown }
            }
            _ => Start::Unknown,
        }
    }

    /// Whether the line is IR beyond doubt.
    pub(super) fn is_certain(self) -> bool {
        self.is_top_level() || self == Start::Instruction
    }

    pub(super) fn is_top_level(self) -> bool {
        matches!(self, Start::Header | Start::Type | Start::Define | Start::Declare | Start::Entity)
    }
}

/// Whether all that follows the first word, up to a name or the line's end, could start a function.
fn is_prototype(line: &[u8]) -> bool {
    let name = spanned(line).find(|token| matches!(token.kind, Kind::Global | Kind::GlobalNumber));
    let before_name = &line[..name.map_or(line.len(), |name| name.span.start as usize)];
    tokens(before_name).nth(1).is_some() && is_code(before_name)
}

/// Whether every token of `line` can occur in IR.
pub(super) fn is_code(line: &[u8]) -> bool {
    strange_tokens(line).next().is_none()
}

/// The tokens that IR does not have. Within an attribute's parentheses, any word may stand.
pub(super) fn strange_tokens(line: &[u8]) -> impl Iterator<Item = (Kind, &[u8])> {
    let (mut previous, mut in_payload) = (Kind::End, false);
    tokens(line).filter(move |&(kind, text)| {
        in_payload = match (std::mem::replace(&mut previous, kind), kind) {
            (before, Kind::OpenParen) => before == Kind::Word,
            (_, kind) => in_payload && kind != Kind::CloseParen,
        };
        match kind {
            Kind::Word => !in_payload && !is_keyword(text),
            Kind::Record => !text.starts_with(b"#dbg_"),
            _ => kind == Kind::Invalid,
        }
    })
}

/// Whether `line` stands for lines that were left out.
pub(super) fn is_cut(line: &[u8]) -> bool {
    let line = line.trim_ascii();
    let is_bracket = |byte: &&u8| b"[(<{ ".contains(byte);
    let inner = &line[line.iter().take_while(is_bracket).count()..];
    let is_varargs = line.starts_with(b"...)") || line.starts_with(b"(...) ");
    let marks = ["..", ". . .", "⋮", "snip", "@@ "];
    line == b"--" || !is_varargs && marks.iter().any(|mark| inner.starts_with(mark.as_bytes()))
}

/// Whether `line` opens or closes a block of Markdown.
pub(super) fn is_fence(line: &[u8]) -> bool {
    matches!(line.trim_ascii_start(), [b'`', b'`', b'`', ..] | [b'~', b'~', b'~', ..])
}

/// What stands between the stars of a pass log's banner, such as "Dump After SROAPass on f".
pub(super) fn banner(line: &[u8]) -> Option<&[u8]> {
    let lead = line.iter().take_while(|byte| b";# ".contains(byte)).count();
    let words = line[lead..].strip_prefix(b"*** IR ")?;
    Some(&words[..memchr::memmem::find(words, b" ***").unwrap_or(words.len())])
}

/// How a token changes the number of open brackets.
pub(super) fn nesting(kind: Kind) -> isize {
    match kind {
        Kind::OpenParen | Kind::OpenBracket | Kind::OpenBrace | Kind::OpenAngle => 1,
        Kind::CloseParen | Kind::CloseBracket | Kind::CloseBrace | Kind::CloseAngle => -1,
        _ => 0,
    }
}
