//! Reads constants. The type comes first in the text, so each is read knowing what it must be.

use irlens_ir::{
    ApInt, BinaryOp, CastOp, ConstExpr, ConstId, ConstKind, Flags, Op, Type, TypeFault, TypeId,
};

use super::cursor::{error, require};
use super::{Parser, Result};
use crate::lex::Kind;
use crate::{ParseError, Span};

const RECENT_INTEGERS: usize = 256;

/// A few small numbers make up most constants, and this finds them sooner than interning does.
pub(super) type RecentIntegers = Box<[Option<((TypeId, u64), ConstId)>; RECENT_INTEGERS]>;

impl Parser<'_> {
    pub(super) fn typed_constant(&mut self) -> Result<ConstId> {
        let ty = self.ty()?;
        self.constant(ty)
    }

    /// A constant of type `ty`.
    #[inline]
    pub(super) fn constant(&mut self, ty: TypeId) -> Result<ConstId> {
        let Some(number) = self.plain_number() else { return self.any_constant(ty) };
        let slot = (number as usize ^ ty.index() << 5) % RECENT_INTEGERS;
        if let Some((known, id)) = self.recent_integers[slot]
            && known == (ty, number)
        {
            self.bump();
            return Ok(id);
        }
        let id = self.any_constant(ty)?;
        self.recent_integers[slot] = Some(((ty, number), id));
        Ok(id)
    }

    fn any_constant(&mut self, ty: TypeId) -> Result<ConstId> {
        let start = self.token.span;
        let kind = match (self.token.kind, &self.context[ty]) {
            (Kind::Global | Kind::GlobalNumber, _) => return self.global_reference(ty),
            (_, &Type::Int(width)) if self.at_integer() => ConstKind::Int(self.integer(width)?),
            (Kind::Float, &Type::Float(kind)) => ConstKind::Float(self.float(kind)?),
            (Kind::Int | Kind::Float, _) => return Err(self.not_of_type(ty)),
            (_, Type::Function(_)) => {
                return Err(error(start, "type", "no value has a function type"));
            }
            _ => {
                let constant = self.nested(|parser| parser.compound_constant(ty))?;
                self.check_type(start, self.context[constant].ty, ty)?;
                return Ok(constant);
            }
        };
        Ok(self.context.constant(ty, kind))
    }

    fn not_of_type(&self, ty: TypeId) -> Box<ParseError> {
        let span = self.token.span;
        let message = self.worded(|printer| {
            format!("{} is not a value of type `{}`", self.quote(span), printer.ty(ty))
        });
        error(span, "type-mismatch", message)
    }

    fn compound_constant(&mut self, ty: TypeId) -> Result<ConstId> {
        let is_value = self.context.types.is_first_class(ty) && ty != TypeId::LABEL;
        let (fits, constant) = match (self.token.kind, self.word()) {
            (Kind::OpenBracket | Kind::OpenBrace | Kind::OpenAngle, _) => {
                return self.aggregate(ty);
            }
            (_, b"true") => (true, self.context.bool(true)),
            (_, b"false") => (true, self.context.bool(false)),
            (_, b"null") => (self.context.types.is_ptr(ty), self.context.zero(ty)),
            (_, b"none") => (ty == TypeId::TOKEN, self.context.zero(ty)),
            (_, b"undef") => (is_value, self.context.undef(ty)),
            (_, b"poison") => (is_value, self.context.poison(ty)),
            (_, b"zeroinitializer") => {
                let has_zero = match &self.context[ty] {
                    Type::Target(target) => target.has_zero(),
                    other => !matches!(other, Type::Metadata | Type::X86Amx),
                };
                (is_value && has_zero, self.context.zero(ty))
            }
            (_, b"c") => {
                self.bump();
                let bytes = self.string()?;
                return Ok(self.context.bytes(&bytes));
            }
            (_, b"splat") => return self.splat(ty),
            (_, b"blockaddress") => return self.block_address(ty),
            (_, b"dso_local_equivalent" | b"no_cfi") => return self.wrapped_global(ty),
            (_, b"ptrauth") => return self.signed_pointer(),
            _ => return self.expression(),
        };
        if !fits {
            return Err(self.not_of_type(ty));
        }
        self.bump();
        Ok(constant)
    }

    fn aggregate(&mut self, ty: TypeId) -> Result<ConstId> {
        let start = self.token.span;
        let packed = self.at(Kind::OpenAngle) && self.peek().kind == Kind::OpenBrace;
        let body = self.context.types.struct_body(ty).filter(|body| body.packed == packed);
        let (close, len) = match (self.token.kind, &self.context[ty], body) {
            (Kind::OpenBracket, &Type::Array(_, len), _) => (Kind::CloseBracket, len),
            (Kind::OpenAngle, Type::Vector(vector), _) if !packed && !vector.scalable => {
                (Kind::CloseAngle, vector.len.into())
            }
            (first, _, Some(body)) if packed || first == Kind::OpenBrace => {
                (Kind::CloseBrace, body.fields.len() as u64)
            }
            _ => return Err(self.not_of_type(ty)),
        };
        self.bump();
        if packed {
            self.bump();
        }
        let mut members = Vec::new();
        self.list(close, |parser| {
            let (span, found) = (parser.token.span, parser.ty()?);
            let types = &parser.context.types;
            let lane = types.vector(ty).map(|vector| vector.element);
            let wanted = lane.or_else(|| types.member(ty, members.len() as u64));
            members.push(parser.constant(found)?);
            parser.check_type(span, found, wanted.unwrap_or(found))
        })?;
        if packed {
            self.expect(Kind::CloseAngle)?;
        }
        if members.len() as u64 != len {
            let message = format!("this has {} members, but its type has {len}", members.len());
            return Err(error(self.since(start), "type-mismatch", message));
        }
        let is_empty_array = len == 0 && close == Kind::CloseBracket;
        Ok(if is_empty_array {
            self.context.poison(ty)
        } else {
            self.context.aggregate(ty, &members)
        })
    }

    fn splat(&mut self, ty: TypeId) -> Result<ConstId> {
        let vector = self.context.types.vector(ty).ok_or_else(|| self.not_of_type(ty))?;
        self.bump();
        self.in_parens(|parser| {
            let (span, lane) = (parser.token.span, parser.typed_constant()?);
            parser.check_type(span, parser.context[lane].ty, vector.element)?;
            Ok(parser.context.splat(ty, lane))
        })
    }

    fn signed_pointer(&mut self) -> Result<ConstId> {
        let start = self.bump();
        let mut operands = self.constant_operands()?;
        let span = self.since(start);
        let count = "`ptrauth` takes a pointer and a key, then up to three more operands";
        require((2..=5).contains(&operands.len()), span, "constant", count)?;
        let defaults = [TypeId::I64, TypeId::PTR, TypeId::PTR].map(|ty| self.context.zero(ty));
        operands.extend_from_slice(&defaults[operands.len() - 2..]);
        let context = &self.context;
        let is_int = |at: usize, width| {
            context[operands[at]].as_int().is_some_and(|int| int.width() == width)
        };
        let is_pointer = |at: usize| context.types.is_ptr(context[operands[at]].ty);
        let rules = [
            (is_pointer(0), "the base of `ptrauth` must be a pointer"),
            (is_int(1, 32), "the key of `ptrauth` must be an `i32` number"),
            (is_int(2, 64), "the discriminator of `ptrauth` must be an `i64` number"),
            (is_pointer(3), "the address discriminator of `ptrauth` must be a pointer"),
            (is_pointer(4), "the deactivation symbol of `ptrauth` must be a pointer"),
        ];
        rules.iter().try_for_each(|&(holds, message)| require(holds, span, "constant", message))?;
        let all = Box::new(std::array::from_fn(|index| operands[index]));
        Ok(self.context.constant(self.context[operands[0]].ty, ConstKind::PtrAuth(all)))
    }

    fn constant_operands(&mut self) -> Result<Vec<ConstId>> {
        self.expect(Kind::OpenParen)?;
        self.constant_list()
    }

    fn constant_list(&mut self) -> Result<Vec<ConstId>> {
        let mut operands = Vec::new();
        self.list(Kind::CloseParen, |parser| parser.typed_constant().map(|id| operands.push(id)))?;
        Ok(operands)
    }

    /// A constant expression, which states its own type.
    pub(super) fn expression(&mut self) -> Result<ConstId> {
        let start = self.token.span;
        let (mut op, arity) = self.expression_op()?;
        let flags = self.flags(if let Op::Cast(_) = op { Op::Freeze } else { op });
        let (mut in_range, mut stated) = (None, None);
        let mut operands = match op {
            Op::Cast(_) => self.in_parens(|parser| {
                let value = parser.typed_constant()?;
                parser.expect_word("to")?;
                stated = Some(parser.ty()?);
                Ok(vec![value])
            })?,
            Op::Gep(_) => {
                in_range = self.in_range()?;
                self.expect(Kind::OpenParen)?;
                op = Op::Gep(self.ty()?);
                self.comma()?;
                self.constant_list()?
            }
            _ => self.constant_operands()?,
        };
        let span = self.since(start);
        if arity.map_or(operands.is_empty(), |arity| arity != operands.len()) {
            let message = format!("`{}` has the wrong number of operands here", op.name());
            return Err(error(span, "constant", message));
        }
        if let Op::ShuffleVector(mask) = &mut op {
            *mask = self.shuffle_mask(operands.remove(2));
        }
        let types: Vec<_> = operands.iter().map(|&operand| self.context[operand].ty).collect();
        let ty = stated.or_else(|| self.context.result_type(op, &types)).unwrap_or(TypeId::VOID);
        let in_range =
            in_range.map(|bounds| self.index_range(bounds, types[0], span)).transpose()?;
        let expr = ConstExpr { op, flags, operands: operands.into(), in_range };
        self.context
            .check_expr_types(&expr, ty)
            .map_err(|fault| self.type_fault(fault, op, span))?;
        Ok(self.context.fold(expr, ty))
    }

    /// The operation, with placeholders for what follows it, and its number of operands.
    fn expression_op(&mut self) -> Result<(Op, Option<usize>)> {
        use CastOp::{AddrSpaceCast, BitCast, IntToPtr, PtrToAddr, PtrToInt, Trunc};
        let word = self.word();
        let found = match (CastOp::from_name(word), BinaryOp::from_name(word), word) {
            (
                Some(op @ (Trunc | PtrToInt | PtrToAddr | IntToPtr | BitCast | AddrSpaceCast)),
                ..,
            ) => (Op::Cast(op), Some(1)),
            (_, Some(op @ (BinaryOp::Add | BinaryOp::Sub | BinaryOp::Xor)), _) => {
                (Op::Binary(op), Some(2))
            }
            (.., b"getelementptr") => (Op::Gep(TypeId::VOID), None),
            (.., b"extractelement") => (Op::ExtractElement, Some(2)),
            (.., b"insertelement") => (Op::InsertElement, Some(3)),
            (.., b"shufflevector") => {
                (Op::ShuffleVector(self.context.poison(TypeId::I32)), Some(3))
            }
            (Some(_), ..)
            | (_, Some(_), _)
            | (.., b"icmp" | b"fcmp" | b"select" | b"fneg" | b"extractvalue" | b"insertvalue") => {
                let message =
                    format!("{} is no longer a constant expression", self.quote(self.token.span));
                let removed = error(self.token.span, "removed-syntax", message);
                return Err(Box::new(removed.hint("compute the value with an instruction")));
            }
            _ if matches!(self.token.kind, Kind::Local | Kind::LocalNumber) => {
                return Err(self.expected("a constant"));
            }
            _ => return Err(self.expected("a value")),
        };
        self.bump();
        Ok(found)
    }

    fn in_range(&mut self) -> Result<Option<[num_bigint::BigInt; 2]>> {
        if !self.eat_word("inrange") {
            return Ok(None);
        }
        self.in_parens(|parser| {
            let start = parser.big_integer()?;
            parser.comma()?;
            Ok(Some([start, parser.big_integer()?]))
        })
    }

    /// The bounds of `inrange`, as offsets from a pointer of type `base`.
    fn index_range(
        &self,
        bounds: [num_bigint::BigInt; 2],
        base: TypeId,
        span: Span,
    ) -> Result<(ApInt, ApInt)> {
        let types = &self.context.types;
        let width =
            self.context.layout.index_bits(types.address_space(types.scalar(base)).unwrap_or(0));
        let [start, end] = bounds.map(|bound| ApInt::from_big(width, &bound));
        require(
            start.to_signed() < end.to_signed(),
            span,
            "constant",
            "`inrange` must end after it starts",
        )?;
        Ok((start, end))
    }

    /// `mask` with `poison` for each `undef`.
    pub(super) fn shuffle_mask(&mut self, mask: ConstId) -> ConstId {
        let context = &mut self.context;
        let defined = |context: &mut irlens_ir::Context, id: ConstId| match context[id].kind {
            ConstKind::Undef => context.poison(context[id].ty),
            _ => id,
        };
        let ConstKind::Aggregate(lanes) = context[mask].kind.clone() else {
            return defined(context, mask);
        };
        let lanes: Vec<_> = lanes.iter().map(|&lane| defined(context, lane)).collect();
        context.aggregate(context[mask].ty, &lanes)
    }

    /// The words after an opcode that `op` takes.
    #[inline]
    pub(super) fn flags(&mut self, op: Op) -> Flags {
        let allowed = op.allowed_flags();
        let mut flags = Flags::empty();
        while let Some(flag) =
            self.eat_keyword(|word| Flags::from_word(word).filter(|&flag| allowed.contains(flag)))
        {
            flags |= flag;
        }
        flags
    }

    pub(super) fn type_fault(&self, fault: TypeFault, op: Op, span: Span) -> Box<ParseError> {
        error(span, "operand-type", self.worded(|printer| fault.describe(op, printer)))
    }
}
