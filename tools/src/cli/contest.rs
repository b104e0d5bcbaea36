//! The `contest` command.

use std::io::{self, IsTerminal};
use std::path::PathBuf;
use std::thread;
use std::time::Duration;

use anyhow::{Result, bail};
use clap::value_parser;
use clap_complete::ArgValueCandidates;

use super::shared::{self, Jobs};
use crate::contest::{self, Contest, Draw, History, Leads, Plan, Problem, Rivals, Rules};
use crate::report::contest::{page, review, status};
use crate::report::{self, Bar};
use check::Session;
use check::judge::{self, Pool};
use puzzle::verdict::Status;
use puzzle::{Difficulty, Workspace};
use runner::process::Cancel;
use support::diagnostic::Diagnostic;
use support::files;
use support::progress::{Progress, Silent};

/// Practise against the clock, under a real contest's rules
#[derive(clap::Args)]
#[command(after_help = "Example:\n  spar contest start --minutes 90\n  spar check A\n  \
                        spar contest submit A\n  spar contest end\n  spar contest report")]
pub(super) struct Args {
    #[command(subcommand)]
    command: Command,
}

#[derive(clap::Subcommand)]
enum Command {
    Start(Start),
    /// Judge an attempt's bundle on the hidden tests
    #[command(after_help = "Example:\n  spar contest submit A")]
    Submit {
        /// The problem [default: the attempt whose folder you are in]
        letter: Option<String>,
        #[command(flatten)]
        jobs: Jobs,
    },
    /// Show the time left, each problem, and the score
    #[command(after_help = "Example:\n  spar contest status --watch")]
    Status {
        /// Stay on screen until the end
        #[arg(short, long, conflicts_with = "json")]
        watch: bool,
        /// Put one JSON object on stdout
        #[arg(long)]
        json: bool,
    },
    /// Stop the clock, and reveal the failing tests and the solutions
    #[command(after_help = "Example:\n  spar contest end --keep A,C")]
    End {
        /// Make these attempts their puzzles' solutions. The old ones stay beside them
        #[arg(long, value_name = "LETTER", value_delimiter = ',', num_args = 1..)]
        keep: Vec<String>,
    },
    /// List the problems that are still unsolved, over all contests
    #[command(after_help = "Example:\n  spar contest upsolve")]
    Upsolve {
        /// Put one JSON object on stdout
        #[arg(long)]
        json: bool,
    },
    /// Write a contest, and your progress over all of them, as one HTML page
    #[command(after_help = "Example:\n  spar contest report -o today.html")]
    Report {
        /// The contest [default: the latest]
        number: Option<u32>,
        /// Where to write it [default: report.html in the contest's folder]
        #[arg(short, long, value_name = "FILE")]
        output: Option<PathBuf>,
    },
}

/// Start the clock on a set, on puzzles that you name, or on random ones
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  spar contest start nanjing --standings boards/nanjing\n  \
                        spar contest start --rules ioi --minutes 90 mush card-deal\n  \
                        spar contest start --count 4 --tag dp --unpractised")]
struct Start {
    /// A set, or puzzles to be lettered in this order [default: random puzzles]
    #[arg(value_name = "NAME", add = sets_and_puzzles())]
    #[arg(conflicts_with_all = ["count", "tag", "difficulty", "unpractised"])]
    names: Vec<String>,
    /// How it is scored [default: as the set says, or acm]
    #[arg(long, ignore_case = true)]
    rules: Option<Rules>,
    /// How long it lasts [default: as the set or the standings say, or 120]
    #[arg(long, value_name = "M", value_parser = value_parser!(u32).range(1..=100_000))]
    minutes: Option<u32>,
    /// Replay a real scoreboard beside you: a CLICS feed or scoreboard, or XCPCIO's files
    #[arg(long, value_name = "FILE")]
    standings: Option<PathBuf>,
    /// Each problem's points, or one number for all; not for acm [default: its subtasks', or 100]
    #[arg(long, value_name = "P,P,..", value_delimiter = ',')]
    #[arg(value_parser = value_parser!(u32).range(1..=1_000_000))]
    points: Vec<u32>,
    /// Minutes for each rejected submission [default: 20 for acm, 5 for atcoder]
    #[arg(long, value_name = "M", value_parser = value_parser!(u32).range(..=100_000))]
    penalty: Option<u32>,
    /// How many puzzles [default: 3]
    #[arg(long, value_name = "N", help_heading = "Draw")]
    #[arg(value_parser = value_parser!(u8).range(1..=26))]
    count: Option<u8>,
    /// Only puzzles with one of these tags
    #[arg(long, value_delimiter = ',', help_heading = "Draw")]
    tag: Vec<String>,
    /// Only puzzles of these levels
    #[arg(long, value_name = "LEVEL", value_delimiter = ',', help_heading = "Draw")]
    #[arg(ignore_case = true)]
    difficulty: Vec<Difficulty>,
    /// Pick the puzzles that you played longest ago, not random ones
    #[arg(long, alias = "unpracticed", help_heading = "Draw")]
    unpractised: bool,
}

fn sets_and_puzzles() -> ArgValueCandidates {
    ArgValueCandidates::new(|| {
        let names = Workspace::find().and_then(|it| Ok([it.set_names()?, it.names()?].concat()));
        shared::completions(names.unwrap_or_default())
    })
}

pub(super) fn run(args: Args) -> Result<Status> {
    let workspace = shared::workspace()?;
    match args.command {
        Command::Start(args) => start(&workspace, args)?,
        Command::Submit { letter, jobs } => return submit(&workspace, letter, jobs),
        Command::Status { watch, json } => show_status(&workspace, watch, json)?,
        Command::End { keep } => end(&workspace, &keep)?,
        Command::Upsolve { json } => upsolve(&workspace, json)?,
        Command::Report { number, output } => write_report(&workspace, number, output)?,
    }
    Ok(Status::Passed)
}

/// Silent, since a bar would tell how many tests there are and where judging stops.
fn session(workspace: &Workspace, jobs: usize) -> Session<'static> {
    Session::new(workspace, Pool::new(jobs, Cancel::default()), &Silent)
}

fn open(workspace: &Workspace, number: Option<u32>) -> Result<Contest> {
    let contest = Contest::open(workspace, number)?;
    contest.warnings.iter().for_each(report::warning);
    Ok(contest)
}

fn rivals(contest: &Contest) -> Result<Rivals> {
    let rivals = contest.rivals()?;
    rivals.warning.iter().for_each(report::warning);
    Ok(rivals)
}

fn history(workspace: &Workspace) -> Result<History> {
    let history = History::read(workspace)?;
    history.warnings.iter().for_each(report::warning);
    Ok(history)
}

/// For what only adds to a result that is safe already.
fn or_warn<T: Default>(result: Result<T>) -> T {
    result.inspect_err(|error| report::warning(&Diagnostic::from(error))).unwrap_or_default()
}

fn leads(session: &Session, contest: &Contest) -> Vec<Leads> {
    Bar.begin("looking for solutions", None);
    contest.header.problems.iter().map(|it| or_warn(contest.leads(session, it))).collect()
}

fn start(workspace: &Workspace, args: Start) -> Result<()> {
    let Start { names, rules, minutes, points, penalty, standings, unpractised, .. } = args;
    let (count, tags, difficulties) = (args.count.map(usize::from), args.tag, args.difficulty);
    let draw = Draw { count, tags, difficulties, unpractised };
    let plan = Plan { names, draw, rules, minutes, points, penalty, standings };
    Bar.begin("setting up", None);
    let session =
        Session::new(workspace, Pool::new(judge::default_jobs(), Cancel::default()), &Bar);
    report::contest::started(&contest::start(&session, &plan)?);
    Ok(())
}

fn submit(workspace: &Workspace, letter: Option<String>, jobs: Jobs) -> Result<Status> {
    let contest = open(workspace, None)?;
    let Some(typed) = letter.or(shared::current_puzzle(workspace)) else {
        bail!(Diagnostic::new("no problem is named").help("run `spar contest submit LETTER`"));
    };
    let problem = contest.problem(&typed)?;
    Bar.begin(&format!("judging {}", problem.letter), None);
    let session = session(workspace, jobs.count());
    let judged = contest::judge(&session, &contest, problem)?;
    let explanation = judged.trouble.as_ref().map(report::contest::trouble);
    let submission = judged.record(&contest, explanation.unwrap_or_default())?;
    let contest = contest.reread()?;
    report::contest::submitted(
        &contest,
        or_warn(contest.standings()).as_ref(),
        problem,
        &submission,
    );
    if submission.upsolving {
        reveal(&session, &contest, problem, &submission);
    }
    Ok(contest.told(&submission).status())
}

fn reveal(
    session: &Session,
    contest: &Contest,
    problem: &Problem,
    submission: &contest::Submission,
) {
    let rerun = or_warn(contest.hand_over_failing_test(submission));
    report::contest::failing_test(contest, submission, rerun.as_deref());
    if let Some(test) = rerun {
        Bar.begin(&format!("shrinking {}'s test", problem.letter), None);
        if let Some((finding, criteria)) = or_warn(contest.shrink(session, submission, &test)) {
            review::shrunk(problem, &finding, &criteria);
        }
    }
}

fn upsolve(workspace: &Workspace, json: bool) -> Result<()> {
    let history = history(workspace)?;
    let unsolved = history.unsolved();
    review::upsolve(&unsolved);
    if json {
        report::json(&review::upsolve_json(&unsolved))?;
    }
    Ok(())
}

fn show_status(workspace: &Workspace, watch: bool, json: bool) -> Result<()> {
    let mut contest = open(workspace, None)?;
    let rivals = rivals(&contest)?;
    if watch {
        let mut screen = status::Screen::default();
        while !contest.is_over() && !report::is_closed() {
            screen.show(&contest, &rivals);
            thread::sleep(Duration::from_millis(250));
            contest = contest.reread()?;
        }
    }
    status::show(&contest, &rivals);
    if json {
        report::json(&status::json(&contest, &rivals))?;
    }
    Ok(())
}

fn end(workspace: &Workspace, keep: &[String]) -> Result<()> {
    let running = open(workspace, None)?;
    let mut keep: Vec<_> = keep.iter().map(|it| running.problem(it)).collect::<Result<_>>()?;
    let contest = running.end()?;
    let rivals = rivals(&contest)?;
    status::show(&contest, &rivals);
    let session = session(workspace, judge::default_jobs());
    if keep.is_empty() || !running.is_ended() {
        for submission in contest.last_failures() {
            report::contest::heading(&contest, submission);
            reveal(
                &session,
                &contest,
                contest.problem(&submission.letter.to_string())?,
                submission,
            );
        }
        review::leads(&contest, &leads(&session, &contest));
    }
    if keep.is_empty() {
        keep = contest.worth_keeping();
        if io::stdin().is_terminal() {
            keep.retain(|problem| agrees(&report::contest::question(problem)));
        } else {
            report::contest::offer(&std::mem::take(&mut keep));
        }
    }
    for problem in keep {
        report::contest::kept(problem, &contest.keep(&session, problem)?);
    }
    report::contest::next_steps(&contest, rivals.standings.as_ref());
    Ok(())
}

fn agrees(question: &str) -> bool {
    report::contest::ask(question);
    let mut answer = String::new();
    let _ = io::stdin().read_line(&mut answer);
    ["y", "yes"].iter().any(|yes| answer.trim().eq_ignore_ascii_case(yes))
}

fn write_report(workspace: &Workspace, number: Option<u32>, output: Option<PathBuf>) -> Result<()> {
    let contest = open(workspace, number)?;
    let path = output.unwrap_or_else(|| contest.folder.join("report.html"));
    let is_ours = |bytes: Vec<u8>| bytes.is_empty() || bytes.starts_with(page::OPENING.as_bytes());
    if path.exists() && !files::read(&path, u64::from(u32::MAX)).is_ok_and(is_ours) {
        let taken = format!("{} already exists, and is not a contest report", path.display());
        bail!(Diagnostic::new(taken).help("give another file with `-o`"));
    }
    let leads = leads(&session(workspace, judge::default_jobs()), &contest);
    files::write(&path, page::render(&contest, &rivals(&contest)?, &leads, &history(workspace)?))?;
    report::contest::wrote(&path);
    Ok(())
}
