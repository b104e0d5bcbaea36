//! Runs a program on an input: through stdin and stdout, or through the files that its puzzle names.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use super::Criteria;
use super::clean::write_scratch;
use runner::process::{Caps, Folder, Program, Run, Runner};

/// Where a program's output is left, until the runner's next test.
pub fn output_path(runner: &Runner) -> PathBuf {
    runner.scratch().join("output")
}

/// Many programs end well although their output did not fit on the disk.
pub fn require_room(runner: &Runner) -> Result<()> {
    let folder = runner.scratch().parent().unwrap_or(runner.scratch()).display();
    write_scratch(&runner.scratch().join("room"), &[0; 8192]).map(drop).with_context(|| {
        format!("the temporary folder {folder} is full, so an output may be cut short")
    })
}

/// Also says whether there is an output. Without one, [`output_path`] holds what was printed.
pub(super) fn execute(
    runner: &mut Runner,
    program: &Program,
    criteria: &Criteria,
    input: &Path,
    caps: &Caps,
) -> Result<(Run, bool)> {
    let (files, output) = (&criteria.files, output_path(runner));
    if !files.is_any() {
        let run = runner.run(program, input, &output, caps);
        return Ok((run.with_context(|| cannot_run(program))?, true));
    }

    // A new folder, so that no test finds what the last one wrote.
    let path = runner.scratch().join("test");
    support::files::empty_folder(&path)?;
    let mut stdin = input.to_owned();
    if let Some(name) = &files.input {
        // Not `fs::copy`, which would pass on that the test is read-only.
        let copy =
            || std::io::copy(&mut fs::File::open(input)?, &mut fs::File::create(path.join(name))?);
        copy().with_context(|| format!("cannot copy the input to {name}"))?;
        if !criteria.may_use_streams {
            stdin = write_scratch(&runner.scratch().join("nothing"), b"")?;
        }
    }
    let written = files.output.as_ref().map(|name| path.join(name));
    let folder = Folder { path: path.into(), output: written.clone().map(Into::into) };
    let run = runner.run_in(Some(folder), &from_anywhere(program), &stdin, &output, caps);
    let run = run.with_context(|| cannot_run(program))?;
    match written {
        Some(written) if written.is_file() => {
            support::files::rename(&written, &output)?;
            Ok((run, true))
        }
        written => Ok((run, written.is_none() || criteria.may_use_streams)),
    }
}

/// `./a.out` and `python3 main.py` must still be found from the test's folder.
fn from_anywhere(program: &Program) -> Program {
    let absolute = |word: &Path| std::path::absolute(word).ok().filter(|path| path.is_file());
    let is_on_path = program.path.components().count() == 1;
    let path = std::path::absolute(&program.path).ok().filter(|_| !is_on_path);
    let args = program.args.iter().map(|it| absolute(it.as_ref()).map_or(it.clone(), Into::into));
    Program { path: path.unwrap_or(program.path.clone()), args: args.collect() }
}

pub(super) fn cannot_run(program: &Program) -> String {
    format!("cannot run `{}`", program.path.display())
}
