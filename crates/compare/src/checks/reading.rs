//! Verifying and printing.

use irlens_ir::Module;
use irlens_oracle::Output;
use irlens_text::{Options, Parsed, SourceMap};

use super::{Scope, ask, printed, whole};
use crate::{Answers, Check, Class, Fault, Finding, Oracle, Outcome, Tool};

/// A valid module, or the first rule that the text breaks and the message for it.
pub(crate) type Loaded = Result<(Module, SourceMap), (&'static str, String)>;

/// Reads `text` as `opt` reads its standard input.
pub(crate) fn load(text: &[u8]) -> Loaded {
    let options =
        Options { name: "<stdin>".to_owned(), drops_phi_flags: true, ..Options::default() };
    let Parsed { mut module, source, errors } = irlens_text::parse(text, &options);
    if let Some(error) = errors.into_iter().next() {
        return Err((error.rule, error.message));
    }
    match irlens_verify::load(&mut module).errors.into_iter().next() {
        Some(error) => Err((error.rule, error.message)),
        None => Ok((module, source)),
    }
}

/// The findings, and whether LLVM can be taken to read the same module.
pub(super) fn compare(
    oracle: &dyn Oracle,
    text: &[u8],
    loaded: &Loaded,
    scope: &Scope,
) -> (Vec<Finding>, bool) {
    let Some(&first) = scope.checks.iter().min() else { return (Vec::new(), false) };
    let ends_with = |outcome| (vec![whole(first, outcome)], false);
    let not_comparable = |reason: &str| ends_with(Outcome::NotComparable(reason.to_owned()));
    match loaded {
        Err(("bitcode", _)) => return not_comparable("irlens reads no bitcode"),
        Err(_) if !scope.has(Check::Verify) => return not_comparable("the module is invalid"),
        Ok(_) if first > Check::Print => return (Vec::new(), true),
        _ => {}
    }
    let output = match reprint(oracle, text) {
        Ok(output) => output,
        Err(outcome) => return ends_with(outcome),
    };
    let verdict =
        |error: Option<&str>| error.map_or("valid\n".to_owned(), |it| format!("invalid\n{it}\n"));
    match (loaded, output.success()) {
        (Err(_), false) => ends_with(Outcome::Agree),
        (Ok((module, _)), true) => {
            let verify = scope.has(Check::Verify).then(|| whole(Check::Verify, Outcome::Agree));
            let print = scope.has(Check::Print).then(|| {
                let answers = Answers { ours: printed(module), theirs: output.stdout };
                let explain =
                    |it: &Answers| misreads_ids(oracle, text, &it.ours).then_some(Fault::AssignId);
                whole(Check::Print, Outcome::of(answers, explain))
            });
            let is_misread = print.iter().any(|it| it.outcome.class() == Class::Known);
            (verify.into_iter().chain(print).collect(), !is_misread)
        }
        (Ok(_), false) if output.stderr.contains("unrecognized architecture") => {
            not_comparable("opt has no target for the module's triple")
        }
        (_, is_accepted) => {
            let answers = Answers {
                ours: verdict(loaded.as_ref().err().map(|(_, message)| message.as_str())),
                theirs: verdict((!is_accepted).then_some(output.stderr.trim_end())),
            };
            let is_summary = !is_accepted && stumbles_on_summary(oracle, text, &output.stderr);
            ends_with(Outcome::of(answers, |_| is_summary.then_some(Fault::Summary)))
        }
    }
}

/// Where `opt` passes over summary entries, it lacks one kind, and afterwards reads no label. So
/// the error is in that kind or in no entry, and is gone without the entries.
fn stumbles_on_summary(oracle: &dyn Oracle, text: &[u8], error: &str) -> bool {
    let is_entry = |line: &[u8]| matches!(line, [b'^', b'0'..=b'9', ..]);
    let is_excused =
        |line: &str| !is_entry(line.as_bytes()) || line.contains("= typeidCompatibleVTable:");
    let [entries, rest] = sorted_lines(text, is_entry);
    !entries.is_empty()
        && error.lines().all(is_excused)
        && reprint(oracle, &rest).is_ok_and(|it| it.success())
}

/// The parser attaches a `DIAssignID` only on meeting its definition, and finds the users by the
/// address of a node that it may have freed. Neither matters if all definitions come last.
fn misreads_ids(oracle: &dyn Oracle, text: &[u8], ours: &str) -> bool {
    let is_id =
        |line: &[u8]| line.starts_with(b"!") && line.trim_ascii_end().ends_with(b"!DIAssignID()");
    let [ids, rest] = sorted_lines(text, is_id);
    !ids.is_empty() && reprint(oracle, &[rest, ids].join(&b'\n')).is_ok_and(|it| it.stdout == ours)
}

fn reprint(oracle: &dyn Oracle, text: &[u8]) -> Result<Output, Outcome> {
    ask(oracle, Tool::Opt, &["-S".to_owned()], text)
}

/// The lines of `text` that pass `test`, and the others.
fn sorted_lines(text: &[u8], test: impl Fn(&[u8]) -> bool) -> [Vec<u8>; 2] {
    let mut texts = [Vec::new(), Vec::new()];
    for line in text.split_inclusive(|&byte| byte == b'\n') {
        texts[usize::from(!test(line))].extend_from_slice(line);
    }
    texts
}
