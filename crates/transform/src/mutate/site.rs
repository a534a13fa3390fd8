//! The place of a step, and the values that are available there.

use std::iter::successors;

use irlens_ir::{Context, Function, InsertAt, Inst, InstId, Op, TypeId, Value};
use smallvec::SmallVec;

use super::constants::{self, Class};
use super::outline::Outline;
use super::random::Random;
use super::{Change, freedom};
use crate::split::Legality;

/// How many instructions a step looks back for operands, or ahead for a user. A bound keeps its
/// cost apart from the size of the function.
const REACH: usize = 24;

pub(super) type Operands = SmallVec<[Value; 4]>;

/// The instruction that was drawn, with all that a descriptor needs to work there.
pub(super) struct Site<'a> {
    pub(super) context: &'a mut Context,
    pub(super) func: &'a mut Function,
    pub(super) random: &'a mut Random,
    pub(super) inst: InstId,
    pub(super) outline: &'a mut Outline,
    /// The values that dominate `inst` and that anything may use. Found on first need.
    pool: Option<SmallVec<[(Value, TypeId); 32]>>,
}

impl<'a> Site<'a> {
    pub(super) fn new(
        context: &'a mut Context,
        func: &'a mut Function,
        random: &'a mut Random,
        outline: &'a mut Outline,
        inst: InstId,
    ) -> Self {
        Self { context, func, random, inst, outline, pool: None }
    }

    /// Goes on with the values that are available at `inst`.
    pub(super) fn move_to(&mut self, inst: InstId) {
        (self.inst, self.pool) = (inst, None);
    }

    /// Whether an instruction may go before the site. Where a block cannot be cut for want of a
    /// gap, nothing else fits either.
    pub(super) fn has_room(&self) -> bool {
        self.func[self.inst].op != Op::Phi
            && Legality::new(self.context, self.func).check_gap(self.inst).is_ok()
    }

    pub(super) fn type_of(&self, value: Value) -> TypeId {
        self.func.type_of(self.context, value)
    }

    /// An available value whose type `fits`.
    pub(super) fn find(&mut self, fits: impl Fn(&Context, TypeId) -> bool) -> Option<Value> {
        if self.pool.is_none() {
            self.pool = Some(self.available().collect());
        }
        let candidates = self.pool.iter().flatten().filter(|(_, ty)| fits(self.context, *ty));
        self.random.pick_from(candidates).map(|&(value, _)| value)
    }

    /// A value of `class` and its type: mostly an available one, else a constant, which may bring
    /// in a type that the function lacks.
    pub(super) fn source(&mut self, class: Class) -> (Value, TypeId) {
        let fits = |context: &Context, ty| class.contains(&context.types, ty);
        let found = (!self.random.one_in(6)).then(|| self.find(fits));
        let value = found.flatten().unwrap_or_else(|| {
            let ty = self.stock_type(class);
            self.constant(ty)
        });
        (value, self.type_of(value))
    }

    /// A value of type `ty`: mostly an available one, else a constant.
    pub(super) fn of_type(&mut self, ty: TypeId) -> Value {
        let found = (!self.random.one_in(4)).then(|| self.find(|_, other| other == ty));
        found.flatten().unwrap_or_else(|| self.constant(ty))
    }

    pub(super) fn stock_type(&mut self, class: Class) -> TypeId {
        class.stock_type(&mut self.context.types, self.random)
    }

    fn constant(&mut self, ty: TypeId) -> Value {
        constants::constant(self.context, self.random, ty).into()
    }

    /// Puts a new instruction before the site, and gives its result to a later one if it can.
    pub(super) fn insert(&mut self, inst: Inst, operands: &[Value]) -> Change {
        let debug_loc = self.func[self.inst].debug_loc;
        let new = self.func.new_inst(Inst { debug_loc, ..inst }, operands);
        self.func.insert(new, InsertAt::Before(self.inst));
        if inst.ty == TypeId::VOID {
            return Change::Inserted { inst: new, user: None };
        }
        // With a name, it does not renumber the values after it.
        self.func.set_name(&mut self.context.symbols, new, b"m");

        let (context, func) = (&*self.context, &*self.func);
        let later = successors(Some(self.inst), |&inst| func.next_inst(inst)).take(REACH);
        let slots = later.flat_map(|user| freedom::slots(func, user));
        let fitting = slots.filter(|&slot| func.type_of(context, func[slot].value) == inst.ty);
        let slot =
            self.random.pick_from(fitting).filter(|&slot| freedom::is_free(context, func, slot));
        if let Some(slot) = slot {
            self.func.set_use(slot, new.into());
        }
        Change::Inserted { inst: new, user: slot.map(|slot| self.func[slot].user) }
    }

    /// The nearest instructions that dominate the site, then the arguments. Terminators are left
    /// out, since the result of an `invoke` does not reach all its successors.
    fn available(&self) -> impl Iterator<Item = (Value, TypeId)> {
        let (context, func) = (&*self.context, &*self.func);
        let home = func.block_of(self.inst);
        let previous = move |&inst: &InstId| {
            func.prev_inst(inst).or_else(|| {
                let above = self.outline.above(func, func.block_of(inst));
                above.filter(|&block| block != home).map(|block| func.terminator(block))
            })
        };
        let insts = successors(previous(&self.inst), previous).take(REACH);
        let results = insts.filter(|&inst| !func[inst].op.is_terminator()).map(Value::Inst);
        let values = results.chain(func.args().take(REACH).map(Value::Arg));
        let usable = values.filter(|&value| freedom::is_usable(context, func, value));
        usable.map(|value| (value, func.type_of(context, value)))
    }
}
