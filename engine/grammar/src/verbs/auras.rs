//! Auras that bring back the card that they go on to enchant.

use crate::build::*;
use crate::nouns::Noun;
use crate::parser::Parser;
use crate::tidy::core_of;
use crate::words::Number;

impl Parser<'_> {
    /// 'It becomes an Aura with "enchant creature put onto the battlefield with this Aura"', and the next sentence, which
    /// puts that creature there. The ability is granted after the move, so that it knows the creature.
    pub fn raising_aura(&mut self) -> Option<Effect> {
        require(self.named_object()?.select == Select::This)?;
        let first = if self.eat("becomes an aura with") {
            Change::AddSubtypes(Subtype::AURA.into())
        } else {
            self.after("loses “ enchant", Self::description).filter(|_| self.eat("” and gains"))?;
            Change::Lose(Keyword::Enchant)
        };
        let kind = self.after("“ enchant", Self::description)?.located()?;
        require(self.after("put onto the battlefield with", Self::this)?.select == Select::This && self.eat("” ."))?;
        let raise = self.clause().filter(|raise| matches!(core_of(raise)[..], [Effect::Move(..)]))?;
        let raised = self.arrivals(Zone::Battlefield)?.select;
        self.cursor.clause += 1;
        self.mention(raised.clone(), Noun::permanent(Type::Creature.into()), Number::One);
        let enchant = AbilityKind::Enchant(and([kind, Filter::Is(raised)]));
        let changes = vec![first, Change::Grant(Ability { keyword: Some(Keyword::Enchant), kind: enchant })];
        let attach = self.after("and", Self::clause)?;
        Some(sequence([raise, apply(Continuous::Modify(Select::This, changes), Duration::Forever), attach]))
    }
}
