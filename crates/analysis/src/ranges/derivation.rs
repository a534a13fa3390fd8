//! How an answer came about.

use std::ops::Index;

use cranelift_entity::PrimaryMap;
use irlens_ir::{BlockId, InstId, Value};
use smallvec::SmallVec;

use super::Known;

irlens_ir::ids! {
    /// A [`Step`] of one [`Derivation`].
    pub struct StepId;
}

/// Where a value is looked at.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Site {
    /// At the terminator of a block.
    Block(BlockId),
    /// At an instruction.
    Inst(InstId),
    /// On the way from the first block to the second.
    Edge(BlockId, BlockId),
}

/// The steps that led to an answer. Blocks that a value merely passes through have none, and a
/// step may serve several others.
pub struct Derivation {
    pub(super) steps: PrimaryMap<StepId, Step>,
    /// The step that gives the answer.
    pub conclusion: StepId,
}

/// One thing that was learnt.
#[derive(Clone, Debug)]
pub struct Step {
    /// What it is about.
    pub value: Value,
    /// Where it holds.
    pub site: Site,
    /// What holds.
    pub known: Known,
    /// How that follows from the inputs.
    pub rule: Rule,
    /// Earlier steps.
    pub inputs: SmallVec<[StepId; 2]>,
}

/// Why a [`Step`] holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rule {
    /// The value is a constant.
    Constant,
    /// A `range` attribute or `!range` says so.
    Declared,
    /// Its instruction computes it from the inputs.
    Computed,
    /// As `Computed`, but once for each constant arm of this `select`, the other operand.
    ComputedPerArm(Value),
    /// It is one of the inputs: an arm of a `select`, a lane, or a field.
    Chosen,
    /// The inputs are what arrives on each edge. The first that could be anything is the last.
    Merged,
    /// The input reaches this edge unchanged.
    Arrives,
    /// This condition has this result here. The input, if any, bounds its other side.
    Tested(Value, bool),
    /// These are the cases of the `switch` that take the edge.
    Cases,
    /// All inputs hold.
    Both,
    /// One of the inputs holds.
    Either,
    /// This `llvm.assume` or guard lets control pass only if the input holds.
    Assumed(InstId),
    /// This instruction would be undefined for a null pointer.
    Dereferenced(InstId),
    /// The pointer's definition rules out null.
    NeverNull,
    /// The value is a compare, and the inputs are its operands.
    Compared,
    /// The value is a compare, and has the same result for the input of each incoming edge.
    ComparedOnEdges,
    /// Nothing is known.
    Lost(Loss),
}

/// Where knowledge ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Loss {
    /// A parameter without a `range`.
    Argument,
    /// A load without `!range`.
    Load,
    /// A call without a `range`.
    Call,
    /// Another instruction that LazyValueInfo does not look into.
    Opaque,
    /// The value was needed to work out itself.
    Cycle,
    /// The operands are bounded, but the result may wrap.
    Wrap,
    /// The inputs are bounded, but nothing in the lattice covers them all or their results.
    Spread,
    /// The value may be `undef`.
    Undef,
    /// The solver gave up after [`STEP_LIMIT`](super::STEP_LIMIT) steps.
    StepLimit,
}

impl Index<StepId> for Derivation {
    type Output = Step;

    fn index(&self, id: StepId) -> &Step {
        &self.steps[id]
    }
}

impl Derivation {
    /// The first place where knowledge was lost on the way to `from`, if that says nothing.
    pub fn loss(&self, from: StepId) -> Option<(&Step, Loss)> {
        let is_blank = |step: &&Step| match &step.known {
            Known::Anything | Known::Undef => true,
            Known::RangeOrUndef(range) => range.as_single().is_none(),
            _ => false,
        };
        let mut step = Some(&self[from]).filter(is_blank)?;
        // Ends because inputs are earlier steps.
        while let Some(input) = step.inputs.iter().map(|&id| &self[id]).find(is_blank) {
            step = input;
        }
        let loss = match step.rule {
            Rule::Lost(loss) => loss,
            _ if !step.known.is_anything() => Loss::Undef,
            Rule::Computed | Rule::ComputedPerArm(_) => Loss::Wrap,
            _ => Loss::Spread,
        };
        Some((step, loss))
    }
}
