//! Whether bundling takes time in proportion to a long source.

use crate::common::Sandbox;
use crate::measure::{race, succeed};

/// A program of `count` links of one kind.
fn chain(kind: &str, count: usize) -> String {
    let links = |link: &dyn Fn(usize) -> String| (1..=count).map(link).collect::<String>();
    match kind {
        "modules" => format!(
            "mod m0 {{ pub fn f() {{}} }}\n{}fn main() {{ m{count}::f() }}",
            links(&|n| format!("mod m{n} {{ pub fn f() {{ crate::m{}::f() }} }}\n", n - 1))
        ),
        "else ifs" => format!(
            "fn main() {{ let x = 1; if x == 0 {{}}\n{}}}",
            links(&|n| format!("else if x == {n} {{ println!(\"{{x}}\") }}\n"))
        ),
        _ => format!("fn main() {{ 1u32\n{}; }}", links(&|n| format!(".abs_diff({n})\n"))),
    }
}

pub(crate) fn long_chains() {
    let sandbox = Sandbox::empty();
    sandbox.write("idle", "#!/bin/sh\necho rustc 1.44.0");
    succeed(sandbox.program("chmod").args(["+x", "idle"]));
    for kind in ["modules", "else ifs", "method calls"] {
        sandbox.write("short.rs", chain(kind, 2000)).write("long.rs", chain(kind, 20_000));
        // A file may be over the judge's size limit, which is the last thing that bundling looks at.
        let bundle = |file| {
            let mut command = sandbox.command(&["bundle", file, "--rustc", "./idle"]);
            let said = command.output().unwrap();
            assert!(
                said.status.success() || String::from_utf8_lossy(&said.stderr).contains("limit of")
            );
        };
        let [short, long] = race(3, [&mut || bundle("short.rs"), &mut || bundle("long.rs")]);
        println!("  20,000 {kind} take {:.1} times as long as 2,000", long / short);
    }
}
