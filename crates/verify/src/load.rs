//! What `opt` does with a module that it has just read.

use irlens_ir::Module;

use crate::debug::drop_debug_info;
use crate::scope::Run;
use crate::{Error, verify_module};

/// The only `"Debug Info Version"` that LLVM 22 reads.
const DEBUG_INFO_VERSION: u64 = 3;

/// What loading found.
#[derive(Clone, Debug, Default)]
pub struct Loaded {
    /// What makes the module invalid, as it now is.
    pub errors: Vec<Error>,
    /// Why debug information was dropped. The module was changed only if there are any.
    pub warnings: Vec<Error>,
}

/// Verifies a module that was just read. As in `opt`, debug information that is invalid or of
/// another version is dropped with a warning; all ids stay as they were.
pub fn load(module: &mut Module) -> Loaded {
    let errors = verify_module(module);
    let mut warnings: Vec<_> = match version_warning(module) {
        Some(warning) => vec![warning],
        None => errors.iter().filter(|error| error.is_in_debug_info()).cloned().collect(),
    };
    if warnings.is_empty() || !drop_debug_info(module) {
        return Loaded { errors, warnings: Vec::new() };
    }
    for warning in &mut warnings {
        warning.message.insert_str(0, "debug information was dropped: ");
    }
    // A bad node that something else still refers to remains, and is now an error.
    Loaded { errors: verify_module(module), warnings }
}

fn version_warning(module: &Module) -> Option<Error> {
    let run = Run::new(&module.context, Some(module));
    let flag = run.scope(None).module_flag("Debug Info Version");
    let found = match flag.and_then(|flag| module.context.md_int(flag)?.to_u64()) {
        Some(DEBUG_INFO_VERSION) => return None,
        Some(version) => format!("its version is {version}, not {DEBUG_INFO_VERSION}"),
        None => "the module does not give its version".to_owned(),
    };
    let hint = "`!llvm.module.flags` must list `!{i32 2, !\"Debug Info Version\", i32 3}`";
    Some(*Error::new("debug-version", format_args!("{found}")).hint(hint))
}
