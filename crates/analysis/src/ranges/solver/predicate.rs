//! Compares: decided by the range in their block, or else on each incoming edge.

use irlens_ir::{BlockId, ConstId, InstId, IntPredicate, Op, Value};

use super::address::compare_constants;
use super::{Fact, Solver};
use crate::ranges::body::Body;
use crate::ranges::{Known, Rule, Site, StepId};

impl Solver<'_> {
    /// What is known of the result of the `icmp` instruction `compare`.
    pub fn result_of(&mut self, compare: InstId) -> Fact {
        let (predicate, operands) = self.body.compare(compare.into()).expect("it is an `icmp`");
        match operands {
            [value, Value::Const(id)] => self.against_constant(compare, value, predicate, id),
            [Value::Const(id), value] => {
                self.against_constant(compare, value, predicate.swapped(), id)
            }
            [left, right] => {
                let left = self.value_at(left, Site::Inst(compare));
                let right = match left.known {
                    Known::Anything => Fact::NONE,
                    _ => self.value_at(right, Site::Inst(compare)),
                };
                let result = match (&left.known, &right.known) {
                    (known, &Known::Constant(id)) => decide(self.body, known, predicate, id),
                    (&Known::Constant(id), known) => {
                        decide(self.body, known, predicate.swapped(), id)
                    }
                    (a, b) => a.range().zip(b.range()).and_then(|(a, b)| a.decide(predicate, b)),
                };
                self.verdict(compare, result, Rule::Compared, [left.why, right.why])
            }
        }
    }

    /// The result of `value predicate constant` on an edge.
    pub fn result_on_edge(
        &mut self,
        (value, predicate, constant): (Value, IntPredicate, ConstId),
        (from, to): (BlockId, BlockId),
        context: Option<InstId>,
    ) -> (Option<bool>, Fact) {
        let fact = self.finish(|solver| solver.on_edge(value, from, to, context));
        (decide(self.body, &fact.known, predicate, constant), fact)
    }

    fn against_constant(
        &mut self,
        compare: InstId,
        value: Value,
        predicate: IntPredicate,
        constant: ConstId,
    ) -> Fact {
        let (body, site) = (self.body, Site::Inst(compare));
        let tests_for_null = body.address_space(value).is_some()
            && decide(body, &Known::NonNull, predicate, constant).is_some();
        let fact = match tests_for_null && self.tracker.is_nonzero(value) {
            true => self.note(Known::NonNull, value, site, Rule::NeverNull, []),
            false => self.value_at(value, site),
        };
        let result = decide(body, &fact.known, predicate, constant);
        if result.is_none() {
            let block = body.function.block_of(compare);
            let test = (predicate, constant);
            let on_edges = match value {
                Value::Inst(inst) if body.function.block_of(inst) == block => {
                    let is_phi = body.function[inst].op == Op::Phi;
                    is_phi
                        .then(|| self.on_all_edges(compare, test, body.function.incoming(inst)))
                        .flatten()
                }
                _ => self.on_all_edges(
                    compare,
                    test,
                    body.function.predecessors(block).map(|from| (value, from)),
                ),
            };
            if let Some(fact) = on_edges {
                return fact;
            }
        }
        self.verdict(compare, result, Rule::Compared, [fact.why])
    }

    /// A merge covers the gaps between its inputs, so they may each decide what it leaves open.
    fn on_all_edges(
        &mut self,
        compare: InstId,
        (predicate, constant): (IntPredicate, ConstId),
        incoming: impl Iterator<Item = (Value, BlockId)>,
    ) -> Option<Fact> {
        let block = self.body.function.block_of(compare);
        let (mut agreed, mut reasons) = (None, Vec::new());
        for (value, from) in incoming {
            let (result, fact) =
                self.result_on_edge((value, predicate, constant), (from, block), Some(compare));
            if *agreed.get_or_insert(result?) != result? {
                return None;
            }
            reasons.extend(fact.why.map(|why| self.arrival(value, from, block, why)));
        }
        Some(self.verdict(compare, Some(agreed?), Rule::ComparedOnEdges, reasons))
    }

    fn verdict(
        &mut self,
        compare: InstId,
        result: Option<bool>,
        rule: Rule,
        inputs: impl IntoIterator<Item = Option<StepId>>,
    ) -> Fact {
        let known = result.map_or(Known::Anything, Known::from);
        self.note(known, compare.into(), Site::Inst(compare), rule, inputs)
    }
}

/// The result of comparing a value of which `known` holds with `constant`.
fn decide(body: Body, known: &Known, predicate: IntPredicate, constant: ConstId) -> Option<bool> {
    let differs = predicate.signedness().is_none().then_some(predicate == IntPredicate::Ne);
    match *known {
        Known::Range(ref range) | Known::RangeOrUndef(ref range) => range
            .decide(predicate, &Known::equal_to(body.context, constant).to_range(range.width())),
        Known::Constant(left) => compare_constants(body, left, predicate, constant),
        Known::NotConstant(excluded) => differs.filter(|_| excluded == constant),
        Known::NonNull => differs.filter(|_| body.context[constant].is_zero()),
        Known::Nothing | Known::Undef | Known::Anything => None,
    }
}
