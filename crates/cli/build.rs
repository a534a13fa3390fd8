//! Tells `src/site.rs` which folder to bundle: `IRLENS_BUNDLE`, or else an empty one.

use std::env;

fn main() -> Result<(), env::VarError> {
    println!("cargo::rerun-if-env-changed=IRLENS_BUNDLE");
    let site = env::var("IRLENS_BUNDLE").inspect(|site| println!("cargo::rerun-if-changed={site}"));
    println!("cargo::rustc-env=BUNDLED_SITE={}", site.or_else(|_| env::var("OUT_DIR"))?);
    Ok(())
}
