//! "Reduce to this", on a verdict of each lens and on an error.

use irlens_protocol::{Action, Command, Lens, Outcome, Part, Place, Reply, Request, Step, View};
use irlens_view::Server;

use crate::{MODULE, load};

/// The inspector's parts for `@f`.
fn inspect(server: &mut Server, lens: Lens, selection: Option<Place>) -> Vec<Part> {
    let view = View { lens, selection, ..View::default() };
    match server.answer(Request::Show { function: "@f".to_owned(), view }) {
        Reply::Shown(shown) => shown.inspector.parts,
        reply => panic!("{reply:?}"),
    }
}

fn step(server: &mut Server, request: Request) -> Step {
    match server.answer(request) {
        Reply::Performed(Outcome::Step(step)) => step,
        reply => panic!("{reply:?}"),
    }
}

#[test]
fn each_button_leads_to_a_shorter_text_with_the_same_verdict() {
    for (lens, place) in [
        (Lens::Pads, Place::Block { block: 5 }),
        (Lens::Split, Place::Gap { block: 5, index: 0 }),
        (Lens::Split, Place::Edge { block: 0, successor: 2 }),
        (Lens::Sink, Place::Block { block: 6 }),
        (Lens::Sink, Place::Instruction { block: 3, index: 0 }),
        (Lens::Cycles, Place::Cycle { block: 1 }),
        (Lens::Ranges, Place::Instruction { block: 4, index: 0 }),
    ] {
        let (mut server, _) = load(MODULE);
        let mut verdict = None;
        let mut offers = 0;
        for part in inspect(&mut server, lens, Some(place)) {
            let buttons = match part {
                Part::Buttons(buttons) => buttons,
                Part::Verdict { tone, rule, .. } => {
                    verdict = Some((tone, rule));
                    continue;
                }
                _ => continue,
            };
            for button in buttons {
                let Command::Perform(action @ Action::Reduce(..)) = button.command else {
                    continue;
                };
                let request =
                    Request::Perform { function: "@f".to_owned(), action, preview: false };
                let Step { patch, selection, .. } = step(&mut server, request);
                let text = &patch[0].text;
                assert_eq!(patch[0].span.end as usize, MODULE.encode_utf16().count());
                assert!(text.lines().count() <= 20 && !text.contains('!'), "{lens:?}:\n{text}");
                let remains = inspect(&mut load(text).0, lens, selection).into_iter().any(|part| {
                    matches!(part, Part::Verdict { tone, rule, .. } if verdict == Some((tone, rule.clone())))
                });
                assert!(remains, "{lens:?} on {place:?} loses {verdict:?}:\n{text}");
                offers += 1;
            }
        }
        assert!(offers > 0, "{lens:?} on {place:?}");
    }
}

#[test]
fn an_error_is_reduced_to_what_breaks_its_rule() {
    let (mut server, module) = load(&MODULE.replace("ret i32 %r", "ret i32 %a"));
    let rule = module.diagnostics[0].rule.clone();
    assert!(module.diagnostics[0].verifier);
    let text =
        step(&mut server, Request::ReduceToError { rule: rule.clone() }).patch.remove(0).text;
    assert!(text.lines().count() <= 14, "{text}");
    assert_eq!(load(&text).1.diagnostics[0].rule, rule);
}
