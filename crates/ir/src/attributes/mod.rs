//! Attributes, in interned sets (for one position) and lists (for a function or call).

mod kind;
mod payload;

use std::cmp::Ordering;
use std::ops::Index;

use smallvec::SmallVec;

pub use self::kind::{AttrKind, AttrPlaces, Intersection};
pub use self::payload::{
    ALLOC_KINDS, AllocSize, Capture, Captures, FP_CLASSES, MemoryEffects, MemoryLocation, ModRef,
    VScaleRange,
};
use crate::{ConstId, Context, Interner, SliceInterner, Symbol, Symbols, TypeId};

crate::ids! {
    /// The interned attributes of one position, sorted.
    pub struct AttrSetId;
    /// An interned [`AttrList`].
    pub struct AttrListId;
    /// The interned byte ranges of an `initializes`.
    pub struct OffsetRangesId;
}

impl AttrSetId {
    /// No attributes.
    pub const EMPTY: Self = Self::at(0);
}

impl AttrListId {
    /// No attributes anywhere.
    pub const EMPTY: Self = Self::at(0);
}

impl Default for AttrSetId {
    fn default() -> Self {
        Self::EMPTY
    }
}

impl Default for AttrListId {
    fn default() -> Self {
        Self::EMPTY
    }
}

/// One attribute.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Attribute {
    /// A bare word.
    Flag(AttrKind),
    /// One with a type.
    Type(AttrKind, TypeId),
    /// One with a number: bytes for alignments and `dereferenceable`, 1 (sync) or 2 for `uwtable`,
    /// bits of [`ALLOC_KINDS`] or [`FP_CLASSES`], or a packed [`MemoryEffects`], [`Captures`],
    /// [`AllocSize`] or [`VScaleRange`].
    Int(AttrKind, u64),
    /// `range(i8 0, 10)`, with its two integer constants.
    Range(ConstId, ConstId),
    /// `initializes((0, 4))`
    Initializes(OffsetRangesId),
    /// `"key"="value"`; the value may be empty.
    String(Symbol, Symbol),
}

impl Attribute {
    /// Its keyword; `None` for a string attribute.
    #[inline]
    pub fn kind(self) -> Option<AttrKind> {
        match self {
            Self::Flag(kind) | Self::Type(kind, _) | Self::Int(kind, _) => Some(kind),
            Self::Range(..) => Some(AttrKind::Range),
            Self::Initializes(_) => Some(AttrKind::Initializes),
            Self::String(..) => None,
        }
    }

    /// The order within a set: keywords, then strings by key. Values are not compared.
    #[inline]
    pub fn cmp_key(self, other: Self, symbols: &Symbols) -> Ordering {
        match (self, other) {
            (Self::String(a, _), Self::String(b, _)) => symbols[a].cmp(&symbols[b]),
            (Self::String(..), _) => Ordering::Greater,
            (_, Self::String(..)) => Ordering::Less,
            _ => self.kind().cmp(&other.kind()),
        }
    }
}

/// The attributes of a function or call.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct AttrList {
    /// Those of the function itself.
    pub function: AttrSetId,
    /// Those of the result.
    pub result: AttrSetId,
    /// Those of each parameter, up to the last that has any.
    pub params: SmallVec<[AttrSetId; 8]>,
}

impl AttrList {
    /// The attributes of parameter `index`.
    #[inline]
    pub fn param(&self, index: usize) -> AttrSetId {
        self.params.get(index).copied().unwrap_or_default()
    }

    /// The function's set, the result's, then each parameter's.
    pub fn sets(&self) -> impl Iterator<Item = AttrSetId> {
        [self.function, self.result].into_iter().chain(self.params.iter().copied())
    }
}

/// All attribute sets and lists of a module. Build a set with [`Context::attr_set`].
#[derive(Clone, Debug)]
pub struct Attributes {
    sets: SliceInterner<AttrSetId, Attribute>,
    /// For each set, a bit for each keyword in it.
    kinds: Vec<u128>,
    lists: Interner<AttrListId, AttrList>,
    /// The half-open byte ranges of `initializes`.
    pub offset_ranges: SliceInterner<OffsetRangesId, (i64, i64)>,
}

impl Default for Attributes {
    fn default() -> Self {
        let mut lists = Interner::default();
        lists.intern(AttrList::default());
        Self { sets: Default::default(), kinds: vec![0], lists, offset_ranges: Default::default() }
    }
}

impl Attributes {
    /// The id of `list`.
    pub fn list(&mut self, mut list: AttrList) -> AttrListId {
        while list.params.last() == Some(&AttrSetId::EMPTY) {
            list.params.pop();
        }
        self.lists.intern(list)
    }

    /// Every set, in the order of the ids.
    pub(crate) fn sets(&self) -> impl Iterator<Item = &[Attribute]> {
        self.sets.slices()
    }

    /// Every list, in the order of the ids.
    pub(crate) fn lists(&self) -> impl Iterator<Item = &AttrList> {
        self.lists.iter().map(|(_, list)| list)
    }

    /// Whether `set` has this keyword.
    #[inline]
    pub fn has(&self, set: AttrSetId, kind: AttrKind) -> bool {
        self.kinds[set.index()] >> kind as u8 & 1 == 1
    }

    /// The attribute of `set` with this keyword.
    #[inline]
    pub fn get(&self, set: AttrSetId, kind: AttrKind) -> Option<Attribute> {
        let earlier = || self.kinds[set.index()] & ((1 << kind as u8) - 1);
        self.has(set, kind).then(|| self[set][earlier().count_ones() as usize])
    }

    /// The number in the attribute of `set` with this keyword.
    pub fn int(&self, set: AttrSetId, kind: AttrKind) -> Option<u64> {
        if let Attribute::Int(_, value) = self.get(set, kind)? { Some(value) } else { None }
    }

    /// The type in the attribute of `set` with this keyword.
    pub fn ty(&self, set: AttrSetId, kind: AttrKind) -> Option<TypeId> {
        if let Attribute::Type(_, ty) = self.get(set, kind)? { Some(ty) } else { None }
    }

    /// What `set` says of memory; without `memory(…)`, anything may be read and written.
    pub fn memory(&self, set: AttrSetId) -> MemoryEffects {
        self.int(set, AttrKind::Memory).map_or(MemoryEffects::ANY, MemoryEffects)
    }
}

impl Index<AttrSetId> for Attributes {
    type Output = [Attribute];

    #[inline]
    fn index(&self, id: AttrSetId) -> &[Attribute] {
        &self.sets[id]
    }
}

impl Index<AttrListId> for Attributes {
    type Output = AttrList;

    #[inline]
    fn index(&self, id: AttrListId) -> &AttrList {
        &self.lists[id]
    }
}

impl Context {
    /// The set of these attributes, in any order. Of two with one key, the later stays.
    pub fn attr_set(&mut self, attrs: &[Attribute]) -> AttrSetId {
        let order = |a: &Attribute, b: &Attribute| a.cmp_key(*b, &self.symbols);
        let table = &mut self.attributes;
        let id = if attrs.is_sorted_by(|a, b| order(a, b).is_lt()) {
            table.sets.intern(attrs)
        } else {
            let mut sorted: Vec<_> = attrs.iter().rev().copied().collect();
            sorted.sort_by(order);
            sorted.dedup_by(|a, b| order(a, b).is_eq());
            table.sets.intern(&sorted)
        };
        if id.index() == table.kinds.len() {
            let kinds = attrs.iter().filter_map(|attr| attr.kind());
            table.kinds.push(kinds.fold(0, |bits, kind| bits | 1 << kind as u8));
        }
        id
    }

    /// The value of the string attribute `key` in `set`.
    pub fn string_attr(&self, set: AttrSetId, key: &str) -> Option<&[u8]> {
        self[set].iter().find_map(|&attr| match attr {
            Attribute::String(name, value) if self[name] == *key.as_bytes() => Some(&self[value]),
            _ => None,
        })
    }
}
