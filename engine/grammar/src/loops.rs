//! Sentences that begin with "for each".

use super::anaphora::Note;
use super::build::*;
use super::nouns::{Determiner, Noun};
use super::parser::Parser;
use super::tidy::core_of;
use super::words::Number;

/// Multiplies the amount of an instruction that "for each" makes one event, such as creating tokens.
pub fn multiply(effect: &mut Effect, factor: &Value) -> Option<()> {
    match effect {
        Effect::Let(_, inner) => multiply(inner, factor),
        Effect::PutCounters(Select::Chosen(_), ..) => None,
        Effect::Create(amount, _)
        | Effect::PutCounters(_, _, amount)
        | Effect::GainLife(_, amount)
        | Effect::LoseLife(_, amount) => {
            *amount = times(amount.clone(), factor.clone());
            Some(())
        }
        _ => None,
    }
}

/// Instructions that only deal damage or change life totals, with each amount multiplied so that it is one event.
fn life_changes_times(effect: &Effect, factor: &Value) -> Option<Effect> {
    let scaled = |inner: &Effect| life_changes_times(inner, factor);
    Some(match effect {
        Effect::Let(var, inner) => bind(*var, scaled(inner)?),
        Effect::Each(players, inner) => each(players.clone(), scaled(inner)?),
        Effect::Sequence(parts) => Effect::Sequence(parts.iter().map(scaled).collect::<Option<_>>()?),
        Effect::GainLife(who, amount) => Effect::GainLife(who.clone(), times(amount.clone(), factor.clone())),
        Effect::LoseLife(who, amount) => Effect::LoseLife(who.clone(), times(amount.clone(), factor.clone())),
        Effect::Damage {
            source,
            to: to @ (Select::All(_) | Select::You | Select::Target(_)),
            amount: amount @ Value::N(_),
        } => Effect::Damage { source: source.clone(), to: to.clone(), amount: times(amount.clone(), factor.clone()) },
        _ => return None,
    })
}

impl Parser<'_> {
    /// "For each creature you control, ...".
    pub fn for_each_clause(&mut self) -> Option<Effect> {
        self.expect("for each")?;
        if let Some(objects) =
            self.after("color among", |p| p.aside(Self::thing).filter(|_| p.eat(", add one mana of that color")))
        {
            let production =
                Production { palette: Palette::EachColorOf(objects.settled()?), amount: ONE, ..Production::default() };
            return Some(Effect::AddMana(self.actor(), Box::new(production)));
        }
        let (targets, start) = (self.targets.len(), self.notes.len());
        let group = self.first(&[
            |p| {
                let group = p.after("of", Self::named_object).filter(|_| p.sees(","))?;
                let (noun, things) = (group.noun, group.settled()?);
                let have_left = noun.permanent && noun.zone != Some(Zone::Battlefield) && p.previous_word() != "cards";
                Some((noun, if have_left { Select::Formerly(Box::new(things)) } else { things }))
            },
            |p| {
                require(!p.sees("card drawn this way"))?;
                let described = p.first(&[Self::player_description, |p| p.other_description(Determiner::Each)])?;
                p.sees(",").then_some((described.noun, all(described.located()?)))
            },
        ]);
        let Some((noun, group)) = group else {
            let times = self.counted().filter(|_| self.eat(","))?;
            let mut effect = self.clauses().filter(|_| self.targets.len() == targets)?;
            let is_one_event = multiply(&mut effect, &times).is_some();
            if let (true, Some(Note::Mention(made))) =
                (is_one_event, self.notes.iter_mut().rfind(|note| matches!(note, Note::Mention(_))))
                && made.noun.token
            {
                made.number = Number::Either;
            }
            return Some(match core_of(&effect)[..] {
                _ if is_one_event => effect,
                [Effect::Move(Select::Chosen(_), to)] if to.zone == Zone::Exile => {
                    Effect::Together(vec![Effect::Repeat(times, Box::new(effect))])
                }
                [Effect::Discard(_)] => Effect::Together(vec![Effect::Repeat(times, Box::new(effect))]),
                _ => Effect::Repeat(times, Box::new(effect)),
            });
        };
        self.expect(",")?;
        self.for_each_of(noun, group, start)
    }

    /// The clauses that are carried out for each of a group, whose notes begin at `start`.
    pub fn for_each_of(&mut self, noun: Noun, group: Select, start: usize) -> Option<Effect> {
        let (var, targets) = (self.each_var()?, self.targets.len());
        self.cursor.clause += 1;
        self.mention(Select::Var(var), noun, Number::One);
        let effect = self.clauses().filter(|_| self.targets.len() == targets)?;
        let is_flip = matches!(core_of(&effect)[..], [Effect::Flip])
            && self.sees(". if you win|lose the flip ,")
            && self.eat(".");
        let effect = if is_flip {
            self.rest_of_paragraph_after(effect).filter(|_| self.targets.len() == targets)?
        } else {
            effect
        };
        let single = core_of(&effect).len() == 1;
        let made = self
            .mentions()
            .next()
            .map(|(_, mention)| mention.noun)
            .filter(|_| matches!(core_of(&effect)[..], [Effect::Create(..)]));
        let only_chooses = core_of(&effect).is_empty() && self.sentence_had("choose");
        let picked = self.mentions().next().map(|(_, mention)| mention.noun).filter(|_| only_chooses);
        self.forget_since(start);
        // "Those cards" would be what all of the passes found, which has no name.
        for note in &mut self.notes[start..] {
            if let Note::Mention(mention) = note
                && mention.select.is_none()
                && mention.noun.card
            {
                mention.number = Number::Either;
            }
        }
        if matches!(group, Select::All(_))
            && !self.is_read(var)
            && let Some(at_once) = life_changes_times(&effect, &Value::Count(group.clone()))
        {
            return Some(at_once);
        }
        let effect = Effect::ForEach(var, group, Box::new(effect));
        let effect = if single { Effect::Together(vec![effect]) } else { effect };
        if let Some(noun) = picked {
            let (all_picked, effect) = self.record("chosen", noun, effect)?;
            self.cursor.clause += 1;
            self.mention(Select::Var(all_picked), noun, Number::Many);
            return Some(effect);
        }
        let Some(noun) = made else { return Some(effect) };
        let (tokens, effect) = self.record("created", noun, effect)?;
        self.cursor.clause += 1;
        self.mention(Select::Var(tokens), Noun { token: true, ..noun }, Number::Many);
        Some(effect)
    }

    /// "For each opponent, destroy up to one target creature that player controls": targets with different controllers.
    pub fn target_for_each_player(&mut self) -> Option<Effect> {
        let (players, count) = self.pick(&[
            ("for each opponent ,", (Filter::Opponent, Quantity::UpTo(ONE))),
            ("for each player ,", (Filter::Player, Quantity::UpTo(ONE))),
            ("for any number of opponents ,", (Filter::Opponent, Quantity::default())),
        ])?;
        let (known, start) = (self.targets.len(), self.notes.len());
        self.cursor.clause += 1;
        self.mention(all(players), Noun::player(), Number::One);
        let length = self.rest().iter().take_while(|token| token.word != ".").count();
        let is_theirs =
            self.sentence_has("that player|opponent controls") || self.sentence_has("that player 's graveyard");
        let is_of_each = self.rest()[..length].windows(2).any(|pair| {
            matches!(&*pair[0].word, "their" | "they" | "its") && !matches!(&*pair[1].word, "mana" | "owner")
        });
        let effect = self.clause().filter(|_| is_theirs && !is_of_each)?;
        let noun = self.mentions().find(|(_, m)| m.select == Some(Select::Target(known as u8)))?.1.noun;
        let (takes_control, goads) = (self.sentence_had("control"), self.sentence_had("goad"));
        let [target] = &mut self.targets[known..] else { return None };
        let on_all = matches!(
            core_of(&effect)[..],
            [Effect::Destroy(..)
                | Effect::Move(..)
                | Effect::ExileUntilThisLeaves(_)
                | Effect::Tap(_)
                | Effect::Play(_)]
                | []
        ) || goads
            || takes_control && matches!(core_of(&effect)[..], [Effect::Apply(..)]);
        require(on_all && (target.count == count || target.count == Quantity::default()))?;
        let whose = if target.count == count { Whose::EachPlayer } else { Whose::EveryPlayer };
        (target.count, target.whose) = (Quantity::AtLeast(Value::N(0)), Some(whose));
        self.forget_since(start);
        if matches!(core_of(&effect)[..], [] | [Effect::Tap(_)]) || takes_control || goads {
            self.cursor.clause += 1;
            self.mention(Select::Target(known as u8), noun, Number::Many);
        }
        Some(effect)
    }
}
