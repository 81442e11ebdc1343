//! Tokens (111): "create two 1/1 white Soldier creature tokens", and the predefined ones.

use super::anaphora::Note;
use super::build::*;
use super::faces::Source;
use super::lexer::lex;
use super::nouns::Noun;
use super::parser::{Bearer, Parser};
use super::words::Number;

/// 111.10, each as a description that the grammar reads.
pub const PREDEFINED: [(&str, &str); 20] = [
    ("treasure", r#"Treasure artifact with "{T}, sacrifice ~: add one mana of any color""#),
    ("food", r#"Food artifact with "{2}, {T}, sacrifice ~: you gain 3 life""#),
    ("gold", r#"Gold artifact with "sacrifice ~: add one mana of any color""#),
    ("walker", "2/2 black Zombie creature named Walker"),
    ("shard", r#"Shard enchantment with "{2}, sacrifice ~: scry 1, then draw a card""#),
    ("clue", r#"Clue artifact with "{2}, sacrifice ~: draw a card""#),
    ("blood", r#"Blood artifact with "{1}, {T}, discard a card, sacrifice ~: draw a card""#),
    ("powerstone", r#"Powerstone artifact with "{T}: add {C}. This mana can't be spent to cast nonartifact spells""#),
    (
        "vibranium",
        r#"Vibranium artifact with indestructible and "{T}: add {C}. This mana can't be spent to cast nonartifact spells""#,
    ),
    (
        "map",
        r#"Map artifact with "{1}, {T}, sacrifice ~: target creature you control explores. Activate only as a sorcery""#,
    ),
    (
        "junk",
        r#"Junk artifact with "{T}, sacrifice ~: exile the top card of your library. You may play it this turn. Activate only as a sorcery""#,
    ),
    (
        "lander",
        r#"Lander artifact with "{2}, {T}, sacrifice ~: search your library for a basic land card, put it onto the battlefield tapped, then shuffle""#,
    ),
    (
        "mutagen",
        r#"Mutagen artifact with "{1}, {T}, sacrifice ~: put a +1/+1 counter on target creature. Activate only as a sorcery""#,
    ),
    (
        "cursed role",
        r#"Aura Role enchantment named Cursed with enchant creature and "enchanted creature has base power and toughness 1/1""#,
    ),
    (
        "monster role",
        r#"Aura Role enchantment named Monster with enchant creature and "enchanted creature gets +1/+1 and has trample""#,
    ),
    (
        "royal role",
        r#"Aura Role enchantment named Royal with enchant creature and "enchanted creature gets +1/+1 and has ward {1}""#,
    ),
    (
        "sorcerer role",
        r#"Aura Role enchantment named Sorcerer with enchant creature and "enchanted creature gets +1/+1 and has 'whenever ~ attacks, scry 1'""#,
    ),
    (
        "virtuous role",
        r#"Aura Role enchantment named Virtuous with enchant creature and "enchanted creature gets +1/+1 for each enchantment you control""#,
    ),
    (
        "wicked role",
        r#"Aura Role enchantment named Wicked with enchant creature, "enchanted creature gets +1/+1", and "when ~ dies, each opponent loses 1 life""#,
    ),
    (
        "young hero role",
        r#"Aura Role enchantment named Young Hero with enchant creature and "enchanted creature has 'whenever ~ attacks, if its toughness is 3 or less, put a +1/+1 counter on it'""#,
    ),
];

/// Where the description of a token stands.
#[derive(Clone, Copy, PartialEq)]
enum Wording {
    InRulesText,
    /// With nothing after it, so that it needs no word "token".
    Alone,
}

pub fn predefined(name: &str) -> Option<Face> {
    described(PREDEFINED.iter().find(|(known, _)| *known == name)?.1).ok()
}

/// The token that a description on its own stands for, or the words at which reading stopped.
pub fn described(description: &str) -> Result<Face, String> {
    let (source, mut tokens) = (Source::of_token(), lex(description));
    // A quoted ability may end it with a period.
    tokens.pop_if(|last| last.word == ".");
    let mut parser = Parser::new(&source, &tokens);
    let token =
        parser.attempt(|p| p.token_face(None, Wording::Alone).filter(|token| p.at_end() && token.except.is_empty()));
    token.map(|token| token.face).ok_or_else(|| parser.blocker())
}

impl Parser<'_> {
    pub fn create(&mut self) -> Option<Effect> {
        self.eat("your choice of");
        let mut made = self.list("and", Self::token_phrase)?;
        if made.len() == 1
            && let Some(others) = self.rest_of_list("or", Self::token_phrase)
        {
            let options =
                made.into_iter().chain(others).map(|(count, token, _)| Effect::Create(count, Box::new(token)));
            self.mention(None, Noun { token: true, ..Noun::permanent(Types::EMPTY) }, Number::Either);
            return Some(Effect::OneOf(self.actor(), options.collect()));
        }
        let number = if matches!(made[..], [(Value::N(1), ..)]) { Number::One } else { Number::Many };
        let noun = made.iter().map(|(_, _, noun)| *noun).reduce(Noun::or)?;
        self.x_definition();
        if let [(_, token, _)] = &mut made[..] {
            self.token_afterthoughts(token);
            self.notes.push(Note::Made(Box::new(token.clone()), noun));
        }
        // With nothing to attach it to, an Aura token is not created (303.4g).
        let host =
            made.iter().find_map(|(_, token, _)| token.entry.attached_to.clone()).filter(|_| self.is_host_optional());
        require(host.is_none() || matches!(&made[..], [(_, token, _)] if token.face.subtypes.contains(Subtype::AURA)))?;
        let effect =
            together(made.into_iter().map(|(count, token, _)| Effect::Create(count, Box::new(token))).collect());
        let effect = match host {
            Some(host) => when(Condition::Is(host, Filter::Any), effect),
            None => effect,
        };
        let (var, effect) = self.record("created", noun, effect)?;
        self.cursor.clause += 1;
        self.mention(Select::Var(var), noun, number);
        Some(effect)
    }

    fn is_host_optional(&self) -> bool {
        self.targets.last().is_some_and(|target| target.count != Quantity::default())
    }

    /// The sentences that go on describing a token: "It has ...", "The token enters tapped".
    pub fn token_afterthoughts(&mut self, token: &mut Token) {
        let intros = [". it has", ". they have", ". the|that|those token|tokens has|have"];
        if token.copy_of.is_none()
            && let Some(abilities) = self.first_after(&intros, |p| p.token_abilities().filter(|_| p.at_sentence_end()))
        {
            token.face.abilities.extend(abilities);
        }
        let by_name = format!(". {} enters tapped and attacking", token.face.name.to_lowercase());
        if self.eat(". the token|tokens enters|enter tapped and attacking") || self.eat(&by_name) {
            (token.entry.tapped, token.entry.attacking) = (true, true);
            token.entry.against = self.attempt(Self::named_defender);
        }
    }

    fn token_phrase(&mut self) -> Option<(Value, Token, Noun)> {
        let name = self.attempt(|p| p.card_name(&[]).filter(|_| p.sees(", a") && p.eat(",")));
        let open = self.eat("a number of");
        let stated = if open { ONE } else { self.number()? };
        if (self.context.replacing || self.sentence_had("otherwise") || self.line_had("roll a"))
            && !open
            && self.eat("of those tokens")
        {
            let (mut token, noun) =
                self.recall(
                    |note| if let Note::Made(token, noun) = note { Some(((**token).clone(), *noun)) } else { None },
                )?;
            if self.eat("that are tapped and attacking") {
                (token.entry.tapped, token.entry.attacking) = (true, true);
            }
            return Some((stated, token, noun));
        }
        if self.sentence_had("plus") {
            self.eat("additional");
        }
        let (tapped, attacking) = (self.eat("tapped"), self.eat("and attacking"));
        let mut token = if self.eat("token|tokens that 's|are a? copy|copies of") {
            // After one copy of "that creature", the same words still mean the original.
            let earlier = self
                .notes
                .iter()
                .find_map(|note| if let Note::Made(token, _) = note { token.copy_of.clone() } else { None });
            let original = match earlier.filter(|_| self.eat("that creature")) {
                Some(original) => original,
                None => self.thing().filter(|thing| !thing.noun.player)?.select,
            };
            Token { copy_of: Some(original), ..Token::default() }
        } else {
            self.token_face(name, Wording::InRulesText)?
        };
        (token.entry.tapped, token.entry.attacking) = (tapped, attacking);
        token.entry.linked = self.source.follows_tokens && !self.context.is_quoted();
        if self.eat("and? that 's|are tapped and attacking") {
            (token.entry.tapped, token.entry.attacking) = (true, true);
            token.entry.against = self.attempt(Self::named_defender);
        } else if token.copy_of.is_none() && self.eat("that 's|are attacking") {
            token.entry.attacking = true;
            token.entry.against = self.attempt(Self::named_defender);
        }
        token.entry.blocking = self.after("that 's blocking", Self::named_object).map(|attacker| attacker.select);
        if token.copy_of.is_some() {
            token.entry.counters = self.after(", except it enters with", Self::entry_counters).unwrap_or_default();
            token.except = self.after(",? except", Self::copy_exceptions).unwrap_or_default();
        }
        if let Some(host) = self.after("attached to", Self::named_object) {
            token.entry.attached_to = Some(host.select);
        }
        let count = if open { self.after("equal to", Self::value)? } else { self.for_each(stated) };
        let noun = Noun {
            token: true,
            subtypes: token.face.subtypes,
            ..Noun::permanent(token.face.types - Types::SUPERTYPES)
        };
        Some((count, token, noun))
    }

    fn token_face(&mut self, mut name: Option<String>, wording: Wording) -> Option<Token> {
        let required = wording == Wording::InRulesText;
        let ending = if required { "token|tokens" } else { "token?" };
        let known = |p: &mut Self| {
            PREDEFINED.iter().find(|(name, _)| p.eat(name)).filter(|_| p.eat(ending) && (required || p.at_end()))
        };
        if let Some((name, _)) = self.attempt(known) {
            return Some(Token::by_rule(predefined(name)?));
        }
        let mut kind = self.kind()?;
        self.expect(ending)?;
        kind.colors = kind.colors.or_else(|| self.after("that 's|are", Self::colors));
        let (types, subtypes): (_, Subtypes) = (kind.types, kind.subtypes.iter().copied().collect());
        let sized = types.contains(Type::Creature) || subtypes.contains(super::words::subtype("vehicle")?.0);
        require(
            types.intersects(Types::PERMANENT)
                && (sized || kind.size.is_none())
                && (subtypes - types.possible_subtypes()).is_empty(),
        )?;
        name = name.or_else(|| self.after("named", |p| p.card_name(&[])));
        if sized && kind.size.is_none() {
            kind.size =
                self.after("with base power and toughness each equal to", Self::value).map(|size| (size.clone(), size));
            kind.size = kind.size.or_else(|| {
                self.first_after(&["with power", ". its power is"], |p| {
                    p.after("equal to", Self::value).zip(p.after("and its? toughness is? equal to", Self::value))
                })
            });
        }
        let mut abilities = self.after("with", Self::token_abilities).unwrap_or_default();
        name = name.or_else(|| self.after("named", |p| p.card_name(&[])));
        let subtypes = subtypes
            | if types.contains(Type::Land) && self.eat("that is every basic land type") {
                Subtypes::BASIC_LANDS
            } else {
                Subtypes::EMPTY
            };
        // 604.3a: a token's own ability may give it its size.
        let defines_size = |ability: &Ability| {
            let AbilityKind::Static(rule) = &ability.kind else { return false };
            let Continuous::Modify(_, all) = &rule.effect else { return false };
            rule.defining && matches!(all[..], [Change::SetPower(_), Change::SetToughness(_)])
        };
        if sized && kind.size.is_none() {
            kind.size = self.size_given_later();
        }
        if sized && kind.size.is_none() {
            abilities.extend(
                self.first_after(&[". it has", ". those creatures have"], Self::token_abilities).into_iter().flatten(),
            );
            require(abilities.iter().any(defines_size))?;
            kind.size = Some((Value::N(0), Value::N(0)));
        }
        kind.colors = kind.colors.or_else(|| self.after("that 's|are", Self::colors));
        let name = name
            .unwrap_or_else(|| kind.subtypes.iter().map(|subtype| format!("{subtype} ")).collect::<String>() + "Token");
        let mut token = Token::default();
        let size = kind.size.map(|size| match size {
            (Value::N(power), Value::N(toughness)) => (power, toughness),
            (power, toughness) => {
                token.except = vec![Change::SetPower(power), Change::SetToughness(toughness)];
                (0, 0)
            }
        });
        if sized && self.source.names_one_thing && self.eat("of the chosen color and type") {
            token.except.extend([Change::SetNamedColor, Change::SetNamedType]);
        }
        let ((power, toughness), colors) = (size.unzip(), kind.colors.unwrap_or_default());
        token.face = Face { name, colors, types, subtypes, power, toughness, abilities, ..Face::default() };
        Some(token)
    }

    fn token_abilities(&mut self) -> Option<Vec<Ability>> {
        let one = |p: &mut Self| p.attempt(|p| p.quoted_abilities(Bearer::Another)).or_else(|| p.keyword_abilities());
        let mut abilities = self.list("and", one)?.concat();
        while !self.source.is_card
            && let Some(more) = self.after(",", one)
        {
            abilities.extend(more);
        }
        Some(abilities)
    }
}
