//! The sink lens: for each join, what SimplifyCFG sinks into it, and why it sinks no more.
//!
//! The page shows the attempt that each join would get on the text as it stands. The command line
//! follows the whole pass, in which one attempt can prepare the next.

mod action;
mod advice;
mod aspects;
mod inspector;
mod overlay;
mod reasons;
mod report;
mod scene;
mod table;

use std::borrow::Cow;

use irlens_ir::{BlockId, Function, InstId, Op};
use irlens_protocol::{LensView, Place, View};
use irlens_transform::sink::{Attempt, duplicate_phis, is_join, remove_duplicate_phis, target_of};

pub(super) use self::action::perform;
pub use self::report::{Explainer, summary_document};
use crate::Subject;

/// What a selection asks about.
#[derive(Clone, Copy)]
struct Focus {
    join: BlockId,
    /// The instruction in one of its arms, if one is selected.
    inst: Option<InstId>,
}

/// How many rows would sink, for a list of functions.
pub(crate) fn findings(subject: &Subject) -> usize {
    let Subject { context, function, .. } = *subject;
    report::joins(function).map(|join| Attempt::new(context, function, join).sunk).sum()
}

pub(super) fn show(subject: &Subject, view: &View) -> LensView {
    let mut function = Cow::Borrowed(subject.function);
    for block in subject.function.blocks() {
        if !duplicate_phis(&function, block).is_empty() {
            remove_duplicate_phis(function.to_mut(), block);
        }
    }
    let function: &Function = &function;
    let attempts: Vec<_> =
        report::joins(function).map(|join| Attempt::new(subject.context, function, join)).collect();
    let focus = view.selection.and_then(|place| focus(subject, place));
    let chosen = focus.and_then(|focus| {
        Some((attempts.iter().find(|attempt| attempt.join == focus.join)?, focus.inst))
    });
    LensView {
        overlay: overlay::overlay(subject, &attempts, chosen.map(|(attempt, _)| attempt)),
        inspector: match chosen {
            Some((attempt, inst)) => {
                inspector::of_join(subject, function, &attempts, attempt, inst)
            }
            None => inspector::overview(subject, function, &attempts, view.selection),
        },
    }
}

/// A block stands for itself if it is a join, but an instruction for the join that it could sink to.
fn focus(subject: &Subject, place: Place) -> Option<Focus> {
    let function = subject.function;
    let joined = |block: &BlockId| is_join(function, *block);
    if let Some((_, to)) = subject.edge_at(place) {
        return Some(Focus { join: Some(to).filter(joined)?, inst: None });
    }
    let block = subject.block_at(place)?;
    let own = Some(block).filter(joined).map(|join| Focus { join, inst: None });
    let inst = subject.inst_at(place);
    let next = target_of(function, block).filter(joined).map(|join| Focus { join, inst });
    if inst.is_some_and(|inst| function[inst].op != Op::Phi) { next.or(own) } else { own.or(next) }
}

/// The join that a selection asks about.
pub(crate) fn join_at(subject: &Subject, place: Place) -> Option<BlockId> {
    Some(focus(subject, place)?.join)
}
