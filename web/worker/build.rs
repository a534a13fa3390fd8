//! Keeps the linker's relocations for `cargo xtask build`, which cuts the worker in two by them and then
//! drops them. In a site that Trunk builds by itself they would only be weight.

fn main() {
    println!("cargo::rerun-if-env-changed=IRLENS_RELOCATIONS");
    if std::env::var_os("IRLENS_RELOCATIONS").is_some() {
        println!("cargo::rustc-link-arg-bins=--emit-relocs");
    }
}
