//! Paragraphs that the grammar cannot read, written in the card language in the files of `handwritten/`.
//!
//! A file is found by the fingerprint of its card, so any change to the card's text leaves it unused.

use ron::extensions::Extensions;
use serde::Deserialize;

use judgecall_language::AbilityKind;

/// Each file's fingerprint and contents.
static FILES: &[(u64, &str)] = include!(concat!(env!("OUT_DIR"), "/handwritten.rs"));

#[derive(Deserialize)]
struct File {
    paragraphs: Vec<Paragraph>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Paragraph {
    /// Its place on its face, counted from 1.
    pub number: usize,
    /// It is on the second face.
    #[serde(default)]
    pub back: bool,
    pub abilities: Vec<AbilityKind>,
}

fn parse(source: &str) -> ron::error::SpannedResult<File> {
    ron::Options::default().with_default_extension(Extensions::IMPLICIT_SOME).from_str(source)
}

/// What is written for the card with this fingerprint. A damaged file leaves its card unsupported.
pub fn paragraphs(fingerprint: u64) -> Vec<Paragraph> {
    let file = FILES.iter().find(|(known, _)| *known == fingerprint).and_then(|(_, source)| parse(source).ok());
    file.map_or_else(Vec::new, |file| file.paragraphs)
}

#[test]
fn each_file_is_sound_and_serves_one_wording() {
    let errors =
        FILES.iter().filter_map(|(_, source)| Some(format!("{}\n{}", parse(source).err()?, source.lines().next()?)));
    assert!(errors.clone().next().is_none(), "{}", errors.collect::<Vec<_>>().join("\n"));
    for (fingerprint, source) in FILES {
        let file = parse(source).expect("it was parsed above");
        assert!(!file.paragraphs.is_empty(), "{source}");
        assert_eq!(FILES.iter().filter(|(other, _)| other == fingerprint).count(), 1, "{source}");
        assert!(paragraphs(fingerprint ^ 1).is_empty());
    }
}
