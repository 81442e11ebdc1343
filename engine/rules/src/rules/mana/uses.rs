//! The ways to activate a mana ability during a payment, and what each of them takes.

use easy_ext::ext;
use smallvec::SmallVec;

use super::fodder::Fodder;
use super::outline::Outline;
use super::{Claim, Demand, Harm, Reserved, Stock};
use crate::interface::{Answer, NameKind, ObjectId};
use crate::language::{Activated, CostPart, Effect, Select};
use crate::query::{Scope, Searchable};
use crate::rules::casting::{Activation, Bill, Parts, acted_on, choice_in};
use crate::state::{Context, Flags, Game, Thing};
use crate::vocabulary::{ManaCost, Zone};

/// One way to activate a mana ability, with all that decides how much mana it makes.
#[derive(Clone)]
pub(super) struct Use {
    pub activation: Activation,
    pub mode: u8,
    pub x: Option<u32>,
    /// The answers to the questions that it asks before it adds mana.
    pub answers: Vec<Answer>,
    /// The mana in its cost.
    pub input: ManaCost,
    /// The rest of its cost.
    pub parts: Parts,
    pub life: u32,
    /// The objects that its cost uses with no choice about it.
    pub claims: SmallVec<[(ObjectId, Claim); 2]>,
    /// For each part that chooses objects.
    pub fodder: Vec<Fodder>,
    /// The counters and cards of a library that it uses up.
    pub draws: Vec<Demand>,
    pub harm: u32,
    /// It takes what other mana abilities may need, and so waits for them all. Its mana cannot pay for any.
    pub comes_last: bool,
}

pub(super) fn adds_mana(effect: &Effect) -> bool {
    effect.contains(&|effect| matches!(effect, Effect::AddMana(..)))
}

/// What a part of a cost acts on, if it is an instruction.
pub(super) fn object_of(part: &CostPart) -> Option<&Select> {
    let CostPart::Do(effect) = part else { return None };
    acted_on(effect).map(|(what, _)| what)
}

/// The parts on each side of an "or", or else the part itself.
fn sides_of(part: &CostPart) -> Vec<&CostPart> {
    if let CostPart::OneOf(sides) = part { sides.iter().flatten().collect() } else { vec![part] }
}

#[ext(AsManaAbility)]
pub(crate) impl Activated {
    /// 602.5d, 602.5e: whether it is a mana ability that can be activated in the middle of a payment.
    fn works_while_paying(&self) -> bool {
        self.is_mana() && !self.instant_speed && !self.sorcery_speed
    }

    fn has_instruction(&self, test: &impl Fn(&Effect) -> bool) -> bool {
        self.body.modes.iter().any(|mode| mode.effect.contains(test))
    }

    #[inline]
    fn outline(&'static self) -> &'static Outline {
        self.outline.get_or_init(|| Outline::of(self))
    }

    /// Whether its cost has its player choose objects to give up.
    fn takes_objects(&self) -> bool {
        self.cost.iter().filter_map(choice_in).any(|(.., verb)| Claim::of(verb) == Some(Claim::Take))
    }

    /// Whether its cost has {Q}.
    fn untaps(&self) -> bool {
        self.cost.iter().any(|part| matches!(part, CostPart::Untap))
    }

    /// Whether another mana ability could make it possible, or change its mana.
    fn is_changeable(&'static self) -> bool {
        let mut choices = self.cost.iter().flat_map(sides_of).filter_map(choice_in);
        self.outline().is_sensitive
            || self.untaps()
            || self.zones.contains(Zone::Graveyard)
            || choices.any(|(_, choice, _)| choice.from.domain().zones() != Zone::Battlefield.into())
    }

    /// Whether its cost takes all there is of something, such as a hand.
    fn sweeps(&self) -> bool {
        self.cost.iter().any(|part| matches!(object_of(part), Some(Select::All(_))))
    }

    /// Whether its mana depends on chance or on cards that its player cannot see.
    fn is_blind(&self) -> bool {
        let is_blind = |effect: &Effect| {
            matches!(effect, Effect::Flip | Effect::Roll(_)) || matches!(acted_on(effect), Some((Select::Top(..), _)))
        };
        self.body.modes.iter().flat_map(|mode| split_opening(&mode.effect).0).any(|effect| effect.contains(&is_blind))
    }
}

/// The instructions that come before any mana is added or its color named, and the others.
pub(super) fn split_opening(effect: &Effect) -> (&[Effect], &[Effect]) {
    let all = if let Effect::Sequence(all) = effect { &all[..] } else { std::slice::from_ref(effect) };
    let names_color = |effect: &Effect| effect.contains(&|it| matches!(it, Effect::Name(_, NameKind::Color, _)));
    all.split_at(all.iter().position(|effect| adds_mana(effect) || names_color(effect)).unwrap_or(0))
}

impl Use {
    /// The uses of an ability with this X: one for each mode and each side of an "or" in its cost that can be paid.
    pub fn all(game: &Game, activation: &Activation, x: Option<u32>, reserved: &Reserved) -> Vec<Self> {
        if activation.ability.outline().only_taps && !game.index.on_abilities.priced.has(activation.player) {
            return Self::tapping(game, activation, reserved);
        }
        let scope = Scope { x: x.unwrap_or(0), ..activation.scope(game) };
        let (mut bills, mut uses) = (vec![game.bill_for(activation, x)], Vec::new());
        while let Some(mut bill) = bills.pop() {
            if let Some(branches) = bill.branches(&scope) {
                bills.extend(branches.into_iter().rev().map(|(_, bill)| bill));
                continue;
            }
            bill.reserved = reserved.clone();
            for mode in 0..activation.ability.body.modes.len() as u8 {
                uses.extend(Self::paying(&scope, activation, &bill).map(|usage| Self { mode, x, ..usage }));
            }
        }
        uses
    }

    /// The same for an ability whose whole cost is {T}.
    fn tapping(game: &Game, activation: &Activation, reserved: &Reserved) -> Vec<Self> {
        let id = activation.source.id;
        let can_tap = game[id].on_battlefield() && !game[id].is(Flags::TAPPED) && !reserved.has(id, Claim::Tap);
        let modes = if can_tap && !game.is_too_new_to_tap(id) { activation.ability.body.modes.len() as u8 } else { 0 };
        let of_mode = |mode| Self {
            activation: *activation,
            mode,
            x: None,
            answers: Vec::new(),
            input: ManaCost::default(),
            parts: Parts::from_slice(&[&activation.ability.cost[0]]),
            life: 0,
            claims: SmallVec::from_slice(&[(id, Claim::Tap)]),
            fodder: Vec::new(),
            draws: Vec::new(),
            harm: 0,
            comes_last: false,
        };
        (0..modes).map(of_mode).collect()
    }

    fn paying(scope: &Scope<'_>, activation: &Activation, bill: &Bill) -> Option<Self> {
        // Its own cost may tap an object and then give it up.
        let reserved = &bill.reserved;
        let taken = Reserved { kept: reserved.kept.clone(), ..scope.reserve(bill, &[]).ok()? };
        let mut claims: SmallVec<[_; 2]> = taken.claims[reserved.claims.len()..].into();
        if claims.iter().any(|&(id, claim)| reserved.bars(id, claim)) {
            return None;
        }
        // Other abilities can have their pick of a hand before the rest of it is discarded.
        let comes_last = activation.ability.sweeps() && bill.mana.is_zero();
        claims.retain(|(id, _)| !comes_last || *id == activation.source.id || reserved.might_need(*id));

        let life = taken.life - reserved.life;
        let (mut harm, mut fodder) = (life.saturating_mul(Harm::LIFE), Vec::new());
        for &part in &bill.parts {
            let CostPart::Do(effect) = part else { continue };
            let count = match choice_in(part) {
                Some(_) => {
                    fodder.push(Fodder::of(scope, part, &taken)?);
                    fodder.last()?.count
                }
                None => 1,
            };
            let is_loss = acted_on(effect).is_some_and(|(_, verb)| Claim::of(verb) == Some(Claim::Take));
            harm += count * if is_loss { Harm::LOSS } else { Harm::NUISANCE };
        }
        // A stock is as large as the first part to draw on it found it.
        let own = &taken.draws[reserved.draws.len()..];
        let size = |stock| own.iter().find(|draw| draw.stock == stock).map_or(0, |draw| draw.available);
        let draws = own.iter().map(|it| Demand { from: [(it.stock, size(it.stock))].into(), amount: it.amount });
        Some(Self {
            activation: *activation,
            mode: 0,
            x: None,
            answers: Vec::new(),
            input: bill.mana.clone(),
            parts: bill.parts.clone(),
            life,
            claims,
            fodder,
            draws: draws.collect(),
            harm,
            comes_last,
        })
    }

    pub fn context(&self) -> Context {
        Context { x: self.x, ..self.activation.context() }
    }

    /// Its instructions: those before any mana is added, and the others.
    pub fn instructions(&self) -> (&'static [Effect], &'static [Effect]) {
        split_opening(self.effect())
    }

    pub fn effect(&self) -> &'static Effect {
        &self.activation.ability.body.modes[usize::from(self.mode)].effect
    }

    pub fn demands(&self) -> impl Iterator<Item = Demand> {
        let own = self.claims.iter().map(|&(id, claim)| Demand::on(id, claim));
        own.chain(self.fodder.iter().filter_map(Fodder::demand)).chain(self.draws.iter().cloned())
    }

    /// Whether its cost could be paid by giving up this object.
    pub fn could_give_up(&self, thing: Thing) -> bool {
        thing.object().is_some_and(|object| self.claims.contains(&(object.id, Claim::Take)))
            || self.fodder.iter().any(|it| it.takes() && it.options.contains(&thing))
    }

    /// Whether it can be repeated for as long as there is something to pay with, and there is any point in that.
    pub fn is_repeatable(&self) -> bool {
        let can_repeat = |&part: &&'static CostPart| match part {
            CostPart::Life(_) | CostPart::Do(Effect::Mill(..) | Effect::RemoveCounters(_, _, Some(_))) => true,
            CostPart::Do(Effect::PutCounters(..) | Effect::Reveal(_) | Effect::Damage { .. }) => true,
            _ => choice_in(part).is_some(),
        };
        self.claims.is_empty() && self.answers.is_empty() && self.x.is_none() && self.parts.iter().all(can_repeat)
    }

    /// How often there is enough to pay for it, leaving mana aside.
    pub fn most_times(&self, life: u32) -> u32 {
        let times = |it: Demand| it.from.iter().map(|(_, size)| size).sum::<u32>().checked_div(it.amount);
        self.demands().filter_map(times).chain(life.checked_div(self.life)).min().unwrap_or(u32::MAX)
    }

    /// Whether it might not go as it was foreseen to, once something has been given up.
    pub fn is_sensitive(&self, game: &Game) -> bool {
        let ability = self.activation.ability;
        ability.outline().is_sensitive
            || (ability.taps() && game.is_mana_modified())
            || self.fodder.iter().any(|fodder| fodder.demand().is_none() || fodder.may_dwindle(game))
    }
}

impl Reserved {
    /// Whether an object is among those that the rest of the cost has yet to choose from.
    fn might_need(&self, id: ObjectId) -> bool {
        let stock = Stock::Object(id, Claim::Take);
        self.demands.iter().flat_map(|demand| &demand.from).any(|(offered, _)| *offered == stock)
    }
}
