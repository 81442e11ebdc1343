//! `judgecall new`.

use std::io::Write;
use std::path::{Path, PathBuf};

use judgecall_engine::{Layout, Type};

use super::{Exit, Format, Global};
use crate::data::{CardError, Catalog, Ruling, file_stem};
use crate::error::{Error, Result};
use crate::files::{Existing, write_whole};
use crate::starter::{Opening, draft};
use crate::suite::{self, Cited};
use crate::terminal::{self, paragraph, printable, warn};

#[derive(clap::Args)]
pub(super) struct Args {
    /// The card, or a predefined token
    card: String,
    /// The ruling's id, the start of it, or its number in `judgecall card` [default: the first that is not yet cited]
    ruling: Option<String>,
    /// Where to write it [default: in ./scenarios if that exists, else in the current folder]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Overwrite the file if it exists
    #[arg(long)]
    force: bool,
    /// How to report
    #[arg(long, value_enum, default_value_t)]
    format: Format,
}

pub(super) fn run(args: &Args, global: &Global) -> Result<Exit> {
    let catalog = Catalog::open(&global.data)?;
    let token = catalog.predefined_token(&args.card).filter(|_| !catalog.knows(&args.card));
    let rulings = if token.is_some() { Vec::new() } else { catalog.rulings(&args.card)? };
    let ruling = match &args.ruling {
        Some(typed) => Some(choose(&catalog, &args.card, &rulings, typed)?),
        None => {
            let ids: Vec<_> = rulings.iter().map(|ruling| ruling.id.as_str()).collect();
            let suite = Cited::in_sight(&[], &ids, &catalog)?;
            let cited = |ruling: &&Ruling| suite.iter().any(|scenario| scenario.cites_ruling(&ruling.id));
            rulings.iter().find(|ruling| !cited(ruling)).or(rulings.first()).cloned()
        }
    };
    let (name, opening) = match token {
        Some(token) => (token.name().trim_end_matches(" Token").to_owned(), Opening::Token),
        None => opening(&catalog, &args.card, ruling.as_ref())?,
    };
    let id = ruling.as_ref().map(|ruling| ruling.id.as_str());
    let path = args.output.clone().unwrap_or_else(|| {
        let folder = Some(Path::new(suite::FOLDER)).filter(|folder| folder.is_dir()).unwrap_or(Path::new(""));
        folder.join(file_stem(&format!("{name} {}", id.unwrap_or_default())) + ".ron")
    });
    write_whole(&path, draft(&name, id, &opening, &catalog), Existing::forced_if(args.force))?;

    let (mut out, path) = (terminal::stdout(), path.to_string_lossy());
    if args.format == Format::Json {
        writeln!(out, "{}", serde_json::json!({"scenario": path, "card": name, "ruling": id}))?;
        return Ok(Exit::Held);
    }
    writeln!(out, "Wrote {}", printable(&path))?;
    match &ruling {
        Some(Ruling { id, text, .. }) if !text.is_empty() => {
            writeln!(out, "{}", paragraph(&format!("It cites {id}: {text}"), ""))?
        }
        Some(_) => {}
        None => writeln!(out, "No ruling of this card is imported, so it cites none.")?,
    }
    let quote = if path.contains(|c: char| !c.is_alphanumeric() && !"-_./\\".contains(c)) { "\"" } else { "" };
    writeln!(out, "Give it a title, actions and checks. Then: judgecall run {quote}{}{quote}", printable(&path))?;
    Ok(Exit::Held)
}

/// The ruling that the author means. A whole id may be that of a general ruling on other cards.
fn choose(catalog: &Catalog, card: &str, rulings: &[Ruling], typed: &str) -> Result<Ruling> {
    let typed = typed.trim().to_ascii_lowercase();
    if typed.len() == 12 && typed.bytes().all(|byte| byte.is_ascii_hexdigit()) {
        match catalog.ruling(&typed)? {
            Some(ruling) => return Ok(ruling),
            None if !catalog.has_rulings() => {
                warn("no rulings are imported, so the id is taken on trust");
                return Ok(Ruling { id: typed, date: String::new(), text: String::new() });
            }
            None => {}
        }
    }
    let meant = |(number, ruling): &(usize, &Ruling)| match typed.len() {
        0..=2 => typed == number.to_string(),
        _ => ruling.id.starts_with(&typed),
    };
    match (1..).zip(rulings).filter(meant).collect::<Vec<_>>()[..] {
        [(_, ruling)] => Ok(ruling.clone()),
        [] => Err(Error::new(format_args!("{card:?} has no ruling {typed:?}; `judgecall card {card:?}` lists them"))),
        _ => Err(Error::new(format_args!("several rulings of {card:?} start with {typed:?}; give the whole id"))),
    }
}

/// What to call the card, and how it comes into the game.
fn opening(catalog: &Catalog, typed: &str, ruling: Option<&Ruling>) -> Result<(String, Opening)> {
    let (entry, identity) = (catalog.entry(typed)?, catalog.identify(typed)?);
    let outline = entry.outline();
    let number = outline.faces.iter().position(|face| face.0 == identity.name).unwrap_or(0);
    let card = match catalog.card(typed) {
        Err(CardError::Unsupported(why)) => {
            warn(format_args!("{why}, so the scenario cannot pass yet"));
            None
        }
        other => Some(other?),
    };
    let printed = entry.record.as_ref().and_then(|record| record.text.faces.get(number));
    let compiled_cost = || Some(card?.faces().nth(number)?.mana_cost?.to_string());
    let cost = printed.map(|face| face.mana_cost.clone()).or_else(compiled_cost).unwrap_or_default();
    let layout = entry.record.as_ref().map(|record| record.text.layout).or(card.map(|card| card.layout()));
    let has_choice = matches!(layout, Some(Layout::Split | Layout::Modal | Layout::Adventure));
    let face = Some(identity.name.clone()).filter(|_| number > 0 || has_choice);

    let from_graveyard =
        printed.zip(ruling).and_then(|(face, ruling)| Opening::from_graveyard(&face.text, &ruling.text));
    let opening = if !outline.melded_from.is_empty() {
        Opening::Placed { face: None }
    } else if let Some(opening) = from_graveyard {
        opening
    } else if identity.types.contains(Type::Land) && number == 0 {
        Opening::PlayLand
    } else if identity.types.contains(Type::Instant) || identity.types.contains(Type::Sorcery) {
        Opening::Cast { cost, face }
    } else if cost.is_empty() {
        Opening::Placed { face: face.filter(|_| number > 0) }
    } else {
        Opening::Cast { cost, face }
    };
    Ok((outline.faces.into_iter().next().map_or(entry.name, |face| face.0), opening))
}
