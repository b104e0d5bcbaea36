//! The memory that `import` takes for an archive of 5 GB, and how its time grows with the puzzles.

use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::time::Instant;

use flate2::write::DeflateEncoder;

use crate::measure::{Way, peak_memory, race, succeed};

const TESTS: usize = 26;
const MB: usize = 1 << 20;

pub(crate) fn large_archive() {
    let way = Way::Installed;
    let sandbox = way.workspace();
    let lines: String = (0..1000).map(|at| format!("{} {at}\n", at * 7919 % 1_000_003)).collect();
    let data = lines.repeat(100 * MB / lines.len() + 1);
    // Every file is the same, so it is packed once.
    let mut packed = DeflateEncoder::new(Vec::new(), flate2::Compression::default());
    packed.write_all(data.as_bytes()).unwrap();
    let packed = packed.finish().unwrap();
    let file = BufWriter::new(File::create(sandbox.path("large.zip")).unwrap());
    let mut archive = rawzip::ZipArchiveWriter::new(file);
    for name in (0..TESTS).flat_map(|at| [format!("{at}.in"), format!("{at}.out")]) {
        let entry = archive.new_file(&name).compression_method(rawzip::CompressionMethod::DEFLATE);
        let (mut entry, config) = entry.start().unwrap();
        let mut checksum = config.wrap(io::sink());
        checksum.write_all(data.as_bytes()).unwrap();
        entry.write_all(&packed).unwrap();
        entry.finish(checksum.finish().unwrap().1).unwrap();
    }
    archive.finish().unwrap().flush().unwrap();

    let started = Instant::now();
    let peak = peak_memory(&mut way.spar(&sandbox, &["import", "large.zip"]));
    assert_eq!(sandbox.list("testcases/large").len(), 2 * TESTS);
    let (size, seconds) = (2 * TESTS * data.len() / MB, started.elapsed().as_secs_f64());
    println!("  a zip of {size} MB of tests: {peak:.0} MB of memory (target 200), {seconds:.0} s");
}

pub(crate) fn many_puzzles() {
    let way = Way::Installed;
    let import = |count: usize| {
        let sandbox = way.workspace();
        let item = |at| {
            format!(
                "<item><title>题目</title><description>求和</description><sample_input>{at}</sample_input><sample_output>1</sample_output></item>"
            )
        };
        let items: String = (0..count).map(item).collect();
        sandbox
            .write("all.xml", format!("<?xml version=\"1.0\"?><fps version=\"1.2\">{items}</fps>"));
        succeed(&mut way.spar(&sandbox, &["import", "all.xml"]));
        assert_eq!(sandbox.list("testcases").len(), count);
    };
    let [none, few, many] =
        race(5, [&mut || drop(way.workspace()), &mut || import(50), &mut || import(500)]);
    println!(
        "  500 puzzles take {:.1} times as long as 50 (target 10)",
        (many - none) / (few - none)
    );
}
