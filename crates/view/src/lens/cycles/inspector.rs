//! What the inspector says of the function, or of a cycle, block, edge or value in it.

use irlens_analysis::{Cause, CycleId, Effect};
use irlens_ir::{BlockId, InstId, Op, Value};
use irlens_protocol::{Document, Text, Tone, text};

use super::causes::{Shortcuts, capitalised};
use super::divergence::Divergence;

impl Divergence<'_, '_> {
    /// The part of the overview that follows the choice of target.
    pub fn sources(&self, document: &mut Document) {
        let missed = self.notable().filter(|&value| self.is_missed_by_llvm22(value));
        let missed = Text::list(missed.map(|value| self.noun(value)));
        if !missed.0.is_empty() {
            document.verdict(Tone::Bad, None, text!["LLVM 22 wrongly calls ", missed, " uniform."]);
        }
        let source = |value| {
            let cause = self.uniformity.cause(value).filter(|cause| cause.previous().is_none())?;
            Some(capitalised(text![self.noun(value), ": ", self.step(value, cause), "."]))
        };
        let sources: Vec<_> = self.notable().filter_map(source).collect();
        if !sources.is_empty() {
            document.heading("Sources of divergence").list(sources);
        }
    }

    pub fn cycle_document(&self, cycle: CycleId) -> Document {
        let (forest, cycles) = (self.forest, self.forest.cycles);
        let header = self.subject.link(cycles.header(cycle));
        let mut document = Document::default();
        document.title(forest.title(cycle));
        if cycles.is_reducible(cycle) {
            document.verdict(
                Tone::Info,
                None,
                text!["It is reducible: ", header, " is its only entry."],
            );
        } else {
            let entries = forest.blocks(cycles.entries(cycle));
            document.verdict(
                Tone::Info,
                None,
                text![
                    "It can be entered at ",
                    entries,
                    ". The search meets ",
                    header,
                    " first, which makes that the header."
                ],
            );
        }
        document.facts(forest.facts(cycle));
        if let Some((effect, branch)) = self.upset(cycle) {
            self.blame(effect, branch, &mut document);
        }
        document
    }

    pub fn block_document(&self, block: BlockId) -> Document {
        let (subject, forest, cycles) = (self.subject, self.forest, self.forest.cycles);
        let place = match cycles.innermost(block) {
            _ if !cycles.is_reachable(block) => text!["It is unreachable, and so in no cycle."],
            None => text!["It is in no cycle."],
            Some(cycle) if cycles.header(cycle) == block => {
                text!["It is the header of ", forest.phrase(cycle), "."]
            }
            Some(cycle) if cycles.is_entry(cycle, block) => {
                text!["It is another entry of ", forest.phrase(cycle), "."]
            }
            Some(cycle) => text!["It is in ", forest.phrase(cycle), "."],
        };
        let mut document = Document::default();
        document.title(text!["Block ", subject.link(block)]).verdict(Tone::Info, None, place);
        let preds = subject.function.predecessors(block);
        let mut left: Vec<_> = preds.filter_map(|it| cycles.outermost_between(it, block)).collect();
        left.sort();
        left.dedup();
        if !left.is_empty() {
            let left = Text::list(left.into_iter().map(|cycle| forest.phrase(cycle)));
            document.paragraph(text!["It is an exit of ", left, "."]);
        }
        let is_here = |(effect, _): &&(Effect, InstId)| effect.block() == block;
        if let Some(&(effect, branch)) = self.uniformity.effects().iter().rfind(is_here) {
            self.blame(effect, branch, &mut document);
        }
        if let Some(cycle) = cycles.innermost(block) {
            document.heading(forest.title(cycle)).facts(forest.facts(cycle));
        }
        document
    }

    pub fn edge_document(&self, from: BlockId, to: BlockId) -> Document {
        let (subject, forest, cycles) = (self.subject, self.forest, self.forest.cycles);
        let left = cycles.outermost_between(from, to);
        let closed = cycles.headed_by(to).filter(|&cycle| cycles.contains(cycle, from));
        let entered = cycles.outermost_between(to, from).filter(|_| cycles.is_reachable(from));
        let deeds =
            [("leaves ", left), ("goes back to the header of ", closed), ("enters ", entered)];
        let deeds =
            deeds.into_iter().filter_map(|(verb, it)| Some(text![verb, forest.phrase(it?)]));
        let mut deeds = Text::list(deeds);
        if deeds.0.is_empty() {
            deeds = text!["neither enters, leaves nor closes a cycle"];
        }
        let mut document = Document::default();
        document.title(text!["Edge from ", subject.link(from), " to ", subject.link(to)]);
        document.verdict(Tone::Info, None, text!["It ", deeds, "."]);
        let exit = left.map(|cycle| Effect::Exit { cycle, exit: to });
        if let Some(&(effect, branch)) =
            self.uniformity.effects().iter().find(|it| Some(it.0) == exit)
        {
            self.blame(effect, branch, &mut document);
        }
        document
    }

    /// The title and verdict for a value, or for an instruction without one.
    pub fn value_verdict(&self, value: Value) -> Document {
        let subject = self.subject;
        let mut document = Document::default();
        document.title(value.as_inst().map_or_else(|| subject.link(value), |it| subject.quote(it)));
        if self.uniformity.is_divergent(value) {
            self.explain(value, &mut Shortcuts::default(), &mut document);
        } else {
            let uniform = || {
                capitalised(text![self.noun(value), " is uniform: ", self.why_uniform(value), "."])
            };
            document.verdict(Tone::Good, None, self.no_target_note().unwrap_or_else(uniform));
        }
        document
    }

    /// What follows [`Self::value_verdict`].
    pub fn value_detail(&self, value: Value) -> Document {
        let mut document = Document::default();
        if self.uniformity.chain(value).nth(1).is_some() {
            document.heading("Chain of causes").push(self.chain(value));
        }
        let function = self.subject.function;
        let Some(inst) = value.as_inst() else { return document };
        if !self.uniformity.is_divergent(inst) {
            let leaves = function.users(inst).find(|&user| self.is_read_out_of_step(inst, user));
            if let Some(user) = leaves {
                document.note(text![
                    "That holds inside its cycle. Threads leave it in different iterations, so ",
                    self.noun(user.into()),
                    " sees a different value in each."
                ]);
            }
        } else if self.is_branch(inst) {
            let effects = self.uniformity.effects_of(function.block_of(inst));
            if !effects.is_empty() {
                document
                    .heading("What it does")
                    .list(effects.into_iter().map(|it| self.effect(it)));
            }
        }
        document
    }

    fn is_read_out_of_step(&self, inst: InstId, user: InstId) -> bool {
        let cause = self.uniformity.cause(user);
        matches!(cause, Some(Cause::Temporal { value, .. }) if value == inst)
    }

    fn why_uniform(&self, value: Value) -> &'static str {
        let function = self.subject.function;
        let Some(inst) = value.as_inst() else { return "all threads are passed the same" };
        if function.operands(inst).any(|operand| self.uniformity.is_divergent(operand)) {
            "the target gives all threads of a wave one result, though an operand is divergent"
        } else if function[inst].op == Op::Phi {
            "its entries are uniform, and no divergent branch chooses between them"
        } else {
            "it is no source of divergence, and has no divergent operand"
        }
    }

    /// Adds an effect, with the branch behind it and why that is divergent.
    fn blame(&self, effect: Effect, branch: InstId, document: &mut Document) {
        document.verdict(Tone::Warning, None, self.effect(effect));
        document.heading("Chain of causes").push(self.chain(branch.into()));
    }

    fn effect(&self, effect: Effect) -> Text {
        let block = self.subject.link(effect.block());
        match effect {
            Effect::Join { .. } => text!["Threads that went different ways meet at ", block, "."],
            Effect::Exit { cycle, .. } => {
                text![
                    "Some threads leave ",
                    self.forest.phrase(cycle),
                    " to ",
                    block,
                    " while others stay."
                ]
            }
            Effect::Assumed { cycle, .. } => text![
                "Every value in ",
                self.forest.phrase(cycle),
                " is assumed divergent: threads meet at ",
                block,
                " after passing different entries, so which of them run together depends on the choice of header."
            ],
        }
    }
}
