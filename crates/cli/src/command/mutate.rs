//! `irlens mutate`

use anyhow::Result;
use irlens_protocol::split::MutateReport;
use irlens_transform::mutate::Mutator;
use irlens_view::lens::split::{MOST_LISTED_STEPS, WordedStep, list_steps};

use crate::input::Input;
use crate::output::{self, Output};

/// Print a valid mutant, and list its steps on standard error
#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    input: Input,
    /// The same seed gives the same mutant, on any machine
    #[arg(long, value_name = "S", default_value_t = 1)]
    seed: u64,
    /// How many changes to make, up to a million
    #[arg(long, value_name = "N", default_value_t = 5, value_parser = clap::value_parser!(u32).range(..=1_000_000))]
    steps: u32,
    /// Do not list the steps
    #[arg(long, short, conflicts_with = "json")]
    quiet: bool,
    /// Print one JSON document, with the steps and the module
    #[arg(long, conflicts_with = "output")]
    json: bool,
    #[command(flatten)]
    output: Output,
}

pub fn run(args: Args) -> Result<()> {
    let mut workbench = args.input.load()?;
    let first = args.input.function(&workbench)?;
    let functions = args.input.functions(&workbench)?;
    let mut mutator = Mutator::new(args.seed);
    let mut listed = Vec::new();
    for _ in 0..args.steps {
        let function = mutator.choose(&functions).unwrap_or(first);
        let module = workbench.module_mut();
        let step = mutator.step(&mut module.context, &mut module.functions[function]);
        if !args.quiet && listed.len() < MOST_LISTED_STEPS {
            listed.push(WordedStep::new(&workbench.subject(function), &step));
        }
    }
    let module = workbench.module();
    if args.json {
        let steps = listed.iter().map(WordedStep::report).collect();
        let module = String::from_utf8_lossy(&module.to_bytes()).into();
        return output::json(&MutateReport {
            steps,
            unlisted: args.steps as usize - listed.len(),
            module,
        });
    }
    if !listed.is_empty() {
        output::remark(&list_steps(&listed, args.steps as usize, functions.len() > 1));
    }
    args.output.module(module)
}
