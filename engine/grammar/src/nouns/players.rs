//! Players, and possessives: "each opponent", "its controller", "target player's".

use super::{Description, Noun, Thing};
use crate::build::*;
use crate::parser::{Context, Parser};
use crate::words::Number;
use crate::words::Polarity::Affirmed;

impl Parser<'_> {
    /// The player who carries out the instruction being read.
    pub fn actor(&self) -> Select {
        if self.context.other_actor { Select::Actor } else { Select::You }
    }

    /// "Player" or "opponent", with what qualifies it.
    pub fn player_description(&mut self) -> Option<Description> {
        let (filter, number) = self.pick(&[
            ("player", (Filter::Player, Number::One)),
            ("players", (Filter::Player, Number::Many)),
            ("opponent", (Filter::Opponent, Number::One)),
            ("opponents", (Filter::Opponent, Number::Many)),
        ])?;
        let deed = self.after("who", |p| p.first(&[Self::who_did, Self::history_of_player])).unwrap_or_default();
        let deed = and([deed, self.attempt(Self::damaged_player).unwrap_or_default()]);
        let test = self.after("who", |p| p.aside(|p| p.player_state(&Thing::player(Select::Candidate))));
        let lead =
            if self.eat("with the most life or tied for the? most life") { leading_in_life() } else { Filter::Any };
        let test = test.or_else(|| self.after("with", |p| p.aside(|p| p.possessions(Select::Candidate, Affirmed))));
        let attack = Pattern { other: Filter::Is(Select::Candidate), ..player_event(On::Attacks, Filter::You) };
        let attacker =
            |of| Condition::Exists(and([creature(), of, related(Relation::Attacks, Filter::Is(Select::Candidate))]));
        let test = test.or_else(|| {
            self.pick(&[
                (
                    "you attacked this combat",
                    at_least(Value::TimesSince(Step::BeginCombat, Box::new(attack.clone())), 1),
                ),
                ("you attacked this turn", happened(attack)),
                ("you're attacking", attacker(controlled_by(Filter::You))),
                ("being attacked", attacker(Filter::Any)),
            ])
        });
        let test = test.or_else(|| self.after("whose life total is", Self::life_of_candidate));
        let test = test.or_else(|| {
            let attacked = self.after("attacking", |p| p.aside(Self::that_player_named))?;
            Some(Condition::Exists(and([
                creature(),
                related(Relation::Attacks, attacked),
                controlled_by(Filter::Is(Select::Candidate)),
            ])))
        });
        let foe = self.after("and is their opponent", |p| p.aside(Self::that_player)?.filter());
        let deed = and([deed].into_iter().chain(foe.map(|foe| related(Relation::OpponentOf, foe))));
        let filter = and([filter, deed, lead, test.map_or(Filter::Any, such_that)]);
        Some(Description { filter, noun: Noun::player(), number, placed: true, ..Description::default() })
    }

    /// What follows "player" in "dealt damage this way" and "that were dealt combat damage this turn".
    fn damaged_player(&mut self) -> Option<Filter> {
        if self.eat("dealt damage this way") {
            return Some(Filter::Is(self.outcome("damaged")?.select));
        }
        require(self.sees("dealt damage by") || self.sees("that was|were dealt") && self.eat("that was|were"))?;
        self.history()
    }

    /// Particular players.
    pub fn player(&mut self) -> Option<Thing> {
        if self.eat("you") {
            return Some(Thing::player(Select::You));
        }
        self.first(&[
            |p| {
                require(p.eat_any(&[
                    "that player|opponent or that planeswalker|permanent 's controller",
                    "that permanent 's controller or that player",
                ]))?;
                let either = p.refer(|m| m.noun.player && m.noun.object)?;
                Some(p.mentioned_player(controller_of(either.select)))
            },
            Self::controller,
            Self::sole_leader,
            |p| p.after("the first player", |p| p.refer(|m| m.select == Some(Select::EventPlayer))),
            |p| p.target().filter(|thing| !thing.noun.object),
            |p| {
                require(p.eat_any(&[
                    "that|the player|opponent",
                    "he or she",
                    "him or her",
                    "those players|opponents",
                ]))?;
                p.that_player()
            },
            |p| {
                p.expect("they|them")?;
                if p.sees(
                    "control|own|draw|discard|sacrifice|may|do|don't|pay|mill|create|reveal|put|shuffle|exile|lose",
                ) {
                    return p.that_player();
                }
                p.refer(|m| m.noun.player || m.number == Number::Many).filter(|thing| !thing.noun.object)
            },
            |p| {
                let select = p.pick(&[
                    ("the? defending player", Select::DefendingPlayer),
                    ("attacking player", all(and([Filter::Player, Filter::Is(Select::AttackingPlayer)]))),
                    ("the|that attacking player", all(and([Filter::Player, Filter::Is(Select::AttackingPlayer)]))),
                    ("the|that active player", all(and([Filter::Player, Filter::Is(Select::ActivePlayer)]))),
                    ("the player whose turn it is", all(and([Filter::Player, Filter::Is(Select::ActivePlayer)]))),
                    ("the monarch", all(and([Filter::Player, Filter::Status(Status::Monarch)]))),
                    (
                        "the player who has the initiative",
                        all(and([Filter::Player, Filter::Status(Status::Initiative)])),
                    ),
                    ("enchanted player|opponent", Select::Host),
                    ("your team", all(your_team())),
                    (
                        "the player to your right",
                        all(and([
                            Filter::Player,
                            such_that(Condition::Is(
                                Select::You,
                                related(Relation::LeftOf, Filter::Is(Select::Candidate)),
                            )),
                        ])),
                    ),
                    ("the last? chosen player|opponent", Select::NamedPlayer),
                ])?;
                require(select != Select::NamedPlayer || p.source.names_one_thing)?;
                Some(p.mentioned_player(select))
            },
            |p| {
                let filter = if p.eat_any(&["your opponents", "each of your opponents"]) {
                    Filter::Opponent
                } else if let Some(chosen) = p.after("each", Self::those_who_chose) {
                    chosen
                } else if p.eat("each of them") {
                    p.aside(|p| p.refer(|m| m.number == Number::Many)).filter(|them| !them.noun.object)?.filter()?
                } else if p.eat("each player on your team") {
                    your_team()
                } else if p.eat("each of your teammates") {
                    and([your_team(), !Filter::You])
                } else if let Some(one) =
                    p.after("each player other than", |p| p.aside(Self::player).filter(Thing::is_single))
                {
                    and([Filter::Player, !one.filter()?])
                } else if let Some(one) =
                    p.after("each of", |p| p.aside(Self::controller).filter(|_| p.eat("'s opponents")))
                {
                    and([Filter::Player, related(Relation::OpponentOf, one.filter()?)])
                } else if p.eat("each of that player 's opponents") {
                    let player = p.aside(Self::that_player).filter(Thing::is_single)?.filter()?;
                    and([Filter::Player, related(Relation::OpponentOf, player)])
                } else if let Some(kind) =
                    p.pick(&[("each other player", Filter::Player), ("each other opponent", Filter::Opponent)])
                {
                    // After a trigger that names one player, the others are other than that one.
                    let named: Vec<_> =
                        p.mentions().filter(|(_, m)| m.noun.player).map(|(_, m)| m.select.clone()).collect();
                    let one = match &named[..] {
                        [] if kind == Filter::Player => Filter::You,
                        [Some(Select::EventPlayer | Select::Subject)] if !p.sentence_had("you") => {
                            p.aside(Self::that_player)?.filter()?
                        }
                        _ => return None,
                    };
                    and([kind, !one])
                } else {
                    let each = p.eat("each|all");
                    p.player_description().filter(|players| each || players.number == Number::Many)?.filter
                };
                let (var, number) = (p.each_var()?, Number::One);
                p.mention((!p.context.is_static()).then_some(Select::Var(var)), Noun::player(), number);
                Some(Thing { each: Some(var), ..Thing::new(all(filter), Noun::player(), Number::Many) })
            },
        ])
    }

    fn mentioned_player(&mut self, select: Select) -> Thing {
        // "That player" after "its controller" is not in doubt, whoever else the clause has named.
        self.cursor.clause += 1;
        self.mention(select.clone(), Noun::player(), Number::One);
        Thing::player(select)
    }

    /// "Its controller", "that creature's owner".
    fn controller(&mut self) -> Option<Thing> {
        if self.eat("the controller of") {
            let object = self.named_object().filter(Thing::is_single)?;
            return Some(self.mentioned_player(controller_of(object.select)));
        }
        if self.eat("the owner of") {
            let object = self.named_object().filter(Thing::is_single)?;
            return Some(self.mentioned_player(owner_of(object.select)));
        }
        let object = if self.eat("its") {
            let other =
                self.attempt(|p| p.it_that(|m| m.select != Some(Select::This)).filter(|_| p.sees("controller")));
            other.or_else(|| self.it())?
        } else {
            let object = self.named_object()?;
            self.expect("'s").map(|()| object)?
        };
        let owner = self.says_rather_than("owner", "controller")?;
        let select = if owner { owner_of(object.settled()?) } else { controller_of(object.settled()?) };
        Some(self.mentioned_player(select))
    }

    /// A player or players as a filter, which allows "an opponent" too.
    pub fn player_filter(&mut self) -> Option<Filter> {
        if self.sees("a|an player|opponent who") {
            return self.after("a|an", Self::player_description).map(|players| players.filter);
        }
        if let Some(player) = self.after("one of their opponents", |p| p.aside(Self::that_player)?.filter()) {
            return Some(and([Filter::Player, related(Relation::OpponentOf, player)]));
        }
        let indefinite = self.pick(&[
            ("a player other than you", and([Filter::Player, !Filter::You])),
            ("a|any player", Filter::Player),
            ("an|any opponent", Filter::Opponent),
            ("one of your opponents", Filter::Opponent),
            ("the player with the most life or tied for the? most life", leading_in_life()),
            ("another player", and([Filter::Player, !Filter::You])),
        ]);
        if indefinite.is_some() {
            return indefinite;
        }
        // "Each opponent and each creature they control" is about all of the opponents.
        let group = self.notes_group();
        if let Some(group) = group.filter(|_| self.eat("they")) {
            return Some(group);
        }
        let start = self.notes.len();
        let player = self.player()?;
        if player.each.is_some() {
            self.notes.truncate(start);
        }
        player.filter()
    }

    /// The players of an "each opponent and" that stands just before the noun being read.
    fn notes_group(&self) -> Option<Filter> {
        let (_, latest) = self.mentions().find(|(_, mention)| mention.noun.player)?;
        latest.select.clone().filter(|select| matches!(select, Select::All(_))).map(is)
    }

    /// "Your", "their" or "target player's".
    pub fn possessive(&mut self) -> Option<Thing> {
        if self.eat("your") && !self.sees("opponents") {
            return Some(Thing::player(Select::You));
        }
        if self.previous_word() == "your" && self.eat("opponents 's") {
            return Some(Thing::new(all(Filter::Opponent), Noun::player(), Number::Many));
        }
        if self.eat_any(&["their", "his or her"]) {
            return self.that_player();
        }
        let player = self.player()?;
        self.expect("'s").map(|()| player)
    }

    /// As [`Self::possessive`], but it allows "an opponent's" too.
    pub fn possessive_filter(&mut self) -> Option<Filter> {
        self.first(&[|p| p.possessive()?.filter(), |p| p.player_filter().filter(|_| p.eat("'s"))])
    }

    /// "The player with the most life", after a condition that one has more than each other player.
    fn sole_leader(&mut self) -> Option<Thing> {
        require(self.saw("than each other player ,", 5) && self.eat("the player") && !self.sees("gains|creates"))?;
        let theirs = Filter::Is(Select::Candidate);
        let measure = match self.after("who controls the most", Self::description) {
            Some(kind) => count(and([kind.located()?, controlled_by(theirs)])),
            None => self.pick(&[
                ("with the most life", Value::Stat(Stat::Life, Select::Candidate)),
                ("who has the most cards in hand", count(cards_in(Zone::Hand, theirs))),
            ])?,
        };
        let most = Value::Most(all(Filter::Player), Box::new(measure.clone()));
        Some(
            self.mentioned_player(all(and([
                Filter::Player,
                such_that(Condition::Compare(measure, Compare::Equal, most)),
            ]))),
        )
    }

    fn that_player_named(&mut self) -> Option<Filter> {
        self.after("that player", Self::that_player)?.filter()
    }

    /// The end of "whose life total is less than half their starting life total".
    pub fn life_of_candidate(&mut self) -> Option<Condition> {
        let (compare, bound) = self.aside(|p| {
            p.cursor.clause += 1;
            p.mention(Select::Candidate, Noun::player(), Number::One);
            p.within(Context { testing: false, ..p.context }, Self::comparison)
        })?;
        Some(Condition::Compare(Value::Stat(Stat::Life, Select::Candidate), compare, bound))
    }
}
