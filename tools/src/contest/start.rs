//! Starts a contest. All that can be refused is refused before anything is moved or written.

use std::path::PathBuf;

use anyhow::{Context, Result, bail};

use super::attempt::{self, Blank};
use super::standings::{self, Standings};
use super::{Contest, Draw, Header, History, Problem, RECORD, Rules, clock, draw, hidden, record};
use check::Session;
use puzzle::Letter;
use puzzle::set::{MAX_POINTS, Set};
use puzzle::{Puzzle, Workspace};
use support::diagnostic::Diagnostic;
use support::{files, text};

const DEFAULT_MINUTES: u32 = 120;

/// What the user asked for. What is left open comes from the set, and then from the standings.
pub(crate) struct Plan {
    /// Puzzles, or one set. With none, the puzzles are drawn.
    pub names: Vec<String>,
    pub draw: Draw,
    pub rules: Option<Rules>,
    pub minutes: Option<u32>,
    /// None, one for all, or one for each.
    pub points: Vec<u32>,
    pub penalty: Option<u32>,
    pub standings: Option<PathBuf>,
}

pub(crate) struct Started {
    pub contest: Contest,
    pub standings: Option<Standings>,
    pub warnings: Vec<Diagnostic>,
    /// Where the earlier attempts went.
    pub put_away: Option<PathBuf>,
}

pub(crate) fn start(session: &Session, plan: &Plan) -> Result<Started> {
    let workspace = &session.workspace;
    // A bad setting of the clock must not be found only after the attempts have moved.
    clock::now()?;
    let set = draw::set(workspace, &plan.names)?.unwrap_or_default();
    let _alone = super::lock(workspace)?;
    let previous = previous(workspace)?;
    let mut warnings = Vec::new();
    let puzzles = plan.puzzles(workspace, &set, &mut warnings)?;
    let by_standings = plan.standings.as_ref().map(|_| Rules::Acm);
    // A written exam scores the share of tests passed.
    let usual = if puzzles.iter().all(|(_, it)| it.config.exam) { Rules::Ioi } else { Rules::Acm };
    let rules = plan.rules.or(by_standings).or(set.rules).unwrap_or(usual);
    plan.fits(rules)?;
    let points = plan.points(rules, &set, &puzzles)?;
    let standings = plan.standings.as_ref().map(|path| standings::read(path, &mut warnings));
    let mut standings = standings.transpose()?;
    for (_, puzzle) in &puzzles {
        if let Some(error) = session.follow_script(puzzle)?.into_iter().next() {
            bail!(error);
        }
    }
    session.progress.begin("setting up", None);
    let problems = problems(session, &puzzles, points)?;
    let blanks = puzzles.iter().map(|(_, puzzle)| Blank::of(session, puzzle));
    let blanks = blanks.collect::<Result<Vec<_>>>()?;
    if let Some(standings) = &mut standings {
        warnings.extend(standings.fit(&problems)?);
    }

    let contests = super::folder(workspace);
    let archive = previous.map_or_else(|| contests.join("earlier"), |contest| contest.folder);
    let put_away = attempt::put_away(workspace, &archive)?.then_some(archive);
    for (problem, blank) in problems.iter().zip(blanks) {
        blank.write(workspace, &problem.attempt())?;
    }
    workspace.sync_targets()?;

    let taken = files::names_in(&contests)?.into_iter().filter_map(|name| name.parse::<u32>().ok());
    let number = taken.max().unwrap_or(0).saturating_add(1);
    let (folder, real) = (contests.join(number.to_string()), standings.as_ref());
    real.map_or(Ok(()), |standings| standings.store(&folder))?;
    let stated_penalty = set.penalty.or(real.and_then(|it| it.penalty_minutes));
    let penalty = plan.penalty.or(stated_penalty.filter(|_| !rules.is_partial()));
    // The record comes last: the clock starts only when all is ready.
    let header = Header {
        version: record::VERSION,
        started: clock::now()?,
        minutes: plan.minutes(&set, real, &mut warnings),
        rules,
        penalty_minutes: penalty.unwrap_or(rules.default_penalty()),
        problems,
        title: set.title.or(real.and_then(|it| it.title.clone())),
        has_standings: real.is_some(),
    };
    record::create(&folder.join(RECORD), &header)?;
    Ok(Started { contest: Contest::open(workspace, Some(number))?, standings, warnings, put_away })
}

fn problems(
    session: &Session,
    puzzles: &[(Letter, Puzzle)],
    points: Vec<u32>,
) -> Result<Vec<Problem>> {
    let problem = |((letter, puzzle), points): (&(Letter, Puzzle), u32)| {
        Ok(Problem {
            letter: *letter,
            name: puzzle.name.clone(),
            title: puzzle.config.title.clone(),
            tags: puzzle.config.tags.clone(),
            points,
            only_samples: hidden::has_only_samples(session, puzzle)?,
        })
    };
    puzzles.iter().zip(points).map(problem).collect()
}

fn previous(workspace: &Workspace) -> Result<Option<Contest>> {
    if super::numbers(workspace)?.is_empty() {
        return Ok(None);
    }
    let contest = Contest::open(workspace, None)?;
    if !contest.is_over() {
        let left = text::count(contest.seconds_left().div_ceil(60), "minute");
        let running = format!("contest {} is still running, with {left} left", contest.number);
        bail!(Diagnostic::new(running).help("`spar contest end` ends it"));
    }
    Ok(Some(contest))
}

impl Plan {
    fn fits(&self, rules: Rules) -> Result<(), Diagnostic> {
        let (lacking, help) = match rules {
            Rules::Acm if !self.points.is_empty() => ("points", "use `--rules atcoder`"),
            _ if rules != Rules::Acm && self.standings.is_some() => {
                ("standings", "use `--rules acm`")
            }
            _ if rules.is_partial() && self.penalty.is_some() => {
                ("penalty", "use `--rules acm` or `atcoder`")
            }
            _ => return Ok(()),
        };
        let message = format!("{} rules have no {lacking}", rules.name());
        Err(Diagnostic::new(message).help(format!("leave out `--{lacking}`, or {help}")))
    }

    fn minutes(&self, set: &Set, real: Option<&Standings>, warnings: &mut Vec<Diagnostic>) -> u32 {
        if let (None, Some(own), Some(theirs)) =
            (self.minutes, set.minutes, real.and_then(|it| it.minutes))
            && own != theirs
        {
            let clash = format!("the set lasts {own} minutes, but the standings {theirs}");
            let help = "the set's length is used; check that the standings are for this contest";
            warnings.push(Diagnostic::new(clash).help(help));
        }
        match (self.minutes.or(set.minutes).or(real.and_then(|it| it.minutes)), real) {
            (Some(stated), _) => stated,
            (None, None) => DEFAULT_MINUTES,
            (None, Some(standings)) => {
                let guess =
                    "the standings do not state the length, so it was taken from the last solve";
                warnings.push(Diagnostic::new(guess).help("`--minutes` sets it"));
                standings.minutes_used()
            }
        }
    }

    /// With their letters.
    fn puzzles(
        &self,
        workspace: &Workspace,
        set: &Set,
        warnings: &mut Vec<Diagnostic>,
    ) -> Result<Vec<(Letter, Puzzle)>> {
        let puzzles = match self.names[..] {
            _ if !set.problems.is_empty() => {
                let in_set = || format!("cannot start {}", workspace.set_path(&set.name).display());
                return draw::of_set(workspace, set, warnings).with_context(in_set);
            }
            [] => self.draw.puzzles(workspace, &History::read(workspace)?, warnings)?,
            _ => draw::named(workspace, &self.names)?,
        };
        Ok(Letter::all().zip(puzzles).collect())
    }

    fn points(
        &self,
        rules: Rules,
        set: &Set,
        puzzles: &[(Letter, Puzzle)],
    ) -> Result<Vec<u32>, Diagnostic> {
        let is_the_sets = self.points.is_empty() && rules != Rules::Acm;
        let by_default = |(_, puzzle): &(Letter, Puzzle)| {
            let total: f64 = puzzle.config.subtasks.iter().map(|subtask| subtask.points).sum();
            let is_scored = rules.is_partial() && total >= 1.0;
            if is_scored { (total.round() as u32).min(MAX_POINTS) } else { rules.default_points() }
        };
        let in_set =
            |(letter, _): &(Letter, Puzzle)| set.problems.iter().position(|it| it.0 == *letter);
        let (whose, stated, count) = match is_the_sets {
            true => ("the set's `points`", &set.points, set.problems.len()),
            false => ("`--points`", &self.points, puzzles.len()),
        };
        match stated[..] {
            [] => Ok(puzzles.iter().map(by_default).collect()),
            [all] => Ok(vec![all; puzzles.len()]),
            ref each if each.len() != count => Err(Diagnostic::new(format!(
                "{whose} has {} numbers for {}",
                each.len(),
                text::count(count, "problem")
            ))
            .help("give one for each problem, or one for all")),
            ref each if is_the_sets => {
                Ok(puzzles.iter().filter_map(in_set).map(|at| each[at]).collect())
            }
            ref each => Ok(each.to_vec()),
        }
    }
}
