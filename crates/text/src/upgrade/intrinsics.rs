//! Declares the intrinsics that are only called, and replaces outdated declarations.
//!
//! New declarations come last, in the order in which LLVM creates them, which is why calls are
//! visited in the order of its use lists.

use foldhash::{HashMap, HashSet};
use irlens_ir::intrinsics::Intrinsic;
use irlens_ir::{ConstId, FuncId, GlobalId, InstId, Module, Symbol};

use super::declarations::{Declarations, Instance, identify};
use super::rewriter::Rewriter;
use super::rules::{Old, Plan, Replacement, Timing};
use crate::{ParseError, SourceMap, Span};

pub(super) fn run(
    module: &mut Module,
    source: &mut SourceMap,
    undeclared: &[(GlobalId, Span)],
) -> Vec<ParseError> {
    let declarations = Declarations::new(&module.context, &reserved_globals(module));
    let mut upgrade = Upgrade { module, source, declarations, errors: Vec::new() };
    upgrade.declare_all(undeclared);
    upgrade.replace_outdated();
    upgrade.errors
}

fn reserved_globals(module: &Module) -> Vec<GlobalId> {
    let context = &module.context;
    let reserved =
        context.live_globals().filter(|(_, it)| context.name(it.name).starts_with(b"llvm."));
    reserved.map(|(id, _)| id).collect()
}

type Site = (FuncId, InstId);

struct Upgrade<'a> {
    module: &'a mut Module,
    source: &'a mut SourceMap,
    declarations: Declarations,
    errors: Vec<ParseError>,
}

impl Upgrade<'_> {
    fn declare_all(&mut self, undeclared: &[(GlobalId, Span)]) {
        let context = &self.module.context;
        let mut undeclared = undeclared.to_vec();
        undeclared.sort_by_key(|&(id, _)| context.name(context[id].name));
        let mut uses = find_uses(self.module, undeclared.iter().map(|&(id, _)| id));
        for (placeholder, span) in undeclared {
            let name = self.module.context[placeholder].name.unwrap_or(Symbol::EMPTY);
            let uses = uses.remove(&placeholder).unwrap_or_default();
            if uses.address_taken {
                let message =
                    format!("{} is not declared, so it can only be called", self.quote(name));
                self.errors.push(ParseError::new(span, "intrinsic-address", message));
            }
            for site in uses.calls.into_iter().rev() {
                self.declare_for(site, name);
            }
        }
    }

    /// Gives one call of the undeclared `name` a callee, whose type is that of the call.
    fn declare_for(&mut self, site @ (func, inst): Site, name: Symbol) {
        let context = &mut self.module.context;
        let ty = self.module.functions[func][inst].op.call().expect("it is a call").signature;
        let text = context[name].to_vec();
        let intrinsic = Intrinsic::lookup(&text);
        let instance = intrinsic.and_then(|intrinsic| Instance::with_type(context, intrinsic, ty));
        let callee = match instance {
            Some(instance) => self.declarations.of(context, &instance),
            None => match (Old { name: &text, ty, intrinsic, instance }).plan(context) {
                Some(Plan::Replace(replacement)) => {
                    self.declare_successor(&replacement);
                    return self.rewrite(site, name, &replacement);
                }
                Some(Plan::Tolerate) => Some(self.declarations.named(context, name, ty)),
                None => None,
            },
        };
        match (callee, intrinsic) {
            (Some(callee), _) => self.rewriter(site, name, None).redirect(callee),
            (None, Some(intrinsic)) => {
                let message = format!("this call does not have the type of `{}`", intrinsic.name());
                self.report(site, "intrinsic-signature", message);
            }
            (None, None) => {
                let message = format!("LLVM 22 has no intrinsic {}", self.quote(name));
                self.report(site, "unknown-intrinsic", message);
            }
        }
    }

    fn replace_outdated(&mut self) {
        let outdated: Vec<_> = reserved_globals(self.module)
            .into_iter()
            .filter_map(|global| Some((global, self.examine(global)?)))
            .collect();
        let mut uses = find_uses(self.module, outdated.iter().map(|&(global, _)| global));
        let mut removed = HashSet::default();
        for (global, replacement) in outdated {
            let uses = uses.remove(&global).unwrap_or_default();
            if self.replace(global, &replacement, uses) {
                removed.insert(global);
            }
        }
        if !removed.is_empty() {
            self.module.context.global_order.retain(|global| !removed.contains(global));
        }
    }

    /// Identifies `global`, and says what replaces it if it is an outdated declaration.
    fn examine(&mut self, global: GlobalId) -> Option<Replacement> {
        let context = &mut self.module.context;
        let instance = identify(context, global);
        let declared = &context[global];
        let intrinsic = declared.prototype().filter(|it| it.body.is_none())?.intrinsic;
        let (name, ty) = (context.name(declared.name).to_vec(), declared.value_type);
        match (Old { name: &name, ty, intrinsic, instance }).plan(context)? {
            Plan::Replace(replacement) => Some(replacement),
            Plan::Tolerate => {
                context[global].prototype_mut()?.intrinsic = None;
                None
            }
        }
    }

    /// Rewrites the calls of `old`, and says whether it is to be removed.
    fn replace(&mut self, old: GlobalId, replacement: &Replacement, uses: Uses) -> bool {
        // The verifier will refuse the address, and needs the declaration for that.
        if uses.address_taken {
            return false;
        }
        let name = self.module.context[old].name.unwrap_or(Symbol::EMPTY);
        if replacement.timing != Timing::Remangled {
            self.declarations.release(&self.module.context, old);
        }
        let successor = self.declare_successor(replacement);
        if successor == Some(old) {
            return false;
        }
        if let Some(successor) = successor {
            self.source.globals[successor] = self.source.globals[old];
        }
        if replacement.timing == Timing::Remangled {
            let context = &mut self.module.context;
            self.declarations.release(context, old);
            let convention = context[old].prototype().map(|old| old.convention).unwrap_or_default();
            if let Some(new) = successor.and_then(|new| context[new].prototype_mut()) {
                new.convention = convention;
            }
        }
        // LLVM lists the newest use first, but reverses those that came before the declaration.
        let (before, after) = uses.calls.split_at(uses.calls_before_declaration);
        for &site in after.iter().rev().chain(before) {
            self.rewrite(site, name, replacement);
        }
        true
    }

    fn declare_successor(&mut self, replacement: &Replacement) -> Option<GlobalId> {
        let successor =
            replacement.successor.as_ref().filter(|_| replacement.timing != Timing::Lazy);
        self.declarations.of(&mut self.module.context, successor?)
    }

    fn rewrite(&mut self, site @ (func, inst): Site, name: Symbol, replacement: &Replacement) {
        let first_new = self.module.functions[func].inst_ids().len();
        let mut rewriter = self.rewriter(site, name, replacement.successor.as_ref());
        let outcome = (replacement.rewrite)(&mut rewriter);
        if let Some(record) = rewriter.record {
            self.source.bodies[func].records[record] = self.source.bodies[func].insts[inst];
        }
        for new in first_new..self.module.functions[func].inst_ids().len() {
            self.source.bodies[func].insts[InstId::at(new)] = self.source.bodies[func].insts[inst];
        }
        if let Err(fault) = outcome {
            let message =
                format!("this call of the old {} cannot be upgraded: {fault}", self.quote(name));
            self.report(site, "intrinsic-upgrade", message);
        }
    }

    fn rewriter<'a>(
        &'a mut self,
        (func, old): Site,
        old_name: Symbol,
        successor: Option<&'a Instance>,
    ) -> Rewriter<'a> {
        let (context, function) = (&mut self.module.context, &mut self.module.functions[func]);
        let declarations = &mut self.declarations;
        Rewriter { context, function, declarations, old, old_name, successor, record: None }
    }

    fn quote(&self, name: Symbol) -> String {
        format!("`@{}`", self.module.context[name].escape_ascii())
    }

    fn report(&mut self, (func, inst): Site, rule: &'static str, message: String) {
        self.errors.push(ParseError::new(self.source.bodies[func].insts[inst], rule, message));
    }
}

/// How a module uses one function.
#[derive(Default)]
struct Uses {
    /// In the order of the text.
    calls: Vec<Site>,
    calls_before_declaration: usize,
    /// Whether it is used other than as a callee.
    address_taken: bool,
}

/// One pass over the module, or none if there are no `globals`, since constants list no uses.
fn find_uses(
    module: &mut Module,
    globals: impl Iterator<Item = GlobalId>,
) -> HashMap<GlobalId, Uses> {
    let Module { context, functions } = module;
    let addresses: HashMap<ConstId, GlobalId> =
        globals.map(|id| (context.address_of(id), id)).collect();
    let mut found = HashMap::<GlobalId, Uses>::default();
    if addresses.is_empty() {
        return found;
    }
    let mut other_uses: Vec<ConstId> = Vec::new();
    for (id, global) in context.live_globals() {
        if let Some(uses) = found.get_mut(&id) {
            uses.calls_before_declaration = uses.calls.len();
        }
        other_uses.extend(global.operands());
        let Some(func) = global.prototype().and_then(|prototype| prototype.body) else { continue };
        let function = &functions[func];
        for inst in function.all_insts() {
            let mut operands = function.operands(inst);
            let callee = function[inst].op.call().and_then(|_| operands.next_back()?.as_const());
            if let Some(&callee) = callee.and_then(|callee| addresses.get(&callee)) {
                found.entry(callee).or_default().calls.push((func, inst));
            }
            let constants = operands.filter_map(|operand| operand.as_const());
            other_uses.extend(constants.filter(|constant| addresses.contains_key(constant)));
        }
    }
    let members = context.constants.iter().flat_map(|(_, constant)| constant.operands());
    for constant in
        other_uses.into_iter().chain(members.copied()).chain(context.metadata.constants())
    {
        if let Some(&global) = addresses.get(&constant) {
            found.entry(global).or_default().address_taken = true;
        }
    }
    found
}
