//! Turns a saved page into Markdown, with every `<pre>` as a code fence, for `statement` to read.

use html5gum::{DefaultEmitter, StartTag, Token, Tokenizer};

const BLOCKS: &str =
    "div p li tr td th dt dd ul ol table section article blockquote center hr h1 h2 h3 h4 h5 h6";
const UNSEEN: [&str; 9] =
    ["script", "style", "textarea", "select", "noscript", "svg", "button", "nav", "template"];
/// The drawn copies of a formula, beside which its TeX stands.
const DRAWINGS: [&str; 5] =
    ["katex-html", "MathJax", "MathJax_Preview", "MathJax_Display", "MJX_Assistive_MathML"];

#[derive(Default)]
pub(crate) struct Page {
    pub text: String,
    pub title: String,
    pub address: Option<String>,
}

#[derive(Clone, Copy, PartialEq)]
enum Role {
    Unseen,
    Title,
    /// MathML, of which only the TeX is wanted.
    Math,
    Tex,
    Preformatted,
    /// AtCoder's formulas.
    Variable,
    Literal,
}

/// An element with a role, and how many of its name are open.
struct Open {
    role: Role,
    name: Vec<u8>,
    depth: usize,
}

#[derive(Default)]
struct Writer {
    page: Page,
    /// At most one of each role.
    open: Vec<Open>,
    preformatted: String,
    /// For Markdown with some HTML in it, whose line breaks are meant.
    keeps_lines: bool,
}

fn is_block(name: &[u8]) -> bool {
    BLOCKS.split(' ').any(|block| block.as_bytes() == name)
}

pub(crate) fn is_page(text: &str) -> bool {
    let start: String = text.trim_start().chars().take(16).collect::<String>().to_ascii_lowercase();
    let tags =
        ["<!doctype", "<html", "<head", "<body", "<meta", "<?xml", "<!-- saved", "<div", "<title"];
    tags.iter().any(|tag| start.starts_with(tag)) || text.trim_end().ends_with("</html>")
}

/// Markdown that opens with a tag, as converters leave it.
pub(crate) fn is_markdown(text: &str) -> bool {
    text.trim_start().starts_with("<div") && (text.contains("\n\n## ") || text.contains("\n\n### "))
}

pub(crate) fn read(html: &str, keeps_lines: bool) -> Page {
    let mut emitter = DefaultEmitter::default();
    emitter.naively_switch_states(true);
    let mut writer = Writer { keeps_lines, ..Writer::default() };
    for token in Tokenizer::new_with_emitter(html, emitter).flatten() {
        match token {
            Token::StartTag(tag) => writer.start(&tag),
            Token::EndTag(tag) => writer.end(&tag.name),
            Token::String(text) => writer.text(&String::from_utf8_lossy(&text)),
            // Browsers note where a page was saved from.
            Token::Comment(comment) if writer.page.address.is_none() => {
                let comment = String::from_utf8_lossy(&comment);
                let note = comment.split_once("saved from url=").or(comment.split_once("url: "));
                let address =
                    note.and_then(|(_, note)| note[note.find("http")?..].split_whitespace().next());
                writer.page.address = address.map(String::from);
            }
            _ => {}
        }
    }
    if writer.is_in(Role::Preformatted) {
        writer.close_fence();
    }
    writer.page
}

impl Writer {
    fn is_in(&self, role: Role) -> bool {
        self.open.iter().any(|open| open.role == role)
    }

    fn output(&mut self) -> &mut String {
        if self.is_in(Role::Preformatted) { &mut self.preformatted } else { &mut self.page.text }
    }

    /// Whether the last words were such as `Sample Output`, so that data comes next.
    fn is_under_sample_heading(&self) -> bool {
        let last = self.page.text.lines().rev().take(3).find(|line| !line.trim().is_empty());
        let last = last.filter(|line| line.len() < 60).unwrap_or_default().to_lowercase();
        let last = last.trim_end_matches(|c: char| !c.is_alphabetic());
        ["input", "output", "copy", "输入", "输出", "复制", "样例", "力例"]
            .iter()
            .any(|word| last.ends_with(word))
    }

    fn break_line(&mut self) {
        let output = self.output();
        if !output.is_empty() && !output.ends_with('\n') {
            output.push('\n');
        }
    }

    fn start(&mut self, tag: &StartTag<()>) {
        let name = String::from_utf8_lossy(&tag.name);
        let attribute = |name: &str| {
            tag.attributes
                .get(name.as_bytes())
                .map(|value| String::from_utf8_lossy(value))
                .unwrap_or_default()
        };
        for open in self.open.iter_mut().filter(|open| open.name == **tag.name) {
            open.depth += usize::from(!tag.self_closing);
        }
        if self.is_in(Role::Unseen) {
            return;
        }
        let class = attribute("class");
        let has_class = |wanted: &[&str]| class.split(' ').any(|class| wanted.contains(&class));
        let role = match &*name {
            "script" if attribute("type").starts_with("math/tex") => Some(Role::Tex),
            "annotation" => Some(Role::Tex),
            "math" => Some(Role::Math),
            "title" => Some(Role::Title),
            "pre" => Some(Role::Preformatted),
            _ if has_class(&["sampledata"]) => Some(Role::Preformatted),
            _ if UNSEEN.contains(&&*name) || has_class(&DRAWINGS) => Some(Role::Unseen),
            _ if self.is_in(Role::Preformatted) || self.is_under_sample_heading() => None,
            "var" => Some(Role::Variable),
            _ if matches!(&*name, "code" | "tt") || has_class(&["tex-font-style-tt"]) => {
                Some(Role::Literal)
            }
            _ if has_class(&["tex-span"]) => Some(Role::Variable),
            _ => None,
        };
        if let Some(role) = role.filter(|&role| !self.is_in(role) && !tag.self_closing) {
            self.open.push(Open { role, name: tag.name.to_vec(), depth: 1 });
        }
        let in_data = self.is_in(Role::Preformatted);
        match &*name {
            _ if role == Some(Role::Tex) => self.output().push('$'),
            _ if role == Some(Role::Variable) => self.output().push('$'),
            _ if role == Some(Role::Literal) => self.output().push('`'),
            "br" => self.output().push('\n'),
            "sup" => self.output().push_str("^{"),
            "sub" => self.output().push_str("_{"),
            "img" if attribute("src").contains("equation?") => {
                self.output().push_str(&format!("${}$", attribute("alt")));
            }
            "img" if attribute("src").starts_with("http") && !in_data => {
                self.output().push_str(&format!("![]({})", attribute("src")));
            }
            "link" if attribute("rel") == "canonical" => {
                self.page.address = Some(attribute("href").into())
            }
            "meta" if attribute("property") == "og:url" => {
                self.page.address = Some(attribute("content").into())
            }
            name if is_block(name.as_bytes()) => {
                self.break_line();
                if let Some(level) = name.strip_prefix('h').and_then(|level| level.parse().ok())
                    && !in_data
                {
                    self.output().push_str(&format!("\n{} ", "#".repeat(level)));
                }
            }
            _ => {}
        }
    }

    fn end(&mut self, name: &[u8]) {
        if !self.is_in(Role::Unseen) && is_block(name) {
            self.break_line();
        }
        if !self.is_in(Role::Unseen) && matches!(name, b"sup" | b"sub") {
            self.output().push('}');
        }
        // HDU keeps its hint inside the sample's `<pre>`.
        if name == b"i" && self.preformatted.ends_with("\nHint") {
            self.preformatted.truncate(self.preformatted.len() - "Hint".len());
            self.close_fence();
            self.page.text.push_str("Hint\n");
        }
        for open in self.open.iter_mut().filter(|open| open.name == name) {
            open.depth -= 1;
        }
        let Some(at) = self.open.iter().position(|open| open.depth == 0) else { return };
        let closed: Vec<_> = self.open.drain(at..).map(|open| open.role).collect();
        if closed.contains(&Role::Tex) || closed.contains(&Role::Variable) {
            self.output().push('$');
        }
        if closed.contains(&Role::Literal) {
            self.output().push('`');
        }
        if closed.contains(&Role::Preformatted) {
            self.close_fence();
        }
    }

    fn close_fence(&mut self) {
        self.open.retain(|open| open.role != Role::Preformatted);
        let data = std::mem::take(&mut self.preformatted);
        // An empty block is an empty sample, unless the real one follows it.
        if let Some(above) =
            self.page.text.trim_end().strip_suffix("```\n\n```").filter(|_| !data.trim().is_empty())
        {
            self.page.text.truncate(above.len());
        }
        if !data.trim().is_empty() || self.is_under_sample_heading() {
            let longest = data.split(|c| c != '`').map(str::len).max().unwrap_or(0);
            let fence = "`".repeat(3.max(longest + 1));
            self.break_line();
            self.page.text.push_str(&format!("{fence}\n{}\n{fence}\n", data.trim_matches('\n')));
        }
    }

    fn text(&mut self, text: &str) {
        if self.is_in(Role::Unseen) || (self.is_in(Role::Math) && !self.is_in(Role::Tex)) {
        } else if self.is_in(Role::Title) {
            self.page.title.push_str(text);
        } else if self.is_in(Role::Preformatted) || self.keeps_lines {
            self.output().push_str(text);
        } else {
            let output = &mut self.page.text;
            for c in text.chars() {
                if !c.is_ascii_whitespace() {
                    output.push(c);
                } else if !output.ends_with([' ', '\n']) {
                    output.push(' ');
                }
            }
        }
    }
}
