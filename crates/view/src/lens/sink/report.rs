//! Every attempt that the pass makes on a function, for the command line.

use std::cmp::Reverse;
use std::sync::Mutex;

use irlens_ir::{BlockId, Context, Function, InstId};
use irlens_protocol::sink::{Edit, Join, Note, Phi, Report, Row, Summary, Verdict};
use irlens_protocol::{Document, Part, Table, Text, Tone, text};
use irlens_transform::sink::{self, Attempt, End, Refusal, duplicate_phis, is_join, target_of};

use super::advice::{NO_JOINS, REMINDER, rows_sink};
use super::reasons::{end_rule, stopping_rule};
use super::scene::{self, Scene};
use crate::{Subject, count};

/// In a function with more joins, those that their shape rules out share one line.
const FEW_JOINS: usize = 4;

/// Explains the functions of one module, on any number of threads.
pub struct Explainer {
    tries_edits: bool,
    /// Copies of the module's context for sinking to add to. Each serves many functions.
    spare: Mutex<Vec<Context>>,
}

impl Explainer {
    /// With `tries_edits` it looks for the smallest edit for each refusal, which copies the function
    /// several times for each.
    pub fn new(tries_edits: bool) -> Self {
        Self { tries_edits, spare: Mutex::default() }
    }

    /// What `sink --json` says of `subject`.
    pub fn report(&self, subject: &Subject) -> (Report, Summary) {
        let (joins, summary) = self.each(subject, |scene| scene.entry());
        (Report { joins }, summary)
    }

    /// The same for people. A last attempt that only repeats why the one before stopped is left out.
    pub fn document(&self, subject: &Subject) -> (Document, Summary) {
        let mut told = foldhash::HashSet::default();
        let is_large = joins(subject.function).nth(FEW_JOINS).is_some();
        let mut misshapen = Vec::new();
        let (attempts, summary) = self.each(subject, |scene| {
            let is_news = stopping_points(scene)
                .map(|point| told.insert(point))
                .fold(true, |all, new| all & new);
            if is_news && is_large && scene.attempt.end == End::TooFewArms {
                misshapen.push(scene.name(scene.attempt.join));
            } else if scene.attempt.sunk > 0 || is_news {
                return scene.document();
            }
            Document::default()
        });
        let mut document = Document::default();
        if !attempts.is_empty() {
            document.title(Text::code(subject.function_name()));
            document.parts.extend(attempts.into_iter().flat_map(|attempt| attempt.parts));
        }
        if !misshapen.is_empty() {
            let sentence = "Fewer than two predecessors end in an unconditional `br` at ";
            let sentence = text![sentence, Text::code(misshapen.join(", ")), "."];
            document.verdict(Tone::Muted, end_rule(End::TooFewArms), sentence);
        }
        (document, summary)
    }

    /// Only the counts.
    pub fn summary(&self, subject: &Subject) -> Summary {
        self.each(subject, |_| ()).1
    }

    /// Tells of each attempt that sinks, in the order of the pass, and then of each join's last.
    /// The answers come back in the order of the joins.
    fn each<T>(&self, subject: &Subject, mut tell: impl FnMut(&Scene) -> T) -> (Vec<T>, Summary) {
        let mut summary = Summary::default();
        let mut told = Vec::new();
        let mut record =
            |context: &Context, function: &Function, attempt: &Attempt, remedies: &[_]| {
                tally(&mut summary, attempt);
                let scene = Scene { subject, context, function, attempt, remedies };
                told.push((position(subject, function, attempt.join), tell(&scene)));
            };

        let (context, original) = (subject.context, subject.function);
        let settled: Option<Vec<_>> = joins(original)
            .map(|join| {
                Some(Attempt::new(context, original, join)).filter(|attempt| attempt.sunk == 0)
            })
            .collect();
        let has_duplicates =
            || original.blocks().any(|block| !duplicate_phis(original, block).is_empty());
        if let Some(attempts) = settled.filter(|_| !self.tries_edits && !has_duplicates()) {
            attempts.iter().for_each(|attempt| record(context, original, attempt, &[]));
        } else {
            let spare = || self.spare.lock().expect("no thread panics with the lock");
            let taken = spare().pop();
            let (mut context, mut copy) =
                (taken.unwrap_or_else(|| context.clone()), original.clone());
            let mut observe = |context: &mut Context, function: &Function, attempt: &Attempt| {
                let remedies =
                    self.tries_edits.then(|| scene::remedies(context, function, attempt));
                record(context, function, attempt, &remedies.unwrap_or_default());
            };
            sink::run(&mut context, &mut copy, &mut observe);
            for join in joins(&copy) {
                let attempt = Attempt::new(&context, &copy, join);
                observe(&mut context, &copy, &attempt);
            }
            spare().push(context);
        }
        told.sort_by_key(|&(position, _)| position);
        (told.into_iter().map(|(_, answer)| answer).collect(), summary)
    }
}

pub(super) fn joins(function: &Function) -> impl Iterator<Item = BlockId> {
    function.blocks().filter(|&block| is_join(function, block))
}

/// Where `join` is in the text. A block that sinking has added counts as the one that it leads to.
fn position(subject: &Subject, function: &Function, join: BlockId) -> u32 {
    let is_original = |block: &BlockId| block.index() < subject.function.block_ids().len();
    let mut onwards = std::iter::successors(Some(join), |&block| target_of(function, block));
    subject.position(onwards.find(is_original).expect("a new block leads to an old one"))
}

#[derive(PartialEq, Eq, Hash)]
enum StoppingPoint {
    Row(Option<InstId>, Option<&'static str>),
    Exhausted(Option<BlockId>),
    Shape(BlockId),
}

/// What a later attempt would have nothing new to say about. A split reverses the arms.
fn stopping_points(scene: &Scene) -> impl Iterator<Item = StoppingPoint> {
    let attempt = scene.attempt;
    let stop = match attempt.stop() {
        Some(row) => {
            StoppingPoint::Row(row.insts.iter().copied().min(), row.refusal.map(Refusal::rule))
        }
        None if attempt.end == End::TooFewArms => StoppingPoint::Shape(attempt.join),
        None => StoppingPoint::Exhausted(attempt.arms.iter().copied().min()),
    };
    [stop].into_iter().chain(attempt.needs_block().then_some(StoppingPoint::Shape(attempt.join)))
}

fn tally(summary: &mut Summary, attempt: &Attempt) {
    summary.sunk += attempt.sunk;
    if let (0, Some(rule)) = (attempt.sunk, stopping_rule(attempt)) {
        match summary.rules.get_mut(rule) {
            Some(joins) => *joins += 1,
            None => _ = summary.rules.insert(rule.to_owned(), 1),
        }
    }
}

/// The counts by rule, most frequent first.
pub fn summary_document(summary: &Summary) -> Document {
    let mut rules: Vec<_> = summary.rules.iter().collect();
    rules.sort_by_key(|&(_, joins)| Reverse(joins));
    let joins = count(summary.rules.values().sum(), "join");
    let mut document = Document::default();
    document.title("Summary");
    if rules.is_empty() {
        document.paragraph(NO_JOINS);
        return document;
    }
    let row = |(rule, joins): (&String, &usize)| {
        irlens_protocol::Row::new([text![joins.to_string()], Text::code(rule)])
    };
    let table = Table {
        columns: vec![text!["joins"], text!["stopped in the end by"]],
        rows: rules.into_iter().map(row).collect(),
    };
    document.paragraph(format!("At {joins}, {}.", rows_sink(summary.sunk)));
    document.push(Part::Table(table)).note(REMINDER);
    document
}

impl Scene<'_, '_> {
    fn entry(&self) -> Join {
        let attempt = self.attempt;
        let mut rows: Vec<_> = attempt.rows.iter().map(|row| self.row_entry(row)).collect();
        if let Some((row, instead)) = self.llvm22() {
            rows[row].llvm22 = Some(instead.to_string());
        }
        for (row, remedy) in self.remedies {
            let description = self.edits(remedy).to_string();
            rows[*row].edit = Some(Edit {
                description,
                keeps_meaning: remedy.keeps_meaning(),
                sunk: remedy.sunk,
            });
        }
        Join {
            block: self.name(attempt.join),
            predecessors: attempt.arms.iter().map(|&arm| self.name(arm)).collect(),
            sunk: attempt.sunk,
            rows,
            end: end_rule(attempt.end).zip(self.ending()).map(note),
            order: self.order().map(|order| order.to_string()),
            earlier: self.earlier().into_iter().map(note).collect(),
        }
    }

    fn row_entry(&self, row: &sink::Row) -> Row {
        let phi = |operand| Phi {
            operand,
            values: row
                .insts
                .iter()
                .map(|&inst| self.name(self.function.operand(inst, operand)))
                .collect(),
        };
        Row {
            instructions: row.insts.iter().map(|&inst| self.code(inst)).collect(),
            verdict: match row.refusal {
                None => Verdict::Sunk,
                Some(refusal) if refusal.is_unprofitable() => Verdict::Unprofitable,
                Some(_) => Verdict::Illegal,
            },
            refusal: row.refusal.map(|refusal| note((refusal.rule(), self.sentence(row)))),
            culprit: self.culprit(row),
            phis: row.phis().map(|operand| phi(operand.index)).collect(),
            llvm22: None,
            edit: None,
        }
    }
}

fn note((rule, reason): (&str, Text)) -> Note {
    Note { rule: rule.to_owned(), reason: reason.plain() }
}
