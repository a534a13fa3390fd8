//! Reads a long text in pieces, on all cores.
//!
//! Once the types are defined, a run of definitions can be read by a fork: a parser that knows only
//! those types, and takes all else for forward references. The main parser [joins](super::join)
//! each fork when it comes to the fork's start. It reads a piece itself if no fork has,
//! or if an error or a rare dependence on earlier text keeps it from joining.
//!
//! Invariant: the module, its spans and its errors are those that one parser alone would give.

use std::ops::Range;

use irlens_ir::{Context, parallel};

use super::Parser;
use crate::lex::{self, Kind};

/// Joining a shorter piece would cost more than reading it elsewhere saves.
const LEAST_PIECE_LEN: usize = 64_000;

impl Parser<'_> {
    /// Reads all definitions.
    pub(super) fn definitions(&mut self) {
        let count = parallel::shares(self.text.len(), LEAST_PIECE_LEN);
        if count == 1 {
            self.expect_symbols();
            return self.read_until(self.text.len());
        }
        let (pieces, origin) = (self.read_head(count), self.fork());
        self.expect_symbols();
        parallel::ahead(
            &pieces,
            |piece| origin.read_fork(piece),
            |piece, fork| _ = self.take(&origin, piece, fork),
        );
    }

    /// Spares the table of symbols most of its steps of growth.
    fn expect_symbols(&mut self) {
        const BYTES_PER_SYMBOL: usize = 256;
        let rest = self.end - self.token.span.range().start;
        self.context.symbols.reserve(rest / BYTES_PER_SYMBOL, rest / 8);
    }

    /// Reads what all pieces depend on, and cuts the rest into about `count`.
    fn read_head(&mut self, count: usize) -> Vec<Range<usize>> {
        while !self.at_independent() && self.is_before(self.text.len()) {
            self.read_entity();
        }
        pieces(self.text, self.token.span.range().start, count).collect()
    }

    /// Gets to the end of `piece`, and tells whether `fork` was of use.
    fn take(&mut self, origin: &Self, piece: &Range<usize>, fork: Option<Box<Self>>) -> bool {
        let is_here = self.is_before(piece.start + 1) && !self.is_before(piece.start);
        let is_joined = is_here && fork.is_some_and(|fork| self.join(origin, fork));
        self.read_until(piece.end);
        is_joined
    }

    /// Whether the definition here means the same to a fork.
    fn at_independent(&self) -> bool {
        use Kind::{Comdat, Global, Metadata, MetadataNumber};
        matches!(self.token.kind, MetadataNumber | Metadata | Global | Comdat)
            || matches!(self.word(), b"define" | b"declare" | b"attributes")
    }

    fn fork(&self) -> Self {
        let Context { layout, symbols, types, .. } = &self.context;
        let (layout, symbols, types) = (layout.clone(), symbols.clone(), types.clone());
        let mut fork = Self::new(self.text);
        fork.context = Context { layout, symbols, types, ..fork.context };
        fork.types = self.types.clone();
        fork.drops_phi_flags = self.drops_phi_flags;
        fork.nodes.put_off = Some(Vec::new());
        fork
    }

    /// A fork that has read `piece`, or as much of it as is independent.
    fn read_fork(&self, piece: &Range<usize>) -> Option<Box<Self>> {
        let mut fork = Box::new(self.fork());
        (fork.token, fork.end) = (lex::token_at(self.text, piece.start), piece.end);
        fork.expect_symbols();
        while fork.is_before(piece.end) && fork.at_independent() {
            fork.entity().ok().filter(|()| fork.errors.is_empty())?;
        }
        (fork.types.changes == self.types.changes && fork.stands_alone()).then_some(fork)
    }
}

/// Cuts the text from `start` on into about `count` pieces, at lines that look like definitions.
fn pieces(text: &[u8], start: usize, count: usize) -> impl Iterator<Item = Range<usize>> {
    // Each fork copies what was read before `start`, which must not outweigh its piece.
    let len = (text.len() - start).div_ceil(count).max(start / 2);
    let is_definition = |&line: &usize| {
        matches!(text[line..], [b'@' | b'$', ..] | [b'!', b'0'..=b'9', ..])
            || text[line..].starts_with(b"define ")
            || text[line..].starts_with(b"declare ")
    };
    let piece_at = move |start: usize| {
        let least_end = text.len().min(start + len);
        let mut lines = memchr::memchr_iter(b'\n', &text[least_end..]).map(|at| least_end + at + 1);
        (start < text.len()).then(|| start..lines.find(is_definition).unwrap_or(text.len()))
    };
    std::iter::successors(piece_at(start), move |piece| piece_at(piece.end))
}

#[cfg(test)]
mod tests;
