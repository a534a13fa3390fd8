//! Enums whose variants are words of the textual IR, so that parser and printer share one spelling.

/// A short text with room after it. Copying or comparing a fixed number of bytes takes no call and
/// no branch on the length.
#[derive(Clone, Copy)]
pub struct Padded {
    pub(crate) bytes: [u8; 32],
    pub(crate) len: u8,
}

impl Padded {
    pub(crate) const fn new(word: &str, suffix: &str) -> Self {
        let mut bytes = [0; 32];
        let (head, rest) = bytes.split_at_mut(word.len());
        head.copy_from_slice(word.as_bytes());
        rest.split_at_mut(suffix.len()).0.copy_from_slice(suffix.as_bytes());
        Self { bytes, len: (word.len() + suffix.len()) as u8 }
    }

    /// Its length, if all of it is at the start of `window`.
    #[inline(always)]
    pub fn match_len(&self, window: [u8; 16]) -> Option<usize> {
        let own = u128::from_le_bytes(*self.bytes.first_chunk()?);
        let same = (own ^ u128::from_le_bytes(window)).trailing_zeros() / 8;
        (same >= self.len.into()).then_some(self.len.into())
    }
}

/// The [`Padded`] spelling of a keyword, with `suffix` after it.
macro_rules! padded {
    ($name:ident, $keyword:expr, $suffix:literal) => {{
        static ALL: [$crate::Padded; $name::ALL.len()] = {
            let mut all = [$crate::Padded::new("", ""); $name::ALL.len()];
            let mut index = 0;
            while index < all.len() {
                all[index] = $crate::Padded::new($name::ALL[index].name(), $suffix);
                index += 1;
            }
            all
        };
        &ALL[$keyword as usize]
    }};
}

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

pub(crate) use {keywords, padded};
