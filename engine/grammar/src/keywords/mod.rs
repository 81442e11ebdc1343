//! Keyword abilities (702). The rules read a few by name, and the rest expand into the language.

mod activated;
mod casting;
mod combat;
mod company;
mod exiled;
mod families;
mod repeating;
mod statics;
mod triggered;

pub use families::{can_be_granted, is_activated, player_can_have, with_variants, works_on_the_stack};

use super::anaphora::Note;
use super::build::*;
use super::faces::Source;
use super::lexer::lex;
use super::parser::Parser;
use families::Family;

pub use casting::{complete_graveyard_costs, offers_a_cost_twice};
pub use exiled::{cipher, haunting_spell};
pub use repeating::{epic, paradigm};

type Kinds = Vec<AbilityKind>;

/// A player searches their library for a card of a kind, reveals it, puts it into their hand and shuffles.
fn search_for_hand(player: Select, kind: Filter) -> Effect {
    let from = and([cards_in(Zone::Library, is(player.clone())), kind]);
    let (choice, found) = (Choice { by: player.clone(), from, ..Choice::default() }, Select::Var(0));
    sequence([
        bind(0, Effect::Search(player.clone(), Box::new(choice), Seeking::Quality)),
        Effect::Reveal(found.clone()),
        move_to(found, Zone::Hand),
        Effect::Shuffle(player),
    ])
}

impl Parser<'_> {
    pub fn keyword_name(&mut self) -> Option<Keyword> {
        if self.eat("totem armor") {
            return Some(Keyword::UmbraArmor);
        }
        let word = self.word();
        let candidates = Keyword::all().filter(|keyword| !word.is_empty() && keyword.name().starts_with(word));
        let keyword =
            candidates.filter(|keyword| self.sees(keyword.name())).max_by_key(|keyword| keyword.name().len())?;
        self.expect(keyword.name()).map(|()| keyword)
    }

    /// A line of keywords with commas between them.
    pub fn keyword_line(&mut self) -> Option<Vec<Ability>> {
        let mut abilities = self.keyword_abilities()?;
        while self.eat(",|;") {
            abilities.extend(self.keyword_abilities()?);
        }
        self.eat(".");
        self.at_end().then_some(abilities)
    }

    /// One keyword with its cost, number or quality, as the abilities that it stands for.
    pub fn keyword_abilities(&mut self) -> Option<Vec<Ability>> {
        let (keyword, kinds) = self
            .first(&[
                Self::typecycling,
                Self::commander_ninjutsu,
                Self::landwalk,
                Self::partner_with,
                Self::labelled_partner,
                Self::offering,
            ])
            .or_else(|| {
                let keyword = self.keyword_name()?;
                Some((keyword, self.after_keyword(keyword)?))
            })?;
        Some(kinds.into_iter().map(|kind| Ability { keyword: Some(keyword), kind }).collect())
    }

    /// Reads what follows a keyword's name, by the rule of its family.
    fn after_keyword(&mut self, keyword: Keyword) -> Option<Kinds> {
        let rule = match Family::of(keyword) {
            Family::BuiltIn => return Some(vec![AbilityKind::Keyword]),
            Family::Static => Self::static_keyword,
            Family::Triggered => Self::triggered_keyword,
            Family::Activated => Self::activated_keyword,
            Family::Casting => Self::casting_keyword,
            Family::Combat => Self::combat_keyword,
            Family::Company => Self::company_keyword,
            Family::OwnWording | Family::Unsupported => return None,
        };
        // What a keyword names is nothing that the text around it can refer to.
        let start = self.checkpoint();
        let kinds = self.within(self.context.for_instructions(), |p| p.attempt(|p| rule(p, keyword)))?;
        (self.found.works_in, self.found.x) = (start.found.works_in, start.found.x);
        require(self.targets.len() == start.targets)?;
        if !self.notes[start.notes..].iter().any(|note| matches!(note, Note::Binding(..))) {
            self.notes.truncate(start.notes);
        }
        Some(kinds)
    }

    /// The number after a keyword, or "X, where X is" and a value.
    fn keyword_number(&mut self) -> Option<Value> {
        self.cardinal().map(Value::N).or_else(|| self.after("x , where x is", |p| p.aside(Self::value)))
    }

    /// The cost after a keyword: mana, or anything after a dash.
    pub fn keyword_cost(&mut self) -> Option<Cost> {
        if self.sees(".|until") {
            return self.cost_given_later();
        }
        if self.eat("—") {
            return self.cost();
        }
        let mana = |p: &mut Self| p.mana_cost().map(|mana| vec![CostPart::Mana(mana)]);
        let cost = mana(self)?;
        Some(match self.after("or", mana) {
            Some(other) => vec![CostPart::OneOf(vec![cost, other])],
            None => cost,
        })
    }

    /// "The flashback cost is equal to its mana cost", for a keyword that is granted without a cost.
    fn cost_given_later(&mut self) -> Option<Cost> {
        let keyword = self.previous_word();
        // An activated ability finds the card's mana cost only as its total cost is worked out.
        let own = match keyword {
            "flashback" | "escape" | "blitz" | "emerge" | "foretell" | "madness" | "mayhem" | "miracle"
            | "harmonize" => CostPart::OwnManaCost,
            "encore" | "scavenge" | "unearth" | "embalm" | "replicate" => {
                CostPart::Times(ONE, vec![CostPart::OwnManaCost])
            }
            _ => return None,
        };
        self.next_sentence(|p| {
            p.expect(&format!("the|its {keyword} cost is equal to"))?;
            require(p.eat_any(&["its mana cost", "that|the card 's mana cost"]))?;
            let less = p.attempt(Self::reduction).map(|less| vec![less]);
            let more = less.or_else(|| p.after("plus", |p| p.rest_of_sentence(Self::cost)));
            Some([own].into_iter().chain(more.into_iter().flatten()).collect())
        })
    }

    /// The abilities of a definition in the grammar's own words, one a line, where `~` is this object.
    fn expand(&self, definition: &str) -> Option<Kinds> {
        let source = Source::of_token();
        let line = |line: &str| Parser::new(&source, &lex(line)).abilities();
        let abilities = definition.lines().map(line).collect::<Option<Vec<_>>>()?;
        Some(abilities.into_iter().flatten().map(|ability| ability.kind).collect())
    }

    /// The instructions of a definition in the grammar's own words.
    fn expand_effect(&self, definition: &str) -> Option<Effect> {
        let source = Source::of_token();
        Some(Parser::new(&source, &lex(definition)).body()?.modes.pop()?.effect)
    }
}
