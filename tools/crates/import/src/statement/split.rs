//! Finds where each problem starts, in a text that holds several.

use super::heading::{Heading, HeadingKind};
use super::outline::Outline;
use super::{limits, title};

/// How many lines below its title a problem's time limit can stand.
const HEADER_LINES: usize = 5;

/// The text of each problem. A text with one problem, or with no clear borders, stays whole.
pub(crate) fn problems(text: &str) -> Vec<String> {
    let text = super::clean(text);
    let lines: Vec<_> = text.lines().collect();
    let outline = Outline::new(lines.clone());
    let mut is_fenced = vec![false; lines.len()];
    outline.fences.iter().for_each(|fence| is_fenced[fence.clone()].fill(true));
    let wording = (0..lines.len()).filter(|&at| !is_fenced[at] && !lines[at].trim().is_empty());
    let wording: Vec<_> = wording.map(|at| (at, lines[at].trim())).collect();
    let mut starts = by_letters(&wording);
    if starts.len() < 2 {
        starts = by_layout(&wording).unwrap_or_default();
    }
    // The first problem keeps what stands above it.
    let starts: Vec<_> =
        [0].into_iter().chain(starts.into_iter().skip(1)).chain([lines.len()]).collect();
    starts.windows(2).map(|two| lines[two[0]..two[1]].join("\n")).collect()
}

fn is_limit(line: &str) -> bool {
    line.len() < 200 && limits::TIME.is_on(line)
}

/// A round's page has `B. Title` or `B - Title` right above each time limit.
fn by_letters(lines: &[(usize, &str)]) -> Vec<usize> {
    let limits = (0..lines.len()).filter(|&at| is_limit(lines[at].1));
    let mut titles: Vec<_> = limits
        .filter_map(|limit| {
            let mut above =
                lines[..limit].iter().rev().take(HEADER_LINES).take_while(|it| !is_limit(it.1));
            above.find_map(|&(at, line)| {
                let label = title::split(line).number?;
                (label.len() <= 2 && label.starts_with(char::is_uppercase)).then_some((at, label))
            })
        })
        .collect();
    // A page may have one problem in two languages.
    titles.dedup_by(|next, last| next.1 == last.1);
    titles.into_iter().map(|(at, _)| at).collect()
}

/// The heading that opens the first problem comes again after its samples. Each title then stands
/// as far above its limit, or above that heading, as the first one does.
fn by_layout(lines: &[(usize, &str)]) -> Option<Vec<usize>> {
    let headings: Vec<_> = lines.iter().map(|(_, line)| Heading::parse(line)).collect();
    let is = |at: usize, test: fn(&Heading) -> bool| headings[at].as_ref().is_some_and(test);
    let first =
        (0..lines.len()).find(|&at| is(at, |it| it.opens_statement() || it.is_input_format()))?;
    let opens = |at: usize| {
        let words = |at: usize| lines[at].1.split([':', '：']).next();
        headings[at].is_some() && words(at) == words(first)
    };
    // Each problem's opening, and the last output heading before it.
    let (mut openings, mut last_output, mut has_sample) = (vec![(first, 0)], None, false);
    for at in first + 1..lines.len() {
        has_sample |= is(at, |it| it.style.says_sample || it.style.has_button);
        if has_sample && is(at, |it| it.kind == HeadingKind::Output) {
            last_output = Some(at);
        } else if opens(at)
            && let Some(output) = last_output.take()
        {
            openings.push((at, output + 1));
            has_sample = false;
        }
    }
    openings.truncate(openings.len() - usize::from(last_output.is_none()));
    (openings.len() > 1).then_some(())?;

    let limit =
        |&(opening, from): &(usize, usize)| (from..opening).find(|&at| is_limit(lines[at].1));
    let has_limits = openings.iter().all(|it| limit(it).is_some());
    (has_limits || is(first, |it| it.opens_statement())).then_some(())?;
    let anchor = |it: &(usize, usize)| limit(it).filter(|_| has_limits).unwrap_or(it.0);
    let head: Vec<_> = lines[..=first].iter().map(|&(_, line)| line).collect();
    let title = title::find(&head).text;
    let above =
        head[..anchor(&openings[0])].iter().rev().position(|line| title::split(line).text == title);
    let distance = above.map_or(0, |lines| lines + 1);
    let start = |it: &(usize, usize)| {
        anchor(it).checked_sub(distance).filter(|&at| at >= it.1).map(|at| lines[at].0)
    };
    openings.iter().map(start).collect()
}
