//! What players do: cast, draw, discard, gain life.

use super::{Happening, Participant};
use crate::build::*;
use crate::nouns::Noun;
use crate::parser::Parser;
use crate::words::Number;

/// Whether a draw is its player's first in their own draw step.
fn is_first_of_the_draw_step() -> Condition {
    let earlier = Value::TimesSince(Step::Draw, Box::new(player_event(On::Draws, Filter::Is(Select::EventPlayer))));
    let is_theirs = Condition::Is(Select::EventPlayer, Filter::Status(Status::Active));
    both([Condition::During(Step::Draw, Step::Draw), is_theirs, !at_least(earlier, 1)])
}

impl Parser<'_> {
    pub(super) fn player_verb(&mut self, subject: &Participant) -> Option<Vec<Happening>> {
        if let Some(passive) =
            self.attempt(|p| p.damage_event(subject)).or_else(|| self.attempt(|p| p.change_of_state(subject)))
        {
            return Some(vec![passive]);
        }
        let player = subject.located();
        let start = self.notes.len();
        if player != Filter::You {
            // For "their" in "casts a spell from their hand".
            self.mention(Select::EventPlayer, Noun::player(), Number::One);
        }
        let happenings = self
            .attempt(|p| p.transitive_event(&player))
            .or_else(|| self.intransitive_event(&player).map(|one| vec![one]));
        self.notes.truncate(start);
        happenings
    }

    /// "Activates an artifact's ability without {T} in its activation cost", where the text goes on about the source.
    fn activation_without_tapping(&mut self, player: &Filter) -> Option<Happening> {
        self.expect("activate|activates")?;
        let source = self
            .after("an ability of", Self::participant)
            .or_else(|| self.participant().filter(|_| self.eat("'s ability")))?;
        self.expect("without {t} in its activation cost")?;
        let other = !Filter::Ability(AbilityClass::Tapping);
        let pattern = Pattern { other, player: player.clone(), ..event(On::Activates, source.located()) };
        Some(Happening { object: Some((source, Select::Subject)), ..Happening::new(pattern, Select::EventPlayer) })
    }

    fn intransitive_event(&mut self, player: &Filter) -> Option<Happening> {
        if let Some(activation) = self.attempt(|p| p.activation_without_tapping(player)) {
            return Some(activation);
        }
        if let Some(other) = self
            .after("activate|activates a|an", |p| {
                p.list("or", Self::keyword_ability_class).map(or).filter(|_| p.eat("ability"))
            })
            .or_else(|| self.eat("activate|activates an ability").then_some(Filter::Any))
        {
            let mut pattern = Pattern { other, ..player_event(On::Activates, player.clone()) };
            pattern.subject = self.after("of", Self::participant).map_or(Filter::Any, |source| source.located());
            if self.eat_any(&["that isn't a mana ability", ", if it isn't a mana ability"]) {
                pattern.other = and([pattern.other, !Filter::Ability(AbilityClass::Mana)]);
            }
            if self.sees("that targets") {
                pattern.other = and([pattern.other, self.after("that", |p| p.aside(Self::relative_clause))?]);
            }
            let mut ability = self.you_as_participant();
            (ability.particular, ability.described.noun) = (None, Noun::object().moved_to(Zone::Stack));
            return Some(Happening {
                object: Some((ability, Select::Other)),
                ..Happening::new(pattern, Select::EventPlayer)
            });
        }
        if let Some(keyword) =
            self.after("activate this creature 's", |p| p.keyword_ability_class().filter(|_| p.eat("ability")))
        {
            return Some(Happening::new(
                Pattern { other: keyword, player: player.clone(), ..event(On::Activates, THIS) },
                Select::EventPlayer,
            ));
        }
        if let Some(only) = self.after("roll|rolls", Self::result_of_roll) {
            return Some(Happening {
                has_amount: true,
                ..Happening::new(Pattern { only, ..player_event(On::Rolls, player.clone()) }, Select::EventPlayer)
            });
        }
        if let Some(only) = self.after("attack with", Self::size_of_attack) {
            return Some(Happening {
                batching: Batching::Once,
                ..Happening::new(Pattern { only, ..player_event(On::Attacks, player.clone()) }, Select::EventPlayer)
            });
        }
        if self.eat("is|are attacked") {
            // 508.3b
            let attacked =
                Happening::new(Pattern { other: player.clone(), ..event(On::Attacks, Filter::Any) }, Select::Other);
            return Some(Happening { batching: Batching::PerOther, ..attacked });
        }
        if let Some(kind) =
            self.pick(&[("get one or more counters", None), ("get one or more {e}", Counter::parse("energy"))])
        {
            let counters = Happening::new(event(On::CountersPut(kind), player.clone()), Select::Subject);
            return Some(Happening { has_amount: true, ..counters });
        }
        if self.eat_any(&["clash and win", "win a clash"]) {
            let wins =
                Pattern { subject: player.clone(), ..player_event(On::Performs(KeywordAction::Clash), player.clone()) };
            return Some(Happening::new(wins, Select::EventPlayer));
        }
        if let Some(nth) = self.after("expend", Self::cardinal).filter(|_| *player == Filter::You) {
            // 700.14: the spell that takes the turn's total to this much.
            let casts = player_event(On::Casts, Filter::You);
            let spent = |spells| Value::Stat(Stat::ManaSpent(None), spells);
            let total = spent(Select::Earlier(Box::new(casts.clone())));
            let before = sum(vec![total.clone(), negative(spent(Select::Subject))]);
            let only = both([at_least(total, nth), !at_least(before, nth)]);
            return Some(Happening::new(Pattern { only, ..casts }, Select::EventPlayer));
        }
        let on = self.pick(&[
            ("roll|rolls a die", On::Rolls),
            ("roll|rolls one or more dice", On::Rolls),
            ("gain|gains|gained", On::GainsLife),
            ("lose|loses the game", On::LosesGame),
            ("lose|loses a coin? flip", On::Flips),
            ("win|wins a coin? flip", On::Flips),
            ("lose|loses|lost", On::LosesLife),
            ("attack|attacks|attacked", On::Attacks),
            (
                "choose to put one or more cards on the bottom of your library while scrying",
                On::Performs(KeywordAction::ScryToBottom),
            ),
            ("scry|scries", On::Performs(KeywordAction::Scry)),
            ("surveil|surveils|surveilled", On::Performs(KeywordAction::Surveil)),
            ("waterbend", On::Performs(KeywordAction::Waterbend)),
            ("earthbend", On::Performs(KeywordAction::Earthbend)),
            ("firebend", On::Performs(KeywordAction::Firebend)),
            ("airbend", On::Performs(KeywordAction::Airbend)),
            ("foretell a card", On::Performs(KeywordAction::Foretell)),
            ("proliferate", On::Performs(KeywordAction::Proliferate)),
            ("clash", On::Performs(KeywordAction::Clash)),
            ("investigate", On::Performs(KeywordAction::Investigate)),
            ("shuffles their library", On::Shuffles),
            ("searches|searched their library", On::Searches),
            ("commit|commits|committed a crime", On::Performs(KeywordAction::Crime)),
            ("complete|completes a dungeon", On::Performs(KeywordAction::CompleteDungeon)),
            ("take|takes the initiative", On::Becomes(Status::Initiative)),
            ("become|becomes the monarch", On::Becomes(Status::Monarch)),
        ])?;
        let mut happening = Happening::new(player_event(on, player.clone()), Select::EventPlayer);
        match on {
            On::GainsLife | On::LosesLife => {
                self.expect("life")?;
                happening.has_amount = true;
            }
            On::Searches => happening.pattern.subject = Filter::Is(Select::EventPlayer),
            On::Performs(KeywordAction::ScryToBottom) => happening.has_amount = true,
            On::Attacks if !self.context.looking_back && !self.sees("a player or") && self.eat("a player") => {
                let mut attacked = self.you_as_participant();
                (attacked.particular, happening.pattern.other) = (None, Filter::Player);
                (happening.batching, happening.object) = (Batching::PerOther, Some((attacked, Select::Other)));
                if let Some(attackers) = self.after("with", Self::participant) {
                    happening.pattern.subject = require(attackers.at_least == Some(1)).map(|()| attackers.located())?;
                }
            }
            On::Attacks
                if !self.context.looking_back
                    && let Some(foes) = self.attempt(Self::those_attacked) =>
            {
                let is_one = self.saw("one of your opponents", 4);
                happening.pattern.other = foes;
                happening.batching = if is_one { Batching::PerOther } else { Batching::Once };
                self.eat("with one or more creatures");
                if is_one {
                    let attacked = Participant { particular: None, ..self.you_as_participant() };
                    happening.object = Some((attacked, Select::Other));
                }
            }
            On::Attacks
                if !self.context.looking_back
                    && let Some(foe) = self.attempt(Self::participant) =>
            {
                require(foe.at_least.is_none_or(|least| least == 1))?;
                happening.pattern.other = foe.located();
                happening.batching = if foe.at_least.is_some() { Batching::Once } else { Batching::PerOther };
                if let Some(attackers) = self.after("with", Self::participant) {
                    happening.pattern.subject = require(attackers.at_least == Some(1)).map(|()| attackers.located())?;
                }
                require(!self.sentence_has("that player|planeswalker") || !foe.described.noun.player)?;
            }
            On::Attacks => happening.batching = Batching::Once,
            On::Flips => {
                let won = at_least(Value::EventAmount, 1);
                happening.pattern.only =
                    if self.saw("lose|loses a flip", 3) || self.saw("lose|loses a coin", 4) { !won } else { won };
            }
            _ => {}
        }
        Some(happening)
    }

    fn transitive_event(&mut self, player: &Filter) -> Option<Vec<Happening>> {
        let from_exile = [(On::Casts, Filter::WasCast(Some(Zone::Exile))), (On::PlaysLand, Filter::In(Zone::Exile))];
        let plays = [
            ("play|plays a card from exile", (Filter::Card, from_exile.clone())),
            ("play a land from exile or cast a spell from exile", (Filter::Any, from_exile)),
            ("play|plays a card", (Filter::Card, [(On::Casts, Filter::Any), (On::PlaysLand, Filter::Any)])),
        ];
        if !self.context.looking_back
            && let Some((kind, origins)) = self.pick(&plays)
        {
            let play = |(on, origin)| Pattern { player: player.clone(), ..event(on, and([kind.clone(), origin])) };
            return Some(origins.map(|it| Happening::new(play(it), Select::EventPlayer)).into());
        }
        if let Some(object) =
            self.after("puts", |p| p.participant().filter(|it| it.at_least.is_none() && p.eat("onto the battlefield")))
        {
            let enters = Pattern { player: player.clone(), ..event(On::PutsOntoBattlefield, object.bare()) };
            return Some(vec![Happening {
                object: Some((object, Select::Subject)),
                ..Happening::new(enters, Select::EventPlayer)
            }]);
        }
        if let Some(face) = self.after("roll a natural", Self::cardinal) {
            let only = Condition::Compare(Value::EventAmount, Compare::Equal, Value::N(face));
            return Some(vec![Happening::new(
                Pattern { only, ..player_event(On::Rolls, player.clone()) },
                Select::EventPlayer,
            )]);
        }
        if *player == Filter::You && self.eat("choose a creature as your ring-bearer") {
            let only = Condition::Exists(and([your_creature(), marked(Mark::RingBearer)]));
            return Some(vec![Happening::new(
                Pattern { only, ..player_event(On::Performs(KeywordAction::Temptation), Filter::You) },
                Select::EventPlayer,
            )]);
        }
        if self.eat("solve a case") {
            let solved = event(On::Becomes(Status::Solved), controlled_by(player.clone()));
            return Some(vec![Happening::new(solved, Select::EventPlayer)]);
        }
        if self.eat("gain|gains or lose|loses life") {
            let change = |on| Happening {
                has_amount: true,
                ..Happening::new(player_event(on, player.clone()), Select::EventPlayer)
            };
            return Some([On::GainsLife, On::LosesLife].map(change).into());
        }
        let mut kinds = self.list("or", |p| {
            p.pick(&[
                ("cast|casts", On::Casts),
                ("copy|copies", On::Copies),
                ("play|plays|played", On::PlaysLand),
                ("draw|draws|drawn|drew", On::Draws),
                ("discard|discards|discarded", On::Discards),
                ("mill|mills|milled", On::Mills),
                ("cycle|cycles|cycled", On::Performs(KeywordAction::Cycle)),
                ("exert", On::Performs(KeywordAction::Exert)),
                ("fully unlock", On::Performs(KeywordAction::FullyUnlock)),
                ("sacrifice|sacrifices|sacrificed", On::Sacrifices),
                ("create|creates|created", On::CreatesTokens),
                ("attack|attacks|attacked with", On::Attacks),
                ("tap|taps", On::TappedForMana(None)),
            ])
        })?;
        // 702.29d: to cycle a card is to discard it, and that is one event.
        if kinds.contains(&On::Discards) {
            kinds.retain(|on| *on != On::Performs(KeywordAction::Cycle));
        }
        if let Some(nth) = self.attempt(|p| p.nth_of_turn(&kinds, player)) {
            return Some(vec![nth]);
        }
        // In "you cast a red spell or a Mountain enters", the second noun is the subject of another event.
        let whole = self.attempt(|p| p.participant().filter(|_| !p.sees("enters|dies|attacks")));
        let mut object = whole.or_else(|| self.aside(Self::one_participant)).filter(|it| !it.described.noun.player)?;
        let first = |p: &mut Self| {
            let kind = p.aside(Self::description).filter(|it| it.noun.spell)?.filter;
            require(p.eat_any(&["each turn", "they cast each turn", "that player casts each turn"])).map(|()| kind)
        };
        let first = self.after("other than your|their|the first", first);
        let is_later = first.is_some();
        require(!is_later || kinds == [On::Casts])?;
        let earlier =
            Pattern { player: Filter::Is(Select::EventPlayer), ..event(On::Casts, first.unwrap_or_default()) };
        let earlier = Value::TimesBefore(Box::new(earlier));
        if let Some(source) =
            self.after("using mana produced by", |p| p.aside(Self::this)).filter(|_| kinds == [On::Casts])
        {
            object
                .described
                .narrow(such_that(at_least(Value::ManaFrom(Box::new(is(source.select)), Select::Candidate), 1)));
        }
        let is_foreign = |it: &Participant| it.located().conjuncts().contains(&controlled_by(Filter::Opponent));
        let happenings = kinds.into_iter().map(|on| {
            let (on, only) = match on {
                // Only an instruction has a player tap what is not theirs.
                On::TappedForMana(_) if is_foreign(&object) && *player == Filter::You && !self.sees("for") => {
                    let untapped = !Filter::Status(Status::Tapped);
                    let subject = and(object.located().conjuncts().iter().filter(|it| **it != untapped).cloned());
                    let pattern = Pattern { other: Filter::You, ..event(On::Taps, subject) };
                    return Some(Happening {
                        object: Some((object.clone(), Select::Subject)),
                        ..Happening::new(pattern, Select::Subject)
                    });
                }
                On::TappedForMana(_) => self.expect("for").and_then(|()| self.mana_tapped_for())?,
                On::PlaysLand if object.described.noun.types != Type::Land.into() => return None,
                // In "play a land or cast a spell from exile", the place may go with both.
                On::PlaysLand if self.sees("or cast|casts a spell from") => return None,
                On::Draws if self.eat("except the first one you|they draw in each of your|their draw steps") => {
                    (on, !is_first_of_the_draw_step())
                }
                On::Casts if is_later => (on, at_least(earlier.clone(), 1)),
                on => (on, Condition::Always),
            };
            // A land is tested as it arrives, since "another" would hold of this card before it moved.
            let is_placed =
                matches!(on, On::Attacks | On::TappedForMana(_)) || on == On::PlaysLand && self.sentence_had("another");
            let subject = if is_placed { object.located() } else { object.bare() };
            let zone = matches!(on, On::Discards | On::Sacrifices | On::Mills).then_some(Zone::Graveyard);
            let pattern = Pattern { subject, only, ..player_event(on, player.clone()) };
            Some(Happening {
                object: Some((object.clone(), Select::Subject)),
                zone,
                ..Happening::new(pattern, Select::EventPlayer)
            })
        });
        happenings.collect()
    }

    /// "Your second spell each turn", "your third card in a turn".
    fn nth_of_turn(&mut self, kinds: &[On], player: &Filter) -> Option<Happening> {
        let [on @ (On::Casts | On::Draws)] = kinds else { return None };
        self.expect("your|their")?;
        let nths = self.list("or", Self::ordinal)?;
        let described = self.description()?;
        let period = self.pick(&[
            ("each turn", Condition::Always),
            ("in a turn", Condition::Always),
            (
                "during each opponent 's turn",
                Condition::Exists(and([Filter::Opponent, Filter::Status(Status::Active)])),
            ),
            ("during their turn", Condition::Is(Select::EventPlayer, Filter::Status(Status::Active))),
            ("during each of your turns", your_turn()),
        ])?;
        let counted = if *player == Filter::You { Filter::You } else { Filter::Is(Select::EventPlayer) };
        let subject = if *on == On::Draws {
            require(described.filter == Filter::Card).map(|()| Filter::Any)?
        } else {
            described.filter.clone()
        };
        let before = Value::TimesBefore(Box::new(Pattern { player: counted, ..event(*on, subject.clone()) }));
        let only = both([
            either(nths.into_iter().map(|nth| Condition::Compare(before.clone(), Compare::Equal, Value::N(nth - 1)))),
            period,
        ]);
        let pattern = Pattern { subject, only, ..player_event(*on, player.clone()) };
        let object = Participant { described, particular: None, at_least: None };
        Some(Happening { object: Some((object, Select::Subject)), ..Happening::new(pattern, Select::EventPlayer) })
    }

    /// Whom a player attacks (508.3e).
    fn those_attacked(&mut self) -> Option<Filter> {
        let your_planeswalkers = and([ON_BATTLEFIELD, Filter::Type(Type::Planeswalker), controlled_by(Filter::You)]);
        self.pick(&[
            ("you and/or one or more planeswalkers you control", or([Filter::You, your_planeswalkers])),
            ("you", Filter::You),
            ("one or more of your opponents", Filter::Opponent),
            ("one of your opponents", Filter::Opponent),
        ])
    }

    /// "A 4 or higher", "a 1 or 2", "your third die each turn".
    fn result_of_roll(&mut self) -> Option<Condition> {
        if let Some(nth) = self.after("your", |p| p.ordinal().filter(|_| p.eat("die each turn"))) {
            return Some(Condition::Compare(
                Value::TimesBefore(Box::new(player_event(On::Rolls, Filter::You))),
                Compare::Equal,
                Value::N(nth - 1),
            ));
        }
        let results = self.after("a|an", |p| p.list("or", Self::cardinal))?;
        let compare = if results.len() == 1 && self.eat("or higher") { Compare::AtLeast } else { Compare::Equal };
        Some(either(results.into_iter().map(|it| Condition::Compare(Value::EventAmount, compare, Value::N(it)))))
    }

    /// "Exactly two creatures", "creatures with total power 6 or greater".
    fn size_of_attack(&mut self) -> Option<Condition> {
        let attackers = and([your_creature(), Filter::Status(Status::Attacking)]);
        if let Some(number) = self.after("exactly", |p| p.cardinal().filter(|_| p.eat("creatures"))) {
            return Some(Condition::Compare(count(attackers), Compare::Equal, Value::N(number)));
        }
        let (compare, bound) = self.after("creatures with total power", Self::comparison)?;
        Some(Condition::Compare(Value::Stat(Stat::Power, all(attackers)), compare, bound))
    }
}
