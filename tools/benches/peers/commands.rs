//! Each command that a user waits for, beside its floor: the compiler and the programs that it must run.

use std::cell::Cell;
use std::fs::{self, File};

use crate::common::Sandbox;
use crate::measure::{Way, plain, race, succeed};

const SOLUTION: &str = "fn main() { let input = std::io::read_to_string(std::io::stdin()).unwrap(); \
    let a = input.split_whitespace().skip(1).map(|x| x.parse::<i64>().unwrap()); \
    println!(\"{}\", a.sum::<i64>()); }\n";

/// A puzzle as it is imported, whose list has up to `length` items.
fn page(length: u32) -> String {
    format!(
        "求和\n输入描述:\n第一行输入一个整数 n(1≦n≦{length})。\n第二行输入 n 个整数 a_i(1≦a_i≦10^9)。\n\
         输出描述:\n输出一个整数。\n示例1\n输入\n2\n3 4\n输出\n7\n"
    )
}

pub(crate) fn sweep() {
    for (way, length) in
        [(Way::Installed, 200_000), (Way::Installed, 2_000_000), (Way::CargoRun, 200_000)]
    {
        let sandbox = Sandbox::workspace();
        sandbox
            .write("page.txt", page(length))
            .run(&["import", "page.txt", "--name", "sum"])
            .exits(0);
        let edits = Cell::new(0);
        let edit = |path: &str| {
            let change =
                format!("{{ std::hint::black_box({}); let", edits.replace(edits.get() + 1));
            sandbox.write(path, SOLUTION.replacen("{ let", &change, 1));
        };
        let spar =
            |line: &str| succeed(&mut way.spar(&sandbox, &line.split(' ').collect::<Vec<_>>()));
        let compile = || {
            let flags = ["-Copt-level=3", "--edition=2021", "problems/sum/main.rs", "-o", "bare"];
            succeed(plain(&sandbox, "rustc").args(flags));
        };
        let generated = sandbox.path("testcases/sum/generated");
        // On as many jobs as spar uses.
        let run_tests = || {
            let mut inputs: Vec<_> =
                generated.read_dir().unwrap().map(|it| it.unwrap().path()).collect();
            inputs.retain(|path| path.extension().is_some_and(|it| it == "in"));
            let (next, sandbox) = (std::sync::Mutex::new(inputs), &sandbox);
            std::thread::scope(|scope| {
                for _ in 0..std::thread::available_parallelism().unwrap().get() {
                    scope.spawn(|| {
                        for input in std::iter::from_fn(|| next.lock().unwrap().pop()) {
                            succeed(
                                plain(sandbox, sandbox.path("bare"))
                                    .stdin(File::open(input).unwrap()),
                            );
                        }
                    });
                }
            });
        };
        ["problems/sum/main.rs", "problems/sum/brute.rs"].into_iter().for_each(edit);
        spar("check sum");
        println!("  {way:?}, n up to {length}");
        let row = |title: &str, compiles: u32, runs: u32, ours: &dyn Fn()| {
            let mut floor = || {
                (0..compiles).for_each(|_| compile());
                (0..runs).for_each(|_| run_tests());
            };
            let [ours, floor] = race(3, [&mut || ours(), &mut floor]);
            match compiles + runs {
                0 => println!("    {title}: {ours:.3} s"),
                _ => println!("    {title}: {ours:.2} s, {:.1}x its floor", ours / floor),
            }
        };
        compile();
        row("check, unchanged", 0, 1, &|| spar("check sum"));
        row("check, after an edit", 1, 1, &|| {
            edit("problems/sum/main.rs");
            spar("check sum");
        });
        row("gen", 0, 1, &|| {
            fs::remove_dir_all(&generated).unwrap();
            spar("gen sum");
        });
        // It builds and runs both the solution and the bundle.
        row("bundle, after an edit", 2, 2, &|| {
            edit("problems/sum/main.rs");
            spar("bundle sum -o out.rs");
        });
        row("contest start and end", 0, 0, &|| {
            ["contest start sum", "contest end"].into_iter().for_each(spar)
        });
        spar("contest start sum");
        row("contest submit", 1, 1, &|| {
            edit("problems/attempt-a/main.rs");
            spar("contest submit A");
        });
        row("contest report", 0, 0, &|| spar("contest report"));
    }
}
