//! Does all that a user can do with a text, and checks what must hold of any. The fuzzer shares it.

use irlens_protocol::cycles::{Options as Uniformity, Target};
use irlens_protocol::{Action, Command, Lens, Outcome, Part, Place, Severity, View};
use irlens_view::lens::{self, cycles, pads, ranges, sink};
use irlens_view::{Options, Subject, Workbench, dot, graph, outcome};

/// Reads `file` and runs every analysis on one of its functions. The text also picks a version, a
/// lens, a selection and an action, so that a run is short and can be repeated.
pub fn everything(file: &[u8]) {
    let choice = file.iter().fold(0usize, |hash, &byte| hash.wrapping_mul(31) ^ usize::from(byte));
    let pick = |versions: &[_]| Some(choice % versions.len());
    let workbench = Workbench::forgive_file(file.to_vec(), &Options::default(), &pick);
    check_reading(file, &workbench);
    workbench.version_changes();

    let functions = workbench.module().functions.keys();
    let valid: Vec<_> = functions.filter(|&function| workbench.is_valid(function)).collect();
    let Some(&function) = valid.get(choice % valid.len().max(1)) else { return };
    let subject = workbench.subject(function);
    report(&subject, choice >> 8);
    let actions = look(&subject, Lens::ALL[(choice >> 12) % Lens::ALL.len()], choice >> 16);
    if let Some(action) = actions.get(choice % actions.len().max(1))
        && let Outcome::Shown(document) = outcome(&workbench, function, action, false)
    {
        let text = format!("{document:?}");
        // A patch leaves declarations alone, so it cannot call an intrinsic whose name another has.
        // Beside a syntax error, the rest of the module may read differently after an edit.
        let is_known = text.contains("Some(\"intrinsic-") || !is_valid(&workbench);
        assert!(is_known || !text.contains("The result is invalid"), "{action:?} gave {text}");
    }
}

fn check_reading(file: &[u8], workbench: &Workbench) {
    let summary = workbench.summary();
    for location in summary.diagnostics.iter().filter_map(|found| found.location.as_ref()) {
        assert!(workbench.text().get(location.bytes.clone()).is_some(), "{location:?}");
    }
    if workbench.repaired_text() != file {
        assert!(!summary.repairs.is_empty(), "the text was changed without a word");
        let strict = Workbench::load(file.to_vec(), &Options::default());
        assert!(!is_valid(&strict), "valid IR was repaired");
    }
    if is_valid(workbench) {
        workbench.module().to_bytes();
    }
}

pub fn is_valid(workbench: &Workbench) -> bool {
    workbench.diagnostics().iter().all(|diagnostic| diagnostic.severity != Severity::Error)
}

/// What the commands print.
fn report(subject: &Subject, choice: usize) {
    pads::document(subject);
    cycles::cycles_document(subject);
    let target = Some(Target::ALL[choice % Target::ALL.len()]);
    cycles::uniformity_report(subject, &Uniformity { target, marked: Vec::new() });
    ranges::ranges_report(subject);
    sink::Explainer::new(true).document(subject);
}

/// Shows a few places through `lens`, and returns the edits that the inspector offers.
fn look(subject: &Subject, lens: Lens, choice: usize) -> Vec<Action> {
    let graph = graph(subject);
    let block = choice % graph.nodes.len();
    let (block, index) = (block as u32, (choice / 7 % graph.nodes[block].lines.len()) as u32);
    let places = [
        Place::Block { block },
        Place::Instruction { block, index },
        Place::Gap { block, index },
        Place::Edge { block, successor: index % 2 },
        Place::Cycle { block },
        Place::Argument { index },
    ];
    let mut view = View::default();
    view.options.cycles.target = Target::ALL.get(choice % 3).copied();
    let mut actions = Vec::new();
    for selection in [None, Some(places[choice % 6]), Some(places[choice / 6 % 6])] {
        let shown = lens::show(subject, &View { lens, selection, ..view.clone() });
        dot(&graph, &shown.overlay);
        let buttons = shown.inspector.parts.into_iter().flat_map(|part| match part {
            Part::Buttons(buttons) => buttons,
            _ => Vec::new(),
        });
        actions.extend(buttons.filter_map(|button| match button.command {
            Command::Perform(Action::Reduce(..)) => None,
            Command::Perform(action) => Some(action),
            _ => None,
        }));
    }
    actions
}
