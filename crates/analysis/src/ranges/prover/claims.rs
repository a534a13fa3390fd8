//! Turns conditions into linear constraints and choices.

use std::cmp::Ordering;

use irlens_ir::Signedness::{Signed, Unsigned};
use irlens_ir::{BlockId, Flags, InstId, IntPredicate, Op, Signedness, Value};

use super::conditions::approach;
use super::problem::{Frame, Node, Problem, ROOT};
use super::sum::Sum;
use super::system::{End, Row};
use super::terms::{Term, bits, limits};
use crate::ranges::Site;
use crate::ranges::body::Checked;

/// How many levels of `and`, `or` and `not` are taken apart at once.
const MAX_NESTING: u32 = 8;

/// Of a larger `switch`, only LazyValueInfo's range is used.
const LARGEST_SWITCH: usize = 256;

/// How many cases of one edge are told apart.
const MAX_CASES: usize = 4;

/// Something to assume.
#[derive(Clone)]
pub(super) enum Claim {
    AtLeastZero(Sum),
    Zero(Sum),
    /// An `i1` has this value.
    Gives(Node, bool),
    /// The node, read with this sign, is this sum.
    Is(Node, Signedness, Sum),
    /// Control takes this edge out of the root frame.
    Passed(Site),
    /// The second block was last entered from the first, as seen from this frame.
    Entered(BlockId, BlockId, usize),
}

impl Claim {
    pub fn at_most(a: &Sum, b: &Sum) -> Self {
        Self::AtLeastZero(b.minus(a))
    }

    pub fn below(a: &Sum, b: &Sum) -> Self {
        Self::AtLeastZero(b.minus(a).offset(-1))
    }

    pub fn equal(a: &Sum, b: &Sum) -> Self {
        Self::Zero(a.minus(b))
    }
}

impl Problem<'_, '_> {
    pub fn claim(&mut self, claim: Claim) {
        let why = self.why;
        match claim {
            Claim::AtLeastZero(sum)
                if self.known.bounds.limit(&sum, End::Least).is_some_and(|it| it.0 >= 0) => {}
            Claim::AtLeastZero(sum) => self.rows.push(Row { sum, is_equality: false, why }),
            Claim::Zero(sum) => self.rows.push(Row { sum, is_equality: true, why }),
            Claim::Gives(node, result) => self.gives(node, result, 0),
            Claim::Is(node, sign, sum) => {
                let term = self.term(node, sign);
                self.claim(Claim::equal(&term, &sum));
            }
            Claim::Passed(edge) => self.passed(edge, ROOT),
            Claim::Entered(from, to, frame) => self.entered(from, to, frame),
        }
    }

    pub fn between(&mut self, sum: &Sum, (least, greatest): (i128, i128)) {
        self.claim(Claim::AtLeastZero(sum.clone().offset(-least)));
        // Negating a sum costs more than seeing that it need not be claimed.
        if self.known.bounds.limit(sum, End::Greatest).is_none_or(|it| it.0 > greatest) {
            self.claim(Claim::at_most(sum, &greatest.into()));
        }
    }

    pub fn outside(&mut self, sum: &Sum, (least, greatest): (i128, i128)) {
        let sides = [Claim::below(sum, &least.into()), Claim::below(&greatest.into(), sum)];
        self.one_of(sides.map(|side| vec![side]));
    }

    pub fn ordered(&mut self, left: &Sum, predicate: IntPredicate, right: &Sum) {
        match [Ordering::Less, Ordering::Equal, Ordering::Greater].map(|it| predicate.admits(it)) {
            [true, false, true] => self.outside(&left.minus(right), (0, 0)),
            [true, false, _] => self.claim(Claim::below(left, right)),
            [true, true, _] => self.claim(Claim::at_most(left, right)),
            [_, false, _] => self.claim(Claim::below(right, left)),
            [_, _, true] => self.claim(Claim::at_most(right, left)),
            [_, _, false] => self.claim(Claim::equal(left, right)),
        }
    }

    /// Control has passed this edge, join, assume or guard.
    pub fn passed(&mut self, site: Site, frame: usize) {
        let body = self.body;
        let test = match site {
            Site::Inst(call) => Some((body.function.operand(call, 0), true)),
            Site::Edge(from, to) => {
                self.switched(body.function.terminator(from), to, frame);
                body.branch_test(from, to)
            }
            Site::Block(join) => {
                return self.choose_edge(join, self.node(join.into(), frame).frame);
            }
        };
        if let Some((value, result)) = test {
            self.gives(Node { value, frame }, result, 0);
        }
    }

    fn switched(&mut self, switch: InstId, to: BlockId, frame: usize) -> Option<()> {
        let body = self.body;
        let [value, default] = body.operands_of(switch.into(), Op::Switch)?;
        bits(body, value)?;
        let is_default = default == to.into();
        let cases = body.function.operand_slots(switch)[2..].as_chunks().0;
        let numbers = (cases.iter())
            .filter(|[_, target]| (target.value == to.into()) != is_default)
            .filter_map(|[case, _]| body.int(case.value)?.to_i128(Unsigned));
        let tested = self.term(Node { value, frame }, Unsigned);
        self.bound_by_range(Node { value, frame }, Unsigned, &tested);
        if cases.len() > LARGEST_SWITCH {
            return None;
        }
        if is_default {
            numbers.take(MAX_CASES).for_each(|number| self.outside(&tested, (number, number)));
        } else if numbers.clone().count() <= MAX_CASES {
            self.one_of(numbers.map(|number| vec![Claim::equal(&tested, &number.into())]));
        }
        Some(())
    }

    fn gives(&mut self, node: Node, result: bool, nesting: u32) {
        let (body, Node { value, frame }) = (self.body, node);
        let part = |value| Node { value, frame };
        if let Some((predicate, operands)) = body.compare(value)
            && bits(body, operands[0]).is_some()
        {
            let has_one_sign = body.has_flag(value, Flags::SAMESIGN);
            self.compared(predicate.when(result), operands.map(part), has_one_sign);
        } else if let Some(Checked { op, sign, call }) = body.checked(value, 1)
            && let Some(width) = bits(body, body.function.operand(call, 0))
            && let Some(exact) = self.arithmetic(op, body.operands(call).map(part), sign)
        {
            match result {
                true => self.outside(&exact, limits(width, sign)),
                false => self.between(&exact, limits(width, sign)),
            }
        } else if let Some(inner) = body.inverted(value).filter(|_| nesting < MAX_NESTING) {
            self.gives(part(inner), !result, nesting + 1);
        } else if let Some((both_give, parts)) =
            body.connective(value).filter(|_| nesting < MAX_NESTING)
        {
            match result == both_give {
                true => parts.into_iter().for_each(|it| self.gives(part(it), result, nesting + 1)),
                false => self.one_of(parts.map(|it| vec![Claim::Gives(part(it), result)])),
            }
        } else {
            self.claim(Claim::Is(node, Unsigned, i128::from(result).into()));
        }
    }

    fn compared(&mut self, predicate: IntPredicate, operands: [Node; 2], has_one_sign: bool) {
        let in_use = || operands.iter().find_map(|&node| Some(self.first_term(node)?.sign));
        let sign = predicate.signedness().or_else(in_use).unwrap_or(Unsigned);
        for reading in [Unsigned, Signed].into_iter().filter(|&it| it == sign || has_one_sign) {
            let [left, right] = operands.map(|node| self.term(node, reading));
            self.ordered(&left, predicate, &right);
        }
    }

    /// Opens the frame of the edge, in which each phi of `to` that has been read gets its entry.
    fn entered(&mut self, from: BlockId, to: BlockId, parent: usize) {
        let (body, frame) = (self.body, self.known.frames.len());
        self.known.frames.push(Frame { site: Site::Edge(from, to), parent, case: self.case });
        for (from, to) in approach(body, &self.prover.dominators, from, to).collect::<Vec<_>>() {
            self.note_condition(Site::Edge(from, to), frame);
        }
        for index in 0..self.known.terms.len() {
            let node = self.known.terms[index].node;
            if node.frame == parent && body.home(node.value) == Some(to) {
                let Term { sign, sum, case, .. } = self.known.terms[index].clone();
                self.rest_on(case);
                self.takes_entry(node.value, frame, sign, sum);
            }
        }
    }

    /// If `phi` is one, `sum` is its entry for the edge of `frame`.
    pub fn takes_entry(&mut self, phi: Value, frame: usize, sign: Signedness, sum: Sum) {
        if let Site::Edge(from, _) = self.known.frames[frame].site
            && let Some(value) = self.body.entry(phi, from)
        {
            self.claim(Claim::Is(Node { value, frame }, sign, sum));
        }
    }
}
