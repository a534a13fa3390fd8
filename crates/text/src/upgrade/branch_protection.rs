//! On Arm, branch protection is a matter of function attributes. A module flag of 1 asks for it in
//! every function; one of 2 says that the functions have their attributes already.

use irlens_ir::target::Triple;
use irlens_ir::{Context, GlobalId, TypeId};

use super::attributes::{set_string, string};
use super::flags::{Flags, MIN};

/// Flags whose attribute has the same name and no value.
const SWITCHES: [&str; 3] =
    ["branch-target-enforcement", "branch-protection-pauth-lr", "guarded-control-stack"];
const SIGN: &str = "sign-return-address";
const SIGN_ALL: &str = "sign-return-address-all";
const SIGN_WITH_B_KEY: &str = "sign-return-address-with-bkey";
const SIGN_KEY_ATTRIBUTE: &str = "sign-return-address-key";

pub(super) fn upgrade(context: &mut Context) {
    if !Triple::new(&String::from_utf8_lossy(&context.triple)).is_arm() {
        return;
    }
    let value = |key| context.md_int(Flags::find(context, key)?.1[2])?.to_u64();
    let keys = SWITCHES.into_iter().chain([SIGN, SIGN_ALL, SIGN_WITH_B_KEY]);
    if keys.clone().any(|key| value(key) == Some(2)) {
        return;
    }
    let counts = |key: &str| !key.starts_with(SIGN) || value(SIGN) == Some(1);
    let asked: Vec<_> = keys.filter(|&key| value(key) == Some(1) && counts(key)).collect();

    let defined =
        context.live_globals().filter(|(_, it)| it.prototype().is_some() && !it.is_declaration());
    for function in defined.map(|(id, _)| id).collect::<Vec<_>>() {
        protect(context, function, &asked);
    }
    if let Some(mut flags) = Flags::of(context) {
        for key in asked {
            let index = Flags::find(flags.context, key).map(|(index, _)| index);
            flags.put(index, MIN, key, (TypeId::I32, 2));
        }
    }
}

/// A function's own attributes win over the flags in `asked`.
fn protect(context: &mut Context, function: GlobalId, asked: &[&str]) {
    if asked.contains(&SIGN) {
        let scope = if asked.contains(&SIGN_ALL) { "all" } else { "non-leaf" };
        let key = if asked.contains(&SIGN_WITH_B_KEY) { "b_key" } else { "a_key" };
        for (attribute, value) in [(SIGN, scope), (SIGN_KEY_ATTRIBUTE, key)] {
            if string(context, function, attribute).is_none() {
                set_string(context, function, attribute, Some(value.as_bytes()));
            }
        }
    } else if string(context, function, SIGN) == Some(b"none") {
        set_string(context, function, SIGN, None);
        set_string(context, function, SIGN_KEY_ATTRIBUTE, None);
    }
    for switch in SWITCHES {
        let enabled = match string(context, function, switch) {
            Some(b"true") => true,
            Some(b"false") => false,
            None if asked.contains(&switch) => true,
            _ => continue,
        };
        set_string(context, function, switch, enabled.then_some(b""));
    }
}
