//! Why a row stays where it is.

use irlens_ir::{AttrKind, BlockId, GlobalId, InstId, Value};

use super::Aspect;

/// The rule that stops a row. `other` is always a candidate that disagrees with the first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Refusal {
    /// A phi, a pad, an `alloca` or the source of a token means something only where it is.
    PinnedKind {
        /// The candidate of that kind.
        inst: InstId,
    },
    /// The join is one of its own arms, so sinking would rotate it for ever.
    SelfLoop,
    /// A call asks not to be merged, or cannot be.
    UnmergeableCall {
        /// The call.
        inst: InstId,
        /// What is special about it.
        cause: Unmergeable,
    },
    /// A direct call never becomes an indirect one.
    DifferentCallee {
        /// The call of something else.
        other: InstId,
    },
    /// No one instruction does what both candidates do.
    DifferentOperation {
        /// The candidate that does something else.
        other: InstId,
        /// What the first candidate has, and what `other` has instead.
        aspects: [Aspect; 2],
    },
    /// Merging would lose memory model relaxation annotations.
    MmraMismatch {
        /// The candidate with other tags.
        other: InstId,
    },
    /// One instruction cannot stand in for copies with different numbers of uses.
    UseCount {
        /// The candidate with more or fewer uses.
        other: InstId,
    },
    /// A user of the first candidate would not be served by the merged instruction.
    InconsistentUse {
        /// The user.
        user: InstId,
        /// An arm from which the user takes something other than its candidate, and that value.
        /// `None` if the user is neither a phi of the join nor a candidate below.
        mismatch: Option<(BlockId, Value)>,
    },
    /// An operand differs, and no phi may stand for it.
    Operand {
        /// Which operand.
        index: usize,
        /// The candidate whose operand must stay as it is.
        inst: InstId,
        /// Why it must.
        bar: Bar,
    },
    /// The block that would receive the code would take a cycle's header away from its heart.
    ConvergenceHeart {
        /// The call of `llvm.experimental.convergence.loop`.
        heart: InstId,
    },
    /// The row would sink, but `opt` runs no optimisation on its function.
    OptNone,
    /// The row needs more than one phi.
    TooManyPhis,
    /// A load or store would be parted from the `getelementptr` that gives its address.
    GepAddress {
        /// The address operand.
        index: usize,
        /// One of its values that is a `getelementptr`.
        gep: Value,
    },
    /// The code needs a block of its own, and none of it is unsafe to speculate.
    OnlySpeculatable,
    /// The row is legal, but one below it stays.
    Blocked {
        /// The nearest row below that has a cause of its own.
        by: usize,
    },
}

/// What keeps a call from being merged.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unmergeable {
    /// A phi might not meet the constraints of inline assembly.
    InlineAsm,
    /// `nomerge` or `convergent`, with the callee if that is where it stands.
    Attribute(AttrKind, Option<GlobalId>),
}

/// What keeps an operand from becoming a phi.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bar {
    /// Its type has no phis: it is a token or like one, or metadata.
    Token,
    /// It is a `swifterror` slot.
    SwiftError,
    /// It is the pointer of a lifetime marker.
    Lifetime,
    /// It is the stack slot of `llvm.gcroot` or `llvm.stackprotector`.
    StackSlot,
    /// It is a constant in an operand bundle.
    BundleConstant,
    /// It is an `immarg` argument.
    Immediate,
    /// It is a constant index that selects a struct's field.
    FieldIndex,
    /// It is a constant index that comes after one that selects a field.
    IndexAfterField,
    /// It is a constant divisor, which is only a matter of cost.
    ConstantDivisor,
    /// It is any other constant argument of an intrinsic, which is only a matter of cost.
    IntrinsicConstant,
}

impl Refusal {
    /// The name of every rule, those of legality first.
    pub const RULES: [&str; 22] = [
        "pinned-kind",
        "self-loop",
        "unmergeable-call",
        "different-callee",
        "different-operation",
        "mmra-mismatch",
        "use-count",
        "inconsistent-use",
        "token-operand",
        "swifterror-operand",
        "lifetime-operand",
        "stack-slot-operand",
        "constant-bundle-operand",
        "gep-struct-index",
        "constant-divisor",
        "constant-intrinsic-argument",
        "convergence-heart",
        "optnone",
        "too-many-phis",
        "gep-address",
        "only-speculatable",
        "blocked-below",
    ];

    /// The rule's stable name.
    pub fn rule(self) -> &'static str {
        match self {
            Self::PinnedKind { .. } => "pinned-kind",
            Self::SelfLoop => "self-loop",
            Self::UnmergeableCall { .. } => "unmergeable-call",
            Self::DifferentCallee { .. } => "different-callee",
            Self::DifferentOperation { .. } => "different-operation",
            Self::MmraMismatch { .. } => "mmra-mismatch",
            Self::UseCount { .. } => "use-count",
            Self::InconsistentUse { .. } => "inconsistent-use",
            Self::Operand { bar, .. } => match bar {
                Bar::Token => "token-operand",
                Bar::SwiftError => "swifterror-operand",
                Bar::Lifetime => "lifetime-operand",
                Bar::StackSlot => "stack-slot-operand",
                Bar::BundleConstant => "constant-bundle-operand",
                Bar::FieldIndex | Bar::IndexAfterField => "gep-struct-index",
                Bar::ConstantDivisor => "constant-divisor",
                Bar::Immediate | Bar::IntrinsicConstant => "constant-intrinsic-argument",
            },
            Self::ConvergenceHeart { .. } => "convergence-heart",
            Self::OptNone => "optnone",
            Self::TooManyPhis => "too-many-phis",
            Self::GepAddress { .. } => "gep-address",
            Self::OnlySpeculatable => "only-speculatable",
            Self::Blocked { .. } => "blocked-below",
        }
    }

    /// Whether the row is legal, and merely loses on cost.
    pub fn is_unprofitable(self) -> bool {
        matches!(
            self,
            Self::TooManyPhis
                | Self::GepAddress { .. }
                | Self::OnlySpeculatable
                | Self::Blocked { .. }
        )
    }
}
