//! Keeps the targets in `problems/Cargo.toml` in step with the folders, so that cargo and
//! rust-analyzer know every solution. The user's own lines stay.

use std::collections::{BTreeMap, HashSet};
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::Result;
use toml_edit::{ArrayOfTables, DocumentMut, Item, Table};

use super::{Workspace, fields, folder, names};
use support::files;
use syntax::core_code;

/// An empty example. It keeps a package without puzzles valid, and building it builds the crates.
pub const DEPENDENCIES_TARGET: &str = "dependencies";
const DEPENDENCIES_SOURCE: &str = "\
//! Not a puzzle: spar builds this to compile the crates that solutions use.

fn main() {}
";
const DRIVERS: &str = ".drivers";

/// Paths from `problems`, by target name.
type Targets = BTreeMap<String, String>;

impl Workspace {
    pub fn sync_targets(&self) -> Result<()> {
        let _alone = self.lock("targets")?;
        let problems = self.problems();
        let stub = format!("{DEPENDENCIES_TARGET}.rs");
        if !problems.join(&stub).exists() {
            files::create(&problems.join(&stub), DEPENDENCIES_SOURCE)?;
        }
        let mut bins = Targets::new();
        let mut examples = Targets::from([(DEPENDENCIES_TARGET.to_owned(), stub)]);
        for name in self.names()? {
            let folder = problems.join(&name);
            let solution = folder::solution_in(&folder);
            for source in [rust_files(&folder)?, rust_files(&folder.join("wrong"))?].concat() {
                let is_solution = Some(&source) == solution.as_ref();
                let text = files::read_text(&source).unwrap_or_default();
                let relative = self.relative(&source);
                let target = target_name(&relative);
                let driver = self.driver_path(&source);
                // A core-code solution may keep a `main` of its own; then only the settings tell.
                let settings = || self.puzzle(&name).map(|it| it.config).unwrap_or_default();
                let path = if core_code::is_core_code(&text)
                    || text.contains("impl Solution") && settings().is_method
                {
                    if files::modified(&driver) < files::modified(&source) {
                        self.write_driver(&source, settings().method.as_deref())?;
                    }
                    self.relative(&driver)
                } else if is_solution || text.contains("fn main") {
                    relative
                } else {
                    continue;
                };
                (if is_solution { &mut bins } else { &mut examples }).insert(target, path);
            }
        }
        let in_use: HashSet<_> = bins.values().chain(examples.values()).collect();
        for driver in rust_files(&problems.join(DRIVERS))? {
            if !in_use.contains(&self.relative(&driver)) && !driver.ends_with("runtime.rs") {
                let _ = fs::remove_file(driver);
            }
        }
        update_manifest(&problems, [("bin", &bins), ("example", &examples)])
    }

    /// Writes the crate root that calls the method in `source`, and gives its path.
    pub fn write_driver(&self, source: &Path, method: Option<&str>) -> Result<PathBuf> {
        let included = format!("../{}", self.relative(source));
        let path = self.driver_path(source);
        files::write(&path.with_file_name("runtime.rs"), core_code::RUNTIME)?;
        files::write(
            &path,
            core_code::driver(files::read(source, files::TEXT_LIMIT)?, &included, method),
        )?;
        Ok(path)
    }

    fn driver_path(&self, source: &Path) -> PathBuf {
        let name = target_name(&self.relative(source));
        self.problems().join(DRIVERS).join(format!("{name}-driver.rs"))
    }

    fn relative(&self, path: &Path) -> String {
        let inside = path.strip_prefix(self.problems()).unwrap_or(path);
        inside.iter().map(|part| part.to_string_lossy()).collect::<Vec<_>>().join("/")
    }
}

fn rust_files(folder: &Path) -> Result<Vec<PathBuf>> {
    let names = files::names_in(folder)?.into_iter();
    Ok(names.filter(|name| name.ends_with(".rs")).map(|name| folder.join(name)).collect())
}

/// `boats` for `boats/main.rs`, and `boats-wrong-greedy` for `boats/wrong/greedy.rs`.
fn target_name(path: &str) -> String {
    let stem = path.trim_end_matches(".rs");
    let folder = stem.strip_suffix("/main").or(stem.strip_suffix("/Main"));
    names::target(&folder.unwrap_or(stem).replace('/', "-"))
}

fn update_manifest(problems: &Path, wanted: [(&str, &Targets); 2]) -> Result<()> {
    let path = problems.join("Cargo.toml");
    let source = files::read_text(&path)?;
    if is_in_step(problems, &source, &wanted) {
        return Ok(());
    }
    let parsed = fields::parse(&source).map_err(|fault| fault.locate(&path, &source))?;
    let mut manifest: DocumentMut = parsed.into_mut();
    let mut comments = String::new();
    for (kind, targets) in wanted {
        let present = manifest.remove(kind).and_then(|item| item.into_array_of_tables().ok());
        let merged = merge(problems, present.unwrap_or_default(), targets, &mut comments);
        manifest.insert(kind, Item::ArrayOfTables(merged));
    }
    // Above the first target, which is where most of them stood.
    let kinds = ["bin", "example"];
    let kind = kinds.into_iter().find(|kind| manifest[kind].get(0).is_some()).unwrap_or("example");
    if let Some(first) = manifest[kind].get_mut(0).and_then(Item::as_table_mut)
        && !comments.is_empty()
    {
        let own = first.decor().prefix().and_then(|it| it.as_str()).unwrap_or("\n").to_owned();
        first.decor_mut().set_prefix(comments + &own);
    }
    let edited = manifest.to_string();
    let has_crlf = files::read(&path, files::TEXT_LIMIT)?.contains(&b'\r');
    files::write(&path, if has_crlf { edited.replace('\n', "\r\n") } else { edited })
}

/// A look at the lines, since parsing the TOML of 500 puzzles would slow every check.
fn is_in_step(problems: &Path, source: &str, wanted: &[(&str, &Targets)]) -> bool {
    let values = |start| -> HashSet<_> {
        source.lines().filter_map(|line| line.strip_prefix(start)?.split('"').next()).collect()
    };
    let (names, mut paths) = (values("name = \""), values("path = \""));
    let mut targets = wanted.iter().flat_map(|(_, targets)| targets.iter());
    targets.all(|(name, path)| names.contains(name.as_str()) && paths.remove(path.as_str()))
        && paths.iter().all(|path| problems.join(path).exists())
}

/// The comments of the targets that go are added to `comments`.
fn merge(
    problems: &Path,
    present: ArrayOfTables,
    wanted: &Targets,
    comments: &mut String,
) -> ArrayOfTables {
    let text = |table: &Table, key| table.get(key).and_then(Item::as_str).map(String::from);
    let mut tables = BTreeMap::new();
    for table in present {
        let name = text(&table, "name").unwrap_or_default();
        if wanted.contains_key(&name)
            || text(&table, "path").is_none_or(|path| problems.join(path).exists())
        {
            tables.insert(name, table);
        } else {
            comments.push_str(&comments_of(&table));
        }
    }
    for (name, path) in wanted {
        let table = tables.entry(name.clone()).or_default();
        for (key, content) in [("name", name), ("path", path)] {
            if text(table, key).as_ref() != Some(content) {
                fields::set(table, key, content.as_str());
            }
        }
    }
    let at_the_end = |mut table: Table| {
        table.set_position(Some(isize::MAX));
        table
    };
    tables.into_values().map(at_the_end).collect()
}

/// Those above it, among its lines and at their ends.
fn comments_of(table: &Table) -> String {
    let mut decors = vec![table.decor()];
    for (key, item) in table {
        decors.extend(table.key(key).map(|key| key.leaf_decor()));
        decors.extend(item.as_value().map(|value| value.decor()));
    }
    let texts = decors.into_iter().flat_map(|it| [it.prefix(), it.suffix()]).flatten();
    let lines = texts.filter_map(|text| text.as_str()).flat_map(str::lines).map(str::trim);
    lines.filter(|line| line.starts_with('#')).flat_map(|line| [line, "\n"]).collect()
}
