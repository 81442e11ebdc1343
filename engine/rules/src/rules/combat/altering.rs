//! Instructions that alter attacks and blocks once they are declared.

use crate::interface::{EventKind, Purpose};
use crate::language::{Filter, On, Select};
use crate::rules::asking::At;
use crate::rules::{Flow, Io};
use crate::state::{Context, Done, Events, Flags, Game, Happening};

impl Game {
    /// 508.7.
    pub(crate) fn reselect(&mut self, io: Io, cx: &Context, attackers: &Select, among: &Filter) -> Flow<Done> {
        let (mut attackers, mut defenders) = (self.scope(cx).objects(attackers), self.defenders());
        attackers.retain(|attacker| self.flagged(*attacker, Flags::ATTACKING));
        defenders.retain(|defender| self.scope(cx).matches(among, *defender));
        for &attacker in &attackers {
            let chosen = self.choose_one(io, At(cx.actor, Some(attacker.id.into())), Purpose::Effect, &defenders)?;
            let Some((defender, player)) = chosen.and_then(|it| Some((it, self.defender_of(it)?))) else { continue };
            for attack in self.combat.attacks.iter_mut().filter(|attack| attack.attacker == attacker) {
                (attack.defender, attack.defending_player) = (defender, player);
            }
            self.report(cx.this, |game| EventKind::Attacked {
                object: game.named(attacker),
                defender: game.subject(defender),
            });
        }
        self.publish(io, &mut []).map(|()| Done::objects(attackers))
    }

    /// 509.1h, 509.3c.
    pub(crate) fn become_blocked(&mut self, io: Io, cx: &Context, attackers: &Select) -> Flow<Done> {
        let (mut attackers, mut events) = (self.scope(cx).objects(attackers), Events::new());
        attackers.retain(|attacker| self.flagged(*attacker, Flags::ATTACKING) && !self[attacker.id].is(Flags::BLOCKED));
        for &attacker in &attackers {
            self.remove_flags(attacker.id, Flags::UNBLOCKED);
            self.add_flags(attacker.id, Flags::BLOCKED);
            self.report(cx.this, |game| EventKind::EffectBegan { objects: vec![game.named(attacker)] });
            self.gloss(|game| game.wording(|_| "becomes blocked".into()));
            events.push(Happening::new(On::BecomesBlocked, self[attacker.id].controller, attacker));
        }
        self.publish(io, &mut events).map(|()| Done::objects(attackers))
    }
}
