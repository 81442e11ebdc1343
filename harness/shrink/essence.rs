//! What a smaller scenario must have in common with the one that it came from, to be the same test.

use std::mem::{Discriminant, discriminant};

use judgecall_engine::{EventKind, Name, Noted, Zone};

use super::parts::is_check;
use super::tree::{Node, Shape};
use super::{Checks, Shrunk, judge, read, read_valid, shrink};
use crate::data::{Catalog, fold_name};
use crate::scenario::{Objection, Problem, Scenario, Status, Verdict};
use crate::suite::Runner;

/// The smallest scenario found that fails in the same way, or that still passes because of its actions. The cards with
/// the names in `kept` stay in it.
pub(crate) fn keeping_verdict(text: &str, kept: &[String], catalog: &Catalog) -> Result<Shrunk, Problem> {
    let mut tree = read_valid(text, catalog)?;
    let (excuse, recorded) = (tree.take("known_failure"), tree.take("fails_with"));
    let essence = Essence::of(&tree, kept, catalog)?;
    let checks = if essence.failure.is_some() { Checks::Thin } else { Checks::Keep };
    let shrunk = shrink(&tree.flat(), catalog, checks, &mut |text, verdict| essence.is_in(text, verdict))?;
    let mut small = read(&shrunk.text, catalog)?;
    small.children.extend(excuse);
    if recorded.is_some() {
        // The failure has moved to another place.
        let line = |line| Node { field: String::new(), shape: Shape::Text(line), children: Vec::new() };
        small.set_list("fails_with", judge(&shrunk.text, catalog).failure().lines.into_iter().map(line).collect());
    }
    Ok(Shrunk { text: small.laid_out(), ..shrunk })
}

/// The smallest scenario found that still passes, and in which these events still happen. Those of the cards in `kept` that
/// it has stay in it.
pub(crate) fn keeping_events(
    text: &str,
    wanted: &[Noted],
    kept: &[&str],
    catalog: &Catalog,
) -> Result<Shrunk, Problem> {
    let (deeds, first) = (|all: &[Noted]| Vec::from_iter(all.iter().filter_map(Deed::of)), judge(text, catalog));
    let (mut wanted, happened) = (deeds(wanted), deeds(events(&first)));
    wanted.retain(|deed| happened.contains(deed));
    let kept: Vec<_> = kept.iter().filter(|name| placed(name, &first).is_some()).collect();
    shrink(text, catalog, Checks::Keep, &mut |_, verdict| {
        let happened = deeds(events(verdict));
        verdict.problems.is_empty()
            && wanted.iter().all(|deed| happened.contains(deed))
            && kept.iter().all(|name| placed(name, verdict).is_some())
    })
}

/// The name of the card in a scenario's setup that has a face of this name.
fn placed(name: &str, verdict: &Verdict) -> Option<Name> {
    let (script, _) = verdict.played.as_ref()?;
    let faces = script.placed().flat_map(|card| &script.outline(card).faces);
    faces.map(|face| &face.name).find(|face| fold_name(face) == fold_name(name)).cloned()
}

struct Essence<'a> {
    catalog: &'a Catalog,
    status: Status,
    kept: Vec<Name>,
    /// The first thing that is wrong.
    failure: Option<String>,
    /// What its actions are needed for: the checks that fail without them, by place, or else its own failure.
    owed_to_actions: Vec<Option<usize>>,
    /// What last happened to each card that is checked.
    deeds: Vec<Deed>,
    /// The cause of each refusal that it expects.
    refusals: Vec<Objection>,
    /// Whether `check` finds that it proves what it cites.
    is_proof: bool,
}

/// An event, without what depends on the rest of the table.
#[derive(PartialEq)]
struct Deed {
    kind: Discriminant<EventKind>,
    names: Vec<Name>,
    to: Option<Zone>,
}

impl Deed {
    fn of(noted: &Noted) -> Option<Self> {
        use EventKind::{Altered, Moved, Restored, Tapped, Untapped};
        let mut event = noted.event.clone();
        let to = match event.kind {
            Tapped { .. } | Untapped { .. } | Altered { .. } | Restored { .. } => return None,
            Moved { to, .. } => Some(to),
            _ => None,
        };
        event.gloss = None;
        let kind = discriminant(&event.kind);
        Some(Self { kind, names: event.mentions().into_iter().map(|(_, named)| named.1.clone()).collect(), to })
    }
}

fn events(verdict: &Verdict) -> &[Noted] {
    verdict.played.as_ref().map_or(&[], |(_, run)| &run.events)
}

/// Some words with each label replaced by the name of its card, so that they do not depend on labels.
fn plain(words: &str, verdict: &Verdict) -> String {
    let Some((script, _)) = &verdict.played else { return words.to_owned() };
    let mut labels: Vec<_> = script.labelled().collect();
    labels.sort_by_key(|(_, label)| std::cmp::Reverse(label.len()));
    labels.iter().fold(words.to_owned(), |words, (id, label)| {
        let object = &script.position.objects[id.index()];
        let card = script.outline(object.card);
        words.replace(
            &format!("@{label}"),
            card.faces.get(usize::from(object.face)).map_or(&card.name, |face| &face.name),
        )
    })
}

/// A problem in words that stay the same while it does. A panic's own words may hold ids, so it goes by its place.
fn gist(problem: &Problem, verdict: &Verdict) -> String {
    let panic = problem.message.rsplit_once(" (at ").filter(|_| verdict.played.is_none());
    panic.map_or_else(|| plain(&problem.message, verdict), |(_, place)| place.to_owned())
}

fn refusals(verdict: &Verdict) -> Vec<Objection> {
    verdict.played.iter().flat_map(|(_, run)| run.objections()).collect()
}

impl<'a> Essence<'a> {
    fn of(tree: &Node, kept: &[String], catalog: &'a Catalog) -> Result<Self, Problem> {
        let (text, checked) = (tree.flat(), tree.items("actions").iter().filter(|entry| is_check(entry)));
        let verdict = judge(&text, catalog);
        let failure = verdict.problems.first().map(|problem| gist(problem, &verdict));
        let checks: String = checked.clone().chain(tree.items("expect")).map(Node::flat).collect();
        let absent = |name| Problem::invalid(format!("the setup has no card named {name:?} to keep"));
        let kept = kept.iter().map(|name| placed(name, &verdict).ok_or_else(|| absent(name)));
        let mut essence = Self {
            catalog,
            kept: kept.collect::<Result<_, _>>()?,
            status: verdict.status,
            failure,
            owed_to_actions: Vec::new(),
            deeds: Vec::new(),
            refusals: Vec::new(),
            is_proof: false,
        };
        essence.owed_to_actions = essence.owed(&text);
        let watched = essence.failure.clone().unwrap_or_else(|| plain(&checks, &verdict));
        let watched = Some(watched).filter(|_| verdict.has_fitted()).unwrap_or_default();
        let kept: Vec<_> = essence.kept.iter().map(|name| &**name).collect();
        essence.deeds = essence.last_deeds(&[watched, kept.join("\n")].join("\n"), &verdict);
        if essence.failure.is_none() {
            essence.refusals = refusals(&verdict);
            essence.is_proof =
                tree.items("rulings").len() + tree.items("rules").len() > 0 && essence.proves(&text, &verdict);
        }
        Ok(essence)
    }

    /// Where the point is that something did not happen, no verdict depends on the actions. So the last thing that was
    /// done has to stay too.
    fn last_deeds(&self, checks: &str, verdict: &Verdict) -> Vec<Deed> {
        use EventKind::{Attacked, Blocked, Countered, Damage, Fizzled, PlayedLand, Resolved};
        let is_done = |noted: &&Noted| {
            matches!(
                noted.event.kind,
                Resolved { .. }
                    | Fizzled { .. }
                    | Countered { .. }
                    | Damage { .. }
                    | Attacked { .. }
                    | Blocked { .. }
                    | PlayedLand { .. }
            )
        };
        let last_done =
            events(verdict).iter().rfind(is_done).filter(|_| self.owed_to_actions.is_empty() && verdict.has_fitted());
        let (mut deeds, mut seen): (Vec<_>, Vec<Name>) =
            (last_done.and_then(Deed::of).into_iter().collect(), Vec::new());
        for deed in events(verdict).iter().rev().filter_map(Deed::of) {
            let before = seen.len();
            for name in deed.names.iter().filter(|name| !name.is_empty() && checks.contains(&***name)) {
                if !seen.contains(name) {
                    seen.push(name.clone());
                }
            }
            deeds.extend((seen.len() > before).then_some(deed));
        }
        deeds
    }

    fn fails_alike(&self, verdict: &Verdict) -> bool {
        verdict.status == self.status && verdict.problems.iter().any(|it| Some(gist(it, verdict)) == self.failure)
    }

    /// Plays a scenario with no actions, and its `Expect` entries among its other checks.
    fn owed(&self, text: &str) -> Vec<Option<usize>> {
        let Some(mut idle) = Node::parse(text) else { return Vec::new() };
        let actions = idle.take("actions").map(|actions| actions.children).unwrap_or_default();
        let midway = actions.iter().filter(|entry| entry.name() == "Expect").flat_map(|entry| &entry.children);
        let checks: Vec<_> =
            idle.items("expect").iter().chain(midway.flat_map(|list| &list.children)).cloned().collect();
        idle.children.retain(|field| ["title", "cards", "setup", "seed"].contains(&&*field.field));
        idle.set_list("expect", checks);
        let verdict = judge(&idle.flat(), self.catalog);
        match self.failure {
            Some(_) => Vec::from_iter((!self.fails_alike(&verdict)).then_some(None)),
            None => verdict.problems.iter().map(|problem| problem.place()?.item_of("expect")).collect(),
        }
    }

    fn proves(&self, text: &str, verdict: &Verdict) -> bool {
        let (Ok(scenario), Some((script, run))) = (Scenario::parse(text), &verdict.played) else { return false };
        Runner::new(self.catalog).gaps_in_proof(&scenario, script, run).is_ok_and(|gaps| gaps.is_empty())
    }

    fn is_in(&self, text: &str, verdict: &Verdict) -> bool {
        let has_the_verdict =
            if self.failure.is_some() { self.fails_alike(verdict) } else { verdict.status == Status::Passed };
        let has_the_deeds = || {
            let deeds: Vec<_> = events(verdict).iter().filter_map(Deed::of).collect();
            self.deeds.iter().all(|deed| deeds.contains(deed))
        };
        let needs_its_actions = || {
            let owed = self.owed(text);
            self.owed_to_actions.iter().all(|check| owed.contains(check))
        };
        has_the_verdict
            && self.kept.iter().all(|name| placed(name, verdict).is_some())
            && has_the_deeds()
            && (self.refusals.is_empty() || self.refusals == refusals(verdict))
            && (self.owed_to_actions.is_empty() || needs_its_actions())
            && (!self.is_proof || self.proves(text, verdict))
    }
}
