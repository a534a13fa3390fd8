//! The edges into a block, and the phis that must match them.

use irlens_ir::{BlockId, ConstId, InstId, Op, Value};

use crate::body::Body;
use crate::error::Check;

pub(crate) fn check_entry(body: &Body) -> Check {
    let (function, entry) = (body.function, body.function.entry());
    let Some(from) = function.predecessors(entry).next() else { return Ok(()) };
    fail!(body, "entry-has-predecessor",
        "{} branches to the entry block {}, which nothing may branch to", from, entry;
        at(body.place(function.terminator(from))),
        related(body.block_place(entry), "the entry block"),
        hint("add a new entry block that branches to this one"));
}

pub(crate) fn check_switch(body: &Body, switch: InstId) -> Check {
    let cases = body.function.operands(switch).enumerate().skip(2).step_by(2);
    let mut cases: Vec<(Option<ConstId>, usize)> =
        cases.map(|(at, case)| (case.as_const(), at)).collect();
    let wanted = body.type_of(body.function.operand(switch, 0));
    for &(_, at) in &cases {
        let found = body.type_of(body.function.operand(switch, at));
        ensure!(body, found == wanted, "switch-case-type",
            "this case has type {}, but the `switch` is on {}", found, wanted;
            at(body.operand_place(switch, at)));
    }
    cases.sort_unstable();
    for &[(case, first), (next, second)] in cases.array_windows() {
        ensure!(body, case != next, "switch-duplicate-case",
            "the `switch` has two cases for {}", body.function.operand(switch, second);
            at(body.operand_place(switch, second)),
            related(body.operand_place(switch, first), "the first"));
    }
    Ok(())
}

/// Matches phis against edges. It keeps its buffers from block to block.
#[derive(Default)]
pub(crate) struct Phis {
    /// The block whose edges are in `edges`.
    block: Option<BlockId>,
    /// The source of each edge, sorted.
    edges: Vec<BlockId>,
    /// The block and position of each entry, sorted.
    entries: Vec<(BlockId, usize)>,
}

impl Phis {
    pub fn check(&mut self, body: &Body, phi: InstId) -> Check {
        let function = body.function;
        let block = function.block_of(phi);
        if let Some(before) = function.prev_inst(phi) {
            ensure!(body, function[before].op == Op::Phi, "phi-not-at-top",
                "the phi {} must come before all other instructions of {}", phi, block;
                related(body.place(before), "not a phi"));
        }
        ensure!(
            body,
            !body.context.types.is_token_like(function[phi].ty),
            "phi-of-token",
            "{} is a phi of {}, whose origin must never be hidden",
            phi,
            function[phi].ty
        );
        if self.block.replace(block) != Some(block) {
            self.edges.clear();
            self.edges.extend(function.predecessors(block));
            self.edges.sort_unstable();
        }
        self.entries.clear();
        self.entries.extend(function.incoming(phi).enumerate().map(|(at, (_, from))| (from, at)));
        self.entries.sort_unstable();
        let agreeing =
            self.entries.iter().zip(&self.edges).take_while(|((a, _), b)| a == *b).count();
        if agreeing < self.entries.len().max(self.edges.len()) {
            return self.explain_mismatch(body, phi, agreeing);
        }
        for &[(from, first), (next, second)] in self.entries.array_windows() {
            let [a, b]: [Value; 2] = [first, second].map(|at| function.operand(phi, at));
            ensure!(body, from != next || a == b, "phi-conflicting-entries",
                "{} takes both {} and {} from {}", phi, a, b, from;
                at(body.operand_place(phi, second)),
                related(body.operand_place(phi, first), "the other entry"),
                hint("a phi cannot tell two edges from one block apart; split one of them"));
        }
        Ok(())
    }

    /// Entries and edges agree up to position `agreeing`, where the lesser block is the odd one.
    #[cold]
    fn explain_mismatch(&self, body: &Body, phi: InstId, agreeing: usize) -> Check {
        let block = body.function.block_of(phi);
        let (entry, edge) = (self.entries.get(agreeing), self.edges.get(agreeing));
        let repeats = |from| self.edges[..agreeing].last() == Some(&from);
        match (entry, edge) {
            (Some(&(from, at)), _) if edge.is_none_or(|&edge| from < edge) => {
                let error = if repeats(from) {
                    fault!(
                        body,
                        "phi-extra-entry",
                        "{} has more entries for {} than that block has edges to {}",
                        phi,
                        from,
                        block
                    )
                } else {
                    fault!(
                        body,
                        "phi-extra-entry",
                        "{} has an entry for {}, which does not branch to {}",
                        phi,
                        from,
                        block
                    )
                };
                Err(error.at(body.operand_place(phi, at)))
            }
            _ => {
                let from = self.edges[agreeing];
                let error = if repeats(from) {
                    fault!(body, "phi-missing-entry",
                        "{} has fewer entries for {} than that block has edges to {}", phi, from, block;
                        hint("repeat the entry, once for each edge"))
                } else {
                    fault!(body, "phi-missing-entry",
                        "{} has no entry for {}, which branches to {}", phi, from, block;
                        hint("add an entry for that block; `poison` will do if the value is unused"))
                };
                Err(error.related(body.place(body.function.terminator(from)), "the branch"))
            }
        }
    }
}
