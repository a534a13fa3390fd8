//! What the numbers in [`super::Attribute::Int`] mean.

use crate::keyword::keywords;

/// The words of `allockind("…")`; the nth stands for bit n.
pub const ALLOC_KINDS: [&str; 6] =
    ["alloc", "realloc", "free", "uninitialized", "zeroed", "aligned"];

/// The words of `nofpclass(…)` and their bits. A word comes before those that it covers.
pub const FP_CLASSES: [(&str, u64); 16] = [
    ("all", 0x3ff),
    ("nan", 0x003),
    ("snan", 0x001),
    ("qnan", 0x002),
    ("inf", 0x204),
    ("ninf", 0x004),
    ("pinf", 0x200),
    ("zero", 0x060),
    ("nzero", 0x020),
    ("pzero", 0x040),
    ("sub", 0x090),
    ("nsub", 0x010),
    ("psub", 0x080),
    ("norm", 0x108),
    ("nnorm", 0x008),
    ("pnorm", 0x100),
];

keywords! {
    /// What may be done to some memory. As a number, bit 0 is reading and bit 1 writing.
    pub enum ModRef { None = "none", Read = "read", Write = "write", ReadWrite = "readwrite" }

    /// A kind of memory. `Other` is what the rest leave, and has no word.
    pub enum MemoryLocation {
        Argument = "argmem", Inaccessible = "inaccessiblemem", Errno = "errnomem", Other = "",
        Target0 = "target_mem0", Target1 = "target_mem1",
    }
}

/// `memory(…)`: two bits of [`ModRef`] for each [`MemoryLocation`]. So `&` gives what both of two
/// allow, and `|` what either does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MemoryEffects(pub u64);

impl MemoryEffects {
    /// `memory(none)`
    pub const NONE: Self = Self::everywhere(ModRef::None);
    /// `memory(readwrite)`
    pub const ANY: Self = Self::everywhere(ModRef::ReadWrite);

    /// The same access to every location.
    pub const fn everywhere(access: ModRef) -> Self {
        Self(0x555 * access as u64)
    }

    /// The access to `location`.
    pub fn get(self, location: MemoryLocation) -> ModRef {
        ModRef::ALL[(self.0 >> (2 * location as u8) & 3) as usize]
    }

    /// These effects with another access to `location`.
    pub fn with(self, location: MemoryLocation, access: ModRef) -> Self {
        let shift = 2 * location as u8;
        Self(self.0 & !(3 << shift) | (access as u64) << shift)
    }

    /// Whether any memory may be read.
    pub fn reads(self) -> bool {
        self.0 & Self::everywhere(ModRef::Read).0 != 0
    }

    /// Whether any memory may be written.
    pub fn writes(self) -> bool {
        self.0 & Self::everywhere(ModRef::Write).0 != 0
    }
}

/// The parts of a pointer that may escape, as bits.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Capture(pub u8);

impl Capture {
    /// Each word and its bits. A word comes before the one that it covers.
    pub const WORDS: [(&str, u64); 4] =
        [("address", 3), ("address_is_null", 1), ("provenance", 12), ("read_provenance", 4)];
}

/// `captures(…)`. When packed, `|` gives what either of two may capture.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Captures {
    /// What escapes other than through the result.
    pub other: Capture,
    /// What escapes through the result.
    pub result: Capture,
}

impl Captures {
    /// As an attribute's number.
    pub fn pack(self) -> u64 {
        u64::from(self.other.0 << 4 | self.result.0)
    }

    /// From an attribute's number.
    pub fn unpack(bits: u64) -> Self {
        Self { other: Capture((bits >> 4) as u8 & 15), result: Capture(bits as u8 & 15) }
    }
}

/// `allocsize(…)`: the parameters that give an allocation's size.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct AllocSize {
    /// The parameter with the size of an element.
    pub element_size: u32,
    /// The parameter with the number of elements.
    pub count: Option<u32>,
}

impl AllocSize {
    /// As an attribute's number.
    pub fn pack(self) -> u64 {
        u64::from(self.element_size) << 32 | u64::from(self.count.unwrap_or(u32::MAX))
    }

    /// From an attribute's number.
    pub fn unpack(bits: u64) -> Self {
        let count = Some(bits as u32).filter(|&count| count != u32::MAX);
        Self { element_size: (bits >> 32) as u32, count }
    }
}

/// `vscale_range(…)`
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct VScaleRange {
    /// The least `vscale`.
    pub min: u32,
    /// The greatest, or 0 for no bound.
    pub max: u32,
}

impl VScaleRange {
    /// As an attribute's number.
    pub fn pack(self) -> u64 {
        u64::from(self.min) << 32 | u64::from(self.max)
    }

    /// From an attribute's number.
    pub fn unpack(bits: u64) -> Self {
        Self { min: (bits >> 32) as u32, max: bits as u32 }
    }
}
