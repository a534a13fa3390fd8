//! Metadata on instructions: which instructions may have each kind, and what its node must hold.

mod lists;
mod profile;
mod ranges;
mod tbaa;

use foldhash::HashSet;
use irlens_ir::{
    Attachment, AttrListId, CastOp, ConstKind, FloatKind, InstId, Md, MdKind, MemoryEffects,
    NodeId, Op, Type, TypeId,
};

pub(crate) use self::lists::check_scope_list;
pub(crate) use self::profile::check_entry_count;
pub(crate) use self::ranges::{RangeKind, check_ranges};
use self::tbaa::Tbaa;
use crate::body::Body;
use crate::calls::MAX_ALIGN;
use crate::error::{Check, Place};
use crate::scope::Scope;

/// The nodes that have been checked. A bad one is reported where it is first attached.
#[derive(Default)]
pub(crate) struct Attachments {
    /// With the instruction's type, where that matters.
    seen: HashSet<(Attachment, Option<TypeId>)>,
    pub tbaa: Tbaa,
}

impl Attachments {
    #[inline]
    pub fn check(&mut self, body: &Body, inst: InstId, attachment: Attachment) -> Check {
        let (Attachment { kind, node }, ty) = (attachment, body.function[inst].ty);
        if let Some((false, wanted)) = judge_place(body, inst, kind) {
            fail!(
                body,
                "attachment-place",
                "{} belongs on {wanted}, not on this {}",
                kind,
                body.function[inst].op.name()
            );
        }
        let contents = if kind == MdKind::PROF {
            profile::check(body, inst, node)
        } else if self.seen.insert((attachment, (kind == MdKind::RANGE).then_some(ty))) {
            self.check_node(body, attachment, ty)
        } else {
            Ok(())
        };
        contents.map_err(|error| match error.related[..] {
            [] => error.related(Place::Node(node), "the node"),
            _ => error,
        })
    }

    fn check_node(
        &mut self,
        scope: &Scope,
        Attachment { kind, node }: Attachment,
        ty: TypeId,
    ) -> Check {
        let (context, operands) = (scope.context, scope.operands(node));
        let (fits, wanted) = match kind {
            MdKind::TBAA => return self.tbaa.check_tag(scope, node),
            MdKind::ALIAS_SCOPE | MdKind::NOALIAS => return check_scope_list(scope, node),
            MdKind::MEMPROF => return lists::check_memory_profile(scope, node),
            MdKind::CALLSITE => return lists::check_call_stack(scope, node),
            MdKind::NOALIAS_ADDRSPACE => {
                return check_ranges(scope, node, Some(32), RangeKind::Partial);
            }
            MdKind::RANGE => {
                let bits = context.types.int_bits(context.types.scalar(ty));
                return check_ranges(scope, node, bits, RangeKind::Partial);
            }
            MdKind::NONNULL | MdKind::NOFREE => (operands.is_empty(), "nothing"),
            MdKind::DEREFERENCEABLE | MdKind::DEREFERENCEABLE_OR_NULL => {
                (only_int(scope, node, 64).is_some(), "one `i64`")
            }
            MdKind::ALIGN => (
                only_int(scope, node, 64)
                    .is_some_and(|bytes| bytes.is_power_of_two() && bytes <= MAX_ALIGN),
                "one `i64` that is a power of two, and at most 4 GiB",
            ),
            MdKind::FPMATH => (is_accuracy(scope, operands), "one positive, finite `float`"),
            MdKind::ALLOC_TOKEN => (
                matches!(*operands, [Md::String(_), number] if context.md_int(number).is_some()),
                "a string and an integer",
            ),
            _ => match lists::judge(scope, kind, node) {
                Some(verdict) => verdict,
                None => return Ok(()),
            },
        };
        ensure!(scope, fits, "attachment-contents", "the node of {} must hold {wanted}", kind);
        Ok(())
    }
}

/// Whether `inst` may have an attachment of this kind, and what may.
#[inline]
fn judge_place(body: &Body, inst: InstId, kind: MdKind) -> Option<(bool, &'static str)> {
    let (types, op, ty) = (&body.context.types, body.function[inst].op, body.function[inst].ty);
    let is_load = matches!(op, Op::Load(_));
    let is_access = is_load || matches!(op, Op::Store(_) | Op::AtomicRmw(..) | Op::CmpXchg(..));
    let is_access_or_call = is_access || matches!(op, Op::Call(_));
    let is_int_to_ptr = op == Op::Cast(CastOp::IntToPtr);
    Some(match kind {
        MdKind::TBAA => (is_access_or_call || op == Op::VaArg, "a memory access or `call`"),
        MdKind::NOALIAS_ADDRSPACE => (is_access_or_call, "a memory access or `call`"),
        MdKind::FPMATH => (types.is_float(types.scalar(ty)), "a floating-point result"),
        MdKind::RANGE => (
            matches!(op, Op::Load(_) | Op::Call(_) | Op::Invoke(_)),
            "a `load`, `call` or `invoke`",
        ),
        MdKind::INVARIANT_GROUP => {
            (matches!(op, Op::Load(_) | Op::Store(_)), "a `load` or `store`")
        }
        MdKind::NONNULL | MdKind::ALIGN => (is_load && types.is_ptr(ty), "a `load` of a pointer"),
        MdKind::DEREFERENCEABLE | MdKind::DEREFERENCEABLE_OR_NULL => (
            (is_load || is_int_to_ptr) && types.is_ptr(ty),
            "a `load` or `inttoptr` that gives a pointer",
        ),
        MdKind::NOFREE => (is_int_to_ptr && types.is_ptr(ty), "an `inttoptr` that gives a pointer"),
        MdKind::MEMPROF | MdKind::CALLSITE | MdKind::CALLEE_TYPE | MdKind::ALLOC_TOKEN => {
            (op.call().is_some(), "a call")
        }
        MdKind::CAPTURES => (
            matches!(op, Op::Store(_))
                && types.is_ptr(body.type_of(body.function.operand(inst, 0))),
            "a `store` of a pointer",
        ),
        MdKind::MMRA => (
            is_access || matches!(op, Op::Fence(_)) || is_call_that_touches_memory(body, inst),
            "a memory access, a `fence`, or a call that may touch memory",
        ),
        _ => return None,
    })
}

fn is_call_that_touches_memory(body: &Body, inst: InstId) -> bool {
    let Some(site) = body.function.call_site(body.context, inst) else { return false };
    let effects = |list: AttrListId| body.context.attributes.memory(body.context[list].function);
    let callee = site.function().filter(|_| site.bundles().next().is_none());
    let declared = callee.map_or(MemoryEffects::ANY, |(_, prototype)| effects(prototype.attrs));
    effects(site.call.attrs).0 & declared.0 != 0
}

/// The one operand of `node`, if that is an integer of this width.
fn only_int(scope: &Scope, node: NodeId, width: u32) -> Option<u64> {
    let &[operand] = scope.operands(node) else { return None };
    scope.context.md_int(operand).filter(|number| number.width() == width)?.to_u64()
}

fn is_accuracy(scope: &Scope, operands: &[Md]) -> bool {
    let &[Md::Const(constant)] = operands else { return false };
    let constant = &scope.context[constant];
    let (Type::Float(FloatKind::Float), ConstKind::Float(bits)) =
        (&scope.context[constant.ty], &constant.kind)
    else {
        return false;
    };
    bits.to_u64()
        .map(|bits| f32::from_bits(bits as u32))
        .is_some_and(|ulps| ulps > 0.0 && ulps.is_finite())
}

pub(crate) fn check_kcfi_type(scope: &Scope, node: NodeId) -> Check {
    ensure!(
        scope,
        only_int(scope, node, 32).is_some(),
        "attachment-contents",
        "the node of `!kcfi_type` must hold one `i32`"
    );
    Ok(())
}
