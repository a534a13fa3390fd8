//! Says in an answer which guesses of the repair it rests on.

use irlens_protocol::{Document, FunctionReport, Guess, Lens, Part, Tone};
use irlens_text::repair::Fix;

use crate::Subject;
use crate::repairs::{by_fix, describe, names};

/// How much of a function an answer depends on. Each includes the one before.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Basis {
    /// Its blocks and edges.
    Edges,
    /// Also where its inputs come from, and the attributes of its calls.
    Calls,
    /// Also its metadata, and the globals and types that it names.
    Everything,
}

impl From<Lens> for Basis {
    fn from(lens: Lens) -> Basis {
        match lens {
            Lens::Pads => Basis::Edges,
            Lens::Split | Lens::Cycles => Basis::Calls,
            Lens::Sink | Lens::Ranges => Basis::Everything,
        }
    }
}

impl Subject<'_> {
    /// The guesses within this function that can change an answer with `basis`.
    pub fn guesses(&self, basis: Basis) -> Vec<Guess> {
        let guess = |(fix, notes): (Fix, Vec<_>)| {
            let (_, message) = doubt(fix, &names(&notes)).filter(|(needed, _)| *needed <= basis)?;
            Some(Guess { rule: describe(fix, "").0.to_owned(), message })
        };
        by_fix(self.workbench.notes_in(self.function.global))
            .into_iter()
            .filter_map(guess)
            .collect()
    }

    /// `answer`, with its guesses at its end. An answer that says nothing needs none.
    pub fn qualified(&self, basis: Basis, mut answer: Document) -> Document {
        if !answer.parts.is_empty() {
            answer.append(self.doubts(basis));
        }
        answer
    }

    /// Puts the guesses where they are seen: under the verdict of `inspector` and what goes with it.
    pub(crate) fn qualify_inspector(&self, lens: Lens, inspector: &mut Document) {
        let parts = &mut inspector.parts;
        let verdict = parts.iter().position(|part| matches!(part, Part::Verdict { .. }));
        let is_attached = |part: &&Part| matches!(part, Part::Note(_) | Part::Buttons(_));
        let after = verdict.map_or(parts.len(), |at| {
            at + 1 + parts[at + 1..].iter().take_while(is_attached).count()
        });
        parts.splice(after..after, self.doubts(lens.into()).parts);
    }

    /// `report`, with this function's name and its guesses.
    pub fn report<T>(&self, basis: Basis, report: T) -> FunctionReport<T> {
        FunctionReport { name: self.function_name(), guesses: self.guesses(basis), report }
    }

    /// The guesses alone, as one warning.
    pub fn doubts(&self, basis: Basis) -> Document {
        let mut document = Document::default();
        let messages: Vec<_> = self.guesses(basis).into_iter().map(|guess| guess.message).collect();
        if !messages.is_empty() {
            document.verdict(
                Tone::Warning,
                Some("guess"),
                format!("This rests on a guess. {}", messages.join(" ")),
            );
        }
        document
    }
}

/// Which answers a repair can change, and how.
fn doubt(fix: Fix, names: &str) -> Option<(Basis, String)> {
    let attributes = "`convergent`, `nomerge` or another attribute that changes the answer";
    Some(match fix {
        Fix::Block => (Basis::Edges, "Blocks or edges were added to the pasted ones; the real function may have others.".into()),
        Fix::Snippet => (Basis::Calls, "The rest of the function is missing: nothing is known of its inputs, or of later uses.".into()),
        Fix::Group => (Basis::Calls, format!("The text does not define {names}, which may have held {attributes}.")),
        Fix::Function => (Basis::Calls, format!("The text does not declare {names}, which may have had {attributes}.")),
        Fix::Metadata if !names.is_empty() => (Basis::Everything, format!("The contents of {names} are not in the text, and were taken to say nothing.")),
        Fix::Global => (Basis::Everything, format!("The text does not declare {names}, so size and linkage are made up.")),
        Fix::Struct => (Basis::Everything, format!("The text does not define {names}, so sizes and offsets are made up.")),
        Fix::Expression => (Basis::Everything, "Older LLVM saw constants where the instructions `%ce.N` now stand.".into()),
        _ => return None,
    })
}
