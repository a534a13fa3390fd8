//! `irlens diff`

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use irlens_compare::{Class, Finding, Live, Outcome, Scope, Tally, compare};
use irlens_protocol::{Document, Text, text};
use irlens_view::count;
use rayon::prelude::*;
use serde_json::Value;

use crate::comparison::{self, Comparison};
use crate::{input, output};

/// How many findings of one cause are shown for a file.
const SHOWN_PER_CAUSE: usize = 2;

/// Compare irlens with a real LLVM on files or folders
#[derive(clap::Args)]
pub struct Args {
    /// Files, folders to search for .ll files, or - for standard input
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    #[command(flatten)]
    comparison: Comparison,
    /// Compare only this function, with or without its @
    #[arg(long, short, value_name = "NAME")]
    function: Option<String>,
    /// Show the diffs of LLVM's known faults too
    #[arg(long)]
    known: bool,
}

/// What one file came to.
struct Compared {
    file: PathBuf,
    tally: Tally,
    /// The greatest of its findings' classes.
    class: Class,
    has_function: bool,
    /// Its faults, crashes and differences.
    findings: Vec<Finding>,
}

pub fn run(args: Args) -> Result<()> {
    let files = comparison::files(&args.paths)?;
    let llvm = args.comparison.llvm()?;
    let functions = args.function.clone().map(|name| vec![name]);
    let scope = Scope { functions, ..Scope::new(args.comparison.checks()) };
    let progress = comparison::progress_bar(files.len(), "files");
    let compare_file = |file: PathBuf| {
        let findings = compare(&llvm, &input::read(&file)?, &scope);
        progress.inc(1);
        Ok(Compared::new(file, findings))
    };
    let all: Result<Vec<_>> = files.into_par_iter().with_max_len(1).map(compare_file).collect();
    progress.finish_and_clear();
    let all = all?;

    let mut tally = Tally::default();
    all.iter().for_each(|compared| tally.merge(compared.tally.clone()));
    if args.comparison.json {
        output::json(&args.report(&llvm, &all, &tally))?;
    } else {
        output::document(&args.document(&llvm, &all, &tally))?;
    }
    comparison::conclude(&tally)?;
    let name = args.function.filter(|_| !all.iter().any(|compared| compared.has_function));
    ensure!(name.is_none(), "no function `{}` was compared", name.unwrap_or_default());
    Ok(())
}

impl Compared {
    fn new(file: PathBuf, mut findings: Vec<Finding>) -> Self {
        let mut tally = Tally::default();
        findings.iter().for_each(|finding| tally.add(finding, 1));
        let class = findings.iter().map(|finding| finding.outcome.class()).max();
        let has_function = findings.iter().any(|finding| finding.function.is_some());
        findings.retain(|finding| finding.cause().is_some());
        Self { file, tally, class: class.unwrap_or(Class::NotComparable), has_function, findings }
    }
}

fn files_of(all: &[Compared], class: Class) -> usize {
    all.iter().filter(|compared| compared.class == class).count()
}

fn findings(all: &[Compared]) -> impl Iterator<Item = (&Path, &Finding)> {
    all.iter().flat_map(|it| it.findings.iter().map(|finding| (it.file.as_path(), finding)))
}

impl Args {
    fn report(&self, llvm: &Live, all: &[Compared], tally: &Tally) -> Value {
        let finding = |(file, finding)| {
            comparison::json_finding(file, finding, self.comparison.repeat(file, finding))
        };
        let mut report = comparison::json_head(llvm, tally);
        report["files"] = comparison::json_counts(|class| files_of(all, class));
        report["findings"] = findings(all).map(finding).collect();
        report
    }

    fn document(&self, llvm: &Live, all: &[Compared], tally: &Tally) -> Document {
        let mut document = Document::default();
        let (mut shown, mut faults) = (BTreeMap::<_, usize>::new(), BTreeMap::new());
        for (file, finding) in findings(all) {
            if let Outcome::Known(fault, _) = finding.outcome {
                faults.entry(fault).or_insert((0, file, finding)).0 += 1;
            }
            let times = shown.entry((file, finding.cause())).or_default();
            *times += 1;
            if *times <= SHOWN_PER_CAUSE && (self.known || finding.outcome.class() != Class::Known)
            {
                self.add_finding(&mut document, llvm, file, finding);
            }
        }
        if !faults.is_empty() && !self.known {
            document.title("Known faults of LLVM 22");
            for (fault, (times, file, finding)) in faults {
                let unit = if finding.function.is_some() { "function" } else { "module" };
                let sentence = format!("{}: {}.", count(times, unit), fault.summary());
                document.verdict(comparison::tone(Class::Known), Some(fault.name()), sentence);
                document.note(Text::code(self.comparison.repeat(file, finding)));
            }
        }

        let opt = Text::code(llvm.opt().to_string_lossy());
        document.title(text![format!("Compared with LLVM {} (", llvm.version()), opt, ")"]);
        comparison::add_tally(&mut document, tally);
        let classes = Class::ALL.into_iter().filter(|&class| files_of(all, class) > 0);
        let files =
            classes.map(|class| text![format!("{} {}", files_of(all, class), class.name())]);
        let worst = all.iter().map(|compared| compared.class).max().unwrap_or(Class::Skipped);
        let sentence = text![count(all.len(), "file"), ": ", Text::list(files), "."];
        document.verdict(comparison::tone(worst), None, sentence);
        document
    }

    fn add_finding(&self, document: &mut Document, llvm: &Live, file: &Path, finding: &Finding) {
        let function = finding.function.as_ref().map(|name| text![": ", Text::code(name)]);
        document.title(text![Text::code(file.to_string_lossy()), function.unwrap_or_default()]);
        let (tone, sentence) =
            (comparison::tone(finding.outcome.class()), comparison::sentence(finding));
        document.verdict(tone, Some(finding.check.name()), sentence + ".");
        comparison::add_evidence(document, &finding.outcome);
        let repeat = ("Repeat", Text::code(self.comparison.repeat(file, finding)));
        let ask =
            comparison::llvm_command(llvm, file, finding).map(|it| ("Ask LLVM", Text::code(it)));
        document.facts([repeat].into_iter().chain(ask));
    }
}
