//! What the whole of a log says about its cards, and the card that our engine plays for each.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::convert::Infallible;
use std::rc::Rc;

use judgecall_arena::is_unknown_id;
use judgecall_engine::traits::{asks_about_the_past, tokens_of};
use judgecall_engine::{
    Card, CardText, EventKind, FaceText, Layout, Named, ObjectId, ObjectView, PlayerId, Type, View, Word, Zone,
};

use super::Beat;
use crate::data::Catalog;
use crate::log::Log;
use crate::scenario::CardSource;

pub(super) struct Hindsight<'a> {
    pub catalog: &'a Catalog,
    /// A shuffle gives a library's cards new ids. This has, for each, the first id of a card that it may be.
    pub first_ids: Rc<HashMap<ObjectId, ObjectId>>,
    /// By first id.
    names: HashMap<ObjectId, &'a str>,
    /// By name, every card of the game.
    cards: BTreeMap<&'a str, Part>,
    /// The card whose spell or ability made each token.
    makers: HashMap<ObjectId, ObjectId>,
    /// The entries in which a card is cast from the command zone.
    commander_casts: Vec<(usize, ObjectId)>,
    /// The first entry with a card on the stack that may change others for the rest of the game, wherever they go.
    first_perpetual: Option<usize>,
    /// Whether the players start with 20 life, as a position has it.
    pub has_usual_life: bool,
    /// It stands for a card that was never seen.
    pub filler: Option<Card>,
}

/// Who plays the part of a card.
enum Part {
    Itself(Card),
    /// A card with no text, if one can be made.
    StandIn(Option<(Card, CardText)>),
}

impl<'a> Hindsight<'a> {
    pub fn of(log: &'a Log, catalog: &'a Catalog) -> Self {
        let mut this = Self {
            catalog,
            first_ids: Rc::default(),
            names: log.seen_cards().iter().map(|(id, name)| (*id, name.as_str())).collect(),
            cards: BTreeMap::new(),
            makers: HashMap::new(),
            commander_casts: Vec::new(),
            first_perpetual: None,
            has_usual_life: true,
            filler: catalog.card(CardSource::FILLER).ok(),
        };
        for name in log.seen_cards().iter().map(|(_, name)| name.as_str()) {
            let card = || Some(name).filter(|name| catalog.knows(name)).and_then(|name| catalog.card(name).ok());
            this.cards.entry(name).or_insert_with(|| card().map_or(Part::StandIn(None), Part::Itself));
        }
        let (mut before, mut met) = (View::default(), BTreeSet::new());
        let Ok(()) = log.walk(|entry, view| {
            (0..).map(PlayerId).take(view.players.len()).for_each(|seat| this.follow_shuffle(seat, &before, view));
            view.objects.iter().filter(|it| !it.face_down && met.insert(it.id)).for_each(|it| this.cast_stand_in(it));
            for event in &entry.events {
                match (&event.kind, &event.cause) {
                    (EventKind::Moved { object, from: None, .. }, Some(maker)) => {
                        _ = this.makers.insert(object.0, maker.0)
                    }
                    (EventKind::Cast { object, from: Zone::Command, .. }, _) => {
                        this.commander_casts.push((entry.n, object.0));
                    }
                    _ => {}
                }
            }
            this.has_usual_life &= view.turn > 0 || view.players.iter().all(|player| player.life == 20);
            if this.first_perpetual.is_none() {
                let mut sources = view.stack.iter().filter_map(|it| this.name(it.source.as_ref()?.0));
                this.first_perpetual = sources.any(|name| this.may_be_perpetual(name)).then_some(entry.n);
            }
            before.clone_from(view);
            Ok::<_, Infallible>(())
        });
        this
    }

    /// Pairs the cards that a player no longer has with those that are new, as far as their names allow.
    fn follow_shuffle(&mut self, seat: PlayerId, before: &View, after: &View) {
        let library = |view: &View| view.players.get(seat.index()).map(|it| it.library.clone()).unwrap_or_default();
        if before.turn == 0 || library(before).ends_with(&library(after)) {
            return;
        }
        // From the bottom of the library, where a name that is only guessed does least harm.
        let cards = |view: &View| -> Vec<ObjectId> {
            let is_card = |it: &&ObjectView| it.owner == seat && !(it.token || it.copy || it.emblem);
            library(view).into_iter().rev().chain(view.objects.iter().filter(is_card).map(|it| it.id)).collect()
        };
        let without = |all: Vec<ObjectId>, others: Vec<ObjectId>| -> Vec<ObjectId> {
            let others = BTreeSet::from_iter(others);
            all.into_iter().filter(|id| !others.contains(id)).collect()
        };
        let mut gone: Vec<_> = without(cards(before), cards(after)).into_iter().map(|id| self.first_id(id)).collect();
        let mut new = without(cards(after), cards(before));
        new.sort_by_key(|id| !self.names.contains_key(id));
        for id in new {
            let name = self.names.get(&id).copied();
            let with = |name| gone.iter().position(|old| self.names.get(old).copied() == name);
            let any_named = || gone.iter().position(|old| self.names.contains_key(old));
            let Some(place) = if name.is_some() { with(name) } else { any_named() }.or_else(|| with(None)) else {
                continue;
            };
            let old = gone.remove(place);
            Rc::make_mut(&mut self.first_ids).insert(id, old);
            self.names.extend(name.map(|name| (old, name)));
        }
    }

    /// Makes a card without text that looks like this one, if our engine lacks it.
    fn cast_stand_in(&mut self, object: &ObjectView) {
        let Some(name) = self.names.get(&object.id) else { return };
        let Some(Part::StandIn(stand_in @ None)) = self.cards.get_mut(name) else { return };
        let words = |words: Vec<&str>| words.join(" ");
        let number = |number: Option<i32>| number.map(|number| number.to_string()).unwrap_or_default();
        let mut face = FaceText::default();
        face.name = format!("{} (stand-in)", name.replace(" // ", " and "));
        face.type_line = words(object.types.iter().map(Word::name).collect());
        if !object.subtypes.is_empty() {
            face.type_line.extend([" — ", &words(object.subtypes.iter().map(Word::name).collect())]);
        }
        face.mana_cost = object.mana_cost.as_ref().map(ToString::to_string).unwrap_or_default();
        (face.power, face.toughness) = (number(object.power), number(object.toughness));
        face.loyalty = number(object.types.contains(Type::Planeswalker).then_some(1));
        face.color_indicator = object.colors;
        let text = CardText::new(Layout::Normal, vec![face]);
        *stand_in = self.catalog.compile(&text).ok().map(|card| (card, text));
    }

    fn may_be_perpetual(&self, name: &str) -> bool {
        let says_so = |text: &CardText| text.faces.iter().any(|face| face.text.contains("perpetually"));
        self.supported(name).is_none()
            && (!self.catalog.knows(name)
                || self.catalog.entry(name).is_ok_and(|entry| entry.text().is_some_and(says_so)))
    }

    pub fn may_be_changed_for_good(&self, entry: usize) -> bool {
        self.first_perpetual.is_some_and(|first| first < entry)
    }

    pub fn first_id(&self, id: ObjectId) -> ObjectId {
        self.first_ids.get(&id).copied().unwrap_or(id)
    }

    pub fn name(&self, id: ObjectId) -> Option<&'a str> {
        self.names.get(&self.first_id(id)).copied()
    }

    /// The card of this name, if our engine has it.
    pub fn supported(&self, name: &str) -> Option<Card> {
        if let Some(Part::Itself(card)) = self.cards.get(name) { Some(*card) } else { None }
    }

    /// The card that our engine plays for a card of the log.
    pub fn card(&self, id: ObjectId) -> Option<Card> {
        match self.name(id).and_then(|name| self.cards.get(name)) {
            Some(Part::Itself(card) | Part::StandIn(Some((card, _)))) => Some(*card),
            Some(Part::StandIn(None)) | None => self.filler,
        }
    }

    /// Why our engine does not play a card of the log as itself, if it does not.
    pub fn lack(&self, id: ObjectId) -> Option<String> {
        match self.name(id) {
            None => Some("a card that the log never shows takes part".into()),
            Some(name) if self.supported(name).is_some() => None,
            Some(name) if is_unknown_id(name) => Some(format!("{name} had no name when the game was imported")),
            Some(name) if self.catalog.knows(name) => Some(format!("{name} is not supported")),
            Some(name) => Some(format!("{name} is in no card data")),
        }
    }

    /// The texts of the stand-ins.
    pub fn stand_ins(&self) -> Vec<CardText> {
        let text = |part: &Part| if let Part::StandIn(Some((_, text))) = part { Some(text.clone()) } else { None };
        self.cards.values().filter_map(text).collect()
    }

    /// The kinds of token that one of the log may be. If its maker makes any, they are the only ones.
    pub fn tokens(&self, id: ObjectId) -> Vec<Vec<Card>> {
        let maker = self.makers.get(&id).and_then(|maker| self.supported(self.name(*maker)?));
        let all = self.cards.keys().filter_map(|name| self.supported(name)).flat_map(tokens_of);
        vec![maker.map(tokens_of).unwrap_or_default(), all.collect()]
    }

    pub fn commander_casts(&self, id: ObjectId, through: usize) -> usize {
        self.commander_casts.iter().filter(|(n, card)| *n <= through && *card == id).count()
    }

    /// The cards in play that ask about earlier turns.
    pub fn historians(&self, view: &View) -> impl Iterator<Item = &'a str> {
        let in_play = view.objects.iter().filter(|it| matches!(it.zone, Zone::Battlefield | Zone::Stack));
        in_play.filter_map(|it| self.name(it.id)).filter(|name| self.supported(name).is_some_and(asks_about_the_past))
    }

    /// Why these entries cannot be played, if a card is in play in them that our engine lacks.
    pub fn obstacle(&self, beats: &[Beat]) -> Option<String> {
        beats.iter().find_map(|Beat { entry, view }| {
            let is_card = |id: &ObjectId| self.name(*id).is_some();
            let is_in_play = |it: &&ObjectView| {
                matches!(it.zone, Zone::Battlefield | Zone::Stack) && !(it.token || it.copy || it.face_down)
            };
            let sources = view.stack.iter().filter_map(|entry| entry.source.as_ref());
            let arrivals = entry.events.iter().filter_map(|event| match &event.kind {
                EventKind::Moved { object, to: Zone::Battlefield, .. } | EventKind::Cast { object, .. } => Some(object),
                _ => None,
            });
            let named = sources.chain(arrivals).filter(|Named(_, name)| !name.is_empty()).map(|Named(id, _)| *id);
            view.objects
                .iter()
                .filter(is_in_play)
                .map(|it| it.id)
                .chain(named.filter(is_card))
                .find_map(|id| self.lack(id))
        })
    }
}
