//! An attempt as the page and the terminal show it: a verdict, a table, and what follows from it.

use irlens_protocol::{Cell, Document, Part, Row, Table, Text, Tone, text};
use irlens_transform::sink::{self, Refusal};

use super::advice::rows_sink;
use super::reasons::stopping_rule;
use super::scene::{Scene, tone};
use crate::count;

/// A wider join shows this many predecessors: the first ones, and those that a refusal names.
const COLUMNS: usize = 6;
pub(super) const VERDICT_COLUMN: usize = 1;
/// How much of an instruction a cell shows.
const CELL_COLUMNS: usize = 64;

impl Scene<'_, '_> {
    /// The outcome in one sentence.
    pub(super) fn verdict(&self) -> Part {
        let attempt = self.attempt;
        let ends = || text![self.join(), " from ", self.blocks(&attempt.arms), "."];
        let (tone, sentence) = match (attempt.sunk, attempt.stop()) {
            (0, None) => (Tone::Muted, self.ending().unwrap_or_default()),
            (0, Some(row)) => (tone(row), text!["Nothing sinks into ", ends()]),
            (sunk, _) => {
                let block = if attempt.needs_block() { "a new block before " } else { "" };
                (Tone::Good, text![rows_sink(sunk), " into ", block, ends()])
            }
        };
        let rule = stopping_rule(attempt).filter(|_| attempt.sunk == 0);
        Part::Verdict { tone, rule: rule.map(str::to_owned), sentence }
    }

    /// A column for each predecessor, and a row for each step back from their branches.
    pub(super) fn table(&self) -> Table {
        let columns = self.shown_columns();
        let llvm22 = self.llvm22();
        let row = |(number, row): (usize, &sink::Row)| {
            let verdict = row.refusal.map_or("sinks", Refusal::rule);
            let cells = [
                text![(number + 1).to_string()].into(),
                Cell { text: text![verdict], tone: tone(row) },
                text![phi_count(row)].into(),
            ];
            let insts =
                columns.iter().map(|&column| self.brief(row.insts[column], CELL_COLUMNS).into());
            let mut detail = self.sentence(row);
            if let Some((_, instead)) = llvm22.as_ref().filter(|(row, _)| *row == number) {
                detail.push(text![" ", instead]);
            }
            Row {
                tone: tone(row),
                detail: Some(detail),
                ..Row::new(cells.into_iter().chain(insts))
            }
        };
        let arms = columns.iter().map(|&column| self.link(self.attempt.arms[column]));
        Table {
            columns: ["row", "verdict", "phis"].into_iter().map(Text::from).chain(arms).collect(),
            rows: self.attempt.rows.iter().enumerate().map(row).collect(),
        }
    }

    /// What the table leaves to be said about the rows.
    pub(super) fn footnotes(&self, document: &mut Document) {
        let attempt = self.attempt;
        if attempt.rows.is_empty() {
            return;
        }
        if attempt.arms.len() > COLUMNS {
            document.note(format!(
                "The table shows {COLUMNS} of {}.",
                count(attempt.arms.len(), "predecessor")
            ));
        }
        if let Some(ending) = self.ending() {
            document.note(ending);
        }
        if attempt.needs_block() {
            document.note(text![
                "The code needs the new block because ",
                self.bypass(),
                " also leads to ",
                self.join(),
                ", and must not run it."
            ]);
        }
        if let Some(end) = attempt.dead_end {
            document.note(text![
                "No rule of cost applies, since control soon reaches ",
                self.the(end),
                "."
            ]);
        }
    }

    /// What could make the outcome differ in a real pipeline.
    pub(super) fn warnings(&self, document: &mut Document) {
        if let Some(order) = self.order() {
            document.verdict(Tone::Warning, None, order);
        }
        for (name, step) in self.earlier() {
            document.verdict(Tone::Info, Some(name), step);
        }
    }

    /// All of the attempt, for the terminal.
    pub(super) fn document(&self) -> Document {
        let mut document = Document::default();
        document.push(self.verdict());
        if !self.attempt.rows.is_empty() {
            document.push(Part::Table(self.table()));
        }
        self.footnotes(&mut document);
        for (row, remedy) in self.remedies {
            document.push(self.remedy_verdict(*row, remedy));
        }
        self.warnings(&mut document);
        document
    }

    pub(super) fn remedy_verdict(&self, row: usize, remedy: &sink::Remedy) -> Part {
        let tone = if remedy.keeps_meaning() { Tone::Info } else { Tone::Warning };
        Part::Verdict { tone, rule: None, sentence: self.remedy(row, remedy) }
    }

    fn shown_columns(&self) -> Vec<usize> {
        let attempt = self.attempt;
        let named = attempt.rows.last().and_then(|row| match row.refusal? {
            Refusal::PinnedKind { inst }
            | Refusal::UnmergeableCall { inst, .. }
            | Refusal::Operand { inst, .. }
            | Refusal::DifferentCallee { other: inst }
            | Refusal::DifferentOperation { other: inst, .. }
            | Refusal::MmraMismatch { other: inst }
            | Refusal::UseCount { other: inst } => Some(self.function.block_of(inst)),
            Refusal::InconsistentUse { mismatch, .. } => Some(mismatch?.0),
            _ => None,
        });
        let mut columns: Vec<_> = (0..attempt.arms.len().min(COLUMNS)).collect();
        if let Some(column @ COLUMNS..) = attempt.arms.iter().position(|&arm| Some(arm) == named) {
            columns[COLUMNS - 1] = column;
        }
        columns
    }
}

/// Phis cannot be counted for candidates that are not one operation.
fn phi_count(row: &sink::Row) -> String {
    let is_illegal = row.refusal.is_some_and(|refusal| !refusal.is_unprofitable());
    if is_illegal && row.differing.is_empty() {
        "-".to_owned()
    } else {
        row.phis().count().to_string()
    }
}
