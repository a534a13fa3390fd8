//! Generates the checked-in tables from the installed LLVM.

pub fn run() -> anyhow::Result<()> {
    anyhow::bail!("no table has a generator")
}
