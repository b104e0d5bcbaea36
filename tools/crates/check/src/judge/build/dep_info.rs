//! Reads a compiler's list of what it read: a makefile, as rustc, gcc and clang write it.

/// The files in the first rule.
pub(super) fn files(rules: &str) -> Vec<String> {
    let rules = rules.replace("\r\n", "\n").replace("\\\n", " ").replace("\\ ", "\0");
    let rules = rules.replace("\\#", "#").replace("$$", "$");
    let first = rules.lines().next().and_then(|rule| rule.split_once(": "));
    let paths = first.map_or("", |(_, paths)| paths).split(' ').filter(|path| !path.is_empty());
    paths.map(|path| path.replace('\0', " ")).collect()
}

/// The environment variables that `env!` and `option_env!` asked for.
pub(super) fn variables(rules: &str) -> Vec<String> {
    let settings = rules.lines().filter_map(|line| line.strip_prefix("# env-dep:"));
    settings.filter_map(|setting| setting.split('=').next()).map(String::from).collect()
}

#[cfg(test)]
mod tests {
    #[test]
    fn paths_may_have_blanks_and_drive_letters() {
        let rules = "C:\\t\\a.exe: C:\\my\\ code\\a.c \\\r\n b.h\n\nb.h:\n# env-dep:LOCAL=1\n";
        assert_eq!(super::files(rules), ["C:\\my code\\a.c", "b.h"]);
        assert_eq!(super::variables(rules), ["LOCAL"]);
    }
}
