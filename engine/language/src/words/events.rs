//! Patterns of events, as clauses that can be put into any tense.

use judgecall_model::{Step, Word, Zone, Zones};

use super::english::{Clause, Person, Phrase, a, list, ordinal, plural, spaced, when};
use super::nouns::{Article, Sort, zone_noun};
use super::numbers::counter_noun;
use super::referents::{Parties, Reader};
use crate::{Compare, Condition, Filter, KeywordAction, On, Pattern, Select, Value};

/// Says the parties of one pattern, and keeps track of which are still unsaid.
struct Telling<'r, 'k> {
    reader: &'r mut Reader<'k>,
    articles: [Article<'r>; 2],
    subject: Option<&'r Filter>,
    other: Option<&'r Filter>,
    player: Option<&'r Filter>,
    parties: Parties,
}

impl Reader<'_> {
    pub fn event(&mut self, pattern: &Pattern, article: Article) -> Clause {
        self.event_and_parties(pattern, article).0
    }

    /// The event, and what its parties are called afterwards.
    pub fn event_and_parties(&mut self, pattern: &Pattern, article: Article) -> (Clause, Parties) {
        self.event_with(pattern, [article; 2])
    }

    /// The articles are for the subject and for the other party.
    pub fn event_with(&mut self, pattern: &Pattern, articles: [Article; 2]) -> (Clause, Parties) {
        // `singly` is about a trigger, which says it.
        let Pattern { on, subject, other, player, only, singly: _ } = pattern;
        let parties = Parties {
            player: Some(if *player == Filter::You { self.you() } else { Phrase::one("that player", "player") }),
            amount: Some(
                match on {
                    On::GainsLevel => "the new level",
                    On::Rolls => "the result",
                    On::Flips => "the number of flips won",
                    _ => "that amount",
                }
                .into(),
            ),
            ..Parties::default()
        };
        let (subject, other, player) = (Some(subject), Some(other), Some(player));
        let mut telling = Telling { reader: self, articles, subject, other, player, parties };
        let clause = telling.clause(*on);
        let rest = [
            telling.subject_after("with", Sort::Object),
            telling.other_after("because of", Sort::Source, "causing"),
            telling.under_control(),
        ];
        let parties = telling.parties;
        let only = match place_in_turn(pattern) {
            Some(place) => format!("for the {} time this turn", ordinal(place)),
            // The amount of a regeneration is the shield that it used.
            None if *on == On::Regenerates && matches!(only, Condition::Compare(Value::EventAmount, ..)) => {
                "this way".into()
            }
            None => self.with_parties(parties.clone(), |reader| reader.proviso("while", only)),
        };
        (clause.followed_by(spaced([&rest[0], &rest[1], &rest[2], &only])), parties)
    }

    /// The subjects of this turn's events.
    pub fn subjects_so_far(&mut self, pattern: &Pattern) -> Phrase {
        let (event, parties) = self.event_and_parties(pattern, Article::A);
        let head = parties.subject.map_or_else(|| "object".into(), |subject| subject.head);
        Phrase::new(format!("the {} of this turn's events ({})", plural(&head), event.past()), Person::Many, &head)
    }
}

impl Telling<'_, '_> {
    /// Describes a party, and gives the name by which it is mentioned again.
    fn party(&mut self, filter: Option<&Filter>, sort: Sort, role: &str, article: Article) -> (Phrase, Option<Phrase>) {
        let filter = filter.unwrap_or(&Filter::Any);
        let phrase = self.reader.described(filter, sort, article);
        let person = if article == Article::Several { phrase.person } else { Person::One };
        let again = match (filter, role, person) {
            (Filter::Is(Select::This | Select::Host) | Filter::You, ..) => phrase.clone(),
            (_, "", Person::Many) => Phrase::new(format!("those {}", plural(&phrase.head)), person, &phrase.head),
            (_, "", _) => Phrase::one(format!("that {}", phrase.head), &phrase.head),
            (_, role, _) => Phrase::the(role, &phrase.head, person),
        };
        (phrase, Some(again))
    }

    fn subject_as(&mut self, sort: Sort, role: &str) -> Phrase {
        let (filter, phrase);
        filter = self.subject.take();
        (phrase, self.parties.subject) = self.party(filter, sort, role, self.articles[0]);
        phrase
    }

    fn subject(&mut self, sort: Sort) -> Phrase {
        self.subject_as(sort, "")
    }

    fn other(&mut self, sort: Sort, role: &str) -> Phrase {
        let (filter, phrase);
        filter = self.other.take();
        (phrase, self.parties.other) = self.party(filter, sort, role, self.articles[1]);
        phrase
    }

    fn player(&mut self) -> Phrase {
        let article = if self.articles[0] == Article::All { Article::All } else { Article::A };
        self.reader.described(self.player.take().unwrap_or(&Filter::Any), Sort::Player, article)
    }

    // These have no words for a party that has been said, or that may be anything.
    fn subject_after(&mut self, preposition: &str, sort: Sort) -> String {
        if self.subject.is_none_or(|it| *it == Filter::Any) {
            String::new()
        } else {
            spaced([preposition, &self.subject(sort).text])
        }
    }

    fn other_after(&mut self, preposition: &str, sort: Sort, role: &str) -> String {
        let Some(filter) = self.other else { return String::new() };
        let other = self.other(sort, role);
        if *filter == Filter::Any { String::new() } else { spaced([preposition, &other.text]) }
    }

    fn player_after(&mut self, preposition: &str) -> String {
        if self.player.is_none_or(|it| *it == Filter::Any) {
            String::new()
        } else {
            format!("{preposition} {}", self.player())
        }
    }

    fn under_control(&mut self) -> String {
        if self.player.is_none_or(|it| *it == Filter::Any) {
            String::new()
        } else {
            format!("under {}", self.player().owning("control"))
        }
    }

    fn by_player(&mut self, verb: &'static str, sort: Sort) -> Clause {
        self.player().does(verb, self.subject(sort))
    }

    fn clause(&mut self, on: On) -> Clause {
        let damage = |combat| match combat {
            None => "damage",
            Some(true) => "combat damage",
            Some(false) => "noncombat damage",
        };
        match on {
            On::Moves { from, to } => self.moves(from, to),
            On::PutsOntoBattlefield => self.by_player("put", Sort::Permanent).followed_by("onto the battlefield"),
            On::Begins(step) => Phrase::one(self.player().owning(step_noun(step)), "step").does("begin", ""),
            On::BeginsTurn => self.player().does("begin", "a turn"),
            On::BeginsExtraTurn => self.player().does("begin", "an extra turn"),
            On::Casts => self.by_player("cast", Sort::Spell),
            On::Copies => self.by_player("copy", Sort::Spell),
            On::Activates => {
                let clause = self.player().does("activate", self.other(Sort::Ability, "activated"));
                clause.followed_by(self.subject_after("of", Sort::Source))
            }
            On::PlaysLand if self.subject == Some(&Filter::Any) => self.player().does("play", "a land"),
            On::PlaysLand => self.by_player("play", Sort::Land),
            On::Targeted => {
                let subject = self.subject(Sort::Recipient);
                let rest = format!("the target of {}", self.other(Sort::SpellOrAbility, "targeting"));
                subject.does("become", rest).followed_by(self.player_after("controlled by"))
            }
            On::Countered => self.subject(Sort::Spell).does("be", "countered").followed_by(self.player_after("by")),
            On::Attacks => {
                self.subject(Sort::Creature).does("attack", self.other_after("", Sort::Recipient, "attacked"))
            }
            On::Blocks => {
                let is_any = |party: Option<&Filter>| party == Some(&Filter::Any);
                let (any_blocker, any_attacker) = (is_any(self.subject), is_any(self.other));
                let is_about_attacker = self.subject.is_none_or(|it| it.anchor().is_none()) && !any_attacker;
                let (blocker, attacker) =
                    (self.subject_as(Sort::Creature, "blocking"), self.other(Sort::Creature, "blocked"));
                // A rule is told of the creature that it is about, while a trigger counts each pair.
                match (self.articles[0], is_about_attacker) {
                    (Article::All, true) => {
                        attacker.does("be", "blocked").followed_by(when(!any_blocker, &format!("by {blocker}")))
                    }
                    (Article::All, false) if any_attacker => blocker.does("block", ""),
                    _ => blocker.does("block", attacker),
                }
            }
            On::DeclaredBlocker => self.subject(Sort::Creature).does("block", ""),
            On::BlockedBy => {
                let attacker = self.subject_as(Sort::Creature, "blocked");
                attacker.does("become", format!("blocked by {}", self.other(Sort::Creature, "blocking")))
            }
            On::BecomesBlocked => {
                let clause = self.subject(Sort::Creature).does("become", "blocked");
                clause.followed_by(self.other_after("by", Sort::Creature, "blocking"))
            }
            On::Unblocked => self.subject(Sort::Creature).does("attack", "unblocked"),
            On::Damage { combat } => {
                let clause = self.other(Sort::Source, "damaging").does("deal", damage(combat));
                let is_to_anything = self.subject == Some(&Filter::Any);
                let recipient = self.subject_as(Sort::Recipient, "damaged");
                if is_to_anything && self.articles[0] != Article::A {
                    clause
                } else {
                    clause.followed_by(format!("to {recipient}"))
                }
            }
            On::Redirected => {
                let (from, to) =
                    (self.other_after("from", Sort::Source, "damaging"), self.subject_after("to", Sort::Recipient));
                Phrase::one(spaced(["damage", &from, &to]), "damage").does("be", "redirected")
            }
            On::ExcessDamage { combat } => {
                self.subject(Sort::Permanent).does("be", format!("dealt excess {}", damage(combat)))
            }
            On::Prevented { combat } => {
                let (from, to) =
                    (self.other_after("from", Sort::Source, "damaging"), self.subject_after("to", Sort::Recipient));
                Phrase::one(spaced([damage(combat), &from, &to]), "damage").does("be", "prevented")
            }
            On::GainsLife => self.player().does("gain", "life").followed_by(self.subject_after("from", Sort::Source)),
            On::LosesLife => self.player().does("lose", "life"),
            On::Draws => self.by_player("draw", Sort::Card),
            On::DrawsSeveral => self.player().does("draw", "two or more cards"),
            On::Discards => self.by_player("discard", Sort::Card),
            On::Mills => self.by_player("mill", Sort::Card),
            On::Sacrifices => self.by_player("sacrifice", Sort::Permanent),
            On::Destroyed => self.subject(Sort::Permanent).does("be", "destroyed"),
            On::Regenerates => self.subject(Sort::Permanent).does("regenerate", ""),
            On::Taps => self.subject(Sort::Permanent).does("become", "tapped").followed_by(self.other_after(
                "by",
                Sort::Player,
                "tapping",
            )),
            On::Untaps => self.subject(Sort::Permanent).does("become", "untapped"),
            On::UntapsInUntapStep => {
                let subject = self.subject(Sort::Permanent);
                let player = if self.player == Some(&Filter::Any) {
                    Phrase::one("its controller", "player")
                } else {
                    self.player()
                };
                subject.does("untap", format!("during {}", player.owning("untap step")))
            }
            On::AddsMana => self.by_player("use", Sort::Permanent).followed_by("to add mana"),
            On::TappedForMana(None) => self.by_player("tap", Sort::Permanent).followed_by("for mana"),
            On::TappedForMana(Some(kind)) => {
                self.by_player("tap", Sort::Permanent).followed_by(format!("for {{{kind}}}"))
            }
            On::CountersPut(kind) => {
                let clause = self.subject(Sort::Recipient).does("get", format!("one or more {}s", counter_noun(kind)));
                clause.followed_by(self.player_after("from"))
            }
            On::CountersRemoved(kind) => {
                self.subject(Sort::Object).does("lose", format!("one or more {}s", counter_noun(kind)))
            }
            On::Chapter(number) => self.subject(Sort::Permanent).does("reach", format!("chapter {number}")),
            On::CreatesTokens if self.subject == Some(&Filter::Any) => self.player().does("create", "a token"),
            On::CreatesTokens => self.by_player("create", Sort::Permanent),
            On::Attached => self
                .subject(Sort::Permanent)
                .does("become", format!("attached to {}", self.other(Sort::Recipient, "receiving"))),
            On::Unattached => self
                .subject(Sort::Permanent)
                .does("become", format!("unattached from {}", self.other(Sort::Recipient, "former"))),
            On::TurnedFaceUp => self.subject(Sort::Permanent).does("be", "turned face up"),
            On::PhasesOut => self.subject(Sort::Permanent).does("phase", "out"),
            On::PhasesIn => self.subject(Sort::Permanent).does("phase", "in"),
            On::ControlChanges => {
                let clause = self.player().does("gain", format!("control of {}", self.subject(Sort::Permanent)));
                clause.followed_by(self.other_after("from", Sort::Player, "former"))
            }
            On::Triggers => {
                let (ability, source) =
                    (self.subject(Sort::Ability), self.other_after("of", Sort::Source, "triggering"));
                Phrase::one(spaced([&ability.text, &source]), "ability").does("trigger", "")
            }
            On::Transforms => self.subject(Sort::Permanent).does("transform", ""),
            On::Becomes(status) => {
                let who =
                    if self.subject == Some(&Filter::Any) { self.player() } else { self.subject(Sort::Permanent) };
                let (verb, state) = status.state();
                who.does(if verb == "have" { "get" } else { "become" }, state)
            }
            On::GainsLevel => self.subject(Sort::Permanent).does("gain", "a level"),
            On::Searches => self.player().does("search", self.subject(Sort::Player).owning("library")),
            On::Shuffles => self.player().does("shuffle", ""),
            On::Flips => self.player().does("flip", "a coin"),
            On::Rolls => self.player().does("roll", "a die"),
            On::Performs(action) if action.is_done_by_object() => {
                let (verb, rest) = action.verb();
                self.subject(Sort::Permanent).does(verb, rest)
            }
            On::Performs(action) => {
                let (verb, rest) = action.verb();
                self.player().does(verb, rest).followed_by(self.subject_after(action.preposition(), Sort::Object))
            }
            On::TapsFor(keyword) => {
                let subject = self.subject(Sort::Creature);
                subject.does("be", format!("tapped to {keyword} {}", self.other(Sort::Permanent, "boarded")))
            }
            On::DaytimeChanges => Phrase::one("day or night", "time").does("change", "to the other"),
            On::EntersRoom(room) => {
                self.player().does("enter", format!("room {} of {}", room + 1, self.subject(Sort::Card)))
            }
            On::LosesGame => self.player().does("lose", "the game"),
            On::WinsGame => self.player().does("win", "the game"),
        }
    }

    fn moves(&mut self, from: Zones, to: Zones) -> Clause {
        let is_permanent = from == Zones::BATTLEFIELD || to == Zones::BATTLEFIELD;
        let subject = self.subject(if is_permanent { Sort::Permanent } else { Sort::Object });
        let origin = if from.is_empty() { String::new() } else { format!("from {}", any_of(from)) };
        match (from.only(), to.only()) {
            (_, Some(Zone::Battlefield)) => subject.does("enter", origin),
            (Some(Zone::Battlefield), Some(Zone::Graveyard)) => subject.does("die", ""),
            _ if to.is_empty() && from.is_empty() => subject.does("change", "zones"),
            _ if to.is_empty() => subject.does("leave", any_of(from)),
            _ => subject.does("be", format!("put into {}", any_of(to))).followed_by(origin),
        }
    }
}

/// How many such events of the same player's have to come before it in the turn, if that is all that its condition asks.
pub fn place_in_turn(pattern: &Pattern) -> Option<usize> {
    let (earlier, count) = match &pattern.only {
        Condition::Compare(Value::TimesBefore(earlier), Compare::Equal, Value::N(count)) => (earlier, *count),
        Condition::Not(any)
            if let Condition::Compare(Value::TimesBefore(earlier), Compare::AtLeast, Value::N(1)) = &**any =>
        {
            (earlier, 0)
        }
        _ => return None,
    };
    let is_one_player = matches!(pattern.player, Filter::You | Filter::Any);
    let player = if is_one_player { pattern.player.clone() } else { Filter::Is(Select::EventPlayer) };
    usize::try_from(count).ok().filter(|_| **earlier == Pattern { only: Condition::Always, player, ..pattern.clone() })
}

/// Every main phase but the first counts as [`Step::Main2`].
pub fn step_noun(step: Step) -> &'static str {
    if step == Step::Main2 { "postcombat main phase" } else { step.name() }
}

pub fn any_of(zones: Zones) -> String {
    match (Zones::ALL - zones).only() {
        Some(zone) => format!("anywhere but {}", zone_noun(zone)),
        None => list(zones.iter().map(zone_noun), "or"),
    }
}

impl KeywordAction {
    /// What the player does.
    pub(super) fn verb(self) -> (&'static str, String) {
        let bare = |verb| (verb, String::new());
        match self {
            Self::Scry => bare("scry"),
            Self::ScryToBottom => ("scry", "one or more cards to the bottom".into()),
            Self::Surveil => bare("surveil"),
            Self::Proliferate => bare("proliferate"),
            Self::Cycle => bare("cycle"),
            Self::CompleteDungeon => ("complete", a("dungeon")),
            Self::Crime => ("commit", a("crime")),
            Self::Mutate => bare("mutate"),
            Self::Clash => bare("clash"),
            Self::FullyUnlock => ("complete", "the unlocking".into()),
            Self::Foretell => bare("foretell"),
            Self::Crew => bare("crew"),
            Self::Adapt => bare("adapt"),
            Self::Explore => bare("explore"),
            Self::Connive => bare("connive"),
            Self::Investigate => bare("investigate"),
            Self::Exploit => ("exploit", a("creature")),
            Self::Exert => bare("exert"),
            Self::Evolve => bare("evolve"),
            Self::Fight => bare("fight"),
            Self::Airbend => bare("airbend"),
            Self::Earthbend => bare("earthbend"),
            Self::Firebend => bare("firebend"),
            Self::Waterbend => bare("waterbend"),

            Self::Temptation => ("be", "tempted by the Ring".into()),
            Self::Acceleration => ("trigger", "the increase of speed".into()),
        }
    }

    /// Whether a card says that the permanent does it, and not its controller.
    pub(super) fn is_done_by_object(self) -> bool {
        matches!(self, Self::Explore | Self::Connive | Self::Exploit | Self::Evolve | Self::Mutate | Self::Fight)
    }

    /// What stands before the object with which it is done.
    pub(super) fn preposition(self) -> &'static str {
        match self {
            Self::Cycle | Self::Exert | Self::Crew | Self::Foretell => "",
            Self::FullyUnlock => "of",
            Self::Clash => "with a win for",
            _ => "with",
        }
    }
}
