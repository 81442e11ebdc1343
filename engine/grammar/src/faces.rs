//! One face of a card: its type line, its size and its paragraphs.

use super::build::*;
use super::costs::announces_x;
use super::handwritten::Paragraph;
use super::keywords::{complete_graveyard_costs, offers_a_cost_twice};
use super::layouts::{Section, complete_read_ahead, siege};
use super::lexer::{Token, lex, normalize};
use super::nouns::Noun;
use super::parser::Parser;
use super::spells::SpellText;
use super::words::{card_type, cardinal, pawprints, subtype};
use judgecall_model::{CardText, FaceText, Layout, UnsupportedLine, without_reminders};

/// What the grammar knows of the face whose text it is reading.
#[derive(Default)]
pub struct Source {
    /// Its name, and then the short forms of that.
    pub names: Vec<Vec<Token>>,
    pub types: Types,
    /// The text is a card's, and not a description of a token, in which subtypes need no capital letter.
    pub is_card: bool,
    /// A cost of casting it has X.
    pub has_x: bool,
    /// It has a player name just one color, type, card or player, so that "the chosen ..." is not in doubt.
    pub names_one_thing: bool,
    /// Just one of its paragraphs exiles cards, so that "the exiled card" is not in doubt (607.2a).
    pub exiles: bool,
    /// An ability speaks of the tokens that another has created (607.2c).
    pub follows_tokens: bool,
    /// The same for the cards that another has put onto the battlefield.
    pub follows_cards: bool,
    /// An ability reads "the last chosen number".
    pub remembers_number: bool,
    /// A paragraph that chooses nothing speaks of "the chosen creature" or "the chosen permanent".
    pub remembers_object: bool,
    /// Its morph cost has X.
    pub unmasks_for_x: bool,
    /// The mana that it lets a player pay rather than its mana cost.
    pub alternative_mana: Option<ManaCost>,
    /// Its cycling cost has X.
    pub cycles_for_x: bool,
    /// It has monstrosity X, and an ability that triggers on that.
    pub monstrosity_x: bool,
    /// It has overload, which turns "target" into "each" (702.96a).
    pub overloads: bool,
    pub flips: bool,
    /// Its two kicker costs, if it has two, as words.
    pub kickers: Option<[String; 2]>,
    /// Those of its subtypes that this release does not list.
    pub new_subtypes: Vec<Subtype>,
    /// The half of a Room that it is.
    pub door: Option<Door>,
    pub melds_into: Option<String>,
}

impl Source {
    pub fn of_token() -> Self {
        Self::default()
    }

    fn new(card: &CardText, text: &FaceText, face: &Face, lines: &[Line]) -> Self {
        let name = lex(&text.name);
        let mut names = vec![name.clone()];
        if face.types.contains(Type::Legendary) || face.types.contains(Type::Planeswalker) {
            let end = name.iter().position(|token| token.word == ",").unwrap_or(name.len());
            let is_name = |short: &&[Token]| {
                let is_type =
                    |word| subtype(word).is_some_and(|(kind, _)| !Subtypes::of(Type::Planeswalker).contains(kind));
                short.last().is_some_and(|last| {
                    (last.is_capitalized() || short.len() == end && cardinal(&last.word).is_some())
                        && last.word != "the"
                        && (short.len() == end || !is_type(&last.word))
                })
            };
            names.extend((1..=end).rev().map(|length| &name[..length]).filter(is_name).map(<[Token]>::to_vec));
        }
        names.retain(|name| !name.is_empty());
        let words = || lines.iter().flat_map(|line| &line.tokens).map(|token| token.word.as_str()).collect::<Vec<_>>();
        let is_named =
            |what: &str| matches!(what, "a" | "an") || Type::parse(what).is_some() || Subtype::parse(what).is_some();
        let choices =
            words().windows(2).filter(|pair| matches!(pair[0], "choose" | "chooses") && is_named(pair[1])).count()
                - words().windows(4).filter(|run| run[..] == ["choose", "a", "card", "of"]).count();
        let exiles = |line: &&Line| {
            line.tokens.iter().any(|token| matches!(token.word.as_str(), "exile" | "exiles" | "hideaway" | "champion"))
        };
        let costs_x = |line: &Line| {
            let first = line.tokens.first().map_or("", |token| &token.word);
            matches!(first, "kicker" | "as" | "foretell" | "freerunning" | "madness")
                && announces_x(&line.tokens)
                && !line.text.contains("where X")
        };
        Self {
            names,
            types: face.types,
            is_card: true,
            has_x: face.cost.as_ref().is_some_and(|cost| cost.x > 0) || lines.iter().any(costs_x),
            names_one_thing: choices + words().windows(3).filter(|run| *run == ["choose", "any", "card"]).count() == 1,
            exiles: lines.iter().filter(exiles).count() == 1,
            follows_tokens: words().windows(2).any(|run| run == ["created", "with"])
                || words().windows(3).any(|run| run == ["when", "the", "token"]),
            follows_cards: words()
                .windows(7)
                .any(|run| run == ["the", "creature", "put", "onto", "the", "battlefield", "with"]),
            remembers_number: words().windows(3).any(|run| run == ["last", "chosen", "number"])
                || words().windows(5).any(|run| run == ["enters", ",", "choose", "a", "number"]),
            remembers_object: lines.iter().any(|line| {
                line.tokens.windows(3).any(|run| {
                    run[0].word == "the" && run[1].word == "chosen" && matches!(&*run[2].word, "creature" | "permanent")
                }) && line.tokens.iter().all(|token| !token.word.starts_with("choose") && token.word != "type")
            }),
            unmasks_for_x: words()
                .windows(2)
                .any(|run| matches!(run[0], "morph" | "disguise") && run[1].contains("{x}")),
            alternative_mana: words()
                .windows(3)
                .find(|run| run[0] == "pay" && run[2] == "rather")
                .and_then(|run| run[1].parse().ok()),
            cycles_for_x: words().windows(2).any(|run| run[0] == "cycling" && run[1].contains("{x}")),
            monstrosity_x: [["monstrosity", "x"], ["becomes", "monstrous"]]
                .iter()
                .all(|pair| words().windows(2).any(|run| run == pair)),
            overloads: lines.iter().any(|line| line.tokens.first().is_some_and(|token| token.word == "overload")),
            flips: card.layout == Layout::Flip,
            kickers: words().windows(4).find_map(|run| match *run {
                ["kicker", first, "and/or", second] => Some([first, second].map(str::to_owned)),
                _ => None,
            }),
            new_subtypes: face.subtypes.iter().filter(|subtype| !subtype.is_listed()).collect(),
            door: Some(if card.faces[0].name == text.name { Door::Left } else { Door::Right })
                .filter(|_| card.layout == Layout::Split && face.subtypes.contains(Subtype::ROOM)),
            melds_into: card.faces.get(1).filter(|_| card.layout == Layout::Meld).map(|back| back.name.clone()),
        }
    }

    pub fn is_spell(&self) -> bool {
        self.types.contains(Type::Instant) || self.types.contains(Type::Sorcery)
    }

    /// What this object is, for pronouns.
    pub fn noun(&self) -> Noun {
        let types = self.types - Types::SUPERTYPES;
        if self.is_spell() { Noun { types, ..Noun::card(Zone::Stack) } } else { Noun::permanent(types) }
    }
}

/// A paragraph, with the modes that follow it.
pub struct Line {
    pub text: String,
    pub tokens: Vec<Token>,
}

fn paragraphs(text: &str) -> Vec<Line> {
    let mut lines: Vec<Line> = Vec::new();
    for printed in text.split(['\n', '\r']) {
        let tokens = lex(&without_reminders(printed));
        let tokens = super::likewise::written_out(&tokens).unwrap_or(tokens);
        match (tokens.first(), lines.last_mut()) {
            (None, _) => {}
            (Some(first), Some(last))
                if matches!(&*first.word, "•" | "+")
                    || pawprints(&first.word).is_some()
                    || (!first.word.ends_with('+') || last.text.contains("d20"))
                        && tokens.iter().take(4).any(|token| token.word == "|") =>
            {
                last.text = format!("{}\n{}", last.text, printed.trim());
                last.tokens.extend(tokens);
            }
            _ => lines.push(Line { text: printed.trim().to_owned(), tokens }),
        }
    }
    lines
}

pub fn refusal(text: &str, blocker: &str) -> UnsupportedLine {
    UnsupportedLine { text: text.to_owned(), blocker: blocker.to_owned() }
}

/// The card type that a new subtype belongs to, unless that is in doubt. A new kind of battle would have new rules.
fn family_of_new_subtypes(types: Types) -> Option<Type> {
    match (types - Types::SUPERTYPES).iter().collect::<Vec<_>>()[..] {
        [Type::Battle] | [Type::Kindred, ..] => None,
        [.., Type::Creature] => Some(Type::Creature),
        [only] => Some(only),
        _ => None,
    }
}

fn type_line(text: &FaceText) -> Option<(Types, Subtypes)> {
    let line = normalize(&text.type_line).to_lowercase().replace("time lord", "time_lord");
    let (types, subtypes) = line.split_once('—').unwrap_or((&line, ""));
    let types: Types =
        types.split_whitespace().map(|word| card_type(word).map(|(kind, _)| kind)).collect::<Option<_>>()?;
    for name in text.new_subtypes() {
        Subtype::learn(name, family_of_new_subtypes(types)?)?;
    }
    let subtypes: Subtypes =
        subtypes.split_whitespace().map(|word| Subtype::parse(&word.replace('_', " "))).collect::<Option<_>>()?;
    let playable = !(types - Types::SUPERTYPES).is_empty();
    let needs_rules =
        ["attraction", "contraption"].into_iter().filter_map(subtype).any(|(kind, _)| subtypes.contains(kind));
    (playable && !needs_rules && (subtypes - types.possible_subtypes()).is_empty()).then_some((types, subtypes))
}

/// A printed power, toughness or loyalty, with a `*` as 0. The outer `None` is a fault.
fn printed_number(text: &str) -> Option<Option<i32>> {
    let text = normalize(text);
    match text
        .strip_suffix("+*")
        .or_else(|| text.strip_prefix("*+"))
        .or_else(|| text.strip_suffix("-*"))
        .unwrap_or(&text)
    {
        "" => Some(None),
        "*" => Some(Some(0)),
        digits => digits.strip_prefix('-').map_or(cardinal(digits), |rest| cardinal(rest).map(|n| -n)).map(Some),
    }
}

/// The face without its abilities.
pub fn frame(text: &FaceText) -> Result<Face, UnsupportedLine> {
    let (types, subtypes) = type_line(text).ok_or_else(|| refusal(&text.type_line, "(type line)"))?;
    let cost = Some(text.mana_cost.trim()).filter(|cost| !cost.is_empty()).map(str::parse::<ManaCost>);
    let cost = cost.transpose().map_err(|_| refusal(&text.mana_cost, "(mana cost)"))?;
    let size = printed_number(&text.power).zip(printed_number(&text.toughness));
    let complete = |(power, toughness): &(Option<i32>, Option<i32>)| {
        power.is_some() == toughness.is_some() && (power.is_some() || !types.contains(Type::Creature))
    };
    let (power, toughness) = size
        .filter(complete)
        .ok_or_else(|| refusal(&format!("{}/{}", text.power, text.toughness), "(power and toughness)"))?;
    let loyalty = printed_number(if text.loyalty == "X" { "0" } else { &text.loyalty })
        .filter(|_| !text.loyalty.contains('*'))
        .ok_or_else(|| refusal(&text.loyalty, "(loyalty)"))?;
    let defense = cardinal(&text.defense);
    if defense.is_none() && types.contains(Type::Battle) {
        return Err(refusal(&text.type_line, "(defense)"));
    }
    let colors = cost.as_ref().map_or(Colors::EMPTY, ManaCost::colors) | text.color_indicator;
    Ok(Face {
        name: text.name.clone(),
        cost,
        colors,
        types,
        subtypes,
        power,
        toughness,
        loyalty,
        defense,
        ..Face::default()
    })
}

/// Compiles a face, and gives its prototype characteristics too if it has them.
pub fn face(
    card: &CardText,
    text: &FaceText,
    by_hand: &[Paragraph],
) -> Result<(Face, Option<Face>), Vec<UnsupportedLine>> {
    if !text.text.lines().any(|line| line.starts_with("Cleave ")) {
        return read_face(card, text, by_hand);
    }
    // 702.148a: it is read with the words in square brackets, and without them.
    let read = |printed: String| {
        let mut text = text.clone();
        text.text = printed;
        read_face(card, &text, by_hand).map(|(face, _)| face)
    };
    let mut face = read(text.text.replace(['[', ']'], ""))?;
    let cleaved = read(without_reminders(&text.text.replace('[', "(").replace(']', ")")))?;
    let mut changed = cleaved.abilities.into_iter().filter(|ability| !face.abilities.contains(ability));
    let (Some(Ability { kind: AbilityKind::Spell(body), .. }), None) = (changed.next(), changed.next()) else {
        return Err(vec![refusal(&text.text, "(cleave)")]);
    };
    face.abilities.push(Ability { keyword: Some(Keyword::Cleave), kind: AbilityKind::Cleaved(body) });
    Ok((face, None))
}

fn read_face(
    card: &CardText,
    text: &FaceText,
    by_hand: &[Paragraph],
) -> Result<(Face, Option<Face>), Vec<UnsupportedLine>> {
    let mut face = frame(text).map_err(|line| vec![line])?;
    if text.text.len() > judgecall_model::limits::TEXT {
        return Err(vec![refusal(&text.text.chars().take(80).collect::<String>(), "(text too long)")]);
    }
    // As with Omens, a new type on the inset of a card would stand for new rules.
    if card.layout == Layout::Adventure
        && !face.types.intersects(Types::PERMANENT)
        && text.new_subtypes().next().is_some()
    {
        return Err(vec![refusal(&text.type_line, "(type line)")]);
    }
    let lines = paragraphs(&text.text);
    let source = Source::new(card, text, &face, &lines);
    let mut spell = SpellText::new(&source);
    let (mut section, mut refused) = (Section::default(), Vec::new());
    for (number, line) in (1..).zip(&lines) {
        if let Some(written) = by_hand.iter().find(|written| written.number == number) {
            face.abilities.extend(written.abilities.iter().cloned().map(plain));
            continue;
        }
        let mut parser = Parser::new(&source, &line.tokens);
        let read = if source.is_spell() {
            spell.read(line, &mut face.abilities)
        } else {
            section.read(&mut parser, &mut face).ok_or_else(|| parser.blocker())
        };
        refused.extend(read.err().map(|blocker| refusal(&line.text, &blocker)));
    }
    if refused.is_empty()
        && spell.finish(&mut face.abilities).and_then(|()| complete_graveyard_costs(&mut face.abilities)).is_none()
    {
        refused.push(refusal(&text.text, "(unclear reference)"));
    }
    // Only one would resolve, as where a paragraph written by hand stands beside one that was read.
    if face.abilities.iter().filter(|ability| matches!(ability.kind, AbilityKind::Spell(_))).count() > 1 {
        refused.push(refusal(&text.text, "(several spell abilities)"));
    }
    face.abilities
        .extend((text.loyalty == "X").then(|| plain(as_this_enters(with_counters(Counter::LOYALTY, Value::X)))));
    let defined =
        face.abilities.iter().any(|ability| matches!(&ability.kind, AbilityKind::Static(rule) if gives_own_size(rule)));
    if refused.is_empty() && (text.power.contains('*') || text.toughness.contains('*')) && !defined {
        refused.push(refusal(&format!("{}/{}", text.power, text.toughness), "(power and toughness)"));
    }
    if offers_a_cost_twice(&face.abilities) {
        refused.push(refusal(&text.text, "(repeated keyword)"));
    }
    // Reminder text is not read, but on a few cards it gives a word another meaning than the rules do.
    let tramples = source.is_spell() && face.abilities.iter().any(|ability| ability.keyword == Some(Keyword::Trample));
    if tramples || text.text.contains("(Modified creatures have") {
        refused.push(refusal(&text.text, "(redefined word)"));
    }
    if face.abilities.len() > judgecall_model::limits::ABILITIES {
        refused.push(refusal(&text.name, "(too many abilities)"));
    }
    if !refused.is_empty() {
        return Err(refused);
    }
    section.complete_backup(&mut face);
    section.complete_station(&mut face);
    complete_read_ahead(&mut face);
    face.abilities.extend(face.subtypes.contains(Subtype::SIEGE).then(siege));
    let prototype = section.prototype(&face);
    Ok((face, prototype))
}

/// Whether it says what a printed `*` stands for.
fn gives_own_size(ability: &Static) -> bool {
    let is_size = |change: &Change| matches!(change, Change::SetPower(_));
    ability.defining
        || match &ability.effect {
            Continuous::Modify(Select::This, changes) => changes.iter().any(is_size),
            Continuous::Replace(Replacement { with: Replace::Entering(effect), .. }) => {
                effect.contains(&|it| matches!(it, Effect::EnterAs(changes) if changes.iter().any(is_size)))
            }
            _ => false,
        }
}
