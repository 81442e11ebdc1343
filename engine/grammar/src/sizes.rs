//! Sentences that set a power or toughness.

use super::build::*;
use super::parser::Parser;

impl Parser<'_> {
    /// "Change its base power to 3", "the base power and toughness of each Ox become equal to this creature's power".
    pub fn new_base_size(&mut self) -> Option<Effect> {
        require(self.sentence_has("base power|toughness"))?;
        let is_order = self.saw("change", 1);
        let stats = |p: &mut Self| p.list("and", |p| p.pick(&[("power", Stat::Power), ("toughness", Stat::Toughness)]));
        let (stats, objects) = match self.after("the base", stats) {
            Some(stats) => {
                (stats, self.after("of", Self::permanents).filter(|it| it.each.is_none() || !self.sentence_has("its"))?)
            }
            None => {
                let object = self.named_object().filter(|it| it.is_single() && self.eat("'s base"))?;
                (stats(self)?, object)
            }
        };
        self.expect(if is_order { "to" } else { "become|becomes" })?;
        let values: Vec<_> = if let Some((power, toughness)) = self.attempt(|p| p.size().filter(|_| stats.len() == 2)) {
            vec![power, toughness]
        } else {
            require(is_order || self.eat("each? equal to"))?;
            match self.attempt(|p| {
                p.aside(Self::named_object).filter(|_| stats.len() == 2 && p.eat("'s power and toughness"))
            }) {
                Some(model) => stats.iter().map(|stat| Value::Stat(*stat, model.select.clone())).collect(),
                None => vec![self.value()?; stats.len()],
            }
        };
        let duration = self.stated_duration().unwrap_or_default();
        let set =
            |(stat, value)| if stat == Stat::Power { Change::SetPower(value) } else { Change::SetToughness(value) };
        self.action(apply(
            Continuous::Modify(objects.settled()?, stats.into_iter().zip(values).map(set).collect()),
            duration,
        ))
    }

    /// "Its power is equal to that creature's power and its toughness is equal to ...", in the sentence after a token.
    pub fn size_given_later(&mut self) -> Option<(Value, Value)> {
        self.next_sentence(|p| {
            p.after("its power is equal to", Self::value).zip(p.after("and its toughness is equal to", Self::value))
        })
    }

    /// 707.2: "It becomes your choice of a 3/3 creature or a 2/2 creature with flying", as it enters.
    pub fn choice_of_forms(&mut self) -> Option<Effect> {
        let forms = self.after("it becomes your choice of", |p| p.list("or", Self::new_kind))?;
        // It keeps the types that it has, as a copy may have more.
        let form = |changes: Vec<Change>| {
            Effect::EnterAs(changes.into_iter().filter(|it| *it != Change::SetTypes(Type::Creature.into())).collect())
        };
        (forms.len() > 1).then(|| Effect::OneOf(Select::You, forms.into_iter().map(form).collect()))
    }
}
