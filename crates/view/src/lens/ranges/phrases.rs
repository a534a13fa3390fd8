//! The phrases from which the lens makes its sentences.

use irlens_analysis::ranges::{Invariant, Known, Premise, Site};
use irlens_ir::{BlockId, InstId, Op, Signedness, TypeId, Value};
use irlens_protocol::ranges::Options;
use irlens_protocol::{Text, text};

use super::numbers;
use crate::Subject;

#[derive(Clone, Copy)]
pub struct Phrases<'a, 's> {
    pub subject: &'a Subject<'s>,
    pub sign: Signedness,
}

impl<'a, 's> Phrases<'a, 's> {
    pub fn new(subject: &'a Subject<'s>, options: &Options) -> Self {
        let sign = if options.unsigned { Signedness::Unsigned } else { Signedness::Signed };
        Self { subject, sign }
    }

    /// "`%x` is in `[0,10)`"
    pub fn statement(self, value: Value, known: &Known) -> Text {
        let range = |range| Text::code(numbers::interval(range, self.sign));
        let predicate = match known {
            Known::Range(it) if let Some(only) = it.as_single() => {
                text!["is ", Text::code(numbers::number(only, self.sign))]
            }
            Known::Range(it) => text!["is in ", range(it)],
            Known::RangeOrUndef(it) => text!["is `undef` or in ", range(it)],
            Known::Nothing => text!["has no value"],
            Known::Undef => text!["is `undef` or `poison`"],
            &Known::Constant(id) => text!["is ", self.subject.link(id)],
            &Known::NotConstant(id) => text!["is not ", self.subject.link(id)],
            Known::NonNull => text!["is not `null`"],
            Known::Anything => text!["can be anything"],
        };
        text![self.subject.link(value), " ", predicate]
    }

    /// What is known, as a piece of code, unless that is nothing.
    pub fn brief(self, known: &Known) -> Option<String> {
        Some(match known {
            Known::Range(it) => numbers::interval(it, self.sign),
            Known::RangeOrUndef(it) => numbers::interval(it, self.sign) + " or undef",
            Known::Nothing => "empty-set".to_owned(),
            Known::Undef => "undef".to_owned(),
            &Known::Constant(id) => self.subject.name(id),
            &Known::NotConstant(id) => format!("not {}", self.subject.name(id)),
            Known::NonNull => "not null".to_owned(),
            Known::Anything => return None,
        })
    }

    /// "in `%body`"
    pub fn site(self, site: Site) -> Text {
        match site {
            Site::Block(block) => text!["in ", self.subject.link(block)],
            Site::Inst(inst) => text!["at ", self.instruction(inst)],
            Site::Edge(from, to) => text!["on the edge ", self.edge(from, to)],
        }
    }

    pub fn edge(self, from: BlockId, to: BlockId) -> Text {
        text![self.subject.link(from), " to ", self.subject.link(to)]
    }

    /// "`%i ult 10`", for a compare that gives `result`.
    pub fn condition(self, test: Value, result: bool) -> Text {
        let (subject, function) = (self.subject, self.subject.function);
        match test.as_inst().map(|inst| (inst, function[inst].op)) {
            Some((inst, Op::ICmp(predicate))) => {
                let [left, right] = [0, 1].map(|at| {
                    let operand = function.operand(inst, at);
                    let int = operand.as_const().and_then(|id| subject.context[id].as_int());
                    int.map_or_else(|| subject.name(operand), |it| numbers::number(it, self.sign))
                });
                let code = format!("{left} {} {right}", predicate.when(result).name());
                Text::link(code, subject.inst_place(inst))
            }
            _ => text![subject.link(test), " = ", Text::code(result.to_string())],
        }
    }

    /// A premise alone, and with where it comes from.
    pub fn premise(self, premise: &Premise) -> (Text, Text) {
        let (subject, function) = (self.subject, self.subject.function);
        let (fact, source) = match *premise {
            Premise::Condition(Site::Inst(call)) => (
                self.condition(function.operand(call, 0), true),
                text![", which ", self.assumer(call)],
            ),
            Premise::Condition(site @ Site::Edge(from, to)) => {
                (self.branch(from, to), text![", which holds ", self.site(site)])
            }
            Premise::Condition(Site::Block(join)) => {
                (text!["the ways into ", subject.link(join), ", one by one"], Text::default())
            }
            Premise::Invariant(invariant) => {
                let header = subject.link(function.block_of(invariant.phi));
                let source =
                    text![", which holds on entering ", header, " and is kept by each trip"];
                (self.invariant(invariant), source)
            }
            Premise::Range(value, ref range) => {
                let range = Text::code(numbers::interval(range, self.sign));
                (text![subject.link(value), " in ", range], text![", which LazyValueInfo knows"])
            }
            Premise::Definition(inst) => (subject.quote(inst), Text::default()),
        };
        (fact.clone(), text![fact, source])
    }

    /// "`llvm.assume` ensures in `%entry`"
    pub fn assumer(self, call: InstId) -> Text {
        text![
            self.instruction(call),
            " ensures in ",
            self.subject.link(self.subject.function.block_of(call))
        ]
    }

    /// An intrinsic without a result is called by its name.
    fn instruction(self, inst: InstId) -> Text {
        let (subject, function) = (self.subject, self.subject.function);
        match function
            .intrinsic(subject.context, inst)
            .filter(|_| function[inst].ty == TypeId::VOID)
        {
            Some(intrinsic) => Text::link(intrinsic.name(), subject.inst_place(inst)),
            None => subject.link(inst),
        }
    }

    fn branch(self, from: BlockId, to: BlockId) -> Text {
        let function = self.subject.function;
        let terminator = function.terminator(from);
        let test = function.operand(terminator, 0);
        match function[terminator].op {
            Op::Br => self.condition(test, function.successors(from).next() == Some(to)),
            _ => text!["the case of ", self.subject.link(test)],
        }
    }

    fn invariant(self, invariant: Invariant) -> Text {
        let Invariant { phi, predicate, base, offset, counts } = invariant;
        let (left, right) = (self.subject.name(phi), self.subject.name(base));
        let offset = if offset == 0 { String::new() } else { format!("{offset:+}") };
        let code = format!("{left} {} {right}{offset}", predicate.name());
        text![
            Text::link(code, self.subject.inst_place(phi)),
            if counts { " without a wrap" } else { "" }
        ]
    }
}
