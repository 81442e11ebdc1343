//! Every instruction.

use judgecall_model::{Counter, NameKind, Word, Zone};

use super::changes::Onset;
use super::english::{Clause, Person, Phrase, a, list, plural, spaced, when};
use super::nouns::{Article, Sort};
use super::numbers::counter_noun;
use super::referents::{Outcome, Reader, Success};
use super::shapes::{all_of, tests_of};
use crate::{
    CastingKind, Choice, Effect, Filter, NamedFor, Regeneration, Seeking, Select, TurnPart, Value, Var, Venturing,
};

impl Reader<'_> {
    pub fn instruction(&mut self, effect: &Effect) -> Clause {
        let actor = self.actor();
        match effect {
            Effect::Nothing | Effect::Sequence(_) | Effect::Let(..) => self.effect(effect),
            Effect::Together(all) => self.together(all),
            Effect::Each(players, inner) => self.each(players, |reader| reader.effect(inner)),
            Effect::ForEach(var, things, inner) => self.for_each(*var, things, inner),
            Effect::Repeat(count, inner) => self.repeat(count, inner),
            Effect::RepeatWhile(inner, condition) => {
                let once = self.effect(inner).closed();
                Clause::open(format!("{once}, and repeat that for as long as {}", self.holds(condition)))
            }
            Effect::If(condition, yes, no) => self.branch(condition, yes, no),
            Effect::Pick(things)
                if things.parts().iter().any(|it| matches!(it, Select::Chosen(_) | Select::Target(_))) =>
            {
                self.act("choose", "chosen", things)
            }
            Effect::Pick(things) => self.act("note", "noted", things),
            Effect::Compute(value) => self.compute(value, None),
            Effect::May(who, inner) => self.each(who, |reader| reader.may(inner)),
            Effect::Pay(who, cost) => {
                let clause = self.each(who, |reader| reader.may_pay(cost));
                let is_several = clause.subject().is_some_and(|who| who.starts_with("each "));
                clause.followed_by(when(is_several, "(in turn, until one does)"))
            }
            Effect::OnceEachTurn(inner) => self.effect(inner).followed_by("(only once each turn)"),
            Effect::OneOf(who, all) => self.each(who, |reader| reader.one_of(all)),
            Effect::Divided(group, inner) => self.divided(*group, inner),

            Effect::Name(who, kind, named_for) => {
                self.outcome = Outcome::of("chosen", "player", Person::One);
                self.named_kind = Some(*kind);
                self.things(who).does("choose", kind.described()).followed_by(named_for.remark())
            }
            Effect::NameOneOf(words, named_for) => {
                self.named_kind = Some(NameKind::CardType);
                actor.does("choose", list(words, "or")).followed_by(named_for.remark())
            }
            Effect::RememberThings(things) => self.act("remember", "remembered", things),
            Effect::NameColors => actor.does("choose", "one or more colors"),
            Effect::NameCounter(things) => {
                actor.does("choose", format!("a kind of counter on {}", self.things(things)))
            }
            Effect::ForEachKind(things, inner) => {
                let things = self.things(things);
                Clause::open(format!("for each kind of counter on {things}, {}", self.effect(inner).instruction()))
            }
            Effect::Remember(value) => actor.does("remember", self.number(value)),
            Effect::Number(who, least, most) => {
                self.amounts_to("the chosen number");
                self.things(who).does("choose", format!("a number from {} to {}", self.term(least), self.term(most)))
            }
            Effect::Piles { splitter, objects, chooser, chosen, other, one_face_up } => {
                let piles = if *one_face_up { "a face-down pile and a face-up pile" } else { "two piles" };
                let split = self.things(splitter).does("split", format!("{} into {piles}", self.things(objects)));
                self.bind(*chosen, Outcome::same_as(Phrase::new("the chosen pile", Person::Many, "object")));
                self.bind(*other, Outcome::same_as(Phrase::new("the other pile", Person::Many, "object")));
                split.followed_by(format!(", and {}", self.things(chooser).does("choose", "one").statement()))
            }
            Effect::PickWords(players, by, words) => {
                for (word, var) in words {
                    let theirs = Phrase::new(format!("the players with {word}"), Person::Many, "player");
                    self.bind(*var, Outcome::same_as(theirs));
                }
                let (options, players) =
                    (list(words.iter().map(|(word, _)| word), "or"), self.things_as(players, Article::All));
                match by {
                    Select::Actor => players.does("choose", options),
                    by => self.things(by).does("choose", format!("{options} for each of {players}")),
                }
            }
            Effect::Vote(words) => self.vote(words),
            Effect::VoteAmong(things) => {
                let candidates = self.things_as(things, Article::A);
                self.outcome = Outcome::of("most-voted", &candidates.head, Person::Many);
                Clause::plain(format!("starting with {actor}, each player votes for {candidates}"))
            }
            Effect::Flip => {
                self.outcome = Outcome::unremarkable().succeeding_if(Success::WonFlip(actor.clone()));
                actor.does("flip", "a coin")
            }
            Effect::Toss => {
                self.outcome = Outcome::of("flipped", "head", Person::One);
                actor.does("flip", "a coin for heads or tails")
            }
            Effect::RandomNumber(least, most) => {
                self.amounts_to("that number");
                actor.does("pick", format!("a number from {least} to {most} at random"))
            }
            Effect::Roll(sides) => {
                self.amounts_to("the result");
                actor.does("roll", format!("a d{sides}"))
            }

            Effect::Move(things, to) => self.moving(things, to),
            Effect::Destroy(things, regeneration) => {
                self.act("destroy", "destroyed", things).followed_by(match regeneration {
                    Regeneration::Allowed => "",
                    Regeneration::Forbidden => "with no regeneration",
                })
            }
            Effect::Sacrifice(things) => {
                let is_implied = |reader: &Self, test: &Filter| match test {
                    Filter::ControlledBy(who) => reader.matches_actor(who),
                    _ => false,
                };
                self.act("sacrifice", "sacrificed", &self.without(things, is_implied))
            }
            Effect::Discard(cards) => self.discard(cards),
            Effect::ExileUntilThisLeaves(things) => {
                let exile = self.act("exile", "exiled", things);
                exile.followed_by(format!("until {} leaves the battlefield", self.things(&Select::This)))
            }
            Effect::Create(count, token) => self.create(count, token),
            Effect::Meld(cards, entry) => self.act("meld", "melded", cards).followed_by(self.entry(entry)),
            Effect::Counter(things, None) => self.act("counter", "countered", things),
            Effect::Counter(things, Some(to)) => {
                self.act("counter", "countered", things).followed_by(format!(", putting it {}", self.destination(to)))
            }
            Effect::CopySpell(things, except) => {
                let clause = actor.does("copy", self.things(things)).followed_by(self.exceptions(except));
                self.outcome = Outcome::of("new", "copy", Person::One);
                clause
            }
            Effect::Retarget(things) => actor.does("choose", format!("new targets for {}", self.things(things))),
            Effect::CopyFor(spell, things) => {
                let (spell, things) = (self.things(spell), self.things(things));
                actor.does(
                    "copy",
                    format!("{spell} for each that it could target among {things}, with that as the target"),
                )
            }
            Effect::AimAt(spell, new) => {
                let (spell, new) = (self.things(spell), self.described(new, Sort::Anything, Article::A));
                actor.does("change", format!("the target of {spell} to something else that is {new}"))
            }
            Effect::SetAside(cards, way) => {
                let state = match way.kind {
                    CastingKind::Plot => "plotted".into(),
                    _ => format!("foretold, to be cast for {}", self.granted_cost(&way.cost)),
                };
                self.things(cards).does("become", state)
            }
            Effect::ChangeTargetTo(things, new) => {
                actor.does("change", format!("a target of {} to {}", self.things(things), self.things(new)))
            }
            Effect::ChangeTarget(things) => actor.does("change", format!("the target of {}", self.things(things))),
            Effect::CopyCard(cards) => {
                let cards = self.things(cards);
                self.outcome = Outcome::of("new", "copy", cards.number());
                actor.does("make", format!("a castable copy of {cards}"))
            }
            Effect::Play(offer) => self.offer(offer),

            Effect::Draw(who, count) => self.with_cards(who, ("draw", "drawn"), count),
            Effect::Mill(who, count) => self.with_cards(who, ("mill", "milled"), count),
            Effect::Scry(who, count) => self.things(who).does("scry", self.term(count)),
            Effect::Surveil(who, count) => self.things(who).does("surveil", self.term(count)),
            Effect::Shuffle(who) => self.things(who).does("shuffle", ""),
            Effect::Search(whose, choice, seeking) => self.search(whose, choice, *seeking),
            Effect::Reveal(cards) => self.act("reveal", "revealed", cards),
            Effect::Look(cards) => actor.does("look", format!("at {}", self.acts_on("seen", cards))),
            Effect::TopUntil(whose, filter, count) => {
                let (library, count) = (self.things(whose).owning("library"), self.count(count));
                let article = if count == "one" { Article::A } else { Article::Counted(&count, Person::Many) };
                let last = self.described(filter, Sort::Card, article);
                self.outcome = Outcome::of("counted", "card", Person::Many);
                actor.does("count", format!("off cards from the top of {library} down to and including {last}"))
            }

            Effect::Tap(things) => self.act("tap", "tapped", things),
            Effect::Untap(things) => self.act("untap", "untapped", things),
            Effect::PutCounters(on, kind, count) => {
                let counters = self.counters(Some(*kind), Some(count));
                let holder = self.each_target("affected", on);
                let clause = if self.is_actor(on) || holder.text == actor.text {
                    holder.does("get", counters)
                } else {
                    actor.does("put", format!("{counters} on {holder}"))
                };
                self.amounts_to("the number of counters put this way");
                clause
            }
            Effect::RemoveCounters(from, kind, count) => {
                let clause = actor
                    .does("remove", format!("{} from {}", self.counters(*kind, count.as_ref()), self.things(from)));
                self.outcome = Outcome::of("removed", "counter", Person::Many);
                clause
            }
            Effect::CopyCounters(from, to) => actor
                .does("put", format!("the same counters as {} has or had on {}", self.things(from), self.things(to))),
            Effect::RemoveCountersAmong(holders, kind, count) => actor.does(
                "remove",
                format!("{} from among {}", self.counters(*kind, Some(count)), self.things_as(holders, Article::All)),
            ),
            Effect::MoveCounters(from, to, kind, count) => {
                let counters = self.counters(*kind, count.as_ref());
                self.outcome = Outcome::of("moved", "counter", Person::Many);
                actor.does("move", format!("{counters} from {} onto {}", self.things(from), self.things(to)))
            }
            Effect::PutCountersAmong(holders, kind, count) => actor.does(
                "distribute",
                format!("{} among {}", self.counters(Some(*kind), Some(count)), self.things_as(holders, Article::All)),
            ),
            Effect::PutNamedCounter(on) => actor.does("put", format!("a counter of that kind on {}", self.things(on))),
            Effect::RemoveNamedCounter(from) => {
                actor.does("remove", format!("a counter of that kind from {}", self.things(from)))
            }
            Effect::Proliferate => actor.does("proliferate", ""),
            Effect::Attach(things, to) => {
                self.act("attach", "attached", things).followed_by(format!("to {}", self.things(to)))
            }
            Effect::Unattach(things) => self.act("unattach", "unattached", things),
            Effect::Transform(things) => self.act("transform", "transformed", things),
            Effect::TurnFaceDown(things, face) => {
                let clause = self.act("turn", "turned", things).followed_by("face down");
                clause.followed_by(
                    face.as_ref().map(|face| format!("as {}", a(&self.face(face, "permanent")))).unwrap_or_default(),
                )
            }
            Effect::TurnFaceUp(things) => self.act("turn", "turned", things).followed_by("face up"),
            Effect::PhaseOut(things) => self.acts_on("phased-out", things).does("phase", "out"),
            Effect::PhaseOutUntilThisLeaves { what, returns_tapped } => {
                let until = format!("out until {} leaves the battlefield", self.things(&Select::This));
                self.acts_on("phased-out", what)
                    .does("phase", until)
                    .followed_by(when(*returns_tapped, "(and is tapped as it phases in)"))
            }
            Effect::Reselect(attackers, among) => {
                let (attackers, among) = (self.things(attackers), self.described(among, Sort::Recipient, Article::A));
                self.things(&Select::Actor).does("choose", format!("{among} for {attackers} to be attacking"))
            }
            Effect::BecomeBlocked(attackers) => self.things(attackers).does("become", "blocked"),
            Effect::RemoveFromCombat(things) => self.act("remove", "removed", things).followed_by("from combat"),
            Effect::Regenerate(things) => {
                let clause = self.act("regenerate", "regenerated", things);
                self.amounts_to("this shield");
                clause
            }
            Effect::Designate(things, status) => {
                let (verb, state) = status.state();
                self.things(things).does(if verb == "have" { "get" } else { "become" }, state)
            }
            Effect::Undesignate(things, status) => {
                self.things(things).does("stop", format!("being {}", status.state().1))
            }
            Effect::SetLevel(level) => self.things(&Select::This).does("become", format!("level {level}")),
            Effect::ExchangeControl(one, other) => actor
                .does("exchange", format!("control of {} and {}", self.acts_on("exchanged", one), self.things(other))),

            Effect::Damage { source, to, amount } => self.damage(source, to, amount),
            Effect::Fight(one, other) => self.things(one).does("fight", self.things(other)),
            Effect::GainLife(who, amount) => self.with_life(who, ("gain", "gained"), amount),
            Effect::LoseLife(who, amount) => self.with_life(who, ("lose", "lost"), amount),
            Effect::SetLife(who, total) => {
                let players = self.things(who);
                let total = self.acting(who, &players, |reader| reader.number(total));
                Phrase::one(players.owning("life total"), "life total").does("become", total)
            }
            Effect::AddMana(who, production) => self.things(who).does("add", self.production(production)),

            Effect::LoseMana(who) => self.things(who).does("lose", "all unspent mana"),
            Effect::Apply(effect, duration) => self.lasting(effect, duration),
            Effect::Reword(things, kind, duration, barred) => {
                let barred = barred.map(|word| format!(" than {word}")).unwrap_or_default();
                let change = format!("{} for another{barred} in the text of {}", kind.described(), self.things(things));
                actor.does("swap", change).followed_by(self.duration(duration))
            }
            Effect::Delayed { trigger, fires } => self.delayed(trigger, fires),
            Effect::Reflexive(body) => Clause::open(format!("as a reflexive trigger, {}", self.inner_body(body))),
            Effect::Emblem(who, abilities) => {
                self.things(who).does("get", format!("an emblem with {}", self.quoted(abilities, "this emblem")))
            }
            // The rules give it its abilities, which are always the same.
            Effect::TheRing(_) => actor.does("get", "the emblem The Ring"),

            Effect::Enter(entry) => self.entering().does("enter", self.entry(entry)),
            Effect::EnterAs(changes) => self
                .entering()
                .does("enter", format!("as one that {}", self.changes(changes, Person::One, Onset::Standing))),
            Effect::GoInstead(to) => self.entering().does("go", format!("{} instead", self.destination(to))),
            Effect::EnterAsCopy(of, except) => self
                .entering()
                .does("enter", format!("as a copy of {}", self.things(of)))
                .followed_by(self.exceptions(except)),

            Effect::ExtraTurn(who) => {
                self.outcome = Outcome::of("extra", "turn", Person::One);
                self.things(who).does("take", "an extra turn after this one")
            }
            Effect::SkipTurn(who) => self.things(who).does("skip", "the next turn"),
            Effect::SpeedUp => Phrase::one(actor.owning("speed"), "speed").does("increase", "by 1"),
            Effect::CountTemptation => {
                self.amounts_to("the number of temptations so far");
                Phrase::one("the Ring", "emblem").does("tempt", actor)
            }
            Effect::Extra(part) => {
                self.outcome = Outcome::of("extra", "phase", Person::One);
                Clause::plain(part.addition())
            }
            Effect::EndTheCombatPhase => actor.does("end", "the combat phase"),
            Effect::Restart(exempt) => {
                let exempt = self.acts_on("kept", exempt);
                actor.does("restart", format!("the game, leaving {exempt} in exile"))
            }
            Effect::EndTheTurn => actor.does("end", "the turn"),
            Effect::SkipCombat => Clause::plain("the combat phase is skipped"),
            Effect::SetDaytime(time) => Phrase::one("it", "time").does("become", time.name()),
            Effect::Venture(Venturing::AnyDungeon) => actor.does("venture", "into the dungeon"),
            Effect::Venture(Venturing::Undercity) => actor.does("venture", "into Undercity"),
            Effect::Win(who) => self.things(who).does("win", "the game"),
            Effect::Lose(who) => self.things(who).does("lose", "the game"),
            Effect::Performed(action, with) => {
                let ((verb, rest), with) = (action.verb(), with.as_ref().map(|it| self.things(it)));
                let clause = match with {
                    Some(object) if action.is_done_by_object() => object.does(verb, rest),
                    Some(object) => actor.does(verb, spaced([&rest, action.preposition(), &object.text])),
                    None => actor.does(verb, rest),
                };
                Clause::plain(format!("thereby {}", clause.statement()))
            }
        }
    }

    /// The actor does something to things.
    fn act(&mut self, verb: &'static str, participle: &'static str, things: &Select) -> Clause {
        self.actor().does(verb, self.acts_on(participle, things))
    }

    fn each_target(&mut self, participle: &'static str, select: &Select) -> Phrase {
        let things = self.acts_on(participle, select);
        if matches!(select, Select::Target(_) | Select::Var(_)) { things.severally() } else { things }
    }

    fn amounts_to(&mut self, amount: &str) {
        self.outcome = self.outcome.clone().amounting_to(amount);
    }

    fn entering(&mut self) -> Phrase {
        self.parties.subject.clone().unwrap_or_else(|| self.things(&Select::This))
    }

    fn with_cards(&mut self, who: &Select, (verb, participle): (&'static str, &'static str), count: &Value) -> Clause {
        let clause = self.things(who).does(verb, self.so_many(count, "card"));
        self.outcome = Outcome::of(participle, "card", if *count == Value::N(1) { Person::One } else { Person::Many });
        clause
    }

    fn with_life(&mut self, who: &Select, (verb, participle): (&'static str, &str), amount: &Value) -> Clause {
        let (select, who) = (who, super::things::as_players(self.things(who)));
        let life = self.acting(select, &who, |reader| reader.measured(amount, "life"));
        self.outcome =
            Outcome::of("affected", "player", who.number()).amounting_to(format!("the life {participle} this way"));
        who.does(verb, life)
    }

    fn damage(&mut self, source: &Select, to: &Select, amount: &Value) -> Clause {
        let source = self.things(source);
        let amount = self.with_candidate(Phrase::one("it", &source.head), |reader| reader.measured(amount, "damage"));
        let clause = source.does("deal", format!("{amount} to {}", self.each_target("damaged", to)));
        self.amounts_to("the damage dealt this way");
        clause
    }

    /// With no count, all of them.
    pub fn counters(&mut self, kind: Option<Counter>, count: Option<&Value>) -> String {
        match count {
            Some(count) => self.so_many(count, &counter_noun(kind)),
            None => format!("all {}", plural(&counter_noun(kind))),
        }
    }

    fn vote(&mut self, words: &[(String, Var)]) -> Clause {
        for (word, var) in words {
            self.bind(*var, Outcome::unremarkable().amounting_to(format!("the number of votes for {word}")));
        }
        let words = list(words.iter().map(|(word, _)| word), "or");
        Clause::plain(format!("starting with {}, each player votes for {words}", self.actor()))
    }

    fn discard(&mut self, cards: &Select) -> Clause {
        let is_own = |reader: &Self, test: &Filter| matches!(test, Filter::OwnedBy(who) if reader.matches_actor(who));
        let is_own_hand =
            matches!(cards, Select::Chosen(it) if it.from.conjuncts().iter().any(|test| is_own(self, test)));
        let is_implied =
            |reader: &Self, test: &Filter| is_own_hand && (is_own(reader, test) || *test == Filter::In(Zone::Hand));
        self.act("discard", "discarded", &self.without(cards, is_implied))
    }

    fn search(&mut self, whose: &Select, choice: &Choice, seeking: Seeking) -> Clause {
        let (searcher, owner) = (self.things(&choice.by), self.things(whose));
        let (mut zones, mut tests) = (Vec::new(), vec![Filter::Card]);
        for test in tests_of(&choice.from) {
            let alternatives = if let Filter::Or(all) = &test { all } else { std::slice::from_ref(&test) };
            let named: Option<Vec<_>> = alternatives
                .iter()
                .map(|it| if let Filter::In(zone) = it { Some(zone.name()) } else { None })
                .collect();
            match (named, &test) {
                (Some(named), _) if zones.is_empty() => zones = named,
                (_, Filter::OwnedBy(it))
                    if **it == Filter::Is(whose.clone()) || (**it == Filter::You && *whose == Select::You) => {}
                _ => tests.push(test),
            }
        }
        let wanted = Choice { by: Select::Actor, from: all_of(tests), ..choice.clone() };
        let wanted = self.acting(&choice.by, &searcher, |reader| reader.choice(&wanted));
        self.outcome = Outcome::of("found", "card", wanted.person);
        let zones = owner.owning(&if zones.is_empty() { "cards".into() } else { list(zones, "and") });
        searcher.does("search", format!("{zones} for {wanted}")).followed_by(match seeking {
            Seeking::Quality => "",
            Seeking::Quantity => "(and must find if able)",
        })
    }
}

impl TurnPart {
    fn addition(self) -> String {
        match self {
            Self::CombatPhase => "an extra combat phase follows this phase".into(),
            Self::CombatAndMainPhase => "an extra combat phase and an extra main phase follow this phase".into(),
            Self::BeginningPhase => "an extra beginning phase follows this phase".into(),
            Self::UpkeepAlone => "an extra upkeep follows this phase".into(),
            Self::Step(step) => format!("an extra {} follows this step", step.name()),
        }
    }
}

impl NamedFor {
    fn remark(self) -> &'static str {
        match self {
            Self::ThisAbility => "",
            Self::LinkedAbilities => "to remember",
        }
    }
}
