//! Replacement and prevention effects.

use super::english::{spaced, when};
use super::nouns::Article;
use super::referents::Reader;
use crate::{Condition, Effect, Filter, On, Replace, Replacement};

impl Reader<'_> {
    pub fn replacement(&mut self, replacement: &Replacement) -> String {
        let Replacement { on, with, optional, once, then, for_all_sources, reads_amount: _, counts_unprevented } =
            replacement;
        if let (Replace::Entering(Effect::Enter(entry)), false, false, Effect::Nothing, Condition::Always) =
            (with, optional, once, then, &on.only)
        {
            let (event, parties) = self.event_and_parties(on, Article::Each);
            return event.followed_by(self.with_parties(parties, |reader| reader.entry(entry))).statement();
        }
        // Damage to anything needs no mention of what it is dealt to.
        let is_to_anything = matches!(on.on, On::Damage { .. }) && on.subject == Filter::Any;
        let (event, parties) =
            self.event_with(on, [if is_to_anything { Article::Each } else { Article::A }, Article::A]);
        let (conjunction, event) = match with {
            Replace::Entering(_) => ("as", event.statement()),
            _ if *for_all_sources => ("if, from however many sources at once,", event.modal("would")),
            _ => ("if", event.modal("would")),
        };
        let instead = self.with_parties(parties, |reader| match (reader.modification(with), then) {
            (None, Effect::Nothing) => "that doesn't happen".into(),
            (None, then) => format!("instead {}", reader.effect(then).instruction()),
            (Some(instead), Effect::Nothing) => instead,
            (Some(_), then) if *with == Replace::Entering(Effect::Nothing) => reader.effect(then).instruction(),
            (Some(instead), then) => {
                if matches!(with, Replace::PreventAll | Replace::Prevent(_) | Replace::Shield(_)) {
                    let amount =
                        if *counts_unprevented { "the damage, prevented or not" } else { "the damage prevented" };
                    reader.parties.amount = Some(amount.into());
                }
                format!("{instead}, then {}", reader.effect(then).instruction())
            }
        });
        let option = format!("if {} so,", self.you().does("choose", "").statement());
        spaced([if *once { "the next time" } else { conjunction }, &event, ",", when(*optional, &option), &instead])
    }

    /// How the event is changed, if it still happens.
    fn modification(&mut self, with: &Replace) -> Option<String> {
        Some(match with {
            Replace::Nothing => return None,
            Replace::Entering(effect) => self.effect(effect).instruction(),
            Replace::AlsoCreates(more) => format!("along with that {}", self.effect(more).instruction()),
            Replace::CreatesInstead(others) => format!("in place of those {}", self.effect(others).instruction()),
            Replace::GoesTo(destination) => format!("it goes {} instead", self.destination(destination)),
            Replace::GoesToUnless(price, destination) => {
                format!(
                    "{}, and failing that it goes {} instead",
                    self.effect(price).instruction(),
                    self.destination(destination)
                )
            }
            Replace::Controller(player) => {
                format!("it does so under {} instead", self.things(player).owning("control"))
            }
            Replace::Amount(amount) => format!("the amount is {} instead", self.number(amount)),
            Replace::Produces(mana) => format!("it produces {mana} instead"),
            Replace::ProducesType(kind) => format!("it produces that much {{{kind}}} instead"),
            Replace::Regenerate => "it regenerates instead".into(),
            Replace::PreventAll => "prevent that damage".into(),
            Replace::Prevent(amount) => format!("prevent {} of that damage", self.term(amount)),
            Replace::Shield(amount) => format!("prevent that damage, up to {} in all", self.term(amount)),
            Replace::RedirectNext(amount, to) => {
                format!("that damage, up to {} in all, is dealt to {} instead", self.term(amount), self.things(to))
            }
            Replace::Redirect(to) => format!("that damage is dealt to {} instead", self.things(to)),
        })
    }
}
