//! What the commands that analyse each function share.

use std::cmp::Reverse;

use anyhow::Result;
use irlens_protocol::{Document, Report};
use irlens_view::{Basis, Subject, Workbench};
use rayon::prelude::*;
use serde::Serialize;

use crate::input::Input;
use crate::output;
use crate::printout::Printout;

#[derive(clap::Args)]
pub struct Analysis {
    #[command(flatten)]
    pub input: Input,
    /// Print one JSON document
    #[arg(long)]
    pub json: bool,
}

impl Analysis {
    /// Prints each chosen function's `report` for `--json`, and otherwise its `document`.
    pub fn print<T: Serialize>(
        &self,
        workbench: &Workbench,
        basis: Basis,
        report: impl Fn(&Subject) -> T + Sync,
        document: impl Fn(&Subject) -> Document + Sync,
    ) -> Result<()> {
        if self.json {
            let entry = |it: &Subject| {
                output::to_json(&Report { functions: vec![it.report(basis, report(it))] })
            };
            output::print(&merge_reports(&self.each(workbench, entry)?))
        } else {
            let render = |it: &Subject| Printout::of(&it.qualified(basis, document(it)));
            let printout = Printout::join(&self.each(workbench, render)?);
            if printout.is_empty() {
                output::tell("note: there is nothing to list\n");
            }
            printout.print()
        }
    }

    /// The answer for each chosen function, in order. They are worked out in parallel.
    pub fn each<T: Send>(
        &self,
        workbench: &Workbench,
        answer: impl Fn(&Subject) -> T + Sync,
    ) -> Result<Vec<T>> {
        let mut functions = self.input.functions(workbench)?;
        // Functions differ in size by thousands of times, and a large one must not be left for last.
        functions.sort_by_key(|&id| Reverse(workbench.module().functions[id].inst_ids().len()));
        let numbered = |function| (function, answer(&workbench.subject(function)));
        let mut answers: Vec<_> = functions.into_iter().par_bridge().map(numbered).collect();
        answers.sort_unstable_by_key(|&(function, _)| function);
        Ok(answers.into_iter().map(|(_, answer)| answer).collect())
    }
}

/// One report from the JSON of several, which could thus be written on all cores.
fn merge_reports(reports: &[Vec<u8>]) -> Vec<u8> {
    const OPEN: &[u8] = b"{\n  \"functions\": [";
    const CLOSE: &[u8] = b"\n  ]\n}\n";
    if reports.is_empty() {
        return output::to_json(&Report::<()> { functions: Vec::new() });
    }
    let entries: Vec<_> =
        reports.iter().map(|json| &json[OPEN.len()..json.len() - CLOSE.len()]).collect();
    [OPEN, &entries.join(&b','), CLOSE].concat()
}
