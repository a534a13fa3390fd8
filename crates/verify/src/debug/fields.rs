//! Which kinds of node each field of a debug node may hold, as a table.

use irlens_ir::{Field, Md, Node, NodeKind};

use crate::error::{Check, Place};
use crate::scope::Scope;

/// A set of kinds of operand, with a bit for each kind of node and four more.
#[derive(Clone, Copy)]
pub(super) struct Class {
    bits: u64,
    name: &'static str,
}

const NULL: u64 = 1 << 60;
const NUMBER: u64 = 1 << 61;
const CONSTANT: u64 = 1 << 62;
const STRING: u64 = 1 << 63;

macro_rules! kinds {
    ($($kind:ident)|+) => { 0 $(| 1 << NodeKind::$kind as u64)+ };
}

impl Class {
    /// These kinds, or nothing.
    const fn optional(bits: u64, name: &'static str) -> Self {
        Self { bits: bits | NULL, name }
    }

    const fn required(self) -> Self {
        Self { bits: self.bits & !NULL, ..self }
    }

    #[inline]
    pub fn holds(self, scope: &Scope, operand: Md) -> bool {
        let bit = match operand {
            Md::Null => NULL,
            Md::Node(node) => 1 << scope.context.metadata.node(node).kind as u64,
            Md::String(_) => STRING,
            Md::Const(_) => CONSTANT,
            Md::Int(_) | Md::Wide(_) => NUMBER,
        };
        self.bits & bit != 0
    }
}

const TYPES: u64 = kinds!(
    BasicType
        | FixedPointType
        | StringType
        | DerivedType
        | SubrangeType
        | CompositeType
        | SubroutineType
);
const LOCAL_SCOPES: u64 = kinds!(Subprogram | LexicalBlock | LexicalBlockFile);
const SCOPES: u64 =
    TYPES | LOCAL_SCOPES | kinds!(File | CompileUnit | Namespace | Module | CommonBlock);
const COMPUTED: u64 = kinds!(LocalVariable | GlobalVariable | Expression);
const UNTAGGED: u64 = STRING
    | CONSTANT
    | kinds!(
        Tuple | Expression | AssignId | Location | GlobalVariableExpression | Macro | MacroFile
    );

pub(super) const TYPE: Class = Class::optional(TYPES, "a type");
pub(super) const LOCAL_SCOPE: Class =
    Class { bits: LOCAL_SCOPES, name: "a subprogram or lexical block" };
const SCOPE: Class = Class::optional(SCOPES, "a scope");
const FILE: Class = Class::optional(kinds!(File), "a `DIFile`");
const TUPLE: Class = Class::optional(kinds!(Tuple), "a tuple");
const FIXED: Class = Class::optional(NUMBER | CONSTANT, "a number");
const AMOUNT: Class = Class::optional(FIXED.bits | COMPUTED, "a number, variable or expression");
const LIMIT: Class =
    Class::optional(AMOUNT.bits | kinds!(DerivedType), "a number, variable, expression or member");
/// Here the reader turns a number into an expression, but not a typed constant.
const DYNAMIC: Class = Class::optional(NUMBER | COMPUTED, "a variable or expression");
const MACRO: Class = Class { bits: kinds!(Macro | MacroFile), name: "a macro" };
const TEMPLATE_PARAMETER: Class = Class {
    bits: kinds!(TemplateTypeParameter | TemplateValueParameter),
    name: "a template parameter",
};

/// What a field must hold.
#[derive(Clone, Copy)]
enum Shape {
    One(Class),
    /// Nothing, or a tuple of these.
    List(Class),
}

#[inline]
fn shapes(kind: NodeKind) -> &'static [(Field, Shape)] {
    use Field as F;
    use Shape::{List, One};
    const fn maybe(bits: u64, name: &'static str) -> Shape {
        One(Class::optional(bits, name))
    }
    const fn each(bits: u64, name: &'static str) -> Shape {
        List(Class { bits, name })
    }
    macro_rules! table {
        ($($($kind:ident)|+ => $fields:expr,)*) => {
            match kind {
                $($(NodeKind::$kind)|+ => const { &$fields },)*
                _ => &[],
            }
        };
    }
    table! {
        Location => [(F::Scope, One(LOCAL_SCOPE)), (F::InlinedAt, maybe(kinds!(Location), "a `DILocation`"))],
        Subrange => [
            (F::Count, One(AMOUNT)), (F::LowerBound, One(AMOUNT)), (F::UpperBound, One(AMOUNT)),
            (F::Stride, One(AMOUNT)),
        ],
        GenericSubrange => [
            (F::Count, One(DYNAMIC)), (F::LowerBound, One(DYNAMIC.required())),
            (F::UpperBound, One(DYNAMIC)), (F::Stride, One(DYNAMIC.required())),
        ],
        SubrangeType => [
            (F::BaseType, One(TYPE)), (F::LowerBound, One(LIMIT)), (F::UpperBound, One(LIMIT)),
            (F::Stride, One(AMOUNT)), (F::Bias, One(AMOUNT)), (F::Size, One(FIXED)),
        ],
        BasicType | FixedPointType => [(F::Size, One(FIXED))],
        DerivedType => [
            (F::File, One(FILE)), (F::Scope, One(SCOPE)), (F::BaseType, One(TYPE)), (F::Size, One(AMOUNT)),
        ],
        CompositeType => [
            (F::File, One(FILE)), (F::Scope, One(SCOPE)), (F::BaseType, One(TYPE)),
            (F::Elements, each(!NULL, "a node")), (F::VtableHolder, One(TYPE)),
            (F::TemplateParams, List(TEMPLATE_PARAMETER)), (F::Size, One(AMOUNT)),
            (F::Discriminator, maybe(kinds!(DerivedType), "a member")),
        ],
        SubroutineType => [(F::Types, List(TYPE))],
        CompileUnit => [
            (F::File, One(FILE.required())),
            (F::Enums, each(kinds!(CompositeType), "an enumeration")),
            (F::RetainedTypes, each(TYPES | kinds!(Subprogram), "a type or subprogram")),
            (F::Globals, each(kinds!(GlobalVariableExpression), "a `DIGlobalVariableExpression`")),
            (F::Imports, each(kinds!(ImportedEntity), "a `DIImportedEntity`")),
            (F::Macros, List(MACRO)),
        ],
        Subprogram => [
            (F::Scope, One(SCOPE)), (F::File, One(FILE)),
            (F::Type, maybe(kinds!(SubroutineType), "a `DISubroutineType`")),
            (F::ContainingType, One(TYPE)), (F::TemplateParams, List(TEMPLATE_PARAMETER)),
            (F::Declaration, maybe(kinds!(Subprogram), "a `DISubprogram`")),
            (F::RetainedNodes, each(kinds!(LocalVariable | Label | ImportedEntity), "a variable, label or import")),
            (F::Unit, maybe(kinds!(CompileUnit), "a `DICompileUnit`")),
            (F::ThrownTypes, List(TYPE.required())),
        ],
        LexicalBlock | LexicalBlockFile => [(F::Scope, One(LOCAL_SCOPE))],
        Namespace => [(F::Scope, One(SCOPE))],
        CommonBlock => [
            (F::Scope, One(SCOPE)), (F::Declaration, maybe(kinds!(GlobalVariable), "a `DIGlobalVariable`")),
        ],
        MacroFile => [(F::File, One(FILE)), (F::Nodes, List(MACRO))],
        TemplateTypeParameter | TemplateValueParameter => [(F::Type, One(TYPE))],
        GlobalVariable => [
            (F::Scope, One(SCOPE)), (F::File, One(FILE)), (F::Type, One(TYPE)),
            (F::Declaration, maybe(kinds!(DerivedType), "a member")),
        ],
        LocalVariable => [
            (F::Scope, One(LOCAL_SCOPE)), (F::File, One(FILE)),
            (F::Type, maybe(TYPES & !(kinds!(SubroutineType)), "a type other than a function's")),
        ],
        Label => [(F::Scope, One(LOCAL_SCOPE)), (F::File, One(FILE))],
        GlobalVariableExpression => [
            (F::Var, One(Class { bits: kinds!(GlobalVariable), name: "a `DIGlobalVariable`" })),
            (F::Expr, maybe(kinds!(Expression), "a `DIExpression`")),
        ],
        ObjCProperty => [(F::Type, One(TYPE)), (F::File, One(FILE))],
        ImportedEntity => [(F::Scope, One(SCOPE)), (F::Entity, maybe(!UNTAGGED, "a node with a DWARF tag"))],
    }
}

#[inline]
pub(super) fn check(scope: &Scope, node: Node) -> Check {
    for &(field, shape) in shapes(node.kind) {
        let operand = node.get(field);
        match shape {
            Shape::One(class) if !class.holds(scope, operand) => {
                return explain(scope, node, field, operand, "the", class);
            }
            Shape::List(_) if !TUPLE.holds(scope, operand) => {
                return explain(scope, node, field, operand, "the", TUPLE);
            }
            Shape::List(class) if let Md::Node(list) = operand => {
                if let Some(&entry) =
                    scope.operands(list).iter().find(|&&entry| !class.holds(scope, entry))
                {
                    return explain(scope, node, field, entry, "each entry in the", class);
                }
            }
            _ => {}
        }
    }
    Ok(())
}

#[cold]
fn explain(scope: &Scope, node: Node, field: Field, found: Md, part: &str, class: Class) -> Check {
    let (wanted, given) = (class.name, describe(scope, found));
    let error = fault!(
        scope,
        "debug-field",
        "{part} {} of a {} must be {wanted}, not {given}",
        field.name(),
        node.kind.name()
    );
    Err(found
        .as_node()
        .into_iter()
        .fold(error, |error, found| error.related(Place::Node(found), "that node")))
}

/// What kind of thing an operand is.
pub(super) fn describe(scope: &Scope, operand: Md) -> String {
    match operand {
        Md::Null => "`null`".to_owned(),
        Md::String(_) => "a string".to_owned(),
        Md::Const(_) | Md::Int(_) | Md::Wide(_) => "a constant".to_owned(),
        Md::Node(node) => match scope.context.metadata.node(node).kind {
            NodeKind::Tuple => "a tuple".to_owned(),
            kind => format!("a `{}`", kind.name()),
        },
    }
}
