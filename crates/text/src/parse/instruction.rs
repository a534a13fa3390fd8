//! Reads an instruction from its opcode on. Its operands are left in `Parser::pending`.

use irlens_ir::{
    BinaryOp, CastOp, Flags, FloatPredicate, Inst, IntPredicate, Op, Tail, Type, TypeId, Value,
};
use smallvec::SmallVec;

use super::cursor::{error, require};
use super::{Parser, Result};
use crate::Span;
use crate::lex::Kind;

impl Parser<'_> {
    pub(super) fn instruction(&mut self) -> Result<Inst> {
        let word = self.word();
        if word.is_empty() {
            return Err(self.expected("an instruction"));
        }
        let span = self.bump();
        let inst = match word {
            b"load" => self.load(),
            b"store" => self.store(),
            b"alloca" => self.alloca(),
            b"call" => self.call(None),
            b"invoke" => self.invoke(),
            b"callbr" => self.call_br(),
            b"getelementptr" => self.gep(),
            b"br" => self.branch(),
            b"ret" => self.ret(),
            b"phi" => self.phi(),
            b"icmp" | b"fcmp" => self.compare(word == b"icmp"),
            b"select" => self.plain(Op::Select, 3),
            b"switch" => self.switch(),
            b"indirectbr" => self.indirect_branch(),
            b"unreachable" => self.plain(Op::Unreachable, 0),
            b"resume" => self.plain(Op::Resume, 1),
            b"landingpad" => self.landing_pad(),
            b"cleanupret" => self.cleanup_ret(),
            b"catchret" => self.catch_ret(),
            b"catchswitch" => self.catch_switch(),
            b"catchpad" => self.funclet_pad(Op::CatchPad),
            b"cleanuppad" => self.funclet_pad(Op::CleanupPad),
            b"extractvalue" => self.aggregate_access(1),
            b"insertvalue" => self.aggregate_access(2),
            b"extractelement" => self.plain(Op::ExtractElement, 2),
            b"insertelement" => self.plain(Op::InsertElement, 3),
            b"shufflevector" => self.shuffle(),
            b"fneg" => self.plain(Op::FNeg, 1),
            b"freeze" => self.plain(Op::Freeze, 1),
            b"va_arg" => self.conversion(Op::VaArg),
            b"fence" => self.fence(),
            b"cmpxchg" => self.compare_exchange(),
            b"atomicrmw" => self.atomic_rmw(),
            _ if let Some(op) = BinaryOp::from_name(word) => {
                let flags = self.flags(Op::Binary(op));
                self.pair(Op::Binary(op), flags)
            }
            _ if let Some(op) = CastOp::from_name(word) => self.conversion(Op::Cast(op)),
            _ if let Some(tail) = Tail::from_name(word) => {
                self.expect_word("call")?;
                self.call(Some(tail))
            }
            _ => Err(error(span, "syntax", format!("{} is not an instruction", self.quote(span)))),
        }?;
        if inst.flags.intersects(Flags::FAST)
            && matches!(inst.op, Op::Call(_) | Op::Phi | Op::Select)
        {
            let message = "fast-math flags need a floating-point result";
            require(self.context.types.takes_fast_math(inst.ty), span, "fast-math", message)?;
        }
        Ok(inst)
    }

    /// The instruction `op` on the pending operands, which settle its type.
    #[inline]
    pub(super) fn typed(&mut self, op: Op, flags: Flags) -> Result<Inst> {
        let (context, function, pending) =
            (&mut self.context, &self.body.function, &mut self.pending);
        pending.types.clear();
        pending
            .types
            .extend(pending.operands.iter().map(|&value| function.type_of(context, value)));
        let ty = context.result_type(op, &pending.types).expect("the operands settle this type");
        Ok(Inst { flags, ..Inst::new(op, ty) })
    }

    /// Reads one operand with its type, and returns that.
    #[inline]
    pub(super) fn operand(&mut self) -> Result<TypeId> {
        let ty = self.ty()?;
        self.operand_of(ty).map(|()| ty)
    }

    #[inline]
    fn operand_of(&mut self, ty: TypeId) -> Result<()> {
        self.value(ty).map(|value| self.pending.operands.push(value))
    }

    /// Reads a comma and an operand, which is most often a pointer.
    #[inline]
    pub(super) fn next_address(&mut self) -> Result<()> {
        if self.eat_phrase(", ptr %") {
            return self.operand_of(TypeId::PTR);
        }
        self.comma()?;
        self.operand().map(drop)
    }

    /// Reads a comma and `label %target`.
    #[inline]
    fn next_target(&mut self) -> Result<()> {
        if !self.eat_phrase(", label ") {
            self.comma()?;
            self.expect_word("label")?;
        }
        self.block_reference().map(|block| self.pending.operands.push(block.into()))
    }

    /// Reads `count` operands between commas.
    #[inline]
    pub(super) fn operands(&mut self, count: usize) -> Result<()> {
        for index in 0..count {
            if index > 0 {
                self.comma()?;
            }
            self.operand()?;
        }
        Ok(())
    }

    #[inline]
    pub(super) fn target(&mut self) -> Result<()> {
        self.label().map(|block| self.pending.operands.push(block))
    }

    /// Reads `[label %a, label %b]`, and returns how many there were.
    pub(super) fn targets(&mut self) -> Result<usize> {
        let before = self.pending.operands.len();
        self.expect(Kind::OpenBracket)?;
        self.list(Kind::CloseBracket, Self::target)?;
        Ok(self.pending.operands.len() - before)
    }

    fn plain(&mut self, op: Op, count: usize) -> Result<Inst> {
        let flags = self.flags(op);
        self.operands(count)?;
        self.typed(op, flags)
    }

    /// Two operands that share one type.
    fn pair(&mut self, op: Op, flags: Flags) -> Result<Inst> {
        let ty = self.operand()?;
        self.comma()?;
        self.operand_of(ty)?;
        self.typed(op, flags)
    }

    fn compare(&mut self, integers: bool) -> Result<Inst> {
        let flags = self.flags(if integers { Op::ICmp(IntPredicate::Eq) } else { Op::FNeg });
        let op = match integers {
            true => Op::ICmp(self.keyword(IntPredicate::from_name, "a predicate such as `eq`")?),
            false => {
                Op::FCmp(self.keyword(FloatPredicate::from_name, "a predicate such as `oeq`")?)
            }
        };
        self.pair(op, flags)
    }

    /// One operand, then the type of the result.
    fn conversion(&mut self, op: Op) -> Result<Inst> {
        let flags = self.flags(op);
        self.operand()?;
        if op == Op::VaArg { self.comma() } else { self.expect_word("to") }?;
        Ok(Inst { flags, ..Inst::new(op, self.ty()?) })
    }

    fn gep(&mut self) -> Result<Inst> {
        let flags = self.flags(Op::Gep(TypeId::VOID));
        let source = self.ty()?;
        self.next_address()?;
        while self.eat_operand_comma() {
            self.operand()?;
        }
        self.typed(Op::Gep(source), flags)
    }

    fn phi(&mut self) -> Result<Inst> {
        let flags = self.flags(Op::Phi);
        let ty = self.ty()?;
        let mut has_entry = self.at(Kind::OpenBracket);
        while has_entry {
            self.expect(Kind::OpenBracket)?;
            self.operand_of(ty)?;
            self.comma()?;
            let block = self.block_reference()?;
            self.pending.incoming.push(block);
            self.expect(Kind::CloseBracket)?;
            has_entry = self.eat_operand_comma();
        }
        let flags =
            if self.drops_phi_flags && self.at(Kind::Comma) { Flags::empty() } else { flags };
        Ok(Inst { flags, ..Inst::new(Op::Phi, ty) })
    }

    fn aggregate_access(&mut self, operands: usize) -> Result<Inst> {
        self.operands(operands)?;
        self.comma()?;
        let mut path: SmallVec<[u32; 4]> = smallvec::smallvec![self.u32()?];
        while self.eat_operand_comma() {
            path.push(self.u32()?);
        }
        let path = self.context.indices.intern(&path);
        self.typed(
            if operands == 1 { Op::ExtractValue(path) } else { Op::InsertValue(path) },
            Flags::empty(),
        )
    }

    fn shuffle(&mut self) -> Result<Inst> {
        self.operands(2)?;
        self.comma()?;
        let mask = self.typed_constant()?;
        let mask = self.shuffle_mask(mask);
        self.typed(Op::ShuffleVector(mask), Flags::empty())
    }

    fn ret(&mut self) -> Result<Inst> {
        let ty = self.result_type()?;
        if ty != TypeId::VOID {
            self.operand_of(ty)?;
        }
        Ok(Inst::new(Op::Ret, TypeId::VOID))
    }

    fn branch(&mut self) -> Result<Inst> {
        if self.at_word("label") {
            self.target()?;
        } else {
            self.operand()?;
            self.next_target()?;
            self.next_target()?;
        }
        Ok(Inst::new(Op::Br, TypeId::VOID))
    }

    fn switch(&mut self) -> Result<Inst> {
        self.operand()?;
        self.next_target()?;
        self.expect(Kind::OpenBracket)?;
        let mut cases = foldhash::HashMap::<Value, Span>::default();
        while !self.eat(Kind::CloseBracket) {
            let (start, case) = (self.token.span, self.typed_value()?);
            let span = self.since(start);
            if let Some(first) = cases.insert(case, span) {
                let twice = error(span, "duplicate-case", "this `switch` has the case twice");
                return Err(Box::new(twice.related(first, "first here")));
            }
            self.pending.operands.push(case);
            self.next_target()?;
        }
        Ok(Inst::new(Op::Switch, TypeId::VOID))
    }

    fn indirect_branch(&mut self) -> Result<Inst> {
        self.operand()?;
        self.comma()?;
        self.targets()?;
        Ok(Inst::new(Op::IndirectBr, TypeId::VOID))
    }

    fn landing_pad(&mut self) -> Result<Inst> {
        let ty = self.ty()?;
        let cleanup = self.eat_word("cleanup");
        while let word @ (b"catch" | b"filter") = self.word() {
            let start = self.bump();
            let clause = self.typed_constant()?;
            let is_array = matches!(self.context[self.context[clause].ty], Type::Array(..));
            let message = "a `filter` takes an array, and a `catch` anything else";
            require(is_array == (word == b"filter"), self.since(start), "operand-type", message)?;
            self.pending.operands.push(clause.into());
        }
        Ok(Inst::new(Op::LandingPad { cleanup }, ty))
    }

    /// `unwind to caller` or `unwind label %pad`; true for the latter.
    fn unwind_target(&mut self) -> Result<bool> {
        self.expect_word("unwind")?;
        if self.eat_word("to") {
            self.expect_word("caller").map(|()| false)
        } else {
            self.target().map(|()| true)
        }
    }

    fn cleanup_ret(&mut self) -> Result<Inst> {
        self.expect_word("from")?;
        self.operand_of(TypeId::TOKEN)?;
        self.unwind_target()?;
        Ok(Inst::new(Op::CleanupRet, TypeId::VOID))
    }

    fn catch_ret(&mut self) -> Result<Inst> {
        self.expect_word("from")?;
        self.operand_of(TypeId::TOKEN)?;
        self.expect_word("to")?;
        self.target()?;
        Ok(Inst::new(Op::CatchRet, TypeId::VOID))
    }

    fn parent_pad(&mut self, may_be_none: bool) -> Result<Value> {
        self.expect_word("within")?;
        let is_none = may_be_none && self.word() == b"none";
        if !is_none && !matches!(self.token.kind, Kind::Local | Kind::LocalNumber) {
            return Err(self.expected(if may_be_none {
                "a pad or `none`"
            } else {
                "a `catchswitch`"
            }));
        }
        self.value(TypeId::TOKEN)
    }

    fn catch_switch(&mut self) -> Result<Inst> {
        let parent = self.parent_pad(true)?;
        self.pending.operands.push(parent);
        let (start, handlers) = (self.token.span, self.targets()?);
        require(handlers > 0, self.since(start), "syntax", "a `catchswitch` needs a handler")?;
        let has_unwind = self.unwind_target()?;
        if has_unwind {
            self.pending.operands[1..].rotate_right(1);
        }
        Ok(Inst::new(Op::CatchSwitch { has_unwind }, TypeId::TOKEN))
    }

    fn funclet_pad(&mut self, op: Op) -> Result<Inst> {
        let parent = self.parent_pad(op == Op::CleanupPad)?;
        self.expect(Kind::OpenBracket)?;
        self.list(Kind::CloseBracket, Self::typed_argument)?;
        self.pending.operands.push(parent);
        Ok(Inst::new(op, TypeId::TOKEN))
    }

    pub(super) fn typed_argument(&mut self) -> Result<()> {
        let ty = self.ty()?;
        self.argument(ty).map(|value| self.pending.operands.push(value))
    }
}
