//! The search for targets against brute force, on small seeded positions.

use super::announcing::Announcement;
use crate::interface::{Answer, Entity, Halt, ObjectId, PlayerId, Question};
use crate::rules::is_legal;
use crate::state::{Game, Thing};
use crate::vocabulary::Zone;
use crate::{Card, CardText, Decider, FaceText, Layout, Placement, PlayerSetup, Random, Setup};

const SPELLS: [&str; 10] = [
    "This spell costs {2} less to cast if it targets a tapped creature.\nThis spell costs {1} more to cast if it targets a Bird.\nDestroy two target creatures.",
    "Destroy three target creatures.",
    "Return two target creatures controlled by different players to their owners' hands.",
    "Destroy two target creatures controlled by the same player.",
    "Destroy two target creatures with total power 3 or less.",
    "Destroy target creature and target artifact.",
    "Target creature fights another target creature with flying.",
    "Target creature an opponent controls deals damage equal to its power to another target creature that player controls.",
    "This spell costs {2} less to cast if it targets a tapped creature.\nDestroy up to two target creatures.",
    "This spell costs {2} less to cast if it targets a tapped creature.\nTarget creature fights another target creature.",
];

/// The type line, text and power of each.
const PERMANENTS: [(&str, &str, &str); 8] = [
    ("Creature — Elf", "Spells with a single target cost {2} more to cast.", "1"),
    ("Creature — Imp", "Spells that target only this creature cost {2} less to cast.", "1"),
    ("Creature — Ox", "", "1"),
    ("Creature — Ox", "", "3"),
    ("Creature — Bird", "Flying", "2"),
    ("Artifact Creature — Golem", "Hexproof", "-1"),
    ("Creature — Dragon", "Spells your opponents cast that target this creature cost {1} more to cast.", "2"),
    ("Creature — Wizard", "Spells that target this creature cost {1} less to cast.", "1"),
];

fn card(cost: &str, (type_line, text, power): (&str, &str, &str)) -> Card {
    let mut face = FaceText::default();
    face.name = format!("Thing {power}");
    face.mana_cost = cost.into();
    face.type_line = type_line.into();
    face.text = text.into();
    face.power = power.into();
    face.toughness = if power.is_empty() { "" } else { "1" }.into();
    Card::compile(&CardText::new(Layout::Normal, vec![face])).unwrap()
}

struct Unhurried;

impl Decider for Unhurried {
    fn decide(&mut self, _: &Game, _: &Question) -> Result<Answer, Halt> {
        Ok(Answer::Auto)
    }
}

/// The spell is the first object.
fn position(spell: Card, permanents: &[Card], land: Card, random: &mut Random) -> Game {
    let mut objects = vec![Placement::new(spell, PlayerId(0), Zone::Hand)];
    for _ in 0..=random.below(6) {
        let card = permanents[random.below(permanents.len() as u32) as usize];
        let mut placed = Placement::new(card, PlayerId(random.below(2) as u8), Zone::Battlefield);
        placed.tapped = random.below(4) == 0;
        objects.push(placed);
    }
    objects.extend((0..random.below(5)).map(|_| Placement::new(land, PlayerId(0), Zone::Battlefield)));
    let players = vec![PlayerSetup::new("Alice"), PlayerSetup::new("Bob")];
    let mut game = Game::from_setup(&Setup { players, objects, ..Setup::default() }).unwrap();
    game.start(&mut Unhurried).unwrap();
    game
}

fn is_accepted(announcement: &Announcement<'_>, groups: &[Vec<Entity>]) -> bool {
    announcement.judge_targets(0, &[0], groups).is_ok_and(|picks| is_legal(announcement.affords(0, &picks)).unwrap())
}

/// Whether any sets of the candidates at all would be accepted as the groups that are left.
fn brute_force(announcement: &Announcement<'_>, candidates: &[Entity], groups: &[Vec<Entity>]) -> bool {
    if groups.len() == announcement.specs(0).len() {
        return is_accepted(announcement, groups);
    }
    (0..1u32 << candidates.len()).any(|set| {
        let group = (0..).zip(candidates).filter(|(bit, _)| set >> bit & 1 == 1).map(|(_, &it)| it).collect();
        brute_force(announcement, candidates, &[groups, &[group]].concat())
    })
}

#[test]
fn the_search_finds_payable_targets_exactly_when_there_are_some() {
    let (permanents, land) = (PERMANENTS.map(|it| card("{1}", it)), card("", ("Land — Forest", "", "")));
    for (stream, text) in (0..).zip(SPELLS) {
        let (spell, mut random, mut verdicts) = (card("{2}", ("Instant", text, "")), Random::new(1, stream), [0, 0]);
        for round in 0..120 {
            let game = position(spell, &permanents, land, &mut random);
            let creatures = game.battlefield.iter().filter(|&&id| game[id].card != land);
            let candidates: Vec<_> = creatures.map(|&id| Entity::Object(id)).collect();
            let compare = |announcement: &Announcement<'_>| {
                let found = announcement.payable_targets(&[0], 0);
                if let Ok(picks) = &found {
                    let entities = |group: &[Thing]| group.iter().map(|it| it.entity()).collect();
                    let groups: Vec<_> = picks[0].targets.iter().map(|group| entities(group)).collect();
                    assert!(is_accepted(announcement, &groups), "{text}, round {round}: {groups:?}");
                }
                let exists = brute_force(announcement, &candidates, &[]);
                assert_eq!(is_legal(found), Ok(exists), "{text}, round {round}");
                exists
            };
            let plan = game.plan_cast(PlayerId(0), (ObjectId(0), 0, &[]), None).unwrap();
            verdicts[usize::from(game.consider(&plan, compare).unwrap())] += 1;
        }
        assert!(verdicts.iter().all(|&count| count >= 5), "{text}: {verdicts:?}");
    }
}
