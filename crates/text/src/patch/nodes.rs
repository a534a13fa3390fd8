//! Numbers the nodes that the text has no number for, and defines those that a patch mentions.

use irlens_ir::print::{Numbering, Printer};
use irlens_ir::{Context, Function, NodeId, NodeKind, Value};

use super::Edit;
use crate::lex::{self, Kind};
use crate::{SourceMap, Span};

pub(super) struct FreshNodes {
    first_number: u32,
    nodes: Vec<NodeId>,
}

impl FreshNodes {
    /// Gives each such node that `bodies` reach a number above all in the text.
    pub(super) fn number(
        context: &Context,
        source: &SourceMap,
        numbering: &mut Numbering,
        bodies: [&Function; 2],
    ) -> Self {
        let highest = source.numbers.nodes.iter().map(|&(_, number)| number).max();
        let first_number = highest.map_or(0, |highest| highest.saturating_add(1));
        let (mut nodes, mut stack) = (Vec::new(), Vec::new());
        for (function, inst) in
            bodies.iter().rev().flat_map(|&body| body.all_insts().map(move |inst| (body, inst)))
        {
            let records = function.records(inst).flat_map(|record| function[record].operands());
            stack.extend(records.chain(function.operands(inst)).filter_map(
                |operand| match operand {
                    Value::Node(node) => Some(node),
                    _ => None,
                },
            ));
            stack.extend(
                context
                    .metadata
                    .attachments(function[inst].attachments)
                    .iter()
                    .map(|attached| attached.node),
            );
            stack.extend(function[inst].debug_loc);
            while let Some(id) = stack.pop() {
                let node = context.metadata.node(id);
                if numbering.nodes[id].is_none() && node.kind != NodeKind::Expression {
                    numbering.nodes[id] = Some(first_number.saturating_add(nodes.len() as u32));
                    nodes.push(id);
                    stack.extend(node.children());
                }
            }
        }
        Self { first_number, nodes }
    }

    /// The edit that defines, at the end of `text`, the fresh nodes that `edits` lead to.
    pub(super) fn definitions(
        &self,
        text: &[u8],
        printer: &Printer<'_>,
        edits: &[Edit],
    ) -> Option<Edit> {
        let mut lines = std::collections::BTreeMap::new();
        let mut wanted: Vec<_> =
            edits.iter().flat_map(|edit| self.mentioned(&edit.replacement)).collect();
        while let Some(index) = wanted.pop() {
            lines.entry(index).or_insert_with(|| {
                let line = printer.node_definition(self.nodes[index]);
                wanted.extend(self.mentioned(&line));
                line
            });
        }
        let newline = if text.ends_with(b"\r\n") { "\r\n" } else { "\n" };
        let opening = if text.ends_with(b"\n") { "" } else { newline };
        let replacement = lines.values().fold(opening.to_owned(), |all, line| all + line + newline);
        (!lines.is_empty()).then_some(Edit { span: Span::new(text.len()..text.len()), replacement })
    }

    /// The positions in `self.nodes` of the fresh nodes that `line` names.
    fn mentioned(&self, line: &str) -> Vec<usize> {
        let tokens = lex::tokens(line.as_bytes(), Span::new(0..line.len()));
        let numbers =
            tokens.filter(|token| token.kind == Kind::MetadataNumber).map(|token| token.number);
        numbers
            .filter_map(|number| Some(number.checked_sub(self.first_number.into())? as usize))
            .collect()
    }
}
