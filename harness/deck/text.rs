//! Deck lists in lines of text: plain, Arena, Moxfield, Archidekt, Deckstats, Cockatrice, `.dec`, Forge and XMage.

use super::cards::Cards;
use super::draft::{Break, Doubt, Draft, Matter};
use super::heading::{Form, Heading, Label};
use super::line::CardLine;
use super::{Entry, Problem, Section};

/// What a line is, taken alone.
enum Line<'a> {
    Blank,
    Heading(Label<'a>),
    Card(Result<CardLine<'a>, String>),
}

impl<'a> Line<'a> {
    fn of(text: &'a str, cards: Cards) -> Self {
        if text.chars().all(|c| matches!(c, '-' | '=' | '*' | '_' | ',' | ';')) {
            return Self::Blank;
        }
        // A card's own name may start with a number.
        let is_name = text.starts_with(|c: char| c.is_ascii_digit()) && cards.knows(text);
        let card = if is_name { Ok(CardLine::named(text)) } else { CardLine::parse(text) };
        let is_counted_card = || card.as_ref().is_ok_and(|card| card.count.is_some() && cards.knows(card.name));
        match Label::of_line(text) {
            Some(label) if label.form == Form::Comment || !is_counted_card() => Self::Heading(label),
            _ => Self::Card(card),
        }
    }

    fn count(&self) -> Option<Option<u32>> {
        if let Self::Card(Ok(card)) = self { Some(card.count) } else { None }
    }
}

/// XMage's lines about the deck, and their like.
fn is_detail(line: &str) -> bool {
    let key = line.split_once(':').map_or("", |(key, _)| key.trim());
    ["name", "author", "format", "layout main", "layout sideboard"].iter().any(|known| key.eq_ignore_ascii_case(known))
}

pub(super) fn read<'a>(text: &'a str, cards: Cards) -> Result<Draft<'a>, Problem> {
    let texts = text.lines().map(|line| line.trim_matches(|c: char| c.is_whitespace() || c == '\u{feff}'));
    let numbered = (1..).zip(texts).filter(|(_, text)| !is_detail(text));
    let lines: Vec<_> = numbered.map(|(number, text)| (number, text, Line::of(text, cards))).collect();
    let has_counts = lines.iter().any(|(.., line)| line.count().flatten().is_some());
    let counts_all =
        has_counts && lines.windows(2).all(|pair| pair[0].2.count().is_none() || pair[1].2.count() != Some(None));

    let mut reader = Reader::default();
    for (index, (number, text, line)) in lines.iter().enumerate() {
        let (number, is_first) = (*number, reader.draft.entries.is_empty());
        let is_alone = !matches!(lines.get(index + 1), Some((.., Line::Card(_))));
        let is_detail = reader.under == Heading::Details && !text.starts_with(|c: char| c.is_ascii_digit());
        let card = match line {
            Line::Blank => {
                reader.blank();
                continue;
            }
            Line::Heading(Label { heading: Heading::Unknown, .. }) | Line::Card(_) if is_detail => continue,
            Line::Heading(label) if has_counts || label.form != Form::Bare || !cards.knows(text) => {
                reader.heading(*label, number);
                continue;
            }
            Line::Heading(_) => &CardLine::named(text),
            // Such as "4c Control".
            Line::Card(Err(_)) if is_first && is_alone && has_counts && !text.starts_with('-') => {
                &CardLine::named(text)
            }
            Line::Card(card) => card.as_ref().map_err(|cause| Problem::at(number, cause))?,
        };
        let is_plain = card.marked.is_none_or(|section| section == Section::Main) && !reader.is_in_command_zone();
        let (is_card, lacks_count) = (cards.knows(card.name), has_counts && card.count.is_none());
        if is_plain && lacks_count && !is_card && (is_first || (reader.after_blank && !is_alone)) {
            reader.heading(Label { heading: Heading::Unknown, form: Form::Bare, text }, number);
            continue;
        }
        let may_be_title = is_first && is_alone && (lacks_count || !is_card);
        let may_be_heading = lacks_count && counts_all && (is_first || reader.after_blank);
        reader.card(card, number);
        if is_plain && (may_be_title || may_be_heading) && reader.is_in_library() {
            let usual = (!may_be_title || !is_card).then_some(Some(Section::Main));
            let entries = vec![reader.draft.entries.len() - 1];
            reader.draft.doubts.push(Doubt { line: number, text, matter: Matter::Title, usual, entries });
        }
    }
    Ok(reader.draft)
}

/// Follows the headings down a list.
struct Reader<'a> {
    draft: Draft<'a>,
    /// The last heading that is more than a group, and how it is written.
    under: Heading,
    form: Form,
    has_cards: bool,
    /// A group stands right under that heading, so all the groups that follow are parts of it.
    has_parts: bool,
    /// The doubt that the present cards fall under.
    doubt: Option<usize>,
    after_blank: bool,
    after_card: bool,
}

impl Default for Reader<'_> {
    fn default() -> Self {
        Self {
            draft: Draft::default(),
            under: Heading::Cards(Section::Main),
            form: Form::Bare,
            has_cards: false,
            has_parts: false,
            doubt: None,
            after_blank: false,
            after_card: false,
        }
    }
}

impl<'a> Reader<'a> {
    fn is_in_library(&self) -> bool {
        self.under == Heading::Cards(Section::Main)
    }

    fn is_in_command_zone(&self) -> bool {
        matches!(self.under, Heading::Cards(Section::Commander | Section::Companion))
    }

    fn enter(&mut self, heading: Heading) {
        (self.under, self.has_cards, self.has_parts, self.doubt) = (heading, false, false, None);
    }

    fn open_doubt(&mut self, line: usize, text: &'a str, matter: Matter, usual: Option<Section>) {
        self.doubt = Some(self.draft.doubts.len());
        self.draft.doubts.push(Doubt { line, text, matter, usual: usual.map(Some), entries: Vec::new() });
    }

    fn blank(&mut self) {
        self.after_blank = true;
        if self.has_cards && self.is_in_command_zone() {
            self.enter(Heading::Cards(Section::Main));
        }
    }

    fn heading(&mut self, label: Label<'a>, line: usize) {
        match label.heading {
            Heading::Group | Heading::Unknown => self.group(label, line),
            Heading::Cards(_) | Heading::Details => {
                self.enter(label.heading);
                self.form = label.form;
            }
            Heading::Tokens => {
                self.enter(label.heading);
                self.open_doubt(line, label.text, Matter::Theme, label.is_zone().then_some(Section::LeftOut));
            }
            Heading::Supplement => {
                self.enter(label.heading);
                self.open_doubt(line, label.text, Matter::Theme, Some(Section::Main));
            }
        }
        self.draft.breaks.push(Break { line, label: Some(label) });
        (self.after_blank, self.after_card) = (false, false);
    }

    fn group(&mut self, label: Label<'a>, line: usize) {
        self.has_parts |= !self.has_cards && !self.after_blank;
        match self.under {
            Heading::Cards(Section::Commander | Section::Companion) if !self.has_cards => {}
            Heading::Cards(aside @ (Section::Sideboard | Section::LeftOut)) => {
                if !self.has_parts && self.doubt.is_none() {
                    let is_remark = label.form == Form::Comment && self.form != Form::Comment;
                    let is_part = aside == Section::Sideboard && (label.heading == Heading::Group || !self.has_cards);
                    self.open_doubt(
                        line,
                        label.text,
                        Matter::GroupAfter(aside),
                        (is_remark || is_part).then_some(aside),
                    );
                }
            }
            Heading::Tokens | Heading::Supplement if self.has_parts => {}
            _ => self.enter(Heading::Cards(Section::Main)),
        }
    }

    fn card(&mut self, card: &CardLine<'a>, line: usize) {
        if self.under == Heading::Details {
            self.enter(Heading::Cards(Section::Main));
        }
        let section = if let Heading::Cards(section) = self.under { section } else { Section::Main };
        if self.after_blank && self.after_card {
            self.draft.breaks.push(Break { line, label: None });
            // The library may follow a sideboard that comes first.
            let is_aside = matches!(section, Section::Sideboard | Section::LeftOut);
            if is_aside && self.doubt.is_none() && self.draft.entries.iter().all(|it| it.section != Section::Main) {
                self.open_doubt(line, card.name, Matter::GroupAfter(section), Some(section));
            }
        }
        if let (Some(doubt), None) = (self.doubt, card.marked) {
            self.draft.doubts[doubt].entries.push(self.draft.entries.len());
        }
        let entry = Entry::new(card.count.unwrap_or(1), card.name, card.marked.unwrap_or(section), line);
        self.draft.entries.push(entry.printed_in(card.set));
        (self.has_cards, self.after_blank, self.after_card) = (true, false, true);
    }
}
