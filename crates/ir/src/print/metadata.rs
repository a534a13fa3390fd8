//! Prints metadata, following the schema of each kind of node.

use super::Writer;
use crate::dwarf::{self, Family};
use crate::keyword::padded;
use crate::schema::{FieldSpec, FieldType, Shown};
use crate::{
    Attachment, Field, Md, Node, NodeId, NodeKind, RecordId, RecordKind, Value, Wrapped, WrappedId,
};

impl Writer<'_> {
    #[inline(always)]
    pub(super) fn node_reference(&mut self, id: NodeId) {
        match self.numbering.nodes[id] {
            Some(number) => self.number_in("!", number, ""),
            None => self.unnumbered_node(id),
        }
    }

    /// Expressions are always written in place. Any other node is abridged if it holds nodes
    /// without a number, since nodes may form cycles.
    #[inline(never)]
    fn unnumbered_node(&mut self, id: NodeId) {
        let node = self.context.metadata.node(id);
        let has_number = |child| self.numbering.nodes[child].is_some();
        if node.children().all(has_number) {
            return self.node(node);
        }
        self.str("!");
        self.str(node.kind.name());
        self.str(if node.kind == NodeKind::Tuple { "{...}" } else { "(...)" });
    }

    pub(super) fn node_definition(&mut self, id: NodeId) {
        let node = self.context.metadata.node(id);
        self.node_reference(id);
        self.str(if node.distinct { " = distinct " } else { " = " });
        self.node(node);
    }

    pub(super) fn md(&mut self, operand: Md) {
        match operand {
            Md::Null => self.str("null"),
            Md::Node(node) => self.node_reference(node),
            Md::String(string) => {
                self.str("!");
                self.quoted(&self.context[string]);
            }
            Md::Const(constant) => self.typed_value(constant.into()),
            Md::Int(_) | Md::Wide(_) => {
                self.number(self.context.metadata.as_number(operand).unwrap_or(0))
            }
        }
    }

    /// Each attachment, with `separator` before it.
    #[inline(always)]
    pub(super) fn attachments(&mut self, separator: &str, attachments: &[Attachment]) {
        for &attachment in attachments {
            self.str(separator);
            self.attachment(attachment);
        }
    }

    fn attachment(&mut self, Attachment { kind, node }: Attachment) {
        match kind.fixed_name() {
            Some(name) => {
                self.str("!");
                self.str(name);
            }
            None => self.metadata_name(self.context.metadata.kind_name(kind)),
        }
        self.str(" ");
        self.node_reference(node);
    }

    pub(super) fn record(&mut self, id: RecordId) {
        let record = &self.function()[id];
        self.str("#");
        self.padded(padded!(RecordKind, record.kind, "("));
        self.joined(", ", record.operands(), Self::value);
        self.str(")");
    }

    pub(super) fn wrapped(&mut self, id: WrappedId) {
        match &self.function()[id] {
            Wrapped::One(value) => self.wrapped_value(*value),
            Wrapped::List(values) => {
                self.str("!DIArgList(");
                self.joined(", ", values.iter().copied(), Self::wrapped_value);
                self.str(")");
            }
        }
    }

    fn wrapped_value(&mut self, value: Value) {
        match value {
            Value::Inst(inst) if !self.function().has_inst(inst) => {
                self.ty(self.type_of(value));
                self.str(" poison");
            }
            _ => self.typed_value(value),
        }
    }

    fn node(&mut self, node: Node<'_>) {
        if node.kind == NodeKind::Tuple {
            self.str("!");
            return self.elements(node);
        }
        self.str("!");
        self.padded(padded!(NodeKind, node.kind, "("));
        let (start, specs) = (self.out.len(), node.kind.fields());
        // Most fields are absent, in no pattern that a branch could learn.
        let given = |mask: u32, value: &Md| mask << 1 | u32::from(*value != Md::Null);
        let mut rest = node.operands[..specs.len()].iter().rev().fold(0, given)
            | node.kind.shown_when_absent();
        while rest != 0 {
            let position = rest.trailing_zeros() as usize;
            let (spec, value) = (&specs[position], node.operands[position]);
            rest &= rest - 1;
            if is_shown(node, spec, value) {
                if self.out.len() > start {
                    self.str(", ");
                }
                self.padded(spec.field.label());
                self.field(spec, value);
            }
        }
        if node.kind == NodeKind::Expression {
            self.expression_elements(node);
        } else if !node.elements().is_empty() {
            self.str(", operands: ");
            self.elements(node);
        }
        self.str(")");
    }

    fn elements(&mut self, node: Node<'_>) {
        self.str("{");
        self.joined(", ", node.elements().iter().copied(), Self::md);
        self.str("}");
    }

    #[inline]
    fn field(&mut self, spec: &FieldSpec, value: Md) {
        if let Md::Node(node) = value {
            return self.node_reference(node);
        }
        let number = self.context.metadata.as_number(value);
        let number_or_default = number.unwrap_or(spec.default.into());
        match (spec.ty, value) {
            (FieldType::String, _) => self.quoted(self.context.name(value.as_string())),
            (FieldType::BigInt, Md::String(digits)) => self.out.extend(&self.context[digits]),
            (FieldType::Unsigned(_) | FieldType::BigInt, _) => self.number(number_or_default),
            (FieldType::Signed32, _) | (FieldType::Bound, Md::Int(_) | Md::Wide(_)) => {
                self.number(number_or_default as i64);
            }
            (FieldType::Node | FieldType::Size | FieldType::Bound, _) => self.md(value),
            (FieldType::Bool, _) => self.str(if number_or_default == 0 { "false" } else { "true" }),
            (FieldType::Word(family), _) => self.dwarf_word(family, number_or_default),
            (FieldType::Flags(family), _) => {
                let rest =
                    self.bit_words(" | ", family.prefix(), family.words(), number_or_default);
                if rest == number_or_default {
                    self.number(rest);
                } else if rest != 0 {
                    self.number_in(" | ", rest, "");
                }
            }
        }
    }

    fn dwarf_word(&mut self, family: Family, value: u64) {
        match family.name(value) {
            Some(name) => self.str(name),
            None => self.number(value),
        }
    }

    /// An invalid expression is printed as bare numbers.
    fn expression_elements(&mut self, node: Node<'_>) {
        if node.operands.is_empty() {
            return;
        }
        let metadata = &self.context.metadata;
        let elements: Vec<_> =
            node.operands.iter().filter_map(|&md| metadata.as_number(md)).collect();
        match dwarf::expression_ops(&elements).filter(|ops| dwarf::is_valid_expression(ops)) {
            None => self.joined(", ", elements.iter().copied(), Self::number),
            Some(ops) => self.joined(", ", ops, |writer, op| {
                writer.str(op.name);
                if let ("DW_OP_LLVM_convert", &[bits, encoding]) = (op.name, op.args) {
                    writer.number_in(", ", bits, ", ");
                    writer.dwarf_word(Family::Encoding, encoding);
                } else {
                    op.args.iter().for_each(|&arg| writer.number_in(", ", arg, ""));
                }
            }),
        }
    }
}

#[inline]
fn is_shown(node: Node<'_>, spec: &FieldSpec, value: Md) -> bool {
    match spec.shown {
        Shown::Always => true,
        Shown::IfGiven => value != Md::Null,
        Shown::UnlessDefault => value != Md::Null && (value != Md::Int(0) || spec.default != 0),
        Shown::Depends => match spec.field {
            Field::VirtualIndex => {
                value != Md::Null || node.int(Field::SpFlags) & dwarf::SP_VIRTUALITY != 0
            }
            Field::Checksum => node.get(Field::ChecksumKind) != Md::Null,
            Field::Factor => value != Md::Null && !is_rational(node),
            Field::Numerator | Field::Denominator => is_rational(node),
            Field::PtrAuthExtraDiscriminator => value != Md::Null && is_signed_pointer(node),
            Field::Type => false,
            _ => is_signed_pointer(node),
        },
    }
}

fn is_rational(node: Node<'_>) -> bool {
    Family::FixedPoint.name(node.int(Field::Kind)) == Some("Rational")
}

fn is_signed_pointer(node: Node<'_>) -> bool {
    node.get(Field::PtrAuthKey) != Md::Null
}
