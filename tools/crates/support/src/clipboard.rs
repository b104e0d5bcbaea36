//! The system clipboard, as text.
//!
//! Windows is asked directly. Elsewhere the first of the usual helper programs that works is
//! used, since on X11 and Wayland copied text lives only as long as the process that offers it.

use anyhow::Result;

/// The text on the clipboard, with `\n` for line ends.
pub fn paste() -> Result<String> {
    platform::paste().map(|text| text.replace("\r\n", "\n"))
}

pub fn copy(text: &str) -> Result<()> {
    platform::copy(text)
}

#[cfg(windows)]
mod platform {
    use anyhow::{Context, Result};
    use clipboard_win::formats::CF_UNICODETEXT;

    pub(super) fn paste() -> Result<String> {
        if !clipboard_win::is_format_avail(CF_UNICODETEXT) {
            return Ok(String::new());
        }
        clipboard_win::get_clipboard_string().context("cannot read the clipboard")
    }

    pub(super) fn copy(text: &str) -> Result<()> {
        let text = text.replace("\r\n", "\n").replace('\n', "\r\n");
        clipboard_win::set_clipboard_string(&text).context("cannot write to the clipboard")
    }
}

#[cfg(not(windows))]
mod platform {
    use std::io::{self, Read, Write};
    use std::process::{Child, Command, Stdio};

    use anyhow::Result;

    use crate::diagnostic::Diagnostic;
    use crate::{files, text, units};

    struct Helper {
        paste: &'static [&'static str],
        copy: &'static [&'static str],
    }

    const HELPERS: [Helper; 5] = [
        Helper { paste: &["pbpaste"], copy: &["pbcopy"] },
        Helper { paste: &["wl-paste", "--no-newline", "--type", "text"], copy: &["wl-copy"] },
        Helper {
            paste: &["xclip", "-selection", "clipboard", "-out"],
            copy: &["xclip", "-selection", "clipboard", "-in"],
        },
        Helper {
            paste: &["xsel", "--clipboard", "--output"],
            copy: &["xsel", "--clipboard", "--input"],
        },
        // WSL. Left alone, PowerShell would use the console's code page.
        Helper {
            paste: &[
                "powershell.exe",
                "-NoProfile",
                "-Command",
                "[Console]::OutputEncoding = [Text.Encoding]::UTF8; Get-Clipboard -Raw",
            ],
            copy: &[
                "powershell.exe",
                "-NoProfile",
                "-Command",
                "[Console]::InputEncoding = [Text.Encoding]::UTF8; \
                 Set-Clipboard -Value ([Console]::In.ReadToEnd())",
            ],
        },
    ];

    pub(super) fn paste() -> Result<String> {
        first_that_works(
            "read",
            |helper| helper.paste,
            |mut command| {
                let mut child = command.stdin(Stdio::null()).stdout(Stdio::piped()).spawn()?;
                let mut bytes = Vec::new();
                if let Some(stdout) = child.stdout.take() {
                    stdout.take(files::TEXT_LIMIT + 1).read_to_end(&mut bytes)?;
                }
                let ending = finish(child);
                if bytes.len() as u64 > files::TEXT_LIMIT {
                    let limit = units::size(files::TEXT_LIMIT);
                    return Err(io::Error::other(format!("the text is over the limit of {limit}")));
                }
                ending?;
                text::decode(&bytes).ok_or_else(|| io::Error::other("what it holds is not text"))
            },
        )
    }

    pub(super) fn copy(text: &str) -> Result<()> {
        first_that_works(
            "write to",
            |helper| helper.copy,
            |mut command| {
                // The helper leaves a process behind, which would hold a pipe of ours open.
                let mut child = command.stdin(Stdio::piped()).stdout(Stdio::null()).spawn()?;
                let written = child.stdin.take().map(|mut stdin| stdin.write_all(text.as_bytes()));
                finish(child).and(written.unwrap_or(Ok(())))
            },
        )
    }

    fn finish(mut child: Child) -> io::Result<()> {
        let status = child.wait()?;
        if status.success() { Ok(()) } else { Err(io::Error::other(status.to_string())) }
    }

    fn first_that_works<T>(
        action: &str,
        words: fn(&Helper) -> &'static [&'static str],
        attempt: impl Fn(Command) -> io::Result<T>,
    ) -> Result<T> {
        let mut failures = Vec::new();
        for words in HELPERS.iter().map(words) {
            let mut command = Command::new(words[0]);
            // Under another locale, pbcopy and pbpaste mangle Chinese.
            command.args(&words[1..]).env("LC_ALL", "en_US.UTF-8").stderr(Stdio::null());
            match attempt(command) {
                Ok(value) => return Ok(value),
                Err(error) if error.kind() == io::ErrorKind::NotFound => {}
                Err(error) => failures.push(format!("{} failed ({error})", words[0])),
            }
        }
        if failures.is_empty() {
            failures.push("none of wl-clipboard, xclip and xsel is installed".into());
        }
        Err(Diagnostic::new(format!("cannot {action} the clipboard: {}", failures.join(", ")))
            .help("use a file instead")
            .into())
    }
}
