//! A map from integers to values, written a range at a time.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

/// What was last painted over each position. Painting takes amortised logarithmic time, as each
/// stretch that it reports is gone afterwards.
pub(crate) struct Contour<T> {
    /// Each stretch's value, by its start.
    stretches: BTreeMap<i64, Option<T>>,
}

impl<T: Copy> Contour<T> {
    pub fn new() -> Self {
        Self { stretches: BTreeMap::from([(i64::MIN, None)]) }
    }

    /// The values that show in `range`.
    pub fn visible(&self, range: &RangeInclusive<i64>) -> impl Iterator<Item = T> {
        let inside = self.stretches.range(range.start() + 1..range.end() + 1);
        self.at(*range.start()).into_iter().chain(inside.filter_map(|(_, &value)| value))
    }

    pub fn paint(&mut self, range: RangeInclusive<i64>, value: T) {
        let after = range.end() + 1;
        self.stretches.insert(after, self.at(after));
        self.stretches.extract_if(range.clone(), |_, _| true).for_each(drop);
        self.stretches.insert(*range.start(), Some(value));
    }

    fn at(&self, position: i64) -> Option<T> {
        self.stretches.range(..=position).next_back().and_then(|(_, &value)| value)
    }
}
