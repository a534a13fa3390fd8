//! What the file tests cannot see: exit statuses, files, pipes and raw bytes.

use std::fs;
use std::path::Path;
use std::process::{Command, Output, Stdio};

use tempfile::TempDir;

const VALID: &str = "define void @f() {\n  ret void\n}\n";

fn folder_with(text: impl AsRef<[u8]>) -> TempDir {
    let folder = TempDir::new().unwrap();
    fs::write(folder.path().join("in.ll"), text).unwrap();
    folder
}

fn command(folder: &Path, arguments: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_irlens"));
    command.current_dir(folder).args(arguments.split(' '));
    command
}

fn run(folder: &TempDir, arguments: &str) -> Output {
    command(folder.path(), arguments).output().unwrap()
}

#[test]
fn wrong_usage_is_2_and_bad_input_is_1() {
    let folder = folder_with(VALID);
    for (arguments, status, cause) in [
        ("opt -passes=licm in.ll", 2, "`licm`"),
        ("cfg in.ll --format png", 2, "png"),
        ("print missing.ll", 1, "missing.ll"),
        ("cfg in.ll --function g", 1, "`g`"),
    ] {
        let output = run(&folder, arguments);
        assert_eq!(output.status.code(), Some(status), "{arguments}");
        assert!(String::from_utf8(output.stderr).unwrap().contains(cause), "{arguments}");
    }
}

#[test]
fn a_file_can_be_its_own_output_and_a_failure_leaves_it_alone() {
    for (text, expected) in [(VALID, "; ModuleID = 'in.ll'"), ("define oops", "define oops")] {
        let folder = folder_with(text);
        run(&folder, "opt -S in.ll -o in.ll");
        assert!(fs::read_to_string(folder.path().join("in.ll")).unwrap().starts_with(expected));
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    }
}

#[test]
fn a_closed_pipe_ends_quietly() {
    let folder = folder_with(VALID);
    for arguments in ["print in.ll", "cycles in.ll --json", "verify in.ll"] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let output = command(folder.path(), arguments)
            .stdout(writer)
            .stderr(Stdio::piped())
            .output()
            .unwrap();
        assert_eq!((output.status.code(), &*output.stderr), (Some(0), &b""[..]), "{arguments}");
    }
}

#[test]
fn bytes_that_are_not_utf8_are_read() {
    let output = run(&folder_with(b"@s = constant [1 x i8] c\"\xff\" ; \xfe\n"), "opt -S in.ll");
    assert!(String::from_utf8(output.stdout).unwrap().contains(r#"c"\FF""#));
}

#[test]
fn an_oversized_file_is_refused_unread() {
    let folder = folder_with("");
    fs::File::create(folder.path().join("in.ll")).unwrap().set_len(1_000_000_001).unwrap();
    let output = run(&folder, "print in.ll");
    let stderr = String::from_utf8(output.stderr).unwrap();
    assert_eq!(output.status.code(), Some(1));
    assert!(stderr.contains("longer than the limit of 1000 MB"), "{stderr}");
}

#[test]
fn every_error_is_placed_however_many_or_long_their_lines() {
    let uses: String = (0..300).map(|at| format!("%a{at} = add i8 %a{}, 1\n", at + 1)).collect();
    let long = format!("%a300 = add i8 %a300, 1 ; {}", "x".repeat(200_000));
    let folder = folder_with(format!("define void @f() {{\n{uses}{long}\nret void\n}}"));
    let stderr = String::from_utf8(run(&folder, "verify in.ll").stderr).unwrap();
    assert_eq!(stderr.matches("--> in.ll:").count(), 301);
    assert!(stderr.len() < 200_000);
}

#[test]
fn only_strict_reading_refuses_a_pasted_text() {
    let folder = folder_with(format!("```\n{VALID}```\n"));
    for (arguments, status) in [
        ("print in.ll", 0),
        ("print in.ll --strict", 1),
        ("opt -S in.ll", 1),
        ("print in.ll --pick 2", 1),
    ] {
        assert_eq!(run(&folder, arguments).status.code(), Some(status), "{arguments}");
    }
}

#[test]
fn a_log_opens_at_the_last_dump_of_the_function_asked_for() {
    let dump = |pass, name| format!("*** IR Dump After {pass} ***\n{}", VALID.replace("@f", name));
    let folder = folder_with([dump("SROA", "@f"), dump("B", "@f"), dump("B", "@g")].concat());
    for (flags, loaded) in [("", 2), (" -f f", 1), (" --pick sroa", 0), (" --pick 2", 1)] {
        let output = run(&folder, &format!("versions in.ll --json{flags}"));
        let versions: serde_json::Value = serde_json::from_slice(&output.stdout).unwrap();
        assert_eq!(versions["loaded"], loaded, "{flags}");
    }
}

#[test]
fn control_characters_in_names_reach_no_output() {
    let name = "\"\x1b]0;t\x07\u{9b}2J\"";
    let body = format!("{name}:\n  call void @{name}(%{name} poison)\n  br label %{name}");
    let define = format!("define void @\"f\x1b[2J\"() {{\n  br label %{name}\n{body}\n}}\n");
    let folder = folder_with(format!("*** IR Dump After {name} ***\n{define}").repeat(2));
    let commands = "print,verify,versions,versions --diff,cycles,cycles --json,sink,ranges,cfg";
    for arguments in commands.split(',') {
        let mut command = command(folder.path(), &format!("{arguments} in.ll"));
        let output = command.env("CLICOLOR_FORCE", "1").output().unwrap();
        let all = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
        assert!(output.status.success(), "{arguments}: {all}");
        let raw = ["\x1b]", "\x07", "\u{9b}", "\x1b[2J"];
        assert!(raw.iter().all(|raw| !all.contains(raw)), "{arguments}: {all:?}");
    }
}

#[test]
fn control_characters_do_not_reach_the_terminal() {
    let folder = folder_with("@g = global ptr @\"\x1b]0;title\x07\u{9b}2J\" ; \x1b[2J\n");
    let output =
        command(folder.path(), "verify in.ll").env("CLICOLOR_FORCE", "1").output().unwrap();
    let stderr = String::from_utf8(output.stderr).unwrap();
    assert!(stderr.contains("title"), "{stderr}");
    assert!(
        ["\x1b]", "\x07", "\u{9b}", "\x1b[2J"].iter().all(|raw| !stderr.contains(raw)),
        "{stderr:?}"
    );
}

#[test]
fn a_link_gives_back_every_byte_or_says_why_not() {
    for text in [&b""[..], b"\xef\xbb\xbf; \xff\0\r\ndefine oops", b"  ret void", VALID.as_bytes()]
    {
        let folder = folder_with(text);
        let url = String::from_utf8(run(&folder, "link in.ll").stdout).unwrap();
        assert_eq!(run(&folder, &format!("link --decode {url}")).stdout, text);
        let cut = run(&folder, &format!("link --decode {}", &url[..url.len() - 9]));
        assert_eq!((cut.status.code(), &*cut.stdout), (Some(1), &b""[..]));
        assert!(String::from_utf8(cut.stderr).unwrap().contains("cut off"));
    }
}

#[test]
fn a_link_keeps_the_chosen_dump_of_a_log() {
    let dump = |pass, result| {
        format!("; *** IR Dump After {pass} on f ***\ndefine i8 @f() {{\n  ret i8 {result}\n}}\n")
    };
    let folder = folder_with(dump("SROAPass", 1) + &dump("GVNPass", 2));
    for (pass, result) in [("SROA", "ret i8 1"), ("GVN", "ret i8 2")] {
        run(&folder, &format!("link in.ll --pick {pass} -o saved.irlens"));
        let exported =
            String::from_utf8(run(&folder, "export saved.irlens --format ll").stdout).unwrap();
        assert!(exported.contains(result) && exported.matches("define").count() == 1, "{exported}");
    }
}

#[cfg(unix)]
#[test]
fn an_interrupted_reduction_keeps_its_best_result() {
    let folder = folder_with(format!("{VALID}define void @g() {{\n  unreachable\n}}\n"));
    // It accepts all that have `@g`, and interrupts irlens once one of them has lost `@f`.
    let script = "test -e smaller && kill -INT $PPID && exec sleep 5
        grep -q unreachable $1 || exit 1
        grep -q 'ret void' $1 || touch smaller";
    fs::write(folder.path().join("test.sh"), script).unwrap();
    let output = run(&folder, "reduce in.ll -j 1 --test sh --test-arg test.sh -o out.ll");
    assert_eq!(output.status.code(), Some(130));
    let best = fs::read_to_string(folder.path().join("out.ll")).unwrap();
    assert!(best.contains("unreachable") && !best.contains("ret void"), "{best}");
}
