//! Rules of the intrinsics on integers and floats, the constrained and predicated ones included.

use irlens_ir::{CastOp, FloatPredicate, IntPredicate, TypeId};

use super::call::Call;
use crate::error::Check;

/// The modes that name a direction, so all but `round.dynamic`.
const ROUNDING_MODES: [&[u8]; 5] = [
    b"round.tonearest",
    b"round.tonearestaway",
    b"round.downward",
    b"round.upward",
    b"round.towardzero",
];
const EXCEPTION_BEHAVIOURS: [&[u8]; 3] =
    [b"fpexcept.ignore", b"fpexcept.maytrap", b"fpexcept.strict"];

/// One bit for each class of float.
pub(super) const ALL_FP_CLASSES: u64 = 0x3ff;

fn lane_bits(call: &Call, ty: TypeId) -> u64 {
    call.types().primitive_bits(call.types().scalar(ty))
}

pub(super) fn byte_swap(call: &Call) -> Check {
    let holds = lane_bits(call, call.result_type()).is_multiple_of(16);
    call.require(0, holds, "bswap-width", "have an even number of bytes")
}

pub(super) fn three_way_compare(call: &Call) -> Check {
    let holds = lane_bits(call, call.result_type()) >= 2;
    call.demand(holds, "three-way-compare-width", "return at least 2 bits, to hold -1, 0 and 1")?;
    same_lanes(call)
}

/// A signed number needs one bit that is not in the fraction.
pub(super) fn fixed_point(call: &Call, is_signed: bool) -> Check {
    call.at_most(&[(2, lane_bits(call, call.result_type()) - u64::from(is_signed))])
}

fn same_lanes(call: &Call) -> Check {
    let (name, from, to) = (call.name, call.arg_type(0), call.result_type());
    ensure!(
        call,
        call.types().shape(from) == call.types().shape(to),
        "intrinsic-lanes",
        "`{name}` works lane by lane, but {} and {} do not have the same lanes",
        from,
        to
    );
    Ok(())
}

/// An intrinsic that converts its first argument takes the types that the instruction `op` takes.
pub(super) fn conversion(call: &Call, op: CastOp) -> Check {
    same_lanes(call)?;
    let (name, like, from, to) = (call.name, op.name(), call.arg_type(0), call.result_type());
    ensure!(
        call,
        call.types().is_valid_cast(op, from, to),
        "intrinsic-conversion",
        "`{name}` cannot convert {} to {}: it takes the types that `{like}` takes",
        from,
        to
    );
    Ok(())
}

pub(super) fn static_rounding(call: &Call, index: usize) -> Check {
    let holds = call.string(index).is_some_and(|mode| ROUNDING_MODES.contains(&mode));
    let modes =
        "be `!\"round.MODE\"`: `tonearest`, `tonearestaway`, `downward`, `upward` or `towardzero`";
    call.require(index, holds, "rounding-mode", modes)
}

/// The comparison's predicate, which is its third argument.
fn float_predicate(call: &Call) -> Check {
    let predicate = call.string(2).and_then(FloatPredicate::from_name);
    let holds = !matches!(predicate, None | Some(FloatPredicate::True | FloatPredicate::False));
    call.require(2, holds, "intrinsic-predicate", "name a test of `fcmp`, such as `!\"olt\"`")
}

/// `llvm.experimental.constrained.OPERATION`
pub(super) fn constrained(call: &Call, operation: &str) -> Check {
    let compares = operation.starts_with("fcmp");
    if compares {
        float_predicate(call)?;
    } else if ["lrint", "llrint", "lround", "llround"].contains(&operation) {
        let is_scalar = |ty| call.types().vector(ty).is_none();
        let holds = is_scalar(call.arg_type(0)) && is_scalar(call.result_type());
        call.demand(holds, "intrinsic-lanes", "take and return scalars")?;
    } else if operation.contains("fp")
        && let Some(op) = CastOp::from_name(operation.as_bytes())
    {
        conversion(call, op)?;
    }
    let last = call.site.args.len() - 1;
    let holds = call.string(last).is_some_and(|it| EXCEPTION_BEHAVIOURS.contains(&it));
    let behaviours = "be `!\"fpexcept.ignore\"`, `!\"fpexcept.maytrap\"` or `!\"fpexcept.strict\"`";
    call.require(last, holds, "exception-behaviour", behaviours)?;
    let rounds = !compares && call.arg_type(last - 1) == TypeId::METADATA;
    if rounds && call.string(last - 1) != Some(b"round.dynamic") {
        static_rounding(call, last - 1)
            .map_err(|error| error.hint("`round.dynamic` will do too"))?;
    }
    Ok(())
}

/// `llvm.vp.OPERATION`
pub(super) fn predicated(call: &Call, operation: &str) -> Check {
    match operation {
        "fcmp" => float_predicate(call),
        "icmp" => {
            let holds = call.string(2).and_then(IntPredicate::from_name).is_some();
            call.require(
                2,
                holds,
                "intrinsic-predicate",
                "name a test of `icmp`, such as `!\"slt\"`",
            )
        }
        "is.fpclass" => call.at_most(&[(1, ALL_FP_CLASSES)]),
        _ => CastOp::from_name(operation.as_bytes()).map_or(Ok(()), |op| conversion(call, op)),
    }
}
