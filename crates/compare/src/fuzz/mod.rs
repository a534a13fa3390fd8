//! Compares on generated and mutated functions, many to a run of LLVM.
//!
//! A case is one function, made from a [`Source`] and a seed. What is found depends only on the
//! [`Plan`], not on the number of threads.

mod example;
mod source;

use std::collections::BTreeMap;

use rayon::prelude::*;

pub use self::example::Example;
pub use self::source::Source;
use crate::{Check, Finding, Oracle, Scope, Tally, compare};

/// How many crashes or whole-module differences are traced to their case in one batch. Each takes
/// a dozen runs of LLVM, and a broken LLVM fails on every case.
const BISECTIONS: usize = 2;

/// How many cases of one cause are kept, to choose the smallest from.
const WITNESSES: usize = 16;

/// What to try.
pub struct Plan<'a> {
    /// The cases are shared evenly among these.
    pub sources: &'a [Source],
    /// Decides the cases.
    pub seed: u64,
    /// How many there are.
    pub cases: usize,
    /// The checks to make, where a source has something for them.
    pub checks: &'a [Check],
}

/// What a run found.
#[derive(Default)]
pub struct Results<'a> {
    /// The outcomes of all cases.
    pub tally: Tally,
    /// The faults, crashes and differences by [cause](Finding::cause).
    pub groups: BTreeMap<String, Group<'a>>,
}

/// The findings of one cause.
#[derive(Default)]
pub struct Group<'a> {
    /// How many there are.
    pub count: usize,
    witnesses: Vec<Witness<'a>>,
}

/// A finding, and the cases that were in the module. That is one, unless bisection was cut short.
struct Witness<'a> {
    source: &'a Source,
    seeds: Vec<u64>,
    finding: Finding,
}

/// Runs all cases in parallel, and tells `progress` how many each batch had.
pub fn run<'a>(
    oracle: &dyn Oracle,
    plan: &Plan<'a>,
    progress: impl Fn(usize) + Sync,
) -> Results<'a> {
    let sources: Vec<_> =
        plan.sources.iter().filter(|it| !it.checks(plan.checks).is_empty()).collect();
    // The golden ratio keeps the cases of neighbouring seeds far apart.
    let first = plan.seed.wrapping_mul(0x9e37_79b9_7f4a_7c15);
    let mut batches = Vec::new();
    for (index, &source) in sources.iter().enumerate() {
        let share = (plan.cases + sources.len() - 1 - index) / sources.len();
        let size = source.batch_size();
        batches
            .extend((0..share).step_by(size).map(|start| (source, start..share.min(start + size))));
    }
    batches.sort_by_key(|(_, numbers)| numbers.start);
    let examine = |(source, numbers): (&'a Source, std::ops::Range<usize>)| {
        let seeds: Vec<_> = numbers.map(|number| first.wrapping_add(number as u64)).collect();
        let checks = source.checks(plan.checks);
        let mut batch = Batch { oracle, source, checks, results: Results::default(), traced: 0 };
        batch.examine(&seeds);
        progress(seeds.len());
        batch.results
    };
    batches.into_par_iter().map(examine).reduce(Results::default, Results::merged)
}

impl Results<'_> {
    fn merged(mut self, later: Self) -> Self {
        self.tally.merge(later.tally);
        for (cause, more) in later.groups {
            let group = self.groups.entry(cause).or_default();
            group.count += more.count;
            group.witnesses.extend(more.witnesses);
            group.witnesses.sort_by_key(|witness| witness.seeds.len());
            group.witnesses.truncate(WITNESSES);
        }
        self
    }
}

struct Batch<'a, 'o> {
    oracle: &'o dyn Oracle,
    source: &'a Source,
    checks: Vec<Check>,
    results: Results<'a>,
    /// How many failures of a whole module have been recorded.
    traced: usize,
}

impl Batch<'_, '_> {
    /// Recurses only as deep as `seeds` can be halved.
    fn examine(&mut self, seeds: &[u64]) {
        let (text, names) = self.source.module(seeds);
        let scope = Scope { functions: Some(names.clone()), ..self.source.scope(&self.checks) };
        let mut findings = compare(self.oracle, text.as_bytes(), &scope);
        let spoils_all =
            |finding: &Finding| finding.function.is_none() && finding.cause().is_some();
        if findings.iter().any(spoils_all) {
            let before = self.traced;
            if seeds.len() > 1 && before < BISECTIONS {
                seeds.chunks(seeds.len().div_ceil(2)).for_each(|half| self.examine(half));
                if self.traced > before {
                    return;
                }
                // It takes functions of both halves. The other findings have been counted there.
                findings.retain(spoils_all);
            }
            self.traced += 1;
        }
        for finding in findings {
            let own =
                finding.function.as_ref().and_then(|it| names.iter().position(|name| name == it));
            self.record(finding, own.map_or(seeds, |index| &seeds[index..=index]));
        }
    }

    fn record(&mut self, finding: Finding, seeds: &[u64]) {
        let Some(cause) = finding.cause() else {
            return self.results.tally.add(&finding, seeds.len());
        };
        self.results.tally.add(&finding, 1);
        let group = self.results.groups.entry(cause).or_default();
        group.count += 1;
        group.witnesses.push(Witness { source: self.source, seeds: seeds.to_vec(), finding });
    }
}
