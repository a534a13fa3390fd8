//! Declares the functions, variables and comdats that a text uses but leaves out.

use foldhash::{HashMap, HashSet};
use irlens_ir::CallingConv;
use irlens_ir::intrinsics::Intrinsic;

use crate::lex::Kind;
use crate::repair::Fix;
use crate::repair::draft::Changes;
use crate::repair::statement::{Statement, entities, heads};
use crate::repair::words::among;

/// A declaration, made from the use that tells most.
struct Guess {
    weight: Weight,
    line: String,
    number: Option<u32>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Weight {
    Address,
    Accessed,
    ThreadLocal,
    Function,
    Called,
}

pub(super) fn declare(text: &[u8], changes: &mut Changes) {
    let (mut defined, mut comdats, mut numbered) =
        (HashSet::default(), HashSet::default(), Vec::new());
    for head in heads(text) {
        if head.kind(0) == Kind::Comdat {
            comdats.insert(head.name(0));
        } else if let Some(at) = own_name(&head) {
            defined.insert(head.name(at));
            numbered.extend(head.number(at).map(|number| (number, head.whole().start)));
        }
    }

    let (mut guesses, mut index, mut uses) = (Vec::<Guess>::new(), HashMap::default(), Vec::new());
    let mut appended = String::new();
    for entity in entities(text) {
        if let Some((at, name)) = comdat(&entity[0]).filter(|(_, name)| comdats.insert(name)) {
            let name = format!("${}", String::from_utf8_lossy(name));
            appended += &format!("{name} = comdat any\n");
            changes.note(entity[0].at(at), Fix::Comdat, name);
        }
        let mut noted = HashSet::default();
        for statement in &entity {
            let callee = statement.callee();
            for at in (0..statement.len()).filter(|&at| statement.is_global(at)) {
                let name = statement.name(at);
                // LLVM declares the intrinsics that it knows.
                if defined.contains(name) || Intrinsic::lookup(name).is_some() {
                    continue;
                }
                let (guess, slot) =
                    (guess(statement, at, callee), *index.entry(name).or_insert(guesses.len()));
                match guesses.get_mut(slot) {
                    Some(known) if known.weight < guess.weight => *known = guess,
                    Some(_) => {}
                    None => guesses.push(guess),
                }
                uses.extend(
                    noted.insert(slot).then(|| (slot, statement.at(at), statement.spelt(at))),
                );
            }
        }
    }
    for (slot, span, name) in uses {
        changes.note(
            span,
            if guesses[slot].weight >= Weight::Function { Fix::Function } else { Fix::Global },
            name,
        );
    }
    // Numbers must rise through the text.
    guesses.sort_by_key(|guess| guess.number);
    for Guess { line, number, .. } in guesses {
        let line = format!("{line} ; guessed\n");
        match number
            .and_then(|number| numbered.get(numbered.partition_point(|&(other, _)| other < number)))
        {
            Some(&(_, next)) => changes.add(next, line),
            None => appended += &line,
        }
    }
    if !appended.is_empty() {
        changes.add(text.len() as u32, format!("\n{appended}"));
    }
}

/// The name that a definition or declaration gives, even if the rest of it is wrong.
fn own_name(head: &Statement) -> Option<usize> {
    (0..head.len())
        .find(|&at| head.is_global(at))
        .filter(|&at| at == 0 || head.kind(0) == Kind::Word)
}

/// The word `comdat` in a definition, and the comdat's name.
fn comdat<'a>(head: &Statement<'a>) -> Option<(usize, &'a [u8])> {
    let own = own_name(head)?;
    let at = head.outermost(0..head.len()).find(|&at| head.word(at) == b"comdat")?;
    Some((at, head.name(if head.kind(at + 2) == Kind::Comdat { at + 2 } else { own })))
}

fn guess(statement: &Statement, at: usize, callee: Option<usize>) -> Guess {
    let name = statement.spelt(at);
    let pointer = statement.type_before(at).unwrap_or_default();
    let space = pointer.clone().rev().take(5).find(|&at| statement.word(at) == b"addrspace");
    let space = space.map_or(String::new(), |at| format!(" {}", statement.spelling(at..at + 4)));
    let variable = |kind: &str, ty: &str| format!("{name} = external{kind}{space} global {ty}");
    let is_accessed = among("load store", statement.opcode())
        && statement.kind(pointer.start.wrapping_sub(1)) == Kind::Comma;
    let is_function =
        statement.is_function() || statement.word(at.wrapping_sub(1)) == b"dso_local_equivalent";
    let (weight, line) = if callee == Some(at)
        && let Some(line) = prototype(statement, at)
    {
        (Weight::Called, line)
    } else if is_function {
        (Weight::Function, format!("declare i32 {name}(...)"))
    } else if callee
        .is_some_and(|callee| statement.name(callee).starts_with(b"llvm.threadlocal.address"))
    {
        (Weight::ThreadLocal, variable(" thread_local", "i8"))
    } else if let Some(ty) = statement.first_type().filter(|_| is_accessed) {
        (Weight::Accessed, variable("", &statement.spelling(ty)))
    } else {
        (Weight::Address, variable("", "i8"))
    };
    Guess { weight, line, number: statement.number(at) }
}

fn prototype(call: &Statement, callee: usize) -> Option<String> {
    let stated = call.first_type()?;
    let open = call.partner(stated.end - 1);
    let is_signature =
        call.kind(open) == Kind::OpenParen && !among("addrspace target", call.word(open - 1));
    let (result, parameters) = if is_signature {
        (stated.start..open, call.spelling(open..stated.end).into_owned())
    } else {
        let types =
            call.members(callee + 1).filter_map(|at| call.type_at(at)).map(|ty| call.spelling(ty));
        (stated.clone(), format!("({})", types.collect::<Vec<_>>().join(", ")))
    };
    let convention = (0..stated.start).find(|&at| CallingConv::from_name(call.word(at)).is_some());
    let convention = convention.map_or(String::new(), |at| format!("{} ", call.spelt(at)));
    // Only a convergent call may take a token.
    let is_convergent = (callee..call.len()).any(|at| call.bytes(at) == br#""convergencectrl""#);
    let attributes = if is_convergent { " convergent" } else { "" };
    Some(format!(
        "declare {convention}{} {}{parameters}{attributes}",
        call.spelling(result),
        call.spelt(callee)
    ))
}
