//! No text makes irlens panic.

use std::{fs, thread};

use irlens_generate::extremes;
use irlens_ir::FuncId;
use irlens_protocol::{Lens, Reply, Request, View};
use irlens_view::{Server, lens};

use crate::{exercise, files, read};

#[test]
fn what_the_fuzzer_found_stays_fixed() {
    for file in files("findings").into_iter().chain(files("forms")).chain(files("ambiguous")) {
        eprintln!("{}", file.display());
        exercise::everything(&fs::read(file).unwrap());
    }
}

#[test]
fn a_text_may_be_cut_off_anywhere() {
    let forms = files("forms").into_iter().filter(|file| file.extension().unwrap() == "txt");
    for text in forms.chain(files("ambiguous")).map(|file| fs::read(file).unwrap()) {
        for cut in (0..text.len()).step_by(text.len() / 12 + 1) {
            for piece in [&text[..cut], &text[cut..]] {
                let workbench = read(piece);
                let places =
                    workbench.summary().diagnostics.into_iter().filter_map(|found| found.location);
                places.for_each(|place| assert!(workbench.text().get(place.bytes).is_some()));
            }
        }
    }
}

/// On so small a stack, anything that recurses along the input overflows.
#[test]
fn long_chains_need_no_deep_stack() {
    for (kind, generate) in extremes::ALL {
        let text = generate(if kind == "nested cycles" { 200 } else { 2000 });
        let thread = thread::Builder::new().name(kind.to_owned()).stack_size(512 << 10);
        let run = move || {
            let workbench = read(&*text);
            assert!(exercise::is_valid(&workbench));
            for lens in Lens::ALL {
                lens::show(&workbench.subject(FuncId::at(0)), &View { lens, ..View::default() });
            }
            exercise::everything(text.as_bytes());
        };
        thread.spawn(run).unwrap().join().unwrap();
    }
}

#[test]
fn nesting_is_read_up_to_its_limit_and_refused_past_it() {
    let global = |depth| {
        format!(
            "```\n@g = global {}i8{} zeroinitializer\n```",
            "[1 x ".repeat(depth),
            "]".repeat(depth)
        )
    };
    assert_eq!(read(global(199)).diagnostics(), []);
    assert_eq!(read(global(100_000)).diagnostics()[0].rule, "limit");
}

#[test]
fn the_page_refuses_an_oversized_text() {
    let request = Request::Load { text: " ".repeat(64_000_001), version: None };
    let Reply::Loaded(module) = Server::default().answer(request) else { panic!("not loaded") };
    assert_eq!(module.diagnostics[0].message, "the text is longer than 64 MB");
}
