//! The paragraphs that divide up a permanent's text: chapters (714), levels (711, 716), prototype (718), the parts
//! of a Case (719), anchor words (614.12c), max speed (702.178), station symbols (721) and backup (702.165).

use super::build::*;
use super::parser::{Parser, Setting};
use super::words::cardinal;

const CHAPTERS: [&str; 6] = ["i", "ii", "iii", "iv", "v", "vi"];

/// The part of the text box that is being read.
#[derive(Default)]
pub struct Section {
    /// What must hold for the permanent to have the abilities that follow.
    condition: Option<Condition>,
    prototype: Option<(ManaCost, (i32, i32))>,
    /// The place among the abilities of each backup ability, and its number.
    backup: Vec<(usize, i32)>,
    /// Whether the condition is that of a station symbol.
    is_charged: bool,
}

impl Section {
    /// Reads a paragraph of a permanent, and adds its abilities to the face.
    pub fn read(&mut self, parser: &mut Parser, face: &mut Face) -> Option<()> {
        if face.abilities.iter().any(|ability| ability.keyword == Some(Keyword::Station))
            && let Some(charged) = parser.attempt(station_symbol)
        {
            (self.condition, self.is_charged) = (Some(charged), true);
        }
        let abilities = if let Some(prototype) = parser.after("prototype", prototype) {
            self.prototype = Some(prototype);
            vec![keyword(Keyword::Prototype)]
        } else if face.subtypes.contains(Subtype::SAGA)
            && let Some(chapters) = parser.attempt(chapters)
        {
            chapters
        } else if let Some(numbers) = parser.attempt(backup).filter(|_| self.condition.is_none()) {
            self.backup.extend((face.abilities.len()..).zip(numbers.iter().copied()));
            vec![keyword(Keyword::Backup); numbers.len()]
        } else if let Some(solving) = parser.after("to solve —", to_solve) {
            vec![plain(solving)]
        } else if parser.eat("solved —") {
            only_while(&SOLVED, parser.abilities()?)?
        } else if parser.eat("∞ —") {
            only_while(&Condition::Is(Select::This, Filter::Status(Status::Harnessed)), parser.abilities()?)?
        } else if face.subtypes.contains(Subtype::SAGA) && parser.sees("read ahead") && parser.rest().len() == 2 {
            vec![keyword(Keyword::ReadAhead)]
        } else if parser.eat("max speed —") {
            only_while(&at_least(Value::Stat(Stat::Speed, Select::You), 4), parser.abilities()?)?
        } else if let Some(abilities) = parser.attempt(anchored) {
            abilities
        } else if let Some(levels) = parser.after("level", level_range) {
            self.condition = Some(levels);
            Vec::new()
        } else if let Some((ability, level)) = parser.attempt(class_level) {
            self.condition = Some(at_least(Value::Stat(Stat::Level, Select::This), level.into()));
            vec![plain(ability)]
        } else if let Some(condition) = self.condition.clone() {
            let size = parser.attempt(|p| p.size().filter(|_| p.at_end()));
            let changes = match size {
                Some((power, toughness)) => vec![Change::SetPower(power), Change::SetToughness(toughness)],
                None => parser.abilities()?.into_iter().map(Change::Grant).collect(),
            };
            vec![plain(Static { condition, ..Continuous::Modify(Select::This, changes).into() })]
        } else {
            parser.abilities()?
        };
        face.abilities.extend(abilities);
        Some(())
    }

    /// 702.165a: backup lends the abilities that are printed below it, which are known only now.
    pub fn complete_backup(&self, face: &mut Face) {
        for &(place, counters) in &self.backup {
            let below = face.abilities[place..].iter().filter(|ability| ability.keyword != Some(Keyword::Backup));
            let lend = Continuous::Modify(Select::Target(0), below.cloned().map(Change::Grant).collect());
            let effect = sequence([
                put_plus_ones(Select::Target(0), Value::N(counters)),
                when(!Condition::Is(Select::Target(0), THIS), apply(lend, Duration::EndOfTurn)),
            ]);
            let body = Body::new(vec![Target { filter: creature(), ..Target::default() }], effect);
            face.abilities[place].kind =
                Triggered { on: vec![event(enters(), THIS)], body, ..Triggered::default() }.into();
        }
    }

    /// 721.2b, 721.2c: the printed size goes with the last station symbol, which also makes it a creature.
    pub fn complete_station(&self, face: &mut Face) {
        if self.is_charged
            && !face.types.contains(Type::Creature)
            && let (Some(power), Some(toughness), Some(condition)) =
                (face.power.take(), face.toughness.take(), self.condition.clone())
        {
            let changes = vec![
                Change::AddTypes(Type::Creature.into()),
                Change::SetPower(Value::N(power)),
                Change::SetToughness(Value::N(toughness)),
            ];
            face.abilities.push(plain(Static { condition, ..Continuous::Modify(Select::This, changes).into() }));
        }
    }

    /// The face as it is when cast prototyped.
    pub fn prototype(self, face: &Face) -> Option<Face> {
        let (cost, (power, toughness)) = self.prototype?;
        Some(Face {
            colors: cost.colors(),
            cost: Some(cost),
            power: Some(power),
            toughness: Some(toughness),
            ..face.clone()
        })
    }
}

/// 702.155: how far one can read ahead is known only once all the chapters are.
pub fn complete_read_ahead(face: &mut Face) {
    let Some(place) = face.abilities.iter().position(|it| it.keyword == Some(Keyword::ReadAhead)) else { return };
    let mut last = 1;
    for ability in &mut face.abilities {
        if let AbilityKind::Triggered(trigger) = &mut ability.kind
            && let [Pattern { on: On::Chapter(chapter), only, .. }] = &mut trigger.on[..]
        {
            let (lore, chapter) = (counters_on(Select::This, Counter::LORE), i32::from(*chapter));
            *only =
                either([Condition::Compare(lore, Compare::Equal, Value::N(chapter)), !happened(event(enters(), THIS))]);
            last = last.max(chapter);
        }
    }
    let choice = bind(0, Effect::Number(Select::You, ONE, Value::N(last)));
    face.abilities[place].kind = as_this_enters(sequence([choice, with_counters(Counter::LORE, Value::Var(0))]));
}

/// 310.11b
pub fn siege() -> Ability {
    let only = !at_least(counters_on(Select::This, Counter::DEFENSE), 1);
    let defeated = Pattern { only, ..event(On::CountersRemoved(Some(Counter::DEFENSE)), THIS) };
    let offer = Offer { cards: Select::Var(0), most: Some(1), free: true, transformed: true, ..Offer::default() };
    let exile = bind(0, move_to(found_in(Select::This, Some(Zone::Battlefield)), Zone::Exile));
    plain(Triggered { batching: Batching::Once, ..trigger(defeated, sequence([exile, Effect::Play(Box::new(offer))])) })
}

fn prototype(parser: &mut Parser) -> Option<(ManaCost, (i32, i32))> {
    let cost = parser.mana_cost().filter(|_| parser.eat("—"))?;
    Some((cost, parser.fixed_size().filter(|_| parser.at_end())?))
}

/// 714.2c: "I, II —" is one ability for each chapter.
fn chapters(parser: &mut Parser) -> Option<Vec<Ability>> {
    let mut numbers = Vec::new();
    while numbers.is_empty() || parser.eat(",") {
        numbers.push(parser.take(|word| CHAPTERS.iter().position(|numeral| *numeral == word))? as u8 + 1);
    }
    parser.expect("—")?;
    parser.skip_label();
    let body = parser.body().filter(|_| parser.at_end())?;
    let chapter = |number| {
        plain(Triggered { on: vec![event(On::Chapter(number), THIS)], body: body.clone(), ..Triggered::default() })
    };
    Some(numbers.into_iter().map(chapter).collect())
}

/// The end of "LEVEL 1-3" or "LEVEL 4+".
fn level_range(parser: &mut Parser) -> Option<Condition> {
    let level = counters_on(Select::This, Counter::parse("level")?);
    let range = parser.take(|word| match word.split_once('-') {
        Some((least, most)) => {
            Some(both([at_least(level.clone(), cardinal(least)?), !at_least(level, cardinal(most)? + 1)]))
        }
        None => Some(at_least(level, cardinal(word.strip_suffix('+')?)?)),
    });
    range.filter(|_| parser.at_end())
}

/// 716.2a: "{2}{G}: Level 2".
fn class_level(parser: &mut Parser) -> Option<(Activated, u8)> {
    let cost = vec![CostPart::Mana(parser.mana_cost()?)];
    let level = parser.after(": level", Parser::small_number).filter(|_| parser.at_end())?;
    let condition =
        Condition::Compare(Value::Stat(Stat::Level, Select::This), Compare::Equal, Value::N(i32::from(level) - 1));
    let body = Body::new(Vec::new(), Effect::SetLevel(level));
    Some((Activated { cost, body, condition, sorcery_speed: true, ..Activated::default() }, level))
}

/// 721.2a: "12+ |".
fn station_symbol(parser: &mut Parser) -> Option<Condition> {
    let least = parser.take(|word| cardinal(word.strip_suffix('+')?))?;
    parser.take(|word| require(word == "|"))?;
    Some(at_least(counters_on(Select::This, Counter::parse("charge")?), least))
}

fn backup(parser: &mut Parser) -> Option<Vec<i32>> {
    let mut numbers = Vec::new();
    while numbers.is_empty() || parser.eat(",") {
        numbers.push(parser.after("backup", Parser::cardinal)?);
    }
    parser.at_end().then_some(numbers)
}

const SOLVED: Condition = Condition::Is(Select::This, Filter::Status(Status::Solved));

/// 719.3a
fn to_solve(parser: &mut Parser) -> Option<Triggered> {
    parser.context.setting = Setting::Static;
    let goal = parser.condition().filter(|_| parser.eat(".?") && parser.at_end())?;
    let solve =
        trigger(player_event(On::Begins(Step::End), Filter::You), Effect::Designate(Select::This, Status::Solved));
    Some(Triggered { condition: both([goal, !SOLVED]), ..solve })
}

/// 702.169, 702.178: abilities that work only while a condition holds.
fn only_while(condition: &Condition, mut abilities: Vec<Ability>) -> Option<Vec<Ability>> {
    let narrow = |own: &mut Condition| *own = both([std::mem::take(own), condition.clone()]);
    for ability in abilities.iter_mut() {
        match &mut ability.kind {
            _ if ability.keyword.is_some() => return None,
            AbilityKind::Static(fixed) => narrow(&mut fixed.condition),
            AbilityKind::Activated(activated) => narrow(&mut activated.condition),
            AbilityKind::Triggered(triggered) if !triggered.on.is_empty() => {
                triggered.on.iter_mut().for_each(|on| narrow(&mut on.only))
            }
            _ => return None,
        }
    }
    Some(abilities)
}

/// 614.12c: "As this enchantment enters, choose Sun or Moon", and the ability that each word stands before.
fn anchored(parser: &mut Parser) -> Option<Vec<Ability>> {
    require(
        parser.after("as", Parser::this)?.select == Select::This && parser.eat("enters the? battlefield? , choose"),
    )?;
    let word = |p: &mut Parser| {
        p.rest().first().filter(|it| it.is_capitalized()).map(|it| it.written.clone()).inspect(|_| p.advance(1))
    };
    let words = parser.list("or", word).filter(|words| words.len() > 1 && parser.eat("."))?;
    let choice = Replace::Entering(Effect::NameOneOf(words.clone(), NamedFor::LinkedAbilities));
    let mut abilities = vec![plain(replace(event(enters(), THIS), choice))];
    for anchor in words {
        require(parser.after("•", word)? == anchor && parser.eat("—"))?;
        let length = parser.rest().iter().take_while(|token| token.word != "•").count();
        abilities.extend(only_while(&Condition::Named(anchor), parser.nested(length, Parser::abilities)?)?);
    }
    parser.at_end().then_some(abilities)
}
