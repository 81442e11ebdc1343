//! Abilities that are lent with a limit on how often they can be activated (602.5b).

use crate::language::{Ability, AbilityKind, Period};
use std::sync::{Mutex, PoisonError};

/// The ability, limited to once in the period. It is made once in a process, as definitions are.
pub fn once_in(period: Period, ability: &'static Ability) -> &'static Ability {
    static MADE: Mutex<Vec<(&Ability, Period, &Ability)>> = Mutex::new(Vec::new());
    let mut made = MADE.lock().unwrap_or_else(PoisonError::into_inner);
    if let Some((.., known)) = made.iter().find(|(original, its, _)| std::ptr::eq(*original, ability) && *its == period)
    {
        return known;
    }
    let mut limited = ability.clone();
    if let AbilityKind::Activated(activated) = &mut limited.kind
        && activated.limit != Some((1, Period::Ever))
    {
        activated.limit = Some((1, period));
    }
    let limited = Box::leak(Box::new(limited));
    made.push((ability, period, limited));
    limited
}
