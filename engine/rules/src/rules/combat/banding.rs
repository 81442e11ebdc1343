//! Banding (702.22).

use std::sync::LazyLock;

use smallvec::{SmallVec, smallvec};

use crate::interface::{Cause, PlayerId, Purpose};
use crate::language::{AbilityKind, Continuous, Duration, Effect, Filter, Mark, Relation, Rule, Select};
use crate::rules::{At, Flow, Io, need};
use crate::state::{Context, Done, Game, Ref, Thing, Things};
use crate::vocabulary::Keyword;

impl Game {
    #[inline]
    pub(super) fn has_some_banding(&self, creature: Ref) -> bool {
        let chars = self.chars(creature.id);
        chars.has(Keyword::Banding) || chars.has(Keyword::BandsWithOther)
    }

    /// The most of these creatures that have a quality which one of those bands with.
    fn most_of_a_quality(&self, creatures: &[Thing]) -> usize {
        let of_one = |creature: Ref| {
            self.chars(creature.id).abilities().filter_map(move |held| {
                let AbilityKind::BandsWithOther(quality) = &held.ability.kind else { return None };
                let has_it = |other: &&Thing| self.scope_held(creature, held).matches(quality, **other);
                has_it(&&creature.into()).then(|| creatures.iter().filter(has_it).count())
            })
        };
        creatures.iter().filter_map(|it| it.object()).flat_map(of_one).max().unwrap_or(0)
    }

    fn with_banding<'a>(&'a self, creatures: &'a [Thing]) -> impl Iterator<Item = Ref> + 'a {
        creatures.iter().filter_map(|it| it.object()).filter(|it| self.chars(it.id).has(Keyword::Banding))
    }

    /// 702.22c, 702.22d.
    fn is_a_band(&self, attackers: &[Thing]) -> bool {
        let attacked = |attacker: &Thing| self.attack_of(attacker.object()?).map(|attack| attack.defender);
        attackers.len() > 1
            && attackers.iter().all(|attacker| attacked(attacker) == attacked(&attackers[0]))
            && (self.with_banding(attackers).count() + 1 >= attackers.len()
                || self.most_of_a_quality(attackers) == attackers.len())
    }

    /// 508.1e: the active player declares one band after another, for as long as they like.
    #[inline(never)]
    pub(super) fn declare_bands(&mut self, io: Io) -> Flow {
        static BAND: LazyLock<Effect> = LazyLock::new(|| {
            Effect::Apply(Box::new(Continuous::Rule(Rule::Marks(Select::Var(0), Mark::Banded))), Duration::EndOfCombat)
        });
        let (player, mut free) = (self.turn.active, self.attacks().map(|it| it.attacker.into()).collect::<Things>());
        loop {
            let has_company = |&one: &Thing| free.iter().any(|&other| other != one && self.is_a_band(&[one, other]));
            let options: Things = free.iter().copied().filter(has_company).collect();
            if options.is_empty() {
                return Ok(());
            }
            let test = |band: &[Thing]| Ok(need(band.is_empty() || self.is_a_band(band), Cause::NotABand)?);
            let question = (Purpose::Band, &options[..], (0, u32::MAX));
            let band = self.choose_where(io, At(player, None), question, Things::new(), test)?;
            if band.is_empty() {
                return Ok(());
            }
            free.retain(|attacker| !band.contains(attacker));
            let mut cx = Context::new(None, player);
            cx.bind(0, Done::things(band));
            self.run(io, &BAND, &mut cx)?;
        }
    }

    /// 702.22f, 702.22h: an attacker, and then those that are still in a band with it.
    pub(crate) fn band_of(&self, attacker: Ref) -> SmallVec<[Ref; 2]> {
        let mut band = smallvec![attacker];
        if !self.lasting.is_empty() {
            let scope = self.scope_of(Some(attacker), self.turn.active);
            let is_banded = Filter::Related(Relation::Marked(Mark::Banded), Box::new(Filter::Is(Select::This)));
            let others = self.attacks().map(|attack| attack.attacker).filter(|&other| other != attacker);
            band.extend(others.filter(|&other| scope.matches(&is_banded, other.into())));
        }
        band
    }

    /// 702.22j, 702.22k: the player who divides damage among these creatures in place of its source's controller.
    pub(super) fn assigner_by_banding(&self, creatures: &[Thing]) -> Option<PlayerId> {
        let is_banding = self.with_banding(creatures).next().is_some() || self.most_of_a_quality(creatures) > 1;
        creatures.first().filter(|_| is_banding).and_then(|&creature| self.controller_of(creature))
    }
}
