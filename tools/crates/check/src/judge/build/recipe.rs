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
use puzzle::judges::Profile;
use runner::process;
use support::{files, text};
use syntax::core_code;

/// What compilers and linkers say when a virus scanner has one of their files open.
const LOCKED_FILE_SIGNS: [&str; 6] =
    ["LNK1104:", "LNK1105:", "LNK1201:", "(os error 5)", "(os error 32)", ": Permission denied"];
const LOCKED_FILE_RETRIES: usize = 3;
/// A full or read-only disk, and a linker that is not installed.
const MACHINE_FAULT_SIGNS: [&str; 5] = [
    "No space left on device",
    "(os error 28)",
    "(os error 112)",
    "(os error 30)",
    "error: linker `",
];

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
    pub options: Options,
    pub stack: u64,
}

/// The flags that change what Rust code does. A solution and the user's libraries share them.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Options {
    pub cfg: Vec<String>,
    pub overflow_checks: bool,
    pub debug_assertions: bool,
}

impl Options {
    pub(super) fn new(flavor: Flavor, judge: Option<&Profile>) -> Self {
        let is_checked = !matches!(flavor, Flavor::Judge | Flavor::Wrapping);
        let judge_checks = flavor == Flavor::Judge && judge.is_some_and(|it| it.overflow_checks);
        Self {
            cfg: judge.map(|it| it.cfg.clone()).unwrap_or_default(),
            overflow_checks: is_checked || judge_checks,
            // rustc turns them on unless it optimises.
            debug_assertions: is_checked || judge.is_some_and(|it| !it.optimised),
        }
    }

    pub(super) fn cfg_flags(&self) -> Vec<String> {
        self.cfg.iter().map(|cfg| format!("--cfg={cfg}")).collect()
    }
}

impl Recipe<'_> {
    /// All but the libraries and the outputs, for a compiler that runs in `workspace`.
    pub(super) fn arguments(&self, workspace: &Path) -> Result<Vec<OsString>> {
        if self.language == Language::Rust {
            return self.rustc_arguments(workspace);
        }
        let standard = if self.language == Language::C { "-std=gnu11" } else { "-std=gnu++17" };
        // One `testlib.h` in the workspace serves every checker. Without `FOR_LINUX`, its validators
        // want CRLF on Windows.
        let flags = ["-O2", "-w", standard, "-I.", "-DFOR_LINUX"].map(OsString::from);
        let overflow: &[&str] = match self.flavor {
            // A trap needs no library at run time, so every gcc and clang has it.
            Flavor::Trapping => {
                &["-fsanitize=signed-integer-overflow", "-fsanitize-undefined-trap-on-error"]
            }
            Flavor::Wrapping => &["-fwrapv"],
            _ => &[],
        };
        let overflow = overflow.iter().map(OsString::from);
        // MinGW's DLLs would be looked for on PATH, where Git for Windows has other versions.
        let libraries = if cfg!(windows) { "-static" } else { "-lm" };
        let stack = process::stack_link_arg(self.stack).map(OsString::from);
        let flags = flags.into_iter().chain(overflow).chain(stack);
        Ok(flags.chain([self.root.into(), libraries.into()]).collect())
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
        flags.extend(self.options.cfg_flags());
        flags.push(format!("-Coverflow-checks={}", self.options.overflow_checks));
        flags.push(format!("-Cdebug-assertions={}", self.options.debug_assertions));
        flags.extend(process::stack_link_arg(self.stack).map(|it| format!("-Clink-arg={it}")));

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
        compiler.arg("-o").arg(program_in(stage));
        if self.language != Language::Rust {
            compiler.args(["-MMD", "-MF"]).arg(staged_list(stage));
        }
        let mut first = self.run(&mut compiler, stage, is_stopped)?;
        let is_locked_out = |said: &String| LOCKED_FILE_SIGNS.iter().any(|it| said.contains(it));
        for _ in 0..LOCKED_FILE_RETRIES {
            if first.as_ref().is_err_and(is_locked_out) {
                thread::sleep(Duration::from_millis(500));
                first = self.run(&mut compiler, stage, is_stopped)?;
            }
        }
        if let Some(said) = first.as_ref().err().filter(|said| is_locked_out(said)) {
            bail!("cannot build {}, since a file cannot be opened:\n{said}", self.source.display());
        }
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
        // On a full disk the compiler cannot even say why it failed.
        let is_machine_fault = status.code().is_none()
            || message.is_empty()
            || MACHINE_FAULT_SIGNS.iter().any(|sign| message.contains(sign));
        // Only an ordinary error is sure to be the same in an optimised build.
        let is_unusual = status.code() != Some(1)
            || ["linking with", "incremental compilation"].iter().any(|it| message.contains(it));
        if is_machine_fault || self.is_quick && is_unusual {
            bail!("cannot build {} ({status}):\n{message}", self.source.display());
        }
        Ok(Err(message))
    }
}

pub(super) fn program_in(folder: &Path) -> PathBuf {
    folder.join(format!("main{EXE_SUFFIX}"))
}

/// Where the compiler lists what it read.
pub(super) fn staged_list(stage: &Path) -> PathBuf {
    stage.join("main.d")
}
