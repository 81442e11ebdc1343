//! The change from one `View` to the next, and the canonical encoding that the hash of a `View` is taken over.
//!
//! Both come from the three tables of fields below. Their order and their names are part of the log format.

use judgecall_engine::{
    Alteration, Colors, Counter, Entity, Keywords, Mana, ManaCost, Name, Named, ObjectId, ObjectView, Outcome,
    PlayerId, PlayerView, Set, StackView, Step, Subtypes, Types, View, Word, Zone,
};
use serde::{Deserialize, Serialize};

use super::line::{is_default, present};
use super::ordered;

/// Declares the change to a part of the `View`. A field may name the function that puts it in canonical form.
macro_rules! changes {
    (
        $(#[$meta:meta])*
        $change:ident to $whole:ident { $($field:ident: $type:ty $(=> $canonical:ident)?,)* }
        and { $($(#[$extra_meta:meta])* $extra:ident: $extra_type:ty,)* }
    ) => {
        $(#[$meta])*
        #[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
        #[serde(default, deny_unknown_fields)]
        pub(crate) struct $change {
            $(#[serde(with = "present", skip_serializing_if = "Option::is_none")] pub $field: Option<$type>,)*
            $($(#[$extra_meta])* #[serde(skip_serializing_if = "is_default")] pub $extra: $extra_type,)*
        }

        impl $change {
            fn of_fields(old: &$whole, new: &$whole) -> Self {
                Self {
                    $($field: (old.$field != new.$field).then(|| Clone::clone(&new.$field)),)*
                    $($extra: Default::default(),)*
                }
            }

            fn set_fields(&self, whole: &mut $whole) {
                $(if let Some(value) = &self.$field { whole.$field = Clone::clone(value); })*
            }

            fn encode_fields(whole: &$whole, out: &mut Vec<u8>) {
                $(if !is_default(&whole.$field) {
                    encode(concat!(stringify!($field), "="), &$($canonical)?(&whole.$field), out);
                })*
            }
        }
    };
}

changes! {
    /// The change to the whole `View`. A field that is `None` keeps its value.
    Change to View {
        turn: u32,
        active: PlayerId,
        step: Step,
        priority: Option<PlayerId>,
        stack: Vec<StackView>,
        outcome: Option<Outcome>,
        daytime: Option<judgecall_engine::Daytime>,
    } and {
        /// How many entries leave the top of the stack, and those that then go on top of it.
        restack: (usize, Vec<StackView>),
        /// The players who changed, in turn order.
        #[serde(deserialize_with = "ordered::players")]
        players: Vec<(PlayerId, PlayerChange)>,
        /// The objects that changed, in order of id. One that is new starts from the defaults.
        #[serde(deserialize_with = "ordered::objects")]
        objects: Vec<(ObjectId, ObjectChange)>,
        /// The objects that went into a library or ceased to exist.
        gone: Vec<ObjectId>,
    }
}

changes! {
    /// The change to a player.
    PlayerChange to PlayerView {
        name: Name,
        life: i32,
        counters: Vec<(Counter, u32)> => by_kind,
        top_seen_by: Vec<PlayerId>,
        pool: Mana,
        lands_played: u32,
        citys_blessing: bool,
        monarch: bool,
        initiative: bool,
        room: Option<Name>,
        completed: Vec<Name>,
        speed: u8,
        lost: bool,
        controlled_by: Option<PlayerId>,
        teammates: Vec<PlayerId>,
    } and {
        /// How many cards leave the top of the library, and the cards that then go on top of it.
        library: (usize, Vec<ObjectId>),
    }
}

changes! {
    /// The change to an object.
    ObjectChange to ObjectView {
        name: Name,
        card: Option<Name>,
        parts: Vec<Named>,
        zone: Zone,
        arrived: u32,
        owner: PlayerId,
        controller: PlayerId,
        token: bool,
        copy: bool,
        emblem: bool,
        commander: bool,
        face: u8,
        mana_cost: Option<ManaCost>,
        mana_value: u32,
        colors: Colors => by_name,
        color_identity: Colors => by_name,
        types: Types => by_name,
        subtypes: Subtypes => by_name,
        all_creature_types: bool,
        keywords: Keywords => by_name,
        power: Option<i32>,
        toughness: Option<i32>,
        tapped: bool,
        summoning_sick: bool,
        face_down: bool,
        phased_out: bool,
        damage: u32,
        counters: Vec<(Counter, u32)> => by_kind,
        attached_to: Option<Entity>,
        attacking: Option<Entity>,
        blocks: Vec<ObjectId>,
        blocking: bool,
        chosen: Vec<Name>,
        designations: Vec<Name>,
        exiled_with: Option<ObjectId>,
        seen_by: Option<Vec<PlayerId>>,
        formerly_in: Vec<Entity>,
    } and {
        /// It is partly in English, and so no part of the hash.
        #[serde(with = "present")]
        altered: Option<Option<Box<Alteration>>>,
    }
}

impl Change {
    /// What turns `old` into `new`.
    pub fn between(old: &View, new: &View) -> Self {
        let mut change = Self::of_fields(old, new);
        let (nobody, nothing) = (PlayerView::default(), ObjectView::default());
        for (seat, player) in (0..=u8::MAX).zip(&new.players) {
            let before = old.players.get(usize::from(seat));
            if before != Some(player) {
                change.players.push((PlayerId(seat), PlayerChange::between(before.unwrap_or(&nobody), player)));
            }
        }
        let mut earlier = old.objects.iter().peekable();
        for object in &new.objects {
            while let Some(gone) = earlier.next_if(|before| before.id < object.id) {
                change.gone.push(gone.id);
            }
            let before = earlier.next_if(|before| before.id == object.id);
            if before != Some(object) {
                change.objects.push((object.id, ObjectChange::between(before.unwrap_or(&nothing), object)));
            }
        }
        change.gone.extend(earlier.map(|gone| gone.id));
        change
    }

    /// Makes the change. Any change can be made to any `View`, though only the right one gives the recorded hash.
    pub fn apply(&self, view: &mut View) {
        self.set_fields(view);
        apply_to_top(&mut view.stack, &self.restack);
        for (seat, change) in &self.players {
            if view.players.len() <= seat.index() {
                view.players.resize_with(seat.index() + 1, PlayerView::default);
            }
            change.apply(&mut view.players[seat.index()]);
        }
        if !self.gone.is_empty() {
            view.objects.retain(|object| self.gone.binary_search(&object.id).is_err());
        }
        for (id, change) in &self.objects {
            let place = view.objects.binary_search_by_key(id, |object| object.id).unwrap_or_else(|place| {
                view.objects.insert(place, ObjectView::default());
                view.objects[place].id = *id;
                place
            });
            change.apply(&mut view.objects[place]);
        }
    }
}

impl ObjectChange {
    fn between(old: &ObjectView, new: &ObjectView) -> Self {
        Self { altered: (old.altered != new.altered).then(|| new.altered.clone()), ..Self::of_fields(old, new) }
    }

    fn apply(&self, object: &mut ObjectView) {
        self.set_fields(object);
        self.altered.iter().for_each(|altered| object.altered.clone_from(altered));
    }
}

impl PlayerChange {
    fn between(old: &PlayerView, new: &PlayerView) -> Self {
        Self { library: restock(&old.library, &new.library), ..Self::of_fields(old, new) }
    }

    fn apply(&self, player: &mut PlayerView) {
        self.set_fields(player);
        apply_to_top(&mut player.library, &self.library);
    }
}

/// What turns one pile into another, both top first: how many leave the top, and what then goes on top.
pub(super) fn restock<T: Clone + PartialEq>(old: &[T], new: &[T]) -> (usize, Vec<T>) {
    let kept = old.iter().rev().zip(new.iter().rev()).take_while(|(a, b)| a == b).count();
    (old.len() - kept, new[..new.len() - kept].to_vec())
}

fn apply_to_top<T: Clone>(pile: &mut Vec<T>, (leave, arrive): &(usize, Vec<T>)) {
    pile.splice(..pile.len().min(*leave), arrive.iter().cloned());
}

/// The canonical encoding of the `View` without its players and objects.
pub(super) fn encode_game(view: &View, out: &mut Vec<u8>) {
    Change::encode_fields(view, out);
}

pub(super) fn encode_player(player: &PlayerView, out: &mut Vec<u8>) {
    PlayerChange::encode_fields(player, out);
    if !player.library.is_empty() {
        encode("library=", &player.library, out);
    }
}

pub(super) fn encode_object(object: &ObjectView, out: &mut Vec<u8>) {
    encode("id=", &object.id, out);
    ObjectChange::encode_fields(object, out);
}

fn encode(key: &str, value: &impl Serialize, out: &mut Vec<u8>) {
    out.extend_from_slice(key.as_bytes());
    serde_json::to_writer(&mut *out, value).expect("a View is plain data");
    out.push(b'\n');
}

/// The order of a set is that of the engine's list of words, which a later release may change.
fn by_name<W: Word, const N: usize>(set: &Set<W, N>) -> Vec<&'static str> {
    let mut names: Vec<_> = set.iter().map(W::name).collect();
    names.sort_unstable();
    names
}

fn by_kind(counters: &[(Counter, u32)]) -> Vec<(String, u32)> {
    let mut counters: Vec<_> = counters.iter().map(|(kind, count)| (kind.to_string(), *count)).collect();
    counters.sort_unstable();
    counters
}
