//! Inline assembly and its operand constraints.

use crate::{Context, Symbol, TypeId};

crate::ids! {
    /// An interned [`InlineAsm`].
    pub struct AsmId;
}

/// Inline assembly, as the callee of a call.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct InlineAsm {
    /// The function type that it is called with.
    pub signature: TypeId,
    /// The assembly template.
    pub text: Symbol,
    /// The operand constraints.
    pub constraints: Symbol,
    /// `sideeffect`
    pub side_effect: bool,
    /// `alignstack`
    pub align_stack: bool,
    /// `inteldialect`
    pub intel_dialect: bool,
    /// `unwind`
    pub unwind: bool,
}

/// What a constraint describes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ConstraintKind {
    /// `=r`
    Output,
    /// `r`
    Input,
    /// `!i`
    Label,
    /// `~{memory}`
    Clobber,
}

/// One of the comma-separated constraints.
#[derive(Clone, Copy, Debug)]
pub struct Constraint<'a> {
    /// What it describes.
    pub kind: ConstraintKind,
    /// Whether the operand is a pointer to the value: `*`.
    pub indirect: bool,
    /// The rest, after any modifiers: `r`, `{eax}`, `0`, `r|m`.
    pub codes: &'a [u8],
}

impl Constraint<'_> {
    /// Whether the call passes an argument for it.
    pub fn has_argument(&self) -> bool {
        self.kind == ConstraintKind::Input || (self.kind == ConstraintKind::Output && self.indirect)
    }
}

impl InlineAsm {
    /// Its constraints; `None` if one is malformed, which the parser refuses.
    pub fn parse_constraints<'a>(&self, context: &'a Context) -> Option<Vec<Constraint<'a>>> {
        let text = &context[self.constraints];
        let mut parsed = Vec::new();
        for piece in text.split(|&byte| byte == b',').filter(|_| !text.is_empty()) {
            parsed.push(parse_constraint(piece, &parsed)?);
        }
        Some(parsed)
    }

    /// Checks the constraints against the function type. The error says what is wrong.
    pub fn check(&self, context: &Context) -> Result<(), &'static str> {
        let signature = context.types.signature(self.signature);
        if signature.variadic {
            return Err("inline assembly cannot be variadic");
        }
        let constraints = self.parse_constraints(context).ok_or("a constraint is malformed")?;
        let rank = |constraint: &Constraint<'_>| match constraint.kind {
            ConstraintKind::Output => 0,
            ConstraintKind::Input | ConstraintKind::Label => 1,
            ConstraintKind::Clobber => 2,
        };
        if !constraints.is_sorted_by_key(rank) {
            return Err("outputs must come first, then inputs and labels, then clobbers");
        }
        let is_result = |c: &&Constraint<'_>| c.kind == ConstraintKind::Output && !c.indirect;
        let fields = context.types.struct_body(signature.result).map(|body| body.fields.len());
        match constraints.iter().filter(is_result).count() {
            0 if signature.result != TypeId::VOID => {
                Err("inline assembly with no outputs must return `void`")
            }
            1 if fields.is_some() => Err("inline assembly with one output cannot return a struct"),
            results @ 2.. if fields != Some(results) => {
                Err("inline assembly must return a struct with a field for each output")
            }
            _ if constraints.iter().filter(|c| c.has_argument()).count()
                != signature.params.len() =>
            {
                Err("inline assembly needs an argument for each input constraint, and no more")
            }
            _ => Ok(()),
        }
    }
}

fn parse_constraint<'a>(text: &'a [u8], earlier: &[Constraint<'a>]) -> Option<Constraint<'a>> {
    let (kind, rest) = match text {
        [b'~', rest @ ..] if rest.starts_with(b"{") => (ConstraintKind::Clobber, rest),
        [b'~', ..] => return None,
        [b'=', rest @ ..] => (ConstraintKind::Output, rest),
        [b'!', rest @ ..] => (ConstraintKind::Label, rest),
        rest => (ConstraintKind::Input, rest),
    };
    let (indirect, rest) = rest.strip_prefix(b"*").map_or((false, rest), |rest| (true, rest));
    let (modifiers, codes) = rest.split_at(rest.iter().position(|byte| !b"&%#*".contains(byte))?);
    let modifiers_fit = match modifiers {
        b"" | b"%" => true,
        b"&" | b"&%" | b"%&" => kind == ConstraintKind::Output,
        _ => false,
    };
    let mut rest = codes;
    while let Some(&first) = rest.first() {
        let len = match first {
            b'{' => memchr::memchr(b'}', rest)? + 1,
            b'^' => 3,
            b'@' => 2 + char::from(*rest.get(1)?).to_digit(10)? as usize,
            b'0'..=b'9' => {
                let digits = rest.iter().take_while(|byte| byte.is_ascii_digit()).count();
                let tied: usize = str::from_utf8(&rest[..digits]).ok()?.parse().ok()?;
                let to_output = earlier.get(tied)?.kind == ConstraintKind::Output;
                (to_output && kind == ConstraintKind::Input).then_some(digits)?
            }
            _ => 1,
        };
        rest = rest.get(len..)?;
    }
    modifiers_fit.then_some(Constraint { kind, indirect, codes })
}
