//! Keywords that are static abilities.

use super::Kinds;
use crate::build::*;
use crate::parser::Parser;
use crate::words::{Number, card_type, subtype};

impl Parser<'_> {
    pub(super) fn static_keyword(&mut self, keyword: Keyword) -> Option<Kinds> {
        use Keyword::*;
        Some(match keyword {
            Enchant => vec![AbilityKind::Enchant(self.target_description()?.located()?)],
            Protection => self.after("from", Self::qualities)?.into_iter().map(AbilityKind::Protection).collect(),
            HexproofFrom => self.qualities()?.into_iter().map(AbilityKind::HexproofFrom).collect(),
            Absorb => self.cardinal().and_then(|n| {
                self.expand(&format!("if a source would deal damage to ~, prevent {n} of that damage"))
            })?,
            BandsWithOther => vec![AbilityKind::BandsWithOther(self.description()?.filter)],
            Toxic => vec![AbilityKind::Toxic(self.small_number()?)],
            Affinity => {
                let kind = self.after("for", Self::description).filter(|kind| kind.number != Number::One)?;
                let yours = count(and([kind.located()?, controlled_by(Filter::You)]));
                vec![Continuous::Rule(Rule::CostsLess(event(On::Casts, THIS), ManaCost::generic(1), yours)).into()]
            }
            Undaunted => self.expand("~ costs {1} less to cast for each opponent")?,
            // 702.54b
            Bloodthirst if self.eat("x") => {
                let damage = Value::Total(Box::new(event(On::Damage { combat: None }, Filter::Opponent)));
                vec![as_this_enters(with_counters(Counter::PLUS_ONE, damage))]
            }
            Bloodthirst => self.cardinal().and_then(|n| {
                self.expand(&format!(
                    "if an opponent was dealt damage this turn, ~ enters with {n} +1/+1 counters on it"
                ))
            })?,
            Sunburst => {
                let colors = Value::Distinct(Aspect::ColorsSpent, Select::This);
                let [grown, charged] =
                    [Counter::PLUS_ONE, Counter::parse("charge")?].map(|kind| with_counters(kind, colors.clone()));
                // 702.44a: where it is granted, the kind of counter goes by the spell that has gained it.
                vec![as_this_enters(if self.sentence_had("gains|gain|has|have") {
                    branch(Condition::Is(Select::This, Filter::Type(Type::Creature)), grown, charged)
                } else if self.source.noun().types.contains(Type::Creature) {
                    grown
                } else {
                    charged
                })]
            }
            Unleash => {
                let mut kinds = self.expand("~ can't block as long as it has a +1/+1 counter on it")?;
                kinds.insert(0, as_this_enters(may(Select::You, with_counters(Counter::PLUS_ONE, ONE))));
                kinds
            }
            Riot => {
                let haste = enter(Entry { changes: vec![gains_haste()], ..Entry::default() });
                let counter = bind(0, may(Select::You, with_counters(Counter::PLUS_ONE, ONE)));
                vec![as_this_enters(sequence([counter, when(!Condition::Did(0), haste)]))]
            }
            Ravenous => {
                let fed = trigger(event(enters(), THIS), Effect::Draw(Select::You, ONE));
                let fed = Triggered { condition: at_least(Value::X, 5), ..fed };
                vec![as_this_enters(with_counters(Counter::PLUS_ONE, Value::X)), fed.into()]
            }
            Devour => {
                // 702.82c
                let kind = self.attempt(Self::description).map_or(Some(creature()), |kind| kind.located())?;
                let food =
                    chosen(Select::You, and([kind, controlled_by(Filter::You), !THIS]), Quantity::AtLeast(Value::N(0)));
                let counters = with_counters(Counter::PLUS_ONE, times(Value::N(self.cardinal()?), Value::Var(0)));
                vec![as_this_enters(sequence([
                    bind(0, Effect::Sacrifice(food)),
                    Effect::Remember(Value::Var(0)),
                    counters,
                ]))]
            }
            Amplify => {
                let kin = and([
                    cards_in(Zone::Hand, Filter::You),
                    related(Relation::SharesCreatureType, THIS),
                    !THIS,
                    !Filter::Status(Status::Entering),
                ]);
                let reveal = bind(0, Effect::Reveal(chosen(Select::You, kin, Quantity::AtLeast(Value::N(0)))));
                let counters = with_counters(Counter::PLUS_ONE, times(Value::N(self.cardinal()?), Value::Var(0)));
                vec![as_this_enters(sequence([reveal, counters]))]
            }
            Dredge => {
                let cards = self.cardinal()?;
                let enough = at_least(count(cards_in(Zone::Library, Filter::You)), cards);
                let on = Pattern { only: enough, ..player_event(On::Draws, Filter::You) };
                let then = sequence([Effect::Mill(Select::You, Value::N(cards)), move_to(Select::This, Zone::Hand)]);
                let effect = Continuous::Replace(Replacement { on, then, optional: true, ..Replacement::default() });
                vec![Static { zones: Zone::Graveyard.into(), ..effect.into() }.into()]
            }
            // 702.145
            Daybound if !self.context.is_quoted() => {
                let is_due = both([
                    Condition::Daytime(Some(Daytime::Night)),
                    Condition::Is(Select::This, Filter::Status(Status::DoubleFaced)),
                ]);
                let turned = enter(Entry { transformed: true, ..Entry::default() });
                vec![AbilityKind::Timebound, as_this_enters(when(is_due, turned))]
            }
            Nightbound if !self.context.is_quoted() => vec![AbilityKind::Timebound],
            LivingMetal => self.expand("during your turn, ~ is an artifact creature in addition to its other types")?,
            _ => return None,
        })
    }

    /// 702.16g: "from red and from green" is two abilities.
    fn qualities(&mut self) -> Option<Vec<Filter>> {
        if self.eat("all colors") || self.eat("each color") {
            return Some(vec![has_some(Aspect::Colors)]);
        }
        let mut qualities = vec![self.quality_of_source()?];
        let listed = |p: &mut Self| p.after(", and?", Self::card_types).filter(|_| !p.sees("you|your"));
        while let Some(next) = self
            .after(",? and? from", |p| {
                p.eat("each color").then(|| has_some(Aspect::Colors)).or_else(|| p.quality_of_source())
            })
            .or_else(|| self.attempt(listed))
        {
            qualities.push(next);
        }
        Some(qualities)
    }

    fn quality_of_source(&mut self) -> Option<Filter> {
        self.first(&[
            |p| p.eat("everything").then_some(Filter::Any),
            |p| p.eat("each? of? its colors").then(|| related(Relation::SharesColor, THIS)),
            |p| {
                let own = p.sentence_had("this") && !p.sentence_had("target|enchanted|equipped");
                p.after("the colors of", Self::related_thing)
                    .filter(|_| own && p.context.is_static())
                    .map(|it| related(Relation::SharesColor, it))
            },
            |p| p.after("each", |p| p.parity_of_mana_value()),
            |p| {
                (p.eat("the chosen player")
                    && p.source.names_one_thing
                    && !p.sentence_had("gain|gains|enchanted|equipped"))
                .then(|| controlled_by(Filter::Is(Select::NamedPlayer)))
            },
            |p| (!p.sentence_had("target") && p.eat("each of your opponents")).then(|| controlled_by(Filter::Opponent)),
            // They stay the same players, whoever comes to control what has gained it.
            |p| {
                p.after("each of your opponents", |p| p.pinned(all(Filter::Opponent)))
                    .map(|them| controlled_by(Filter::Is(them)))
            },
            |p| require(p.sees("mana value")).and_then(|()| p.trait_filter()),
            |p| {
                p.eat("spells that are one or more colors")
                    .then(|| and([Filter::In(Zone::Stack), has_some(Aspect::Colors)]))
            },
            |p| {
                (p.eat_any(&["the last? chosen color", "that color", "the chosen card name|type"])
                    && p.source.names_one_thing)
                    .then_some(Filter::AsNamed)
            },
            |p| {
                p.named_by_choice()
                    .filter(|kind| matches!(kind, NameKind::Color | NameKind::CardType))
                    .map(|_| Filter::AsNamed)
            },
            Self::card_types,
            |p| p.subtype().filter(|(_, number)| *number != Number::One).map(|(subtype, _)| Filter::Subtype(subtype)),
            |p| {
                p.sees("white|blue|black|red|green|multicolored|monocolored|colorless|snow")
                    .then(|| p.adjective())
                    .flatten()
            },
            |p| {
                p.subtype()
                    .map(|(kind, _)| kind)
                    .filter(|kind| Subtypes::of(Type::Instant).contains(*kind))
                    .map(Filter::Subtype)
            },
            |p| p.sees("mana value").then(|| p.trait_filter()).flatten(),
            |p| {
                // 702.16a: a type stands for sources in any zone, but "permanents" and "spells" are only those.
                let kind = p.aside(Self::description).filter(|kind| kind.number == Number::Many && !kind.controller)?;
                if kind.noun.spell || kind.noun.types.is_empty() { kind.located() } else { Some(kind.filter) }
            },
        ])
    }

    pub fn card_types(&mut self) -> Option<Filter> {
        self.take(|word| card_type(word).filter(|(_, number)| *number == Number::Many))
            .map(|(kind, _)| Filter::Type(kind))
    }

    /// 702.14
    pub(super) fn landwalk(&mut self) -> Option<(Keyword, Kinds)> {
        let snow = self.eat("snow").then_some(Filter::Type(Type::Snow));
        let quality = |p: &mut Self| {
            if snow.is_some() && p.eat("landwalk") {
                return snow.clone();
            }
            p.adjective()
                .or_else(|| p.eat("artifact").then_some(Filter::Type(Type::Artifact)))
                .filter(|_| p.eat("landwalk"))
        };
        let (keyword, kind) = match self.attempt(quality) {
            Some(kind) => (Keyword::Landwalk, and([kind, Filter::Type(Type::Land)])),
            None => self.take(|word| {
                let (kind, _) =
                    subtype(word.strip_suffix("walk")?).filter(|(kind, _)| Subtypes::of(Type::Land).contains(*kind))?;
                Some((
                    Keyword::parse(word).unwrap_or(Keyword::Landwalk),
                    and(snow.into_iter().chain([Filter::Subtype(kind)])),
                ))
            })?,
        };
        let defends =
            Condition::Exists(and([ON_BATTLEFIELD, kind, controlled_by(Filter::Is(Select::DefendingPlayer))]));
        Some((keyword, vec![forbid(Pattern { other: THIS, only: defends, ..event(On::Blocks, Filter::Any) }).into()]))
    }
}
