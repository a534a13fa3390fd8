//! Random choices, made in 32 bits so that a seed means the same on every platform.

use oorandom::Rand32;

pub(crate) struct Random(Rand32);

impl Random {
    pub fn new(seed: u64) -> Self {
        Self(Rand32::new(seed))
    }

    pub fn next(&mut self) -> u32 {
        self.0.rand_u32()
    }

    pub fn below(&mut self, bound: usize) -> usize {
        self.0.rand_range(0..bound as u32) as usize
    }

    pub fn chance(&mut self, percent: usize) -> bool {
        self.below(100) < percent
    }

    pub fn line(&mut self, table: &'static str) -> &'static str {
        table.lines().nth(self.below(table.lines().count())).expect("the table has lines")
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        items.sort_by_cached_key(|_| self.next());
    }
}
