//! What to call each object, so that it is clear which one is meant and no longer than it has to be.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Write;
use std::hash::{DefaultHasher, Hash, Hasher};

use judgecall_model::{Event, EventKind, Name, Named, ObjectId, PlayerId, Subject, Transition, View, Zone};

use super::sentence::{Gap, Sentence, Setting};

/// The objects that a reader hears of.
#[derive(Debug, Default)]
pub(crate) struct Roster {
    members: BTreeMap<ObjectId, Member>,
    namesakes: BTreeMap<Name, Namesakes>,
}

#[derive(Debug)]
struct Member {
    owner: PlayerId,
    nature: Nature,
    has_been_permanent: bool,
    /// Whether it has been face up with no name, as a copy of a face-down permanent is.
    has_been_nameless: bool,
    /// Which of its twins it is, from 1.
    number: Option<usize>,
}

#[derive(Debug)]
enum Nature {
    /// With its whole name.
    Card(Name),
    Token,
    /// Of a spell or card.
    Copy,
    Emblem,
}

/// Those that have had one name.
#[derive(Debug)]
struct Namesakes {
    /// The owner of all of them, if they have the same.
    owner: Option<PlayerId>,
    include_a_card: bool,
}

/// How an object differs from a card that is printed with the name that it has.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Guise<'a> {
    None,
    Really(&'a str),
    Marked(&'static str),
}

impl Roster {
    pub fn of(view: &View) -> Self {
        let mut roster = Self::default();
        roster.meet_table(view);
        roster
    }

    pub fn meet_table(&mut self, view: &View) {
        for object in &view.objects {
            let card = object.card.as_ref().unwrap_or(&object.name);
            let nature = match object {
                it if it.token => Nature::Token,
                it if it.copy => Nature::Copy,
                it if it.emblem => Nature::Emblem,
                _ => Nature::Card(card.clone()),
            };
            let (member, is_permanent) = (self.meet(object.id, object.owner, nature), object.zone == Zone::Battlefield);
            member.has_been_permanent |= is_permanent;
            member.has_been_nameless |= is_permanent && object.name.is_empty() && !object.face_down;
            self.hear(&Named(object.id, if object.emblem { card } else { &object.name }.clone()));
        }
    }

    /// Meets a card that is in a library, and so in no view.
    pub fn meet_card(&mut self, card: &Named, owner: PlayerId) {
        self.meet(card.0, owner, Nature::Card(card.1.clone()));
        self.hear(card);
    }

    /// Meets what comes and goes between two tables.
    pub fn meet_in<'e>(&mut self, events: impl IntoIterator<Item = &'e Event>) {
        let mut turned_down = BTreeSet::new();
        for event in events {
            match &event.kind {
                EventKind::Changed { subject: Subject::Object(object), how: Transition::TurnsFaceDown } => {
                    turned_down.insert(object.0);
                    self.hear(object);
                }
                EventKind::Moved { object, player, from, to: Zone::Battlefield, .. } => {
                    let nature = if from.is_some() { Nature::Card(object.1.clone()) } else { Nature::Token };
                    let is_copy = event.gloss.as_ref().is_some_and(|it| it.wording.text.starts_with("as a copy of"));
                    let member = self.meet(object.0, *player, nature);
                    member.has_been_permanent = true;
                    member.has_been_nameless |= is_copy && object.1.is_empty();
                    self.hear(object);
                }
                EventKind::Copied { player, what: Subject::Object(copy) } => {
                    self.meet(copy.0, *player, Nature::Copy);
                    self.hear(copy);
                }
                EventKind::Cast { object, .. } | EventKind::Changed { subject: Subject::Object(object), .. } => {
                    self.hear(object);
                }
                EventKind::Altered { object, how } => {
                    let Some(name) = &how.name else { continue };
                    let is_nameless = name.is_empty() && !turned_down.contains(&object.0);
                    self.members.entry(object.0).and_modify(|member| member.has_been_nameless |= is_nameless);
                    self.hear(&Named(object.0, name.clone()));
                }
                _ => {}
            }
        }
    }

    fn meet(&mut self, id: ObjectId, owner: PlayerId, nature: Nature) -> &mut Member {
        self.members.entry(id).or_insert(Member {
            owner,
            nature,
            has_been_permanent: false,
            has_been_nameless: false,
            number: None,
        })
    }

    fn hear(&mut self, Named(id, name): &Named) {
        let Some(member) = self.members.get(id) else { return };
        let first = Namesakes { owner: Some(member.owner), include_a_card: false };
        let namesakes = self.namesakes.entry(name.clone()).or_insert(first);
        namesakes.owner.take_if(|owner| *owner != member.owner);
        namesakes.include_a_card |= matches!(member.nature, Nature::Card(_));
    }

    /// Numbers the permanents that would be called the same and of which these sentences say different things. Several
    /// that fare alike throughout need no telling apart.
    pub fn number_twins<'s>(&mut self, sentences: impl Iterator<Item = &'s Sentence>) {
        let mut fates = Fates::new();
        sentences.for_each(|sentence| self.follow(sentence, 0, &mut fates));
        let mut twins: BTreeMap<_, Vec<_>> = BTreeMap::new();
        for ((id, name), fate) in fates {
            twins.entry((name, self.members[&id].owner, self.guise(id, name))).or_default().push((fate, id));
        }
        let (mut numbers, mut groups) = (BTreeMap::new(), Vec::new());
        for mut twins in twins.into_values().filter(|twins| twins.len() > 1) {
            twins.sort_unstable();
            let loners = twins.chunk_by(|a, b| a.0 == b.0).filter(|alike| alike.len() == 1);
            let mut loners: Vec<_> = loners.map(|alike| alike[0].1).collect();
            loners.sort_unstable();
            numbers.extend(loners.into_iter().zip(1..));
            groups.push(twins.into_iter().map(|(_, id)| id).collect());
        }
        settle_clashes(&mut numbers, &groups);
        for (id, number) in numbers {
            self.members.entry(id).and_modify(|member| member.number = Some(number));
        }
    }

    /// Adds a sentence to the fate of each permanent that it names. `outer` stands for the one that it is listed in.
    fn follow<'s>(&self, sentence: &'s Sentence, outer: u64, fates: &mut Fates<'s>) {
        let names = sentence.gaps.iter().map(|(_, gap)| match gap {
            Gap::Player(player) => (Some(player), ""),
            Gap::Object(object, _) => (None, &*object.1),
            Gap::List(_) => (None, ""),
        });
        let mut said = None;
        let mut said =
            || *said.get_or_insert_with(|| digest((outer, &sentence.text, names.clone().collect::<Vec<_>>())));
        for (offset, gap) in &sentence.gaps {
            match gap {
                Gap::Object(Named(id, name), setting)
                    if self.members.get(id).is_some_and(|it| it.has_been_permanent) =>
                {
                    let fate = fates.entry((*id, name)).or_default();
                    if *setting != Setting::Listed {
                        *fate = digest((*fate, said(), offset));
                    }
                }
                Gap::List(items) => items.iter().for_each(|item| self.follow(item, said(), fates)),
                Gap::Player(_) | Gap::Object(..) => {}
            }
        }
    }

    fn guise(&self, id: ObjectId, name: &str) -> Guise<'_> {
        let is_also_a_card = || self.namesakes.get(name).is_some_and(|namesakes| namesakes.include_a_card);
        match self.members.get(&id).map(|member| &member.nature) {
            Some(Nature::Card(card)) if !card.is_empty() && (name.is_empty() || !card.contains(name)) => {
                Guise::Really(card)
            }
            Some(Nature::Token) if is_also_a_card() => Guise::Marked("token"),
            Some(Nature::Copy) => Guise::Marked("copy"),
            Some(Nature::Emblem) => Guise::Marked("emblem"),
            _ => Guise::None,
        }
    }

    /// The owner to name before an object, if another player has one of that name.
    pub(super) fn whose(&self, Named(id, name): &Named, setting: Setting) -> Option<PlayerId> {
        let owner = self.members.get(id)?.owner;
        let name = if let Guise::Really(card) = self.guise(*id, name) { card } else { name };
        let is_said = setting == Setting::Listed || setting == Setting::Beside(owner);
        (!is_said && !name.is_empty() && self.namesakes.get(name)?.owner.is_none()).then_some(owner)
    }

    /// Writes an object's name, and what tells it from its owner's others.
    pub(super) fn write_name(&self, Named(id, name): &Named, setting: Setting, copies: &[ObjectId], out: &mut String) {
        let is_token = self.members.get(id).is_some_and(|member| matches!(member.nature, Nature::Token));
        let is_face_up = self.members.get(id).is_some_and(|member| member.has_been_nameless);
        let guise = match setting {
            Setting::Listed => Guise::None,
            _ if is_token && copies.contains(id) => Guise::Marked("copy"),
            _ => self.guise(*id, name),
        };
        let (name, note) = match guise {
            // A Room has no name while its doors are locked, though it is face up.
            Guise::Really(card) if name.is_empty() && (is_face_up || card.contains(" // ")) => {
                (card, Some(["nameless", ""]))
            }
            Guise::Really(card) if name.is_empty() => (card, Some(["face down", ""])),
            Guise::Really(card) => (&**name, Some(["really ", card])),
            _ if name.is_empty() && setting != Setting::Listed => ("a hidden card", None),
            Guise::Marked(mark) => (&**name, Some([mark, ""])),
            Guise::None => (&**name, None),
        };
        *out += name;
        if let Some(number) = self.members.get(id).and_then(|member| member.number) {
            let _ = write!(out, " #{number}");
        }
        out.extend(note.into_iter().flat_map(|[note, more]| [" (", note, more, ")"]));
    }
}

/// An object keeps one number under all its names, so twins may have got the same one. The later gets a new one.
fn settle_clashes(numbers: &mut BTreeMap<ObjectId, usize>, groups: &[BTreeSet<ObjectId>]) {
    for twins in groups {
        let mut taken = BTreeSet::new();
        for id in twins {
            if numbers.get(id).is_some_and(|number| !taken.insert(*number)) {
                let rivals = groups.iter().filter(|group| group.contains(id)).flatten();
                let highest = rivals.filter_map(|rival| numbers.get(rival).copied()).max().unwrap_or(0);
                numbers.insert(*id, highest + 1);
            }
        }
    }
}

/// A digest of all that is said of each object under each of its names.
type Fates<'s> = BTreeMap<(ObjectId, &'s str), u64>;

fn digest(value: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}
