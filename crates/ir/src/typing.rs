//! Typing rules that instructions and constant expressions share.

use crate::print::Printer;
use crate::{
    ApInt, CastOp, ConstExpr, ConstId, ConstKind, Context, Function, IndicesId, InstId, Op, RmwOp,
    Signature, Type, TypeId, TypeTraits, Types, Value,
};

impl Types {
    /// Whether `op` can convert a `from` into a `to`.
    pub fn is_valid_cast(&self, op: CastOp, from: TypeId, to: TypeId) -> bool {
        let castable = |ty| self.is_first_class(ty) && !self.is_aggregate(ty);
        if !castable(from) || !castable(to) {
            return false;
        }
        let same_shape = self.shape(from) == self.shape(to);
        let scalars = (&self[self.scalar(from)], &self[self.scalar(to)]);
        let scalars_fit = match (op, scalars) {
            (CastOp::BitCast, (Type::Ptr(a), Type::Ptr(b))) => {
                let lanes = |ty| self.shape(ty).unwrap_or((1, false));
                return a == b && lanes(from) == lanes(to);
            }
            (CastOp::BitCast, (Type::Ptr(_), _) | (_, Type::Ptr(_))) => false,
            (CastOp::BitCast, _) => {
                let size = |ty| (self.primitive_bits(ty), self.shape(ty).is_some_and(|s| s.1));
                return size(from) == size(to);
            }
            (CastOp::Trunc, (Type::Int(a), Type::Int(b))) => a > b,
            (CastOp::ZExt | CastOp::SExt, (Type::Int(a), Type::Int(b))) => a < b,
            (CastOp::FPTrunc, (Type::Float(a), Type::Float(b))) => a.bits() > b.bits(),
            (CastOp::FPExt, (Type::Float(a), Type::Float(b))) => a.bits() < b.bits(),
            (CastOp::AddrSpaceCast, (Type::Ptr(a), Type::Ptr(b))) => a != b,
            (CastOp::UIToFP | CastOp::SIToFP, (Type::Int(_), Type::Float(_)))
            | (CastOp::FPToUI | CastOp::FPToSI, (Type::Float(_), Type::Int(_)))
            | (CastOp::PtrToInt | CastOp::PtrToAddr, (Type::Ptr(_), Type::Int(_)))
            | (CastOp::IntToPtr, (Type::Int(_), Type::Ptr(_))) => true,
            _ => false,
        };
        same_shape && scalars_fit
    }
}

impl Context {
    /// The type that one `getelementptr` index after the first leads to from `outer`. `index` is
    /// `None` where it is not a constant; a struct needs a constant `i32`.
    pub fn gep_step(&self, outer: TypeId, index: Option<ConstId>) -> Option<TypeId> {
        match self[outer] {
            Type::Array(element, _) => Some(element),
            Type::Vector(vector) => Some(vector.element),
            _ => {
                let is_i32 = |field: &ApInt| field.width() == 32;
                let index = index?;
                let scalable = self.types.shape(self[index].ty).is_some_and(|shape| shape.1);
                let field = self.int_or_splat(index).filter(|field| is_i32(field) && !scalable)?;
                self.types.member(outer, field.to_u64()?)
            }
        }
    }
}

/// An operand or result whose type its operation does not take.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TypeFault {
    /// The operand at fault; `None` for the result, or for a type that the operation names.
    pub operand: Option<usize>,
    /// What that is to the operation, such as "condition".
    pub role: &'static str,
    /// The type that it has.
    pub found: TypeId,
    /// What it should be.
    pub wanted: Wanted,
}

/// What a [`TypeFault`] asks for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Wanted {
    /// This type.
    Type(TypeId),
    /// A kind of type, worded to follow "must be".
    Kind(&'static str),
    /// Any type that has a size.
    Sized,
    /// A type that the cast can reach from this one.
    CastFrom(TypeId),
}

impl TypeFault {
    /// The fault in an operation `op`, as a sentence.
    pub fn describe(&self, op: Op, printer: &Printer<'_>) -> String {
        let (role, op, found) = (self.role, op.name(), printer.ty(self.found));
        match self.wanted {
            Wanted::Type(ty) => {
                format!("the {role} of `{op}` must be `{}`, not `{found}`", printer.ty(ty))
            }
            Wanted::Kind(kind) => format!("the {role} of `{op}` must be {kind}, not `{found}`"),
            Wanted::Sized => {
                format!("the {role} of `{op}` must have a size, and `{found}` has none")
            }
            Wanted::CastFrom(ty) => {
                format!("`{op}` cannot turn `{}` into `{found}`", printer.ty(ty))
            }
        }
    }
}

impl Function {
    /// Checks the types of the operands and result of `inst`.
    #[inline]
    pub fn check_types(&self, context: &Context, inst: InstId) -> Result<(), TypeFault> {
        let slots = self.operand_slots(inst);
        let operands = Operands {
            context,
            result: self[inst].ty,
            len: slots.len(),
            value: &|index: usize| slots[index].value,
            type_of: &|value| self.type_of(context, value),
        };
        let op = self[inst].op;
        if let Some(site) = self.call_site(context, inst) {
            operands.check_call(site.call.signature, site.args.len())?;
        } else if let Op::Ret = op {
            let wanted = context.types.signature(context[self.global].value_type).result;
            let found = if slots.is_empty() { TypeId::VOID } else { operands.ty(0) };
            let operand = (!slots.is_empty()).then_some(0);
            let fault = TypeFault { operand, role: "value", found, wanted: Wanted::Type(wanted) };
            return if found == wanted { Ok(()) } else { Err(fault) };
        }
        if op.is_terminator() {
            self.successor_indices(inst)
                .try_for_each(|at| operands.is(at, "target", TypeId::LABEL))?;
        }
        operands.check(op)
    }
}

impl Context {
    /// Checks the types in a constant expression whose result is of type `result`.
    pub fn check_expr_types(&self, expr: &ConstExpr, result: TypeId) -> Result<(), TypeFault> {
        let operands = Operands {
            context: self,
            result,
            len: expr.operands.len(),
            value: &|index: usize| expr.operands[index].into(),
            type_of: &|value: Value| value.as_const().map_or(TypeId::VOID, |id| self[id].ty),
        };
        operands.check(expr.op)
    }

    /// The type that `op` gives for operands of these types, where they settle it. For operands
    /// that it does not take, the answer is some type that [`Function::check_types`] then refuses.
    pub fn result_type(&mut self, op: Op, operands: &[TypeId]) -> Option<TypeId> {
        let types = &mut self.types;
        Some(match op {
            Op::FNeg | Op::Binary(_) | Op::Freeze | Op::InsertElement | Op::InsertValue(_) => {
                operands[0]
            }
            Op::Select | Op::AtomicRmw(..) => operands[1],
            Op::ICmp(_) | Op::FCmp(_) => types.with_scalar(operands[0], TypeId::I1),
            Op::CmpXchg(..) => types.tuple(&[operands[1], TypeId::I1]),
            Op::ExtractElement => types.scalar(operands[0]),
            Op::ExtractValue(path) => {
                types.member_at(operands[0], &self.indices[path]).unwrap_or(operands[0])
            }
            Op::ShuffleVector(mask) => {
                types.with_scalar(self.constants[mask].ty, types.scalar(operands[0]))
            }
            Op::Gep(_) => match operands.iter().find(|&&ty| types.vector(ty).is_some()) {
                Some(&shape) => types.with_scalar(shape, types.scalar(operands[0])),
                None => operands[0],
            },
            Op::CatchSwitch { .. } | Op::CatchPad | Op::CleanupPad => TypeId::TOKEN,
            Op::Call(call) | Op::Invoke(call) | Op::CallBr(call, _) => {
                types.signature(call.signature).result
            }
            Op::Cast(_) | Op::Alloca(..) | Op::Load(_) | Op::Phi | Op::VaArg => return None,
            Op::LandingPad { .. } => return None,
            _ => TypeId::VOID,
        })
    }
}

/// The operands of an instruction or of a constant expression.
struct Operands<'a, V, T> {
    context: &'a Context,
    result: TypeId,
    len: usize,
    value: &'a V,
    type_of: &'a T,
}

type Checked = Result<(), TypeFault>;

const INTEGERS: &str = "an integer or a vector of integers";
const FLOATS: &str = "a floating-point value or a vector of them";

impl<V: Fn(usize) -> Value, T: Fn(Value) -> TypeId> Operands<'_, V, T> {
    fn check(&self, op: Op) -> Checked {
        let types = &self.context.types;
        let scalar = |index| types.scalar(self.ty(index));
        match op {
            Op::Br if self.len > 1 => self.is(0, "condition", TypeId::I1),
            Op::Switch => self.check_switch(),
            Op::IndirectBr => self.is_pointer(0),
            Op::CleanupRet | Op::CatchRet => self.is(0, "pad", TypeId::TOKEN),
            Op::CatchSwitch { .. } => self.is(0, "parent", TypeId::TOKEN),
            Op::CleanupPad | Op::CatchPad => self.is(self.len - 1, "parent", TypeId::TOKEN),
            Op::FNeg => self.check_uniform(types.is_float(scalar(0)), FLOATS),
            Op::Binary(op) if op.is_float() => {
                self.check_uniform(types.is_float(scalar(0)), FLOATS)
            }
            Op::Binary(_) => self.check_uniform(types.is_int(scalar(0)), INTEGERS),
            Op::Freeze | Op::Phi => {
                let valid = types.is_first_class(self.result);
                require(valid, None, "type", self.result, Wanted::Kind("the type of a value"))?;
                (0..self.len).try_for_each(|index| self.is(index, "operand", self.result))
            }
            Op::Cast(op) => {
                let valid = types.is_valid_cast(op, self.ty(0), self.result);
                require(valid, None, "result", self.result, Wanted::CastFrom(self.ty(0)))
            }
            Op::ICmp(_) => {
                let valid = types.is_int(scalar(0)) || types.is_ptr(scalar(0));
                self.check_compare(valid, "an integer, a pointer or a vector of either")
            }
            Op::FCmp(_) => self.check_compare(types.is_float(scalar(0)), FLOATS),
            Op::Alloca(ty, _) => {
                self.is_sized(None, "type", ty)?;
                self.is_kind(0, "count", types.is_int(self.ty(0)), "an integer")
            }
            Op::Load(_) => {
                self.is_pointer(0).and_then(|()| self.is_sized(None, "type", self.result))
            }
            Op::Store(_) => {
                self.is_pointer(1).and_then(|()| self.is_sized(Some(0), "value", self.ty(0)))
            }
            Op::CmpXchg(..) => {
                self.is_pointer(0)?;
                self.is(2, "new value", self.ty(1))?;
                self.is_sized(Some(1), "value", self.ty(1))
            }
            Op::AtomicRmw(op, ..) => self.check_atomic_rmw(op),
            Op::Gep(source) => self.check_gep(source),
            Op::Select => self.check_select(),
            Op::VaArg => {
                let valid = types.is_first_class(self.result);
                require(valid, None, "result", self.result, Wanted::Kind("the type of a value"))
            }
            Op::ExtractElement => self.check_lane(1).and(self.gives(scalar(0))),
            Op::InsertElement => {
                self.check_lane(2)?;
                self.is(1, "element", scalar(0)).and(self.gives(self.ty(0)))
            }
            Op::ShuffleVector(mask) => self.check_shuffle(mask),
            Op::ExtractValue(path) => self.gives(self.member(path)?),
            Op::InsertValue(path) => {
                self.is(1, "member", self.member(path)?).and(self.gives(self.ty(0)))
            }
            _ => Ok(()),
        }
    }

    fn check_call(&self, signature: TypeId, args: usize) -> Checked {
        let Signature { result, params, variadic } = self.context.types.signature(signature);
        let enough = if *variadic { args >= params.len() } else { args == params.len() };
        let wanted = Wanted::Kind("one with a parameter for each argument");
        require(enough, None, "function type", signature, wanted)?;
        params.iter().enumerate().try_for_each(|(at, &ty)| self.is(at, "argument", ty))?;
        let callee = self.len - 1;
        self.is_kind(callee, "callee", self.context.types.is_ptr(self.ty(callee)), "a pointer")?;
        self.gives(*result)
    }

    fn check_switch(&self) -> Checked {
        self.is_kind(0, "value", self.context.types.is_int(self.ty(0)), "an integer")?;
        (2..self.len).step_by(2).try_for_each(|case| {
            let constant = (self.value)(case).as_const();
            let is_number = constant.is_some_and(|id| self.context[id].as_int().is_some());
            self.is_kind(case, "case", is_number, "a constant integer")
        })
    }

    /// All operands and the result have one type, which is of the right kind if `valid`.
    fn check_uniform(&self, valid: bool, kind: &'static str) -> Checked {
        self.is_kind(0, "operand", valid, kind)?;
        self.is(self.len - 1, "second operand", self.ty(0)).and(self.gives(self.ty(0)))
    }

    fn check_compare(&self, valid: bool, kind: &'static str) -> Checked {
        self.is_kind(0, "operand", valid, kind)?;
        self.is(1, "second operand", self.ty(0))?;
        self.gives_lanes_of(TypeId::I1, self.context.types.shape(self.ty(0)))
    }

    fn check_atomic_rmw(&self, op: RmwOp) -> Checked {
        let (types, ty) = (&self.context.types, self.ty(1));
        self.is_pointer(0)?;
        let (valid, kind) = match op {
            RmwOp::Xchg => (
                types.is_int(ty) || types.is_float(ty) || types.is_ptr(ty),
                "an integer, a floating-point value or a pointer",
            ),
            _ if op.is_float() => (
                types.is_float(types.scalar(ty)) && types.shape(ty).is_none_or(|shape| !shape.1),
                "a floating-point value or a fixed vector of them",
            ),
            _ => (types.is_int(ty), "an integer"),
        };
        self.is_kind(1, "value", valid, kind)?;
        let whole = self.context.layout.store_size(types, ty).is_power_of_two();
        self.is_kind(1, "value", whole, "a power of two bytes in size").and(self.gives(ty))
    }

    fn check_gep(&self, source: TypeId) -> Checked {
        let types = &self.context.types;
        let pointer = types.scalar(self.ty(0));
        self.is_kind(0, "base", types.is_ptr(pointer), "a pointer or a vector of pointers")?;
        let mut shape = types.shape(self.ty(0));
        for index in 1..self.len {
            self.is_kind(index, "index", types.is_int(types.scalar(self.ty(index))), INTEGERS)?;
            let own = types.shape(self.ty(index));
            shape = shape.or(own);
            let same = own.is_none() || own == shape;
            self.is_kind(index, "index", same, "as long as the other vectors")?;
        }
        if self.len > 1 {
            self.is_sized(None, "source type", source)?;
        }
        let is_scalable_struct = types.struct_body(source).is_some()
            && types.traits(source).contains(TypeTraits::SCALABLE);
        let wanted = Wanted::Kind("other than a struct of scalable vectors");
        require(!is_scalable_struct, None, "source type", source, wanted)?;
        (2..self.len).try_fold(source, |outer, index| {
            let wanted = Wanted::Kind("an array, a vector, or a struct with that constant field");
            let fault =
                TypeFault { operand: Some(index), role: "indexed type", found: outer, wanted };
            self.context.gep_step(outer, (self.value)(index).as_const()).ok_or(fault)
        })?;
        self.gives_lanes_of(pointer, shape)
    }

    fn check_select(&self) -> Checked {
        let types = &self.context.types;
        self.is(2, "second choice", self.ty(1))?;
        self.is_kind(1, "choice", self.ty(1) != TypeId::TOKEN, "of a type that can be chosen")?;
        let shape = types.shape(self.ty(0));
        let valid = types.scalar(self.ty(0)) == TypeId::I1
            && (shape.is_none() || shape == types.shape(self.ty(1)));
        self.is_kind(0, "condition", valid, "`i1`, or a vector of `i1` as long as the choices")?;
        self.gives(self.ty(1))
    }

    fn check_lane(&self, index: usize) -> Checked {
        let types = &self.context.types;
        self.is_kind(0, "first operand", types.vector(self.ty(0)).is_some(), "a vector")?;
        self.is_kind(index, "index", types.is_int(self.ty(index)), "an integer")
    }

    fn check_shuffle(&self, mask: ConstId) -> Checked {
        let context = self.context;
        let Some(source) = context.types.vector(self.ty(0)) else {
            return self.is_kind(0, "operand", false, "a vector");
        };
        self.is(1, "second operand", self.ty(0))?;
        let mask = &context[mask];
        let picks_lane = |&lane: &ConstId| {
            let index = context[lane].as_int().and_then(ApInt::to_u64);
            context[lane].is_undef_or_poison()
                || index.is_some_and(|index| index < 2 * u64::from(source.len))
        };
        let listed = matches!(mask.kind, ConstKind::Aggregate(_) | ConstKind::Splat(_));
        let lanes_valid = mask.is_zero()
            || mask.is_undef_or_poison()
            || (listed && !source.scalable && mask.operands().iter().all(picks_lane));
        let shape = context.types.vector(mask.ty);
        let valid =
            shape.is_some_and(|v| v.element == TypeId::I32 && v.scalable == source.scalable);
        let wanted = Wanted::Kind("a constant vector of `i32` that picks lanes of the operands");
        require(valid && lanes_valid, None, "mask", mask.ty, wanted)?;
        self.gives_lanes_of(source.element, context.types.shape(mask.ty))
    }

    fn member(&self, path: IndicesId) -> Result<TypeId, TypeFault> {
        let (found, path) = (self.ty(0), &self.context[path]);
        let wanted = Wanted::Kind("an array or struct with a member at those indices");
        let fault = TypeFault { operand: Some(0), role: "aggregate", found, wanted };
        self.context.types.member_at(found, path).filter(|_| !path.is_empty()).ok_or(fault)
    }

    #[inline(always)]
    fn ty(&self, index: usize) -> TypeId {
        (self.type_of)((self.value)(index))
    }

    #[inline(always)]
    fn is(&self, index: usize, role: &'static str, wanted: TypeId) -> Checked {
        let found = self.ty(index);
        require(found == wanted, Some(index), role, found, Wanted::Type(wanted))
    }

    #[inline]
    fn is_kind(
        &self,
        index: usize,
        role: &'static str,
        valid: bool,
        kind: &'static str,
    ) -> Checked {
        if valid {
            Ok(())
        } else {
            require(false, Some(index), role, self.ty(index), Wanted::Kind(kind))
        }
    }

    #[inline(always)]
    fn is_pointer(&self, index: usize) -> Checked {
        self.is_kind(index, "address", self.context.types.is_ptr(self.ty(index)), "a pointer")
    }

    #[inline(always)]
    fn is_sized(&self, operand: Option<usize>, role: &'static str, ty: TypeId) -> Checked {
        require(self.context.types.is_sized(ty), operand, role, ty, Wanted::Sized)
    }

    fn gives(&self, wanted: TypeId) -> Checked {
        require(self.result == wanted, None, "result", self.result, Wanted::Type(wanted))
    }

    fn gives_lanes_of(&self, scalar: TypeId, shape: Option<(u32, bool)>) -> Checked {
        let types = &self.context.types;
        let valid = types.scalar(self.result) == scalar && types.shape(self.result) == shape;
        require(valid, None, "result", self.result, Wanted::Kind("what its operands give"))
    }
}

#[inline]
fn require(
    valid: bool,
    operand: Option<usize>,
    role: &'static str,
    found: TypeId,
    wanted: Wanted,
) -> Checked {
    if valid { Ok(()) } else { Err(TypeFault { operand, role, found, wanted }) }
}
