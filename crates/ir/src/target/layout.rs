//! The meaning of a `target datalayout` string.

use std::collections::BTreeMap;

use super::size::AggregateCache;
use crate::Align;

/// Sizes, alignments and address spaces. The default is that of an empty string.
///
/// It remembers the aggregates that it has measured, so one layout serves one [`crate::Types`].
#[derive(Clone, Debug)]
pub struct DataLayout {
    /// Whether the most significant byte comes first.
    pub big_endian: bool,
    /// The address space of `alloca`.
    pub alloca_address_space: u32,
    /// The address space of functions.
    pub program_address_space: u32,
    /// The address space of the variables that LLVM creates.
    pub globals_address_space: u32,
    /// By width in bits, as are the next two.
    pub(super) ints: BTreeMap<u32, Alignments>,
    pub(super) floats: BTreeMap<u32, Alignments>,
    pub(super) vectors: BTreeMap<u32, Alignments>,
    /// The least alignments of a struct.
    pub(super) structs: Alignments,
    /// By address space. Space 0 is always there, and stands in for those that are not.
    pub(super) pointers: BTreeMap<u32, Pointer>,

    pub(super) space_names: BTreeMap<Vec<u8>, u32>,
    pub(super) aggregates: AggregateCache,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Alignments {
    pub(super) abi: Align,
    pub(super) preferred: Align,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Pointer {
    pub(super) bits: u32,
    pub(super) index_bits: u32,
    pub(super) alignments: Alignments,
}

impl Alignments {
    /// Both are the least power of two that covers `bits`.
    pub(super) fn natural(bits: u64) -> Self {
        let bytes = bits.div_ceil(8).next_power_of_two();
        let align = Align::from_bytes(bytes).expect("it is a power of two");
        Self { abi: align, preferred: align }
    }
}

impl Default for DataLayout {
    fn default() -> Self {
        let natural = |widths: &[u32]| -> BTreeMap<_, _> {
            widths.iter().map(|&bits| (bits, Alignments::natural(bits.into()))).collect()
        };
        let word = Alignments::natural(64);
        let mut ints = natural(&[8, 16, 32]);
        ints.insert(64, Alignments { abi: Alignments::natural(32).abi, ..word });
        Self {
            big_endian: false,
            alloca_address_space: 0,
            program_address_space: 0,
            globals_address_space: 0,
            ints,
            floats: BTreeMap::new(),
            vectors: BTreeMap::new(),
            structs: Alignments { abi: Align::ONE, ..word },
            pointers: [(0, Pointer { bits: 64, index_bits: 64, alignments: word })].into(),

            space_names: BTreeMap::new(),
            aggregates: AggregateCache::default(),
        }
    }
}

impl DataLayout {
    pub(super) fn pointer(&self, address_space: u32) -> Pointer {
        *self.pointers.get(&address_space).unwrap_or_else(|| &self.pointers[&0])
    }

    /// The width of a pointer.
    pub fn pointer_bits(&self, address_space: u32) -> u32 {
        self.pointer(address_space).bits
    }

    /// The width of a pointer's address, and of the offsets that `getelementptr` adds to it.
    pub fn index_bits(&self, address_space: u32) -> u32 {
        self.pointer(address_space).index_bits
    }

    /// The number that `addrspace("name")` stands for.
    pub fn named_address_space(&self, name: &[u8]) -> Option<u32> {
        match name {
            b"A" => Some(self.alloca_address_space),
            b"G" => Some(self.globals_address_space),
            b"P" => Some(self.program_address_space),
            _ => self.space_names.get(name).copied(),
        }
    }
}
