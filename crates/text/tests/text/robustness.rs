//! Damaged and extreme texts: no panic, no overflowing stack, and printing is a fixed point.

use irlens_text::{Options, parse};
use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::RngSeed;

use crate::language::{FILES, printed};

/// Words, and each other character alone.
fn pieces(text: &str) -> Vec<&str> {
    let is_word = |character: char| character.is_alphanumeric() || "%@!#_.".contains(character);
    let mut pieces = Vec::new();
    let mut rest = text;
    while let Some(first) = rest.chars().next() {
        let word = rest.find(|character| !is_word(character)).unwrap_or(rest.len());
        let piece;
        (piece, rest) = rest.split_at(word.max(first.len_utf8()));
        pieces.push(piece);
    }
    pieces
}

/// One of the language files with a few pieces deleted, swapped, repeated or replaced.
fn damaged() -> impl Strategy<Value = String> {
    let changes = prop::collection::vec((0..5, any::<Index>(), any::<Index>()), 1..4);
    (prop::sample::select(&FILES[..]), changes).prop_map(|(text, changes)| {
        let mut pieces = pieces(text);
        for (kind, here, there) in changes {
            let (here, there) = (here.index(pieces.len()), there.index(pieces.len()));
            match kind {
                0 => pieces[here] = "",
                1 => pieces.swap(here, there),
                2 => pieces.insert(here, pieces[there]),
                3 => pieces[here] = pieces[there],
                _ => pieces.truncate(here + 1),
            }
        }
        pieces.concat()
    })
}

/// Without what LLVM's own text loses too: `uselistorder` shows in comments but is not printed, and
/// an empty first line of module assembly is printed but not read.
fn code(text: &str) -> Vec<&str> {
    let lines = text.lines().filter(|&line| !matches!(line, "" | r#"module asm """#));
    lines.map(|line| line.split("; preds").next().unwrap()).collect()
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 1500,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn a_damaged_text_is_refused_in_place_or_prints_a_fixed_point(text in damaged()) {
        let parsed = parse(text.as_bytes(), &Options::default());
        for error in &parsed.errors {
            prop_assert!(text.as_bytes().get(error.span.range()).is_some(), "{error:?}");
        }
        let once = String::from_utf8(parsed.module.to_bytes()).unwrap();
        if parsed.errors.is_empty() {
            let twice = printed(&once);
            prop_assert_eq!(code(&twice), code(&once));
        }
    }

    #[test]
    fn any_bytes_are_refused_in_place(bytes in prop::collection::vec(any::<u8>(), 0..40)) {
        for error in parse(&bytes, &Options::default()).errors {
            prop_assert!(bytes.get(error.span.range()).is_some(), "{error:?}");
            prop_assert!(!error.message.contains(char::is_control), "{error:?}");
        }
    }
}

#[test]
fn long_chains_need_no_deep_stack() {
    const LEN: usize = 30_000;
    let chain = |link: fn(usize) -> String| (0..LEN).map(link).collect::<String>();
    let structs = chain(|at| format!("%s{at} = type {{ %s{} }}\n", at + 1));
    let blocks =
        chain(|at| format!("b{at}:\n %v{at} = add i8 %v{0}, 1\n br label %b{0}\n", at + 1));
    // Two chains that turn out to be one only at their very ends.
    let nodes = chain(|at| {
        format!("!{} = !{{!{}}}\n!{} = !{{!{}}}\n", 2 * at, 2 * at + 2, 2 * at + 1, 2 * at + 3)
    });
    let text = printed(&format!(
        "{structs}%s{LEN} = type {{ i8 }}
        define void @f() {{
          alloca %s0
          br label %b0
          {blocks}
        b{LEN}:
          %v{LEN} = add i8 1, 1
          ret void
        }}
        !n = !{{!0, !1}}
        {nodes}!{} = !{{}}\n!{} = !{{}}",
        2 * LEN,
        2 * LEN + 1
    ));
    assert!(text.contains("!n = !{!0, !0}"));
    assert!(text.ends_with(&format!("!{LEN} = !{{}}\n")));
}
