//! Gives the main parser what a [fork](super::pieces) has read, as if it had read that text itself.

use irlens_ir::{FuncId, NodeId, NodeKind, Symbol, Translation};

use super::Parser;
use super::global::blank_global;
use super::metadata::Definition;
use super::scope::Name;

impl Parser<'_> {
    /// Whether nothing that this fork has read needs the text before it.
    pub(super) fn stands_alone(&self) -> bool {
        let metadata = &self.context.metadata;
        // The bounds of these are read through their references.
        let looks_back = |id| metadata.node(id).kind == NodeKind::GenericSubrange;
        self.source.numbers.globals.is_empty()
            && self.body.promised_blocks.is_empty()
            && !metadata.ids().any(looks_back)
    }

    /// Joins a fork of `origin` that started here, and moves on to where it stopped. If the two
    /// disagree, this tells so and changes nothing but the order of symbols.
    pub(super) fn join(&mut self, origin: &Self, mut fork: Box<Self>) -> bool {
        if fork.types.changes != self.types.changes {
            return false;
        }
        let mut ids = Translation::new(&origin.context, &fork.context, &mut self.context);
        let names = fork.global_names(&ids);
        if !self.agrees_with(&fork, &names, &ids) {
            return false;
        }
        self.join_comdats(&fork, &mut ids);
        self.join_values(&fork, &names, &mut ids);
        self.join_nodes(&mut fork, &mut ids);
        self.join_groups(&mut fork, &ids);
        self.join_definitions(&mut fork, &ids);
        (self.token, self.previous_end) = (fork.token, fork.previous_end);
        (self.types.traits_asked, self.recovering) = (true, false);
        true
    }

    /// The name of each of this fork's globals, as the main parser has it.
    fn global_names(&self, ids: &Translation) -> Vec<Name> {
        let symbols = self.context.globals.values().map(|global| global.name);
        let mut names: Vec<_> =
            symbols.map(|name| Name::Text(ids[name.unwrap_or(Symbol::EMPTY)])).collect();
        for &(name, _) in &self.globals.names.forward {
            if let (Name::Number(_), Some((id, _))) = (name, self.globals.names.get(name)) {
                names[id.index()] = name;
            }
        }
        names
    }

    /// Whether `fork` defines nothing again, and took each global for what it is.
    fn agrees_with(&self, fork: &Self, names: &[Name], ids: &Translation) -> bool {
        let (ours, theirs) = (&self.source, &fork.source);
        let globals = fork.context.globals.iter().zip(names).all(|((id, global), &name)| {
            self.globals.names.get(name).is_none_or(|(known, _)| {
                let is_open = ours.globals[known].name.is_empty()
                    && !self.body.promised_blocks.contains_key(&known);
                self.context[known].address_space == global.address_space
                    && (is_open || theirs.globals[id].name.is_empty())
            })
        });
        let comdats = fork.context.comdats.iter().all(|(id, comdat)| {
            let known = self.globals.comdats.get(Name::Text(ids[comdat.name]));
            theirs.comdats[id].is_empty() || known.is_none_or(|id| ours.comdats[id].is_empty())
        });
        let nodes = theirs.numbers.nodes.iter().all(|&(id, number)| {
            let known = || self.nodes.numbers.get(Name::Number(number));
            theirs.nodes[id].is_empty() || known().is_none_or(|id| ours.nodes[id].is_empty())
        });
        globals && comdats && nodes
    }

    fn join_comdats(&mut self, fork: &Self, ids: &mut Translation) {
        let first_mentions = fork.globals.comdats.forward.iter().map(|&(_, span)| span);
        for ((old, comdat), first_mention) in fork.context.comdats.iter().zip(first_mentions) {
            let id = self.comdat_named(ids[comdat.name], first_mention);
            if !fork.source.comdats[old].is_empty() {
                self.source.comdats[id] = fork.source.comdats[old];
                self.context.comdats[id].selection = comdat.selection;
            }
            ids.comdats.push(id);
        }
    }

    /// Globals, as placeholders, and all that is interned.
    fn join_values(&mut self, fork: &Self, names: &[Name], ids: &mut Translation) {
        for &(name, span) in &fork.globals.names.forward {
            let name = name.symbol().map_or(name, |symbol| Name::Text(ids[symbol]));
            if self.globals.names.get(name).is_none() {
                self.globals.names.forward.push((name, span));
            }
        }
        let first_new = self.context.globals.next_key();
        for (global, &name) in fork.context.globals.values().zip(names) {
            let known = self.globals.names.get(name).map(|(id, _)| id);
            ids.globals.push(known.unwrap_or_else(|| self.placeholder(name, global.address_space)));
        }
        ids.add_values(&fork.context, &mut self.context);
        for (&id, &name) in ids.globals.values().zip(names).filter(|(id, _)| **id >= first_new) {
            self.bind_global(name, id);
        }
        let wrapped = fork.globals.must_be_functions.iter().map(|&(id, span)| (ids[id], span));
        self.globals.must_be_functions.extend(wrapped);
    }

    /// Makes and defines nodes in the order of the text, which decides the one that stands for
    /// several that are equal.
    fn join_nodes(&mut self, fork: &mut Self, ids: &mut Translation) {
        let definitions = fork.nodes.put_off.take().unwrap_or_default();
        if fork.nodes.has_definitions {
            self.expect_nodes();
        }
        let (from, spans) = (&fork.context.metadata, &fork.source.nodes);
        let numbers = &self.nodes.numbers;
        let new =
            fork.nodes.numbers.forward.iter().filter(|&&(name, _)| numbers.get(name).is_none());
        self.nodes.numbers.forward.extend(new.collect::<Vec<_>>());
        let mut numbered = fork.source.numbers.nodes.iter().peekable();
        for definition in definitions.iter().map(Some).chain([None]) {
            let made = definition.map_or(from.ids().len(), |definition| definition.nodes_made);
            for old in (ids.nodes.len()..made).map(NodeId::at) {
                let id = match numbered.next_if(|&&(id, _)| id == old) {
                    Some(&(_, number)) => self.numbered_node(number),
                    None if from.node(old).distinct => self.context.metadata.reserve(),
                    None => {
                        let kind = self.translate_operands(fork, old, ids);
                        self.context.metadata.intern(kind, &self.nodes.operands)
                    }
                };
                if !spans[old].is_empty() && self.source.nodes[id].is_empty() {
                    self.source.nodes[id] = spans[old];
                }
                ids.nodes.push(id);
            }
            if let Some(&Definition { id, distinct, .. }) = definition {
                let kind = self.translate_operands(fork, id, ids);
                self.define_node(ids[id], kind, distinct, 0);
            }
        }
        for named in &from.named {
            self.name_nodes(ids[named.name], named.nodes.iter().map(|&node| ids[node]));
        }
        ids.add_attachments(from, &mut self.context.metadata);
    }

    /// Puts the operands of the fork's node `id` on the stack of operands.
    #[inline]
    fn translate_operands(&mut self, fork: &Self, id: NodeId, ids: &Translation) -> NodeKind {
        let (from, to) = (&fork.context.metadata, &mut self.context.metadata);
        let node = from.node(id);
        self.nodes.operands.clear();
        self.nodes.operands.extend(node.operands.iter().map(|&md| ids.md(md, from, to)));
        node.kind
    }

    fn join_groups(&mut self, fork: &mut Self, ids: &Translation) {
        let mut defined: Vec<_> = fork.groups.defined.drain().collect();
        defined.sort_unstable();
        defined.into_iter().for_each(|(number, set)| self.define_group(number, ids[set]));
        let globals = fork.groups.globals.drain(..);
        self.groups.globals.extend(globals.map(|(id, groups)| (ids[id], groups)));
    }

    fn join_definitions(&mut self, fork: &mut Self, ids: &Translation) {
        let earlier = self.functions.len();
        let func = |old: FuncId| FuncId::at(earlier + old.index());

        for &old in &fork.context.global_order {
            let id = ids[old];
            let mut global = std::mem::replace(&mut fork.context.globals[old], blank_global());
            ids.global(&mut global);
            if let Some(prototype) = global.prototype_mut() {
                prototype.body = prototype.body.map(func);
            }
            (self.context[id], self.source.globals[id]) = (global, fork.source.globals[old]);
            self.context.global_order.push(id);
        }
        for (old, mut function) in std::mem::take(&mut fork.functions) {
            function.translate(ids);
            let id = self.functions.push(function);
            self.source.bodies[id] = std::mem::take(&mut fork.source.bodies[old]);
        }
        let calls = fork.groups.calls.drain(..);
        self.groups.calls.extend(calls.map(|(old, inst, groups)| (func(old), inst, groups)));
        let users = fork.pending.node_users.iter();
        self.pending.node_users.extend(users.map(|&(old, inst)| (func(old), inst)));
        self.pending.first_record = self.pending.first_record.or(fork.pending.first_record);
    }
}
