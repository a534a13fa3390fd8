//! The words that stand for numbers in debug information: `DW_TAG_member`, `DIFlagPublic`.

use std::sync::LazyLock;

use foldhash::HashMap;

/// `NAME NUMBER` lines, from `cargo xtask tables`.
const DWARF_NAMES: &str = include_str!("../../data/dwarf.txt");

/// A family of words, of which a field holds one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Family {
    /// `DW_TAG_…`
    Tag,
    /// `DW_ATE_…`
    Encoding,
    /// `DW_LANG_…`
    Language,
    /// `DW_LNAME_…`
    LanguageName,
    /// `DW_CC_…`
    Convention,
    /// `DW_VIRTUALITY_…`
    Virtuality,
    /// `DW_APPLE_ENUM_KIND_…`
    EnumKind,
    /// `DW_MACINFO_…`
    Macinfo,
    /// `DW_OP_…`
    Operation,
    /// `FullDebug` and the like.
    Emission,
    /// `GNU` and the like.
    NameTable,
    /// `CSK_…`
    Checksum,
    /// `Binary`, `Decimal` or `Rational`.
    FixedPoint,
}

const PREFIXES: [(Family, &str); 9] = [
    (Family::Tag, "DW_TAG_"),
    (Family::Encoding, "DW_ATE_"),
    (Family::Language, "DW_LANG_"),
    (Family::LanguageName, "DW_LNAME_"),
    (Family::Convention, "DW_CC_"),
    (Family::Virtuality, "DW_VIRTUALITY_"),
    (Family::EnumKind, "DW_APPLE_ENUM_KIND_"),
    (Family::Macinfo, "DW_MACINFO_"),
    (Family::Operation, "DW_OP_"),
];

/// LLVM's own families, each with the number of its first word.
const COUNTED: [(Family, u32, &[&str]); 4] = [
    (Family::Emission, 0, &["NoDebug", "FullDebug", "LineTablesOnly", "DebugDirectivesOnly"]),
    (Family::NameTable, 0, &["Default", "GNU", "None", "Apple"]),
    (Family::Checksum, 1, &["CSK_MD5", "CSK_SHA1", "CSK_SHA256"]),
    (Family::FixedPoint, 0, &["Binary", "Decimal", "Rational"]),
];

#[derive(Default)]
struct Words {
    values: HashMap<&'static [u8], (Family, u32)>,
    names: HashMap<(Family, u64), &'static str>,
}

static WORDS: LazyLock<Words> = LazyLock::new(|| {
    let dwarf = DWARF_NAMES.lines().filter_map(|line| {
        let (name, value) = line.split_once(' ')?;
        let &(family, _) = PREFIXES.iter().find(|(_, prefix)| name.starts_with(prefix))?;
        Some((family, name, value.parse().ok()?))
    });
    let counted = COUNTED.iter().flat_map(|&(family, first, names)| {
        names.iter().zip(first..).map(move |(&name, value)| (family, name, value))
    });
    let mut words = Words::default();
    for (family, name, value) in dwarf.chain(counted) {
        words.values.insert(name.as_bytes(), (family, value));
        words.names.insert((family, value.into()), name);
    }
    words
});

impl Family {
    /// The number that `word` stands for.
    pub fn value(self, word: &[u8]) -> Option<u32> {
        WORDS.values.get(word).filter(|(family, _)| *family == self).map(|&(_, value)| value)
    }

    /// The word for `value`.
    pub fn name(self, value: u64) -> Option<&'static str> {
        WORDS.names.get(&(self, value)).copied()
    }

    /// The greatest number that may be written in place of a word.
    pub fn max(self) -> u64 {
        match self {
            Self::Tag | Self::Language | Self::LanguageName => 0xffff,
            Self::Encoding | Self::Convention | Self::Macinfo => 0xff,
            Self::Virtuality | Self::FixedPoint => 2,
            Self::Emission | Self::NameTable | Self::Checksum => 3,
            Self::EnumKind => 1,
            Self::Operation => u64::MAX,
        }
    }
}

/// A family of flags, of which a field holds any number.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FlagFamily {
    /// `DIFlag…`
    Node,
    /// `DISPFlag…`
    Subprogram,
}

/// In printing order. A word comes before those whose bits it covers.
const NODE_FLAGS: &[(&str, u64)] = &[
    ("Public", 3),
    ("Private", 1),
    ("Protected", 2),
    ("VirtualInheritance", 3 << 16),
    ("SingleInheritance", 1 << 16),
    ("MultipleInheritance", 2 << 16),
    ("IndirectVirtualBase", 1 << 2 | 1 << 5),
    ("FwdDecl", 1 << 2),
    ("AppleBlock", 1 << 3),
    ("ReservedBit4", 1 << 4),
    ("Virtual", 1 << 5),
    ("Artificial", 1 << 6),
    ("Explicit", 1 << 7),
    ("Prototyped", 1 << 8),
    ("ObjcClassComplete", 1 << 9),
    ("ObjectPointer", 1 << 10),
    ("Vector", 1 << 11),
    ("StaticMember", 1 << 12),
    ("LValueReference", 1 << 13),
    ("RValueReference", 1 << 14),
    ("ExportSymbols", 1 << 15),
    ("IntroducedVirtual", 1 << 18),
    ("BitField", 1 << 19),
    ("NoReturn", 1 << 20),
    ("TypePassByValue", 1 << 22),
    ("TypePassByReference", 1 << 23),
    ("EnumClass", 1 << 24),
    ("Thunk", 1 << 25),
    ("NonTrivial", 1 << 26),
    ("BigEndian", 1 << 27),
    ("LittleEndian", 1 << 28),
    ("AllCallsDescribed", 1 << 29),
    ("NameIsSimplified", 1 << 30),
];

/// The two bits of `spFlags` that hold a `DW_VIRTUALITY_…`.
pub const SP_VIRTUALITY: u64 = 3;
/// `DISPFlagLocalToUnit`
pub const SP_LOCAL_TO_UNIT: u64 = 1 << 2;
/// `DISPFlagDefinition`
pub const SP_DEFINITION: u64 = 1 << 3;
/// `DISPFlagOptimized`
pub const SP_OPTIMIZED: u64 = 1 << 4;

const SUBPROGRAM_FLAGS: &[(&str, u64)] = &[
    ("Virtual", 1),
    ("PureVirtual", 2),
    ("LocalToUnit", SP_LOCAL_TO_UNIT),
    ("Definition", SP_DEFINITION),
    ("Optimized", SP_OPTIMIZED),
    ("Pure", 1 << 5),
    ("Elemental", 1 << 6),
    ("Recursive", 1 << 7),
    ("MainSubprogram", 1 << 8),
    ("Deleted", 1 << 9),
    ("ObjCDirect", 1 << 11),
];

impl FlagFamily {
    /// What each word begins with.
    pub fn prefix(self) -> &'static str {
        match self {
            Self::Node => "DIFlag",
            Self::Subprogram => "DISPFlag",
        }
    }

    /// The words without their prefix, and their bits.
    pub fn words(self) -> &'static [(&'static str, u64)] {
        match self {
            Self::Node => NODE_FLAGS,
            Self::Subprogram => SUBPROGRAM_FLAGS,
        }
    }

    /// The bits that `word` stands for.
    pub fn value(self, word: &[u8]) -> Option<u64> {
        let word = word.strip_prefix(self.prefix().as_bytes())?;
        self.words().iter().find(|(name, _)| name.as_bytes() == word).map(|&(_, bits)| bits)
    }
}

/// An operation of a `DIExpression` with its arguments.
#[derive(Clone, Copy, Debug)]
pub struct ExprOp<'a> {
    /// Such as `DW_OP_deref`; empty for a number that is no operation.
    pub name: &'static str,
    /// The arguments.
    pub args: &'a [u64],
}

/// Cuts an expression into operations; `None` if the last lacks arguments.
pub fn expression_ops(mut elements: &[u64]) -> Option<Vec<ExprOp<'_>>> {
    let mut ops = Vec::new();
    while let Some((&code, rest)) = elements.split_first() {
        let name = Family::Operation.name(code).unwrap_or("");
        let arity = match name.trim_start_matches("DW_OP_") {
            "LLVM_convert" | "LLVM_fragment" | "bregx" => 2,
            "LLVM_extract_bits_sext" | "LLVM_extract_bits_zext" => 2,
            "constu" | "consts" | "deref_size" | "plus_uconst" | "regx" => 1,
            "LLVM_tag_offset" | "LLVM_entry_value" | "LLVM_arg" => 1,
            short => usize::from(short.starts_with("breg")),
        };
        let (args, rest) = rest.split_at_checked(arity)?;
        ops.push(ExprOp { name, args });
        elements = rest;
    }
    Some(ops)
}

/// Whether LLVM takes these operations for a valid expression.
pub fn is_valid_expression(ops: &[ExprOp<'_>]) -> bool {
    for (at, op) in ops.iter().enumerate() {
        let (before, after) = (&ops[..at], &ops[at + 1..]);
        match op.name.trim_start_matches("DW_OP_") {
            // LLVM looks no further than a register or an entry value.
            short if is_numbered(short, "reg") || is_numbered(short, "breg") => return true,
            "LLVM_entry_value" => {
                let first = matches!(before, [] | [ExprOp { name: "DW_OP_LLVM_arg", args: [0] }]);
                return first && op.args == [1];
            }
            "LLVM_fragment" => return after.is_empty(),
            "stack_value" if after.first().is_none_or(|op| op.name == "DW_OP_LLVM_fragment") => {}
            "swap" if ops.len() > 1 => {}
            "LLVM_implicit_pointer"
            | "LLVM_convert"
            | "LLVM_arg"
            | "LLVM_tag_offset"
            | "LLVM_extract_bits_sext"
            | "LLVM_extract_bits_zext"
            | "constu"
            | "consts"
            | "plus_uconst"
            | "plus"
            | "minus"
            | "mul"
            | "div"
            | "mod"
            | "or"
            | "and"
            | "xor"
            | "shl"
            | "shr"
            | "shra"
            | "deref"
            | "deref_size"
            | "xderef"
            | "lit0"
            | "not"
            | "dup"
            | "regx"
            | "bregx"
            | "push_object_address"
            | "over"
            | "rot"
            | "neg"
            | "abs"
            | "drop"
            | "eq"
            | "ne"
            | "gt"
            | "ge"
            | "lt"
            | "le" => {}
            _ => return false,
        }
    }
    true
}

fn is_numbered(name: &str, stem: &str) -> bool {
    name.strip_prefix(stem).is_some_and(|number| number.parse::<u8>().is_ok())
}
