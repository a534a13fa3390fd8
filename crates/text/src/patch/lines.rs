//! Places pieces on lines, in the style of the lines around them.

use super::Edit;
use super::pieces::{Piece, PieceKind};
use crate::Span;

/// The column at which LLVM starts the comment after a label.
const COMMENT_COLUMN: usize = 50;

pub(super) struct Lines<'a> {
    text: &'a [u8],
    newline: &'static str,
    indent: String,
    has_predecessor_comments: bool,
    /// Where the next new line goes: at the end of the last line kept.
    cursor: Rest,
    edits: Vec<Edit>,
}

/// What follows a piece on its line.
#[derive(Clone, Copy)]
struct Rest {
    /// Blanks and a comment, up to the line's end; empty if more code follows.
    span: Span,
    ends_line: bool,
}

impl<'a> Lines<'a> {
    pub(super) fn new(text: &'a [u8], braces: Span, old: &[Piece]) -> Self {
        let cursor = rest_after(text, braces.start + 1);
        let newline =
            if text[cursor.span.range().end..].starts_with(b"\r\n") { "\r\n" } else { "\n" };
        let first_inst = old.iter().find(|piece| piece.kind == PieceKind::Inst);
        let indent = first_inst.and_then(|piece| indent_before(text, piece.span.start));
        let indent =
            indent.map_or("  ".into(), |span| String::from_utf8_lossy(&text[span.range()]).into());
        let mut lines = Self {
            text,
            newline,
            indent,
            has_predecessor_comments: false,
            cursor,
            edits: Vec::new(),
        };
        lines.has_predecessor_comments =
            old.iter().any(|piece| lines.has_predecessor_comment(piece));
        lines
    }

    pub(super) fn into_edits(self) -> Vec<Edit> {
        self.edits
    }

    /// Leaves `was` in its place, now spelt as `spelt`.
    pub(super) fn keep(&mut self, was: &Piece, now: &Piece, spelt: String) {
        if was.span.is_empty() {
            if was.printed != now.printed {
                self.insert(None, now, &now.printed);
            }
            return;
        }
        self.cursor = rest_after(self.text, was.span.end);
        if self.has_predecessor_comment(was) && (was.kind != now.kind || was.printed != now.printed)
        {
            let span = Span { end: self.cursor.span.end, ..was.span };
            self.edits.push(Edit { span, replacement: labelled(now, &spelt) });
        } else if *spelt.as_bytes() != self.text[was.span.range()] {
            self.edits.push(Edit { span: was.span, replacement: self.with_newlines(&spelt) });
        }
    }

    /// Adds a line after the last one kept or added. A piece that moves brings its comment along.
    pub(super) fn insert(&mut self, was: Option<&Piece>, now: &Piece, spelt: &str) {
        let own = was.filter(|was| !was.span.is_empty() && !self.has_predecessor_comment(was));
        let comment =
            own.map_or(&[][..], |was| &self.text[rest_after(self.text, was.span.end).span.range()]);
        let comment = String::from_utf8_lossy(comment);
        let line = match now.kind {
            PieceKind::Label { .. } if self.has_predecessor_comments && comment.is_empty() => {
                format!("\n\n{}", labelled(now, spelt))
            }
            PieceKind::Label { .. } => format!("\n\n{spelt}{comment}"),
            PieceKind::Record => format!("\n{0}{0}{spelt}{comment}", self.indent),
            PieceKind::Inst => format!("\n{}{spelt}{comment}", self.indent),
        };
        let replacement =
            self.with_newlines(&(line + if self.cursor.ends_line { "" } else { "\n" }));
        let span = Span { start: self.cursor.span.end, ..self.cursor.span };
        match self.edits.last_mut() {
            Some(last) if last.span == span => last.replacement += &replacement,
            _ => self.edits.push(Edit { span, replacement }),
        }
    }

    /// Takes `was` out, with its line if nothing else is left there. Its comment stays unless it
    /// `has_gone_along` or is LLVM's own.
    pub(super) fn remove(&mut self, was: &Piece, has_gone_along: bool) {
        let rest = rest_after(self.text, was.span.end);
        let is_blank = self.text[rest.span.range()].trim_ascii().is_empty();
        let drops_rest = is_blank || has_gone_along || self.has_predecessor_comment(was);
        let span = match indent_before(self.text, was.span.start) {
            _ if was.span.is_empty() => return,
            Some(indent) if drops_rest && rest.ends_line => {
                let line_break =
                    if self.text[..indent.range().start].ends_with(b"\r\n") { 2 } else { 1 };
                Span { start: indent.start - line_break, end: rest.span.end }
            }
            _ if drops_rest => Span { end: rest.span.end, ..was.span },
            _ => was.span,
        };
        self.edits.push(Edit { span, replacement: String::new() });
    }

    fn has_predecessor_comment(&self, piece: &Piece) -> bool {
        if !matches!(piece.kind, PieceKind::Label { .. }) || piece.span.is_empty() {
            return false;
        }
        let comment = self.text[rest_after(self.text, piece.span.end).span.range()].trim_ascii();
        let is_own = |names: &[u8]| {
            !names.contains(&b';')
                && names.split(|&byte| byte == b' ').all(|name| name.starts_with(b"%"))
        };
        comment == b"; No predecessors!" || comment.strip_prefix(b"; preds = ").is_some_and(is_own)
    }

    fn with_newlines(&self, text: &str) -> String {
        text.replace("\r\n", "\n").replace('\n', self.newline)
    }
}

/// A label with LLVM's comment.
fn labelled(piece: &Piece, label: &str) -> String {
    match &piece.kind {
        PieceKind::Label { comment: Some(comment) } => {
            format!("{label:width$} {comment}", width = COMMENT_COLUMN - 1)
        }
        _ => label.to_owned(),
    }
}

fn rest_after(text: &[u8], at: u32) -> Rest {
    let after = &text[at as usize..];
    let blanks = after.iter().take_while(|&&byte| byte == b' ' || byte == b'\t').count();
    let ends_line = matches!(after.get(blanks), None | Some(b';' | b'\r' | b'\n'));
    let len =
        if ends_line { memchr::memchr2(b'\r', b'\n', after).unwrap_or(after.len()) } else { 0 };
    Rest { span: Span { start: at, end: at + len as u32 }, ends_line }
}

/// The blanks before `at`, if they are all that precedes it on its line.
fn indent_before(text: &[u8], at: u32) -> Option<Span> {
    let before = &text[..at as usize];
    let blanks = before.iter().rev().take_while(|&&byte| byte == b' ' || byte == b'\t').count();
    let start = before.len() - blanks;
    before[..start].ends_with(b"\n").then(|| Span::new(start..before.len()))
}
