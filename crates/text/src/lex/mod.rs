//! Cuts text into tokens. A token is only a kind and a span; the parser reads what it needs.

mod short;

use irlens_ir::bytes::{within, word_bytes};
use wide::u8x16;

use crate::Span;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    /// A keyword or a primitive type.
    Word,
    /// `name:` or `"name":`
    Label,
    /// `7:`
    LabelNumber,
    /// `%name`
    Local,
    /// `%7`
    LocalNumber,
    /// `@name`
    Global,
    /// `@7`
    GlobalNumber,
    /// `$name`
    Comdat,
    /// `!name`
    Metadata,
    /// `!7`
    MetadataNumber,
    /// `#dbg_value`
    Record,
    /// `#7`
    Group,
    /// `^7`
    Summary,
    /// Decimal, with an optional minus.
    Int,
    /// `1.5e3`, or hexadecimal.
    Float,
    String,
    Ellipsis,
    Bang,
    Bar,
    Colon,
    Comma,
    Equal,
    Star,
    OpenParen,
    CloseParen,
    OpenBracket,
    CloseBracket,
    OpenBrace,
    CloseBrace,
    OpenAngle,
    CloseAngle,
    /// A string or comment that never ends.
    Unclosed,
    /// A character that starts no token.
    Invalid,
    End,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Token {
    pub(crate) kind: Kind,
    pub(crate) span: Span,
    /// The value of the token's digits, or `u64::MAX` if there are too many for that.
    pub(crate) number: u64,
}

/// The tokens of one character.
static PUNCTUATION: [Option<Kind>; 256] = {
    let mut kinds = [None; 256];
    let mut byte = 0u8;
    while byte < 128 {
        kinds[byte as usize] = match byte {
            b',' => Some(Kind::Comma),
            b'=' => Some(Kind::Equal),
            b'(' => Some(Kind::OpenParen),
            b')' => Some(Kind::CloseParen),
            b'[' => Some(Kind::OpenBracket),
            b']' => Some(Kind::CloseBracket),
            b'{' => Some(Kind::OpenBrace),
            b'}' => Some(Kind::CloseBrace),
            b'<' => Some(Kind::OpenAngle),
            b'>' => Some(Kind::CloseAngle),
            b'|' => Some(Kind::Bar),
            b':' => Some(Kind::Colon),
            b'*' => Some(Kind::Star),
            _ => None,
        };
        byte += 1;
    }
    kinds
};

impl Token {
    /// Becomes the next token. Punctuation is two in five tokens, so it takes no further call.
    #[inline(always)]
    pub(crate) fn advance(&mut self, text: &[u8]) {
        let at = self.span.end;
        match text.get(at as usize) {
            Some(b' ') => self.scan_short(text, at as usize + 1),
            Some(&byte) if let Some(kind) = PUNCTUATION[usize::from(byte)] => {
                (self.kind, self.span) = (kind, Span { start: at, end: at + 1 })
            }
            _ => self.scan_line(text),
        }
    }

    /// Passes a line's end and an instruction's indentation, if they are next.
    #[inline(never)]
    fn scan_line(&mut self, text: &[u8]) {
        let at = self.span.end as usize;
        match text[at..] {
            [b'\n', b' ', b' ', ..] => self.scan_short(text, at + 3),
            [b'\n', ..] => self.scan_short(text, at + 1),
            _ => self.scan_short(text, at),
        }
    }

    /// Nine in ten of the other tokens are short, and take a path that needs no stack frame.
    #[inline(never)]
    fn scan_short(&mut self, text: &[u8], start: usize) {
        match short::token(text, start) {
            Some(token) => *self = token,
            None => self.scan(text),
        }
    }

    #[inline(never)]
    fn scan(&mut self, text: &[u8]) {
        let lexer = Lexer { text };
        let mut start = self.span.end as usize;
        *self = loop {
            let token = |kind, end| Token { kind, span: Span::new(start..end), number: 0 };
            let Some(&first) = text.get(start) else { break token(Kind::End, start) };
            break match first {
                b'a'..=b'z' | b'A'..=b'Z' | b'_' => {
                    let end = lexer.word_end(start);
                    match lexer.label_end(end) {
                        Some(end) => token(Kind::Label, end),
                        None => token(Kind::Word, end),
                    }
                }
                b'%' => lexer.name(start, Kind::Local, Kind::LocalNumber),
                b'@' => lexer.name(start, Kind::Global, Kind::GlobalNumber),
                b'!' => lexer.metadata(start),
                b'0'..=b'9' | b'-' | b'+' => lexer.number(start),
                b' ' | b'\t' | b'\n' | b'\r' | 0 => {
                    start = lexer.run_end(start + 1, |bytes| within(bytes, b' ', b' '));
                    continue;
                }
                _ if let Some(kind) = PUNCTUATION[usize::from(first)] => token(kind, start + 1),
                _ => match lexer.uncommon(start) {
                    (Some(kind), end) => token(kind, end),
                    (None, end) => {
                        start = end;
                        continue;
                    }
                },
            };
        };
        if matches!(self.kind, Kind::Group | Kind::Summary) {
            self.number = lexer.digits(self.span.range().start + 1).1;
        }
    }
}

/// The first token at or after `at`.
pub(crate) fn token_at(text: &[u8], at: usize) -> Token {
    let mut token = Token { kind: Kind::End, span: Span::new(at..at), number: 0 };
    token.advance(text);
    token
}

/// The tokens that lie in `span`.
pub(crate) fn tokens(text: &[u8], span: Span) -> impl Iterator<Item = Token> {
    let text = &text[..span.end as usize];
    let next = move |token: &Token| Some(token_at(text, token.span.end as usize));
    let all = std::iter::successors(Some(token_at(text, span.start as usize)), next);
    all.take_while(|token| token.kind != Kind::End)
}

#[derive(Clone, Copy)]
struct Lexer<'a> {
    text: &'a [u8],
}

impl Lexer<'_> {
    #[inline(always)]
    fn byte(self, at: usize) -> u8 {
        self.text.get(at).copied().unwrap_or(0)
    }

    /// The end of the run of characters that `class` picks, sixteen at a time: a loop over single
    /// bytes mispredicts its exit once for every token.
    #[inline(always)]
    fn run_end(self, mut at: usize, class: impl Fn(u8x16) -> u8x16) -> usize {
        loop {
            let rest = &self.text[at..];
            let chunk = rest.first_chunk().copied().unwrap_or_else(|| padded(rest));
            let len = run_len(chunk, &class);
            at += len;
            if len < chunk.len() {
                return at;
            }
        }
    }

    #[inline(always)]
    fn word_end(self, at: usize) -> usize {
        self.run_end(at, word_bytes)
    }

    #[inline(always)]
    fn name_end(self, at: usize) -> usize {
        self.run_end(at, name_bytes)
    }

    /// The end of the label that goes on at `at`, if it is one.
    #[inline(always)]
    fn label_end(self, at: usize) -> Option<usize> {
        match self.byte(at) {
            b':' => Some(at + 1),
            b' ' | b',' | b'(' | b')' | b'\n' => None,
            _ => Some(self.name_end(at)).filter(|&end| self.byte(end) == b':').map(|end| end + 1),
        }
    }

    /// The kind and end of any other token at `start`. A comment has no kind.
    #[inline(never)]
    fn uncommon(self, start: usize) -> (Option<Kind>, usize) {
        let rest = &self.text[start..];
        let unclosed = (Kind::Unclosed, self.text.len());
        let (kind, end) = match rest {
            [b';', ..] => {
                return (None, start + memchr::memchr2(b'\n', b'\r', rest).unwrap_or(rest.len()));
            }
            [b'/', b'*', inner @ ..] => match memchr::memmem::find(inner, b"*/") {
                Some(len) => return (None, start + len + 4),
                None => unclosed,
            },
            [b'"', ..] => match self.string_end(start) {
                Some(end) if self.byte(end) == b':' => (Kind::Label, end + 1),
                Some(end) => (Kind::String, end),
                None => unclosed,
            },
            [b'#', b'0'..=b'9', ..] => (Kind::Group, self.digits(start + 1).0),
            [b'#', ..] => (Kind::Record, self.word_end(start + 1)),
            [b'^', b'0'..=b'9', ..] => (Kind::Summary, self.digits(start + 1).0),
            [b'$' | b'.', ..] if let Some(end) = self.label_end(start) => (Kind::Label, end),
            [b'$', ..] => {
                let name = self.name(start, Kind::Comdat, Kind::Invalid);
                (name.kind, name.span.range().end)
            }
            [b'.', b'.', b'.', ..] => (Kind::Ellipsis, start + 3),
            _ => (Kind::Invalid, self.char_end(start)),
        };
        (Some(kind), end)
    }

    #[inline(never)]
    fn string_end(self, quote: usize) -> Option<usize> {
        memchr::memchr(b'"', &self.text[quote + 1..]).map(|len| quote + len + 2)
    }

    fn char_end(self, start: usize) -> usize {
        let continuation = self.text[start + 1..].iter().take_while(|&&byte| byte & 0xc0 == 0x80);
        start + 1 + continuation.take(3).count()
    }

    /// The end and value of the digits at `start`.
    #[inline(always)]
    fn digits(self, start: usize) -> (usize, u64) {
        let (mut end, mut value) = (start, 0u64);
        while let digit @ 0..=9 = self.byte(end).wrapping_sub(b'0') {
            value = value.wrapping_mul(10).wrapping_add(digit.into());
            end += 1;
        }
        (end, if end - start > 18 { u64::MAX } else { value })
    }

    #[inline(always)]
    fn numbered(self, sigil: usize, kind: Kind) -> Token {
        let (end, number) = self.digits(sigil + 1);
        Token { kind, span: Span::new(sigil..end), number }
    }

    #[inline(always)]
    fn name(self, sigil: usize, named: Kind, numbered: Kind) -> Token {
        let (kind, end) = match self.byte(sigil + 1) {
            b'"' => match self.string_end(sigil + 1) {
                Some(end) => (named, end),
                None => (Kind::Unclosed, self.text.len()),
            },
            b'0'..=b'9' => return self.numbered(sigil, numbered),
            _ => match self.name_end(sigil + 1) {
                end if end == sigil + 1 => (Kind::Invalid, end),
                end => (named, end),
            },
        };
        Token { kind, span: Span::new(sigil..end), number: 0 }
    }

    #[inline(always)]
    fn metadata(self, bang: usize) -> Token {
        if self.byte(bang + 1).is_ascii_digit() {
            return self.numbered(bang, Kind::MetadataNumber);
        }
        let mut end = self.name_end(bang + 1);
        while self.byte(end) == b'\\' {
            end = self.name_end(end + 1);
        }
        let kind = if end > bang + 1 { Kind::Metadata } else { Kind::Bang };
        Token { kind, span: Span::new(bang..end), number: 0 }
    }

    #[inline(always)]
    fn number(self, start: usize) -> Token {
        let first = self.byte(start);
        let digits_start = start + usize::from(!first.is_ascii_digit());
        let (end, number) = self.digits(digits_start);
        let token = |kind, end| Token { kind, span: Span::new(start..end), number };
        match self.label_end(end).filter(|_| first != b'+') {
            Some(label) if label == end + 1 && first != b'-' => token(Kind::LabelNumber, label),
            Some(label) => token(Kind::Label, label),
            None if end == digits_start => token(Kind::Invalid, end),
            None if self.byte(end) == b'.' => token(Kind::Float, self.fraction_end(end + 1)),
            None if self.byte(end) == b'x' && self.text[start..end] == *b"0" => {
                token(Kind::Float, self.word_end(end))
            }
            None if first == b'+' => token(Kind::Invalid, end),
            None => token(Kind::Int, end),
        }
    }

    #[cold]
    fn fraction_end(self, start: usize) -> usize {
        let (end, _) = self.digits(start);
        let exponent = end + 1 + usize::from(matches!(self.byte(end + 1), b'+' | b'-'));
        let has_exponent =
            matches!(self.byte(end), b'e' | b'E') && self.byte(exponent).is_ascii_digit();
        if has_exponent { self.digits(exponent).0 } else { end }
    }
}

/// How many bytes at the start of `chunk` are of `class`.
#[inline(always)]
fn run_len(chunk: [u8; 16], class: impl Fn(u8x16) -> u8x16) -> usize {
    (class(u8x16::from_array(chunk)).to_bitmask() as u16).trailing_ones() as usize
}

#[inline(always)]
fn name_bytes(bytes: u8x16) -> u8x16 {
    word_bytes(bytes) | within(bytes, b'-', b'.') | within(bytes, b'$', b'$')
}

/// The last bytes of the text, and zeros, which are in no class.
#[cold]
fn padded(rest: &[u8]) -> [u8; 16] {
    std::array::from_fn(|at| rest.get(at).copied().unwrap_or(0))
}

/// The bytes that `raw` stands for, given its `\\` and `\41` escapes.
#[inline]
pub(crate) fn unescape(raw: &[u8]) -> std::borrow::Cow<'_, [u8]> {
    if memchr::memchr(b'\\', raw).is_none() {
        return raw.into();
    }
    let digit = |byte: u8| char::from(byte).to_digit(16);
    let (mut bytes, mut rest) = (Vec::with_capacity(raw.len()), raw);
    while let Some(&first) = rest.first() {
        let (byte, len) = match *rest {
            [b'\\', b'\\', ..] => (b'\\', 2),
            [b'\\', high, low, ..] if let Some((high, low)) = digit(high).zip(digit(low)) => {
                ((high << 4 | low) as u8, 3)
            }
            _ => (first, 1),
        };
        bytes.push(byte);
        rest = &rest[len..];
    }
    bytes.into()
}
