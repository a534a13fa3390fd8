//! Descriptors that delete or change the instruction at the site.

use irlens_ir::{Flags, FloatPredicate, IntPredicate, Op, TypeId};

use super::site::Site;
use super::{Change, freedom};
use crate::split::Legality;

pub(super) fn delete(site: &mut Site) -> Option<Change> {
    let (context, func, inst) = (&*site.context, &*site.func, site.inst);
    let (op, ty, next) = (func[inst].op, func[inst].ty, func.next_inst(inst)?);
    // An instruction that a split may not move, or part from a neighbour, is there for a reason.
    let legality = Legality::new(context, func);
    let is_loose = [inst, next].into_iter().all(|it| legality.check_gap(it).is_ok());
    if !(op == Op::Phi || is_loose && legality.check_move(inst).is_ok())
        || !(ty == TypeId::VOID || freedom::is_usable(context, func, inst.into()))
        || !func.uses(inst).all(|slot| freedom::is_free(context, func, slot))
    {
        return None;
    }
    let is_used = func.uses(inst).next().is_some();
    let replacement = is_used.then(|| site.of_type(ty));
    if let Some(replacement) = replacement {
        // Not `replace_uses`: a debug record must say that the value is lost, not show another.
        for slot in site.func.uses(inst).collect::<Vec<_>>() {
            site.func.set_use(slot, replacement);
        }
    }
    let name = site.func.name(inst);
    site.func.erase(inst);
    Some(Change::Deleted { op, name, replacement })
}

/// Toggles a flag, or draws another predicate.
pub(super) fn modify(site: &mut Site) -> Option<Change> {
    if freedom::is_traced(site.context, site.func, site.inst) {
        return None;
    }
    let old = site.func[site.inst];
    let mut new = old;
    match old.op {
        Op::ICmp(_) if site.random.one_in(2) => {
            new.op = Op::ICmp(site.random.among(IntPredicate::ALL))
        }
        Op::FCmp(_) if site.random.one_in(2) => {
            new.op = Op::FCmp(site.random.among(FloatPredicate::ALL))
        }
        Op::Alloca(..) => return None,
        Op::Phi | Op::Select | Op::Call(_) if !site.context.types.takes_fast_math(old.ty) => {
            return None;
        }
        op => {
            let bits = (0..u32::BITS).map(|bit| Flags::from_bits_retain(1 << bit));
            new.flags ^=
                site.random.pick_from(bits.filter(|&flag| op.allowed_flags().contains(flag)))?;
            if new.flags.contains(Flags::INBOUNDS) {
                new.flags |= Flags::NUSW;
            }
        }
    }
    site.func[site.inst] = new;
    (new != old).then_some(Change::Modified(site.inst))
}

/// Replaces an operand with another value of its type.
pub(super) fn rewire(site: &mut Site) -> Option<Change> {
    let inst = site.inst;
    let slot = site.random.pick_from(freedom::slots(site.func, inst))?;
    if !freedom::is_free(site.context, site.func, slot) {
        return None;
    }
    let (old, incoming) = (site.func[slot].value, site.func[slot].incoming);
    // A phi reads its operand at the end of a predecessor, and the same one on each edge from it.
    let mut changed = vec![slot];
    if let Some(from) = incoming {
        site.move_to(site.func.terminator(from));
        changed = freedom::slots(site.func, inst)
            .filter(|&it| site.func[it].incoming == incoming)
            .collect();
    }
    let new = site.of_type(site.type_of(old));
    (new != old).then(|| {
        changed.into_iter().for_each(|slot| site.func.set_use(slot, new));
        Change::Rewired { inst, old }
    })
}
