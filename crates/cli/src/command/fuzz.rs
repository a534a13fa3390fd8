//! `irlens fuzz`

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use irlens_compare::fuzz::{self, Group, Plan, Source};
use irlens_compare::{Class, Finding, Live, Tally};
use irlens_protocol::{Document, Text, text};
use irlens_view::count;
use rayon::prelude::*;
use serde_json::Value;

use crate::comparison::{self, Comparison};
use crate::{input, output};

/// Compare with a real LLVM on random functions, and write a small file for each kind of difference
#[derive(clap::Args)]
pub struct Args {
    /// Mutate the functions of these files and folders, instead of generating functions
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// The same seed gives the same cases
    #[arg(long, default_value_t = 0)]
    seed: u64,
    /// How many functions to try
    #[arg(long, value_name = "N", default_value_t = 2000, value_parser = clap::value_parser!(u32).range(1..))]
    cases: u32,
    /// The folder for the reduced files, each named for its cause
    #[arg(long, value_name = "DIR", default_value = "irlens-findings")]
    out: PathBuf,
    #[command(flatten)]
    comparison: Comparison,
}

/// The file that stands for the findings of one cause.
struct Written {
    file: PathBuf,
    lines: usize,
    cases: usize,
    finding: Finding,
}

pub fn run(args: Args) -> Result<()> {
    let llvm = args.comparison.llvm()?;
    let sources = if args.paths.is_empty() { Source::generators() } else { mutants(&args.paths)? };
    fs::create_dir_all(&args.out).with_context(|| format!("cannot make {}", args.out.display()))?;
    let cases = args.cases as usize;
    let plan = Plan { sources: &sources, seed: args.seed, cases, checks: args.comparison.checks() };
    let progress = comparison::progress_bar(cases, "cases");
    let results = fuzz::run(&llvm, &plan, |done| progress.inc(done as u64));
    progress.finish_and_clear();

    let progress = comparison::progress_bar(results.groups.len(), "reductions");
    let write = |(cause, group): (&String, &Group)| {
        let written = write_example(&llvm, &args.out, cause, group);
        progress.inc(1);
        written
    };
    let groups: Vec<_> = results.groups.iter().collect();
    let written: Result<Vec<_>> = groups.into_par_iter().with_max_len(1).map(write).collect();
    progress.finish_and_clear();
    if args.comparison.json {
        output::json(&args.report(&llvm, &written?, &results.tally))?;
    } else {
        output::document(&args.document(&llvm, &written?, &results.tally))?;
    }
    comparison::conclude(&results.tally)
}

/// A file that is invalid, or defines no function, is left out with a note.
fn mutants(paths: &[PathBuf]) -> Result<Vec<Source>> {
    let mut sources = Vec::new();
    for file in comparison::files(paths)? {
        match Source::mutants(&input::read(&file)?) {
            Ok(source) => sources.push(source),
            Err(reason) => {
                let mut note = Document::default();
                note.note(text![
                    Text::code(file.to_string_lossy()),
                    " is left out: ",
                    Text::code(reason)
                ]);
                output::remark(&note);
            }
        }
    }
    ensure!(!sources.is_empty(), "there is no valid function to mutate");
    Ok(sources)
}

/// The file is written at once, so that it outlasts an interruption.
fn write_example(llvm: &Live, folder: &Path, cause: &str, group: &Group) -> Result<Written> {
    let example = group.example(llvm);
    let (file, text) = (folder.join(format!("{cause}.ll")), example.file(llvm.version()));
    fs::write(&file, &text).with_context(|| format!("cannot write {}", file.display()))?;
    Ok(Written { file, lines: text.lines().count(), cases: group.count, finding: example.finding })
}

impl Args {
    fn report(&self, llvm: &Live, written: &[Written], tally: &Tally) -> Value {
        let entry = |Written { file, lines, cases, finding }: &Written| {
            let command = self.comparison.repeat(file, finding);
            let mut entry = comparison::json_finding(file, finding, command);
            (entry["lines"], entry["cases"]) = ((*lines).into(), (*cases).into());
            entry
        };
        let mut report = comparison::json_head(llvm, tally);
        (report["seed"], report["cases"]) = (self.seed.into(), self.cases.into());
        report["findings"] = written.iter().map(entry).collect();
        report
    }

    fn document(&self, llvm: &Live, written: &[Written], tally: &Tally) -> Document {
        let mut document = Document::default();
        for Written { file, lines, cases, finding } in written {
            let size = format!(" ({}, from {})", count(*lines, "line"), count(*cases, "case"));
            document.title(text![Text::code(file.to_string_lossy()), size]);
            let class = finding.outcome.class();
            let sentence = comparison::sentence(finding) + ".";
            document.verdict(comparison::tone(class), Some(finding.check.name()), sentence);
            if class != Class::Known {
                comparison::add_evidence(&mut document, &finding.outcome);
                document.facts([("Repeat", Text::code(self.comparison.repeat(file, finding)))]);
            }
        }
        let (cases, version) = (count(self.cases as usize, "case"), llvm.version());
        document.title(format!("Compared with LLVM {version} on {cases} of seed {}", self.seed));
        comparison::add_tally(&mut document, tally);
        document
    }
}
