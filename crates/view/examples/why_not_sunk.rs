//! Says why sinking stops at each join: `cargo run --example why_not_sunk FILE`.

use std::error::Error;
use std::{env, fs};

use irlens_view::lens::sink::Explainer;
use irlens_view::{Options, Workbench};

fn main() -> Result<(), Box<dyn Error>> {
    let file = env::args_os().nth(1).ok_or("give a file of LLVM IR")?;
    let workbench = Workbench::load(fs::read(file)?, &Options::default());
    for diagnostic in workbench.diagnostics() {
        eprintln!("{}", diagnostic.message);
    }

    let explainer = Explainer::new(false);
    for function in workbench.module().functions.keys().filter(|&it| workbench.is_valid(it)) {
        let subject = workbench.subject(function);
        let (report, _summary) = explainer.report(&subject);
        for join in report.joins {
            if let Some(refusal) = join.rows.into_iter().find_map(|row| row.refusal) {
                println!("{} {}: {}", subject.function_name(), join.block, refusal.reason);
            }
        }
    }
    Ok(())
}
