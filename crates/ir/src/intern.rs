//! Tables that give equal values one id, so that comparing them is comparing ids.

use std::hash::{BuildHasher, Hash};
use std::marker::PhantomData;
use std::ops::Index;

use cranelift_entity::{EntityRef, PrimaryMap};
use foldhash::fast::RandomState;
use hashbrown::HashTable;

/// Finds ids by hash. It keeps each hash, so that growing never reads the values again.
#[derive(Clone, Debug)]
pub(crate) struct IdTable<Id> {
    entries: HashTable<(u32, Id)>,
    hasher: RandomState,
}

impl<Id> Default for IdTable<Id> {
    fn default() -> Self {
        Self { entries: HashTable::new(), hasher: RandomState::default() }
    }
}

/// The table takes its bucket from the low bits and its tag from the high ones.
fn spread(hash: u32) -> u64 {
    u64::from(hash) << 32 | u64::from(hash)
}

impl<Id: Copy> IdTable<Id> {
    #[inline]
    pub(crate) fn hash(&self, value: impl Hash) -> u32 {
        self.hasher.hash_one(value) as u32
    }

    #[inline]
    pub(crate) fn find(&self, hash: u32, mut matches: impl FnMut(Id) -> bool) -> Option<Id> {
        let entry = self.entries.find(spread(hash), |&(other, id)| other == hash && matches(id));
        entry.map(|&(_, id)| id)
    }

    #[inline]
    pub(crate) fn insert(&mut self, hash: u32, id: Id) {
        self.entries.insert_unique(spread(hash), (hash, id), |&(hash, _)| spread(hash));
    }

    pub(crate) fn reserve(&mut self, ids: usize) {
        self.entries.reserve(ids, |&(hash, _)| spread(hash));
    }

    pub(crate) fn remove(&mut self, hash: u32, id: Id)
    where
        Id: PartialEq,
    {
        if let Ok(entry) = self.entries.find_entry(spread(hash), |&(_, other)| other == id) {
            entry.remove();
        }
    }
}

/// Interns single values.
#[derive(Clone, Debug)]
pub struct Interner<Id: EntityRef, T> {
    values: PrimaryMap<Id, T>,
    table: IdTable<Id>,
}

impl<Id: EntityRef, T> Default for Interner<Id, T> {
    fn default() -> Self {
        Self { values: PrimaryMap::new(), table: IdTable::default() }
    }
}

impl<Id: EntityRef, T: Hash + Eq> Interner<Id, T> {
    /// The id of `value`, which is added if it is new.
    #[inline]
    pub fn intern(&mut self, value: T) -> Id {
        let hash = self.table.hash(&value);
        self.table.find(hash, |id| self.values[id] == value).unwrap_or_else(|| {
            let id = self.values.push(value);
            self.table.insert(hash, id);
            id
        })
    }

    /// The id of `value`, if it has one.
    pub fn find(&self, value: &T) -> Option<Id> {
        self.table.find(self.table.hash(value), |id| self.values[id] == *value)
    }

    /// Every value, oldest first.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (Id, &T)> {
        self.values.iter()
    }
}

impl<Id: EntityRef, T> Index<Id> for Interner<Id, T> {
    type Output = T;

    #[inline]
    fn index(&self, id: Id) -> &T {
        &self.values[id]
    }
}

/// Interns slices, end to end in one allocation. The empty slice has the first id.
#[derive(Clone, Debug)]
pub struct SliceInterner<Id, T> {
    items: Vec<T>,
    /// Slice `n` lies between bounds `n` and `n + 1`.
    bounds: Vec<u32>,
    table: IdTable<Id>,
    id: PhantomData<Id>,
}

impl<Id, T> Default for SliceInterner<Id, T> {
    fn default() -> Self {
        Self { items: Vec::new(), bounds: vec![0, 0], table: IdTable::default(), id: PhantomData }
    }
}

impl<Id: EntityRef, T: Hash + Eq + Clone> SliceInterner<Id, T> {
    /// The id of `slice`, which is added if it is new.
    #[inline]
    pub fn intern(&mut self, slice: &[T]) -> Id {
        if slice.is_empty() {
            return Id::new(0);
        }
        let hash = self.table.hash(slice);
        self.table.find(hash, |id| self[id] == *slice).unwrap_or_else(|| {
            let id = Id::new(self.bounds.len() - 1);
            self.items.extend_from_slice(slice);
            self.bounds.push(self.items.len() as u32);
            self.table.insert(hash, id);
            id
        })
    }

    /// Makes room for this many more slices and items.
    pub fn reserve(&mut self, slices: usize, items: usize) {
        self.table.reserve(slices);
        self.bounds.reserve(slices);
        self.items.reserve(items);
    }

    /// Every slice, in the order of the ids.
    pub(crate) fn slices(&self) -> impl ExactSizeIterator<Item = &[T]> {
        self.bounds.windows(2).map(|bounds| &self.items[bounds[0] as usize..bounds[1] as usize])
    }

    /// The slice `id` with all items after it, and its own length.
    #[inline]
    pub(crate) fn with_rest(&self, id: Id) -> (&[T], usize) {
        let (start, end) = (self.bounds[id.index()], self.bounds[id.index() + 1]);
        (&self.items[start as usize..], (end - start) as usize)
    }

    /// The items of all slices, end to end.
    pub fn items(&self) -> &[T] {
        &self.items
    }

    /// The id of `slice`, if it has one.
    pub fn find(&self, slice: &[T]) -> Option<Id> {
        if slice.is_empty() {
            return Some(Id::new(0));
        }
        self.table.find(self.table.hash(slice), |id| self[id] == *slice)
    }
}

impl<Id: EntityRef, T> Index<Id> for SliceInterner<Id, T> {
    type Output = [T];

    #[inline]
    fn index(&self, id: Id) -> &[T] {
        &self.items[self.bounds[id.index()] as usize..self.bounds[id.index() + 1] as usize]
    }
}

crate::ids! {
    /// An interned name or string. LLVM's strings are bytes, not always UTF-8.
    pub struct Symbol;
}

impl Symbol {
    /// The empty string.
    pub const EMPTY: Self = Self::at(0);
}

/// All names and strings of a module.
pub type Symbols = SliceInterner<Symbol, u8>;
