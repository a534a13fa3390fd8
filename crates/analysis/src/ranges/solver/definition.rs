//! What a value is in a block: by its instruction if that is there, else by the incoming edges.

use irlens_ir::{ApInt, BinaryOp, BlockId, ConstId, ConstKind, InstId, Op, Signedness, Value};
use smallvec::SmallVec;

use super::{Attempt, Fact, Pending, Solver};
use crate::ranges::body::{Body, Checked};
use crate::ranges::tracking::declared_range;
use crate::ranges::{Known, Loss, Operation, Range, Rule, Site, StepId};

/// How many `insertvalue`s are searched for a field. Unreachable code may form a ring of them.
const MAX_INSERTIONS: usize = 1024;

/// A merge of incoming edges, so far.
pub(super) struct Merge {
    /// The height of the stack while its entry is on top.
    level: usize,
    edges: usize,
    known: Known,
    steps: Vec<(Value, BlockId, StepId)>,
}

impl Solver<'_> {
    pub(super) fn in_block(&mut self, value: Value, block: BlockId) -> Attempt {
        let function = self.body.function;
        match value {
            Value::Inst(inst) if function.block_of(inst) == block => self.defined_by(inst, block),
            _ if block == function.entry() => Ok(self.declared(value, Site::Block(block))),
            _ => {
                let others = function.predecessors(block).filter(|&from| from != block);
                self.merge(value, block, others.map(|from| (value, from)), None)
            }
        }
    }

    fn defined_by(&mut self, inst: InstId, block: BlockId) -> Attempt {
        let (body, value, site) = (self.body, Value::Inst(inst), Site::Inst(inst));
        match body.function[inst].op {
            Op::Phi => self.merge(value, block, body.function.incoming(inst), Some(inst)),
            Op::Select => self.select(inst),
            _ if body.address_space(value).is_some() && self.tracker.is_nonzero(value) => {
                Ok(self.note(Known::NonNull, value, site, Rule::NeverNull, []))
            }
            _ if let Some((operation, source)) = body.operation(value) => {
                let computed = self.computed(inst, operation, source)?;
                Ok(match declared_range(body, value) {
                    Some(_) => {
                        let declared = self.declared(value, site);
                        self.both(computed, declared, value, site)
                    }
                    None => computed,
                })
            }
            Op::InsertElement if body.width(value).is_some() => {
                let [vector, element] = body.operands(inst);
                let (element, vector) = (self.at(element, inst)?, self.at(vector, inst)?);
                let known = match element.known {
                    Known::Constant(_) => Known::Anything,
                    known => known.either(&vector.known),
                };
                Ok(self.note(known, value, site, Rule::Chosen, [element.why, vector.why]))
            }
            Op::ExtractValue(path) if body.width(value).is_some() => {
                self.field(inst, &body.context[path])
            }
            _ => Ok(self.declared(value, site)),
        }
    }

    fn merge(
        &mut self,
        value: Value,
        block: BlockId,
        incoming: impl Iterator<Item = (Value, BlockId)>,
        phi: Option<InstId>,
    ) -> Attempt {
        let level = self.stack.len();
        let fresh = Merge { level, edges: 0, known: Known::Nothing, steps: Vec::new() };
        let mut merge = self.merges.pop_if(|merge| merge.level == level).unwrap_or(fresh);
        for (source, from) in incoming.skip(merge.edges) {
            let Ok(arriving) = self.on_edge(source, from, block, phi) else {
                self.merges.extend((merge.edges > 0).then_some(merge));
                return Err(Pending);
            };
            merge.edges += 1;
            merge.known = merge.known.either(&arriving.known);
            merge.steps.extend(arriving.why.map(|why| (source, from, why)));
            if merge.known.is_anything() {
                break;
            }
        }
        let Merge { known, steps, .. } = merge;
        if let [(_, _, why), ref rest @ ..] = steps[..]
            && phi.is_none()
            && rest.iter().all(|&(_, _, other)| other == why)
        {
            return Ok(Fact { known, why: Some(why) });
        }
        let arrivals: Vec<_> = steps
            .iter()
            .map(|&(source, from, why)| self.arrival(source, from, block, why))
            .collect();
        Ok(self.note(known, value, Site::Block(block), Rule::Merged, arrivals))
    }

    /// A step that names the edge over which `why` reaches a block.
    pub(super) fn arrival(
        &mut self,
        value: Value,
        from: BlockId,
        to: BlockId,
        why: StepId,
    ) -> Option<StepId> {
        let (step, site) = (&self.steps.as_ref()?[why], Site::Edge(from, to));
        if step.site == site {
            return Some(why);
        }
        self.note(step.known.clone(), value, site, Rule::Arrives, [Some(why)]).why
    }

    /// `inst` as `operation` on the operands of `source`, which is `inst` or what it extracts from.
    fn computed(&mut self, inst: InstId, operation: Operation, source: InstId) -> Attempt {
        let (body, value, site) = (self.body, Value::Inst(inst), Site::Inst(inst));
        let mut ranges = SmallVec::<[Range; 2]>::new();
        let mut reasons = [None; 2];
        for (index, operand) in body.function.operands(source).take(operation.arity()).enumerate() {
            let fact = self.in_block_at(operand, body.function.block_of(inst), source)?;
            let range = fact.known.to_range(body.width(operand).expect("it takes integers"));
            if let Operation::Binary(..) = operation
                && let Some(threaded) = self.through_select(operation, source, index, &range)
            {
                let select = body.function.operand(source, 1 - index);
                return Ok(self.note(
                    threaded.into(),
                    value,
                    site,
                    Rule::ComputedPerArm(select),
                    [fact.why],
                ));
            }
            ranges.push(range);
            reasons[index] = fact.why;
        }
        Ok(self.note(operation.apply(&ranges).into(), value, site, Rule::Computed, reasons))
    }

    /// Follows a field back through `insertvalue`s, or into a constant. A product by one never wraps.
    fn field(&mut self, inst: InstId, path: &[u32]) -> Attempt {
        let (body, value, site) = (self.body, Value::Inst(inst), Site::Inst(inst));
        let mut aggregate = body.function.operand(inst, 0);
        if let Value::Const(constant) = aggregate {
            let known = constant_field(body, constant, path, body.width(value));
            return Ok(self.note(known, value, site, Rule::Chosen, []));
        }
        if let Some(Checked { op: BinaryOp::Mul, sign: Signedness::Unsigned, call }) =
            body.checked(value, 1)
            && body
                .operands::<2>(call)
                .iter()
                .any(|&it| body.int(it).and_then(|it| it.to_u64()) == Some(1))
        {
            return Ok(self.note(false.into(), value, site, Rule::Computed, []));
        }
        for _ in 0..MAX_INSERTIONS {
            let Value::Inst(insertion) = aggregate else { break };
            let Op::InsertValue(place) = body.function[insertion].op else { break };
            let [rest, member] = body.operands(insertion);
            if body.context[place] == *path {
                let Fact { known, why } = self.at(member, inst)?;
                return Ok(self.note(known, value, site, Rule::Chosen, [why]));
            }
            if path.starts_with(&body.context[place]) {
                break;
            }
            aggregate = rest;
        }
        Ok(self.lost(value, site, Loss::Opaque))
    }

    /// What the attributes and metadata of `value` say.
    fn declared(&mut self, value: Value, site: Site) -> Fact {
        if let Some(range) = declared_range(self.body, value) {
            return self.note(range.into(), value, site, Rule::Declared, []);
        }
        let loss = match self.body.op(value) {
            None => Loss::Argument,
            Some(Op::Load(_)) => Loss::Load,
            Some(op) if op.call().is_some() => Loss::Call,
            Some(_) => Loss::Opaque,
        };
        self.lost(value, site, loss)
    }
}

fn constant_field(body: Body, mut constant: ConstId, path: &[u32], width: Option<u32>) -> Known {
    let context = body.context;
    let number = |value| width.map(|width| Range::single(ApInt::from_u64(width, value)));
    for &index in path {
        let range = match context[constant].kind {
            ConstKind::Aggregate(ref members) => {
                constant = members[index as usize];
                continue;
            }
            ConstKind::Undef | ConstKind::Poison => break,
            ConstKind::Zero => number(0),
            ConstKind::Bytes(bytes) => number(context[bytes][index as usize].into()),
            _ => None,
        };
        return range.map_or(Known::Anything, Known::from);
    }
    Known::equal_to(context, constant)
}
