//! Replaces one call of an outdated intrinsic.

use irlens_ir::intrinsics::Intrinsic;
use irlens_ir::{
    Align, ApInt, Atomic, AttrListId, BundlesId, Call, CallingConv, CastOp, Context, Function,
    GlobalId, InsertAt, Inst, InstId, Md, Op, RecordId, RmwOp, Signature, Symbol, Type, TypeId,
    Value,
};
use smallvec::SmallVec;

use super::declarations::{Declarations, Instance};

/// Why a call cannot be brought up to date.
#[derive(Clone, Copy, Debug, thiserror::Error)]
pub(super) enum Fault {
    #[error("its arguments and result fit no version of the intrinsic")]
    Signature,
    #[error("argument {0} must be a constant integer")]
    NotImmediate(usize),
    #[error("argument {0} is an alignment, and must be a constant power of two")]
    Alignment(usize),
    #[error("the intrinsic returns nothing now, so the call cannot have a name or a use")]
    ResultRemoved,
    #[error("the intrinsic cannot be invoked")]
    Invoked,
}

pub(super) type Outcome<T = ()> = Result<T, Fault>;
pub(super) type Values = SmallVec<[Value; 8]>;

/// New instructions go just before the call, and take its source position.
pub(super) struct Rewriter<'a> {
    pub(super) context: &'a mut Context,
    pub(super) function: &'a mut Function,
    pub(super) declarations: &'a mut Declarations,
    /// The call.
    pub(super) old: InstId,
    /// The name of what it calls.
    pub(super) old_name: Symbol,
    /// What its rule says that it should call.
    pub(super) successor: Option<&'a Instance>,
    /// The debug record that it became.
    pub(super) record: Option<RecordId>,
}

impl Rewriter<'_> {
    pub(super) fn old_call(&self) -> Call {
        self.function[self.old].op.call().expect("only calls are rewritten")
    }

    pub(super) fn result_type(&self) -> TypeId {
        self.function[self.old].ty
    }

    /// Whether the old intrinsic's name has `part` in it.
    pub(super) fn mentions(&self, part: &str) -> bool {
        memchr::memmem::find(&self.context[self.old_name], part.as_bytes()).is_some()
    }

    pub(super) fn all_args(&self) -> Values {
        let site = self.function.call_site(self.context, self.old);
        site.iter().flat_map(|site| site.args).map(|slot| slot.value).collect()
    }

    /// The arguments, which must number `N`.
    pub(super) fn args<const N: usize>(&self) -> Outcome<[Value; N]> {
        self.all_args()[..].try_into().or(Err(Fault::Signature))
    }

    pub(super) fn as_int(&self, value: Value) -> Option<&ApInt> {
        self.context[value.as_const()?].as_int()
    }

    /// The constant integer in argument `index`.
    pub(super) fn immediate(&self, index: usize) -> Outcome<&ApInt> {
        let arg = self.all_args().get(index).copied();
        arg.and_then(|arg| self.as_int(arg)).ok_or(Fault::NotImmediate(index))
    }

    /// The alignment in argument `index`; `None` for 0.
    pub(super) fn alignment(&self, index: usize) -> Outcome<Option<Align>> {
        match self.immediate(index).ok().and_then(ApInt::to_u64) {
            Some(0) => Ok(None),
            bytes => bytes.and_then(Align::from_bytes).map(Some).ok_or(Fault::Alignment(index)),
        }
    }

    pub(super) fn type_of(&self, value: Value) -> TypeId {
        self.function.type_of(self.context, value)
    }

    pub(super) fn int(&mut self, ty: TypeId, value: i64) -> Value {
        self.context.int(ty, value).into()
    }

    pub(super) fn emit(&mut self, op: Op, ty: TypeId, operands: &[Value]) -> InstId {
        let inst = Inst { debug_loc: self.function[self.old].debug_loc, ..Inst::new(op, ty) };
        let new = self.function.new_inst(inst, operands);
        self.function.insert(new, InsertAt::Before(self.old));
        self.function.move_records(self.old, new);
        new
    }

    /// Names `value`, unless it has folded to a constant.
    pub(super) fn named(&mut self, value: impl Into<Value>, name: &str) -> Value {
        let value = value.into();
        if value.as_inst().is_some() {
            self.function.set_name(&mut self.context.symbols, value, name.as_bytes());
        }
        value
    }

    /// `value` as a `to`, by the first of `ops` that can convert it.
    pub(super) fn convert(&mut self, value: Value, to: TypeId, ops: &[CastOp]) -> Outcome<Value> {
        let from = self.type_of(value);
        if from == to {
            return Ok(value);
        }
        let op = ops.iter().find(|&&op| self.context.types.is_valid_cast(op, from, to));
        let &op = op.ok_or(Fault::Signature)?;
        Ok(match (op, value, self.as_int(value).and_then(ApInt::to_u64)) {
            (CastOp::ZExt, _, Some(number)) => self.int(to, number.cast_signed()),
            // An extension is no constant expression.
            (
                CastOp::BitCast | CastOp::AddrSpaceCast | CastOp::Trunc,
                Value::Const(constant),
                _,
            ) => self.context.cast(op, constant, to).into(),
            _ => self.emit(Op::Cast(op), to, &[value]).into(),
        })
    }

    pub(super) fn successor(&mut self) -> Outcome<GlobalId> {
        let instance = self.successor.ok_or(Fault::Signature)?;
        self.declarations.of(self.context, instance).ok_or(Fault::Signature)
    }

    /// A plain call of `callee`.
    pub(super) fn call(&mut self, callee: GlobalId, args: &[Value]) -> Outcome<InstId> {
        let signature = self.context[callee].value_type;
        let Signature { result, ref params, .. } = *self.context.types.signature(signature);
        if !args.iter().map(|&arg| self.type_of(arg)).eq(params.iter().copied()) {
            return Err(Fault::Signature);
        }
        let (attrs, bundles) = (AttrListId::EMPTY, BundlesId::NONE);
        let call = Call { signature, attrs, bundles, convention: CallingConv::C, tail: None };
        let mut operands = Values::from_slice(args);
        operands.push(self.context.address_of(callee).into());
        Ok(self.emit(Op::Call(call), result, &operands))
    }

    /// A plain call of the instance of the intrinsic `name` that has these types.
    pub(super) fn intrinsic(
        &mut self,
        name: &str,
        result: TypeId,
        args: &[Value],
    ) -> Outcome<InstId> {
        let intrinsic = Intrinsic::lookup(name.as_bytes()).expect("rules name current intrinsics");
        let params = args.iter().map(|&arg| self.type_of(arg)).collect();
        let ty = self.context.types.intern(Type::Function(Signature {
            result,
            params,
            variadic: false,
        }));
        let callee = Instance::with_type(self.context, intrinsic, ty)
            .and_then(|instance| self.declarations.of(self.context, &instance));
        self.call(callee.ok_or(Fault::Signature)?, args)
    }

    pub(super) fn set_attrs(&mut self, call: InstId, attrs: AttrListId) {
        self.function[call].op.call_mut().expect("it was made by `call`").attrs = attrs;
    }

    /// Attaches `!kind !{elements}` to `inst`.
    pub(super) fn attach(&mut self, inst: InstId, kind: &str, elements: &[Md]) {
        let (metadata, list) = (&mut self.context.metadata, &mut self.function[inst].attachments);
        let (kind, node) = (metadata.kind(kind.as_bytes()), metadata.tuple(elements));
        *list = metadata.attach(*list, kind, Some(node));
    }

    /// An `atomicrmw` that is aligned to the size of `value`.
    pub(super) fn atomic(
        &mut self,
        op: RmwOp,
        operands: [Value; 2],
        how: Atomic,
    ) -> Outcome<InstId> {
        let [address, ty] = operands.map(|operand| self.type_of(operand));
        let Context { layout, types, .. } = &*self.context;
        let align =
            Align::from_bytes(layout.store_size(types, ty)).filter(|_| types.is_ptr(address));
        Ok(self.emit(Op::AtomicRmw(op, align.ok_or(Fault::Signature)?, how), ty, &operands))
    }

    /// Makes the call itself one of `callee`, with all that it carries.
    pub(super) fn redirect(&mut self, callee: GlobalId) {
        let last = self.function.operand_slots(self.old).len() - 1;
        self.function.set_operand(self.old, last, self.context.address_of(callee).into());
    }

    /// Moves the call's name to `new`.
    pub(super) fn pass_name(&mut self, new: InstId) -> Outcome {
        match self.function.clear_name(self.old) {
            Some(_) if self.function[new].ty == TypeId::VOID => return Err(Fault::ResultRemoved),
            Some(name) => self.function.set_free_name(new, name),
            None => {}
        }
        Ok(())
    }

    /// Replaces the call with `new`, which takes its name.
    pub(super) fn succeed(&mut self, new: InstId) -> Outcome {
        self.pass_name(new)?;
        self.replace(new)
    }

    /// Replaces the call with `new`. Its name is lost, as in LLVM.
    pub(super) fn replace(&mut self, new: impl Into<Value>) -> Outcome {
        let new = new.into();
        if self.type_of(new) == self.result_type() {
            self.function.replace_uses(self.old.into(), new);
        }
        self.remove()
    }

    /// Deletes the call, which must have no use left.
    pub(super) fn remove(&mut self) -> Outcome {
        if self.function[self.old].op.is_terminator() {
            return Err(Fault::Invoked);
        }
        if self.function.uses(self.old).next().is_some() {
            return Err(Fault::ResultRemoved);
        }
        self.function.erase(self.old);
        Ok(())
    }
}
