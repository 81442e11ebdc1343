//! Deck lists in XML: MTGO's `.dek` and Cockatrice's `.cod`.

use quick_xml::Reader;
use quick_xml::events::{BytesStart, Event};

use super::heading::Heading;
use super::{Entry, Problem, Section, parse_count};

pub(super) fn read(text: &str) -> Result<Vec<Entry>, Problem> {
    let mut reader = Reader::from_str(text);
    let (mut entries, mut zone, mut depth) = (Vec::new(), Some(Section::Main), 0_usize);
    let (mut line, mut counted) = (1, 0);
    loop {
        let event = reader.read_event();
        let read = (reader.buffer_position() as usize).clamp(counted, text.len());
        line += text.as_bytes()[counted..read].iter().filter(|&&byte| byte == b'\n').count();
        counted = read;
        let at = |cause: String| Problem::at(line, cause);

        let element = match event.map_err(|error| at(format!("the XML is broken: {error}")))? {
            Event::Start(element) => {
                depth += 1;
                element
            }
            Event::Empty(element) => element,
            Event::End(_) => {
                depth = depth.saturating_sub(1);
                continue;
            }
            Event::Eof if depth > 0 => return Err(at("the XML ends early: the file has been cut short".into())),
            Event::Eof => return Ok(entries),
            _ => continue,
        };
        match element.name().as_ref().to_ascii_lowercase().as_slice() {
            b"zone" => zone = section_of_zone(&element).map_err(at)?,
            b"card" | b"cards" => entries.extend(card(&element, zone, line).map_err(at)?),
            _ => {}
        }
    }
}

fn section_of_zone(element: &BytesStart) -> Result<Option<Section>, String> {
    let name = attribute(element, &["name"])?.unwrap_or_default();
    match Heading::named(&name) {
        Some(Heading::Cards(section)) => Ok(Some(section)),
        Some(Heading::Outside) => Ok(None),
        _ if name.eq_ignore_ascii_case("tokens") => Ok(None),
        _ => Err(format!("{name:?} is not a zone of a deck: use \"main\", \"side\" or \"commander\"")),
    }
}

fn card(element: &BytesStart, zone: Option<Section>, line: usize) -> Result<Option<Entry>, String> {
    let name = attribute(element, &["name"])?.ok_or("this card has no name")?;
    let count = parse_count(&attribute(element, &["quantity", "number"])?.ok_or("this card has no quantity")?)?;
    let aside =
        attribute(element, &["sideboard"])?.is_some_and(|flag| flag.eq_ignore_ascii_case("true") || flag == "1");
    Ok(if aside { Some(Section::Sideboard) } else { zone }.map(|section| Entry::new(count, &name, section, line)))
}

fn attribute(element: &BytesStart, names: &[&str]) -> Result<Option<String>, String> {
    for attribute in element.attributes() {
        let attribute = attribute.map_err(|error| format!("the XML is broken: {error}"))?;
        if names.iter().any(|name| attribute.key.as_ref().eq_ignore_ascii_case(name.as_bytes())) {
            let value = attribute.unescape_value().map_err(|error| format!("the XML is broken: {error}"))?;
            return Ok(Some(value.trim().to_owned()));
        }
    }
    Ok(None)
}
