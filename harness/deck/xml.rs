//! Deck lists in XML: MTGO's `.dek`, Cockatrice's `.cod` and OCTGN's `.o8d`.

use quick_xml::Reader;
use quick_xml::events::{BytesStart, Event};

use super::heading::Heading;
use super::{Entry, Problem, Section, parse_count};

pub(super) fn read(text: &str) -> Result<Vec<Entry>, Problem> {
    let mut reader = Reader::from_str(text);
    let (mut entries, mut zone, mut depth) = (Vec::new(), Section::Main, 0_usize);
    let (mut line, mut counted) = (1, 0);
    loop {
        let event = reader.read_event();
        let read = (reader.buffer_position() as usize).clamp(counted, text.len());
        line += text.as_bytes()[counted..read].iter().filter(|&&byte| byte == b'\n').count();
        counted = read;
        let at = |cause: String| Problem::at(line, cause);

        let (element, content) = match event.map_err(|error| at(broken(error)))? {
            Event::Start(element) if is_card(&element) => {
                let content = reader.read_text(element.name()).map_err(|error| at(broken(error)))?;
                (element, content)
            }
            Event::Start(element) => {
                depth += 1;
                (element, "".into())
            }
            Event::Empty(element) => (element, "".into()),
            Event::End(_) => {
                depth = depth.saturating_sub(1);
                continue;
            }
            Event::Eof if depth > 0 => return Err(at("the XML ends early: the file has been cut short".into())),
            Event::Eof => return Ok(entries),
            _ => continue,
        };
        if is_card(&element) {
            entries.push(card(&element, &content, zone, line).map_err(at)?);
        } else if is_named(&element, &["zone", "section"]) {
            zone = section_of_zone(&element).map_err(at)?;
        }
    }
}

fn broken(error: impl std::fmt::Display) -> String {
    format!("the XML is broken: {error}")
}

fn is_named(element: &BytesStart, names: &[&str]) -> bool {
    names.iter().any(|name| element.name().as_ref().eq_ignore_ascii_case(name.as_bytes()))
}

fn is_card(element: &BytesStart) -> bool {
    is_named(element, &["card", "cards"])
}

fn section_of_zone(element: &BytesStart) -> Result<Section, String> {
    let name = attribute(element, &["name"])?.unwrap_or_default();
    match Heading::named(&name) {
        Heading::Cards(section) => Ok(section),
        Heading::Tokens | Heading::Supplement => Ok(Section::LeftOut),
        Heading::Details | Heading::Group | Heading::Unknown => {
            Err(format!("{name:?} is not a zone of a deck: use \"main\", \"side\" or \"commander\""))
        }
    }
}

/// OCTGN has the name as the element's content.
fn card(element: &BytesStart, content: &str, zone: Section, line: usize) -> Result<Entry, String> {
    let name = match attribute(element, &["name"])? {
        Some(name) => name,
        None => quick_xml::escape::unescape(content.trim()).map_err(broken)?.into_owned(),
    };
    if name.is_empty() {
        return Err("this card has no name".to_owned());
    }
    let count = parse_count(&attribute(element, &["quantity", "number", "qty"])?.ok_or("this card has no quantity")?)?;
    let aside =
        attribute(element, &["sideboard"])?.is_some_and(|flag| flag.eq_ignore_ascii_case("true") || flag == "1");
    Ok(Entry::new(count, &name, if aside { Section::Sideboard } else { zone }, line))
}

fn attribute(element: &BytesStart, names: &[&str]) -> Result<Option<String>, String> {
    for attribute in element.attributes() {
        let attribute = attribute.map_err(broken)?;
        if names.iter().any(|name| attribute.key.as_ref().eq_ignore_ascii_case(name.as_bytes())) {
            let value = attribute.unescape_value().map_err(broken)?;
            return Ok(Some(value.trim().to_owned()));
        }
    }
    Ok(None)
}
