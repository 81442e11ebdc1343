//! The mana that an effect adds.

use judgecall_model::{ManaTypes, Word};

use super::english::{Person, Phrase, list, spaced, when};
use super::nouns::{Article, Sort};
use super::referents::{Outcome, Parties, Reader};
use crate::{AnyMana, Palette, Production, Restriction, Rider, Spending};

impl Reader<'_> {
    pub fn production(&mut self, production: &Production) -> String {
        let Production { palette, amount, mixed, restriction, lasts } = production;
        let (one, count) = (self.palette(palette), self.multiplied(amount));
        let (one, count) = match self.constant(amount) {
            Some(count @ 2..=9) if !palette.has_choice() && one.starts_with('{') => {
                (one.repeat(count.unsigned_abs() as usize), String::new())
            }
            _ => (one, count),
        };
        let has_choice = !count.is_empty() && palette.has_choice();
        let mixing = when(has_choice, if *mixed { "(in any combination)" } else { "(all the same)" });
        let restriction = restriction.as_ref().map(|it| format!("({})", self.restriction(it)));
        let lasts = lasts.map(|step| format!("(kept through the {})", step.name()));
        spaced([&one, &count, mixing, &restriction.unwrap_or_default(), &lasts.unwrap_or_default()])
    }

    fn palette(&mut self, palette: &Palette) -> String {
        match palette {
            Palette::OneOf(all) => list(all, "or"),
            Palette::Types(types) if *types == ManaTypes::COLORS => "one mana of any color".into(),
            Palette::Types(types) => list(types.iter().map(|kind| format!("{{{kind}}}")), "or"),
            Palette::Named => format!("one mana of {}", self.named("color")),
            Palette::ColorOf(things) => format!("one mana of a color of {}", self.things_as(things, Article::A)),
            Palette::EachColorOf(things) => {
                format!("one mana of each color among {}", self.things_as(things, Article::All))
            }
            Palette::CouldProduce(sources, any) => {
                let any = match any {
                    AnyMana::Color => "color",
                    AnyMana::Type => "type",
                };
                format!(
                    "one mana of any {any} that {} could produce",
                    self.described(sources, Sort::Permanent, Article::A)
                )
            }
            Palette::CostOf(things) => format!("mana equal to {}", self.things(things).owning("mana cost")),
            Palette::Produced => "one mana of a type that was produced".into(),
            Palette::CommanderIdentity => {
                format!("one mana in the color identity of {}", self.actor().owning("commander"))
            }
            Palette::Either(all) => list(all.iter().map(|palette| self.palette(palette)), "or"),
        }
    }

    fn restriction(&mut self, restriction: &Restriction) -> String {
        match restriction {
            Restriction::Only(uses) => {
                format!("spend it only to {}", list(uses.iter().map(|it| self.spending(it)), "or to"))
            }
            Restriction::Never(spending) => format!("it can't be spent to {}", self.spending(spending)),
            Restriction::Carries(rider, None) => self.rider("spent on", Sort::Spell, rider),
            Restriction::Carries(rider, Some(limit)) => {
                format!("{}; {}", self.restriction(limit), self.rider("spent on", Sort::Spell, rider))
            }
        }
    }

    pub fn rider(&mut self, how: &str, sort: Sort, rider: &Rider) -> String {
        let Rider { spell, effect } = rider;
        let spell = self.described(spell, sort, Article::A);
        let noun = if spell.head == "card" { "card" } else { "spell" };
        let that_spell = Phrase::new(format!("that {noun}"), Person::One, noun);
        self.bind(0, Outcome::same_as(that_spell.clone()));
        let parties = Parties { subject: Some(that_spell), ..Parties::default() };
        format!("if it is {how} {spell}, {}", self.with_parties(parties, |reader| reader.effect(effect)).instruction())
    }

    pub fn spending(&mut self, spending: &Spending) -> String {
        match spending {
            Spending::Cast(spell) => format!("cast {}", self.described(spell, Sort::Spell, Article::A)),
            Spending::Activate(source) => {
                format!("activate an ability of {}", self.described(source, Sort::Source, Article::A))
            }
            Spending::Special(action) => format!("take the action \"{action}\""),
            Spending::CostWithX => "pay a cost with {X}".into(),
        }
    }
}
