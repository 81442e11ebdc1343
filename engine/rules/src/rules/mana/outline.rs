//! What the text of a mana ability tells about it. It is worked out once for all games.

use std::sync::OnceLock;

use super::Claim;
use super::output::Output;
use super::production::Ways;
use super::uses::{AsManaAbility, adds_mana, object_of, split_opening};
use crate::language::{Activated, Choice, Condition, CostPart, Effect, Palette, Quantity, Select, Value};
use crate::rules::casting::{Price, acted_on, choice_in};

pub(crate) struct Outline {
    pub taps: bool,
    /// Its cost is {T} and nothing else.
    pub only_taps: bool,
    /// Its cost leaves everything else as it was.
    pub has_routine_cost: bool,
    pub has_x: bool,
    /// Anyone who controls its source may activate it there, at any time and as often as they like.
    pub is_unconditional: bool,
    /// The amount that its player gets is not simply printed.
    pub varies: bool,
    /// What is paid before it is activated could stop it, or change its mana.
    pub is_sensitive: bool,
    /// It may read more of the game for that than the mana abilities of permanents.
    pub looks_far: bool,
    /// Its mana is known only once its cost and first instructions have been carried out.
    pub needs_rehearsal: bool,
    /// It takes more to decide than which mana to make and one sort of object to give up.
    pub takes_thought: bool,
    /// Chance picks what it costs, or a further decision stands between it and its mana.
    pub is_unforeseeable: bool,
    /// A payment does without it if it can, since it costs mana or does harm.
    pub is_last_resort: bool,
    /// There is none if only the solver can tell what comes of it.
    pub(super) toll: Option<Toll>,
    /// A place for what it makes, if the game has no part in that.
    pub(super) printed: Option<OnceLock<Output>>,
    /// The same for each way in which that can come out, and the harm that it does.
    pub(super) ways: OnceLock<(Ways, u32)>,
}

/// The cost of an ability, as far as counting mana goes.
#[derive(Clone, Copy)]
pub(super) struct Toll {
    pub mana: u32,
    pub life: u32,
    pub sacrifices_itself: bool,
    /// There is no more to it than that and {T}, and its mana is generic.
    pub is_simple: bool,
    pub times: Times,
}

/// How often one payment can use an ability at most.
#[derive(Clone, Copy)]
pub(super) enum Times {
    UpTo(u32),
    OncePerOption(&'static Choice),
    Any,
}

impl Outline {
    pub(super) fn of(ability: &'static Activated) -> Self {
        let (cost, has_x) = (&ability.cost, Price::of(&ability.cost).has_x());
        let has_routine_cost =
            cost.iter().all(|it| matches!(it, CostPart::Tap | CostPart::Life(_) | CostPart::Mana(_)));
        let has_opening = ability.body.modes.iter().any(|mode| !split_opening(&mode.effect).0.is_empty());
        let varies = ability.has_instruction(&|effect| match effect {
            Effect::AddMana(Select::You | Select::Actor, it) => !matches!(it.amount, Value::N(_)),
            Effect::AddMana(..) | Effect::If(..) | Effect::Repeat(..) | Effect::ForEach(..) => adds_mana(effect),
            _ => false,
        });
        let looks_around = ability.has_instruction(&|effect| {
            matches!(effect, Effect::AddMana(_, it)
                if matches!(it.palette, Palette::ColorOf(_) | Palette::CouldProduce(..) | Palette::Either(_)))
        });
        let reads_colors =
            ability.has_instruction(&|effect| matches!(effect, Effect::AddMana(_, it) if reads_colors(&it.palette)));
        let mut choices = cost.iter().filter_map(choice_in).map(|(_, choice, _)| choice);
        let is_weighty = |it: &Choice| it.total.is_some() || !matches!(it.count, Quantity::Exactly(_)) || varies;
        let takes_thought = choices.next().is_some_and(is_weighty)
            || choices.next().is_some()
            || cost.iter().any(|part| matches!(part, CostPart::OneOf(_)))
            || ability.body.modes.len() > 1
            || ability.sweeps()
            || has_x
            || (has_opening && varies);
        let is_unforeseeable =
            cost.iter().any(|it| matches!(object_of(it), Some(Select::Chosen(choice)) if choice.random))
                || ability.has_instruction(&|effect| {
                    matches!(effect, Effect::May(..) | Effect::OneOf(..) | Effect::RepeatWhile(..)) && adds_mana(effect)
                });
        let needs_rehearsal = varies && (!has_routine_cost || has_x || has_opening);
        let has_condition = !matches!(ability.condition, Condition::Always);
        let is_countable = !(has_x
            || needs_rehearsal
            || is_unforeseeable
            || ability.body.modes.len() > 1
            || ability.discount.is_some());
        Self {
            taps: ability.taps(),
            only_taps: matches!(cost[..], [CostPart::Tap]) && ability.discount.is_none(),
            has_routine_cost,
            has_x,
            is_unconditional: !has_condition
                && ability.zones.is_empty()
                && ability.limit.is_none()
                && ability.by.is_none(),
            varies,
            is_sensitive: has_condition || varies || ability.sweeps() || looks_around,
            looks_far: has_condition || varies || ability.sweeps() || (looks_around && (takes_thought || reads_colors)),
            needs_rehearsal,
            takes_thought,
            is_unforeseeable,
            is_last_resort: ability.discount.is_none() && cost.iter().any(is_avoided),
            toll: Toll::of(ability).filter(|_| is_countable),
            printed: (!ability.has_instruction(&reads_the_game)).then(OnceLock::new),
            ways: OnceLock::new(),
        }
    }
}

fn reads_colors(palette: &Palette) -> bool {
    match palette {
        Palette::Either(all) => all.iter().any(reads_colors),
        other => matches!(other, Palette::ColorOf(_) | Palette::EachColorOf(_)),
    }
}

fn is_avoided(part: &CostPart) -> bool {
    match part {
        CostPart::Mana(mana) => mana.least() > 0,
        CostPart::Life(Value::N(life)) => *life > 0,
        CostPart::Do(_) => {
            choice_in(part).is_none_or(|(_, it, _)| matches!(it.count, Quantity::Exactly(Value::N(1..))))
        }
        _ => false,
    }
}

/// Whether the game has a part in the mana that an instruction makes, or in whether it does harm.
fn reads_the_game(effect: &Effect) -> bool {
    match effect {
        Effect::AddMana(Select::You | Select::Actor, it) => {
            !matches!((&it.palette, &it.amount), (Palette::Types(_) | Palette::OneOf(_), Value::N(_)))
        }
        Effect::Damage { amount, .. } | Effect::LoseLife(_, amount) => !matches!(amount, Value::N(_)),
        Effect::AddMana(..) | Effect::If(..) | Effect::Repeat(..) | Effect::ForEach(..) | Effect::Each(..) => true,
        _ => false,
    }
}

impl Toll {
    fn of(ability: &'static Activated) -> Option<Self> {
        let times = ability.limit.map_or(Times::Any, |(most, _)| Times::UpTo(most.into()));
        let mut toll = Self { mana: 0, life: 0, sacrifices_itself: false, is_simple: true, times };
        let mut is_once = false;
        for part in &ability.cost {
            match part {
                CostPart::Tap => is_once = true,
                CostPart::Mana(mana) if mana.pips.iter().any(|pip| pip.is_optional()) => return None,
                CostPart::Mana(mana) => {
                    toll.mana = toll.mana.saturating_add(mana.amount());
                    toll.is_simple &= mana.pips.is_empty();
                }
                CostPart::Life(Value::N(life)) => toll.life = toll.life.saturating_add(life.unsigned_abs()),
                CostPart::Do(Effect::Sacrifice(Select::This)) => (toll.sacrifices_itself, is_once) = (true, true),
                CostPart::Do(effect) => {
                    toll.is_simple = false;
                    match acted_on(effect).filter(|(_, verb)| Claim::of(*verb).is_some()) {
                        Some((Select::This, _)) => is_once = true,
                        Some((Select::Chosen(choice), _)) if is_avoided(part) => {
                            toll.times = Times::OncePerOption(choice)
                        }
                        _ => {}
                    }
                }
                CostPart::Untap | CostPart::Life(_) => toll.is_simple = false,
                _ => return None,
            }
        }
        Some(if is_once { Self { times: Times::UpTo(1), ..toll } } else { toll })
    }
}
