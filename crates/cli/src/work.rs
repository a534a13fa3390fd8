//! A file and what to look at in it, as the commands that share or open it take them.

use anyhow::{Context, Result};
use irlens_link::{FILE_EXTENSION, Link, Step};
use irlens_protocol::share::Focus;
use irlens_protocol::{Lens, Place, View};
use irlens_view::Subject;

use crate::choice::one_of;
use crate::input::{self, Input};

#[derive(clap::Args)]
pub struct Sight {
    /// The lens to look through
    #[arg(long, value_parser = one_of(&Lens::ALL, Lens::name))]
    lens: Option<Lens>,
    /// Select this block
    #[arg(long)]
    block: Option<String>,
    /// Select the gap before the block's Nth instruction, from 0
    #[arg(long, value_name = "N", requires = "block")]
    at: Option<usize>,
    /// Select this argument or result
    #[arg(long, conflicts_with = "block")]
    value: Option<String>,
}

impl Sight {
    /// The work in `input`. The text need not be valid, unless something in it is to be selected.
    pub fn work(&self, input: &Input) -> Result<Link> {
        let file = &input.source.file;
        if file.extension().is_some_and(|extension| extension == FILE_EXTENSION) {
            let mut saved = Link::from_url(&String::from_utf8_lossy(&input::read(file)?))?;
            saved.focus.view.lens = self.lens.unwrap_or(saved.focus.view.lens);
            return Ok(saved);
        }
        let selects = self.block.is_some() || self.value.is_some();
        let workbench =
            if selects || input.source.strict { input.load()? } else { input.open_telling()? };
        let mut focus = Focus {
            version: workbench.versions().map(|versions| versions.loaded),
            view: View { lens: self.lens.unwrap_or_default(), ..View::default() },
            ..Focus::default()
        };
        if selects || input.function.is_some() {
            let subject = workbench.subject(input.function(&workbench)?);
            focus.function = Some(subject.function_name());
            focus.view.selection = self.selection(&subject)?;
        }
        // The folders above the file are nobody else's business.
        let title = file.file_name().filter(|&name| name != "-").unwrap_or("input".as_ref());
        let step =
            Step { title: title.to_string_lossy().into_owned(), text: workbench.text().to_vec() };
        Ok(Link::new(vec![step], focus))
    }

    fn selection(&self, subject: &Subject) -> Result<Option<Place>> {
        if let Some(name) = &self.value {
            return Ok(subject.place(input::value(subject, name)?));
        }
        let Some(name) = &self.block else { return Ok(None) };
        let block = input::block(subject, name)?;
        let Some(index) = self.at else { return Ok(Some(subject.block_place(block))) };
        let inst = subject.function.insts(block).nth(index);
        let inst =
            inst.with_context(|| format!("{} has no instruction {index}", subject.name(block)))?;
        Ok(Some(subject.gap_place(inst)))
    }
}
