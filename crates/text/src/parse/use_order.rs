//! Reads `uselistorder` and `uselistorder_bb`, which rearrange a use list.
//!
//! Only arguments, blocks and instructions have use lists here. For a constant the directive is
//! checked against a count of its uses, and has no other effect.

use cranelift_entity::{EntitySet, SecondaryMap};
use irlens_ir::{ConstId, ConstKind, Context, Function, Value};

use super::cursor::{error, require};
use super::{Parser, Result};
use crate::Span;
use crate::lex::Kind;

/// How often each constant is used, and how many globals there were when that was counted.
pub(super) type ConstantUses = (SecondaryMap<ConstId, usize>, usize);

impl Parser<'_> {
    pub(super) fn use_list_order(&mut self) -> Result<()> {
        let start = self.bump();
        let value =
            if self.body.is_open { self.typed_value()? } else { self.typed_constant()?.into() };
        let order = self.permutation()?;
        let span = self.since(start);
        match value {
            // The uses so far are not all that count, and constants are shared between functions.
            Value::Const(_) if self.body.is_open => Ok(()),
            Value::Const(constant) => self.check_constant_uses(constant, order.len(), span),
            _ => reorder(&self.context, &mut self.body.function, value, &order, span),
        }
    }

    pub(super) fn block_use_list_order(&mut self) -> Result<()> {
        let start = self.bump();
        let (name_span, (global, _)) =
            (self.token.span, self.global_operand(irlens_ir::TypeId::PTR)?);
        let body = self.context[global].prototype().and_then(|prototype| prototype.body);
        let message = "`uselistorder_bb` needs a function that is defined above it";
        let body = body.ok_or_else(|| error(name_span, "use-list-order", message))?;
        self.comma()?;
        let block = self.block_of(global, name_span)?;
        let order = self.permutation()?;
        let span = self.since(start);
        reorder(&self.context, &mut self.functions[body], block.into(), &order, span)
    }

    /// `, { 1, 0 }`: the new place of each use.
    fn permutation(&mut self) -> Result<Vec<usize>> {
        self.comma()?;
        let start = self.token.span;
        self.expect(Kind::OpenBrace)?;
        let mut order = Vec::new();
        self.list(Kind::CloseBrace, |parser| parser.u32().map(|index| order.push(index as usize)))?;
        let mut sorted = order.clone();
        sorted.sort_unstable();
        let rule = |holds, message| require(holds, self.since(start), "use-list-order", message);
        rule(order.len() >= 2, "an order needs at least two indices")?;
        rule(sorted.iter().copied().eq(0..order.len()), "each index from 0 on must appear once")?;
        rule(sorted != order, "these indices leave the order as it is")?;
        Ok(order)
    }

    fn check_constant_uses(&mut self, constant: ConstId, stated: usize, span: Span) -> Result<()> {
        let data = &self.context[constant];
        let is_plain = |id: &ConstId| {
            matches!(self.context[*id].kind, ConstKind::Int(_) | ConstKind::Float(_))
        };
        let has_list = match &data.kind {
            ConstKind::Aggregate(_) | ConstKind::Splat(_) => !data.operands().iter().all(is_plain),
            ConstKind::Bytes(_) | ConstKind::Zero => false,
            _ => !is_plain(&constant) && !data.is_undef_or_poison(),
        };
        let globals = self.context.global_order.len();
        if self.constant_uses.1 != globals {
            self.constant_uses = (self.count_constant_uses(), globals);
        }
        if has_list { check_count(self.constant_uses.0[constant], stated, span) } else { Ok(()) }
    }

    fn count_constant_uses(&self) -> SecondaryMap<ConstId, usize> {
        let mut used: Vec<_> =
            self.context.live_globals().flat_map(|(_, global)| global.operands()).collect();
        for function in self.functions.values() {
            used.extend(
                function
                    .all_insts()
                    .flat_map(|inst| function.operands(inst))
                    .filter_map(Value::as_const),
            );
        }
        let (mut counts, mut seen) = (SecondaryMap::new(), EntitySet::new());
        while let Some(constant) = used.pop() {
            counts[constant] += 1;
            if seen.insert(constant) {
                used.extend(self.context[constant].operands());
            }
        }
        counts
    }
}

fn reorder(
    context: &Context,
    function: &mut Function,
    value: Value,
    order: &[usize],
    span: Span,
) -> Result<()> {
    let uses: Vec<_> = function.uses(value).collect();
    // A `blockaddress` is a use too. It is taken to be the oldest, and so comes last.
    let is_address = |kind: &ConstKind| matches!(*kind, ConstKind::BlockAddress(global, block) if global == function.global && Value::Block(block) == value);
    let addresses =
        || context.constants.iter().filter(|(_, constant)| is_address(&constant.kind)).count();
    let count = if uses.len() == order.len() { uses.len() } else { uses.len() + addresses() };
    check_count(count, order.len(), span)?;
    let mut placed: Vec<_> = order.iter().zip(uses).collect();
    placed.sort_unstable();
    function.reorder_uses(&placed.into_iter().map(|(_, slot)| slot).collect::<Vec<_>>());
    Ok(())
}

fn check_count(uses: usize, stated: usize, span: Span) -> Result<()> {
    let message = format!("this gives {stated} indices, but the number of uses is {uses}");
    require(uses == stated, span, "use-list-order", &message)
}
