//! Texts that have several readings say so, and offer each.

use irlens_protocol::{Change, Part};
use irlens_view::{Options, Workbench};

use crate::printed;

fn load(text: &str, version: Option<u32>) -> Workbench {
    Workbench::forgive(text.into(), &Options::default(), version)
}

/// Checks the summary and the default, and each version's title and a line that only it has.
#[track_caller]
fn check(text: &str, summary: &str, default: u32, expected: &[(&str, &str)]) {
    let versions = load(text, None).versions().unwrap();
    assert_eq!((&*versions.summary, versions.loaded), (summary, default));
    let titles: Vec<_> = versions.list.iter().map(|version| &*version.title).collect();
    assert_eq!(titles, expected.iter().map(|(title, _)| *title).collect::<Vec<_>>());
    for (version, (_, line)) in (0..).zip(expected) {
        let module = printed(&load(text, Some(version)));
        assert!(module.contains(line), "{module}");
    }
}

#[test]
fn a_log_opens_at_its_last_dump() {
    check(
        include_str!("ambiguous/print-after-all.txt"),
        "This is a pass log with 3 dumps of `@gap`.",
        2,
        &[
            ("After NoOpFunctionPass on gap", "alloca"),
            ("After SROAPass on gap", "phi"),
            ("After SimplifyCFGPass on gap", "select"),
        ],
    );
}

#[test]
fn banners_without_a_body_are_no_versions() {
    check(
        include_str!("ambiguous/print-changed.txt"),
        "This is a pass log with 3 dumps of `@twice`.",
        2,
        &[
            ("At Start", "%same = add"),
            ("After InstSimplifyPass on twice", "entry:\n  br label %rest"),
            ("After SimplifyCFGPass on twice", "entry:\n  %r = mul"),
        ],
    );
}

#[test]
fn a_diff_opens_at_its_new_side() {
    check(
        include_str!("ambiguous/diff-two-sides.txt"),
        "This is a diff of `@bucket`, with an old and a new side.",
        1,
        &[("old (-) side", "urem"), ("new (+) side", "and i32")],
    );
}

#[test]
fn an_alive2_report_opens_at_its_source() {
    check(
        include_str!("ambiguous/alive2-report.txt"),
        "This is Alive2 output rather than LLVM IR, with 2 bodies of `@src` around `=>`.",
        0,
        &[("before =>", "udiv"), ("after =>", "lshr")],
    );
}

#[test]
fn fences_that_define_one_name_are_versions() {
    let fence =
        |value| format!("```\ndeclare void @g()\ndefine i8 @f() {{\n  ret i8 {value}\n}}\n```\n");
    check(
        &format!("{}\nbecomes:\n{}", fence(1), fence(2)),
        "This text has 2 versions of `@f`.",
        0,
        &[("Copy 1", "ret i8 1"), ("becomes:", "ret i8 2")],
    );
}

const TWO_FUNCTIONS: &str = r#"*** IR Dump At Start ***
target triple = "amdgcn-amd-amdhsa"
%pair = type { i8, i64 }
define void @f() {
  %p = alloca %pair, addrspace(5)
  %dead = add i8 1, 1
  ret void
}
define void @g() {
  ret void
}
*** IR Dump After DCEPass on g ***
define void @g() {
  ret void
}
*** IR Dump After LICMPass on loop %h in function f ***
; Loop:
h:
  br label %h
*** IR Dump After DCEPass on f ***
define void @f() {
  %p = alloca %pair, addrspace(5)
  ret void
}
# *** IR Dump After Finalize ISel ***:
bb.0:
  %0:gr32 = COPY $edi
"#;

#[test]
fn a_function_dump_keeps_the_target_and_types_of_the_module() {
    let workbench = load(TWO_FUNCTIONS, None);
    let module = printed(&workbench);
    assert!(
        module.contains("amdgcn-amd-amdhsa") && module.contains("type { i8, i64 }"),
        "{module}"
    );
    assert!(workbench.repairs().iter().all(|repair| !repair.guessed));
}

#[test]
fn a_dump_is_compared_with_the_last_of_the_same_function() {
    let workbench = load(TWO_FUNCTIONS, None);
    let changed: Vec<_> =
        workbench.versions().unwrap().list.iter().map(|version| version.changed).collect();
    assert_eq!(changed, [true, false, true]);
    let Some(Part::Diff(lines)) = workbench.version_changes().parts.pop() else {
        panic!("no diff")
    };
    let changes = lines.iter().filter(|line| line.change != Change::Kept);
    let changes: Vec<_> = changes.map(|line| (line.change, line.text.trim())).collect();
    assert_eq!(changes, [(Change::Removed, "%dead = add i8 1, 1")]);
}
