//! Work on several cores, for large modules. WebAssembly has one, and carries none of this code.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Mutex;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use rayon::prelude::*;

const HAS_THREADS: bool = !cfg!(target_family = "wasm");
const UNPOISONED: &str = "a panic on one thread ends the work on all";

/// Into how many shares of at least `least` to cut `amount` of work. It is 1 where there is one
/// core or too little work, and then no thread is started.
#[inline]
pub fn shares(amount: usize, least: usize) -> usize {
    /// Several for each thread, so that the threads end at about the same time.
    const SHARES_PER_THREAD: usize = 16;
    /// Less would not pay for starting a thread.
    const FEWEST_SHARES: usize = 6;
    if !HAS_THREADS || amount < FEWEST_SHARES * least {
        return 1;
    }
    match rayon::current_num_threads() {
        1 => 1,
        threads => (amount / least).min(SHARES_PER_THREAD * threads),
    }
}

/// Runs both, at the same time if `is_worth_a_thread`.
#[inline]
pub(crate) fn join<A: Send, B: Send>(
    is_worth_a_thread: bool,
    first: impl FnOnce() -> A + Send,
    second: impl FnOnce() -> B + Send,
) -> (A, B) {
    if HAS_THREADS && is_worth_a_thread { rayon::join(first, second) } else { (first(), second()) }
}

/// Groups items of these sizes into runs, of which all but the last have a size of at least `least`.
pub fn batches(
    mut sizes: impl Iterator<Item = usize>,
    least: usize,
) -> impl Iterator<Item = Range<usize>> {
    let mut end = 0;
    std::iter::from_fn(move || {
        let (start, mut total) = (end, 0);
        while total < least
            && let Some(size) = sizes.next()
        {
            (end, total) = (end + 1, total + size);
        }
        (start < end).then_some(start..end)
    })
}

/// Gives `take` what `make` makes of each item, in the order of the items. Items are made on all
/// cores, and taken by whichever thread finds the next one ready, so no thread is idle.
///
/// # Errors
/// The first error of `take`, after which nothing more is taken.
#[inline]
pub(crate) fn in_order<Item: Send, Made: Send, Error: Send>(
    is_worth_threads: bool,
    items: impl Iterator<Item = Item> + Send,
    make: impl Fn(Item) -> Made + Sync,
    mut take: impl FnMut(Made) -> Result<(), Error> + Send,
) -> Result<(), Error> {
    if !(HAS_THREADS && is_worth_threads) {
        return items.map(make).try_for_each(take);
    }
    let take: &mut (dyn FnMut(Made) -> _ + Send) = &mut take;
    let (ready, taker) = (Mutex::new(BTreeMap::new()), Mutex::new((0, take)));
    let take_ready = |(next, take): &mut (usize, &mut (dyn FnMut(Made) -> _ + Send))| {
        let pop = |index| ready.lock().expect(UNPOISONED).remove(&index);
        while let Some(made) = pop(*next) {
            take(made)?;
            *next += 1;
        }
        Ok(())
    };
    items.enumerate().par_bridge().try_for_each(|(index, item)| {
        let made = make(item);
        let mut waiting = ready.lock().expect(UNPOISONED);
        waiting.insert(index, made);
        // Making more for a slow taker would only fill memory.
        let is_backed_up = waiting.len() > 2 * rayon::current_num_threads();
        drop(waiting);
        let turn = if is_backed_up { taker.lock().ok() } else { taker.try_lock().ok() };
        turn.map_or(Ok(()), |mut taker| take_ready(&mut taker))
    })?;
    take_ready(&mut taker.into_inner().expect(UNPOISONED))
}

/// Gives `take` each item in order, on this thread, while other threads run ahead and `prepare`
/// some of the items for it. They leave just enough of them to keep this thread busy.
pub fn ahead<Item: Sync, Prepared: Send>(
    items: &[Item],
    prepare: impl Fn(&Item) -> Option<Prepared> + Sync,
    mut take: impl FnMut(&Item, Option<Prepared>),
) {
    // A slot is locked while its item is prepared.
    let slots: Vec<_> = items.iter().map(|_| Mutex::new(None)).collect();
    let [taken, claimed, last_left] = [0; 3].map(AtomicUsize::new);
    let help = || {
        while let index = claimed.fetch_add(1, Relaxed)
            && let Some(slot) = slots.get(index)
        {
            let mut slot = slot.lock().expect(UNPOISONED);
            let current = taken.load(Relaxed);
            if index <= current || last_left.load(Relaxed) <= current {
                last_left.fetch_max(index, Relaxed);
            } else {
                *slot = prepare(&items[index]);
            }
        }
    };
    rayon::in_place_scope(|scope| {
        (1..rayon::current_num_threads()).for_each(|_| scope.spawn(|_| help()));
        for (index, (item, slot)) in items.iter().zip(&slots).enumerate() {
            taken.store(index, Relaxed);
            let prepared = slot.lock().expect(UNPOISONED).take();
            take(item, prepared);
        }
    });
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn takes_each_item_once_with_what_was_prepared_for_it() {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(4).build().unwrap();
        let (items, mut taken) = (Vec::from_iter(0..10_000), Vec::new());
        pool.install(|| {
            ahead(
                &items,
                |item| Some(2 * item),
                |item, prepared| taken.push(prepared.unwrap_or(2 * item)),
            );
        });
        assert!(taken.into_iter().eq(items.iter().map(|item| 2 * item)));
    }

    #[test]
    fn takes_in_order_up_to_the_first_error() {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(4).build().unwrap();
        for refused in [0, 700, 1000] {
            let mut taken = Vec::new();
            let take = |made| (made != 2 * refused).then(|| taken.push(made)).ok_or(made);
            let result = pool.install(|| in_order(true, 0..1000, |item| 2 * item, take));
            assert_eq!(result.is_ok(), refused == 1000);
            assert!(taken.into_iter().eq((0..refused).map(|item| 2 * item)));
        }
    }
}
