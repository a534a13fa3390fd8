//! Finds and adds the declarations of intrinsics.

use foldhash::HashMap;
use irlens_ir::intrinsics::Intrinsic;
use irlens_ir::{Context, Global, GlobalId, GlobalKind, Prototype, Symbol, TypeId, TypeList};

/// An intrinsic on chosen types.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Instance {
    pub(super) intrinsic: Intrinsic,
    pub(super) overloads: TypeList,
}

impl Instance {
    /// The instance whose function type is `ty`, if there is one.
    pub(super) fn with_type(context: &Context, intrinsic: Intrinsic, ty: TypeId) -> Option<Self> {
        let overloads = intrinsic.match_signature(&context.types, ty).ok()?;
        Some(Self { intrinsic, overloads })
    }
}

/// The module's globals whose names start with `llvm.`.
pub(super) struct Declarations {
    by_name: HashMap<Symbol, GlobalId>,
    by_instance: HashMap<Instance, GlobalId>,
    /// The next number to try after each name that needs one.
    next_number: HashMap<Vec<u8>, u32>,
}

impl Declarations {
    pub(super) fn new(context: &Context, reserved: &[GlobalId]) -> Self {
        let by_name = reserved.iter().filter_map(|&id| Some((context[id].name?, id))).collect();
        Self { by_name, by_instance: HashMap::default(), next_number: HashMap::default() }
    }

    /// Frees the name of a declaration that is about to be removed.
    pub(super) fn release(&mut self, context: &Context, global: GlobalId) {
        context[global].name.map(|name| self.by_name.remove(&name));
    }

    /// The declaration of `instance`, which is added last if the module lacks it. `None` if no
    /// function type can be made from its overloads.
    pub(super) fn of(&mut self, context: &mut Context, instance: &Instance) -> Option<GlobalId> {
        if let Some(&known) = self.by_instance.get(instance) {
            return Some(known);
        }
        let ty = instance.intrinsic.signature(&mut context.types, &instance.overloads)?;
        let mangled = instance.intrinsic.mangle(context, &instance.overloads);
        let name = if mangled.needs_number {
            self.numbered(context, mangled.text, ty)
        } else {
            context.symbols.intern(&mangled.text)
        };
        let global = self.named(context, name, ty);
        self.by_instance.insert(instance.clone(), global);
        Some(global)
    }

    /// The function with this name and type. Any other holder of the name gives it up.
    pub(super) fn named(&mut self, context: &mut Context, name: Symbol, ty: TypeId) -> GlobalId {
        match self.by_name.get(&name) {
            Some(&holder) if context[holder].value_type == ty => return holder,
            Some(&holder) => self.rename(context, holder),
            None => {}
        }
        let mut global = Global::new(Some(name), ty, GlobalKind::Function(Prototype::default()));
        global.address_space = context.layout.program_address_space;
        let id = context.add_global(global);
        self.by_name.insert(name, id);
        identify(context, id);
        id
    }

    fn rename(&mut self, context: &mut Context, global: GlobalId) {
        let mut name = context[global].name.unwrap_or(Symbol::EMPTY);
        while self.by_name.contains_key(&name) {
            name = context.symbols.intern(&[&context[name], b".renamed"].concat());
        }
        context[global].name = Some(name);
        self.by_name.insert(name, global);
    }

    /// `stem` with the first number that makes it free, or that of a function of type `ty`.
    fn numbered(&mut self, context: &mut Context, stem: Vec<u8>, ty: TypeId) -> Symbol {
        let number = self.next_number.entry(stem.clone()).or_default();
        loop {
            let name = context.symbols.intern(&[&stem, format!(".{number}").as_bytes()].concat());
            *number += 1;
            let Some(&holder) = self.by_name.get(&name) else { return name };
            if context[holder].value_type == ty {
                return name;
            }
            // The search will not come by here again on the holder's behalf.
            if let Some(instance) = instance_of(context, holder) {
                self.by_instance.entry(instance).or_insert(holder);
            }
        }
    }
}

/// The instance that the function `global` declares, if its type is right for its name.
pub(super) fn instance_of(context: &Context, global: GlobalId) -> Option<Instance> {
    let global = &context[global];
    Instance::with_type(context, global.prototype()?.intrinsic?, global.value_type)
}

/// Notes which intrinsic the function `global` is. If its type is right, it gets that intrinsic's
/// attributes in place of its own.
pub(super) fn identify(context: &mut Context, global: GlobalId) -> Option<Instance> {
    let intrinsic = Intrinsic::lookup(context.name(context[global].name));
    context[global].prototype_mut()?.intrinsic = intrinsic;
    let instance = instance_of(context, global)?;
    let attrs = instance.intrinsic.attributes(context, context[global].value_type);
    context[global].prototype_mut()?.attrs = attrs;
    Some(instance)
}
