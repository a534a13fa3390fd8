//! The signatures of intrinsics, and the rules that single intrinsics add to them.

mod amdgpu;
mod call;
mod control;
mod gc;
mod memory;
mod numbers;
mod vectors;

use irlens_ir::intrinsics::{Intrinsic, Mismatch};
use irlens_ir::{CallSite, CastOp, FuncId, GlobalId, InstId, Module, Op};

use self::call::Call;
use crate::body::Body;
use crate::error::Check;
use crate::scope::Scope;

/// A declaration that is called must have the intrinsic's type, and the name for that type.
pub(crate) fn check_declaration(scope: &Scope, global: GlobalId, intrinsic: Intrinsic) -> Check {
    let (context, name) = (scope.context, intrinsic.name());
    let ty = context[global].value_type;
    let signature = context.types.signature(ty);
    match intrinsic.match_signature(&context.types, ty) {
        Err(Mismatch::Result) if name.starts_with("llvm.coro.end") => {
            fail!(scope, "intrinsic-result-type", "`{name}` cannot return {}", signature.result;
                hint("it returns `void` since LLVM 22, and `llvm.coro.is_in_ramp` gives the old answer's opposite"))
        }
        Err(Mismatch::Result) => {
            fail!(scope, "intrinsic-result-type", "`{name}` cannot return {}", signature.result)
        }
        Err(Mismatch::Param(index)) => {
            fail!(
                scope,
                "intrinsic-parameter-type",
                "parameter {index} of `{name}` cannot be {}",
                signature.params[index]
            )
        }
        Err(Mismatch::ParamCount(count)) => {
            let found = signature.params.len();
            fail!(
                scope,
                "intrinsic-parameter-count",
                "`{name}` has {count} fixed parameters, not {found}"
            )
        }
        Err(Mismatch::Variadic(is_variadic)) => {
            let verb = if is_variadic { "must" } else { "cannot" };
            fail!(scope, "intrinsic-variadic", "`{name}` {verb} be declared with `...`")
        }
        Ok(overloads) => {
            let mangled = intrinsic.mangle(context, &overloads);
            let expected = mangled.text.escape_ascii();
            ensure!(
                scope,
                mangled.allows(context.name(context[global].name)),
                "intrinsic-name",
                "with its types, {} must be named `@{expected}`",
                global
            );
            Ok(())
        }
    }
}

/// The rules of one intrinsic, for a call whose declaration and `immarg` arguments have passed.
pub(crate) fn check_call(body: &Body, inst: InstId, site: CallSite, intrinsic: Intrinsic) -> Check {
    let call = &Call { body, inst, site, name: intrinsic.name() };
    let name = &call.name["llvm.".len()..];
    match name.split_once('.') {
        Some(("amdgcn", operation)) => amdgpu::check(call, operation),
        Some(("experimental", operation)) => check_experimental(call, operation),
        Some(("matrix", operation)) => vectors::matrix(call, operation),
        Some(("vector", operation)) => check_vector(call, operation),
        Some(("vp", operation)) => numbers::predicated(call, operation),
        _ => check_other(call, name),
    }
}

/// Rules on all of a body's calls together.
pub(crate) fn check_body(body: &Body, calls: &[(InstId, Intrinsic)]) -> Check {
    memory::escapes_once(body, calls)
}

/// Rules that reach across functions.
pub(crate) fn check_module(
    scope: &Scope,
    module: &Module,
    calls: &[(FuncId, InstId, Intrinsic)],
) -> Check {
    memory::recovered_indices(scope, module, calls)?;
    control::deoptimize_conventions(scope)
}

fn check_vector(call: &Call, operation: &str) -> Check {
    match operation {
        "extract" => vectors::subvector(call, call.result_type()),
        "insert" => vectors::subvector(call, call.arg_type(1)),
        "partial.reduce.add" | "partial.reduce.fadd" => vectors::partial_reduction(call),
        "splice.left" | "splice.right" => vectors::splice(call),
        _ => operation.strip_prefix("reduce.").map_or(Ok(()), |it| vectors::reduction(call, it)),
    }
}

fn check_experimental(call: &Call, operation: &str) -> Check {
    match operation {
        "deoptimize" => control::deoptimize(call),
        "gc.get.pointer.base" => {
            let holds = call.arg_type(0) == call.result_type();
            call.require(0, holds, "intrinsic-address-space", "have the type of the result")
        }
        "gc.relocate" => gc::relocate(call),
        "gc.result" => gc::result(call),
        "gc.statepoint" => gc::statepoint(call),
        "get.vector.length" => {
            call.require(1, call.signed(1) > 0, "intrinsic-immediate", "be positive")
        }
        "guard" => control::has_deopt_state(call),
        "memset.pattern" => call.require(
            1,
            call.types().is_sized(call.arg_type(1)),
            "memset-pattern",
            "have a size",
        ),
        "noalias.scope.decl" => control::scope_declaration(call),
        "patchpoint" => control::patchpoint(call),
        "vector.match" => vectors::matching(call),
        "vp.splice" => vectors::splice(call),
        _ => operation
            .strip_prefix("constrained.")
            .map_or(Ok(()), |it| numbers::constrained(call, it)),
    }
}

fn check_other(call: &Call, name: &str) -> Check {
    match name {
        "lifetime.start" | "lifetime.end" => memory::lifetime(call),
        "memcpy.element.unordered.atomic" | "memmove.element.unordered.atomic" => {
            memory::element_wise(call, 2)
        }
        "memset.element.unordered.atomic" => memory::element_wise(call, 1),
        "get.dynamic.area.offset" => memory::dynamic_area_offset(call),
        "invariant.start" => {
            call.require(0, call.signed(0) >= -1, "intrinsic-immediate", "be a size, or -1")
        }
        "localescape" => memory::local_escape(call),
        "localrecover" => memory::local_recover(call),
        "prefetch" => call.at_most(&[(1, 1), (2, 3), (3, 1)]),
        "preserve.array.access.index" | "preserve.struct.access.index" => {
            memory::element_type(call, 0)
        }
        "ptrmask" => memory::pointer_mask(call),
        "stackprotector" => {
            call.require(1, call.is_alloca(call.object(1)), "stackprotector-slot", "be an `alloca`")
        }
        "thread.pointer" => memory::thread_pointer(call),
        "threadlocal.address" => memory::thread_local(call),

        "bswap" => numbers::byte_swap(call),
        "fptrunc.round" => numbers::static_rounding(call, 1),
        "is.fpclass" => call.at_most(&[(1, numbers::ALL_FP_CLASSES)]),
        "lrint" | "llrint" | "lround" | "llround" => numbers::conversion(call, CastOp::FPToSI),
        "scmp" | "ucmp" => numbers::three_way_compare(call),
        "smul.fix" | "smul.fix.sat" | "sdiv.fix" | "sdiv.fix.sat" => {
            numbers::fixed_point(call, true)
        }
        "umul.fix" | "umul.fix.sat" | "udiv.fix" | "udiv.fix.sat" => {
            numbers::fixed_point(call, false)
        }
        "get.active.lane.mask" => vectors::lane_mask(call),
        "stepvector" => vectors::step_vector(call),

        "assume" => control::assume(call),
        "call.preallocated.arg" => control::preallocated_arg(call),
        "call.preallocated.setup" => control::preallocated_setup(call),
        "call.preallocated.teardown" => control::preallocated_token(call),
        "callbr.landingpad" => control::callbr_landing_pad(call),
        "coro.id" => control::coroutine_id(call),
        "eh.exceptioncode" | "eh.exceptionpointer" => call.require(
            0,
            call.op(call.arg(0)) == Some(Op::CatchPad),
            "exception-token",
            "be a `catchpad`",
        ),
        "gcread" | "gcwrite" => gc::has_collector(call),
        "gcroot" => gc::root(call),
        "init.trampoline" => {
            let holds = call.pointee(call.object(1)).is_some_and(|it| it.prototype().is_some());
            call.require(1, holds, "trampoline-function", "be a function")
        }
        "reloc.none" => {
            call.require(0, call.string(0).is_some(), "intrinsic-metadata", "be a string")
        }
        "va_start" => {
            let caller = call.types().signature(call.context[call.function.global].value_type);
            call.demand(caller.variadic, "va-start-caller", "be in a variadic function")
        }

        "aarch64.ldaxr" | "aarch64.ldxr" | "arm.ldaex" | "arm.ldrex" => {
            memory::element_type(call, 0)
        }
        "aarch64.stlxr" | "aarch64.stxr" | "arm.stlex" | "arm.strex" => {
            memory::element_type(call, 1)
        }
        "aarch64.prefetch" => call.at_most(&[(1, 1), (2, 3), (3, 1), (4, 1)]),
        "aarch64.range.prefetch" => call.at_most(&[(1, 1), (2, 1)]),
        "nvvm.setmaxnreg.dec.sync.aligned.u32" | "nvvm.setmaxnreg.inc.sync.aligned.u32" => call
            .require(
                0,
                call.unsigned(0).is_multiple_of(8),
                "intrinsic-immediate",
                "be a multiple of 8",
            ),
        _ => Ok(()),
    }
}
