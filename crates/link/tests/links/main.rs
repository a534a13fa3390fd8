//! Links as their readers meet them: old, cut off, wrapped by mail, or far too large.

mod golden;

use irlens_link::{Error, Link, MAX_SIZE, Step};
use irlens_protocol::share::Focus;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

const BASE: &str = "https://example.org/irlens/";

fn link_of(texts: impl IntoIterator<Item = impl Into<Vec<u8>>>) -> Link {
    let step = |text: Vec<u8>| Step { title: "\"step\"\n".to_owned(), text };
    Link::new(texts.into_iter().map(Into::into).map(step).collect(), Focus::default())
}

fn sample() -> (Link, String) {
    let link =
        link_of(["define void @f() {\n  ret void\n}\n", "define void @g() {\n  ret void\n}"]);
    let url = link.to_url(BASE).unwrap();
    (link, url)
}

#[test]
fn every_cut_is_reported_as_one() {
    let (_, url) = sample();
    for end in BASE.len() + "#v1".len()..url.trim_end_matches('A').len() {
        assert_eq!(Link::from_url(&url[..end]), Err(Error::CutOff), "{}", &url[..end]);
    }
}

#[test]
fn a_changed_character_never_gives_another_text() {
    let (link, url) = sample();
    for position in BASE.len() + "#v1.".len()..url.len() {
        let mut changed = url.clone();
        changed.replace_range(position..=position, "Q");
        assert!(Link::from_url(&changed).ok().is_none_or(|read| read == link), "{changed}");
    }
}

#[test]
fn wrapping_and_punctuation_do_no_harm() {
    let (link, url) = sample();
    let (head, tail) = url.split_at(60);
    for mangled in [format!("({url})."), format!("{head}\r\n {tail}\n"), format!("{head}%20{tail}")]
    {
        assert_eq!(Link::from_url(&mangled).as_ref(), Ok(&link), "{mangled}");
    }
}

#[test]
fn other_fragments_are_told_apart() {
    assert_eq!(Link::from_url("https://example.org/#v2.AAAA"), Err(Error::Newer(2)));
    for url in ["", BASE, "#", "#values", "#v0.AAAA", "#v.AAAA"] {
        assert_eq!(Link::from_url(url), Err(Error::NotALink), "{url}");
    }
}

#[test]
fn no_link_is_made_that_could_not_be_read() {
    assert_eq!(link_of([vec![0; MAX_SIZE], vec![0]]).to_url(BASE), Err(Error::TooLarge));
}

#[test]
fn a_step_costs_about_what_it_changes() {
    let before: String = (0..10_000u64).map(|line| format!("{}\n", line.pow(3))).collect();
    let after = before.replace("\n27\n", "\nnew\nlines\n").replace("\n729000000000\n", "\n");
    let [one, two] = [link_of([&*before]), link_of([&*before, &*after])];
    let url = two.to_url(BASE).unwrap();
    assert!(url.len() < one.to_url(BASE).unwrap().len() + 300);
    assert_eq!(Link::from_url(&url), Ok(two));
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 100, rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn any_bytes_come_back(
        texts in prop::collection::vec(prop::collection::vec(prop::sample::select(&b"ab\n\n\r\0\xff"[..]), 0..60), 1..5)
    ) {
        let link = link_of(texts);
        let url = link.to_url(BASE).unwrap();
        prop_assert!(url.ends_with(|last: char| last.is_ascii_alphanumeric()));
        prop_assert_eq!(Link::from_url(&url), Ok(link));
    }
}
