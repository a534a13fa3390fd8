//! Reads the specialised nodes of debug information, following the schema of each kind.

use irlens_ir::dwarf::{self, Family, FlagFamily};
use irlens_ir::schema::{FieldSpec, FieldType, Need};
use irlens_ir::{Field, Md, NodeKind};
use num_bigint::Sign;

use super::cursor::{error, require};
use super::{Parser, Result};
use crate::Span;
use crate::lex::Kind;

/// The fields of a node being read.
struct Fields {
    kind: NodeKind,
    /// Where they start on the stack of operands.
    base: usize,
    /// A bit for each field that was given, by position.
    given: u32,
    /// `spFlags`, as the separate fields of older releases have set it so far.
    older_flags: u64,
    is_negative: bool,
}

impl Fields {
    fn has(&self, field: Field) -> bool {
        self.kind.position(field).is_some_and(|position| self.given >> position & 1 == 1)
    }

    fn index(&self, field: Field) -> usize {
        self.base + self.kind.position(field).expect("the field belongs to this kind of node")
    }
}

impl Parser<'_> {
    /// Reads `!DIKind(…)` onto the stack of operands.
    pub(super) fn specialised_node(&mut self, distinct: bool) -> Result<NodeKind> {
        let start = self.token.span;
        let kind = match &self.token_text()[1..] {
            b"DIArgList" => {
                let message = "`!DIArgList` can only be an operand within a function";
                return Err(error(start, "metadata", message));
            }
            name => {
                NodeKind::from_name(name).ok_or_else(|| self.expected("a kind of metadata node"))?
            }
        };
        self.bump();
        self.expect(Kind::OpenParen)?;
        if kind == NodeKind::Expression {
            return self.list(Kind::CloseParen, Self::expression_element).map(|()| kind);
        }
        let (base, specs) = (self.nodes.operands.len(), kind.fields());
        self.nodes.operands.resize(base + specs.len(), Md::Null);
        let older_flags = dwarf::SP_DEFINITION;
        let mut fields = Fields { kind, base, given: 0, older_flags, is_negative: false };
        self.list(Kind::CloseParen, |parser| parser.fields(&mut fields))?;
        let span = self.since(start);
        let missing = kind.required() & !fields.given;
        if let Some(spec) = specs.get(missing.trailing_zeros() as usize) {
            let message = format!("`!{}` needs a `{}` field", kind.name(), spec.field.name());
            return Err(error(span, "metadata-field", message));
        }
        self.finish_node(&fields, distinct, span).map(|()| kind)
    }

    fn expression_element(&mut self) -> Result<()> {
        let word = self.eat_keyword(|word| {
            Family::Operation.value(word).or_else(|| Family::Encoding.value(word))
        });
        let value = match word {
            Some(value) => value.into(),
            None if self.at_integer() => self.unsigned(u64::MAX)?,
            None => return Err(self.expected("a DWARF operation or a number")),
        };
        let element = self.context.metadata.number(value);
        self.nodes.operands.push(element);
        Ok(())
    }

    /// A field, and any that follow it in the order in which LLVM prints them.
    #[inline]
    fn fields(&mut self, fields: &mut Fields) -> Result<()> {
        if !self.at(Kind::Label) {
            return Err(self.expected("a field such as `name:`"));
        }
        let label = self.token_text();
        let name = &label[..label.len() - 1];
        let mut span = self.bump();
        let Some(mut position) =
            Field::from_name(name).and_then(|field| fields.kind.position(field))
        else {
            return self.unlisted_field(name, span, fields);
        };
        let specs = fields.kind.fields();
        loop {
            self.field(&specs[position], position, span, fields)?;
            let Some(skipped) = self.find_label(&specs[position + 1..]) else { return Ok(()) };
            (position, span) = (position + 1 + skipped, self.bump());
        }
    }

    /// If `, name: ` is next for one of `specs`, moves to that label and tells which it is.
    #[inline(always)]
    fn find_label(&mut self, specs: &[FieldSpec]) -> Option<usize> {
        let start = self.token.span.range().start + ", ".len();
        let [b',', b' ', window @ ..] =
            *self.text[self.token.span.range().start..].first_chunk::<18>()?
        else {
            return None;
        };
        let mut matches = specs.iter().map(|spec| spec.field.label().match_len(window)).enumerate();
        let (index, len) = matches.find_map(|(index, len)| Some((index, len?)))?;
        (self.token.kind, self.token.span) = (Kind::Label, Span::new(start..start + len - 1));
        Some(index)
    }

    /// The value of the field whose label is at `span`.
    #[inline(always)]
    fn field(
        &mut self,
        spec: &FieldSpec,
        position: usize,
        span: Span,
        fields: &mut Fields,
    ) -> Result<()> {
        require(
            fields.given >> position & 1 == 0,
            span,
            "metadata-field",
            "this field is given twice",
        )?;
        fields.given |= 1 << position;
        let value = self.field_value(spec, fields)?;
        let is_count = fields.kind == NodeKind::Subrange && spec.field == Field::Count;
        let allowed = value != Md::Null || !(is_count || spec.need == Need::NonNull);
        require(allowed, self.since(span), "metadata-field", "this field cannot be `null`")?;
        self.nodes.operands[fields.base + position] = spec.canonical(value);
        Ok(())
    }

    /// The fields that are not stored under their own name.
    fn unlisted_field(&mut self, name: &[u8], span: Span, fields: &mut Fields) -> Result<()> {
        let (mask, value) = match (fields.kind, name) {
            (NodeKind::Generic, b"operands") => return self.tuple_elements(),
            (NodeKind::Subprogram, b"isLocal") => (dwarf::SP_LOCAL_TO_UNIT, self.boolean()?),
            (NodeKind::Subprogram, b"isDefinition") => (dwarf::SP_DEFINITION, self.boolean()?),
            (NodeKind::Subprogram, b"isOptimized") => (dwarf::SP_OPTIMIZED, self.boolean()?),
            (NodeKind::Subprogram, b"virtuality") => {
                (dwarf::SP_VIRTUALITY, self.dwarf_word(Family::Virtuality)?)
            }
            (kind, _) => {
                let message = format!("`!{}` has no field {}", kind.name(), self.quote(span));
                return Err(error(span, "metadata-field", message));
            }
        };
        fields.older_flags = fields.older_flags & !mask | value << mask.trailing_zeros();
        Ok(())
    }

    #[inline]
    fn field_value(&mut self, spec: &FieldSpec, fields: &mut Fields) -> Result<Md> {
        let number = match spec.ty {
            FieldType::String => return self.string_symbol().map(Md::String),
            FieldType::Size if self.at_integer() => self.unsigned(u64::MAX)?,
            // The bounds of a subrange type are printed as the constants that they are.
            FieldType::Bound if fields.kind == NodeKind::SubrangeType => {
                if !self.at_integer() {
                    return self.md_or_null();
                }
                let bound = self.integer_in(i64::MIN, i64::MAX)?;
                return Ok(Md::Const(self.context.int(irlens_ir::TypeId::I64, bound)));
            }
            FieldType::Bound if self.at_integer() => {
                let is_count = fields.kind == NodeKind::Subrange && spec.field == Field::Count;
                self.integer_in(if is_count { -1 } else { i64::MIN }, i64::MAX)? as u64
            }
            FieldType::Size | FieldType::Bound => {
                return self.md_or_null().map(|md| self.as_bound(md, fields));
            }
            FieldType::Node => return self.md_or_null(),
            FieldType::Bool => self.boolean()?,
            FieldType::Unsigned(bits) => self.unsigned(u64::MAX >> (64 - bits))?,
            FieldType::Signed32 => i64::from(self.integer_in(i32::MIN, i32::MAX)?) as u64,
            FieldType::BigInt => {
                let value = self.big_integer()?;
                fields.is_negative = value.sign() == Sign::Minus;
                let digits =
                    |_| Md::String(self.context.symbols.intern(value.to_string().as_bytes()));
                return Ok(u32::try_from(&value).map_or_else(digits, Md::Int));
            }
            FieldType::Word(family) => self.dwarf_word(family)?,
            FieldType::Flags(family) => self.flag_words(family)?,
        };
        Ok(self.context.metadata.number(number))
    }

    /// A size or bound as a plain number, where LLVM prints it as one.
    fn as_bound(&mut self, value: Md, fields: &Fields) -> Md {
        let metadata = &self.context.metadata;
        let number = match value.as_node().map(|id| metadata.node(id)) {
            Some(node)
                if fields.kind == NodeKind::GenericSubrange
                    && node.kind == NodeKind::Expression =>
            {
                let consts = Family::Operation.value(b"DW_OP_consts").map(Md::Int);
                match *node.operands {
                    [op, number] if Some(op) == consts => metadata.as_number(number),
                    _ => None,
                }
            }
            _ => self.context.md_int(value).and_then(|int| int.to_i64()).map(|int| int as u64),
        };
        number.map_or(value, |number| self.context.metadata.number(number))
    }

    fn boolean(&mut self) -> Result<u64> {
        let value = |word: &[u8]| [&b"false"[..], b"true"].iter().position(|known| *known == word);
        Ok(self.keyword(value, "`true` or `false`")? as u64)
    }

    fn dwarf_word(&mut self, family: Family) -> Result<u64> {
        if self.at_integer() && family != Family::Checksum {
            return self.unsigned(family.max());
        }
        let value = self.eat_keyword(|word| family.value(word));
        value.map(u64::from).ok_or_else(|| {
            let example = (1..0x100).find_map(|value| family.name(value)).unwrap_or_default();
            self.expected(&format!("a word such as `{example}`"))
        })
    }

    fn flag_words(&mut self, family: FlagFamily) -> Result<u64> {
        let mut flags = 0;
        loop {
            flags |= match self.eat_keyword(|word| family.value(word)) {
                Some(bits) => bits,
                None if self.at_integer() => self.u32()?.into(),
                None => {
                    return Err(
                        self.expected(&format!("a known `{}…` or a number", family.prefix()))
                    );
                }
            };
            if !self.eat(Kind::Bar) {
                return Ok(flags);
            }
        }
    }

    /// The rules that span several fields.
    fn finish_node(&mut self, fields: &Fields, distinct: bool, span: Span) -> Result<()> {
        let rule = |holds, message| require(holds, span, "metadata-field", message);
        let operands = &mut self.nodes.operands;
        match fields.kind {
            NodeKind::Subprogram => {
                let flags = &mut operands[fields.index(Field::SpFlags)];
                if !fields.has(Field::SpFlags) && fields.older_flags != 0 {
                    *flags = Md::Int(fields.older_flags as u32);
                }
                let defines =
                    matches!(*flags, Md::Int(bits) if u64::from(bits) & dwarf::SP_DEFINITION != 0);
                rule(
                    distinct || !defines,
                    "a `!DISubprogram` that is a definition must be `distinct`",
                )
            }
            NodeKind::CompileUnit => {
                let named = fields.has(Field::SourceLanguageName);
                rule(distinct, "a `!DICompileUnit` must be `distinct`")?;
                rule(
                    named != fields.has(Field::Language),
                    "give either `language` or `sourceLanguageName`",
                )?;
                let message = "`sourceLanguageVersion` needs `sourceLanguageName`";
                rule(named || !fields.has(Field::SourceLanguageVersion), message)
            }
            NodeKind::AssignId => rule(distinct, "a `!DIAssignID` must be `distinct`"),
            NodeKind::File => {
                let paired = fields.has(Field::ChecksumKind) == fields.has(Field::Checksum);
                rule(paired, "`checksumkind` and `checksum` must be given together")
            }
            NodeKind::Enumerator => {
                let unsigned = operands[fields.index(Field::IsUnsigned)] != Md::Null;
                rule(!(unsigned && fields.is_negative), "an unsigned enumerator cannot be negative")
            }
            NodeKind::GlobalVariable => {
                let unnamed = operands[fields.index(Field::Name)] == Md::Null;
                rule(
                    !(unnamed && fields.has(Field::Name)),
                    "a global variable's `name` cannot be empty",
                )
            }
            _ => Ok(()),
        }
    }
}
