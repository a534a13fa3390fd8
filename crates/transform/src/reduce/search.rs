//! Finds the sites at which a pass may edit, in few calls of the predicate.

use std::hash::BuildHasher;
use std::ops::Range;

use foldhash::HashSet;
use foldhash::quality::FixedState;

use super::Candidate;
use super::passes::{Pass, Sites};

/// A refused run of up to this many sites is tried one by one, since halves would save nothing.
const SHORT_RUN: usize = 3;

pub(super) struct Search<'a> {
    pub(super) best: Candidate,
    /// The rules that the input breaks.
    tolerated: Vec<&'static str>,
    /// The hashes of the texts that need not be tried again.
    settled: HashSet<u64>,
    width: usize,
    judge: &'a mut dyn FnMut(&[Candidate]) -> Vec<bool>,
}

impl<'a> Search<'a> {
    pub(super) fn new(
        input: Candidate,
        width: usize,
        judge: &'a mut dyn FnMut(&[Candidate]) -> Vec<bool>,
    ) -> Self {
        let (tolerated, settled) = (input.broken.clone(), HashSet::from_iter([hash(&input.text)]));
        Self { best: input, tolerated, settled, width, judge }
    }

    /// Runs `passes` in turn until none has an edit left. That time comes, as no text is accepted
    /// twice and no pass undoes another.
    pub(super) fn settle(&mut self, passes: &[Pass], improved: &mut dyn FnMut(&Candidate)) {
        let mut idle = 0;
        for &pass in passes.iter().cycle() {
            idle = if self.run(pass, improved) { 0 } else { idle + 1 };
            if idle == passes.len() {
                return;
            }
        }
    }

    /// Makes the edits of `pass` that the predicate accepts, and tells whether there were any.
    ///
    /// Later sites go first: an edit then leaves the numbers of the remaining ones alone, and users
    /// go before what they use.
    fn run(&mut self, pass: Pass, improved: &mut dyn FnMut(&Candidate)) -> bool {
        let mut count = Sites::count(pass, &mut self.best.module);
        let mut pending = Vec::from_iter(std::iter::once(0..count));
        let mut has_improved = false;
        while !pending.is_empty() {
            // A batch looks ahead as if each of its candidates were refused.
            let (mut batch, mut if_accepted) = (Vec::new(), Vec::new());
            while batch.len() < self.width
                && let Some(run) = pending.pop()
            {
                let run = run.start..run.end.min(count);
                if let Some(candidate) = self.edited(pass, run.clone()) {
                    batch.push(candidate);
                    if_accepted.push(pending.clone());
                }
                pending.extend(parts(run));
            }
            if let Some(index) = self.first_accepted(&batch) {
                (self.best, pending) = (batch.swap_remove(index), if_accepted.swap_remove(index));
                improved(&self.best);
                count = Sites::count(pass, &mut self.best.module);
                has_improved = true;
            }
        }
        has_improved
    }

    /// The best result with the edit made at the sites of `run`, if that is new and valid.
    fn edited(&mut self, pass: Pass, run: Range<usize>) -> Option<Candidate> {
        if run.is_empty() {
            return None;
        }
        let mut module = self.best.module.clone();
        pass(&mut module, &mut Sites::within(run));
        let text = Some(super::printed(&module)).filter(|text| self.settled.insert(hash(text)))?;
        drop(module);
        Candidate::read(text)
            .filter(|candidate| candidate.broken.iter().all(|rule| self.tolerated.contains(rule)))
    }

    fn first_accepted(&mut self, batch: &[Candidate]) -> Option<usize> {
        if batch.is_empty() {
            return None;
        }
        let verdicts = (self.judge)(batch);
        let mut accepted = (0..batch.len()).filter(|&index| verdicts[index]);
        let first = accepted.next();
        // A narrower search would not have met the others yet, and might still take them.
        for other in accepted {
            self.settled.remove(&hash(&batch[other].text));
        }
        first
    }
}

/// What to try in place of a refused `run`.
fn parts(run: Range<usize>) -> impl Iterator<Item = Range<usize>> {
    let step = if run.len() <= SHORT_RUN { 1 } else { run.len().div_ceil(2) };
    let end = if run.len() > 1 { run.end } else { run.start };
    (run.start..end).step_by(step).map(move |start| start..end.min(start + step))
}

fn hash(text: &[u8]) -> u64 {
    FixedState::default().hash_one(text)
}
