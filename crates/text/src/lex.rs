//! Cuts text into tokens. A token is only a kind and a span; the parser reads what it needs.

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

#[derive(Clone, Copy, Debug)]
pub(crate) struct Token {
    pub(crate) kind: Kind,
    pub(crate) span: Span,
    /// The value of the token's digits, or `u64::MAX` if there are too many for that.
    pub(crate) number: u64,
}

const WORD: u8 = 1;
const NAME: u8 = 2;
const SPACE: u8 = 4;

static CLASSES: [u8; 256] = {
    let mut classes = [0; 256];
    let mut byte = 0u8;
    while byte < 128 {
        classes[byte as usize] = match byte {
            b'a'..=b'z' | b'A'..=b'Z' | b'0'..=b'9' | b'_' => WORD | NAME,
            b'-' | b'$' | b'.' => NAME,
            b' ' | b'\t' | b'\n' | b'\r' | 0 => SPACE,
            _ => 0,
        };
        byte += 1;
    }
    classes
};

/// The first token at or after `at`.
#[inline(always)]
pub(crate) fn token_at(text: &[u8], mut at: usize) -> Token {
    let lexer = Lexer { text };
    loop {
        let start = lexer.skip(at, SPACE);
        let token = |kind, end| Token { kind, span: Span::new(start..end), number: 0 };
        let Some(&first) = text.get(start) else { return token(Kind::End, start) };
        let single = |kind| token(kind, start + 1);
        return match first {
            b'a'..=b'z' | b'A'..=b'Z' | b'_' => {
                let end = lexer.skip(start + 1, WORD);
                match lexer.label_end(end) {
                    Some(end) => token(Kind::Label, end),
                    None => token(Kind::Word, end),
                }
            }
            b',' => single(Kind::Comma),
            b'=' => single(Kind::Equal),
            b'(' => single(Kind::OpenParen),
            b')' => single(Kind::CloseParen),
            b'%' => lexer.name(start, Kind::Local, Kind::LocalNumber),
            b'@' => lexer.name(start, Kind::Global, Kind::GlobalNumber),
            b'!' => lexer.metadata(start),
            b'0'..=b'9' | b'-' | b'+' => lexer.number(start),
            b'"' => match lexer.string_end(start) {
                Some(end) if lexer.byte(end) == b':' => token(Kind::Label, end + 1),
                Some(end) => token(Kind::String, end),
                None => token(Kind::Unclosed, text.len()),
            },
            b'[' => single(Kind::OpenBracket),
            b']' => single(Kind::CloseBracket),
            b'{' => single(Kind::OpenBrace),
            b'}' => single(Kind::CloseBrace),
            b'<' => single(Kind::OpenAngle),
            b'>' => single(Kind::CloseAngle),
            b'|' => single(Kind::Bar),
            b':' => single(Kind::Colon),
            b'*' => single(Kind::Star),
            b'#' if lexer.byte(start + 1).is_ascii_digit() => lexer.numbered(start, Kind::Group),
            b'#' => token(Kind::Record, lexer.skip(start + 1, WORD)),
            b'^' => lexer.numbered(start, Kind::Summary),
            b';' => {
                let rest = &text[start..];
                at = start + memchr::memchr2(b'\n', b'\r', rest).unwrap_or(rest.len());
                continue;
            }
            b'/' if lexer.byte(start + 1) == b'*' => {
                let Some(len) = memchr::memmem::find(&text[start + 2..], b"*/") else {
                    return token(Kind::Unclosed, text.len());
                };
                at = start + len + 4;
                continue;
            }
            b'$' | b'.' if let Some(end) = lexer.label_end(start) => token(Kind::Label, end),
            b'$' => lexer.name(start, Kind::Comdat, Kind::Invalid),
            b'.' if text[start..].starts_with(b"...") => token(Kind::Ellipsis, start + 3),
            _ => token(Kind::Invalid, lexer.char_end(start)),
        };
    }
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

    #[inline(always)]
    fn skip(self, mut at: usize, class: u8) -> usize {
        while self.text.get(at).is_some_and(|&byte| CLASSES[usize::from(byte)] & class != 0) {
            at += 1;
        }
        at
    }

    /// The end of the label that goes on at `at`, if it is one.
    #[inline(always)]
    fn label_end(self, at: usize) -> Option<usize> {
        let end = self.skip(at, NAME);
        (self.byte(end) == b':').then_some(end + 1)
    }

    #[inline]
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
        let kind = if end > sigil + 1 { kind } else { Kind::Invalid };
        Token { kind, span: Span::new(sigil..end), number }
    }

    #[inline(always)]
    fn name(self, sigil: usize, named: Kind, numbered: Kind) -> Token {
        let (kind, end) = match self.byte(sigil + 1) {
            b'"' => match self.string_end(sigil + 1) {
                Some(end) => (named, end),
                None => (Kind::Unclosed, self.text.len()),
            },
            first if first.is_ascii_digit() || CLASSES[usize::from(first)] & NAME == 0 => {
                return self.numbered(sigil, numbered);
            }
            _ => (named, self.skip(sigil + 1, NAME)),
        };
        Token { kind, span: Span::new(sigil..end), number: 0 }
    }

    #[inline(always)]
    fn metadata(self, bang: usize) -> Token {
        if self.byte(bang + 1).is_ascii_digit() {
            return self.numbered(bang, Kind::MetadataNumber);
        }
        let mut end = self.skip(bang + 1, NAME);
        while self.byte(end) == b'\\' {
            end = self.skip(end + 1, NAME);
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
                token(Kind::Float, self.skip(end, WORD))
            }
            None if first == b'+' => token(Kind::Invalid, end),
            None => token(Kind::Int, end),
        }
    }

    fn fraction_end(self, start: usize) -> usize {
        let (end, _) = self.digits(start);
        let exponent = end + 1 + usize::from(matches!(self.byte(end + 1), b'+' | b'-'));
        let has_exponent =
            matches!(self.byte(end), b'e' | b'E') && self.byte(exponent).is_ascii_digit();
        if has_exponent { self.digits(exponent).0 } else { end }
    }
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
