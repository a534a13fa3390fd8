//! What an instruction does, apart from its operands.

use crate::keyword::keywords;
use crate::{AttrListId, CallingConv, ConstId, Symbol, TypeId};

crate::ids! {
    /// The interned indices of an `extractvalue` or `insertvalue`.
    pub struct IndicesId;
    /// The interned operand bundles of a call.
    pub struct BundlesId;
}

impl BundlesId {
    /// No bundles.
    pub const NONE: Self = Self::at(0);
}

/// An operation with all that is fixed about it. Each variant gives the order of its operands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Op {
    /// `[]` or `[value]`
    Ret,
    /// `[target]` or `[condition, if true, if false]`
    Br,
    /// `[value, default, (case, target)…]`
    Switch,
    /// `[address, target…]`
    IndirectBr,
    /// `[argument…, bundle input…, normal, unwind, callee]`
    Invoke(Call),
    /// `[argument…, bundle input…, default, indirect target…, callee]`, and how many are indirect.
    CallBr(Call, u16),
    /// `[exception]`
    Resume,
    /// `[]`
    Unreachable,
    /// `[cleanuppad]` or `[cleanuppad, unwind]`
    CleanupRet,
    /// `[catchpad, target]`
    CatchRet,
    /// `[parent, unwind, handler…]`
    CatchSwitch {
        /// If false, it unwinds to the caller and has no `unwind` operand.
        has_unwind: bool,
    },
    /// `[value]`
    FNeg,
    /// `[left, right]`
    Binary(BinaryOp),
    /// `[value]`
    Cast(CastOp),
    /// `[left, right]`
    ICmp(IntPredicate),
    /// `[left, right]`
    FCmp(FloatPredicate),
    /// `[count]`, with the allocated type.
    Alloca(TypeId, Align),
    /// `[address]`
    Load(Access),
    /// `[value, address]`
    Store(Access),
    /// `[]`
    Fence(Atomic),
    /// `[address, expected, new]`, with the ordering on failure.
    CmpXchg(Align, Atomic, Ordering),
    /// `[address, value]`
    AtomicRmw(RmwOp, Align, Atomic),
    /// `[base, index…]`, with the source element type.
    Gep(TypeId),
    /// `[value…]`. Incoming blocks are not operands: see [`crate::Function::incoming`].
    Phi,
    /// `[condition, if true, if false]`
    Select,
    /// `[argument…, bundle input…, callee]`
    Call(Call),
    /// `[list]`
    VaArg,
    /// `[vector, index]`
    ExtractElement,
    /// `[vector, element, index]`
    InsertElement,
    /// `[left, right]`, with the mask: a vector of `i32` and `poison`.
    ShuffleVector(ConstId),
    /// `[aggregate]`
    ExtractValue(IndicesId),
    /// `[aggregate, member]`
    InsertValue(IndicesId),
    /// `[clause…]`. A clause of array type is a `filter`, any other a `catch`.
    LandingPad {
        /// Whether it has the `cleanup` clause.
        cleanup: bool,
    },
    /// `[argument…, parent]`
    CleanupPad,
    /// `[argument…, catchswitch]`
    CatchPad,
    /// `[value]`
    Freeze,
}

impl Op {
    /// The opcode's spelling.
    pub fn name(self) -> &'static str {
        match self {
            Self::Ret => "ret",
            Self::Br => "br",
            Self::Switch => "switch",
            Self::IndirectBr => "indirectbr",
            Self::Invoke(_) => "invoke",
            Self::CallBr(..) => "callbr",
            Self::Resume => "resume",
            Self::Unreachable => "unreachable",
            Self::CleanupRet => "cleanupret",
            Self::CatchRet => "catchret",
            Self::CatchSwitch { .. } => "catchswitch",
            Self::FNeg => "fneg",
            Self::Binary(op) => op.name(),
            Self::Cast(op) => op.name(),
            Self::ICmp(_) => "icmp",
            Self::FCmp(_) => "fcmp",
            Self::Alloca(..) => "alloca",
            Self::Load(_) => "load",
            Self::Store(_) => "store",
            Self::Fence(_) => "fence",
            Self::CmpXchg(..) => "cmpxchg",
            Self::AtomicRmw(..) => "atomicrmw",
            Self::Gep(_) => "getelementptr",
            Self::Phi => "phi",
            Self::Select => "select",
            Self::Call(_) => "call",
            Self::VaArg => "va_arg",
            Self::ExtractElement => "extractelement",
            Self::InsertElement => "insertelement",
            Self::ShuffleVector(_) => "shufflevector",
            Self::ExtractValue(_) => "extractvalue",
            Self::InsertValue(_) => "insertvalue",
            Self::LandingPad { .. } => "landingpad",
            Self::CleanupPad => "cleanuppad",
            Self::CatchPad => "catchpad",
            Self::Freeze => "freeze",
        }
    }

    /// Whether it ends a block.
    #[inline]
    pub fn is_terminator(self) -> bool {
        matches!(
            self,
            Self::Ret
                | Self::Br
                | Self::Switch
                | Self::IndirectBr
                | Self::Invoke(_)
                | Self::CallBr(..)
                | Self::Resume
                | Self::Unreachable
                | Self::CleanupRet
                | Self::CatchRet
                | Self::CatchSwitch { .. }
        )
    }

    /// Whether it is an exception pad.
    #[inline]
    pub fn is_pad(self) -> bool {
        matches!(
            self,
            Self::LandingPad { .. } | Self::CleanupPad | Self::CatchPad | Self::CatchSwitch { .. }
        )
    }

    /// The call site of a `call`, `invoke` or `callbr`.
    #[inline]
    pub fn call(self) -> Option<Call> {
        match self {
            Self::Call(call) | Self::Invoke(call) | Self::CallBr(call, _) => Some(call),
            _ => None,
        }
    }

    /// The call site, for editing.
    pub fn call_mut(&mut self) -> Option<&mut Call> {
        match self {
            Self::Call(call) | Self::Invoke(call) | Self::CallBr(call, _) => Some(call),
            _ => None,
        }
    }

    /// The flags that it may carry. A call, phi or select takes its fast-math flags only where
    /// [`crate::Types::takes_fast_math`] holds.
    pub fn allowed_flags(self) -> Flags {
        use BinaryOp::{AShr, Add, LShr, Mul, Or, SDiv, Shl, Sub, UDiv};
        match self {
            Self::Binary(Add | Sub | Mul | Shl) | Self::Cast(CastOp::Trunc) => {
                Flags::NUW | Flags::NSW
            }
            Self::Binary(UDiv | SDiv | LShr | AShr) => Flags::EXACT,
            Self::Binary(Or) => Flags::DISJOINT,
            Self::Binary(op) if op.is_float() => Flags::FAST,
            Self::Cast(CastOp::ZExt | CastOp::UIToFP) => Flags::NNEG,
            Self::Cast(CastOp::FPTrunc | CastOp::FPExt) => Flags::FAST,
            Self::FNeg | Self::FCmp(_) | Self::Phi | Self::Select | Self::Call(_) => Flags::FAST,
            Self::ICmp(_) => Flags::SAMESIGN,
            Self::Gep(_) => Flags::INBOUNDS | Flags::NUSW | Flags::NUW,
            Self::Load(_) | Self::Store(_) | Self::AtomicRmw(..) => Flags::VOLATILE,
            Self::CmpXchg(..) => Flags::WEAK | Flags::VOLATILE,
            Self::Alloca(..) => Flags::INALLOCA | Flags::SWIFTERROR,
            _ => Flags::empty(),
        }
    }
}

bitflags::bitflags! {
    /// The words that follow an opcode, in the order in which they are printed.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    pub struct Flags: u32 {
        /// `weak`
        const WEAK = 1;
        /// `volatile`
        const VOLATILE = 1 << 1;
        /// `reassoc`
        const REASSOC = 1 << 2;
        /// `nnan`
        const NNAN = 1 << 3;
        /// `ninf`
        const NINF = 1 << 4;
        /// `nsz`
        const NSZ = 1 << 5;
        /// `arcp`
        const ARCP = 1 << 6;
        /// `contract`
        const CONTRACT = 1 << 7;
        /// `afn`
        const AFN = 1 << 8;
        /// `inbounds`. `NUSW` is always set with it.
        const INBOUNDS = 1 << 9;
        /// `nusw`
        const NUSW = 1 << 10;
        /// `nuw`
        const NUW = 1 << 11;
        /// `nsw`
        const NSW = 1 << 12;
        /// `exact`
        const EXACT = 1 << 13;
        /// `disjoint`
        const DISJOINT = 1 << 14;
        /// `nneg`
        const NNEG = 1 << 15;
        /// `samesign`
        const SAMESIGN = 1 << 16;
        /// `inalloca`
        const INALLOCA = 1 << 17;
        /// `swifterror`
        const SWIFTERROR = 1 << 18;
    }
}

impl Flags {
    /// `fast`: all fast-math flags.
    pub const FAST: Self = Self::from_bits_retain(0x7f << 2);

    /// Flags that are part of the operation. All others are promises, which may be dropped.
    pub const OPERATION: Self =
        Self::WEAK.union(Self::VOLATILE).union(Self::INALLOCA).union(Self::SWIFTERROR);

    /// Each word and what it sets. A word comes before those that it implies.
    const WORDS: [(&str, Self); 20] = [
        ("weak", Self::WEAK),
        ("volatile", Self::VOLATILE),
        ("fast", Self::FAST),
        ("reassoc", Self::REASSOC),
        ("nnan", Self::NNAN),
        ("ninf", Self::NINF),
        ("nsz", Self::NSZ),
        ("arcp", Self::ARCP),
        ("contract", Self::CONTRACT),
        ("afn", Self::AFN),
        ("inbounds", Self::INBOUNDS.union(Self::NUSW)),
        ("nusw", Self::NUSW),
        ("nuw", Self::NUW),
        ("nsw", Self::NSW),
        ("exact", Self::EXACT),
        ("disjoint", Self::DISJOINT),
        ("nneg", Self::NNEG),
        ("samesign", Self::SAMESIGN),
        ("inalloca", Self::INALLOCA),
        ("swifterror", Self::SWIFTERROR),
    ];

    /// The flags that `word` sets.
    #[inline]
    pub fn from_word(word: &[u8]) -> Option<Self> {
        Self::WORDS.iter().find(|(name, _)| name.as_bytes() == word).map(|&(_, flags)| flags)
    }

    /// The words that LLVM prints for these flags.
    pub fn words(mut self) -> impl Iterator<Item = &'static str> {
        let mut words = Self::WORDS.iter();
        std::iter::from_fn(move || {
            let &(name, flags) =
                (!self.is_empty()).then(|| words.find(|(_, flags)| self.contains(*flags)))??;
            self -= flags;
            Some(name)
        })
    }
}

/// What the three kinds of call share.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Call {
    /// The function type that the callee is called with.
    pub signature: TypeId,
    /// The attributes at the call site.
    pub attrs: AttrListId,
    /// The operand bundles.
    pub bundles: BundlesId,
    /// The calling convention.
    pub convention: CallingConv,
    /// The tail-call marker.
    pub tail: Option<Tail>,
}

/// An operand bundle. Its inputs are operands of the call.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Bundle {
    /// Such as `deopt`.
    pub tag: Symbol,
    /// The number of inputs.
    pub inputs: u32,
}

/// An alignment, which is a power of two.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Align(u8);

impl Align {
    /// One byte.
    pub const ONE: Self = Self(0);

    /// `None` unless `bytes` is a power of two.
    pub fn from_bytes(bytes: u64) -> Option<Self> {
        bytes.is_power_of_two().then(|| Self(bytes.trailing_zeros() as u8))
    }

    /// The alignment in bytes.
    pub fn bytes(self) -> u64 {
        1 << self.0
    }
}

/// How a load or store reaches memory.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Access {
    /// The alignment of the address.
    pub align: Align,
    /// `None` unless it is atomic.
    pub atomic: Option<Atomic>,
}

/// How an atomic operation synchronises.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Atomic {
    /// The memory ordering.
    pub ordering: Ordering,
    /// The `syncscope`; empty for the whole system.
    pub scope: Symbol,
}

keywords! {
    /// An operation on two values of one type.
    pub enum BinaryOp {
        Add = "add", FAdd = "fadd", Sub = "sub", FSub = "fsub", Mul = "mul", FMul = "fmul",
        UDiv = "udiv", SDiv = "sdiv", FDiv = "fdiv", URem = "urem", SRem = "srem", FRem = "frem",
        Shl = "shl", LShr = "lshr", AShr = "ashr", And = "and", Or = "or", Xor = "xor",
    }

    /// A conversion.
    pub enum CastOp {
        Trunc = "trunc", ZExt = "zext", SExt = "sext", FPToUI = "fptoui", FPToSI = "fptosi",
        UIToFP = "uitofp", SIToFP = "sitofp", FPTrunc = "fptrunc", FPExt = "fpext",
        PtrToInt = "ptrtoint", PtrToAddr = "ptrtoaddr", IntToPtr = "inttoptr",
        BitCast = "bitcast", AddrSpaceCast = "addrspacecast",
    }

    /// The test of an `icmp`.
    pub enum IntPredicate {
        Eq = "eq", Ne = "ne", Ugt = "ugt", Uge = "uge", Ult = "ult", Ule = "ule",
        Sgt = "sgt", Sge = "sge", Slt = "slt", Sle = "sle",
    }

    /// The test of an `fcmp`.
    pub enum FloatPredicate {
        False = "false", Oeq = "oeq", Ogt = "ogt", Oge = "oge", Olt = "olt", Ole = "ole",
        One = "one", Ord = "ord", Uno = "uno", Ueq = "ueq", Ugt = "ugt", Uge = "uge",
        Ult = "ult", Ule = "ule", Une = "une", True = "true",
    }

    /// The operation of an `atomicrmw`.
    pub enum RmwOp {
        Xchg = "xchg", Add = "add", Sub = "sub", And = "and", Nand = "nand", Or = "or",
        Xor = "xor", Max = "max", Min = "min", UMax = "umax", UMin = "umin", FAdd = "fadd",
        FSub = "fsub", FMax = "fmax", FMin = "fmin", FMaximum = "fmaximum", FMinimum = "fminimum",
        UIncWrap = "uinc_wrap", UDecWrap = "udec_wrap", USubCond = "usub_cond",
        USubSat = "usub_sat",
    }

    /// An atomic memory ordering.
    pub enum Ordering {
        Unordered = "unordered", Monotonic = "monotonic", Acquire = "acquire",
        Release = "release", AcqRel = "acq_rel", SeqCst = "seq_cst",
    }

    /// A tail-call marker.
    pub enum Tail { May = "tail", Must = "musttail", Never = "notail" }
}

impl BinaryOp {
    /// Whether it works on floating-point values.
    pub fn is_float(self) -> bool {
        matches!(self, Self::FAdd | Self::FSub | Self::FMul | Self::FDiv | Self::FRem)
    }
}

impl RmwOp {
    /// Whether it works on floating-point values only.
    pub fn is_float(self) -> bool {
        (Self::FAdd..=Self::FMinimum).contains(&self)
    }
}
