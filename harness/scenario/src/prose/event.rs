//! One event as one sentence.

use judgecall_model::{
    Announced, Defeat, Event, EventKind, Gloss, Keyword, Named, Outcome, PlayerId, StackKind, Subject, Word, Zone,
};

use super::sentence::{Sentence, between, list, own, say};
use super::{alteration, and_list, counted};

fn zone(zone: Zone) -> &'static str {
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
pub(super) fn notes(words: impl IntoIterator<Item = impl ToString>, announced: &Announced) -> Sentence {
    let modes = announced.modes.iter().map(|&mode| format!("mode {}", u32::from(mode) + 1));
    let words = words.into_iter().map(|word| word.to_string());
    between(" (", and_list(words.chain(modes).chain(announced.x.map(|x| format!("X = {x}")))), ")")
}

fn ordinal(place: u16) -> String {
    let suffix = match (place % 10, place / 10 % 10) {
        (_, 1) | (0 | 4.., _) => "th",
        (1, _) => "st",
        (2, _) => "nd",
        _ => "rd",
    };
    format!("{place}{suffix}")
}

/// Such as `prowess trigger of `.
pub(super) fn kind_of_ability(kind: StackKind, keyword: Option<Keyword>) -> Sentence {
    let noun = match kind {
        StackKind::Spell => return Sentence::default(),
        StackKind::Triggered(place @ 2..) if keyword.is_none() => return say![ordinal(place), " trigger of "],
        StackKind::Activated => "ability",
        StackKind::Delayed => "delayed trigger",
        StackKind::Reflexive => "reflexive trigger",
        _ => "trigger",
    };
    say![keyword.map(|keyword| say![keyword.name(), " "]), noun, " of "]
}

pub(super) fn outcome(outcome: Outcome) -> Sentence {
    match outcome {
        Outcome::Won(player) => say![player, " wins the game"],
        Outcome::TeamWon(first) => say![first, "'s team wins the game"],
        _ => say!["The game is a draw"],
    }
}

fn targeting(targets: &[Subject]) -> Sentence {
    between(", targeting ", list(targets, ""), "")
}

/// An event's cause in brackets, unless the sentence names it or it is the one that goes without saying.
pub(super) fn cause(event: &Event, obvious: Option<&Named>) -> Option<Sentence> {
    let cause = event.cause.as_ref()?;
    let told = match &event.kind {
        EventKind::Replaced { .. } | EventKind::Delayed { .. } | EventKind::SpentMana { .. } => Some(cause),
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
    [told, obvious].iter().flatten().all(|known| known.0 != cause.0).then(|| say![" [", cause, "]"])
}

/// The event without its cause, and with no full stop.
pub(super) fn sentence(event: &Event) -> Sentence {
    let plain = Gloss::default();
    Telling { cause: event.cause.as_ref(), gloss: event.gloss.as_deref().unwrap_or(&plain) }.of(&event.kind)
}

/// What there is to an event besides its kind.
struct Telling<'e> {
    cause: Option<&'e Named>,
    gloss: &'e Gloss,
}

impl Telling<'_> {
    fn source(&self) -> Sentence {
        self.cause.map_or_else(|| say!["the game"], |cause| say![cause])
    }

    fn remark(&self, before: &str) -> Sentence {
        between(before, &self.gloss.wording, "")
    }

    /// A spell or ability, to begin a sentence with once it is capitalized.
    fn stacked(&self, what: &Subject) -> Sentence {
        match (what, self.gloss.ability) {
            (Subject::Ability(Some(source)), Some((kind, keyword))) => {
                say!["the ", kind_of_ability(kind, keyword), source]
            }
            _ => say![what],
        }
    }

    /// A sentence about a spell or ability, with what the gloss says of it.
    fn about(&self, what: &Subject, predicate: Sentence) -> Sentence {
        say![self.stacked(what), predicate, between(" (", &self.gloss.wording, ")")].capitalized()
    }

    fn triggering(
        &self,
        player: PlayerId,
        source: Option<&Named>,
        kind: StackKind,
        keyword: Option<Keyword>,
    ) -> Sentence {
        let ability = match (source, kind) {
            (None, _) => return say!["A rule of the game triggers for ", player, self.remark(": ")],
            (Some(source), StackKind::Delayed | StackKind::Reflexive) => {
                say!["The ", kind_of_ability(kind, None), own(player, source)]
            }
            (Some(source), _) => say![own(player, source)],
        };
        say![ability, " triggers for ", player, notes(keyword, &Announced::default()), self.remark(", ")]
    }

    fn entering(&self, object: &Named, player: PlayerId, from: Option<Zone>, verb: &str) -> Sentence {
        let from = from.filter(|from| *from != Zone::Stack).map(|from| say![" from ", zone(from)]);
        let token = self.gloss.token.as_ref().map(|token| say![": ", alteration::description(token)]);
        say![own(player, object), verb, from, " under ", player, "'s control", self.remark(" "), token]
    }

    fn movement(&self, object: &Named, player: PlayerId, from: Option<Zone>, to: Zone) -> Sentence {
        let Some(from) = from else { return say![object, " is created in ", zone(to), " for ", player] };
        let (object, from) = match from {
            _ if self.gloss.dies => return say![object, " dies"],
            Zone::Library | Zone::Hand | Zone::Graveyard => {
                (say![own(player, object)], say![player, "'s ", from.name()])
            }
            _ => (say![object], say![zone(from)]),
        };
        match to {
            Zone::Exile => say![object, " is exiled from ", from, self.remark(" ")],
            _ => say![object, " goes from ", from, " to ", zone(to)],
        }
    }

    fn effect(&self, objects: &[Named]) -> Sentence {
        let wording = &self.gloss.wording;
        match objects {
            // A log of format 1 says no more.
            _ if wording.text.is_empty() => {
                say!["An effect of ", self.source(), " begins", between(" on ", list(objects, ""), "")]
            }
            [] => say![wording].capitalized(),
            [object] => say![object, " ", wording],
            _ => say!["Each of ", list(objects, ""), " ", wording],
        }
    }

    fn of(&self, kind: &EventKind) -> Sentence {
        use EventKind::*;
        let does = |player: &PlayerId, verb: &str, object| say![*player, verb, own(*player, object)];
        match kind {
            Turn { number, player } => say!["Turn ", *number, ": ", *player],
            Step { .. } if !self.gloss.wording.text.is_empty() => say!["(", &self.gloss.wording, ")"],
            Step { step } => say!["(", step.name(), ")"],
            Mulligan { player } => say![*player, " takes a mulligan"],
            Cast { player, object, from, with, targets, announced } => {
                let from = (*from != Zone::Hand).then(|| say![" from ", zone(*from)]);
                say![does(player, " casts ", object), from, notes(with, announced), targeting(targets)]
            }
            Activated { player, source, keyword, targets, announced } => {
                say![does(player, " activates ", source), notes(keyword, announced), targeting(targets)]
            }
            Triggered { player, source, kind, keyword } => self.triggering(*player, source.as_ref(), *kind, *keyword),
            Targeted { what, targets } => self.about(what, say![" targets ", list(targets, "nothing")]),
            Resolved { what } => self.about(what, say![" resolves"]),
            Fizzled { what, why } => self.about(what, say![" does not resolve: ", why.name()]),
            Countered { what } => self.about(what, say![" is countered"]),
            Copied { player, what: Subject::Object(copy) } => does(player, " makes a copy: ", copy),
            Copied { player, what } => say![*player, " copies ", self.stacked(what)],
            PlayedLand { player, object } => does(player, " plays ", object),
            Moved { object, player, from, to: Zone::Battlefield, tapped } => {
                self.entering(object, *player, *from, if *tapped { " enters tapped" } else { " enters" })
            }
            Moved { object, player, from, to, .. } => self.movement(object, *player, *from, *to),
            Drew { player, object } => does(player, " draws ", object),
            Discarded { player, object } => does(player, " discards ", object),
            Sacrificed { player, object } => does(player, " sacrifices ", object),
            Destroyed { object } => say![object, " is destroyed"],
            Revealed { player, object } => does(player, " reveals ", object),
            Looked { player, object } => does(player, " looks at ", object),
            Arranged { player, object, depth: 0 } => say![does(player, " puts ", object), " on top of the library"],
            Arranged { player, object, depth } => {
                say![does(player, " puts ", object), " under ", counted(*depth as usize, "card"), " of the library"]
            }
            Shuffled { player } => say![*player, "'s library is shuffled"],
            Tapped { object } => say![object, " becomes tapped"],
            Untapped { object } => say![object, " untaps"],
            AddedMana { player, mana } => say![*player, " adds ", *mana],
            SpentMana { player, mana } => say![*player, " pays ", *mana],
            Damage { source, to, amount, combat } => {
                say![source, " deals ", *amount, combat.then_some(" combat"), " damage to ", to]
            }
            Prevented { to, amount } => say![*amount, " damage to ", to, " is prevented"],
            Replaced { subject } => {
                say!["A replacement effect of ", self.source(), " applies to ", subject, self.remark(": ")]
            }
            GainedLife { player, amount, total } => say![*player, " gains ", *amount, " life, to ", *total],
            LostLife { player, amount, total } => say![*player, " loses ", *amount, " life, to ", *total],
            Counters { on, counter, change } => {
                let counters = counted(change.unsigned_abs() as usize, &format!("{counter} counter"));
                say![on, if *change < 0 { " loses " } else { " gets " }, counters]
            }
            Attached { object, to: Some(to) } => say![object, " is attached to ", to],
            Attached { object, to: None } => say![object, " becomes unattached"],
            // An effect that reselects the defender declares no attack (508.7).
            Attacked { object, defender } if self.cause.is_some() => say![object, " is now attacking ", defender],
            Attacked { object, defender } => say![object, " attacks ", defender],
            Blocked { object, attacker } => say![object, " blocks ", attacker],
            ControlChanged { object, player } => say![*player, " gains control of ", object],
            EffectBegan { objects } => self.effect(objects),
            Delayed { .. } => say![self.source(), " creates a delayed trigger", self.remark(": ")].capitalized(),
            Altered { object, how } => say![object, " ", alteration::news(how)],
            Restored { object } => say![object, " is as printed again"],
            Changed { subject, how } => say![subject, format_args!(" {how}"), self.remark(" ")],
            Daytime { daytime } => say!["It becomes ", daytime.name()],
            Chose { player, what } => say![*player, format_args!(" chooses {what}"), self.remark(" ")],
            Flipped { player, won } => say![*player, if *won { " wins" } else { " loses" }, " a coin flip"],
            Rolled { player, sides, result } => say![*player, " rolls ", *result, " on a d", *sides],
            Lost { player, why: Defeat::Concession } => say![*player, " concedes"],
            Lost { player, why: Defeat::Effect } => say![*player, " is made to lose the game"],
            Lost { player, why: Defeat::AnotherWins } => {
                say![*player, " loses the game, since another is made to win it"]
            }
            Lost { player, why } => say![*player, " loses the game: ", why.name()],
            GameOver { outcome: result } => outcome(*result),
            other => say![format_args!("{other:?}")],
        }
    }
}
