//! "The same is true for flying and haste", which stands for the sentence before it, once for each of those keywords.

use super::build::*;
use super::faces::Source;
use super::keywords::with_variants;
use super::lexer::Token;
use super::parser::Parser;

/// The paragraph with that sentence written out, if it has one.
pub fn written_out(tokens: &[Token]) -> Option<Vec<Token>> {
    let stop = tokens.iter().position(|token| token.word == ".")? + 1;
    let (first, rest) = tokens.split_at(stop);
    let source = Source::default();
    let mut parser = Parser::new(&source, rest);
    let others = parser.after("the same is true for", |p| p.list("and", keyword_words))?;
    parser.end_sentence()?;

    let is_trigger = matches!(&*first[0].word, "at" | "when" | "whenever");
    let start = if is_trigger { first.iter().position(|token| token.word == ",")? + 1 } else { 0 };
    let sentence = &first[start..];
    let model = (0..sentence.len()).find_map(|at| keyword_words(&mut Parser::new(&source, &sentence[at..])))?;
    let mut whole = first.to_vec();
    for other in others {
        let (mut left, mut uses) = (sentence, 0);
        while let [token, later @ ..] = left {
            if left.len() >= model.len() && left.iter().zip(model).all(|(a, b)| a.word == b.word) {
                whole.extend_from_slice(other);
                (left, uses) = (&left[model.len()..], uses + 1);
            } else {
                whole.push(token.clone());
                left = later;
            }
        }
        // One thing has the keyword, and so another gets it.
        (uses == 2).then_some(())?;
    }
    whole.extend_from_slice(parser.rest());
    Some(whole)
}

fn keyword_words<'a>(parser: &mut Parser<'a>) -> Option<&'a [Token]> {
    let words = parser.rest();
    if !parser.eat("landwalk") {
        parser.keyword_name().filter(|keyword| *keyword != Keyword::Landwalk)?;
    }
    Some(&words[..words.len() - parser.rest().len()])
}

/// "Has hexproof if an Ox has hexproof" passes on the variants that are there, and not the keyword as such.
pub fn pass_on_variants(condition: &Condition, effect: &mut Continuous) {
    let (Condition::Exists(lenders), Continuous::Modify(_, changes)) = (condition, effect) else { return };
    let [
        Change::Grant(Ability {
            keyword: Some(family @ (Keyword::Hexproof | Keyword::Protection | Keyword::Landwalk)),
            kind: AbilityKind::Keyword,
        }),
    ] = changes[..]
    else {
        return;
    };
    if lenders.conjuncts().contains(&or(with_variants(family).map(Filter::Keyword))) {
        *changes = vec![Change::GainVariantsOf(family, all(lenders.clone()))];
    }
}

/// Whether it still grants a bare "protection" or "landwalk", which means nothing.
pub fn lacks_a_variant(effect: &Continuous) -> bool {
    let bare = [Keyword::Protection, Keyword::Landwalk].map(|family| Change::Grant(keyword(family)));
    matches!(effect, Continuous::Modify(_, changes) if bare.iter().any(|it| changes.contains(it)))
}
