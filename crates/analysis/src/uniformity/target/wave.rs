//! What a function's attributes and metadata say about the AMDGPU waves that run it.

use irlens_ir::{Context, Function};

#[derive(Clone, Copy)]
pub(super) struct Wave {
    /// 32 or 64.
    pub size: u64,
    /// The work-group's three sizes, from `!reqd_work_group_size`.
    group: Option<[u64; 3]>,
    pub has_one_thread: bool,
    /// Whether each thread's private memory has its own place among flat addresses.
    pub has_global_scratch: bool,
    pub has_16_bit_instructions: bool,
}

impl Wave {
    pub fn of(context: &Context, function: &Function) -> Self {
        let attrs = context[function.prototype(context).attrs].function;
        let attribute = |key| context.string_attr(attrs, key).unwrap_or_default();
        let feature = |name: &str| {
            let mut features = attribute("target-features").rsplit(|&byte| byte == b',');
            let found = features.find(|feature| feature.get(1..) == Some(name.as_bytes()));
            found.map(|feature| feature[0] == b'+')
        };
        let cpu = attribute("target-cpu");
        // From gfx10 on, waves have 32 threads unless the function asks for 64.
        let is_narrow = feature("wavefrontsize32").unwrap_or(cpu.starts_with(b"gfx1"))
            && feature("wavefrontsize64") != Some(true);
        let group = required_group(context, function);
        Self {
            size: if is_narrow { 32 } else { 64 },
            group,
            has_one_thread: match group {
                Some(sizes) => sizes == [1; 3],
                None => attribute("amdgpu-flat-work-group-size") == b"1,1",
            },
            has_global_scratch: feature("globally-addressable-scratch")
                .unwrap_or(cpu.starts_with(b"gfx125")),
            has_16_bit_instructions: feature("16-bit-insts").unwrap_or(is_gfx8_or_later(cpu)),
        }
    }

    /// Whether the x ids of each wave lie within one aligned run as long as a wave.
    pub fn has_aligned_x(self) -> bool {
        self.group.is_some_and(|[x, y, z]| y.max(z) <= 1 || x.is_power_of_two())
    }

    /// Whether a wave's threads share their id in dimension 1 (y) or 2 (z).
    pub fn shares_id(self, dimension: usize) -> bool {
        self.group.is_some_and(|sizes @ [x, y, z]| {
            sizes[dimension] == 1 || y.max(z) <= 1 || x.is_power_of_two() && x >= self.size
        })
    }
}

fn is_gfx8_or_later(cpu: &[u8]) -> bool {
    const GFX8: [&str; 7] = ["carrizo", "fiji", "iceland", "polaris", "stoney", "tonga", "gfx8"];
    GFX8.iter().chain(&["gfx9", "gfx1"]).any(|family| cpu.starts_with(family.as_bytes()))
}

fn required_group(context: &Context, function: &Function) -> Option<[u64; 3]> {
    let metadata = &context.metadata;
    let mut attachments = context[function.global].attachments.iter();
    let found = attachments.find(|it| metadata.kind_name(it.kind) == b"reqd_work_group_size")?;
    let &[x, y, z] = metadata.node(found.node).elements() else { return None };
    let size = |operand| context.md_int(operand)?.to_u64();
    Some([size(x)?, size(y)?, size(z)?])
}
