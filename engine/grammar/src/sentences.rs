//! Sentences of instructions, and how one bears on the next: "if", "otherwise", "instead", "when you do".

use std::mem::discriminant;

use super::anaphora::Note;
use super::build::*;
use super::parser::{Context, Parser};
use super::tidy::{core_of, make_all_or_nothing};
use super::words::{cardinal, pawprints};

/// The sentences of one ability or mode so far.
#[derive(Default)]
pub struct Script {
    sentences: Vec<Effect>,
    /// If the last sentence began with "if", the place in the notes at which its instructions begin.
    conditional: Option<usize>,
    /// The first variable of the last sentence.
    first_var: Var,
    /// How many targets there were before the last sentence.
    first_target: usize,
}

impl Script {
    pub fn beginning_with(first: Effect) -> Self {
        Self { sentences: vec![first], ..Self::default() }
    }

    pub fn into_effect(self) -> Effect {
        sequence(self.sentences)
    }

    pub fn new_paragraph(&mut self) {
        self.conditional = None;
    }
}

/// The branches of the last "if" of a sentence.
fn branches(effect: &mut Effect) -> Option<(&mut Effect, &mut Effect)> {
    match effect {
        Effect::If(_, then, otherwise) => Some((then, otherwise)),
        Effect::Sequence(parts) => branches(parts.last_mut()?),
        _ => None,
    }
}

/// Whether a condition asks about the same thing as the "if" of an earlier sentence, and so stands beside it.
fn is_parallel(condition: &Condition, earlier: &Effect) -> bool {
    matches!((condition, earlier), (Condition::Is(one, _), Effect::If(Condition::Is(other, _), ..)) if one == other)
}

/// Whether the condition asks only which costs of this spell were paid.
fn is_about_payment(condition: &Condition) -> bool {
    fn is_payment(filter: &Filter) -> bool {
        match filter {
            Filter::Or(all) => all.iter().all(is_payment),
            Filter::And(all) => {
                all.iter().any(is_payment) && all.iter().all(|it| is_payment(it) || *it == Filter::WasCast(None))
            }
            Filter::Not(inner) => is_payment(inner),
            other => matches!(other, Filter::Paid(_)),
        }
    }
    matches!(condition, Condition::Is(Select::This, filter) if is_payment(filter))
}

/// The variable of the instruction, if it is an option that a player may decline.
fn option_in(effect: &Effect) -> Option<Var> {
    match effect {
        Effect::Let(var, inner) if matches!(core_of(inner)[..], [Effect::May(..) | Effect::Play(_)]) => Some(*var),
        _ => None,
    }
}

/// Whether "instead" is sure to replace the whole of the earlier sentence, and not just a part.
fn replaces_whole(new: &Effect, old: &Effect) -> bool {
    let changes = |effect: &Effect| match effect {
        Effect::Apply(effect, _) if let Continuous::Modify(_, changes) = &**effect => changes.len(),
        _ => 0,
    };
    let alike =
        |(new, old): (&&Effect, &&Effect)| discriminant(*new) == discriminant(*old) && changes(new) >= changes(old);
    match (&core_of(new)[..], &core_of(old)[..]) {
        ([Effect::Repeat(_, once)], old) if core_of(once) == old => true,
        // "Counter it unless its controller pays" gives way to plain countering.
        ([new], [Effect::Pay(..), Effect::If(_, old, _)]) => matches!(core_of(old)[..], [old] if alike((new, &old))),
        (new, [old]) if changes(old) <= 1 => {
            !new.is_empty() && !matches!(old, Effect::If(..) | Effect::May(..))
                || new.len() == 1 && alike((&new[0], old))
        }
        (new, old) => new.len() == old.len() && new.iter().zip(old).all(alike),
    }
}

impl Parser<'_> {
    /// The instructions up to the end of the line, or to a sentence about using the ability.
    pub fn instructions(&mut self) -> Option<Effect> {
        let mut script = Script::default();
        self.extend_script(&mut script).map(|()| script.into_effect())
    }

    pub fn extend_script(&mut self, script: &mut Script) -> Option<()> {
        loop {
            self.sentence(script)?;
            self.close_loop(&mut script.sentences)?;
            self.end_sentence()?;
            let about_use = [
                "activate",
                "this ability triggers|costs",
                "any player may activate",
                "only your opponents may activate",
                "x can't be",
                "x is",
                "do this only",
                "•|+",
            ];
            if self.at_end() || pawprints(self.word()).is_some() || about_use.iter().any(|phrase| self.sees(phrase)) {
                return Some(());
            }
        }
    }

    fn sentence(&mut self, script: &mut Script) -> Option<()> {
        (self.cursor.sentence, self.found.reached) = (self.notes.len(), None);
        self.cursor.clause += 1;
        let first_var = self.found.next_var;
        if self.cursor.read_ahead.take_if(|at| *at == self.cursor.at).is_some() {
            return self.countered_destination().map(drop);
        }
        if let Some(row) = self.attempt(Self::table_row) {
            script.sentences.push(row);
            script.conditional = None;
            return Some(());
        }
        if let Some(rounds) = self.attempt(|p| p.repetition_of(&script.sentences)) {
            (script.sentences, script.conditional) = (vec![rounds], None);
            return Some(());
        }
        if self.offer_to_end().is_some() {
            return self.recall(|note| matches!(note, Note::Duration(Duration::UntilPaid(_))).then_some(()));
        }
        if let Some(amended) = self.attempt(|p| p.further_counters(script.sentences.last()?)) {
            *script.sentences.last_mut()? = amended;
            return Some(());
        }
        if self.eat("round up|down each time") {
            return self.recall(|note| matches!(note, Note::Halved).then_some(()));
        }
        if self.eat("each opponent attacking that player does the same") {
            let attacked = self.that_player()?.filter()?;
            let attacker =
                and([creature(), related(Relation::Attacks, attacked), controlled_by(Filter::Is(Select::Candidate))]);
            let same = match core_of(script.sentences.last()?)[..] {
                [Effect::Create(..)] => script.sentences.last()?.clone(),
                [Effect::GainLife(Select::You, life @ Value::N(_))] => Effect::GainLife(Select::Actor, life.clone()),
                [Effect::Draw(Select::You, cards @ Value::N(_))] => Effect::Draw(Select::Actor, cards.clone()),
                _ => return None,
            };
            script.sentences.push(each(all(and([Filter::Opponent, such_that(Condition::Exists(attacker))])), same));
            return Some(());
        }
        if self.eat("otherwise ,")
            || matches!(script.sentences.last(), Some(Effect::If(Condition::Is(..), ..))) && self.eat("if it doesn't ,")
        {
            let used = std::mem::take(&mut self.found.used);
            let mut effect = self.defining_x(Self::sentence_body)?;
            // After "If it's A, ... If it's B, ...", it is for what is neither.
            if let [.., earlier @ Effect::If(first, ..), Effect::If(second, ..)] = &script.sentences[..]
                && is_parallel(second, earlier)
            {
                require(!earlier.contains(&|part| matches!(part, Effect::May(..))))?;
                effect = when(!first.clone(), effect);
            }
            let (then, mut otherwise) = branches(script.sentences.last_mut()?)?;
            // The other branch has not run, so it has no results to read.
            require(!then.contains(&|part| matches!(part, Effect::Let(var, _) if self.is_read(*var))))?;
            self.found.used |= used;
            // A card that may be put somewhere goes to the other place if the player declines, too.
            let places = |part: &Effect| matches!(part, Effect::Move(Select::Var(_) | Select::Top(..), _));
            if effect.contains(&places) && then.contains(&|part| matches!(part, Effect::May(..) | Effect::Play(_))) {
                let declined = !Condition::Did(self.read(option_in(then)?));
                *then = sequence([std::mem::take(then), when(declined, effect.clone())]);
            }
            while let Effect::If(_, _, inner) = otherwise {
                otherwise = inner;
            }
            require(*otherwise == Effect::Nothing)?;
            (*otherwise, script.conditional) = (effect, None);
            return Some(());
        }
        if self.sentence_has("instead")
            && (!self.sentence_has("would")
                || self.sentence_has(", prevent the next") && self.sentence_has("this turn instead"))
            && !self.sentence_has("for mana , it produces")
            && !self.sentence_has("as it resolves")
        {
            return self.instead(script);
        }
        let (then, known_targets) = (self.eat("then"), self.targets.len());
        if self.sees("if you can't ,")
            && let Some(last) = script.sentences.last_mut()
        {
            make_all_or_nothing(last);
        }
        let whatever_came_of_it = self.sees("if you don't|didn't put|cast");
        let (condition, start, effect) = self.defining_x(|p| {
            let reflexive = p.attempt(|p| p.reflexive_condition(script.sentences.last()));
            let condition = reflexive.clone().or_else(|| {
                p.after("if", |p| {
                    p.condition().filter(|_| {
                        p.eat(",")
                            && (!p.sentence_has("would")
                                || !p.sentence_has("instead")
                                || p.sentence_has("and if")
                                || p.sees("the next time"))
                    })
                })
            });
            p.cursor.clause += 1;
            let start = p.notes.len();
            let reflexive = reflexive.is_some();
            Some((
                condition,
                start,
                if reflexive { p.reflexive_after(script.sentences.last())? } else { p.sentence_body()? },
            ))
        })?;
        let stands_beside =
            condition.as_ref().zip(script.sentences.last()).is_some_and(|(it, last)| is_parallel(it, last));
        let depends = !whatever_came_of_it
            && !stands_beside
            && script.conditional.is_some_and(|start| self.found.reached >= Some(start));
        let is_conditional = condition.is_some();
        let governing = match script.sentences.last() {
            Some(Effect::If(last, ..)) if depends => Some(last),
            _ => None,
        };
        for condition in condition.iter().chain(governing) {
            self.targets_depend_on(condition, known_targets)?;
        }
        // "If you do, A. If you don't, B" asks about one instruction twice.
        if let Some(Condition::Did(var)) =
            condition.clone().map(|c| if let Condition::Not(inner) = c { *inner } else { c })
        {
            let asked_again = self.sees(". if you|they don't") || self.sees(". if that|the player doesn't");
            self.notes.extend(asked_again.then_some(Note::Action(Some(var))));
        }
        let is_opposite = match (&condition, script.sentences.last()) {
            (Some(Condition::Not(inner)), Some(Effect::If(last, ..))) => *last == **inner,
            _ => false,
        };
        let effect = if let Some(condition) = condition { when(condition, effect) } else { effect };
        if depends && !is_opposite && !self.sees(". otherwise") {
            let (then, _) = branches(script.sentences.last_mut()?)?;
            *then = sequence([std::mem::take(then), effect]);
            return Some(());
        }
        // After "If ..., A. Then B", there is no telling whether B is under the "if".
        // A shuffle goes with its search, though.
        let searches = |effect: &Effect| effect.contains(&|part| matches!(part, Effect::Search(..)));
        let ends_search = matches!(core_of(&effect)[..], [Effect::Shuffle(_)])
            && script.sentences.iter().any(|it| searches(it) && !matches!(it, Effect::If(..)));
        require(!(then && !is_conditional && script.conditional.is_some()) || ends_search)?;
        script.first_target = known_targets;
        script.sentences.push(effect);
        (script.conditional, script.first_var) = (is_conditional.then_some(start), first_var);
        Some(())
    }

    /// 601.2c: the targets from a place on are chosen only if an optional cost that the condition asks about was paid.
    pub fn targets_depend_on(&mut self, condition: &Condition, first: usize) -> Option<()> {
        if !self.source.is_spell() || self.context.is_quoted() || !is_about_payment(condition) {
            return Some(());
        }
        let only =
            |most: &mut Value| *most = Value::If(Box::new(condition.clone()), Box::new(most.clone()), Box::default());
        for target in self.targets.iter_mut().skip(first) {
            match &mut target.count {
                Quantity::Exactly(most) | Quantity::UpTo(most) => only(most),
                Quantity::Between(least, most) => [least, most].into_iter().for_each(only),
                Quantity::AtLeast(_) => return None,
            }
        }
        Some(())
    }

    /// Keeps later sentences from referring to what has not happened yet.
    pub fn forget_since(&mut self, start: usize) {
        for note in self.notes.iter_mut().skip(start) {
            match note {
                Note::Mention(mention) => drop(mention.select.take_if(|select| *select != Select::This)),
                Note::X(..) | Note::Definition(..) | Note::AsCast(_) => {}
                note => *note = Note::Action(None),
            }
        }
    }

    fn instead(&mut self, script: &mut Script) -> Option<()> {
        let (targets, notes, own_vars) = (self.targets.len(), self.notes.len(), self.found.next_var);
        let used = std::mem::take(&mut self.found.used);
        let (condition, new) = self.defining_x(|p| {
            let leading = p.leading_condition();
            let early = p.eat("instead only?");
            p.cursor.clause += 1;
            let effect = p.within(Context { replacing: true, ..p.context }, Self::sentence_body)?;
            require(early || p.eat("instead"))?;
            let condition = leading.or_else(|| p.after("if", Self::condition))?;
            p.x_definition();
            Some((condition, effect))
        })?;
        // The sentence that is replaced never runs, so nothing here can read its results.
        let read: Vec<_> = (script.first_var..own_vars).filter(|var| self.is_read(*var)).collect();
        self.found.used |= used;
        // 601.2c: which of the two sentences has its targets chosen depends on what was paid.
        if self.targets.len() > targets {
            let Condition::Is(Select::This, paid) = &condition else { return None };
            let is_alone =
                script.conditional.is_none() && script.first_target + 1 == targets && self.targets.len() == targets + 1;
            require(is_alone && is_about_payment(&condition) && self.source.is_spell() && !self.context.is_quoted())?;
            require(self.found.reached.is_none() && self.eat(".?") && self.at_end())?;
            self.targets_depend_on(&condition, targets)?;
            let own = self.targets.split_off(targets);
            self.targets_depend_on(&Condition::Is(Select::This, !paid.clone()), script.first_target)?;
            self.targets.extend(own);
            self.forget_since(0);
        }
        let mut old = script.sentences.last_mut()?;
        if script.conditional.is_some() {
            old = branches(old)?.0;
        }
        let mut picked = Vec::new();
        let only_picks = |before: &[Effect]| before.iter().all(|part| core_of(part).is_empty());
        if matches!(old, Effect::Sequence(parts) if parts.split_last().is_some_and(|(_, before)| only_picks(before))) {
            let Effect::Sequence(parts) = old else { return None };
            picked.extend(
                parts
                    .iter()
                    .rev()
                    .skip(1)
                    .filter_map(|part| if let Effect::Let(var, _) = part { Some(*var) } else { None }),
            );
            old = parts.last_mut()?;
        }
        require(read.iter().all(|var| picked.contains(var)) && replaces_whole(&new, old))?;
        // Whichever of the two runs gives the result that later sentences refer to.
        let mut vars = Vec::new();
        let mut inner = std::mem::take(old);
        while let Effect::Let(var, effect) = inner {
            vars.push(var);
            inner = *effect;
        }
        let as_cast = self.notes[notes..].iter().find(|note| matches!(note, Note::AsCast(_))).cloned();
        if vars.is_empty() {
            self.forget_since(notes)
        } else {
            self.notes.truncate(notes)
        }
        self.notes.extend(as_cast);
        // Declining "you may ... instead" leaves the original instruction.
        let option = match &new {
            Effect::Let(var, effect) if matches!(**effect, Effect::May(..)) => Some(self.read(*var)),
            _ => None,
        };
        require(
            option.is_some()
                || !new.contains(&|part| matches!(part, Effect::May(..)))
                || inner.contains(&|part| matches!(part, Effect::May(..))),
        )?;
        let declined =
            option.filter(|_| !matches!(inner, Effect::May(..))).map(|var| when(!Condition::Did(var), inner.clone()));
        let new = sequence([new].into_iter().chain(declined));
        *old = vars.into_iter().fold(branch(condition, new, inner), |effect, var| bind(var, effect));
        Some(())
    }

    /// A sentence after its "if".
    pub fn sentence_body(&mut self) -> Option<Effect> {
        let outer = (self.found.duration, self.found.duration_used);
        let led = self.attempt(|p| require(p.early_duration() && p.eat(","))).is_some();
        self.found.duration_used = false;
        let effect = self.first(&[
            Self::meld,
            Self::unless_first,
            Self::during_next_turn,
            Self::in_turns_of_attack,
            Self::raising_aura,
            Self::in_turn,
            Self::if_paid,
            Self::levelling,
            Self::until_it_leaves,
            Self::vote,
            Self::condemned_pile,
            Self::for_each_doer,
            Self::for_each_kind,
            Self::when_it_regenerates,
            Self::choose_words,
            Self::target_for_each_player,
            Self::for_each_clause,
            Self::delayed_trigger,
            Self::clauses,
        ])?;
        let watch = self.after(", and", |p| require(p.sees("whenever")).and_then(|()| p.delayed_trigger()));
        let effect = sequence([effect].into_iter().chain(watch));
        self.x_definition();
        require(!led || self.found.duration_used)?;
        (self.found.duration, self.found.duration_used) = outer;
        Some(effect)
    }

    /// 706.3: "1—9 | Draw a card".
    fn table_row(&mut self) -> Option<Effect> {
        let (least, most) = match self.take(|word| word.split_once('-').and_then(|(a, b)| cardinal(a).zip(cardinal(b))))
        {
            Some((least, most)) => (least, Some(most)),
            None if let Some(least) = self.take(|word| cardinal(word.strip_suffix('+')?)) => (least, None),
            None if let Some(most) = self.attempt(|p| p.cardinal().filter(|_| p.eat("or less"))) => {
                (i32::MIN, Some(most))
            }
            None => {
                let least = self.cardinal()?;
                (least, self.after("—", Self::cardinal).or(Some(least)))
            }
        };
        self.take(|word| require(word == "|"))?;
        let (roll, start) = (self.outcome_amount("numbered")?, self.notes.len());
        let mut row = Script::default();
        self.sentence(&mut row)?;
        while self.rest().get(1).is_some_and(|next| !next.word.starts_with(|c: char| c.is_ascii_digit()))
            && self.eat(".")
        {
            self.sentence(&mut row)?;
        }
        let made = self.notes.drain(start..).find(|note| matches!(note, Note::Made(..)));
        self.notes.extend(made);
        let within = most.map(|most| !at_least(roll.clone(), most + 1));
        Some(when(both((least > i32::MIN).then(|| at_least(roll, least)).into_iter().chain(within)), row.into_effect()))
    }

    /// "Unless you pay {2}, ...".
    fn unless_first(&mut self) -> Option<Effect> {
        let (payment, unpaid) = self.unless_paid().filter(|_| self.eat(","))?;
        let start = self.notes.len();
        let effect = self.clauses()?;
        self.forget_since(start);
        Some(sequence([payment, when(unpaid, effect)]))
    }

    /// "During target player's next turn, ...".
    fn during_next_turn(&mut self) -> Option<Effect> {
        let player =
            self.after("during", Self::possessive).filter(|it| it.is_single() && self.eat("next turn ,"))?.select;
        self.found.duration = Some(self.notes.len());
        self.notes.push(Note::Duration(Duration::DuringNextTurn));
        let effect = self.clause().filter(|_| self.found.duration_used)?;
        require(
            core_of(&effect)
                .iter()
                .all(|it| matches!(it, Effect::Apply(rule, _) if matches!(**rule, Continuous::Rule(_)))),
        )?;
        Some(if player == Select::You { effect } else { each(player, effect) })
    }

    /// "If any player pays {2}, ...".
    fn if_paid(&mut self) -> Option<Effect> {
        let cost = self.after("if any player pays", Self::payment).filter(|_| self.eat(","))?;
        let (paid, _) = self.variable()?;
        Some(sequence([
            bind(paid, Effect::Pay(all(Filter::Player), cost)),
            when(Condition::Did(paid), self.clauses()?),
        ]))
    }
}
