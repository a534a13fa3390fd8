//! Mends the numbers of nameless values and blocks, which editing by hand puts out of order.

use std::ops::Range;

use foldhash::HashSet;

use crate::Span;
use crate::lex::Kind;
use crate::repair::Fix;
use crate::repair::draft::Changes;
use crate::repair::statement::{Role, Statement};

/// Before LLVM 9, a block's number was only in a comment: `; <label>:7`. Nothing kept such comments
/// true, so they count only if they agree with the rest.
pub(super) fn restore_labels(text: &[u8], entity: &[Statement], changes: &mut Changes) {
    let unlabelled = entity.iter().zip(&entity[1..]).filter(|(before, after)| {
        (before.is_function() || before.is_terminator()) && !after.is_label()
    });
    let gap = |(before, after): (&Statement, &Statement)| {
        before.whole().range().end..after.whole().range().start
    };
    let comments: Vec<_> = unlabelled.filter_map(|pair| label_comment(text, gap(pair))).collect();
    if comments.is_empty() {
        return;
    }
    let defined: HashSet<_> = entity.iter().filter_map(|statement| statement.number(0)).collect();
    if comments.iter().all(|(_, number)| !defined.contains(number)) {
        for (span, number) in comments {
            changes.replace(span, format!("{number}:"), Fix::OldSyntax);
        }
    }
}

fn label_comment(text: &[u8], gap: Range<usize>) -> Option<(Span, u32)> {
    const COMMENT: &[u8] = b"; <label>:";
    let start = gap.start + memchr::memmem::find(&text[gap.clone()], COMMENT)?;
    let word = text[start + COMMENT.len()..gap.end].split(u8::is_ascii_whitespace).next()?;
    let number = str::from_utf8(word.strip_suffix(b":").unwrap_or(word)).ok()?.parse().ok()?;
    Some((Span::new(start..start + COMMENT.len() + word.len()), number))
}

/// If the numbers of a function do not rise, makes them names: `%9` becomes `%"9"`, so that the
/// answers still use the numbers that the user sees.
pub(super) fn name_disordered(function: &[Statement], changes: &mut Changes) {
    let (header, body) = (&function[0], &function[1..]);
    let Some(parameters) = parameters(header) else { return };
    let mut definitions = Vec::new();
    let mut starts_block = true;
    for statement in body.iter().filter(|statement| statement.kind(0) != Kind::CloseBrace) {
        if starts_block && !statement.is_label() {
            definitions.push(None);
        }
        let is_numbered = matches!(statement.kind(0), Kind::LabelNumber | Kind::LocalNumber);
        definitions.extend(statement.number(0).filter(|_| is_numbered).map(Some));
        starts_block = statement.is_terminator();
    }
    if rise(parameters.iter().chain(&definitions)) {
        return;
    }
    let mut renamed: HashSet<u32> = definitions.iter().flatten().copied().collect();
    // A parameter whose number is not its position would be printed with another.
    if parameters.iter().zip(0..).any(|(number, at)| number.is_some_and(|number| number != at)) {
        renamed.extend(parameters.iter().flatten());
    }
    for statement in function {
        for at in 0..statement.len() {
            let Some(number) = statement.number(at).filter(|number| renamed.contains(number))
            else {
                continue;
            };
            match (statement.kind(at), statement.role(at)) {
                (Kind::LabelNumber, _) => {
                    changes.replace(statement.at(at), format!("\"{number}\":"), Fix::Numbering)
                }
                (_, Some(Role::Defined | Role::Value | Role::Block)) => {
                    changes.replace(statement.at(at), format!("%\"{number}\""), Fix::Numbering);
                }
                _ => {}
            }
        }
    }
}

/// The number of each parameter without a name, if it states one.
fn parameters(header: &Statement) -> Option<Vec<Option<u32>>> {
    let open = header.callee()? + 1;
    let ends = header.members(open).skip(1).map(|next| next - 1).chain([header.partner(open)]);
    let lasts = header.members(open).zip(ends).map(|(_, end)| end - 1);
    let number = |last| match (header.kind(last), header.role(last)) {
        (Kind::Ellipsis, _) | (Kind::Local, Some(Role::Value)) => None,
        (Kind::LocalNumber, Some(Role::Value)) => Some(header.number(last)),
        _ => Some(None),
    };
    Some(lasts.filter_map(number).collect())
}

/// Whether each number is above the one before it. What has none takes the next.
fn rise<'a>(mut numbers: impl Iterator<Item = &'a Option<u32>>) -> bool {
    let step = |next: u64, number: &Option<u32>| {
        let number = number.map_or(next, u64::from);
        (number >= next).then_some(number + 1)
    };
    numbers.try_fold(0, step).is_some()
}
