//! Marks each join with its outcome, and each candidate with its row's verdict.

use irlens_protocol::{Mark, Overlay, Tone};
use irlens_transform::sink::Attempt;

use super::scene::tone;
use crate::{Subject, count};

/// With a join `chosen`, only its candidates are marked.
pub(super) fn overlay(
    subject: &Subject,
    attempts: &[Attempt],
    chosen: Option<&Attempt>,
) -> Overlay {
    let mut marks = Vec::new();
    for attempt in attempts {
        let place = subject.block_place(attempt.join);
        match (attempt.sunk, attempt.stop()) {
            (0, None) => marks.push(Mark::new(place, Tone::Neutral).badge("no rows")),
            (0, Some(row)) => marks.push(Mark::new(place, tone(row)).badge("none sinks")),
            (sunk, _) => {
                marks.push(Mark::new(place, Tone::Good).badge(format!("+{}", count(sunk, "row"))))
            }
        }
        if chosen.is_some_and(|chosen| chosen.join != attempt.join) {
            continue;
        }
        for (row, number) in attempt.rows.iter().zip(1..) {
            let verdict = row.refusal.map_or("sinks", |refusal| refusal.rule());
            let mark = |&inst| {
                Mark::new(subject.inst_place(inst), tone(row))
                    .badge(format!("row {number}"))
                    .tooltip(verdict)
            };
            marks.extend(row.insts.iter().map(mark));
        }
    }
    let legend = [
        (Tone::Good, "sinks"),
        (Tone::Warning, "unprofitable"),
        (Tone::Bad, "illegal"),
        (Tone::Muted, "blocked"),
    ];
    Overlay {
        marks,
        legend: legend.map(|(tone, word)| (tone, word.to_owned())).into(),
        ..Overlay::default()
    }
}
