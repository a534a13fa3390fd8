//! Async state machines, threads, channels and iterator chains: a small executor that runs jobs.
use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap, VecDeque};
use std::future::{poll_fn, Future};
use std::num::ParseIntError;
use std::pin::Pin;
use std::sync::{mpsc, Arc, Mutex};
use std::task::{Context, Poll, Waker};

#[derive(Debug)]
enum Failure {
    Number(ParseIntError),
    Unknown(String),
    Overflow,
}

async fn pause(mut ticks: u64) {
    poll_fn(|_| match ticks.checked_sub(1) {
        Some(left) => {
            ticks = left;
            Poll::Pending
        }
        None => Poll::Ready(()),
    })
    .await
}

async fn run(line: &str) -> Result<u128, Failure> {
    let (verb, rest) = line.split_once(' ').unwrap_or((line, ""));
    let numbers: Result<Vec<u64>, _> = rest.split(',').map(|it| it.trim().parse()).collect();
    let numbers = numbers.map_err(Failure::Number)?;
    pause(numbers.len() as u64).await;
    match verb {
        "product" => {
            let mut product = 1u128;
            for chunk in numbers.chunks(4) {
                let step = chunk.iter().try_fold(product, |all, &n| all.checked_mul(n.into()));
                product = step.ok_or(Failure::Overflow)?;
                pause(1).await;
            }
            Ok(product)
        }
        "rises" => Ok(numbers.windows(2).filter(|pair| pair[0] < pair[1]).count() as u128),
        "smallest" => {
            let mut heap: BinaryHeap<_> = numbers.into_iter().map(Reverse).collect();
            let smallest = std::iter::from_fn(|| heap.pop()).take(3);
            Ok(smallest.zip(1..).map(|(Reverse(n), weight)| u128::from(n) * weight).sum())
        }
        _ => Err(Failure::Unknown(verb.to_uppercase())),
    }
}

fn main() {
    let (sender, receiver) = mpsc::channel();
    let reader = std::thread::spawn(move || {
        std::io::stdin().lines().map_while(Result::ok).try_for_each(|line| sender.send(line))
    });
    let results = Arc::new(Mutex::new(BTreeMap::new()));
    let mut tasks: VecDeque<Pin<Box<dyn Future<Output = ()>>>> = VecDeque::new();
    for (number, line) in receiver.into_iter().enumerate() {
        let results = Arc::clone(&results);
        tasks.push_back(Box::pin(async move {
            let result = run(&line).await;
            results.lock().unwrap().insert(number, result);
        }));
    }
    while let Some(mut task) = tasks.pop_front() {
        if task.as_mut().poll(&mut Context::from_waker(Waker::noop())).is_pending() {
            tasks.push_back(task);
        }
    }
    println!("{:?} {:#?}", reader.join().is_ok(), results.lock().unwrap());
}
