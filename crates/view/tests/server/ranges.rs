//! The Ranges lens, as the page uses it.

use irlens_protocol::{Command, Lens, LensView, Part, Place, Reply, Request, View};
use irlens_view::Server;

use crate::load;

const CHECKS: &str = "define void @f(i8 %i, i8 %n) {
entry:
  %low = icmp ult i8 %i, 200
  br i1 %low, label %check, label %exit
check:
  %fits = icmp ult i8 %i, %n
  br i1 %fits, label %again, label %exit
again:
  %same = icmp ule i8 %i, %n
  br i1 %same, label %exit, label %fail
fail:
  unreachable
exit:
  ret void
}";

fn shown(server: &mut Server, view: View) -> LensView {
    match server.answer(Request::Show { function: "@f".to_owned(), view }) {
        Reply::Shown(shown) => shown,
        reply => panic!("{reply:?}"),
    }
}

fn badge(shown: &LensView, place: Place) -> Option<&str> {
    shown.overlay.marks.iter().rfind(|mark| mark.place == place)?.badge.as_deref()
}

#[test]
fn a_proved_compare_and_its_dead_edge_are_marked() {
    let shown = shown(&mut load(CHECKS).0, View { lens: Lens::Ranges, ..View::default() });
    assert_eq!(badge(&shown, Place::Instruction { block: 2, index: 0 }), Some("true"));
    assert_eq!(badge(&shown, Place::Edge { block: 2, successor: 1 }), Some("dead"));
    assert_eq!(shown.overlay.marks.len(), 2);
}

#[test]
fn a_row_of_a_selected_value_leads_to_its_derivation_there() {
    let (mut server, _) = load(CHECKS);
    let selection = Some(Place::Argument { index: 0 });
    let mut view = View { lens: Lens::Ranges, selection, ..View::default() };
    view.options.ranges.unsigned = true;
    let first = shown(&mut server, view);
    assert_eq!(badge(&first, Place::Block { block: 1 }), Some("[0,200)"));
    assert_eq!(badge(&first, Place::Edge { block: 0, successor: 1 }), Some("[200,256)"));

    let command = first.inspector.parts.into_iter().find_map(|part| match part {
        Part::Table(table) => table.rows[1].command.clone(),
        _ => None,
    });
    let Some(Command::Show(view)) = command else { panic!("{command:?}") };
    let reason =
        shown(&mut server, *view).inspector.parts.into_iter().find_map(|part| match part {
            Part::Reasons(reasons) => Some(reasons[0].sentence.to_string()),
            _ => None,
        });
    let expected = "%i is in [0,200) on the edge %entry to %check, because %i ult 200 holds there.";
    assert_eq!(reason.as_deref(), Some(expected));
}
