//! Costs that an object gives to other spells, and what it takes off those of special actions.

use crate::build::*;
use crate::parser::Parser;

/// The keywords that are a cost and what comes of paying it, and that change neither the spell's text nor its timing.
const OFFERS: [Keyword; 15] = {
    use Keyword::*;
    [
        Blitz,
        Casualty,
        Conspire,
        Dash,
        Emerge,
        Evoke,
        Freerunning,
        Offspring,
        Prowl,
        Replicate,
        Spectacle,
        Squad,
        Surge,
        Warp,
        WebSlinging,
    ]
};

/// A test of a spell as one of the card that is about to be cast.
fn before_casting(test: &Filter) -> Filter {
    match test {
        Filter::And(all) => and(all.iter().map(before_casting)),
        Filter::Or(all) => or(all.iter().map(before_casting)),
        Filter::Not(inner) => !before_casting(inner),
        Filter::WasCast(zone) => zone.map_or(Filter::Any, Filter::In),
        other => other.clone(),
    }
}

impl Parser<'_> {
    /// The end of "Each sorcery spell you cast has conspire".
    pub(super) fn offered_keyword(&mut self, on: &Pattern) -> Option<Continuous> {
        require(self.context.is_static() && on.player == Filter::You)?;
        let gains = self.says_rather_than("gain", "has|have")?;
        let abilities = self.keyword_abilities().filter(|_| !gains || self.eat("as you cast them"))?;
        require(OFFERS.contains(&abilities.first()?.keyword?))?;
        let timing = (on.only != Condition::Always).then(|| such_that(on.only.clone()));
        let spells = and([before_casting(&on.subject)].into_iter().chain(timing));
        Some(Continuous::Rule(Rule::SpellsOffer(spells, abilities)))
    }

    /// "As an additional cost to cast red spells, you may pay 2 life", with the sentences that say what that takes off.
    pub(super) fn offered_discount(&mut self) -> Option<Vec<Continuous>> {
        let spells = self.after("as an additional cost to cast", Self::description).filter(|it| it.noun.spell)?;
        let life = self.after(", you may pay", Self::life_amount).filter(|_| self.context.is_static())?;
        let symbol = self.after(". those spells cost", Self::mana_cost)?;
        self.expect("less to cast if you paid life this way . this effect reduces only the amount of")?;
        require(symbol.generic == 0 && symbol.colors() == self.color()?.into() && self.eat("mana you pay"))?;
        let offer = plain(offered(CastingKind::Optional, vec![CostPart::Life(life), CostPart::Less(symbol)]));
        Some(vec![Continuous::Rule(Rule::SpellsOffer(spells.filter, vec![offer]))])
    }

    /// "Plotting cards from your hand costs {2} less".
    pub(super) fn special_cost_change(&mut self) -> Option<Vec<Continuous>> {
        use judgecall_model::SpecialAction::{Foretell, Plot, UnlockLeft, UnlockRight};
        let actions: &[_] = self.pick(&[
            ("foretelling cards from your hand costs", &[Foretell][..]),
            ("plotting cards from your hand costs", &[Plot]),
            ("unlock costs you pay cost", &[UnlockLeft, UnlockRight]),
        ])?;
        let less = self.mana_cost().filter(|mana| *mana == ManaCost::generic(mana.generic) && self.eat("less"))?;
        let less = less.generic.try_into().ok()?;
        let at_any_time = (actions == [Foretell] && self.eat("and can be done on any player 's turn"))
            .then(|| Rule::AsThoughFlash(player_event(On::Performs(KeywordAction::Foretell), Filter::You)));
        let rules = actions.iter().map(|&action| Rule::SpecialCostsLess(Filter::You, action, less));
        Some(rules.chain(at_any_time).map(Continuous::Rule).collect())
    }

    /// "You may pay {0} rather than pay the equip cost of the first equip ability you activate each turn".
    pub(super) fn waived_cost(&mut self) -> Option<Vec<Continuous>> {
        require(self.context.is_static() && self.eat("you may pay {0} rather than pay the?"))?;
        let keyword = self.keyword_name().filter(|it| matches!(it, Keyword::Cycling | Keyword::Equip))?;
        let mut on = Pattern {
            other: Filter::Ability(AbilityClass::Keyword(keyword)),
            ..player_event(On::Activates, Filter::You)
        };
        if !self.eat("costs") {
            let first = if keyword == Keyword::Equip { "equip ability you activate" } else { "card you cycle" };
            require(self.eat("cost of the first") && self.eat(first))?;
            let period = self.pick(&[("each turn", Condition::Always), ("during each of your turns", your_turn())])?;
            on.only = both([!happened(on.clone()), period]);
        }
        Some(vec![Continuous::Rule(Rule::MayPayNothing(on))])
    }

    /// "Artifact cards and red creature cards in your hand have warp {2}{R}".
    pub(super) fn offered_in_hand(&mut self) -> Option<Vec<Continuous>> {
        let length = self.distance_to("in your hand have")?;
        let kinds =
            self.nested(length, |p| p.list("and", |p| p.description().filter(|it| it.noun.card && !it.placed)))?;
        self.expect("in your hand")?;
        let cards = and([cards_in(Zone::Hand, Filter::You), or(kinds.into_iter().map(|kind| kind.filter))]);
        self.offered_keyword(&Pattern { player: Filter::You, ..event(On::Casts, cards) }).map(|offer| vec![offer])
    }
}
