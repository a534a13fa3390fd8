//! Marks pads, their blocks, the edges into them and their first insertion points.

use irlens_ir::{BlockId, InstId};
use irlens_protocol::{Mark, Overlay, Place, Tone};
use irlens_transform::pads::Pad;
use itertools::Itertools;

use crate::{Subject, count};

/// Marks the `chosen` pad, or else marks all `pads`.
pub(super) fn overlay(subject: &Subject, pads: &[Pad], chosen: Option<&Pad>) -> Overlay {
    let func = subject.function;
    let mut marks = Vec::new();
    for pad in chosen.map_or(pads, std::slice::from_ref) {
        let block = func.block_of(pad.inst);
        let edges_in = count(pad.entered_by.len(), "edge") + " in";
        let owner = format!("in {}", subject.name(pad.inst));
        marks.extend(pad.blocks.iter().map(|&member| {
            let badge = if member == block { &edges_in } else { &owner };
            Mark::new(subject.block_place(member), Tone::Info).badge(badge)
        }));
        let edges =
            pad.entered_by.iter().unique().flat_map(|&branch| edges_into(subject, branch, block));
        marks.extend(edges.map(|edge| Mark::new(edge, Tone::Info)));

        let closed = func.insts(block).take_while(|&inst| Some(inst) != pad.insertion_point);
        marks.extend(closed.map(|inst| {
            Mark::new(subject.gap_place(inst), Tone::Bad)
                .tooltip("Only a phi may come before a pad.")
        }));
        marks.extend(pad.insertion_point.map(|inst| {
            Mark::new(subject.gap_place(inst), Tone::Good).tooltip("The first insertion point.")
        }));
    }
    let legend = [
        (Tone::Info, "pad, its blocks and edges"),
        (Tone::Good, "first insertion point"),
        (Tone::Bad, "no room"),
    ];
    let legend = legend
        .into_iter()
        .filter(|_| !pads.is_empty())
        .map(|(tone, words)| (tone, words.to_owned()));
    Overlay { marks, legend: legend.collect(), ..Overlay::default() }
}

/// The edges from the terminator `branch` to `target`.
pub(super) fn edges_into(
    subject: &Subject,
    branch: InstId,
    target: BlockId,
) -> impl Iterator<Item = Place> {
    let from = subject.function.block_of(branch);
    let edges = subject.function.successors(from).enumerate().filter(move |&(_, to)| to == target);
    edges.map(move |(index, _)| subject.edge_place(from, index))
}
