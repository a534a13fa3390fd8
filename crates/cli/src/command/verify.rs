//! `irlens verify`

use irlens_protocol::{Diagnostic, Document, Repair, Tone, Versions, text};
use irlens_view::count;
use serde::Serialize;

use crate::input::{self, Source};
use crate::output;

/// Report every rule that the module breaks
#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    source: Source,
    /// Also print one JSON document
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Report<'a> {
    valid: bool,
    diagnostics: &'a [Diagnostic],
    repairs: Vec<Repair>,
    versions: Option<Versions>,
}

pub fn run(args: Args) -> anyhow::Result<()> {
    let workbench = args.source.open()?;
    let outcome = input::check(&workbench, &args.source.file);
    if args.json {
        output::json(&Report {
            valid: outcome.is_ok(),
            diagnostics: workbench.diagnostics(),
            repairs: workbench.repairs(),
            versions: workbench.versions(),
        })?;
    } else if outcome.is_ok() {
        let functions = count(workbench.module().functions.len(), "function");
        let repaired = if workbench.repairs().is_empty() { "" } else { " once it is repaired" };
        let sentence = text!["The module is valid", repaired, ". It defines ", functions, "."];
        output::document(Document::default().verdict(Tone::Good, None, sentence))?;
    }
    outcome
}
