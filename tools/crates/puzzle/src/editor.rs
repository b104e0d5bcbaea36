//! Opens solutions in the user's editor.

use std::io::{self, ErrorKind, IsTerminal};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{env, thread};

use anyhow::{Result, anyhow};

use super::Workspace;
use support::command;
use support::diagnostic::Diagnostic;

const HELP: &str = "name yours under [workspace.metadata.spar] in Cargo.toml: editor = \"code\"";

pub struct Editor {
    program: String,
    args: Vec<String>,
}

impl Workspace {
    /// The setting `editor`, or `VISUAL`, or `EDITOR`, or VS Code.
    pub fn editor(&self) -> Result<Editor> {
        let variable = |name| env::var(name).ok().filter(|it| !it.trim().is_empty());
        let typed = self.setting("editor")?.or(variable("VISUAL")).or(variable("EDITOR"));
        let typed = typed.unwrap_or_else(|| "code".into());
        // A path with blanks in it is often left unquoted.
        let (program, args) = match Path::new(&typed).is_file() {
            true => (typed, Vec::new()),
            false => {
                command::split(&typed).map_err(|why| anyhow!("the editor `{typed}`: {why}"))?
            }
        };
        Ok(Editor { program, args })
    }
}

impl Editor {
    /// An editor that runs in the terminal must be waited for, unless there is more to do.
    pub fn open(&self, files: &[PathBuf], waits: bool) -> Result<()> {
        let start = |program: &str| {
            // A pipe carries our own output, such as JSON, which the editor must not add to.
            let stdout =
                if io::stdout().is_terminal() { Stdio::inherit() } else { io::stderr().into() };
            Command::new(program).args(&self.args).args(files).stdout(stdout).spawn()
        };
        let started = start(&self.program).or_else(|error| match error.kind() {
            // On Windows, `code` is a script.
            ErrorKind::NotFound if cfg!(windows) => start(&format!("{}.cmd", self.program)),
            _ => Err(error),
        });
        let mut editor = started.map_err(|error| {
            Diagnostic::new(format!("cannot start the editor `{}`: {error}", self.program))
                .help(HELP)
        })?;
        let waiter = thread::spawn(move || editor.wait());
        if waits {
            let _ = waiter.join();
        }
        Ok(())
    }
}
