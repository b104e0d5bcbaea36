//! Runs a solution and an interactor, passing on what each says to the other.
//!
//! Standing between them gives a transcript, spares each a broken pipe when the other has left,
//! and settles who left first: the interactor learns that the solution has gone only when we
//! close its input. After a crash we wait until it has dealt with all that was said before.

use std::fs::File;
use std::io::{self, Read, Write};
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::SeqCst};
use std::sync::{Arc, Mutex};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use super::capture::Transcript;
use super::platform::{Streams, pipe};
use super::supervise::{Supervised, Supervisor, true_ending};
use super::wire::Task;
use super::{Ending, Interaction, Run, Speaker};

/// An interactor that has been idle for this long is taken to be waiting for input.
const IDLE: Duration = Duration::from_millis(250);
/// How long a rejected solution has to end by itself, and to say why.
const AFTER_REJECTION: Duration = Duration::from_millis(250);
/// The least time an interactor has to conclude once the solution is over.
const TO_CONCLUDE: Duration = Duration::from_secs(2);

/// What passing one message on may cost. It is not held against the solution's wall limit.
const PER_MESSAGE: Duration = Duration::from_micros(200);

/// One program, and what it says.
struct Side {
    program: Option<Supervised>,
    run: Option<Run>,
    speech: Arc<Speech>,
}

#[derive(Default)]
struct Speech {
    bytes: AtomicU64,
    messages: AtomicU64,
    closed: AtomicBool,
}

pub(super) fn interact(
    supervisor: &mut Supervisor,
    solution_task: &Task,
    interactor_task: &Task,
    accepting_status: i32,
) -> io::Result<Interaction> {
    let (mut solution, mut interactor) = (Side::new(), Side::new());
    let transcript = Arc::default();
    let conversation = (|| {
        let (from_interactor, to_interactor) = interactor.start(supervisor, interactor_task)?;
        let (from_solution, to_solution) = solution.start(supervisor, solution_task)?;
        let line_to_interactor = to_interactor.try_clone()?;
        let relays = [
            solution.relay(Speaker::Solution, from_solution, to_interactor, &transcript)?,
            interactor.relay(Speaker::Interactor, from_interactor, to_solution, &transcript)?,
        ];
        io::Result::Ok((
            referee(
                supervisor,
                &mut solution,
                &mut interactor,
                line_to_interactor,
                accepting_status,
            )?,
            relays,
        ))
    })();
    solution.finish(supervisor);
    interactor.finish(supervisor);
    let (interactor_ended_first, relays) = conversation?;
    for relay in relays {
        let _ = relay.join();
    }
    let transcript = std::mem::take(&mut *transcript.lock().unwrap());
    Ok(Interaction {
        solution: solution.into_run(solution_task),
        interactor: interactor.into_run(interactor_task),
        interactor_ended_first,
        transcript: transcript.turns.into(),
        turns_omitted: transcript.omitted,
    })
}

/// Waits until both are over, and says whether the interactor ended first. The interactor sees
/// the end of its input only once `line` is dropped.
fn referee(
    supervisor: &mut Supervisor,
    solution: &mut Side,
    interactor: &mut Side,
    line: File,
    accepting_status: i32,
) -> io::Result<bool> {
    let mut line = Some(line);
    let mut interactor_first = false;
    let mut solution_left = None;
    // While the solution runs, time in which both wait is held against the solution alone.
    let [solution_wall, mut interactor_wall] = [&mut solution.program, &mut interactor.program]
        .map(|side| Some(std::mem::replace(&mut side.as_mut()?.limits.wall, Duration::MAX)));
    while solution.run.is_none() || interactor.run.is_none() {
        let sides = [&mut solution.program, &mut interactor.program];
        supervisor.pause(&mut sides.into_iter().flatten().collect::<Vec<_>>())?;
        interactor.check(supervisor);
        if let (Some(program), Some(wall)) = (&mut solution.program, solution_wall) {
            program.limits.wall =
                interactor.patience(wall, solution.speech.messages.load(SeqCst), accepting_status);
        }
        solution.check(supervisor);
        // One that has only closed its output may still be listening.
        interactor_first |= line.is_some() && interactor.run.is_some();

        let Some(program) = &mut interactor.program else { continue };
        if solution.has_left() {
            let left = *solution_left.get_or_insert_with(Instant::now);
            let ending = solution.run.as_ref().map(|run| &run.ending);
            if matches!(ending, Some(Ending::Exited(0) | Ending::Stopped(_)))
                || left.max(program.last_busy).elapsed() > IDLE
            {
                line = None;
            }
        }
        if solution.run.is_some()
            && let Some(wall) = interactor_wall.take()
        {
            program.limits.wall = wall.max(program.started.elapsed() + TO_CONCLUDE);
        }
    }
    Ok(interactor_first)
}

impl Side {
    fn new() -> Side {
        Side { program: None, run: None, speech: Arc::default() }
    }

    /// Gives our ends of the program's stdout and stdin.
    fn start(&mut self, supervisor: &mut Supervisor, task: &Task) -> io::Result<(File, File)> {
        let ((stdin, to_program), (from_program, stdout)) = (pipe()?, pipe()?);
        let streams = Streams { stdin: &stdin, stdout: &stdout, traced: false };
        self.program = Some(supervisor.start(task, Some(streams))?);
        Ok((from_program, to_program))
    }

    fn relay(
        &self,
        speaker: Speaker,
        mut from: File,
        mut to: File,
        transcript: &Arc<Mutex<Transcript>>,
    ) -> io::Result<JoinHandle<()>> {
        let (speech, transcript) = (self.speech.clone(), transcript.clone());
        thread::Builder::new().spawn(move || {
            let mut buffer = [0; 32 * 1024];
            loop {
                let said = match from.read(&mut buffer) {
                    Ok(length @ 1..) => &buffer[..length],
                    Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
                    _ => break,
                };
                speech.bytes.fetch_add(said.len() as u64, SeqCst);
                speech.messages.fetch_add(1, SeqCst);
                transcript.lock().unwrap().push(speaker, said);
                // If the listener has left, the speaker may talk on unheard.
                let _ = to.write_all(said);
            }
            speech.closed.store(true, SeqCst);
            drop(to);
        })
    }

    /// The wall limit of a solution that talks to this interactor, and has sent `messages`.
    fn patience(&self, wall: Duration, messages: u64, accepting_status: i32) -> Duration {
        let thinking = match (&self.run, &self.program) {
            (Some(run), _) if run.ending != Ending::Exited(accepting_status) => {
                return run.wall + AFTER_REJECTION;
            }
            (Some(run), _) => run.wall,
            (None, program) => program.as_ref().map_or(Duration::ZERO, Supervised::working_time),
        };
        let relayed = messages + self.speech.messages.load(SeqCst);
        wall.saturating_add(thinking + PER_MESSAGE * u32::try_from(relayed).unwrap_or(u32::MAX))
    }

    fn has_left(&self) -> bool {
        self.run.is_some() || self.speech.closed.load(SeqCst)
    }

    fn check(&mut self, supervisor: &mut Supervisor) {
        if let Some(program) = &mut self.program
            && supervisor.is_over(program, || self.speech.bytes.load(SeqCst))
        {
            self.finish(supervisor);
        }
    }

    fn finish(&mut self, supervisor: &mut Supervisor) {
        if let Some(program) = self.program.take() {
            self.run = Some(supervisor.finish(program, || self.speech.bytes.load(SeqCst)));
        }
    }

    /// The relay may have counted more output since the program ended.
    fn into_run(self, (_, limits): &Task) -> Run {
        let mut run = self.run.expect("the referee waits for both sides");
        run.output = self.speech.bytes.load(SeqCst);
        run.ending = true_ending(&run, limits);
        run
    }
}
