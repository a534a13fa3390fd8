//! Tells the words of IR from those of a sentence.

use std::sync::LazyLock;

use foldhash::HashSet;
use irlens_ir::{
    AttrKind, BinaryOp, CallingConv, CastOp, DllStorage, Flags, FloatKind, FloatPredicate,
    IntPredicate, Linkage, ModRef, Ordering, RmwOp, Tail, UnnamedAddr, Visibility,
};

pub(super) fn is_type_word(word: &[u8]) -> bool {
    match word {
        [b'i', digits @ ..] => !digits.is_empty() && digits.iter().all(u8::is_ascii_digit),
        b"ptr" | b"void" | b"label" | b"metadata" | b"token" | b"x86_amx" | b"x86_mmx" => true,
        _ => FloatKind::from_name(word).is_some(),
    }
}

#[rustfmt::skip]
pub(super) fn is_terminator(word: &[u8]) -> bool {
    matches!(word, b"br" | b"ret" | b"switch" | b"invoke" | b"unreachable" | b"resume"
        | b"indirectbr" | b"callbr" | b"cleanupret" | b"catchret" | b"catchswitch")
}

#[rustfmt::skip]
pub(super) fn is_opcode(word: &[u8]) -> bool {
    matches!(word, b"load" | b"store" | b"call" | b"getelementptr" | b"alloca" | b"phi" | b"icmp"
        | b"fcmp" | b"select" | b"fneg" | b"freeze" | b"extractvalue" | b"insertvalue" | b"va_arg"
        | b"extractelement" | b"insertelement" | b"shufflevector" | b"landingpad" | b"catchpad"
        | b"cleanuppad" | b"fence" | b"cmpxchg" | b"atomicrmw")
        || is_terminator(word)
        || BinaryOp::from_name(word).is_some()
        || CastOp::from_name(word).is_some()
        || Tail::from_name(word).is_some()
}

/// Whether a line of IR can start with `word`.
#[rustfmt::skip]
pub(super) fn is_opener(word: &[u8]) -> bool {
    matches!(word, b"define" | b"declare" | b"source_filename" | b"target" | b"attributes"
        | b"module" | b"uselistorder" | b"uselistorder_bb")
        || is_opcode(word)
}

/// The words that no enum of the IR spells.
const OTHER_KEYWORDS: &str = "define declare type target triple datalayout attributes to x c \
    true false null none undef poison zeroinitializer splat vscale blockaddress global constant \
    alias ifunc comdat any section personality gc prefix prologue addrspace thread_local asm cc \
    sideeffect inteldialect unwind cleanup catch filter within from caller atomic volatile weak \
    syncscope distinct opaque inrange nocapture argmemonly address provenance uselistorder sync \
    async";

pub(super) fn is_keyword(word: &[u8]) -> bool {
    static OTHERS: LazyLock<HashSet<&[u8]>> =
        LazyLock::new(|| OTHER_KEYWORDS.split(' ').map(str::as_bytes).collect());
    is_type_word(word)
        || AttrKind::from_name(word).is_some()
        || Flags::from_word(word).is_some()
        || is_opcode(word)
        || IntPredicate::from_name(word).is_some()
        || FloatPredicate::from_name(word).is_some()
        || Linkage::from_name(word).is_some()
        || Visibility::from_name(word).is_some()
        || DllStorage::from_name(word).is_some()
        || UnnamedAddr::from_name(word).is_some()
        || CallingConv::from_name(word).is_some()
        || Ordering::from_name(word).is_some()
        || RmwOp::from_name(word).is_some()
        || ModRef::from_name(word).is_some()
        || OTHERS.contains(word)
        // `dso_local`, `DW_TAG_member`, `DIFlagPublic`: no sentence has such words.
        || word.contains(&b'_')
        || word.starts_with(b"DI")
}

/// Whether `word` is one of the `words`, which are separated by spaces.
pub(super) fn among(words: &str, word: &[u8]) -> bool {
    !word.is_empty() && words.as_bytes().split(|&byte| byte == b' ').any(|listed| listed == word)
}
