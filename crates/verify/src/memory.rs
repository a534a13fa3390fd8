//! Stack slots, addresses, atomic operations, and the values that stand for Swift's error register.

use irlens_ir::{Access, AttrKind, CastOp, Flags, InstId, Op, Ordering, TypeId, TypeTraits, Value};

use crate::body::Body;
use crate::constants::check_address_width;
use crate::error::Check;

/// Where AMDGPU keeps its stack.
const AMDGPU_PRIVATE_SPACE: u32 = 5;

#[inline]
pub(crate) fn check(body: &Body, inst: InstId) -> Check {
    use Ordering::{AcqRel, Acquire, Monotonic, Release, Unordered};
    let function = body.function;
    let operand_type = |index| body.type_of(function.operand(inst, index));
    let check_ordering = |ordering: Ordering, forbidden: &[Ordering]| -> Check {
        ensure!(
            body,
            !forbidden.contains(&ordering),
            "atomic-ordering",
            "{} cannot be {} here",
            function[inst].op.name(),
            ordering.name()
        );
        Ok(())
    };
    match function[inst].op {
        Op::Alloca(ty, _) => check_alloca(body, inst, ty),
        Op::Gep(source) => {
            ensure!(
                body,
                body.context.types.is_sized(source),
                "gep-source-type",
                "`getelementptr` cannot step over {}, which has no size",
                source
            );
            Ok(())
        }
        Op::Cast(CastOp::PtrToAddr) => {
            check_address_width(body, operand_type(0), function[inst].ty)
        }
        Op::Load(Access { atomic: Some(atomic), .. }) => {
            check_ordering(atomic.ordering, &[Release, AcqRel])?;
            check_atomic_type(body, function[inst].ty)
        }
        Op::Store(Access { atomic: Some(atomic), .. }) => {
            check_ordering(atomic.ordering, &[Acquire, AcqRel])?;
            check_atomic_type(body, operand_type(0))
        }
        Op::Fence(atomic) => check_ordering(atomic.ordering, &[Unordered, Monotonic]),
        Op::AtomicRmw(_, _, atomic) => {
            check_ordering(atomic.ordering, &[Unordered])?;
            check_atomic_type(body, operand_type(1))
        }
        Op::CmpXchg(_, atomic, on_failure) => {
            check_ordering(atomic.ordering, &[Unordered])?;
            check_ordering(on_failure, &[Unordered, Release, AcqRel])?;
            let (types, ty) = (&body.context.types, operand_type(1));
            ensure!(body, types.is_int(ty) || types.is_ptr(ty), "atomic-type",
                "`cmpxchg` compares integers or pointers, not {}", ty;
                hint("`bitcast` the values to an integer of the same size"));
            check_atomic_type(body, ty)
        }
        _ => Ok(()),
    }
}

fn check_alloca(body: &Body, alloca: InstId, ty: TypeId) -> Check {
    let (context, function) = (body.context, body.function);
    ensure!(
        body,
        !context.types.traits(ty).contains(TypeTraits::NOT_LOCAL),
        "alloca-type",
        "{} is or holds a target type that cannot be on the stack",
        ty
    );
    if function[alloca].flags.contains(Flags::SWIFTERROR) {
        ensure!(
            body,
            context.types.is_ptr(ty),
            "swifterror-alloca",
            "the `swifterror` slot {} must hold a pointer, not {}",
            alloca,
            ty
        );
        let count = body.int(function.operand(alloca, 0)).and_then(|count| count.to_u64());
        ensure!(
            body,
            count == Some(1),
            "swifterror-alloca",
            "the `swifterror` slot {} must hold one pointer, not an array of them",
            alloca
        );
        check_swifterror_uses(body, alloca.into());
    }
    let is_amdgpu = context.triple.starts_with(b"amdgcn") || context.triple.starts_with(b"r600");
    let space = context.types.address_space(function[alloca].ty);
    ensure!(body, !is_amdgpu || space == Some(AMDGPU_PRIVATE_SPACE), "alloca-address-space",
        "{} is not in address space {AMDGPU_PRIVATE_SPACE}, where AMDGPU keeps its stack", alloca;
        hint("add `, addrspace(5)`"));
    Ok(())
}

fn check_atomic_type(body: &Body, ty: TypeId) -> Check {
    let types = &body.context.types;
    let scalar = types.scalar(ty);
    ensure!(
        body,
        types.is_int(scalar) || types.is_ptr(scalar) || types.is_float(scalar),
        "atomic-type",
        "an atomic access takes numbers, pointers or vectors of them, not {}",
        ty
    );
    let bits = body.context.layout.size_in_bits(types, ty);
    ensure!(
        body,
        bits >= 8 && bits.is_power_of_two(),
        "atomic-size",
        "an atomic access takes 8, 16, 32 or another such number of bits, but {} has {bits}",
        ty
    );
    Ok(())
}

/// Checks each use of a `swifterror` parameter or slot, which code generation turns into a register.
pub(crate) fn check_swifterror_uses(body: &Body, value: Value) {
    let function = body.function;
    for slot in function.uses(value).filter(|&slot| function.has_inst(function[slot].user)) {
        let (user, index) = (function[slot].user, function.operand_index(slot));
        let allowed = match function[user].op {
            Op::Load(_) => true,
            Op::Store(_) => function.operand(user, 1) == value,
            Op::Call(_) | Op::Invoke(_) => {
                function.call_site(body.context, user).is_some_and(|site| {
                    index >= site.args.len()
                        || site.param_attr(index, AttrKind::SwiftError).is_some()
                })
            }
            _ => false,
        };
        if !allowed {
            let error = fault!(
                body,
                "swifterror-use",
                "{} is `swifterror`, so it may only be loaded from, stored to, or passed as a \
                 `swifterror` argument",
                value
            );
            body.report(body.operand_place(user, index), error);
        }
    }
}
