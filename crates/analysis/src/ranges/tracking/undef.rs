//! Whether a value is free of `undef`, after LLVM's `isGuaranteedNotToBeUndef`.

use irlens_ir::{AttrKind, CastOp, ConstKind, InstId, MdKind, Op, Value};

use super::{MAX_DEPTH, Tracker, always_continues};
use crate::ranges::Operation;
use crate::ranges::body::Body;

/// How many instructions are searched for a use that forbids `undef`.
pub(super) const MAX_SCAN: usize = 31;

/// Attributes that make passing or returning `undef` undefined.
const FORBIDDING: [AttrKind; 3] =
    [AttrKind::NoUndef, AttrKind::Dereferenceable, AttrKind::DereferenceableOrNull];

impl Tracker<'_> {
    pub fn is_never_undef(&self, value: Value) -> bool {
        self.is_defined(value, 0)
    }

    fn is_defined(&self, value: Value, depth: u32) -> bool {
        let body @ Body { context, function } = self.body;
        if depth == MAX_DEPTH {
            return false;
        }
        if let Some(&answer) = self.defined.borrow().get(&(value, depth)) {
            return answer;
        }
        let answer = match value {
            Value::Const(id) => {
                let mut parts = context[id].operands().iter();
                context[id].kind != ConstKind::Undef
                    && parts.all(|&part| self.is_defined(part.into(), depth + 1))
            }
            _ if is_vouched_for(body, value) => true,
            Value::Inst(inst) => {
                // A phi that takes its own value gains nothing by it.
                let mut others = function.operands(inst).filter(|&it| it != value);
                keeps_defined(body, inst) && others.all(|it| self.is_defined(it, depth + 1))
            }
            _ => false,
        };
        self.defined.borrow_mut().insert((value, depth), answer);
        answer
    }
}

/// Whether `value` is neither `undef` nor poison, whatever its operands are.
pub(in crate::ranges) fn is_vouched_for(body: Body, value: Value) -> bool {
    let (context, function) = (body.context, body.function);
    match value {
        Value::Const(id) => context[id].as_global().is_some(),
        Value::Arg(arg) => {
            let attrs = body.parameter_attrs(arg.index());
            FORBIDDING.iter().any(|&kind| context.attributes.has(attrs, kind))
                || is_demanded(body, value, function.first_inst(function.entry()))
        }
        Value::Inst(inst) => {
            is_defined_by_itself(body, inst) || is_demanded(body, value, function.next_inst(inst))
        }
        _ => false,
    }
}

fn is_defined_by_itself(body: Body, inst: InstId) -> bool {
    match (body.function[inst].op, body.call(inst)) {
        (Op::Freeze | Op::Alloca(..), _) => true,
        (Op::Load(_), _) => {
            [MdKind::NOUNDEF, MdKind::DEREFERENCEABLE, MdKind::DEREFERENCEABLE_OR_NULL]
                .iter()
                .any(|&kind| body.attached(inst, kind).is_some())
        }
        (_, site) => {
            site.is_some_and(|site| FORBIDDING.iter().any(|&it| site.result_attr(it).is_some()))
        }
    }
}

/// Whether the result can be `undef` only if an operand is.
pub(super) fn keeps_defined(body: Body, inst: InstId) -> bool {
    match body.function[inst].op {
        Op::Cast(op) => !matches!(op, CastOp::FPToSI | CastOp::FPToUI | CastOp::AddrSpaceCast),
        Op::Binary(_) | Op::FNeg | Op::ICmp(_) | Op::FCmp(_) | Op::Gep(_) => true,
        Op::Phi | Op::Select | Op::ExtractValue(_) | Op::InsertValue(_) => true,
        Op::ExtractElement | Op::InsertElement | Op::ShuffleVector(_) => true,
        _ => body.call(inst).is_some_and(|site| {
            site.function_attr(AttrKind::NoCreateUndefOrPoison).is_some()
                || body.operation(inst.into()).is_some_and(|(operation, _)| {
                    use Operation::{Abs, LeadingZeros, TrailingZeros};
                    !matches!(operation, Abs(true) | LeadingZeros(true) | TrailingZeros(true))
                })
        }),
    }
}

/// Whether an instruction that is sure to run, from `first` on, is undefined if `value` is `undef`.
fn is_demanded(body: Body, value: Value, first: Option<InstId>) -> bool {
    let function = body.function;
    for inst in std::iter::successors(first, |&inst| function.next_inst(inst)).take(MAX_SCAN) {
        let demands = demands(body, inst, value);
        if demands || !always_continues(body, inst) {
            return demands;
        }
    }
    false
}

/// Whether `inst` is undefined if its operand `value` is `undef`.
pub(super) fn demands(body: Body, inst: InstId, value: Value) -> bool {
    let function = body.function;
    let is_operand = |index| function.operands(inst).nth(index) == Some(value);
    match function[inst].op {
        Op::Br | Op::Switch | Op::Load(_) | Op::CmpXchg(..) | Op::AtomicRmw(..) => is_operand(0),
        Op::Store(_) => is_operand(1),
        Op::Ret => {
            let attrs = body.context[function.prototype(body.context).attrs].result;
            is_operand(0) && body.context.attributes.has(attrs, AttrKind::NoUndef)
        }
        _ => body.call(inst).is_some_and(|site| {
            let forbids = |at| FORBIDDING.iter().any(|&it| site.param_attr(at, it).is_some());
            let mut args = site.args.iter().enumerate();
            site.callee == value || args.any(|(at, arg)| arg.value == value && forbids(at))
        }),
    }
}
