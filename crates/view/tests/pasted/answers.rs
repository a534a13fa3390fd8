//! Answers about a repaired text point into it as pasted, and own up to their guesses.

use irlens_ir::FuncId;
use irlens_protocol::{
    Action, Command, Document, Lens, Outcome, Part, Place, Span, TextEdit, View,
};
use irlens_view::{Basis, graph, lens, outcome};

use crate::{printed, read};

const FIRST: FuncId = FuncId::at(0);
const MAIL: &str = "Warum 🦀?

> define void @f(i1 %c) {
>   br i1 %c, label %a, label %b
> a:
>   call void @g()\u{a0}#1 ; first
>   br label %end
> b:
>   call void @g() #1
>   br label %end
> end:
>   ret void
> }
";

fn split(text: &str, span: Span) -> [String; 3] {
    let (units, Span { start, end }) = (text.encode_utf16().collect::<Vec<_>>(), span);
    let parts = [0..start as usize, start as usize..end as usize, end as usize..units.len()];
    parts.map(|range| String::from_utf16(&units[range]).unwrap())
}

fn apply(text: &str, patch: &[TextEdit]) -> String {
    patch.iter().rfold(text.to_owned(), |text, edit| {
        let [before, _, after] = split(&text, edit.span);
        before + &edit.text + &after
    })
}

fn main_action(inspector: &Document) -> Action {
    let mut buttons = inspector.parts.iter().flat_map(|part| match part {
        Part::Buttons(buttons) => &buttons[..],
        _ => &[],
    });
    match buttons.find(|button| button.primary).map(|button| &button.command) {
        Some(Command::Perform(action)) => action.clone(),
        _ => panic!("no action in {inspector:?}"),
    }
}

#[test]
fn spans_point_into_the_text_as_pasted() {
    let workbench = read(MAIL);
    let block = &graph(&workbench.subject(FIRST)).nodes[1];
    assert_eq!(split(MAIL, block.span)[1], "a:");
    assert_eq!(split(MAIL, block.lines[0].span)[1], "call void @g()\u{a0}#1");
}

#[test]
fn an_answer_names_the_guesses_that_it_depends_on() {
    let rules = |text: &str, basis| -> Vec<String> {
        read(text).subject(FIRST).guesses(basis).into_iter().map(|guess| guess.rule).collect()
    };
    assert_eq!(rules(MAIL, Basis::Everything), ["group", "function"]);
    assert_eq!(rules(MAIL, Basis::Edges), [""; 0]);
    assert_eq!(rules("br label %gone", Basis::Edges), ["block"]);

    // LLVM reads a lost group as empty, so this is valid and is not repaired.
    let valid = "define void @f() {\n  call void @g()\n  ret void\n}\ndeclare void @g() #0\n";
    assert_eq!(read(valid).repairs(), []);
    assert_eq!(rules(valid, Basis::Calls), ["group"]);
    assert_eq!(rules(&format!("{valid}attributes #0 = {{ cold }}"), Basis::Calls), [""; 0]);
    let elsewhere =
        "define void @f() {\n  ret void\n}\ndefine void @h() {\n  call void @g()\n  ret void\n}";
    assert_eq!(rules(elsewhere, Basis::Everything), [""; 0]);
}

#[test]
fn any_gap_can_be_split_where_an_upgrade_renamed_a_call() {
    let workbench = read(include_str!("findings/upgrade-renames-a-result.ll"));
    let subject = workbench.subject(FIRST);
    for inst in subject.function.all_insts() {
        let view = View { selection: Some(subject.gap_place(inst)), ..View::default() };
        let split = main_action(&lens::show(&subject, &view).inspector);
        assert!(matches!(outcome(&workbench, FIRST, &split, false), Outcome::Step(_)), "{view:?}");
    }
}

#[test]
fn an_edit_that_the_text_cannot_express_is_refused() {
    let workbench = read(include_str!("findings/intrinsics-with-swapped-names.ll"));
    let view = View { selection: Some(Place::Gap { block: 0, index: 1 }), ..View::default() };
    let split = main_action(&lens::show(&workbench.subject(FIRST), &view).inspector);
    let Outcome::Shown(refusal) = outcome(&workbench, FIRST, &split, false) else { panic!("done") };
    assert!(format!("{refusal:?}").contains("Your text is unchanged"));
}

#[test]
fn the_first_action_writes_the_repairs_in() {
    let workbench = read(MAIL);
    let view =
        View { lens: Lens::Sink, selection: Some(Place::Block { block: 3 }), ..View::default() };
    let inspector = lens::show(&workbench.subject(FIRST), &view).inspector;
    assert!(format!("{inspector:?}").contains("This rests on a guess"));
    let Outcome::Step(step) = outcome(&workbench, FIRST, &main_action(&inspector), false) else {
        panic!("refused")
    };

    let written = read(apply(MAIL, &step.repairs));
    assert_eq!((written.repairs(), printed(&written)), (vec![], printed(&workbench)));
    let sunk = apply(&apply(MAIL, &step.repairs), &step.patch);
    assert_eq!(printed(&read(sunk.clone())).matches("call void @g").count(), 1);
    assert!(sunk.contains("; first"), "{sunk}");
}
