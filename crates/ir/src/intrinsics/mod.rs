//! The intrinsics of all of LLVM 22's targets, from the tables that `data/README.md` describes.

mod attributes;
mod mangle;
mod pattern;
mod signature;

use std::cmp::Ordering;
use std::fmt;

pub use self::mangle::MangledName;
pub use self::signature::Mismatch;

const CPU_TARGETS: &str = include_str!("../../data/cpu-targets.txt");
const ARGUMENT_COMMENTS: &str = include_str!("../../data/argument-comments.txt");

/// An intrinsic, whatever types it is overloaded on.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Intrinsic {
    table: Table,
    /// Where its line starts in the table.
    start: u32,
    name_len: u8,
}

/// The processors' own intrinsics are most of all, and few modules name one.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Table {
    Common,
    Cpu,
}

impl Table {
    /// The table that would have `llvm.REST`.
    fn of(rest: &[u8]) -> Table {
        let target = &rest[..memchr::memchr(b'.', rest).unwrap_or(0)];
        let mut targets = CPU_TARGETS.as_bytes().trim_ascii_end().split(|&byte| byte == b'\n');
        if targets.any(|it| it == target) { Table::Cpu } else { Table::Common }
    }

    #[inline]
    fn text(self) -> &'static str {
        static COMMON: &str = include_str!("../../data/intrinsics.txt");
        static CPU: &str = include_str!("../../data/cpu-intrinsics.txt");
        match self {
            Table::Common => COMMON,
            Table::Cpu => crate::deferred(|| CPU),
        }
    }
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
        let table = Table::of(name.strip_prefix(b"llvm.")?);
        let find = |name| Self::with_base_name(table, name);
        find(name).or_else(|| {
            let mut prefixes = memchr::memrchr_iter(b'.', name).map(|dot| &name[..dot]);
            prefixes.find_map(find).filter(|found| found.is_overloaded())
        })
    }

    /// A binary search on the table's bytes, which spares it an index.
    fn with_base_name(table: Table, name: &[u8]) -> Option<Self> {
        let text = table.text().as_bytes();
        let (mut low, mut high) = (0, text.len());
        while low < high {
            let middle = low.midpoint(high);
            let start = memchr::memrchr(b'\n', &text[..middle]).map_or(0, |end| end + 1);
            let candidate = Self::at(table, start);
            match candidate.name().as_bytes().cmp(name) {
                Ordering::Equal => return Some(candidate),
                Ordering::Greater => high = start,
                Ordering::Less => low = start + candidate.line().len() + 1,
            }
        }
        None
    }

    fn at(table: Table, start: usize) -> Self {
        let name_len = memchr::memchr(b' ', &table.text().as_bytes()[start..]);
        Self { table, start: start as u32, name_len: name_len.expect("a line has fields") as u8 }
    }

    /// The name without a suffix for overloaded types, such as `llvm.memcpy`.
    #[inline]
    pub fn name(self) -> &'static str {
        &self.table.text()[self.start as usize..][..self.name_len.into()]
    }

    fn line(self) -> &'static str {
        let rest = &self.table.text()[self.start as usize..];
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
