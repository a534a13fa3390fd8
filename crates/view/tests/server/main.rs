//! Drives the core through its protocol, as the page does.

mod asides;
mod folding;
mod ranges;
mod reducing;

use irlens_draw::metrics;
use irlens_protocol::{
    EdgeKind, Folds, Graph, Lens, ModuleView, Place, Reply, Request, Span, View,
};
use irlens_view::Server;

const MODULE: &str = r#"; naïve 🦀
declare i32 @personality(...)

define i32 @f(i32 %n, i1 %c) personality ptr @personality {
entry:
  switch i32 %n, label %loop [ i32 7, label %left
                               i32 9, label %right ]
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %next = add i32 %i, 1
  br i1 %c, label %loop, label %call
call:
  invoke void @g() to label %left unwind label %pad
left:
  %a = mul i32 %n, 3
  br label %join
right:
  %b = mul i32 %n, 5
  br label %join
pad:
  %exn = landingpad { ptr, i32 } cleanup
  resume { ptr, i32 } %exn
join:
  %r = phi i32 [ %a, %left ], [ %b, %right ]
  ret i32 %r
}

define void @g() {
  ret void
}
"#;

fn load(text: &str) -> (Server, ModuleView) {
    let mut server = Server::default();
    match server.answer(Request::Load { text: text.to_owned(), version: None }) {
        Reply::Loaded(module) => (server, module),
        reply => panic!("{reply:?}"),
    }
}

fn draw(server: &mut Server, function: &str) -> Graph {
    match server.answer(Request::Draw { function: function.to_owned(), folds: Folds::default() }) {
        Reply::Drawn(graph) => graph,
        reply => panic!("{reply:?}"),
    }
}

fn slice(text: &str, span: Span) -> String {
    let units: Vec<_> = text.encode_utf16().collect();
    String::from_utf16(&units[span.start as usize..span.end as usize]).unwrap()
}

fn show(server: &mut Server, function: &str, lens: Lens, selection: Option<Place>) {
    let view = View { lens, selection, ..View::default() };
    let reply = server.answer(Request::Show { function: function.to_owned(), view });
    let says_something = matches!(&reply, Reply::Shown(shown) if !shown.inspector.parts.is_empty());
    assert!(says_something, "{lens:?} on {selection:?} gives {reply:?}");
}

#[test]
fn edges_have_their_kinds_and_labels() {
    let graph = draw(&mut load(MODULE).0, "@f");
    let labelled =
        graph.edges.iter().filter_map(|edge| Some((edge.kind, edge.label.as_deref()?, edge.back)));
    let expected = [
        (EdgeKind::Case, "else", false),
        (EdgeKind::Case, "7", false),
        (EdgeKind::Case, "9", false),
        (EdgeKind::True, "T", true),
        (EdgeKind::False, "F", false),
        (EdgeKind::Unwind, "unwind", false),
    ];
    assert_eq!(labelled.collect::<Vec<_>>(), expected);
    assert_eq!(graph.nodes[5].pad.as_deref(), Some("landingpad"));
}

#[test]
fn places_and_spans_lead_to_each_other() {
    let graph = draw(&mut load(MODULE).0, "@f");
    for (place, text) in [
        (Place::Argument { index: 1 }, "i1 %c"),
        (Place::Block { block: 1 }, "loop:"),
        (Place::Instruction { block: 1, index: 1 }, "%next = add i32 %i, 1"),
    ] {
        let span = graph.span(place).unwrap();
        assert_eq!(slice(MODULE, span), text);
        assert_eq!(graph.place_at(span.start, span), Some(place));
    }
}

#[test]
fn an_error_spoils_only_its_own_function() {
    for (broken, rule) in [("ret i32 %", "syntax"), ("ret i32 %a", "use-not-dominated")] {
        let (mut server, module) = load(&MODULE.replace("ret i32 %r", broken));
        let functions: Vec<_> =
            module.functions.iter().map(|function| (&*function.name, function.valid)).collect();
        assert_eq!(functions, [("@f", false), ("@g", true)]);
        assert_eq!(module.diagnostics[0].rule, rule);
        assert!(matches!(
            server.answer(Request::Draw { function: "@f".to_owned(), folds: Folds::default() }),
            Reply::Unavailable(_)
        ));
    }
}

#[test]
fn every_lens_answers_for_every_place_even_a_stale_one() {
    let (mut server, _) = load(MODULE);
    for (block, index) in (0..8).flat_map(|block| (0..4).map(move |index| (block, index))) {
        let places = [
            Place::Argument { index },
            Place::Block { block },
            Place::Cycle { block },
            Place::Instruction { block, index },
            Place::Gap { block, index },
            Place::Edge { block, successor: index },
        ];
        for (lens, place) in
            Lens::ALL.into_iter().flat_map(|lens| places.map(|place| (lens, place)))
        {
            show(&mut server, "@f", lens, Some(place));
        }
    }
}

/// Typing passes through texts like these.
#[test]
fn whatever_is_called_valid_in_a_damaged_text_can_be_shown() {
    for (at, _) in MODULE.char_indices().step_by(2) {
        let line_end = MODULE[at..].find('\n').map_or(MODULE.len(), |length| at + length);
        for text in [MODULE[..at].to_owned(), [&MODULE[..at], &MODULE[line_end..]].concat()] {
            let (mut server, module) = load(&text);
            let locations =
                module.diagnostics.iter().filter_map(|diagnostic| diagnostic.location.as_ref());
            locations.for_each(|location| {
                assert_eq!(slice(&text, location.utf16), text[location.bytes.clone()])
            });
            for function in module.functions.iter().filter(|function| function.valid) {
                draw(&mut server, &function.name);
                Lens::ALL
                    .into_iter()
                    .for_each(|lens| show(&mut server, &function.name, lens, None));
            }
        }
    }
}

#[test]
fn a_wide_switch_has_its_text_in_the_middle_and_room_for_its_labels() {
    let cases: String = (1000..1100).map(|case| format!(" i32 {case}, label %end")).collect();
    let text =
        format!("define void @f(i32 %x) {{ switch i32 %x, label %end [{cases} ] end: ret void }}");
    let graph = draw(&mut load(&text).0, "@f");
    let (block, shown) = (graph.nodes[0].rect, metrics::text_rect(&graph.nodes[0]));
    assert!(shown.width < block.width / 10.0);
    assert_eq!(shown.centre(), block.centre());
    for [edge, next] in graph.edges.array_windows() {
        assert!(next.points[0].x - edge.points[0].x >= metrics::port_width(edge).floor());
    }
}
