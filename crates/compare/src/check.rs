//! What can be compared, and how `opt` is asked about it.

/// One kind of question.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Check {
    /// Whether the module is valid.
    Verify,
    /// The module as it is printed.
    Print,
    /// `print<domtree>`
    DomTree,
    /// `print<postdomtree>`
    PostDomTree,
    /// `print<loops>`
    Loops,
    /// `print<cycles>`
    Cycles,
    /// `print<uniformity>`
    Uniformity,
    /// Each cycle's exit and exiting blocks.
    Exits,
    /// The same, after an edge out of a cycle is split.
    ExitCache,
    /// A function after one legal split of each kind.
    Split,
    /// A function after sinking.
    Sink,
    /// LazyValueInfo's ranges and compares.
    Ranges,
}

impl Check {
    /// Every check, in the order of reports.
    pub const ALL: [Self; 12] = [
        Self::Verify,
        Self::Print,
        Self::DomTree,
        Self::PostDomTree,
        Self::Loops,
        Self::Cycles,
        Self::Uniformity,
        Self::Exits,
        Self::ExitCache,
        Self::Split,
        Self::Sink,
        Self::Ranges,
    ];

    /// Its name on the command line.
    pub fn name(self) -> &'static str {
        match self {
            Self::Verify => "verify",
            Self::Print => "print",
            Self::DomTree => "domtree",
            Self::PostDomTree => "postdomtree",
            Self::Loops => "loops",
            Self::Cycles => "cycles",
            Self::Uniformity => "uniformity",
            Self::Exits => "exits",
            Self::ExitCache => "exit-cache",
            Self::Split => "split",
            Self::Sink => "sink",
            Self::Ranges => "ranges",
        }
    }

    /// The flags with which `opt` shows LLVM's answer, quoted for a shell. `None` if only the probe
    /// can show it.
    pub fn opt_flags(self) -> Option<String> {
        let flags = match self {
            Self::Verify | Self::Print => vec!["-S".to_owned()],
            Self::DomTree | Self::PostDomTree | Self::Loops | Self::Cycles | Self::Uniformity => {
                printer_flags(&[self])
            }
            Self::Sink => simplify_flags(true),
            Self::Exits | Self::ExitCache | Self::Split | Self::Ranges => return None,
        };
        let quoted = |flag: &String| match flag.split_once('=') {
            Some((name, value)) => Some(format!("{name}={}", shlex::try_quote(value).ok()?)),
            None => Some(flag.clone()),
        };
        Some(flags.iter().map(quoted).collect::<Option<Vec<_>>>()?.join(" "))
    }
}

pub(crate) fn printer_flags(printers: &[Check]) -> Vec<String> {
    let passes: Vec<_> = printers.iter().map(|check| format!("print<{}>", check.name())).collect();
    vec!["-disable-output".to_owned(), format!("-passes={}", passes.join(","))]
}

/// SimplifyCFG with or without sinking, and with as little else as its options allow.
pub(crate) fn simplify_flags(sinks: bool) -> Vec<String> {
    let sinking = if sinks { "sink-common-insts;" } else { "" };
    vec![
        "-S".to_owned(),
        format!("-passes=simplifycfg<{sinking}no-speculate-blocks;no-simplify-cond-branch>"),
        "-simplifycfg-hoist-common=false".to_owned(),
        "-simplifycfg-merge-compatible-invokes=false".to_owned(),
    ]
}
