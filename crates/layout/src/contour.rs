//! A map from integers to values, written a range at a time.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use crate::lists::Few;

/// What was last painted over each position. Painting takes amortised logarithmic time, as each
/// stretch that it reports is gone afterwards.
pub(crate) struct Contour {
    /// Each stretch's value, by its start. Nothing was painted before the first.
    stretches: BTreeMap<i64, Option<usize>>,
}

impl Contour {
    pub fn new() -> Self {
        Self { stretches: BTreeMap::new() }
    }

    /// Covers `range` with what `value` makes of the values that showed there, and returns those.
    pub fn paint(
        &mut self,
        range: RangeInclusive<i64>,
        value: impl FnOnce(&[usize]) -> usize,
    ) -> Few<usize> {
        let (start, after) = (*range.start(), range.end() + 1);
        let (mut covered, mut beyond, mut inner_starts) = (Few::new(), None, Few::new());
        for (&at, &shown) in self.stretches.range(..=after).rev() {
            beyond.get_or_insert((at, shown));
            if at < after {
                covered.extend(shown);
            }
            if at <= start {
                break;
            }
            inner_starts.extend((at < after).then_some(at));
        }
        covered.reverse();
        inner_starts.iter().for_each(|at| _ = self.stretches.remove(at));
        if beyond.is_none_or(|(at, _)| at < after) {
            self.stretches.insert(after, beyond.and_then(|(_, shown)| shown));
        }
        self.stretches.insert(start, Some(value(&covered)));
        covered
    }
}
