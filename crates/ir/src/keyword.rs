//! Enums whose variants are words of the textual IR, so that parser and printer share one spelling.

macro_rules! keywords {
    ($($(#[$meta:meta])* pub enum $name:ident {
        $($(#[$variant_meta:meta])* $variant:ident = $word:literal),* $(,)?
    })*) => {$(
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub enum $name {
            $(#[doc = concat!("`", $word, "`")] $(#[$variant_meta])* $variant),*
        }

        impl $name {
            /// Every variant, in order.
            pub const ALL: &[Self] = &[$(Self::$variant),*];

            /// The spelling in textual IR.
            #[inline]
            pub const fn name(self) -> &'static str {
                match self {
                    $(Self::$variant => $word),*
                }
            }

            /// The variant spelt `word`.
            #[inline]
            #[allow(non_upper_case_globals, reason = "each pattern is named after its variant")]
            pub fn from_name(word: &[u8]) -> Option<Self> {
                $(const $variant: &[u8] = $word.as_bytes();)*
                match word {
                    $($variant => Some(Self::$variant),)*
                    _ => Option::None,
                }
            }
        }
    )*};
}

pub(crate) use keywords;
