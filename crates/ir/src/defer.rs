//! Marks work that the playground's first graph can do without.

/// Does `work`.
///
/// The playground's WebAssembly is cut in two at these calls. Code and data that only they reach are
/// downloaded at the first of them.
#[inline]
pub fn deferred<W: FnOnce() -> R, R>(work: W) -> R {
    if cfg!(target_family = "wasm") {
        // No optimiser can see through the pointer, and so none moves the work across the cut.
        std::hint::black_box(in_second_half::<W, R> as fn(W) -> R)(work)
    } else {
        work()
    }
}

/// `cargo xtask build` finds the cuts by this name.
fn in_second_half<W: FnOnce() -> R, R>(work: W) -> R {
    work()
}
