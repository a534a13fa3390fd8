//! Edits of instructions and their operands.

use std::iter::successors;

use foldhash::HashMap;
use irlens_ir::{AttrKind, ConstKind, Context, Function, InstId, Module, Op, UseId, Value};

use super::Sites;
use super::fillers::{discard, simplify};
use super::mend::Mender;
use super::signatures::{Reshaping, add_parameter, reshape};
use crate::mutate::freedom::{is_usable, slots};
use crate::sink::target_of;

/// How many values are searched for one that can take an instruction's place.
const ANCESTORS: usize = 32;

/// Deletes instructions, and gives their users constants.
pub(super) fn instructions(module: &mut Module, sites: &mut Sites) {
    for func in module.functions.values_mut() {
        for inst in sites.choose::<_, Vec<_>>(func.all_insts().filter(|&it| is_loose(func, it))) {
            discard(&mut module.context, func, inst);
        }
    }
}

/// Deletes one instruction from each arm of a join, all equally far from the branches. What sinking
/// makes of the rows above then stays the same.
pub(super) fn rows(module: &mut Module, sites: &mut Sites) {
    for func in module.functions.values_mut() {
        let rows = func.blocks().flat_map(|join| {
            let arms = func.predecessors(join).filter(|&arm| target_of(func, arm).is_some());
            let branches: Vec<_> = arms.map(|arm| func.terminator(arm)).collect();
            let above = |row: &Vec<InstId>| {
                row.iter().map(|&it| func.prev_inst(it).filter(|&it| is_loose(func, it))).collect()
            };
            successors(Some(branches).filter(|arms| arms.len() > 1), above).skip(1)
        });
        for inst in sites.choose::<_, Vec<_>>(rows).concat() {
            discard(&mut module.context, func, inst);
        }
    }
}

/// Replaces instructions with a value of their type that they are computed from.
pub(super) fn forward(module: &mut Module, sites: &mut Sites) {
    let Module { context, functions } = module;
    for func in functions.values_mut() {
        let used = func.all_insts().filter(|&inst| is_replaceable(context, func, inst));
        let pairs = used.flat_map(|inst| {
            let sources = func.operands(inst).take(3).enumerate();
            let found = sources.filter(|&(_, it)| source(context, func, inst, it).is_some());
            found.map(move |(index, _)| (inst, index)).collect::<Vec<_>>()
        });
        let chosen: Vec<_> = sites.choose(pairs);
        if chosen.is_empty() {
            continue;
        }
        let mender = Mender::before_edit(func);
        for (inst, index) in chosen {
            if func.has_inst(inst)
                && let Some(value) = source(context, func, inst, func.operand(inst, index))
            {
                func.replace_uses(inst.into(), value);
                func.erase(inst);
            }
        }
        mender.mend(context, func);
    }
}

/// The nearest value with the type of `inst` among `operand` and what that is computed from.
fn source(context: &Context, func: &Function, inst: InstId, operand: Value) -> Option<Value> {
    let mut found = vec![operand];
    for next in 0..ANCESTORS {
        let value = *found.get(next)?;
        let is_plain = value.as_const().is_some_and(|constant| context[constant].is_zero());
        if value != inst.into() && !is_plain && func.type_of(context, value) == func[inst].ty {
            return Some(value);
        }
        let above = value.as_inst().into_iter().flat_map(|it| func.operands(it).take(ANCESTORS));
        found.extend(above.filter(|value| matches!(value, Value::Inst(_) | Value::Arg(_))));
    }
    None
}

/// Replaces instructions with new parameters, of which nothing is known.
pub(super) fn parameters(module: &mut Module, sites: &mut Sites) {
    let (Module { context, functions }, mut plans) = (&mut *module, HashMap::default());
    for func in functions.values_mut() {
        let used = func.all_insts().filter(|&inst| is_replaceable(context, func, inst));
        for inst in sites.choose::<_, Vec<_>>(used) {
            let plan: &mut Reshaping = plans.entry(func.global).or_default();
            let parameter = add_parameter(func, plan, func[inst].ty);
            func.clear_name(inst).into_iter().for_each(|name| func.set_free_name(parameter, name));
            func.replace_uses(inst.into(), parameter);
            func.erase(inst);
        }
    }
    reshape(module, &plans);
}

/// Replaces operands with constants. Numbers stay, as they are no larger than zero.
pub(super) fn operands(module: &mut Module, sites: &mut Sites) {
    let Module { context, functions } = module;
    for func in functions.values_mut() {
        let simplifiable = all_slots(func).filter(|&slot| is_simplifiable(context, func, slot));
        for slot in sites.choose::<_, Vec<_>>(simplifiable) {
            simplify(context, func, slot);
        }
    }
}

/// Has branches test a new parameter. That frees what they tested, and LLVM cannot fold them.
pub(super) fn conditions(module: &mut Module, sites: &mut Sites) {
    fill_with_parameters(module, sites, |_, func, slot| {
        is_condition(func, slot) && !matches!(func[slot].value, Value::Arg(_))
    });
}

/// Has what goes through a null pointer use a new parameter, or LLVM would delete it.
pub(super) fn null_addresses(module: &mut Module, sites: &mut Sites) {
    fill_with_parameters(module, sites, |context, func, slot| {
        is_address(func, slot)
            && func[slot].value.as_const().is_some_and(|it| context[it].is_zero())
    });
}

fn fill_with_parameters(
    module: &mut Module,
    sites: &mut Sites,
    is_site: fn(&Context, &Function, UseId) -> bool,
) {
    let (Module { context, functions }, mut plans) = (&mut *module, HashMap::default());
    for func in functions.values_mut() {
        let found = all_slots(func).filter(|&slot| is_site(context, func, slot));
        // Two tests of one value stay alike.
        let mut made = HashMap::default();
        for slot in sites.choose::<_, Vec<_>>(found) {
            let (old, plan) = (func[slot].value, plans.entry(func.global).or_default());
            let ty = func.type_of(context, old);
            let shared = made.get(&old).copied().filter(|_| old.as_inst().is_some());
            let parameter = shared.unwrap_or_else(|| add_parameter(func, plan, ty));
            made.insert(old, parameter);
            func.set_use(slot, parameter);
        }
    }
    reshape(module, &plans);
}

pub(super) fn all_slots(func: &Function) -> impl Iterator<Item = UseId> {
    func.all_insts().flat_map(|inst| slots(func, inst))
}

fn is_loose(func: &Function, inst: InstId) -> bool {
    let op = func[inst].op;
    // A `landingpad` can go once nothing unwinds to it.
    !op.is_terminator() && (!op.is_pad() || func.predecessors(func.block_of(inst)).next().is_none())
}

fn is_replaceable(context: &Context, func: &Function, inst: InstId) -> bool {
    is_loose(func, inst)
        && func.uses(inst).next().is_some()
        && is_usable(context, func, inst.into())
}

fn is_condition(func: &Function, slot: UseId) -> bool {
    matches!(func[func[slot].user].op, Op::Br | Op::Switch)
        && func.operand_index(slot) == 0
        && func[slot].value.as_block().is_none()
}

fn is_address(func: &Function, slot: UseId) -> bool {
    let user = func[slot].user;
    let index = match func[user].op {
        Op::Load(_) | Op::AtomicRmw(..) | Op::CmpXchg(..) | Op::IndirectBr => 0,
        Op::Store(_) => 1,
        Op::Call(_) | Op::Invoke(_) => func.operand_slots(user).len() - 1,
        _ => return false,
    };
    func.operand_index(slot) == index
}

fn is_simplifiable(context: &Context, func: &Function, slot: UseId) -> bool {
    let (user, value, index) = (func[slot].user, func[slot].value, func.operand_index(slot));
    let is_worthwhile = match value {
        Value::Arg(_) => !is_condition(func, slot) && !is_address(func, slot),
        Value::Inst(_) => true,
        Value::Const(constant) => {
            use ConstKind::{Float, Int, Poison, Splat, Undef, Zero};
            !matches!(context[constant].kind, Int(_) | Float(_) | Zero | Undef | Poison | Splat(_))
        }
        _ => false,
    };
    let is_fixed = func.call_site(context, user).is_some_and(|call| {
        (value.as_const().is_some() && is_address(func, slot))
            || call.param_attr(index, AttrKind::ImmArg).is_some()
    });
    is_worthwhile && !is_fixed && is_usable(context, func, value)
}
