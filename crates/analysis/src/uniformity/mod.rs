//! Which values can differ between the threads of a GPU wave, and why.
//!
//! Divergence starts at the target's sources (`target`) and spreads to users (`spread`). A branch
//! on a divergent value spreads it further, to where its paths meet and out of cycles (`control`).
//! The answers are those of LLVM 22's `UniformityAnalysis`, except where that calls a value uniform
//! which is not: see [`Mode::Llvm22`].

mod cause;
mod control;
mod oversight;
mod spread;
mod target;

use cranelift_entity::SecondaryMap;
use irlens_ir::{ArgId, BlockId, Context, Function, InstId, Value};

pub use self::cause::{Cause, Source};
use self::control::Control;
pub use self::control::Effect;
pub use self::oversight::Oversight;
pub use self::target::Gpu;
use crate::{CycleId, CycleInfo};

/// Where divergence starts.
#[derive(Clone, Debug, Default)]
pub struct Seeds {
    /// The target whose sources of divergence count.
    pub gpu: Option<Gpu>,
    /// Arguments and instructions to take as divergent besides.
    pub marked: Vec<Value>,
}

/// How divergence is spread.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    /// Breadth first, so that every chain of causes is a shortest one.
    Explain,
    /// In LLVM's order, on which its lists of irreducible cycles depend.
    Print,
    /// As LLVM 22 does, with every [`Oversight`]. It gives up where that takes long.
    Llvm22,
    /// Likewise, but without this oversight and those before it.
    Repaired(Oversight),
}

/// The divergent values and branches of a function that has passed the verifier.
pub struct Uniformity<'a> {
    cycles: &'a CycleInfo<'a>,
    args: SecondaryMap<ArgId, Option<Cause>>,
    insts: SecondaryMap<InstId, Option<Cause>>,
    /// Each effect that is new when found, with the branch that has it.
    effects: Vec<(Effect, InstId)>,
    /// The cycles with a divergent exit, each with whether it was not assumed divergent by then.
    left_cycles: Vec<(CycleId, bool)>,
    is_complete: bool,
}

impl<'a> Uniformity<'a> {
    /// Analyses the function of `cycles`.
    pub fn new(context: &Context, cycles: &'a CycleInfo<'a>, seeds: &Seeds, mode: Mode) -> Self {
        spread::spread(context, cycles, seeds, mode)
    }

    /// The function's cycles.
    pub fn cycles(&self) -> &'a CycleInfo<'a> {
        self.cycles
    }

    /// The function that was analysed.
    pub fn function(&self) -> &'a Function {
        self.cycles.function()
    }

    /// False only if a model of LLVM gave up.
    pub fn is_complete(&self) -> bool {
        self.is_complete
    }

    /// Why `value` is divergent; `None` if it is uniform. Instructions without a result count too.
    #[inline]
    pub fn cause(&self, value: impl Into<Value>) -> Option<Cause> {
        match value.into() {
            Value::Arg(arg) => self.args[arg],
            Value::Inst(inst) => self.insts[inst],
            _ => None,
        }
    }

    /// Whether threads that run together can see different values.
    #[inline]
    pub fn is_divergent(&self, value: impl Into<Value>) -> bool {
        self.cause(value).is_some()
    }

    /// `value` and what makes it divergent, step by step back to a source.
    pub fn chain(&self, value: Value) -> impl Iterator<Item = (Value, Cause)> {
        let step = |value| Some((value, self.cause(value)?));
        std::iter::successors(step(value), move |(_, cause)| step(cause.previous()?))
    }

    /// All joins, divergent exits and cycles assumed divergent, each with one branch behind it.
    pub fn effects(&self) -> &[(Effect, InstId)] {
        &self.effects
    }

    /// What the terminator of `block` would bring about if it alone were divergent.
    pub fn effects_of(&self, block: BlockId) -> Vec<Effect> {
        Control::new(self.cycles, Mode::Explain).diverge(block)
    }

    pub(crate) fn left_cycles(&self) -> &[(CycleId, bool)] {
        &self.left_cycles
    }
}
