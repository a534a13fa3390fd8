//! The Ranges lens: what LazyValueInfo knows, how it knows, and what it misses.

mod derivation;
mod findings;
mod inspector;
mod listing;
mod numbers;
mod overlay;
mod phrases;
mod question;
mod report;
mod survey;
mod trace;

use irlens_analysis::ranges::{Prover, Ranges, Site};
use irlens_ir::{InstId, Op, Value};
use irlens_protocol::ranges::Options;
use irlens_protocol::{LensView, View};

use self::findings::Findings;
use self::inspector::Inspector;
pub use self::listing::ranges_document;
use self::phrases::Phrases;
pub use self::question::{Question, Unanswerable};
pub use self::report::ranges_report;
pub(crate) use self::survey::compares;
use crate::Subject;

pub(super) fn show(subject: &Subject, view: &View) -> LensView {
    let findings = Findings::new(Phrases::new(subject, &view.options.ranges));
    let mut lens = Inspector { findings, view };
    let value = view.selection.and_then(|place| subject.value_at(place));
    let mut trace = None;
    let inspector = match (value, view.selection) {
        (Some(Value::Inst(inst)), _) if survey::is_compare(subject, inst) => lens.compare(inst),
        (Some(value), _) if survey::has_ranges(subject, value) => {
            let trace = trace.insert(lens.findings.trace(value));
            lens.value(trace)
        }
        (_, Some(place)) if let Some((from, to)) = subject.edge_at(place) => {
            lens.edge(place, from, to)
        }
        (_, Some(place)) if let Some(block) = subject.block_at(place) => lens.block(block),
        _ => lens.overview(),
    };
    LensView { overlay: lens.findings.overlay(trace.as_ref()), inspector }
}

/// The range of an integer where `user` uses it, or else where it is defined.
pub fn range_words(
    subject: &Subject,
    options: &Options,
    value: Value,
    user: Option<InstId>,
) -> Option<String> {
    let function = subject.function;
    let site = match user.filter(|&user| function[user].op != Op::Phi).or(value.as_inst()) {
        Some(inst) => Site::Inst(inst),
        None => Site::Block(function.entry()),
    };
    let range = Ranges::new(subject.context, function).range(value, site)?;
    Some(numbers::interval(&range, Phrases::new(subject, options).sign))
}

/// How many compares always give one result.
pub fn findings(subject: &Subject) -> usize {
    let mut prover = Prover::new(subject.context, subject.function);
    survey::compares(subject).filter(|&compare| prover.judge(compare).result().is_some()).count()
}
