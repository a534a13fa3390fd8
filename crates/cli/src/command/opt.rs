//! `irlens opt`

use std::ffi::OsString;
use std::path::PathBuf;

use irlens_view::{Options, Workbench};

use crate::output::Output;
use crate::processor::Processor;
use crate::{input, passes};

/// Stand in for LLVM's `opt`, with its flags and its output
#[derive(clap::Args)]
#[command(
    args_override_self = true,
    after_help = "As with opt, long flags may have one dash: -passes=verify."
)]
pub struct Args {
    /// The LLVM IR to read, or - for standard input
    #[arg(default_value = "-")]
    file: PathBuf,
    /// Write text, which is all that irlens writes
    #[arg(short = 'S', alias = "S")]
    text: bool,
    /// The passes to run, separated by commas
    #[arg(long, short, default_value = "", hide_default_value = true)]
    passes: String,
    /// Do not write the module
    #[arg(long)]
    disable_output: bool,
    /// Replace the module's target triple
    #[arg(long, value_name = "TRIPLE")]
    mtriple: Option<String>,
    #[command(flatten)]
    processor: Processor,
    #[command(flatten)]
    output: Output,
}

pub fn run(args: Args) -> anyhow::Result<()> {
    let passes = passes::parse(&args.passes)?;
    let options =
        Options { triple: args.mtriple, drops_phi_flags: true, ..input::options(&args.file) };
    let workbench = Workbench::load(input::read(&args.file)?, &options);
    input::check(&workbench, &args.file)?;
    let mut module = workbench.into_module();
    args.processor.apply(&mut module.context);
    passes::run(&passes, &mut module)?;
    if !args.disable_output {
        args.output.module(&module)?;
    }
    // The process is about to end, and freeing a large module takes a while.
    std::mem::forget(module);
    Ok(())
}

/// Gives a second dash to the long flags that follow `irlens opt`.
pub fn double_dashes(arguments: impl Iterator<Item = OsString>) -> Vec<OsString> {
    let mut arguments: Vec<_> = arguments.collect();
    if let [_, command, flags @ ..] = &mut arguments[..]
        && command == "opt"
    {
        for flag in flags.iter_mut().take_while(|flag| *flag != "--") {
            if let [b'-', b'a'..=b'z', b'a'..=b'z', ..] = flag.as_encoded_bytes() {
                *flag = OsString::from_iter(["-".as_ref(), flag.as_os_str()]);
            }
        }
    }
    arguments
}
