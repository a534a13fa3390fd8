//! Target triples: their parts, their normal form and their default data layout.

const PARTS: &str = include_str!("../../data/triple-parts.txt");
const LAYOUT_RULES: &str = include_str!("../../data/layout-rules.txt");
const LAYOUTS: &str = include_str!("../../data/layouts.txt");

/// A triple read by position, as LLVM reads a module's: in `x86_64-linux`, `linux` is the vendor.
///
/// Each part is given by LLVM's canonical name for it, and is empty if unknown.
#[derive(Clone, Copy, Debug)]
pub struct Triple<'a> {
    /// Architecture, vendor, system and environment, as written.
    fields: [&'a str; 4],
}

impl<'a> Triple<'a> {
    /// Splits `text`. Any text is a triple.
    pub fn new(text: &'a str) -> Self {
        let mut fields = text.splitn(4, '-');
        Self { fields: std::array::from_fn(|_| fields.next().unwrap_or_default()) }
    }

    /// The architecture without its version, such as `amdgcn`, `nvptx64`, `i386` or `thumbeb`.
    pub fn arch(self) -> &'static str {
        let variant = arch(self.fields[0]);
        variant.split_once("v7").map_or(variant, |(arch, _)| arch)
    }

    /// The operating system without its version, such as `linux`, `macosx` or `windows`.
    pub fn os(self) -> &'static str {
        let variant = os(self.fields[2]);
        if variant.starts_with("freebsd") { "freebsd" } else { variant }
    }

    /// Whether the architecture is one of Arm's, of 32 or 64 bits.
    pub fn is_arm(self) -> bool {
        ["arm", "thumb", "aarch64"].iter().any(|family| self.arch().starts_with(family))
    }

    /// The layout that `opt` gives a module that states none. Empty for an unknown target.
    pub fn default_layout(self) -> &'static str {
        let [first, second, third, rest] = self.fields;
        let is_bare_n32 = first.starts_with("mipsn32") && [second, third, rest] == [""; 3];
        let rest = if is_bare_n32 { "gnuabin32" } else { rest };
        let parts = [arch(first), format(rest), os(third), environment(rest), vendor(second)];
        let layout = LAYOUT_RULES.lines().find_map(|rule| {
            let mut fields = rule.split(' ');
            let allows = |part, names: &str| names == "*" || names.split(',').any(|it| it == part);
            parts.iter().zip(&mut fields).all(|(&part, names)| allows(part, names)).then_some(())?;
            LAYOUTS.lines().nth(fields.next()?.parse().ok()?)
        });
        layout.expect("the last rule matches every triple")
    }
}

/// The canonical names of one part, from the generated table.
fn names(part: &str) -> impl Iterator<Item = &'static str> {
    let line = PARTS.lines().find_map(|line| line.strip_prefix(part));
    line.expect("the table has every part").split_ascii_whitespace()
}

fn exactly(part: &str, field: &str) -> &'static str {
    names(part).find(|&name| name == field).unwrap_or_default()
}

fn longest(part: &str, fits: impl Fn(&str) -> bool) -> &'static str {
    names(part).filter(|name| fits(name)).max_by_key(|name| name.len()).unwrap_or_default()
}

/// The architecture, with the suffix `v7m` or `v7k` for Arm variants that have their own ABI.
pub(super) fn arch(field: &str) -> &'static str {
    match field {
        "i486" | "i586" | "i686" | "i786" | "i886" | "i986" => "i386",
        "amd64" | "x86_64h" => "x86_64",
        "arm64" | "arm64e" | "arm64ec" | "aarch64_lfi" => "aarch64",
        "arm64_32" => "aarch64_32",
        "xscale" => "arm",
        "xscaleeb" => "armeb",
        "bpf" | "bpf_le" => "bpfel",
        "bpf_be" => "bpfeb",
        "ppc" | "ppc32" | "powerpcspe" => "powerpc",
        "ppcle" | "ppc32le" => "powerpcle",
        "ppc64" | "ppu" => "powerpc64",
        "ppc64le" => "powerpc64le",
        "mipseb" | "mipsallegrex" | "mipsisa32r6" | "mipsr6" => "mips",
        "mipsallegrexel" | "mipsisa32r6el" | "mipsr6el" => "mipsel",
        "mips64eb" | "mipsn32" | "mipsisa64r6" | "mips64r6" | "mipsn32r6" => "mips64",
        "mipsn32el" | "mipsisa64r6el" | "mips64r6el" | "mipsn32r6el" => "mips64el",
        "sparc64" => "sparcv9",
        "systemz" => "s390x",
        _ if field.starts_with("spirv1.") => "spirv",
        _ if field.starts_with("kalimba") => "kalimba",
        _ if field.starts_with("arm") || field.starts_with("thumb") => arm(field),
        _ => exactly("arch", field.split_once("v1.").map_or(field, |(arch, _)| arch)),
    }
}

fn arm(field: &str) -> &'static str {
    let (family, version) = field.split_at(field.find('v').unwrap_or(field.len()));
    let (version, endianness) = version.strip_suffix("eb").map_or((version, ""), |it| (it, "eb"));
    let is_microcontroller = version.ends_with('m') || version.contains("m.");
    let variant = match version {
        "v7k" => "v7k",
        "v3m" => "",
        _ if is_microcontroller => "v7m",
        _ => "",
    };
    // Armv6-M has no Arm instruction set, only Thumb.
    let family = if is_microcontroller && version.starts_with("v6") {
        &family.replace("arm", "thumb")
    } else {
        family
    };
    exactly("arch", &[family, endianness, variant].concat())
}

pub(super) fn vendor(field: &str) -> &'static str {
    if field == "sie" { "scei" } else { exactly("vendor", field) }
}

/// The system, with its version where the layout depends on that.
pub(super) fn os(field: &str) -> &'static str {
    [("macos", "macosx"), ("win32", "windows"), ("visionos", "xros")]
        .into_iter()
        .find_map(|(alias, name)| field.starts_with(alias).then_some(name))
        .unwrap_or_else(|| longest("os", |name| field.starts_with(name)))
}

pub(super) fn environment(field: &str) -> &'static str {
    longest("environment", |name| field.starts_with(name))
}

pub(super) fn format(field: &str) -> &'static str {
    longest("format", |name| field.ends_with(name))
}
