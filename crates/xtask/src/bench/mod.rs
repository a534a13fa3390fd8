//! Whole-process time and peak memory of the CLI, beside LLVM and as the input grows.
//!
//! Each feature has a file with its input generators and a `rows` function, listed in [`FEATURES`].

mod commands;
mod cycles;
mod drawing;
mod extremes;
mod library;
mod measure;
mod page;
mod ranges;
mod reading;
mod reducing;
mod row;
mod sinking;

use std::path::PathBuf;
use std::{fs, thread};

use anyhow::{Result, ensure};

use self::measure::{Cores, Meter};
use self::row::{Kind, Row};
use crate::shell::{self, command, root, say};
use crate::system;

/// Gives a feature's rows, given the compiled programs that are large enough to time.
type Rows = fn(&[PathBuf]) -> Vec<Row>;

const FEATURES: &[Rows] = &[
    reading::rows,
    commands::rows,
    cycles::rows,
    ranges::rows,
    sinking::rows,
    reducing::rows,
    drawing::rows,
    extremes::rows,
];

/// On a smaller module, nearly all of the time is the process starting.
const SMALLEST_MODULE: u64 = 50_000;
/// The other rivals use one core, so they are not timed again when pinned to one.
const PARALLEL_RIVALS: [&str; 2] = ["irlens", "llvm-reduce"];

#[derive(clap::Args)]
pub struct Options {
    /// Runs only the rows with this in their name, or those of the `page` or the `library`
    filter: Option<String>,
    /// Measures this irlens, instead of building a release
    #[arg(long, value_name = "PATH")]
    binary: Option<PathBuf>,
}

pub fn run(options: Options) -> Result<()> {
    let llvm = system::llvm()?;
    say("Compiling the sample programs");
    let mut modules = llvm.benchmark_programs()?;
    modules.retain(|module| fs::metadata(module).is_ok_and(|file| file.len() > SMALLEST_MODULE));
    let filter = options.filter.unwrap_or_default();
    let all_rows = FEATURES.iter().flat_map(|rows| rows(&modules));
    let rows: Vec<_> = all_rows.filter(|row| row.name.contains(&filter)).collect();
    if library::is_wanted(&filter) {
        library::run()?;
        if !filter.is_empty() {
            return Ok(());
        }
    }
    ensure!(!rows.is_empty() || page::is_wanted(&filter), "no row has `{filter}` in its name");

    let irlens = options.binary.map_or_else(build_release, Ok)?;
    let cores = thread::available_parallelism()?.get();
    println!("LLVM {}, {cores} cores. Median wall time of whole processes.", llvm.version());
    if page::is_wanted(&filter) {
        page::run(&irlens, &llvm, &filter, &modules)?;
    }
    let meter = Meter::new(&irlens, llvm)?;
    print_comparisons(&meter, &rows)?;
    print_scaling(&meter, &rows)
}

fn build_release() -> Result<PathBuf> {
    say("Building the release CLI");
    let target = root().join("target");
    let build = ["build", "--release", "--package", "irlens", "--target-dir"];
    shell::run(command("cargo").args(build).arg(&target))?;
    Ok(target.join("release/irlens"))
}

fn print_comparisons(meter: &Meter, rows: &[Row]) -> Result<()> {
    let heads = ["irlens", "other", "speed-up", "one core", "speed-up", "irlens", "other"];
    let mut table = Table::new(rows, "Beside another tool", &heads);
    for row in rows {
        let Kind::Beside { input, rivals } = &row.kind else { continue };
        let file = meter.file_of(input)?;
        let their_file = match row.conversion {
            Some(command) => meter.convert(command, &file)?,
            None => file.clone(),
        };
        let ours = meter.measure(&row.command, &file, Cores::All)?;
        let ours_pinned = meter.measure(&row.command, &file, Cores::One)?;
        let theirs = meter.measure_all(rivals, &their_file, Cores::All)?;
        let theirs_pinned = match PARALLEL_RIVALS.iter().any(|it| rivals[0].starts_with(it)) {
            true => meter.measure_all(rivals, &their_file, Cores::One)?,
            false => theirs,
        };
        let cells = [
            ours.time(),
            theirs.time(),
            format!("{:.2}x", theirs.seconds / ours.seconds),
            ours_pinned.time(),
            format!("{:.2}x", theirs_pinned.seconds / ours_pinned.seconds),
            ours.memory(),
            theirs.memory(),
        ];
        table.print(&row.name, &cells);
    }
    Ok(())
}

fn print_scaling(meter: &Meter, rows: &[Row]) -> Result<()> {
    let heads = ["N", "at N", "at 10 N", "time", "at N", "at 10 N", "memory"];
    let mut table = Table::new(rows, "Scaling, on one core", &heads);
    for row in rows {
        let Kind::Scaling { generate, size } = row.kind else { continue };
        let measure = |size| {
            let file = meter.file_of(&row::Input::Generated { generate, size })?;
            meter.measure(&row.command, &file, Cores::One)
        };
        let (small, large) = (measure(size)?, measure(10 * size)?);
        let cells = [
            size.to_string(),
            small.time(),
            large.time(),
            format!("{:.1}x", large.seconds / small.seconds),
            small.memory(),
            large.memory(),
            format!("{:.1}x", large.megabytes / small.megabytes),
        ];
        table.print(&row.name, &cells);
    }
    Ok(())
}

/// A Markdown table that is printed as its rows are measured, and not at all if it has none.
struct Table {
    name_width: usize,
    head: Option<String>,
}

impl Table {
    const CELL_WIDTH: usize = 9;

    fn new(rows: &[Row], title: &str, heads: &[&str]) -> Self {
        let name_width = rows.iter().map(|row| row.name.len()).fold(title.len(), usize::max);
        let table = Self { name_width, head: None };
        let rule = vec![format!("{:->1$}", ":", Self::CELL_WIDTH); heads.len()];
        let lines = [table.line(title, heads), table.line(&"-".repeat(name_width), &rule)];
        Self { head: Some(lines.join("\n")), ..table }
    }

    fn print(&mut self, name: &str, cells: &[String]) {
        if let Some(head) = self.head.take() {
            println!("\n{head}");
        }
        println!("{}", self.line(name, cells));
    }

    fn line(&self, name: &str, cells: &[impl std::fmt::Display]) -> String {
        let cells = cells.iter().map(|cell| format!(" {cell:>0$} |", Self::CELL_WIDTH));
        format!("| {name:0$} |{1}", self.name_width, cells.collect::<String>())
    }
}
