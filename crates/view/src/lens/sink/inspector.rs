//! The inspector: one join in full, or all of them in brief.

use irlens_ir::{Function, InstId};
use irlens_protocol::sink::Action;
use irlens_protocol::{
    self as protocol, Button, Cell, Command, Document, Part, Place, Row, Table, Text, Tone, text,
};
use irlens_transform::sink::{Attempt, duplicate_phis, target_of};

use super::action;
use super::advice::{NO_JOINS, REMINDER, rows_sink};
use super::reasons::stopping_rule;
use super::scene::{self, Scene, tone};
use super::table::VERDICT_COLUMN;
use crate::{Subject, count, diff};

/// `function` is the subject's without its duplicate phis, and `inst` the selected one in an arm.
pub(super) fn of_join(
    subject: &Subject,
    function: &Function,
    attempts: &[Attempt],
    attempt: &Attempt,
    inst: Option<InstId>,
) -> Document {
    let mut context = subject.context.clone();
    let remedies = scene::remedies(&mut context, function, attempt);
    let selected =
        inst.and_then(|inst| attempt.rows.iter().position(|row| row.insts.contains(&inst)));
    let previewed = selected.map_or(attempt.sunk, |row| attempt.sunk.min(row + 1));
    let mut after = function.clone();
    action::sink_rows(&mut context, &mut after, attempt, previewed);
    let scene = Scene { subject, context: &context, function, attempt, remedies: &remedies };

    let mut document = Document::default();
    document.title(text!["Sinking into ", scene.join()]).push(scene.verdict());
    if let Some(inst) = inst.filter(|&inst| selected.is_none() && function.has_inst(inst)) {
        scene.out_of_reach(inst, &mut document);
    }
    scene.steps(selected, &mut document);
    if !attempt.rows.is_empty() {
        let mut table = narrowed(scene.table());
        for (number, row) in table.rows.iter_mut().enumerate() {
            row.command = Some(scene.select_row(number));
            row.selected = Some(number) == selected;
        }
        document.push(Part::Table(table));
    }
    scene.footnotes(&mut document);
    scene.offer_remedies(&mut document);
    scene.warnings(&mut document);
    scene.earlier_sinking(attempts, &mut document);
    if previewed > 0 {
        let rows =
            if previewed == 1 { "row 1".to_owned() } else { format!("rows 1 to {previewed}") };
        let lines = diff(&scene.listing(function), &scene.listing(&after));
        document.heading(format!("Before and after {rows}")).push(Part::Diff(lines));
    }
    document.note(REMINDER);
    document
}

/// Moves each row's verdict down to its sentence, which leaves the inspector's width to the code.
fn narrowed(mut table: Table) -> Table {
    table.columns.remove(VERDICT_COLUMN);
    for row in &mut table.rows {
        let verdict = row.cells.remove(VERDICT_COLUMN);
        row.cells[0].tone = verdict.tone;
        if verdict.tone != Tone::Good {
            let rule = Text::code(verdict.text.plain());
            row.detail = row.detail.take().map(|sentence| text![rule, ": ", sentence]);
        }
    }
    table
}

impl Scene<'_, '_> {
    fn select_row(&self, row: usize) -> Command {
        Command::Select(self.subject.inst_place(self.attempt.rows[row].insts[0]))
    }

    /// The buttons that sink rows, and those that step through them.
    fn steps(&self, selected: Option<usize>, document: &mut Document) {
        let (attempt, join) = (self.attempt, self.subject.position(self.attempt.join));
        let sink = |rows: usize| perform(Action::Rows { join, count: rows as u32 });
        let mut buttons = Vec::new();
        if attempt.sunk > 0 {
            buttons.push(Button::primary(
                format!("Sink {}", count(attempt.sunk, "row")),
                sink(attempt.sunk),
            ));
        }
        // The button that steps stays in its place, so that it can be clicked again and again.
        if attempt.rows.len() > 1 {
            let (label, next) = match selected.map(|row| row + 1) {
                None => ("Step through", 0),
                Some(next) if next == attempt.rows.len() => ("Back to row 1", 0),
                Some(next) => ("Next row", next),
            };
            buttons.push(Button::new(label, self.select_row(next)));
        }
        if let Some(row @ 1..) = selected {
            buttons.push(Button::new("Previous row", self.select_row(row - 1)));
        }
        match selected.map_or(1, |row| row + 1) {
            rows if rows >= attempt.sunk => {}
            1 => buttons.push(Button::new("Sink only row 1", sink(1))),
            rows => buttons.push(Button::new(format!("Sink only rows 1 to {rows}"), sink(rows))),
        }
        if !buttons.is_empty() {
            document.buttons(buttons);
        }
    }

    /// Answers for a selected instruction that is in no row.
    fn out_of_reach(&self, inst: InstId, document: &mut Document) {
        if !self.function[inst].op.is_terminator() && !self.attempt.rows.is_empty() {
            let rows = self.attempt.rows.len();
            document.paragraph(text![
                self.link(inst),
                format!(" is no candidate, as the walk up from the branches ends at row {rows}.")
            ]);
        }
    }

    fn offer_remedies(&self, document: &mut Document) {
        let join = self.subject.position(self.attempt.join);
        for (row, remedy) in self.remedies {
            document.push(self.remedy_verdict(*row, remedy));
            if remedy.is_within_body() {
                let action = protocol::Action::Sink(Action::Remedy { join, row: *row as u32 });
                document.buttons([
                    Button::new("Make this edit", Command::Perform(action.clone())),
                    Button::new("Preview", Command::Preview(action)),
                ]);
            }
        }
    }

    /// What the pass itself does before this attempt, or between it and the next.
    fn earlier_sinking(&self, attempts: &[Attempt], document: &mut Document) {
        let subject = self.subject;
        if let Some(&(duplicate, original)) =
            duplicate_phis(subject.function, self.attempt.join).first()
        {
            let sentence = text![
                subject.link(duplicate),
                " repeats ",
                subject.link(original),
                ", so LLVM removes it first, as this table assumes."
            ];
            document.verdict(Tone::Info, Some("duplicate-phi"), sentence);
        }
        let feeds = |other: &&Attempt| {
            other.sunk > 0
                && !other.needs_block()
                && target_of(self.function, other.join) == Some(self.attempt.join)
        };
        if let Some(other) = attempts.iter().find(feeds) {
            let sentence = text![
                "Code also sinks into the predecessor ",
                self.link(other.join),
                ", which may bring new candidates here."
            ];
            document.verdict(Tone::Info, None, sentence);
        }
    }

    /// All of `function`, with the numbers of the text, so that a diff shows only what moved.
    fn listing(&self, function: &Function) -> String {
        let scene = Scene { function, ..*self };
        let mut listing = String::new();
        for block in function.blocks() {
            listing.extend([&scene.name(block)[1..], ":\n"]);
            function
                .insts(block)
                .for_each(|inst| listing.extend(["  ", &scene.printer().inst(inst), "\n"]));
        }
        listing
    }
}

/// Every join with its outcome. `selection` is of something that leads to none.
pub(super) fn overview(
    subject: &Subject,
    function: &Function,
    attempts: &[Attempt],
    selection: Option<Place>,
) -> Document {
    let mut document = Document::default();
    document.title(text!["Sinking in ", Text::code(subject.function_name())]);
    if let Some(block) = selection.and_then(|place| subject.block_at(place)) {
        let why = match target_of(function, block) {
            Some(next) => text![", as it is the only predecessor of ", subject.link(next), "."],
            None => text![", as it does not end in an unconditional `br`."],
        };
        document.verdict(
            Tone::Muted,
            None,
            text!["Nothing can sink out of ", subject.link(block), why],
        );
    }
    if attempts.is_empty() {
        document.paragraph(NO_JOINS);
        return document;
    }
    if attempts.iter().any(|attempt| attempt.sunk > 0) {
        document.buttons([Button::primary("Sink everywhere", perform(Action::All))]);
    }
    let row = |attempt: &Attempt| {
        let (stop, rule) = (attempt.stop(), stopping_rule(attempt));
        let outcome = match attempt.sunk {
            0 => {
                Cell { text: text![rule.unwrap_or_default()], tone: stop.map_or(Tone::Muted, tone) }
            }
            sunk => Cell { text: text![rows_sink(sunk)], tone: Tone::Good },
        };
        let command = Some(Command::Select(subject.block_place(attempt.join)));
        Row { command, ..Row::new([subject.link(attempt.join).into(), outcome]) }
    };
    let table = Table {
        columns: vec![text!["join"], text!["outcome"]],
        rows: attempts.iter().map(row).collect(),
    };
    document.paragraph(
        "Click a join to see its candidates row by row, or an instruction to see why it stays.",
    );
    document.push(Part::Table(table)).note(REMINDER);
    document
}

fn perform(action: Action) -> Command {
    Command::Perform(protocol::Action::Sink(action))
}
