//! Moves through the tokens, and reads the smallest pieces: words, numbers, strings and lists.

use std::borrow::Cow;

use irlens_ir::{Align, Symbol};

use super::{Parser, Result};
use crate::lex::{self, Kind, Token};
use crate::{MAX_NESTING, ParseError, Span};

/// How much of a token a message quotes.
const QUOTED_LEN: usize = 40;

impl<'a> Parser<'a> {
    /// Moves on, and returns the span of the token that it leaves.
    #[inline]
    pub(super) fn bump(&mut self) -> Span {
        let span = self.token.span;
        self.previous_end = span.end;
        self.token.advance(self.text);
        span
    }

    /// The token after the current one.
    pub(super) fn peek(&self) -> Token {
        lex::token_at(self.text, self.token.span.end as usize)
    }

    /// From `start` through the last token passed.
    #[inline]
    pub(super) fn since(&self, start: Span) -> Span {
        Span { start: start.start, end: self.previous_end.max(start.start) }
    }

    #[inline]
    pub(super) fn token_text(&self) -> &'a [u8] {
        &self.text[self.token.span.range()]
    }

    /// The current keyword; empty at any other token.
    #[inline]
    pub(super) fn word(&self) -> &'a [u8] {
        if self.at(Kind::Word) { self.token_text() } else { b"" }
    }

    #[inline]
    pub(super) fn at(&self, kind: Kind) -> bool {
        self.token.kind == kind
    }

    #[inline(always)]
    pub(super) fn at_word(&self, word: &str) -> bool {
        let Span { start, end } = self.token.span;
        (end - start) as usize == word.len() && self.word() == word.as_bytes()
    }

    #[inline]
    pub(super) fn eat(&mut self, kind: Kind) -> bool {
        let found = self.at(kind);
        if found {
            self.bump();
        }
        found
    }

    #[inline(always)]
    pub(super) fn eat_word(&mut self, word: &str) -> bool {
        self.at_word(word) && self.eat(Kind::Word)
    }

    /// Takes the tokens up to the last space of `phrase`, if the text goes on with all of it. This
    /// spares cutting up what compilers always spell in the same way.
    #[inline(always)]
    pub(super) fn eat_phrase(&mut self, phrase: &str) -> bool {
        let start = self.token.span.range().start;
        let found = self.text[start..].starts_with(phrase.as_bytes());
        if found {
            let taken = phrase.bytes().rposition(|byte| byte == b' ').unwrap_or_default();
            self.token.span.end = (start + taken) as u32;
            self.bump();
        }
        found
    }

    /// Takes the current keyword, if `from_name` knows it.
    #[inline(always)]
    pub(super) fn eat_keyword<T>(&mut self, from_name: impl Fn(&[u8]) -> Option<T>) -> Option<T> {
        let found = self.at(Kind::Word).then(|| from_name(self.token_text()))??;
        self.bump();
        Some(found)
    }

    pub(super) fn keyword<T>(
        &mut self,
        from_name: fn(&[u8]) -> Option<T>,
        what: &str,
    ) -> Result<T> {
        self.eat_keyword(from_name).ok_or_else(|| self.expected(what))
    }

    #[inline]
    pub(super) fn expect(&mut self, kind: Kind) -> Result<()> {
        if self.eat(kind) { Ok(()) } else { Err(self.expected(describe(kind))) }
    }

    #[inline(always)]
    pub(super) fn expect_word(&mut self, word: &str) -> Result<()> {
        if self.eat_word(word) { Ok(()) } else { Err(self.expected(&format!("`{word}`"))) }
    }

    #[inline]
    pub(super) fn comma(&mut self) -> Result<()> {
        self.expect(Kind::Comma)
    }

    /// Takes a comma, unless it starts the attachments of an instruction.
    #[inline(always)]
    pub(super) fn eat_operand_comma(&mut self) -> bool {
        self.at(Kind::Comma) && !self.attachment_follows() && self.eat(Kind::Comma)
    }

    #[inline]
    fn attachment_follows(&self) -> bool {
        match self.text[self.token.span.end as usize..] {
            [b' ', b'!', b'a'..=b'z', ..] => true,
            [b' ', b'a'..=b'z' | b'[', ..] => false,
            _ => self.peek().kind == Kind::Metadata,
        }
    }

    /// `name:` or `name :`, if `from_name` knows the name.
    pub(super) fn eat_label<T>(&mut self, from_name: fn(&[u8]) -> Option<T>) -> Option<T> {
        let spaced = self.at(Kind::Word) && self.peek().kind == Kind::Colon;
        let name = if spaced { self.word() } else { self.token_text().strip_suffix(b":")? };
        let found = from_name(name).filter(|_| !name.is_empty())?;
        self.bump();
        self.eat(Kind::Colon);
        Some(found)
    }

    /// Reads items between commas, through `close`.
    #[inline]
    pub(super) fn list(
        &mut self,
        close: Kind,
        mut item: impl FnMut(&mut Self) -> Result<()>,
    ) -> Result<()> {
        if self.eat(close) {
            return Ok(());
        }
        loop {
            item(self)?;
            if self.eat(close) {
                return Ok(());
            } else if !self.eat(Kind::Comma) {
                return Err(self.expected(&format!("`,` or {}", describe(close))));
            }
        }
    }

    #[inline]
    pub(super) fn in_parens<T>(&mut self, read: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        self.expect(Kind::OpenParen)?;
        let inner = read(self)?;
        self.expect(Kind::CloseParen)?;
        Ok(inner)
    }

    /// Reads something that may hold more of its kind, within the limit on nesting.
    #[inline]
    pub(super) fn nested<T>(&mut self, read: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        if self.depth == MAX_NESTING {
            return Err(too_deep(self.token.span));
        }
        self.depth += 1;
        let inner = read(self);
        self.depth -= 1;
        inner
    }

    /// The value of the current token, if that is a few decimal digits without a sign.
    #[inline(always)]
    pub(super) fn plain_number(&self) -> Option<u64> {
        let Token { kind, span, number } = self.token;
        (kind == Kind::Int && number != u64::MAX && self.text[span.range().start] != b'-')
            .then_some(number)
    }

    /// An unsigned number that is at most `max`.
    #[inline(always)]
    pub(super) fn unsigned(&mut self, max: u64) -> Result<u64> {
        if let Some(number) = self.plain_number().filter(|&number| number <= max) {
            self.bump();
            return Ok(number);
        }
        self.integer_in(0, max)
    }

    pub(super) fn u32(&mut self) -> Result<u32> {
        Ok(self.unsigned(u32::MAX.into())? as u32)
    }

    #[cold]
    pub(super) fn integer_in<T>(&mut self, min: T, max: T) -> Result<T>
    where
        T: TryFrom<num_bigint::BigInt> + PartialOrd + std::fmt::Display,
    {
        let span = self.token.span;
        let value = T::try_from(self.big_integer()?).ok();
        value.filter(|value| (&min..=&max).contains(&value)).ok_or_else(|| {
            error(span, "out-of-range", format!("this number must be from {min} to {max}"))
        })
    }

    /// The number in `%7`, `!7` and the like.
    #[inline(always)]
    pub(super) fn slot_number(&mut self) -> Result<u32> {
        let number = self.token.number;
        let span = self.bump();
        u32::try_from(number).map_err(|_| error(span, "out-of-range", "this number is too large"))
    }

    /// The number of bytes after `align`.
    #[inline]
    pub(super) fn alignment(&mut self) -> Result<Align> {
        let span = self.token.span;
        let align = Align::from_bytes(self.unsigned(u64::MAX)?);
        align.filter(|align| align.bytes() <= 1 << 32).ok_or_else(|| {
            error(span, "alignment", "an alignment must be a power of two, and at most 2^32")
        })
    }

    #[inline]
    pub(super) fn string(&mut self) -> Result<Cow<'a, [u8]>> {
        let quoted = self.token_text();
        self.expect(Kind::String)?;
        Ok(lex::unescape(&quoted[1..quoted.len() - 1]))
    }

    #[inline]
    pub(super) fn string_symbol(&mut self) -> Result<Symbol> {
        let string = self.string()?;
        Ok(self.context.symbols.intern(&string))
    }

    /// The current name or label, without its sigil, colon or quotes.
    #[inline]
    pub(super) fn name_symbol(&mut self) -> Result<Symbol> {
        let text = self.token_text();
        let raw = if self.at(Kind::Label) { &text[..text.len() - 1] } else { &text[1..] };
        let span = self.bump();
        let [b'"', escaped @ .., b'"'] = raw else { return Ok(self.context.symbols.intern(raw)) };
        let name = lex::unescape(escaped);
        if memchr::memchr(0, &name).is_some() {
            return Err(error(span, "syntax", "a name cannot hold a zero byte"));
        }
        Ok(self.context.symbols.intern(&name))
    }

    /// The text of `span`, cut short and with control characters escaped, for a message.
    pub(super) fn quote(&self, span: Span) -> String {
        let text = &self.text[span.range()];
        let shown = String::from_utf8_lossy(&text[..text.len().min(QUOTED_LEN)]);
        let escaped = shown.chars().map(|character| match character {
            ' '..='~' => character.to_string(),
            _ => character.escape_unicode().to_string(),
        });
        format!(
            "`{}{}`",
            escaped.collect::<String>(),
            if text.len() > QUOTED_LEN { "…" } else { "" }
        )
    }

    #[cold]
    pub(super) fn expected(&self, what: &str) -> Box<ParseError> {
        let mut span = self.token.span;
        let message = match self.token.kind {
            Kind::End => format!("expected {what}, but the text ends"),
            Kind::Unclosed => {
                span.end = span.start + 1;
                "this string or comment is never closed".to_owned()
            }
            _ => format!("expected {what}, found {}", self.quote(span)),
        };
        error(span, "syntax", message)
    }
}

#[cold]
pub(super) fn error(span: Span, rule: &'static str, message: impl Into<String>) -> Box<ParseError> {
    Box::new(ParseError::new(span, rule, message))
}

/// Fails with `message` unless `holds`.
#[inline]
pub(super) fn require(holds: bool, span: Span, rule: &'static str, message: &str) -> Result<()> {
    if holds { Ok(()) } else { Err(error(span, rule, message)) }
}

pub(super) fn too_deep(span: Span) -> Box<ParseError> {
    error(span, "limit", format!("this nests more than {MAX_NESTING} levels deep"))
}

fn describe(kind: Kind) -> &'static str {
    match kind {
        Kind::Comma => "`,`",
        Kind::Equal => "`=`",
        Kind::Bang => "`!`",
        Kind::OpenParen => "`(`",
        Kind::CloseParen => "`)`",
        Kind::OpenBracket => "`[`",
        Kind::CloseBracket => "`]`",
        Kind::OpenBrace => "`{`",
        Kind::CloseBrace => "`}`",
        Kind::OpenAngle => "`<`",
        Kind::CloseAngle => "`>`",
        Kind::String => "a string",
        _ => "another token",
    }
}
