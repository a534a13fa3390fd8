//! The examples of `docs/sinking.md`. Each stands under its rule's name as a diff: the rule stops
//! a row before the change, and after it more rows sink.

use irlens_ir::Module;
use irlens_transform::sink::{Attempt, Refusal};

use crate::{assert_same, read, sunk_by_irlens, sunk_by_llvm};

const MANUAL: &str = include_str!("../../../../docs/sinking.md");
const TERMINATORS: [&str; 4] = ["  br ", "  switch ", "  ret ", "  unreachable"];

/// Each rule with each of its diffs.
fn examples() -> impl Iterator<Item = (&'static str, &'static str)> {
    MANUAL.split("\n### `").skip(1).flat_map(|section| {
        let rule = section.split('`').next().unwrap();
        code_blocks(section, "```diff\n").map(move |diff| (rule, diff))
    })
}

fn code_blocks(text: &'static str, opening: &'static str) -> impl Iterator<Item = &'static str> {
    text.split(opening).skip(1).map(|block| block.split("```").next().unwrap())
}

/// The text before the first label, then each block's lines, the label first.
fn blocks<'a>(lines: impl Iterator<Item = &'a str>) -> Vec<Vec<&'a str>> {
    let mut blocks = vec![Vec::new()];
    for line in lines.filter(|&line| line != "}") {
        if line.ends_with(':') {
            blocks.push(Vec::new());
        }
        blocks.last_mut().unwrap().push(line);
    }
    blocks
}

/// The manual's frame, filled with the lines of `diff` that do not start with `absent`. A fence
/// keeps the other steps of SimplifyCFG away from a block.
fn module(diff: &str, absent: char, is_fenced: bool, is_reversed: bool) -> String {
    let example =
        blocks(diff.lines().filter(|line| !line.starts_with(absent)).map(|line| &line[1..]));
    let mut frame = blocks(code_blocks(MANUAL, "```llvm\n").next().unwrap().lines());
    let mut text = format!(
        "declare void @fence(i32)\n{}\n{}\n",
        example[0].join("\n"),
        frame.remove(0).join("\n")
    );
    if is_reversed {
        frame.swap(1, 2);
    }
    for (number, mut lines) in frame.into_iter().enumerate() {
        let own =
            example[1..].iter().find(|own| own[0] == lines[0]).map_or(&[][..], |own| &own[1..]);
        let terminator = lines.pop().unwrap();
        lines.extend(own);
        if !TERMINATORS.iter().any(|start| lines[lines.len() - 1].starts_with(start)) {
            lines.push(terminator);
        }
        let fence = format!("  call void @fence(i32 {number}) nomerge");
        if is_fenced {
            lines.insert(1 + lines.iter().filter(|line| line.contains("= phi ")).count(), &fence);
        }
        text += &(lines.join("\n") + "\n");
    }
    text + "}\n"
}

fn attempt(module: &Module) -> Attempt {
    let function = module.functions.values().next().unwrap();
    let join =
        function.blocks().find(|&block| module.context.name(function.name(block)) == b"join");
    Attempt::new(&module.context, function, join.unwrap())
}

#[test]
fn each_rule_stops_its_example_and_not_the_near_miss() {
    let mut shown = Vec::new();
    for (rule, diff) in examples() {
        let [refused, near_miss] =
            ['+', '-'].map(|absent| attempt(&read(&module(diff, absent, false, false))));
        let breaks_rule = |attempt: &Attempt| {
            attempt.rows.iter().any(|row| row.refusal.map(Refusal::rule) == Some(rule))
        };
        assert!(breaks_rule(&refused), "{rule}: {refused:?}");
        assert!(!breaks_rule(&near_miss) && near_miss.sunk > refused.sunk, "{rule}: {near_miss:?}");
        shown.push(rule);
    }
    shown.dedup();
    assert_eq!(shown, Refusal::RULES);
}

#[test]
fn llvm_agrees_in_both_orders_unless_irlens_says_otherwise() {
    let Some(llvm) = irlens_oracle::for_test() else { return };
    let mut faults = Vec::new();
    for (rule, diff) in examples() {
        for (absent, is_reversed) in [('+', false), ('+', true), ('-', false), ('-', true)] {
            let text = module(diff, absent, true, is_reversed);
            let (ours, theirs) = (sunk_by_irlens(&text).0, sunk_by_llvm(llvm, &text));
            let module = read(&text);
            let fault =
                attempt(&module).llvm22(&module.context, module.functions.values().next().unwrap());
            if fault.is_some_and(|fault| fault.if_first.is_none()) {
                assert_ne!(ours, theirs.stdout, "{rule}");
                faults.push((rule, if theirs.success() { "sinks" } else { "aborts" }));
            } else {
                assert_same(rule, &ours, &theirs.into_stdout().unwrap());
            }
        }
    }
    faults.dedup();
    let expected = [
        ("different-operation", "sinks"),
        ("swifterror-operand", "aborts"),
        ("stack-slot-operand", "aborts"),
        ("constant-bundle-operand", "sinks"),
        ("gep-struct-index", "sinks"),
        ("convergence-heart", "aborts"),
    ];
    assert_eq!(faults, expected);
}
