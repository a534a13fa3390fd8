//! Strips what a tool wrote at the start of each line: quote marks, line numbers, file names, times.
//!
//! No tool is known by name. Where IR starts in the middle of a line, what precedes it is taken as a
//! pattern, and the run of lines around it that fit the pattern lose it.

use std::ops::Range;

use super::wraps::{is_wrapped, leaves_string_open};
use crate::Span;
use crate::lex::Kind;
use crate::repair::Fix;
use crate::repair::draft::Changes;
use crate::repair::line::{self, Line, Start, is_code, lines};
use crate::repair::words::is_opener;

/// The widest margin, in bytes.
const WIDEST: usize = 160;
/// How much of a line is looked at to tell whether it is IR.
const SAMPLE: usize = 400;
/// How many lines without the margin may interrupt a run.
const STRAYS: usize = 8;

pub(super) fn strip(text: &[u8], changes: &mut Changes) {
    let lines: Vec<_> = lines(text).collect();
    let (mut at, mut floor, mut in_function) = (0, 0, false);
    while let Some(line) = lines.get(at) {
        let start = Start::of(line.bytes);
        in_function = start == Start::Define || (in_function && start != Start::Close);
        let margin = (start == Start::Unknown).then(|| code_start(line.bytes)).flatten();
        let Some((pattern, run)) =
            margin.and_then(|len| longest_run(&lines[floor..], at - floor, len))
        else {
            at += 1;
            continue;
        };
        let run = floor + run.start..floor + run.end;
        if margin.is_some_and(|len| {
            is_margin(line.bytes.split_at(len), &lines[run.clone()], in_function)
        }) {
            remove(&pattern, &lines[run.clone()], changes);
            in_function = false;
        }
        (at, floor) = (run.end, run.end);
    }
}

/// The length of the margin before the IR in `line`, if it has both. A diff's sign is no part of it.
pub(super) fn code_start(line: &[u8]) -> Option<usize> {
    let line = &line[..line.len().min(WIDEST + SAMPLE)];
    let may_define = line.contains(&b'=');
    let is_letter = |at: usize| line[at].is_ascii_alphabetic() || matches!(line[at], b'_' | b'.');
    let word = |at: usize| line[at..].split(|byte| !matches!(byte, b'a'..=b'z' | b'_')).next();
    let may_start = |&at: &usize| match line[at] {
        b'%' | b'@' | b'!' | b'$' | b'^' => may_define,
        b'#' => true,
        b'a'..=b'z' => !is_letter(at - 1) && word(at).is_some_and(is_opener),
        _ => false,
    };
    let mut candidates = (1..line.len().min(WIDEST))
        .take_while(|&at| !matches!(line[at - 1], b'%' | b'=' | b';' | b'"'))
        .filter(may_start);
    let code = candidates.find(|&at| Start::of(&line[at..]).is_certain())?;
    let margin = match line[..code].trim_ascii_end() {
        // The header of a hunk names a function whose first lines the hunk lacks.
        [b'+' | b'-'] | [.., b'@', b'@'] => return None,
        [before @ .., b' ' | b'\t' | b'>', b'+' | b'-'] => &line[..=before.len()],
        margin => margin,
    };
    Some(margin.trim_ascii_end().len()).filter(|&len| len > 0)
}

/// Whether `line` has a margin before its IR, and `other` has the same.
pub(super) fn share_margin(line: &[u8], other: &[u8]) -> bool {
    let leading = |line: &[u8]| number(line[..piece(line, 0)?.1].trim_ascii_start());
    let is_next = match (leading(line), leading(other)) {
        (Some(own), Some(next)) => next.wrapping_sub(own) <= 2,
        _ => true,
    };
    let fits = |len| Pattern::guesses(&line[..len]).any(|pattern| pattern.len(other).is_some());
    is_next && code_start(line).is_some_and(fits)
}

/// The pattern of the margin that is `len` bytes long in line `at`, and the lines that have it.
fn longest_run(lines: &[Line], at: usize, len: usize) -> Option<(Pattern, Range<usize>)> {
    let measured = Pattern::guesses(&lines[at].bytes[..len]).map(|pattern| {
        let run = pattern.run(lines, at);
        (pattern, run)
    });
    measured.max_by_key(|(_, run)| run.len())
}

/// Whether `prefix` is a margin, and neither a label nor the start of a sentence about `code`.
fn is_margin((prefix, code): (&[u8], &[u8]), run: &[Line], in_function: bool) -> bool {
    let closes = |line: &Line| line.bytes.trim_ascii_end().ends_with(b"}");
    if in_function && Start::of(prefix) == Start::Label {
        run.iter().any(closes)
    } else if run.len() > 1 {
        true
    } else if Start::of(code) == Start::Define {
        code.trim_ascii_end().ends_with(b"{") || is_code(code)
    } else {
        !prefix.iter().any(u8::is_ascii_alphabetic) && is_code(code)
    }
}

fn remove(pattern: &Pattern, run: &[Line], changes: &mut Changes) {
    let (mut previous, mut in_string, mut open) = (run[0], false, 0);
    let mut number = None;
    for &line in run {
        let mut code = line.bytes;
        if let Some(len) = pattern.len(line.bytes) {
            let len = pattern.without_label(line.bytes, len, &mut number);
            let len = len + usize::from(matches!(line.bytes.get(len), Some(b' ' | b'\t')));
            changes.replace(line.span(0..len), "", Fix::Margin);
            (code, open) = (&code[len..], 0);
            if let Some(end) = cell_end(line.bytes, len) {
                changes.edit(line.span(end..line.bytes.len()), "");
                code = &line.bytes[len..end];
            }
        } else if let Some(len) = pattern.bare_rule(line.bytes) {
            changes.replace(
                Span { start: previous.end(), end: line.start + len as u32 },
                "",
                Fix::Wrap,
            );
        } else if in_string && is_wrapped(previous, line) {
            changes.replace(previous.ending(), " ", Fix::Wrap);
            code = code.splitn(2, |&byte| byte == b'"').nth(1).unwrap_or(b"\"");
        } else if Start::of(code) == Start::Unknown && !line::is_cut(code) {
            if is_wrapped(previous, line) && (open > 0 || is_code(code)) {
                changes.replace(previous.ending(), " ", Fix::Wrap);
            } else if !is_code(code) {
                // A reply between the quoted lines.
                changes.insert(line.start, "; ", Fix::Prose);
                code = b"";
            }
        }
        open += line::tokens(code).map(|(kind, _)| line::nesting(kind)).sum::<isize>();
        open -= isize::from(code.ends_with(b"{"));
        (previous, in_string) = (line, leaves_string_open(code));
    }
}

/// Where the code that starts at `start` ends, if `line` is a row of a Markdown table.
fn cell_end(line: &[u8], start: usize) -> Option<usize> {
    let [b'|', .., b'|'] = line.trim_ascii() else { return None };
    let cell = line[start..].split(|&byte| byte == b'|').next()?.trim_ascii_end();
    Some(start + cell.strip_suffix(b"`").unwrap_or(cell).len())
}

/// A browser copies the cells of a listing's table onto lines of their own.
pub(super) fn drop_number_column(text: &[u8], changes: &mut Changes) {
    let numbered = lines(text).filter_map(|line| Some((line, number(line.bytes.trim_ascii())?)));
    let numbered: Vec<_> = numbered.collect();
    for run in numbered.chunk_by(|a, b| a.1.checked_add(1) == Some(b.1)).filter(|run| run.len() > 2)
    {
        for (line, _) in run {
            changes.replace(Span { start: line.start, end: line.next }, "", Fix::Margin);
        }
    }
}

fn number(digits: &[u8]) -> Option<u64> {
    str::from_utf8(digits).ok()?.parse().ok()
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Piece {
    Number,
    /// Any number of `>`.
    Quote,
    Byte(u8),
}

enum Pattern {
    /// These pieces, with any spaces between them.
    Shape(Vec<Piece>),
    /// Anything, up to this byte in this column. `git blame` varies all but its width.
    Column(usize, u8),
}

impl Pattern {
    /// The patterns that `margin` may be an instance of, the likeliest last.
    fn guesses(margin: &[u8]) -> impl Iterator<Item = Pattern> {
        let has_words = margin.iter().any(u8::is_ascii_alphabetic);
        let last = margin.last().filter(|last| has_words && last.is_ascii_punctuation());
        let column = last.map(|&last| Pattern::Column(characters(margin).count() - 1, last));
        // Quote marks behind another margin are a margin of their own, which wrapped lines lack.
        let own =
            shape(margin).enumerate().take_while(|&(at, piece)| at == 0 || piece != Piece::Quote);
        column.into_iter().chain([Pattern::Shape(own.map(|(_, piece)| piece).collect())])
    }

    /// The length of the margin, if `line` has it.
    fn len(&self, line: &[u8]) -> Option<usize> {
        match self {
            Pattern::Shape(pieces) => pieces.iter().try_fold(0, |at, &wanted| {
                piece(line, at).filter(|&(found, _)| found == wanted).map(|(_, end)| end)
            }),
            &Pattern::Column(column, last) => {
                characters(line).nth(column).filter(|&at| line[at] == last).map(|at| at + 1)
            }
        }
    }

    /// The lines around `at` that have the margin, and the few between them that lack it.
    fn run(&self, lines: &[Line], at: usize) -> Range<usize> {
        let reach = |side: &mut dyn Iterator<Item = &Line>| {
            let (mut reach, mut strays) = (0, 0);
            for (line, distance) in side.zip(1..).filter(|(line, _)| !line.bytes.is_empty()) {
                if self.len(line.bytes).is_some() || self.bare_rule(line.bytes).is_some() {
                    (reach, strays) = (distance, 0);
                } else if strays == STRAYS || self.ends_at(line.bytes) {
                    break;
                } else {
                    strays += 1;
                }
            }
            reach
        };
        at - reach(&mut lines[..at].iter().rev())..at + 1 + reach(&mut lines[at + 1..].iter())
    }

    /// Whether `line` shows that this margin is over: it has another, or is IR without any.
    fn ends_at(&self, line: &[u8]) -> bool {
        let is_whole = |start| matches!(start, Start::Define | Start::Close);
        let start = Start::of(line);
        is_whole(start)
            || line::is_fence(line)
            || (start == Start::Instruction && line.starts_with(b" "))
            || (start == Start::Unknown && !is_code(line) && code_start(line).is_some())
            || (line::tokens(line).next().is_some_and(|(kind, _)| kind == Kind::Int)
                && code_start(line).is_some())
    }

    /// A pager that wraps a line repeats the rule of its margin, but not the number.
    fn bare_rule(&self, line: &[u8]) -> Option<usize> {
        let Pattern::Shape(pieces) = self else { return None };
        let rest = line.trim_ascii_start().strip_prefix("│ ".as_bytes())?;
        (pieces[0] == Piece::Number && !rest.starts_with(b"File: "))
            .then_some(line.len() - rest.len())
    }

    /// A bare line number runs into a numbered label: after line 4, `53:` is label 3 on line 5.
    fn without_label(&self, line: &[u8], len: usize, last: &mut Option<u64>) -> usize {
        if !matches!(self, Pattern::Shape(pieces) if *pieces == [Piece::Number]) {
            return len;
        }
        let digits = line[..len].trim_ascii_start();
        let expected = last.map(|last| last.saturating_add(1).to_string()).unwrap_or_default();
        let label = digits.strip_prefix(expected.as_bytes()).filter(|_| !expected.is_empty());
        let extra = label.filter(|_| line.get(len) == Some(&b':')).map_or(0, <[u8]>::len);
        *last = number(&digits[..digits.len() - extra]);
        len - extra
    }
}

fn shape(margin: &[u8]) -> impl Iterator<Item = Piece> {
    std::iter::successors(piece(margin, 0), |&(_, end)| piece(margin, end)).map(|(piece, _)| piece)
}

/// The first piece at or after `at`, and its end.
fn piece(line: &[u8], at: usize) -> Option<(Piece, usize)> {
    let rest = line[at..].trim_ascii_start();
    let (piece, len) = match *rest.first()? {
        b'0'..=b'9' => {
            (Piece::Number, rest.iter().take_while(|byte| byte.is_ascii_digit()).count())
        }
        b'>' => {
            let marks = rest.iter().take_while(|byte| b"> ".contains(byte)).count();
            (Piece::Quote, rest[..marks].trim_ascii_end().len())
        }
        // `grep` puts a dash for a colon in the lines around a match.
        b'-' => (Piece::Byte(b':'), 1),
        byte => (Piece::Byte(byte), 1),
    };
    Some((piece, line.len() - rest.len() + len))
}

/// Where each character starts.
fn characters(line: &[u8]) -> impl Iterator<Item = usize> {
    (0..line.len()).filter(|&at| line[at] & 0xc0 != 0x80)
}
