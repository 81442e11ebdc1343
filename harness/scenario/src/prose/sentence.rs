//! One event as one sentence.

use judgecall_model::{Announced, Event, EventKind, Named, Outcome, PlayerId, StackKind, Subject, Word, Zone};

use super::{Narrator, and_list, counted, folded};

pub(super) fn name(object: &Named) -> &str {
    if object.1.is_empty() { "a hidden card" } else { &object.1 }
}

pub(super) fn zone(zone: Zone) -> &'static str {
    match zone {
        Zone::Battlefield => "the battlefield",
        Zone::Stack => "the stack",
        Zone::Command => "the command zone",
        Zone::Graveyard => "the graveyard",
        Zone::Library => "the library",
        _ => zone.name(),
    }
}

/// The ways or keyword, the modes and X, in parentheses if there are any.
fn notes(words: impl IntoIterator<Item = impl ToString>, announced: &Announced) -> String {
    let modes = announced.modes.iter().map(|&mode| format!("mode {}", u32::from(mode) + 1));
    let words = words.into_iter().map(|word| word.to_string());
    match and_list(words.chain(modes).chain(announced.x.map(|x| format!("X = {x}")))) {
        list if list.is_empty() => list,
        list => format!(" ({list})"),
    }
}

impl Narrator<'_> {
    /// The event and its cause, with no full stop.
    pub fn event(&self, event: &Event) -> String {
        self.event_within(event, None)
    }

    /// The same, leaving out the cause if it is the one that goes without saying.
    pub(super) fn event_within(&self, event: &Event, obvious: Option<&Named>) -> String {
        let cause = event.cause.as_ref();
        let mut sentence = self.happening(&event.kind, cause.map_or("the game", name));
        let told = match &event.kind {
            EventKind::Replaced { .. } | EventKind::EffectBegan { .. } | EventKind::SpentMana { .. } => cause,
            EventKind::Cast { object, .. }
            | EventKind::Activated { source: object, .. }
            | EventKind::Damage { source: object, .. }
            | EventKind::Triggered { source: Some(object), .. }
            | EventKind::Tapped { object }
            | EventKind::Untapped { object }
            | EventKind::Sacrificed { object, .. }
            | EventKind::Discarded { object, .. }
            | EventKind::Counters { on: Subject::Object(object), .. }
            | EventKind::Moved { object, .. } => Some(object),
            _ => None,
        };
        if let Some(cause) = cause.filter(|cause| ![told, obvious].iter().flatten().any(|known| known.0 == cause.0)) {
            sentence.extend([" [", name(cause), "]"]);
        }
        sentence
    }

    pub(super) fn outcome(&self, outcome: Outcome) -> String {
        match outcome {
            Outcome::Won(player) => format!("{} wins the game", self.player(player)),
            _ => "The game is a draw".to_owned(),
        }
    }

    fn subject(&self, subject: &Subject) -> String {
        match subject {
            Subject::Player(player) => self.player(*player).to_owned(),
            Subject::Object(object) => name(object).to_owned(),
            Subject::Ability(Some(source)) => format!("{}'s ability", name(source)),
            _ => "an ability".to_owned(),
        }
    }

    fn subjects(&self, subjects: &[Subject]) -> String {
        if subjects.is_empty() { "nothing".to_owned() } else { and_list(subjects.iter().map(|s| self.subject(s))) }
    }

    fn targeting(&self, targets: &[Subject]) -> String {
        if targets.is_empty() { String::new() } else { format!(", targeting {}", self.subjects(targets)) }
    }

    fn movement(&self, object: &str, player: PlayerId, from: Option<Zone>, to: Zone, tapped: bool) -> String {
        let (player, enters) = (self.player(player), if tapped { "enters tapped" } else { "enters" });
        match (from, to) {
            (None | Some(Zone::Stack), Zone::Battlefield) => format!("{object} {enters} under {player}'s control"),
            (Some(from), Zone::Battlefield) => {
                format!("{object} {enters} from {} under {player}'s control", zone(from))
            }
            (Some(from), Zone::Exile) => format!("{object} is exiled from {}", zone(from)),
            (Some(from), _) => format!("{object} goes from {} to {}", zone(from), zone(to)),
            (None, _) => format!("{object} is created in {} for {player}", zone(to)),
        }
    }

    fn happening(&self, kind: &EventKind, cause: &str) -> String {
        use EventKind::*;
        let who = |player: &PlayerId| self.player(*player);
        let does = |player, verb: &str, object| [who(player), " ", verb, " ", name(object)].concat();
        match kind {
            Turn { number, player } => format!("Turn {number}: {}", who(player)),
            Step { step } => format!("({})", step.name()),
            Mulligan { player } => format!("{} takes a mulligan", who(player)),
            Cast { player, object, from, with, targets, announced } => {
                let mut text = does(player, "casts", object);
                if *from != Zone::Hand {
                    text.extend([" from ", zone(*from)]);
                }
                text + &notes(with, announced) + &self.targeting(targets)
            }
            Activated { player, source, keyword, targets, announced } => {
                does(player, "activates", source) + &notes(keyword, announced) + &self.targeting(targets)
            }
            Triggered { player, source, kind, keyword } => {
                let ability = match source {
                    Some(source) if *kind == StackKind::Delayed => &format!("{}'s delayed ability", name(source)),
                    Some(source) => name(source),
                    None => "An ability of the game",
                };
                format!("{ability} triggers for {}{}", who(player), notes(keyword, &Announced::default()))
            }
            Targeted { what, targets } => format!("{} targets {}", self.subject(what), self.subjects(targets)),
            Resolved { what } => self.subject(what) + " resolves",
            Fizzled { what, why } => format!("{} does not resolve: {why}", self.subject(what)),
            Countered { what } => self.subject(what) + " is countered",
            Copied { player, what } => format!("{} copies {}", who(player), self.subject(what)),
            PlayedLand { player, object } => does(player, "plays", object),
            Moved { object, player, from, to, tapped } => self.movement(name(object), *player, *from, *to, *tapped),
            Drew { player, object } => does(player, "draws", object),
            Discarded { player, object } => does(player, "discards", object),
            Sacrificed { player, object } => does(player, "sacrifices", object),
            Destroyed { object } => format!("{} is destroyed", name(object)),
            Revealed { player, object } => does(player, "reveals", object),
            Looked { player, object } => does(player, "looks at", object),
            Arranged { player, object, depth: 0 } => does(player, "puts", object) + " on top of the library",
            Arranged { player, object, depth } => {
                format!("{} under {} of the library", does(player, "puts", object), counted(*depth as usize, "card"))
            }
            Shuffled { player } => format!("{}'s library is shuffled", who(player)),
            Tapped { object } => format!("{} becomes tapped", name(object)),
            Untapped { object } => format!("{} untaps", name(object)),
            AddedMana { player, mana } => format!("{} adds {mana}", who(player)),
            SpentMana { player, mana } => format!("{} pays {mana}", who(player)),
            Damage { source, to, amount, combat } => {
                let combat = if *combat { "combat " } else { "" };
                format!("{} deals {amount} {combat}damage to {}", name(source), self.subject(to))
            }
            Prevented { to, amount } => format!("{amount} damage to {} is prevented", self.subject(to)),
            Replaced { subject } => format!("A replacement effect of {cause} applies to {}", self.subject(subject)),
            GainedLife { player, amount, total } => format!("{} gains {amount} life, to {total}", who(player)),
            LostLife { player, amount, total } => format!("{} loses {amount} life, to {total}", who(player)),
            Counters { on, counter, change } => {
                let counters = counted(change.unsigned_abs() as usize, &format!("{counter} counter"));
                format!("{} {} {counters}", self.subject(on), if *change < 0 { "loses" } else { "gets" })
            }
            Attached { object, to: Some(to) } => format!("{} is attached to {}", name(object), self.subject(to)),
            Attached { object, to: None } => format!("{} becomes unattached", name(object)),
            Attacked { object, defender } => format!("{} attacks {}", name(object), self.subject(defender)),
            Blocked { object, attacker } => format!("{} blocks {}", name(object), name(attacker)),
            ControlChanged { object, player } => does(player, "gains control of", object),
            EffectBegan { objects } if objects.is_empty() => format!("An effect of {cause} begins"),
            EffectBegan { objects } => {
                let names: Vec<_> = objects.iter().map(name).collect();
                format!("An effect of {cause} begins on {}", and_list(folded(&names)))
            }
            Changed { subject, how } => format!("{} {how}", self.subject(subject)),
            Daytime { daytime } => format!("It becomes {}", daytime.name()),
            Chose { player, what } => format!("{} chooses {what}", who(player)),
            Flipped { player, won } => format!("{} {} a coin flip", who(player), if *won { "wins" } else { "loses" }),
            Rolled { player, sides, result } => format!("{} rolls {result} on a d{sides}", who(player)),
            Lost { player, why } => format!("{} loses the game: {why}", who(player)),
            GameOver { outcome } => self.outcome(*outcome),
            other => format!("{other:?}"),
        }
    }
}
