//! Which operands a phi may stand for, after LLVM's `canReplaceOperandWithVariable`.
//!
//! LLVM 22 asks only the first candidate. Here every candidate is asked, as LLVM does since
//! llvm-project PR 217372, except by the two rules that are only about cost.

use irlens_ir::{AttrKind, BinaryOp, InstId, Op, TypeId};

use super::attempt::Rules;
use super::{Bar, Body, Refusal, Row};
use crate::query::is_swift_error;

/// Whether each operand that differs in `row` may become a phi.
pub(super) fn check_phis(body: Body, row: &Row, rules: Rules) -> Result<(), Refusal> {
    let asked = if rules == Rules::Sound { &row.insts[..] } else { &row.insts[..1] };
    for index in row.differing.iter().map(|operand| operand.index) {
        let applies = |bar: &Bar| rules == Rules::Sound || *bar != Bar::StackSlot;
        let hard = |&inst: &InstId| Some((inst, hard_bar(body, inst, index).filter(applies)?));
        let soft = || Some((row.insts[0], cost_bar(body, row.insts[0], index)?));
        if let Some((inst, bar)) = asked.iter().find_map(hard).or_else(soft) {
            return Err(Refusal::Operand { index, inst, bar });
        }
    }
    Ok(())
}

/// Why operand `index` of `inst` has to stay what it is.
pub(super) fn hard_bar(body: Body, inst: InstId, index: usize) -> Option<Bar> {
    let Body { context, func } = body;
    let operand = func.operand(inst, index);
    let ty = func.type_of(context, operand);
    if ty == TypeId::METADATA || context.types.is_token_like(ty) {
        return Some(Bar::Token);
    }
    if is_swift_error(context, func, operand) {
        return Some(Bar::SwiftError);
    }
    match (body.intrinsic(inst), index) {
        ("llvm.lifetime.start" | "llvm.lifetime.end", _) => return Some(Bar::Lifetime),
        ("llvm.gcroot", 0) | ("llvm.stackprotector", 1) => return Some(Bar::StackSlot),
        _ => {}
    }
    operand.as_const()?;
    match func.call_site(context, inst) {
        Some(site) if index >= site.args.len() => Some(Bar::BundleConstant),
        Some(site) => site.param_attr(index, AttrKind::ImmArg).map(|_| Bar::Immediate),
        None => index_bar(body, inst, index),
    }
}

/// Why operand `index` of `inst` is cheaper left a constant.
pub(super) fn cost_bar(body: Body, inst: InstId, index: usize) -> Option<Bar> {
    use BinaryOp::{SDiv, SRem, UDiv, URem};
    let Body { context, func } = body;
    func.operand(inst, index).as_const()?;
    if let Op::Binary(UDiv | SDiv | URem | SRem) = func[inst].op {
        return (index == 1).then_some(Bar::ConstantDivisor);
    }
    let (callee, _) = func.call_site(context, inst)?.function()?;
    context.name(context[callee].name).starts_with(b"llvm.").then_some(Bar::IntrinsicConstant)
}

/// LLVM pins every constant index of a `getelementptr` from the first struct field on.
fn index_bar(body: Body, gep: InstId, index: usize) -> Option<Bar> {
    let Body { context, func } = body;
    let Op::Gep(mut outer) = func[gep].op else { return None };
    let mut bar = None;
    for step in 2..=index {
        let is_field = context.types.struct_body(outer).is_some();
        bar = if is_field { Some(Bar::FieldIndex) } else { bar.and(Some(Bar::IndexAfterField)) };
        outer = context.gep_step(outer, func.operand(gep, step).as_const())?;
    }
    bar
}
