//! Constants. Each has one canonical form and is interned, so equal constants have equal ids.

use crate::{ApInt, BlockId, Context, Flags, GlobalId, Op, Symbol, Type, TypeId};

crate::ids! {
    /// An interned [`Constant`].
    pub struct ConstId;
}

/// A constant and its type. Build one through [`Context`], which picks the canonical form.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Constant {
    /// Its type.
    pub ty: TypeId,
    /// Its value.
    pub kind: ConstKind,
}

/// The value of a constant.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum ConstKind {
    /// A scalar integer.
    Int(ApInt),
    /// A scalar float, as its bit pattern.
    Float(ApInt),
    /// `null`, `none` or `zeroinitializer`. A scalar zero is an `Int` or a `Float` instead.
    Zero,
    /// `undef`
    Undef,
    /// `poison`
    Poison,
    /// The address of a global.
    Global(GlobalId),
    /// The members of an array, struct or vector that no other form fits.
    Aggregate(Box<[ConstId]>),
    /// An array of `i8` numbers that are not all zero.
    Bytes(Symbol),
    /// A vector with this in every lane, which is not zero, `undef` or `poison`.
    Splat(ConstId),
    /// `blockaddress(@function, %block)`
    BlockAddress(GlobalId, BlockId),
    /// `dso_local_equivalent @function`
    DsoLocalEquivalent(GlobalId),
    /// `no_cfi @function`
    NoCfi(GlobalId),
    /// `ptrauth (…)`: pointer, key, discriminator, address discriminator, deactivation symbol.
    PtrAuth(Box<[ConstId; 5]>),
    /// An expression that does not fold.
    Expr(Box<ConstExpr>),
}

/// A constant expression. Its operands are in the order of the instruction's.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct ConstExpr {
    /// A cast, `add`, `sub`, `xor`, `getelementptr` or vector operation.
    pub op: Op,
    /// No-wrap flags.
    pub flags: Flags,
    /// The operands.
    pub operands: Box<[ConstId]>,
    /// The bounds of a `getelementptr inrange(…)`.
    pub in_range: Option<(ApInt, ApInt)>,
}

impl Constant {
    /// The constants that this one is built from. A global's initializer is not among them.
    pub fn operands(&self) -> &[ConstId] {
        match &self.kind {
            ConstKind::Aggregate(members) => members,
            ConstKind::Splat(lane) => std::slice::from_ref(lane),
            ConstKind::PtrAuth(operands) => &operands[..],
            ConstKind::Expr(expr) => &expr.operands,
            _ => &[],
        }
    }

    /// The value of a scalar integer.
    #[inline]
    pub fn as_int(&self) -> Option<&ApInt> {
        if let ConstKind::Int(int) = &self.kind { Some(int) } else { None }
    }

    /// The global whose address this is.
    #[inline]
    pub fn as_global(&self) -> Option<GlobalId> {
        if let ConstKind::Global(global) = self.kind { Some(global) } else { None }
    }

    /// Whether every bit is zero.
    pub fn is_zero(&self) -> bool {
        match &self.kind {
            ConstKind::Int(bits) | ConstKind::Float(bits) => bits.is_zero(),
            kind => *kind == ConstKind::Zero,
        }
    }

    /// Whether it is `undef` or `poison`.
    pub fn is_undef_or_poison(&self) -> bool {
        matches!(self.kind, ConstKind::Undef | ConstKind::Poison)
    }
}

impl Context {
    /// Interns a constant that is already in canonical form.
    #[inline]
    pub fn constant(&mut self, ty: TypeId, kind: ConstKind) -> ConstId {
        self.constants.intern(Constant { ty, kind })
    }

    /// The scalar integer `value`.
    pub fn ap_int(&mut self, value: ApInt) -> ConstId {
        let ty = self.types.int(value.width());
        self.constant(ty, ConstKind::Int(value))
    }

    /// `value` as an integer type, or in each lane of a vector of integers.
    pub fn int(&mut self, ty: TypeId, value: i64) -> ConstId {
        let scalar = self.types.scalar(ty);
        let width = self.types.int_bits(scalar).expect("an integer constant has an integer type");
        let lane = self.constant(scalar, ConstKind::Int(ApInt::from_i64(width, value)));
        if scalar == ty { lane } else { self.splat(ty, lane) }
    }

    /// `true` or `false`.
    pub fn bool(&mut self, value: bool) -> ConstId {
        self.int(TypeId::I1, value.into())
    }

    /// The value of `ty` whose bits are all zero.
    pub fn zero(&mut self, ty: TypeId) -> ConstId {
        let kind = match self[ty] {
            Type::Int(width) => ConstKind::Int(ApInt::from_u64(width, 0)),
            Type::Float(kind) => ConstKind::Float(ApInt::from_u64(kind.bits(), 0)),
            _ => ConstKind::Zero,
        };
        self.constant(ty, kind)
    }

    /// `poison`
    pub fn poison(&mut self, ty: TypeId) -> ConstId {
        self.constant(ty, ConstKind::Poison)
    }

    /// `undef`
    pub fn undef(&mut self, ty: TypeId) -> ConstId {
        self.constant(ty, ConstKind::Undef)
    }

    /// The address of `global`.
    pub fn address_of(&mut self, global: GlobalId) -> ConstId {
        let ty = self.types.ptr(self[global].address_space);
        self.constant(ty, ConstKind::Global(global))
    }

    /// The vector of type `ty` with `lane` in every lane.
    pub fn splat(&mut self, ty: TypeId, lane: ConstId) -> ConstId {
        let kind = self.blank_kind(lane).unwrap_or(ConstKind::Splat(lane));
        self.constant(ty, kind)
    }

    /// The `i8` array holding `bytes`.
    pub fn bytes(&mut self, bytes: &[u8]) -> ConstId {
        let ty = self.types.intern(Type::Array(TypeId::I8, bytes.len() as u64));
        if bytes.iter().all(|&byte| byte == 0) {
            return self.zero(ty);
        }
        let symbol = self.symbols.intern(bytes);
        self.constant(ty, ConstKind::Bytes(symbol))
    }

    /// The array, struct or fixed vector of type `ty` with these members.
    pub fn aggregate(&mut self, ty: TypeId, members: &[ConstId]) -> ConstId {
        let Some(&first) = members.first() else { return self.zero(ty) };
        if let Some(blank) = self.blank_kind(first)
            && members.iter().all(|&member| self.blank_kind(member).as_ref() == Some(&blank))
        {
            return self.constant(ty, blank);
        }
        let byte = |&member: &ConstId| Some(self[member].as_int()?.to_u64()? as u8);
        match self[ty] {
            Type::Vector(_) if members.iter().all(|&lane| lane == first) => self.splat(ty, first),
            Type::Array(TypeId::I8, _)
                if let Some(bytes) = members.iter().map(byte).collect::<Option<Vec<_>>>() =>
            {
                self.bytes(&bytes)
            }
            _ => self.constant(ty, ConstKind::Aggregate(members.into())),
        }
    }

    /// The form of an aggregate made only of such members, if it needs no list of them.
    fn blank_kind(&self, member: ConstId) -> Option<ConstKind> {
        let member = &self[member];
        if member.is_zero() {
            return Some(ConstKind::Zero);
        }
        member.is_undef_or_poison().then(|| member.kind.clone())
    }

    /// One member or lane, unless `constant` is an expression or has no such member.
    pub fn member(&mut self, constant: ConstId, index: u64) -> Option<ConstId> {
        let Constant { ty, kind } = &self[constant];
        let member_ty = match self.types.vector(*ty) {
            Some(vector) => (index < vector.len.into()).then_some(vector.element)?,
            None => self.types.member(*ty, index)?,
        };
        match *kind {
            ConstKind::Aggregate(ref members) => Some(members[index as usize]),
            ConstKind::Splat(lane) => Some(lane),
            ConstKind::Bytes(bytes) => {
                Some(self.int(member_ty, self[bytes][index as usize].into()))
            }
            ConstKind::Zero => Some(self.zero(member_ty)),
            ConstKind::Undef => Some(self.undef(member_ty)),
            ConstKind::Poison => Some(self.poison(member_ty)),
            _ => None,
        }
    }

    /// The integer that `constant` is, or that it has in every lane.
    pub fn int_or_splat(&self, constant: ConstId) -> Option<ApInt> {
        let Constant { ty, kind } = &self[constant];
        match kind {
            ConstKind::Int(int) => Some(int.clone()),
            ConstKind::Splat(lane) => self[*lane].as_int().cloned(),
            ConstKind::Zero => {
                Some(ApInt::from_u64(self.types.int_bits(self.types.scalar(*ty))?, 0))
            }
            _ => None,
        }
    }
}
