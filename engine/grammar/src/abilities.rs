//! Paragraphs of rules text: activated, triggered and modal abilities, and abilities in quotation marks.

use super::anaphora::Note;
use super::build::*;
use super::costs::{announces_x, exertion};
use super::lexer::Token;
use super::parser::{Bearer, Context, Parser, Setting, SourceOfX, unquoted};
use super::words::{Number, pawprints};

/// 207.2c. They mean nothing in play.
const ABILITY_WORDS: &str = "adamant,addendum,alliance,battalion,bloodrush,celebration,channel,chroma,cohort,\
    constellation,converge,council 's dilemma,coven,delirium,descend 4|8,disappear,domain,eerie,eminence,enrage,\
    fateful hour,fathomless descent,ferocious,flurry,formidable,grandeur,hellbent,heroic,imprint,infusion,inspired,\
    join forces,kinship,landfall,lieutenant,magecraft,metalcraft,morbid,opus,pack tactics,paradox,parley,radiance,raid,\
    rally,renew,repartee,revolt,secret council,spell mastery,strive,survival,sweep,tempting offer,threshold,\
    undergrowth,valiant,vivid,void,will of the council";

/// 602.5: one of the things that can follow "activate".
enum ActivationRestriction {
    AsSorcery,
    AtMost(u8, Period),
    While(Condition),
}

impl Parser<'_> {
    /// Skips an ability word, or a flavor word (207.2d): a short title that has no keyword, number or symbol in it.
    pub fn skip_label(&mut self) {
        let rest = self.rest();
        let Some(length) = rest.iter().take(8).position(|token| token.word == "—").filter(|length| *length > 0)
        else {
            return;
        };
        if ABILITY_WORDS.split(',').any(|word| self.after(word, |p| p.expect("—")).is_some()) {
            return;
        }
        let is_title_word = |(at, token): (usize, &Token)| {
            let small = at > 0
                && [
                    "of", "the", "and", "to", "a", "in", "for", "with", "from", "on", "'s", "like", "an", "it", "at",
                    "as", "by", "or", "into", "my", ",",
                ]
                .contains(&token.word.as_str());
            let numeral = token.written.chars().all(|c| "IVX".contains(c));
            small || (token.is_capitalized() && !numeral && !token.word.contains(|c: char| c.is_ascii_digit()))
        };
        let is_keyword = self.could_read(|p| p.keyword_name().filter(|_| p.sees("—"))) || self.sees("to|choose|max");
        if !is_keyword
            && rest[..length].iter().enumerate().all(is_title_word)
            && rest[length].spaced
            && rest.len() > length + 1
        {
            self.advance(length + 1);
        }
    }

    /// A whole paragraph that is not part of what a spell does.
    pub fn abilities(&mut self) -> Option<Vec<Ability>> {
        self.skip_label();
        self.first(&[
            Self::keyword_line,
            |p| {
                (p.eat("trample over planeswalkers") && p.at_end())
                    .then(|| vec![plain(Continuous::Rule(Rule::TramplesOverPlaneswalkers(THIS)))])
            },
            Self::companion,
            |p| p.first_draw().filter(|_| p.at_end()).map(|ability| vec![plain(ability)]),
            |p| {
                require(p.after("counters remain on", Self::this)?.select == Select::This)?;
                p.expect("as it|he|she moves to any zone other than a player 's hand or library .?")?;
                p.at_end().then(|| vec![plain(AbilityKind::KeepsCounters)])
            },
            |p| p.deck_rule().filter(|()| !p.context.is_quoted() && p.eat(".?") && p.at_end()).map(|()| Vec::new()),
            |p| p.exerting_attack().filter(|_| p.at_end()).map(|ability| vec![plain(ability)]),
            |p| p.as_it_changes().filter(|_| p.at_end()).map(|ability| vec![plain(ability)]),
            |p| p.triggered().filter(|_| p.at_end()).map(|ability| vec![plain(ability)]),
            |p| p.activated().filter(|_| p.at_end()).map(|ability| vec![plain(ability)]),
            |p| {
                p.casting_ability()
                    .filter(|_| p.end_sentence().is_some() && p.at_end())
                    .map(|ability| vec![plain(ability)])
            },
            Self::flash_for_a_price,
            Self::keyword_from_the_graveyard,
            Self::flash_for_a_turn,
            |p| {
                let ballots =
                    [("get an additional vote", Ballot::Required), ("may vote an additional time", Ballot::Optional)];
                let ballot =
                    p.after("while voting , you", |p| p.pick(&ballots)).filter(|_| p.eat(".?") && p.at_end())?;
                Some(vec![plain(Continuous::Rule(Rule::ExtraVote(Filter::You, ballot)))])
            },
            Self::static_abilities,
        ])
    }

    /// What is only about building a deck (113.6n, 702.124, 903.3a).
    fn deck_rule(&mut self) -> Option<()> {
        if self.eat_any(&["choose a background", "doctor 's companion"]) {
            return Some(());
        }
        let count = |p: &mut Self| p.quantity().filter(|_| p.eat("cards named"));
        if self.after("a deck can have", count).is_some() {
            return self.own_name();
        }
        self.own_name().and_then(|()| self.expect("can be your commander"))
    }

    /// 701.43d: "You may exert this creature as it attacks", with any "When you do".
    fn exerting_attack(&mut self) -> Option<Triggered> {
        let exerted = happened(event(On::Performs(KeywordAction::Exert), THIS));
        let fresh = self.after("if", |p| p.this().filter(|_| p.eat("hasn't been exerted this turn ,")));
        self.expect("you may exert")?;
        require(self.named_object()?.select == Select::This && self.eat("as it|he|she attacks"))?;
        self.context.setting = Setting::AbilityResolving;
        self.cursor.clause += 1;
        let reward = self.after(". when you do ,", Self::reflexive).unwrap_or_default();
        self.end_sentence()?;
        let effect = self.finish(may(Select::You, sequence(exertion().into_iter().chain([reward]))))?;
        let condition = if fresh.is_some() { !exerted } else { Condition::Always };
        Some(Triggered { at_once: true, condition, ..trigger(event(On::Attacks, THIS), effect) })
    }

    /// 708.11, 712.20: "As this creature is turned face up, ...", "As this Equipment becomes attached to a creature, ...".
    fn as_it_changes(&mut self) -> Option<Triggered> {
        require(self.after("as", Self::this)?.select == Select::This)?;
        let on = if self.after("transforms into", Self::own_name).is_some() {
            event(On::Transforms, THIS)
        } else {
            self.pick(&[
                ("is turned face up", event(On::TurnedFaceUp, THIS)),
                (
                    "becomes attached to a creature",
                    Pattern { other: Filter::Type(Type::Creature), ..event(On::Attached, THIS) },
                ),
            ])?
        };
        self.expect(",")?;
        let body = self.body().filter(|body| body.choose.is_none() && body.modes[0].targets.is_empty())?;
        Some(Triggered { on: vec![on], body, at_once: true, ..Triggered::default() })
    }

    /// An ability in quotation marks, which an effect grants or a token or emblem has.
    pub fn quoted_abilities(&mut self, bearer: Bearer) -> Option<Vec<Ability>> {
        require(self.sees("“"))?;
        let length = unquoted(self.rest()).next()? - 1;
        self.advance(1);
        // 607.1d: a token or an emblem does not know what was chosen for its maker.
        let says = |word| self.rest()[..length].iter().any(|token| token.word == word);
        require(bearer != Bearer::Another || !says("chosen") || says("choose"))?;
        let grants_itself = bearer == Bearer::Grantee && self.context.grants_itself;
        let abilities = self.nested(length, |p| {
            p.context = Context { bearer, grants_itself, ..p.context };
            p.abilities().filter(|abilities| !abilities.is_empty())
        })?;
        self.expect("”").map(|()| abilities)
    }

    /// Reads what an object gains.
    pub fn granting<T>(&mut self, to: &Select, rule: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        let grants_itself = *to == Select::This && !self.context.is_quoted();
        self.within(Context { grants_itself, ..self.context }, |p| p.attempt(rule))
    }

    /// One keyword or quoted ability, after "has" or "gains".
    pub fn granted_abilities(&mut self) -> Option<Vec<Ability>> {
        self.first(&[|p| p.quoted_abilities(Bearer::Grantee), Self::keyword_abilities])
    }

    fn triggered(&mut self) -> Option<Triggered> {
        let mut ability = Triggered::default();
        if let Some(event) =
            self.first(&[|p| p.after("when|whenever", Self::trigger_event), |p| p.after("at", Self::trigger_event)])
        {
            (ability.on, ability.batching) = (event.patterns, event.batching);
        } else {
            ability.state = Some(
                self.after("when|whenever", Self::condition)
                    .filter(|_| !self.saw("turn", 1) && (self.sentence_had("when") || self.sentence_had("there")))?,
            );
        }
        let own_spell = |on: &Pattern| on.subject == THIS && (on.on == enters() || on.on == On::Casts);
        let is_of_own_spell = !self.context.is_quoted() && !ability.on.is_empty() && ability.on.iter().all(own_spell);
        let is_unmasked = !self.context.is_quoted() && ability.on == [event(On::TurnedFaceUp, THIS)];
        self.found.x =
            SourceOfX::announced_if(self.source.has_x && is_of_own_spell || self.source.unmasks_for_x && is_unmasked);
        if self.source.cycles_for_x
            && ability.on.iter().any(|on| on.on == On::Performs(KeywordAction::Cycle) && on.subject == THIS)
        {
            // 107.3e
            self.notes.extend([Note::X(Value::EventAmount, 0), Note::Spent]);
        }
        let is_of = |on: On, subject: Filter| match &ability.on[..] {
            [one] => one.on == on && one.subject.conjuncts().contains(&subject),
            _ => false,
        };
        if self.source.monstrosity_x && is_of(On::Becomes(Status::Monstrous), THIS) {
            // 701.37c
            self.notes.extend([Note::X(Value::Remembered, 0), Note::Spent]);
        } else if is_of(On::Casts, Filter::HasX) && !self.line_has("where x is") && !self.line_has("pay {x}") {
            self.notes.extend([Note::X(Value::Stat(Stat::X, Select::Subject), 0), Note::Spent]);
        }
        self.expect(",")?;
        // That is settled as they attack, and so needs no second look.
        if let [on @ Pattern { on: On::Attacks, .. }] = &mut ability.on[..]
            && let Some(least) = self.after("if you attacked with creatures with total power", |p| {
                p.cardinal().filter(|_| p.eat("or greater this combat ,"))
            })
        {
            let attackers = all(and([your_creature(), Filter::Status(Status::Attacking)]));
            on.only = both([on.only.clone(), at_least(Value::Stat(Stat::Power, attackers), least)]);
        }
        if let [on] = &mut ability.on[..]
            && let Some(circumstance) = self.attempt(|p| p.circumstance(on))
        {
            on.only = both([on.only.clone(), circumstance]);
        }
        ability.condition = self.leading_condition().unwrap_or_default();
        let limited = self.rest().windows(3).any(|run| run.iter().map(|token| &token.word).eq(["do", "this", "only"]));
        self.found.limited = limited;
        ability.body = self.body()?;
        if limited {
            require(
                !self.found.limited && ability.body.choose.is_none() && self.eat("do this only once each turn .?"),
            )?;
            ability.acts_once_each_turn = true;
        }
        ability.once_each_turn = self.eat("this ability triggers only once each turn .?");
        // An Aura's trigger on its host works from the battlefield, and finds the card where that leaves it (400.7f).
        let is_of_host = |on: &Pattern| on.subject == Filter::Is(Select::Host);
        if let Some(zones) = self.found.works_in.zones() {
            if ability.on.iter().any(is_of_host) {
                require(
                    zones == Zone::Graveyard.into() && ability.on.iter().all(|on| is_of_host(on) && on.on == dies()),
                )?;
            } else {
                ability.zones = zones;
            }
        }
        Some(ability)
    }

    pub fn activated(&mut self) -> Option<Activated> {
        let rest = self.rest();
        let colon = unquoted(rest).find(|&at| rest[at].word == ":")?;
        self.found.x = SourceOfX::announced_if(announces_x(&rest[..colon]));
        let cost = self.first(&[Self::loyalty_cost, Self::cost]).filter(|_| self.eat(":"))?;
        let sacrificed = cost.iter().any(|part| matches!(part, CostPart::Do(Effect::Sacrifice(Select::This))));
        if cost.contains(&CostPart::Do(Effect::Unattach(Select::Granter))) && self.sees("it deals") {
            self.cursor.clause += 1;
            self.mention(Select::Granter, self.source.noun(), Number::One);
        }
        let least_x =
            u8::from(self.found.x == SourceOfX::CountersRemoved && (0..colon).any(|at| rest[at].word == "more"));
        let mut ability = Activated { cost, least_x, ..Activated::default() };
        // The rule may stand between "Choose one." and the modes.
        if self.sees("choose one . activate") {
            self.ahead(3, |p| p.rule_of_activation(&mut ability).filter(|()| p.sees(". •")))?;
            self.found.has_rule_before_modes = true;
        }
        ability.body = self.body()?;
        while !self.at_end() {
            self.rule_of_activation(&mut ability)?;
            self.end_sentence()?;
        }
        ability.zones = self.found.works_in.zones().filter(|_| !sacrificed).unwrap_or(Zones::EMPTY);
        Some(ability)
    }

    /// 602.5: a sentence that says when or by whom an ability can be activated.
    pub fn rule_of_activation(&mut self, ability: &mut Activated) -> Option<()> {
        if self.eat("activate only as an instant") {
            ability.instant_speed = true;
            return Some(());
        }
        let uses_x = self.line_had("x|x/x|+x/+x|-x/-x|+x/+0");
        if let Some(value) = self.after("x is", Self::value) {
            // 107.3c
            let open = CostPart::Mana("{X}".parse().ok()?);
            // With no such card it is undefined, and cannot be paid.
            require(!uses_x && matches!(value, Value::Stat(_, Select::ExiledWith)))?;
            ability.condition = both([ability.condition.clone(), Condition::Is(Select::ExiledWith, Filter::Any)]);
            *ability.cost.iter_mut().find(|part| **part == open)? = CostPart::DefinedX(value);
            return Some(());
        }
        if self.eat("x can't be 0") {
            ability.least_x = 1;
            return Some(());
        }
        if self.eat("this ability costs") {
            if let Some(mana) =
                self.attempt(|p| p.mana_cost().filter(|it| it.x == 0 && p.eat("more to activate for each")))
            {
                ability.cost.push(CostPart::ManaTimes(mana, self.rest_of_sentence(Self::counted)?));
                return Some(());
            }
            require(ability.discount.is_none())?;
            ability.discount = Some(self.discount()?);
            return Some(());
        }
        if let Some(players) = self.pick(&[
            ("any player may activate this ability", Filter::Player),
            ("only your opponents may activate this ability", Filter::Opponent),
        ]) {
            let in_their_step = self.eat("but only during their draw step");
            if in_their_step {
                ability.condition = both([ability.condition.clone(), Condition::During(Step::Draw, Step::Draw)]);
            }
            let in_their_turn = in_their_step || self.eat("but only during their turn");
            ability.by = Some(if in_their_turn { and([players, Filter::Status(Status::Active)]) } else { players });
            // Nothing else is said from the side of whoever activates it.
            if !(self.sees("but|and only as a sorcery") || self.sees("but only during any")) {
                return Some(());
            }
            self.advance(1);
        } else {
            self.expect("activate this? ability?")?;
        }
        for restriction in self.list("and", Self::activation_restriction)? {
            match restriction {
                ActivationRestriction::AsSorcery => ability.sorcery_speed = true,
                ActivationRestriction::AtMost(times, period) => ability.limit = ability.limit.or(Some((times, period))),
                ActivationRestriction::While(condition) => {
                    ability.condition = both([ability.condition.clone(), condition])
                }
            }
        }
        Some(())
    }

    fn activation_restriction(&mut self) -> Option<ActivationRestriction> {
        if let Some(most) =
            self.after("no more than", |p| p.pick(&[("twice each turn", 2), ("three times each turn", 3)]))
        {
            return Some(ActivationRestriction::AtMost(most, Period::Turn));
        }
        self.expect("only")?;
        if let Some(period) = self.pick(&[("once each turn", Period::Turn), ("once", Period::Ever)]) {
            return Some(ActivationRestriction::AtMost(1, period));
        }
        if self.eat("as a sorcery") {
            return Some(ActivationRestriction::AsSorcery);
        }
        self.restriction_of_use().map(ActivationRestriction::While)
    }

    /// The end of "This ability costs {1} less to activate for each ...", which cannot refer to the effect.
    fn discount(&mut self) -> Option<(ManaCost, Value)> {
        // Only an equip ability is sure to have one target, which is a creature.
        if self.line_began("equip") && self.sentence_has("the creature it targets") {
            if let Some(stat) = self.after("{x} less to activate , where x is the", Self::stat) {
                let amount = Value::Stat(stat, Select::Target(0));
                return self.expect("of the creature it targets").map(|()| (ManaCost::generic(1), amount));
            }
            let mana =
                self.mana_cost().filter(|_| self.eat("less to activate for each color of the creature it targets"))?;
            return Some((mana, Value::Distinct(Aspect::Colors, Select::Target(0))));
        }
        if self.eat("{x} less to activate , where x is") {
            let amount =
                self.rest_of_sentence(|p| p.within(Context { setting: Setting::Static, ..p.context }, Self::value))?;
            return Some((ManaCost::generic(1), amount));
        }
        let mana = self.mana_cost().filter(|mana| mana.x == 0 && self.eat("less to activate"))?;
        let factor = self.rest_of_sentence(|p| {
            p.context.setting = Setting::Static;
            let condition =
                p.attempt(Self::restriction_of_use).map(|c| Value::If(Box::new(c), Box::new(ONE), Box::default()));
            condition.or_else(|| p.after("for each", Self::counted))
        })?;
        Some((mana, factor))
    }

    /// What an ability does: instructions, or a choice of modes.
    pub fn body(&mut self) -> Option<Body> {
        self.context.setting = Setting::AbilityResolving;
        self.cursor.clause += 1;
        if let Some(body) = self.attempt(Self::modal) {
            return Some(body);
        }
        let effect = self.instructions()?;
        Some(Body::new(self.targets.clone(), self.finish(effect)?))
    }

    /// 700.2: "Choose one —" and the modes after it.
    pub fn modal(&mut self) -> Option<Body> {
        require(self.targets.is_empty())?;
        if self.source.is_spell() && !self.context.is_quoted() && self.sees("spree|tiered") {
            return self.priced_modes();
        }
        let by_opponent = self.eat("an opponent chooses");
        require(by_opponent || self.eat("choose"))?;
        if let Some(most) = self.after("up to", |p| p.small_number().filter(|_| p.eat("{p} worth of modes ."))) {
            // 700.2i
            let repeat = self.eat("you may choose the same mode more than once .");
            let choice = ModeChoice {
                count: Quantity::UpTo(Value::N(most.into())),
                repeat,
                most_worth: Some(most),
                ..ModeChoice::default()
            };
            return self.modes(choice, |p| {
                p.take(pawprints).filter(|_| p.eat("—")).map(|worth| Mode { worth, ..Mode::default() })
            });
        }
        let modes = self.rest().iter().filter(|token| token.word == "•").count() as i32;
        let several = [
            ("one or both", Quantity::Between(ONE, Value::N(2))),
            ("one or more", Quantity::Between(ONE, Value::N(modes))),
            ("any number", Quantity::UpTo(Value::N(modes))),
        ];
        let mut choice = ModeChoice {
            count: self
                .pick(&several)
                .or_else(|| self.after("up to x , where x is", Self::value).map(Quantity::UpTo))
                .or_else(|| self.quantity())?,
            ..ModeChoice::default()
        };
        // Modes are chosen before X is.
        let counts_x = matches!(&choice.count, Quantity::Exactly(count) | Quantity::UpTo(count) if count.has_x());
        require(!(counts_x && self.found.has_x()))?;
        choice.fresh = self
            .pick(&[("that hasn't been chosen this turn", Period::Turn), ("that hasn't been chosen", Period::Ever)]);
        choice.repeat = self.eat(". you may choose the same mode more than once");
        choice.targets_differ = self.eat(". each mode must target a different player");
        choice.by_opponent = by_opponent;
        // That opponent is not known to the modes.
        require(!by_opponent || !self.line_has("that|the player|opponent"))?;
        if let Some(count) = self.after(". if", |p| p.other_count_of_modes(modes)) {
            require(choice.count == Quantity::default())?;
            choice.count = count;
        }
        self.expect("—|.")?;
        if std::mem::take(&mut self.found.has_rule_before_modes) {
            self.advance(self.distance_to("•")?);
        }
        self.modes(choice, |p| p.expect("•").map(|()| p.skip_label()).map(|()| Mode::default()))
    }

    /// What follows "Choose one. If" in "it was kicked, choose both instead".
    fn other_count_of_modes(&mut self, modes: i32) -> Option<Quantity> {
        let (condition, is_spell) = (self.aside(Self::condition)?, self.source.is_spell());
        let if_so = |count| Value::If(Box::new(condition.clone()), Box::new(Value::N(count)), Box::new(ONE));
        if self.eat(", choose one or more instead")
            || is_spell && self.eat("as you cast this spell , choose one or more instead")
        {
            Some(Quantity::Between(ONE, if_so(modes)))
        } else if self.eat("as? you? cast? this? spell? , you may choose both|two instead") {
            Some(Quantity::Between(ONE, if_so(2)))
        } else if is_spell && self.eat(", choose any number instead") {
            Some(Quantity::Between(if_so(0), if_so(modes)))
        } else {
            self.eat(", choose both instead").then(|| Quantity::Exactly(if_so(2)))
        }
    }

    /// 702.172a, 702.183a: each mode has a cost of its own.
    fn priced_modes(&mut self) -> Option<Body> {
        let spree = self.says_rather_than("spree", "tiered")?;
        let count = if spree { Quantity::AtLeast(ONE) } else { Quantity::default() };
        self.modes(ModeChoice { count, ..ModeChoice::default() }, |p| {
            p.expect(if spree { "+" } else { "•" })?;
            p.skip_label();
            p.mana_cost()
                .filter(|mana| mana.x == 0 && p.eat("—"))
                .map(|mana| Mode { cost: vec![CostPart::Mana(mana)], ..Mode::default() })
        })
    }

    /// `opening` reads what a mode begins with, and gives that much of it.
    fn modes(&mut self, choice: ModeChoice, opening: impl Fn(&mut Self) -> Option<Mode>) -> Option<Body> {
        let mut body = Body { modes: Vec::new(), choose: Some(Box::new(choice)), ..Body::default() };
        while let Some(mode) = self.attempt(&opening) {
            let start = self.checkpoint();
            let effect = self.instructions()?;
            body.modes.push(Mode { targets: self.targets.clone(), effect: self.finish(effect)?, ..mode });
            let (at, works_in) = (self.cursor.at, self.found.works_in);
            self.restore(start);
            (self.cursor.at, self.found.works_in) = (at, works_in);
        }
        (body.modes.len() > 1).then_some(body)
    }
}
