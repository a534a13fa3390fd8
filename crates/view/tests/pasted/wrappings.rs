//! Real modules in the wrappings of many tools, alone and within each other, read as they were.

use crate::{printed, read};

type Wrapping = fn(&str) -> String;

const MODULES: [&str; 3] = [
    include_str!("forms/line-numbers.clean.ll"),
    include_str!("clang.ll"),
    include_str!("rustc.ll"),
];

/// What a tool that knows the text does to it.
const INNER: &[Wrapping] = &[
    |text| {
        format!(
            "@ann: it's \"odd\n\n```llvm\n{text}```\nfrom\n```c\nint f() {{\n}}\n```\n```\nf:\n  ret\n```\n"
        )
    },
    |text| format!("<details>\n\n```\n{}```\n</details>\n", text.trim_end()),
    |text| {
        format!(
            "$ cat a.ll\n{text}$ opt a.ll\nopt: a.ll:3:7: error: no\n  %z = add i8 %q, 1\n       ^\n"
        )
    },
    |text| format!("(gdb) p M->dump()\n{text}$1 = void\n#0  0x7f in f (x=1) at a.cpp:3\n"),
    |text| format!("*** IR Dump After Module Verifier (verify) ***\n{text}"),
    |text| format!("--- /dev/null\n+++ b/a.ll\n@@ -0,0 +1,9 @@\n{}", margin(text, |_| "+".into())),
    |text| margin(text, |_| "-".into()),
    |text| margin(text, |_| " ".into()).replace("\n   ret ", "\n-  unreachable\n+  ret "),
    |text| wrap(&margin(text, |_| "> ".into())),
    |text| margin(text, |line| format!("{line}:")),
    |text| margin(text, |line| format!("a-b.ll{0}{line}{0}", [":", "-"][line % 2])),
    |text| margin(text, |line| format!("{:3} ", line + 95)),
    |text| margin(text, |line| format!("{line:4} | ")),
    |text| {
        format!(
            "──┬──\n  │ File: a.ll\n──┼──\n{}──┴──\n",
            margin(text, |line| format!("{line:4}   │ "))
        )
    },
    |text| margin(text, |line| format!("{line}. ")),
    |text| {
        margin(text, |line| {
            format!(
                "{} 2020-01-01 {line:4}) ",
                ["^a1b2c3d (Ann Lee", "9f8e7d6c (Bo     "][line / 3 % 2]
            )
        })
    },
    |text| margin(text, |_| "# | ".into()),
    |text| margin(text, |_| "// ".into()),
];

/// What happens to any text.
const OUTER: &[Wrapping] = &[
    |text| {
        format!(
            "On Monday, Ann <a@example.org> wrote:\n{}\nI agree.\n-- \nBo\n",
            margin(text, |_| "> > ".into())
        )
    },
    |text| margin(text, |line| format!("2027-01-04T10:00:{:02}.{line:07}Z ", line % 60)),
    |text| format!("\u{feff}{}", text.replace('\n', "\r\n")),
    |text| format!("<pre><code>{}</code></pre>\n", escape(text)),
    |text| margin(text, |_| "\x1b[0m".into()).replace('%', "\x1b[38;5;81m%\x1b(B\x1b[m"),
];

/// What is not done to a wrapped text.
const ALONE: &[Wrapping] = &[
    |text| margin(text, |line| format!("{line:6}\t")),
    |text| margin(text, |line| format!("{line}")),
    |text| margin(text, |line| format!("{line}\n")),
    |text| escape(&escape(text)),
    |text| text.replace('\n', "<br>\n"),
    |text| format!("Hello\r{}", text.replace('\n', "\r")),
    |text| format!("Hello\n{}", fold(text)),
    |text| fold(&margin(text, |line| format!("{line}:"))),
];

fn margin(text: &str, prefix: impl Fn(usize) -> String) -> String {
    text.lines().zip(1..).map(|(line, number)| format!("{}{line}\n", prefix(number))).collect()
}

fn escape(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}

/// As a mail program does: between words, at 72 columns.
fn wrap(text: &str) -> String {
    let (mut wrapped, mut column) = (String::new(), 0);
    for word in text.split_inclusive([' ', '\n']) {
        if column > 2 && column + word.len() > 72 && !word.trim().is_empty() {
            wrapped.replace_range(wrapped.len() - 1.., "\n");
            column = 0;
        }
        wrapped += word;
        column = if word.ends_with('\n') { 0 } else { column + word.len() };
    }
    wrapped
}

/// As a terminal does: anywhere, at 80 columns.
fn fold(text: &str) -> String {
    let rows = |line: &str| line.as_bytes().chunks(80).collect::<Vec<_>>().join(&b'\n');
    text.lines().map(|line| String::from_utf8(rows(line)).unwrap() + "\n").collect()
}

fn check(module: &str, wrapped: String) {
    assert_eq!(printed(&read(wrapped.clone())), printed(&read(module)), "{wrapped}");
}

#[test]
fn one_wrapping_comes_off() {
    for module in MODULES {
        INNER.iter().chain(OUTER).chain(ALONE).for_each(|wrapping| check(module, wrapping(module)));
    }
}

#[test]
fn one_wrapping_within_another_comes_off() {
    for (inner, outer) in
        INNER.iter().flat_map(|inner| OUTER.iter().map(move |outer| (inner, outer)))
    {
        for module in [MODULES[0], MODULES[2]] {
            check(module, outer(&inner(module)));
        }
    }
}

#[test]
fn a_reply_between_quoted_lines_is_passed_over() {
    let quoted = margin(MODULES[0], |_| "> ".into());
    check(MODULES[0], quoted.replace("> 3:", "\nWhy is this block here?\n\n> 3:"));
}

#[test]
fn labels_before_instructions_are_no_margin() {
    let module = "define void @f() {\n0: br label %1\n1: br label %2\n2: ret void\n}\n";
    check(module, format!("```\n{module}```\n"));
}
