//! Turns an edited function into changes to the text that it was read from.
//!
//! Invariant: the patched text reads as the edited module. A line that the edit did not touch
//! keeps its spelling, no comment is lost, and nameless values are numbered as LLVM would.

mod lines;
mod nodes;
mod pieces;
mod respell;

use irlens_ir::print::Printer;
use irlens_ir::{FuncId, Function, Module};

use self::lines::Lines;
use self::nodes::FreshNodes;
use self::pieces::Piece;
use self::respell::Respeller;
use crate::{SourceMap, Span};

/// One change to a text.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Edit {
    /// What goes; empty for an insertion.
    pub span: Span,
    /// What takes its place.
    pub replacement: String,
}

/// `text` with `edits` made, which are in order and do not overlap.
pub fn apply(text: &[u8], edits: &[Edit]) -> Vec<u8> {
    let mut patched = Vec::with_capacity(text.len());
    let mut copied = 0;
    for edit in edits {
        patched.extend_from_slice(&text[copied..edit.span.range().start]);
        patched.extend_from_slice(edit.replacement.as_bytes());
        copied = edit.span.range().end;
    }
    patched.extend_from_slice(&text[copied..]);
    patched
}

/// The edits, in order, that turn the body `func` of `module` into `edited`.
///
/// `module` and `source` were read from `text`, and `edited` began as a clone of that body. The
/// module's context may have gained constants, attributes and nodes since.
pub fn function(
    text: &[u8],
    source: &SourceMap,
    module: &Module,
    func: FuncId,
    edited: &Function,
) -> Vec<Edit> {
    let (original, body) = (&module.functions[func], &source.bodies[func]);
    let mut numbering = source.numbering(module);
    let fresh = FreshNodes::number(&module.context, source, &mut numbering, [original, edited]);
    let printer = Printer::new(&module.context, &numbering);
    let (before, after) = (printer.in_function(original), printer.in_function(edited));
    let respeller = Respeller::new(
        text,
        source,
        &module.context,
        body,
        [(original, &before), (edited, &after)],
    );

    let old = pieces::of(original, body, &before);
    let new = pieces::of(edited, body, &after);
    let mut lines = Lines::new(text, body.braces, &old);
    rewrite(&old, &new, &respeller, &mut lines);
    let mut edits = lines.into_edits();
    edits.extend(respeller.outside(&old));
    edits.extend(fresh.definitions(text, &printer, &edits));
    edits.sort_by_key(|edit| edit.span);
    edits
}

/// Leaves as many pieces as possible where they are, and moves, adds or removes the others.
fn rewrite(old: &[Piece], new: &[Piece], respeller: &Respeller<'_>, lines: &mut Lines<'_>) {
    let origins = pieces::origins(old, new);
    let stays = pieces::longest_rising(&origins);
    let reprints_all = old.iter().any(|piece| respeller.has_lost_name(piece));
    let mut fates = vec![None; old.len()];
    for (at, piece) in new.iter().enumerate() {
        let origin = origins[at].map(|origin| (origin, &old[origin]));
        let spelt =
            origin.filter(|_| !reprints_all).and_then(|(_, was)| respeller.respell(was, piece));
        let spelt = spelt.unwrap_or_else(|| piece.printed.clone());
        match origin {
            Some((_, was)) if stays[at] => lines.keep(was, piece, spelt),
            _ => lines.insert(origin.map(|(_, was)| was), piece, &spelt),
        }
        if let Some((origin, _)) = origin {
            fates[origin] = Some(stays[at]);
        }
    }
    for (was, fate) in old.iter().zip(fates).filter(|&(_, fate)| fate != Some(true)) {
        lines.remove(was, fate.is_some());
    }
}
