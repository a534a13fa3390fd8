//! Random choices. All are made in 32 bits, so a seed means the same on every platform.

use oorandom::Rand32;

pub(super) struct Random(Rand32);

impl Random {
    pub(super) fn new(seed: u64) -> Self {
        Self(Rand32::new(seed))
    }

    /// A number below `bound`, which is not 0.
    pub(super) fn below(&mut self, bound: usize) -> usize {
        self.0.rand_range(0..bound as u32) as usize
    }

    pub(super) fn one_in(&mut self, odds: usize) -> bool {
        self.below(odds) == 0
    }

    pub(super) fn pick<T: Copy>(&mut self, choices: &[T]) -> Option<T> {
        (!choices.is_empty()).then(|| self.among(choices))
    }

    pub(super) fn pick_from<T>(
        &mut self,
        mut choices: impl Iterator<Item = T> + Clone,
    ) -> Option<T> {
        let count = choices.clone().count();
        if count == 0 { None } else { choices.nth(self.below(count)) }
    }

    /// One of a table, which is not empty.
    pub(super) fn among<T: Copy>(&mut self, table: &[T]) -> T {
        table[self.below(table.len())]
    }
}
