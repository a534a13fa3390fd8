//! Types. Each is interned, so equal types have equal ids.

use std::ops::Index;
use std::sync::OnceLock;

use cranelift_entity::PrimaryMap;
use foldhash::{HashMap, HashMapExt};
use smallvec::SmallVec;

use crate::keyword::keywords;
use crate::{Interner, Symbol};

crate::ids! {
    /// An interned [`Type`].
    pub struct TypeId;
    /// A struct type with an identity of its own: `%name = type …`.
    pub struct StructId;
}

impl TypeId {
    /// `void`
    pub const VOID: Self = Self::at(0);
    /// `label`
    pub const LABEL: Self = Self::at(1);
    /// `metadata`
    pub const METADATA: Self = Self::at(2);
    /// `token`
    pub const TOKEN: Self = Self::at(3);
    /// `ptr`, in address space 0.
    pub const PTR: Self = Self::at(4);
    /// `i1`
    pub const I1: Self = Self::at(5);
    /// `i8`
    pub const I8: Self = Self::at(6);
    /// `i16`
    pub const I16: Self = Self::at(7);
    /// `i32`
    pub const I32: Self = Self::at(8);
    /// `i64`
    pub const I64: Self = Self::at(9);
}

/// Fields or parameters.
pub type TypeList = SmallVec<[TypeId; 8]>;

keywords! {
    /// A floating-point format.
    pub enum FloatKind {
        Half = "half", BFloat = "bfloat", Float = "float", Double = "double",
        X86Fp80 = "x86_fp80", Fp128 = "fp128", PpcFp128 = "ppc_fp128",
    }
}

impl FloatKind {
    /// The width in bits.
    pub fn bits(self) -> u32 {
        match self {
            Self::Half | Self::BFloat => 16,
            Self::Float => 32,
            Self::Double => 64,
            Self::X86Fp80 => 80,
            Self::Fp128 | Self::PpcFp128 => 128,
        }
    }
}

/// An LLVM type.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Type {
    /// `void`
    Void,
    /// `label`
    Label,
    /// `metadata`
    Metadata,
    /// `token`
    Token,
    /// `x86_amx`
    X86Amx,
    /// An integer of this many bits.
    Int(u32),
    /// A floating-point type.
    Float(FloatKind),
    /// A pointer into this address space.
    Ptr(u32),
    /// `<4 x i32>` or `<vscale x 4 x i32>`
    Vector(VectorType),
    /// `[4 x i32]`: the element and the length.
    Array(TypeId, u64),
    /// `{ i32, ptr }`
    Struct(StructBody),
    /// `%name`
    Named(StructId),
    /// `i32 (ptr, ...)`
    Function(Signature),
    /// `target("name", i32, 4)`
    Target(Box<TargetType>),
}

/// The shape and element of a vector.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct VectorType {
    /// The type of a lane.
    pub element: TypeId,
    /// The number of lanes; for a scalable vector, the least number.
    pub len: u32,
    /// Whether the length is a multiple of `vscale`.
    pub scalable: bool,
}

/// The fields of a struct.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct StructBody {
    /// The fields, in order.
    pub fields: TypeList,
    /// Whether there is no padding: `<{ … }>`.
    pub packed: bool,
}

/// A function type.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Signature {
    /// What it returns.
    pub result: TypeId,
    /// The fixed parameters.
    pub params: TypeList,
    /// Whether more arguments may follow.
    pub variadic: bool,
}

/// A target extension type.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct TargetType {
    /// Such as `spirv.Image`.
    pub name: Box<[u8]>,
    /// The type parameters.
    pub types: TypeList,
    /// The integer parameters.
    pub ints: Vec<u32>,
}

bitflags::bitflags! {
    /// What a type is, or holds at any depth.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct TypeTraits: u8 {
        /// It has no size, so it cannot be in memory.
        const UNSIZED = 1;
        /// Its size depends on `vscale`.
        const SCALABLE = 1 << 1;
        /// A target type that no global may hold.
        const NOT_GLOBAL = 1 << 2;
        /// A target type that no `alloca` may hold.
        const NOT_LOCAL = 1 << 3;
        /// An opaque struct.
        const OPAQUE = 1 << 4;
        /// A struct that contains itself, which the parser refuses.
        const RECURSIVE = 1 << 5;
    }
}

/// An identified struct.
#[derive(Clone, Debug)]
pub struct NamedStruct {
    /// `None` for a numbered one, such as `%0`.
    pub name: Option<Symbol>,
    /// `None` while it is opaque.
    pub body: Option<StructBody>,
    traits: OnceLock<TypeTraits>,
}

/// All types of a module.
#[derive(Clone, Debug)]
pub struct Types {
    types: Interner<TypeId, Type>,
    structs: PrimaryMap<StructId, NamedStruct>,
}

impl Default for Types {
    fn default() -> Self {
        let mut types = Interner::default();
        let simple = [Type::Void, Type::Label, Type::Metadata, Type::Token, Type::Ptr(0)];
        for ty in simple.into_iter().chain([1, 8, 16, 32, 64].map(Type::Int)) {
            types.intern(ty);
        }
        Self { types, structs: PrimaryMap::new() }
    }
}

impl Index<TypeId> for Types {
    type Output = Type;

    #[inline]
    fn index(&self, id: TypeId) -> &Type {
        &self.types[id]
    }
}

impl Index<StructId> for Types {
    type Output = NamedStruct;

    fn index(&self, id: StructId) -> &NamedStruct {
        &self.structs[id]
    }
}

impl Types {
    /// The id of `ty`.
    pub fn intern(&mut self, ty: Type) -> TypeId {
        self.types.intern(ty)
    }

    /// The id of `ty`, if the module has met it.
    pub fn find(&self, ty: &Type) -> Option<TypeId> {
        self.types.find(ty)
    }

    /// Every type met so far.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (TypeId, &Type)> {
        self.types.iter()
    }

    /// The integer type of this width.
    pub fn int(&mut self, bits: u32) -> TypeId {
        self.intern(Type::Int(bits))
    }

    /// The pointer type of this address space.
    #[inline]
    pub fn ptr(&mut self, address_space: u32) -> TypeId {
        if address_space == 0 { TypeId::PTR } else { self.intern(Type::Ptr(address_space)) }
    }

    /// The unpacked literal struct with these fields.
    pub fn tuple(&mut self, fields: &[TypeId]) -> TypeId {
        self.intern(Type::Struct(StructBody { fields: fields.into(), packed: false }))
    }

    /// `scalar`, or a vector of it if `shape` is a vector.
    pub fn with_scalar(&mut self, shape: TypeId, scalar: TypeId) -> TypeId {
        match self.vector(shape) {
            Some(vector) => self.intern(Type::Vector(VectorType { element: scalar, ..vector })),
            None => scalar,
        }
    }

    /// Adds an opaque struct, distinct from every other type.
    pub fn declare_struct(&mut self, name: Option<Symbol>) -> TypeId {
        let id = self.structs.push(NamedStruct { name, body: None, traits: OnceLock::new() });
        self.intern(Type::Named(id))
    }

    /// Gives an opaque struct its fields.
    pub fn define_struct(&mut self, id: StructId, body: StructBody) {
        self.structs[id].body = Some(body);
    }

    /// Forgets what is known of each struct, since a struct that was opaque may have been defined.
    pub fn refresh_traits(&mut self) {
        for named in self.structs.values_mut() {
            named.traits = OnceLock::new();
        }
    }

    /// The shape of `ty`, if it is a vector.
    #[inline]
    pub fn vector(&self, ty: TypeId) -> Option<VectorType> {
        if let Type::Vector(vector) = self[ty] { Some(vector) } else { None }
    }

    /// The length and scalability of a vector, to compare shapes; `None` for any other type.
    pub fn shape(&self, ty: TypeId) -> Option<(u32, bool)> {
        self.vector(ty).map(|vector| (vector.len, vector.scalable))
    }

    /// A vector's element; any other type is its own scalar.
    #[inline]
    pub fn scalar(&self, ty: TypeId) -> TypeId {
        self.vector(ty).map_or(ty, |vector| vector.element)
    }

    /// The width of a scalar integer type.
    #[inline]
    pub fn int_bits(&self, ty: TypeId) -> Option<u32> {
        if let Type::Int(bits) = self[ty] { Some(bits) } else { None }
    }

    /// The address space of a scalar pointer type.
    #[inline]
    pub fn address_space(&self, ty: TypeId) -> Option<u32> {
        if let Type::Ptr(space) = self[ty] { Some(space) } else { None }
    }

    /// Whether `ty` is a scalar integer.
    pub fn is_int(&self, ty: TypeId) -> bool {
        matches!(self[ty], Type::Int(_))
    }

    /// Whether `ty` is a scalar floating-point type.
    pub fn is_float(&self, ty: TypeId) -> bool {
        matches!(self[ty], Type::Float(_))
    }

    /// Whether `ty` is a scalar pointer.
    pub fn is_ptr(&self, ty: TypeId) -> bool {
        matches!(self[ty], Type::Ptr(_))
    }

    /// Whether `ty` is an array or a struct.
    pub fn is_aggregate(&self, ty: TypeId) -> bool {
        matches!(self[ty], Type::Array(..) | Type::Struct(_) | Type::Named(_))
    }

    /// Whether a value can have this type.
    #[inline]
    pub fn is_first_class(&self, ty: TypeId) -> bool {
        match self[ty] {
            Type::Void | Type::Function(_) => false,
            Type::Named(id) => self[id].body.is_some(),
            _ => true,
        }
    }

    /// Whether a call, phi or select of this type may carry fast-math flags.
    pub fn takes_fast_math(&self, mut ty: TypeId) -> bool {
        if let Type::Struct(StructBody { fields, .. }) = &self[ty] {
            let same = |&first: &TypeId| fields.iter().all(|&field| field == first);
            return fields.first().is_some_and(|one| same(one) && self.is_float(self.scalar(*one)));
        }
        while let Type::Array(element, _) = self[ty] {
            ty = element;
        }
        self.is_float(self.scalar(ty))
    }

    /// The body of a literal or identified struct; `None` also for an opaque one.
    pub fn struct_body(&self, ty: TypeId) -> Option<&StructBody> {
        match &self[ty] {
            Type::Struct(body) => Some(body),
            Type::Named(id) => self[*id].body.as_ref(),
            _ => None,
        }
    }

    /// The signature of a function type.
    ///
    /// # Panics
    /// If `ty` is another kind of type. Calls and functions always have a function type.
    #[inline]
    pub fn signature(&self, ty: TypeId) -> &Signature {
        match &self[ty] {
            Type::Function(signature) => signature,
            other => panic!("{other:?} is not a function type"),
        }
    }

    /// The member of an array or struct that `extractvalue` selects with `index`.
    pub fn member(&self, ty: TypeId, index: u64) -> Option<TypeId> {
        match self[ty] {
            Type::Array(element, len) => (index < len).then_some(element),
            _ => self.struct_body(ty)?.fields.get(usize::try_from(index).ok()?).copied(),
        }
    }

    /// The member that a whole path of such indices selects.
    pub(crate) fn member_at(&self, ty: TypeId, path: &[u32]) -> Option<TypeId> {
        path.iter().try_fold(ty, |outer, &index| self.member(outer, index.into()))
    }

    /// The types that `ty` is written with, in order.
    pub fn parts(&self, ty: TypeId) -> impl DoubleEndedIterator<Item = TypeId> {
        let (first, rest): (_, &[TypeId]) = match &self[ty] {
            Type::Vector(VectorType { element, .. }) | Type::Array(element, _) => {
                (Some(*element), &[])
            }
            Type::Function(signature) => (Some(signature.result), &signature.params),
            Type::Target(target) => (None, &target.types),
            _ => (None, self.struct_body(ty).map_or(&[], |body| &body.fields)),
        };
        first.into_iter().chain(rest.iter().copied())
    }

    /// The width of a number or of a vector of numbers (its least width, if scalable), else 0.
    pub fn primitive_bits(&self, ty: TypeId) -> u64 {
        match self[ty] {
            Type::Int(bits) => bits.into(),
            Type::Float(kind) => kind.bits().into(),
            Type::X86Amx => 8192,
            Type::Vector(vector) => u64::from(vector.len) * self.primitive_bits(vector.element),
            _ => 0,
        }
    }

    /// Whether `ty` can be in memory.
    #[inline(always)]
    pub fn is_sized(&self, ty: TypeId) -> bool {
        (TypeId::PTR..=TypeId::I64).contains(&ty) || !self.traits(ty).contains(TypeTraits::UNSIZED)
    }

    /// What `ty` is or holds.
    pub fn traits(&self, ty: TypeId) -> TypeTraits {
        self.known_traits(ty).unwrap_or_else(|| self.aggregate_traits(ty))
    }

    #[inline]
    fn known_traits(&self, ty: TypeId) -> Option<TypeTraits> {
        match &self[ty] {
            Type::Int(_) | Type::Float(_) | Type::Ptr(_) | Type::X86Amx => {
                Some(TypeTraits::empty())
            }
            Type::Vector(VectorType { scalable: true, .. }) => Some(TypeTraits::SCALABLE),
            Type::Vector(_) => Some(TypeTraits::empty()),
            Type::Target(target) => Some(target.traits()),
            Type::Named(id) if self[*id].body.is_none() => {
                Some(TypeTraits::UNSIZED | TypeTraits::OPAQUE)
            }
            Type::Named(id) => self[*id].traits.get().copied(),
            Type::Array(..) | Type::Struct(_) => None,
            Type::Void | Type::Label | Type::Metadata | Type::Token | Type::Function(_) => {
                Some(TypeTraits::UNSIZED)
            }
        }
    }

    /// A post-order walk, since named structs can nest to any depth.
    fn aggregate_traits(&self, root: TypeId) -> TypeTraits {
        let flat = |all, part| Some(all | self.known_traits(part)?);
        if let Some(traits) =
            self.parts(root).try_fold(TypeTraits::empty(), flat).filter(TypeTraits::is_empty)
        {
            // Most are arrays or pairs of plain values, which are not worth a table.
            if let Type::Named(id) = self[root] {
                self[id].traits.get_or_init(|| traits);
            }
            return traits;
        }
        let on_path = TypeTraits::UNSIZED | TypeTraits::RECURSIVE;
        let mut seen = HashMap::new();
        let mut stack = vec![(root, false)];
        while let Some((ty, parts_done)) = stack.pop() {
            if parts_done {
                let of = |part| self.known_traits(part).unwrap_or_else(|| seen[&part]);
                let mut traits: TypeTraits = self.parts(ty).map(of).collect();
                if traits.contains(TypeTraits::SCALABLE) && self.is_mixed_struct(ty) {
                    traits |= TypeTraits::UNSIZED;
                }
                if let Type::Named(id) = self[ty] {
                    self[id].traits.get_or_init(|| traits);
                }
                seen.insert(ty, traits);
            } else if self.known_traits(ty).is_none() && !seen.contains_key(&ty) {
                seen.insert(ty, on_path);
                stack.push((ty, true));
                stack.extend(self.parts(ty).map(|part| (part, false)));
            }
        }
        seen[&root]
    }

    /// A struct with scalable parts has a size only if its fields are all one vector type.
    fn is_mixed_struct(&self, ty: TypeId) -> bool {
        self.struct_body(ty).is_some_and(|StructBody { fields, .. }| {
            fields.iter().any(|&field| field != fields[0] || self.vector(field).is_none())
        })
    }
}

impl TargetType {
    fn traits(&self) -> TypeTraits {
        match &*self.name {
            b"aarch64.svcount" | b"riscv.vector.tuple" => {
                TypeTraits::SCALABLE | TypeTraits::NOT_GLOBAL
            }
            b"amdgcn.named.barrier" | b"spirv.Padding" | b"dx.Padding" => TypeTraits::NOT_LOCAL,
            b"llvm.test.vectorelement" => TypeTraits::NOT_GLOBAL,
            b"spirv.IntegralConstant" | b"spirv.Literal" => {
                TypeTraits::UNSIZED | TypeTraits::NOT_GLOBAL | TypeTraits::NOT_LOCAL
            }
            name if name.starts_with(b"spirv.") || name.starts_with(b"dx.") => TypeTraits::empty(),
            _ => TypeTraits::UNSIZED | TypeTraits::NOT_GLOBAL | TypeTraits::NOT_LOCAL,
        }
    }

    /// Whether `zeroinitializer` is a value of this type.
    pub fn has_zero(&self) -> bool {
        match &*self.name {
            b"aarch64.svcount" | b"riscv.vector.tuple" => true,
            b"spirv.Image" | b"spirv.SignedImage" | b"spirv.IntegralConstant" => false,
            b"spirv.Literal" | b"spirv.Padding" => false,
            name => name.starts_with(b"spirv."),
        }
    }
}
