//! Prints constants and inline assembly.

use super::Writer;
use crate::{ApInt, AsmId, BlockId, ConstExpr, ConstId, ConstKind, GlobalId, Op, Type, TypeId};

impl Writer<'_> {
    pub(super) fn constant(&mut self, id: ConstId) {
        let constant = &self.context[id];
        let ty = constant.ty;
        match &constant.kind {
            ConstKind::Int(int) if int.width() == 1 => {
                self.str(if int.is_zero() { "false" } else { "true" });
            }
            ConstKind::Int(int) => self.int(int),
            ConstKind::Float(bits) => {
                if let Type::Float(kind) = self.context[ty] {
                    self.float(kind, bits);
                }
            }
            ConstKind::Zero => self.str(match self.context[ty] {
                Type::Ptr(_) => "null",
                Type::Token => "none",
                _ => "zeroinitializer",
            }),
            ConstKind::Undef => self.str("undef"),
            ConstKind::Poison => self.str("poison"),
            ConstKind::Global(global) => self.global_name(*global),
            ConstKind::Aggregate(members) => self.aggregate(ty, members),
            ConstKind::Bytes(bytes) => {
                self.str("c");
                self.quoted(&self.context[*bytes]);
            }
            ConstKind::Splat(lane) => self.splat(ty, *lane),
            ConstKind::BlockAddress(function, block) => self.block_address(*function, *block),
            ConstKind::DsoLocalEquivalent(global) => {
                self.word("dso_local_equivalent");
                self.global_name(*global);
            }
            ConstKind::NoCfi(global) => {
                self.word("no_cfi");
                self.global_name(*global);
            }
            ConstKind::PtrAuth(operands) => {
                let given = operands.iter().rposition(|&operand| !self.context[operand].is_zero());
                self.str("ptrauth (");
                self.typed_values(operands[..=given.unwrap_or(0).max(1)].iter().copied());
                self.str(")");
            }
            ConstKind::Expr(expr) => self.expression(ty, expr),
        }
    }

    #[inline]
    pub(super) fn int(&mut self, int: &ApInt) {
        match int.to_i64() {
            Some(small) => self.number(small),
            None => self.display(int),
        }
    }

    fn aggregate(&mut self, ty: TypeId, members: &[ConstId]) {
        if let Some(body) = self.context.types.struct_body(ty) {
            return self.braced(body.packed, members, |writer, id| writer.typed_value(id.into()));
        }
        let is_vector = self.context.types.vector(ty).is_some();
        self.str(if is_vector { "<" } else { "[" });
        self.typed_values(members.iter().copied());
        self.str(if is_vector { ">" } else { "]" });
    }

    /// Only numbers have the short form.
    fn splat(&mut self, ty: TypeId, lane: ConstId) {
        let is_number = matches!(self.context[lane].kind, ConstKind::Int(_) | ConstKind::Float(_));
        match self.context.types.shape(ty) {
            Some((len, false)) if !is_number => self.aggregate(ty, &vec![lane; len as usize]),
            Some((len, true)) if !is_number => {
                let ty = |writer: &mut Self| writer.ty(ty);
                self.str("shufflevector (");
                ty(self);
                self.str(" insertelement (");
                ty(self);
                self.str(" poison, ");
                self.typed_value(lane.into());
                self.str(", i64 0), ");
                ty(self);
                self.number_in(" poison, <vscale x ", len, " x i32> zeroinitializer)");
            }
            _ => {
                self.str("splat (");
                self.typed_value(lane.into());
                self.str(")");
            }
        }
    }

    fn block_address(&mut self, global: GlobalId, block: BlockId) {
        self.str("blockaddress(");
        self.global_name(global);
        self.str(", %");
        match self.body {
            Some((function, _)) if function.global == global => self.local_name(block.into()),
            _ => match self.numbering.addressed_blocks.get(&(global, block)) {
                Some(&Ok(name)) => self.name(name),
                label => self.slot(label.and_then(|label| label.err())),
            },
        }
        self.str(")");
    }

    fn expression(&mut self, ty: TypeId, expr: &ConstExpr) {
        self.word(expr.op.name());
        expr.flags.words().for_each(|word| self.word(word));
        if let Some((start, end)) = &expr.in_range {
            self.display(format_args!("inrange({start}, {end}) "));
        }
        self.str("(");
        self.simple_operands(expr.op, ty, expr.operands.iter().map(|&operand| operand.into()));
        self.str(")");
    }

    /// Operands that all show their types, with what the operation adds around them.
    pub(super) fn simple_operands(
        &mut self,
        op: Op,
        ty: TypeId,
        operands: impl Iterator<Item = crate::Value>,
    ) {
        if let Op::Gep(source) = op {
            self.ty(source);
            self.str(", ");
        }
        self.typed_values(operands);
        match op {
            Op::Cast(_) => {
                self.str(" to ");
                self.ty(ty);
            }
            Op::VaArg => {
                self.str(", ");
                self.ty(ty);
            }
            Op::ExtractValue(path) | Op::InsertValue(path) => {
                self.context[path].iter().for_each(|&index| self.number_in(", ", index, ""));
            }
            Op::ShuffleVector(mask) => self.shuffle_mask(mask),
            _ => {}
        }
    }

    fn shuffle_mask(&mut self, mask: ConstId) {
        let constant = &self.context[mask];
        self.str(", ");
        match (&constant.kind, self.context.types.shape(constant.ty)) {
            (&ConstKind::Splat(lane), Some((len, _))) => {
                self.ty(constant.ty);
                self.str(" ");
                self.aggregate(constant.ty, &vec![lane; len as usize]);
            }
            _ => self.typed_value(mask.into()),
        }
    }

    pub(super) fn inline_asm(&mut self, asm: AsmId) {
        let asm = &self.context[asm];
        self.word("asm");
        let words = [
            (asm.side_effect, "sideeffect"),
            (asm.align_stack, "alignstack"),
            (asm.intel_dialect, "inteldialect"),
            (asm.unwind, "unwind"),
        ];
        words.iter().filter(|(is_set, _)| *is_set).for_each(|(_, word)| self.word(word));
        self.quoted(&self.context[asm.text]);
        self.str(", ");
        self.quoted(&self.context[asm.constraints]);
    }
}
