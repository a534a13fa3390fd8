//! The parts of a WebAssembly module that cutting it needs.

use std::collections::{BTreeMap, HashMap};
use std::ops::Range;

use anyhow::{Result, bail};
use wasm_encoder::{RawSection, SectionId};
use wasmparser::{
    ConstExpr, CustomSectionReader, DataKind, ElementItems, ElementKind, Export, FuncType,
    FunctionBody, GlobalType, Operator, Parser, Payload, TableType, TypeRef,
};

/// A module as Rust and `wasm-bindgen` make them: it imports only functions, and has one memory.
#[derive(Default)]
pub struct Module<'a> {
    pub bytes: &'a [u8],
    /// The id of each section, and where its contents are in `bytes`.
    sections: Vec<(u8, Range<usize>)>,
    pub custom: HashMap<&'a str, CustomSectionReader<'a>>,
    pub types: Vec<FuncType>,
    /// The type of each function. The imported ones come first.
    pub functions: Vec<u32>,
    bodies: Vec<FunctionBody<'a>>,
    pub tables: Vec<TableType>,
    pub globals: Vec<GlobalType>,
    pub exports: Vec<Export<'a>>,
    /// The function in each slot of the function table.
    pub slots: BTreeMap<u32, u32>,
    pub segments: Vec<Segment<'a>>,
}

/// Bytes that memory starts with.
pub struct Segment<'a> {
    pub address: usize,
    /// Where `data` is in the module's bytes.
    pub position: usize,
    pub data: &'a [u8],
}

impl<'a> Module<'a> {
    pub fn read(bytes: &'a [u8]) -> Result<Self> {
        let mut module = Module { bytes, ..Module::default() };
        for payload in Parser::new(0).parse_all(bytes) {
            let payload = payload?;
            module.sections.extend(payload.as_section());
            module.add(payload)?;
        }
        Ok(module)
    }

    /// Where the contents of a section are in the module's bytes.
    pub fn section(&self, id: SectionId) -> Range<usize> {
        let found = self.sections.iter().find(|section| section.0 == id.into());
        found.expect("the worker has a section of each usual kind").1.clone()
    }

    /// The same program, without the relocations.
    pub fn without_custom_sections(&self) -> Vec<u8> {
        let mut module = wasm_encoder::Module::new();
        for (id, range) in self.sections.iter().filter(|it| it.0 != SectionId::Custom.into()) {
            module.section(&RawSection { id: *id, data: &self.bytes[range.clone()] });
        }
        module.finish()
    }

    /// How many of the functions are imported.
    pub fn imported(&self) -> u32 {
        (self.functions.len() - self.bodies.len()) as u32
    }

    /// `None` for an imported function.
    pub fn body(&self, function: u32) -> Option<&FunctionBody<'a>> {
        self.bodies.get(function.checked_sub(self.imported())? as usize)
    }

    fn add(&mut self, payload: Payload<'a>) -> Result<()> {
        match payload {
            Payload::TypeSection(types) => {
                self.types = types.into_iter_err_on_gc_types().collect::<Result<_, _>>()?;
            }
            Payload::ImportSection(imports) => {
                for import in imports.into_imports() {
                    let TypeRef::Func(ty) = import?.ty else { bail!("an import is no function") };
                    self.functions.push(ty);
                }
            }
            Payload::FunctionSection(types) => {
                self.functions.extend(types.into_iter().collect::<Result<Vec<_>, _>>()?);
            }
            Payload::TableSection(tables) => {
                self.tables = tables.into_iter().map(|it| Ok(it?.ty)).collect::<Result<_>>()?;
            }
            Payload::GlobalSection(globals) => {
                self.globals = globals.into_iter().map(|it| Ok(it?.ty)).collect::<Result<_>>()?;
            }
            Payload::ExportSection(exports) => {
                self.exports = exports.into_iter().collect::<Result<_, _>>()?;
            }
            Payload::ElementSection(elements) => {
                for element in elements {
                    self.add_slots(element?)?;
                }
            }
            Payload::CodeSectionEntry(body) => self.bodies.push(body),
            Payload::DataSection(segments) => {
                for segment in segments {
                    let wasmparser::Data { kind, data, range } = segment?;
                    let DataKind::Active { offset_expr, .. } = kind else {
                        bail!("a data segment is passive");
                    };
                    let address = constant(&offset_expr)? as usize;
                    self.segments.push(Segment { address, position: range.end - data.len(), data });
                }
            }
            Payload::CustomSection(section) => _ = self.custom.insert(section.name(), section),
            _ => {}
        }
        Ok(())
    }

    fn add_slots(&mut self, element: wasmparser::Element) -> Result<()> {
        let (ElementKind::Active { offset_expr, .. }, ElementItems::Functions(functions)) =
            (element.kind, element.items)
        else {
            bail!("an element segment is no plain list of functions");
        };
        for (slot, function) in (constant(&offset_expr)?..).zip(functions) {
            self.slots.insert(slot, function?);
        }
        Ok(())
    }
}

fn constant(expression: &ConstExpr) -> Result<u32> {
    match expression.get_operators_reader().read()? {
        Operator::I32Const { value } => Ok(value as u32),
        other => bail!("a segment starts at {other:?}, which is no constant"),
    }
}
