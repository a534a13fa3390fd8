//! The requests beside drawing and explaining: edits, searches, hovers and surveys.

use irlens_protocol::{Findings, Place, Reply, Request, Span, TextEdit};
use irlens_view::Server;

use crate::{MODULE, draw, load};

fn offset(text: &str, of: &str) -> u32 {
    text[..text.find(of).unwrap()].encode_utf16().count() as u32
}

fn edit(server: &mut Server, start: u32, end: u32, text: &str) -> Reply {
    let edit = TextEdit { span: Span { start, end }, text: text.to_owned() };
    server.answer(Request::Edit { edit, version: None })
}

#[test]
fn an_edit_counts_in_utf16_and_gives_what_a_load_would() {
    let mut server = Server::default();
    edit(&mut server, 0, 0, MODULE);
    let start = offset(MODULE, "mul i32 %n, 3");
    let (mut fresh, module) = load(&MODULE.replacen("mul", "shl nuw", 1));
    assert_eq!(edit(&mut server, start, start + 3, "shl nuw"), Reply::Loaded(module));
    assert_eq!(draw(&mut server, "@f"), draw(&mut fresh, "@f"));

    for (start, end) in [(offset(MODULE, "🦀") + 1, 20), (5, 4), (0, u32::MAX)] {
        assert!(matches!(edit(&mut server, start, end, ""), Reply::Unavailable(_)));
    }
}

#[test]
fn a_search_gives_blocks_first_and_knows_callees_by_both_names() {
    let (mut server, _) = load(&MODULE.replace("@g", "@_ZN2io4File5closeEv"));
    let mut find = |query: &str| {
        server.answer(Request::Find { function: "@f".to_owned(), query: query.to_owned() })
    };
    let at = |block, index| Place::Instruction { block, index };
    assert_eq!(find("%JOIN"), Reply::Found(vec![Place::Block { block: 6 }, at(3, 1), at(4, 1)]));
    assert_eq!(find("File::close"), Reply::Found(vec![at(2, 0)]));
    assert_eq!(find("4File5close"), Reply::Found(vec![at(2, 0)]));
}

#[test]
fn a_value_is_described_where_it_is_used() {
    let text = "target triple = \"amdgcn-amd-amdhsa\"
define i8 @f(i8 %x) {
  %small = icmp ult i8 %x, 10
  br i1 %small, label %yes, label %no
yes:
  ret i8 %x ; narrowed
no:
  ret i8 0
}";
    let Reply::Described(facts) = load(text).0.answer(Request::Describe {
        function: Some("@f".to_owned()),
        name: "%x".to_owned(),
        offset: offset(text, "%x ; narrowed"),
        options: Box::default(),
    }) else {
        panic!("the value is not described")
    };
    let fact = |wanted: &str| &facts.iter().find(|(label, _)| label == wanted).unwrap().1;
    assert_eq!((fact("Type").as_str(), fact("Uses").as_str()), ("i8", "2"));
    assert!(fact("Range").contains("[0,10)"), "{facts:?}");
    assert!(fact("Uniformity").starts_with("divergent"), "{facts:?}");
}

#[test]
fn a_survey_goes_on_where_it_is_told_to_and_then_ends() {
    let (mut server, _) = load(MODULE);
    let mut survey = |first| match server.answer(Request::Survey { first }) {
        Reply::Surveyed(batch) => batch,
        reply => panic!("{reply:?}"),
    };
    let [pads, _, _, cycles, _] = survey(0)[0].counts;
    assert_eq!((pads, cycles), (1, 1));
    assert_eq!(survey(1), [Findings { function: "@g".to_owned(), counts: [0; 5] }]);
    assert_eq!(survey(2), []);
}
