//! Writes the two halves.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::convert::Infallible;
use std::hash::{DefaultHasher, Hash, Hasher};

use anyhow::{Context, Result};
use wasm_encoder::reencode::{self, Reencode, RoundtripReencoder};
use wasm_encoder::{
    CodeSection, ConstExpr, DataSection, ElementSection, Elements, EntityType, ExportKind,
    ExportSection, Function, FunctionSection, ImportSection, MemoryType, RawSection, SectionId,
};
use wasmparser::{Export, ExternalKind, Operator};

use super::module::Module;
use super::reach::{Division, Reach};
use super::serves_page;

/// The worker's export that returns once the second half is in place.
const FETCH: &str = "fetch_second_half";
/// The name under which `web/browser/worker.ts` hands the first half's exports to the second.
const FIRST: &str = "first";

/// The first and the second half of `module`.
pub fn halves(module: &Module, division: &Division) -> Result<[Vec<u8>; 2]> {
    let exports: Vec<_> = module.exports.iter().filter(|it| serves_page(it.name)).collect();
    let exported = exports.iter().filter(|it| it.kind == ExternalKind::Func).map(|it| it.index);
    let slots = |slots: &mut dyn Iterator<Item = &u32>| -> BTreeMap<u32, u32> {
        slots.filter_map(|slot| Some((*slot, *module.slots.get(slot)?))).collect()
    };
    let first_slots = slots(&mut division.first.slots.iter());
    let second_slots = slots(&mut division.both.slots.difference(&division.first.slots));

    let roots = (0..module.imported()).chain(exported).chain(first_slots.values().copied());
    let first = called(module, roots, &BTreeSet::new())?;
    let second = called(module, second_slots.values().copied(), &first)?;
    let shared: Vec<_> = second.intersection(&first).copied().collect();
    let mut hasher = DefaultHasher::new();
    module.bytes.hash(&mut hasher);
    let cut = Cut { module, division, shared, memory: format!("memory {:x}", hasher.finish()) };
    Ok([
        cut.first(&first, first_slots, &exports)?,
        cut.second(second.difference(&first).copied().collect(), &second_slots)?,
    ])
}

/// `roots` and all that they call directly. What the functions in `opaque` call is not looked at.
fn called(
    module: &Module,
    roots: impl Iterator<Item = u32>,
    opaque: &BTreeSet<u32>,
) -> Result<BTreeSet<u32>> {
    let (mut waiting, mut found): (Vec<_>, _) = (roots.collect(), BTreeSet::new());
    while let Some(function) = waiting.pop() {
        if found.insert(function)
            && !opaque.contains(&function)
            && let Some(body) = module.body(function)
        {
            for operator in body.get_operators_reader()? {
                if let Operator::Call { function_index } = operator? {
                    waiting.push(function_index);
                }
            }
        }
    }
    Ok(found)
}

struct Cut<'a> {
    module: &'a Module<'a>,
    division: &'a Division,
    /// The functions of the first half that the second one calls. Each is exported as its index here.
    shared: Vec<u32>,
    /// The memory's name. It holds a hash, so that the halves of two builds do not link.
    memory: String,
}

impl Cut<'_> {
    fn first(
        &self,
        functions: &BTreeSet<u32>,
        slots: BTreeMap<u32, u32>,
        exports: &[&Export],
    ) -> Result<Vec<u8>> {
        let module = self.module;
        let mut numbers = Numbers(functions.iter().copied().zip(0..).collect());
        let own = functions.range(module.imported()..).copied();
        let (mut types, mut code) = numbers.functions(module, own)?;
        let mut slots = numbers.slots(&slots);

        let fetch = exports.iter().find(|export| export.name == FETCH);
        let fetch = numbers.0[&fetch.with_context(|| format!("`{FETCH}` is not exported"))?.index];
        for &gate in &self.division.gates {
            let ty = module.functions[module.slots[&gate] as usize];
            slots.insert(gate, module.imported() + code.len());
            types.function(ty);
            code.function(&self.stub(gate, ty, fetch));
        }

        let mut exported = ExportSection::new();
        for &&export in exports {
            numbers.parse_export(&mut exported, export)?;
        }
        for (name, function) in self.shared.iter().enumerate() {
            exported.export(&name.to_string(), ExportKind::Func, numbers.0[function]);
        }
        for table in 0..module.tables.len() as u32 {
            exported.export(&format!("table {table}"), ExportKind::Table, table);
        }
        for global in 0..module.globals.len() as u32 {
            exported.export(&format!("global {global}"), ExportKind::Global, global);
        }
        exported.export(&self.memory, ExportKind::Memory, 0);

        let mut data = DataSection::new();
        add_data(&mut data, 0, &self.memory_of(&self.division.first));

        let mut half = wasm_encoder::Module::new();
        half.section(&self.copy(SectionId::Type)).section(&self.copy(SectionId::Import));
        half.section(&types).section(&self.copy(SectionId::Table));
        half.section(&self.copy(SectionId::Memory)).section(&self.copy(SectionId::Global));
        half.section(&exported).section(&elements(&slots)).section(&code).section(&data);
        Ok(half.finish())
    }

    fn second(&self, functions: Vec<u32>, slots: &BTreeMap<u32, u32>) -> Result<Vec<u8>> {
        let module = self.module;
        let mut imports = ImportSection::new();
        for (name, &function) in self.shared.iter().enumerate() {
            let ty = EntityType::Function(module.functions[function as usize]);
            imports.import(FIRST, &name.to_string(), ty);
        }
        for (table, &ty) in module.tables.iter().enumerate() {
            imports.import(FIRST, &format!("table {table}"), RoundtripReencoder.table_type(ty)?);
        }
        for (global, &ty) in module.globals.iter().enumerate() {
            imports.import(FIRST, &format!("global {global}"), RoundtripReencoder.global_type(ty)?);
        }
        let (memory64, shared) = (false, false);
        let any = MemoryType { minimum: 0, maximum: None, memory64, shared, page_size_log2: None };
        imports.import(FIRST, &self.memory, any);

        let mut numbers = Numbers(self.shared.iter().chain(&functions).copied().zip(0..).collect());
        let (types, code) = numbers.functions(module, functions.into_iter())?;

        // The first half may have written to its own bytes by now.
        let [first, both] =
            [&self.division.first, &self.division.both].map(|reach| self.memory_of(reach));
        let (mut data, mut address) = (DataSection::new(), 0);
        for run in first.chunk_by(|a, b| a.is_some() == b.is_some()) {
            if run[0].is_none() {
                add_data(&mut data, address, &both[address..][..run.len()]);
            }
            address += run.len();
        }

        let mut half = wasm_encoder::Module::new();
        half.section(&self.copy(SectionId::Type)).section(&imports).section(&types);
        half.section(&elements(&numbers.slots(slots))).section(&code).section(&data);
        Ok(half.finish())
    }

    /// Fetches the second half, and passes the call on to the function that has then taken its `slot`.
    fn stub(&self, slot: u32, ty: u32, fetch: u32) -> Function {
        let mut stub = Function::new([]);
        let mut body = stub.instructions();
        body.call(fetch);
        for parameter in 0..self.module.types[ty as usize].params().len() {
            body.local_get(parameter as u32);
        }
        body.i32_const(slot as i32).call_indirect(0, ty).end();
        stub
    }

    /// The byte that each address starts with, if it is in `reach`.
    fn memory_of(&self, reach: &Reach) -> Vec<Option<u8>> {
        let end = self.division.both.data.iter().map(|addresses| addresses.end).max();
        let mut bytes = vec![None; end.unwrap_or_default()];
        reach.data.iter().for_each(|addresses| bytes[addresses.clone()].fill(Some(0)));
        for segment in &self.module.segments {
            for (byte, &value) in bytes.iter_mut().skip(segment.address).zip(segment.data) {
                *byte = byte.and(Some(value));
            }
        }
        bytes
    }

    fn copy(&self, id: SectionId) -> RawSection<'_> {
        RawSection { id: id.into(), data: &self.module.bytes[self.module.section(id)] }
    }
}

/// Adds one segment for those of `bytes` that are given. It fills the gaps between them with zeros, which
/// compress to less than more segments would, and keeps off what lies around them, such as the stack.
fn add_data(data: &mut DataSection, address: usize, bytes: &[Option<u8>]) {
    if let Some(first) = bytes.iter().position(Option::is_some)
        && let Some(last) = bytes.iter().rposition(Option::is_some)
    {
        let filled = bytes[first..=last].iter().map(|byte| byte.unwrap_or(0));
        data.active(0, &ConstExpr::i32_const((address + first) as i32), filled);
    }
}

fn elements(slots: &BTreeMap<u32, u32>) -> ElementSection {
    let mut section = ElementSection::new();
    for run in Vec::from_iter(slots).chunk_by(|a, b| a.0 + 1 == *b.0) {
        let functions = Elements::Functions(run.iter().map(|&(_, &it)| it).collect());
        section.active(None, &ConstExpr::i32_const(*run[0].0 as i32), functions);
    }
    section
}

/// The index in one half of each function that it has or imports.
struct Numbers(HashMap<u32, u32>);

impl Numbers {
    fn functions(
        &mut self,
        module: &Module,
        functions: impl Iterator<Item = u32>,
    ) -> Result<(FunctionSection, CodeSection)> {
        let (mut types, mut code) = (FunctionSection::new(), CodeSection::new());
        for function in functions {
            types.function(module.functions[function as usize]);
            let body = module.body(function).expect("imports belong to the first half");
            self.parse_function_body(&mut code, body.clone())?;
        }
        Ok((types, code))
    }

    fn slots(&self, slots: &BTreeMap<u32, u32>) -> BTreeMap<u32, u32> {
        slots.iter().map(|(&slot, function)| (slot, self.0[function])).collect()
    }
}

impl Reencode for Numbers {
    type Error = Infallible;

    fn function_index(&mut self, function: u32) -> Result<u32, reencode::Error> {
        Ok(self.0[&function])
    }
}
