//! Reads XML as a stream, into elements that the caller may take as each one closes.

use std::io::{self, BufRead, BufReader, Read};

use anyhow::{Context, Result, ensure};
use quick_xml::escape::{resolve_predefined_entity, unescape};
use quick_xml::events::{BytesStart, Event};

use support::{text, units};

const MAX_DEPTH: usize = 32;
const MAX_ELEMENTS: usize = 1_000_000;
/// One text, such as a test, is held in memory whole.
const TEXT_LIMIT: u64 = 512 * units::MB;

#[derive(Default)]
pub(super) struct Element {
    pub name: String,
    attributes: Vec<(String, String)>,
    /// As the file has them, since a test need not be in the encoding of the rest.
    pub bytes: Vec<u8>,
    pub children: Vec<Element>,
}

impl Element {
    pub(super) fn text(&self) -> String {
        text::decode_lossy(&self.bytes).trim().to_owned()
    }

    /// `None` if it is missing or empty.
    pub(super) fn attribute(&self, name: &str) -> Option<&str> {
        let found = self.attributes.iter().find(|(own, _)| own == name);
        found.map(|(_, value)| value.trim()).filter(|value| !value.is_empty())
    }

    /// The elements that a path such as `names/name` leads to.
    pub(super) fn all(&self, path: &str) -> Vec<&Self> {
        path.split('/').fold(vec![self], |found, name| {
            found.iter().flat_map(|it| &it.children).filter(|it| it.name == name).collect()
        })
    }

    pub(super) fn first(&self, path: &str) -> Option<&Self> {
        self.all(path).into_iter().next()
    }

    /// `None` if it is missing or empty.
    pub(super) fn text_of(&self, path: &str) -> Option<String> {
        self.first(path).map(Self::text).filter(|text| !text.is_empty())
    }
}

pub(super) fn parse(source: &str) -> Result<Element> {
    read(source.as_bytes(), |element| Ok(Some(element)))
}

/// Gives the root. Each element passes through `keep`, which gives back what its parent should hold.
pub(super) fn read(
    source: impl BufRead,
    mut keep: impl FnMut(Element) -> Result<Option<Element>>,
) -> Result<Element> {
    let widened = BufReader::with_capacity(1 << 16, Widened(source));
    let mut reader = quick_xml::Reader::from_reader(widened.take(0));
    reader.config_mut().expand_empty_elements = true;
    reader.config_mut().allow_dangling_amp = true;
    let (mut open, mut buffer, mut kept) = (Vec::<Element>::new(), Vec::new(), 0);
    loop {
        buffer.clear();
        reader.get_mut().set_limit(TEXT_LIMIT);
        let event = reader.read_event_into(&mut buffer);
        let limit = units::size(TEXT_LIMIT);
        ensure!(reader.get_ref().limit() > 0, "one of its texts is over the limit of {limit}");
        match (event.context("the XML is damaged")?, open.last_mut()) {
            (Event::Start(tag), _) => {
                ensure!(open.len() < MAX_DEPTH, "the XML is nested more than {MAX_DEPTH} deep");
                open.push(opened(&tag)?);
            }
            (Event::Text(text), Some(element)) => narrow(&text, &mut element.bytes),
            (Event::CData(text), Some(element)) => narrow(&text, &mut element.bytes),
            (Event::GeneralRef(name), Some(element)) => {
                let character = name.resolve_char_ref().ok().flatten().map(String::from);
                let known = character.or(resolve_predefined_entity(&name).map(String::from));
                element.bytes.extend(known.unwrap_or_else(|| format!("&{};", &*name)).bytes());
            }
            (Event::End(_), _) => {
                let element = open.pop().unwrap_or_default();
                let Some(parent) = open.last_mut() else { return Ok(element) };
                parent.children.extend(keep(element)?);
                kept += 1;
                ensure!(kept <= MAX_ELEMENTS, "it is over the limit of {MAX_ELEMENTS} elements");
            }
            (Event::Eof, _) => anyhow::bail!("the XML is incomplete"),
            _ => {}
        }
    }
}

fn opened(tag: &BytesStart) -> Result<Element> {
    let mut element = Element { name: tag.name().0.to_lowercase(), ..Element::default() };
    for attribute in tag.attributes() {
        let (attribute, mut bytes) = (attribute.context("the XML is damaged")?, Vec::new());
        narrow(&attribute.value, &mut bytes);
        let value = text::decode_lossy(&bytes);
        let value = unescape(&value).map_or(value.clone(), String::from);
        element.attributes.push((attribute.key.0.to_owned(), value));
    }
    Ok(element)
}

/// Makes a character of each byte. The parser takes only UTF-8, and a test may hold any bytes.
struct Widened<R>(R);

impl<R: BufRead> Read for Widened<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let bytes = self.0.fill_buf()?;
        let bytes = &bytes[..bytes.len().min(buffer.len() / 2)];
        let (read, written) = encoding_rs::mem::convert_latin1_to_utf8_partial(bytes, buffer);
        self.0.consume(read);
        Ok(written)
    }
}

fn narrow(widened: &str, bytes: &mut Vec<u8>) {
    bytes.extend_from_slice(&encoding_rs::mem::encode_latin1_lossy(widened));
}
