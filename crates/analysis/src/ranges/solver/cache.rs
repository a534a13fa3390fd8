//! What has been worked out for each value in each block.
//!
//! LLVM's cache makes answers depend on what was asked before, in two ways: a value that is still
//! being solved reads as overdefined, and a cached one costs none of the limited steps. So this
//! cache keeps a result beyond its query only if neither played a part in it, and keeps the list of
//! inputs that it needed. A later query walks those lists and counts the steps that a fresh solver
//! would take, but does none of the arithmetic again.

use cranelift_entity::PrimaryMap;
use foldhash::HashMap;
use irlens_ir::{BlockId, Value};
use smallvec::SmallVec;

use super::Fact;

/// Past this many entries, the next query starts from none, so that memory stays bounded.
const CAPACITY: usize = 1 << 15;

irlens_ir::ids! {
    pub(super) struct EntryId;
}

#[derive(Default)]
pub(in crate::ranges) struct Cache {
    index: HashMap<(Value, BlockId), EntryId>,
    pub(super) entries: PrimaryMap<EntryId, Entry>,
    query: u32,
    /// The oldest entry that the current query has solved or given up on.
    pub(super) oldest_solved: Option<EntryId>,
}

pub(super) struct Entry {
    pub value: Value,
    pub block: BlockId,
    /// What every query asks for, in order, until one of these gives an unsettled answer.
    pub inputs: SmallVec<[EntryId; 4]>,
    pub fact: Fact,
    /// Whether `fact` follows from `inputs` alone, all of them settled.
    pub is_settled: bool,
    /// Set if a fresh query for it pushes until its steps run out, and meets no newer entry than
    /// this. So will any query that gets here without having touched one as old, which keeps a long
    /// chain of blocks from costing the whole limit for each.
    pub bottomless_up_to: Option<EntryId>,
    state: State,
    /// The query that `state` is about.
    query: u32,
}

/// How far the current query has got with an entry.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum State {
    Untouched,
    OnStack,
    Solved,
}

impl Cache {
    pub(super) fn begin_query(&mut self) {
        if self.entries.len() > CAPACITY || self.query == u32::MAX {
            self.clear();
        }
        self.query += 1;
        self.oldest_solved = None;
    }

    pub(super) fn clear(&mut self) {
        self.index.clear();
        self.entries.clear();
        self.query = 0;
    }

    /// Forgets all about these blocks, which must include every block that they lead to.
    pub(in crate::ranges) fn forget(&mut self, is_affected: impl Fn(BlockId) -> bool) {
        self.index.retain(|&(_, block), _| !is_affected(block));
    }

    pub(super) fn entry(&mut self, value: Value, block: BlockId) -> EntryId {
        *self.index.entry((value, block)).or_insert_with(|| {
            self.entries.push(Entry {
                value,
                block,
                inputs: SmallVec::new(),
                fact: Fact::NONE,
                is_settled: false,
                bottomless_up_to: None,
                state: State::Untouched,
                query: 0,
            })
        })
    }

    pub(super) fn state(&self, id: EntryId) -> State {
        let entry = &self.entries[id];
        if entry.query == self.query { entry.state } else { State::Untouched }
    }

    pub(super) fn set_state(&mut self, id: EntryId, state: State) {
        if state == State::Solved {
            self.oldest_solved = Some(self.oldest_solved.map_or(id, |oldest| oldest.min(id)));
        }
        let entry = &mut self.entries[id];
        (entry.state, entry.query) = (state, self.query);
    }
}
