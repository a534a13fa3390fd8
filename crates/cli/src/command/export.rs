//! `irlens export`

use anyhow::Result;
use irlens_protocol::share::{Format, Order, Scope};
use irlens_protocol::{Document, text};

use crate::choice::one_of;
use crate::input::Input;
use crate::output::{self, Output};
use crate::work::Sight;

/// Write a bug report, a lit test, an opt command or a Compiler Explorer link
#[derive(clap::Args)]
pub struct Args {
    /// What to write
    #[arg(long, value_parser = one_of(&Format::ALL, Format::name))]
    format: Format,
    #[command(flatten)]
    sharing: Sharing,
}

/// What `export` and `link` have in common.
#[derive(clap::Args)]
pub struct Sharing {
    #[command(flatten)]
    pub input: Input,
    #[command(flatten)]
    sight: Sight,
    /// How much to keep: all, only the function, or the least that gives the same verdict
    #[arg(long, default_value = "all", value_parser = one_of(&Scope::ALL, Scope::name))]
    scope: Scope,
    /// The address of the playground that links lead to
    #[arg(long, value_name = "URL", env = "IRLENS_BASE", default_value = "http://127.0.0.1:8080/")]
    base: String,
    /// Print one JSON document
    #[arg(long)]
    pub json: bool,
    #[command(flatten)]
    pub output: Output,
}

pub fn run(args: Args) -> Result<()> {
    args.sharing.write(args.format)
}

impl Sharing {
    pub fn write(self, format: Format) -> Result<()> {
        let order = Order { format, scope: self.scope, base: self.base };
        let export = irlens_view::export(self.sight.work(&self.input)?, &order)?;
        let mut remarks = Document::default();
        for note in &export.notes {
            remarks.note(note);
        }
        if let Some(place) = &export.too_long_for {
            let length = export.content.len();
            remarks.note(text![
                format!("At {length} characters this is too long for {place}. "),
                format!(
                    "Try `--scope function` or `--scope reduced`, or save it with `-o {}`.",
                    export.file_name
                )
            ]);
        }
        output::remark(&remarks);
        let mut content =
            if self.json { output::to_json(&export) } else { export.content.into_bytes() };
        if !content.ends_with(b"\n") {
            content.push(b'\n');
        }
        self.output.bytes(&content)
    }
}
