//! A body as the sequence of labels, records and instructions that its text consists of.

use foldhash::HashMap;
use irlens_ir::print::Printer;
use irlens_ir::{BlockId, Function};

use crate::{BodySource, Span};

pub(super) struct Piece {
    pub(super) kind: PieceKind,
    /// Where it was read from; empty if it is new, or a label that the text leaves implicit.
    pub(super) span: Span,
    pub(super) printed: String,
}

#[derive(PartialEq)]
pub(super) enum PieceKind {
    /// With the comment that LLVM would print for it after reading the text.
    Label {
        comment: Option<String>,
    },
    Record,
    Inst,
}

/// The pieces of `function`. What an upgrade made of one call is one piece.
pub(super) fn of(function: &Function, source: &BodySource, printer: &Printer<'_>) -> Vec<Piece> {
    let mut comments = predecessor_comments(function, printer);
    let mut pieces: Vec<Piece> = Vec::new();
    let mut push = |kind, span: Span, printed: String| match pieces.last_mut() {
        Some(last) if last.span == span && !span.is_empty() => {
            last.printed = format!("{}\n  {printed}", last.printed);
        }
        _ => pieces.push(Piece { kind, span, printed }),
    };
    for block in function.blocks() {
        let is_entry = block == function.entry();
        let span = source.blocks[block];
        if !is_entry || !span.is_empty() || function.name(block).is_some() {
            let comment = comments.remove(&block).unwrap_or("; No predecessors!".to_owned());
            let kind = PieceKind::Label { comment: (!is_entry).then_some(comment) };
            push(kind, span, format!("{}:", &printer.value(block)[1..]));
        }
        for inst in function.insts(block) {
            for record in function.records(inst) {
                push(PieceKind::Record, source.records[record], printer.record(record));
            }
            push(PieceKind::Inst, source.insts[inst], printer.inst(inst));
        }
    }
    pieces
}

/// Reading a text lists each block's predecessors in reverse order, whatever edits came before.
fn predecessor_comments(function: &Function, printer: &Printer<'_>) -> HashMap<BlockId, String> {
    let mut names = HashMap::<_, Vec<_>>::default();
    for block in function.blocks() {
        for successor in function.successors(block) {
            names.entry(successor).or_default().push(printer.value(block));
        }
    }
    let comment = |(block, mut names): (_, Vec<String>)| {
        names.reverse();
        (block, format!("; preds = {}", names.join(", ")))
    };
    names.into_iter().map(comment).collect()
}

/// For each new piece, the old one that it is. A label that was implicit is matched by its start.
pub(super) fn origins(old: &[Piece], new: &[Piece]) -> Vec<Option<usize>> {
    let read = old.iter().enumerate().filter(|(_, piece)| piece.span != Span::default());
    let mut by_span: HashMap<_, _> = read.map(|(at, piece)| (piece.span, at)).collect();
    new.iter().map(|piece| by_span.remove(&piece.span)).collect()
}

/// Marks a longest rising run among the origins, by patience sorting.
pub(super) fn longest_rising(origins: &[Option<usize>]) -> Vec<bool> {
    let mut tails: Vec<usize> = Vec::new();
    let mut previous = vec![None; origins.len()];
    for (at, origin) in origins.iter().enumerate().filter(|(_, origin)| origin.is_some()) {
        let len = tails.partition_point(|&tail| origins[tail] < *origin);
        previous[at] = len.checked_sub(1).map(|shorter| tails[shorter]);
        match tails.get_mut(len) {
            Some(tail) => *tail = at,
            None => tails.push(at),
        }
    }
    let mut marks = vec![false; origins.len()];
    std::iter::successors(tails.last().copied(), |&at| previous[at])
        .for_each(|at| marks[at] = true);
    marks
}
