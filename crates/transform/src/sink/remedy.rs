//! The smallest edit that lets a refused row sink. Every answer has been tried on a copy.

use irlens_ir::{Context, Function};
use irlens_verify::verify_function;

use super::proposal::propose;
use super::{Attempt, Body, Change, Edit, Refusal};

/// How many edits a remedy may combine.
const MAX_EDITS: usize = 2;

/// Edits after which the function verifies and a refused row sinks.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Remedy {
    /// The edits, in order.
    pub edits: Vec<Edit>,
    /// How many rows sink after them.
    pub sunk: usize,
}

impl Remedy {
    /// The best remedy for `row` of `attempt`. Each trial copies `func`; `context` only gains
    /// entries that nothing refers to.
    pub fn find(
        context: &mut Context,
        func: &Function,
        attempt: &Attempt,
        row: usize,
    ) -> Option<Self> {
        let mut search = Search { context, row, edits: Vec::new(), best: None };
        search.extend(func, attempt);
        search.best
    }

    /// Whether it edits nothing but the function's body.
    pub fn is_within_body(&self) -> bool {
        !self.edits.iter().any(|edit| matches!(edit.change, Change::DropFunctionAttribute(..)))
    }

    /// Whether the program is sure to do what it did before.
    pub fn keeps_meaning(&self) -> bool {
        self.edits.iter().all(|edit| edit.keeps_meaning)
    }
}

/// Lower is better: keeping the meaning, then keeping every instruction, then touching few.
fn size(edits: &[Edit]) -> (usize, bool, usize, usize) {
    let changes = edits.iter().filter(|edit| !edit.keeps_meaning).count();
    let deletes = edits.iter().any(|edit| edit.change == Change::Delete);
    (changes, deletes, edits.len(), edits.iter().map(|edit| edit.insts.len()).sum())
}

struct Search<'a> {
    context: &'a mut Context,
    row: usize,
    /// The edits that led to the copy in hand.
    edits: Vec<Edit>,
    best: Option<Remedy>,
}

impl Search<'_> {
    /// Tries each edit that may lift what now stops the row.
    fn extend(&mut self, func: &Function, attempt: &Attempt) {
        let Some(mut row) = attempt.rows.get(self.row) else { return };
        if let Some(Refusal::Blocked { by }) = row.refusal {
            row = &attempt.rows[by];
        }
        for edit in propose(Body { context: self.context, func }, attempt, row) {
            self.edits.push(edit.clone());
            if self.best.as_ref().is_none_or(|best| size(&self.edits) < size(&best.edits)) {
                self.try_edit(func, attempt, &edit);
            }
            self.edits.pop();
        }
    }

    fn try_edit(&mut self, func: &Function, before: &Attempt, edit: &Edit) {
        let callee = match edit.change {
            Change::DropFunctionAttribute(callee, _) => {
                Some((callee, self.context[callee].clone()))
            }
            _ => None,
        };
        let mut copy = func.clone();
        edit.apply(self.context, &mut copy);
        let after = Attempt::new(self.context, &copy, before.join);
        if after.sunk <= self.row {
            if self.edits.len() < MAX_EDITS {
                self.extend(&copy, &after);
            }
        } else if verify_function(self.context, &copy).is_empty() {
            self.best = Some(Remedy { edits: self.edits.clone(), sunk: after.sunk });
        }
        if let Some((callee, original)) = callee {
            self.context[callee] = original;
        }
    }
}
