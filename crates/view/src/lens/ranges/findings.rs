//! Compares that always give one result, and edges that are never taken.

use foldhash::HashMap;
use irlens_analysis::ranges::{Obstacle, Premise, Prover, Verdict};
use irlens_ir::{BlockId, InstId};
use irlens_protocol::{Document, Part, Reason, Text, Tone, text};

use super::phrases::Phrases;
use super::survey;
use crate::count;

/// A sentence names at most this many premises.
const PREMISES_NAMED: usize = 3;

/// What is known of one function, and the words for it.
pub struct Findings<'a, 's> {
    pub phrases: Phrases<'a, 's>,
    pub prover: Prover<'s>,
    verdicts: HashMap<InstId, Verdict>,
}

/// The tone, rule name and sentence of a [`Part::Verdict`].
pub struct Ruling {
    pub tone: Tone,
    pub rule: &'static str,
    pub sentence: Text,
}

impl Ruling {
    pub fn tell(self, document: &mut Document) {
        document.verdict(self.tone, Some(self.rule), self.sentence);
    }
}

impl<'a, 's> Findings<'a, 's> {
    pub fn new(phrases: Phrases<'a, 's>) -> Self {
        let prover = Prover::new(phrases.subject.context, phrases.subject.function);
        Self { phrases, prover, verdicts: HashMap::default() }
    }

    pub fn verdict(&mut self, compare: InstId) -> &Verdict {
        self.verdicts.entry(compare).or_insert_with(|| self.prover.judge(compare))
    }

    /// How many compares are decided, and by whom.
    pub fn census(&mut self) -> Text {
        let (mut all, mut decided, mut proved) = (0, 0, 0);
        for compare in survey::compares(self.phrases.subject) {
            all += 1;
            match self.verdict(compare) {
                Verdict::Decided(_) => decided += 1,
                Verdict::Proved(..) => proved += 1,
                Verdict::Open => {}
            }
        }
        let known = format!("LazyValueInfo decides {decided} of {}", count(all, "compare"));
        match (all, proved) {
            (0, _) => text!["There is no compare to decide."],
            (_, 0) => text![known, "."],
            _ => text![known, format!(", and misses {proved} that can be proved.")],
        }
    }

    /// The result of a compare in one sentence, if it is always the same.
    pub fn ruling(&mut self, compare: InstId) -> Option<Ruling> {
        let phrases = self.phrases;
        let always = |result| text![phrases.subject.link(compare), format!(" is always {result}")];
        Some(match self.verdict(compare) {
            &Verdict::Decided(result) => Ruling {
                tone: Tone::Good,
                rule: "decided",
                sentence: text![always(result), ", and LazyValueInfo knows it."],
            },
            Verdict::Proved(result, premises) => Ruling {
                tone: Tone::Warning,
                rule: "missed",
                sentence: text![
                    always(*result),
                    "; LazyValueInfo cannot see it, because it needs ",
                    needs(phrases, premises),
                    "."
                ],
            },
            Verdict::Open => return None,
        })
    }

    /// The verdict on a compare, its proof if it has one, and what LazyValueInfo makes of it.
    pub fn explain(&mut self, compare: InstId, document: &mut Document) {
        let phrases = self.phrases;
        let derivation = self.prover.ranges.derive_decision(compare);
        let ruling = self.ruling(compare).unwrap_or_else(|| {
            let operands = &derivation[derivation.conclusion].inputs;
            let (rule, cause) = (operands.iter().find_map(|&it| phrases.loss(&derivation, it)))
                .unwrap_or(("overlap", text!["what is known of its operands allows both results"]));
            let sentence = text![phrases.subject.link(compare), " is not decided: ", cause, "."];
            Ruling { tone: Tone::Neutral, rule, sentence }
        });
        ruling.tell(document);
        if let Verdict::Proved(_, premises) = self.verdict(compare)
            && !premises.is_empty()
        {
            document.heading("The proof rests on").push(Part::Reasons(proof(phrases, premises)));
        }
        document
            .heading("What LazyValueInfo sees")
            .push(Part::Reasons(phrases.reasons(&derivation)));
    }

    /// Why control never takes this edge, if that is known.
    pub fn dead_edge(&mut self, from: BlockId, to: BlockId) -> Option<Text> {
        let phrases = self.phrases;
        let cause = match self.prover.rule_out(from, to)? {
            Obstacle::Compare(test, result) => {
                text![phrases.subject.link(test), format!(" is always {result}")]
            }
            Obstacle::Contradiction(premises) if premises.is_empty() => {
                text!["its condition cannot hold"]
            }
            Obstacle::Contradiction(premises) => {
                text!["its condition contradicts ", needs(phrases, &premises)]
            }
        };
        Some(text!["The edge ", phrases.edge(from, to), " is never taken: ", cause, "."])
    }
}

fn proof(phrases: Phrases, premises: &[Premise]) -> Vec<Reason> {
    let reason = |premise| {
        let tone =
            if matches!(premise, &Premise::Definition(_)) { Tone::Neutral } else { Tone::Info };
        Reason { depth: 0, tone, sentence: phrases.premise(premise).1 }
    };
    let mut reasons: Vec<_> = premises.iter().map(reason).collect();
    reasons.sort_by_key(|reason| reason.tone == Tone::Neutral);
    reasons
}

/// The premises that say most: conditions and invariants if there are any.
fn needs(phrases: Phrases, premises: &[Premise]) -> Text {
    let is_relation = |it: &&Premise| matches!(it, Premise::Condition(_) | Premise::Invariant(_));
    let mut chosen: Vec<_> = premises.iter().filter(is_relation).collect();
    if chosen.is_empty() {
        chosen.extend(premises);
    }
    let named = chosen.iter().take(PREMISES_NAMED).map(|it| phrases.premise(it).0);
    match chosen.len() {
        0 => text!["to relate the two operands"],
        1..=PREMISES_NAMED => Text::list(named),
        all => Text::list(named.chain([text![format!("{} more", all - PREMISES_NAMED)]])),
    }
}
