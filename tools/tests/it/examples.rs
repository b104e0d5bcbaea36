//! `init --examples`, and the packed copy of the repository's puzzles that it unpacks.

use std::collections::BTreeMap;
use std::process::Command;
use std::{env, fs};

use crate::common::{Ran, Sandbox, column, repository};
use flate2::Compression;
use flate2::read::GzDecoder;
use flate2::write::GzEncoder;

#[test]
fn a_new_workspace_can_play_the_weekly_round() {
    let sandbox = Sandbox::empty();
    sandbox.run(&["init", ".", "--examples"]).exits(0).says("contest start weekly-round");
    sandbox.run(&["contest", "start", "weekly-round"]).exits(0);
    Sandbox::empty().run(&["init", ".", "--examples", "--exam"]).says("start written-exam");
    let status = sandbox.run(&["contest", "status", "--json"]).json();
    let names = "snack-coupon even-shares print-shop free-ride village-wells loudest-echo";
    assert_eq!(column(&status["problems"], "name"), names);
    sandbox.write("problems/attempt-a/main.rs", sandbox.read("problems/snack-coupon/main.rs"));
    sandbox.run(&["check", "A"]).exits(0).says("1 AC");
}

#[test]
#[ignore = "fails while a puzzle is being edited; .ci/run runs it"]
fn the_packed_puzzles_are_those_that_git_tracks() {
    let mut git = Command::new("git");
    let listed = Ran::of(git.args(["ls-files", "problems", "testcases"]).current_dir(repository()));
    let read = |name: &str| (name.to_owned(), fs::read_to_string(repository().join(name)).unwrap());
    let listed = listed.exits(0).stdout;
    let tracked: BTreeMap<_, _> =
        listed.lines().filter(|it| !it.contains("/.")).map(read).collect();

    let path = repository().join("tools/crates/puzzle/src/examples.json.gz");
    if env::var_os("SPAR_PACK_EXAMPLES").is_some() {
        let packer = GzEncoder::new(fs::File::create(&path).unwrap(), Compression::best());
        serde_json::to_writer(packer, &tracked).unwrap();
    }
    let packed: BTreeMap<String, String> =
        serde_json::from_reader(GzDecoder::new(fs::File::open(&path).unwrap())).unwrap();
    assert!(packed == tracked, "run this test with SPAR_PACK_EXAMPLES=1, and commit the result");
}
