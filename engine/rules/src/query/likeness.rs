//! Whether two things are so alike that a choice between them is no choice.

use super::Scope;
use crate::state::{Context, Contribution, Flags, Game, Happening, Note, Object, Ref, StackItem, Thing, Use};
use crate::vocabulary::{Type, Zone};

impl Scope<'_> {
    /// Whether no description could fit one and not the other. Beyond being alike, they have had the same turn so far,
    /// and this spell or ability knows neither of them.
    pub(crate) fn interchangeable(&self, a: Thing, b: Thing) -> bool {
        let game = self.game;
        let flags = |thing: Thing| thing.object().map(|object| game[object.id].flags);
        let is_known = |thing: Thing| self.this.map(Thing::from) == Some(thing) || self.context.mentions(thing);
        let past = |thing: Thing| {
            game.history.iter().filter_map(move |&Happening { on, subject, other, player, amount, arrived, .. }| {
                let is_subject = subject == Some(thing) || arrived.map(Thing::from) == Some(thing);
                let partner = if is_subject { other } else { subject };
                (is_subject || other == Some(thing)).then_some((on, is_subject, partner, player, amount))
            })
        };
        game.alike(a, b) && flags(a) == flags(b) && !is_known(a) && !is_known(b) && past(a).eq(past(b))
    }
}

impl Game {
    pub(crate) fn all_alike(&self, things: &[Thing]) -> bool {
        things.iter().skip(1).all(|&thing| self.alike(things[0], thing))
    }

    pub(crate) fn alike(&self, a: Thing, b: Thing) -> bool {
        match (a, b) {
            _ if a == b => true,
            (Thing::Object(a), Thing::Object(b)) => self.objects_alike(a, b) && self.treated_alike(a, b),
            (Thing::Ability(_), Thing::Ability(_)) => match (self.stack_item(a), self.stack_item(b)) {
                (Some(a), Some(b)) => self.abilities_alike(a, b),
                _ => false,
            },
            _ => false,
        }
    }

    /// One ability, with the same choices, of one source or of sources that are alike.
    pub(crate) fn abilities_alike(&self, a: &StackItem, b: &StackItem) -> bool {
        let same_body = a.body.zip(b.body).is_some_and(|(a, b)| std::ptr::eq(a, b) || a == b);
        let same_source = match (a.context.this, b.context.this) {
            (Some(a), Some(b)) => a == b || self.objects_alike(a, b),
            (a, b) => a == b,
        };
        same_body && same_source && a.picks == b.picks && (a.context.you, a.context.x) == (b.context.you, b.context.x)
    }

    fn objects_alike(&self, a: Ref, b: Ref) -> bool {
        let (of_a, of_b) = (self.facts(a), self.facts(b));
        // How long a permanent has been there matters only to a creature.
        let age = if of_a.chars.is(Type::Creature) { Flags::NEW - Flags::NEWLY_CONTROLLED } else { Flags::NEW };
        let plain = |o: &Object| (o.zone, o.nature, o.owner, o.controller, o.damage, o.flags - age);
        let scope = self.scope_of(None, of_a.object.owner);
        plain(of_a.object) == plain(of_b.object)
            && of_a.live == of_b.live
            && of_a.object.card.name() == of_b.object.card.name()
            && of_a.chars.same_as(of_b.chars)
            && scope.counters(a.into()) == scope.counters(b.into())
            && self.telling_notes(a).eq(self.telling_notes(b))
    }

    /// The notes that could make a difference. That a permanent was simply cast makes none.
    fn telling_notes(&self, object: Ref) -> impl Iterator<Item = &Note> {
        self.notes_on(object).filter(|note| match note {
            Note::Cast(casting) => !casting.ways.is_empty() || casting.x.is_some(),
            Note::PaidBy(Contribution::Mana(_), _) => false,
            Note::Used { how, .. } => *how != Use::Resolved,
            _ => true,
        })
    }

    /// Whether everything else in the game that refers to one refers to the other too.
    fn treated_alike(&self, a: Ref, b: Ref) -> bool {
        let both = |test: &dyn Fn(Ref) -> bool| test(a) == test(b);
        let in_context = |context: &Context| both(&|object| context.mentions(object.into()));
        let attack = |object| self.attack_of(object).map(|attack| attack.defender);
        let partners = |object: Ref| {
            self.blocks().filter_map(move |(x, y)| (x == object).then_some(y).or((y == object).then_some(x)))
        };
        let picks = |object: Ref| self.stack_item(object.into()).map(|item| &item.picks);
        let is_busy = |object: Ref| {
            self.attached_to(object.into()).next().is_some()
                || self.notes.iter().any(|(card, note)| {
                    matches!(note, Note::ExiledWith(link) if link.source == object) && self.is_live(*card)
                })
        };
        self.host(a.id) == self.host(b.id)
            && !is_busy(a)
            && !is_busy(b)
            && (!self[a.id].is(Flags::IN_COMBAT) || (attack(a) == attack(b) && partners(a).eq(partners(b))))
            && (self[a.id].zone != Some(Zone::Stack) || picks(a) == picks(b))
            && self.stack.iter().all(|item| both(&|object| item.targets().any(|target| target == object.into())))
            && self.delayed.iter().all(|delayed| in_context(&delayed.context))
            && self.lasting.iter().all(|lasting| match lasting.effect.objects() {
                [] => in_context(&lasting.context),
                objects => both(&|object| objects.contains(&object)),
            })
    }
}
