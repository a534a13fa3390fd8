//! The normal form that `opt` gives to the triple of `-mtriple`.

use super::triple::{arch, environment, format, os, vendor};

/// Puts each recognised part of `triple` in its position and fills the gaps with `unknown`, so
/// that `x86_64-linux` becomes `x86_64-unknown-linux`.
pub fn normalize_triple(triple: &str) -> String {
    let mut fields: Vec<&str> = triple.split('-').collect();
    let settled = settle(&mut fields);
    if settled == [true, false, false, true] && fields[1..3] == ["none", ""] {
        fields.swap(1, 2);
    }
    let mut fields: Vec<String> = fields
        .into_iter()
        .map(|field| if field.is_empty() { "unknown" } else { field }.to_owned())
        .collect();
    respell(&mut fields);
    fields.join("-")
}

/// The environment that a name for Windows with a Unix toolchain implies.
fn windows_flavour(field: &str) -> Option<&'static str> {
    [("mingw", "gnu"), ("cygwin", "cygnus"), ("msys", "cygnus")]
        .into_iter()
        .find_map(|(system, environment)| field.starts_with(system).then_some(environment))
}

fn belongs_at(position: usize, field: &str) -> bool {
    match position {
        0 => !arch(field).is_empty(),
        1 => !vendor(field).is_empty(),
        2 => !os(field).is_empty() || windows_flavour(field).is_some(),
        _ => !environment(field).is_empty() || !format(field).is_empty(),
    }
}

/// Moves fields to where they belong, and says which positions were filled that way.
fn settle(fields: &mut Vec<&str>) -> [bool; 4] {
    let mut settled: [bool; 4] =
        std::array::from_fn(|at| fields.get(at).is_some_and(|field| belongs_at(at, field)));
    for goal in 0..settled.len() {
        let is_free = |at: &usize| settled.get(*at) != Some(&true);
        let found = (0..fields.len()).filter(is_free).find(|&at| belongs_at(goal, fields[at]));
        let Some(from) = found.filter(|_| is_free(&goal)) else { continue };
        if from > goal {
            let field = std::mem::take(&mut fields[from]);
            push_aside(fields, field, (goal..).filter(is_free));
        }
        for at in (from..goal).filter(is_free) {
            push_aside(fields, "", (at..).filter(is_free));
        }
        settled[goal] = true;
    }
    settled
}

/// Writes `field` in the first of `places`, and moves what it displaces on until a gap takes it.
fn push_aside<'a>(fields: &mut Vec<&'a str>, field: &'a str, places: impl Iterator<Item = usize>) {
    let mut displaced = field;
    for at in places {
        fields.resize(fields.len().max(at + 1), "");
        displaced = std::mem::replace(&mut fields[at], displaced);
        if displaced.is_empty() {
            break;
        }
    }
}

/// Applies the spellings particular to Android, SUSE, DXIL and Windows.
fn respell(fields: &mut Vec<String>) {
    if let [_, maker, _, abi, ..] = fields.as_mut_slice() {
        if let Some(version) = abi.strip_prefix("androideabi") {
            *abi = format!("android{version}");
        } else if maker == "suse" && environment(abi) == "gnueabi" {
            *abi = "gnueabihf".to_owned();
        }
    }
    let [machine, _, system, rest @ ..] = fields.as_mut_slice() else { return };
    if machine == "dxil" && os(system) == "shadermodel" {
        let minor = system.strip_prefix("shadermodel6.").unwrap_or("0");
        *machine = format!("dxilv1.{}", if minor == "x" { "9" } else { minor });
    }
    let flavour = windows_flavour(system);
    if flavour.is_none() && os(system) != "windows" {
        return;
    }
    *system = "windows".to_owned();
    let stated = rest.first().filter(|abi| !environment(abi).is_empty()).cloned();
    let object_format = rest.iter().take(2).next_back().map(|last| format(last));
    let object_format = object_format.filter(|name| !["", "coff"].contains(name));
    fields.truncate(3);
    fields.extend(flavour.map(str::to_owned).or(stated));
    fields.extend(object_format.map(str::to_owned));
    if fields.len() == 3 {
        fields.push("msvc".to_owned());
    }
}
