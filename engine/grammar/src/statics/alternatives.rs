//! Other ways to pay for spells that are not the card itself (118.9).

use crate::build::*;
use crate::nouns::{Description, Noun};
use crate::parser::{Context, Parser, VerbForm};
use crate::words::Number;

impl Parser<'_> {
    /// "You may pay {0} rather than pay the mana cost for Zombie spells you cast".
    pub(super) fn alternative_cost(&mut self) -> Option<Vec<Continuous>> {
        require(self.context.is_static())?;
        if let Some(kind) = self.after("for each", Self::mana_type) {
            self.expect("in a cost , you may pay 2 life rather than pay that mana")?;
            return Some(vec![Continuous::Rule(Rule::PaysLifeFor(Filter::You, kind))]);
        }
        let offer = if let Some(spell) = self.after("rather than pay the mana cost for a|an", Self::kind_of_spell) {
            self.expect(", its controller may")?;
            let cost = self.rest_of_sentence(|p| p.cost_of_spell(VerbForm::Bare))?;
            AlternativeCost { who: Filter::Player, what: spell.filter, cost, once_each_turn: false }
        } else {
            let once_each_turn = self.eat("once each turn ,");
            let cost = self.after("you may", |p| p.cost_before("rather", VerbForm::Bare))?;
            self.expect("rather than pay the mana cost for a|an?")?;
            let mut spell = self.kind_of_spell().filter(|_| self.eat("you cast"))?;
            let origin = self.after("from", Self::zone).map(|(zone, owner)| cards_in(zone, owner));
            self.within(Context { playing: true, ..self.context }, |p| p.qualifiers(&mut spell));
            AlternativeCost {
                who: Filter::You,
                what: and(origin.into_iter().chain([spell.filter])),
                cost,
                once_each_turn,
            }
        };
        Some(vec![Continuous::Rule(Rule::Alternative(offer))])
    }

    fn kind_of_spell(&mut self) -> Option<Description> {
        self.description().filter(|kind| kind.implied == Some(Zone::Stack))
    }

    /// A cost for a spell, which "it" and "that spell" mean.
    fn cost_of_spell(&mut self, verbs: VerbForm) -> Option<Cost> {
        self.context = Context { verbs, playing: true, ..self.context };
        self.mention(Select::This, Noun::card(Zone::Stack), Number::One);
        self.cost().filter(|_| !self.found.has_x() && !self.found.named_this)
    }

    /// The same, for all that is left of the sentence before a word.
    fn cost_before(&mut self, word: &str, verbs: VerbForm) -> Option<Cost> {
        let length = self.rest().iter().take_while(|token| token.word != ".").position(|token| token.word == word)?;
        self.nested(length, |p| p.cost_of_spell(verbs))
    }

    /// What a permission or an offer has a spell cast for, if it says: "without paying its mana cost", "by discarding a
    /// card rather than paying its mana cost", "If you cast a spell this way, pay 3 life rather than pay its mana cost".
    pub fn stated_cost(&mut self) -> Option<Cost> {
        self.first(&[
            |p| p.expect("without paying its|their mana cost|costs").map(|()| Cost::new()),
            |p| {
                let cost = p.after("by", |p| p.cost_before("rather", VerbForm::Gerund))?;
                p.expect("rather than paying its|their mana cost|costs").map(|()| cost)
            },
            |p| {
                let length = p.rest().iter().position(|token| token.word == "addition")?.checked_sub(2)?;
                let cost = p.after("by", |p| p.nested(length, |p| p.cost_of_spell(VerbForm::Gerund)))?;
                p.expect("in addition to paying? its|their other costs")?;
                Some([CostPart::OwnManaCost].into_iter().chain(cost).collect())
            },
            |p| {
                let cost =
                    p.after(". if you cast a spell this way , you?", |p| p.cost_before("rather", VerbForm::Bare))?;
                p.expect("rather than pay|paying its mana cost").map(|()| cost)
            },
        ])
    }
}
