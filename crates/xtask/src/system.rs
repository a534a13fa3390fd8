//! Programs that come from the system's packages. They are installed only as root.

use std::env;
use std::path::PathBuf;

use anyhow::{Context, Result};
use irlens_oracle::{DEBIAN_PACKAGES, Llvm};

use crate::shell::{self, command, has, say};

/// LLVM 22, with Clang and the headers.
pub fn llvm() -> Result<Llvm> {
    find_or_install(DEBIAN_PACKAGES, || Ok(Llvm::find_complete()?))
}

/// The browser that `CHROMIUM` names, or else one on `PATH`.
pub fn chromium() -> Result<PathBuf> {
    if let Some(chosen) = env::var_os("CHROMIUM") {
        return which::which(&chosen).with_context(|| format!("CHROMIUM is {chosen:?}"));
    }
    find_or_install("chromium", || {
        let names = ["chromium", "chromium-browser", "google-chrome"];
        names.iter().find_map(|name| which::which(name).ok()).context(
            "Chromium is not on PATH. Get it with `sudo apt-get install chromium`, \
             or set CHROMIUM to its path",
        )
    })
}

/// The program `name`, which is in Debian's `package`.
pub fn program(name: &str, package: &str) -> Result<PathBuf> {
    let advice = || format!("`{name}` is missing. Get it with `sudo apt-get install {package}`");
    find_or_install(package, || which::which(name).ok().with_context(advice))
}

/// Tries `find` again after installing the space-separated `packages`, where that is possible.
fn find_or_install<T>(packages: &str, find: impl Fn() -> Result<T>) -> Result<T> {
    let found = find();
    if found.is_ok() || !has("apt-get") || shell::read(command("id").arg("-u"))? != "0" {
        return found;
    }
    say(format_args!("Installing {packages} with apt-get"));
    let apt_get = |args: &str| {
        let mut apt_get = command("apt-get");
        shell::read(apt_get.env("DEBIAN_FRONTEND", "noninteractive").args(args.split(' ')))
    };
    // One unreachable source fails the update, yet the others may well have the packages.
    let outcomes =
        ["update", &format!("install --yes --no-install-recommends {packages}")].map(apt_get);
    for error in outcomes.into_iter().filter_map(Result::err) {
        eprintln!("warning: {error:#}");
    }
    find()
}
