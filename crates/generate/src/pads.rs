//! Nested branches, loops and handlers, lowered to landing pads or to funclets.
//!
//! One `i32` is threaded through all calls, so that every join and pad starts with a phi.

use std::fmt::Write;

use crate::Random;

pub(crate) const PRELUDE: &str = "declare i32 @step(i32)
declare i32 @__gxx_personality_v0(...)
declare i32 @__CxxFrameHandler3(...)
";

const DEPTH: usize = 3;

pub(crate) fn function(number: usize, mut random: Random) -> String {
    let mut writer = Writer {
        has_funclets: random.chance(50),
        random,
        text: String::new(),
        names: 0,
        block: "entry".to_owned(),
        value: "%x".to_owned(),
        handlers: Vec::new(),
        funclet: None,
    };
    writer.guarded(DEPTH);
    let personality =
        if writer.has_funclets { "__CxxFrameHandler3" } else { "__gxx_personality_v0" };
    format!(
        "define i32 @f{number}(i1 %c, i32 %x) personality ptr @{personality} {{\nentry:\n{}  ret i32 {}\n}}\n",
        writer.text, writer.value
    )
}

struct Writer {
    random: Random,
    has_funclets: bool,
    text: String,
    names: usize,
    /// The label of the block being written.
    block: String,
    value: String,
    /// The pads around the code being written, innermost last.
    handlers: Vec<Target>,
    /// The token of the funclet that it is in.
    funclet: Option<String>,
}

/// A block that is still to be written, with the entries of its phi.
struct Target {
    label: String,
    entries: Vec<String>,
}

impl Writer {
    fn statements(&mut self, depth: usize) {
        for _ in 0..self.random.below(3) {
            match self.random.below(if depth == 0 { 1 } else { 5 }) {
                0 | 1 => self.call(),
                2 => self.branch(depth - 1),
                3 => self.repeat(depth - 1),
                _ => self.guarded(depth - 1),
            }
        }
    }

    fn call(&mut self) {
        let result = self.name("%v");
        let bundle = self.funclet.as_ref().map(|token| format!(" [ \"funclet\"(token {token}) ]"));
        let call = format!("i32 @step(i32 {}){}", self.value, bundle.unwrap_or_default());
        if self.handlers.is_empty() {
            self.line(&format!("{result} = call {call}"));
        } else {
            let (next, unwind) = (self.name("next"), self.unwind());
            self.line(&format!("{result} = invoke {call} to label %{next} {unwind}"));
            self.start(next);
        }
        self.value = result;
    }

    /// A switch with an arm that may be skipped, so its edges can be critical or doubled.
    fn branch(&mut self, depth: usize) {
        let (arm, mut join) = (self.name("arm"), self.target("join"));
        let cases: String = (0..1 + self.random.below(2))
            .map(|case| format!("i32 {case}, {} ", self.edge(&mut join)))
            .collect();
        self.line(&format!("switch i32 {}, label %{arm} [ {cases}]", self.value));
        self.start(arm);
        self.statements(depth);
        self.jump(&mut join);
        self.arrive(join);
    }

    fn repeat(&mut self, depth: usize) {
        let (header, done) = (self.name("loop"), self.name("done"));
        self.line(&format!("br label %{header}"));
        self.start(header.clone());
        self.statements(depth);
        self.line(&format!("br i1 %c, label %{header}, label %{done}"));
        self.start(done);
    }

    /// Statements whose calls unwind to one pad, and then its handlers.
    fn guarded(&mut self, depth: usize) {
        let (pad, mut join) = (self.target("pad"), self.target("join"));
        self.handlers.push(pad);
        self.call();
        self.statements(depth);
        self.jump(&mut join);
        let pad = self.handlers.pop().expect("it was pushed above");
        self.arrive(pad);
        match (self.has_funclets, self.random.chance(50)) {
            (false, _) => self.landing_pad(depth, &mut join),
            (true, false) => self.catches(depth, &mut join),
            (true, true) => self.cleanup(depth),
        }
        self.arrive(join);
    }

    fn landing_pad(&mut self, depth: usize, join: &mut Target) {
        let caught = self.name("%e");
        let clause = if self.random.chance(50) { "cleanup" } else { "catch ptr null" };
        self.line(&format!("{caught} = landingpad {{ ptr, i32 }} {clause}"));
        self.statements(depth);
        if self.random.chance(50) {
            self.line(&format!("resume {{ ptr, i32 }} {caught}"));
        } else {
            self.jump(join);
        }
    }

    fn catches(&mut self, depth: usize, join: &mut Target) {
        let labels: Vec<_> = (0..1 + self.random.below(2)).map(|_| self.name("catch")).collect();
        let list: Vec<_> = labels.iter().map(|label| format!("label %{label}")).collect();
        let (switch, parent, unwind) = (self.name("%s"), self.parent(), self.unwind());
        self.line(&format!("{switch} = catchswitch {parent} [{}] {unwind}", list.join(", ")));
        let value = self.value.clone();
        for label in labels {
            self.start(label);
            self.value.clone_from(&value);
            let pad = format!("catchpad within {switch} [ptr null, i32 64, ptr null]");
            let token = self.in_funclet(&pad, depth);
            let edge = self.edge(join);
            self.line(&format!("catchret from {token} to {edge}"));
        }
    }

    fn cleanup(&mut self, depth: usize) {
        let token = self.in_funclet(&format!("cleanuppad {} []", self.parent()), depth);
        let unwind = self.unwind();
        self.line(&format!("cleanupret from {token} {unwind}"));
    }

    /// Writes `pad` and statements within it, and returns its token.
    fn in_funclet(&mut self, pad: &str, depth: usize) -> String {
        let token = self.name("%t");
        self.line(&format!("{token} = {pad}"));
        let outer = self.funclet.replace(token.clone());
        self.statements(depth);
        self.funclet = outer;
        token
    }

    fn parent(&self) -> String {
        format!("within {}", self.funclet.as_deref().unwrap_or("none"))
    }

    /// An edge from this block to the innermost pad.
    fn unwind(&mut self) -> String {
        let Some(mut pad) = self.handlers.pop() else { return "unwind to caller".to_owned() };
        let edge = self.edge(&mut pad);
        self.handlers.push(pad);
        format!("unwind {edge}")
    }

    fn target(&mut self, stem: &str) -> Target {
        Target { label: self.name(stem), entries: Vec::new() }
    }

    /// The operand for an edge from this block to `target`.
    fn edge(&self, target: &mut Target) -> String {
        target.entries.push(format!("[ {}, %{} ]", self.value, self.block));
        format!("label %{}", target.label)
    }

    fn jump(&mut self, target: &mut Target) {
        self.line(&format!("br {}", self.edge(target)));
    }

    fn arrive(&mut self, target: Target) {
        self.start(target.label);
        self.value = self.name("%p");
        self.line(&format!("{} = phi i32 {}", self.value, target.entries.join(", ")));
    }

    fn start(&mut self, label: String) {
        _ = writeln!(self.text, "{label}:");
        self.block = label;
    }

    fn line(&mut self, line: &str) {
        _ = writeln!(self.text, "  {line}");
    }

    fn name(&mut self, stem: &str) -> String {
        self.names += 1;
        format!("{stem}{}", self.names)
    }
}
