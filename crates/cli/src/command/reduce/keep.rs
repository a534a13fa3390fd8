//! The properties of `--keep`, and the predicates that they stand for.

use std::fmt;
use std::path::Path;
use std::str::FromStr;
use std::time::Duration;

use anyhow::{Context, Result};
use irlens_compare::{Check, Live, Scope};
use irlens_ir::{FuncId, Module};
use irlens_transform::reduce::Property;
use irlens_transform::sink::Refusal;
use irlens_view::Workbench;

use super::Predicate;
use super::llvm::Trouble;
use crate::input::{self, Input};

/// `KIND` or `KIND=ARGUMENT`.
#[derive(Clone)]
pub struct Keep {
    spelling: String,
    kind: Kind,
}

#[derive(Clone)]
enum Kind {
    Plain(Property),
    /// These two name a value, which only the input can resolve.
    Divergent(String),
    MissedCompare(String),
    /// What one of these checks finds of a real LLVM.
    Llvm(Trouble, Vec<Check>),
}

impl FromStr for Keep {
    type Err = String;

    fn from_str(spelling: &str) -> Result<Self, String> {
        let (name, argument) =
            spelling.split_once('=').map_or((spelling, None), |(name, it)| (name, Some(it)));
        let kind = match (name, argument) {
            ("sink-rule", Some(rule)) if Refusal::RULES.contains(&rule) => {
                Kind::Plain(Property::SinkRule(rule.to_owned()))
            }
            ("sink-rule", _) => return Err(format!("the rules are {}", Refusal::RULES.join(", "))),
            ("sinks", None) => Kind::Plain(Property::Sinks),
            ("irreducible", None) => Kind::Plain(Property::Irreducible),
            ("divergent", None) => Kind::Plain(Property::Divergent { name: None, like: None }),
            ("divergent", Some(value)) => Kind::Divergent(value.to_owned()),
            ("missed-compare", None) => Kind::Plain(Property::MissedCompare(None)),
            ("missed-compare", Some(value)) => Kind::MissedCompare(value.to_owned()),
            ("verifier-rule", Some(rule)) => Kind::Plain(Property::VerifierRule(rule.to_owned())),
            ("differs", check) => Kind::Llvm(Trouble::Differs, checks(check)?),
            ("crashes", check) => Kind::Llvm(Trouble::Crashes, checks(check)?),
            _ => return Err(format!("the properties are {PROPERTIES}")),
        };
        Ok(Self { spelling: spelling.to_owned(), kind })
    }
}

/// The check with this name, or else all.
fn checks(name: Option<&str>) -> Result<Vec<Check>, String> {
    let mut checks = Check::ALL.to_vec();
    checks.retain(|check| name.is_none_or(|name| check.name() == name));
    if checks.is_empty() {
        return Err(format!("the checks are {}", Check::ALL.map(Check::name).join(", ")));
    }
    Ok(checks)
}

pub const PROPERTIES: &str = "sink-rule=RULE, sinks, irreducible, divergent[=VALUE], \
    missed-compare[=VALUE], verifier-rule=RULE, differs[=CHECK], crashes[=CHECK]";

impl fmt::Display for Keep {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.spelling)
    }
}

impl Keep {
    pub fn needs_llvm(&self) -> bool {
        matches!(self.kind, Kind::Llvm(..))
    }

    /// The module to start from, and the predicate.
    pub fn prepare(
        &self,
        input: &Input,
        opt: Option<&Path>,
        limit: Duration,
    ) -> Result<(Module, Predicate)> {
        let (module, function, property) = match &self.kind {
            Kind::Llvm(trouble, checks) => {
                let (workbench, llvm) = (input.open_telling()?, Live::find(opt, limit)?);
                let module = as_written(input, &workbench)?;
                let function = chosen(input, &workbench)?;
                let functions = function.map(|it| vec![workbench.subject(it).function_name()]);
                let scope = Scope { functions, ..Scope::new(checks) };
                let predicate = trouble.predicate(llvm, &module.to_bytes(), scope);
                return Ok((module, predicate));
            }
            Kind::Plain(property @ Property::VerifierRule(_)) => {
                (as_written(input, &input.open_telling()?)?, None, property.clone())
            }
            Kind::Plain(property) => {
                let workbench = input.load()?;
                let function = chosen(input, &workbench)?;
                (workbench.into_module(), function, property.clone())
            }
            Kind::Divergent(value) => {
                let (module, function, name) = named_value(input, value)?;
                let body = &module.functions[function];
                let property = Property::divergence_of(&module.context, body, name);
                (module, Some(function), property)
            }
            Kind::MissedCompare(value) => {
                let (module, function, name) = named_value(input, value)?;
                (module, Some(function), Property::MissedCompare(Some(name)))
            }
        };
        Ok(within(module, function, property))
    }
}

/// The module as it is written, whatever the verifier says of it.
pub fn as_written(input: &Input, workbench: &Workbench) -> Result<Module> {
    let source = &input.source;
    let parsed = irlens_text::parse(workbench.repaired_text(), &input::options(&source.file));
    if !parsed.errors.is_empty() {
        input::check(workbench, &source.file)?;
    }
    Ok(parsed.module)
}

fn chosen(input: &Input, workbench: &Workbench) -> Result<Option<FuncId>> {
    input.function.as_ref().map(|_| input.function(workbench)).transpose()
}

/// Where to start from, and the predicate that `property` holds in `function`, or else anywhere.
fn within(mut module: Module, function: Option<FuncId>, property: Property) -> (Module, Predicate) {
    // A number would not outlast the globals before it.
    let name = function.map(|function| {
        let context = &mut module.context;
        let name = &mut context.globals[module.functions[function].global].name;
        let name = *name.get_or_insert_with(|| context.symbols.intern(b"reduced.function"));
        context[name].to_vec()
    });
    let module = property.narrow(module, name.as_deref());
    (module, Box::new(move |candidate| Ok(property.holds(candidate, name.as_deref()))))
}

/// Finds `value` in the chosen function, or else in the first that has it. A numbered one gets a
/// name, as numbers shift.
fn named_value(input: &Input, value: &str) -> Result<(Module, FuncId, Vec<u8>)> {
    let workbench = input.load()?;
    let find = |function| Some((function, workbench.subject(function).find_value(value)?));
    let found = input.functions(&workbench)?.into_iter().find_map(find);
    let (function, found) = found.with_context(|| format!("there is no value `{value}`"))?;
    let mut module = workbench.into_module();
    let (context, body) = (&mut module.context, &mut module.functions[function]);
    if body.name(found).is_none() {
        let name = format!("v{}", value.trim_start_matches('%'));
        body.set_name(&mut context.symbols, found, name.as_bytes());
    }
    let name = context.name(body.name(found)).to_vec();
    Ok((module, function, name))
}
