//! Where cases come from.

use irlens_generate::Family;
use irlens_ir::print::{Numbering, Printer};
use irlens_ir::{FuncId, Global, Module};
use irlens_transform::mutate::Mutator;

use crate::checks::reading::load;
use crate::{Check, Scope};

/// Enough cases that starting LLVM takes a small part of its time.
const BATCH: usize = 250;

const MOST_MUTATIONS: u64 = 12;

/// A generator, or a module to mutate.
pub struct Source(Kind);

enum Kind {
    Generated(Family),
    Mutated { module: Box<Module>, can_be_copied: bool },
}

impl Source {
    /// All generators.
    pub fn generators() -> Vec<Self> {
        Family::ALL.map(|family| Self(Kind::Generated(family))).into()
    }

    /// The mutants of the functions of `text`, or why there are none.
    pub fn mutants(text: &[u8]) -> Result<Self, String> {
        let (module, _) = load(text).map_err(|(_, message)| message)?;
        module.functions.keys().next().ok_or("it defines no function")?;
        // A subprogram or the address of a block belongs to one function.
        let mut doubled = module.clone();
        module.functions.keys().for_each(|id| _ = add_copy(&mut doubled, &module, id));
        let can_be_copied = irlens_verify::verify_module(&doubled).is_empty();
        Ok(Self(Kind::Mutated { module: Box::new(module), can_be_copied }))
    }

    pub(super) fn batch_size(&self) -> usize {
        match &self.0 {
            Kind::Mutated { module, can_be_copied: false } => module.functions.len().min(BATCH),
            _ => BATCH,
        }
    }

    /// Those of the `wanted` checks that its cases are made for.
    pub(super) fn checks(&self, wanted: &[Check]) -> Vec<Check> {
        use Check::*;
        let own: &[_] = match self.0 {
            Kind::Generated(Family::Joins) => &[Verify, Print, Sink],
            Kind::Generated(Family::Kernels) => {
                &[Verify, DomTree, PostDomTree, Loops, Cycles, Uniformity, Exits, ExitCache]
            }
            Kind::Generated(Family::Pads) => &[Verify, Print, PostDomTree, Cycles, Split],
            Kind::Generated(Family::Ranges) => &[Verify, Print, Ranges],
            Kind::Mutated { .. } => &Check::ALL,
        };
        own.iter().copied().filter(|check| wanted.contains(check)).collect()
    }

    /// Generated joins have their own fences.
    pub(super) fn scope(&self, checks: &[Check]) -> Scope {
        Scope { may_fence: matches!(self.0, Kind::Mutated { .. }), ..Scope::new(checks) }
    }

    /// A module that holds the cases of `seeds`, and the name of each case's function.
    pub(super) fn module(&self, seeds: &[u64]) -> (String, Vec<String>) {
        match &self.0 {
            Kind::Generated(family) => (
                family.module(seeds),
                (0..seeds.len()).map(|number| format!("@f{number}")).collect(),
            ),
            Kind::Mutated { module, .. } => mutants(module, seeds),
        }
    }
}

/// Consecutive seeds take the functions in turn: first the originals, and then copies.
fn mutants(original: &Module, seeds: &[u64]) -> (String, Vec<String>) {
    let (mut module, count) = (original.clone(), original.functions.len());
    let mut globals = Vec::new();
    for (turn, &seed) in seeds.iter().enumerate() {
        let chosen = FuncId::at((seed % count as u64) as usize);
        let id = if turn < count { chosen } else { add_copy(&mut module, original, chosen) };
        let mut mutator = Mutator::new(seed);
        for _ in 0..=seed / count as u64 % MOST_MUTATIONS {
            mutator.step(&mut module.context, &mut module.functions[id]);
        }
        globals.push(module.functions[id].global);
    }
    let numbering = Numbering::of(&module);
    let printer = Printer::new(&module.context, &numbering);
    let names = globals.into_iter().map(|global| printer.global(global)).collect();
    (String::from_utf8_lossy(&module.to_bytes()).into_owned(), names)
}

/// Adds a copy of a function of `original` to `module`, which began as a copy of that.
fn add_copy(module: &mut Module, original: &Module, id: FuncId) -> FuncId {
    let (context, copy) = (&mut module.context, module.functions.next_key());
    let mut body = original.functions[id].clone();
    let name = Some(context.symbols.intern(format!("irlens.copy{}", copy.index()).as_bytes()));
    let mut global = Global { name, ..context[body.global].clone() };
    global.prototype_mut().expect("it has a body").body = Some(copy);
    body.global = context.add_global(global);
    module.functions.push(body)
}
