//! The intrinsics of all of LLVM 22's targets, from the tables that `data/README.md` describes.

mod attributes;
mod mangle;
mod pattern;
mod signature;

use std::cmp::Ordering;
use std::fmt;

pub use self::mangle::MangledName;
pub use self::signature::Mismatch;

const INTRINSICS: &str = include_str!("../../data/intrinsics.txt");
const ARGUMENT_COMMENTS: &str = include_str!("../../data/argument-comments.txt");

/// An intrinsic, whatever types it is overloaded on. They sort by name.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Intrinsic {
    /// Where its line starts in the table.
    start: u32,
    name_len: u8,
}

/// Whether the threads of a wave can get different results from a call.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Uniformity {
    /// They can, whatever the operands.
    Divergent,
    /// They cannot, whatever the operands.
    AlwaysUniform,
    /// They can if an operand differs between them.
    FollowsOperands,
}

impl Intrinsic {
    /// The intrinsic that a function of this name is. An overloaded one may have any suffix.
    pub fn lookup(name: &[u8]) -> Option<Self> {
        if !name.starts_with(b"llvm.") {
            return None;
        }
        Self::with_base_name(name).or_else(|| {
            let mut prefixes = memchr::memrchr_iter(b'.', name).map(|dot| &name[..dot]);
            prefixes.find_map(Self::with_base_name).filter(|found| found.is_overloaded())
        })
    }

    /// A binary search on the table's bytes, which spares it an index.
    fn with_base_name(name: &[u8]) -> Option<Self> {
        let table = INTRINSICS.as_bytes();
        let (mut low, mut high) = (0, table.len());
        while low < high {
            let middle = low.midpoint(high);
            let start = memchr::memrchr(b'\n', &table[..middle]).map_or(0, |end| end + 1);
            let candidate = Self::at(start);
            match candidate.name().as_bytes().cmp(name) {
                Ordering::Equal => return Some(candidate),
                Ordering::Greater => high = start,
                Ordering::Less => low = start + candidate.line().len() + 1,
            }
        }
        None
    }

    fn at(start: usize) -> Self {
        let name_len = memchr::memchr(b' ', &INTRINSICS.as_bytes()[start..]);
        Self { start: start as u32, name_len: name_len.expect("a line has fields") as u8 }
    }

    /// The name without a suffix for overloaded types, such as `llvm.memcpy`.
    #[inline]
    pub fn name(self) -> &'static str {
        &INTRINSICS[self.start as usize..][..self.name_len.into()]
    }

    fn line(self) -> &'static str {
        let rest = &INTRINSICS[self.start as usize..];
        &rest[..memchr::memchr(b'\n', rest.as_bytes()).unwrap_or(rest.len())]
    }

    /// Signature, function attributes, value attributes and uniformity.
    fn fields(self) -> [&'static str; 4] {
        let mut fields = self.line()[self.name_len.into()..].split_ascii_whitespace();
        std::array::from_fn(|_| fields.next().unwrap_or_default())
    }

    /// What AMDGPU says of a call, where no attribute of the caller tells it more.
    pub fn amdgpu_uniformity(self) -> Uniformity {
        match self.line().as_bytes().last() {
            Some(b'D') => Uniformity::Divergent,
            Some(b'U') => Uniformity::AlwaysUniform,
            _ => Uniformity::FollowsOperands,
        }
    }

    /// Whether [`Self::argument_comment`] has anything to say of it.
    pub fn has_argument_comments(self) -> bool {
        // Spares the search for all the targets that have no comments.
        self.name().starts_with("llvm.nvvm.t") && self.argument_comments().next().is_some()
    }

    /// The comment that LLVM prints before argument `index` of a call when it is `value`.
    pub fn argument_comment(self, index: usize, value: u64) -> Option<&'static str> {
        let key = format!("{index} {value} ");
        self.argument_comments().find_map(|line| line.strip_prefix(&key))
    }

    fn argument_comments(self) -> impl Iterator<Item = &'static str> {
        let lines = ARGUMENT_COMMENTS.lines();
        lines.filter_map(move |line| line.strip_prefix(self.name())?.strip_prefix(' '))
    }
}

impl fmt::Debug for Intrinsic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}
