//! The text of an instant or sorcery, and the keywords that add to what it does.

use super::anaphora::Note;
use super::build::*;
use super::faces::{Line, Source};
use super::keywords::{cipher, epic, haunting_spell, paradigm};
use super::parser::{Parser, SourceOfX};
use super::sentences::Script;
use super::verbs::animate;

/// The paragraphs of an instant or sorcery. Those that are instructions make one ability between them.
pub struct SpellText<'a> {
    parser: Parser<'a>,
    script: Script,
    modal: Option<Body>,
    /// Where among the abilities it goes, once there is one.
    place: Option<usize>,
    escalation: Cost,
    /// What a promised gift does.
    gift: Option<Effect>,
    /// The number of counters that awaken puts.
    awaken: Option<i32>,
    /// What keywords have it do last.
    finale: Vec<Effect>,
}

impl<'a> SpellText<'a> {
    pub fn new(source: &'a Source) -> Self {
        let mut parser = Parser::new(source, &[]);
        parser.found.x = SourceOfX::announced_if(source.has_x);
        Self {
            parser,
            script: Script::default(),
            modal: None,
            place: None,
            escalation: Cost::new(),
            gift: None,
            awaken: None,
            finale: Vec::new(),
        }
    }

    pub fn read(&mut self, line: &'a Line, abilities: &mut Vec<Ability>) -> Result<(), String> {
        self.parser.continue_with(&line.tokens);
        if let Some(ability) = self.own_keyword() {
            abilities.push(ability);
            return Ok(());
        }
        let parser = &mut self.parser;
        abilities
            .extend([Keyword::Spree, Keyword::Tiered].into_iter().filter(|it| parser.sees(it.name())).map(keyword));
        parser.skip_label();
        // What an additional cost took can be referred to in the instructions.
        if let Some(kind) = parser.attempt(|p| p.casting_ability().filter(|_| p.end_sentence().is_some() && p.at_end()))
        {
            abilities.push(plain(kind));
            return Ok(());
        }
        // "This spell costs {2} less to cast if evidence was collected" may follow that cost.
        if let Some(both) = parser.attempt(|p| {
            let cost = p.casting_ability().filter(|_| p.eat(".") && p.sees("this spell costs"))?;
            Some([vec![plain(cost)], p.nested(p.rest().len(), Parser::static_abilities)?].concat())
        }) {
            abilities.extend(both);
            return Ok(());
        }
        let works_off_the_battlefield = |ability: &Ability| match &ability.kind {
            AbilityKind::Static(rule) => {
                !rule.zones.is_empty()
                    || rule.defining
                    || match &rule.effect {
                        Continuous::Rule(
                            Rule::CostsLess(on, ..) | Rule::CostsMore(on, ..) | Rule::AsThoughFlash(on),
                        ) => on.subject == THIS,
                        _ => false,
                    }
            }
            AbilityKind::Triggered(trigger) => {
                !trigger.zones.is_empty() || (!trigger.on.is_empty() && trigger.on.iter().all(Pattern::is_about_this))
            }
            AbilityKind::Activated(activated) => !activated.zones.is_empty(),
            _ => true,
        };
        let start = parser.checkpoint();
        if let Some(own) = parser
            .nested(parser.rest().len(), Parser::abilities)
            .filter(|own| own.iter().all(works_off_the_battlefield))
        {
            abilities.extend(own);
            return Ok(());
        }
        parser.restore(start);
        let first = self.place.is_none();
        self.place.get_or_insert(abilities.len());
        self.script.new_paragraph();
        let read = if self.modal.is_some() {
            None
        } else if first && let Some(body) = parser.attempt(Parser::modal) {
            self.modal = Some(body);
            Some(())
        } else {
            parser.attempt(|p| p.extend_script(&mut self.script))
        };
        read.filter(|()| parser.at_end()).ok_or_else(|| parser.blocker())
    }

    /// A line that is a keyword which changes the spell's own instructions.
    fn own_keyword(&mut self) -> Option<Ability> {
        let whole = |p: &mut Parser| p.end_sentence().is_some() && p.at_end();
        let priced = |keyword, kind, cost| Ability { keyword: Some(keyword), kind: offered(kind, cost) };
        let parser = &mut self.parser;
        if parser.after("cipher", |p| require(whole(p))).is_some() {
            let (encode, kind) = cipher();
            self.finale.push(encode);
            return Some(Ability { keyword: Some(Keyword::Cipher), kind });
        }
        // 702.61a: it has to work while the spell is on the stack, and not as it resolves.
        let grants_split_second = |p: &mut Parser| p.condition().filter(|_| p.eat(", it has split second") && whole(p));
        if parser.line_has("it has split second")
            && let Some(condition) = parser.after("if", grants_split_second)
        {
            let effect = Continuous::Modify(Select::This, vec![Change::Grant(keyword(Keyword::SplitSecond))]);
            let rule = Static { effect, condition, zones: Zone::Stack.into(), ..Static::default() };
            return Some(plain(AbilityKind::Static(Box::new(rule))));
        }
        let finales: [(_, fn() -> Effect); 3] =
            [(Keyword::Haunt, haunting_spell), (Keyword::Epic, epic), (Keyword::Paradigm, paradigm)];
        for (name, finale) in finales {
            if parser.after(name.name(), |p| require(whole(p))).is_some() {
                self.finale.push(finale());
                return Some(keyword(name));
            }
        }
        if let Some(cost) =
            parser.after("escalate", |p| p.nested(p.rest().len(), |p| p.keyword_cost().filter(|_| whole(p))))
        {
            self.escalation.extend(cost);
            return Some(keyword(Keyword::Escalate));
        }
        if let Some((cost, gift)) = parser.after("gift", |p| p.gift().filter(|_| self.gift.is_none() && whole(p))) {
            self.gift = Some(gift);
            return Some(priced(Keyword::Gift, CastingKind::Optional, cost));
        }
        let awaken = |p: &mut Parser| p.cardinal().zip(p.after("—", Parser::mana_cost)).filter(|_| whole(p));
        let (counters, mana) = parser.after("awaken", awaken).filter(|_| self.awaken.is_none())?;
        self.awaken = Some(counters);
        Some(priced(Keyword::Awaken, CastingKind::Alternative, vec![CostPart::Mana(mana)]))
    }

    pub fn finish(self, abilities: &mut Vec<Ability>) -> Option<()> {
        let adds = self.gift.is_some() || self.awaken.is_some() || !self.finale.is_empty();
        // Text that follows another's has no modes of its own.
        let may_follow = abilities.iter().any(|it| matches!(it.keyword, Some(Keyword::Fuse | Keyword::Splice)));
        require(!may_follow || self.modal.is_none())?;
        require(self.escalation.is_empty() || self.modal.is_some())?;
        let Some(place) = self.place else { return require(!adds) };
        let body = if let Some(mut body) = self.modal {
            body.choose.as_mut().filter(|_| !adds)?.escalation = self.escalation;
            body
        } else {
            let watch = |note: &Note| match note {
                Note::AsCast(test) => Some(trigger(event(On::Casts, THIS), when(test.clone(), Effect::Remember(ONE)))),
                _ => None,
            };
            abilities
                .extend(self.parser.notes.iter().find_map(watch).map(|it| plain(Triggered { at_once: true, ..it })));
            let effect = self.parser.finish(self.script.into_effect())?;
            let mut targets = self.parser.targets;
            // 702.174j: the gift comes first.
            let gift = self.gift.map(|gift| when(was_paid(Keyword::Gift), gift));
            let awakening = match self.awaken {
                Some(counters) => awakening(counters, &mut targets)?,
                None => Effect::Nothing,
            };
            Body::new(targets, sequence(gift.into_iter().chain([effect, awakening]).chain(self.finale)))
        };
        abilities.insert(place, plain(AbilityKind::Spell(body)));
        Some(())
    }
}

/// 702.113: adds the land to the targets, and gives the instructions.
fn awakening(counters: i32, targets: &mut Vec<Target>) -> Option<Effect> {
    let (land, paid) = (Select::Target(targets.len() as u8), was_paid(Keyword::Awaken));
    targets.push(Target {
        filter: and([ON_BATTLEFIELD, Filter::Type(Type::Land), controlled_by(Filter::You)]),
        count: Quantity::Exactly(Value::If(Box::new(paid.clone()), Box::new(ONE), Box::default())),
        ..Target::default()
    });

    let grow = put_plus_ones(land.clone(), Value::N(counters));
    Some(when(paid, sequence([grow, animate(&land, Subtype::parse("Elemental")?.into())])))
}
