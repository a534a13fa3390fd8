//! Random functions whose arms end alike, nested and in any layout, with and without debug info.
//!
//! A line of `forms.txt` is a result type and a [form](crate::form). An instruction is a form and
//! a number for each of its choices and holes, and arms differ in a few of the numbers.

use std::fmt::Write;

use crate::{Random, form};

pub(crate) const PRELUDE: &str = include_str!("prelude.ll");
const FORMS: &str = include_str!("forms.txt");
const PARAMETERS: &str = "i1 %c, i1 %d, i32 %a, i32 %b, i64 %i, float %x, float %y, ptr %p, \
    ptr align 4 dereferenceable(12) %q, ptr %fp, ptr %fq, ptr swifterror %error";
/// `@N` is the Nth node of the function's own.
const POSITION: &str = ", !dbg !DILocation(line: {3|3|4}, column: {1|2}, \
    scope: {@0|@1|@2|@3|@4|@5|@6|!55, inlinedAt: @7|!56, inlinedAt: @7|!56, inlinedAt: @8|!57, inlinedAt: @8|!57, inlinedAt: @9}\
    {||, isImplicitCode: true}{||, atomGroup: 1, atomRank: 2|, atomGroup: 2, atomRank: 1|, atomGroup: 3, atomRank: 2})";
const SCOPES: [&str; 11] = [
    "distinct !DISubprogram(name: \"f\", file: !51, line: 1, type: !53, spFlags: DISPFlagDefinition, unit: !50, keyInstructions: true)",
    "distinct !DILexicalBlock(scope: @0, file: !51, line: 2, column: 1)",
    "distinct !DILexicalBlock(scope: @1, file: !51, line: 2, column: 5)",
    "!DILexicalBlockFile(scope: @1, file: !52, discriminator: 0)",
    "!DILexicalBlockFile(scope: @2, file: !52, discriminator: 0)",
    "distinct !DILexicalBlock(scope: @3, file: !52, line: 7, column: 1)",
    "distinct !DILexicalBlock(scope: @4, file: !52, line: 7, column: 1)",
    "distinct !DILocation(line: 5, column: 1, scope: @1)",
    "distinct !DILocation(line: 5, column: 9, scope: @2)",
    "distinct !DILocation(line: 42, column: 1, scope: !56, inlinedAt: @7)",
    "!DILocalVariable(name: \"v\", scope: @0)",
];
const ASSIGN_ID: &str = "distinct !DIAssignID()";
/// How many node numbers each function may use.
const NODES: usize = 1000;

#[derive(Clone)]
struct Step {
    ty: &'static str,
    form: &'static str,
    picks: [u32; 24],
}

/// The type and the value of each step so far.
type Results = Vec<(&'static str, String)>;

struct Builder {
    random: Random,
    /// In 100, how often a pick differs between arms.
    noise: usize,
    has_debug_info: bool,
    /// Each block's text. The last is the one being written.
    blocks: Vec<String>,
    names: u32,
    nodes: Vec<&'static str>,
}

pub(crate) fn function(number: usize, mut random: Random) -> String {
    let mut builder = Builder {
        noise: [1, 4, 10, 25][random.below(4)],
        has_debug_info: random.chance(50),
        random,
        blocks: Vec::new(),
        names: 0,
        nodes: SCOPES.to_vec(),
    };
    let steps: Vec<_> = (0..1 + builder.random.below(6)).map(|_| builder.step()).collect();
    builder.start("entry");
    builder.line("%slot = alloca %pair, align 8");
    builder.line("%spare = alloca ptr, align 8");
    builder.line("%own = alloca swifterror ptr, align 8");
    builder.fence();
    let results = builder.fork(&steps, 2);
    builder.fence();
    let kept = results.iter().filter(|(_, value)| value.starts_with("%r"));
    let kept: Vec<_> = kept.map(|(ty, value)| format!("{ty} {value}")).collect();
    builder.line(&format!("call void (...) @keep({})", kept.join(", ")));
    let end = if builder.random.chance(10) { "unreachable" } else { "ret void" };
    builder.line(end);

    let Builder { mut blocks, mut random, nodes, has_debug_info, .. } = builder;
    if random.chance(33) {
        random.shuffle(&mut blocks[1..]);
    }
    let subprogram = if has_debug_info { " !dbg @0" } else { "" };
    let mut text =
        format!("define void @f{number}({PARAMETERS}){subprogram} {{\n{}}}\n", blocks.concat());
    for (index, node) in nodes.iter().enumerate().filter(|_| has_debug_info) {
        _ = writeln!(text, "@{index} = {node}");
    }
    with_own_nodes(&text, (number + 1) * NODES)
}

/// LLVM 22 can misread an id that is defined anywhere else, which would spoil a whole batch.
pub(crate) fn with_ids_last(module: &str) -> String {
    let (ids, rest): (String, String) =
        module.split_inclusive('\n').partition(|line| line.trim_end().ends_with(ASSIGN_ID));
    rest + &ids
}

/// Turns each `@N` into a reference to the node `N` after `first`.
fn with_own_nodes(text: &str, first: usize) -> String {
    let mut pieces = text.split('@');
    let mut result = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        let rest = piece.trim_start_matches(|c: char| c.is_ascii_digit());
        _ = match piece[..piece.len() - rest.len()].parse::<usize>() {
            Ok(number) => write!(result, "!{}{rest}", first + number),
            Err(_) => write!(result, "@{piece}"),
        };
    }
    result
}

impl Builder {
    fn name(&mut self, stem: &str) -> String {
        self.names += 1;
        format!("{stem}{}", self.names)
    }

    fn start(&mut self, label: &str) {
        self.blocks.push(format!("{label}:\n"));
    }

    fn label(&self) -> String {
        let block = self.blocks.last().expect("the entry is started first");
        block.chars().take_while(|&c| c != ':').collect()
    }

    fn line(&mut self, line: &str) {
        _ = writeln!(self.blocks.last_mut().expect("the entry is started first"), "  {line}");
    }

    /// Keeps the other steps of SimplifyCFG away from the block.
    fn fence(&mut self) {
        let number = self.name("");
        self.line(&format!("call void @mark(i32 {number}) nomerge"));
    }

    fn step(&mut self) -> Step {
        let (ty, form) = self.random.line(FORMS).split_once(' ').expect("a type comes first");
        Step { ty, form, picks: std::array::from_fn(|_| self.random.next()) }
    }

    /// Branches to arms that each end in about `steps`, and starts their join with its phis.
    fn fork(&mut self, steps: &[Step], depth: u32) -> Results {
        let (from, join) = (self.label(), self.name("join"));
        let arms: Vec<_> =
            (0..(1 + self.random.below(4)).max(2)).map(|_| self.name("arm")).collect();
        let has_bypass = self.random.chance(25);
        let mut targets = arms.iter().chain(has_bypass.then_some(&join));
        let default = targets.next().expect("there are two arms");
        // Gaps between the cases keep the switch from becoming a range check.
        let cases: String =
            targets.zip(1..).map(|(to, case)| format!(" i32 {}, label %{to}", 3 * case)).collect();
        let selector = self.name("%s");
        self.line(&format!("{selector} = call i32 @get(i32 0) nomerge"));
        match &arms[..] {
            [a, b] if !has_bypass => {
                self.line(&format!("{selector}.low = trunc i32 {selector} to i1"));
                self.line(&format!("br i1 {selector}.low, label %{a}, label %{b}"));
            }
            _ => self.line(&format!("switch i32 {selector}, label %{default} [{cases} ]")),
        }

        let mut entries: Vec<_> =
            arms.iter().map(|arm| self.arm(arm, steps, depth, &join)).collect();
        entries.extend(has_bypass.then_some((from, Results::new())));
        self.start(&join);
        steps
            .iter()
            .enumerate()
            .map(|(index, step)| (step.ty, self.phi(step.ty, index, &entries)))
            .collect()
    }

    /// The arm's last block, and its results.
    fn arm(&mut self, label: &str, steps: &[Step], depth: u32, join: &str) -> (String, Results) {
        self.start(label);
        self.fence();
        let mut steps = steps.to_vec();
        for pick in steps.iter_mut().flat_map(|step| &mut step.picks) {
            if self.random.chance(self.noise) {
                *pick = self.random.next();
            }
        }
        let mut results = Results::new();
        if depth > 0 && self.random.chance(15) {
            let nested = self.random.below(steps.len() + 1);
            results = self.fork(&steps[..nested], depth - 1);
        }
        for step in &steps[results.len()..] {
            let value = self.emit(step, &results);
            results.push((step.ty, value));
        }
        self.line(&format!("br label %{join}"));
        (self.label(), results)
    }

    /// Mostly a phi of the results of step `index`, and otherwise any value of its type.
    fn phi(&mut self, ty: &str, index: usize, entries: &[(String, Results)]) -> String {
        if ty == "void" || self.random.chance(35) {
            return leaf(ty, 0).to_owned();
        }
        let mut incoming = Vec::new();
        for (from, results) in entries {
            let own = results.get(index).filter(|_| self.random.chance(97));
            let value = own.map_or_else(|| leaf(ty, self.random.next()), |(_, value)| value);
            incoming.push(format!("[ {value}, %{from} ]"));
        }
        self.random.shuffle(&mut incoming);
        let name = self.name("%r");
        self.line(&format!("{name} = phi {ty} {}", incoming.join(", ")));
        name
    }

    fn emit(&mut self, step: &Step, results: &Results) -> String {
        let position = if self.has_debug_info && self.random.chance(95) { POSITION } else { "" };
        let mut line = expand(&[step.form, position].concat(), &step.picks, results);
        let name = self.name("%v");
        if step.ty != "void" {
            line = format!("{name} = {line}");
        }
        let place = "!DIExpression(), !DILocation(line: 9, scope: @0)";
        if self.has_debug_info && step.form.starts_with("store") && self.random.chance(80) {
            let id = self.nodes.len();
            self.nodes.push(ASSIGN_ID);
            _ = write!(
                line,
                ", !DIAssignID @{id}\n  #dbg_assign(i32 1, @10, !DIExpression(), @{id}, ptr %p, {place})"
            );
        } else if self.has_debug_info && step.ty != "void" && self.random.chance(50) {
            _ = write!(line, "\n  #dbg_value({} {name}, @10, {place})", step.ty);
        }
        self.line(&line);
        name
    }
}

/// There is no `null` or `undef`, whose use SimplifyCFG would turn into `unreachable`.
fn leaf(ty: &str, pick: u32) -> &'static str {
    let leaves: &[_] = match ty {
        "i1" => &["%c", "%d"],
        "i32" => &["%a", "%b", "%a", "1", "7"],
        "i64" => &["%i", "1", "2", "-1"],
        "float" => &["%x", "%y", "1.0"],
        "alloca" => &["%slot", "%spare"],
        "error" => &["%error", "%own"],
        _ => &["%p", "%q", "%slot", "@g0", "@g1", "getelementptr (i8, ptr @g0, i64 4)"],
    };
    leaves[pick as usize % leaves.len()]
}

/// Makes the choices of `form`, and then fills in its operands, mostly with recent results.
fn expand(form: &str, picks: &[u32], results: &Results) -> String {
    let (choices, operands) = picks.split_at(picks.len() / 2);
    let [mut choices, mut operands] = [choices, operands].map(|picks| picks.iter().copied());
    form::fill(&form::choose(form, || choices.next().unwrap_or(0)), |kind| {
        let pick = operands.next().unwrap_or(0);
        // Only a load or store may take a `swifterror` slot as it would any other pointer.
        let ty = match kind {
            "address" if pick % 7 == 0 => "error",
            "address" => "ptr",
            ty => ty,
        };
        let recent =
            results.iter().rev().filter(|result| result.0 == ty).nth(pick as usize % 3 / 2);
        let recent = recent.filter(|_| !pick.is_multiple_of(4));
        recent.map_or(leaf(ty, pick / 12), |(_, value)| value).to_owned()
    })
}
