//! What `irlens ranges --json` prints.

use irlens_analysis::DomTree;
use irlens_analysis::ranges::{Ranges, Site};
use irlens_protocol::ranges::{BlockRange, CompareReport, EdgeRange, RangesReport};
use itertools::Itertools;

use super::survey;
use crate::Subject;

/// The ranges of a function's integers where they are used or tested, and its compares.
pub fn ranges_report(subject: &Subject) -> RangesReport {
    let function = subject.function;
    let dominators = DomTree::new(function);
    let mut ranges = Ranges::new(subject.context, function);
    let mut range = |value, site| ranges.range(value, site).expect("it is an integer").to_string();
    let mut report = RangesReport::default();
    for value in survey::integers(subject) {
        for block in survey::using_blocks(subject, &dominators, value) {
            let range = range(value, Site::Block(block));
            let (value, block) = (subject.name(value), subject.name(block));
            report.ranges.push(BlockRange { value, block, range });
        }
    }
    for from in function.blocks() {
        let tested = survey::tested(subject, from);
        if tested.is_empty() {
            continue;
        }
        for (to, &value) in function.successors(from).unique().cartesian_product(&tested) {
            report.edges.push(EdgeRange {
                range: range(value, Site::Edge(from, to)),
                value: subject.name(value),
                from: subject.name(from),
                to: subject.name(to),
            });
        }
    }
    report.compares.extend(survey::compares(subject).map(|compare| {
        let result = ranges.decide(compare).into();
        CompareReport { value: subject.name(compare), result, proved: result, needs: Vec::new() }
    }));
    report
}
