//! Describes one line, or a column of rows, from its text in the samples: `3,8,6`, `[[1,5],[4,2]]`.

use super::slots::{self, Role, Slot};

/// Outermost first, where the samples leave the choice open.
const SEPARATORS: &str = "; ,|~:/#.-";
const MAX_DEPTH: usize = 3;

#[derive(Clone, Copy)]
pub(super) struct Cell<'a> {
    pub text: &'a str,
    pub sample: usize,
}

/// A description in the making.
#[derive(Clone, Default)]
pub(super) struct Shape<'a> {
    pub story: &'a str,
    pub input: &'a str,
    pub constraints: &'a str,
    /// What the statement says of the line at hand.
    pub clause: &'a str,
    pub lines: Vec<String>,
    pub slots: Vec<Slot>,
    pub variables: Vec<String>,
    pub doubts: Vec<String>,
    /// It has marks, a list with no count, or a sentence.
    pub has_exam_form: bool,
    /// For each sample, how many lines follow the one at hand, and how many items the next one has.
    pub sizes_ahead: Vec<[usize; 2]>,
}

/// Cells that were cut into their items.
struct Cut<'a> {
    rows: Vec<Vec<Cell<'a>>>,
    /// The words of the description that say how.
    marks: String,
}

fn is_number(text: &str) -> bool {
    regex!(r"^-?(0|[1-9]\d{0,17})(\.\d{1,9})?$").is_match(text)
}

/// Cuts at a mark outside brackets.
fn split<'a>(Cell { text, sample }: Cell<'a>, mark: char) -> Vec<Cell<'a>> {
    let mut depth = 0;
    let cuts = |c| {
        depth += i32::from("[({".contains(c)) - i32::from("])}".contains(c));
        depth == 0 && c == mark
    };
    let parts = text.split(cuts).map(str::trim);
    parts.filter(|it| !it.is_empty()).map(|text| Cell { text, sample }).collect()
}

/// The text inside a pair of brackets that holds all of it.
fn inside(text: &str, brackets: &str) -> Option<std::ops::Range<usize>> {
    let inner = text.strip_prefix(&brackets[..1])?.strip_suffix(&brackets[1..])?;
    let step = |depth: i32, c| {
        Some(depth + i32::from(brackets.starts_with(c)) - i32::from(brackets.ends_with(c)))
            .filter(|&it| it >= 0)
    };
    (inner.chars().try_fold(0, step) == Some(0)).then_some(1..text.len() - 1)
}

impl<'a> Shape<'a> {
    pub(super) fn slot(&self, role: Role, label: String, seen: Vec<i128>) -> Slot {
        Slot { role, label, seen, clause: self.clause.into(), ..Slot::default() }
    }

    pub(super) fn list_name(&self) -> String {
        let lists = self.lines.iter().filter(|it| it.contains('[')).count();
        self.unused(&["a", "b", "c", "d", "e", "f", "g"][lists..])
    }

    fn unused(&self, names: &[&str]) -> String {
        let is_taken = |name: &str| {
            self.variables.iter().any(|it| it == name)
                || self.lines.iter().any(|it| it.starts_with(&format!("{name}:")))
        };
        let numbered = format!("v{}", self.variables.len() + self.lines.len());
        names.iter().find(|it| !is_taken(it)).map_or(numbered, |it| it.to_string())
    }

    /// The clause up to its first example.
    fn wording(&self) -> &'a str {
        regex!("例如|比如|形如|如:").split(self.clause).next().unwrap_or_default()
    }

    /// The names in the clause that no earlier value has, in order.
    fn free_names(&self) -> Vec<String> {
        let is_word = regex!(
            "^(?i)(i|j|int|long|double|string|len|length|size|min|max|abs|text|bool|where|cases|repeat|until)$"
        );
        let mut names = Vec::<String>::new();
        for name in
            regex!(r"[A-Za-z]\w*").find_iter(self.wording()).map(|it| it.as_str().to_owned())
        {
            let is_taken = |it: &Slot| {
                it.is_variable && it.names.iter().any(|it| it.eq_ignore_ascii_case(&name))
            };
            if !is_word.is_match(&name)
                && !names.contains(&name)
                && !self.slots.iter().any(is_taken)
            {
                names.push(name);
            }
        }
        names
    }

    /// The name of a count that is not in the input, and then the names of what it counts.
    pub(super) fn count_names(&self) -> Vec<String> {
        let counts = |name: &String| {
            ["个", "行"].iter().any(|it| self.clause.contains(&format!("{name}{it}")))
                || name.eq_ignore_ascii_case("n")
        };
        let (counts, others): (Vec<_>, Vec<_>) = self.free_names().into_iter().partition(counts);
        [counts.into_iter().next().unwrap_or_default()].into_iter().chain(others).collect()
    }

    /// What may count the things that `unit` names, with its value in each sample. The likeliest is first.
    pub(super) fn counts(&self, unit: char) -> Vec<(String, Vec<i128>)> {
        let counting = regex!("个|数量|长度|数目|大小|[总人行列点次组条]数|多少|行|宽");
        let is_mentioned =
            |it: &Slot| it.names.iter().any(|name| self.clause.contains(&format!("{name}{unit}")));
        let is_count = |it: &&Slot| {
            it.is_variable
                && (unit != '个'
                    || is_mentioned(it)
                    || counting.is_match(&it.clause)
                    || it.hull()[0] < it.hull()[1])
        };
        let mut sizes: Vec<_> = self.slots.iter().filter(is_count).collect();
        sizes.sort_by_key(|it| (!is_mentioned(it), it.role == Role::Count));
        let mut counts: Vec<_> =
            sizes.iter().map(|it| (it.label.clone(), it.seen.clone())).collect();
        if let [first, second, ..] = sizes[..]
            && unit != '行'
            && self.clause.contains(['*', '矩'])
        {
            let products = first.seen.iter().zip(&second.seen).map(|(a, b)| a * b).collect();
            counts.push((format!("{}*{}", first.label, second.label), products));
        }
        let less = sizes
            .iter()
            .filter(|it| self.clause.to_lowercase().contains(&format!("{}-1{unit}", it.label)));
        counts.splice(
            0..0,
            less.map(|it| (format!("{}-1", it.label), it.seen.iter().map(|it| it - 1).collect())),
        );
        counts
    }

    /// Marks the values in `count` as counts. Bounds on the size of the list are then theirs.
    pub(super) fn use_count(&mut self, count: &str) {
        let (names, clause) = (self.free_names(), self.clause);
        let is_used = |it: &Slot| count.split(['*', '-']).any(|name| name == it.label);
        for slot in self.slots.iter_mut().filter(|it| it.is_variable && is_used(it)) {
            slot.role = Role::Count;
            slot.names
                .extend(names.iter().filter(|it| clause.contains(&format!("{it}.len"))).cloned());
        }
    }

    /// The length of a list with no count in the input. The statement may still fix it: 由5行组成.
    pub(super) fn open_count(&mut self, slot: Slot) -> String {
        let [size, largest] = slot.hull();
        let numeral = "两三四五六七八九十".chars().nth((size as usize).wrapping_sub(2));
        let numerals = numeral.map(String::from).into_iter().chain([size.to_string()]);
        let mut phrases =
            numerals.flat_map(|it| ["个", "行", "张"].map(|unit| format!("{it}{unit}")));
        let is_said = |phrase: String| {
            self.wording()
                .match_indices(&phrase)
                .any(|(at, _)| !regex!("[第过多少于\\d]$").is_match(&self.clause[..at]))
        };
        if size == largest && size > 1 && phrases.any(is_said) {
            return size.to_string();
        }
        slots::add(&mut self.slots, slot)
    }

    fn count_for(&mut self, sizes: &[(usize, usize)]) -> Option<String> {
        let lists = self.slots.iter().filter(|it| {
            it.label.starts_with("len(") && it.role == Role::Count && it.hull()[0] > 2
        });
        let is_grid = sizes.windows(2).any(|two| two[0].0 == two[1].0);
        let columns = if is_grid { self.counts('列') } else { Vec::new() };
        let lists = lists.map(|it| (it.label.clone(), it.seen.clone()));
        let mut counts = self.counts('个').into_iter().chain(columns).chain(lists);
        let (count, _) = counts.find(|(_, values)| {
            sizes.iter().all(|&(sample, size)| values.get(sample) == Some(&(size as i128)))
        })?;
        self.use_count(&count);
        Some(count)
    }

    /// A line that each sample has one of.
    pub(super) fn line(&mut self, cells: &[Cell<'a>]) -> String {
        match self.cut(cells, 0) {
            None => {
                // In 数组A的长度M the name is the last.
                let names = self.free_names();
                let is_size = |name: &&String| {
                    ["长度", "数量", "个数", "大小"]
                        .iter()
                        .any(|it| self.clause.contains(&format!("{it}{name}")))
                };
                let is_number = cells.iter().all(|it| is_number(it.text));
                let name = names.iter().find(is_size).filter(|_| is_number).or(names.first());
                self.variable(cells, name.cloned(), MAX_DEPTH + 1)
            }
            Some(cut) => match self.columns(&cut, 0) {
                Some(columns) => {
                    let names = Some(self.free_names()).filter(|it| it.len() >= columns.len());
                    let mut names = names.unwrap_or_default().into_iter();
                    let fields: Vec<_> =
                        columns.iter().map(|it| self.variable(it, names.next(), 1)).collect();
                    if cut.marks.is_empty() {
                        fields.join(", ")
                    } else {
                        format!("({}){}", fields.join(", "), cut.marks)
                    }
                }
                None => {
                    let name = self.list_name();
                    format!("{name}: {}", self.list(&cut, &name, 0))
                }
            },
        }
    }

    pub(super) fn row(&mut self, cells: &[Cell<'a>]) -> String {
        self.value(cells, &format!("{}[i]", self.list_name()), self.free_names(), 1)
    }

    fn variable(&mut self, cells: &[Cell<'a>], name: Option<String>, depth: usize) -> String {
        let is_whole =
            cells.iter().all(|it| is_number(it.text) && !it.text.contains('.')) && !self.is_text();
        let usual: &[_] =
            if is_whole { &["n", "m", "k", "x", "y", "z"] } else { &["s", "t", "u", "w"] };
        let lower = name
            .as_ref()
            .map(|it| regex!("([a-z])([A-Z])").replace_all(it, "${1}_$2").to_lowercase());
        let label = self.unused(&[lower.as_deref().as_slice(), usual].concat());
        self.variables.push(label.clone());
        let value = self.value(cells, &label, Vec::from_iter(name), depth);
        if let Some(slot) = self.slots.last_mut().filter(|it| is_whole || it.label == label) {
            (slot.role, slot.is_variable) = (Role::Scalar, is_whole);
        }
        format!("{label}: {value}")
    }

    /// Whether the clause calls a run of digits a string.
    fn is_text(&self) -> bool {
        regex!("字符串|二进制|数字串").is_match(self.clause)
            && !regex!("整数|分[隔割开]|隔开|个数|数量|条数").is_match(self.clause)
    }

    fn value(
        &mut self,
        cells: &[Cell<'a>],
        label: &str,
        names: Vec<String>,
        depth: usize,
    ) -> String {
        if let Some(cut) = self.cut(cells, depth) {
            let Some(columns) = self.columns(&cut, depth) else {
                return self.list(&cut, label, depth);
            };
            let mut names =
                Some(names).filter(|it| it.len() >= columns.len()).unwrap_or_default().into_iter();
            let field = |(at, column): (usize, &Vec<Cell<'a>>)| match names.next() {
                Some(name) => {
                    format!("{name}: {}", self.value(column, &name, vec![name.clone()], depth + 1))
                }
                None => self.value(column, &format!("{label}.{at}"), Vec::new(), depth + 1),
            };
            let fields: Vec<_> = columns.iter().enumerate().map(field).collect();
            let number = |cell: &Cell| cell.text.parse::<i64>().ok();
            let ends = |row: &Vec<Cell>| number(&row[0]).zip(number(&row[1]));
            let rises = cut.rows.iter().all(|row| ends(row).is_some_and(|(a, b)| a <= b));
            let is_span = rises
                && (cut.rows.len() > 3
                    || regex!("区间|起[点始止]|开始|结束|左|(?i)start|left")
                        .is_match(&format!("{}{}", self.input, self.story)));
            let has_ties = cut.rows.iter().any(|row| row[0].text == row[1].text);
            let order = if has_ties { "sorted " } else { "increasing " };
            if is_span && fields.len() > 2 {
                self.doubts.push(format!("the values of `{label}` may have to be in order"));
            }
            let order = if is_span && fields.len() == 2 { order } else { "" };
            return format!("{order}({}){}", fields.join(", "), cut.marks);
        }
        if !cells.iter().all(|it| is_number(it.text))
            || self.is_text() && !label.contains('[') && cells.iter().any(|it| it.text.len() > 1)
        {
            return self.text(cells, label, names);
        }
        let ends = |it: &Cell| {
            let real: f64 = it.text.parse().unwrap_or_default();
            it.text.parse().map_or(vec![real.floor() as i128, real.ceil() as i128], |it| vec![it])
        };
        let seen = cells.iter().flat_map(ends).collect();
        let slot = Slot { names, ..self.slot(Role::Item, label.into(), seen) };
        let range = slots::add(&mut self.slots, slot);
        let decimals = cells.iter().filter_map(|it| Some(it.text.split_once('.')?.1.len())).max();
        let Some(decimals) = decimals else { return range };
        self.doubts.push(format!("the decimals of `{label}` were taken from the samples"));
        format!("{range} decimals {decimals}")
    }

    fn list(&mut self, cut: &Cut<'a>, label: &str, depth: usize) -> String {
        let is_prefixed =
            |row: &Vec<Cell>| row.first().is_some_and(|it| it.text.parse() == Ok(row.len() - 1));
        let sizes: Vec<_> =
            cut.rows.iter().filter_map(|row| Some((row.first()?.sample, row.len()))).collect();
        let skipped = usize::from(
            cut.marks.is_empty()
                && cut.rows.iter().all(is_prefixed)
                && regex!("首个|第一个").is_match(self.clause),
        );
        let seen = cut.rows.iter().map(|row| (row.len() - skipped) as i128).collect();
        let slot = self.slot(Role::Count, format!("len({label})"), seen);
        let slot = Slot { names: self.count_names(), ..slot };
        let names = slot.names[1..].to_vec();
        let may_be_counted = skipped == 0 && sizes.len() == cut.rows.len();
        let count = may_be_counted.then(|| self.count_for(&sizes)).flatten();
        self.has_exam_form |= count.is_none();
        let rows = sizes.chunk_by(|a, b| a.0 == b.0);
        let is_even = rows.clone().all(|it| it.iter().all(|row| row.1 == it[0].1));
        if is_even && sizes.len() > rows.count() && count.is_none() {
            self.doubts.push(format!("all of `{label}` may need to have one length"));
        }
        let count = count.unwrap_or_else(|| self.open_count(slot));
        let items: Vec<_> = cut.rows.iter().flat_map(|row| &row[skipped..]).copied().collect();
        let item =
            self.value(&items, &format!("{label}[i]"), names, depth + 2 - usize::from(depth > 0));
        match &*cut.marks {
            "" if skipped > 0 => format!("(size: {count}, inline [{item}; size])"),
            "" => format!("inline [{item}; {count}]"),
            marks => format!("[{item}; {count}]{marks}"),
        }
    }

    /// The fields of a tuple. `None` if the cells are lists.
    fn columns(&self, cut: &Cut<'a>, depth: usize) -> Option<Vec<Vec<Cell<'a>>>> {
        let width = cut.rows.first()?.len();
        ((2..=6).contains(&width) && cut.rows.iter().all(|it| it.len() == width)).then_some(())?;
        let columns: Vec<Vec<_>> =
            (0..width).map(|at| cut.rows.iter().map(|it| it[at]).collect()).collect();
        let is_numeric = |column: &Vec<Cell>| column.iter().all(|it| is_number(it.text));
        let is_mixed = columns.iter().any(is_numeric)
            && !columns.iter().all(is_numeric)
            && (width < 4 || cut.rows.len() > 2);
        let numerals = [width.to_string(), ["两", "三", "四", "五", "六"][width - 2].into()];
        let says_width = numerals.iter().any(|it| self.wording().contains(&format!("{it}个")))
            && !self.clause.contains("数组");
        let is_list =
            regex!("数组|序列|列表|集合|矩阵|若干|多个|一[组串系]|每[个位名]|各|[A-Za-z]个|…")
                .is_match(self.clause);
        let holds = |column: &Vec<Cell>, side: usize| {
            column.iter().all(|it| it.text.parse() == Ok(self.sizes_ahead[it.sample][side]))
        };
        let is_width = |it: &Slot| it.is_variable && it.seen.iter().all(|&it| it == width as i128);
        let is_tuple = match depth {
            0 if self.lines.is_empty()
                && width < 5
                && !cut.marks.contains("brack")
                && columns.iter().any(|it| it[0].text != "1" && (holds(it, 0) || holds(it, 1))) =>
            {
                true
            }
            0 | 1
                if width > 2
                    && self.slots.iter().any(is_width)
                    && !says_width
                    && self.free_names().len() < width =>
            {
                false
            }
            1 if self.free_names().len() >= width
                && !regex!("…|[A-Za-z][个列]").is_match(self.clause) =>
            {
                true
            }
            0 => {
                let is_counted = self.slots.iter().any(|it| {
                    it.is_variable
                        && it.names.iter().any(|name| self.clause.contains(&format!("{name}个整")))
                });
                let names_all = self.free_names().len() >= width
                    && !self.clause.contains(['…', '['])
                    || regex!("分别(表示|代表|为)|行数").is_match(self.clause);
                !is_counted
                    && (says_width
                        || names_all && (self.lines.is_empty() || !is_list)
                        || !is_list && width < 4 && !cut.marks.contains("brack"))
            }
            1 => {
                says_width
                    || !(regex!("矩阵|二维|列|[A-Za-z]个").is_match(self.clause)
                        || self.clause.contains("数组") && width > 3)
                        && (width < 4 || self.free_names().len() >= width)
            }
            _ => width < 4 && !regex!("矩阵").is_match(self.clause),
        };
        (is_mixed || is_tuple).then_some(columns)
    }

    /// `None` if the cells are single numbers or strings.
    fn cut(&mut self, cells: &[Cell<'a>], depth: usize) -> Option<Cut<'a>> {
        let whole = format!("{}{}", self.input, self.story);
        let says_cut = regex!("分[隔割开]|隔开|间隔|区分|拼接|数组|列表|序列|两个|三个")
            .is_match(if depth == 0 { self.clause } else { &whole });
        let all = |test: &dyn Fn(&str) -> bool| cells.iter().all(|it| test(it.text));
        let is_numeric =
            all(&|text| regex!(r"^[-\d ,;.\[\]{}()]*\d[-\d ,;.\[\]{}()]*$|^\[\]$").is_match(text));
        let is_prose = regex!("句子|文本|语句|表达式|一段").is_match(self.clause)
            || !says_cut && self.clause.contains("字符串") && depth == 0;
        if depth > MAX_DEPTH || all(&is_number) || !is_numeric && is_prose || cells.is_empty() {
            return None;
        }
        let is_literal = is_numeric
            || all(&|text| {
                text.contains([',', '"']) && !text.contains(' ') || text.contains("\", ")
            });
        let brackets = ["[]", "()", "{}"]
            .into_iter()
            .find(|it| is_literal && all(&|text| inside(text, it).is_some()));
        let inner = |cell: &Cell<'a>| Cell {
            text: &cell.text
                [brackets.and_then(|it| inside(cell.text, it)).unwrap_or(0..cell.text.len())],
            ..*cell
        };
        let cells: Vec<_> = cells.iter().map(inner).collect();
        let is_spaced = cells.iter().any(|it| it.text.contains(", "));
        // A task that asks whether the text is well formed must get it whole.
        let may_be_broken = regex!("非法|[不否]合法|无效|异常|错误").is_match(&whole);
        let cuts =
            SEPARATORS.chars().filter(|&mark| mark != ' ' || !is_spaced).filter_map(|mark| {
                let rows: Vec<_> = cells.iter().map(|&it| split(it, mark)).collect();
                let widths = || rows.iter().map(Vec::len);
                let parts = || rows.iter().flatten().map(|it| it.text);
                let is_plain = parts().all(|it| regex!(r"^[\d.]+$").is_match(it))
                    && !cells.iter().any(|it| it.text.starts_with(mark) || it.text.contains(" -"));
                let is_regular = widths().min() == widths().max()
                    && !may_be_broken
                    && (is_plain && !parts().any(|it| regex!(r"^0\d").is_match(it))
                        || depth > 0 && mark != '-' && mark != '.' && cells.len() > 2);
                (widths().any(|it| it > 1) && (" ,;".contains(mark) || is_regular))
                    .then_some((mark, rows))
            });
        // In `8 15,20 26` the comma is the outer mark, as it leaves parts that are alike.
        let differs = |(_, rows): &(char, Vec<Vec<Cell>>)| {
            let marks = |it: &Cell| it.text.matches([' ', ',']).count();
            rows.iter().flatten().map(marks).min() != rows.iter().flatten().map(marks).max()
        };
        let cuts: Vec<_> = cuts.collect();
        let alike = cuts
            .iter()
            .position(|it| it.0 == ';' || " ,".contains(it.0) && !differs(it))
            .unwrap_or(0);
        let singles = || brackets.map(|_| (',', cells.iter().map(|&it| split(it, ',')).collect()));
        let (mark, rows) = cuts.into_iter().nth(alike).or_else(singles)?;
        let joined = match mark {
            ' ' if brackets.is_none() && depth < 2 => String::new(),
            ',' if is_spaced => " joined \", \"".into(),
            ',' if brackets.is_some() => String::new(),
            _ => format!(" joined \"{mark}\""),
        };
        let brackets = brackets.map(|it| format!(" bracketed \"{it}\"").replace(" \"[]\"", ""));
        let marks = brackets.unwrap_or_default() + &joined;
        self.has_exam_form |= !marks.is_empty();
        Some(Cut { rows, marks })
    }

    /// The alphabet is what the samples have, widened only to the letters or digits that are stated.
    fn text(&mut self, cells: &[Cell<'a>], label: &str, names: Vec<String>) -> String {
        let is_quoted = cells.iter().all(|it| regex!(r#"^"[^" ]+"$"#).is_match(it.text));
        let texts =
            || cells.iter().map(|it| if is_quoted { it.text.trim_matches('"') } else { it.text });
        let said = format!("{}{}{}", self.input, self.constraints, self.story);
        let mut seen: Vec<_> = texts().flat_map(str::chars).collect();
        seen.sort_by_key(|&it| (it == '-', it));
        seen.dedup();
        let (has_letters, has_digits) =
            (seen.iter().any(char::is_ascii_alphabetic), seen.iter().any(char::is_ascii_digit));
        let has_blanks = seen.contains(&' ');
        let is_free = self.clause.contains("句子")
            || seen.iter().all(|it| {
                it.is_ascii_alphanumeric()
                    || *it == ' ' && regex!("空格组成|[及和、]空格").is_match(&said)
            }) && (!has_letters
                || !has_digits
                || regex!("字母.{0,3}数字|数字.{0,7}字母|Z0-9|9a-z").is_match(&said))
                && !regex!("格式|形如|编码|压缩|表达式|地址|进制").is_match(&said)
                && (has_letters || seen.len() < 3);
        if !is_free {
            self.doubts.push(format!("`{label}` may have a format of its own"));
        }
        let is_listed = regex!("只(有|能?包[含括]|由)[A-Za-z]、").is_match(&said);
        let mut alphabet = String::new();
        for (span, class, is_stated) in [
            ("a-z", 'a'..='z', regex!("小写|字母|a.z|单词|句子").is_match(&said)),
            ("A-Z", 'A'..='Z', regex!("大小?写|A.Z").is_match(&said)),
            ("0-9", '0'..='9', has_letters),
        ] {
            if is_stated && !is_listed && seen.iter().any(|it| class.contains(it)) {
                alphabet += span;
                seen.retain(|it| !class.contains(it));
            }
        }
        alphabet.extend(seen.iter().filter(|it| !"\"\\§".contains(**it)));
        if texts().any(|it| it.contains(['"', '\\'])) {
            alphabet.insert_str(0, "!-~");
        }
        let size = |(cell, text): (&Cell, &str)| (cell.sample, text.chars().count());
        let sizes: Vec<_> = cells.iter().zip(texts()).map(size).collect();
        let quoted = if is_quoted { "quoted " } else { "" };
        if sizes.iter().all(|it| it.1 == 1)
            && (sizes.len() > 3 || regex!("[单一]个(字符|字母)[^串]").is_match(self.clause))
        {
            return format!("{quoted}char(\"{alphabet}\")");
        }
        let may_be_counted = regex!("长|[A-Za-z][个列]|矩阵|地图").is_match(self.clause);
        let count = may_be_counted.then(|| self.count_for(&sizes)).flatten();
        let length = count.unwrap_or_else(|| {
            let seen = sizes.iter().map(|it| it.1 as i128).collect();
            let slot = Slot { names, ..self.slot(Role::Length, format!("len({label})"), seen) };
            slots::add(&mut self.slots, slot)
        });
        self.has_exam_form |= has_blanks;
        match has_blanks || self.clause.contains("句子") && !label.contains('[') {
            true => format!("trimmed line(\"{alphabet}\", {length})"),
            false => format!("{quoted}string(\"{alphabet}\", {length})"),
        }
    }
}
