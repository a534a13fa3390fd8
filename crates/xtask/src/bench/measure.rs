//! Measures a command, with the help of Linux's `taskset` and GNU time.

use std::ffi::{OsStr, OsString};
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{self, Command, Stdio};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use irlens_oracle::Llvm;
use tempfile::TempDir;

use super::row::Input;
use crate::shell;
use crate::system;

/// A command is repeated this often, or until it has had its time.
const MOST_RUNS: usize = 15;
const TIME_PER_COMMAND: Duration = Duration::from_millis(400);
/// After a run this long, neither cold caches nor GNU time itself matter, and it is not repeated.
const LONG_RUN: Duration = Duration::from_secs(1);

#[derive(Clone, Copy)]
pub enum Cores {
    One,
    All,
}

#[derive(Clone, Copy, Default)]
pub struct Cost {
    pub seconds: f64,
    /// The peak resident set.
    pub megabytes: f64,
}

impl Cost {
    pub fn time(self) -> String {
        format!("{:.1} ms", self.seconds * 1e3)
    }

    pub fn memory(self) -> String {
        format!("{:.1} MB", self.megabytes)
    }
}

pub struct Meter {
    irlens: PathBuf,
    llvm: Llvm,
    gnu_time: PathBuf,
    /// The cores that this process may use, as `taskset` spells them.
    cores: String,
    /// Where the commands run, and the generated inputs go.
    scratch: TempDir,
}

impl Meter {
    pub fn new(irlens: &Path, llvm: Llvm) -> Result<Self> {
        let irlens = irlens.canonicalize().with_context(|| irlens.display().to_string())?;
        let status =
            fs::read_to_string("/proc/self/status").context("the benchmark needs Linux")?;
        let cores = status.lines().find_map(|line| line.strip_prefix("Cpus_allowed_list:"));
        let cores = cores.context("cannot tell which cores to use")?.trim().to_owned();
        let scratch = TempDir::new()?;
        Ok(Self { irlens, llvm, gnu_time: system::program("time", "time")?, cores, scratch })
    }

    /// The file that holds `input`. A generated one lasts until the next call.
    pub fn file_of(&self, input: &Input) -> Result<PathBuf> {
        match input {
            Input::File(file) => Ok(file.clone()),
            Input::Generated { generate, size } => {
                let file = self.scratch.path().join("generated.ll");
                fs::write(&file, generate(*size))?;
                Ok(file)
            }
        }
    }

    /// The file that holds what `command` prints for `file`.
    pub fn convert(&self, command: &str, file: &Path) -> Result<PathBuf> {
        let words = self.words(command, file)?;
        let converted = self.scratch.path().join("converted");
        fs::write(&converted, shell::read(Command::new(&words[0]).args(&words[1..]))?)?;
        Ok(converted)
    }

    pub fn measure(&self, command: &str, file: &Path, cores: Cores) -> Result<Cost> {
        let cores = match cores {
            Cores::One => self.cores.split([',', '-']).next().unwrap_or_default(),
            Cores::All => &self.cores,
        };
        // Children inherit this. Starting each through `taskset` would add most of a millisecond.
        let own = process::id().to_string();
        shell::read(Command::new("taskset").args(["--pid", "--cpu-list", cores, &own]))?;
        let words = self.words(command, file)?;
        let pinned = |program: &OsStr| {
            let mut command = Command::new(program);
            command.current_dir(&self.scratch).env("IRLENS", &self.irlens).stdout(Stdio::null());
            command
        };

        // The run that finds the memory also warms the caches, and shows why a command fails.
        let report = self.scratch.path().join("peak-kilobytes");
        let mut first = pinned(self.gnu_time.as_os_str());
        first.args(["--format=%M", "--output"]).arg(&report).args(&words);
        let start = Instant::now();
        shell::read(&mut first)?;
        let mut times = Vec::from_iter(Some(start.elapsed()).filter(|&time| time > LONG_RUN));
        let kilobytes: f64 = fs::read_to_string(report)?.trim().parse()?;

        while times.len() < MOST_RUNS && times.iter().sum::<Duration>() < TIME_PER_COMMAND {
            let start = Instant::now();
            let status = pinned(&words[0]).args(&words[1..]).stderr(Stdio::null()).status()?;
            times.push(start.elapsed());
            ensure!(status.success(), "`{command}` failed ({status})");
        }
        times.sort();
        Ok(Cost { seconds: times[times.len() / 2].as_secs_f64(), megabytes: kilobytes * 1024e-6 })
    }

    /// The cost of running `commands` in turn.
    pub fn measure_all(&self, commands: &[String], file: &Path, cores: Cores) -> Result<Cost> {
        commands.iter().try_fold(Cost::default(), |sum, command| {
            let Cost { seconds, megabytes } = self.measure(command, file, cores)?;
            Ok(Cost { seconds: sum.seconds + seconds, megabytes: sum.megabytes.max(megabytes) })
        })
    }

    fn words(&self, command: &str, file: &Path) -> Result<Vec<OsString>> {
        let mut words = command.split(' ');
        let program = match words.next().unwrap_or_default() {
            "irlens" => self.irlens.clone(),
            "dot" => system::program("dot", "graphviz")?,
            word if Llvm::is_program(word) => self.llvm.program(word)?,
            word => word.into(),
        };
        let args = words.map(|word| if word == "%s" { file.into() } else { word.into() });
        Ok(std::iter::once(program.into()).chain(args).collect())
    }
}
