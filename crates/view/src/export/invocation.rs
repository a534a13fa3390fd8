//! How to ask LLVM's `opt` what a lens answers, in a shell or on Compiler Explorer.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use irlens_analysis::Gpu;
use irlens_protocol::cycles::Target;
use irlens_protocol::{Lens, Text, text};
use itertools::Itertools;
use serde_json::json;

use super::Case;

/// SimplifyCFG with as little but sinking as its flags allow.
const SINK: [&str; 4] = [
    "-S",
    "-passes=simplifycfg<sink-common-insts;no-speculate-blocks;no-simplify-cond-branch>",
    "-simplifycfg-hoist-common=false",
    "-simplifycfg-merge-compatible-invokes=false",
];

/// The arguments of `opt`, but for the file.
pub struct Invocation(Vec<String>);

impl Invocation {
    /// Adds to `notes` what `opt` cannot be told or cannot show.
    pub fn of(case: &Case, notes: &mut Vec<Text>) -> Invocation {
        let view = &case.focus.view;
        let words: &[&str] = match view.lens {
            Lens::Pads | Lens::Split => {
                notes.push(text![
                    "No pass of `opt` makes just one split, so this runs its verifier."
                ]);
                &["-S", "-passes=verify"]
            }
            Lens::Sink => &SINK,
            Lens::Cycles if gpu(case).is_some() => {
                &["-disable-output", "-passes=print<cycles>,print<uniformity>"]
            }
            Lens::Cycles => &["-disable-output", "-passes=print<cycles>"],
            Lens::Ranges => &["-S", "-passes=correlated-propagation"],
        };
        if view.lens == Lens::Cycles && !view.options.cycles.marked.is_empty() {
            notes.push(text!["`opt` cannot be told which values you marked as divergent."]);
        }
        let triple = triple(case).map(|triple| format!("-mtriple={triple}"));
        Invocation(words.iter().map(|&word| word.to_owned()).chain(triple).collect())
    }

    /// The command line for `file`, which needs no quoting.
    pub fn command(&self, file: &str) -> String {
        format!("opt {} {file}", self.arguments())
    }

    /// The address that opens `source` on Compiler Explorer, as its `docs/API.md` describes.
    pub fn compiler_explorer(&self, source: &str) -> String {
        let compilers = [json!({ "id": "opttrunk", "options": self.arguments() })];
        let session =
            json!({ "id": 1, "language": "llvm", "source": source, "compilers": compilers });
        // Only these characters lead to a `+` or `/` in base64, and only a ragged end to a `=`.
        let mut state = String::new();
        for unit in json!({ "sessions": [session] }).to_string().encode_utf16() {
            match u8::try_from(unit) {
                Ok(b'>' | b'?' | b'~'..) | Err(_) => state.push_str(&format!("\\u{unit:04x}")),
                Ok(byte) => state.push(byte.into()),
            }
        }
        state.push_str(&" ".repeat(state.len().next_multiple_of(3) - state.len()));
        format!("https://godbolt.org/clientstate/{}", STANDARD.encode(state))
    }

    /// Only a list of passes holds characters that a shell cares about, and never a quote.
    fn arguments(&self) -> String {
        let quote = |word: &String| match word.split_once('=') {
            Some((flag, value)) if value.contains('<') => format!("{flag}='{value}'"),
            _ => word.clone(),
        };
        self.0.iter().map(quote).join(" ")
    }
}

/// The GPU that the Cycles lens analyses for.
pub fn gpu(case: &Case) -> Option<Gpu> {
    match case.focus.view.options.cycles.target {
        Some(Target::Amdgcn) => Some(Gpu::Amdgpu),
        Some(Target::Nvptx) => Some(Gpu::Nvptx),
        None => Gpu::of(&case.workbench.module().context),
    }
}

/// The triple that stands for the target chosen in the Cycles lens.
fn triple(case: &Case) -> Option<&'static str> {
    let view = &case.focus.view;
    Some(match view.options.cycles.target.filter(|_| view.lens == Lens::Cycles)? {
        Target::Amdgcn => "amdgcn-amd-amdhsa",
        Target::Nvptx => "nvptx64-nvidia-cuda",
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn compiler_explorer_gets_any_source_in_plain_base64() {
        let source: String = ('\0'..='\u{ff}').chain("???>>>~~~🦀".chars()).collect();
        let url = Invocation(vec!["-passes=print<cycles>".to_owned()]).compiler_explorer(&source);
        let state = url.strip_prefix("https://godbolt.org/clientstate/").unwrap();
        assert!(state.bytes().all(|byte| byte.is_ascii_alphanumeric()), "{state}");
        let state: serde_json::Value =
            serde_json::from_slice(&STANDARD.decode(state).unwrap()).unwrap();
        let compiler = json!({ "id": "opttrunk", "options": "-passes='print<cycles>'" });
        let session =
            json!({ "id": 1, "language": "llvm", "source": source, "compilers": [compiler] });
        assert_eq!(state, json!({ "sessions": [session] }));
    }
}
