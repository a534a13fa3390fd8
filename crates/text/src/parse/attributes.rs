//! Reads attributes, and applies attribute groups, which are defined after their uses.

use foldhash::HashMap;
use irlens_ir::{
    ALLOC_KINDS, Align, AllocSize, ApInt, AttrKind, AttrListId, AttrPlaces, AttrSetId, Attribute,
    Capture, Captures, FP_CLASSES, FuncId, GlobalId, GlobalKind, InstId, MemoryEffects,
    MemoryLocation, ModRef, Symbol, VScaleRange,
};
use smallvec::SmallVec;

use super::cursor::{error, require};
use super::{Parser, Result};
use crate::Span;
use crate::lex::Kind;

/// The `#7`s in a list of function attributes.
pub(super) type GroupNumbers = SmallVec<[u32; 2]>;

#[derive(Default)]
pub(super) struct Groups {
    pub(super) defined: HashMap<u32, AttrSetId>,
    pub(super) globals: Vec<(GlobalId, GroupNumbers)>,
    pub(super) calls: Vec<(FuncId, InstId, GroupNumbers)>,
    merged: HashMap<(AttrListId, GroupNumbers), AttrListId>,
}

type Attrs = SmallVec<[Attribute; 8]>;

impl Parser<'_> {
    /// `attributes #7 = { … }`
    pub(super) fn attribute_group(&mut self) -> Result<()> {
        let start = self.bump();
        if !self.at(Kind::Group) {
            return Err(self.expected("a group number such as `#0`"));
        }
        let number = self.slot_number()?;
        self.expect(Kind::Equal)?;
        self.expect(Kind::OpenBrace)?;
        let (set, groups) = self.function_attributes()?;
        require(groups.is_empty(), self.since(start), "attribute", "a group cannot name another")?;
        self.expect(Kind::CloseBrace)?;
        require(set != AttrSetId::EMPTY, self.since(start), "attribute", "this group is empty")?;
        self.define_group(number, set);
        Ok(())
    }

    /// A second definition adds to the first.
    pub(super) fn define_group(&mut self, number: u32, set: AttrSetId) {
        let set = self.with_groups_first(&[number], set);
        self.groups.defined.insert(number, set);
    }

    fn with_groups_first(&mut self, groups: &[u32], last: AttrSetId) -> AttrSetId {
        let sets: Vec<_> =
            groups.iter().filter_map(|number| self.groups.defined.get(number).copied()).collect();
        self.union(sets.into_iter().chain([last]))
    }

    fn union(&mut self, sets: impl Iterator<Item = AttrSetId>) -> AttrSetId {
        let attrs: Vec<_> = sets.flat_map(|set| &self.context[set]).copied().collect();
        self.context.attr_set(&attrs)
    }

    /// `own` with the attributes of `groups`. As in LLVM, a group that is never defined is empty.
    fn with_groups(&mut self, own: AttrSetId, groups: &[u32]) -> AttrSetId {
        if let (AttrSetId::EMPTY, [only]) = (own, groups) {
            return self.groups.defined.get(only).copied().unwrap_or_default();
        }
        let named = self.with_groups_first(groups, AttrSetId::EMPTY);
        self.union([own, named].into_iter())
    }

    fn list_with_groups(&mut self, list: AttrListId, groups: GroupNumbers) -> AttrListId {
        let key = (list, groups);
        if let Some(&merged) = self.groups.merged.get(&key) {
            return merged;
        }
        let mut attrs = self.context[list].clone();
        attrs.function = self.with_groups(attrs.function, &key.1);
        let merged = self.context.attributes.list(attrs);
        self.groups.merged.insert(key, merged);
        merged
    }

    pub(super) fn apply_attribute_groups(&mut self) {
        let mut numbers: Vec<_> =
            self.groups.defined.iter().map(|(&number, &set)| (set, number)).collect();
        numbers.sort_unstable();
        self.source.numbers.groups = numbers;
        for (func, inst, groups) in std::mem::take(&mut self.groups.calls) {
            let mut op = self.functions[func][inst].op;
            if let Some(call) = op.call_mut() {
                call.attrs = self.list_with_groups(call.attrs, groups);
            }
            self.functions[func][inst].op = op;
        }
        for (id, groups) in std::mem::take(&mut self.groups.globals) {
            let mut kind = self.context[id].kind.clone();
            match &mut kind {
                GlobalKind::Variable(variable) => {
                    variable.attrs = self.with_groups(variable.attrs, &groups)
                }
                GlobalKind::Function(prototype) => {
                    let merged = self.list_with_groups(prototype.attrs, groups);
                    prototype.attrs = self.move_alignment(merged, id);
                }
                GlobalKind::Alias(_) | GlobalKind::IFunc(_) => {}
            }
            self.context[id].kind = kind;
        }
    }

    /// An `align` among a function's attributes is the alignment of the function itself.
    pub(super) fn move_alignment(&mut self, list: AttrListId, function: GlobalId) -> AttrListId {
        let set = self.context[list].function;
        let Some(bytes) = self.context.attributes.int(set, AttrKind::Alignment) else {
            return list;
        };
        self.context[function].align = Align::from_bytes(bytes);
        let mut others = self.context[set].to_vec();
        others.retain(|attr| attr.kind() != Some(AttrKind::Alignment));
        let attrs = irlens_ir::AttrList {
            function: self.context.attr_set(&others),
            ..self.context[list].clone()
        };
        self.context.attributes.list(attrs)
    }

    /// The attributes of a parameter or of a result.
    #[inline(always)]
    pub(super) fn value_attributes(&mut self, place: AttrPlaces) -> Result<AttrSetId> {
        if matches!(self.token.kind, Kind::Word | Kind::String) {
            self.stated_attributes(place)
        } else {
            Ok(AttrSetId::EMPTY)
        }
    }

    fn stated_attributes(&mut self, place: AttrPlaces) -> Result<AttrSetId> {
        let mut attrs = Attrs::new();
        while let Some(attr) = self.attribute(place)? {
            attrs.push(attr);
        }
        Ok(self.set_of(attrs))
    }

    /// The attributes of a function, call or variable.
    #[inline]
    pub(super) fn function_attributes(&mut self) -> Result<(AttrSetId, GroupNumbers)> {
        let (mut attrs, mut groups) = (Attrs::new(), GroupNumbers::new());
        let mut memory = MemoryEffects::ANY;
        loop {
            if self.at(Kind::Group) {
                groups.push(self.slot_number()?);
            } else if let Some(effects) = self.eat_keyword(older_memory_attribute) {
                memory.0 &= effects.0;
            } else if let Some(attr) = self.attribute(AttrPlaces::FUNCTION)? {
                attrs.push(attr);
            } else {
                break;
            }
        }
        if memory != MemoryEffects::ANY {
            attrs.push(Attribute::Int(AttrKind::Memory, memory.0));
        }
        Ok((self.set_of(attrs), groups))
    }

    #[inline]
    fn set_of(&mut self, attrs: Attrs) -> AttrSetId {
        if attrs.is_empty() { AttrSetId::EMPTY } else { self.context.attr_set(&attrs) }
    }

    /// The attribute at the current token, if there is one.
    #[inline(always)]
    fn attribute(&mut self, place: AttrPlaces) -> Result<Option<Attribute>> {
        let span = self.token.span;
        if self.at(Kind::String) {
            let key = self.string_symbol()?;
            let value = if self.eat(Kind::Equal) { self.string_symbol()? } else { Symbol::EMPTY };
            return Ok(Some(Attribute::String(key, value)));
        }
        let Some(kind) = self.eat_keyword(AttrKind::from_name) else {
            let older = place == AttrPlaces::PARAM && self.eat_word("nocapture");
            return Ok(
                older.then_some(Attribute::Int(AttrKind::Captures, Captures::default().pack()))
            );
        };
        let attr =
            if kind.is_flag() { Attribute::Flag(kind) } else { self.attribute_payload(kind)? };
        let aligns_function = kind == AttrKind::Alignment && place == AttrPlaces::FUNCTION;
        if !kind.places().contains(place) && !aligns_function {
            let place = match place {
                AttrPlaces::FUNCTION => "a function",
                AttrPlaces::PARAM => "a parameter",
                _ => "a result",
            };
            let message = format!("`{}` is not an attribute of {place}", kind.name());
            return Err(error(span, "attribute-place", message));
        }
        Ok(Some(attr))
    }

    #[inline(never)]
    fn attribute_payload(&mut self, kind: AttrKind) -> Result<Attribute> {
        let start = self.token.span;
        let value = match kind {
            AttrKind::Alignment | AttrKind::StackAlignment if self.eat(Kind::Equal) => {
                self.alignment()?.bytes()
            }
            AttrKind::Alignment if !self.at(Kind::OpenParen) => self.alignment()?.bytes(),
            AttrKind::UWTable if !self.at(Kind::OpenParen) => 2,
            AttrKind::Range => return self.in_parens(Self::range_attribute),
            AttrKind::Initializes => return self.initializes(),
            _ if kind.takes_type() => return Ok(Attribute::Type(kind, self.in_parens(Self::ty)?)),
            _ => self.in_parens(|parser| parser.attribute_number(kind, start))?,
        };
        Ok(Attribute::Int(kind, value))
    }

    fn attribute_number(&mut self, kind: AttrKind, start: Span) -> Result<u64> {
        match kind {
            AttrKind::Alignment | AttrKind::StackAlignment => Ok(self.alignment()?.bytes()),
            AttrKind::UWTable if self.eat_word("sync") => Ok(1),
            AttrKind::UWTable => self.expect_word("async").map(|()| 2),
            AttrKind::Memory => self.memory_effects(),
            AttrKind::Captures => self.captures(),
            AttrKind::NoFPClass => self.float_classes(),
            AttrKind::AllocKind => self.allocation_kinds(),
            AttrKind::AllocSize => {
                let (element_size, count) = self.one_or_two_numbers()?;
                let message = "`allocsize` names the same parameter twice";
                require(count != Some(element_size), self.since(start), "attribute", message)?;
                Ok(AllocSize { element_size, count }.pack())
            }
            AttrKind::VScaleRange => {
                let (min, max) = self.one_or_two_numbers()?;
                Ok(VScaleRange { min, max: max.unwrap_or(min) }.pack())
            }
            _ => {
                let (span, bytes) = (self.token.span, self.unsigned(u64::MAX)?);
                require(bytes > 0, span, "attribute", "at least one byte must be dereferenceable")?;
                Ok(bytes)
            }
        }
    }

    fn one_or_two_numbers(&mut self) -> Result<(u32, Option<u32>)> {
        Ok((self.u32()?, self.eat(Kind::Comma).then(|| self.u32()).transpose()?))
    }

    fn memory_effects(&mut self) -> Result<u64> {
        let (mut effects, mut seen_location) = (MemoryEffects::NONE, false);
        loop {
            let (span, location) = (self.token.span, self.eat_label(MemoryLocation::from_name));
            let wanted = "`none`, `read`, `write`, `readwrite`, or a location such as `argmem:`";
            let access = self.keyword(ModRef::from_name, wanted)?;
            let message = "the default access must come before any location";
            require(location.is_some() || !seen_location, span, "attribute", message)?;
            seen_location |= location.is_some();
            effects =
                location.map_or(MemoryEffects::everywhere(access), |at| effects.with(at, access));
            if !self.eat(Kind::Comma) {
                return Ok(effects.0);
            }
        }
    }

    fn captures(&mut self) -> Result<u64> {
        // For other ways and for the result: what is captured, once any word has been given.
        let mut parts: [Option<u8>; 2] = [None; 2];
        let mut current = 0;
        loop {
            let span = self.token.span;
            if self.eat_label(|name| (name == b"ret").then_some(())).is_some() {
                require(current == 0, span, "attribute", "`ret:` is given twice")?;
                current = 1;
            }
            let word = |word: &[u8]| {
                if word == b"none" { Some(0) } else { bits_of(&Capture::WORDS, word) }
            };
            let bits =
                self.keyword(word, "`none`, `address`, `provenance` or a part of one")? as u8;
            let consistent = parts[current].is_none_or(|earlier| earlier != 0 && bits != 0);
            require(consistent, self.since(span), "attribute", "`none` must stand alone")?;
            *parts[current].get_or_insert(0) |= bits;
            if !self.eat(Kind::Comma) {
                let other = parts[0].unwrap_or(0);
                let result = parts[1].unwrap_or(other);
                return Ok(Captures { other: Capture(other), result: Capture(result) }.pack());
            }
        }
    }

    fn float_classes(&mut self) -> Result<u64> {
        if self.at(Kind::Int) {
            return self.integer_in(1, 0x3ff);
        }
        let mut classes = 0;
        while classes == 0 || !self.at(Kind::CloseParen) {
            classes |= self.keyword(|word| bits_of(&FP_CLASSES, word), "a class such as `nan`")?;
        }
        Ok(classes)
    }

    fn allocation_kinds(&mut self) -> Result<u64> {
        let (span, kinds) = (self.token.span, self.string()?);
        kinds.split(|&byte| byte == b',').try_fold(0, |bits, word| {
            let bit = ALLOC_KINDS.iter().position(|known| known.as_bytes() == word);
            let unknown = || format!("each kind must be one of {}", ALLOC_KINDS.join(", "));
            Ok(bits | 1 << bit.ok_or_else(|| error(span, "attribute", unknown()))?)
        })
    }

    fn range_attribute(&mut self) -> Result<Attribute> {
        let (span, ty) = (self.token.span, self.ty()?);
        let width = self.context.types.int_bits(ty);
        let width =
            width.ok_or_else(|| error(span, "attribute", "a range needs an integer type"))?;
        let start = self.range_bound(width)?;
        self.comma()?;
        let end = self.range_bound(width)?;
        let message = "a range with equal bounds must be the empty one, from 0 to 0";
        require(start != end || start.is_zero(), self.since(span), "attribute", message)?;
        Ok(Attribute::Range(self.context.ap_int(start), self.context.ap_int(end)))
    }

    fn range_bound(&mut self, width: u32) -> Result<ApInt> {
        let (span, value) = (self.token.span, self.big_integer()?);
        let bound = ApInt::from_big(width, &value);
        let fits = bound.to_signed() == value || bound.to_unsigned() == value;
        require(fits, span, "out-of-range", "this bound does not fit the range's type")?;
        Ok(bound)
    }

    fn initializes(&mut self) -> Result<Attribute> {
        let open = self.token.span;
        self.expect(Kind::OpenParen)?;
        let mut ranges: Vec<(i64, i64)> = Vec::new();
        self.list(Kind::CloseParen, |parser| {
            let span = parser.token.span;
            let (start, end) = parser.in_parens(|parser| {
                let start = parser.integer_in(i64::MIN, i64::MAX)?;
                parser.comma()?;
                Ok((start, parser.integer_in(i64::MIN, i64::MAX)?))
            })?;
            let ordered =
                start < end && ranges.last().is_none_or(|&(_, previous)| previous < start);
            ranges.push((start, end));
            let message = "each range must be non-empty, and start after the end of the one before";
            require(ordered, parser.since(span), "attribute", message)
        })?;
        require(!ranges.is_empty(), self.since(open), "attribute", "`initializes` needs a range")?;
        Ok(Attribute::Initializes(self.context.attributes.offset_ranges.intern(&ranges)))
    }
}

fn bits_of(table: &[(&str, u64)], word: &[u8]) -> Option<u64> {
    table.iter().find(|(name, _)| name.as_bytes() == word).map(|&(_, bits)| bits)
}

/// What a function attribute from before `memory(…)` allows.
fn older_memory_attribute(word: &[u8]) -> Option<MemoryEffects> {
    let only = |location| MemoryEffects::NONE.with(location, ModRef::ReadWrite);
    Some(match word {
        b"readnone" => MemoryEffects::NONE,
        b"readonly" => MemoryEffects::everywhere(ModRef::Read),
        b"writeonly" => MemoryEffects::everywhere(ModRef::Write),
        b"argmemonly" => only(MemoryLocation::Argument),
        b"inaccessiblememonly" => only(MemoryLocation::Inaccessible),
        b"inaccessiblemem_or_argmemonly" => {
            only(MemoryLocation::Argument).with(MemoryLocation::Inaccessible, ModRef::ReadWrite)
        }
        _ => return None,
    })
}
