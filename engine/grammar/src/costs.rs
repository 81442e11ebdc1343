//! Costs: of activated abilities, of keywords, and what "pay" and "unless" ask for.

use super::anaphora::{Note, Outcome};
use super::build::*;
use super::lexer::Token;
use super::parser::{Parser, Setting, SourceOfX, VerbForm};
use super::words::cardinal;
use crate::tidy::core_of;

/// The instruction without its bindings, if the language allows it in a cost.
fn as_payment(effect: Effect) -> Option<Cost> {
    use Effect::*;
    match effect {
        Let(_, inner) if matches!(*inner, Pick(_)) => Some(Cost::new()),
        Let(_, inner) => as_payment(*inner),
        Sequence(parts) | Together(parts) => {
            Some(parts.into_iter().map(as_payment).collect::<Option<Vec<_>>>()?.concat())
        }
        // A part of a cost is checked and paid as one choice.
        Move(Select::Chosen(choice), _) if choice.per_owner => None,
        Discard(Select::Union(parts)) => Some(parts.into_iter().map(|part| CostPart::Do(Discard(part))).collect()),
        Sacrifice(Select::Union(parts)) => Some(parts.into_iter().map(|part| CostPart::Do(Sacrifice(part))).collect()),
        Sacrifice(_)
        | Discard(_)
        | Move(..)
        | Tap(_)
        | Untap(_)
        | Reveal(_)
        | Mill(..)
        | PutCounters(..)
        | RemoveCounters(..)
        | RemoveCountersAmong(..)
        | Unattach(_)
        | Draw(..) => Some(vec![CostPart::Do(effect)]),
        _ => None,
    }
}

/// Whether a player announces X for this cost (107.3a).
pub fn announces_x(cost: &[Token]) -> bool {
    cost.iter().any(|token| token.word == "x" || token.word.contains("{x}"))
}

impl Parser<'_> {
    /// Parts with commas between them. Later text can refer to what was paid.
    pub fn cost(&mut self) -> Option<Cost> {
        let start = self.notes.len();
        let mut cost = self.cost_part()?;
        while let Some(part) = self.first(&[|p| p.after(",? and", Self::cost_part), |p| p.after(",", Self::cost_part)])
        {
            cost.extend(part);
        }
        let is_list = self.sees(", or");
        if let Some(other) = self.after(",? or", Self::cost_part) {
            cost = match &cost[..] {
                // In "{3}, {T} or {R}, {T}", only the mana differs.
                [mana, CostPart::Tap] if self.eat(", {t}") => {
                    vec![CostPart::OneOf(vec![vec![mana.clone()], other]), CostPart::Tap]
                }
                all if all.len() == 1 || is_list && !self.sentence_had("and") => {
                    vec![CostPart::OneOf(all.iter().map(|part| vec![part.clone()]).chain([other]).collect())]
                }
                _ => return None,
            };
        }
        self.note_payment(start);
        // What a mana ability makes has to be known before its cost is paid.
        if let Some(CostPart::Do(Effect::RemoveCounters(Select::This, kind, None))) = cost.last()
            && self.sees(":")
            && !self.line_has("add")
        {
            self.notes.extend([Note::Amount(Value::EventAmount), Note::RemovedAll(*kind)]);
        }
        self.notes.extend((self.found.x == SourceOfX::CountersRemoved).then_some(Note::Amount(Value::X)));
        self.cursor.clause += 1;
        Some(cost)
    }

    /// Variables are not filled while a cost is paid, so what the cost took is named as [`Select::Paid`].
    fn note_payment(&mut self, start: usize) {
        let takes_objects = |note: &&Note| matches!(note, Note::Outcome(outcome) if outcome.noun.object);
        let only_one = self.notes[start..].iter().filter(takes_objects).count() == 1;
        for note in &mut self.notes[start..] {
            match note {
                Note::Outcome(Outcome { select, noun, .. }) if only_one && noun.object => *select = Select::Paid,
                Note::Mention(mention) if matches!(mention.select, Some(Select::This | Select::Host)) => {}
                Note::Mention(mention) => (mention.select, mention.oblique) = (only_one.then_some(Select::Paid), true),
                _ => *note = Note::Spent,
            }
        }
    }

    fn cost_part(&mut self) -> Option<Cost> {
        if let Some(symbol) = self.pick(&[("{t}", CostPart::Tap), ("{q}", CostPart::Untap)]) {
            return Some(vec![symbol]);
        }
        if self.eat(if self.context.verbs == VerbForm::Gerund { "paying" } else { "pay|pays" })
            || self.word().starts_with('{')
        {
            return self.payment();
        }
        if self.eat_any(&["an opponent gains", "have an opponent gain"]) {
            let (life, (var, opponent)) = (self.amount_of("life")?, self.variable()?);
            self.found.used &= !(1 << var);
            let able = and([Filter::Opponent, such_that(Condition::Allowed(On::GainsLife, Select::Candidate))]);
            let pick = bind(var, Effect::Pick(chosen(Select::You, able, Quantity::default())));
            return Some(vec![CostPart::Do(sequence([pick, Effect::GainLife(opponent, life)]))]);
        }
        if self.eat("have each other player gain") {
            let others = all(and([Filter::Player, !Filter::You]));
            return Some(vec![CostPart::Do(Effect::GainLife(others, self.amount_of("life")?))]);
        }
        if self.verb("waterbend").is_some() {
            return self.mana_cost().filter(|mana| mana.pips.is_empty()).map(|mana| vec![CostPart::Waterbend(mana)]);
        }
        if self.eat("forage") || self.verb("forage").is_some() {
            // 701.61a
            let cards =
                chosen(self.actor(), cards_in(Zone::Graveyard, is(self.actor())), Quantity::Exactly(Value::N(3)));
            let food = chosen(
                self.actor(),
                and([ON_BATTLEFIELD, Filter::Subtype(Subtype::parse("Food")?)]),
                Quantity::default(),
            );
            let sides = [move_to(cards, Zone::Exile), Effect::Sacrifice(food)].map(|side| vec![CostPart::Do(side)]);
            return Some(vec![CostPart::OneOf(sides.into())]);
        }
        if self.eat("exert") {
            require(self.this()?.select == Select::This)?;
            return Some(exertion().into_iter().map(CostPart::Do).collect());
        }
        let (used, targets) = (std::mem::take(&mut self.found.used), self.targets.len());
        let effect = self.imperative()?;
        require(self.found.used == 0 && self.targets.len() == targets)?;
        self.found.used = used;
        // Only an upkeep is paid by gaining something, where no search for a payment has to foresee it.
        if self.sentence_had("cumulative")
            && let [deed @ (Effect::AddMana(..) | Effect::Flip)] = core_of(&effect)[..]
        {
            return Some(vec![CostPart::Do(deed.clone())]);
        }
        as_payment(effect)
    }

    /// What follows "pay": mana, life or energy.
    pub fn payment(&mut self) -> Option<Cost> {
        let parts = self.list("and", |p| {
            if let Some(energy) = p.first(&[
                Self::energy,
                |p| p.number().filter(|_| p.eat("{e}")),
                |p| p.after("an amount of {e} equal to", Self::value),
            ]) {
                return Some(CostPart::Do(Effect::RemoveCounters(p.actor(), Counter::parse("energy"), Some(energy))));
            }
            if let Some(mana) = p.mana_cost() {
                let defined = p.notes.iter().any(|note| matches!(note, Note::X(..)));
                let announced = p.context.setting == Setting::AbilityResolving
                    && matches!(p.found.x, SourceOfX::Announced | SourceOfX::CountersRemoved);
                if mana.x > 0
                    && (defined
                        || announced
                        || p.source.has_x && p.source.is_spell() && p.context.setting != Setting::AbilityResolving)
                {
                    require(mana.x == 1 && mana.mana_value() == 0)?;
                    return Some(CostPart::DefinedX(p.x()?));
                }
                if mana.x > 0 && !p.found.has_x() {
                    p.found.x = SourceOfX::Payment;
                }
                return Some(match p.for_each(ONE) {
                    Value::N(1) => CostPart::Mana(mana),
                    times => CostPart::ManaTimes(mana, times),
                });
            }
            if let Some(object) = p.attempt(|p| {
                let object = if p.eat("its") { p.it() } else { p.named_object().filter(|_| p.eat("'s")) };
                object.filter(|it| it.is_single() && p.eat("mana cost"))
            }) {
                let is_own = object.select == Select::This;
                require(!is_own || !p.source.is_spell())?;
                let whole = if is_own { CostPart::OwnManaCost } else { CostPart::ManaCostOf(object.select) };
                let parts: Cost = [whole].into_iter().chain(p.attempt(Self::reduction)).collect();
                return Some(CostPart::Times(ONE, parts));
            }
            if p.source.is_spell() && p.eat("twice {x}") {
                return Some(CostPart::DefinedX(times(Value::N(2), p.x()?)));
            }
            if let Some(amount) = p.after("mana equal to", Self::value) {
                return Some(CostPart::ManaTimes(ManaCost::generic(1), amount));
            }
            p.life_amount().map(CostPart::Life)
        })?;
        if let Some(mana) = self.after("plus an additional", |p| p.mana_cost().filter(|mana| mana.x == 0)) {
            return Some([parts, vec![CostPart::ManaTimes(mana, self.after("for each", Self::counted)?)]].concat());
        }
        let life = self
            .after("or", |p| p.cardinal().filter(|_| p.eat("life")))
            .map(|life| vec![CostPart::Life(Value::N(life))]);
        Some(match life {
            Some(life) => vec![CostPart::OneOf(vec![parts, life])],
            None => parts,
        })
    }

    /// "Reduced by {2}", after a mana cost.
    pub fn reduction(&mut self) -> Option<CostPart> {
        self.after("reduced by", Self::mana_cost)
            .filter(|mana| *mana == ManaCost::generic(mana.generic))
            .map(CostPart::Less)
    }

    /// "+1", "[−3]" or "0".
    pub fn loyalty_cost(&mut self) -> Option<Cost> {
        let bracket = self.eat("[");
        let change = self.take(|word| match word.split_at_checked(1)? {
            ("0", "") => Some(Value::N(0)),
            ("-", "x") => Some(Value::Product(vec![Value::N(-1), Value::X])),
            ("+", digits) => cardinal(digits).map(Value::N),
            ("-", digits) => cardinal(digits).map(|loss| Value::N(-loss)),
            _ => None,
        })?;
        self.found.x = SourceOfX::announced_if(!matches!(change, Value::N(_)));
        require(!bracket || self.eat("]")).map(|()| vec![CostPart::Loyalty(change)])
    }

    /// "Pay any amount of {E}", "pay one or more {E}": the player picks an X, which is then "that much".
    pub fn open_payment(&mut self, player: Select) -> Option<Effect> {
        require(!self.found.has_x() && !self.context.several_actors && self.x().is_none())?;
        if let Some(mana) = self.after("pay", |p| p.mana_cost().filter(|it| it.x == 0 && p.eat("any number of times")))
        {
            self.notes.push(Note::Amount(Value::X));
            return Some(Effect::Pay(player, vec![CostPart::ManaTimes(mana, Value::X)]));
        }
        let may_be_none = self.says_rather_than("pay any amount of", "pay one or more")?;
        let energy = CostPart::Do(Effect::RemoveCounters(self.actor(), Counter::parse("energy"), Some(Value::X)));
        let part = self.pick(&[("{e}", energy), ("life", CostPart::Life(Value::X))])?;
        let paid = Outcome { how: "paid", select: Select::This, noun: Default::default() };
        self.notes.extend([Note::Amount(Value::X), Note::Outcome(paid)]);
        let is_enough = (!may_be_none).then(|| when(at_least(Value::X, 1), Effect::Compute(ONE)));
        Some(sequence([Effect::Pay(player, vec![part])].into_iter().chain(is_enough)))
    }
}

/// 701.43a: what exerting this permanent does.
pub fn exertion() -> [Effect; 2] {
    let stays_tapped = forbid(Pattern { player: Filter::You, ..event(On::UntapsInUntapStep, THIS) });
    [
        apply(stays_tapped, Duration::NextUntapStep(Select::You)),
        Effect::Performed(KeywordAction::Exert, Some(Select::This)),
    ]
}
