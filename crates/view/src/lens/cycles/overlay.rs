//! What the lens draws over the graph.

use std::collections::{BTreeMap, BTreeSet, HashSet};

use irlens_analysis::{Cause, CycleId, Effect};
use irlens_ir::{BlockId, InstId, Value};
use irlens_protocol::{Mark, Overlay, Region, Tone, text};

use super::causes::capitalised;
use super::divergence::Divergence;

impl Divergence<'_, '_> {
    /// With a `selected` divergent value, its chain stands out.
    pub fn overlay(&self, selected: Option<Value>) -> Overlay {
        let function = self.subject.function;
        let chain = selected.into_iter().flat_map(|value| self.uniformity.chain(value));
        let chain: HashSet<_> = chain.map(|(value, _)| value).collect();
        let mut marks = self.cycle_marks();
        for inst in function.all_insts() {
            let tone = if chain.contains(&inst.into()) { Tone::Bad } else { Tone::Warning };
            marks
                .extend(self.uniformity.cause(inst).map(|cause| self.inst_mark(inst, cause, tone)));
        }
        let regions: Vec<_> = self.forest.cycles.iter().map(|cycle| self.region(cycle)).collect();
        let legend = [
            (Tone::Info, "entry or exit"),
            (Tone::Warning, "divergent"),
            (Tone::Bad, "chain of causes"),
            (Tone::Muted, "unreachable"),
        ];
        let legend = crate::lens::legend_in_use(legend, &marks);
        Overlay { marks, regions, legend, ..Overlay::default() }
    }

    pub fn cycle_tone(&self, cycle: CycleId) -> Tone {
        if self.upset(cycle).is_some() { Tone::Warning } else { Tone::Info }
    }

    fn region(&self, cycle: CycleId) -> Region {
        let cycles = self.forest.cycles;
        let kind = if cycles.is_reducible(cycle) { "cycle" } else { "irreducible" };
        let state = match self.upset(cycle) {
            Some((Effect::Assumed { .. }, _)) => ", assumed divergent",
            Some(_) => ", divergent exit",
            None => "",
        };
        let header = self.subject.position(cycles.header(cycle));
        Region { header, tone: self.cycle_tone(cycle), label: [kind, state].concat() }
    }

    fn inst_mark(&self, inst: InstId, cause: Cause, tone: Tone) -> Mark {
        let why =
            text![self.noun(inst.into()), " is divergent: ", self.step(inst.into(), cause), "."];
        let mark = Mark::new(self.subject.inst_place(inst), tone).tooltip(capitalised(why));
        match cause {
            Cause::Source(_) => mark.badge("source"),
            Cause::Temporal { .. } => mark.badge("temporal"),
            _ => mark,
        }
    }

    /// Entries, exits and joins, the edges of the first two, and unreachable blocks.
    fn cycle_marks(&self) -> Vec<Mark> {
        let (subject, cycles) = (self.subject, self.forest.cycles);
        let mut roles = BTreeMap::<BlockId, BTreeSet<&str>>::new();
        let mut divergent_exits = HashSet::new();
        let mut warned = HashSet::new();
        for &(effect, _) in self.uniformity.effects() {
            let (block, role) = match effect {
                Effect::Join { block, .. } | Effect::Assumed { join: block, .. } => (block, "join"),
                Effect::Exit { cycle, exit } => {
                    divergent_exits.insert((cycle, exit));
                    (exit, "exit")
                }
            };
            roles.entry(block).or_default().insert(role);
            warned.insert(block);
        }
        let tone = |is_divergent| if is_divergent { Tone::Warning } else { Tone::Info };

        let mut marks = Vec::new();
        for from in subject.function.blocks() {
            if !cycles.is_reachable(from) {
                marks.push(Mark::new(subject.block_place(from), Tone::Muted));
                continue;
            }
            for (index, to) in subject.function.successors(from).enumerate() {
                let edge = subject.edge_place(from, index);
                if let Some(left) = cycles.outermost_between(from, to) {
                    roles.entry(to).or_default().insert("exit");
                    let mark = Mark::new(edge, tone(divergent_exits.contains(&(left, to))));
                    marks.push(mark.tooltip(text!["Leaves ", self.forest.phrase(left)]));
                }
                if let Some(entered) = cycles.outermost_between(to, from) {
                    roles.entry(to).or_default().insert("entry");
                    if !cycles.is_reducible(entered) {
                        let mark = Mark::new(edge, Tone::Info);
                        marks.push(mark.tooltip(text!["Enters ", self.forest.phrase(entered)]));
                    }
                }
            }
        }
        marks.extend(roles.into_iter().map(|(block, roles)| {
            let mark = Mark::new(subject.block_place(block), tone(warned.contains(&block)));
            mark.badge(Vec::from_iter(roles).join(", "))
        }));
        marks
    }
}
