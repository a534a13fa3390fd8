//! `irlens reduce`

mod keep;
mod llvm;
mod script;

use std::num::NonZeroUsize;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::PathBuf;
use std::sync::mpsc::{self, Sender};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, anyhow};
use indicatif::ProgressBar;
use irlens_ir::Module;
use irlens_transform::reduce::{Candidate, Reducer};
use irlens_view::count;
use rayon::prelude::*;

use self::keep::Keep;
use self::script::Script;
use crate::failure::Failure;
use crate::input::Input;
use crate::output::{self, Output};

/// Print the smallest module found that keeps a property
#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("predicate").args(["keep", "test"]).required(true))]
pub struct Args {
    #[command(flatten)]
    input: Input,
    #[arg(long, value_name = "PROPERTY", help = format!("What to keep: {}", keep::PROPERTIES))]
    keep: Option<Keep>,
    /// The opt to compare with, for differs and crashes
    #[arg(long, value_name = "PROGRAM", conflicts_with = "test")]
    opt: Option<PathBuf>,
    /// Keep what this program exits with 0 for. Its last argument is the file's path
    #[arg(long, value_name = "PROGRAM", conflicts_with = "function")]
    test: Option<PathBuf>,
    /// An argument for the test program, ahead of the path; may be repeated
    #[arg(long, value_name = "ARG", conflicts_with = "keep", allow_hyphen_values = true)]
    test_arg: Vec<String>,
    /// Stop a run of the test program or LLVM after this long, and do not keep its file
    #[arg(long, value_name = "SECONDS", default_value_t = 60, value_parser = clap::value_parser!(u64).range(1..))]
    timeout: u64,
    /// How many runs of the test program or LLVM go on at once [default: one for each core, up to 4]
    #[arg(long, short, value_name = "N")]
    jobs: Option<NonZeroUsize>,
    #[command(flatten)]
    output: Output,
}

/// Looking further ahead than this seldom saves a round.
const MOST_DEFAULT_JOBS: usize = 4;

/// Whether a candidate is kept. An error ends the reduction.
type Predicate = Box<dyn Fn(&Candidate) -> Result<bool> + Send + Sync>;

enum Event {
    Tested(usize),
    Improved(Best),
    Ended(Result<()>),
    Interrupted,
}

struct Best {
    text: Vec<u8>,
    size: String,
}

pub fn run(args: Args) -> Result<()> {
    let scratch = tempfile::tempdir().context("cannot make a temporary folder")?;
    let limit = Duration::from_secs(args.timeout);
    let (module, predicate, absent) = match (&args.keep, &args.test) {
        (Some(keep), _) => {
            let (module, predicate) = keep.prepare(&args.input, args.opt.as_deref(), limit)?;
            (module, predicate, format!("the input does not have the property `{keep}`"))
        }
        (None, test) => {
            let program = test.as_deref().expect("one predicate is required");
            let script = Script::new(program, &args.test_arg, scratch.path(), limit)?;
            let absent = format!("{} does not exit with 0 for the input", program.display());
            let predicate: Predicate = Box::new(move |candidate| script.keeps(candidate));
            (keep::as_written(&args.input, &args.input.open_telling()?)?, predicate, absent)
        }
    };
    let default_jobs = rayon::current_num_threads().min(MOST_DEFAULT_JOBS);
    let is_external = args.keep.as_ref().is_none_or(Keep::needs_llvm);
    let width = if is_external { args.jobs.map_or(default_jobs, usize::from) } else { 1 };
    let reducer = Reducer { width, strands_blocks: args.test.is_some() };

    // The search has a thread of its own, so that a test that hangs cannot hold back the result.
    let (sender, events) = mpsc::channel();
    let interrupts = sender.clone();
    ctrlc::set_handler(move || _ = interrupts.send(Event::Interrupted))?;
    thread::spawn(move || {
        let end = catch_unwind(AssertUnwindSafe(|| search(reducer, &module, &predicate, &sender)));
        _ = sender.send(Event::Ended(end.unwrap_or_else(|_| Err(anyhow!("the reducer crashed")))));
    });

    let (start, progress) = (Instant::now(), ProgressBar::new_spinner());
    let (mut tests, mut best) = (0, None);
    let end = loop {
        match events.recv()? {
            Event::Tested(more) => tests += more,
            Event::Improved(better) => best = Some(better),
            Event::Ended(end) => break end,
            Event::Interrupted => break Err(Failure::Interrupted.into()),
        }
        let size = best.as_ref().map_or("", |best: &Best| &best.size);
        progress.set_message(format!("{size} after {}", count(tests, "test")));
    };
    progress.finish_and_clear();
    let Some(best) = best else {
        return end.and(Err(anyhow!(absent)));
    };
    args.output.bytes(&best.text)?;
    let (tests, seconds) = (count(tests, "test"), start.elapsed().as_secs_f64());
    output::tell(&format!("Reduced to {}, with {tests} in {seconds:.1} s.\n", best.size));
    end
}

fn search(
    reducer: Reducer,
    module: &Module,
    predicate: &Predicate,
    events: &Sender<Event>,
) -> Result<()> {
    let pool =
        rayon::ThreadPoolBuilder::new().num_threads(reducer.width).use_current_thread().build()?;
    let judge = |batch: &[Candidate]| {
        let verdicts = pool.install(|| batch.par_iter().map(predicate).collect::<Result<_>>());
        _ = events.send(Event::Tested(batch.len()));
        verdicts.unwrap_or_else(|error| {
            _ = events.send(Event::Ended(Err(error)));
            vec![false; batch.len()]
        })
    };
    reducer.run(module, judge, |best| {
        let size =
            format!("{} ({} bytes)", count(best.instructions(), "instruction"), best.text.len());
        _ = events.send(Event::Improved(Best { text: best.text.clone(), size }));
    });
    Ok(())
}
