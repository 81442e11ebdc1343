//! Plays the first two built-in decks to turn 10, and clones the game as many times as its argument says.

use std::error::Error;

use judgecall_engine::builtin::{Builtin, fold_name};
use judgecall_engine::{Answer, Ask, BUILT_IN_DECKS, Decider, Deck, Game, Halt, Question};

/// Plays whatever it can, and never attacks.
struct Eager;

impl Decider for Eager {
    fn decide(&mut self, _: &Game, question: &Question) -> Result<Answer, Halt> {
        Ok(match &question.ask {
            Ask::Priority(actions) => actions.get(1).cloned().map_or(Answer::Auto, Answer::Act),
            _ => Answer::Auto,
        })
    }
}

fn deck(&(name, list): &(&str, &str)) -> Result<Deck, Box<dyn Error>> {
    let mut cards = Vec::new();
    for (count, card) in list.lines().filter_map(|line| line.split_once(' ')) {
        let (builtin, ..) = Builtin::named(&fold_name(card)).next().ok_or("the card is not built in")?;
        cards.extend(std::iter::repeat_n(builtin.card()?, count.parse()?));
    }
    Ok(Deck::new(name, cards))
}

fn main() -> Result<(), Box<dyn Error>> {
    let times: u32 = std::env::args().nth(1).ok_or("say how many times to clone")?.parse()?;
    let decks = BUILT_IN_DECKS[..2].iter().map(deck).collect::<Result<Vec<_>, _>>()?;
    let mut game = Game::from_decks(&decks, 0)?;
    while game.turn() < 10 {
        game.step(&mut Eager)?;
    }
    (0..times).for_each(|_| drop(std::hint::black_box(game.clone())));
    Ok(())
}
