//! Looks for inputs on which compares give each result, which is far cheaper than failing to prove
//! that they cannot.
//!
//! All blocks are computed on all inputs, and each loop for its first trip. A compare's result
//! counts where those dominating conditions hold that share an input with it, directly or through
//! each other. A mistake here could cost a proof, but never make one.

use std::iter::successors;
use std::rc::Rc;

use foldhash::{HashMap, HashSet};
use irlens_ir::Signedness::{Signed, Unsigned};
use irlens_ir::{BlockId, CastOp, Flags, InstId, Op, Value};
use smallvec::SmallVec;

use super::conditions::{MAX_EDGES, is_transparent, tested_by};
use super::samples::{Lanes, Samples, read};
use super::terms::{bits, limits};
use crate::DomTree;
use crate::ranges::Operation;
use crate::ranges::body::{Body, Checked, Stride, no_wrap};
use crate::ranges::tracking::declared_range;

/// How many sets of inputs are tried.
const ROUNDS: u64 = 3;

/// How many dominating conditions are looked at, cases of a `switch`, and users of an input.
const MAX_SEEN: usize = 64;

/// How many outcomes of one function are left to the prover, which bounds its time on a huge one.
const MAX_UNSEEN: usize = 4096;

/// Something that may never happen.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Outcome {
    /// The compare gives this result.
    Gives(InstId, bool),
    /// A `switch`, or a branch on something other than a compare, takes this edge.
    Edge(BlockId, BlockId),
}

/// The outcomes in reachable code that no input has shown.
pub(super) fn unseen(body: Body, dominators: &DomTree) -> HashSet<Outcome> {
    let order = dominators.reverse_postorder();
    let is_needed = needed(body, &order);
    let mut left: Option<Vec<Outcome>> = None;
    for round in 0..ROUNDS {
        let ends = vec![None; body.function.block_ids().len()];
        let (values, guards, unseen) = Default::default();
        let mut run =
            Run { body, dominators, is_needed: &is_needed, round, values, guards, ends, unseen };
        order.iter().for_each(|&block| run.block(block));
        let before = left.as_ref().map(Vec::len);
        let again: HashSet<_> = run.unseen.iter().copied().collect();
        let left = left.get_or_insert(run.unseen);
        left.retain(|outcome| again.contains(outcome));
        if left.is_empty() || Some(left.len()) == before {
            break;
        }
    }
    left.into_iter().flatten().take(MAX_UNSEEN).collect()
}

/// For each instruction, whether a compare or a condition is computed from it.
fn needed(body: Body, blocks: &[BlockId]) -> Vec<bool> {
    let function = body.function;
    let insts = blocks.iter().flat_map(|&block| function.insts(block));
    let is_root = |&inst: &InstId| {
        matches!(function[inst].op, Op::ICmp(_) | Op::Br | Op::Switch)
            || body.assumed(inst).is_some()
    };
    let (mut stack, mut is_needed): (Vec<_>, _) =
        (insts.filter(is_root).collect(), vec![false; function.inst_ids().len()]);
    while let Some(inst) = stack.pop() {
        let has_sources =
            || is_root(&inst) || function[inst].op == Op::Phi || is_transparent(body, inst);
        if !std::mem::replace(&mut is_needed[inst.index()], true) && has_sources() {
            stack.extend(function.operands(inst).filter_map(Value::as_inst));
        }
    }
    is_needed
}

/// A condition, and the nearest one that dominates it.
#[derive(Clone, Copy)]
struct Guard {
    holds: Lanes,
    inputs: u64,
    parent: Option<usize>,
}

struct Run<'a> {
    body: Body<'a>,
    dominators: &'a DomTree<'a>,
    is_needed: &'a [bool],
    round: u64,
    values: HashMap<Value, Rc<Samples>>,
    guards: Vec<Guard>,
    /// The last guard of each block that has been computed.
    ends: Vec<Option<usize>>,
    unseen: Vec<Outcome>,
}

impl Run<'_> {
    fn block(&mut self, block: BlockId) {
        let (body, function) = (self.body, self.body.function);
        let above = self.dominators.parent(block).and_then(|parent| self.ends[parent.index()]);
        let mut ways = SmallVec::<[(BlockId, Lanes); 2]>::new();
        let mut guard =
            Guard { holds: if above.is_none() { !0 } else { 0 }, inputs: 0, parent: above };
        for from in function.predecessors(block).take(MAX_EDGES * MAX_EDGES) {
            if let Some((lanes, inputs)) = self.way(from, block, above) {
                // Where several ways are open, each gets some of the lanes.
                let share = !guard.holds | (Lanes::MAX / 3).rotate_left(ways.len() as u32);
                ways.push((from, lanes & share));
                (guard.holds, guard.inputs) = (guard.holds | lanes, guard.inputs | inputs);
            }
        }
        let mut last = self.add(guard);
        for inst in function.insts(block).filter(|inst| self.is_needed[inst.index()]) {
            if let Some(test) = body.assumed(inst).and_then(|test| self.get(test)) {
                last = self.add(Guard {
                    holds: test.lanes_with(1),
                    inputs: test.inputs,
                    parent: Some(last),
                });
            }
            let Some(samples) = self.compute(inst, &ways, guard.inputs) else { continue };
            if let Op::ICmp(_) = function[inst].op {
                let possible = self.possible(last, samples.inputs);
                let missing = [false, true]
                    .into_iter()
                    .filter(|&it| samples.lanes_with(it.into()) & possible == 0);
                self.unseen.extend(missing.map(|result| Outcome::Gives(inst, result)));
            }
            self.values.insert(inst.into(), Rc::new(samples));
        }
        self.ends[block.index()] = Some(last);
        if tested_by(body, block).is_some_and(|test| body.compare(test).is_none()) {
            for to in function.successors(block) {
                let (lanes, inputs) = self.edge(block, to);
                self.unseen.extend(
                    (lanes & self.possible(last, inputs) == 0).then_some(Outcome::Edge(block, to)),
                );
            }
        }
    }

    fn add(&mut self, guard: Guard) -> usize {
        guard.parent.filter(|_| guard.holds == !0).unwrap_or_else(|| {
            self.guards.push(guard);
            self.guards.len() - 1
        })
    }

    fn guards_from(&self, last: usize) -> impl Iterator<Item = (usize, Guard)> {
        successors(Some(last), |&at| self.guards[at].parent)
            .map(|at| (at, self.guards[at]))
            .take(MAX_SEEN)
    }

    /// Where the guards from `last` up hold, as far as they bear on `inputs`.
    fn possible(&self, last: usize, mut inputs: u64) -> Lanes {
        loop {
            let (before, mut lanes) = (inputs, !0);
            for (_, guard) in self.guards_from(last) {
                if guard.inputs & inputs != 0 {
                    (lanes, inputs) = (lanes & guard.holds, inputs | guard.inputs);
                }
            }
            if inputs == before {
                return lanes;
            }
        }
    }

    /// Where control can go `from` → `to` once it has passed the guard `above`, and what on.
    fn way(&mut self, from: BlockId, to: BlockId, above: Option<usize>) -> Option<(Lanes, u64)> {
        let last = self.ends[from.index()]?;
        let edge = self.edge(from, to);
        let between = self.guards_from(last).take_while(|&(at, _)| Some(at) != above);
        Some(between.fold(edge, |(lanes, inputs), (_, it)| (lanes & it.holds, inputs | it.inputs)))
    }

    /// Where the terminator of `from` goes to `to`, and what on.
    fn edge(&mut self, from: BlockId, to: BlockId) -> (Lanes, u64) {
        let body = self.body;
        let Some(test) = tested_by(body, from).and_then(|test| self.get(test)) else {
            return (!0, 0);
        };
        let lanes = match body.branch_test(from, to) {
            Some((_, result)) => test.lanes_with(result.into()),
            None => switched(body, from, to, &test).unwrap_or(test.valid),
        };
        (lanes, test.inputs)
    }

    fn get(&mut self, value: Value) -> Option<Rc<Samples>> {
        if let Some(known) = self.values.get(&value) {
            return Some(known.clone());
        }
        let width = bits(self.body, value)?;
        let number = self
            .body
            .int(value)
            .and_then(|it| it.to_u64())
            .or(self.body.is_zero(value).then_some(0));
        let samples = number.map_or_else(|| self.input(value, width, None), Samples::constant);
        Some(self.values.entry(value).or_insert(Rc::new(samples)).clone())
    }

    /// If `value` is an input that has no numbers yet, makes some of them equal to `other`.
    fn bring_close(&mut self, value: Value, other: Value) -> Option<()> {
        if value.as_const().is_some() || value == other || self.values.contains_key(&value) {
            return None;
        }
        let (width, other) = (bits(self.body, value)?, self.get(other)?);
        let samples = self.input(value, width, Some(&other));
        self.values.insert(value, Rc::new(samples));
        Some(())
    }

    fn input(&self, value: Value, width: u32, near: Option<&Samples>) -> Samples {
        let body = self.body;
        let compared =
            body.function.users(value).take(MAX_EDGES).filter_map(|user| body.compare(user.into()));
        let constants: SmallVec<[u64; MAX_EDGES]> =
            compared.filter_map(|(_, [_, it])| body.int(it)?.to_u64()).collect();
        let seed = self.round << u32::BITS | self.values.len() as u64;
        let mut samples =
            Samples::input(seed, width, body.address_space(value).is_some(), &constants);
        if let Some(other) = near {
            samples.approach(other);
        }
        declared_range(body, value).and_then(|range| samples.confine(&range));
        samples
    }

    /// `None` leaves the instruction to be taken as an input.
    fn compute(
        &mut self,
        inst: InstId,
        ways: &[(BlockId, Lanes)],
        ways_inputs: u64,
    ) -> Option<Samples> {
        let (body, value) = (self.body, Value::Inst(inst));
        let (width, flags) = (bits(body, value)?, body.function[inst].flags);
        let first = body.function.operands(inst).next()?;
        if let Some((operation, source)) = body.operation(value) {
            let [a, b] = [0, operation.arity() - 1].map(|at| body.function.operand(source, at));
            return Some(self.get(a)?.apply(
                &*self.get(b)?,
                [bits(body, a)?, width],
                operation,
                flags,
            ));
        }
        match body.function[inst].op {
            Op::ICmp(predicate) => {
                let [a, b] = body.operands(inst);
                self.bring_close(b, a).or_else(|| self.bring_close(a, b));
                Some(self.get(a)?.compare(&*self.get(b)?, bits(body, a)?, predicate, flags))
            }
            Op::Select => {
                let [test, yes, no] = body.operands(inst).map(|it| self.get(it));
                let (test, mut chosen) = (test?, Samples::clone(&*no?));
                chosen.take(&*yes?, test.lanes_with(1));
                Some(Samples {
                    valid: chosen.valid & test.valid,
                    inputs: chosen.inputs | test.inputs,
                    ..chosen
                })
            }
            Op::Phi => {
                let mut merged = Samples { valid: 0, ..Samples::constant(0) };
                for &(from, lanes) in ways {
                    merged.take(&*self.get(body.entry(value, from)?)?, lanes);
                }
                merged.inputs |= ways_inputs;
                Some(merged)
            }
            Op::Freeze | Op::Cast(CastOp::PtrToInt | CastOp::IntToPtr)
                if bits(body, first) == Some(width) =>
            {
                self.get(first).map(Rc::unwrap_or_clone)
            }
            Op::Gep(source) => {
                let mut address = Rc::unwrap_or_clone(self.get(first)?);
                let sign = if flags.contains(Flags::NUW) { Unsigned } else { Signed };
                for (index, stride) in body.strides(source, body.function.operands(inst).skip(1)) {
                    let index_width = bits(body, index)?;
                    address = address.combine(&*self.get(index)?, width, |base, index| {
                        let moved = i128::from(base)
                            + match stride {
                                Stride::Field(offset) => offset.into(),
                                Stride::Element(size) | Stride::Inexact(size) => {
                                    read(index, index_width, sign) * i128::from(size as u32)
                                }
                            };
                        (flags.is_empty() || (0..=limits(width, Unsigned).1).contains(&moved))
                            .then_some(moved)
                    });
                }
                Some(address)
            }
            _ => {
                let Checked { op, sign, call } = body.checked(value, 1)?;
                let ([a, b], flags) = (body.operands(call), no_wrap(sign));
                let (width, a, b) = (bits(body, a)?, self.get(a)?, self.get(b)?);
                let fits = a.apply(&b, [width; 2], Operation::Binary(op, flags), flags).valid;
                let mut wraps = Samples { inputs: a.inputs | b.inputs, ..Samples::constant(1) };
                wraps.take(&Samples::constant(0), fits);
                Some(Samples { valid: a.valid & b.valid, ..wraps })
            }
        }
    }
}

/// Where the `switch` that ends `from` goes to `to`. A large one goes nowhere.
fn switched(body: Body, from: BlockId, to: BlockId, tested: &Samples) -> Option<Lanes> {
    let switch = body.function.terminator(from);
    let [_, default] = body.operands_of(switch.into(), Op::Switch)?;
    let (cases, is_default) =
        (body.function.operand_slots(switch)[2..].as_chunks().0, default == to.into());
    if cases.len() > MAX_SEEN {
        return Some(0);
    }
    let exceptions = cases.iter().filter(|[_, target]| (target.value == to.into()) != is_default);
    let numbers = exceptions.filter_map(|[case, _]| body.int(case.value)?.to_u64());
    let lanes = numbers.fold(0, |lanes, number| lanes | tested.lanes_with(number));
    Some(if is_default { tested.valid & !lanes } else { lanes })
}
