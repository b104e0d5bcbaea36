//! A program that behaves or misbehaves to order, as a solution, a checker or an interactor.
//!
//! Each argument is a step, `verb` or `verb:detail`; a test's input may hold steps too (`obey`, or
//! no arguments at all). After `--` come the arguments that a checker or an interactor is given.

use std::fs::{self, File};
use std::hint::black_box;
use std::io::{self, Write};
use std::process::{self, Command, Stdio};
use std::time::Duration;
use std::{env, thread};

const MB: usize = 1 << 20;

fn main() {
    #[cfg(windows)]
    if env::var_os("SPAR_UNDER_WINE").is_some() {
        end_overflows_as_windows_does();
    }
    let arguments: Vec<String> = env::args().skip(1).collect();
    let mut parts = arguments.splitn(2, |argument| argument == "--");
    let (steps, given) = (parts.next().unwrap(), parts.next().unwrap_or_default());
    if steps.is_empty() {
        perform("obey", given);
    }
    steps.iter().for_each(|step| perform(step, given));
}

fn perform(step: &str, given: &[String]) {
    let (verb, detail) = step.split_once(':').unwrap_or((step, ""));
    let number = || detail.parse::<usize>().unwrap();
    let pair = || detail.split_once(',').unwrap();
    let myself = || {
        let mut command = Command::new(env::current_exe().unwrap());
        command.args(detail.split(','));
        command
    };
    match verb {
        "obey" => line().split_whitespace().for_each(|step| perform(step, given)),
        "say" => println!("{detail}"),
        "mutter" => print!("{detail}"),
        "warn" => eprintln!("{detail}"),
        "warn-file" => eprintln!("{}", fs::read_to_string(detail).unwrap()),
        "colour" => println!("\x1b[2J\x07cleared"),
        "warn-colour" => eprintln!("\x1b]0;title\x07"),
        "echo" => drop(io::copy(&mut io::stdin(), &mut io::stdout()).unwrap()),
        "hear" => drop(line()),
        "expect" if line().trim() == detail => {}
        "expect" => process::exit(1),
        "print-mb" => (0..number()).for_each(|_| io::stdout().write_all(&megabyte()).unwrap()),
        "warn-mb" => (0..number()).for_each(|_| io::stderr().write_all(&megabyte()).unwrap()),
        "exit" => process::exit(number() as i32),
        "panic" => panic!("on purpose"),
        "abort" => process::abort(),
        // SAFETY: none; this is meant to crash.
        "segfault" => unsafe { black_box(8 as *mut u8).write_volatile(1) },
        "sleep" => thread::sleep(Duration::from_millis(number() as u64)),
        "hang" => thread::sleep(Duration::from_secs(600)),
        "spin" => (0..u64::MAX).for_each(|count| _ = black_box(count)),
        "burn" => burn(Duration::from_millis(number() as u64)),
        "touch" => touch(number()),
        "reserve" => std::mem::forget(black_box(Vec::<u8>::with_capacity(number() * MB))),
        "recurse-mb" => _ = recurse(number() * MB / 4096),
        "big-array" => big_array(),
        "child" => _ = myself().status().unwrap(),
        "spawn" => drop(myself().spawn().unwrap()),
        "daemon" => drop(myself().stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap()),
        "detach" => detach(),
        "hold" => hold(detail),
        "await" => {
            while !fs::exists(detail).unwrap() {
                thread::sleep(Duration::from_millis(5));
            }
        }
        // The first run to come by does the rest of its steps; later ones stop here.
        "held" if detail.split(',').any(|mark| File::create_new(mark).is_ok()) => perform("hang", given),
        "held" => {}
        "once" if File::create_new(detail).is_ok() => {}
        "once" => process::exit(0),
        "own-peak" => {
            let status = fs::read_to_string("/proc/self/status").unwrap();
            let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:")).unwrap();
            fs::write(detail, peak.trim().trim_end_matches(" kB")).unwrap();
        }
        "variable" => println!("{}", env::var(detail).unwrap_or("unset".into())),
        #[cfg(windows)]
        "on-gbk-console" => console::run(detail, given),
        "show" => io::stdout().write_all(&fs::read(detail).unwrap()).unwrap(),
        "copy" => _ = fs::copy(pair().0, pair().1).unwrap(),
        "write" => fs::write(pair().0, pair().1).unwrap(),
        "fill-mb" => fs::write(pair().0, megabyte().repeat(pair().1.parse().unwrap())).unwrap(),
        "count-line" => println!("{}", line().len()),
        "close" => close_stdout(),
        "hear-into-tout" => fs::write(&given[1], line()).unwrap(),
        "same-bytes" => process::exit((fs::read(&given[1]).ok() != fs::read(&given[2]).ok()) as i32),
        "check" => check(detail, given),
        "host" => host(detail, given),
        "guess" => guess(),
        _ => panic!("no such step: {step}"),
    }
}

fn line() -> String {
    let mut line = String::new();
    io::stdin().read_line(&mut line).unwrap();
    line
}

fn close_stdout() {
    // SAFETY: nothing is printed afterwards.
    #[cfg(unix)]
    drop(unsafe { <File as std::os::fd::FromRawFd>::from_raw_fd(1) });
    #[cfg(windows)]
    {
        use std::os::windows::io::{AsRawHandle, FromRawHandle};
        // SAFETY: nothing is printed afterwards.
        drop(unsafe { File::from_raw_handle(io::stdout().as_raw_handle()) });
    }
}

fn megabyte() -> Vec<u8> {
    [&[b'x'; 1023][..], b"\n"].concat().repeat(1024)
}

fn touch(megabytes: usize) {
    for _ in 0..megabytes / 4 {
        std::mem::forget(black_box(vec![1u8; 4 * MB]));
    }
}

/// Goes 4 KB deeper at each level.
fn recurse(levels: usize) -> u8 {
    let mut frame = [1u8; 4096];
    black_box(&mut frame);
    if levels == 0 { 0 } else { recurse(levels - 1) ^ black_box(&frame)[7] }
}

#[inline(never)]
fn big_array() {
    black_box(&mut [black_box(1u8); 20 * MB]);
}

/// Keeps a file locked for as long as this process lives, and makes `NAME.held` to say so.
fn hold(name: &str) {
    let file = File::create(name).unwrap();
    file.lock().unwrap();
    std::mem::forget(file);
    File::create(format!("{name}.held")).unwrap();
}

#[cfg(unix)]
fn detach() {
    unsafe extern "C" {
        fn setsid() -> i32;
        fn signal(signal: i32, handler: usize) -> usize;
    }
    // SAFETY: these take only numbers. Handler 1 ignores SIGHUP, SIGINT and SIGTERM.
    unsafe {
        setsid();
        for number in [1, 2, 15] {
            signal(number, 1);
        }
    }
}

#[cfg(windows)]
fn detach() {
    unsafe extern "system" {
        fn FreeConsole() -> i32;
    }
    // SAFETY: this takes nothing.
    unsafe { FreeConsole() };
}

/// Wine leaves Rust too little stack to report an overflow, and then exits with 0.
#[cfg(windows)]
fn end_overflows_as_windows_does() {
    const STATUS_STACK_OVERFLOW: u32 = 0xC000_00FD;
    unsafe extern "system" {
        safe fn AddVectoredExceptionHandler(first: u32, handler: extern "system" fn(&&u32) -> i32);
        safe fn TerminateProcess(process: isize, status: u32);
    }
    extern "system" fn end(status: &&u32) -> i32 {
        if **status == STATUS_STACK_OVERFLOW {
            TerminateProcess(-1, **status);
        }
        0
    }
    AddVectoredExceptionHandler(1, end);
}

/// Uses this much CPU time, however busy the machine is.
fn burn(time: Duration) {
    #[cfg(unix)]
    fn used() -> Duration {
        unsafe extern "C" {
            safe fn clock() -> std::ffi::c_long;
        }
        Duration::from_micros(clock() as u64)
    }
    #[cfg(windows)]
    fn used() -> Duration {
        unsafe extern "system" {
            fn GetProcessTimes(
                of: isize,
                a: *mut u64,
                b: *mut u64,
                c: *mut u64,
                d: *mut u64,
            ) -> i32;
        }
        let [mut start, mut end, mut kernel, mut user] = [0; 4];
        // SAFETY: -1 is this process, and the pointers are to live values.
        unsafe { GetProcessTimes(-1, &mut start, &mut end, &mut kernel, &mut user) };
        Duration::from_nanos((kernel + user) * 100)
    }
    while used() < time {
        (0..10_000).for_each(|count| _ = black_box(count));
    }
}

/// Ends as a checker or an interactor does.
fn conclude(convention: &str, given: &[String], complaint: Option<String>) -> ! {
    match (convention, complaint) {
        ("testlib", None) => process::exit(0),
        (_, None) => process::exit(42),
        ("testlib", Some(complaint)) => {
            eprintln!("{complaint}");
            process::exit(1)
        }
        (_, Some(complaint)) => {
            fs::write(format!("{}judgemessage.txt", given[2]), complaint).unwrap();
            process::exit(43)
        }
    }
}

/// Accepts any multiple of the answer.
fn check(convention: &str, given: &[String]) {
    let read = |index: usize| fs::read_to_string(&given[index]).unwrap();
    let (output, answer) = match convention {
        "testlib" => (read(1), read(2)),
        _ => (io::read_to_string(io::stdin()).unwrap(), read(1)),
    };
    let [output, answer] = [output, answer].map(|text| text.trim().parse::<u32>().unwrap());
    let complaint = format!("{output} is no multiple of {answer}");
    conclude(convention, given, (output % answer != 0).then_some(complaint))
}

/// Answers guesses at the number in the input with `<`, `>` or `=`.
fn host(convention: &str, given: &[String]) {
    let secret: u32 = fs::read_to_string(&given[0]).unwrap().trim().parse().unwrap();
    loop {
        match line().trim().parse::<u32>() {
            Ok(guess) if guess == secret => {
                println!("=");
                conclude(convention, given, None)
            }
            Ok(guess) => println!("{}", if secret < guess { "<" } else { ">" }),
            Err(_) => conclude(convention, given, Some("that is no guess".into())),
        }
    }
}

/// Counts up, so that a large secret makes a long conversation.
fn guess() {
    for guess in 1.. {
        println!("{guess}");
        if line().trim() != ">" {
            break;
        }
    }
}

#[cfg(windows)]
mod console {
    use std::fs::{self, File};
    use std::os::windows::io::{AsRawHandle, RawHandle};
    use std::process::Command;

    unsafe extern "system" {
        safe fn SetConsoleOutputCP(page: u32) -> i32;
        safe fn SetConsoleCtrlHandler(handler: usize, add: i32) -> i32;
        safe fn GenerateConsoleCtrlEvent(event: u32, group: u32) -> i32;
        fn ReadConsoleOutputCharacterW(
            console: RawHandle,
            text: *mut u16,
            length: u32,
            from: u32,
            read: *mut u32,
        ) -> i32;
    }

    /// Runs a command on this process's console and saves the screen as `screen`. If `cue` names
    /// a file, presses Ctrl-C once it exists.
    pub fn run(cue: &str, words: &[String]) {
        assert_ne!(SetConsoleOutputCP(936), 0);
        let open = || File::options().read(true).write(true).open("CONOUT$").unwrap();
        SetConsoleCtrlHandler(0, 0);
        let mut command = Command::new(&words[0]);
        let mut child = command.args(&words[1..]).stdout(open()).stderr(open()).spawn().unwrap();
        if !cue.is_empty() {
            super::perform(&format!("await:{cue}"), &[]);
            SetConsoleCtrlHandler(0, 1);
            assert_ne!(GenerateConsoleCtrlEvent(0, 0), 0);
        }
        child.wait().unwrap();
        let (screen, mut text, mut read) = (open(), [0; 8000], 0);
        // SAFETY: the pointer and the length are those of one array.
        unsafe {
            ReadConsoleOutputCharacterW(
                screen.as_raw_handle(),
                text.as_mut_ptr(),
                8000,
                0,
                &mut read,
            )
        };
        fs::write("screen", String::from_utf16_lossy(&text[..read as usize])).unwrap();
    }
}
