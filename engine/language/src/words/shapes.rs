//! Filters brought into the shape in which they are said most briefly. What they match stays the same.

use judgecall_model::{Keyword, Type, Types, Way, Zone};

use crate::Filter;

/// The tests that must all hold, each once, with what all the alternatives of a choice have in common taken out of it.
pub fn tests_of(filter: &Filter) -> Vec<Filter> {
    let mut tests = Vec::new();
    gather(filter, &mut tests);
    if tests.iter().any(|test| matches!(test, Filter::CastBy(_))) {
        tests.retain(|test| *test != Filter::WasCast(None));
    }
    tests
}

fn gather(filter: &Filter, tests: &mut Vec<Filter>) {
    match filter {
        Filter::Any => {}
        Filter::And(all) => all.iter().for_each(|part| gather(part, tests)),
        Filter::Or(all) if !all.is_empty() => {
            let each: Vec<_> = all.iter().map(tests_of).collect();
            let common: Vec<_> = each[0].iter().filter(|test| each.iter().all(|it| it.contains(test))).collect();
            let own = |tests: &Vec<Filter>| all_of(tests.iter().filter(|test| !common.contains(test)).cloned());
            let alternatives =
                each.iter().map(own).flat_map(|it| if let Filter::Or(all) = it { all } else { vec![it] });
            let mut alternatives: Vec<_> = alternatives.collect();
            // 702.33d: a spell is kicked by either kind of cost.
            if alternatives.contains(&Filter::Paid(Way::Keyword(Keyword::Kicker))) {
                alternatives.retain(|it| *it != Filter::Paid(Way::Keyword(Keyword::Multikicker)));
            }
            common.iter().for_each(|test| gather(test, tests));
            match &alternatives[..] {
                _ if alternatives.contains(&Filter::Any) => {}
                [only] => gather(only, tests),
                _ if tests.iter().any(|test| matches!(test, Filter::Or(said) if *said == alternatives)) => {}
                _ => tests.push(Filter::Or(alternatives)),
            }
        }
        test if tests.contains(test) => {}
        test => tests.push(test.clone()),
    }
}

/// The same tests, with nothing denied again that they or `given` already ask for: of creatures, "not a creature with
/// flying" is "without flying".
pub fn with_short_denials(tests: &[Filter], given: &[Filter]) -> Vec<Filter> {
    let shorten = |test: &Filter| {
        let Filter::Not(denied) = test else { return test.clone() };
        let rest = tests_of(denied).into_iter().filter(|it| !tests.contains(it) && !given.contains(it));
        !all_of(rest)
    };
    tests.iter().map(shorten).collect()
}

pub fn all_of(tests: impl IntoIterator<Item = Filter>) -> Filter {
    let mut tests: Vec<_> = tests.into_iter().collect();
    match tests.len() {
        0 => Filter::Any,
        1 => tests.remove(0),
        _ => Filter::And(tests),
    }
}

/// Whether it is a choice of types, of zones or of adjectives, which needs no noun for each.
pub fn is_one_word(alternatives: &[Filter]) -> bool {
    use crate::Status::{Attacking, Blocking, Tapped};
    alternatives.iter().all(is_kind)
        || alternatives.iter().all(|it| matches!(it, Filter::In(_))) && !alternatives.contains(&Filter::In(Zone::Stack))
        || alternatives.iter().all(|it| matches!(it, Filter::Color(_) | Filter::Status(Attacking | Blocking | Tapped)))
}

fn is_kind(test: &Filter) -> bool {
    matches!(test, Filter::Subtype(_)) || matches!(test, Filter::Type(kind) if !Types::SUPERTYPES.contains(*kind))
}

/// Whether the test says what kind of thing something is.
pub fn is_noun(test: &Filter) -> bool {
    use Filter::{Ability, Card, In, Opponent, Player, Token, You};
    is_kind(test) || matches!(test, Card | Token | In(_) | Player | You | Opponent | Ability(_))
}

/// If the tests have a choice between different nouns, each alternative with all the other tests.
pub fn alternatives_of(tests: &[Filter]) -> Option<Vec<Filter>> {
    let has_noun = |it: &Filter| it.anchor().is_some() || it.conjuncts().iter().any(is_noun);
    let (place, choice) = tests.iter().enumerate().find_map(|(place, test)| match test {
        Filter::Or(all) if !is_one_word(all) && all.iter().any(has_noun) => Some((place, all)),
        _ => None,
    })?;
    let with_the_rest =
        |one: &Filter| all_of([&tests[..place], std::slice::from_ref(one), &tests[place + 1..]].concat());
    Some(choice.iter().map(with_the_rest).collect())
}

fn types_in(alternatives: &[Filter]) -> Option<Types> {
    alternatives.iter().map(|it| if let Filter::Type(kind) = it { Some(*kind) } else { None }).collect()
}

/// 110.4a: whether it is a choice of all the permanent types.
pub fn is_any_permanent_type(alternatives: &[Filter]) -> bool {
    types_in(alternatives) == Some(Types::PERMANENT)
}

/// 115.4: whether the alternatives are those of "any target".
pub fn is_any_target(alternatives: &[Filter]) -> bool {
    let damageable = [Type::Creature, Type::Planeswalker, Type::Battle].into_iter().collect();
    matches!(alternatives, [Filter::Player, permanents]
        if matches!(permanents.conjuncts(), [Filter::In(Zone::Battlefield), Filter::Or(kinds)]
            if types_in(kinds) == Some(damageable)))
}
