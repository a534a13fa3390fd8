//! Undoes what terminals, browsers and word processors do to single characters.
//!
//! Between quotes, only what also disguised the line or the opening quote is undone.

use std::borrow::Cow;

use crate::Span;
use crate::repair::Fix;
use crate::repair::draft::Changes;
use crate::repair::words::among;

/// The most bytes that an entity, tag or escape sequence is taken to have.
const LONGEST: usize = 256;

/// Bytes that stand for something else.
struct Disguise {
    len: usize,
    plain: Cow<'static, str>,
    fix: Fix,
}

pub(super) fn clean(text: &[u8], changes: &mut Changes) {
    let (mut at, mut in_comment, mut is_coloured) = (0, false, false);
    // A comment may hold anything, so only what has been seen in code is a disguise there.
    let mut seen = Vec::new();
    while let Some(plain) = text[at..].iter().position(|&byte| is_special(byte)) {
        at += plain;
        let found = disguise(text, at).filter(|found| {
            !in_comment
                || found.plain == "\n"
                || found.fix == Fix::Colour
                || seen.contains(&found.fix)
        });
        let start = at;
        let (plain, fix) = match &found {
            Some(found) => (found.plain.bytes().next(), Some(found.fix)),
            None => (Some(text[at]), None),
        };
        at += found.as_ref().map_or(1, |found| found.len);
        if let Some(found) = &found {
            changes.replace(Span::new(start..at), found.plain.clone(), found.fix);
            seen.extend((!seen.contains(&found.fix)).then_some(found.fix));
            is_coloured |= found.fix == Fix::Colour;
        }
        match plain {
            Some(b'\n') => (in_comment, is_coloured) = (false, false),
            Some(b';') => in_comment = true,
            Some(b'"') if !in_comment => {
                let undone = |inner| match inner {
                    Fix::Colour => is_coloured,
                    Fix::Entity | Fix::Markup => fix == Some(Fix::Entity),
                    _ => false,
                };
                at = string(text, at, fix.is_some(), undone, changes);
            }
            _ => {}
        }
    }
}

/// Whether `byte` can start a disguise, a comment, a string or a line.
fn is_special(byte: u8) -> bool {
    matches!(byte, ..b' ' | b'"' | b'&' | b';' | b'<' | b'`' | 0x80..)
}

/// Passes the string whose content starts at `start`, and returns its end.
fn string(
    text: &[u8],
    start: usize,
    opened_in_disguise: bool,
    undone: impl Fn(Fix) -> bool,
    changes: &mut Changes,
) -> usize {
    let is_stop = |byte: &u8| b"\"\n".contains(byte);
    let is_closed =
        !opened_in_disguise && text[start..].iter().find(|byte| is_stop(byte)) == Some(&b'"');
    let mut at = start;
    while text.get(at).is_some_and(|byte| !is_stop(byte)) {
        let Some(found) = disguise(text, at) else {
            at += 1;
            continue;
        };
        let closes = found.plain == "\"" && !is_closed;
        if closes || undone(found.fix) {
            changes.replace(Span::new(at..at + found.len), found.plain, found.fix);
        }
        at += found.len;
        if closes {
            return at;
        }
    }
    // A constant may hold line breaks. A lone quote anywhere else is likely to be in a sentence.
    let is_constant = text[..start].ends_with(b"] c\"");
    let end = (text.get(at) == Some(&b'"') || is_constant)
        .then(|| memchr::memchr(b'"', &text[at..]))
        .flatten();
    end.map_or(at, |len| at + len + 1)
}

fn disguise(text: &[u8], at: usize) -> Option<Disguise> {
    let rest = &text[at..text.len().min(at + LONGEST)];
    let found = |len, plain: &'static str, fix| Some(Disguise { len, plain: plain.into(), fix });
    match rest {
        [0x1b, ..] => found(escape_len(rest)?, "", Fix::Colour),
        [b'&', ..] => entity(rest),
        [b'<', ..] => tag(rest),
        [b'`', ..] => {
            let len = rest.iter().take_while(|&&byte| byte == b'`').count();
            let ends_code = text[..at].last().is_some_and(|byte| !b"`> \t\n".contains(byte));
            let ends_line = matches!(rest[len..], [] | [b'\r' | b'\n', ..]);
            found(len, "", Fix::Markup).filter(|_| ends_code && ends_line)
        }
        [b'\r', b'\n', ..] | [b'\r', b'\r', b'\n', ..] => None,
        [b'\r' | 0x0b | 0x0c, ..] => found(1, "\n", Fix::Typography),
        [0x1a, ..] => found(1, "", Fix::Invisible),
        [0x80..=0xff, ..] => {
            let character =
                rest[..rest.len().min(4)].utf8_chunks().next()?.valid().chars().next()?;
            let plain = plain_form(character)?;
            let fix = if plain.is_empty() { Fix::Invisible } else { Fix::Typography };
            Some(Disguise { len: character.len_utf8(), plain, fix })
        }
        _ => None,
    }
}

/// A control sequence, such as a colour, or the choice of a character set that `tput` adds.
fn escape_len(rest: &[u8]) -> Option<usize> {
    match rest {
        [_, b'[', after @ ..] => {
            let last = after.iter().position(|byte| !(b' '..=b'?').contains(byte))?;
            after[last].is_ascii_alphabetic().then_some(last + 3)
        }
        [_, b'(', b'B', ..] => Some(3),
        _ => None,
    }
}

fn entity(rest: &[u8]) -> Option<Disguise> {
    let name = rest[1..].iter().take_while(|byte| byte.is_ascii_alphanumeric() || **byte == b'#');
    let spelt = str::from_utf8(rest.get(..name.count() + 2)?).ok()?;
    let Cow::Owned(decoded) = html_escape::decode_html_entities(spelt) else { return None };
    let plain = decoded.chars().next().and_then(plain_form).unwrap_or(decoded.into());
    Some(Disguise { len: spelt.len(), plain, fix: Fix::Entity })
}

fn tag(rest: &[u8]) -> Option<Disguise> {
    let inner = rest[1..].strip_prefix(b"/").unwrap_or(&rest[1..]);
    let (name, after) = inner.split_at(inner.iter().position(|byte| b" />".contains(byte))?);
    if !among("pre code span div p br b i em strong font tt a", name) {
        return None;
    }
    let close = after.iter().position(|byte| b">\n".contains(byte))?;
    let breaks = among("pre div p br", name) && !matches!(after[close + 1..], [b'\r' | b'\n', ..]);
    let (len, plain) = (rest.len() - after.len() + close + 1, if breaks { "\n" } else { "" });
    (after[close] == b'>').then(|| Disguise { len, plain: plain.into(), fix: Fix::Markup })
}

fn plain_form(character: char) -> Option<Cow<'static, str>> {
    Some(Cow::Borrowed(match character {
        '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2060}'..='\u{2069}' => {
            ""
        }
        '\u{feff}' => "",
        '\u{85}' | '\u{2028}' | '\u{2029}' => "\n",
        '“'..='‟' | '″' | '«' | '»' => "\"",
        '‐'..='―' | '−' => "-",
        '…' => "...",
        '×' => "x",
        // The full-width forms of ASCII, which East Asian input methods type.
        '！'..='～' => {
            return Some(char::from_u32(u32::from(character) - 0xfee0)?.to_string().into());
        }
        _ if character.is_whitespace() && !character.is_ascii() => " ",
        _ => return None,
    }))
}
