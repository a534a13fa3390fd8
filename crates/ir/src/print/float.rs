//! Prints floating-point constants: in decimal where six digits are exact, else in hexadecimal.

use rustc_apfloat::Float;
use rustc_apfloat::ieee::Double;

use super::Writer;
use crate::{ApInt, FloatKind};

impl Writer<'_> {
    pub(super) fn float(&mut self, kind: FloatKind, bits: &ApInt) {
        let bits = bits.to_u64().map_or_else(|| wide_bits(bits), u128::from);
        let (high, low) = ((bits >> 64) as u64, bits as u64);
        match kind {
            FloatKind::Half => self.display(format_args!("0xH{low:04X}")),
            FloatKind::BFloat => self.display(format_args!("0xR{low:04X}")),
            FloatKind::Float => self.double(widen(low as u32)),
            FloatKind::Double => self.double(low),
            FloatKind::X86Fp80 => self.display(format_args!("0xK{bits:020X}")),
            FloatKind::Fp128 => self.display(format_args!("0xL{low:016X}{high:016X}")),
            FloatKind::PpcFp128 => self.display(format_args!("0xM{low:016X}{high:016X}")),
        }
    }

    fn double(&mut self, bits: u64) {
        let value = f64::from_bits(bits);
        if value.fract() == 0.0 && (1.0..1e6).contains(&value.abs()) {
            // Whole numbers are common and exact, so they skip the arbitrary-precision printer.
            return self.str(&format!("{value:.6e}").replace('e', "e+0"));
        }
        // LLVM's own rounding decides which values get a decimal form. The quick test only spares
        // it those that no six digits can express.
        if value.is_finite() && format!("{value:.5e}").parse() == Ok(value) || value.is_subnormal()
        {
            let decimal = format!("{:#1$.6}", Double::from_bits(bits.into()), 0);
            if decimal.parse() == Ok(value) {
                return self.str(&decimal);
            }
        }
        self.display(format_args!("0x{bits:X}"));
    }
}

fn wide_bits(bits: &ApInt) -> u128 {
    bits.to_unsigned().try_into().expect("no float is wider than 128 bits")
}

/// The `double` for a `float`. A NaN keeps its bits, which the hardware would not promise.
fn widen(bits: u32) -> u64 {
    let value = f32::from_bits(bits);
    if value.is_nan() {
        u64::from(bits >> 31) << 63 | 0x7ff << 52 | u64::from(bits & 0x7f_ffff) << 29
    } else {
        f64::from(value).to_bits()
    }
}
