//! Changes names and numbers within the user's own spelling.

use foldhash::{HashMap, HashSet};
use irlens_ir::print::Printer;
use irlens_ir::{ConstKind, Context, Function, Type, TypeId, Value};

use super::pieces::{Piece, PieceKind};
use super::{Edit, apply};
use crate::lex::{self, Kind, Token};
use crate::{BodySource, SourceMap, Span};

/// A name or number, however it is quoted or escaped.
#[derive(Clone, PartialEq, Eq, Hash)]
enum Key {
    Name(Vec<u8>),
    Number(u64),
    Node(u64),
    Group(u64),
}

fn key(text: &[u8], token: Token) -> Option<Key> {
    Some(match token.kind {
        Kind::Local | Kind::Global => {
            let name = &text[token.span.range()][1..];
            let quoted = name.strip_prefix(b"\"").and_then(|name| name.strip_suffix(b"\""));
            Key::Name(lex::unescape(quoted.unwrap_or(name)).into_owned())
        }
        Kind::LocalNumber | Kind::LabelNumber | Kind::GlobalNumber => Key::Number(token.number),
        Kind::MetadataNumber => Key::Node(token.number),
        Kind::Group => Key::Group(token.number),
        _ => return None,
    })
}

fn is_local(token: Token) -> bool {
    matches!(token.kind, Kind::Local | Kind::LocalNumber)
}

fn all_tokens(text: &[u8]) -> impl Iterator<Item = Token> {
    lex::tokens(text, Span::new(0..text.len()))
}

fn first_key(text: &str) -> Option<Key> {
    key(text.as_bytes(), lex::token_at(text.as_bytes(), 0))
}

type Side<'a> = (&'a Function, &'a Printer<'a>);

pub(super) struct Respeller<'a> {
    text: &'a [u8],
    context: &'a Context,
    body: &'a BodySource,
    before: Side<'a>,
    after: Side<'a>,
    /// The value that each local name in the text stands for.
    locals: HashMap<Key, Value>,
    /// Names of types, which look just like those of values.
    type_names: HashSet<Key>,
}

impl<'a> Respeller<'a> {
    pub(super) fn new(
        text: &'a [u8],
        source: &SourceMap,
        context: &'a Context,
        body: &'a BodySource,
        [before, after]: [Side<'a>; 2],
    ) -> Self {
        let named = context.types.iter().filter_map(|(_, ty)| match *ty {
            Type::Named(id) => Some(Key::Name(context[context.types[id].name?].to_vec())),
            _ => None,
        });
        let numbered = source.numbers.structs.iter().map(|&(_, number)| Key::Number(number.into()));
        let (locals, type_names) =
            (locals_by_key(text, context, body, before.0), named.chain(numbered).collect());
        Self { text, context, body, before, after, locals, type_names }
    }

    /// Whether an upgrade replaced a call and dropped its name. Printed and written lines then
    /// disagree on what the result is called.
    pub(super) fn has_lost_name(&self, piece: &Piece) -> bool {
        let first =
            lex::tokens(self.text, piece.span).next().filter(|first| first.kind == Kind::Local);
        first
            .and_then(|first| key(self.text, first))
            .is_some_and(|name| !self.locals.contains_key(&name))
    }

    /// The text of `was` changed into `now`, if they differ only in names and numbers.
    pub(super) fn respell(&self, was: &Piece, now: &Piece) -> Option<String> {
        let written = &self.text[was.span.range()];
        if let PieceKind::Label { .. } = was.kind {
            let is_number = now.printed.starts_with(|first: char| first.is_ascii_digit());
            return (was.printed == now.printed && !is_number)
                .then(|| str::from_utf8(written).ok().map(Into::into))?;
        }
        let changes = token_changes(&was.printed, &now.printed)?;
        let mut unused: HashSet<_> =
            changes.iter().filter(|(_, (old, new))| old != new).map(|(key, _)| key).collect();
        let mut edits = Vec::new();
        let tokens: Vec<_> = all_tokens(written).collect();
        for (at, &token) in tokens.iter().enumerate() {
            let Some(spelt) = key(written, token).filter(|_| !is_global(token)) else { continue };
            let local = self
                .locals
                .get(&spelt)
                .filter(|_| is_local(token) && !self.names_foreign_block(written, &tokens[..at]));
            let printed = local
                .map_or(Some(spelt.clone()), |&value| first_key(&self.before.1.value(value)))?;
            let Some(&(_, new)) = changes.get(&printed) else { continue };
            unused.remove(&printed);
            if first_key(new).as_ref() != Some(&spelt) {
                (!self.type_names.contains(&spelt)).then_some(())?;
                edits.push(Edit { span: token.span, replacement: new.to_owned() });
            }
        }
        // A result that the text leaves implicit has no token to change.
        let is_implicit = |key: &Key| {
            matches!(key, Key::Number(_)) && first_key(&was.printed).as_ref() == Some(key)
        };
        unused
            .into_iter()
            .all(is_implicit)
            .then(|| String::from_utf8(apply(written, &edits)).ok())?
    }

    /// If these tokens end in `blockaddress(@f,`, whether `@f` is the function being patched.
    fn addresses_own_block(&self, text: &[u8], earlier: &[Token]) -> Option<bool> {
        let [.., word, _, global, _] = *earlier else { return None };
        let own = first_key(&self.before.1.global(self.before.0.global));
        (text[word.span.range()] == *b"blockaddress").then(|| key(text, global) == own)
    }

    fn names_foreign_block(&self, text: &[u8], earlier: &[Token]) -> bool {
        self.addresses_own_block(text, earlier) == Some(false)
    }

    /// The edits for mentions of locals that are in no piece: parameters, `blockaddress` elsewhere,
    /// `uselistorder`, and debug information that was dropped on reading.
    pub(super) fn outside(&self, old: &[Piece]) -> Vec<Edit> {
        let params = self
            .before
            .0
            .args()
            .filter_map(|arg| lex::tokens(self.text, self.body.args[arg]).last());
        let mut edits: Vec<_> = params
            .filter(|token| token.kind == Kind::LocalNumber)
            .filter_map(|token| self.rename(token))
            .collect();
        let braces = self.body.braces;
        let mut start = braces.start;
        let spans = old.iter().map(|piece| piece.span).filter(|span| !span.is_empty());
        for span in spans.chain([Span { start: braces.end, ..braces }]) {
            self.between_pieces(Span { start, end: span.start.max(start) }, &mut edits);
            start = span.end;
        }
        let global = self.before.0.global;
        if self
            .context
            .constants
            .iter()
            .any(|(_, c)| matches!(c.kind, ConstKind::BlockAddress(of, _) if of == global))
        {
            let tokens: Vec<_> = all_tokens(self.text).collect();
            let elsewhere = |&at: &usize| !braces.range().contains(&tokens[at].span.range().start);
            let own =
                |&at: &usize| self.addresses_own_block(self.text, &tokens[..at]) == Some(true);
            let labels =
                (0..tokens.len()).filter(|&at| is_local(tokens[at])).filter(elsewhere).filter(own);
            edits.extend(labels.filter_map(|at| self.rename(tokens[at])));
        }
        edits
    }

    fn between_pieces(&self, gap: Span, edits: &mut Vec<Edit>) {
        let tokens: Vec<_> = lex::tokens(self.text, gap).collect();
        let mut rest = &tokens[..];
        while let [first, after @ ..] = rest {
            rest = after;
            if self.text[first.span.range()] == *b"uselistorder"
                && let Some(close) = after.iter().position(|token| token.kind == Kind::CloseBrace)
                && after[..close].iter().any(|&token| self.has_other_uses(token))
            {
                let span = Span { end: after[close].span.end, ..first.span };
                edits.push(Edit { span, replacement: String::new() });
                rest = &after[close + 1..];
            } else if is_local(*first) {
                edits.extend(self.rename(*first));
            }
        }
    }

    fn local(&self, token: Token) -> Option<Value> {
        let spelt = key(self.text, token)
            .filter(|spelt| is_local(token) && !self.type_names.contains(spelt))?;
        self.locals.get(&spelt).copied()
    }

    fn has_other_uses(&self, token: Token) -> bool {
        self.local(token).is_some_and(|value| {
            self.before.0.uses(value).count() != self.after.0.uses(value).count()
        })
    }

    fn rename(&self, token: Token) -> Option<Edit> {
        let replacement = match self.local(token)? {
            Value::Inst(inst) if !self.after.0.has_inst(inst) => "poison".to_owned(),
            value => self.after.1.value(value),
        };
        (first_key(&replacement) != key(self.text, token))
            .then_some(Edit { span: token.span, replacement })
    }
}

fn is_global(token: Token) -> bool {
    matches!(token.kind, Kind::Global | Kind::GlobalNumber)
}

/// What each local, node and group in `old` is in `new`, if nothing else differs and each of them
/// always turns into the same token.
fn token_changes<'a>(old: &'a str, new: &'a str) -> Option<HashMap<Key, (&'a str, &'a str)>> {
    let mut changes = HashMap::default();
    let mut news = all_tokens(new.as_bytes());
    for token in all_tokens(old.as_bytes()) {
        let pair = (&old[token.span.range()], &new[news.next()?.span.range()]);
        let agrees = match key(old.as_bytes(), token).filter(|_| !is_global(token)) {
            Some(key) => *changes.entry(key).or_insert(pair) == pair,
            None => pair.0 == pair.1,
        };
        agrees.then_some(())?;
    }
    news.next().is_none().then_some(changes)
}

/// The text may skip numbers, or leave them implicit, so they are counted again as it has them.
fn locals_by_key(
    text: &[u8],
    context: &Context,
    body: &BodySource,
    function: &Function,
) -> HashMap<Key, Value> {
    let first_token = |span: Span| lex::tokens(text, span).next();
    let args = function.args().map(|arg| (arg.into(), lex::tokens(text, body.args[arg]).last()));
    let blocks = function.blocks().flat_map(|block| {
        // Of the instructions that an upgrade made of one call, the last stands for it.
        let is_written = |&inst: &_| {
            function.next_inst(inst).is_none_or(|next| body.insts[next] != body.insts[inst])
        };
        let results = function
            .insts(block)
            .filter(|&inst| function[inst].ty != TypeId::VOID)
            .filter(is_written);
        let label = (block.into(), first_token(body.blocks[block]));
        std::iter::once(label)
            .chain(results.map(move |inst| (inst.into(), first_token(body.insts[inst]))))
    });
    let mut next = 0;
    let keyed = args.chain(blocks).map(|(value, token): (Value, Option<Token>)| {
        let stated =
            token.filter(|token| matches!(token.kind, Kind::LocalNumber | Kind::LabelNumber));
        if let Some(name) = function.name(value) {
            return (Key::Name(context[name].to_vec()), value);
        }
        next = stated.map_or(next, |token| token.number) + 1;
        (Key::Number(next - 1), value)
    });
    keyed.collect()
}
