//! How long `import` takes to read a statement, beside starting spar to do nothing.

use std::path::Path;

use crate::common::Sandbox;
use crate::measure::{Way, race, succeed};

pub(crate) fn statements() {
    let sandbox = Sandbox::empty();
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/described");
    let spar = |arguments: &[&str]| succeed(&mut Way::Installed.spar(&sandbox, arguments));
    let page = std::fs::read_to_string(folder.join("10-nowcoder-typed-queries.txt")).unwrap();
    let (story, rest) = page.split_once("输入描述").unwrap();
    let (head, legend) = story.split_once("货架有").unwrap();
    for copies in [1, 100, 400] {
        let text = format!("{head}{}输入描述{rest}", legend.repeat(copies));
        sandbox.write("page.txt", &text);
        let [read, idle] = race(
            9,
            [&mut || spar(&["import", "page.txt", "--dry-run"]), &mut || spar(&["--version"])],
        );
        let (size, ratio) = (text.len(), read / idle);
        println!("{size} bytes: {:.1} ms, {ratio:.1}x `spar --version`", read * 1000.0);
    }
}
