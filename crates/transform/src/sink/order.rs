//! Where the order of predecessors decides, for irlens and for LLVM 22. Each answer comes from
//! making the attempt again with another arm first.

use irlens_ir::{BlockId, Context, Function};

use super::attempt::Rules;
use super::operand::{cost_bar, hard_bar};
use super::speculation::is_speculatable;
use super::{Aspect, Attempt, Bar, Body, Refusal, Row};

/// How many other arms are tried first, so that a wide join stays linear.
const TRIES: usize = 4;

/// Another order of predecessors with another outcome.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Reordering {
    /// The arm to take first.
    pub first: BlockId,
    /// How many rows sink then.
    pub sunk: usize,
}

/// A row that irlens refuses and LLVM 22 does not.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Llvm22 {
    /// The row.
    pub row: usize,
    /// `None` if LLVM 22 sinks it as things are; else the arm that would have to be first.
    pub if_first: Option<BlockId>,
}

impl Attempt {
    /// An order in which more or fewer rows sink. Only rules that ask the first candidate alone
    /// can make one, so only arms that they would answer otherwise are tried.
    pub fn reordering(&self, context: &Context, func: &Function) -> Option<Reordering> {
        let body = Body { context, func };
        let operands =
            self.rows.iter().flat_map(|row| row.differing.iter().map(move |at| (row, at.index)));
        let by_constant = operands.filter_map(|(row, index)| {
            odd_one_out(row.insts.iter().map(|&inst| cost_bar(body, inst, index).is_some()))
        });
        let mut columns = Vec::new();
        for column in self.speculates_otherwise(body).into_iter().chain(by_constant) {
            if columns.len() < TRIES && !columns.contains(&column) {
                columns.push(column);
            }
        }
        columns.into_iter().find_map(|column| {
            let sunk = self.varied(body, column, Rules::Sound).sunk;
            (sunk != self.sunk).then_some(Reordering { first: self.arms[column], sunk })
        })
    }

    /// An arm that, unlike the first, does or does not pay for a new block.
    fn speculates_otherwise(&self, body: Body) -> Option<usize> {
        self.bypass?;
        let is_kept = |row: &&Row| matches!(row.refusal, None | Some(Refusal::OnlySpeculatable));
        let kept = self.rows.iter().take_while(is_kept);
        let is_cheap =
            |column: usize| kept.clone().all(|row| is_speculatable(body, row.insts[column]));
        odd_one_out((0..self.arms.len()).map(is_cheap))
    }

    /// What LLVM 22 does where it lacks a check, or makes it on the first candidate only.
    pub fn llvm22(&self, context: &Context, func: &Function) -> Option<Llvm22> {
        let body = Body { context, func };
        let (row, column) =
            self.rows.iter().enumerate().skip(self.sunk).find_map(|(number, row)| {
                let column = match row.refusal? {
                    Refusal::Operand { bar: Bar::StackSlot, .. }
                    | Refusal::DifferentOperation { aspects: [Aspect::Signature(_), _], .. }
                    | Refusal::ConvergenceHeart { .. } => Some(0),
                    Refusal::Operand { index, inst, .. } => {
                        hard_bar(body, inst, index)?;
                        row.insts.iter().position(|&inst| hard_bar(body, inst, index).is_none())
                    }
                    _ => None,
                };
                Some((number, column?))
            })?;
        let sinks = self.varied(body, column, Rules::Llvm22).sunk > row;
        sinks.then_some(Llvm22 { row, if_first: (column > 0).then(|| self.arms[column]) })
    }
}

/// The position of the first answer that is not the very first's.
fn odd_one_out(mut answers: impl Iterator<Item = bool>) -> Option<usize> {
    let first = answers.next()?;
    Some(answers.position(|answer| answer != first)? + 1)
}
