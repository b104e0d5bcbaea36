//! Gives the TeX of a formula, however the page draws it.
//!
//! A browser's copy drops the TeX that a page keeps out of sight. It is then rebuilt from MathML,
//! or else from the boxes that KaTeX draws. Signs such as `≤` stay as they are.

use percent_encoding::percent_decode_str;

use super::tree::{self, Element, Node};

const LITERAL: &str = "\\texttt{";
const SIGNS: [(&str, &str); 7] = [
    // KaTeX draws a stroke from its private font over `=`.
    ("\u{e020}=", "≠"),
    ("=\u{338}", "≠"),
    ("∣", "|"),
    ("∙", "\\bullet "),
    ("ℓ", "\\ell "),
    ("∀", "\\forall "),
    ("′", "'"),
];

/// `None` if the element is no formula.
pub(super) fn tex(element: &Element) -> Option<String> {
    let mathml = element.attribute("data-mathml");
    let rebuilt = match &*element.name {
        "img" => return of_image(element),
        "script" => return is_source(element).then(|| element.text()),
        _ if !mathml.is_empty() => of_mathml(&tree::parse(mathml)),
        name if matches!(name, "math" | "mjx-container") || element.has_class("katex") => {
            let source = element.find(&|it| it.name == "annotation").map(Element::text);
            if let Some(source) = source.filter(|it| !it.trim().is_empty()) {
                return Some(source);
            }
            // MathML that the page hides is copied without its text.
            match element.find(&|it| it.name == "math").filter(|it| !it.text().trim().is_empty()) {
                Some(math) => of_mathml(math),
                None => {
                    element.find(&|it| it.has_class("katex-html")).map(of_katex).unwrap_or_default()
                }
            }
        }
        _ => return None,
    };
    Some(SIGNS.iter().fold(rebuilt, |tex, (sign, name)| tex.replace(sign, name)))
}

/// Whether the element is where MathJax keeps a formula's TeX.
pub(super) fn is_source(element: &Element) -> bool {
    element.name == "script" && element.attribute("type").starts_with("math/tex")
}

/// The address comes first: `alt` may be a placeholder, or be cut short by a quote.
fn of_image(image: &Element) -> Option<String> {
    let address = image.attribute("src");
    let query = address.split_once('?').map_or("", |(_, query)| query);
    match query.split('&').find_map(|pair| pair.strip_prefix("tex=")) {
        Some(tex) => Some(percent_decode_str(tex).decode_utf8_lossy().into()),
        None => {
            let alt = image.attribute("alt");
            // A saved page renames its pictures.
            (address.contains("equation") && alt != "latex").then(|| alt.into())
        }
    }
}

fn of_mathml(element: &Element) -> String {
    let parts: Vec<_> = element.elements().map(of_mathml).collect();
    match (&*element.name, &parts[..]) {
        ("annotation" | "annotation-xml" | "mphantom", _) => String::new(),
        ("mspace", _) => " ".into(),
        (name @ ("mi" | "mn" | "mo" | "mtext" | "ms"), []) => {
            let text = escaped(&element.text());
            match element.attribute("mathvariant") {
                "monospace" => format!("{LITERAL}{text}}}"),
                _ if name == "mtext" => words(&text),
                _ if name != "mn" => operator(text),
                _ => text,
            }
        }
        ("msub" | "munder", [base, below]) => format!("{base}{}", script('_', below)),
        ("msup" | "mover", [base, above]) => format!("{base}{}", script('^', above)),
        ("msubsup" | "munderover", [base, below, above]) => {
            format!("{base}{}{}", script('_', below), script('^', above))
        }
        ("mfrac", [above, below]) => {
            fraction(above, below, element.attribute("linethickness").starts_with('0'))
        }
        ("mroot", [base, degree]) => format!("\\sqrt[{degree}]{{{base}}}"),
        ("msqrt", _) => format!("\\sqrt{{{}}}", joined(parts)),
        ("mtable", _) => parts.join(" \\\\ "),
        ("mtr", _) => parts.join(" "),
        _ => joined(parts),
    }
}

fn of_katex(element: &Element) -> String {
    let has = |class| element.has_class(class);
    if has("msupsub") || has("mfrac") || has("op-limits") {
        // The boxes of a stack are listed from the bottom up.
        let stack = element.find(&|it| it.has_class("vlist-t"));
        let boxes = stack.and_then(|it| it.find(&|it| it.has_class("vlist")));
        let parts: Vec<_> = boxes.iter().flat_map(|it| it.elements()).map(of_katex).collect();
        let hangs = stack.is_some_and(|it| it.has_class("vlist-t2"));
        return match &parts[..] {
            [below, _, above] if has("mfrac") => fraction(above, below, false),
            [below, above] if has("mfrac") => fraction(above, below, true),
            [below, base, above] => format!("{base}{}{}", script('_', below), script('^', above)),
            [below, base] if has("op-limits") => format!("{base}{}", script('_', below)),
            [below, above] => script('_', below) + &script('^', above),
            [only] => script(if hangs { '_' } else { '^' }, only),
            _ => joined(parts),
        };
    }
    let inside = joined(element.children.iter().map(|node| match node {
        Node::Text(text) => escaped(text),
        Node::Element(child) => of_katex(child),
    }));
    // Narrower gaps are the ones that KaTeX itself puts around signs.
    let gap = || element.style("margin-right")?.strip_suffix("em")?.parse::<f64>().ok();
    match () {
        _ if has("mspace") && gap() > Some(0.3) => " ".into(),
        _ if has("texttt") || has("mathtt") => format!("{LITERAL}{inside}}}"),
        _ if has("text") && !inside.contains(LITERAL) => words(&inside),
        _ if has("sqrt") => format!("\\sqrt{{{inside}}}"),
        _ if has("mop") => operator(inside),
        _ => inside,
    }
}

fn escaped(text: &str) -> String {
    let mut escaped = String::new();
    for c in text.chars() {
        match c {
            '{' | '}' | '#' | '%' | '&' | '_' | '$' => escaped.extend(['\\', c]),
            '\u{200b}' | '\u{2061}'..='\u{2064}' => {}
            _ if c.is_whitespace() => escaped.push(' '),
            _ => escaped.push(c),
        }
    }
    escaped
}

fn words(text: &str) -> String {
    if text.trim().is_empty() { text.into() } else { format!("\\text{{{text}}}") }
}

fn operator(name: String) -> String {
    let is_command = ["min", "max", "gcd", "log", "ln"].contains(&&*name);
    if is_command {
        format!("\\{name} ")
    } else if name == "mod" {
        "\\bmod ".into()
    } else {
        name
    }
}

fn script(mark: char, script: &str) -> String {
    match script.trim() {
        "′" => "'".into(),
        script if script.chars().count() == 1 => format!("{mark}{script}"),
        script => format!("{mark}{{{script}}}"),
    }
}

fn fraction(above: &str, below: &str, lacks_line: bool) -> String {
    format!("\\{}{{{above}}}{{{below}}}", if lacks_line { "binom" } else { "frac" })
}

/// Joins the parts of a row. Letters in typewriter type come one by one, and make one word.
fn joined(parts: impl IntoIterator<Item = String>) -> String {
    let (mut row, mut is_in_literal) = (String::new(), false);
    for part in parts.into_iter().filter(|part| !part.is_empty()) {
        let literal = part
            .strip_prefix(LITERAL)
            .filter(|rest| rest.ends_with('}') && !rest.contains(LITERAL));
        let after_script = matches!(row.chars().nth_back(1), Some('_' | '^'));
        if literal.is_some() && is_in_literal {
            row.pop();
        } else if after_script && part.starts_with(char::is_alphanumeric) {
            row.push(' ');
        }
        row += literal.filter(|_| is_in_literal).unwrap_or(&part);
        is_in_literal = literal.is_some();
    }
    row
}
