//! The kinds of repair.

use crate::Span;

/// One change, or one use of something that was made up.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Note {
    /// What was done.
    pub fix: Fix,
    /// Where, in the text as pasted.
    pub span: Span,
    /// What it was done to, such as `@f`. Empty if that has no name.
    pub name: String,
}

/// What a repair did, in the order of the stages.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Fix {
    /// Removed a terminal's escape sequence.
    Colour,
    /// Decoded an HTML entity.
    Entity,
    /// Removed an HTML tag, or backticks.
    Markup,
    /// Removed a character that shows nothing, such as a byte order mark.
    Invisible,
    /// Replaced a typographic quote, dash, space or line end.
    Typography,
    /// Joined a line that had been wrapped.
    Wrap,
    /// Removed quote marks, a line number or another prefix.
    Margin,
    /// Removed a diff's sign, or a line of its other side.
    Diff,
    /// Quoted a demangled name.
    Demangled,
    /// Rewrote a label or value as Alive2 spells it.
    Alive2,
    /// Left out text that is not IR.
    Prose,
    /// Left out instructions that are in no function.
    Loose,
    /// Left out the text's other versions.
    OtherVersion,
    /// Left out a second copy of a declaration.
    Duplicate,
    /// Added the `}` of a function.
    Brace,
    /// Gave a `load`, `getelementptr`, alias or attribute the type that it now needs.
    OldType,
    /// Rewrote other syntax of older releases.
    OldSyntax,
    /// Turned a removed constant expression into an instruction.
    Expression,
    /// Put `undef` for a removed constant expression in a global's initializer.
    Initializer,
    /// Turned numbers that are out of order into names.
    Numbering,
    /// Put a function around bare instructions.
    Snippet,
    /// Added a block or terminator to bare instructions.
    Block,
    /// Dropped debug information that is missing or unreadable.
    DebugInfo,
    /// Dropped other metadata whose definition is missing.
    Metadata,
    /// Found an attribute group without a definition, which LLVM takes as empty.
    Group,
    /// Declared a function from a call of it.
    Function,
    /// Declared a global variable.
    Global,
    /// Defined a comdat.
    Comdat,
    /// Defined a struct from the uses of its fields.
    Struct,
}
