//! Prints IR as `opt -S` does, byte for byte: a whole module, or any one thing in it.

mod attributes;
mod constant;
mod copy;
mod float;
mod function;
mod global;
mod instruction;
mod metadata;
mod module;
mod numbering;
mod struct_order;
mod types;
mod writer;

pub use self::copy::CopyPrinter;
pub use self::numbering::{LocalNumbers, LoneNumbering, Numbering};
use self::writer::Writer;
use crate::{Attribute, Context, Function, GlobalId, InstId, NodeId, RecordId, TypeId, Value};

/// Spells single things as they would appear in the module's text.
pub struct Printer<'a> {
    context: &'a Context,
    numbering: &'a Numbering,
    body: Option<(&'a Function, LocalNumbers)>,
}

impl<'a> Printer<'a> {
    /// A printer for what is outside function bodies.
    pub fn new(context: &'a Context, numbering: &'a Numbering) -> Self {
        Self { context, numbering, body: None }
    }

    /// A printer that also knows the values of `function`. Making it walks the body once.
    pub fn in_function(&self, function: &'a Function) -> Self {
        Self { body: Some((function, LocalNumbers::of(function))), ..*self }
    }

    /// An operand without its type: `%x`, `%3`, `@f`, `7`.
    pub fn value(&self, value: impl Into<Value>) -> String {
        self.text(|writer| writer.value(value.into()))
    }

    /// An operand with its type: `i32 %x`.
    pub fn typed_value(&self, value: impl Into<Value>) -> String {
        self.text(|writer| writer.typed_value(value.into()))
    }

    /// An instruction without its indent. Some, such as `switch`, take several lines.
    pub fn inst(&self, inst: InstId) -> String {
        self.text(|writer| writer.inst(inst))
    }

    /// A debug record without its indent.
    pub fn record(&self, record: RecordId) -> String {
        self.text(|writer| writer.record(record))
    }

    /// A type.
    pub fn ty(&self, ty: TypeId) -> String {
        self.text(|writer| writer.ty(ty))
    }

    /// The name of a global, with its `@`.
    pub fn global(&self, global: GlobalId) -> String {
        self.text(|writer| writer.global_name(global))
    }

    /// The `declare` line of a function, or its `define` line without the brace.
    pub fn function_header(&self, global: GlobalId) -> String {
        self.text(|writer| writer.function_header(global))
    }

    /// An attribute.
    pub fn attribute(&self, attribute: Attribute) -> String {
        self.text(|writer| writer.attribute(attribute, false))
    }

    /// A reference to a node: `!7`, or the node itself if it has no number.
    pub fn node(&self, node: NodeId) -> String {
        self.text(|writer| writer.node_reference(node))
    }

    /// The line `!7 = …` for a numbered node.
    pub fn node_definition(&self, node: NodeId) -> String {
        self.text(|writer| writer.node_definition(node))
    }

    fn text(&self, write: impl FnOnce(&mut Writer<'_>)) -> String {
        let mut writer = Writer::new(self.context, self.numbering, Vec::with_capacity(64));
        writer.body = self.body.as_ref().map(|(function, numbers)| (*function, numbers));
        write(&mut writer);
        String::from_utf8(writer.out).expect("the printer escapes all but ASCII")
    }
}
