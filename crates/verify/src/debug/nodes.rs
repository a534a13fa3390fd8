//! The rules of each kind of node, beyond the kinds that its fields hold.

use irlens_ir::dwarf::{Family, FlagFamily, SP_DEFINITION};
use irlens_ir::{ConstId, Field, Md, Node, NodeId, NodeKind};

use super::DebugInfo;
use super::fields::{self, LOCAL_SCOPE, TYPE};
use crate::error::{Check, Place};
use crate::scope::Scope;

/// The DWARF word in a field, without the prefix that all of its family have.
fn word(node: Node, field: Field, family: Family) -> &'static str {
    let name = family.name(node.int(field)).and_then(|name| name.strip_prefix("DW_"));
    name.and_then(|name| name.split_once('_')).map_or("", |(_, word)| word)
}

fn tag(node: Node) -> &'static str {
    word(node, Field::Tag, Family::Tag)
}

/// Whether `node` has the flag `DIFlag` + `name`.
pub(super) fn has_flag(node: Node, name: &str) -> bool {
    let flags = node.int(Field::Flags);
    FlagFamily::Node.words().iter().any(|&(word, bits)| flags & bits == bits && word == name)
}

fn has(node: Node, field: Field) -> bool {
    node.get(field) != Md::Null
}

fn is_declaration(node: Node) -> bool {
    node.kind == NodeKind::Subprogram && node.int(Field::SpFlags) & SP_DEFINITION == 0
}

/// The nodes in the tuple that a field holds.
fn entries<'a>(
    scope: &Scope<'a>,
    node: Node,
    field: Field,
) -> impl Iterator<Item = (NodeId, Node<'a>)> {
    let list = node.get(field).as_node().map_or(&[][..], |list| scope.operands(list));
    list.iter().filter_map(|entry| entry.as_node()).map(|id| (id, scope.context.metadata.node(id)))
}

impl DebugInfo {
    #[inline]
    pub(super) fn check_node(&mut self, scope: &Scope, id: NodeId, node: Node) -> Check {
        fields::check(scope, node)?;
        let name = node.kind.name();
        match node.kind {
            NodeKind::Tuple => return check_tuple(scope, node),
            NodeKind::Location | NodeKind::LexicalBlock | NodeKind::LexicalBlockFile => {
                ensure!(
                    scope,
                    !node.node(Field::Scope).is_some_and(is_declaration),
                    "debug-scope",
                    "the scope of a {} must be a subprogram's definition, not its declaration",
                    name
                );
                ensure!(
                    scope,
                    node.kind != NodeKind::LexicalBlock
                        || has(node, Field::Line)
                        || !has(node, Field::Column),
                    "debug-position",
                    "this {} has a column but no line",
                    name
                );
            }
            NodeKind::Subprogram => return self.check_subprogram(scope, id, node),
            NodeKind::Expression => ensure!(
                scope,
                self.expressions.read(scope, id).is_some(),
                "debug-expression",
                "this `DIExpression` has an operation that is unknown, incomplete or out of place"
            ),
            NodeKind::DerivedType => return check_derived_type(scope, node),
            NodeKind::CompositeType => return check_composite_type(scope, node),
            NodeKind::SubroutineType => return check_flags(scope, node),
            NodeKind::FixedPointType => return check_fixed_point_type(scope, node),
            NodeKind::Subrange | NodeKind::GenericSubrange => return check_subrange(scope, node),
            NodeKind::File => return check_checksum(scope, node),
            NodeKind::CompileUnit => return check_unit(scope, node),
            NodeKind::GlobalVariable => ensure!(
                scope,
                has(node, Field::Type) || node.int(Field::IsDefinition) == 0,
                "debug-field",
                "the definition of a global variable needs a `type`"
            ),
            NodeKind::GlobalVariableExpression => {
                if let [Md::Node(variable), Md::Node(expression)] = *node.operands {
                    return self.expressions.check_fragment(scope, variable, expression);
                }
            }
            NodeKind::Macro | NodeKind::MacroFile => {
                let fits = match word(node, Field::Type, Family::Macinfo) {
                    "define" | "undef" => node.kind == NodeKind::Macro,
                    kind => kind == "start_file" && node.kind == NodeKind::MacroFile,
                };
                ensure!(scope, fits, "debug-tag", "a {} cannot have this `type`", name);
                ensure!(
                    scope,
                    node.kind == NodeKind::MacroFile || has(node, Field::Name),
                    "debug-field",
                    "a {} needs a `name`",
                    name
                );
            }
            NodeKind::Module => {
                ensure!(scope, has(node, Field::Name), "debug-field", "a {} needs a `name`", name)
            }
            NodeKind::Generic => {
                ensure!(scope, node.int(Field::Tag) != 0, "debug-tag", "a {} needs a tag", name)
            }
            NodeKind::BasicType
            | NodeKind::StringType
            | NodeKind::TemplateValueParameter
            | NodeKind::ImportedEntity => return check_tag(scope, node).map(|_| ()),
            _ => {}
        }
        Ok(())
    }

    fn check_subprogram(&mut self, scope: &Scope, id: NodeId, node: Node) -> Check {
        ensure!(
            scope,
            has(node, Field::File) || !has(node, Field::Line),
            "debug-position",
            "this `DISubprogram` has a line but no file"
        );
        ensure!(
            scope,
            node.node(Field::Declaration).is_none_or(is_declaration),
            "debug-subprogram",
            "the `declaration` of a subprogram cannot be a definition"
        );
        for (retained, entry) in entries(scope, node, Field::RetainedNodes) {
            let home = entry.get(Field::Scope);
            ensure!(scope, LOCAL_SCOPE.holds(scope, home) && self.subprograms.around(scope, home) == Some(id),
                "debug-retained-node", "this subprogram retains a {} whose scope is not inside it", entry.kind.name();
                related(Place::Node(retained), "the retained node"));
        }
        check_flags(scope, node)?;
        if is_declaration(node) {
            for field in [Field::Unit, Field::Declaration] {
                ensure!(
                    scope,
                    !has(node, field),
                    "debug-subprogram",
                    "only the definition of a subprogram can have a {}",
                    field.name()
                );
            }
            ensure!(
                scope,
                !has_flag(node, "AllCallsDescribed"),
                "debug-subprogram",
                "only the definition of a subprogram can be `DIFlagAllCallsDescribed`"
            );
            return Ok(());
        }
        ensure!(
            scope,
            node.distinct && has(node, Field::Unit),
            "debug-subprogram",
            "the definition of a subprogram must be `distinct` and have a `unit`"
        );
        // Types with an identifier are merged across units, and could not take the definition along.
        let in_shared_type =
            node.node(Field::Scope).is_some_and(|outer| has(outer, Field::Identifier));
        ensure!(
            scope,
            !in_shared_type || has(node, Field::Declaration),
            "debug-subprogram",
            "a subprogram that is defined in a type with an `identifier` needs a `declaration`"
        );
        Ok(())
    }
}

#[inline]
fn check_tuple(scope: &Scope, node: Node) -> Check {
    let context = scope.context;
    if let [Md::String(name), ref rest @ ..] = *node.operands
        && context[name] == *b"llvm.loop.estimated_trip_count"
    {
        let is_narrow = |count: ConstId| {
            context.types.int_bits(context[count].ty).is_some_and(|bits| bits <= 32)
        };
        ensure!(
            scope,
            matches!(*rest, [Md::Const(count)] if is_narrow(count)),
            "loop-metadata",
            "{} takes one integer of at most 32 bits",
            name
        );
    }
    Ok(())
}

fn check_tag(scope: &Scope, node: Node) -> Check<&'static str> {
    let tag = tag(node);
    let fits = match node.kind {
        NodeKind::BasicType => matches!(tag, "base_type" | "unspecified_type" | "string_type"),
        NodeKind::FixedPointType => tag == "base_type",
        NodeKind::StringType => tag == "string_type",
        NodeKind::ImportedEntity => matches!(tag, "imported_module" | "imported_declaration"),
        NodeKind::TemplateValueParameter => matches!(
            tag,
            "template_value_parameter"
                | "GNU_template_template_param"
                | "GNU_template_parameter_pack"
        ),
        NodeKind::CompositeType => matches!(
            tag,
            "array_type"
                | "class_type"
                | "enumeration_type"
                | "namelist"
                | "structure_type"
                | "union_type"
                | "variant"
                | "variant_part"
        ),
        _ if tag == "variable" => has_flag(node, "StaticMember"),
        _ => matches!(
            tag,
            "atomic_type"
                | "const_type"
                | "friend"
                | "immutable_type"
                | "inheritance"
                | "LLVM_ptrauth_type"
                | "member"
                | "pointer_type"
                | "ptr_to_member_type"
                | "reference_type"
                | "restrict_type"
                | "rvalue_reference_type"
                | "set_type"
                | "template_alias"
                | "typedef"
                | "volatile_type"
        ),
    };
    ensure!(
        scope,
        fits,
        "debug-tag",
        "a {} cannot have the tag {}",
        node.kind.name(),
        Family::Tag.name(node.int(Field::Tag)).unwrap_or("?")
    );
    Ok(tag)
}

fn check_flags(scope: &Scope, node: Node) -> Check {
    if node.int(Field::Flags).count_ones() < 2 {
        return Ok(());
    }
    for [a, b] in
        [["LValueReference", "RValueReference"], ["TypePassByValue", "TypePassByReference"]]
    {
        ensure!(
            scope,
            !(has_flag(node, a) && has_flag(node, b)),
            "debug-flags",
            "a {} cannot be both `DIFlag{a}` and `DIFlag{b}`",
            node.kind.name()
        );
    }
    Ok(())
}

fn check_derived_type(scope: &Scope, node: Node) -> Check {
    let (tag, extra) = (check_tag(scope, node)?, node.get(Field::ExtraData));
    let extra_node = node.node(Field::ExtraData).map(|extra| (extra.kind, extra.operands));
    let (fits, wanted) = match tag {
        _ if extra == Md::Null => (true, ""),
        "ptr_to_member_type" => (TYPE.holds(scope, extra), "a type"),
        "template_alias" => (matches!(extra_node, Some((NodeKind::Tuple, _))), "a tuple"),
        "inheritance" | "member" | "variable" => (
            matches!(
                extra_node,
                None | Some((NodeKind::ObjCProperty, _) | (NodeKind::Tuple, [Md::Const(_)]))
            ),
            "a constant, a tuple of one, a string or a `DIObjCProperty`",
        ),
        _ => (true, ""),
    };
    ensure!(scope, fits, "debug-field", "the `extraData` of a `DW_TAG_{tag}` must be {wanted}");
    if let ("set_type", Some(base)) = (tag, node.node(Field::BaseType)) {
        let is_discrete = match base.kind {
            NodeKind::BasicType => matches!(
                word(base, Field::Encoding, Family::Encoding),
                "boolean" | "signed" | "signed_char" | "unsigned" | "unsigned_char"
            ),
            NodeKind::CompositeType => self::tag(base) == "enumeration_type",
            kind => kind == NodeKind::SubrangeType,
        };
        ensure!(
            scope,
            is_discrete,
            "debug-field",
            "the `baseType` of a set must be an integer, a boolean, an enumeration or a subrange"
        );
    }
    ensure!(
        scope,
        !has(node, Field::DwarfAddressSpace)
            || matches!(tag, "pointer_type" | "reference_type" | "rvalue_reference_type"),
        "debug-field-for-tag",
        "only a pointer or reference can have a `dwarfAddressSpace`, not a `DW_TAG_{tag}`"
    );
    Ok(())
}

fn check_composite_type(scope: &Scope, node: Node) -> Check {
    let tag = check_tag(scope, node)?;
    check_flags(scope, node)?;
    ensure!(
        scope,
        !has_flag(node, "ReservedBit4"),
        "debug-flags",
        "a composite type cannot be `DIFlagReservedBit4`, which once marked a block's variable"
    );
    if has_flag(node, "Vector") {
        let is_subrange = |(_, entry): (_, Node)| {
            matches!(entry.kind, NodeKind::Subrange | NodeKind::SubrangeType)
        };
        let count = node.node(Field::Elements).map(|list| list.operands.len());
        ensure!(
            scope,
            count == Some(1) && entries(scope, node, Field::Elements).any(is_subrange),
            "debug-field",
            "the `elements` of a vector must be one subrange"
        );
    }
    let owners = [
        (Field::Discriminator, "variant_part"),
        (Field::DataLocation, "array_type"),
        (Field::Associated, "array_type"),
        (Field::Allocated, "array_type"),
        (Field::Rank, "array_type"),
    ];
    for (field, owner) in owners {
        ensure!(
            scope,
            !has(node, field) || tag == owner,
            "debug-field-for-tag",
            "only a `DW_TAG_{owner}` can have {}, not a `DW_TAG_{tag}`",
            field.name()
        );
    }
    ensure!(
        scope,
        tag != "array_type" || has(node, Field::BaseType),
        "debug-field",
        "an array needs a `baseType`"
    );
    Ok(())
}

fn check_fixed_point_type(scope: &Scope, node: Node) -> Check {
    check_tag(scope, node)?;
    let encoding = word(node, Field::Encoding, Family::Encoding);
    ensure!(
        scope,
        matches!(encoding, "signed_fixed" | "unsigned_fixed"),
        "debug-field",
        "the `encoding` of a fixed-point type must be `DW_ATE_signed_fixed` or `DW_ATE_unsigned_fixed`"
    );
    let kind = Family::FixedPoint.name(node.int(Field::Kind)).unwrap_or("?");
    let unused: &[_] =
        if kind == "Rational" { &[Field::Factor] } else { &[Field::Numerator, Field::Denominator] };
    for &field in unused {
        ensure!(
            scope,
            !has(node, field),
            "debug-field-for-tag",
            "a {} fixed-point type has no {}",
            kind,
            field.name()
        );
    }
    Ok(())
}

fn check_subrange(scope: &Scope, node: Node) -> Check {
    ensure!(
        scope,
        !(has(node, Field::Count) && has(node, Field::UpperBound)),
        "debug-subrange",
        "a subrange has a `count` or an `upperBound`, not both"
    );
    let count = node.get(Field::Count);
    let number = scope.context.metadata.as_number(count).map(u64::cast_signed);
    let number = number.or_else(|| scope.context.md_int(count)?.to_i64());
    ensure!(
        scope,
        node.kind == NodeKind::GenericSubrange || number.is_none_or(|count| count >= -1),
        "debug-subrange",
        "the `count` of a subrange must be at least -1, which stands for unknown"
    );
    Ok(())
}

fn check_checksum(scope: &Scope, node: Node) -> Check {
    let Some(kind) = Family::Checksum.name(node.int(Field::ChecksumKind)) else { return Ok(()) };
    let digits = match kind {
        "CSK_MD5" => 32,
        "CSK_SHA1" => 40,
        _ => 64,
    };
    let checksum = scope.context.md_string(node.get(Field::Checksum)).unwrap_or_default();
    ensure!(
        scope,
        checksum.len() == digits && checksum.iter().all(u8::is_ascii_hexdigit),
        "debug-checksum",
        "a {} checksum has {digits} hexadecimal digits, which {} does not",
        kind,
        checksum
    );
    Ok(())
}

fn check_unit(scope: &Scope, node: Node) -> Check {
    ensure!(
        scope,
        node.node(Field::File).is_some_and(|file| has(file, Field::Filename)),
        "debug-field",
        "the `file` of a compile unit needs a `filename`"
    );
    for (id, entry) in entries(scope, node, Field::Enums) {
        ensure!(scope, tag(entry) == "enumeration_type", "debug-field",
            "each entry in the `enums` of a compile unit must be an enumeration"; related(Place::Node(id), "that node"));
    }
    for (id, entry) in entries(scope, node, Field::RetainedTypes) {
        ensure!(scope, entry.kind != NodeKind::Subprogram || is_declaration(entry), "debug-field",
            "the `retainedTypes` of a compile unit cannot hold the definition of a subprogram";
            related(Place::Node(id), "that node"));
    }
    Ok(())
}
