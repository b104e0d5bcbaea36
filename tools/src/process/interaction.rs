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

/// One program, and what it says.
struct Side {
    program: Option<Supervised>,
    run: Option<Run>,
    speech: Arc<Speech>,
}

#[derive(Default)]
struct Speech {
    bytes: AtomicU64,
    closed: AtomicBool,
}

pub fn interact(
    supervisor: &mut Supervisor,
    solution_task: &Task,
    interactor_task: &Task,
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
            referee(supervisor, &mut solution, &mut interactor, line_to_interactor)?,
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
) -> io::Result<bool> {
    let mut line = Some(line);
    let mut interactor_first = false;
    let mut solution_left = None;
    // While the solution runs, time spent waiting is held against the solution alone.
    let mut interactor_wall = interactor
        .program
        .as_mut()
        .map(|program| std::mem::replace(&mut program.limits.wall, Duration::MAX));
    while solution.run.is_none() || interactor.run.is_none() {
        let sides = [&mut solution.program, &mut interactor.program];
        supervisor.pause(&mut sides.into_iter().flatten().collect::<Vec<_>>())?;
        interactor.check(supervisor);
        solution.check(supervisor);
        interactor_first |= line.is_some() && interactor.has_left();

        // 0 and 42 accept, in one convention or the other. Anything else has settled the verdict.
        if let (Some(run), Some(program)) = (&interactor.run, &mut solution.program)
            && !matches!(run.ending, Ending::Exited(0 | 42))
        {
            program.limits.wall = program.limits.wall.min(run.wall + AFTER_REJECTION);
        }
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
                transcript.lock().unwrap().push(speaker, said);
                // If the listener has left, the speaker may talk on unheard.
                let _ = to.write_all(said);
            }
            speech.closed.store(true, SeqCst);
            drop(to);
        })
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
