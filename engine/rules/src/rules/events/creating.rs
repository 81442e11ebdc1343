//! Creating tokens (111, 701.7), as one event that replacement effects can add to or change.

use super::{Arrival, Batch, How, Move, Proposal, ProposedEvent, TokenDefinition};
use crate::interface::{Exhaustion, Halt, ObjectId};
use crate::language::{Effect, On, Pattern, Replace, Replacement};
use crate::limits;
use crate::query::{Ghost, Scope};
use crate::rules::{Flow, Io};
use crate::state::{Context, Creation, Game, Happening, Nature, Object, Ref};
use crate::vocabulary::Zone;

/// Stands for a token that is not made yet.
const UNMADE: Ref = Ref { id: ObjectId(0), stamp: u32::MAX };

/// Whatever kinds of token one instruction creates for a player, it creates them in one event.
pub(super) fn merge_creations(batch: &mut Batch) {
    let mut place = 1;
    while place < batch.len() {
        let (earlier, [later, ..]) = batch.split_at_mut(place) else { break };
        let previous = &mut earlier[place - 1];
        match (&mut previous.event, &mut later.event) {
            (ProposedEvent::Create(first), ProposedEvent::Create(second))
                if (first.owner, previous.share) == (second.owner, later.share) =>
            {
                first.tokens.append(&mut second.tokens);
                batch.remove(place);
            }
            _ => place += 1,
        }
    }
}

impl Scope<'_> {
    /// The event as a pattern sees it, with only the tokens that match.
    pub(super) fn sees_creation(&self, pattern: &Pattern, creation: &Creation) -> Option<Happening> {
        let matching = creation.tokens.iter().filter(|tokens| self.sees_tokens(pattern, tokens));
        let count = matching.map(|tokens| tokens.count).fold(0, u32::saturating_add);
        (count > 0).then(|| Happening::by(On::CreatesTokens, creation.owner).of(count))
    }

    /// 701.7b: they are what the effect says, before any continuous effect applies to them.
    fn sees_tokens(&self, pattern: &Pattern, tokens: &TokenDefinition) -> bool {
        let owner = tokens.arrival.controller;
        let object = Object::new(tokens.card, Nature::Token, owner, UNMADE.stamp);
        let chars = tokens.arrival.blueprint.as_deref().unwrap_or(tokens.base);
        let ghost = Ghost::new(UNMADE, &object, chars);
        let event = Happening::new(On::CreatesTokens, owner, UNMADE).of(tokens.count);
        Scope { ghost: Some(&ghost), ..*self }.sees(pattern, &event)
    }
}

impl Game {
    pub(super) fn replace_tokens(
        &mut self,
        io: Io,
        cx: &mut Context,
        Replacement { on, with, .. }: &'static Replacement,
        creation: &mut Creation,
    ) -> Flow {
        let scope = self.scope(cx);
        let is_meant = |tokens: &TokenDefinition| scope.sees_tokens(on, tokens);
        let Some(model) = creation.tokens.iter().find(|tokens| is_meant(tokens)).map(|it| it.arrival.clone()) else {
            return Ok(());
        };
        match with {
            Replace::Controller(who) => {
                creation.owner = scope.player(who).unwrap_or(creation.owner);
                creation.tokens.iter_mut().for_each(|tokens| tokens.arrival.controller = creation.owner);
            }
            Replace::Amount(new) => {
                for tokens in creation.tokens.iter_mut().filter(|tokens| is_meant(tokens)) {
                    let event = Happening::by(On::CreatesTokens, creation.owner).of(tokens.count);
                    tokens.count = Scope { event: Some(&event), ..scope }.amount(new);
                }
            }
            Replace::AlsoCreates(effect) => creation.tokens.extend(self.tokens_of(io, cx, effect, &model)?),
            Replace::CreatesInstead(effect) => {
                creation.tokens.retain(|tokens| !is_meant(tokens));
                creation.tokens.extend(self.tokens_of(io, cx, effect, &model)?);
            }
            _ => {}
        }
        Ok(())
    }

    /// The tokens that an effect describes. All else that was said of the first ones, such as being tapped, holds for
    /// these too.
    fn tokens_of(
        &mut self,
        io: Io,
        cx: &mut Context,
        effect: &'static Effect,
        model: &Arrival,
    ) -> Flow<Vec<TokenDefinition>> {
        cx.held_back = Some(Box::default());
        self.run(io, effect, cx)?;
        let proposals = cx.held_back.take().into_iter().flat_map(|batch| *batch);
        let described = proposals.flat_map(|proposal| match proposal.event {
            ProposedEvent::Create(creation) => creation.tokens,
            _ => Vec::new(),
        });
        let like_the_model = |tokens: TokenDefinition| {
            let Arrival { blueprint, original, face, notes, .. } = tokens.arrival;
            TokenDefinition { arrival: Arrival { blueprint, original, face, notes, ..model.clone() }, ..tokens }
        };
        Ok(described.map(like_the_model).collect())
    }

    /// Makes the tokens of the proposal at this place, and proposes next that each of them enters.
    #[inline(never)]
    pub(super) fn cast_tokens(&mut self, batch: &mut Batch, place: usize) -> Flow {
        let Proposal { event: ProposedEvent::Create(ref creation), share, counts, .. } = batch[place] else {
            return Ok(());
        };
        if self.objects.len().saturating_add(creation.count() as usize) > limits::OBJECTS {
            return Err(Halt::Exhausted(Exhaustion::Objects));
        }
        let mut entries = Batch::new();
        for tokens in &creation.tokens {
            for _ in 0..tokens.count {
                let token = self.make_object(tokens.card, Nature::Token, creation.owner);
                self.unplaced(token.id).base = tokens.base;
                let entry =
                    Move::arriving(token, Zone::Battlefield, How::Create, creation.owner, tokens.arrival.clone());
                entries.push(Proposal { share, counts, ..entry.into() });
            }
        }
        batch.insert_many(place + 1, entries);
        Ok(())
    }
}
