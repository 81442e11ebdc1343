//! What players choose that is no object: keywords, colors and kinds of counter, and what then depends on the choice.

use super::anaphora::Note;
use super::build::*;
use super::nouns::Thing;
use super::parser::{Parser, Setting};
use crate::words::{Number, card_type};

impl Parser<'_> {
    /// "Hexproof or indestructible", after "choose".
    pub fn choose_keyword(&mut self) -> Option<Effect> {
        let options = self.list("or", |p| {
            p.keyword_abilities()
                .filter(|all| matches!(all[..], [Ability { kind: AbilityKind::Keyword, .. }]))?
                .pop()?
                .keyword
        })?;
        require(
            options.len() > 1 && self.at_sentence_end() && self.line_has("that ability") && !self.context.other_actor,
        )?;
        let words = options.iter().map(ToString::to_string).collect();
        self.notes.push(Note::Keywords(options));
        Some(Effect::NameOneOf(words, NamedFor::ThisAbility))
    }

    /// "Gain that ability until end of turn", after that choice.
    pub fn gain_chosen_keyword(&mut self, subject: &Thing) -> Option<Effect> {
        self.expect("gain|gains that ability")?;
        let options = self.recall(|note| if let Note::Keywords(all) = note { Some(all.clone()) } else { None })?;
        let (duration, select) = (self.stated_duration()?, subject.clone().settled()?);
        let gain = |it| apply(Continuous::Modify(select.clone(), vec![Change::Grant(keyword(it))]), duration.clone());
        Some(sequence(options.into_iter().map(|it| when(Condition::Named(it.to_string()), gain(it)))))
    }

    /// "A color and a creature type", after "choose".
    pub fn choose_several_names(&mut self) -> Option<Effect> {
        let kinds = self.list("and", |p| p.after("a|an", Self::name_kind))?;
        require(
            self.context.setting == Setting::Entering
                && kinds == [NameKind::Color, NameKind::CreatureType]
                && self.at_sentence_end(),
        )?;
        Some(sequence(kinds.into_iter().map(|kind| Effect::Name(self.actor(), kind, NamedFor::LinkedAbilities))))
    }

    /// Has the actor of the instruction being read name something first.
    pub fn naming_first(&mut self, naming: Effect) -> Option<()> {
        require(!self.context.is_static())?;
        let var = self.new_var()?;
        self.notes.push(Note::Binding(var, Box::new(naming)));
        Some(())
    }

    /// "Protection from artifacts or from the color of your choice", which is chosen as the effect begins.
    pub fn choice_of_protection(&mut self, subject: &Thing) -> Option<Effect> {
        self.expect("gains protection from")?;
        let kind = self.attempt(|p| p.card_types().filter(|_| p.eat("or from")));
        let by = self.pick(&[
            ("the color of your choice", Select::You),
            ("the color of its controller 's choice", controller_of(subject.select.clone())),
        ])?;
        require(subject.is_single() && (kind.is_some() || by != Select::You))?;
        let (duration, select) = (self.stated_duration()?, subject.clone().settled()?);
        let protect = |from| {
            let ability = Ability { keyword: Some(Keyword::Protection), kind: AbilityKind::Protection(from) };
            apply(Continuous::Modify(select.clone(), vec![Change::Grant(ability)]), duration.clone())
        };
        let from_color = sequence([Effect::Name(by, NameKind::Color, NamedFor::ThisAbility), protect(Filter::AsNamed)]);
        Some(match kind {
            Some(kind) => Effect::OneOf(Select::You, vec![protect(kind), from_color]),
            None => from_color,
        })
    }

    /// "An artifact and a land from among the permanents they control". One permanent may be chosen for several.
    pub fn one_of_each_among(&mut self) -> Option<Effect> {
        let among = |p: &mut Self| {
            p.after("from among? the?", |p| p.aside(Self::description))
                .filter(|it| it.implied == Some(Zone::Battlefield))
        };
        let early = among(self);
        let mut kinds =
            self.list("and", |p| p.after("a|an", |p| p.take(card_type)).map(|(kind, _)| Filter::Type(kind)))?;
        if let [kind] = &kinds[..] {
            self.expect("of each basic land type")?;
            kinds = Subtypes::BASIC_LANDS.iter().map(|it| and([kind.clone(), Filter::Subtype(it)])).collect();
        }
        let group = early.or_else(|| among(self))?;
        let (from, noun, pool) = (group.located()?, group.noun, self.new_var()?);
        let choices = kinds
            .into_iter()
            .map(|kind| chosen(self.actor(), and([from.clone(), kind]), Quantity::default()))
            .collect();
        let thing = self.unfound(Select::Union(choices), noun, Number::Many);
        self.notes.push(Note::Pool(pool, noun));
        let pick = self.act("chosen", &thing, None, Effect::Pick)?;
        self.read(self.found.next_var - 1);
        Some(sequence([bind(pool, Effect::Pick(all(from))), pick]))
    }

    /// "Choose any number of tapped creatures they control and pay {2} for each creature chosen this way", after "may".
    pub fn choose_and_pay(&mut self, player: Select) -> Option<Effect> {
        let things = self.after("choose", Self::thing).filter(|it| it.is_choice() && it.number == Number::Many)?;
        let pick = self.act("chosen", &things, None, Effect::Pick)?;
        let cost = self.after("and pay", Self::payment).filter(|_| self.saw("chosen this way", 3))?;
        Some(sequence([each(player.clone(), pick), self.action(Effect::Pay(player, cost))?]))
    }
}
