//! Reads one side of a diff.

use crate::Span;
use crate::repair::draft::{Changes, Draft};
use crate::repair::line::{self, Start, is_code, lines};
use crate::repair::{Fix, Form, Version, Versions};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::repair) enum Side {
    Old,
    New,
}

/// What is known of a text in which lines of IR have signs.
#[derive(Clone, Copy)]
pub(in crate::repair) struct Diff {
    /// The first such line.
    first: Span,
    has_old: bool,
    has_new: bool,
    /// `-print-changed=diff` writes a diff for each pass, whose old side is the one before it.
    is_log: bool,
}

impl Diff {
    pub(super) fn find(text: &[u8]) -> Option<Diff> {
        let mut diff =
            Diff { first: Span::default(), has_old: false, has_new: false, is_log: false };
        // The item of a list has no IR beside it.
        let (mut first, mut previous) = (None, None);
        for line in lines(text) {
            let (side, code) = sign(line.bytes)
                .map_or((None, line.bytes), |(side, len)| (Some(side), &line.bytes[len..]));
            let start = Start::of(code);
            let is_ir = (start.is_certain() && (side.is_none() || is_code(code)))
                || matches!(start, Start::Label | Start::Close | Start::Comment);
            let signed = side.filter(|_| is_ir).map(|_| line.whole());
            if is_ir && let Some(before) = previous {
                first = first.or(before).or(signed);
            }
            previous = is_ir.then_some(signed);
            diff.has_old |= start.is_certain() && side != Some(Side::New);
            diff.has_new |= start.is_certain() && side != Some(Side::Old);
            diff.is_log |= line::banner(line.bytes).is_some();
        }
        Some(Diff { first: first?, ..diff })
    }

    pub(in crate::repair) fn has_two_sides(&self) -> bool {
        self.has_old && self.has_new && !self.is_log
    }

    /// The side that `wanted` comes to: a diff that only removes has nothing else to show.
    pub(super) fn side(self, wanted: Side) -> Side {
        if self.has_new { wanted } else { Side::Old }
    }

    pub(in crate::repair) fn versions(self, draft: &Draft) -> Versions {
        let span = draft.pasted(self.first);
        let version = |title: &str| Version {
            title: title.to_owned(),
            span,
            functions: Vec::new(),
            changed: true,
        };
        Versions {
            form: Form::Diff,
            list: ["old (-) side", "new (+) side"].map(version).into(),
            loaded: 1,
        }
    }
}

pub(super) fn keep(kept: Side, text: &[u8], changes: &mut Changes) {
    for line in lines(text) {
        let whole = Span { start: line.start, end: line.next };
        match sign(line.bytes) {
            Some((side, len)) if side == kept => {
                changes.replace(line.span(len - 1..len), "", Fix::Diff)
            }
            Some(_) => changes.replace(whole, "", Fix::Diff),
            None if line.bytes.starts_with(b"\\ No newline") => {
                changes.replace(whole, "", Fix::Diff)
            }
            None => {}
        }
    }
}

/// The side that a line is on alone, and where its sign ends.
fn sign(line: &[u8]) -> Option<(Side, usize)> {
    let rest = line.trim_ascii_start();
    let side = match rest {
        [b'+', b'+', ..] | [b'-', b'-', ..] => return None,
        [b'+', ..] => Side::New,
        [b'-', ..] => Side::Old,
        _ => return None,
    };
    Some((side, line.len() - rest.len() + 1))
}
