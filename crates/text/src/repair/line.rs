//! Tells from one line alone whether it is IR, and what it starts.

use irlens_ir::{
    AttrKind, BinaryOp, CallingConv, CastOp, DllStorage, Flags, FloatKind, FloatPredicate,
    IntPredicate, Linkage, ModRef, Ordering, RmwOp, Tail, UnnamedAddr, Visibility,
};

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
                let has_type = tokens(line).take(12).any(|(_, word)| is_type_word(word));
                let has_operand = has_type || line.contains(&b'%');
                if has_operand && is_code(line) { Start::Instruction } else { Start::Unknown }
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

pub(super) fn is_type_word(word: &[u8]) -> bool {
    match word {
        [b'i', digits @ ..] => !digits.is_empty() && digits.iter().all(u8::is_ascii_digit),
        b"ptr" | b"void" | b"label" | b"metadata" | b"token" | b"x86_amx" | b"x86_mmx" => true,
        _ => FloatKind::from_name(word).is_some(),
    }
}

#[rustfmt::skip]
pub(super) fn is_terminator(word: &[u8]) -> bool {
    matches!(word, b"br" | b"ret" | b"switch" | b"invoke" | b"unreachable" | b"resume"
        | b"indirectbr" | b"callbr" | b"cleanupret" | b"catchret" | b"catchswitch")
}

#[rustfmt::skip]
pub(super) fn is_opcode(word: &[u8]) -> bool {
    matches!(word, b"load" | b"store" | b"call" | b"getelementptr" | b"alloca" | b"phi" | b"icmp"
        | b"fcmp" | b"select" | b"fneg" | b"freeze" | b"extractvalue" | b"insertvalue" | b"va_arg"
        | b"extractelement" | b"insertelement" | b"shufflevector" | b"landingpad" | b"catchpad"
        | b"cleanuppad" | b"fence" | b"cmpxchg" | b"atomicrmw")
        || is_terminator(word)
        || BinaryOp::from_name(word).is_some()
        || CastOp::from_name(word).is_some()
        || Tail::from_name(word).is_some()
}

/// The words that no enum of the IR spells.
const OTHER_KEYWORDS: &str = "define declare type target triple datalayout attributes to x c \
    true false null none undef poison zeroinitializer splat vscale blockaddress global constant \
    alias ifunc comdat any section personality gc prefix prologue addrspace thread_local asm cc \
    sideeffect inteldialect unwind cleanup catch filter within from caller atomic volatile weak \
    syncscope distinct opaque inrange nocapture argmemonly address provenance uselistorder sync \
    async";

fn is_keyword(word: &[u8]) -> bool {
    is_type_word(word)
        || AttrKind::from_name(word).is_some()
        || Flags::from_word(word).is_some()
        || is_opcode(word)
        || IntPredicate::from_name(word).is_some()
        || FloatPredicate::from_name(word).is_some()
        || Linkage::from_name(word).is_some()
        || Visibility::from_name(word).is_some()
        || DllStorage::from_name(word).is_some()
        || UnnamedAddr::from_name(word).is_some()
        || CallingConv::from_name(word).is_some()
        || Ordering::from_name(word).is_some()
        || RmwOp::from_name(word).is_some()
        || ModRef::from_name(word).is_some()
        || among(OTHER_KEYWORDS, word)
        // `dso_local`, `DW_TAG_member`, `DIFlagPublic`: no sentence has such words.
        || word.contains(&b'_')
        || word.starts_with(b"DI")
}

/// Whether `word` is one of the `words`, which are separated by spaces.
pub(super) fn among(words: &str, word: &[u8]) -> bool {
    !word.is_empty() && words.as_bytes().split(|&byte| byte == b' ').any(|listed| listed == word)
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
