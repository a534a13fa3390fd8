//! Checks the directives in a case's comments.

use std::{env, fs};

use anyhow::{Context, Result, bail, ensure};
use irlens_oracle::Output;
use similar::TextDiff;

use crate::command::{NeedsLlvm, Runner};
use crate::expect;

pub fn check(runner: &Runner) -> Result<()> {
    let text = fs::read(&runner.file)?;
    let mut transcript = String::new();
    let mut directives = 0;
    let mut skipped = Ok(());
    for (index, line) in String::from_utf8_lossy(&text).lines().enumerate() {
        let Some((keyword, rest)) = directive(line) else { continue };
        directives += 1;
        match check_directive(runner, keyword, rest, &mut transcript) {
            Err(error) if error.is::<NeedsLlvm>() => skipped = Err(error),
            outcome => outcome.with_context(|| format!("line {}, `{line}`", index + 1))?,
        }
    }
    ensure!(directives > 0, "the case checks nothing: it has no directive");
    check_transcript(runner, &transcript)?;
    skipped
}

/// Any word in capitals counts, so that a misspelt directive is not passed over. `CHECK` lines are
/// left to `FileCheck`.
fn directive(line: &str) -> Option<(&str, &str)> {
    let (word, rest) = line.strip_prefix("; ")?.split_once(": ")?;
    let is_capitals = word != "CHECK" && word.bytes().all(|byte| byte.is_ascii_uppercase());
    (is_capitals || word == "expect").then_some((word, rest.trim()))
}

fn check_directive(
    runner: &Runner,
    keyword: &str,
    rest: &str,
    transcript: &mut String,
) -> Result<()> {
    match keyword {
        "RUN" | "FAIL" => {
            // The transcript must not depend on whether LLVM is there.
            let output = match (Runner { file: runner.file.clone(), llvm: None }).run(rest) {
                Err(error) if error.is::<NeedsLlvm>() => bail!("only irlens is recorded"),
                output => output?,
            };
            let Output { status, stdout, stderr, .. } = output;
            let wanted = i64::from(keyword == "FAIL");
            ensure!(status == Some(wanted), "the exit status is {status:?}:\n{stderr}");
            *transcript += &format!("$ irlens {rest}\n{stdout}");
            if !stderr.is_empty() {
                *transcript += &format!("--- stderr\n{stderr}");
            }
        }
        "ACCEPT" => drop(runner.succeed(rest)?),
        "REFUSE" => ensure!(!runner.run(rest)?.success(), "it succeeded"),
        "SAME" => {
            let (left, right) = rest.split_once(" == ").context("expected `A == B`")?;
            check_same(runner, left, right)?;
        }
        "DIFFER" => {
            let (left, right) = rest.split_once(" != ").context("expected `A != B`")?;
            ensure!(answer(runner, left)? != answer(runner, right)?, "both print the same");
        }
        "LIT" => crate::lit::check(runner, rest)?,
        "expect" => expect::check(runner, rest)?,
        _ => bail!("there is no directive `{keyword}`"),
    }
    Ok(())
}

/// Checks that two commands succeed with the same answer.
pub fn check_same(runner: &Runner, left: &str, right: &str) -> Result<()> {
    check_equal([right, left], &answer(runner, right)?, &answer(runner, left)?)
}

/// Modules go to stdout, but `opt` prints analyses on stderr.
fn answer(runner: &Runner, pipeline: &str) -> Result<String> {
    let output = runner.succeed(pipeline)?;
    Ok(if output.stdout.is_empty() { output.stderr } else { output.stdout })
}

fn check_transcript(runner: &Runner, actual: &str) -> Result<()> {
    let golden = runner.file.with_extension("out");
    if actual.is_empty() {
        ensure!(!golden.exists(), "no RUN or FAIL line uses the .out file");
        return Ok(());
    }
    if env::var("BLESS").is_ok_and(|flag| flag == "1") {
        return Ok(fs::write(golden, actual)?);
    }
    let expected = fs::read_to_string(golden).context("no .out file; BLESS=1 creates it")?;
    check_equal(["recorded (BLESS=1 rewrites it)", "printed"], &expected, actual)
}

fn check_equal(names: [&str; 2], expected: &str, actual: &str) -> Result<()> {
    const LINES_SHOWN: usize = 80;
    if expected == actual {
        return Ok(());
    }
    let mut differ = TextDiff::configure();
    let diff = differ.timeout(std::time::Duration::from_secs(2)).diff_lines(expected, actual);
    let diff = diff.unified_diff().header(names[0], names[1]).to_string();
    bail!("the texts differ:\n{}", diff.split_inclusive('\n').take(LINES_SHOWN).collect::<String>())
}
