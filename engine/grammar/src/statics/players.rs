//! What players can't or may do.

use crate::build::*;
use crate::keywords::player_can_have;
use crate::nouns::{Determiner, Noun};
use crate::parser::Parser;
use crate::words::Number;

/// 307.1, for the player of a `Casts` event. The spell itself may be on the stack already.
fn is_sorcery_time() -> Condition {
    let waiting = or([
        Filter::In(Zone::Stack),
        Filter::Ability(AbilityClass::Activated),
        Filter::Ability(AbilityClass::Triggered),
    ]);
    both([
        Condition::Is(Select::EventPlayer, Filter::Status(Status::Active)),
        either([Step::Main1, Step::Main2].map(|step| Condition::During(step, step))),
        !Condition::Exists(and([waiting, !Filter::Is(Select::Subject)])),
    ])
}

impl Parser<'_> {
    pub(super) fn player_rule(&mut self) -> Option<Vec<Continuous>> {
        if let Some(rule) = self.attempt(Self::hand_size).or_else(|| self.attempt(Self::open_library)) {
            return Some(vec![Continuous::Rule(rule)]);
        }
        if let Some(who) = self.after("if", |p| {
            p.player_filter().filter(|_| p.eat("would search a library , that player searches the top"))
        }) {
            let depth = self.small_number().filter(|_| self.eat("cards of that library instead"))?;
            return Some(vec![Continuous::Rule(Rule::SearchesTop(who, depth))]);
        }
        if self.eat("if you would lose unspent mana , that mana becomes") {
            let kind = if self.eat("colorless") { ManaType::Colorless } else { self.color()?.into() };
            return self.expect("instead").map(|()| vec![Continuous::Rule(Rule::KeepManaAs(Filter::You, kind))]);
        }
        if let Some(rule) = self.after("if", Self::doubled_action) {
            return Some(vec![Continuous::Rule(rule)]);
        }
        if self.eat("spells and abilities your opponents control can't cause their controller to search their library")
        {
            let own = Filter::Is(Select::EventPlayer);
            return Some(vec![forbid(Pattern {
                player: Filter::Opponent,
                other: own.clone(),
                ..event(On::Searches, own)
            })]);
        }
        if self.eat("spells and abilities can't be countered") {
            return Some(vec![forbid(event(On::Countered, Filter::Any))]);
        }
        if self.eat("spells and abilities your opponents control can't cause you to") {
            let deeds = self
                .list("or", |p| p.pick(&[("discard cards", On::Discards), ("sacrifice permanents", On::Sacrifices)]))?;
            let ban = |on| forbid(Pattern { other: Filter::Opponent, ..player_event(on, Filter::You) });
            return Some(deeds.into_iter().map(ban).collect());
        }
        if self.context.is_static() && !self.context.is_quoted() && self.eat("you may look at the? cards exiled with") {
            require(self.aside(Self::this)?.select == Select::This)?;
            self.mention(Select::ExiledWith, Noun::card(Zone::Exile), Number::Many);
            return Some(vec![Continuous::Rule(Rule::ExiledCardsSeen)]);
        }
        if let Some(more) = self.after("you may look at an additional", |p| {
            p.small_number().filter(|_| p.eat("cards each time you surveil"))
        }) {
            return Some(vec![Continuous::Rule(Rule::SurveilsMore(Filter::You, more))]);
        }
        if let Some(rules) = self.after("you may look at", Self::lens) {
            return Some(rules);
        }
        if self.context.is_static() && self.eat("you can't spend mana to cast this spell") {
            return Some(vec![Continuous::Rule(Rule::SpendsNoMana(event(On::Casts, THIS)))]);
        }
        if self.eat("your life total can't change") {
            return Some([On::GainsLife, On::LosesLife].map(|on| forbid(player_event(on, Filter::You))).into());
        }
        if let Some(effects) = self.attempt(Self::guarded_with_permanents) {
            return Some(effects);
        }
        let who = self.player_filter()?;
        let rules = if let Some(most) = self.after("can't untap more than", Self::small_number) {
            let kind = self.description()?.located().filter(|_| self.eat("during their|your untap step|steps"))?;
            vec![Rule::MostUntaps(who, kind, most)]
        } else if let Some(most) = self.after("can't block with more than", Self::small_number) {
            self.expect("creature|creatures").map(|()| vec![Rule::MostBlockersOf(who, most)])?
        } else if self.eat("can't") {
            self.list("or", |p| p.forbidden_to_player(&who))?.into_iter().map(Rule::Forbid).collect()
        } else if self.eat("can cast spells only any time they|you could cast a sorcery") {
            vec![Rule::Forbid(Pattern { only: !is_sorcery_time(), ..player_event(On::Casts, who) })]
        } else if let Some(spells) = self.after("can spend mana of any type to cast", Self::description) {
            require(spells.noun.spell)
                .map(|()| vec![Rule::SpendsAnyType(Pattern { player: who, ..event(On::Casts, spells.filter) })])?
        } else if self.eat("can cast spells") {
            let kinds = [On::Casts].into_iter().chain(self.eat("and activate abilities").then_some(On::Activates));
            let others = and([who, !Filter::Status(Status::Active)]);
            self.expect("only during their|your own? turn|turns")?;
            kinds.map(|on| Rule::Forbid(player_event(on, others.clone()))).collect()
        } else if self.eat("may") {
            vec![self.allowed_to_player(who)?]
        } else if self.eat("don't|doesn't lose the game for having 0 or less life") {
            vec![Rule::LivesWithoutLife(who)]
        } else if self.eat("play|plays with their hand|hands revealed") {
            // An effect goes on being about the same players after combat.
            let is_passing = !self.context.is_static() && who == Filter::Is(Select::DefendingPlayer);
            vec![Rule::HandSeen(if is_passing { is(self.pinned(Select::DefendingPlayer)?) } else { who })]
        } else if self.eat("have|has no maximum hand size") {
            let lives = self
                .eat("and don't lose the game for having 0 or less life")
                .then(|| Rule::LivesWithoutLife(who.clone()));
            [Rule::HandSize(who, None)].into_iter().chain(lives).collect()
        } else if self.eat("have|has|gain|gains") {
            self.player_keywords()?.into_iter().map(|ability| Rule::PlayerHas(who.clone(), ability)).collect()
        } else {
            self.expect("don't lose unspent")?;
            let kind = self.color().map(ManaType::from);
            self.expect("mana as steps and phases end").map(|()| vec![Rule::KeepMana(who, kind)])?
        };
        Some(rules.into_iter().map(Continuous::Rule).collect())
    }

    /// "You would proliferate, proliferate twice instead".
    fn doubled_action(&mut self) -> Option<Rule> {
        let who = self.player_filter().filter(|_| self.eat("would"))?;
        if self.eat("roll one or more dice , instead roll that many dice plus one and ignore the lowest roll") {
            return Some(Rule::ExtraDie(who));
        }
        if self.eat("flip a coin , instead flip two coins and ignore one") {
            return Some(Rule::ExtraCoin(who));
        }
        if self.eat("proliferate , proliferate twice instead") {
            return Some(Rule::ProliferatesMultiple(who, 2));
        }
        self.expect("mill one or more cards , they|you? mill twice that many cards instead")
            .map(|()| Rule::MillsMultiple(who, 2))
    }

    /// "Each opponent can't cast spells during that player's next turn".
    pub fn next_turn_ban(&mut self) -> Option<Effect> {
        require(self.sentence_has("next turn"))?;
        let players = self.player().filter(|_| self.eat("can't"))?.select;
        let bans = self.list("or", |p| p.testing(|p| p.forbidden_to_player(&Filter::Is(Select::Actor))))?;
        require(self.eat_any(&["during that player 's next turn", "during their next turn"]))?;
        Some(each(players, self.start_effects(bans.into_iter().map(forbid).collect(), &Duration::DuringNextTurn)))
    }

    /// The keywords that a player can have.
    fn player_keywords(&mut self) -> Option<Vec<Ability>> {
        self.keyword_abilities().filter(|all| all.iter().all(|it| it.keyword.is_some_and(player_can_have)))
    }

    /// "You and permanents you control gain hexproof".
    fn guarded_with_permanents(&mut self) -> Option<Vec<Continuous>> {
        self.expect("you")?;
        let groups = self.rest_of_list("and", |p| {
            if p.sees("this") {
                return p.this()?.filter();
            }
            let determiner = if p.eat("each") { Determiner::Each } else { Determiner::Plain };
            p.other_description(determiner)
                .filter(|kind| kind.number != Number::One || determiner == Determiner::Each)?
                .located()
        })?;
        let abilities = self.after("have|gain", Self::player_keywords)?;
        let yours = abilities.iter().map(|ability| Continuous::Rule(Rule::PlayerHas(Filter::You, ability.clone())));
        let theirs = Continuous::Modify(all(or(groups)), abilities.iter().cloned().map(Change::Grant).collect());
        Some(yours.chain([theirs]).collect())
    }

    fn hand_size(&mut self) -> Option<Rule> {
        let who = self.possessive_filter().filter(|_| self.eat("maximum hand size is"))?;
        Some(match self.pick(&[("increased by", 1), ("reduced by", -1)]) {
            Some(sign) => Rule::HandSizeChange(who, Value::N(sign * self.cardinal()?)),
            None => Rule::HandSize(
                who,
                Some(self.after("equal to", Self::value).or_else(|| self.cardinal().map(Value::N))?),
            ),
        })
    }

    fn open_library(&mut self) -> Option<Rule> {
        self.pick(&[
            ("play with your hand revealed", Rule::HandSeen(Filter::You)),
            ("play with the top card of your library revealed", Rule::TopCardSeen(Filter::You, Filter::Player)),
            (
                "players play with the top card of their libraries revealed",
                Rule::TopCardSeen(Filter::Player, Filter::Player),
            ),
            ("you may look at the top card of your library any time", Rule::TopCardSeen(Filter::You, Filter::You)),
        ])
    }

    fn forbidden_to_player(&mut self, who: &Filter) -> Option<Pattern> {
        let limit = |p: &mut Self, on: On, subject: Filter| {
            let so_far = Value::Times(Box::new(Pattern {
                player: Filter::Is(Select::EventPlayer),
                ..event(on, subject.clone())
            }));
            p.expect("each turn").map(|()| Pattern {
                player: who.clone(),
                only: at_least(so_far, 1),
                ..event(on, subject)
            })
        };
        if let Some(spell) = self.after("cast more than one", Self::description) {
            return limit(self, On::Casts, spell.filter);
        }
        if let Some(blockers) = self.after("block with", Self::participant).filter(|it| it.at_least.is_none()) {
            return Some(event(On::Blocks, and([blockers.located(), controlled_by(who.clone())])));
        }
        if self.eat("draw more than one card") {
            return limit(self, On::Draws, Filter::Any);
        }
        if self.eat("cast spells from anywhere other than their hand|hands") {
            let from_hand = and([Filter::WasCast(Some(Zone::Hand)), owned_by(Filter::Is(Select::EventPlayer))]);
            return Some(Pattern { player: who.clone(), ..event(On::Casts, !from_hand) });
        }
        let about_caster = |p: &mut Self| {
            // "That player" is whoever would cast it.
            if p.sentence_has("that player controls") && !p.sentence_has(", and") {
                p.mention(Select::EventPlayer, Noun::player(), Number::One);
            }
            p.participant()
        };
        if let Some(spells) = self.after("cast additional?", about_caster) {
            require(spells.described.implied == Some(Zone::Stack) && spells.at_least.is_none())?;
            return Some(Pattern { player: who.clone(), ..event(On::Casts, spells.bare()) });
        }
        if let Some(source) = self.after("activate abilities of", Self::related_thing) {
            return Some(Pattern { player: who.clone(), ..event(On::Activates, source) });
        }
        if self.eat("activate abilities that aren't mana abilities") {
            let spared = [AbilityClass::Mana]
                .into_iter()
                .chain(self.eat("or loyalty abilities").then_some(AbilityClass::Loyalty));
            return Some(Pattern {
                other: !or(spared.map(Filter::Ability)),
                ..player_event(On::Activates, who.clone())
            });
        }
        if let Some(other) = self.after("attack", Self::defender_filter) {
            return Some(Pattern { other, ..player_event(On::Attacks, who.clone()) });
        }
        if let Some(kept) = self.after("sacrifice", Self::demonstrative) {
            return Some(Pattern { player: who.clone(), ..event(On::Sacrifices, kept.filter()?) });
        }
        if self.eat("cycle cards") {
            return Some(Pattern {
                other: Filter::Ability(AbilityClass::Keyword(Keyword::Cycling)),
                ..player_event(On::Activates, who.clone())
            });
        }
        if let Some(kind) = self.after("get", Self::any_counter_kind) {
            return Some(event(On::CountersPut(kind), who.clone()));
        }
        if self.eat("activate planeswalkers 's loyalty abilities") {
            let loyalty = Filter::Ability(AbilityClass::Loyalty);
            return Some(Pattern {
                other: loyalty,
                player: who.clone(),
                ..event(On::Activates, Filter::Type(Type::Planeswalker))
            });
        }
        if self.sees("play lands or cast spells from") {
            let places = [("your hand", Zone::Hand), ("their graveyards", Zone::Graveyard)];
            let zone = self.ahead(6, |p| p.pick(&places))?;
            self.advance(2);
            let land = and([Filter::In(zone), owned_by(Filter::Is(Select::EventPlayer))]);
            return Some(Pattern { player: who.clone(), ..event(On::PlaysLand, land) });
        }
        let on = self.pick(&[
            ("gain life", On::GainsLife),
            ("lose life", On::LosesLife),
            ("draw cards", On::Draws),
            ("play lands", On::PlaysLand),
            ("search libraries", On::Searches),
            ("become the monarch", On::Becomes(Status::Monarch)),
            ("lose the game", On::LosesGame),
            ("win the game", On::WinsGame),
        ])?;
        Some(player_event(on, who.clone()))
    }

    fn allowed_to_player(&mut self, who: Filter) -> Option<Rule> {
        if let Some(Value::N(lands)) =
            self.after("play up? to?", |p| p.number().filter(|_| p.eat("additional land|lands")))
        {
            require(self.eat("on|during each of your|their turns") == self.context.is_static())?;
            return Some(Rule::ExtraLands(who, lands.try_into().ok()?));
        }
        if self.eat("spend mana as though it were mana of any color") {
            return Some(Rule::SpendAsAnyColor(who, self.after("to", Self::spending)));
        }
        require(who == Filter::You)?;
        if let Some(source) = self.after("activate abilities of", Self::related_thing) {
            return self.expect("as though those creatures had haste").map(|()| Rule::ActivatesAsThoughHaste(source));
        }
        let own = self.eat("activate his|her loyalty abilities").then_some(THIS);
        if let Some(walker) = own.or_else(|| self.after("activate the? loyalty abilities of", Self::related_thing)) {
            if self.eat_any(&[
                "on any player 's turn any time you could cast an instant",
                "any time you could cast an instant",
            ]) {
                let other = Filter::Ability(AbilityClass::Loyalty);
                return Some(Rule::AsThoughFlash(Pattern { other, player: who, ..event(On::Activates, walker) }));
            }
            return self
                .expect(if self.context.is_static() || !self.sees("twice this") {
                    "twice each turn rather than only once"
                } else {
                    "twice"
                })
                .filter(|()| self.saw("once", 1) || self.early_duration() && self.eat("rather than only once"))
                .map(|()| Rule::ActivationsEachTurn(walker, AbilityClass::Loyalty, 2));
        }
        if let Some(keyword) = self.after("activate", Self::keyword_name) {
            self.expect("abilities any time you could cast an instant")?;
            let other = Filter::Ability(AbilityClass::Keyword(keyword));
            return Some(Rule::AsThoughFlash(Pattern { other, ..player_event(On::Activates, who) }));
        }
        if let Some(permanent) = self.after("choose not to untap", Self::this) {
            return self.expect("during your untap step").and(permanent.filter().map(Rule::MayStayTapped));
        }
        let attacker = self.after("have", Self::this)?;
        self.expect("assign its|his|her combat damage as though it|he|she weren't blocked")?;
        attacker.filter().map(Rule::DamageAsThoughUnblocked)
    }

    /// "Face-down creatures you don't control any time", after the top card of your library or alone.
    fn lens(&mut self) -> Option<Vec<Continuous>> {
        let top =
            self.eat("the top card of your library and at").then_some(Rule::TopCardSeen(Filter::You, Filter::You));
        let hidden = require(self.sees("face-down"))
            .and_then(|()| self.description())?
            .located()
            .filter(|_| self.eat("any time"))?;
        Some(top.into_iter().chain([Rule::FaceDownSeen(hidden)]).map(Continuous::Rule).collect())
    }
}
