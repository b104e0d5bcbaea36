//! Builds a helper that is one file of Java.

use std::fs;
use std::path::Path;
use std::process::{Command, Stdio};

use anyhow::Context;

use super::inputs::key;
use super::toolchain::Language;
use super::{Builder, Built, CompileError, Compiled, usage};
use runner::process::Program;
use support::{files, text};

/// A quick start, and the deep stack that judges give.
const JAVA_FLAGS: [&str; 4] = ["-XX:+UseSerialGC", "-XX:-UsePerfData", "-Xss256m", "-cp"];

impl Builder {
    pub(super) fn java(&self, source: &Path) -> Compiled {
        let (javac, code) = (self.tool(Language::Java)?, files::read_text(source)?);
        let digest = key((&javac.version, &code));
        let (package, class) = main_class(&code);
        let classes = usage::builds(&self.workspace).join(format!("{digest:016x}"));
        let _turn = files::lock(&classes.join("lock"))?;
        if !classes.join("done").exists() {
            // javac wants a public class in a file of its name.
            let copy = format!("{class}.java");
            files::write(&classes.join(&copy), &code)?;
            let mut compiler = Command::new(&javac.path);
            compiler.args(["-encoding", "UTF-8", "-nowarn", "-d", ".", &copy]);
            let said = compiler.current_dir(&classes).stdin(Stdio::null()).output();
            let said = said.context("cannot run javac")?;
            if !said.status.success() {
                let message = text::decode_lossy(&said.stderr);
                return Ok(Err(CompileError { source: source.to_owned(), message }));
            }
            fs::File::create(classes.join("done"))?;
        }
        let args = JAVA_FLAGS.map(Into::into).into_iter();
        let args = args.chain([classes.into(), (package + class).into()]).collect();
        let program = Program { path: javac.path.with_file_name("java"), args };
        Ok(Ok(Built { program, digest, files: vec![source.to_owned()] }))
    }
}

/// The package with a dot after it, and the last outer class before `main`.
fn main_class(code: &str) -> (String, &str) {
    fn after<'a>(line: &'a str, keyword: &str) -> Option<&'a str> {
        let words = line.split(|c: char| !c.is_alphanumeric() && !"_.$".contains(c));
        words.filter(|word| !word.is_empty()).skip_while(|&word| word != keyword).nth(1)
    }
    let before = code.split("void main").next().unwrap_or_default();
    let (mut depth, mut package, mut class) = (0, String::new(), "Main");
    for line in before.lines().map(str::trim).filter(|line| !line.starts_with(['/', '*'])) {
        if depth == 0 {
            package.extend(after(line, "package").map(|name| format!("{name}.")));
            class = after(line, "class").unwrap_or(class);
        }
        depth += line.matches('{').count() as isize - line.matches('}').count() as isize;
    }
    (package, class)
}
