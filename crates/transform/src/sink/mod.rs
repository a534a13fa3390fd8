//! Sinks what the predecessors of a block have in common, after `sinkCommonCodeFromPredecessors`
//! in LLVM 22's SimplifyCFG.
//!
//! A *join* has several predecessors, and its *arms* are those that end in an unconditional `br`.
//! An [`Attempt`] walks the arms backwards in lockstep. Each step is a [`Row`] of one *candidate*
//! from each arm, which either sinks or has a [`Refusal`]. [`apply`] acts on that same value, and
//! [`run`] repeats both until nothing changes.
//!
//! Invariant: the first arm's candidate survives, with its id and name. Every value that sinking
//! makes has a name, so the numbers of the text still tell the others apart.

mod apply;
mod aspect;
mod attempt;
mod cost;
mod duplicates;
mod earlier;
mod edit;
mod effects;
mod legality;
mod merge;
mod operand;
mod order;
mod pass;
mod proposal;
mod refusal;
mod remedy;
mod speculation;

pub use self::apply::apply;
pub use self::aspect::Aspect;
pub use self::attempt::{Attempt, End, Row, is_join, target_of};
pub use self::duplicates::{duplicate_phis, remove_duplicate_phis};
pub use self::earlier::EarlierStep;
pub use self::edit::{Change, Edit};
pub use self::merge::AttrPosition;
pub use self::order::{Llvm22, Reordering};
pub use self::pass::run;
pub use self::refusal::{Bar, Refusal, Unmergeable};
pub use self::remedy::Remedy;

use irlens_ir::{AttrKind, Context, Function, InstId, Prototype, Value};

use crate::query::intrinsic_name;

/// A function with what its ids refer to, for reading.
#[derive(Clone, Copy)]
struct Body<'a> {
    context: &'a Context,
    func: &'a Function,
}

impl<'a> Body<'a> {
    fn intrinsic(self, inst: InstId) -> &'static str {
        intrinsic_name(self.context, self.func, inst)
    }

    /// The caller's own attributes.
    fn prototype(self) -> &'a Prototype {
        self.func.prototype(self.context)
    }

    fn is_optnone(self) -> bool {
        let attrs = self.context[self.prototype().attrs].function;
        self.context.attributes.has(attrs, AttrKind::OptimizeNone)
    }

    /// Unlike `==`, this sees through values wrapped as metadata.
    fn is_same(self, a: Value, b: Value) -> bool {
        match (a, b) {
            (Value::Wrapped(a), Value::Wrapped(b)) => self.func[a] == self.func[b],
            _ => a == b,
        }
    }

    /// Whether operand `index` is not one value throughout `row`.
    fn differs(self, row: &[InstId], index: usize) -> bool {
        let first = self.func.operand(row[0], index);
        row[1..].iter().any(|&inst| !self.is_same(self.func.operand(inst, index), first))
    }
}
