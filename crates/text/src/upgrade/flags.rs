//! Module flags whose merging behaviour, key or value has changed.

use irlens_ir::{ApInt, Context, Md, NodeId, TypeId};

/// How the linker merges two modules' flags: the numbers in a flag's first operand.
const ERROR: i64 = 1;
const OVERRIDE: i64 = 4;
const MAX: i64 = 7;
pub(super) const MIN: i64 = 8;

/// Behaviour, key and value.
pub(super) type Flag = [Md; 3];

/// The flags of a module that has any, for editing.
pub(super) struct Flags<'a> {
    pub(super) context: &'a mut Context,
    /// Where `!llvm.module.flags` is among the named metadata.
    position: usize,
}

impl<'a> Flags<'a> {
    pub(super) fn of(context: &'a mut Context) -> Option<Self> {
        let position = super::named_position(context, "llvm.module.flags")?;
        Some(Self { context, position })
    }

    fn nodes(&mut self) -> &mut Vec<NodeId> {
        &mut self.context.metadata.named[self.position].nodes
    }

    /// Each well-formed flag, with its index.
    fn all(context: &Context) -> impl Iterator<Item = (usize, Flag)> {
        let nodes = context.named_metadata("llvm.module.flags").iter().enumerate();
        nodes.filter_map(|(at, &node)| {
            Some((at, context.metadata.node(node).operands.try_into().ok()?))
        })
    }

    /// The flag with this key, and its index.
    pub(super) fn find(context: &Context, key: &str) -> Option<(usize, Flag)> {
        Self::all(context).find(|(_, flag)| context.md_string(flag[1]) == Some(key.as_bytes()))
    }

    /// Replaces the flag at `index`, or adds one at the end.
    pub(super) fn put(
        &mut self,
        index: Option<usize>,
        behaviour: i64,
        key: &str,
        value: (TypeId, i64),
    ) {
        let flag = [
            self.int(TypeId::I32, behaviour),
            self.string(key.as_bytes()),
            self.int(value.0, value.1),
        ];
        let node = self.context.metadata.tuple(&flag);
        match index {
            Some(index) => self.nodes()[index] = node,
            None => self.nodes().push(node),
        }
    }

    fn int(&mut self, ty: TypeId, value: i64) -> Md {
        Md::Const(self.context.int(ty, value))
    }

    fn string(&mut self, text: &[u8]) -> Md {
        Md::String(self.context.symbols.intern(text))
    }

    pub(super) fn upgrade(&mut self) {
        for (index, old) in Self::all(self.context).collect::<Vec<_>>() {
            if let Some(new) = self.upgraded(old).filter(|&new| new != old) {
                self.nodes()[index] = self.context.metadata.tuple(&new);
            }
        }
        let has = |key| Self::find(self.context, key).is_some();
        if has("Objective-C Image Info Version") && !has("Objective-C Class Properties") {
            self.put(None, OVERRIDE, "Objective-C Class Properties", (TypeId::I32, 0));
        }
        self.unpack_swift_versions();
    }

    fn upgraded(&mut self, [mut behaviour, mut key, mut value]: Flag) -> Option<Flag> {
        let name = self.context.md_string(key)?;
        let is_protection =
            name == b"branch-target-enforcement" || name.starts_with(b"sign-return-address");
        match (name, self.context.md_int(behaviour).and_then(ApInt::to_i64)) {
            (b"PIC Level", Some(ERROR | MAX)) => behaviour = self.int(TypeId::I32, MIN),
            (b"PIE Level", Some(ERROR)) => behaviour = self.int(TypeId::I32, MAX),
            (_, Some(ERROR)) if is_protection => behaviour = self.int(TypeId::I32, MIN),
            (b"amdgpu_code_object_version", _) => key = self.string(b"amdhsa_code_object_version"),
            (b"Objective-C Image Info Section", _) => {
                let mut section = self.context.md_string(value)?.to_vec();
                section.retain(|&byte| byte != b' ');
                value = self.string(&section);
            }
            _ => return None,
        }
        Some([behaviour, key, value])
    }

    /// The flag for garbage collection is one byte now. Swift once kept versions in the others.
    fn unpack_swift_versions(&mut self) -> Option<()> {
        const KEY: &str = "Objective-C Garbage Collection";
        let (index, [_, _, value]) = Self::find(self.context, KEY)?;
        let packed =
            self.context.md_int(value).filter(|value| value.width() != 8)?.to_u64()? as u32;
        let [collection, abi, minor, major] = packed.to_le_bytes().map(i64::from);
        self.put(Some(index), ERROR, KEY, (TypeId::I8, collection));
        if packed > 0xff {
            self.put(None, ERROR, "Swift ABI Version", (TypeId::I32, abi));
            self.put(None, ERROR, "Swift Major Version", (TypeId::I8, major));
            self.put(None, ERROR, "Swift Minor Version", (TypeId::I8, minor));
        }
        Some(())
    }
}
