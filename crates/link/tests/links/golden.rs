//! Links that were once made. Each has to open in every release, so never make one again: add another.
//!
//! irlens wrote `landingpad.irlens`. Python's zlib wrote the others, from the description in `docs/links.md`.

use irlens_link::Link;
use irlens_protocol::cycles::Target;
use irlens_protocol::split::Mutation;
use irlens_protocol::{Lens, Place};

#[test]
fn an_example_with_its_selection() {
    let link = Link::from_url(include_str!("../golden/landingpad.irlens")).unwrap();
    assert_eq!(link.text(), include_bytes!("../golden/landingpad.ll"));
    assert_eq!(link.focus.function.as_deref(), Some("@f"));
    assert_eq!(link.focus.view.lens, Lens::Split);
    assert_eq!(link.focus.view.selection, Some(Place::Gap { block: 3, index: 1 }));
    assert!(link.to_url("https://example.org/irlens/").unwrap().len() < 600);
}

#[test]
fn no_focus_and_another_release() {
    let link = Link::from_url(include_str!("../golden/other-release.irlens")).unwrap();
    assert_eq!(link.text(), b"define void @mine() {\n  ret void\n}\n");
    assert_eq!((link.release.as_str(), link.focus), ("0.0.1", Default::default()));
}

#[test]
fn steps_and_every_key() {
    let link = Link::from_url(include_str!("../golden/every-key.irlens")).unwrap();
    assert_eq!(Link::from_url(&link.to_url("").unwrap()).as_ref(), Ok(&link));
    let steps: Vec<_> = link.steps.iter().map(|step| (&*step.title, &*step.text)).collect();
    let first = "; naïve\r\none\ntwo\nthree".as_bytes();
    assert_eq!(steps, [("first", first), ("second", b"; na\xc3\xafve\r\n1\ntwo\n\xff3\n")]);

    let (view, folds) = (link.focus.view, link.focus.folds);
    assert_eq!((link.focus.version, view.lens), (Some(2), Lens::Cycles));
    assert_eq!(view.selection, Some(Place::Edge { block: 3, successor: 1 }));
    assert_eq!(view.options.cycles.target, Some(Target::Nvptx));
    assert_eq!(view.options.cycles.marked, ["%x"]);
    assert_eq!(view.options.split.ticked, Some(("%join".into(), vec!["%a".into(), "%b".into()])));
    assert_eq!(view.options.split.mutation, Some(Mutation { seed: 7, steps: 5 }));
    assert!(view.options.ranges.unsigned && folds.exceptions);
    assert_eq!((folds.cycles, folds.around), (vec!["%loop".into()], Some("%a".into())));
}
