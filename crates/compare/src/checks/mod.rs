//! Runs the checks on one text. Each asks LLVM about all functions at once.

mod exits;
mod printers;
mod ranges;
pub(crate) mod reading;
mod sinking;
mod splits;

use irlens_ir::print::{Numbering, Printer};
use irlens_ir::{FuncId, Module};
use irlens_oracle::Output;

use crate::{Answers, Check, Finding, NoAnswer, Oracle, Outcome, Tool};

/// What to compare.
#[derive(Clone, Debug)]
pub struct Scope {
    /// The checks to make.
    pub checks: Vec<Check>,
    /// The names of the functions to make them on, with or without their `@`; `None` for all.
    pub functions: Option<Vec<String>>,
    /// Whether sinking is tried again behind fences where SimplifyCFG's other steps interfere.
    pub may_fence: bool,
}

impl Scope {
    /// These checks, on every function.
    pub fn new(checks: &[Check]) -> Self {
        Self { checks: checks.to_vec(), functions: None, may_fence: true }
    }

    fn has(&self, check: Check) -> bool {
        self.checks.contains(&check)
    }

    fn has_function(&self, printed: &str) -> bool {
        let spellings = [printed, &printed[1..], printed[1..].trim_matches('"')];
        let is_it = |name: &String| spellings.contains(&name.as_str());
        self.functions.as_ref().is_none_or(|names| names.iter().any(is_it))
    }
}

/// Compares irlens's answers about `text` with `oracle`'s. A check gives no finding for a function
/// that has nothing for it to compare.
pub fn compare(oracle: &dyn Oracle, text: &[u8], scope: &Scope) -> Vec<Finding> {
    let loaded = reading::load(text);
    let (mut findings, is_accepted) = reading::compare(oracle, text, &loaded, scope);
    let (Ok((module, _)), true) = (&loaded, is_accepted) else { return findings };
    let numbering = Numbering::of(module);
    let mut case = Case { oracle, text, module, numbering: &numbering, functions: Vec::new() };
    let chosen = module.functions.keys().filter(|&id| scope.has_function(&case.name(id)));
    case.functions = chosen.collect();
    if case.functions.is_empty() {
        return findings;
    }
    findings.extend(printers::compare(&case, &scope.checks));
    for check in Check::ALL.into_iter().filter(|&check| scope.has(check)) {
        let found = match check {
            Check::Exits => exits::compare(&case),
            Check::ExitCache => exits::compare_after_split(&case),
            Check::Split => splits::compare(&case),
            Check::Sink => sinking::compare(&case, scope.may_fence),
            Check::Ranges => ranges::compare(&case),
            _ => continue,
        };
        findings.extend(found.unwrap_or_else(|outcome| vec![whole(check, outcome)]));
    }
    findings
}

/// A check's findings, or the outcome that kept it from making any.
type Checked = Result<Vec<Finding>, Outcome>;

/// A text that both sides accept.
struct Case<'a> {
    oracle: &'a dyn Oracle,
    text: &'a [u8],
    module: &'a Module,
    numbering: &'a Numbering,
    /// Those to compare.
    functions: Vec<FuncId>,
}

impl Case<'_> {
    fn name(&self, id: FuncId) -> String {
        Printer::new(&self.module.context, self.numbering).global(self.module.functions[id].global)
    }

    /// Names the values of a function of this module, or of an edited copy of it.
    fn printer<'b>(&'b self, module: &'b Module, id: FuncId) -> Printer<'b> {
        Printer::new(&module.context, self.numbering).in_function(&module.functions[id])
    }

    fn finding(&self, check: Check, id: FuncId, outcome: Outcome) -> Finding {
        Finding { function: Some(self.name(id)), ..whole(check, outcome) }
    }

    /// What the probe prints for `requests`, each a mode and its arguments.
    fn probe(&self, requests: &[Vec<String>]) -> Result<String, Outcome> {
        let args = [vec!["batch".to_owned(), "-".to_owned()], requests.join(&";".to_owned())];
        Ok(succeed(self.oracle, Tool::Probe, &args.concat(), self.text)?.stdout)
    }

    /// The requests that make each of the probe's `modes` for the functions to compare.
    fn queries(&self, modes: &[&str]) -> Vec<Vec<String>> {
        let only = if let [only] = self.functions[..] { Some(self.name(only)) } else { None };
        modes
            .iter()
            .map(|&mode| [mode.to_owned()].into_iter().chain(only.clone()).collect())
            .collect()
    }
}

fn whole(check: Check, outcome: Outcome) -> Finding {
    Finding { check, function: None, outcome, fenced: None }
}

/// What a program printed, whether it accepted `text` or not.
fn ask(oracle: &dyn Oracle, tool: Tool, args: &[String], text: &[u8]) -> Result<Output, Outcome> {
    match oracle.ask(tool, args, text) {
        // A shell around the program turns a signal into a status above 128.
        Ok(output) if output.status.is_none_or(|status| status > 128) => {
            Err(Outcome::Crashed(output.stderr))
        }
        Ok(output) => Ok(output),
        Err(NoAnswer::TimedOut(limit)) => {
            Err(Outcome::NotComparable(format!("LLVM was stopped after {limit:?}")))
        }
        Err(NoAnswer::Unavailable(reason)) => Err(Outcome::Skipped(reason)),
    }
}

/// As [`ask`], for a request that irlens has carried out.
fn succeed(
    oracle: &dyn Oracle,
    tool: Tool,
    args: &[String],
    text: &[u8],
) -> Result<Output, Outcome> {
    let output = ask(oracle, tool, args, text)?;
    if output.success() {
        return Ok(output);
    }
    let theirs = format!("refused\n{}", output.stderr);
    Err(Outcome::Different(Answers { ours: "done\n".to_owned(), theirs }))
}

fn printed(module: &Module) -> String {
    String::from_utf8_lossy(&module.to_bytes()).into_owned()
}

/// The words of a line that the probe printed. A space between quotes is part of a name.
fn words(line: &str) -> impl Iterator<Item = &str> {
    let mut is_quoted = false;
    line.split(move |c| {
        is_quoted ^= c == '"';
        c == ' ' && !is_quoted
    })
}

/// The lines of the probe, under the function's name with which each starts, and without it.
fn by_function<'a>(lines: impl Iterator<Item = &'a str>) -> foldhash::HashMap<&'a str, String> {
    let mut groups = foldhash::HashMap::<_, String>::default();
    for line in lines {
        let name = words(line).next().unwrap_or_default();
        groups.entry(name).or_default().extend([line[name.len()..].trim_start(), "\n"]);
    }
    groups
}
