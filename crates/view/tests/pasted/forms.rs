//! Each `forms/NAME.txt` is a text as someone pasted it, and `NAME.clean.ll` is what it means. The
//! meanings are model-labelled; `opt-22` accepts each.

use std::fs;

use irlens_view::{Options, Workbench};

use crate::exercise::is_valid;
use crate::{files, printed, read};

/// What a form leaves out is a guess, so only functions and initialisers are compared.
fn definitions(workbench: &Workbench) -> Vec<String> {
    let is_kept = |line: &&str| {
        let others = ["declare", "attributes", "source_filename", ";"];
        !line.is_empty() && !others.iter().any(|start| line.starts_with(start))
    };
    printed(workbench).lines().filter(is_kept).map(str::to_owned).collect()
}

#[test]
fn each_form_reads_as_its_clean_file() {
    let forms = files("forms").into_iter().filter(|file| file.extension().unwrap() == "txt");
    for form in forms {
        let (pasted, clean) =
            (fs::read(&form).unwrap(), fs::read(form.with_extension("clean.ll")).unwrap());
        let (repaired, clean) = (read(pasted.clone()), read(clean));
        assert_eq!(clean.repairs(), [], "{form:?}");
        assert_eq!(definitions(&repaired), definitions(&clean), "{form:?}");
        let is_strict = is_valid(&Workbench::load(pasted, &Options::default()));
        assert_eq!(repaired.repairs().is_empty(), is_strict, "{form:?}");
    }
}

#[test]
fn utf16_of_either_byte_order_is_decoded() {
    let text = "\u{feff}@\"größe\" = global i8 0\r\n";
    for bytes in [u16::to_le_bytes, u16::to_be_bytes] {
        let workbench = read(text.encode_utf16().flat_map(bytes).collect::<Vec<_>>());
        assert_eq!(printed(&workbench), printed(&read(&text[3..])));
        assert_eq!(workbench.repairs()[0].rule, "encoding");
    }
}

#[test]
fn mistakes_stay_errors_and_point_into_the_text_as_pasted() {
    for (text, rule, culprit) in [
        ("> define i8 @f() {\n>   %a = ad i8 1, 2\n>   ret i8 %a\n> }", "syntax", "ad"),
        ("```\ndefine i8 @f() {\n  ret i8 %gone\n}\n```", "undefined", "%gone"),
        ("Hi\n\ndefin i8 @f() {\n  ret i8 0\n}", "syntax", "defin"),
        ("Hi\n\nDEFINE I8 @F() {\n  ret i8 0\n}", "syntax", "DEFINE"),
        ("Hi\n\ndeclare i8 @f(i8 newattribute)", "syntax", "newattribute"),
        ("Hi\n\n@g global i8 0\n@h = global ptr @g", "syntax", "global"),
        ("  %a = add i8 %x, 1\n  stor i8 %a, ptr %p\n  ret void", "syntax", "stor"),
        ("define void @f() {\n  ret void\n}\ndefine void @f() {\n  ret void\n}", "redefined", "@f"),
        (
            "1 define i8 @f() {\n2 \u{a0}ret i8 %a\n3 b:\n4 %a = add i8 1, 1\n5 ret i8 0\n6 }",
            "use-not-dominated",
            "ret i8 %a",
        ),
        ("define void @f() {\n  call void @f()\n  [snip]\n  ret void\n}", "cut", "[snip]"),
        (
            "define void @f(ptr %p) {\n  call void @f(ptr %p)x call void @f(ptr %p)\n  ret void\n}",
            "syntax",
            "x",
        ),
        ("No IR at all.", "syntax", "No"),
    ] {
        let workbench = read(text);
        let error = workbench.diagnostics().first().unwrap_or_else(|| panic!("{text}"));
        let place = error.location.clone().unwrap().bytes;
        assert_eq!((&*error.rule, &text[place]), (rule, culprit), "{text}");
    }
}

#[test]
fn a_cut_is_named_with_what_it_lost() {
    let workbench = read(include_str!("ambiguous/truncated-ellipsis.txt"));
    let [error] = workbench.diagnostics() else { panic!("{:?}", workbench.diagnostics()) };
    assert_eq!(
        error.message,
        "lines were cut out here, and with them `%i.next`, `%latch` and `%acc`"
    );
    assert_eq!(error.location.as_ref().unwrap().line, 8);
}

#[test]
fn repairs_are_listed_with_their_lines() {
    let text =
        "Is “this” right?\n\n> define void @f() {\n>   call\u{a0}void @g()\n>   ret void\n> }\n";
    let listed = |repair: irlens_protocol::Repair| {
        let lines: Vec<_> = repair.lines.iter().map(ToString::to_string).collect();
        format!("{} {} {}", repair.rule, lines.join(","), repair.guessed)
    };
    let repairs: Vec<_> = read(text).repairs().into_iter().map(listed).collect();
    assert_eq!(
        repairs,
        ["typography 4 false", "margin 3-6 false", "prose 1 false", "function 4 true"]
    );
}
