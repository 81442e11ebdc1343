//! Clauses: a subject and its verbs, and what joins clauses in a sentence.

use super::anaphora::{Note, Targets};
use super::build::*;
use super::nouns::{Noun, Thing};
use super::parser::{Context, Parser, Reader, SourceOfX, VerbForm};
use super::tidy::core_of;
use super::words::Number;

/// Who reads an "unless", an "if" or a later time after the first items of a chain.
#[derive(Clone, Copy, PartialEq)]
enum Ending {
    Own,
    Callers,
}

impl<'a> Parser<'a> {
    pub fn clauses(&mut self) -> Option<Effect> {
        self.chain(Self::clause, Ending::Own)
    }

    /// Items joined by "and", commas and "then". Each run up to a "then" may end in "unless", "if" or a later time.
    fn chain(&mut self, item: Reader<'a, Effect>, ending: Ending) -> Option<Effect> {
        let mut effects = vec![self.run(item, ending)?];
        // In "A if B, and C if D", each has a condition of its own.
        let is_guarded = |effect: &Effect| matches!(core_of(effect)[..], [Effect::If(..)]);
        if ending == Ending::Own && self.sentence_had("if") && is_guarded(&effects[0]) && self.sentence_has("if") {
            effects.extend(self.after(",? and", |p| p.run(item, Ending::Own).filter(is_guarded)));
        }
        while let Some(next) = self.after(",? and? then", |p| p.run(item, Ending::Own)) {
            effects.push(next);
        }
        if ending == Ending::Own && self.sees(", and until") {
            effects.extend(self.after(", and", Self::sentence_body));
        }
        Some(sequence(effects))
    }

    fn run(&mut self, item: Reader<'a, Effect>, ending: Ending) -> Option<Effect> {
        let items = |p: &mut Self| {
            let mut effects = vec![p.attempt(item)?];
            while let Some(next) = p.after(",? and", item).or_else(|| p.after(",", item)) {
                effects.push(next);
            }
            Some(effects)
        };
        let start = self.checkpoint();
        let effects = items(self)?;
        if ending == Ending::Callers {
            return Some(sequence(effects));
        }
        if let Some(on) = self.attempt(Self::next_step) {
            // In "A and B at the next end step", it is not clear that A waits.
            require(effects.len() == 1)?;
            self.restore(start);
            let (kept, (effect, condition)) = self.detached(Targets::Shared, |p| {
                let effect = item(p)?;
                p.next_step()?;
                p.cursor.clause += 1;
                // What is done "then" waits too, and a condition after the time is tested at that time.
                let effect = sequence([effect].into_iter().chain(p.after(", then", item)));
                Some((effect, p.after("if", Self::condition)))
            })?;
            let moves =
                core_of(&effect).iter().any(|part| matches!(part, Effect::Move(_, to) if to.zone == Zone::Battlefield));
            let effect = match condition {
                Some(condition) => when(condition, effect),
                None => effect,
            };
            if moves {
                self.forget_since(start.notes);
                self.cursor.clause += 1;
                self.mention(None, Noun::permanent(Types::EMPTY), Number::Either);
            } else {
                self.notes.truncate(start.notes);
            }
            self.notes.push(Note::Action(None));
            return Some(sequence(kept.into_iter().chain([delayed(on, effect)])));
        }
        self.cursor.clause += 1;
        // What the instructions do has not happened when the condition is tested.
        let (first_var, last_var, used) =
            (start.found.next_var, self.found.next_var, std::mem::take(&mut self.found.used));
        let guard = self.first(&[
            Self::unless_paid,
            |p| p.after("unless", Self::condition).map(|condition| (Effect::Nothing, !condition)),
            |p| {
                let condition = p.after("if", Self::condition)?;
                require(!p.context.replacing || p.sees("instead") || p.sentence_had("instead"))
                    .map(|()| (Effect::Nothing, condition))
            },
        ]);
        require(!(first_var..last_var).any(|var| self.is_read(var) && self.found.x_bound != Some(var)))?;
        self.found.used |= used;
        let Some((before, condition)) = guard else { return Some(sequence(effects)) };
        self.targets_depend_on(&condition, start.targets)?;
        // In "A and B if C", it is not clear that A depends on C.
        require(effects.len() == 1 || before != Effect::Nothing)?;
        Some(sequence([before, when(condition, sequence(effects))]))
    }

    /// 118.12a: "unless its controller pays {3}", "unless you sacrifice a land".
    pub fn unless_paid(&mut self) -> Option<(Effect, Condition)> {
        self.expect("unless")?;
        let payer =
            if let Some(anyone) = self.pick(&[("any player", Filter::Player), ("an opponent", Filter::Opponent)]) {
                Thing::player(all(anyone))
            } else {
                self.player().filter(Thing::is_single)?
            };
        let start = self.notes.len();
        if self.sees("has|have") && self.sentence_has("deal") {
            self.advance(1);
            let suffered = may(payer.select, self.caused()?);
            self.forget_since(start);
            let (var, _) = self.variable()?;
            return Some((bind(var, suffered), !Condition::Did(var)));
        }
        let cost = self.as_subject(&payer, Self::cost)?;
        self.notes.truncate(start);
        self.x_definition();
        let paid = self.new_var()?;
        self.notes.push(Note::Action(Some(paid)));
        let pay = sequence(self.x_binding().into_iter().chain([bind(paid, Effect::Pay(payer.select, cost))]));
        Some((pay, !Condition::Did(self.read(paid))))
    }

    /// Reads verbs whose subject is the player just named.
    fn as_subject<T>(&mut self, player: &Thing, rule: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        let plural = matches!(self.previous_word(), "you" | "they" | "players" | "opponents");
        let bare =
            plural && !self.saw("'s opponents", 2) && !self.saw("each of your opponents", 4) || self.context.causative;
        self.eat("also|each");
        let verbs = if bare || self.previous_word() == "each" { VerbForm::Bare } else { VerbForm::ThirdPerson };
        let other_actor = player.select != Select::You;
        self.within(Context { other_actor, verbs, causative: false, ..self.context }, rule)
    }

    pub fn clause(&mut self) -> Option<Effect> {
        let start = self.checkpoint();
        let read = |p: &mut Self| {
            let start = p.notes.len();
            p.cursor.clause += 1;
            let effect = p.first(&[
                Self::instruction,
                Self::next_spell_rule,
                Self::next_turn_ban,
                Self::during_added_part,
                Self::entering_clause,
                Self::new_standing,
                Self::new_base_size,
                Self::two_exchange_life,
                Self::lasting_clause,
                Self::player_clause,
                Self::object_clause,
            ])?;
            p.x_definition();
            p.close_each(start);
            Some(sequence(p.bindings_since(start).into_iter().chain(p.x_binding()).chain([effect])))
        };
        (self.found.lasting, self.found.read_event) = (false, false);
        let effect = read(self)?;
        if !(self.found.lasting && self.found.read_event) {
            return Some(effect);
        }
        // A rule that goes on being tested needs the participants in the triggering event in variables.
        self.restore(start);
        let (kept, effect) = self.detached(Targets::Shared, read)?;
        Some(sequence(kept.into_iter().chain([effect])))
    }

    /// One verb and its objects, for the actor to carry out.
    fn instruction(&mut self) -> Option<Effect> {
        let start = self.notes.len();
        if self.saw(",", 1) && self.sentence_had("if") {
            self.eat("also");
        }
        let mut options = vec![self.imperative()?];
        let targets = self.targets.len();
        if let Some(other) = self.after("or", Self::imperative) {
            require(self.targets.len() == targets)?;
            options.push(other);
            self.forget_since(start);
        }
        let effect = if options.len() == 1 { options.pop()? } else { Effect::OneOf(self.actor(), options) };
        self.x_definition();
        self.close_each(start);
        let effect = self.action(effect)?;
        self.cursor.clause += 1;
        Some(sequence(self.bindings_since(start).into_iter().chain(self.x_binding()).chain([effect])))
    }

    /// Makes an instruction the one that "if you do" asks about.
    pub fn action(&mut self, effect: Effect) -> Option<Effect> {
        let var = self.new_var()?;
        self.notes.push(Note::Action(Some(var)));
        Some(bind(var, effect))
    }

    /// A change to the rules or a replacement, with a duration: "Players can't gain life this turn".
    fn lasting_clause(&mut self) -> Option<Effect> {
        let (effects, duration) = self.with_duration(|p| p.first(&[Self::rule_statement, Self::replacement]))?;
        // What replaces one permanent's leaving needs no duration, since it ends when the permanent does.
        let is_rider = |effect: &Continuous| match effect {
            Continuous::Replace(Replacement { on, .. }) => {
                is_one_departure(on) && matches!(on.on, On::Moves { to, .. } if to.is_empty())
            }
            _ => false,
        };
        let duration = duration.or_else(|| effects.iter().all(is_rider).then_some(Duration::Forever))?;
        let effect = self.start_effects(effects, &duration);
        self.action(effect)
    }

    /// "Any player may sacrifice a land": each is asked in turn, whatever the others have done.
    fn open_offer(&mut self) -> Option<Effect> {
        let players = self.pick(&[("any player may", Filter::Player), ("any opponent may", Filter::Opponent)])?;
        require(!self.sees("activate|cast") && !self.sentence_has("ignore"))?;
        let (start, (var, player)) = (self.notes.len(), self.variable()?);
        self.cursor.clause += 1;
        self.mention(player.clone(), Noun::player(), Number::One);
        let option = self.within(Context { other_actor: true, ..self.context }, |p| p.option(player))?;
        self.forget_since(start);
        self.record("offered", Noun::default(), Effect::ForEach(var, all(players), Box::new(option)))
            .map(|(_, effect)| effect)
    }

    fn player_clause(&mut self) -> Option<Effect> {
        if let Some(offer) = self.attempt(Self::open_offer) {
            return Some(offer);
        }
        let mut players =
            self.attempt(|p| Some(vec![p.some_opponent()?])).or_else(|| self.list("and", Self::player))?;
        require(players.len() == 1 || self.sees("each"))?;
        // If two of the phrases have come to mean one player, a pronoun has been misread.
        require(players.windows(2).all(|pair| pair[0].select != pair[1].select))?;
        let may_be_one =
            matches!(&players[..], [first, second] if first.select == Select::You && second.select == Select::Subject);
        let player = if players.len() == 1 { players.pop()? } else { self.join(players)? };
        let (known, picks_target) = (self.targets.len(), self.sees("chooses target") && player.select != Select::You);
        let mut effect = self.player_predicates(&player)?;
        if picks_target {
            // 601.7. It has to be known who that is before anything resolves.
            let [target] = &mut self.targets[..] else { return None };
            let is_known = [Select::EventPlayer, controller_of(Select::Subject)].contains(&player.select);
            require(known == 0 && is_known && target.count == Quantity::default() && self.found.used == 0)?;
            target.by = Some(player.select.clone());
        }
        // A player who is named twice gains both amounts, as one event.
        if may_be_one
            && let Effect::Each(_, share) = &mut effect
            && matches!(core_of(share)[..], [Effect::GainLife(..)])
        {
            let is_one = Box::new(Condition::Is(Select::Subject, Filter::You));
            super::loops::multiply(share, &Value::If(is_one, Box::new(Value::N(2)), Box::new(ONE)))?;
        }
        // What depends on the deeds of all the players cannot be a part of each one's own share.
        let is_about_all = !player.is_single() && self.sentence_has("a player");
        let later = is_about_all.then(|| self.after(", then", |p| p.player_predicates(&player))).flatten();
        Some(sequence([effect].into_iter().chain(later)))
    }

    pub fn player_predicates(&mut self, player: &Thing) -> Option<Effect> {
        let start = self.notes.len();
        let several = !player.is_single();
        if several {
            self.cursor.clause += 1;
            self.mention(Select::Actor, Noun::player(), Number::One);
        }
        let is_you = player.select == Select::You && !self.context.other_actor;
        let predicates = |p: &mut Self| {
            if p.eat("may") {
                let chooser = if several { Select::Actor } else { player.select.clone() };
                return p.option(chooser).map(|effect| (effect, !several));
            }
            let predicate = |p: &mut Self| if p.eat("may") { p.option(p.actor()) } else { p.instruction() };
            p.chain(predicate, if several { Ending::Own } else { Ending::Callers }).map(|effect| (effect, is_you))
        };
        let context = Context { several_actors: self.context.several_actors || several, ..self.context };
        let (effect, has_actor) = self.within(context, |p| p.as_subject(player, predicates))?;
        if several {
            self.note_doers(start, &player.select);
            self.close_each(start);
            self.notes.extend([Note::Action(None)]);
            // What several players did is one group afterwards.
            for note in &mut self.notes[start..] {
                if let Note::Mention(mention) = note
                    && mention.noun.object
                    && matches!(mention.select, Some(Select::Var(_)))
                {
                    mention.number = Number::Many;
                }
            }
        }
        Some(if has_actor { effect } else { each(player.select.clone(), effect) })
    }

    /// "An opponent" as a subject is one of your choice.
    fn some_opponent(&mut self) -> Option<Thing> {
        require(
            !self.context.other_actor
                && self.eat("an opponent")
                && self.sees("gains|chooses|creates|draws|discards|separates"),
        )?;
        // 601.7: the target would be theirs to choose.
        require(!self.sees("chooses target"))?;
        let opponent = self.pinned(chosen(Select::You, Filter::Opponent, Quantity::default()))?;
        self.mention(opponent.clone(), Noun::player(), Number::One);
        Some(Thing::player(opponent))
    }

    /// What follows "may".
    fn option(&mut self, player: Select) -> Option<Effect> {
        let limited = std::mem::take(&mut self.found.limited);
        let option = self.within(Context { verbs: VerbForm::Bare, ..self.context }, |p| p.any_option(player))?;
        if !limited {
            return Some(option);
        }
        let Effect::Let(var, option) = option else { return None };
        require(matches!(core_of(&option)[..], [Effect::May(..) | Effect::Pay(..) | Effect::Play(_)]))?;
        Some(bind(var, Effect::OnceEachTurn(option)))
    }

    fn any_option(&mut self, player: Select) -> Option<Effect> {
        if let Some(offer) = self.attempt(Self::permission_to_play) {
            let offer = self.action(offer)?;
            return Some(if player == Select::You { offer } else { each(player, offer) });
        }
        if let Some(payment) = self.attempt(|p| p.open_payment(player.clone())) {
            return self.action(payment);
        }
        if let Some(payment) = self.attempt(|p| p.choose_and_pay(player.clone())) {
            return Some(payment);
        }
        let start = self.notes.len();
        let is_choice = |cost: &Cost| matches!(cost[..], [CostPart::OneOf(_)]);
        // In "you may tap X untapped Elves", the player picks X as for a cost.
        let picks_x = !self.found.has_x() && self.sees("tap|sacrifice|discard|remove|reveal x") && self.x().is_none();
        if picks_x {
            self.found.x = SourceOfX::Payment;
        }
        let pays = self.sees("pay") || picks_x;
        let effect = if let Some(cost) = self.attempt(|p| {
            p.cost().filter(|cost| (pays || is_choice(cost)) && (p.at_sentence_end() || p.sees(", where")))
        }) {
            self.notes.truncate(start);
            self.x_definition();
            sequence(self.x_binding().into_iter().chain([Effect::Pay(player, cost)]))
        } else if self.eat("then? have") {
            may(player, self.caused()?)
        } else {
            self.eat("choose to");
            may(player, self.chain(Self::instruction, Ending::Callers)?)
        };
        self.notes.push(Note::Option(self.found.next_var));
        self.action(effect)
    }

    /// What follows "have" in "you may have it deal 2 damage".
    fn caused(&mut self) -> Option<Effect> {
        self.within(Context { causative: true, ..self.context }, Self::clause)
    }

    fn object_clause(&mut self) -> Option<Effect> {
        let source = self
            .notes
            .iter()
            .rev()
            .find_map(|note| if let Note::Damage(source, _) = note { Some(source.clone()) } else { None });
        let subject = match source {
            // In "it deals 4 damage instead", "it" is what dealt damage before.
            Some(source) if self.sees("it also? deals") => {
                require(
                    self.context.replacing || self.sees("it also") || source == Select::This && self.source.is_spell(),
                )?;
                self.advance(1);
                Thing::new(source, Noun::object(), Number::One)
            }
            _ if self.sees("they're") => self.refer(|m| m.number == Number::Many).filter(|thing| !thing.noun.player)?,
            _ => self.subject()?,
        };
        self.eat("each|both");
        self.eat("also");
        let effect = self.object_predicates(&subject)?;
        self.action(effect)
    }

    /// Objects as the subject of a clause.
    pub fn subject(&mut self) -> Option<Thing> {
        let things = self.list("and", Self::thing)?;
        self.join(things).filter(|thing| !thing.noun.player)
    }

    /// Whether the verb of a clause about objects comes next.
    pub fn sees_predicate(&self) -> bool {
        self.sees("also? gets|get|gains|has|have|deals|deal|can't|can|becomes|become|loses|fights|don't|doesn't|is|are|explores|endures|phases|assigns")
            || self.sees("gain") && !self.sees("gain control")
    }
}
