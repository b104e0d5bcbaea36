//! How a compiler is called for each kind of build.

use std::env::consts::EXE_SUFFIX;
use std::ffi::OsString;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail};

use super::toolchain::{self, Language};
use support::{files, text};
use syntax::core_code;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Flavor {
    /// Integers wrap, as on a judge.
    Judge,
    /// With overflow checks and debug assertions.
    Checked,
    /// Checked, and with the line tables that a backtrace needs.
    Traced,
    /// Checked and, in C and C++, stopped by an illegal instruction at a signed overflow.
    Trapping,
    /// Integers wrap, whatever the judge does, and in C and C++ too.
    Wrapping,
}

/// What to build.
pub(super) struct Recipe<'a> {
    pub language: Language,
    /// The user's file.
    pub source: &'a Path,
    /// What the compiler is given: the source or, for core code, its driver.
    pub root: &'a Path,
    pub flavor: Flavor,
    /// Not optimised, and incremental. Nothing else differs.
    pub is_quick: bool,
    pub cfg: Vec<String>,
    /// Whether the judge itself builds with overflow checks.
    pub traps: bool,
}

impl Recipe<'_> {
    /// All but the libraries and the outputs, for a compiler that runs in `workspace`.
    pub(super) fn arguments(&self, workspace: &Path) -> Result<Vec<OsString>> {
        if self.language == Language::Rust {
            return self.rustc_arguments(workspace);
        }
        let standard = if self.language == Language::C { "-std=gnu11" } else { "-std=gnu++17" };
        // One `testlib.h` in the workspace serves every checker.
        let flags = ["-O2", "-w", standard, "-I."].map(OsString::from);
        let overflow: &[&str] = match self.flavor {
            // A trap needs no library at run time, so every gcc and clang has it.
            Flavor::Trapping => {
                &["-fsanitize=signed-integer-overflow", "-fsanitize-undefined-trap-on-error"]
            }
            Flavor::Wrapping => &["-fwrapv"],
            _ => &[],
        };
        let overflow = overflow.iter().map(OsString::from);
        Ok(flags.into_iter().chain(overflow).chain([self.root.into(), "-lm".into()]).collect())
    }

    fn rustc_arguments(&self, workspace: &Path) -> Result<Vec<OsString>> {
        // Paths from the workspace keep messages and panics short.
        let short = |path: &Path| path.strip_prefix(workspace).unwrap_or(path).to_owned();
        let remap = |from: &Path, to: &Path| {
            format!("--remap-path-prefix={}={}", from.display(), to.display())
        };
        let root = short(self.root);
        let mut flags = Vec::new();
        // A driver's copy of the user's file goes by that file's name, as does one that it includes.
        if self.source != self.root {
            flags.push(remap(&root.with_file_name(".."), Path::new("problems")));
            if core_code::is_copy(&files::read(self.root, files::TEXT_LIMIT)?) {
                flags.push(remap(&root, &short(self.source)));
            }
        }
        flags.extend(self.cfg.iter().map(|cfg| format!("--cfg={cfg}")));
        let is_checked = !matches!(self.flavor, Flavor::Judge | Flavor::Wrapping);
        let traps = is_checked || self.traps && self.flavor == Flavor::Judge;
        flags.push(format!("-Coverflow-checks={traps}"));
        flags.push(format!("-Cdebug-assertions={is_checked}"));

        let mut fixed = vec!["--crate-name=main", "-Awarnings", "--color=never"];
        fixed.extend(["--emit=link,dep-info", "-Cembed-bitcode=no"]);
        fixed.push(if self.is_quick { "-Copt-level=0" } else { "-Copt-level=3" });
        fixed.push(match self.flavor {
            Flavor::Traced => "-Cdebuginfo=line-tables-only",
            _ => "-Cstrip=debuginfo",
        });
        if !self.is_quick && toolchain::can_link_statically() {
            fixed.extend(["-Ctarget-feature=+crt-static", "-Crelocation-model=static"]);
        }
        let flags = flags.into_iter().map(OsString::from).chain(fixed.iter().map(OsString::from));
        Ok(flags.chain([root.into()]).collect())
    }

    /// Builds into the folder `stage`. The inner `Err` is what the compiler said.
    pub(super) fn compile(
        &self,
        mut compiler: Command,
        stage: &Path,
        is_stopped: &dyn Fn() -> bool,
    ) -> Result<Result<(), String>> {
        compiler.arg("-o").arg(staged_program(stage));
        if self.language != Language::Rust {
            compiler.args(["-MMD", "-MF"]).arg(staged_list(stage));
        }
        let first = self.run(&mut compiler, stage, is_stopped)?;
        // Some programs need C++20, and some compilers lack it. The last flag counts.
        if first.is_err() && self.language == Language::Cpp {
            return Ok(self.run(compiler.arg("-std=gnu++20"), stage, is_stopped)?.or(first));
        }
        Ok(first)
    }

    /// Whether a compiler that was stopped may have started another program.
    pub(super) fn may_still_write_to(&self, stage: &Path) -> bool {
        let names = files::names_in(stage).unwrap_or_default();
        self.language != Language::Rust || names.iter().any(|name| name.ends_with(".o"))
    }

    fn run(
        &self,
        compiler: &mut Command,
        stage: &Path,
        is_stopped: &dyn Fn() -> bool,
    ) -> Result<Result<(), String>> {
        // Unlike a pipe, a file needs no reader, and a linker that lingers cannot hold it open.
        let log = stage.join("said");
        let said = File::create(&log).with_context(|| format!("cannot write {}", log.display()))?;
        let child = compiler.stdin(Stdio::null()).stdout(Stdio::null()).stderr(said).spawn();
        let mut child =
            child.with_context(|| format!("cannot run {:?}", compiler.get_program()))?;
        let started = Instant::now();
        let status = loop {
            if let Some(status) = child.try_wait()? {
                break status;
            }
            if is_stopped() {
                let _ = child.kill().and_then(|()| child.wait());
                bail!("interrupted");
            }
            // Looking costs at most a hundredth of the build's time.
            let pause = started.elapsed() / 100;
            thread::sleep(pause.clamp(Duration::from_millis(2), Duration::from_millis(10)));
        };
        if status.success() {
            return Ok(Ok(()));
        }
        let message = text::decode_lossy(&fs::read(&log)?);
        let signs = ["No space left on device", "(os error 28)", "(os error 112)", "(os error 30)"];
        // On a full disk the compiler cannot even say why it failed.
        let is_machine_fault = status.code().is_none()
            || message.is_empty()
            || signs.iter().any(|sign| message.contains(sign));
        // Only an ordinary error is sure to be the same in an optimised build.
        let is_unusual = status.code() != Some(1)
            || ["linking with", "incremental compilation"].iter().any(|it| message.contains(it));
        if is_machine_fault || self.is_quick && is_unusual {
            bail!("cannot build {} ({status}):\n{message}", self.source.display());
        }
        Ok(Err(message))
    }
}

pub(super) fn staged_program(stage: &Path) -> PathBuf {
    stage.join(format!("main{EXE_SUFFIX}"))
}

/// Where the compiler lists what it read.
pub(super) fn staged_list(stage: &Path) -> PathBuf {
    stage.join("main.d")
}
