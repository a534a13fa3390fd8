//! A seeded mutator in the spirit of LLVM's FuzzMutate, which keeps valid IR valid.
//!
//! A step draws an instruction and a weighted descriptor, and draws again if that descriptor has
//! nothing to do there. Each descriptor knows the rules that its change could break, so nothing is
//! verified or undone. No global and no declaration is added: only bodies change.

mod aggregates;
mod arithmetic;
mod calls;
mod constants;
mod descriptors;
mod edits;
pub(crate) mod freedom;
mod memory;
mod outline;
mod random;
mod site;
mod splits;

use foldhash::HashMap;
use irlens_ir::{BlockId, Context, Function, GlobalId, InstId, Op, Symbol, Value};

pub use self::descriptors::Family;
use self::outline::Outline;
use self::random::Random;
use self::site::Site;
use crate::split::Split;

/// One mutation. Its ids hold until the next.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Step {
    /// The descriptor that was drawn.
    pub family: Family,
    /// The block that it was drawn for.
    pub block: BlockId,
    /// What it did.
    pub change: Change,
}

/// What a step did.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Change {
    /// It added an instruction.
    Inserted {
        /// The instruction.
        inst: InstId,
        /// A later one that now takes its result.
        user: Option<InstId>,
    },
    /// It deleted an instruction.
    Deleted {
        /// What the instruction did.
        op: Op,
        /// Its name, if it had one.
        name: Option<Symbol>,
        /// What its users take instead, if it had any.
        replacement: Option<Value>,
    },
    /// It changed a flag or the predicate of this instruction.
    Modified(InstId),
    /// It replaced an operand.
    Rewired {
        /// The instruction.
        inst: InstId,
        /// The operand that it had.
        old: Value,
    },
    /// It split a block.
    Split {
        /// The split.
        split: Split,
        /// The block that this added.
        new: BlockId,
    },
}

/// A sequence of mutations, which depends only on the seed and the module.
///
/// It remembers dominators, so nothing else may edit a function between two of its steps.
pub struct Mutator {
    random: Random,
    outlines: HashMap<GlobalId, Outline>,
}

impl Mutator {
    /// The sequence for `seed`.
    pub fn new(seed: u64) -> Self {
        Self { random: Random::new(seed), outlines: HashMap::default() }
    }

    /// Draws one of `functions` for the next step; `None` if there are none. A choice of one draws
    /// nothing, so a function's mutants are the same whether or not the caller asks.
    pub fn choose<T: Copy>(&mut self, functions: &[T]) -> Option<T> {
        if let [only] = functions { Some(*only) } else { self.random.pick(functions) }
    }

    /// Makes one change to `func`, which must be valid.
    pub fn step(&mut self, context: &mut Context, func: &mut Function) -> Step {
        let outline = self.outlines.entry(func.global).or_insert_with(|| Outline::of(func));
        // This ends, since arithmetic on constants fits at the top of any entry block.
        loop {
            let inst = InstId::at(self.random.below(func.inst_ids().len()));
            if !func.has_inst(inst) {
                continue;
            }
            let block = func.block_of(inst);
            let descriptor = descriptors::draw(&mut self.random);
            let mut site = Site::new(context, func, &mut self.random, outline, inst);
            if let Some(change) = descriptor.apply(&mut site) {
                return Step { family: descriptor.family, block, change };
            }
        }
    }
}
