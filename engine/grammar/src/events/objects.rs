//! What objects do: enter, die, attack, deal damage.

use super::{Happening, Participant};
use crate::build::*;
use crate::parser::Parser;
use crate::words::Polarity::{Affirmed, Denied};

impl Parser<'_> {
    pub(super) fn object_verb(&mut self, subject: &Participant) -> Option<Vec<Happening>> {
        if self.eat("is sacrificed or destroyed") {
            return Some(
                [On::Sacrifices, On::Destroyed]
                    .map(|on| Happening::new(event(on, subject.bare()), Select::Subject))
                    .into(),
            );
        }
        let one = self.attempt(|p| p.zone_change(subject));
        let one = one.or_else(|| self.attempt(|p| p.damage_event(subject)));
        let one = one.or_else(|| self.attempt(|p| p.change_of_state(subject)));
        one.map(|one| vec![one]).or_else(|| self.combat_event(subject))
    }

    pub(super) fn zone_change(&mut self, subject: &Participant) -> Option<Happening> {
        let mut filter = subject.bare();
        let mut player = Filter::Any;
        // A target or host can only be moved from where it is, while this card's text follows it into any zone.
        let is_another = subject.particular.as_ref().is_some_and(|it| *it != Select::This);
        let is_permanent = subject.described.implied == Some(Zone::Battlefield)
            || (is_another && subject.described.noun.zone == Some(Zone::Battlefield));
        let implied = if is_permanent { Zones::BATTLEFIELD } else { Zones::EMPTY };
        let mut object = None;
        let mut owned = |filter: &mut Filter, zone: Zone, owner: Filter| {
            if matches!(owner, Filter::Player | Filter::Opponent) && zone != Zone::Exile {
                object = Some(owner_of(Select::Subject));
            }
            if owner != Filter::Player {
                *filter = and([filter.clone(), owned_by(owner)]);
            }
            Zones::from(zone)
        };
        let (from, to) = if self.eat("enters|enter|entered") {
            self.eat("the battlefield");
            if let Some(status) = self.pick(&[("transformed", Status::Transformed), ("attacking", Status::Attacking)]) {
                filter = and([filter, Filter::Status(status)]);
            }
            if let Some(polarity) = self.pick(&[("tapped", Affirmed), ("untapped", Denied)]) {
                filter = and([filter, polarity.of(Filter::Status(Status::Tapped))]);
            }
            if let Some(controller) = self.after("under", |p| p.possessive_filter().filter(|_| p.eat("control"))) {
                player = controller;
            }
            (
                self.after("from", Self::zone).map_or(Zones::EMPTY, |(zone, owner)| owned(&mut filter, zone, owner)),
                Zones::BATTLEFIELD,
            )
        } else if self.eat("dies|die|died") {
            player = self.after("under", |p| p.possessive_filter().filter(|_| p.eat("control"))).unwrap_or_default();
            (Zones::BATTLEFIELD, Zone::Graveyard.into())
        } else if self.eat("is|are returned to") {
            let (zone, owner) = if self.eat("hand") { (Zone::Hand, Filter::Player) } else { self.zone()? };
            require(zone == Zone::Hand && (self.eat("from the battlefield") || is_permanent))?;
            (Zones::BATTLEFIELD, owned(&mut filter, zone, owner))
        } else if self.eat("is|are exiled from the battlefield") {
            (Zones::BATTLEFIELD, Zone::Exile.into())
        } else if self.eat("leaves|leave|left") {
            let from = if self.eat("the battlefield") {
                Zones::BATTLEFIELD
            } else {
                self.zone().map(|(zone, owner)| owned(&mut filter, zone, owner))?
            };
            if from == Zones::BATTLEFIELD && self.eat("under your control") {
                player = Filter::You;
            }
            let survives = from == Zones::BATTLEFIELD && self.eat("without dying");
            (from, if survives { Zones::ALL - Zones::BATTLEFIELD - Zone::Graveyard.into() } else { Zones::EMPTY })
        } else {
            require(self.eat("is|are|be|was|were put into") || self.context.looking_back && self.eat("put into"))?;
            let to = if self.eat("its owner 's graveyard") {
                Zone::Graveyard.into()
            } else {
                self.zone().map(|(zone, owner)| owned(&mut filter, zone, owner))?
            };
            let from = if self.eat("from the battlefield") {
                Zones::BATTLEFIELD
            } else if to == Zone::Graveyard.into() && self.sees("from their library") && self.saw("'s graveyard", 2) {
                self.advance(3);
                Zone::Library.into()
            } else if self.eat("from anywhere other than the battlefield") {
                Zones::ALL - Zones::BATTLEFIELD
            } else if self.eat("from anywhere") {
                require(implied.is_empty() || subject.described.noun.token).map(|()| Zones::EMPTY)?
            } else {
                let is_this = subject.particular == Some(Select::This) && !self.source.is_spell();
                let implied = if is_this { Zones::BATTLEFIELD } else { implied };
                match self.after("from", Self::zones) {
                    Some(places) => {
                        require(places.iter().all(|(_, owner)| *owner == places[0].1))?;
                        let (first, owner) = places.first()?.clone();
                        owned(&mut filter, first, owner) | places.into_iter().map(|(zone, _)| zone).collect()
                    }
                    None => implied,
                }
            };
            (from, to)
        };
        let zone = to.iter().next().filter(|_| to.len() == 1);
        // In "a permanent an opponent controls is put into a graveyard", that opponent is not the owner.
        let owner = object
            .filter(|_| !subject.described.controller)
            .map(|select| (Participant { particular: Some(select.clone()), ..self.you_as_participant() }, select));
        let controller = (!matches!(player, Filter::Any | Filter::You))
            .then(|| (Participant { particular: None, ..self.you_as_participant() }, Select::EventPlayer));
        let pattern = Pattern { player, ..event(On::Moves { from, to }, filter) };
        Some(Happening { zone, object: controller.or(owner), ..Happening::new(pattern, Select::Subject) })
    }

    /// "Damage", "combat damage" or "noncombat damage".
    pub fn damage_kind(&mut self) -> Option<Option<bool>> {
        self.pick(&[("damage", None), ("combat damage", Some(true)), ("noncombat damage", Some(false))])
    }

    pub(super) fn damage_event(&mut self, subject: &Participant) -> Option<Happening> {
        if self.eat("is|are|be|was|were|been? dealt") && !(self.previous_word() == "dealt" && self.is_active_past()) {
            if let Some(combat) = self.after("excess", Self::damage_kind) {
                return Some(Happening {
                    has_amount: true,
                    ..Happening::new(event(On::ExcessDamage { combat }, subject.located()), Select::Subject)
                });
            }
            if let Some(sized) = self.attempt(|p| p.dealt_by(subject)) {
                return Some(sized);
            }
            let pattern = event(On::Damage { combat: self.damage_kind()? }, subject.located());
            return Some(Happening {
                batching: Batching::PerSubject,
                has_amount: true,
                ..Happening::new(pattern, Select::Subject)
            });
        }
        require(self.previous_word() == "dealt" || self.eat("deals|deal"))?;
        let size = self.attempt(|p| p.how_many().filter(|_| !p.context.looking_back && subject.at_least.is_none()));
        let on = On::Damage { combat: self.damage_kind()? };
        if self.sees("this turn to") && self.saw("would deal", 3) {
            self.early_duration();
        }
        if size.is_none() && self.eat("to its owner") {
            let only = Condition::Is(Select::Subject, Filter::Is(owner_of(Select::Other)));
            let pattern = Pattern { only, other: subject.located(), ..event(on, Filter::Player) };
            return Some(Happening { has_amount: true, ..Happening::new(pattern, Select::Other) });
        }
        let recipient = self.after("to", Self::participant);
        // With no recipient named, it would be the sum of several events that counts.
        require(size.is_none() || recipient.is_some())?;
        let only =
            size.map_or(Condition::Always, |(compare, bound)| Condition::Compare(Value::EventAmount, compare, bound));
        let pattern = Pattern {
            only,
            other: subject.located(),
            ..event(on, recipient.as_ref().map_or(Filter::Any, Participant::located))
        };
        let batching = if recipient.is_some() { Batching::Each } else { Batching::PerOther };
        let object = recipient.map(|it| (it, Select::Subject));
        Some(Happening { object, batching, has_amount: true, ..Happening::new(pattern, Select::Other) })
    }

    /// What follows "is dealt" if it names the source: "damage by an attacking creature", "3 or more damage by a single source".
    fn dealt_by(&mut self, subject: &Participant) -> Option<Happening> {
        require(!self.context.looking_back && subject.at_least.is_none())?;
        let size = self.attempt(Self::how_many);
        let pattern = event(On::Damage { combat: self.damage_kind().filter(|_| self.eat("by"))? }, subject.located());
        let (pattern, batching) = if let Some((compare, bound)) = size {
            self.expect("a single source")?;
            (Pattern { only: Condition::Compare(Value::EventAmount, compare, bound), ..pattern }, Batching::Each)
        } else {
            let source = self.participant().filter(|it| it.at_least.is_none_or(|least| least == 1))?;
            (
                Pattern { other: source.located(), ..pattern },
                if source.at_least.is_some() { Batching::PerSubject } else { Batching::Each },
            )
        };
        Some(Happening { batching, has_amount: true, ..Happening::new(pattern, Select::Subject) })
    }

    /// Whether the "dealt" just read has no form of "be" before it.
    fn is_active_past(&mut self) -> bool {
        !self.saw("is|are|be|was|were|been|you're", 2)
    }

    pub(super) fn change_of_state(&mut self, subject: &Participant) -> Option<Happening> {
        if self.eat("becomes|become the target of") {
            let source = self.participant().filter(|it| it.described.noun.spell)?;
            let pattern = Pattern { other: source.located(), ..event(On::Targeted, subject.located()) };
            return Some(Happening {
                object: Some((source, Select::Other)),
                ..Happening::new(pattern, Select::Subject)
            });
        }
        if let Some(on) =
            self.pick(&[("becomes unattached from", On::Unattached), ("becomes attached to", On::Attached)])
        {
            let host = self.participant()?;
            let pattern = Pattern { other: host.bare(), ..event(on, subject.bare()) };
            return Some(Happening { object: Some((host, Select::Other)), ..Happening::new(pattern, Select::Subject) });
        }
        if let Some(boarding) = self.attempt(|p| p.boarding(subject)) {
            return Some(boarding);
        }
        if !self.sees("exploits a creature")
            && let Some(victim) = self.after("exploits", Self::participant)
        {
            let pattern =
                Pattern { other: victim.bare(), ..event(On::Performs(KeywordAction::Exploit), subject.located()) };
            return Some(Happening::new(pattern, Select::Subject));
        }
        if let Some(level) = self.after("becomes level", Self::cardinal) {
            let only = Condition::Compare(Value::EventAmount, Compare::Equal, Value::N(level));
            return Some(Happening::new(Pattern { only, ..event(On::GainsLevel, subject.located()) }, Select::Subject));
        }
        let mut on = self.pick(&[
            ("becomes|become tapped", On::Taps),
            ("becomes|become untapped", On::Untaps),
            ("is turned face up", On::TurnedFaceUp),
            ("becomes monstrous", On::Becomes(Status::Monstrous)),
            ("becomes renowned", On::Becomes(Status::Renowned)),
            ("phases in", On::PhasesIn),
            ("fights|fight", On::Performs(KeywordAction::Fight)),
            ("explores", On::Performs(KeywordAction::Explore)),
            ("connives", On::Performs(KeywordAction::Connive)),
            ("becomes crewed", On::Performs(KeywordAction::Crew)),
            ("evolves", On::Performs(KeywordAction::Evolve)),
            ("mutates", On::Performs(KeywordAction::Mutate)),
            ("exploits a creature", On::Performs(KeywordAction::Exploit)),
            ("be destroyed", On::Destroyed),
            ("is tapped for", On::TappedForMana(None)),
            ("is|are milled", On::Mills),
            ("transforms", On::Transforms),
        ])?;
        let mut only = Condition::Always;
        if on == On::TappedForMana(None) {
            (on, only) = self.mana_tapped_for()?;
        } else if on == On::Transforms {
            // The ability is on the face that it names, and the subject is tested as it is afterwards.
            if self.eat("into") && self.own_name().is_none() {
                only = Condition::Is(Select::Subject, self.after("a|an", Self::description)?.filter);
            }
        }
        let mut filter = if on == On::Mills { subject.bare() } else { subject.located() };
        if let (On::TurnedFaceUp, Filter::And(all)) = (on, &mut filter) {
            // The subject is tested as it is afterwards, and only what was face down can be turned face up.
            all.retain(|test| *test != Filter::Status(Status::FaceDown));
        }
        Some(Happening::new(Pattern { only, ..event(on, filter) }, Select::Subject))
    }

    /// 702.122b, 702.171c: "crews a Vehicle".
    fn boarding(&mut self, subject: &Participant) -> Option<Happening> {
        let keyword = self.pick(&[("crews", Keyword::Crew), ("saddles", Keyword::Saddle)])?;
        let boarded = self.participant()?;
        let pattern = Pattern { other: boarded.located(), ..event(On::TapsFor(keyword), subject.located()) };
        Some(Happening { object: Some((boarded, Select::Other)), ..Happening::new(pattern, Select::Subject) })
    }

    /// What follows "tapped for".
    pub(super) fn mana_tapped_for(&mut self) -> Option<(On, Condition)> {
        if let Some(kind) = self.mana_type() {
            return Some((On::TappedForMana(Some(kind)), Condition::Always));
        }
        let least = self.attempt(|p| p.cardinal().filter(|_| p.eat("or more")));
        self.expect("mana")?;
        if self.source.names_one_thing && least.is_none() && self.eat("of the chosen color") {
            return Some((On::TappedForMana(None), Condition::AddedNamedColor));
        }
        Some((On::TappedForMana(None), least.map_or(Condition::Always, |least| at_least(Value::EventAmount, least))))
    }

    fn combat_event(&mut self, subject: &Participant) -> Option<Vec<Happening>> {
        let own = subject.located();
        let plain = |on| Happening::new(event(on, own.clone()), Select::Subject);
        let blocks = |other: &Participant| Happening {
            object: Some((other.clone(), Select::Other)),
            ..Happening::new(Pattern { other: other.located(), ..event(On::Blocks, own.clone()) }, Select::Subject)
        };
        let blocked_by = |other: &Participant| Happening {
            object: Some((other.clone(), Select::Other)),
            ..Happening::new(Pattern { other: other.located(), ..event(On::BlockedBy, own.clone()) }, Select::Subject)
        };
        if let Some(other) = self.after("blocks or becomes blocked by", Self::participant) {
            return Some(vec![blocks(&other), blocked_by(&other)]);
        }
        for (verb, on, relation) in [
            ("blocks", On::DeclaredBlocker, Relation::BlockedBy),
            ("becomes blocked by", On::BecomesBlocked, Relation::Blocks),
        ] {
            if let Some(least) =
                self.after(verb, |p| p.cardinal().filter(|least| *least > 1 && p.eat("or more creatures ,")))
            {
                self.cursor.at -= 1;
                let mut happening = plain(on);
                happening.pattern.only =
                    at_least(count(and([creature(), related(relation, Filter::Is(Select::Subject))])), least);
                return Some(vec![happening]);
            }
        }
        let happening = if let Some(other) = self.after("becomes|become blocked by", Self::participant) {
            blocked_by(&other)
        } else if self.eat("becomes|become blocked") {
            plain(On::BecomesBlocked)
        } else if self.eat("blocks|block") {
            self.attempt(Self::participant).map_or_else(|| plain(On::DeclaredBlocker), |other| blocks(&other))
        } else if self.eat("attacks and isn't blocked") {
            plain(On::Unblocked)
        } else if let Some(others) =
            self.after("and at least", |p| p.cardinal().filter(|_| p.eat("other creatures|creature attack")))
        {
            let mut attacks = plain(On::Attacks);
            attacks.pattern.only = at_least(count(and([creature(), Filter::Status(Status::Attacking)])), others + 1);
            attacks
        } else if let Some((least, kind)) = self.after("and at least", |p| {
            p.cardinal().zip(p.after("other?", Self::description)).filter(|_| p.eat("attack"))
        }) {
            let mut attacks = plain(On::Attacks);
            attacks.pattern.only =
                at_least(count(and([kind.located()?, !own.clone(), Filter::Status(Status::Attacking)])), least);
            attacks
        } else {
            self.expect("attacks|attack|attacked")?;
            let mut attacks = plain(On::Attacks);
            if self.eat("alone") {
                attacks.pattern.only = !at_least(count(and([creature(), Filter::Status(Status::Attacking)])), 2);
            } else if let Some(defender) = self.attempt(Self::participant) {
                attacks.pattern.other = defender.located();
                attacks.object = Some((defender, Select::Other));
            }
            attacks
        };
        Some(vec![happening])
    }
}
