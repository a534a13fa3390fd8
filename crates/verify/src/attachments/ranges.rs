//! Lists of half-open intervals, which may wrap: `!range`, `!absolute_symbol`, `!noalias.addrspace`.

use irlens_analysis::ranges::Range;
use irlens_ir::{ApInt, Md, NodeId};

use crate::error::Check;
use crate::scope::Scope;

/// Whether a list may hold every value, which it writes as two bounds of all ones.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum RangeKind {
    Partial,
    MayBeFull,
}

#[derive(Clone, Copy)]
struct Interval<'a> {
    low: &'a ApInt,
    high: &'a ApInt,
}

impl Interval<'_> {
    fn range(self) -> Range {
        Range::new(self.low.clone(), self.high.clone())
    }
}

/// Checks a list of intervals of integers that are `bits` wide; `None` is a value of another type.
pub(crate) fn check_ranges(
    scope: &Scope,
    node: NodeId,
    bits: Option<u32>,
    kind: RangeKind,
) -> Check {
    let (pairs @ [_, ..], []) = scope.operands(node).as_chunks() else {
        fail!(scope, "range-bounds", "a range must hold one or more pairs of bounds");
    };
    let intervals: Vec<_> =
        pairs.iter().map(|&pair| interval(scope, pair, bits, kind)).collect::<Check<_>>()?;
    let apart = |a: Interval, b: Interval| -> Check {
        let [first, second] = [a, b].map(|interval| interval.low.to_signed());
        ensure!(
            scope,
            a.range().intersection(&b.range()).is_empty(),
            "range-order",
            "the intervals from {first} and from {second} overlap"
        );
        ensure!(
            scope,
            first < second,
            "range-order",
            "the interval from {second} must come before the one from {first}"
        );
        ensure!(
            scope,
            !a.range().meets(&b.range()),
            "range-order",
            "the intervals from {first} and from {second} meet, so they must be written as one"
        );
        Ok(())
    };
    intervals.array_windows().try_for_each(|&[a, b]| apart(a, b))?;
    if let [first, _, .., last] = intervals[..] { apart(first, last) } else { Ok(()) }
}

fn interval<'a>(
    scope: &Scope<'a>,
    pair: [Md; 2],
    bits: Option<u32>,
    kind: RangeKind,
) -> Check<Interval<'a>> {
    let [Some(low), Some(high)] = pair.map(|bound| scope.context.md_int(bound)) else {
        fail!(scope, "range-bounds", "the bounds of a range must be integers");
    };
    let Some(bits) = bits else { fail!(scope, "range-type", "only integers can have a range") };
    for width in [low.width(), high.width()] {
        ensure!(
            scope,
            width == bits,
            "range-type",
            "the bounds of this range must be `i{bits}`, not `i{width}`"
        );
    }
    ensure!(
        scope,
        low != high || (kind == RangeKind::MayBeFull && low.is_all_ones()),
        "range-empty",
        "the two bounds of an interval must differ, or it would hold nothing or everything"
    );
    Ok(Interval { low, high })
}
