//! The module that a command reads, and the names by which a user points into it.

use std::cell::Cell;
use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail};
use irlens_ir::{BlockId, FuncId, Value};
use irlens_protocol::Severity;
use irlens_text::MAX_TEXT_LEN;
use irlens_view::{Options, Subject, Workbench};

use crate::failure::Failure;
use crate::{excerpt, output, repairs};

/// A shorter text is read, verified and printed on one thread.
const LEAST_SHARED_LEN: usize = 200_000;

#[derive(clap::Args)]
pub struct Source {
    /// The LLVM IR to read, or - for standard input
    pub file: PathBuf,
    /// Read exactly what LLVM reads, and repair nothing
    #[arg(long)]
    pub strict: bool,
    /// The dump of a pass log or side of a diff to read: its number, or words of its title
    #[arg(long, value_name = "VERSION", conflicts_with = "strict")]
    pick: Option<String>,
}

/// A [`Source`], and perhaps one of its functions.
#[derive(clap::Args)]
pub struct Input {
    #[command(flatten)]
    pub source: Source,
    /// The function to look at, with or without its @, or as its C++ or Rust source calls it
    #[arg(long, short, value_name = "NAME")]
    pub function: Option<String>,
}

impl Source {
    /// Reads the module, valid or not, and prints its repairs.
    pub fn open(&self) -> Result<Workbench> {
        self.open_for(None).inspect(|workbench| self.tell_repairs(workbench))
    }

    /// Reads the module and prints its repairs and diagnostics. Fails unless it is valid.
    pub fn load(&self) -> Result<Workbench> {
        let workbench = self.open()?;
        check(&workbench, &self.file)?;
        Ok(workbench)
    }

    fn open_for(&self, function: Option<&str>) -> Result<Workbench> {
        let (text, options) = (read(&self.file)?, options(&self.file));
        if self.strict {
            return Ok(Workbench::load(text, &options));
        }
        let (words, is_found) = (self.pick.as_deref(), Cell::new(false));
        let workbench = Workbench::forgive_file(text, &options, &|versions| {
            repairs::pick(versions, words, function).inspect(|_| is_found.set(true))
        });
        if let Some(words) = words.filter(|_| !is_found.get()) {
            bail!("{} has no version `{words}`; `irlens versions` lists them", options.name);
        }
        Ok(workbench)
    }

    fn tell_repairs(&self, workbench: &Workbench) {
        repairs::tell(workbench, &display_name(&self.file).to_string_lossy());
    }
}

impl Input {
    /// Reads the module, valid or not, and prints nothing. Of a log, it reads a dump of the function.
    pub fn open(&self) -> Result<Workbench> {
        self.source.open_for(self.function.as_deref())
    }

    /// As [`Self::open`], but prints the repairs.
    pub fn open_telling(&self) -> Result<Workbench> {
        self.open().inspect(|workbench| self.source.tell_repairs(workbench))
    }

    /// See [`Source::load`].
    pub fn load(&self) -> Result<Workbench> {
        let workbench = self.open_telling()?;
        check(&workbench, &self.source.file)?;
        Ok(workbench)
    }

    /// The function that was asked for, or else all that are defined.
    pub fn functions(&self, workbench: &Workbench) -> Result<Vec<FuncId>> {
        match self.function {
            Some(_) => Ok(vec![self.function(workbench)?]),
            None => Ok(workbench.module().functions.keys().collect()),
        }
    }

    /// The function that was asked for, or else the first that `fits`, or else the first of all.
    pub fn function_where(
        &self,
        workbench: &Workbench,
        fits: impl Fn(&Subject) -> bool,
    ) -> Result<FuncId> {
        let found = self.functions(workbench)?.into_iter().find(|&it| fits(&workbench.subject(it)));
        found.map_or_else(|| self.function(workbench), Ok)
    }

    /// The function that was asked for, or else the first that is defined.
    pub fn function(&self, workbench: &Workbench) -> Result<FuncId> {
        let file = display_name(&self.source.file).display();
        match &self.function {
            Some(name) => named_function(workbench, name)?
                .ok_or_else(|| anyhow!("{file} defines no function `{name}`")),
            None => workbench
                .module()
                .functions
                .keys()
                .next()
                .ok_or_else(|| anyhow!("{file} defines no function")),
        }
    }
}

/// The function that has `name` in the IR, or else the only one that has it in its source.
fn named_function(workbench: &Workbench, name: &str) -> Result<Option<FuncId>> {
    if let Some(function) = workbench.find_function(name) {
        return Ok(Some(function));
    }
    match &workbench.find_by_source_name(name)[..] {
        all @ [(_, first), (_, second), ..] => {
            bail!(
                "{} functions are called `{name}`; name one, such as {first} or {second}",
                all.len()
            )
        }
        found => Ok(found.first().map(|&(function, _)| function)),
    }
}

/// The block that an argument names.
pub fn block(subject: &Subject, name: &str) -> Result<BlockId> {
    subject
        .find_block(name)
        .ok_or_else(|| anyhow!("{} has no block `{name}`", subject.function_name()))
}

/// The argument or result that an argument names.
pub fn value(subject: &Subject, name: &str) -> Result<Value> {
    subject
        .find_value(name)
        .ok_or_else(|| anyhow!("{} has no value `{name}`", subject.function_name()))
}

/// The bytes of a file, or of standard input for `-`.
pub fn read(file: &Path) -> Result<Vec<u8>> {
    let name = display_name(file).display();
    let text = if file == "-" {
        read_within_limit(io::stdin(), 0)
    } else {
        File::open(file).and_then(|file| read_within_limit(&file, file.metadata()?.len()))
    };
    let text = text.with_context(|| format!("cannot read {name}"))?.with_context(|| {
        format!("{name} is longer than the limit of {} MB", MAX_TEXT_LEN / 1_000_000)
    })?;
    if text.len() >= LEAST_SHARED_LEN {
        // With this thread in the pool, no work has to be handed over. It fails if there is a pool already.
        _ = rayon::ThreadPoolBuilder::new().use_current_thread().build_global();
    }
    Ok(text)
}

/// `None` if there is too much. A pipe or device says that it has 0 bytes, and may never end.
fn read_within_limit(source: impl Read, stated_len: u64) -> io::Result<Option<Vec<u8>>> {
    if stated_len > MAX_TEXT_LEN as u64 {
        return Ok(None);
    }
    let mut text = Vec::with_capacity(stated_len as usize);
    source.take(MAX_TEXT_LEN as u64 + 1).read_to_end(&mut text)?;
    Ok((text.len() <= MAX_TEXT_LEN).then_some(text))
}

/// Names the module after its file, as `opt` does.
pub fn options(file: &Path) -> Options {
    Options { name: display_name(file).to_string_lossy().into_owned(), ..Options::default() }
}

/// Prints the diagnostics of a module read from `file`, and fails if one is an error.
pub fn check(workbench: &Workbench, file: &Path) -> Result<()> {
    let diagnostics = workbench.diagnostics();
    if !diagnostics.is_empty() {
        output::tell(&excerpt::render(
            diagnostics,
            workbench.text(),
            &display_name(file).to_string_lossy(),
        ));
    }
    let is_valid = diagnostics.iter().all(|diagnostic| diagnostic.severity != Severity::Error);
    if is_valid { Ok(()) } else { Err(Failure::Reported.into()) }
}

fn display_name(file: &Path) -> &Path {
    if file == "-" { Path::new("<stdin>") } else { file }
}
