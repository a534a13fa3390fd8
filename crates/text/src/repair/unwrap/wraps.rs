//! Joins wrapped lines. A break between two tokens does no harm, so only those within a token or a
//! comment are looked for.

use super::margins::{code_start, share_margin};
use crate::lex::Kind;
use crate::repair::Fix;
use crate::repair::draft::Changes;
use crate::repair::line::{self, Line, Start, is_code, lines};
use crate::repair::outline::mistyped;
use crate::repair::words::is_type_word;

/// No terminal or mail program wraps at fewer columns, less a margin.
const NARROWEST: usize = 56;

/// Joins the lines that a terminal broke at its last column, if it broke one within a token and
/// none earlier.
pub(super) fn join_columns(text: &[u8], changes: &mut Changes) {
    let mut full = 0;
    for line in lines(text).filter(|line| line.bytes.len() >= NARROWEST) {
        if width(line.bytes) > full && starts_ir(line.bytes) {
            full = width(line.bytes);
        }
    }
    let is_rest = |(line, next): &(Line, Line)| {
        !starts_ir(next.bytes)
            && !line::is_fence(next.bytes)
            && !share_margin(line.bytes, next.bytes)
    };
    let within = |widths: std::ops::Range<usize>| {
        let long = pairs(text).filter(|(line, _)| line.bytes.len() >= NARROWEST);
        long.filter(move |(line, _)| widths.contains(&width(line.bytes))).filter(is_rest)
    };
    // A full line may have lost a space at its end.
    let breaks_early =
        |(_, next): (Line, Line)| !next.bytes.starts_with(b" ") && is_code(next.bytes);
    if within(full..full + 1).any(|(line, next)| splits_token(line.bytes, next.bytes))
        && !within(0..full - 1)
            .filter(|(line, _)| Start::of(line.bytes) != Start::Unknown)
            .any(breaks_early)
    {
        within(full..full + 1).for_each(|(line, _)| changes.replace(line.ending(), "", Fix::Wrap));
    }
}

/// Whether `line` starts something, perhaps behind a margin or a diff's sign.
fn starts_ir(line: &[u8]) -> bool {
    let is_signed = matches!(line, [b'+' | b'-', code @ ..] if Start::of(code) != Start::Unknown);
    is_signed || Start::of(line) != Start::Unknown || code_start(line).is_some()
}

fn splits_token(line: &[u8], next: &[u8]) -> bool {
    let last_word = line.rsplit(|&byte| byte == b' ').next().unwrap_or_default();
    let first_word = next.split(|&byte| byte == b' ').next().unwrap_or_default();
    let glued = [last_word, first_word].concat();
    let at = last_word.len() as u32;
    let across = line::spanned(&glued).find(|token| token.span.start < at && at < token.span.end);
    let splits_number = next.first().is_some_and(u8::is_ascii_digit) && !is_type_word(last_word);
    let is_broken = !is_code(last_word) || !is_code(first_word) || splits_number;
    is_broken && across.is_some() && is_code(&glued)
}

/// Puts the rest of a wrapped comment back behind its semicolon.
pub(super) fn join_comments(text: &[u8], changes: &mut Changes) {
    let mut in_comment = false;
    for (line, next) in pairs(text) {
        let is_rest = std::mem::take(&mut in_comment);
        let may_have_comment = is_rest || line.bytes.contains(&b';');
        if !may_have_comment || !is_wrapped(line, next) || Start::of(next.bytes) != Start::Unknown {
            continue;
        }
        let code_end = line::spanned(line.bytes).last().map_or(0, |token| token.span.end as usize);
        let has_comment = is_rest || line.bytes[code_end..].contains(&b';');
        let is_finished = is_rest || matches!(Start::of(line.bytes), Start::Comment | Start::Label);
        let stands_alone = line::is_fence(next.bytes)
            || next.bytes.starts_with(b"/*")
            || mistyped(next.bytes) != Start::Unknown
            || line::is_cut(next.bytes)
            || line::banner(line.bytes).or(line::banner(next.bytes)).is_some();
        in_comment = has_comment && !stands_alone && (is_finished || !is_code(next.bytes));
        if in_comment {
            changes.replace(line.ending(), " ", Fix::Wrap);
        }
    }
}

/// Whether the first word of `next` could have been moved there for lack of room.
pub(super) fn is_wrapped(line: Line, next: Line) -> bool {
    let word = next.bytes.iter().take_while(|byte| !byte.is_ascii_whitespace()).count();
    word > 0 && !line.bytes.is_empty() && line.bytes.len() + word >= NARROWEST
}

/// Whether `line` ends within a string.
pub(super) fn leaves_string_open(line: &[u8]) -> bool {
    line::tokens(line).last().is_some_and(|(kind, _)| kind == Kind::Unclosed)
}

fn pairs(text: &[u8]) -> impl Iterator<Item = (Line<'_>, Line<'_>)> + Clone {
    lines(text).zip(lines(text).skip(1))
}

/// In columns, with tab stops every eight.
fn width(line: &[u8]) -> usize {
    line.iter().fold(0, |column: usize, byte| match byte {
        b'\t' => (column + 1).next_multiple_of(8),
        0x80..0xc0 => column,
        _ => column + 1,
    })
}
