//! What is inside an instruction.

use smallvec::SmallVec;

use super::Branch;
use crate::Effect;

pub(super) enum Piece<'a> {
    /// An instruction that the other may run at once.
    Part(&'a Effect),
    Operand(&'a dyn Branch),
}

impl Effect {
    /// The instructions inside this one that it may run at once.
    pub fn parts(&self) -> SmallVec<[&Self; 4]> {
        let mut parts = SmallVec::new();
        self.take_apart(|piece| match piece {
            Piece::Part(part) => parts.push(part),
            Piece::Operand(_) => {}
        });
        parts
    }

    /// Gives its operands and then its parts. It is inlined so that `parts` pays nothing for the operands.
    #[inline(always)]
    pub(super) fn take_apart<'a>(&'a self, mut take: impl FnMut(Piece<'a>)) {
        use Effect::*;
        macro_rules! give {
            ($($operand:ident),* $(; $parts:expr)?) => {{
                $(take(Piece::Operand($operand));)*
                $(for part in $parts { take(Piece::Part(part)); })?
            }};
        }
        match self {
            Sequence(all) | Together(all) => give!(; all),
            OneOf(who, all) => give!(who; all),
            Each(it, inner) | ForEach(_, it, inner) | ForEachKind(it, inner) | May(it, inner) => give!(it; [inner]),
            Repeat(times, inner) => give!(times; [inner]),
            RepeatWhile(inner, condition) => give!(condition; [inner]),
            If(condition, yes, no) => give!(condition; [yes, no]),
            Let(_, inner) | OnceEachTurn(inner) | Divided(_, inner) => give!(; [inner]),

            Destroy(it, _) | Sacrifice(it) | Discard(it) | ExileUntilThisLeaves(it) | CopyCard(it) => give!(it),
            Retarget(it) | ChangeTarget(it) | Shuffle(it) | Reveal(it) | Look(it) | Tap(it) | Untap(it) => give!(it),
            Undesignate(it, _) | VoteAmong(it) | Unattach(it) | Transform(it) | TurnFaceUp(it) | PhaseOut(it) => {
                give!(it)
            }
            RemoveFromCombat(it) | Regenerate(it) | Designate(it, _) | Pick(it) | Name(it, _, _) => give!(it),
            ExtraTurn(it) | SkipTurn(it) | Win(it) | Lose(it) => give!(it),
            Compute(value) | Remember(value) => give!(value),
            RememberThings(it) | NameCounter(it) | PutNamedCounter(it) | RemoveNamedCounter(it) => give!(it),
            LoseMana(it) | PhaseOutUntilThisLeaves { what: it, returns_tapped: _ } => give!(it),
            PutCountersAmong(it, _, amount) => give!(it, amount),
            EnterAs(changes) => give!(changes),
            NameColors | Toss => {}
            Draw(it, amount) | Mill(it, amount) | Scry(it, amount) | Surveil(it, amount) => give!(it, amount),
            GainLife(it, amount) | LoseLife(it, amount) | SetLife(it, amount) => give!(it, amount),
            PutCounters(it, _, amount) | RemoveCountersAmong(it, _, amount) => give!(it, amount),
            RemoveCounters(it, _, amount) => give!(it, amount),
            MoveCounters(from, to, _, amount) => give!(from, to, amount),
            CopyCounters(a, b) | Attach(a, b) | ExchangeControl(a, b) | Fight(a, b) => give!(a, b),
            CopySpell(it, except) | EnterAsCopy(it, except) => give!(it, except),
            AimAt(it, new) => give!(it, new),
            SetAside(it, cost) => give!(it, cost),
            CopyFor(a, b) | ChangeTargetTo(a, b) | PickWords(a, b, _) => give!(a, b),
            Reselect(it, among) => give!(it, among),
            BecomeBlocked(it) => give!(it),
            Pay(who, cost) => give!(who, cost),
            Number(who, least, most) => give!(who, least, most),
            Piles { splitter, objects, chooser, .. } => give!(splitter, objects, chooser),
            Move(it, to) => give!(it, to),
            Create(count, token) => give!(count, token),
            Meld(it, entry) => give!(it, entry),
            Counter(it, to) => give!(it, to),
            Play(offer) => give!(offer),
            Search(whose, choice, _) => give!(whose, choice),
            TopUntil(whose, filter, count) => give!(whose, filter, count),
            Damage { source, to, amount } => give!(source, to, amount),
            AddMana(who, production) => give!(who, production),
            Apply(effect, duration) => give!(effect, duration),
            Delayed { trigger, fires } => give!(trigger, fires),
            Reflexive(body) => give!(body),
            Emblem(who, abilities) => give!(who, abilities),
            TheRing(abilities) => give!(abilities),
            Enter(entry) => give!(entry),
            GoInstead(to) => give!(to),
            Restart(exempt) => give!(exempt),
            TurnFaceDown(it, face) => give!(it, face),
            Reword(it, _, duration, _) => give!(it, duration),
            Performed(_, with) => give!(with),

            Nothing | NameOneOf(..) | Vote(_) | Flip | Roll(_) | RandomNumber(..) | Proliferate | SetLevel(_)
            | SpeedUp => {}
            CountTemptation | Extra(_) | EndTheTurn | EndTheCombatPhase | SkipCombat | SetDaytime(_) | Venture(_) => {}
        }
    }
}
