//! Adding mana (106), and what it may be spent on.

use crate::build::*;
use crate::parser::Parser;

impl Parser<'_> {
    pub(super) fn add_mana(&mut self) -> Option<Effect> {
        self.eat("an additional");
        let mut production = self.first(&[Self::mana_of_cost, Self::mana_symbols, Self::mana_in_words])?;
        let each = production.amount.clone();
        production.amount = self.for_each(each.clone());
        // The type of the one mana is chosen anew for each thing that is counted.
        production.mixed |= each == ONE && production.amount != ONE && production.palette.has_choice();
        self.x_definition();
        production.restriction = self.after(".", Self::restriction);
        if let Some(rider) = self.attempt(|p| p.mana_rider(production.restriction.is_some())) {
            production.restriction = Some(Restriction::Carries(Box::new(rider), production.restriction.map(Box::new)));
        }
        production.lasts = self.after(". until end of", |p| {
            let last = p.pick(&[("turn", Step::Cleanup), ("combat", Step::EndCombat)]);
            last.filter(|_| p.eat(", you|they don't lose this mana as steps and? phases? end"))
        });
        Some(Effect::AddMana(self.actor(), Box::new(production)))
    }

    fn mana_symbols(&mut self) -> Option<Production> {
        let open = self.eat("an amount of");
        let amount = if open { None } else { self.attempt(Self::number) };
        let mut options = self.list("or", Self::mana)?;
        if self.saw("x", 2) {
            options.extend(self.after("or x", Self::mana));
        }
        let mut palette = Palette::OneOf(options);
        if !open && amount.is_none() && self.source.names_one_thing && self.eat("or one mana of the chosen color") {
            palette = Palette::Either(vec![palette, Palette::Named]);
        }
        let amount = if open { self.after("equal to", Self::value)? } else { amount.unwrap_or(ONE) };
        Some(Production { palette, amount, ..Production::default() })
    }

    fn mana_in_words(&mut self) -> Option<Production> {
        let open = self.eat("an amount of");
        let stated = if open { None } else { Some(self.number()?) };
        self.expect("additional? mana")?;
        if stated == Some(Value::N(2)) && self.eat("of different colors") {
            let symbols: Vec<_> = Color::all().map(ManaType::from).collect();
            let pairs = symbols
                .iter()
                .enumerate()
                .flat_map(|(at, first)| symbols[at + 1..].iter().map(move |second| [*first, *second]));
            let pair = |types: [ManaType; 2]| {
                let mut mana = Mana::NONE;
                types.into_iter().for_each(|kind| mana[kind] += 1);
                mana
            };
            return Some(Production {
                palette: Palette::OneOf(pairs.map(pair).collect()),
                amount: ONE,
                ..Production::default()
            });
        }
        let mixed = self.eat("in any combination of");
        let palette = match mixed {
            true if self.eat("colors") => Palette::default(),
            true => Palette::Types(self.list("and/or", Self::mana_type)?.into_iter().collect()),
            false => self.palette(stated == Some(ONE))?,
        };
        let amount = stated.or_else(|| self.after("equal to", Self::value))?;
        Some(Production { lasts: None, palette, amount, mixed, restriction: None })
    }

    fn palette(&mut self, single: bool) -> Option<Palette> {
        if self.eat("of any one color") {
            if self.context.other_actor {
                self.eat("they choose");
            }
            return Some(Palette::default());
        }
        if self.eat_any(&["of the chosen color", "of that color"]) {
            return self.source.names_one_thing.then_some(Palette::Named);
        }
        if single && self.eat("of any of") {
            return Some(Palette::ColorOf(self.named_object().filter(|_| self.eat("'s colors"))?.settled()?));
        }
        let colors_only = self.says_rather_than("of any color", "of any type").filter(|_| single)?;
        if colors_only && self.context.other_actor && self.eat("they choose") {
            return Some(Palette::default());
        }
        if colors_only && self.eat("in your commander 's color identity") {
            return Some(Palette::CommanderIdentity);
        }
        if !colors_only && self.eat_any(&["that land|permanent produced", "that artifact token? produced"]) {
            return self.refer(|m| m.select == Some(Select::Subject)).map(|_| Palette::Produced);
        }
        if let Some(lands) = self.after("that a|an", |p| p.description()?.located().filter(|_| p.eat("could produce")))
        {
            return Some(Palette::CouldProduce(lands, if colors_only { AnyMana::Color } else { AnyMana::Type }));
        }
        require(colors_only)?;
        Some(self.after("among", |p| p.aside(Self::thing)?.settled()).map_or(Palette::default(), Palette::ColorOf))
    }

    /// "Choose a color of a permanent you control. Add one mana of that color", after its first word.
    pub(super) fn mana_of_a_color_among(&mut self) -> Option<Effect> {
        let objects = self.after("a color of a|an", Self::description)?.located()?;
        self.expect(". add one mana of that color")?;
        let production = Production { palette: Palette::ColorOf(all(objects)), amount: ONE, ..Production::default() };
        Some(Effect::AddMana(self.actor(), Box::new(production)))
    }

    fn restriction(&mut self) -> Option<Restriction> {
        if self.eat_any(&["this mana can't be spent to", "you can't spend this mana to"]) {
            return self.spending().map(Restriction::Never);
        }
        if self.eat("spend this mana only on costs that contain {x}") {
            return Some(Restriction::Only(vec![Spending::CostWithX]));
        }
        self.expect("spend this mana only to")?;
        let uses = self.list("or|and", |p| {
            p.eat("to");
            p.attempt(Self::special_spending).or_else(|| Some(vec![p.spending()?]))
        })?;
        let last = self.after(", or to", Self::spending);
        Some(Restriction::Only(uses.concat().into_iter().chain(last).collect()))
    }

    fn special_spending(&mut self) -> Option<Vec<Spending>> {
        use judgecall_model::SpecialAction::{Foretell, TurnFaceUp, UnlockLeft, UnlockRight};
        let actions: &[_] = self.pick(&[
            ("unlock a? door|doors", &[UnlockLeft, UnlockRight][..]),
            ("turn a? permanent|permanents face up", &[TurnFaceUp]),
            ("foretell a card from your hand", &[Foretell]),
            ("foretell cards", &[Foretell]),
        ])?;
        Some(actions.iter().copied().map(Spending::Special).collect())
    }

    pub fn spending(&mut self) -> Option<Spending> {
        if self.eat("cast your commander") {
            return Some(Spending::Cast(your_commander()));
        }
        if self.eat("cast") {
            let spells = self.participant().filter(|it| it.described.implied == Some(Zone::Stack))?;
            return Some(Spending::Cast(spells.bare()));
        }
        if self.eat("pay a disturb cost") {
            return Some(Spending::Cast(Filter::Paid(Way::Keyword(Keyword::Disturb))));
        }
        require(self.eat_any(&["activate abilities", "activate an ability"]))?;
        let source = self.after("of", Self::participant);
        Some(Spending::Activate(source.map_or(Filter::Any, |source| source.located())))
    }

    fn mana_of_cost(&mut self) -> Option<Production> {
        let object =
            self.after("mana equal to", Self::named_object).filter(|it| it.is_single() && self.eat("'s mana cost"))?;
        Some(Production { palette: Palette::CostOf(object.select), amount: ONE, ..Production::default() })
    }
}
