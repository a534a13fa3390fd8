//! Packs a release: the binary with the playground inside, completions, the site, and the npm package.

use std::fs;

use anyhow::Result;

use crate::shell::{self, command, root, say};
use crate::site::{self, Profile};
use crate::toolchain::npm;

/// Where each shell looks for completions, under a prefix such as `/usr/local`.
const COMPLETIONS: [(&str, &str); 3] = [
    ("bash", "share/bash-completion/completions/irlens"),
    ("fish", "share/fish/vendor_completions.d/irlens.fish"),
    ("zsh", "share/zsh/site-functions/_irlens"),
];
const DOCUMENTS: [&str; 5] =
    ["docs", "LICENSE-APACHE", "LICENSE-MIT", "NOTICE", "crates/ir/data/LICENSE-LLVM.txt"];

pub fn run(profile: Profile) -> Result<()> {
    site::build(profile)?;
    let (site, out) = (root().join("dist"), root().join("target/dist"));
    let host = shell::read(command("rustc").args(["--print", "host-tuple"]))?;
    let name = format!("irlens-{}-{host}", env!("CARGO_PKG_VERSION"));
    let prefix = out.join(&name);
    if prefix.exists() {
        fs::remove_dir_all(&prefix)?;
    }

    say("Building the command, with the playground inside");
    let mut install = command("cargo");
    install
        .args(["install", "--locked", "--no-track", "--path", "crates/cli", "--root"])
        .arg(&prefix);
    shell::run(install.args(profile.debug.then_some("--debug")).env("IRLENS_BUNDLE", &site))?;
    for (shell, path) in COMPLETIONS {
        let script = prefix.join(path);
        fs::create_dir_all(script.parent().expect("each is in a folder"))?;
        shell::run(
            command(prefix.join("bin/irlens")).args(["completions", shell, "-o"]).arg(script),
        )?;
    }
    let (documents, shared) = (prefix.join("share/doc/irlens"), prefix.join("share/irlens"));
    fs::create_dir_all(&documents)?;
    fs::create_dir_all(&shared)?;
    shell::run(command("cp").arg("-R").args(DOCUMENTS).arg(documents))?;
    shell::run(command("cp").arg("-R").arg(&site).arg(shared.join("site")))?;

    let archive = format!("{name}.tar.gz");
    shell::run(command("tar").current_dir(&out).args(["-czf", &archive, &name]))?;
    shell::run(npm()?.args(["pack", "--silent", "./library", "--pack-destination"]).arg(&out))?;
    say(format_args!("{archive} and the npm package are in target/dist/"));
    Ok(())
}
