//! Inputs whose depth would overflow the stack of a recursive verifier, or stall a quadratic one.

use std::fmt::Write;

use irlens_verify::load;

use crate::{read, rules};

const DEPTH: usize = 20_000;

/// The rules broken by `head`, then `link(n, n + 1)` for each level, then `tail`, where `LAST` is
/// the number after the last level.
fn rules_of_chain(
    head: &str,
    link: impl Fn(usize, usize) -> String,
    tail: &str,
) -> Vec<&'static str> {
    let mut text = head.to_owned();
    (0..DEPTH).for_each(|level| writeln!(text, "\n{}", link(level, level + 1)).unwrap());
    let loaded = load(&mut read(&(text + tail).replace("LAST", &DEPTH.to_string())));
    rules(loaded.errors.iter().chain(&loaded.warnings))
}

#[test]
fn a_long_ring_of_aliases() {
    let link = |n, next| format!("@a{n} = alias i8, ptr @a{next}");
    assert_eq!(rules_of_chain("", link, "@aLAST = alias i8, ptr @a0"), ["alias-cycle"]);
}

#[test]
fn deeply_nested_funclets() {
    let head = "declare void @g()
        define void @f() personality ptr null {
          invoke void @g() to label %stop unwind label %b0
        stop:
          unreachable
        b0:
          %p0 = cleanuppad within none []";
    let link = |n, next| {
        format!(
            "invoke void @g() [\"funclet\"(token %p{n})] to label %stop unwind label %b{next}
             b{next}: %p{next} = cleanuppad within %p{n} []"
        )
    };
    assert_eq!(rules_of_chain(head, link, "cleanupret from %pLAST unwind to caller }"), [""; 0]);
}

#[test]
fn many_live_convergence_tokens() {
    let head = "declare void @g() convergent
        define void @f(i1 %c) {
          %outer = call token @llvm.experimental.convergence.anchor()
          br label %b0";
    let link = |n, next| {
        format!(
            "b{n}: %t{n} = call token @llvm.experimental.convergence.anchor()
             br i1 %c, label %b{next}, label %bLAST"
        )
    };
    let tail = "bLAST: call void @g() [\"convergencectrl\"(token %outer)]
        call void @g() [\"convergencectrl\"(token %t0)]
        ret void }";
    assert_eq!(rules_of_chain(head, link, tail), ["convergence-nesting"]);
}

#[test]
fn a_location_at_the_bottom_of_deep_loop_metadata() {
    let head = "define void @f() {
          br label %loop
        loop:
          br label %loop, !llvm.loop !0
        }";
    let link = |n, next| format!("!{n} = distinct !{{!{n}, !{next}}}");
    assert_eq!(rules_of_chain(head, link, "!LAST = !DILocation(scope: !{})"), ["debug-version"]);
}

/// LLVM does not come back from this one.
#[test]
fn a_long_ring_of_scopes() {
    let head = "define void @f() !dbg !LAST1 {
          ret void, !dbg !DILocation(scope: !0)
        }
        !llvm.module.flags = !{!LAST2}
        !LAST1 = distinct !DISubprogram(spFlags: 0)
        !LAST2 = !{i32 2, !\"Debug Info Version\", i32 3}";
    let link = |n, next| format!("!{n} = distinct !DILexicalBlock(scope: !{next})");
    let tail = "!LAST = distinct !DILexicalBlock(scope: !0)";
    assert_eq!(rules_of_chain(head, link, tail), ["debug-wrong-subprogram"]);
}
