//! Choices, chance, turns and winning.

use crate::anaphora::{Note, Outcome};
use crate::build::*;
use crate::nouns::{Noun, Thing};
use crate::parser::{Bearer, Parser, Setting};
use crate::words::Number;

impl Parser<'_> {
    pub fn name_kind(&mut self) -> Option<NameKind> {
        self.pick(&[
            ("color", NameKind::Color),
            ("creature type", NameKind::CreatureType),
            ("basic land type", NameKind::BasicLandType),
            ("land type", NameKind::LandType),
            ("nonbasic land type", NameKind::NonbasicLandType),
            ("nonbasic land card name", NameKind::NonbasicLandCard),
            ("card type", NameKind::CardType),
            ("card name other than a basic land card name", NameKind::CardNotOf(Type::Basic)),
            ("noncreature , nonland card name", NameKind::CardOfNeither(Type::Creature, Type::Land)),
            ("nonartifact , nonland card name", NameKind::CardOfNeither(Type::Artifact, Type::Land)),
            ("card name", NameKind::Card),
            ("nonland card name", NameKind::CardNotOf(Type::Land)),
            ("creature card name", NameKind::CardOf(Type::Creature)),
            ("land card name", NameKind::CardOf(Type::Land)),
            ("artifact card name", NameKind::CardOf(Type::Artifact)),
            ("player", NameKind::Player),
            ("opponent", NameKind::Opponent),
        ])
    }

    pub(super) fn choose_name(&mut self) -> Option<Effect> {
        self.expect(if self.sees("any card") { "any" } else { "a|an" })?;
        if let Some(types) = self.attempt(Self::some_card_types) {
            require(!self.context.other_actor)?;
            return Some(Effect::NameOneOf(types.iter().map(|kind| kind.to_string()).collect(), self.named_for()));
        }
        if self.eat("number") {
            let range = self.after("between", |p| p.cardinal().zip(p.after("and", Self::cardinal)));
            let (least, most) = range.unwrap_or((0, judgecall_model::limits::NUMBER));
            require(!self.context.several_actors)?;
            let number = Effect::Number(self.actor(), Value::N(least), Value::N(most));
            let (var, effect) = self.record("numbered", Noun::default(), number)?;
            if self.line_has("that many|much") {
                self.offer_amount(var, false);
            }
            let kept = self.source.remembers_number.then(|| Effect::Remember(Value::Var(self.read(var))));
            return Some(sequence([effect].into_iter().chain(kept)));
        }
        let kind = self.after("color other than", Self::color).map(NameKind::ColorBut);
        let but = |p: &mut Self| {
            p.after("creature type other than", Self::subtype).map(|(it, _)| NameKind::CreatureTypeBut(it))
        };
        let kind = kind.or_else(|| but(self)).or_else(|| self.name_kind())?;
        if matches!(kind, NameKind::Player | NameKind::Opponent) {
            require(!self.sees("with|who|at"))?;
            self.mention(Select::NamedPlayer, Noun::player(), Number::One);
        }
        require(!self.context.several_actors).map(|()| Effect::Name(self.actor(), kind, self.named_for()))
    }

    fn named_for(&self) -> NamedFor {
        // If its own ability says no more, the name is for the others.
        if self.context.setting == Setting::Entering || self.rest().len() <= 1 && !self.source.is_spell() {
            NamedFor::LinkedAbilities
        } else {
            NamedFor::ThisAbility
        }
    }

    /// "Creature or land".
    pub(super) fn choose_card_type(&mut self) -> Option<Effect> {
        let pairs = self.pick(&[("odd or even", ["odd", "even"]), ("left or right", ["left", "right"])]);
        let basic = |p: &mut Self| {
            p.subtype().filter(|(it, _)| Subtypes::BASIC_LANDS.contains(*it)).map(|(it, _)| it.to_string())
        };
        let words = pairs.map(|pair| pair.map(str::to_owned).into()).or_else(|| self.list("or", basic));
        let kinds = words.or_else(|| self.list("or", |p| p.take(Type::parse).map(|kind| kind.to_string())))?;
        require(kinds.len() > 1 && self.at_sentence_end() && !self.context.other_actor)?;
        Some(Effect::NameOneOf(kinds, self.named_for()))
    }

    pub(super) fn choose_things(&mut self) -> Option<Effect> {
        let another = |p: &mut Self| {
            let mut players = p.player_description().filter(|_| p.mentions().all(|(_, m)| !m.noun.player))?;
            players.narrow(!Filter::You);
            Some(players)
        };
        let players = self.after("a|an", Self::player_description).or_else(|| self.after("another", another));
        if let Some(players) = players.filter(|_| !self.context.other_actor) {
            let (var, player) = self.variable()?;
            self.mention(player, players.noun, Number::One);
            let choice =
                Choice { by: Select::You, from: players.filter, random: self.eat("at random"), ..Choice::default() };
            return Some(bind(var, Effect::Pick(Select::Chosen(Box::new(choice)))));
        }
        let things = self.list("and", |p| p.first(&[Self::thing, Self::target]))?;
        // "Them" is all of these, even if one of them is itself several.
        self.cursor.clause += u16::from(things.len() > 1 && self.line_has("of them"));
        let mut thing = self.join(things)?;
        self.one_for_each(&mut thing);
        if thing.is_choice() {
            let pool = self.options_as_pool(&thing).unwrap_or_default();
            let pick = self.act("chosen", &thing, None, Effect::Pick).inspect(|_| self.keep_last_result())?;
            let kept = self.source.remembers_object.then(|| self.outcome("chosen")).flatten();
            return Some(sequence([pool, pick].into_iter().chain(kept.map(|it| Effect::RememberThings(it.select)))));
        }
        // Choosing a target does nothing as the ability resolves.
        let is_target = |select: &Select| matches!(select, Select::Target(_)) || self.source.overloads;
        require(
            is_target(&thing.select) || matches!(&thing.select, Select::Union(parts) if parts.iter().all(is_target)),
        )?;
        let outcome = Outcome { how: "chosen", select: thing.select, noun: thing.noun };
        self.notes.push(Note::Outcome(outcome));
        Some(Effect::Nothing)
    }

    /// Lets "the rest" mean the permanents that could have been chosen and were not.
    fn options_as_pool(&mut self, thing: &Thing) -> Option<Effect> {
        let from = |part: &Select| if let Select::Chosen(choice) = part { Some(choice.from.clone()) } else { None };
        let options = or(thing.select.parts().iter().map(from).collect::<Option<Vec<_>>>()?);
        let is_next =
            [",? and|then sacrifices|sacrifice|destroy|discard|discards|exile|exiles the rest", ". destroy the rest"]
                .iter()
                .any(|it| self.sees(it));
        require(
            is_next
                && matches!(thing.noun.zone, Some(Zone::Battlefield | Zone::Hand | Zone::Graveyard))
                && !self.notes.iter().any(|note| matches!(note, Note::Pool(..))),
        )?;
        let var = self.new_var()?;
        self.notes.push(Note::Pool(var, thing.noun));
        Some(bind(var, Effect::Pick(all(options))))
    }

    /// A choice is asked for even if nothing reads it.
    fn keep_last_result(&mut self) {
        self.read(self.found.next_var - 1);
    }

    pub fn daytime(&mut self) -> Option<Daytime> {
        self.take(Daytime::parse)
    }

    pub(super) fn become_monarch(&mut self) -> Option<Effect> {
        self.expect("the monarch").map(|()| Effect::Designate(self.actor(), Status::Monarch))
    }

    /// Energy, counters for a player, or an emblem.
    pub(super) fn get(&mut self) -> Option<Effect> {
        if self.eat("an emblem with") {
            let abilities = self.list("and", |p| p.quoted_abilities(Bearer::Another))?.concat();
            return Some(Effect::Emblem(self.actor(), abilities));
        }
        if let Some(kind) = self.after("a number of", Self::counter_kind) {
            return Some(Effect::PutCounters(self.actor(), kind, self.after("equal to", Self::value)?));
        }
        let energy = self.first(&[Self::energy, |p| p.amount_of("{e}")]);
        let (kind, amount) =
            energy.map_or_else(|| self.some_counters(), |amount| Some((Counter::parse("energy")?, amount)))?;
        Some(Effect::PutCounters(self.actor(), kind, self.for_each(amount)))
    }

    pub(super) fn game_instruction(&mut self) -> Option<Effect> {
        self.first(&[
            |p| p.verb("win").and_then(|()| p.expect("the game")).map(|()| Effect::Win(p.actor())),
            Self::turn_instruction,
            |p| {
                let number = p.after("count the number of", Self::counted)?;
                p.record("numbered", Noun::default(), Effect::Compute(number)).map(|(_, effect)| effect)
            },
            |p| {
                require(!p.found.has_x() && !p.context.other_actor && p.eat("pay any amount of mana"))?;
                p.notes.push(Note::Amount(Value::X));
                Some(Effect::Pay(Select::You, vec![CostPart::Mana("{X}".parse().ok()?)]))
            },
            |p| {
                // Nobody has to tap for mana, so such a payment can be declined (118.3c).
                let mana = p.after("pay", Self::mana_cost).filter(|mana| mana.x == 0 && p.sees(". if you don't ,"))?;
                Some(Effect::Pay(p.actor(), vec![CostPart::Mana(mana)]))
            },
            |p| require(p.sees("pay any amount of life") && !p.saw("may", 1)).and_then(|()| p.open_payment(p.actor())),
            |p| p.after("it becomes", Self::daytime).map(Effect::SetDaytime),
            |p| {
                p.verb("take")
                    .and_then(|()| p.expect("the initiative"))
                    .map(|()| Effect::Designate(p.actor(), Status::Initiative))
            },
            |p| {
                p.verb("flip")?;
                if p.eat("a coin until you lose a flip") {
                    let ((flip, _), (wins, _)) = (p.variable()?, p.record("won", Noun::default(), Effect::Nothing)?);
                    let count = bind(wins, Effect::Compute(sum(vec![Value::Var(p.read(wins)), ONE])));
                    let round = sequence([bind(flip, Effect::Flip), when(Condition::Did(flip), count)]);
                    return Some(Effect::RepeatWhile(Box::new(round), Condition::Did(flip)));
                }
                if let Some(coins) = p.attempt(|p| p.cardinal().filter(|_| p.eat("coins"))) {
                    let (how, flip) =
                        if p.line_has("heads") { ("tossed", Effect::Toss) } else { ("won", Effect::Flip) };
                    return p
                        .record(how, Noun::default(), Effect::Repeat(Value::N(coins), Box::new(flip)))
                        .map(|(_, it)| it);
                }
                if p.eat("a coin") {
                    return p.record("flipped", Noun::default(), Effect::Flip).map(|(_, effect)| effect);
                }
                require(p.source.flips).and_then(|()| p.named_object()).filter(|thing| thing.select == Select::This)?;
                Some(Effect::Designate(Select::This, Status::Flipped))
            },
            |p| {
                p.verb("roll").and_then(|()| p.expect("a"))?;
                let sides = p
                    .take(|word| word.strip_prefix('d')?.parse().ok())
                    .or_else(|| p.pick(&[("six-sided die", 6), ("four-sided die", 4)]))?;
                require(sides > 1)?;
                let (natural, roll) = p.record("numbered", Noun::default(), Effect::Roll(sides))?;
                p.notes.extend(
                    (p.line_has("if the result is") && !p.line_has("if the result is equal"))
                        .then_some(Note::Amount(Value::Var(natural)))
                        .filter(|_| !p.sees("and add")),
                );
                // 706.2
                let Some(modifier) = p.after("and add", Self::value) else { return Some(roll) };
                let result = Effect::Compute(sum(vec![Value::Var(p.read(natural)), modifier]));
                Some(sequence([roll, p.record("numbered", Noun::default(), result)?.1]))
            },
            |p| {
                let player: Thing = p.possessive()?;
                p.expect("life total become|becomes")?;
                p.eat("equal to");
                let life = p.value()?;
                Some(p.distribute(&player, |select| Effect::SetLife(select, life)))
            },
        ])
    }

    /// "Permanent type", "card type other than creature or land".
    fn some_card_types(&mut self) -> Option<Types> {
        if self.eat("permanent type") {
            return Some(Types::PERMANENT);
        }
        let barred: Types =
            self.after("card type other than", |p| p.list("or", |p| p.take(Type::parse)))?.into_iter().collect();
        Some(Type::all().collect::<Types>() - Types::SUPERTYPES - barred)
    }
}
