//! Recording and replaying games between made-up decks.

use std::path::Path;

use judgecall_engine::{
    Answer, Card, CardText, Decider, Deck, EventKind, FaceText, Game, Halt, Layout, ObjectView, PlayerId, PlayerView,
    Question, Refusal, Shortcuts, StackView, View,
};
use proptest::prelude::*;
use serde::de::{self, DeserializeOwned};

use super::change::{Change, ObjectChange, PlayerChange};
use super::dialect::{Addition, Dialect};
use super::size::Size;
use super::*;
use crate::data::Catalog;
use crate::files::Existing;
use crate::player::{Bots, Kind};

fn card(name: &str, mana_cost: &str, type_line: &str, text: &str, size: &str) -> Card {
    let mut face = FaceText::default();
    (face.name, face.mana_cost, face.type_line) = (name.into(), mana_cost.into(), type_line.into());
    (face.text, face.power, face.toughness) = (text.into(), size.into(), size.into());
    Card::compile(&CardText::new(Layout::Normal, vec![face])).unwrap()
}

fn spark(damage: u32) -> Card {
    card("Étincelle", "{R}", "Instant", &format!("Étincelle deals {damage} damage to any target."), "")
}

fn decks(cards: &[(Card, usize)]) -> [Deck; 2] {
    ["Alice", "Zoë"].map(|name| Deck::new(name, cards.iter().flat_map(|(card, count)| vec![*card; *count]).collect()))
}

fn made_up() -> Vec<Card> {
    let land = card("Ash Slope", "", "Land", "{T}: Add {R}.", "");
    vec![land, card("Cinder Pup", "{R}", "Creature — Dog", "Haste", "2"), spark(3)]
}

fn recording(cards: &[Card], seed: u64) -> Recording {
    let counts: Vec<_> = cards.iter().map(|card| (*card, 4)).collect();
    Recording::new(judgecall_engine::Variant::FreeForAll, &decks(&counts), &["random".into(), "random".into()], seed)
        .unwrap()
}

/// Random players who do something else after so many decisions, and note every table that they are shown.
struct Players {
    bots: Bots,
    left: usize,
    then: fn() -> Result<Answer, Halt>,
    views: Vec<View>,
}

fn players(seed: u64, decisions: usize) -> Players {
    let bots = Bots::new(&[Kind::Random, Kind::Random], seed).unwrap();
    Players { bots, left: decisions, then: || Err(Halt::Stopped), views: Vec::new() }
}

impl Decider for Players {
    fn decide(&mut self, game: &Game, question: &Question) -> Result<Answer, Halt> {
        assert_eq!(question.forced, None);
        assert_eq!(self.views.last(), Some(&game.view()), "the entry before is complete");
        let Some(left) = self.left.checked_sub(1) else { return (self.then)() };
        self.left = left;
        self.bots.decide(game, question)
    }

    fn refused(&mut self, _: &Game, _: &Question, refusal: Refusal) -> Result<(), Halt> {
        Err(Halt::Refused(refusal))
    }
}

impl Watcher for Players {
    fn saw(&mut self, _: &Entry, view: &View) {
        self.views.push(view.clone());
    }
}

impl Watcher for Bots {
    fn never_at_fault(&self) -> bool {
        true
    }
}

fn bots(seed: u64) -> Bots {
    Bots::new(&[Kind::Random, Kind::Random], seed).unwrap()
}

fn recorded(seed: u64) -> Log {
    let mut game = recording(&made_up(), seed);
    assert!(matches!(game.play(&mut bots(seed)).unwrap(), Played::Ended(Ending::Won(_) | Ending::Draw)));
    game.log().clone()
}

fn diverges(log: &Log, cards: &[Card]) -> Option<usize> {
    log.replay(cards, Shortcuts::On).unwrap().map(|divergence| divergence.entry)
}

fn first(log: &Log, wanted: impl Fn(&Entry) -> bool) -> usize {
    log.entries.iter().position(wanted).unwrap()
}

fn answers(entry: &Entry, wanted: fn(&Choice) -> bool) -> bool {
    entry.decision.as_ref().is_some_and(|decision| wanted(&decision.answer))
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 12,
        failure_persistence: None,
        rng_seed: proptest::test_runner::RngSeed::Fixed(4),
        ..ProptestConfig::default()
    })]

    #[test]
    fn a_log_gives_back_every_table_and_replays(seed: u64) {
        let (mut game, mut players) = (recording(&made_up(), seed), players(seed, usize::MAX));
        game.play(&mut players).unwrap();
        let text = game.log().text();
        let log = Log::parse(&text).unwrap();
        let mut views = Vec::new();
        log.walk(|_, view| {
            views.push(view.clone());
            Ok::<_, ()>(())
        }).unwrap();
        prop_assert_eq!(views, players.views);
        prop_assert_eq!((&log.damage, diverges(&log, &made_up())), (&None, None));
        prop_assert_eq!(log.retell(&made_up(), Shortcuts::On).unwrap().text(), text);
    }
}

#[test]
fn a_replay_does_not_depend_on_the_generator() {
    let mut log = recorded(1);
    log.header.seed = 99;
    assert_eq!(diverges(&log, &made_up()), None);
}

#[test]
fn a_dropped_edited_or_moved_entry_is_reported_at_that_entry() {
    let text = recorded(2).text();
    let lines: Vec<String> = text.lines().map(|line| format!("{line}\n")).collect();
    let last = lines.len() - 2;
    for n in [1, 2, 7, last / 2, last - 1, last] {
        let changes: [fn(&mut Vec<String>, usize); 4] = [
            |lines, n| _ = lines.remove(n),
            |lines, n| lines.swap(n, n + 1),
            |lines, n| lines[n] = lines[n].replacen("by:", "by:1", 1),
            |lines, n| lines.insert(n, lines[n - 1].replace("Header(", "Entry(")),
        ];
        for change in &changes[..if n == 1 { 3 } else { 4 }] {
            let mut lines = lines.clone();
            change(&mut lines, n);
            let log = Log::parse(&lines.concat()).unwrap();
            assert_eq!(log.damage.as_ref().map(|damage| damage.entry), Some(n));
            assert_eq!(diverges(&log, &made_up()), Some(n));
            assert_eq!(log.parts_from(&Log::parse(&text).unwrap()), Some(n));
        }
    }
}

#[test]
fn a_log_cut_at_any_byte_keeps_its_whole_lines() {
    let mut game = recording(&made_up(), 3);
    game.play(&mut players(3, 3)).unwrap();
    let text = game.log().text();
    assert!(text.is_ascii() && text.contains("Zo\\u{eb}"));
    for end in text.find('\n').unwrap()..=text.len() {
        let log = Log::parse(&text[..end]).unwrap();
        let whole_lines = text[..text.len().min(end + 1)].matches('\n').count();
        assert_eq!((&log.entries[..], log.damage), (&game.log().entries[..whole_lines], None), "at byte {end}");
    }
}

#[test]
fn line_ends_and_blank_lines_make_no_difference() {
    let text = recorded(1).text();
    let log = Log::parse(&format!("\r\n{}", text.replace('\n', " \r\n\r\n"))).unwrap();
    assert_eq!((log.text(), log.damage), (text, None));
}

#[test]
fn what_is_not_a_log_is_refused_with_its_line() {
    let text = recorded(1).text();
    let refusal = |text: &str| Log::parse(text).map(|_| ()).map_err(|error| format!("{}: {}", error.line, error.cause));
    for (bad, cause) in [
        (String::new(), "1: the file is empty"),
        ("4 Forest\n".into(), "1: this is not a game log"),
        (text.replacen("format:2,", "format:3,new:0,", 1), "1: the log has format 3"),
        (text.replacen("Entry(n:3,", "Entry(n:3,,", 1), "4: entry 3 cannot be read"),
        (
            text.replacen("Entry(n:3,", &format!("Entry(n:3,events:{}", "[".repeat(100_000)), 1),
            "4: entry 3 cannot be read",
        ),
        (text.replacen(",objects:[", ",objects:[(7,()),(7,()),", 1), "the objects of a change are not in order"),
        (text.replacen(",objects:[", ",objects:[(100000,()),", 1), "at most 100000 objects"),
        (text.replacen("players:[(0,", "players:[(32,", 1), "at most 32 players"),
        (text.repeat(2), "a second header"),
    ] {
        let refusal = refusal(&bad).unwrap_err();
        assert!(refusal.contains(cause), "{refusal}");
    }
}

#[test]
fn a_changed_card_is_named_and_diverges_where_it_first_matters() {
    let log = recorded(2);
    let cards = [&made_up()[..2], &[spark(4)]].concat();
    assert_eq!((log.changed_cards(&cards), log.changed_cards(&made_up())), (vec!["Étincelle"], vec![]));
    let burns = |kind: &EventKind| matches!(kind, EventKind::Damage { combat: false, .. });
    let n = first(&log, |entry| entry.events.iter().any(|event| burns(&event.kind)));
    assert_eq!(diverges(&log, &cards), Some(n));
    assert_eq!(log.parts_from(&log.retell(&cards, Shortcuts::On).unwrap()), Some(n));
}

#[test]
fn an_id_that_names_another_card_is_never_played() {
    let mut log = recorded(1);
    let n = first(&log, |entry| answers(entry, |answer| matches!(answer, Choice::PlayLand { .. })));
    for wrong in [5, u32::MAX] {
        let Some(Decision { answer: Choice::PlayLand { card, .. }, .. }) = &mut log.entries[n].decision else {
            panic!()
        };
        card.0.0 = wrong;
        let divergence = log.replay(&made_up(), Shortcuts::On).unwrap().unwrap();
        assert!(divergence.entry == n && matches!(divergence.cause, Cause::Renamed { .. }), "{divergence:?}");
    }
}

#[test]
fn a_replay_does_not_compare_what_is_only_for_people() {
    let mut cards = made_up();
    cards.push(card("Stoke", "{0}", "Instant", "Target creature gets +1/+0 and gains flying until end of turn.", ""));
    let mut game = recording(&cards, 1);
    game.play(&mut bots(1)).unwrap();
    let mut log = game.log().clone();
    assert!(["gains flying until end of turn", "Altered(", "altered:Some"].iter().all(|it| log.text().contains(it)));
    for entry in &mut log.entries {
        entry.events.retain(|event| !matches!(event.kind, EventKind::Altered { .. } | EventKind::Restored { .. }));
        entry.events.iter_mut().for_each(|event| event.gloss = None);
        entry.change.objects.iter_mut().for_each(|(_, change)| change.altered = None);
    }
    assert_eq!(diverges(&Log::parse(&log.text()).unwrap(), &cards), None);
}

#[test]
fn a_replay_leaves_out_what_is_newer_than_the_log() {
    const PRETEND: &[Addition] = &[Addition {
        format: 2,
        clear_fields: |view| view.objects.iter_mut().for_each(|object| object.summoning_sick = false),
        older_event: |event| (!matches!(event.kind, EventKind::Tapped { .. })).then_some(event),
    }];
    let [old, new] = [1, 2].map(|format| Dialect { format, additions: PRETEND });
    let mut game = recording(&made_up(), 1);
    game.dialect = old;
    game.play(&mut bots(1)).unwrap();
    for newer in ["summoning_sick", "Tapped("] {
        assert!(!game.log().text().contains(newer) && recorded(1).text().contains(newer));
    }
    assert!(game.log().replay_in(old, &made_up(), Shortcuts::On).unwrap().is_none());
    assert!(game.log().replay_in(new, &made_up(), Shortcuts::On).unwrap().is_some());
}

#[test]
fn undo_cuts_the_file_back_and_the_game_goes_on() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("game.ronl");
    let mut game = recording(&made_up(), 1);
    game.write_to(&path, Existing::Keep);
    assert_eq!(game.play(&mut players(1, 20)).unwrap(), Played::Stopped);
    assert_eq!(Log::read(&path).unwrap().last(), 20);
    let before = game.log().clone();
    assert!(game.undo(PlayerId(1)).unwrap());
    let undone = before.entries[Log::read(&path).unwrap().last() + 1].decision.clone().unwrap();
    assert!(undone.by == PlayerId(1) && !undone.asked.is_automatic() && undone.answer != Choice::Pass);
    game.play(&mut bots(2)).unwrap();
    assert_finished(&path, &made_up());
}

#[test]
fn a_refused_action_leaves_no_entry() {
    let whole = recorded(2);
    let pays = first(&whole, |entry| answers(entry, |answer| matches!(answer, Choice::Pay { .. })));
    let casts = first(&whole, |entry| answers(entry, |answer| matches!(answer, Choice::Cast { .. })));
    let mut game = recording(&made_up(), 2);
    let mut players = Players { then: || Ok(Answer::Pay(Default::default())), ..players(2, pays - 1) };
    assert!(matches!(game.play(&mut players).unwrap(), Played::Refused(_)));
    assert_eq!(game.log().entries, whole.entries[..casts]);
}

#[test]
fn a_panic_ends_the_log_in_a_fault() {
    let mut game = recording(&made_up(), 1);
    game.play(&mut Players { then: || panic!("broken"), ..players(1, 9) }).unwrap();
    let log = Log::parse(&game.log().text()).unwrap();
    assert!(matches!(&log.ending, Some(Ending::Fault { message, .. }) if message.contains("broken")));
    assert_eq!((log.last(), diverges(&log, &made_up())), (9, None));
}

#[test]
fn a_fault_is_gone_once_its_action_is_no_longer_offered() {
    let mut log = recorded(1);
    let land_played = |(place, entry): (usize, &Entry)| match entry.decision.clone()? {
        Decision { answer: Choice::PlayLand { card, face }, by, asked, about, words } => {
            Some((place, Decision { answer: Choice::Cast { card, face, with: Vec::new() }, by, asked, about, words }))
        }
        _ => None,
    };
    let (place, casting_a_land) = log.entries.iter().enumerate().find_map(land_played).unwrap();
    log.entries.truncate(place);
    log.ending = Some(Ending::Fault { message: "offered and refused".into(), after: Some(casting_a_land) });
    assert_eq!(diverges(&log, &made_up()), None);
}

#[test]
fn a_cut_log_resumes_in_the_same_file() {
    let (folder, catalog) = (tempfile::tempdir().unwrap(), Catalog::builtin());
    let cards = ["Forest", "Llanowar Elves", "Plains"].map(|name| catalog.card(name).unwrap());
    let mut game = recording(&cards, 5);
    game.play(&mut bots(5)).unwrap();
    let (text, path) = (game.log().text(), folder.path().join("game.ronl"));
    for end in (text.find('\n').unwrap()..text.len() - 1).step_by(text.len() / 9).chain([text.len() - 2]) {
        std::fs::write(&path, &text[..end]).unwrap();
        Recording::resume(&path, &catalog).unwrap().play(&mut bots(6)).unwrap();
        assert_finished(&path, &cards);
        assert!(std::fs::read_to_string(&path).unwrap().starts_with(&text[..text[..=end].rfind('\n').unwrap()]));
    }
    assert!(Recording::resume(&path, &catalog).is_err_and(|error| error.to_string().contains("it is over")));
}

fn assert_finished(path: &Path, cards: &[Card]) {
    let log = Log::read(path).unwrap();
    assert!(matches!(log.ending, Some(Ending::Won(_) | Ending::Draw)) && !log.torn);
    assert_eq!(diverges(&log, cards), None);
}

/// The names of a type's fields or variants.
fn names<T: DeserializeOwned>() -> Vec<&'static str> {
    struct Probe<'a>(&'a mut Vec<&'static str>);
    impl<'de> de::Deserializer<'de> for Probe<'_> {
        type Error = de::value::Error;
        fn deserialize_any<V: de::Visitor<'de>>(self, _: V) -> Result<V::Value, Self::Error> {
            Err(de::Error::custom("only the names are wanted"))
        }
        fn deserialize_struct<V: de::Visitor<'de>>(
            self,
            _: &str,
            names: &'static [&'static str],
            visitor: V,
        ) -> Result<V::Value, Self::Error> {
            self.0.extend(names);
            self.deserialize_any(visitor)
        }
        fn deserialize_enum<V: de::Visitor<'de>>(
            self,
            name: &'static str,
            names: &'static [&'static str],
            visitor: V,
        ) -> Result<V::Value, Self::Error> {
            self.deserialize_struct(name, names, visitor)
        }
        serde::forward_to_deserialize_any! {
            bool i8 i16 i32 i64 u8 u16 u32 u64 f32 f64 char str string bytes byte_buf option unit unit_struct
            newtype_struct seq tuple tuple_struct map identifier ignored_any
        }
    }
    let mut names = Vec::new();
    assert!(T::deserialize(Probe(&mut names)).is_err());
    names.sort_unstable();
    names
}

#[test]
fn the_format_keeps_up_with_the_engine() {
    let without = |names: Vec<&'static str>, extra| names.into_iter().filter(|name| *name != extra).collect::<Vec<_>>();
    let advice = "the engine's interface has grown: see dialect.rs, and docs/log-format.md";
    assert_eq!(names::<View>(), without(without(names::<Change>(), "gone"), "restack"), "{advice}");
    assert_eq!(names::<PlayerView>(), names::<PlayerChange>(), "{advice}");
    assert_eq!(without(names::<ObjectView>(), "id"), names::<ObjectChange>(), "{advice}");
    assert_eq!(names::<judgecall_engine::Ask>(), names::<Asked>(), "{advice}");
    let sizes = [
        names::<View>().len(),
        names::<PlayerView>().len(),
        names::<ObjectView>().len(),
        names::<StackView>().len(),
        names::<EventKind>().len(),
        names::<Answer>().len(),
        names::<judgecall_engine::Action>().len(),
    ];
    assert_eq!((dialect::FORMAT, sizes), (2, [9, 16, 39, 9, 46, 15, 6]), "{advice}");
    let manual = include_str!("../../docs/log-format.md");
    for name in [names::<EventKind>(), names::<ObjectView>(), names::<PlayerView>()].concat() {
        assert!(manual.contains(&format!("`{name}`")), "docs/log-format.md lacks {name}");
    }
}

#[test]
fn a_game_is_given_up_before_its_log_is_too_large_to_read() {
    let (folder, whole) = (tempfile::tempdir().unwrap(), recorded(1));
    let limits = [Size { bytes: whole.text().len() as u64 / 2, ..Size::LIMIT }, Size { changes: 60, ..Size::LIMIT }];
    for (limit, name) in limits.into_iter().zip(["bytes", "changes"]) {
        let (mut game, path) = (recording(&made_up(), 1), folder.path().join(name));
        game.write_to(&path, Existing::Keep);
        game.file.as_mut().unwrap().limit = limit;
        assert!(matches!(game.play(&mut bots(1)).unwrap(), Played::Ended(Ending::TurnLimit(_))));
        let log = Log::read(&path).unwrap();
        let changes = log.entries.iter().map(|entry| entry.change.objects.len() + entry.change.players.len());
        assert!(path.metadata().unwrap().len() <= limit.bytes && changes.sum::<usize>() <= limit.changes);
        assert!(log.last() > 3 && matches!(log.ending, Some(Ending::TurnLimit(_))));
        assert_eq!(diverges(&log, &made_up()), None);

        let refusal = game.file.as_mut().unwrap().replace(&whole).unwrap_err().to_string();
        assert!(refusal.contains("more than the limit of"), "{refusal}");
        assert_eq!(Log::read(&path).unwrap().entries, log.entries);
    }
}

#[test]
fn an_entry_holds_only_what_is_new_on_the_stack() {
    let mut game = recording(&[card("Idle Well", "", "Land", "{0}: You gain 1 life.", ""); 3], 1);
    game.play(&mut players(1, 300)).unwrap();
    let log = Log::parse(&game.log().text()).unwrap();
    let tallest = (0..log.last()).map(|n| log.view_after(n).stack.len()).max().unwrap();
    assert!(tallest > 5 && log.damage.is_none(), "{tallest}");
    assert!(log.entries.iter().all(|entry| entry.change.stack.is_none() && entry.change.restack.1.len() <= 1));
}
