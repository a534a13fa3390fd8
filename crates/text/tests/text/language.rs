//! The files in `tests/language` cover the textual language. Each must print as LLVM prints it.

use irlens_text::{Options, parse, read};

pub const FILES: [&str; 6] = [
    include_str!("../language/attributes.ll"),
    include_str!("../language/constants.ll"),
    include_str!("../language/debug-info.ll"),
    include_str!("../language/globals.ll"),
    include_str!("../language/instructions.ll"),
    include_str!("../language/metadata.ll"),
];

pub fn printed(text: &str) -> String {
    let module = read(text).unwrap_or_else(|error| panic!("{error:?} in\n{text}"));
    String::from_utf8(module.to_bytes()).unwrap()
}

#[test]
fn prints_as_opt_does() {
    let Some(llvm) = irlens_oracle::for_test() else { return };
    for text in FILES {
        let expected = llvm.opt(&["-S"], text).unwrap().into_stdout().unwrap();
        let parsed =
            parse(text.as_bytes(), &Options { name: "<stdin>".into(), ..Options::default() });
        assert_eq!(parsed.errors, []);
        let actual = String::from_utf8(parsed.module.to_bytes()).unwrap();
        expected
            .lines()
            .zip(actual.lines())
            .for_each(|(expected, actual)| assert_eq!(actual, expected));
        assert_eq!(actual, expected);
    }
}

#[test]
fn windows_line_ends_change_nothing() {
    for text in FILES {
        assert_eq!(printed(&text.replace('\n', "\r\n")), printed(text));
    }
}

/// LLVM 22 leaves the type out, and so prints a module that it cannot read.
#[test]
fn a_struct_used_only_by_a_globals_attachment_is_printed() {
    let text = printed("%s = type { i8 }\n@g = global i8 0, !note !{%s { i8 1 }}");
    assert!(text.contains("%s = type { i8 }"), "{text}");
}

/// LLVM 22 reads the top bit of each as a sign, and prints `-1` for both.
#[test]
fn a_fixed_point_ratio_keeps_its_sign() {
    let text =
        printed("!n = !{!0}\n!0 = !DIFixedPointType(kind: Rational, numerator: 1, denominator: 3)");
    assert!(text.contains("numerator: 1, denominator: 3"), "{text}");
}
