//! Cuts a printed module into its functions, so that they can be compared one by one.
//!
//! One node more in a function renumbers the metadata and attribute groups of all that follow. So
//! each function is listed with numbers of its own, followed by what they stand for.

use foldhash::HashMap;

pub(crate) struct Listing<'a> {
    functions: Vec<&'a str>,
    /// What each `!N` and `#N` stands for.
    definitions: HashMap<&'a str, &'a str>,
}

impl<'a> Listing<'a> {
    pub fn new(printed: &'a str) -> Self {
        let function = |(start, _)| {
            let rest: &str = &printed[start + 1..];
            &rest[..rest.find("\n}\n").map_or(rest.len(), |end| end + 3)]
        };
        let shared = printed.lines().map(|line| line.strip_prefix("attributes ").unwrap_or(line));
        let shared = shared.filter(|line| line.starts_with(['!', '#']));
        Self {
            functions: printed.match_indices("\ndefine ").map(function).collect(),
            definitions: shared.filter_map(|line| line.split_once(" = ")).collect(),
        }
    }

    /// The function with this position among the defined ones. It is empty if there is none.
    pub fn function(&self, position: usize) -> String {
        let mut numbers = Numbers::default();
        let mut text = self.renumbered(self.functions.get(position).unwrap_or(&""), &mut numbers);
        let mut listed = 0;
        while let Some(&name) = numbers.order.get(listed) {
            let definition = self.definitions[name];
            let shown = if can_change(definition) {
                self.renumbered(definition, &mut numbers)
            } else {
                self.replace_references(definition, |_| "!…".to_owned())
            };
            text += &format!("{}{listed} = {shown}\n", &name[..1]);
            listed += 1;
        }
        with_own_atom_groups(&text)
    }

    fn renumbered(&self, text: &'a str, numbers: &mut Numbers<'a>) -> String {
        self.replace_references(text, |name| {
            let number = numbers.of.entry(name).or_insert_with(|| {
                numbers.order.push(name);
                numbers.order.len() - 1
            });
            format!("{}{number}", &name[..1])
        })
    }

    fn replace_references(&self, text: &'a str, mut new: impl FnMut(&'a str) -> String) -> String {
        let (mut result, mut copied, mut is_quoted) = (String::new(), 0, false);
        for (start, mark) in text.match_indices(['!', '#', '"']) {
            is_quoted ^= mark == "\"";
            let digits = text[start + 1..].bytes().take_while(u8::is_ascii_digit).count();
            let name = &text[start..=start + digits];
            if digits > 0 && !is_quoted && self.definitions.contains_key(name) {
                result += &text[copied..start];
                result += &new(name);
                copied = start + name.len();
            }
        }
        result + &text[copied..]
    }
}

#[derive(Default)]
struct Numbers<'a> {
    order: Vec<&'a str>,
    of: HashMap<&'a str, usize>,
}

/// New groups of key instructions are counted through the whole module too.
fn with_own_atom_groups(text: &str) -> String {
    const FIELD: &str = "atomGroup: ";
    let mut pieces = text.split(FIELD);
    let (mut result, mut groups) =
        (pieces.next().unwrap_or_default().to_owned(), HashMap::default());
    for piece in pieces {
        let rest = piece.trim_start_matches(|c: char| c.is_ascii_digit());
        let next = groups.len() + 1;
        let group = groups.entry(&piece[..piece.len() - rest.len()]).or_insert(next);
        result += &format!("{FIELD}{group}{rest}");
    }
    result
}

/// Whether an edit of a body can make such a node. The others lead to all of a program's types.
fn can_change(definition: &str) -> bool {
    let node = definition.strip_prefix("distinct ").unwrap_or(definition);
    node.strip_prefix("!DI").is_none_or(|it| it.starts_with("Location(") || it.starts_with("Lex"))
}
