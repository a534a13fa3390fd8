//! What a user may want to know beside the verdicts: an edit that helps, what the order of
//! predecessors decides, what LLVM 22 does instead, and what SimplifyCFG would do first.

use irlens_protocol::{Text, text};
use irlens_transform::sink::{Bar, Change, EarlierStep, Edit, Llvm22, Refusal, Remedy};

use super::aspects::position;
use super::scene::{Scene, some_of};
use crate::count;

/// When LLVM sinks at all.
pub(super) const REMINDER: &str = "LLVM sinks only when SimplifyCFG runs with `sink-common-insts`, which the \
    default pipelines turn on late, after other passes have reshaped the code.";

pub(super) const NO_JOINS: &str = "No block has two predecessors, so there is nowhere to sink to.";

/// "1 row sinks", "no row sinks".
pub(super) fn rows_sink(rows: usize) -> String {
    match rows {
        0 => "no row sinks".to_owned(),
        1 => "1 row sinks".to_owned(),
        _ => format!("{} sink", count(rows, "row")),
    }
}

impl Scene<'_, '_> {
    /// "lower the alignment in %left to 2, and drop `tail` in %right"
    pub(super) fn edits(&self, remedy: &Remedy) -> Text {
        let edits = remedy.edits.iter().map(|edit| self.edit(edit));
        itertools::intersperse(edits, text![", and "]).collect()
    }

    /// The whole advice for `row`.
    pub(super) fn remedy(&self, row: usize, remedy: &Remedy) -> Text {
        let is_move =
            |edit: &Edit| edit.keeps_meaning || matches!(edit.change, Change::MoveBelow(_));
        let meaning = match remedy.edits.iter().all(is_move) {
            _ if remedy.keeps_meaning() => "The program means the same.",
            true => "This changes the program's meaning, unless those effects are independent.",
            false => "This changes the program's meaning.",
        };
        let outcome = format!(". Tried on a copy, {}. {meaning}", rows_sink(remedy.sunk));
        text![format!("To let row {} sink, ", row + 1), self.edits(remedy), outcome]
    }

    fn edit(&self, edit: &Edit) -> Text {
        let insts = || some_of(&edit.insts, |&inst| self.the(inst));
        let drop = |word: String| text!["drop ", Text::code(word), " from ", insts()];
        match edit.change {
            Change::Align(align) => text!["give ", insts(), format!(" `align {}`", align.bytes())],
            Change::DropFlag(flag) => drop(flag.words().collect()),
            Change::DropTail => drop("tail".to_owned()),
            Change::DropMmra => drop("!mmra".to_owned()),
            Change::DropAttribute(place, attribute) => {
                let homes = some_of(&edit.insts, |&inst| self.home(inst));
                let attribute = Text::code(self.subject.printer().attribute(attribute));
                text!["drop ", attribute, " from ", position(place), " in ", homes]
            }
            Change::DropFunctionAttribute(callee, kind) => {
                let callee = Text::code(self.subject.printer().global(callee));
                text!["drop ", Text::code(kind.name()), " from the attributes of ", callee]
            }
            Change::Commute => text!["commute ", insts()],
            Change::MoveBelow(ref anchors) => {
                let moves: Vec<_> = edit.insts.iter().zip(anchors).collect();
                let moves = some_of(&moves, |&(&inst, &anchor)| {
                    text![self.link(inst), " below ", self.link(anchor), " in ", self.home(inst)]
                });
                text!["move ", moves]
            }
            Change::CopyOperation(model) => {
                text!["give ", insts(), " the operation of the one in ", self.home(model)]
            }
            Change::SetOperand(index, value) => {
                text![
                    "make ",
                    self.link(value),
                    " ",
                    self.role(edit.insts[0], index),
                    " of ",
                    insts()
                ]
            }
            Change::Delete => text!["delete ", insts()],
        }
    }

    /// A warning, if another order of predecessors gives another outcome.
    pub(super) fn order(&self) -> Option<Text> {
        let other = self.attempt.reordering(self.context, self.function)?;
        Some(text![
            "The order of predecessors decides, as some rules of cost ask only the first: with ",
            self.link(self.attempt.arms[0]),
            format!(" first, {}; with ", rows_sink(self.attempt.sunk)),
            self.link(other.first),
            format!(" first, {}.", rows_sink(other.sunk)),
            " In text, the first predecessor is the one written last."
        ])
    }

    /// A row that LLVM 22 sinks although it should not, or would in another order, and what follows.
    pub(super) fn llvm22(&self) -> Option<(usize, Text)> {
        let Llvm22 { row, if_first } = self.attempt.llvm22(self.context, self.function)?;
        let refusal = self.attempt.rows[row].refusal?;
        let outcome = match refusal {
            Refusal::Operand { bar: Bar::BundleConstant, .. } => {
                "silently turns the constant into a phi"
            }
            Refusal::Operand { bar: Bar::IndexAfterField, .. } => {
                "gives the index a phi, which is valid"
            }
            Refusal::DifferentOperation { .. } => {
                "makes both calls with one function type, which can change the ABI"
            }
            _ => "then aborts in its verifier",
        };
        let asks_first = matches!(refusal, Refusal::Operand { bar, .. } if bar != Bar::StackSlot);
        let first = self.link(self.attempt.arms[0]);
        let sentence = match if_first {
            None if asks_first => text![
                "LLVM 22 asks only the candidate in ",
                first,
                ", so it sinks this row and ",
                outcome,
                " (fixed by llvm-project PR 217372)."
            ],
            None => text!["LLVM 22 has no such rule, so it sinks this row and ", outcome, "."],
            Some(arm) => text![
                "LLVM 22 refuses it too, but only because ",
                first,
                " is the first predecessor: with ",
                self.link(arm),
                " first, it sinks this row and ",
                outcome,
                "."
            ],
        };
        Some((row, sentence))
    }

    /// The other steps of SimplifyCFG that would change the blocks, each with its stable name.
    pub(super) fn earlier(&self) -> Vec<(&'static str, Text)> {
        let word = |step| match step {
            EarlierStep::Unreachable(arm) => (
                "unreachable-predecessor",
                text!["delete ", self.link(arm), ", which nothing leads to"],
            ),
            EarlierStep::ConstantBranch(branch) => {
                ("constant-branch", text!["fold ", self.the(branch), ", which tests a constant"])
            }
            EarlierStep::Forwarding(arm) => (
                "empty-block",
                text![
                    "remove the empty ",
                    self.link(arm),
                    " and lead its predecessors straight to ",
                    self.join()
                ],
            ),
            EarlierStep::Continuation { arm, of } => (
                "merge-blocks",
                text!["merge ", self.link(arm), " into its only predecessor, ", self.link(of)],
            ),
            EarlierStep::Hoist { inst, into } => (
                "hoist",
                text![
                    "hoist ",
                    self.link(inst),
                    ", which starts every predecessor, into ",
                    self.link(into),
                    " (with `hoist-common-insts`)"
                ],
            ),
            EarlierStep::Select(branch) => (
                "select",
                text![
                    "run both sides of ",
                    self.the(branch),
                    " and use a `select`, in an earlier run and if the target finds them cheap"
                ],
            ),
        };
        let steps = self.attempt.earlier_steps(self.context, self.function).into_iter().map(word);
        steps.map(|(name, step)| (name, text!["SimplifyCFG would first ", step, "."])).collect()
    }
}
