//! What a reduction can keep without a script.

use std::cell::LazyCell;
use std::mem::discriminant;

use irlens_analysis::ranges::{Prover, Verdict};
use irlens_analysis::{Cause, CycleInfo, Gpu, Mode, Seeds, Uniformity};
use irlens_ir::{Context, FuncId, Function, Module, Op, Value};

use super::{Candidate, isolate};
use crate::sink::{self, Attempt, is_join};

/// A fact about a module. A name, given without its sigil, narrows it to the values of that name.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Property {
    /// This rule refuses a row at some point of the pass.
    SinkRule(String),
    /// A row sinks.
    Sinks,
    /// A value is divergent, and if `like` is given, for that kind of cause.
    Divergent {
        /// The value.
        name: Option<Vec<u8>>,
        /// A cause that it has in the input. Without one, most values shrink to a mere source.
        like: Option<Cause>,
    },
    /// A cycle has several entries.
    Irreducible,
    /// An `icmp` has a fixed result, which LazyValueInfo does not find.
    MissedCompare(Option<Vec<u8>>),
    /// The verifier reports this rule.
    VerifierRule(String),
}

impl Property {
    /// Whether `candidate` has it: in the function called `function`, or else in any.
    pub fn holds(&self, candidate: &Candidate, function: Option<&[u8]>) -> bool {
        match self {
            Self::VerifierRule(rule) => candidate.broken.contains(&rule.as_str()),
            _ => candidate.broken.is_empty() && self.find(&candidate.module, function).is_some(),
        }
    }

    /// The smallest function of the valid `module` that has it, alone; or else all of `module`.
    /// Starting from there saves the search its costliest trials.
    pub fn narrow(&self, module: Module, function: Option<&[u8]>) -> Module {
        let alone = self.find(&module, function).map(|found| isolate(&module, found));
        alone.filter(|alone| self.find(alone, function).is_some()).unwrap_or(module)
    }

    fn find(&self, module: &Module, function: Option<&[u8]>) -> Option<FuncId> {
        let context = &module.context;
        let mut functions: Vec<_> = module.functions.iter().collect();
        functions.retain(|(_, func)| {
            function.is_none_or(|name| name == context.name(context[func.global].name))
        });
        functions.sort_by_key(|(_, func)| func.inst_ids().len());
        let mut scratch = LazyCell::new(|| context.clone());
        let mut has_it = |func: &Function| match self {
            Self::SinkRule(rule) => any_attempt(&mut scratch, func, |attempt| {
                attempt.rows.iter().filter_map(|row| row.refusal).any(|found| found.rule() == rule)
            }),
            Self::Sinks => any_attempt(&mut scratch, func, |attempt| attempt.sunk > 0),
            Self::Divergent { name, like } => {
                let is_like =
                    |cause| like.is_none_or(|it| discriminant(&it) == discriminant(cause));
                causes(context, func, name.as_deref()).iter().any(is_like)
            }
            Self::Irreducible => {
                let cycles = CycleInfo::new(func);
                cycles.iter().any(|cycle| !cycles.is_reducible(cycle))
            }
            Self::MissedCompare(name) => misses_compare(context, func, name.as_deref()),
            Self::VerifierRule(_) => false,
        };
        functions.into_iter().find(|(_, func)| has_it(func)).map(|(id, _)| id)
    }

    /// That the value `name` of `func` is divergent for the kind of cause that it has now.
    pub fn divergence_of(context: &Context, func: &Function, name: Vec<u8>) -> Self {
        let like = causes(context, func, Some(&name)).first().copied();
        Self::Divergent { name: Some(name), like }
    }
}

/// Whether an attempt that `irlens sink` reports `matches`. Sinking adds to `context`.
fn any_attempt(context: &mut Context, func: &Function, matches: impl Fn(&Attempt) -> bool) -> bool {
    let (mut func, mut found) = (func.clone(), false);
    sink::run(context, &mut func, |_, _, attempt| found |= matches(attempt));
    let mut joins = func.blocks().filter(|&block| is_join(&func, block));
    found || joins.any(|join| matches(&Attempt::new(context, &func, join)))
}

fn values<'a>(
    context: &'a Context,
    func: &'a Function,
    name: Option<&'a [u8]>,
) -> impl Iterator<Item = Value> {
    let all = func.args().map(Value::Arg).chain(func.all_insts().map(Value::Inst));
    all.filter(move |&value| name.is_none_or(|name| name == context.name(func.name(value))))
}

fn causes(context: &Context, func: &Function, name: Option<&[u8]>) -> Vec<Cause> {
    let (cycles, seeds) = (CycleInfo::new(func), Seeds { gpu: Gpu::of(context), marked: vec![] });
    let uniformity = Uniformity::new(context, &cycles, &seeds, Mode::Explain);
    values(context, func, name).filter_map(|value| uniformity.cause(value)).collect()
}

fn misses_compare(context: &Context, func: &Function, name: Option<&[u8]>) -> bool {
    let mut prover = Prover::new(context, func);
    let insts = values(context, func, name).filter_map(Value::as_inst);
    let mut compares = insts.filter(|&inst| matches!(func[inst].op, Op::ICmp(_)));
    // Without premises, any case would shrink to one such as `icmp ult %x, 0`.
    compares.any(|compare| matches!(prover.judge(compare), Verdict::Proved(_, premises) if !premises.is_empty()))
}
