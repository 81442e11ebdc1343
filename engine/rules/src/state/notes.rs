//! What the game remembers about particular objects. A note belongs to one object, and so ends with a zone change.

use std::num::NonZeroU32;

use smallvec::SmallVec;

use super::{Component, Game, Naming, Reads, Ref, Thing};
use crate::card::{Grant, Key, Layout};
use crate::interface::{ObjectId, PlayerId, Way};
use crate::language::{CostPart, Period, Status};
use crate::vocabulary::{Keyword, Mana, Type, Zone};

pub(crate) type Ways = SmallVec<[Way; 8]>;

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Note {
    /// How the spell, or the spell that this permanent was, was cast.
    Cast(Casting),
    /// What an object did to pay for the spell, or for the spell that this permanent was.
    PaidBy(Contribution, Ref),
    Named(Naming),
    /// See [`crate::language::Effect::RememberThings`].
    Things(Vec<Thing>),
    /// 704.5k: it is a world permanent, and entered together with others after this time.
    EnteredTogether(u32),
    /// 607.5a: it became a copy by the effect with this timestamp. While that lasts, earlier choices are not its own.
    Copied(u32),
    /// 607.2a.
    ExiledWith(Link),
    /// 607.2c.
    BroughtWith(Link),
    /// 610.3: when that permanent leaves, it returns to this zone.
    ExiledUntilGone(Ref, Zone),
    /// 610.4: it phases in when that permanent leaves, and not before.
    PhasedOutUntilGone {
        by: Ref,
        returns_tapped: bool,
    },
    /// Exiled in this turn so that this player can cast it later.
    SetAside(SetAsideBy, u32, PlayerId),
    /// 702.143d: the foretell cost that an effect has given it.
    ForetoldFor(&'static [CostPart]),
    /// 701.40: it can be turned face up for its mana cost.
    Manifested,
    /// 903.9a: its owner has had the chance to put it into the command zone.
    CommanderStays,
    Parts([ObjectId; 2]),
    /// 730.2: all of its components, the topmost first. The latest such note counts.
    Merged(Vec<Component>),
    /// 310.8. The latest such note counts.
    Protector(PlayerId),
    /// 722.3c: it is the copy that this permanent has prepared.
    PreparedBy(Ref),
    /// For a double-faced token or copy that was made with exceptions: the place in [`Game::blueprints`] of its front
    /// face. Its back face comes next.
    Faces(usize),
    Designated(Status),
    Level(u8),
    Number(i32),
    /// One use, in this turn, of the ability with this key.
    Used {
        key: Key,
        how: Use,
        turn: u32,
    },
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Contribution {
    /// It made so much of the mana. This is noted only in games with a card that asks.
    Mana(u32),
    Convoke,
}

/// What lets an exiled card be cast later.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum SetAsideBy {
    Keyword(Keyword),
    /// 715.3d.
    Adventure,
}

/// 607.5: the abilities of one object that can be linked to each other, since it got them together.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Link {
    pub source: Ref,
    /// The timestamp of their [`Grant`], or 0 for those that the object has of itself.
    pub acquired: u32,
    /// See [`Grant::lent`].
    pub lent: Option<NonZeroU32>,
}

impl Link {
    pub fn new(source: Ref, grant: Option<Grant>) -> Self {
        // 607.1a: what an object grants itself in so many words counts as printed on it.
        let is_printed = |grant: &Grant| grant.by == Some(source) && grant.lent.is_none();
        let Grant { timestamp, lent, .. } = grant.filter(|grant| !is_printed(grant)).unwrap_or_default();
        Self { source, acquired: timestamp, lent }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Use {
    Started,
    Resolved,
    Loyalty,
    Mode(u8),
    /// 603.2h: this player has taken the action that it allows once each turn.
    Action(PlayerId),
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Casting {
    /// None for a copy, which is not cast.
    pub from: Option<Zone>,
    pub by: Option<PlayerId>,
    pub ways: Ways,
    pub x: Option<u32>,
    pub spent: Mana,
    /// How many Phyrexian symbols were paid for with life.
    pub paid_with_life: u8,
    /// It is exiled in place of going to a graveyard.
    pub exile_after: bool,
    /// Only its own text made it timely.
    pub is_early: bool,
    /// See [`crate::language::Filter::PaidOwnAlternative`].
    pub for_own_alternative: bool,
}

impl Note {
    pub fn casting(&self) -> Option<&Casting> {
        if let Self::Cast(casting) = self { Some(casting) } else { None }
    }
}

/// 702.33b, 702.33c: a second kicker and multikicker are kicker costs.
pub(crate) fn is_kicker(way: Way) -> bool {
    matches!(way, Way::Keyword(Keyword::Kicker | Keyword::Multikicker) | Way::SecondKicker)
}

impl Casting {
    pub fn paid(&self, keyword: Keyword) -> bool {
        self.ways.contains(&Way::Keyword(keyword))
    }
}

impl Game {
    pub(crate) fn notes_on(&self, object: Ref) -> impl Iterator<Item = &Note> {
        self.notes.iter().rev().filter(move |(on, _)| *on == object).map(|(_, note)| note)
    }

    /// What has been chosen for the abilities that it had at some time, newest first.
    pub(crate) fn namings_of(&self, object: Ref, time: u32) -> impl Iterator<Item = Naming> {
        self.choices_of(object, time)
            .filter_map(|note| if let Note::Named(naming) = note { Some(naming.clone()) } else { None })
    }

    /// Its notes since it last became a copy before some time, newest first. An ability on the stack outlives its text.
    pub(crate) fn choices_of(&self, object: Ref, time: u32) -> impl Iterator<Item = &Note> {
        let is_in_force = |timestamp| self.lasting.iter().any(|lasting| lasting.timestamp == timestamp);
        self.notes_on(object)
            .take_while(move |note| !matches!(note, Note::Copied(at) if *at <= time && is_in_force(*at)))
    }

    /// The link between the abilities in an object's text as it is now.
    pub(crate) fn link_of_text(&self, source: Ref) -> Link {
        Link { source, acquired: self.facts(source).chars.copied_at, lent: None }
    }

    pub(crate) fn casting_of(&self, object: Ref) -> Option<&Casting> {
        self.notes_on(object).find_map(Note::casting)
    }

    pub(crate) fn contributions_to(&self, spell: Ref) -> impl Iterator<Item = Note> {
        self.notes_on(spell).filter(|note| matches!(note, Note::PaidBy(..))).cloned()
    }

    /// 702.103b: whether it was cast bestowed. It is an Aura only while it is a spell or attached.
    pub(crate) fn is_bestowed(&self, object: Ref) -> bool {
        self.casting_of(object).is_some_and(|casting| casting.paid(Keyword::Bestow))
    }

    /// 707.8a, 707.10g: the copiable values of both faces of a copy that was made with exceptions.
    pub(crate) fn faces_of(&self, object: Ref) -> Option<usize> {
        self.notes_on(object).find_map(|note| if let Note::Faces(place) = note { Some(*place) } else { None })
    }

    pub(crate) fn parts_of(&self, object: Ref) -> Option<[ObjectId; 2]> {
        self.notes_on(object).find_map(|note| if let Note::Parts(parts) = note { Some(*parts) } else { None })
    }

    /// How often an ability of an object has been used in this way, in this turn or ever.
    pub(crate) fn uses(&self, object: Ref, wanted: Key, way: Use, within: Period) -> usize {
        self.note_read(Reads::TURN);
        let wanted = self.key_as_printed(wanted);
        let counts = |note: &&Note| match **note {
            Note::Used { key, how, turn } => {
                how == way
                    && (key == wanted || way == Use::Loyalty)
                    && (within != Period::Turn || turn == self.turn.number)
            }
            _ => false,
        };
        self.notes_on(object).filter(counts).count()
    }

    pub(crate) fn note_use(&mut self, object: Ref, key: Key, how: Use) {
        self.add_note(object, Note::Used { key: self.key_as_printed(key), how, turn: self.turn.number });
    }

    /// Adds a note to an object that stays where it is.
    pub(crate) fn add_note(&mut self, object: Ref, note: Note) {
        if matches!(note, Note::Used { .. } | Note::CommanderStays) {
            self.touched()
        } else {
            self.changed()
        }
        self.notes.0.push((object, note));
    }

    /// Gives an object the notes that it arrives with. The index takes those in along with the object.
    #[inline]
    pub(crate) fn note_on_arrival(&mut self, object: Ref, notes: impl IntoIterator<Item = Note>) {
        for note in notes {
            self.notes.0.push((object, note));
        }
    }

    pub(crate) fn remove_note(&mut self, object: Ref, note: &Note) {
        self.keep_notes(|_, (on, known)| (*on, known) != (object, note));
        self.changed();
    }

    /// Adds to what is known of how a spell is being cast.
    pub(crate) fn record_casting(&mut self, spell: Ref, change: impl FnOnce(&mut Casting)) {
        let is_it = |(object, note): &&mut (Ref, Note)| *object == spell && matches!(note, Note::Cast(_));
        if let Some((_, Note::Cast(casting))) = self.notes.0.iter_mut().rev().find(is_it) {
            change(casting);
        }
        self.touched();
    }

    /// 400.7d, 607.2b: what was exiled with a spell or an entering card is exiled with the permanent that it has become.
    pub(crate) fn hand_on_exiled_cards(&mut self, spell: Ref, permanent: Ref) {
        for (_, note) in &mut self.notes.0 {
            if let Note::ExiledWith(link) = note
                && link.source == spell
            {
                link.source = permanent;
            }
        }
    }

    /// Drops notes that have served their purpose.
    pub(crate) fn keep_notes(&mut self, is_needed: impl Fn(&Self, &(Ref, Note)) -> bool) {
        let mut notes = std::mem::take(&mut self.notes.0);
        let before = notes.len();
        notes.retain(|note| is_needed(self, note));
        if notes.len() < before {
            self.touched();
        }
        self.notes.0 = notes;
    }

    pub(crate) fn is_designated(&self, object: Ref, status: Status) -> bool {
        self.notes_on(object).any(|note| *note == Note::Designated(status))
    }

    pub(crate) fn protector_of(&self, battle: Ref) -> Option<PlayerId> {
        self.notes_on(battle).find_map(|note| if let Note::Protector(player) = note { Some(*player) } else { None })
    }

    /// 722.3c: the permanent for which a copy in exile stays there, and whose controller may cast it.
    pub(crate) fn preparer_of(&self, copy: Ref) -> Option<Ref> {
        let preparer =
            self.notes_on(copy).find_map(|note| if let Note::PreparedBy(by) = note { Some(*by) } else { None });
        preparer.filter(|&by| self.is_permanent(by))
    }

    /// 508.5: the defending player for an attack on a player, planeswalker or battle.
    pub(crate) fn defender_of(&self, attacked: Thing) -> Option<PlayerId> {
        let battle = attacked.object().filter(|&it| self.facts(it).chars.is(Type::Battle));
        battle.and_then(|battle| self.protector_of(battle)).or_else(|| self.controller_of(attacked))
    }

    pub(crate) fn is_flipped(&self, what: Ref) -> bool {
        let object = self.facts(what).object;
        (object.card.layout(), object.face) == (Layout::Flip, 1) || self.is_designated(what, Status::Flipped)
    }
}
