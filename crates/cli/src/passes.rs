//! The function passes of `irlens opt`.

use std::cell::OnceCell;
use std::io::{self, BufWriter, Write};

use anyhow::Result;
use irlens_ir::print::LoneNumbering;
use irlens_ir::{FuncId, Module};

use crate::command::{cycles, sink, uniformity};
use crate::failure::Failure;

/// A pass, under the name that `-passes` knows it by.
pub struct Pass {
    pub name: &'static str,
    pub run: Run,
}

/// What a pass does to each defined function.
#[derive(Clone, Copy)]
pub enum Run {
    /// Reads it, and may write to standard error.
    Print(fn(&Printing, FuncId, &mut dyn Write) -> io::Result<()>),
    /// Edits it.
    Edit(fn(&mut Module, FuncId)),
}

/// What a printing pass reads.
pub struct Printing<'a> {
    pub module: &'a Module,
    lone_numbering: OnceCell<LoneNumbering<'a>>,
}

impl<'a> Printing<'a> {
    /// The numbering of instructions that are printed one at a time, made when first asked for.
    pub fn lone_numbering(&self) -> &LoneNumbering<'a> {
        self.lone_numbering.get_or_init(|| LoneNumbering::of(self.module))
    }
}

/// `opt` always verifies its input, so this pass has nothing left to do.
const VERIFY: Pass = Pass { name: "verify", run: Run::Print(|_, _, _| Ok(())) };

fn known() -> impl Iterator<Item = &'static Pass> {
    [&[VERIFY], cycles::PASSES, uniformity::PASSES, sink::PASSES].into_iter().flatten()
}

/// The passes in a list such as `verify,function(print<cycles>)`.
pub fn parse(pipeline: &str) -> Result<Vec<&'static Pass>> {
    let names =
        pipeline.split(',').map(|name| name.trim_start_matches("function(").trim_end_matches(')'));
    let find = |name| {
        known().find(|pass| pass.name == name).ok_or_else(|| {
            let known: Vec<_> = known().map(|pass| pass.name).collect();
            Failure::Usage(format!("irlens has no pass `{name}`; it has {}", known.join(", ")))
                .into()
        })
    };
    names.filter(|name| !name.is_empty()).map(find).collect()
}

/// Takes each function through all of `passes` before the next, as `opt` does.
pub fn run(passes: &[&Pass], module: &mut Module) -> Result<()> {
    let mut log = BufWriter::with_capacity(1 << 16, io::stderr().lock());
    let runs = |function| passes.iter().map(move |pass| (function, pass.run));
    let mut work = module.functions.keys().flat_map(runs).peekable();
    while work.peek().is_some() {
        // The numbering holds until the next edit.
        let printing = Printing { module, lone_numbering: OnceCell::new() };
        while let Some(&(function, Run::Print(print))) = work.peek() {
            print(&printing, function, &mut log)?;
            work.next();
        }
        if let Some((function, Run::Edit(edit))) = work.next() {
            edit(module, function);
        }
    }
    Ok(log.flush()?)
}
