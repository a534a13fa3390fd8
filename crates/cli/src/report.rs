//! What the commands that analyse each function share.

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
    pub fn print<T: Serialize + Send>(
        &self,
        workbench: &Workbench,
        basis: Basis,
        report: impl Fn(&Subject) -> T + Sync,
        document: impl Fn(&Subject) -> Document + Sync,
    ) -> Result<()> {
        if self.json {
            let named = |subject: &Subject| subject.report(basis, report(subject));
            output::json(&Report { functions: self.each(workbench, named)? })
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
        let functions = self.input.functions(workbench)?;
        // Functions differ in size by thousands of times, so each is a task of its own.
        Ok(functions
            .into_par_iter()
            .with_max_len(1)
            .map(|function| answer(&workbench.subject(function)))
            .collect())
    }
}
