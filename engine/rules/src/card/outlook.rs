//! What a card could come to do, whichever face it is played with. Most of the rules' searches stop at a look at this.

use easy_ext::ext;

use super::{Characteristics, Has, Roles, or_battlefield};
use crate::card::ReadFace;
use crate::language::{AbilityKind, CastingKind, CostPart, Definition};
use crate::vocabulary::{Keyword, ManaCost, Type, Zone};

/// The least mana that it takes to do anything with a card, by its own text: at any time, and when a sorcery could be
/// cast.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Least([u8; 2]);

#[derive(Clone, Copy, Debug)]
pub(crate) struct Outlook {
    pub in_hand: Least,
    pub in_graveyard: Least,
    pub on_battlefield: Least,
}

#[derive(Debug)]
pub(crate) struct Prospects {
    pub outlook: Outlook,
    /// Those of all its faces together.
    pub roles: Roles,
}

impl Least {
    const NEVER: u8 = u8::MAX;

    #[inline]
    pub fn mana(self, is_sorcery_time: bool) -> Option<u32> {
        Some(self.0[usize::from(is_sorcery_time)]).filter(|&least| least != Self::NEVER).map(u32::from)
    }

    fn lower(&mut self, mana: u32, is_quick: bool) {
        for least in &mut self.0[usize::from(!is_quick)..] {
            *least = mana.min((Self::NEVER - 1).into()).min((*least).into()) as u8;
        }
    }
}

fn least_mana(cost: &[CostPart]) -> u32 {
    let mana = cost.iter().map(|part| if let CostPart::Mana(mana) = part { mana.least() } else { 0 });
    mana.fold(0, u32::saturating_add)
}

impl Outlook {
    fn add(&mut self, face: &Characteristics) {
        let is_quick = face.is(Type::Instant) || face.has(Keyword::Flash) || face.roles.has.contains(Has::OWN_TIMING);
        let price = |mana: u32| if face.may_cost_less() { 0 } else { mana };
        if let Some(mana) = face.cost.map(ManaCost::least).or(face.is(Type::Land).then_some(0)) {
            self.in_hand.lower(price(mana), is_quick);
        }
        for held in face.abilities() {
            match &held.ability.kind {
                AbilityKind::Activated(ability) if !ability.is_mana() => {
                    let mana = if ability.discount.is_some() { 0 } else { least_mana(&ability.cost) };
                    for (zone, least) in [
                        (Zone::Hand, &mut self.in_hand),
                        (Zone::Graveyard, &mut self.in_graveyard),
                        (Zone::Battlefield, &mut self.on_battlefield),
                    ] {
                        if or_battlefield(ability.zones).contains(zone) {
                            least.lower(mana, !ability.sorcery_speed);
                        }
                    }
                }
                AbilityKind::Casting(casting) => {
                    let mana = price(least_mana(&casting.cost));
                    match casting.kind {
                        CastingKind::Required | CastingKind::Optional | CastingKind::Repeatable => {}
                        CastingKind::WhenOffered => {}
                        CastingKind::From(Zone::Graveyard) => self.in_graveyard.lower(mana, is_quick),
                        CastingKind::Alternative => self.in_hand.lower(mana, is_quick),
                        CastingKind::Plot => self.in_hand.lower(mana, false),
                        _ => self.in_hand.lower(0, true),
                    }
                }
                _ => {}
            }
        }
    }
}

impl Characteristics {
    /// Whether its own text can make it take less mana than the cost that it is cast for.
    #[inline]
    pub fn may_cost_less(&self) -> bool {
        self.roles.has.contains(Has::OWN_DISCOUNT) || self.is_paid_for_with_objects() || self.has(Keyword::Prototype)
    }
}

#[ext(HasProspects)]
pub(crate) impl Definition {
    #[inline]
    fn prospects(&'static self) -> &'static Prospects {
        self.prospects.get_or_init(|| {
            let never = Least([Least::NEVER; 2]);
            let (mut outlook, mut roles) =
                (Outlook { in_hand: never, in_graveyard: never, on_battlefield: never }, Roles::default());
            for face in self.faces.iter().map(|face| face.characteristics()) {
                outlook.add(face);
                face.abilities().for_each(|held| roles.add(held.ability));
            }
            // Disturb pays the front's cost for the back, which may be quicker or cheaper.
            if self.faces.len() > 1 && roles.has.contains(Has::CASTS_ELSEWHERE) {
                outlook.in_graveyard.lower(0, true);
            }
            Prospects { outlook, roles }
        })
    }
}
