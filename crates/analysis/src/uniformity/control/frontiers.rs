//! Lets a flood stop where an earlier one has been.
//!
//! Between tangles, the rest of a flood depends only on its *frontier*: the queued
//! blocks, and which of them share a label. Without this memory, each branch of a ladder, or of a
//! `switch` whose cases fall through, would be followed to the very end.

use foldhash::HashMap;
use irlens_ir::BlockId;
use smallvec::SmallVec;

/// Wider frontiers are not remembered, so that a step of a flood takes constant time.
pub(super) const WIDEST: usize = 8;

/// The blocks in order, each with its label.
pub(super) type Frontier = SmallVec<[(BlockId, BlockId); WIDEST]>;

#[derive(Default)]
pub(super) struct Frontiers {
    /// Each label is replaced by the first block that has it. The value is the index of a block
    /// whose label was the flood's last.
    seen: HashMap<Frontier, Option<usize>>,
    /// Those of the current flood.
    passed: Vec<Frontier>,
}

impl Frontiers {
    /// If an earlier flood has had `frontier`: the label that this one would end with, unless
    /// that is a new one.
    pub fn outcome(&mut self, frontier: Frontier) -> Option<Option<BlockId>> {
        let survivor = self.seen.get(&key(&frontier)).copied();
        let outcome = survivor.map(|index| index.map(|index| frontier[index].1));
        self.passed.push(frontier);
        outcome
    }

    /// Ends the current flood.
    pub fn finish(&mut self, last_label: Option<BlockId>) {
        for frontier in self.passed.drain(..) {
            let survivor = frontier.iter().position(|&(_, label)| Some(label) == last_label);
            self.seen.insert(key(&frontier), survivor);
        }
    }
}

fn key(frontier: &Frontier) -> Frontier {
    let first_with = |label| frontier.iter().find(|it| it.1 == label).map_or(label, |it| it.0);
    frontier.iter().map(|&(block, label)| (block, first_with(label))).collect()
}
