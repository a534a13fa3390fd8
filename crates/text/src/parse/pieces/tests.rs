//! Reading in pieces against reading alone.

use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::RngSeed;

use super::Parser;
use crate::{Options, Parsed};

const FILES: [&str; 7] = [
    include_str!("../../../tests/language/attributes.ll"),
    include_str!("../../../tests/language/constants.ll"),
    include_str!("../../../tests/language/debug-info.ll"),
    include_str!("../../../tests/language/globals.ll"),
    include_str!("../../../tests/language/instructions.ll"),
    include_str!("../../../tests/language/metadata.ll"),
    ACROSS_PIECES,
];

/// What a definition means depends on others, each in its own way.
const ACROSS_PIECES: &str = r#"
%pair = type { i32, i32 }
@first = global i8 0
$shared = comdat largest
@table = global ptr blockaddress(@jumps, %far)
@0 = addrspace(1) global i8 0, comdat($shared), !later !3, !sooner !4
@user = global ptr addrspace(1) @0
define void @jumps() #0 {
  br label %far, !sooner !{!"inline"}, !later !3
far:
  ret void
}
@back = global ptr blockaddress(@jumps, %far)
declare void @declared(ptr byval(%pair)) #0
attributes #0 = { cold }
!named = !{!3}
!3 = !{!"inline"}
!4 = !{!"inline"}
attributes #0 = { nounwind }
!5 = !DIExpression(DW_OP_consts, 7)
!6 = !DIGenericSubrange(count: !5, lowerBound: !5, stride: !5)
!7 = !DICompositeType(tag: DW_TAG_class_type, flags: DIFlagFwdDecl, identifier: "A")
!8 = !DICompositeType(tag: DW_TAG_class_type, size: 99999999999, identifier: "A")
!named = !{!6, !7, !8}
%late = type { i8 }
@uses_late = global %late zeroinitializer
"#;

/// All that a caller can see, and how many forks were joined.
fn outcome(text: &[u8], pieces: usize) -> (String, usize) {
    let mut parser = Parser::new(text);
    parser.target_properties(&Options::default());
    let (pieces, origin) = (parser.read_head(pieces), parser.fork());
    // The first of every five is left to the main parser.
    let fork = |index: usize, piece| origin.read_fork(piece).filter(|_| !index.is_multiple_of(5));
    let joined = pieces
        .iter()
        .enumerate()
        .filter(|&(index, piece)| parser.take(&origin, piece, fork(index, piece)))
        .count();
    let Parsed { module, source, errors } = parser.finish();
    let context = &module.context;
    let nodes: Vec<_> = context.metadata.ids().map(|id| source.nodes[id]).collect();
    let globals: Vec<_> = context.globals.keys().map(|id| source.globals[id]).collect();
    let comdats: Vec<_> = context.comdats.keys().map(|id| source.comdats[id]).collect();
    let bodies: Vec<_> = module.functions.keys().map(|id| &source.bodies[id]).collect();
    let numbers = (source.numbers.globals, source.numbers.nodes);
    let printed = String::from_utf8_lossy(&module.to_bytes()).into_owned();
    (
        format!(
            "{printed}{errors:?}\n{nodes:?}\n{globals:?}\n{comdats:?}\n{bodies:?}\n{numbers:?}"
        ),
        joined,
    )
}

#[test]
fn pieces_of_any_length_give_the_same() {
    for text in FILES.map(str::as_bytes) {
        let (alone, mut joined) = (outcome(text, 1).0, 0);
        for pieces in [2, 3, 5, 8, 20, text.len()] {
            let in_pieces = outcome(text, pieces);
            assert_eq!(in_pieces.0, alone, "in {pieces} pieces");
            joined += in_pieces.1;
        }
        assert!(joined > 0, "no fork was joined in\n{}", text.escape_ascii());
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 400,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn so_they_do_with_lines_lost_repeated_or_swapped(
        text in prop::sample::select(&FILES[..]),
        changes in prop::collection::vec((0..3, any::<Index>(), any::<Index>()), 1..4),
        pieces in 2..200usize,
    ) {
        let mut lines: Vec<_> = text.split_inclusive('\n').collect();
        for (kind, here, there) in changes {
            let (here, there) = (here.index(lines.len()), there.index(lines.len()));
            match kind {
                0 => lines[here] = "",
                1 => lines.insert(here, lines[there]),
                _ => lines.swap(here, there),
            }
        }
        let text = lines.concat();
        prop_assert_eq!(outcome(text.as_bytes(), pieces).0, outcome(text.as_bytes(), 1).0);
    }
}
