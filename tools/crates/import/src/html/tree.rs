//! Parses HTML into a tree that keeps only what reading a statement needs.

use html5gum::{DefaultEmitter, Token, Tokenizer};

/// Deeper elements become siblings, which bounds every recursion over the tree.
const MAX_DEPTH: usize = 150;
const VOID: [&str; 10] =
    ["br", "hr", "img", "input", "link", "meta", "col", "wbr", "area", "source"];
/// These may lack an end tag, and the next one of their name then ends them.
const SELF_ENDING: [&str; 7] = ["p", "li", "td", "th", "tr", "dd", "dt"];

pub(super) enum Node {
    Text(String),
    Element(Element),
}

#[derive(Default)]
pub(super) struct Element {
    pub(super) name: String,
    attributes: Vec<(String, String)>,
    pub(super) children: Vec<Node>,
}

/// A comment becomes an element named `!`, with its text as the attribute `text`.
pub(super) fn parse(html: &str) -> Element {
    let mut emitter = DefaultEmitter::default();
    emitter.naively_switch_states(true);
    let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
    let (mut current, mut parents) = (Element::default(), Vec::new());
    let close_to = |depth: usize, current: &mut Element, parents: &mut Vec<Element>| {
        for parent in parents.drain(depth..).rev() {
            let child = std::mem::replace(current, parent);
            current.children.push(Node::Element(child));
        }
    };
    for token in Tokenizer::new_with_emitter(html, emitter).flatten() {
        match token {
            Token::StartTag(tag) => {
                let name = text(&tag.name);
                let attributes = tag.attributes.iter().map(|(key, value)| (text(key), text(value)));
                let element = Element { name, attributes: attributes.collect(), children: vec![] };
                if tag.self_closing || VOID.contains(&&*element.name) {
                    current.children.push(Node::Element(element));
                    continue;
                }
                let ends_last =
                    current.name == element.name && SELF_ENDING.contains(&&*current.name);
                if ends_last || parents.len() == MAX_DEPTH {
                    close_to(parents.len() - 1, &mut current, &mut parents);
                }
                parents.push(std::mem::replace(&mut current, element));
            }
            Token::EndTag(tag) => {
                let is_it = |open: &Element| open.name.as_bytes() == tag.name.as_slice();
                let depth = is_it(&current).then_some(parents.len());
                if let Some(depth @ 1..) = depth.or_else(|| parents.iter().rposition(is_it)) {
                    close_to(depth - 1, &mut current, &mut parents);
                } else if **tag.name == *b"p" || **tag.name == *b"div" {
                    // A fragment may end a block that it does not start.
                    current
                        .children
                        .push(Node::Element(Element { name: "p".into(), ..Element::default() }));
                }
            }
            Token::String(string) => current.children.push(Node::Text(text(&string))),
            Token::Comment(comment) => {
                let attributes = vec![("text".into(), text(&comment))];
                current.children.push(Node::Element(Element {
                    name: "!".into(),
                    attributes,
                    children: vec![],
                }));
            }
            _ => {}
        }
    }
    close_to(0, &mut current, &mut parents);
    current
}

impl Element {
    /// A missing attribute is empty.
    pub(super) fn attribute(&self, name: &str) -> &str {
        self.attributes.iter().find(|(key, _)| key == name).map_or("", |(_, value)| value)
    }

    pub(super) fn has_class(&self, wanted: &str) -> bool {
        self.attribute("class").split(' ').any(|class| class == wanted)
    }

    /// The value of one property in the `style` attribute.
    pub(super) fn style(&self, property: &str) -> Option<&str> {
        let mut pairs = self.attribute("style").split(';').filter_map(|pair| pair.split_once(':'));
        pairs.find(|(key, _)| key.trim() == property).map(|(_, value)| value.trim())
    }

    pub(super) fn elements(&self) -> impl Iterator<Item = &Self> {
        self.children.iter().filter_map(|node| match node {
            Node::Element(element) => Some(element),
            Node::Text(_) => None,
        })
    }

    /// The first element that passes `test`: this one, or one inside it.
    pub(super) fn find(&self, test: &dyn Fn(&Self) -> bool) -> Option<&Self> {
        if test(self) { Some(self) } else { self.elements().find_map(|child| child.find(test)) }
    }

    pub(super) fn text(&self) -> String {
        let each = self.children.iter().map(|node| match node {
            Node::Text(text) => text.clone(),
            Node::Element(element) => element.text(),
        });
        each.collect()
    }
}
