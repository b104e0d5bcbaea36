//! Turns a statement, a saved page, a zip or a folder into drafts of puzzles.
//!
//! Nothing is written to the workspace, and nothing that a source brings is run. Whatever was guessed is among
//! the draft's warnings.

pub mod companion;
mod html;
pub mod listen;
mod package;
mod reading;
mod statement;

use std::io::Read;
use std::path::Path;

use anyhow::{Context, Result, ensure};

pub use self::package::Imported;
use puzzle::draft::{Draft, Test};
use puzzle::names;
use support::diagnostic::Diagnostic;
use support::{text, units};

const STATEMENT_LIMIT: u64 = 8 * units::MB;
const MAX_SAMPLES: usize = 1000;
const COPY_HELP: &str = "select the whole problem page, copy it, and import with no SOURCE";

pub fn from_path(path: &Path) -> Result<Imported> {
    let typed = path.to_string_lossy();
    if typed.starts_with("http://") || typed.starts_with("https://") {
        return Err(Diagnostic::new("spar does not download pages").help(COPY_HELP).into());
    }
    let cannot = || format!("cannot import {}", path.display());
    let full = dunce::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    let name = if path.is_dir() { full.file_name() } else { path.file_stem() };
    let name = name.unwrap_or_default().to_string_lossy();
    if let Some(archive) = package::from_path(path, &name).with_context(cannot)? {
        return Ok(archive);
    }
    let file =
        std::fs::File::open(path).with_context(|| format!("cannot read {}", path.display()))?;
    from_reader(file, &name).with_context(cannot)
}

/// Reads a zip or text. `name` names the puzzle, if nothing in it does.
pub fn from_reader(mut reader: impl Read, name: &str) -> Result<Imported> {
    let mut bytes = Vec::new();
    reader.by_ref().take(STATEMENT_LIMIT + 1).read_to_end(&mut bytes)?;
    if package::is_archive(&bytes) {
        return package::from_stream(bytes.chain(reader), name);
    }
    let others: [&[u8]; 4] = [b"\x1f\x8b", b"7z\xbc\xaf", b"Rar!\x1a", b"\xfd7zXZ"];
    if others.iter().any(|signature| bytes.starts_with(signature)) {
        return Err(Diagnostic::new("it is an archive, but not a zip")
            .help("unpack it, and import the folder")
            .into());
    }
    ensure!(
        bytes.len() as u64 <= STATEMENT_LIMIT,
        "it is over the limit of {}",
        units::size(STATEMENT_LIMIT)
    );
    // Line ends that were converted twice would add an empty line to each.
    if memchr::memmem::find(&bytes, b"\r\r\n").is_some() {
        bytes.dedup_by(|next, last| (*last, *next) == (b'\r', b'\r'));
    }
    let text = text::decode_stored(&bytes)
        .filter(|text| !text.contains('\0') && !text.starts_with("%PDF"));
    let text = text.ok_or_else(|| {
        Diagnostic::new("it is neither a zip nor UTF-8, UTF-16 or GBK text").help(COPY_HELP)
    })?;
    let mut draft = from_text(&text)?;
    if draft.name_words().as_deref().and_then(names::from_text).is_none() {
        draft.number = draft.number.or(names::from_text(name));
    }
    Ok(draft.into())
}

/// Reads a statement, a page's HTML, or Competitive Companion's JSON.
pub fn from_text(text: &str) -> Result<Draft> {
    ensure!(
        text.len() as u64 <= STATEMENT_LIMIT,
        "it is over the limit of {}",
        units::size(STATEMENT_LIMIT)
    );
    if text.trim_start().starts_with('{') && text.contains("\"tests\"") {
        return Ok(companion::read(text.as_bytes())?.0);
    }
    let is_page = html::is_page(text);
    let mut draft =
        if is_page { from_page(text, html::is_markdown(text)) } else { statement::read(text) };
    let has_markup =
        |draft: &Draft| draft.samples().iter().any(|(input, _)| input.contains("</pre>"));
    if !is_page && text.contains("</pre>") && (draft.tests.is_empty() || has_markup(&draft)) {
        let source = draft.source;
        draft = from_page(text, true);
        draft.source = draft.source.or(source);
    }
    if draft.tests.is_empty() && !draft.interactive {
        return Err(lacks_samples(text, &draft).into());
    }
    ensure!(draft.tests.len() <= MAX_SAMPLES, "it holds over the limit of {MAX_SAMPLES} samples");
    draft.check_limits();
    Ok(draft)
}

fn from_page(html: &str, keeps_lines: bool) -> Draft {
    let page = html::read(html, keeps_lines);
    let mut draft = statement::read(&page.text);
    draft.source = page.address.or(draft.source);
    // A page has many more lines that look like a title, so its own word counts where they differ.
    let stated = page.title.split(['_', '|']).next().unwrap_or_default();
    let stated = statement::title::split(stated.split(" - 洛谷").next().unwrap_or_default());
    let is_generic = stated.text.as_ref().is_none_or(|title| title.starts_with("Problem - "));
    if !is_generic
        && draft.number.is_none()
        && draft.title.as_ref().is_none_or(|title| !page.title.contains(title))
    {
        (draft.title, draft.number) = (stated.text, stated.number);
    }
    draft
}

fn lacks_samples(text: &str, draft: &Draft) -> Diagnostic {
    let text = text.trim();
    let cause = match draft.warnings.first() {
        _ if text.is_empty() => "it is empty",
        _ if text.starts_with("http") && !text.contains('\n') => {
            "it is only an address, and spar does not download pages"
        }
        _ if text.contains("Content-Transfer-Encoding:") => "the page was saved as MHTML, not HTML",
        Some(warning) => warning,
        None => {
            "no heading such as `示例1`, `样例输入`, `Sample Input` or `Examples` has an input and an output under it"
        }
    };
    Diagnostic::new(format!("no sample found: {cause}"))
        .help(format!("{COPY_HELP}; `new NAME` starts a puzzle without samples"))
}
