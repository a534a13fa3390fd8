//! Reads the instructions that allocate, access or order memory.

use irlens_ir::{Access, Align, Atomic, Flags, Inst, Op, Ordering, RmwOp, Symbol, TypeId};

use super::cursor::{error, require};
use super::{Parser, Result};
use crate::Span;
use crate::lex::Kind;

impl Parser<'_> {
    pub(super) fn alloca(&mut self) -> Result<Inst> {
        let flags =
            self.flag("inalloca", Flags::INALLOCA) | self.flag("swifterror", Flags::SWIFTERROR);
        let (span, ty) = (self.token.span, self.ty()?);
        let is_amx = self.context[ty] == irlens_ir::Type::X86Amx;
        require(!is_amx, span, "operand-type", "`x86_amx` cannot be allocated")?;
        let mut align = self.eat_phrase(", align ").then(|| self.alignment()).transpose()?;
        let mut space = None;
        while self.eat_operand_comma() {
            if align.is_none() && space.is_none() && self.eat_word("align") {
                align = Some(self.alignment()?);
            } else if space.is_none() && self.word() == b"addrspace" {
                space = self.address_space()?;
            } else if align.or(space.map(|_| Align::ONE)).is_none()
                && self.pending.operands.is_empty()
            {
                self.operand()?;
            } else {
                return Err(self.expected("an attachment such as `!dbg`"));
            }
        }
        if self.pending.operands.is_empty() {
            self.pending.operands.push(self.context.int(TypeId::I32, 1).into());
        }
        let align = match align {
            Some(align) => align,
            None => self.context.layout.preferred_align(&self.context.types, self.sized(ty, span)?),
        };
        let pointer = self.context.types.ptr(space.unwrap_or(0));
        Ok(Inst { flags, ..Inst::new(Op::Alloca(ty, align), pointer) })
    }

    pub(super) fn load(&mut self) -> Result<Inst> {
        let is_atomic = self.eat_word("atomic");
        let flags = self.flag("volatile", Flags::VOLATILE);
        let (span, ty) = (self.token.span, self.ty()?);
        if !self.at(Kind::Comma) {
            let fault = self.expected("`,` after the type to load");
            return Err(Box::new(fault.hint("a load names both types: `load i32, ptr %p`")));
        }
        self.next_address()?;
        let access = self.access(is_atomic, Ordering::Release, ty, span)?;
        Ok(Inst { flags, ..Inst::new(Op::Load(access), ty) })
    }

    pub(super) fn store(&mut self) -> Result<Inst> {
        let is_atomic = self.eat_word("atomic");
        let flags = self.flag("volatile", Flags::VOLATILE);
        let (span, ty) = (self.token.span, self.operand()?);
        self.next_address()?;
        let access = self.access(is_atomic, Ordering::Acquire, ty, span)?;
        Ok(Inst { flags, ..Inst::new(Op::Store(access), TypeId::VOID) })
    }

    /// The ordering and alignment of a load or store of `ty`, which is written at `span`.
    #[inline]
    fn access(
        &mut self,
        is_atomic: bool,
        forbidden: Ordering,
        ty: TypeId,
        span: Span,
    ) -> Result<Access> {
        let atomic = is_atomic.then(|| self.atomic(&[forbidden, Ordering::AcqRel])).transpose()?;
        let align = match self.stated_alignment()? {
            Some(align) => align,
            None if is_atomic => {
                return Err(error(
                    self.since(span),
                    "atomic",
                    "an atomic access must state its alignment",
                ));
            }
            None => self.context.layout.abi_align(&self.context.types, self.sized(ty, span)?),
        };
        Ok(Access { align, atomic })
    }

    pub(super) fn fence(&mut self) -> Result<Inst> {
        let atomic = self.atomic(&[Ordering::Unordered, Ordering::Monotonic])?;
        Ok(Inst::new(Op::Fence(atomic), TypeId::VOID))
    }

    pub(super) fn compare_exchange(&mut self) -> Result<Inst> {
        let flags = self.flag("weak", Flags::WEAK) | self.flag("volatile", Flags::VOLATILE);
        let span = self.token.span;
        self.operands(3)?;
        let atomic = self.atomic(&[Ordering::Unordered])?;
        let failure = self.ordering(&[Ordering::Unordered, Ordering::Release, Ordering::AcqRel])?;
        let align = self.atomic_alignment(span)?;
        self.typed(Op::CmpXchg(align, atomic, failure), flags)
    }

    pub(super) fn atomic_rmw(&mut self) -> Result<Inst> {
        let flags = self.flag("volatile", Flags::VOLATILE);
        let op = self.keyword(RmwOp::from_name, "an operation such as `add` or `xchg`")?;
        let span = self.token.span;
        self.operands(2)?;
        let atomic = self.atomic(&[Ordering::Unordered])?;
        let align = self.atomic_alignment(span)?;
        self.typed(Op::AtomicRmw(op, align, atomic), flags)
    }

    #[inline(always)]
    fn flag(&mut self, word: &str, flag: Flags) -> Flags {
        if self.eat_word(word) { flag } else { Flags::empty() }
    }

    fn atomic(&mut self, forbidden: &[Ordering]) -> Result<Atomic> {
        let scope =
            self.eat_word("syncscope").then(|| self.in_parens(Self::string_symbol)).transpose()?;
        Ok(Atomic { scope: scope.unwrap_or(Symbol::EMPTY), ordering: self.ordering(forbidden)? })
    }

    fn ordering(&mut self, forbidden: &[Ordering]) -> Result<Ordering> {
        let span = self.token.span;
        let ordering = self.keyword(Ordering::from_name, "an ordering such as `seq_cst`")?;
        require(
            !forbidden.contains(&ordering),
            span,
            "atomic",
            "this ordering is not allowed here",
        )?;
        Ok(ordering)
    }

    #[inline]
    fn stated_alignment(&mut self) -> Result<Option<Align>> {
        let mut align = self.eat_phrase(", align ").then(|| self.alignment()).transpose()?;
        while self.eat_operand_comma() {
            self.expect_word("align")?;
            align = Some(self.alignment()?);
        }
        Ok(align)
    }

    /// Without a stated alignment, an atomic operation is aligned to the size of its value.
    fn atomic_alignment(&mut self, span: Span) -> Result<Align> {
        let ty = self.sized(self.type_of(self.pending.operands[1]), self.since(span))?;
        let natural = Align::from_bytes(self.context.layout.store_size(&self.context.types, ty));
        Ok(self.stated_alignment()?.or(natural).unwrap_or(Align::ONE))
    }

    fn sized(&self, ty: TypeId, span: Span) -> Result<TypeId> {
        require(self.context.types.is_sized(ty), span, "operand-type", "this type has no size")?;
        Ok(ty)
    }
}
