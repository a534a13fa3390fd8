//! Builds constant expressions, folded as far as LLVM folds them without a data layout.

use num_bigint::BigInt;

use crate::{
    ApInt, BinaryOp, CastOp, ConstExpr, ConstId, ConstKind, Context, Flags, FloatKind, Op, Type,
    TypeId, VectorType,
};

/// A longer vector is left as an expression rather than taken apart lane by lane.
const MAX_FOLDED_LANES: u32 = 1 << 16;

impl Context {
    /// The constant that `expr`, whose types are valid, comes to. Its type is `ty`.
    pub fn fold(&mut self, mut expr: ConstExpr, ty: TypeId) -> ConstId {
        let folded = match (expr.op, &*expr.operands) {
            (Op::Cast(op), &[value]) => self.fold_cast(op, value, ty),
            (Op::Binary(op), &[left, right]) => self.fold_binary(op, left, right),
            (Op::ExtractElement, &[vector, index]) => self.fold_extract(vector, index, ty),
            (Op::InsertElement, &[vector, lane, index]) => self.fold_insert(vector, lane, index),
            (Op::ShuffleVector(mask), &[left, right]) => self.fold_shuffle(left, right, mask, ty),
            (Op::Gep(source), _) => self.fold_gep(source, &mut expr, ty),
            _ => None,
        };
        folded.unwrap_or_else(|| self.constant(ty, ConstKind::Expr(Box::new(expr))))
    }

    /// `value` converted to `ty`.
    pub fn cast(&mut self, op: CastOp, value: ConstId, ty: TypeId) -> ConstId {
        self.apply(Op::Cast(op), &[value], ty)
    }

    fn apply(&mut self, op: Op, operands: &[ConstId], ty: TypeId) -> ConstId {
        let expr =
            ConstExpr { op, flags: Flags::empty(), operands: operands.into(), in_range: None };
        self.fold(expr, ty)
    }

    /// The operation and operands of an expression.
    fn as_expr(&self, constant: ConstId) -> Option<(Op, &[ConstId])> {
        match &self[constant].kind {
            ConstKind::Expr(expr) => Some((expr.op, &expr.operands)),
            _ => None,
        }
    }

    fn fold_cast(&mut self, op: CastOp, value: ConstId, ty: TypeId) -> Option<ConstId> {
        let constant = self[value].clone();
        if constant.ty == ty {
            return Some(value);
        } else if constant.is_undef_or_poison() {
            return Some(self.constant(ty, constant.kind));
        } else if constant.is_zero() && op != CastOp::AddrSpaceCast && self[ty] != Type::X86Amx {
            return Some(self.zero(ty));
        } else if let Some((Op::Cast(first), &[inner])) = self.as_expr(value)
            && let Some(single) = self.single_cast([first, op], [self[inner].ty, constant.ty, ty])
        {
            return Some(self.cast(single, inner, ty));
        }
        let shape = self.types.shape(ty);
        let element = self.types.scalar(ty);
        if shape.is_some() && shape == self.types.shape(constant.ty) {
            return self.map_lanes(ty, [value], |this, [lane]| this.cast(op, lane, element));
        }
        let is_all_ones = |lane: &ConstKind| match lane {
            ConstKind::Int(bits) | ConstKind::Float(bits) => bits.is_all_ones(),
            _ => false,
        };
        let bits = match &constant.kind {
            ConstKind::Splat(lane) if is_all_ones(&self[*lane].kind) => BigInt::from(-1),
            kind if op == CastOp::BitCast && is_all_ones(kind) => BigInt::from(-1),
            ConstKind::Int(_) | ConstKind::Float(_) if shape.is_some() => {
                let one_lane = VectorType { element: constant.ty, len: 1, scalable: false };
                let one_lane = self.types.intern(Type::Vector(one_lane));
                let vector = self.splat(one_lane, value);
                return Some(self.cast(op, vector, ty));
            }
            ConstKind::Int(bits) | ConstKind::Float(bits) => {
                // The halves of a `ppc_fp128` lie in an order that depends on the target.
                let is_pair = |ty| self[ty] == Type::Float(FloatKind::PpcFp128);
                (!is_pair(ty) && !is_pair(constant.ty)).then(|| bits.to_unsigned())?
            }
            _ => return None,
        };
        let kind = match self[element] {
            Type::Int(width) => ConstKind::Int(ApInt::from_big(width, &bits)),
            Type::Float(kind) => ConstKind::Float(ApInt::from_big(kind.bits(), &bits)),
            _ => return None,
        };
        let lane = self.constant(element, kind);
        Some(if shape.is_some() { self.splat(ty, lane) } else { lane })
    }

    /// One cast that does the work of two, given the three types that they pass through.
    fn single_cast(&self, casts: [CastOp; 2], [from, via, to]: [TypeId; 3]) -> Option<CastOp> {
        use CastOp::{AddrSpaceCast, BitCast, PtrToInt, Trunc};
        let is_vector = |ty| self.types.vector(ty).is_some();
        match casts {
            [BitCast, BitCast] => Some(BitCast),
            _ if is_vector(from) != is_vector(via) || is_vector(via) != is_vector(to) => None,
            [first @ (Trunc | PtrToInt), Trunc] | [first @ AddrSpaceCast, AddrSpaceCast] => {
                Some(first)
            }
            _ => None,
        }
    }

    /// Applies `operation` to each lane of `vectors`, giving a vector of type `ty`.
    fn map_lanes<const N: usize>(
        &mut self,
        ty: TypeId,
        vectors: [ConstId; N],
        mut operation: impl FnMut(&mut Self, [ConstId; N]) -> ConstId,
    ) -> Option<ConstId> {
        let varies =
            |&id: &ConstId| matches!(self[id].kind, ConstKind::Aggregate(_) | ConstKind::Expr(_));
        let is_splat = !vectors.iter().any(varies);
        let mut lane_at = |this: &mut Self, index| {
            let lanes = vectors.map(|vector| this.lane(vector, index));
            operation(this, lanes)
        };
        if is_splat {
            let lane = lane_at(self, 0);
            return Some(self.splat(ty, lane));
        }
        let lanes: Vec<_> = (0..self.fixed_len(ty)?).map(|index| lane_at(self, index)).collect();
        Some(self.aggregate(ty, &lanes))
    }

    fn fold_binary(&mut self, op: BinaryOp, left: ConstId, right: ConstId) -> Option<ConstId> {
        let (a, b, ty) = (self[left].clone(), self[right].clone(), self[left].ty);
        let commutes = op != BinaryOp::Sub;
        let is_fixed_vector = self.types.shape(ty).is_some_and(|(_, scalable)| !scalable);
        let apply = |this: &mut Self, op, left, right| {
            this.apply(Op::Binary(op), &[left, right], this[left].ty)
        };
        match (&a.kind, &b.kind) {
            _ if commutes && a.is_zero() => Some(right),
            _ if b.is_zero() => Some(left),
            (ConstKind::Poison, _) | (_, ConstKind::Poison) => Some(self.poison(ty)),
            (ConstKind::Undef, ConstKind::Undef) if op == BinaryOp::Xor => Some(self.zero(ty)),
            (ConstKind::Undef, _) | (_, ConstKind::Undef) if !is_fixed_vector => {
                Some(self.undef(ty))
            }
            (ConstKind::Int(a), ConstKind::Int(b)) => {
                let (x, y) = (a.to_unsigned(), b.to_unsigned());
                let value = match op {
                    BinaryOp::Add => x + y,
                    BinaryOp::Sub => x - y,
                    _ => x ^ y,
                };
                Some(self.ap_int(ApInt::from_big(a.width(), &value)))
            }
            (ConstKind::Int(_), _) if commutes => Some(apply(self, op, right, left)),
            _ if self.types.vector(ty).is_some() => {
                self.map_lanes(ty, [left, right], |this, [a, b]| apply(this, op, a, b))
            }
            (ConstKind::Expr(inner), _) if commutes && inner.op == Op::Binary(op) => {
                let rest = apply(self, op, inner.operands[1], right);
                let got_simpler = self.as_expr(rest).is_none_or(|(outer, _)| outer != inner.op);
                got_simpler.then(|| apply(self, op, inner.operands[0], rest))
            }
            _ if ty == TypeId::I1 && op != BinaryOp::Xor => {
                Some(apply(self, BinaryOp::Xor, left, right))
            }
            _ => None,
        }
    }

    /// Also puts the indices of a vector `getelementptr` in LLVM's form: a scalar for each struct
    /// field, and a vector for every other.
    fn fold_gep(&mut self, source: TypeId, expr: &mut ConstExpr, ty: TypeId) -> Option<ConstId> {
        let (&mut base, indices) = expr.operands.split_first_mut()?;
        if self[base].is_undef_or_poison() {
            return Some(self.constant(ty, self[base].kind.clone()));
        }
        let stays = |&index: &ConstId| self[index].is_zero() || self[index].is_undef_or_poison();
        if indices.is_empty() || (expr.in_range.is_none() && indices.iter().all(stays)) {
            return Some(if self[base].ty == ty { base } else { self.splat(ty, base) });
        }
        self.types.vector(ty)?;
        let mut outer = None;
        for index in indices {
            let is_vector = self.types.vector(self[*index].ty).is_some();
            if outer.is_some_and(|outer| self.types.struct_body(outer).is_some()) {
                *index = self.member(*index, 0).unwrap_or(*index);
            } else if !is_vector {
                let vector = self.types.with_scalar(ty, self.constants[*index].ty);
                *index = self.splat(vector, *index);
            }
            outer = outer.map_or(Some(source), |outer| self.gep_step(outer, Some(*index)));
        }
        None
    }

    /// The lane that `index` picks: `Some(None)` if it is undefined or past the end.
    fn lane_index(&self, vector: ConstId, index: ConstId) -> Option<Option<u64>> {
        if self[index].is_undef_or_poison() {
            return Some(None);
        }
        let (len, scalable) = self.types.shape(self[vector].ty)?;
        let lane = self[index].as_int()?.to_u64().filter(|&lane| lane < len.into());
        (lane.is_some() || !scalable).then_some(lane)
    }

    fn fold_extract(&mut self, vector: ConstId, index: ConstId, ty: TypeId) -> Option<ConstId> {
        if self[vector].is_undef_or_poison() && !self[index].is_undef_or_poison() {
            return Some(self.constant(ty, self[vector].kind.clone()));
        }
        let Some(lane) = self.lane_index(vector, index)? else { return Some(self.poison(ty)) };
        match self.as_expr(vector) {
            Some((Op::InsertElement, &[inner, inserted, at])) => {
                let is_inserted = self[at].as_int()?.to_u64() == Some(lane);
                Some(if is_inserted { inserted } else { self.lane(inner, lane) })
            }
            Some((op @ Op::Gep(_), operands)) => {
                let mut operands = operands.to_vec();
                for operand in &mut operands {
                    if self.types.vector(self[*operand].ty).is_some() {
                        *operand = self.lane(*operand, lane);
                    }
                }
                Some(self.apply(op, &operands, ty))
            }
            _ => self.member(vector, lane),
        }
    }

    fn lane(&mut self, vector: ConstId, lane: u64) -> ConstId {
        let (index, ty) = (self.int(TypeId::I32, lane as i64), self.types.scalar(self[vector].ty));
        self.apply(Op::ExtractElement, &[vector, index], ty)
    }

    fn fixed_len(&self, ty: TypeId) -> Option<u64> {
        let (len, scalable) = self.types.shape(ty)?;
        (!scalable && len <= MAX_FOLDED_LANES).then_some(len.into())
    }

    fn fold_insert(&mut self, vector: ConstId, value: ConstId, index: ConstId) -> Option<ConstId> {
        let ty = self[vector].ty;
        if self[vector].is_zero() && self[value].is_zero() && !self[index].is_undef_or_poison() {
            return Some(vector);
        }
        let Some(target) = self.lane_index(vector, index)? else { return Some(self.poison(ty)) };
        let lanes = 0..self.fixed_len(ty)?;
        let lanes: Vec<_> = lanes
            .map(|lane| if lane == target { value } else { self.lane(vector, lane) })
            .collect();
        Some(self.aggregate(ty, &lanes))
    }

    fn fold_shuffle(
        &mut self,
        a: ConstId,
        b: ConstId,
        mask: ConstId,
        ty: TypeId,
    ) -> Option<ConstId> {
        if self[mask].is_undef_or_poison() {
            return Some(self.poison(ty));
        } else if self[mask].is_zero() {
            let first = self.lane(a, 0);
            return Some(self.splat(ty, first));
        }
        let (source_len, element) = (self.fixed_len(self[a].ty)?, self.types.scalar(ty));
        let mut lanes = Vec::new();
        for index in 0..self.fixed_len(ty)? {
            let pick = self.member(mask, index)?;
            lanes.push(match self[pick].as_int().and_then(ApInt::to_u64) {
                Some(lane) if lane < source_len => self.lane(a, lane),
                Some(lane) => self.lane(b, lane - source_len),
                None => self.undef(element),
            });
        }
        Some(self.aggregate(ty, &lanes))
    }
}
