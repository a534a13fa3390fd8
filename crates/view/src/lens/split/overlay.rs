//! Marks every point and edge of a function as legal or not.

use irlens_protocol::{Mark, Overlay, Place, Tone};
use irlens_transform::split::{Legality, Refusal};

use super::reasons::Reason;
use crate::Subject;

/// A point or an edge, and whether it may be split.
pub(super) type Answer = (Place, Result<(), Refusal>);

/// The answers for the whole function, in the order of the text.
pub(super) fn survey(subject: &Subject, legality: &Legality) -> Vec<Answer> {
    let mut answers = Vec::new();
    for block in subject.function.blocks() {
        let points = legality.points(block).into_iter();
        answers.extend(points.map(|point| (subject.gap_place(point.before), point.plain)));
        let edges = legality.edges(block).enumerate();
        answers.extend(edges.map(|(index, answer)| (subject.edge_place(block, index), answer)));
    }
    answers
}

pub(super) fn overlay(subject: &Subject, answers: &[Answer]) -> Overlay {
    let mark = |&(place, answer): &Answer| match answer {
        Ok(()) => Mark::new(place, Tone::Good),
        Err(refusal) => Mark::new(place, Tone::Bad).tooltip(Reason::of(subject, refusal).sentence),
    };
    Overlay {
        marks: answers.iter().map(mark).collect(),
        selectable_gaps: true,
        legend: vec![(Tone::Good, "may be split".into()), (Tone::Bad, "may not".into())],
        ..Overlay::default()
    }
}
