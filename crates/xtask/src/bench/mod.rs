//! Whole-process time and peak memory of the CLI, beside LLVM and as the input grows.
//!
//! Each feature has a file with its input generators and a `rows` function, listed in [`FEATURES`].

mod cycles;
mod drawing;
mod extremes;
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

use self::measure::{Cores, Cost, Meter};
use self::row::{Kind, Row};
use crate::shell::{self, command, root, say};
use crate::system;

/// Gives a feature's rows, given the compiled programs that are large enough to time.
type Rows = fn(&[PathBuf]) -> Vec<Row>;

const FEATURES: &[Rows] = &[
    reading::rows,
    cycles::rows,
    ranges::rows,
    sinking::rows,
    reducing::rows,
    drawing::rows,
    extremes::rows,
];

/// On a smaller module, most of the time is the process starting.
const LARGE_MODULE: u64 = 500_000;

#[derive(clap::Args)]
pub struct Options {
    /// Runs only the rows with this in their name
    filter: Option<String>,
    /// Measures this irlens, instead of building a release
    #[arg(long, value_name = "PATH")]
    binary: Option<PathBuf>,
}

pub fn run(options: Options) -> Result<()> {
    let llvm = system::llvm()?;
    say("Compiling the sample programs");
    let mut modules = llvm.benchmark_programs()?;
    modules.retain(|module| fs::metadata(module).is_ok_and(|file| file.len() > LARGE_MODULE));
    let filter = options.filter.unwrap_or_default();
    let all_rows = FEATURES.iter().flat_map(|rows| rows(&modules));
    let rows: Vec<_> = all_rows.filter(|row| row.name.contains(&filter)).collect();
    ensure!(!rows.is_empty() || page::is_wanted(&filter), "no row has `{filter}` in its name");

    let irlens = options.binary.map_or_else(build_release, Ok)?;
    let cores = thread::available_parallelism()?.get();
    println!("LLVM {}, {cores} cores. Median wall time of whole processes.", llvm.version());
    if page::is_wanted(&filter) {
        page::run(&irlens, &llvm, &filter, &modules)?;
    }
    let meter = Meter::new(&irlens, llvm)?;
    print_comparisons(&meter, &rows, cores)?;
    print_scaling(&meter, &rows)
}

fn build_release() -> Result<PathBuf> {
    say("Building the release CLI");
    let target = root().join("target");
    let build = ["build", "--release", "--package", "irlens", "--target-dir"];
    shell::run(command("cargo").args(build).arg(&target))?;
    Ok(target.join("release/irlens"))
}

fn print_comparisons(meter: &Meter, rows: &[Row], all_cores: usize) -> Result<()> {
    let heads = ["cores", "irlens", "other", "speed-up", "irlens", "other", "memory"];
    let mut table = Table::new(rows, "Beside another tool", &heads);
    for row in rows {
        let Kind::Beside { input, rivals } = &row.kind else { continue };
        let file = meter.file_of(input)?;
        let their_file = match row.conversion {
            Some(command) => meter.convert(command, &file)?,
            None => file.clone(),
        };
        for (cores, count) in [(Cores::One, 1), (Cores::All, all_cores)] {
            let ours = meter.measure(row.command, &file, cores)?;
            let mut theirs = Cost::default();
            for rival in *rivals {
                theirs = theirs.then(meter.measure(rival, &their_file, cores)?);
            }
            let cells = [
                count.to_string(),
                ours.time(),
                theirs.time(),
                format!("{:.1}x", theirs.seconds / ours.seconds),
                ours.memory(),
                theirs.memory(),
                format!("{:.0}%", 100.0 * ours.megabytes / theirs.megabytes),
            ];
            table.print(&row.name, &cells);
        }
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
            meter.measure(row.command, &file, Cores::One)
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
