//! Whether an instruction could run where the program did not ask for it, after LLVM's
//! `isSafeToSpeculativelyExecute` when it is given no place to run it.

use irlens_ir::{
    Align, ArgId, AttrKind, BinaryOp, CastOp, ConstKind, GlobalId, InstId, Linkage, Op, TypeId,
    TypeTraits, Value,
};
use smallvec::SmallVec;

use super::{Body, effects};

/// How many steps LLVM follows an address back.
const MAX_DEPTH: usize = 16;

pub(super) fn is_speculatable(body: Body, inst: InstId) -> bool {
    let Body { context, func } = body;
    let constant = |index| context.int_or_splat(func.operand(inst, index).as_const()?);
    match func[inst].op {
        Op::Binary(BinaryOp::UDiv | BinaryOp::URem) => constant(1).is_some_and(|by| !by.is_zero()),
        Op::Binary(BinaryOp::SDiv | BinaryOp::SRem) => constant(1).is_some_and(|by| {
            // Only the least number has the sign bit and no other.
            let is_safe_dividend =
                |n: irlens_ir::ApInt| !n.is_negative() || n.to_unsigned() != -n.to_signed();
            !by.is_zero() && (!by.is_all_ones() || constant(0).is_some_and(is_safe_dividend))
        }),
        Op::Load(access) => {
            let sanitizers =
                [AttrKind::SanitizeAddress, AttrKind::SanitizeHWAddress, AttrKind::SanitizeThread];
            let attrs = context[body.prototype().attrs].function;
            let mut reach = Reach { body, align: access.align, seen: Vec::new() };
            !effects::is_ordered(&func[inst])
                && !sanitizers.iter().any(|&kind| context.attributes.has(attrs, kind))
                && fixed_size(body, func[inst].ty)
                    .is_some_and(|size| reach.covers(func.operand(inst, 0), size, MAX_DEPTH))
        }
        Op::Call(_) => {
            let callee = func.call_site(context, inst).and_then(|site| site.function());
            callee.is_some_and(|(_, callee)| {
                context.attributes.has(context[callee.attrs].function, AttrKind::Speculatable)
            })
        }
        Op::Store(_) | Op::Fence(_) | Op::CmpXchg(..) | Op::AtomicRmw(..) | Op::VaArg => false,
        Op::Phi | Op::Alloca(..) => false,
        op => !op.is_terminator() && !op.is_pad(),
    }
}

fn fixed_size(body: Body, ty: TypeId) -> Option<u64> {
    let context = body.context;
    let is_fixed = !context.types.traits(ty).intersects(TypeTraits::UNSIZED | TypeTraits::SCALABLE);
    is_fixed.then(|| context.layout.store_size(&context.types, ty))
}

/// Follows an address back to memory that is known to be there.
struct Reach<'a> {
    body: Body<'a>,
    align: Align,
    seen: Vec<Value>,
}

impl Reach<'_> {
    /// Whether `size` bytes at `address` exist, and `address` is aligned.
    fn covers(&mut self, address: Value, size: u64, depth: usize) -> bool {
        let Body { context, func } = self.body;
        if depth == 0 || self.seen.contains(&address) {
            return false;
        }
        self.seen.push(address);
        let (op, operands): (_, SmallVec<[Value; 4]>) = match address {
            Value::Inst(inst) => (func[inst].op, func.operands(inst).collect()),
            Value::Const(id) if let ConstKind::Expr(expr) = &context[id].kind => {
                (expr.op, expr.operands.iter().map(|&operand| operand.into()).collect())
            }
            Value::Const(id) if let Some(global) = context[id].as_global() => {
                return self.fits(size, self.global_extent(global));
            }
            Value::Arg(arg) => return self.fits(size, self.argument_extent(arg)),
            _ => return false,
        };
        match op {
            Op::Gep(source) => self
                .offset(source, &operands[1..])
                .filter(|offset| offset.is_multiple_of(self.align.bytes()))
                .and_then(|offset| offset.checked_add(size))
                .is_some_and(|end| self.covers(operands[0], end, depth - 1)),
            Op::Cast(CastOp::BitCast | CastOp::AddrSpaceCast) => {
                self.covers(operands[0], size, depth - 1)
            }
            Op::Select => operands[1..].iter().all(|&arm| self.covers(arm, size, depth - 1)),
            Op::Alloca(ty, align) => {
                let count = operands[0].as_const().and_then(|id| context[id].as_int()?.to_u64());
                count == Some(1) && self.fits(size, fixed_size(self.body, ty).zip(Some(align)))
            }
            Op::Call(_) => self
                .passed_through(address)
                .is_some_and(|argument| self.covers(argument, size, depth - 1)),
            _ => false,
        }
    }

    fn fits(&self, size: u64, extent: Option<(u64, Align)>) -> bool {
        extent.is_some_and(|(bytes, align)| bytes > 0 && size <= bytes && self.align <= align)
    }

    /// What constant indices add to an address, unless it is negative.
    fn offset(&self, source: TypeId, indices: &[Value]) -> Option<u64> {
        let context = self.body.context;
        let (types, layout) = (&context.types, &context.layout);
        fixed_size(self.body, source)?;
        let mut outer = None;
        let mut total = 0i64;
        for index in indices {
            let index = index.as_const()?;
            let number = context[index].as_int()?.to_i64()?;
            let inner = outer.map_or(Some(source), |outer| context.gep_step(outer, Some(index)))?;
            let step = match outer.and_then(|outer| types.struct_body(outer)) {
                Some(fields) => layout.field_offsets(types, fields).nth(number as usize)? as i64,
                None => number.checked_mul(layout.alloc_size(types, inner) as i64)?,
            };
            total = total.checked_add(step)?;
            outer = Some(inner);
        }
        total.try_into().ok()
    }

    /// The argument that a call returns as its result.
    fn passed_through(&self, call: Value) -> Option<Value> {
        self.body.func.call_site(self.body.context, call.as_inst()?)?.passed_through()
    }

    fn global_extent(&self, id: GlobalId) -> Option<(u64, Align)> {
        let context = self.body.context;
        let global = &context[id];
        global.variable().filter(|_| global.linkage != Linkage::ExternWeak)?;
        let size = fixed_size(self.body, global.value_type)?;
        let is_final = !global.is_declaration()
            && (global.linkage == Linkage::External || global.linkage.is_local());
        let align = global.align.unwrap_or_else(|| match is_final {
            true => context.layout.preferred_align(&context.types, global.value_type),
            false => context.layout.abi_align(&context.types, global.value_type),
        });
        Some((size, align))
    }

    fn argument_extent(&self, arg: ArgId) -> Option<(u64, Align)> {
        use AttrKind::{ByRef, ByVal, InAlloca, Preallocated, StructRet};
        let context = self.body.context;
        let (attributes, set) =
            (&context.attributes, context[self.body.prototype().attrs].param(arg.index()));
        let pointee = [ByVal, ByRef, InAlloca, Preallocated, StructRet]
            .into_iter()
            .find_map(|kind| attributes.ty(set, kind));
        let unless_null = attributes
            .int(set, AttrKind::DereferenceableOrNull)
            .filter(|_| attributes.has(set, AttrKind::NonNull));
        let size = attributes
            .int(set, AttrKind::Dereferenceable)
            .or_else(|| fixed_size(self.body, pointee?))
            .or(unless_null)?;
        let stated = attributes.int(set, AttrKind::Alignment).and_then(Align::from_bytes);
        let of_result =
            || Some(context.layout.abi_align(&context.types, attributes.ty(set, StructRet)?));
        Some((size, stated.or_else(of_result).unwrap_or(Align::ONE)))
    }
}
