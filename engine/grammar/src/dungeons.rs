//! Dungeons (309). Each line is a room: "Name — Instructions. (Leads to: One, Other)".

use judgecall_model::{FaceText, Unsupported, without_reminders};

use super::build::*;
use super::faces::{Source, refusal};
use super::lexer::lex;
use super::parser::Parser;

/// A dungeon, if every room of it is understood.
pub fn dungeon(face: &FaceText) -> Result<Dungeon, Unsupported> {
    let ban = format!("You can't enter this dungeon unless you \"venture into {}.\"", face.name);
    let lines: Vec<_> = face.text.lines().filter(|line| *line != ban).collect();
    let names: Vec<_> = lines.iter().map(|line| line.split(" — ").next().unwrap_or_default()).collect();
    let unsupported = |line| Unsupported { name: face.name.clone(), lines: vec![refusal(line, "(room)")] };
    let rooms = lines.iter().map(|line| room(line, &names).ok_or_else(|| unsupported(line)));
    Ok(Dungeon {
        name: face.name.clone(),
        by_name: face.text.starts_with(&ban),
        rooms: rooms.collect::<Result<_, _>>()?,
    })
}

fn room(line: &str, names: &[&str]) -> Option<Room> {
    let (name, text) = line.split_once(" — ")?;
    let exits = text.split_once("(Leads to: ").and_then(|(_, exits)| exits.strip_suffix(')'));
    let place = |exit| names.iter().position(|name| *name == exit)?.try_into().ok();
    let exits = exits.into_iter().flat_map(|exits| exits.split(", ")).map(place).collect::<Option<_>>()?;
    // 611.2a: a room has no space for the duration, and means that there is none.
    let text = without_reminders(text).replace("may play them.", "may play them for as long as they remain exiled.");
    let (source, tokens) = (Source { is_card: true, ..Source::default() }, lex(&text));
    let mut parser = Parser::new(&source, &tokens);
    let body = parser.body().filter(|_| parser.at_end())?;
    Some(Room { name: name.to_owned(), exits, body })
}

#[test]
fn rooms_lead_to_those_that_they_name() {
    let mut face = FaceText::default();
    face.text =
        "Porch — Scry 7. (Leads to: Attic, Well)\nWell — Tap target Ox. (Leads to: Attic)\nAttic — Scry 8.".into();
    let rooms = dungeon(&face).unwrap().rooms;
    assert_eq!(rooms.iter().map(|room| &room.exits[..]).collect::<Vec<_>>(), [&[2, 1][..], &[2], &[]]);
    assert_eq!(rooms[1].body.modes[0].targets.len(), 1);
    face.text = "Porch — Scry 7. (Leads to: Moat)".into();
    assert!(dungeon(&face).is_err());
}
