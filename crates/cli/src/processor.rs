//! `opt`'s `-mcpu` and `-mattr`, which become attributes of every function.

use irlens_ir::{Attribute, Context};

#[derive(clap::Args)]
pub struct Processor {
    /// The "target-cpu" of the functions that have none
    #[arg(long, value_name = "CPU")]
    mcpu: Option<String>,
    /// Append to the "target-features" of every function
    #[arg(long, value_name = "FEATURE,…", value_delimiter = ',', allow_hyphen_values = true)]
    mattr: Vec<String>,
}

impl Processor {
    pub fn apply(&self, context: &mut Context) {
        let signed = |name: &String| {
            if name.starts_with(['+', '-']) { name.clone() } else { format!("+{name}") }
        };
        let features: Vec<_> =
            self.mattr.iter().filter(|name| !name.is_empty()).map(signed).collect();
        let features = features.join(",").to_ascii_lowercase();
        if let Some(cpu) = self.mcpu.as_ref().filter(|cpu| !cpu.is_empty()) {
            update(context, "target-cpu", |old| old.unwrap_or(cpu.as_bytes()).to_vec());
        }
        if !features.is_empty() {
            update(context, "target-features", |old| match old {
                None | Some([]) => features.clone().into_bytes(),
                Some(old) => [old, b",", features.as_bytes()].concat(),
            });
        }
    }
}

/// Gives the attribute `key` of each function a value made from its old one.
fn update(context: &mut Context, key: &str, value: impl Fn(Option<&[u8]>) -> Vec<u8>) {
    let key_symbol = context.symbols.intern(key.as_bytes());
    for global in context.globals.keys() {
        let Some(prototype) = context[global].prototype() else { continue };
        let mut list = context[prototype.attrs].clone();
        let value = value(context.string_attr(list.function, key));
        let mut attrs = context[list.function].to_vec();
        attrs.retain(|attr| !matches!(attr, Attribute::String(name, _) if *name == key_symbol));
        attrs.push(Attribute::String(key_symbol, context.symbols.intern(&value)));
        list.function = context.attr_set(&attrs);
        let list = context.attributes.list(list);
        context[global].prototype_mut().expect("it was a function just now").attrs = list;
    }
}
