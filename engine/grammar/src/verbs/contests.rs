//! Verbs that set players against each other: clash, goad, piles, votes, exchanging life.

use crate::anaphora::Note;
use crate::build::*;
use crate::nouns::{Noun, Thing};
use crate::parser::{Context, Parser, VerbForm};
use crate::statics::goaded;
use crate::words::Number;

fn life(player: &Select) -> Value {
    Value::Stat(Stat::Life, player.clone())
}

/// 119.7, 119.8: whether no effect keeps the player's life total from becoming this.
fn can_become(player: &Select, total: &Value) -> Condition {
    let unless = |compare, on| {
        either([!Condition::Compare(total.clone(), compare, life(player)), Condition::Allowed(on, player.clone())])
    };
    both([unless(Compare::Greater, On::GainsLife), unless(Compare::Less, On::LosesLife)])
}

impl Parser<'_> {
    /// 701.30
    pub(super) fn clash(&mut self) -> Option<Effect> {
        require(!self.context.other_actor)?;
        let any_opponent = chosen(Select::You, Filter::Opponent, Quantity::default());
        let rival =
            self.pick(&[("with an opponent", any_opponent), ("with defending player", Select::DefendingPlayer)])?;
        let ((who, opponent), (shown, cards)) = (self.variable()?, self.variable()?);
        let players = Select::Union(vec![Select::You, opponent.clone()]);
        if self.line_has("creatures that player controls") || self.line_has("otherwise , that player") {
            self.mention(opponent.clone(), Noun::player(), Number::One);
        }
        let card_of = |player| all(and([Filter::Is(cards.clone()), owned_by(player)]));
        let (yours, theirs) = (card_of(Filter::You), card_of(Filter::Opponent));
        let value = |card: &Select| Value::Stat(Stat::ManaValue, card.clone());
        let beats = |card: &Select, other: &Select| {
            let is_higher = Condition::Compare(value(card), Compare::Greater, value(other));
            both([
                at_least(Value::Count(card.clone()), 1),
                either([!at_least(Value::Count(other.clone()), 1), is_higher]),
            ])
        };
        let report = |wins| {
            let [won, lost] = [Some(Select::Actor), None].map(|winner| Effect::Performed(KeywordAction::Clash, winner));
            branch(wins, won, lost)
        };
        let reports = sequence([report(beats(&yours, &theirs)), each(opponent, report(beats(&theirs, &yours)))]);
        let (_, won) = self.record("clashed", Noun::default(), when(beats(&yours, &theirs), Effect::Pick(yours)))?;
        let bury = may(Select::Actor, move_to(card_of(Filter::Is(Select::Actor)), in_library(Position::Bottom)));
        Some(sequence([
            bind(who, Effect::Pick(rival)),
            bind(shown, Effect::Reveal(top(players.clone(), ONE))),
            won,
            reports,
            each(players, bury),
        ]))
    }

    pub(super) fn goad(&mut self) -> Option<Effect> {
        let creatures = self.permanents()?;
        self.goad_these(creatures)
    }

    /// 701.15. Goading a creature again adds no requirement, so those that you have goaded are left out.
    pub(super) fn goad_these(&mut self, creatures: Thing) -> Option<Effect> {
        require(!self.context.other_actor && !creatures.is_choice())?;
        let (var, fresh) = self.variable()?;
        let again = related(Relation::Marked(Mark::Goaded), Filter::You);
        let mut effects = goaded(&Filter::Is(fresh.clone()));
        effects.push(Continuous::Rule(Rule::Marks(Select::Union(vec![fresh, Select::You]), Mark::Goaded)));
        let start = sequence(effects.into_iter().map(|effect| apply(effect, Duration::NextTurn)));
        Some(sequence([
            self.act("goaded", &creatures, None, Effect::Pick)?,
            bind(var, Effect::Pick(all(and([is(creatures.select), ON_BATTLEFIELD, !again])))),
            when(Condition::Did(var), start),
        ]))
    }

    /// 700.3: you split a player's permanents, and that player picks the pile that is lost.
    pub fn condemned_pile(&mut self) -> Option<Effect> {
        let objects = self.after("separate", Self::permanents)?.settled()?;
        self.expect("into two piles .")?;
        let chooser = self.that_player().filter(Thing::is_single)?.select;
        let ((chosen, pile), (other, _)) = (self.variable()?, self.variable()?);
        let fate = self.pick(&[
            (
                "that player sacrifices all permanents in the pile of their choice",
                each(chooser.clone(), Effect::Sacrifice(pile.clone())),
            ),
            (
                "destroy all creatures in the pile of that player 's choice . they can't be regenerated",
                Effect::Destroy(pile, Regeneration::Forbidden),
            ),
        ])?;
        Some(sequence([
            Effect::Piles { splitter: Select::You, objects, chooser, chosen, other, one_face_up: false },
            fate,
        ]))
    }

    /// 701.12c, 701.12g: the whole of the exchange happens, or none of it.
    pub(super) fn exchange_life(&mut self) -> Option<Effect> {
        self.exchange_life_of(self.actor(), None)
    }

    /// "Two target players exchange life totals".
    pub fn two_exchange_life(&mut self) -> Option<Effect> {
        require(self.sees("two target players exchange life totals"))?;
        let pair = self.target().filter(|_| self.eat("exchange life totals"))?.select;
        let (find, one, other) = self.tell_apart(pair)?;
        Some(sequence([find, self.exchange_life_of(one, Some(other))?]))
    }

    fn exchange_life_of(&mut self, one: Select, other: Option<Select>) -> Option<Effect> {
        let (first, second) = (self.variable()?.0, self.variable()?.0);
        let (had, gets) = (Value::Var(first), Value::Var(second));
        let (player, value, is_there, rest) = if other.is_some() || self.eat("life totals with") {
            let other = other.or_else(|| Some(self.player().filter(Thing::is_single)?.select))?;
            let is_there = both([Condition::Is(other.clone(), Filter::Player), can_become(&other, &had)]);
            (one, life(&other), is_there, Effect::SetLife(other, had))
        } else {
            let player = self.possessive().filter(|player| player.is_single() && self.eat("life total with"))?.select;
            require(self.this()?.select == Select::This && self.eat("'s"))?;
            let (stat, set) = self.pick(&[
                ("power", (Stat::Power, Change::SetPower(had.clone()))),
                ("toughness", (Stat::Toughness, Change::SetToughness(had))),
            ])?;
            let resize = apply(Continuous::Modify(Select::This, vec![set]), Duration::Forever);
            (player, Value::Stat(stat, Select::This), Condition::Exists(and([THIS, creature()])), resize)
        };
        let swap = Effect::Together(vec![Effect::SetLife(player.clone(), gets.clone()), rest]);
        Some(sequence([
            bind(first, Effect::Compute(life(&player))),
            bind(second, Effect::Compute(value)),
            when(both([is_there, can_become(&player, &gets)]), swap),
        ]))
    }

    /// 701.38a: "Starting with you, each player votes for war or peace".
    pub fn vote(&mut self) -> Option<Effect> {
        self.expect("starting with you , each player votes for")?;
        if self.sees("a|an") {
            let candidates = self.after("a|an", |p| p.aside(Self::description))?;
            let vote = Effect::VoteAmong(all(candidates.located()?));
            return self.record("voted", candidates.noun, vote).map(|(_, effect)| effect);
        }
        let words =
            self.list("or", |p| p.take(|word| word.chars().all(char::is_alphabetic).then(|| word.to_owned())))?;
        let ballots: Vec<_> = words.into_iter().map(|word| Some((word, self.new_var()?))).collect::<Option<_>>()?;
        self.notes.extend(ballots.iter().map(|(word, var)| Note::Ballot(word.clone(), *var)));
        (ballots.len() == 2).then_some(Effect::Vote(ballots))
    }

    /// A word that was voted on, as the variable with its number of votes.
    pub fn votes(&mut self) -> Option<Var> {
        let word = self.take(Some)?;
        let var = self
            .recall(|note| if let Note::Ballot(known, var) = note { (known == word).then_some(*var) } else { None })?;
        Some(self.read(var))
    }

    /// "War gets more votes or the vote is tied".
    pub fn vote_result(&mut self) -> Option<Condition> {
        let own = self.votes().filter(|_| self.eat("gets more votes"))?;
        let other =
            self.recall(|note| if let Note::Ballot(_, var) = note { (*var != own).then_some(*var) } else { None })?;
        let compare = if self.eat("or the vote is tied") { Compare::AtLeast } else { Compare::Greater };
        Some(Condition::Compare(Value::Var(own), compare, Value::Var(self.read(other))))
    }

    /// 701.55. An option stands under a condition that always holds, since even an impossible one may be chosen, and
    /// a loop over the one actor keeps several players from choosing all at once.
    pub(super) fn villainous_choice(&mut self) -> Option<Effect> {
        self.expect("a villainous choice —")?;
        let (var, chooser) = self.variable()?;
        let rest = self.rest();
        let length =
            (0..rest.len()).find(|&at| rest[at].word == "," && rest.get(at + 1).is_some_and(|it| it.word == "or"))?;
        let (middle, targets) = (self.cursor.at + length, self.targets.len());
        let option = |p: &mut Self| {
            let start = p.notes.len();
            p.cursor.clause += 1;
            p.mention(chooser.clone(), Noun::player(), Number::One);
            let context = Context { other_actor: false, several_actors: false, verbs: VerbForm::Bare, ..p.context };
            let effect = p.within(context, Self::clauses)?;
            p.notes.truncate(start);
            Some(when(Condition::Always, each(Select::You, effect)))
        };
        let first = option(self).filter(|_| self.cursor.at == middle && self.eat(", or"))?;
        let second = option(self).filter(|_| self.at_sentence_end() && self.targets.len() == targets)?;
        Some(Effect::ForEach(var, self.actor(), Box::new(Effect::OneOf(chooser, vec![first, second]))))
    }
}
