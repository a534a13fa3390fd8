//! Reads `call`, `invoke` and `callbr`.

use irlens_ir::{
    AttrList, AttrPlaces, AttrSetId, Bundle, BundlesId, Call, Flags, InlineAsm, Inst, Op,
    Signature, Tail, Type, TypeId, TypeList, Value,
};

use super::cursor::{error, require};
use super::{Parser, Result};
use crate::Span;
use crate::lex::Kind;

/// Inline assembly is not a value until its type is known, which takes the arguments.
enum Callee {
    Value(Value),
    Asm(InlineAsm, Span),
}

impl Parser<'_> {
    pub(super) fn call(&mut self, tail: Option<Tail>) -> Result<Inst> {
        let flags = self.flags(Op::FNeg);
        let (call, callee) = self.call_site(tail)?;
        self.finish_call(Op::Call(call), call, callee, flags)
    }

    pub(super) fn invoke(&mut self) -> Result<Inst> {
        let (call, callee) = self.call_site(None)?;
        self.expect_word("to")?;
        self.target()?;
        self.expect_word("unwind")?;
        self.target()?;
        self.finish_call(Op::Invoke(call), call, callee, Flags::empty())
    }

    pub(super) fn call_br(&mut self) -> Result<Inst> {
        let (call, callee) = self.call_site(None)?;
        self.expect_word("to")?;
        self.target()?;
        let (start, indirect) = (self.token.span, self.targets()?);
        let too_many =
            |_| error(self.since(start), "limit", "a `callbr` can have at most 65535 targets");
        let op = Op::CallBr(call, indirect.try_into().map_err(too_many)?);
        self.finish_call(op, call, callee, Flags::empty())
    }

    fn finish_call(&mut self, op: Op, call: Call, callee: Value, flags: Flags) -> Result<Inst> {
        self.pending.operands.push(callee);
        Ok(Inst { flags, ..Inst::new(op, self.context.types.signature(call.signature).result) })
    }

    /// From the calling convention through the operand bundles.
    fn call_site(&mut self, tail: Option<Tail>) -> Result<(Call, Value)> {
        let convention = self.convention()?;
        let mut attrs =
            AttrList { result: self.value_attributes(AttrPlaces::RESULT)?, ..AttrList::default() };
        let space = self.address_space()?.unwrap_or(self.context.layout.program_address_space);
        let (type_span, stated) = (self.token.span, self.result_type()?);
        let callee = self.callee(space)?;
        let params = self.arguments(tail, &mut attrs)?;
        let signature = match self.context[stated] {
            Type::Function(_) => stated,
            _ => {
                self.signature(Signature { result: stated, params, variadic: false }, type_span)?
            }
        };
        (attrs.function, self.pending.groups) = self.function_attributes()?;
        let (attrs, bundles) = (self.context.attributes.list(attrs), self.bundles()?);
        let callee = match callee {
            Callee::Value(value) => value,
            Callee::Asm(asm, span) => {
                let asm = InlineAsm { signature, ..asm };
                asm.check(&self.context)
                    .map_err(|message| error(span, "asm-constraints", message))?;
                Value::Asm(self.context.asms.intern(asm))
            }
        };
        Ok((Call { signature, attrs, bundles, convention, tail }, callee))
    }

    #[inline]
    fn callee(&mut self, space: u32) -> Result<Callee> {
        let start = self.token.span;
        if !self.eat_word("asm") {
            let pointer = self.context.types.ptr(space);
            return self.value(pointer).map(Callee::Value);
        }
        let [side_effect, align_stack, intel_dialect, unwind] =
            ["sideeffect", "alignstack", "inteldialect", "unwind"].map(|word| self.eat_word(word));
        let text = self.string_symbol()?;
        self.comma()?;
        let (constraints, signature) = (self.string_symbol()?, TypeId::VOID);
        let asm = InlineAsm {
            signature,
            text,
            constraints,
            side_effect,
            align_stack,
            intel_dialect,
            unwind,
        };
        Ok(Callee::Asm(asm, self.since(start)))
    }

    /// Reads the arguments, and returns their types.
    #[inline]
    fn arguments(&mut self, tail: Option<Tail>, attrs: &mut AttrList) -> Result<TypeList> {
        let start = self.token.span;
        let mut types = TypeList::new();
        let forwards = self.parameter_list(|parser| {
            let ty = parser.parameter_type()?;
            let set = match ty {
                TypeId::METADATA => AttrSetId::EMPTY,
                _ => parser.value_attributes(AttrPlaces::PARAM)?,
            };
            types.push(ty);
            attrs.params.push(set);
            parser.argument(ty).map(|value| parser.pending.operands.push(value))
        })?;
        let caller =
            || self.context.types.signature(self.context[self.body.function.global].value_type);
        let message = "the arguments end in `...` in a `musttail` call from a variadic function, and only there";
        require(
            forwards == (tail == Some(Tail::Must) && caller().variadic),
            self.since(start),
            "syntax",
            message,
        )?;
        Ok(types)
    }

    #[inline]
    fn bundles(&mut self) -> Result<BundlesId> {
        let start = self.token.span;
        if !self.eat(Kind::OpenBracket) {
            return Ok(BundlesId::NONE);
        }
        let mut bundles = Vec::new();
        self.list(Kind::CloseBracket, |parser| {
            let (tag, before) = (parser.string_symbol()?, parser.pending.operands.len());
            parser.expect(Kind::OpenParen)?;
            parser.list(Kind::CloseParen, Self::typed_argument)?;
            bundles.push(Bundle { tag, inputs: (parser.pending.operands.len() - before) as u32 });
            Ok(())
        })?;
        require(
            !bundles.is_empty(),
            self.since(start),
            "syntax",
            "a list of bundles cannot be empty",
        )?;
        Ok(self.context.bundles.intern(&bundles))
    }
}
