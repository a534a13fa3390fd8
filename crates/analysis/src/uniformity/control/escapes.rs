//! Edges or uses that reach out of cycles, each to be taken once.
//!
//! One of them can leave many cycles of a nest, so a list for each cycle would be quadratic. But a
//! cycle is a range of positions, and what starts there leaves it if it lands at a smaller depth.
//! A tree of least depths finds each such item in logarithmic time.

use std::ops::Range;

/// Something that starts at `position` and lands in a cycle of this `depth`, or at 0 in none.
pub(super) struct Escape<T> {
    pub position: usize,
    pub depth: usize,
    pub item: T,
}

pub(super) struct Escapes<T> {
    /// By position.
    all: Vec<Escape<T>>,
    /// A complete binary tree from index 1, whose leaves are the depths of `all`.
    least_depths: Vec<usize>,
}

const TAKEN: usize = usize::MAX;

impl<T: Copy> Escapes<T> {
    pub fn new(mut all: Vec<Escape<T>>) -> Self {
        all.sort_by_key(|escape| escape.position);
        let leaves = all.len().next_power_of_two();
        let mut least_depths = vec![TAKEN; leaves];
        least_depths.extend(all.iter().map(|escape| escape.depth));
        least_depths.resize(2 * leaves, TAKEN);
        let mut escapes = Self { all, least_depths };
        (1..leaves).rev().for_each(|node| escapes.refresh(node));
        escapes
    }

    /// Moves to `taken` what starts in `positions` and lands outside the cycle at `depth`.
    pub fn take(&mut self, positions: Range<usize>, depth: usize, taken: &mut Vec<T>) {
        let index_of = |position| self.all.partition_point(|escape| escape.position < position);
        let wanted = index_of(positions.start)..index_of(positions.end);
        if !wanted.is_empty() {
            self.take_below(1, 0..self.least_depths.len() / 2, &wanted, depth, taken);
        }
    }

    /// Recurses only as deep as the balanced tree.
    fn take_below(
        &mut self,
        node: usize,
        span: Range<usize>,
        wanted: &Range<usize>,
        depth: usize,
        taken: &mut Vec<T>,
    ) {
        if self.least_depths[node] >= depth || span.end <= wanted.start || wanted.end <= span.start
        {
            return;
        }
        if span.len() == 1 {
            self.least_depths[node] = TAKEN;
            return taken.push(self.all[span.start].item);
        }
        let middle = span.start.midpoint(span.end);
        self.take_below(2 * node, span.start..middle, wanted, depth, taken);
        self.take_below(2 * node + 1, middle..span.end, wanted, depth, taken);
        self.refresh(node);
    }

    fn refresh(&mut self, node: usize) {
        self.least_depths[node] = self.least_depths[2 * node].min(self.least_depths[2 * node + 1]);
    }
}
