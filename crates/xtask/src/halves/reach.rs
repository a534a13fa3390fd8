//! Finds the data and the table slots that each half can come to use.
//!
//! Only the linker's relocations tell an address from any other number, and later tools drop them. But
//! those tools move neither data nor slots, so what is found here holds for the finished worker too.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::ops::Range;

use anyhow::{Context, Result, bail, ensure};
use wasm_encoder::SectionId;
use wasmparser::{ExternalKind, KnownCustom, Linking, RelocationType, SymbolInfo};

use super::module::Module;
use super::serves_page;

/// Is in the mangled name of each function that `irlens_ir::deferred` calls through the table.
const DEFERRED: &str = "9irlens_ir5defer14in_second_half";

/// What each half needs.
pub struct Division {
    pub first: Reach,
    /// With what the first half has.
    pub both: Reach,
    /// The slots that the first half calls and the second half fills.
    pub gates: BTreeSet<u32>,
}

/// What some code can come to use.
#[derive(Default)]
pub struct Reach {
    pub slots: BTreeSet<u32>,
    /// As addresses.
    pub data: Vec<Range<usize>>,
}

#[derive(Clone, PartialEq, Eq, Hash)]
enum Item {
    Function(u32),
    Slot(u32),
    Data { addresses: Range<usize>, position: usize },
}

/// Which items of a linked module refer to which.
pub struct References<'a> {
    module: &'a Module<'a>,
    /// What each relocated place refers to, in the order of their positions in the module's bytes.
    targets: Vec<(usize, Item)>,
    deferred: HashSet<u32>,
}

impl<'a> References<'a> {
    pub fn read(module: &'a Module<'a>) -> Result<Self> {
        let symbols = symbols(module)?;
        let slot_of: HashMap<_, _> = module.slots.iter().map(|(&slot, &it)| (it, slot)).collect();
        let mut targets = Vec::new();
        for (name, id) in [("reloc.CODE", SectionId::Code), ("reloc.DATA", SectionId::Data)] {
            let KnownCustom::Reloc(section) = custom(module, name)? else { bail!("bad {name}") };
            let start = module.section(id).start;
            for entry in section.entries() {
                let entry = entry?;
                let target = match (entry.ty, symbols.get(entry.index as usize)) {
                    (RelocationType::TypeIndexLeb, _) => None,
                    (RelocationType::FunctionIndexLeb, Some(&SymbolInfo::Func { index, .. })) => {
                        Some(Item::Function(index))
                    }
                    (_, Some(SymbolInfo::Func { index, .. })) => Some(Item::Slot(slot_of[index])),
                    (_, Some(SymbolInfo::Data { symbol: Some(symbol), .. })) => {
                        // Data that starts as zeros has no segment, and the linker's own marks have no size.
                        let segment = module.segments.get(symbol.index as usize);
                        segment.filter(|_| symbol.size > 0).map(|segment| {
                            let address = segment.address + symbol.offset as usize;
                            let addresses = address..address + symbol.size as usize;
                            let position = segment.position + symbol.offset as usize;
                            Item::Data { addresses, position }
                        })
                    }
                    _ => None,
                };
                targets.extend(target.map(|target| (start + entry.offset as usize, target)));
            }
        }
        targets.sort_by_key(|&(position, _)| position);
        let deferred = symbols.iter().filter_map(|symbol| match *symbol {
            SymbolInfo::Func { index, name, .. } if name?.contains(DEFERRED) => Some(index),
            _ => None,
        });
        Ok(References { module, targets, deferred: deferred.collect() })
    }

    pub fn divide(&self) -> Result<Division> {
        let mut first = self.reach(&self.deferred);
        let is_gate = |slot: &u32| self.deferred.contains(&self.module.slots[slot]);
        let gates: BTreeSet<_> = first.slots.extract_if(.., is_gate).collect();
        ensure!(!gates.is_empty(), "the worker calls no function named like `{DEFERRED}`");
        Ok(Division { first, both: self.reach(&HashSet::new()), gates })
    }

    /// What the page's exports reach without calling the functions in `barred` through the table.
    fn reach(&self, barred: &HashSet<u32>) -> Reach {
        let exports = self.module.exports.iter();
        let exports = exports.filter(|it| it.kind == ExternalKind::Func && serves_page(it.name));
        let mut waiting: Vec<_> = exports.map(|export| Item::Function(export.index)).collect();
        let (mut seen, mut reach) = (HashSet::new(), Reach::default());
        while let Some(item) = waiting.pop() {
            if !seen.insert(item.clone()) {
                continue;
            }
            match item {
                Item::Function(function) => {
                    let body = self.module.body(function);
                    waiting.extend(self.within(body.map_or(0..0, |body| body.range())));
                }
                Item::Slot(slot) => {
                    reach.slots.insert(slot);
                    let function = Some(self.module.slots[&slot]);
                    waiting.extend(function.filter(|it| !barred.contains(it)).map(Item::Function));
                }
                Item::Data { addresses, position } => {
                    waiting.extend(self.within(position..position + addresses.len()));
                    reach.data.push(addresses);
                }
            }
        }
        reach
    }

    /// What these bytes of the module refer to.
    fn within(&self, bytes: Range<usize>) -> impl Iterator<Item = Item> {
        let before = |end| self.targets.partition_point(|&(position, _)| position < end);
        self.targets[before(bytes.start)..before(bytes.end)].iter().map(|(_, item)| item.clone())
    }
}

fn symbols<'a>(module: &Module<'a>) -> Result<Vec<SymbolInfo<'a>>> {
    let KnownCustom::Linking(parts) = custom(module, "linking")? else { bail!("bad linking data") };
    for part in parts {
        if let Linking::SymbolTable(symbols) = part? {
            return Ok(symbols.into_iter().collect::<Result<_, _>>()?);
        }
    }
    bail!("the linked worker has no symbol table")
}

fn custom<'a>(module: &Module<'a>, name: &str) -> Result<KnownCustom<'a>> {
    let missing = || format!("the linked worker has no section `{name}`; see web/worker/build.rs");
    Ok(module.custom.get(name).with_context(missing)?.as_known())
}
