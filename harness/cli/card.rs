//! `judgecall card`.

use std::collections::BTreeSet;
use std::io::Write;
use std::path::PathBuf;

use judgecall_engine::FaceText;
use serde::Serialize;

use super::{Exit, Format, Global};
use crate::coverage::Exemptions;
use crate::data::{CardError, Catalog, Ruling};
use crate::error::Result;
use crate::suite::Cited;
use crate::terminal::{self, BAD, BOLD, GOOD, WARN, paragraph, printable};

#[derive(clap::Args)]
pub(super) struct Args {
    /// The card's name, in any letter case and printed language
    #[arg(required = true)]
    name: Vec<String>,
    /// The scenarios to look in (repeatable) [default: ./scenarios and the built-in suite]
    #[arg(long, value_name = "PATH")]
    scenarios: Vec<PathBuf>,
    /// How to report
    #[arg(long, value_enum, default_value_t)]
    format: Format,
}

#[derive(Serialize)]
struct Report<'a> {
    name: &'a str,
    supported: bool,
    unsupported: Vec<String>,
    /// Without imported data, a face has only its name and type line.
    faces: Vec<FaceText>,
    text_imported: bool,
    /// How the engine reads each face, with a line for each ability. An unsupported card has none.
    reads_as: Vec<String>,
    printings: BTreeSet<&'a str>,
    rulings: Vec<Line<'a>>,
}

#[derive(Serialize)]
struct Line<'a> {
    id: String,
    date: Option<String>,
    text: Option<String>,
    exempt: Option<String>,
    scenarios: Vec<&'a str>,
}

pub(super) fn run(args: &Args, global: &Global) -> Result<Exit> {
    let catalog = Catalog::open(&global.data)?;
    let typed = args.name.join(" ");
    let entry = catalog.entry(&typed)?;
    let names: Vec<_> = entry.outline().faces.into_iter().map(|(name, _)| name).collect();
    let clues: Vec<_> = entry.ruling_ids().iter().chain(&names).map(String::as_str).collect();
    let (suite, exemptions) =
        (Cited::in_sight(&args.scenarios, &clues, &catalog)?, Exemptions::in_sight(&args.scenarios)?);

    // After its own rulings come the general ones that scenarios cite for it.
    let mut ids = entry.ruling_ids().to_vec();
    for (card, id) in suite.iter().flat_map(|scenario| &scenario.rulings) {
        if *card == entry.name && !ids.contains(id) {
            ids.push(id.clone());
        }
    }
    let line = |id: String| {
        let (date, text) = catalog.ruling(&id)?.map(|Ruling { date, text, .. }| (date, text)).unzip();
        let citing = suite.iter().filter(|scenario| scenario.cites_ruling(&id));
        let scenarios = citing.map(|scenario| scenario.path.as_str()).collect();
        Ok(Line { date, text, exempt: exemptions.ruling(&id).map(ToString::to_string), scenarios, id })
    };
    let unsupported = match catalog.support(&entry) {
        Ok(_) => None,
        Err(CardError::Unsupported(card)) => Some(card.lines.into_iter().map(|line| line.text).collect()),
        Err(other) => return Err(other.into()),
    };
    let outlined = |(name, type_line)| {
        let mut face = FaceText::default();
        (face.name, face.type_line) = (name, type_line);
        face
    };
    let faces = entry.record.as_ref().map(|record| record.text.faces.clone());
    let report = Report {
        name: &entry.name,
        supported: unsupported.is_none(),
        unsupported: unsupported.unwrap_or_default(),
        text_imported: faces.is_some(),
        faces: faces.unwrap_or_else(|| entry.outline().faces.into_iter().map(outlined).collect()),
        reads_as: catalog.read_back(&entry).into_iter().map(|face| face.text).collect(),
        printings: entry.sets(),
        rulings: ids.into_iter().map(line).collect::<Result<_>>()?,
    };
    let mut out = terminal::stdout();
    match args.format {
        Format::Json => writeln!(out, "{}", serde_json::to_string(&report)?)?,
        Format::Human => write(&mut out, &report)?,
    }
    Ok(Exit::Held)
}

fn write(out: &mut impl Write, card: &Report) -> Result<()> {
    for (place, face) in card.faces.iter().enumerate() {
        writeln!(out, "{BOLD}{}{BOLD:#}", printable(format!("{}  {}", face.name, face.mana_cost).trim_end()))?;
        let size = if face.power.is_empty() { String::new() } else { format!("{}/{}", face.power, face.toughness) };
        let loyalty = if face.loyalty.is_empty() { String::new() } else { format!("Loyalty {}", face.loyalty) };
        let defense = if face.defense.is_empty() { String::new() } else { format!("Defense {}", face.defense) };
        for part in [&face.type_line, &face.text, &size, &loyalty, &defense].into_iter().filter(|part| !part.is_empty())
        {
            writeln!(out, "{}", paragraph(part, ""))?;
        }
        if let Some(reading) = card.reads_as.get(place).filter(|reading| !reading.is_empty()) {
            writeln!(out, "\n{BOLD}The engine reads it as:{BOLD:#}\n{}", paragraph(reading, "  "))?;
        }
        writeln!(out)?;
    }
    if card.supported {
        writeln!(out, "{GOOD}Supported{GOOD:#}")?;
    } else {
        writeln!(out, "{BAD}Unsupported{BAD:#}, because this is not understood:")?;
        card.unsupported.iter().try_for_each(|line| writeln!(out, "{}", paragraph(line, "  ")))?;
    }
    if !card.text_imported {
        writeln!(out, "Its text is not imported; `judgecall data import` adds that and its rulings.")?;
    } else if card.rulings.is_empty() {
        writeln!(out, "The imported data has no rulings for it.")?;
    }
    for (number, ruling) in (1..).zip(&card.rulings) {
        let date = ruling.date.as_deref().map(|date| format!("  {}", printable(date))).unwrap_or_default();
        writeln!(out, "\n{number}. {BOLD}{}{BOLD:#}{date}", printable(&ruling.id))?;
        ruling.text.iter().try_for_each(|text| writeln!(out, "{}", paragraph(text, "   ")))?;
        ruling.scenarios.iter().try_for_each(|path| writeln!(out, "   {GOOD}cited by{GOOD:#} {}", printable(path)))?;
        match &ruling.exempt {
            Some(reason) => writeln!(out, "   exempt: {}", printable(reason))?,
            None if ruling.scenarios.is_empty() => writeln!(out, "   {WARN}no scenario yet{WARN:#}")?,
            None => {}
        }
    }
    Ok(())
}
