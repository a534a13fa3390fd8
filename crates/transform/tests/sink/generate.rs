//! Random functions whose arms end alike, nested and in any layout, with and without debug info.
//!
//! A line of `forms.txt` is a result type and an instruction, in which `{a|b}` is a choice and
//! `$type` an operand. An instruction is a form and a number for each of those, and arms differ in
//! a few of the numbers.

use std::fmt::Write;

use oorandom::Rand32;

const PRELUDE: &str = include_str!("prelude.ll");
const FORMS: &str = include_str!("forms.txt");
const PARAMETERS: &str = "i1 %c, i1 %d, i32 %a, i32 %b, i64 %i, float %x, float %y, ptr %p, \
    ptr align 4 dereferenceable(12) %q, ptr %fp, ptr %fq";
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
/// How many node numbers each function may use.
const NODES: u32 = 1000;

/// A module of the functions with these seeds. Each is called `@f` and its seed.
pub fn module(seeds: &[u32]) -> String {
    seeds
        .iter()
        .map(|&seed| function(seed))
        .fold(PRELUDE.to_owned(), |module, function| module + &function)
}

#[derive(Clone)]
struct Step {
    ty: &'static str,
    form: &'static str,
    picks: [u32; 24],
}

/// The type and the value of each step so far.
type Results = Vec<(&'static str, String)>;

struct Builder {
    random: Rand32,
    /// In 100, how often a pick differs between arms.
    noise: u32,
    has_debug_info: bool,
    /// Each block's text. The last is the one being written.
    blocks: Vec<String>,
    names: u32,
    nodes: Vec<&'static str>,
}

fn function(seed: u32) -> String {
    let mut random = Rand32::new(seed.into());
    let mut builder = Builder {
        noise: [1, 4, 10, 25][random.rand_range(0..4) as usize],
        has_debug_info: seed.is_multiple_of(2),
        random,
        blocks: Vec::new(),
        names: 0,
        nodes: SCOPES.to_vec(),
    };
    let steps: Vec<_> = (0..builder.random.rand_range(1..7)).map(|_| builder.step()).collect();
    builder.start("entry");
    builder.line("%slot = alloca %pair, align 8");
    builder.fence();
    let results = builder.fork(&steps, 2);
    builder.fence();
    let kept = results.iter().filter(|(_, value)| value.starts_with("%r"));
    let kept: Vec<_> = kept.map(|(ty, value)| format!("{ty} {value}")).collect();
    builder.line(&format!("call void (...) @keep({})", kept.join(", ")));
    let end = if builder.chance(10) { "unreachable" } else { "ret void" };
    builder.line(end);

    let Builder { mut blocks, mut random, nodes, has_debug_info, .. } = builder;
    if seed.is_multiple_of(3) {
        blocks[1..].sort_by_cached_key(|_| random.rand_u32());
    }
    let subprogram = if has_debug_info { " !dbg @0" } else { "" };
    let mut text =
        format!("define void @f{seed}({PARAMETERS}){subprogram} {{\n{}}}\n", blocks.concat());
    for (number, node) in nodes.iter().enumerate() {
        writeln!(text, "@{number} = {node}").unwrap();
    }
    with_own_nodes(&text, (seed + 1) * NODES)
}

/// Turns each `@N` into a reference to the node `N` after `first`.
fn with_own_nodes(text: &str, first: u32) -> String {
    let mut pieces = text.split('@');
    let mut result = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        let rest = piece.trim_start_matches(|c: char| c.is_ascii_digit());
        match piece[..piece.len() - rest.len()].parse::<u32>() {
            Ok(number) => write!(result, "!{}{rest}", first + number).unwrap(),
            Err(_) => write!(result, "@{piece}").unwrap(),
        }
    }
    result
}

impl Builder {
    fn chance(&mut self, percent: u32) -> bool {
        self.random.rand_range(0..100) < percent
    }

    fn name(&mut self, stem: &str) -> String {
        self.names += 1;
        format!("{stem}{}", self.names)
    }

    fn start(&mut self, label: &str) {
        self.blocks.push(format!("{label}:\n"));
    }

    fn label(&self) -> String {
        self.blocks.last().unwrap().split(':').next().unwrap().to_owned()
    }

    fn line(&mut self, line: &str) {
        writeln!(self.blocks.last_mut().unwrap(), "  {line}").unwrap();
    }

    /// Keeps the other steps of SimplifyCFG away from the block.
    fn fence(&mut self) {
        let number = self.name("");
        self.line(&format!("call void @mark(i32 {number}) nomerge"));
    }

    fn step(&mut self) -> Step {
        let line = self.random.rand_range(0..FORMS.lines().count() as u32);
        let (ty, form) = FORMS.lines().nth(line as usize).unwrap().split_once(' ').unwrap();
        Step { ty, form, picks: std::array::from_fn(|_| self.random.rand_u32()) }
    }

    /// Branches to arms that each end in about `steps`, and starts their join with its phis.
    fn fork(&mut self, steps: &[Step], depth: u32) -> Results {
        let (from, join) = (self.label(), self.name("join"));
        let arms: Vec<_> =
            (0..self.random.rand_range(1..5).max(2)).map(|_| self.name("arm")).collect();
        let has_bypass = self.chance(25);
        let mut targets = arms.iter().chain(has_bypass.then_some(&join));
        let default = targets.next().unwrap();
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
            if self.chance(self.noise) {
                *pick = self.random.rand_u32();
            }
        }
        let mut results = Results::new();
        if depth > 0 && self.chance(15) {
            let nested = self.random.rand_range(0..steps.len() as u32 + 1);
            results = self.fork(&steps[..nested as usize], depth - 1);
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
        if ty == "void" || self.chance(35) {
            return leaf(ty, 0).to_owned();
        }
        let mut incoming = Vec::new();
        for (from, results) in entries {
            let own = results.get(index).filter(|_| self.chance(97));
            let value = own.map_or_else(|| leaf(ty, self.random.rand_u32()), |(_, value)| value);
            incoming.push(format!("[ {value}, %{from} ]"));
        }
        incoming.sort_by_cached_key(|_| self.random.rand_u32());
        let name = self.name("%r");
        self.line(&format!("{name} = phi {ty} {}", incoming.join(", ")));
        name
    }

    fn emit(&mut self, step: &Step, results: &Results) -> String {
        let position = if self.has_debug_info && self.chance(95) { POSITION } else { "" };
        let mut line = expand(&[step.form, position].concat(), &step.picks, results);
        let name = self.name("%v");
        if step.ty != "void" {
            line = format!("{name} = {line}");
        }
        let place = "!DIExpression(), !DILocation(line: 9, scope: @0)";
        if self.has_debug_info && step.form.starts_with("store") && self.chance(80) {
            let id = self.nodes.len();
            self.nodes.push("distinct !DIAssignID()");
            write!(line, ", !DIAssignID @{id}\n  #dbg_assign(i32 1, @10, !DIExpression(), @{id}, ptr %p, {place})").unwrap();
        } else if self.has_debug_info && step.ty != "void" && self.chance(50) {
            write!(line, "\n  #dbg_value({} {name}, @10, {place})", step.ty).unwrap();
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
        _ => &["%p", "%q", "%slot", "@g0", "@g1", "getelementptr (i8, ptr @g0, i64 4)"],
    };
    leaves[pick as usize % leaves.len()]
}

/// Makes the choices of `form`, and then fills in its operands, mostly with recent results.
fn expand(form: &str, picks: &[u32], results: &Results) -> String {
    let (choices, operands) = picks.split_at(picks.len() / 2);
    let mut choices = choices.iter();
    let mut groups = vec![String::new()];
    for c in form.chars() {
        match c {
            '{' => groups.push(String::new()),
            '}' => {
                let group = groups.pop().unwrap();
                let options: Vec<_> = group.split('|').collect();
                // Braces without a choice are those of a metadata tuple.
                let chosen = match options[..] {
                    [tuple] => format!("{{{tuple}}}"),
                    _ => options[*choices.next().unwrap() as usize % options.len()].to_owned(),
                };
                groups.last_mut().unwrap().push_str(&chosen);
            }
            _ => groups.last_mut().unwrap().push(c),
        }
    }
    let mut pieces = groups[0].split('$');
    let mut line = pieces.next().unwrap().to_owned();
    for (piece, &pick) in pieces.zip(operands) {
        let (ty, rest) = piece.split_at(piece.find([',', ' ', ')']).unwrap_or(piece.len()));
        let recent =
            results.iter().rev().filter(|result| result.0 == ty).nth(pick as usize % 3 / 2);
        let recent = recent.filter(|_| !pick.is_multiple_of(4));
        line += recent.map_or(leaf(ty, pick / 12), |(_, value)| value);
        line += rest;
    }
    line
}
