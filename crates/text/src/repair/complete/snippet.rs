//! Makes a function of bare blocks or instructions.
//!
//! The values that they use but do not define become parameters. The blocks that they name but do
//! not have are added, empty, and an entry block leads to all that nothing else does.

use std::borrow::Cow;

use foldhash::{HashMap, HashSet};

use crate::Span;
use crate::lex::Kind;
use crate::repair::Fix;
use crate::repair::draft::Changes;
use crate::repair::statement::{Role, Statement};
use crate::repair::words::among;

type Name<'a> = &'a [u8];

/// A block that is named, but not in the text.
struct Stub<'a> {
    name: Name<'a>,
    /// The blocks whose phis name it.
    successors: Vec<Name<'a>>,
    /// The first instruction that names it.
    user: Span,
}

/// What the text's blocks refer to.
#[derive(Default)]
struct Survey<'a> {
    /// Labels, in order. The empty name is a first block without one.
    blocks: Vec<Name<'a>>,
    stubs: Vec<Stub<'a>>,
    targets: HashSet<Name<'a>>,
    pads: HashSet<Name<'a>>,
    /// Each free value with its number and type.
    parameters: Vec<(Option<u32>, String)>,
    /// All local names.
    taken: HashSet<Name<'a>>,
    /// How many names were made from each stem.
    made: HashMap<&'static str, u32>,
    /// The label that was given to a first block without one.
    first: String,
}

pub(super) fn complete(function: &[Statement], changes: &mut Changes) {
    let [header, body @ .., close] = function else { return };
    let Some((first, last)) = body.first().zip(body.last()) else { return };
    let mut survey = Survey::of(body);
    for (before, after) in body.iter().zip(&body[1..]) {
        if after.is_label() && !before.is_terminator() {
            changes.add(after.whole().start, format!("  br label %{}\n", shown(after.name(0))));
            changes.note(before.whole(), Fix::Block, "");
            survey.targets.insert(after.name(0));
        }
    }
    for stub in &survey.stubs {
        changes.note(stub.user, Fix::Block, format!("%{}", shown(stub.name)));
    }

    let result = body.iter().find(|statement| statement.opcode() == b"ret");
    let result =
        result.and_then(|ret| Some(ret.spelling(ret.first_type()?))).unwrap_or("void".into());
    let exit = if result == "void" { "ret void" } else { "unreachable" };
    let opening = survey.opening(body);
    if survey.made.contains_key("entry") {
        changes.note(first.whole(), Fix::Block, "");
    }
    let mut ending = if last.is_terminator() { String::new() } else { format!("  {exit}\n") };
    for stub in std::mem::take(&mut survey.stubs) {
        ending += &format!("\n{}", survey.block(&stub, exit));
    }
    let parameters: Vec<_> =
        survey.parameters.into_iter().map(|(_, parameter)| parameter).collect();
    let (parameters, personality) = (parameters.join(", "), personality(body));
    changes.edit(
        header.whole(),
        format!("define {result} @snippet({parameters}){personality} {{{opening}"),
    );
    changes.add(close.whole().start, ending);
}

impl<'a> Survey<'a> {
    fn of(body: &[Statement<'a>]) -> Self {
        let definitions =
            body.iter().filter(|statement| statement.is_label() || statement.defines());
        let defined: HashSet<_> = definitions.map(|statement| statement.name(0)).collect();
        let mut survey = Survey { taken: defined.clone(), ..Survey::default() };
        survey.blocks.extend((!body[0].is_label()).then_some(&b""[..]));
        let (mut stubs, mut edges) = (HashMap::default(), HashSet::default());
        for statement in body {
            survey.blocks.extend(statement.is_label().then(|| statement.name(0)));
            let block = survey.blocks[survey.blocks.len() - 1];
            if among("landingpad catchswitch catchpad cleanuppad", statement.opcode()) {
                survey.pads.insert(block);
            }
            for at in
                statement.locals(Role::Value).filter(|&at| survey.taken.insert(statement.name(at)))
            {
                let ty = statement.value_type(at).unwrap_or_default();
                survey
                    .parameters
                    .push((statement.number(at), format!("{ty} {}", statement.spelt(at))));
            }
            for at in statement.locals(Role::Block) {
                let (name, is_incoming) = (statement.name(at), statement.opcode() == b"phi");
                if !is_incoming {
                    survey.targets.insert(name);
                }
                if statement.word(at.wrapping_sub(2)) == b"unwind" {
                    survey.pads.insert(name);
                }
                if !defined.contains(name) {
                    let slot = *stubs.entry(name).or_insert(survey.stubs.len());
                    if slot == survey.stubs.len() {
                        survey.taken.insert(name);
                        survey.stubs.push(Stub {
                            name,
                            successors: Vec::new(),
                            user: statement.at(at),
                        });
                    }
                    if is_incoming && edges.insert((name, block)) {
                        survey.stubs[slot].successors.push(block);
                    }
                }
            }
        }
        // Numbers must rise; names stay in the order of their first use.
        survey.parameters.sort_by_key(|&(number, _)| number);
        survey
    }

    /// What follows the function's `{`: an entry block if the first block cannot be it, and the
    /// first block's label if it needs one. The stubs that this takes are removed.
    fn opening(&mut self, body: &[Statement<'a>]) -> String {
        let is_numbered = |statement: &Statement| statement.all(Kind::LocalNumber).next().is_some();
        let mut opening = String::new();
        if self.blocks[0].is_empty() {
            let label = self.first_label(body);
            if body[0].opcode() == b"phi" || label.is_some() || body.iter().any(is_numbered) {
                self.first =
                    label.map_or_else(|| self.fresh("start"), |label| shown(label).into_owned());
                opening = format!("\n{}:", self.first);
            }
        }
        let entered: HashSet<_> =
            self.stubs.iter().flat_map(|stub| &stub.successors).copied().collect();
        let is_root = |name: &Name| {
            !self.targets.contains(name) && !entered.contains(name) && !self.pads.contains(name)
        };
        let stubs = self.stubs.iter().map(|stub| &stub.name);
        let mut roots: Vec<_> = self.blocks.iter().chain(stubs).copied().filter(is_root).collect();

        // The values of a block that branches are likely to be used in all the others.
        let branches = body
            .iter()
            .find(|statement| statement.is_terminator())
            .is_some_and(|end| end.locals(Role::Block).count() > 1);
        let first = self.blocks[0];
        if roots.first() == Some(&first) && (roots.len() == 1 || first.is_empty() || branches) {
            return opening;
        }
        let lone = self.stubs.iter().position(|stub| roots == [stub.name]);
        let entry = match lone {
            Some(stub) => {
                let stub = self.stubs.remove(stub);
                self.block(&stub, "")
            }
            None => {
                roots.extend((roots.is_empty() && !self.pads.contains(first)).then_some(first));
                format!("{}:\n  {}\n", self.fresh("entry"), self.branch(&roots, "unreachable"))
            }
        };
        if first.is_empty() && opening.is_empty() {
            opening = format!("\n{}:", self.fresh("start"));
        }
        format!("\n{entry}{opening}")
    }

    /// The name of a first block that has no label, if phis name a missing block on each of its edges.
    fn first_label(&mut self, body: &[Statement<'a>]) -> Option<Name<'a>> {
        let end =
            body.iter().find(|statement| statement.is_terminator() || statement.is_label())?;
        let targets: HashSet<_> = end.locals(Role::Block).map(|at| end.name(at)).collect();
        let is_first = |stub: &Stub| {
            // A loop of one block branches to itself, and its phis name it.
            let loops = stub.successors == [b""] && targets.contains(stub.name);
            let leaves = !stub.successors.is_empty()
                && stub.successors.iter().all(|block| targets.contains(block));
            loops || (leaves && !self.targets.contains(stub.name))
        };
        let name = self.stubs.remove(self.stubs.iter().position(is_first)?).name;
        if self.targets.contains(name) {
            self.targets.insert(b"");
        }
        Some(name)
    }

    fn block(&mut self, stub: &Stub<'a>, exit: &str) -> String {
        let caught = self.pads.contains(stub.name).then(|| self.fresh("caught"));
        let pad = caught.map_or(String::new(), |name| {
            format!("  %{name} = landingpad {{ ptr, i32 }} cleanup\n")
        });
        format!("{}: ; guessed\n{pad}  {}\n", shown(stub.name), self.branch(&stub.successors, exit))
    }

    /// A terminator that may go to any of `targets`, as a new parameter decides.
    fn branch(&mut self, targets: &[Name], exit: &str) -> String {
        let label = |target: Name| {
            if target.is_empty() { self.first.clone() } else { shown(target).into_owned() }
        };
        let labels: Vec<_> =
            targets.iter().map(|&target| format!("label %{}", label(target))).collect();
        let mut selector = |ty: &str| {
            let parameter = format!("{ty} %{}", self.fresh("path"));
            self.parameters.push((None, parameter.clone()));
            parameter
        };
        match &labels[..] {
            [] => exit.to_owned(),
            [only] => format!("br {only}"),
            [one, other] => format!("br {}, {one}, {other}", selector("i1")),
            [default, cases @ ..] => {
                let cases: Vec<_> = cases
                    .iter()
                    .zip(0..)
                    .map(|(label, case)| format!("i32 {case}, {label}"))
                    .collect();
                format!("switch {}, {default} [ {} ]", selector("i32"), cases.join(" "))
            }
        }
    }

    /// A name that starts with `stem`, and that neither the text nor an earlier call has.
    fn fresh(&mut self, stem: &'static str) -> String {
        loop {
            let count = self.made.entry(stem).or_default();
            let name = if *count == 0 { stem.to_owned() } else { format!("{stem}.{count}") };
            *count += 1;
            if !self.taken.contains(name.as_bytes()) {
                return name;
            }
        }
    }
}

fn personality(body: &[Statement]) -> &'static str {
    let has = |opcodes| body.iter().any(|statement| among(opcodes, statement.opcode()));
    if has("catchswitch catchpad cleanuppad") {
        " personality ptr @__CxxFrameHandler3"
    } else if has("invoke landingpad resume") {
        " personality ptr @__gxx_personality_v0"
    } else {
        ""
    }
}

fn shown(name: Name<'_>) -> Cow<'_, str> {
    String::from_utf8_lossy(name)
}
