//! What `diff` and `fuzz` share: the choice of LLVM, the files, the progress bar and the report.

use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result};
use indicatif::{ProgressBar, ProgressStyle};
use irlens_compare::{Answers, Check, Class, Finding, Live, Outcome, Tally};
use irlens_protocol::{Cell, Document, Part, Row, Table, Text, Tone, text};
use serde_json::{Map, Value, json};
use walkdir::WalkDir;

use crate::choice::one_of;
use crate::output;

/// How much of a diff, or of a crash report, is shown.
const LINES_SHOWN: usize = 40;

#[derive(clap::Args)]
pub struct Comparison {
    /// The opt to compare with [default: opt-22, or else opt]
    #[arg(long, value_name = "PROGRAM")]
    opt: Option<PathBuf>,
    /// Make only these checks
    #[arg(long, value_delimiter = ',', value_parser = one_of(&Check::ALL, Check::name))]
    check: Vec<Check>,
    /// Stop each run of LLVM after this long
    #[arg(long, value_name = "SECONDS", default_value_t = 30, value_parser = clap::value_parser!(u64).range(1..))]
    timeout: u64,
    /// Print one JSON document
    #[arg(long)]
    pub json: bool,
}

impl Comparison {
    /// Finds LLVM, and says which it is.
    pub fn llvm(&self) -> Result<Live> {
        let llvm = Live::find(self.opt.as_deref(), Duration::from_secs(self.timeout))?;
        if !llvm.version().starts_with("22.") {
            output::tell("note: irlens models LLVM 22, so another release will differ in places\n");
        }
        Ok(llvm)
    }

    pub fn checks(&self) -> &[Check] {
        if self.check.is_empty() { &Check::ALL } else { &self.check }
    }

    /// The command that makes `finding` again.
    pub fn repeat(&self, file: &Path, finding: &Finding) -> String {
        let mut words = vec!["irlens", "diff", "--check", finding.check.name()];
        words.extend(finding.function.iter().flat_map(|name| ["--function", name]));
        let opt = self.opt.as_deref().map(Path::to_string_lossy);
        words.extend(opt.iter().flat_map(|opt| ["--opt", opt]));
        words.extend((finding.outcome.class() == Class::Known).then_some("--known"));
        let words = words.into_iter().map(quoted).chain([operand(file)]);
        words.collect::<Vec<_>>().join(" ")
    }
}

/// The command that shows LLVM's side of `finding`, if `opt` can.
pub fn llvm_command(llvm: &Live, file: &Path, finding: &Finding) -> Option<String> {
    let flags = finding.check.opt_flags().filter(|_| finding.fenced.is_none())?;
    Some(format!("{} {flags} {}", quoted(&llvm.opt().to_string_lossy()), operand(file)))
}

/// A path that neither a shell nor the program takes for something else.
fn operand(file: &Path) -> String {
    let name = file.to_string_lossy();
    let folder = if name.starts_with('-') && name != "-" { "./" } else { "" };
    quoted(&format!("{folder}{name}"))
}

fn quoted(word: &str) -> String {
    shlex::Quoter::new().allow_nul(true).quote(word).expect("only NUL is refused").into_owned()
}

/// The given files, and the `.ll` files under the given folders.
pub fn files(paths: &[PathBuf]) -> Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    for path in paths {
        if !path.is_dir() {
            files.push(path.clone());
            continue;
        }
        let before = files.len();
        for entry in WalkDir::new(path).sort_by_file_name() {
            let file =
                entry.with_context(|| format!("cannot read {}", path.display()))?.into_path();
            if file.extension().is_some_and(|extension| extension == "ll") && file.is_file() {
                files.push(file);
            }
        }
        anyhow::ensure!(files.len() > before, "{} holds no .ll file", path.display());
    }
    Ok(files)
}

/// It is drawn on standard error, if that is a terminal.
pub fn progress_bar(length: usize, unit: &'static str) -> ProgressBar {
    let style = ProgressStyle::with_template("{wide_bar} {pos}/{len} {msg}, {eta} left");
    let bar = ProgressBar::new(length as u64).with_message(unit);
    bar.with_style(style.expect("the template is valid"))
}

pub fn tone(class: Class) -> Tone {
    match class {
        Class::Agree => Tone::Good,
        Class::Known | Class::Crashed => Tone::Warning,
        Class::NotComparable | Class::Skipped => Tone::Muted,
        Class::Different => Tone::Bad,
    }
}

/// What `finding` is, in a sentence without its full stop.
pub fn sentence(finding: &Finding) -> String {
    match &finding.outcome {
        Outcome::Known(fault, _) => format!("Known fault of LLVM 22: {}", fault.summary()),
        Outcome::Crashed(_) => "LLVM crashed".to_owned(),
        _ => "The answers differ".to_owned(),
    }
}

/// The diff from LLVM's answer to irlens's, or what LLVM said as it crashed.
pub fn add_evidence(document: &mut Document, outcome: &Outcome) {
    match outcome {
        Outcome::Known(_, Answers { ours, theirs })
        | Outcome::Different(Answers { ours, theirs }) => {
            let mut lines = irlens_view::diff(theirs, ours);
            let more = lines.len().saturating_sub(LINES_SHOWN);
            lines.truncate(LINES_SHOWN);
            document.note("- LLVM, + irlens").push(Part::Diff(lines));
            if more > 0 {
                document.note(format!("… and {more} more lines; --json has both answers whole"));
            }
        }
        Outcome::Crashed(stderr) => {
            let lines = stderr.split_inclusive('\n').take(LINES_SHOWN / 4);
            document.push(Part::Code(lines.collect()));
        }
        Outcome::Agree | Outcome::NotComparable(_) | Outcome::Skipped(_) => {}
    }
}

/// The table of outcomes by check, and why some were not compared.
pub fn add_tally(document: &mut Document, tally: &Tally) {
    let row = |check: Check| {
        let counts = Class::ALL.map(|class| tally.count(check, class));
        let cell =
            |count| Cell::from(text![if count == 0 { "-".into() } else { format!("{count}") }]);
        let cells = [text![check.name()].into()].into_iter().chain(counts.map(cell));
        counts.iter().any(|&count| count > 0).then(|| Row::new(cells))
    };
    let columns =
        ["check"].into_iter().chain(Class::ALL.map(Class::name)).map(Text::from).collect();
    document.push(Part::Table(Table {
        columns,
        rows: Check::ALL.into_iter().filter_map(row).collect(),
    }));
    for ((class, reason), count) in &tally.reasons {
        document.note(format!("{count} {}: {reason}", class.name()));
    }
}

/// The keys that both reports start with.
pub fn json_head(llvm: &Live, tally: &Tally) -> Value {
    let check = |check: Check| (check.name().to_owned(), json_counts(|it| tally.count(check, it)));
    let reason = |((class, reason), count): (&(Class, String), _)| json!({"outcome": key(*class), "reason": reason, "count": count});
    json!({
        "llvm": {"opt": llvm.opt().to_string_lossy(), "version": llvm.version()},
        "checks": Map::from_iter(Check::ALL.map(check)),
        "reasons": tally.reasons.iter().map(reason).collect::<Value>(),
    })
}

pub fn json_counts(count: impl Fn(Class) -> usize) -> Value {
    Map::from_iter(Class::ALL.map(|class| (key(class), count(class).into()))).into()
}

pub fn json_finding(file: &Path, finding: &Finding, command: String) -> Value {
    let mut report = json!({
        "file": file.to_string_lossy(),
        "check": finding.check.name(),
        "function": finding.function,
        "outcome": key(finding.outcome.class()),
        "command": command,
    });
    if let Outcome::Known(fault, _) = finding.outcome {
        report["fault"] = fault.name().into();
    }
    match &finding.outcome {
        Outcome::Known(_, answers) | Outcome::Different(answers) => {
            report["answers"] = json!({"irlens": answers.ours, "llvm": answers.theirs});
        }
        Outcome::Crashed(stderr) => report["stderr"] = stderr.as_str().into(),
        Outcome::Agree | Outcome::NotComparable(_) | Outcome::Skipped(_) => {}
    }
    report
}

fn key(class: Class) -> String {
    class.name().to_lowercase().replace(' ', "_")
}

/// Fails if there is a difference, or if nothing could be compared.
pub fn conclude(tally: &Tally) -> Result<()> {
    let cause = match tally.total(Class::Different) {
        0 if tally.total(Class::Agree) + tally.total(Class::Known) > 0 => return Ok(()),
        0 => "nothing could be compared".to_owned(),
        count => format!("{} from LLVM", irlens_view::count(count, "unexplained difference")),
    };
    Err(anyhow::anyhow!(cause))
}
