//! Sizes and alignments of types.
//!
//! A scalable type has the size that it has when `vscale` is 1, and a type without a size has size
//! 0 and alignment 1. Sizes wrap at 2⁶⁴ bits, as LLVM's do.

use std::sync::{Mutex, PoisonError};

use foldhash::HashMap;

use super::layout::{Alignments, DataLayout};
use crate::{Align, StructBody, TargetType, Type, TypeId, Types};

/// The arrays and structs measured so far, so that each costs its own fields once.
#[derive(Debug, Default)]
pub(super) struct AggregateCache(Mutex<HashMap<TypeId, Measure>>);

/// A clone starts empty, since it may come to serve other types.
impl Clone for AggregateCache {
    fn clone(&self) -> Self {
        Self::default()
    }
}

#[derive(Clone, Copy, Debug)]
struct Measure {
    bits: u64,
    alignments: Alignments,
}

impl Measure {
    fn unaligned(bytes: u64) -> Self {
        Self { bits: bytes.wrapping_mul(8), alignments: Alignments::natural(8) }
    }

    fn alloc_size(self) -> u64 {
        round_up(self.bits.div_ceil(8), self.alignments.abi)
    }

    fn repeated(self, count: u64) -> Self {
        Self { bits: self.alloc_size().wrapping_mul(8).wrapping_mul(count), ..self }
    }
}

fn round_up(bytes: u64, align: Align) -> u64 {
    bytes.div_ceil(align.bytes()).wrapping_mul(align.bytes())
}

impl DataLayout {
    /// The bits that a value of `ty` needs: 1 for `i1`, 80 for `x86_fp80`.
    pub fn size_in_bits(&self, types: &Types, ty: TypeId) -> u64 {
        self.measure(types, ty).bits
    }

    /// The bytes that a store of `ty` may write.
    pub fn store_size(&self, types: &Types, ty: TypeId) -> u64 {
        self.size_in_bits(types, ty).div_ceil(8)
    }

    /// The bytes from one element of an array of `ty` to the next.
    pub fn alloc_size(&self, types: &Types, ty: TypeId) -> u64 {
        self.measure(types, ty).alloc_size()
    }

    /// The alignment that the ABI requires: that of a load or store that states none.
    pub fn abi_align(&self, types: &Types, ty: TypeId) -> Align {
        self.measure(types, ty).alignments.abi
    }

    /// The alignment that the target prefers: that of an `alloca` that states none.
    pub fn preferred_align(&self, types: &Types, ty: TypeId) -> Align {
        self.measure(types, ty).alignments.preferred
    }

    /// The offset in bytes of each field of a struct.
    pub fn field_offsets(&self, types: &Types, body: &StructBody) -> impl Iterator<Item = u64> {
        let mut placed = Placed::new(body);
        body.fields.iter().map(move |&field| placed.add(self.measure(types, field)))
    }

    fn measure(&self, types: &Types, ty: TypeId) -> Measure {
        match &types[ty] {
            Type::Int(bits) => self.int(*bits),
            Type::Float(kind) => {
                listed_or_natural(self.floats.get(&kind.bits()), kind.bits().into())
            }
            Type::Ptr(space) => self.address(*space),
            Type::X86Amx => Measure { bits: 8192, alignments: Alignments::natural(512) },
            Type::Vector(vector) => {
                let lane = self.size_in_bits(types, vector.element);
                self.vector(lane.wrapping_mul(vector.len.into()))
            }
            Type::Target(target) => self.target_type(types, target),
            Type::Array(..) | Type::Struct(_) | Type::Named(_) => self.aggregate(types, ty),
            Type::Void | Type::Label | Type::Metadata | Type::Token | Type::Function(_) => {
                Measure::unaligned(0)
            }
        }
    }

    /// An integer is aligned as the next listed width, or as the widest.
    fn int(&self, bits: u32) -> Measure {
        let listed = self.ints.range(bits..).next().or(self.ints.last_key_value());
        listed_or_natural(listed.map(|(_, alignments)| alignments), bits.into())
    }

    fn address(&self, space: u32) -> Measure {
        let pointer = self.pointer(space);
        Measure { bits: pointer.bits.into(), alignments: pointer.alignments }
    }

    fn vector(&self, bits: u64) -> Measure {
        listed_or_natural(u32::try_from(bits).ok().and_then(|bits| self.vectors.get(&bits)), bits)
    }

    /// A target type is laid out as some ordinary type.
    fn target_type(&self, types: &Types, target: &TargetType) -> Measure {
        match (&*target.name, &target.types[..], &target.ints[..]) {
            (b"aarch64.svcount", ..) => self.vector(16),
            (b"amdgcn.named.barrier", ..) => self.vector(128),
            (b"riscv.vector.tuple", &[member], &[count]) => {
                let bytes = types.vector(member).map_or(0, |vector| vector.len).max(8);
                self.vector((u64::from(bytes) * u64::from(count)).wrapping_mul(8))
            }
            (b"spirv.Padding" | b"dx.Padding", _, &[bytes, ..]) => Measure::unaligned(bytes.into()),
            (b"spirv.Type", _, &[_, bytes, unit]) if bytes > 0 && unit > 0 => {
                self.int(unit).repeated(u64::from(bytes) * 8 / u64::from(unit))
            }
            (b"spirv.Type" | b"llvm.test.vectorelement", ..) => self.int(32),
            (name, ..) if name.starts_with(b"spirv.") || name.starts_with(b"dx.") => {
                self.address(0)
            }
            _ => Measure::unaligned(0),
        }
    }

    /// A post-order walk, since named structs can nest to any depth. It ends because a type that
    /// contains itself has no size.
    fn aggregate(&self, types: &Types, root: TypeId) -> Measure {
        let mut known = self.aggregates.0.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(&measure) = known.get(&root) {
            return measure;
        }
        if !types.is_sized(root) {
            return Measure::unaligned(0);
        }
        let mut stack = vec![(root, false)];
        while let Some((ty, parts_done)) = stack.pop() {
            if parts_done {
                let of =
                    |part| known.get(&part).copied().unwrap_or_else(|| self.measure(types, part));
                let measure = match (&types[ty], types.struct_body(ty)) {
                    (Type::Array(element, len), _) => of(*element).repeated(*len),
                    (_, body) => self.structure(body.expect("a sized struct has a body"), of),
                };
                known.insert(ty, measure);
            } else if types.is_aggregate(ty) && !known.contains_key(&ty) {
                stack.push((ty, true));
                stack.extend(types.parts(ty).map(|part| (part, false)));
            }
        }
        known[&root]
    }

    fn structure(&self, body: &StructBody, measure: impl Fn(TypeId) -> Measure) -> Measure {
        let mut placed = Placed::new(body);
        for &field in &body.fields {
            placed.add(measure(field));
        }
        let abi = if body.packed { Align::ONE } else { placed.align.max(self.structs.abi) };
        let alignments = Alignments { abi, preferred: placed.align.max(self.structs.preferred) };
        Measure { bits: round_up(placed.end, placed.align).wrapping_mul(8), alignments }
    }
}

fn listed_or_natural(listed: Option<&Alignments>, bits: u64) -> Measure {
    Measure { bits, alignments: listed.copied().unwrap_or_else(|| Alignments::natural(bits)) }
}

/// The fields of a struct that have been given a place.
struct Placed {
    packed: bool,
    end: u64,
    align: Align,
}

impl Placed {
    fn new(body: &StructBody) -> Self {
        Self { packed: body.packed, end: 0, align: Align::ONE }
    }

    /// The offset of one more field.
    fn add(&mut self, field: Measure) -> u64 {
        let align = if self.packed { Align::ONE } else { field.alignments.abi };
        let offset = round_up(self.end, align);
        self.end = offset.wrapping_add(field.alloc_size());
        self.align = self.align.max(align);
        offset
    }
}
