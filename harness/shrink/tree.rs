//! A scenario as a tree of RON values, which can be edited and written out again. `ron::Value` would lose the names of
//! actions and the order of fields.

use std::fmt;

use ron::value::RawValue;
use serde::de::{DeserializeSeed, Deserializer, MapAccess, SeqAccess, Visitor};

use crate::extract::{WIDTH, counted, quoted, wrapped};
use crate::scenario::split_count;

/// The fields of a player that list cards.
pub(super) const ZONES: [&str; 8] =
    ["battlefield", "hand", "graveyard", "exile", "library", "command", "sideboard", "emblems"];

/// The other lists in which `"3x Forest"` is usual.
const COUNTED: [&str; 4] = ["with", "objects", "pay", "top"];

/// The way down to a node: its place among its siblings, at each depth.
pub(super) type Path = Vec<usize>;

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Node {
    /// The field or key that it is the value of, or else nothing.
    pub field: String,
    pub shape: Shape,
    pub children: Vec<Node>,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Shape {
    Text(String),
    /// A number or a bare word.
    Word(String),
    List,
    Map,
    /// Values in parentheses, after a name that may be empty.
    Call(String),
}

impl Node {
    /// It takes RON that has been read as a scenario before, and so is not nested too deep.
    pub fn parse(source: &str) -> Option<Self> {
        let raw: &RawValue = ron::from_str(source).ok()?;
        Self::of(String::new(), raw)
    }

    fn of(field: String, raw: &RawValue) -> Option<Self> {
        let source = raw.trim().get_ron();
        let leaf = |shape| Some(Self { field: field.clone(), shape, children: Vec::new() });
        let shape = match source.chars().last()? {
            '"' | '#' => return leaf(Shape::Text(ron::from_str(source).ok()?)),
            ']' => Shape::List,
            '}' => Shape::Map,
            ')' => Shape::Call(source.chars().take_while(char::is_ascii_alphanumeric).collect()),
            _ => return leaf(Shape::Word(source.into())),
        };
        let children = ron::Options::default().from_str_seed(source, Children).ok()?;
        let mut children = children.into_iter().map(|(field, raw)| Self::of(field, raw)).collect::<Option<Vec<_>>>()?;
        if matches!(&shape, Shape::Call(name) if name == "Some") {
            return Some(Self { field, ..children.pop()? });
        }
        Some(Self { field, shape, children })
    }

    pub fn text(&self) -> Option<&str> {
        if let Shape::Text(text) = &self.shape { Some(text) } else { None }
    }

    /// The word that an action or a check begins with.
    pub fn name(&self) -> &str {
        if let Shape::Call(name) | Shape::Word(name) = &self.shape { name } else { "" }
    }

    pub fn place_of(&self, field: &str) -> Option<usize> {
        self.children.iter().position(|child| child.field == field)
    }

    pub fn get(&self, field: &str) -> Option<&Self> {
        self.place_of(field).map(|place| &self.children[place])
    }

    pub fn get_mut(&mut self, field: &str) -> Option<&mut Self> {
        self.place_of(field).map(|place| &mut self.children[place])
    }

    /// The items of a list that may have been left out.
    pub fn items(&self, field: &str) -> &[Self] {
        self.get(field).map_or(&[], |list| &list.children)
    }

    pub fn take(&mut self, field: &str) -> Option<Self> {
        self.place_of(field).map(|place| self.children.remove(place))
    }

    /// Gives a field a list, in its old place if it has one.
    pub fn set_list(&mut self, field: &str, children: Vec<Self>) {
        let list = Self { field: field.into(), shape: Shape::List, children };
        match self.get_mut(field) {
            Some(old) => *old = list,
            None => self.children.push(list),
        }
    }

    /// The way to every node that `is_wanted` picks, in the order of the text. It is given the nodes from the one below
    /// this down to that one.
    pub fn paths(&self, is_wanted: &dyn Fn(&[&Self]) -> bool) -> Vec<Path> {
        let mut found = Vec::new();
        self.search(&mut Vec::new(), &mut Vec::new(), &mut |path, line| {
            found.extend(is_wanted(line).then(|| path.to_vec()))
        });
        found
    }

    fn search<'a>(&'a self, path: &mut Path, line: &mut Vec<&'a Self>, visit: &mut dyn FnMut(&[usize], &[&Self])) {
        for (place, child) in self.children.iter().enumerate() {
            path.push(place);
            line.push(child);
            visit(path, line);
            child.search(path, line, visit);
            path.pop();
            line.pop();
        }
    }

    pub fn at(&self, path: &[usize]) -> &Self {
        path.iter().fold(self, |node, place| &node.children[*place])
    }

    pub fn at_mut(&mut self, path: &[usize]) -> &mut Self {
        path.iter().fold(self, |node, place| &mut node.children[*place])
    }

    /// The same without the nodes at these paths, which are in the order of the text.
    pub fn without(&self, paths: &[Path]) -> Self {
        let mut rest = self.clone();
        for (last, parent) in paths.iter().rev().filter_map(|path| path.split_last()) {
            rest.at_mut(parent).children.remove(*last);
        }
        rest
    }

    /// Calls `change` for this node and each below it, the innermost first.
    pub fn edit(&mut self, change: &mut dyn FnMut(&mut Self)) {
        self.children.iter_mut().for_each(|child| child.edit(change));
        change(self);
    }

    fn counts(&self) -> bool {
        self.shape == Shape::List && (ZONES.contains(&&*self.field) || COUNTED.contains(&&*self.field))
    }

    /// Writes `"3x Forest"` as three, so that each can go alone. `is_name` tells a name that only looks like that.
    pub fn spell_out(&mut self, is_name: &dyn Fn(&str) -> bool) {
        let several = |mut item: Self| {
            let names = |field: &String| ["card", "token", "copy_of"].contains(&&**field);
            let named = if item.children.is_empty() {
                Some(&mut item)
            } else {
                item.children.iter_mut().find(|it| names(&it.field))
            };
            let mut count = 1;
            if let Some(Self { shape: Shape::Text(text), .. }) = named
                && let Some((number, name)) = split_count(text.trim()).filter(|(_, name)| *name != "life")
                && !is_name(text)
            {
                (count, *text) = (number as usize, name.to_owned());
            }
            std::iter::repeat_n(item, count)
        };
        self.edit(&mut |node| {
            if node.counts() {
                node.children = node.children.drain(..).flat_map(several).collect();
            }
        });
    }

    /// What stands before its first child and after its last.
    fn brackets(&self) -> (String, &'static str) {
        match &self.shape {
            Shape::Text(text) => (quoted(text), ""),
            Shape::Word(word) => (word.clone(), ""),
            Shape::List => ("[".into(), "]"),
            Shape::Map => ("{".into(), "}"),
            Shape::Call(name) => (format!("{name}("), ")"),
        }
    }

    /// What stands before a child's value.
    fn key(&self, child: &Self) -> String {
        match self.shape {
            Shape::Map => quoted(&child.field) + ": ",
            _ if child.field.is_empty() => String::new(),
            _ => format!("{}: ", child.field),
        }
    }

    fn flat_children(&self) -> Vec<String> {
        let each: Vec<_> = self.children.iter().map(|child| self.key(child) + &child.flat()).collect();
        if self.counts() { counted(&each) } else { each }
    }

    /// Its RON on one line.
    pub fn flat(&self) -> String {
        let (open, close) = self.brackets();
        [&open, &self.flat_children().join(", "), close].concat()
    }

    /// Its RON, laid out as a scenario is.
    pub fn laid_out(&self) -> String {
        self.lines(0, "", "")
    }

    fn lines(&self, indent: usize, before: &str, after: &str) -> String {
        let margin = " ".repeat(indent);
        let line = format!("{margin}{before}{}{after}\n", self.flat());
        let is_listing = ["setup", "players", "actions", "expect"].contains(&&*self.field);
        if self.children.is_empty() || (indent > 0 && !is_listing && line.chars().count() <= WIDTH) {
            return line;
        }
        if self.counts() {
            return wrapped(indent, before, &self.flat_children(), after);
        }
        let (open, close) = self.brackets();
        if let ("setup", Some(players)) = (&*self.field, self.get("players")) {
            let others = self.children.iter().filter(|child| child.field != "players");
            let others: String = others.map(|child| format!("{}: {}, ", child.field, child.flat())).collect();
            return players.lines(indent, &format!("{before}{open}{others}players: "), &format!("{close}{after}"));
        }
        let children: String =
            self.children.iter().map(|child| child.lines(indent + 4, &self.key(child), ",")).collect();
        format!("{margin}{before}{open}\n{children}{margin}{close}{after}\n")
    }
}

/// Reads what stands between brackets, each with its field.
struct Children;

impl<'de> DeserializeSeed<'de> for Children {
    type Value = Vec<(String, &'de RawValue)>;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<Self::Value, D::Error> {
        deserializer.deserialize_any(self)
    }
}

impl<'de> Visitor<'de> for Children {
    type Value = Vec<(String, &'de RawValue)>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("values in brackets")
    }

    fn visit_unit<E>(self) -> Result<Self::Value, E> {
        Ok(Vec::new())
    }

    fn visit_some<D: Deserializer<'de>>(self, inner: D) -> Result<Self::Value, D::Error> {
        Ok(vec![(String::new(), serde::Deserialize::deserialize(inner)?)])
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Self::Value, A::Error> {
        std::iter::from_fn(|| list.next_element().transpose()).map(|item| Ok((String::new(), item?))).collect()
    }

    fn visit_map<A: MapAccess<'de>>(self, mut fields: A) -> Result<Self::Value, A::Error> {
        std::iter::from_fn(|| fields.next_entry().transpose()).collect()
    }
}
