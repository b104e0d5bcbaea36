//! Finds the time and memory limits that apply to Rust.

pub(crate) struct Quantity {
    /// In lower case, with `|` between them.
    labels: &'static str,
    /// The spellings of each unit, and its size in milliseconds or megabytes.
    units: &'static [(&'static str, f64)],
}

pub(crate) const TIME: Quantity = Quantity {
    labels: "time limit|time_limit|time-limit|timelimit|时间限制|时限|时间上限|运行时间|時間限制|時間制限|시간 제한|\
             ограничение по времени|时/空限制|时空限制",
    units: &[
        ("milliseconds|millisecond|msec|ms|毫秒", 1.0),
        ("seconds|second|secs|sec|s|秒|초|секунд", 1000.0),
    ],
};

const KB: f64 = 1.0 / 1024.0;

pub(crate) const MEMORY: Quantity = Quantity {
    labels: "memory limit|memory_limit|memory-limit|memorylimit|mem limit|空间限制|内存限制|内存上限|空间上限|运行内存|\
             記憶體限制|メモリ制限|메모리 제한|ограничение по памяти|时/空限制|时空限制",
    units: &[
        ("kilobytes|kbytes|kib|kb|k", KB),
        ("megabytes|megabyte|mebibytes|mbytes|mib|mb|m|兆|мегабайт", 1.0),
        ("gigabytes|gigabyte|gib|gb|g", 1024.0),
    ],
};

/// How far from its label a limit can stand, in bytes.
const REACH: usize = 90;

impl Quantity {
    pub(crate) fn is_on(&self, line: &str) -> bool {
        let line = line.to_ascii_lowercase();
        self.labels.split('|').any(|label| line.contains(label))
    }

    /// The limit in `text`, in milliseconds or megabytes.
    pub(crate) fn find(&self, text: &str) -> Option<u64> {
        let lower = text.to_ascii_lowercase();
        // PTA lists the slower languages first.
        let ours = text.find("其他编译器").unwrap_or(0);
        let labels = self.labels.split('|').flat_map(|label| lower.match_indices(label).take(100));
        let limits = labels.filter_map(|(at, label)| {
            let (before, after) = (&text[..at], &text[at + label.len()..]);
            let after = &after[..floor_boundary(after, REACH)];
            let own_line = before.rsplit('\n').next().unwrap_or_default();
            let colon = after.trim_start_matches([' ', '*']).starts_with([':', '：']);
            let in_sentence = !colon && own_line.contains(char::is_alphabetic);
            // `运行时间` is also an everyday word, for what some problems ask to compute.
            if label.starts_with("运行")
                && after.starts_with(super::prose::is_cjk)
                && !colon
                && !["限制", "上限", "不超过"].iter().any(|word| after.starts_with(word))
            {
                return None;
            }
            let value = self.after_label(after).or_else(|| self.above_label(before))?;
            Some(((at < ours, in_sentence, at), value))
        });
        limits.min_by_key(|&(rank, _)| rank).map(|(_, value)| value)
    }

    fn after_label(&self, after: &str) -> Option<u64> {
        let mut lines = after.split('\n');
        let own = lines.next().unwrap_or_default();
        if own.contains(|c: char| c.is_ascii_digit()) {
            return self.first_in(own).or_else(|| self.unit_first(own));
        }
        let below = lines.filter(|line| !line.trim().is_empty()).take(2);
        below
            .take_while(|line| !super::prose::is_sentence(line) || line.contains("C++"))
            .find_map(|line| self.first_in(line))
    }

    /// `1.00s` on the line above `时间限制`.
    fn above_label(&self, before: &str) -> Option<u64> {
        let line = before.strip_suffix('\n')?.trim_end().rsplit('\n').next()?.trim();
        self.first_in(line).filter(|_| line.len() < 12)
    }

    /// `(ms): 1000`
    fn unit_first(&self, text: &str) -> Option<u64> {
        let (unit, rest) = text.trim_start().strip_prefix(['(', '（'])?.split_once([')', '）'])?;
        let (value, _) = number(rest.trim_start_matches([':', '：', ' ']))?;
        scale(value, self.unit(unit)?)
    }

    /// The first number with one of our units. That is Rust's on Nowcoder, and of HDU's
    /// `2000/1000 MS (Java/Others)` it is the second.
    pub(crate) fn first_in(&self, text: &str) -> Option<u64> {
        let mut rest = text;
        loop {
            let (value, after) = number(&rest[rest.find(|c: char| c.is_ascii_digit())?..])?;
            rest = after;
            let Some(size) = self.unit(after.trim_start_matches([' ', '$', '*', '`'])) else {
                continue;
            };
            let after_unit = after.trim_start().trim_start_matches(char::is_alphabetic);
            let for_java = after_unit.to_ascii_lowercase().contains("(java/other")
                && after_unit.trim_start().starts_with('/');
            if !for_java {
                return scale(value, size);
            }
        }
    }

    fn unit(&self, text: &str) -> Option<f64> {
        let fits = |unit: &str| {
            let Some((start, rest)) = text.split_at_checked(unit.len()) else { return false };
            // `1000 msMemory limit` is two words, and `1000 MS` is not in megabytes.
            let mut next = rest.chars().map(|c| (c.is_ascii_lowercase(), c.is_ascii_uppercase()));
            let word_ends = match next.next() {
                Some((true, _)) => rest.starts_with("memory") || rest.starts_with("input"),
                Some((_, true)) => next.next().is_some_and(|(lower, _)| lower),
                _ => true,
            };
            start.eq_ignore_ascii_case(unit) && word_ends
        };
        self.units
            .iter()
            .find(|(spellings, _)| spellings.split('|').any(fits))
            .map(|&(_, size)| size)
    }
}

fn floor_boundary(text: &str, most: usize) -> usize {
    (0..=most.min(text.len())).rfind(|&at| text.is_char_boundary(at)).unwrap_or(0)
}

/// Rounds down, to stay as strict as the judge, but lets `65535K` be 64 MB.
fn scale(value: f64, size: f64) -> Option<u64> {
    let scaled = value * size + KB;
    (value > 0.0 && scaled < 1e9).then_some((scaled as u64).max(1))
}

fn number(text: &str) -> Option<(f64, &str)> {
    let rest = text.trim_start_matches(|c: char| c.is_ascii_digit() || c == '.' || c == ',');
    let digits = text[..text.len() - rest.len()].trim_end_matches(['.', ',']);
    let groups_thousands = digits.split(',').skip(1).all(|group| group.len() == 3);
    let value = digits.replace(',', if groups_thousands { "" } else { "." }).parse().unwrap_or(0.0);
    (!digits.is_empty()).then_some((value, &text[digits.len()..]))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn limits_are_read_with_their_units() {
        for (text, time, memory) in [
            ("时间限制：0.5 s 空间限制：1.5 GB", 500, 1536),
            ("时间限制\n1.00s\n内存限制\n2.00GB", 1000, 2048),
            ("1.20s\n时间限制\n125.00MB\n内存限制", 1200, 125),
            ("Time Limit: 1000MS\t\tMemory Limit: 65535K", 1000, 64),
            ("Time limit1,500 msMemory limit262,144 kB", 1500, 256),
            (
                "Time Limit: 3000ms/1000ms (Java/Others) Memory Limit: 64/32 M (Java/Others)",
                1000,
                32,
            ),
            ("実行時間制限: 2.5 sec / メモリ制限: 1024 MiB", 2500, 1024),
            ("时间限制(ms): 300 内存限制(MB): 16", 300, 16),
            ("时间限制 内存限制\n2s 64MB", 2000, 64),
            (
                "Java\n时间限制\n800 ms\n内存限制\n256 MB\n其他编译器\n时间限制\n400 ms\n内存限制\n64 MB",
                400,
                64,
            ),
            (
                "A move has a time limit of 9 seconds.\nTime Limit: 1 Sec Memory Limit: 128 MB",
                1000,
                128,
            ),
        ] {
            assert_eq!((TIME.find(text), MEMORY.find(text)), (Some(time), Some(memory)), "{text}");
        }
        assert_eq!(TIME.find("时间限制：\n小明有 3 秒钟，请帮帮他。"), None);
        assert_eq!(TIME.find("输出这台机器的运行时间。不足1秒的部分舍去。"), None);
        assert_eq!(TIME.find("最大运行时间：3s"), Some(3000));
    }
}
