//! Keyword actions (701) that stand for other instructions.

use crate::anaphora::{Note, Outcome};
use crate::build::*;
use crate::nouns::{Noun, Thing};
use crate::parser::{Parser, Setting};
use crate::tokens;
use crate::words::subtype;

impl Parser<'_> {
    /// A new variable that is sure to be read.
    pub fn variable(&mut self) -> Option<(Var, Select)> {
        let var = self.new_var()?;
        Some((self.read(var), Select::Var(var)))
    }

    fn creature_of_actor(&self) -> Filter {
        and([creature(), controlled_by(is(self.actor()))])
    }

    /// "Twice" or "three times".
    pub(super) fn repeated(&mut self, effect: Effect) -> Effect {
        self.eat("again");
        if self.sees("once for each") {
            self.advance(1);
        }
        match self.repetitions() {
            Value::N(1) => effect,
            count => Effect::Repeat(count, Box::new(effect)),
        }
    }

    pub(super) fn keyword_action(&mut self) -> Option<Effect> {
        if self.verb("proliferate").is_some() {
            return Some(self.repeated(Effect::Proliferate));
        }
        if self.verb("detain").is_some() {
            let held = self.permanents()?.settled()?;
            let held = Filter::Is(self.pinned(held)?);
            let rules = [On::Attacks, On::Blocks, On::Activates].map(|on| forbid(event(on, held.clone())));
            return Some(self.start_effects(rules.into(), &Duration::NextTurn));
        }
        // 701.31a, 311.7: these do nothing outside a Planechase game.
        if self.eat_any(&["planeswalk", "chaos ensues"]) {
            return Some(Effect::Nothing);
        }
        self.verb("populate")?;
        let token = chosen(self.actor(), and([self.creature_of_actor(), Filter::Token]), Quantity::default());
        let (var, original) = self.variable()?;
        let mut token_copy = Token { copy_of: Some(original), ..Token::default() };
        self.token_afterthoughts(&mut token_copy);
        let mut copy = Effect::Create(ONE, Box::new(token_copy));
        if self.sees(". the token") {
            let noun = Noun { token: true, ..Noun::permanent(Type::Creature.into()) };
            (_, copy) = self.record("created", noun, copy)?;
        }
        Some(self.repeated(sequence([bind(var, Effect::Pick(token)), copy])))
    }

    pub(super) fn investigate(&mut self) -> Option<Effect> {
        let clue = Token { face: tokens::predefined("clue")?, ..Token::default() };
        let once = sequence([Effect::Create(ONE, Box::new(clue)), Effect::Performed(KeywordAction::Investigate, None)]);
        Some(self.repeated(once))
    }

    pub(super) fn monstrosity(&mut self) -> Option<Effect> {
        let monstrous = Condition::Is(Select::This, Filter::Status(Status::Monstrous));
        let amount = self.number()?;
        let kept = if self.source.monstrosity_x { Effect::Remember(amount.clone()) } else { Effect::Nothing };
        Some(when(
            !monstrous,
            sequence([kept, put_plus_ones(Select::This, amount), Effect::Designate(Select::This, Status::Monstrous)]),
        ))
    }

    pub(super) fn adapt(&mut self) -> Option<Effect> {
        let is_bare = !at_least(counters_on(Select::This, Counter::PLUS_ONE), 1);
        let can = either([is_bare, Condition::Is(Select::This, marked(Mark::Adaptable))]);
        let adapted = Effect::Performed(KeywordAction::Adapt, Some(Select::This));
        Some(sequence([when(can, put_plus_ones(Select::This, self.number()?)), adapted]))
    }

    pub(super) fn bolster(&mut self) -> Option<Effect> {
        let least = Value::Least(Stat::Toughness, all(self.creature_of_actor()));
        let weakest =
            such_that(Condition::Compare(Value::Stat(Stat::Toughness, Select::Candidate), Compare::Equal, least));
        Some(put_plus_ones(
            chosen(self.actor(), and([self.creature_of_actor(), weakest]), Quantity::default()),
            self.number()?,
        ))
    }

    /// 701.68a
    pub(super) fn blight(&mut self) -> Option<Effect> {
        let victim = chosen(self.actor(), self.creature_of_actor(), Quantity::default());
        Some(Effect::PutCounters(victim, Counter::MINUS_ONE, Value::N(self.cardinal()?)))
    }

    pub(super) fn support(&mut self) -> Option<Effect> {
        let filter = and([creature(), if self.source.is_spell() { Filter::Any } else { !THIS }]);
        let (count, group) = (Quantity::UpTo(self.number()?), self.targets.len() as u8);
        self.targets.push(Target { filter, count, ..Target::default() });
        Some(put_plus_ones(Select::Target(group), ONE))
    }

    pub(super) fn amass(&mut self) -> Option<Effect> {
        let (kind, army) = (self.subtype()?.0, subtype("army")?.0);
        let amount = self.number()?;
        let armies = and([self.creature_of_actor(), Filter::Subtype(army)]);
        let face = Face {
            name: format!("{kind} Army Token"),
            colors: Color::Black.into(),
            types: Type::Creature.into(),
            subtypes: [kind, army].into_iter().collect(),
            power: Some(0),
            toughness: Some(0),
            ..Face::default()
        };
        let (var, chosen_army) = self.variable()?;
        let noun = Noun { subtypes: army.into(), ..Noun::permanent(Type::Creature.into()) };
        self.notes.push(Note::Outcome(Outcome { how: "amassed", select: chosen_army.clone(), noun }));
        let retype =
            apply(Continuous::Modify(chosen_army.clone(), vec![Change::AddSubtypes(kind.into())]), Duration::Forever);
        Some(sequence([
            when(!Condition::Exists(armies.clone()), Effect::Create(ONE, Box::new(Token::by_rule(face)))),
            bind(var, Effect::Pick(chosen(self.actor(), armies, Quantity::default()))),
            put_plus_ones(chosen_army.clone(), amount),
            when(!Condition::Is(chosen_army.clone(), Filter::Subtype(kind)), retype),
            // A sequence counts as done if its last step is.
            if self.sees(". when|if you do") { Effect::Pick(chosen_army) } else { Effect::Nothing },
        ]))
    }

    /// 701.4a. To reveal a permanent is only to choose it.
    pub(super) fn behold(&mut self) -> Option<Effect> {
        let (count, kind, yours) = (Quantity::Exactly(self.number()?), self.description()?, is(self.actor()));
        let places = or([cards_in(Zone::Hand, yours.clone()), and([ON_BATTLEFIELD, controlled_by(yours)])]);
        let beheld = chosen(self.actor(), and([places, kind.filter]), count);
        Some(if self.eat("and exile it") { move_to(beheld, Zone::Exile) } else { Effect::Reveal(beheld) })
    }

    /// 701.29a
    pub(super) fn fateseal(&mut self) -> Option<Effect> {
        require(!self.context.other_actor)?;
        let (cards, (who, opponent)) = (self.number()?, self.variable()?);
        let ((looked, seen), (picked, buried)) = (self.variable()?, self.variable()?);
        let kept = all(and([Filter::Is(seen.clone()), !Filter::Is(buried.clone())]));
        Some(sequence([
            bind(who, Effect::Pick(chosen(Select::You, Filter::Opponent, Quantity::default()))),
            bind(looked, Effect::Look(top(opponent, cards))),
            bind(picked, Effect::Pick(chosen(Select::You, Filter::Is(seen), Quantity::AtLeast(Value::N(0))))),
            move_to(buried, in_library(Position::Bottom)),
            move_to(kept, in_library(Position::Top)),
        ]))
    }

    /// 701.56a: first those that gain a counter are chosen, and then those that lose one.
    pub(super) fn time_travel(&mut self) -> Option<Effect> {
        self.expect("travel")?;
        let suspended = and([cards_in(Zone::Exile, is(self.actor())), Filter::Keyword(Keyword::Suspend)]);
        let places = or([and([ON_BATTLEFIELD, controlled_by(is(self.actor()))]), suspended]);
        let timed = and([places, such_that(at_least(counters_on(Select::Candidate, Counter::TIME), 1))]);
        let ((first, later), (second, sooner)) = (self.variable()?, self.variable()?);
        let any_of = |from| Effect::Pick(chosen(self.actor(), from, Quantity::AtLeast(Value::N(0))));
        let once = sequence([
            bind(first, any_of(timed.clone())),
            bind(second, any_of(and([timed, !Filter::Is(later.clone())]))),
            Effect::Together(vec![
                Effect::PutCounters(later, Counter::TIME, ONE),
                Effect::RemoveCounters(sooner, Some(Counter::TIME), Some(ONE)),
            ]),
        ]);
        Some(self.repeated(once))
    }

    pub(super) fn discover(&mut self) -> Option<Effect> {
        let most = self.number()?;
        self.dig_and_cast(Compare::AtMost, most, Zone::Hand)
    }

    /// Cascade and discover: exiles down to a cheap enough nonland card, which may be cast free.
    pub fn dig_and_cast(&mut self, compare: Compare, bound: Value, if_not_cast: Zone) -> Option<Effect> {
        let cheap = such_that(Condition::Compare(Value::Stat(Stat::ManaValue, Select::Candidate), compare, bound));
        let wanted = and([!Filter::Type(Type::Land), cheap.clone()]);
        let ((run, cards), (hit, found)) = (self.variable()?, self.variable()?);
        let (next, card) = self.variable()?;
        let exiled = |select: &Select| all(and([Filter::Is(select.clone()), Filter::In(Zone::Exile)]));
        let offer = Offer { cards: found.clone(), filter: cheap, most: Some(1), free: true, ..Offer::default() };
        Some(sequence([
            bind(run, Effect::TopUntil(self.actor(), wanted.clone(), ONE)),
            bind(hit, Effect::Pick(all(and([Filter::Is(cards.clone()), wanted])))),
            // Each card is exiled by an event of its own.
            Effect::ForEach(next, cards.clone(), Box::new(move_to(card, Zone::Exile))),
            Effect::Play(Box::new(offer)),
            if if_not_cast == Zone::Hand { move_to(exiled(&found), Zone::Hand) } else { Effect::Nothing },
            move_to(exiled(&cards), Destination { random_order: true, ..in_library(Position::Bottom) }),
        ]))
    }

    /// 701.44d, 701.50d: several permanents take an action one at a time.
    pub fn one_by_one(&mut self, things: &Thing, action: fn(&mut Self, Select) -> Option<Effect>) -> Option<Effect> {
        let all = things.clone().settled()?;
        if things.is_single() {
            return action(self, all);
        }
        let (var, one) = self.variable()?;
        Some(Effect::ForEach(var, all, Box::new(action(self, one)?)))
    }

    /// 701.44a
    pub fn explore(&mut self, explorer: Select) -> Option<Effect> {
        let (var, card) = self.variable()?;
        let otherwise = sequence([
            put_plus_ones(explorer.clone(), ONE),
            when(Condition::Did(var), may(Select::Actor, move_to(card.clone(), Zone::Graveyard))),
        ]);
        let once = sequence([
            bind(var, Effect::Reveal(top(Select::Actor, ONE))),
            branch(Condition::Is(card.clone(), Filter::Type(Type::Land)), move_to(card, Zone::Hand), otherwise),
            Effect::Performed(KeywordAction::Explore, Some(explorer.clone())),
        ]);
        Some(self.repeated(each(controller_of(explorer), once)))
    }

    /// 701.50a
    pub fn connive(&mut self, conniver: Select) -> Option<Effect> {
        let cards = if self.eat("x") { self.x()? } else { Value::N(self.cardinal().unwrap_or(1)) };
        // 701.50e
        let is_some = if matches!(cards, Value::N(_)) { Condition::Always } else { at_least(cards.clone(), 1) };
        let (var, discarded) = self.variable()?;
        let choice =
            chosen(Select::Actor, cards_in(Zone::Hand, Filter::Is(Select::Actor)), Quantity::Exactly(cards.clone()));
        let steps = sequence([
            Effect::Draw(Select::Actor, cards),
            bind(var, Effect::Discard(choice)),
            put_plus_ones(conniver.clone(), count(and([Filter::Is(discarded), !Filter::Type(Type::Land)]))),
            Effect::Performed(KeywordAction::Connive, Some(conniver.clone())),
        ]);
        let connives = each(controller_of(conniver), steps);
        Some(if is_some == Condition::Always { connives } else { when(is_some, connives) })
    }

    /// 701.48a.
    pub(super) fn learn(&mut self) -> Option<Effect> {
        let ((discarded, _), (found, _)) = (self.variable()?, self.variable()?);
        let card = chosen(self.actor(), cards_in(Zone::Hand, is(self.actor())), Quantity::default());
        let lessons = and([cards_in(Zone::Outside, is(self.actor())), Filter::Subtype(Subtype::parse("Lesson")?)]);
        let lesson = chosen(self.actor(), lessons.clone(), Quantity::default());
        let fetch = sequence([bind(found, Effect::Reveal(lesson)), move_to(Select::Var(found), Zone::Hand)]);
        let study = when(Condition::Exists(lessons), may(self.actor(), fetch));
        Some(sequence([
            bind(discarded, may(self.actor(), Effect::Discard(card))),
            branch(Condition::Did(discarded), Effect::Draw(self.actor(), ONE), study),
        ]))
    }

    /// 701.59a. It is only ever a cost or an option, since it may be impossible.
    pub(super) fn collect_evidence(&mut self) -> Option<Effect> {
        require(self.context.setting != Setting::AbilityResolving || self.saw("may", 2))?;
        let total = Some((Stat::ManaValue, Compare::AtLeast, Value::N(self.after("evidence", Self::cardinal)?)));
        let (from, count) = (cards_in(Zone::Graveyard, is(self.actor())), Quantity::AtLeast(Value::N(0)));
        Some(move_to(
            Select::Chosen(Box::new(Choice { by: self.actor(), from, count, total, ..Choice::default() })),
            Zone::Exile,
        ))
    }

    /// "Up to three", as a number that the actor picks just before the instruction.
    pub(super) fn up_to(&mut self, most: Value) -> Option<Value> {
        let (var, _) = self.variable()?;
        self.notes.push(Note::Binding(var, Box::new(Effect::Number(self.actor(), Value::N(0), most))));
        Some(Value::Var(var))
    }

    /// 701.63a. If the creature is gone, the token is all that is left.
    pub fn endure(&mut self, creature: &Thing) -> Option<Effect> {
        let (creature, amount) = (creature.clone().settled().filter(|_| creature.is_single())?, self.number()?);
        let mut spirit = Token::by_rule(tokens::described("0/0 white Spirit creature").ok()?);
        spirit.except = vec![Change::SetPower(amount.clone()), Change::SetToughness(amount.clone())];
        let token = Effect::Create(ONE, Box::new(spirit));
        let choice = Effect::OneOf(Select::Actor, vec![put_plus_ones(creature.clone(), amount.clone()), token.clone()]);
        let endures = branch(Condition::Is(creature.clone(), ON_BATTLEFIELD), choice, token);
        Some(when(at_least(amount, 1), each(controller_of(creature), endures)))
    }
}
