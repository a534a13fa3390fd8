//! Sets up, builds, serves, tests and benchmarks irlens.

fn main() {}
