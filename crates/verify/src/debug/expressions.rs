//! `DIExpression`s, and the pieces of variables that they describe.

use std::ops::ControlFlow;

use foldhash::HashMap;
use irlens_ir::dwarf::{ExprOp, expression_ops, is_valid_expression};
use irlens_ir::{Field, NodeId, NodeKind};

use crate::chain::{Chains, step_to};
use crate::error::{Check, Place};
use crate::scope::Scope;

/// What rules ask of a valid expression.
#[derive(Clone, Copy, Default)]
pub(super) struct Summary {
    /// The offset and size in bits of the piece that it describes.
    fragment: Option<(u64, u64)>,
    /// Whether it stands for the value that its one location had on entry to the function.
    pub is_entry_value: bool,
}

/// The expressions and types read so far.
#[derive(Default)]
pub(super) struct Expressions {
    summaries: HashMap<NodeId, Option<Summary>>,
    sizes: Chains<u64>,
}

impl Expressions {
    /// `None` for an invalid expression.
    #[inline]
    pub fn read(&mut self, scope: &Scope, expression: NodeId) -> Option<Summary> {
        if scope.operands(expression).is_empty() {
            return Some(Summary::default());
        }
        *self.summaries.entry(expression).or_insert_with(|| summarize(scope, expression))
    }

    /// Checks that the piece which `expression` describes is a proper part of `variable`.
    pub fn check_fragment(&mut self, scope: &Scope, variable: NodeId, expression: NodeId) -> Check {
        let fragment = self.read(scope, expression).and_then(|summary| summary.fragment);
        let Some((offset, size)) = fragment else { return Ok(()) };
        let Some(whole) = self.size_of(scope, variable) else { return Ok(()) };
        let place = Place::Node(variable);
        ensure!(scope, offset.saturating_add(size) <= whole, "debug-fragment",
            "a fragment of {size} bits at bit {offset} does not fit in a variable of {whole} bits";
            related(place, "the variable"));
        ensure!(scope, size != whole, "debug-fragment", "a fragment of {size} bits is the whole variable";
            related(place, "the variable"), hint("leave out the `DW_OP_LLVM_fragment`"));
        Ok(())
    }

    fn size_of(&mut self, scope: &Scope, variable: NodeId) -> Option<u64> {
        let metadata = &scope.context.metadata;
        self.sizes.follow(metadata.node(variable).get(Field::Type).as_node()?, |ty| {
            let ty = metadata.node(ty);
            match ty.int(Field::Size) {
                0 => step_to(
                    ty.get(Field::BaseType).as_node().filter(|_| ty.kind == NodeKind::DerivedType),
                ),
                bits => ControlFlow::Break(Some(bits)),
            }
        })
    }
}

fn summarize(scope: &Scope, expression: NodeId) -> Option<Summary> {
    let numbers =
        scope.operands(expression).iter().map(|&number| scope.context.metadata.as_number(number));
    let numbers: Vec<_> = numbers.collect::<Option<_>>()?;
    let ops = expression_ops(&numbers).filter(|ops| is_valid_expression(ops))?;
    let fragment =
        ops.iter().find(|op| op.name == "DW_OP_LLVM_fragment").map(|op| (op.args[0], op.args[1]));
    let rest = match &ops[..] {
        [ExprOp { name: "DW_OP_LLVM_arg", args: [0] }, rest @ ..] | rest => rest,
    };
    let is_entry_value = matches!(rest, [ExprOp { name: "DW_OP_LLVM_entry_value", .. }, ..])
        && rest.iter().all(|op| op.name != "DW_OP_LLVM_arg");
    Some(Summary { fragment, is_entry_value })
}
