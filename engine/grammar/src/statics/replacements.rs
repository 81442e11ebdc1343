//! Replacement effects (614): "If ... would ..., ... instead".

use crate::anaphora::Note;
use crate::build::*;
use crate::events::Mood;
use crate::nouns::Noun;
use crate::parser::{Parser, Setting, WorksIn};
use crate::words::Number;

/// The kinds of event that the language can replace.
fn is_replaceable(on: &On) -> bool {
    use On::*;
    matches!(
        on,
        Moves { .. }
            | Damage { .. }
            | GainsLife
            | LosesLife
            | Draws
            | Destroyed
            | TappedForMana(_)
            | CountersPut(_)
            | CreatesTokens
            | LosesGame
            | Untaps
            | DrawsSeveral
            | Performs(KeywordAction::Scry)
            | Begins(_)
            | BeginsTurn
            | BeginsExtraTurn
    )
}

impl Parser<'_> {
    pub fn replacement(&mut self) -> Option<Vec<Continuous>> {
        if let Some(effects) = self.attempt(Self::prevention) {
            return Some(effects);
        }
        if let Some(on) = self.attempt(Self::always_skipped) {
            return Some(vec![replace(on, Replace::Nothing)]);
        }
        if self.eat("each token that would be created under an opponent 's control") {
            self.early_duration();
            self.expect("is created under your control instead")?;
            return Some(vec![replace(
                player_event(On::CreatesTokens, Filter::Opponent),
                Replace::Controller(Select::You),
            )]);
        }
        if self.eat("if a spell or ability an opponent controls causes you to discard this card ,") {
            self.expect("put it onto the battlefield")?;
            let entry = Entry { controller: Some(Select::You), ..self.entry()? };
            self.expect("instead of putting it into your graveyard")?;
            self.found.works_in = WorksIn::Only(Zone::Hand);
            let on = Pattern { other: controlled_by(Filter::Opponent), ..event(On::Discards, THIS) };
            return Some(vec![replace(
                on,
                Replace::GoesTo(Box::new(Destination { entry, ..Zone::Battlefield.into() })),
            )]);
        }
        if let Some(effect) = self.attempt(Self::price_of_entering) {
            return Some(vec![effect]);
        }
        let once = !self.context.is_static() && self.sees("the next time");
        let start = self.notes.len();
        let names_no_source = ["if combat|noncombat? damage would", "the next time combat|noncombat? damage would"]
            .iter()
            .any(|it| self.sees(it));
        let first = self.attempt(Self::first_creation);
        let mut on = first.or_else(|| {
            self.first_after(if once { &["the next time"] } else { &["if", "each time"] }, Self::replaced_event)
        })?;
        let read_event = self.found.read_event;
        self.early_duration();
        if let Some(condition) = self.after("and|while", Self::condition).or_else(|| self.after("during", Self::period))
        {
            on.only = both([on.only, condition]);
        }
        require(is_replaceable(&on.on) && self.eat(","))?;
        require(!once || matches!(on.on, On::Draws | On::Damage { .. } | On::LosesGame | On::Destroyed))?;
        let (duration, targets) = (self.found.duration.take(), self.targets.len());
        let counts_unprevented = self.sees("prevent that damage")
            && self.sentence_has("that many|much")
            && !self.line_has("prevented this way");
        let replacement = self.within(self.context.for_instructions(), |p| p.replacing(on))?;
        let for_all_sources = names_no_source && replacement.then != Effect::Nothing;
        let replacement = Replacement { once, for_all_sources, counts_unprevented, ..replacement };
        (self.found.duration, self.found.read_event) = (duration, read_event);
        let own_event = |note: &&mut Note| matches!(note, Note::Mention(_) | Note::Amount(_));
        self.notes[start..].iter_mut().filter(own_event).for_each(|note| *note = Note::Spent);
        if self.context.is_static()
            && self.found.works_in == WorksIn::Unsaid
            && replacement.on.subject == THIS
            && matches!(replacement.on.on, On::Moves { from, .. } if from.is_empty())
        {
            self.found.works_in = WorksIn::EveryZone;
        }
        // Targets can be chosen only by the ability that sets the effect up.
        require(self.targets.len() == targets || once).map(|()| vec![Continuous::Replace(replacement)])
    }

    /// "If this land would enter, sacrifice an Island instead. If you do, put it onto the battlefield. If you don't, ...".
    fn price_of_entering(&mut self) -> Option<Continuous> {
        require(self.after("if", Self::this)?.select == Select::This && self.eat("would enter the? battlefield? ,"))?;
        let length = self.distance_to("instead")?;
        let price = self.nested(length, Self::body)?.modes.pop().filter(|mode| mode.targets.is_empty())?.effect;
        // Carrying out a part of it must not count as doing it.
        require(!price.contains(&|part| !matches!(part, Effect::Move(..)) && chooses_several(part)))?;
        require(self.after("instead . if you do , put", Self::this)?.select == Select::This)?;
        let otherwise = self.after("onto the battlefield . if you don't , put it", Self::destination)?;
        Some(replace(event(enters(), THIS), Replace::GoesToUnless(price, Box::new(otherwise))))
    }

    /// "An opponent would draw two or more cards", "you would scry a number of cards".
    fn replaced_instruction(&mut self) -> Option<Pattern> {
        let player = self.player_filter().filter(|_| self.eat("would"))?;
        let on = self.pick(&[
            ("draw two or more cards", On::DrawsSeveral),
            ("scry a number of cards", On::Performs(KeywordAction::Scry)),
        ])?;
        require(!self.sentence_has("may") && self.context.is_static())?;
        if player != Filter::You {
            self.mention(Select::EventPlayer, Noun::player(), Number::One);
        }
        self.notes.push(Note::Amount(Value::EventAmount));
        Some(player_event(on, player))
    }

    fn replaced_event(&mut self) -> Option<Pattern> {
        if let Some(permanent) =
            self.attempt(|p| p.participant().filter(|it| it.at_least.is_none() && p.eat("would untap during")))
        {
            let player =
                self.pick(&[("your untap step", Filter::You), ("its controller 's untap step", Filter::Player)])?;
            self.mention(
                permanent.particular.clone().unwrap_or(Select::Subject),
                permanent.described.noun,
                Number::One,
            );
            let player = and([player, Filter::Status(Status::Active)]);
            return Some(Pattern {
                player,
                only: Condition::During(Step::Untap, Step::Untap),
                ..event(On::Untaps, permanent.located())
            });
        }
        if let Some(on) = self.attempt(Self::replaced_instruction) {
            return Some(on);
        }
        if let Some(on) = self.first(&[Self::creation, Self::beginning]) {
            return Some(on);
        }
        if let Some(kind) = self.after("an effect would put one or more", Self::any_counter_kind) {
            let holder = self.after("on", Self::participant)?;
            self.notes.push(Note::Amount(Value::EventAmount));
            // Only counters that an effect puts have an other.
            return Some(Pattern { other: !Filter::Player, ..event(On::CountersPut(kind), holder.located()) });
        }
        if let Some(combat) = self.attempt(|p| p.damage_kind().filter(|_| p.eat("would be dealt to"))) {
            if self.sentence_has("and/or you") {
                return Some(event(On::Damage { combat }, self.damage_parties()?));
            }
            let recipient = self.participant()?;
            self.mention(
                recipient.particular.clone().unwrap_or(Select::Subject),
                recipient.described.noun,
                Number::One,
            );
            self.notes.push(Note::Amount(Value::EventAmount));
            return Some(event(On::Damage { combat }, recipient.located()));
        }
        let tapped =
            |p: &mut Self| p.event(Mood::Actual)?.single().filter(|pattern| matches!(pattern.on, On::TappedForMana(_)));
        let mut pattern = self.first(&[
            |p| p.event(Mood::Would).filter(|event| event.at_least.is_none_or(|least| least == 1))?.single(),
            tapped,
        ])?;
        if pattern.on == On::Draws {
            // The card is not known until it is drawn.
            require(std::mem::take(&mut pattern.subject) == Filter::Card)?;
        }
        (pattern.on != On::CreatesTokens).then_some(pattern)
    }

    /// What happens instead.
    fn replacing(&mut self, on: Pattern) -> Option<Replacement> {
        let mut base = Replacement { on, ..Replacement::default() };
        if base.on.on == On::Destroyed && self.context.setting == Setting::Plain && self.eat("regenerate it") {
            return Some(Replacement { with: Replace::Regenerate, ..base });
        }
        base.optional =
            matches!(base.on.on, On::Damage { .. }) && self.sees("you may prevent|have") && self.eat("you may");
        if matches!(base.on.on, On::Damage { .. })
            && let Some(with) = self.attempt(Self::prevent_that)
        {
            let then = if self.sees(". when damage") {
                self.after_prevention()?
            } else {
                self.first_after(&["and", ".", ","], |p| p.clauses().filter(|_| p.at_sentence_end()))
                    .unwrap_or_default()
            };
            return Some(Replacement { with, then, ..base });
        }
        if matches!(base.on.on, On::Damage { .. })
            && let Some(with) = self.attempt(Self::redirection)
        {
            return Some(Replacement { with, ..base });
        }
        if matches!(base.on.on, On::TappedForMana(_))
            && let Some(kind) = self.after("it produces", |p| {
                p.mana_type()
                    .or_else(|| p.eat("colorless mana").then_some(ManaType::Colorless))
                    .filter(|_| p.sees("instead of any other type") && !p.sentence_has("amount"))
            })
        {
            self.advance(5);
            return Some(Replacement { with: Replace::ProducesType(kind), ..base });
        }
        if base.on.on == enters() && self.eat("it enters under your control instead") {
            return Some(Replacement { with: Replace::Controller(Select::You), ..base });
        }
        require(!base.optional)?;
        let early = self.eat("instead");
        let optional = self.eat("you may");
        let early = early || (optional && self.eat("instead"));
        if let Some(then) = self.attempt(|p| p.skipped_instead(base.on.on)) {
            return Some(Replacement { then, optional, ..base });
        }
        if let Some(with) = self.attempt(|p| {
            let with = p.new_amount(&base.on.on)?;
            p.after("to", |p| {
                p.aside(Self::participant).filter(|it| it.particular.is_some() && it.located() == base.on.subject)
            });
            require(early || p.eat("instead")).map(|()| with)
        }) {
            self.attempt(|p| require(matches!(with, Replace::Produces(_)) && p.eat("of any other type and amount")));
            require(!matches!(with, Replace::Produces(_)) || self.previous_word() == "amount")?;
            return Some(Replacement { with, optional, ..base });
        }
        if base.on.on == On::CreatesTokens {
            let with = self.other_tokens(&base.on).filter(|_| early || self.eat("instead"))?;
            return Some(Replacement { with, optional, ..base });
        }
        let is_move = matches!(base.on.on, On::Moves { .. });
        let (with, then) = match self.attempt(|p| require(is_move).and_then(|()| p.new_destination())) {
            Some(destination) => {
                (Replace::GoesTo(Box::new(destination)), self.after("and", Self::clauses).unwrap_or_default())
            }
            None => (Replace::Nothing, require(!is_move).and_then(|()| self.clauses())?),
        };
        require(early || self.eat("instead"))?;
        if is_move {
            self.eat("of putting it anywhere else");
        }
        let then = if is_move {
            sequence([then].into_iter().chain(self.after(". when you do ,", Self::reflexive)))
        } else if self.sees(". if|put|then")
            && !optional
            && base.on.on != On::LosesGame
            && !self.ahead(1, |p| p.sentence_has("would"))
            && !self.source.is_spell()
        {
            self.advance(1);
            self.rest_of_paragraph_after(then)?
        } else {
            then
        };
        Some(Replacement { with, then, optional, ..base })
    }

    fn new_destination(&mut self) -> Option<Destination> {
        if self.eat("that card is revealed and put") {
            let destination = self.destination().filter(|destination| destination.zone == Zone::Library)?;
            return Some(Destination { revealed: true, ..destination });
        }
        let revealed = self.after("reveal", |p| p.this().filter(|_| p.eat("and")));
        let verb = self.take(|word| ["exile", "put", "return", "shuffle"].into_iter().find(|verb| *verb == word))?;
        require(revealed.is_none() || verb == "shuffle")?;
        require(self.eat_any(&["it", "that card|creature|permanent|spell"]) || self.this().is_some())?;
        match verb {
            "exile" => {
                let counters = self.after("with", Self::entry_counters).unwrap_or_default();
                Some(Destination { entry: Entry { counters, ..Entry::default() }, ..Zone::Exile.into() })
            }
            "shuffle" => require(self.eat("into") && self.owners_zone()? == Zone::Library)
                .map(|()| Destination { revealed: revealed.is_some(), ..in_library(Position::Shuffled) }),
            _ => self.destination().filter(|destination| destination.zone != Zone::Battlefield),
        }
    }

    /// "It deals double that damage", "you gain twice that much life", "that many plus one counters are put on it".
    fn new_amount(&mut self, on: &On) -> Option<Replace> {
        let factor = |p: &mut Self| {
            p.pick(&[("double|twice", 2), ("triple", 3), ("three times", 3)])
                .map(|n| times(Value::N(n), Value::EventAmount))
        };
        let amount = match on {
            On::Damage { .. } => {
                require(self.eat_any(&["it deals", "that source|creature deals"]))?;
                let amount = match factor(self) {
                    Some(amount) => self.expect("that much? damage").map(|()| amount)?,
                    None if self.eat("half that damage") => self.halved(Value::EventAmount).inspect(|_| {
                        self.eat(",");
                    })?,
                    None => {
                        let amount = self.number().filter(|_| self.eat("damage"))?;
                        let more = self
                            .after("plus an amount of damage equal to", Self::value)
                            .or_else(|| self.after("plus x", Self::x));
                        self.plus_or_minus(sum([amount].into_iter().chain(more).collect()))
                    }
                };
                self.eat_any(&[
                    "to that permanent|creature or player",
                    "to that player or permanent",
                    "to that player|creature|permanent",
                ]);
                amount
            }
            On::GainsLife if self.eat("that player gains no life") => Value::N(0),
            On::LosesLife => self.after("they|you lose", Self::number).filter(|_| self.eat("life"))?,
            On::CountersPut(None) if self.eat("you get") => {
                self.number().filter(|_| self.eat("of each of those kinds of counters"))?
            }
            On::GainsLife => self
                .after("you gain", Self::number)
                .filter(|_| self.eat("life"))
                .map(|amount| self.plus_or_minus(amount))?,
            On::CountersPut(_) if self.eat("it puts") => {
                self.number().filter(|_| self.eat("of those counters on that creature|permanent"))?
            }
            On::CountersPut(kind) if self.eat("they? put") => {
                let amount = self.number()?;
                require(self.eat("of each of those kinds of counters") || self.any_counter_kind()? == *kind)?;
                require(self.eat_any(&["on that permanent|creature or player", "on that creature|permanent", "on it"]))
                    .map(|()| amount)?
            }
            On::CountersPut(kind) => {
                let amount = self.number()?;
                require(self.eat("of each of those kinds of counters") || self.any_counter_kind()? == *kind)?;
                let amount = self.plus_or_minus(amount);
                require(self.eat("are put on") && self.eat_any(&["it", "that creature|permanent"])).map(|()| amount)?
            }
            On::CreatesTokens => {
                self.after("it? creates?", Self::number).filter(|_| self.eat("of those tokens are? created?"))?
            }
            On::TappedForMana(_) => {
                self.expect("it produces")?;
                match self.mana() {
                    Some(mana) => return Some(Replace::Produces(mana)),
                    None => factor(self).filter(|_| self.eat("as much of that mana"))?,
                }
            }
            _ => return None,
        };
        Some(Replace::Amount(amount))
    }
}
