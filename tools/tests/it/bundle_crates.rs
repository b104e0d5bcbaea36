//! Bundles that hold crates: the user's own, and those that competitors use.

use std::fs;
use std::path::PathBuf;

use crate::common::{Ran, Sandbox, old_rustc};

const POPULAR: &str =
    "ac-library-rs = \"0.2\"\nitertools-num = \"0.1\"\nmaplit = \"1\"\nsuperslice = \"1\"";

fn workspace(dependencies: &str) -> Sandbox {
    let sandbox = Sandbox::workspace();
    let manifest = sandbox.read("problems/Cargo.toml");
    let table = format!("[dependencies]\n{dependencies}\n");
    sandbox.write("problems/Cargo.toml", manifest.replace("[dependencies]\n", &table));
    sandbox
}

/// `package` is the manifest from the package's name on.
fn library(sandbox: &Sandbox, folder: &str, package: &str, source: &str) {
    sandbox.write(&format!("{folder}/Cargo.toml"), format!("[package]\nname = {package}\n"));
    sandbox.write(&format!("{folder}/src/lib.rs"), source);
}

fn bundle(sandbox: &Sandbox, source: &str) -> Ran {
    sandbox.write("a.rs", source).run(&["bundle", "a.rs", "--rustc", &old_rustc(45)])
}

fn output(sandbox: &Sandbox, bundle: &str, input: &str) -> String {
    sandbox.write("bundle.rs", bundle).write("input", input);
    let flags = ["bundle.rs", "--edition=2018", "-o", "bundle.exe"];
    Ran::of(sandbox.program(&old_rustc(45)).args(flags)).exits(0);
    let mut program = sandbox.program(sandbox.path("bundle.exe").to_str().unwrap());
    Ran::of(program.stdin(fs::File::open(sandbox.path("input")).unwrap())).exits(0).stdout
}

#[test]
#[cfg_attr(lacks = "rust-1.45", ignore = "needs rust-1.45")]
fn a_library_is_cut_down_to_what_is_used() {
    let sandbox = workspace(
        "short = { package = \"kit-rs\", path = \"../kit\", default-features = false, features = [\"big\"] }\n\
         dup.workspace = true",
    );
    let shared = "\n[workspace.dependencies]\ndup = { path = \"new\" }\n";
    let root =
        sandbox.read("Cargo.toml").replace("[workspace]\n", "[workspace]\nexclude = [\"old\"]\n");
    sandbox.write("Cargo.toml", root + shared);
    let kit = "\"kit-rs\"\nedition = \"2021\"\nlicense = \"MIT\"\n[lib]\nname = \"kit\"\n\
        [features]\ndefault = [\"off\"]\noff = []\nbig = [\"leaf/big\"]\n[dependencies]\nleaf.path = \"../leaf\"\n\
        [target.'cfg(any(unix, windows))'.dependencies]\ndup.path = \"../old\"";
    library(&sandbox, "kit", kit, include_str!("../../crates/bundle/cases/kit.rs"));
    sandbox
        .write("kit/LICENSE", "Copyright (c) The kit's\r\nauthors\r\n\r\nKeep this */ notice.\r\n");
    // With no edition, a crate's imports start from its root.
    let leaf = "mod a { pub fn on() -> bool { cfg!(feature = \"big\") } }\n\
        mod b { use a::on; pub fn leaf_is_big() -> bool { on() && ::a::on() } }\npub use b::leaf_is_big;";
    library(&sandbox, "leaf", "\"leaf\"\n[features]\nbig = []", leaf);
    library(&sandbox, "old", "\"dup\"\nversion = \"1.0.0\"", "pub fn version() -> u8 { 1 }");
    library(&sandbox, "new", "\"dup\"\nversion = \"2.0.0\"", "pub fn version() -> u8 { 2 }");
    let source = "use short::{prelude::*, say};\nuse petgraph::{graph::UnGraph, prelude::*};\n\
        mod kit { pub fn both() -> [u8; 2] { [short::version(), dup::version()] } }\n\
        macro_rules! vec { () => {} }\n\
        fn main() {\n    Guard(3 * short::listed()[0]);\n    let x = 4u8.double();\n    \
        print!(\"{} {} {} \", say!(\"a{x}\"), Metre, short::guard::drops());\n    \
        print!(\"{} {:?} \", Node(1).side(), BTreeMap::<u8, u8>::new());\n    \
        print!(\"{:?} {} {} {}\", kit::both(), short::IS_BIG, short::leaf_is_big(), line!());\n}\n";

    let text = bundle(&sandbox, source).exits(0).says("2018 and 2015").stdout;
    assert_eq!(output(&sandbox, &text, ""), "A8! m 3 1 {} [1, 2] true true 10");
    assert!(!text.to_lowercase().contains("spare") && !text.contains("OnceLock"), "{text}");
    let notice =
        "// kit-rs 0.0.0, MIT\n// Copyright (c) The kit's authors\n// Keep this */ notice.\n";
    assert!(text.contains(notice) && text.contains("// dup 1.0.0\n"), "{text}");
}

#[test]
#[cfg_attr(lacks = "rust-1.45", ignore = "needs rust-1.45")]
fn what_names_alone_cannot_show_is_found_by_the_compiler() {
    let sandbox = workspace("kit.path = \"../kit\"");
    let kit = "pub trait Size<Marker> { fn size(&self) -> u8; }\npub struct Inferred;\n\
        impl Size<Inferred> for () { fn size(&self) -> u8 { 7 } }";
    library(&sandbox, "kit", "\"kit\"", kit);
    let ran = bundle(&sandbox, "use kit::Size;\nfn main() { print!(\"{}\", ().size()); }");
    assert_eq!(output(&sandbox, &ran.exits(0).stdout, ""), "7");
}

#[test]
#[cfg_attr(lacks = "rust-1.45", ignore = "needs rust-1.45")]
fn macros_and_build_scripts_are_refused_by_name_once_they_are_needed() {
    let sandbox = workspace("magic.path = \"../magic\"\nbuilt.path = \"../built\"");
    library(&sandbox, "magic", "\"magic\"\n[lib]\nproc-macro = true", "");
    let built = "pub fn plain() {}\npub fn made() -> u8 { include!(concat!(env!(\"OUT_DIR\"), \"/n\")) }\n\
        pub fn probed() -> bool { cfg!(has_it) }";
    library(&sandbox, "built", "\"built\"", built);
    sandbox.write("built/build.rs", "fn main() {}");
    bundle(&sandbox, "use magic::memo;\nfn main() { built::plain(); }").exits(0);
    for (source, place, words) in [
        (
            "use magic::memo;\n#[memo]\nfn main() {}",
            "a.rs:1:5",
            "`magic` cannot be bundled: it is a procedural",
        ),
        (
            "mod more {\nuse magic::ext;\n#[ext(Twice)] impl u8 { fn twice(self) {} }\n}\n\
             use more::*;\nfn spare() {}\nfn main() { 1u8.twice(); }",
            "a.rs:2:5",
            "`magic` cannot be bundled: it is a procedural",
        ),
        ("fn main() { built::made(); }", "lib.rs:2:", "needs its build script"),
        ("fn main() { built::probed(); }", "lib.rs:3:", "needs its build script"),
    ] {
        assert_eq!(bundle(&sandbox, source).exits(1).says(place).says(words).stdout, "");
    }
}

#[test]
#[cfg_attr(lacks = "rust-1.45", ignore = "needs rust-1.45")]
fn a_macro_that_a_macro_made_goes_with_its_maker() {
    let sandbox = workspace("kit.path = \"../kit\"");
    let kit = "macro_rules! define { ($($all:tt)*) => { $($all)* } }
        macro_rules! template { (pub trait $name:ident $($rest:tt)*) => {
            macro_rules! $name { ($t:ty) => { impl $name for $t {} } }
            define! { pub trait $name $($rest)* }
        } }
        template! { pub trait Used { fn used(&self) -> u8 { 1 } } }
        template! { pub trait Spare { fn spare(&self) -> std::sync::OnceLock<u8> { todo!() } } }
        Used! { u8 }\nSpare! { u8 }";
    library(&sandbox, "kit", "\"kit\"", kit);
    let ran = bundle(&sandbox, "use kit::*;\nfn main() { print!(\"{}\", 0u8.used()); }");
    assert_eq!(output(&sandbox, &ran.exits(0).omits("Spare").stdout, ""), "1");
}

#[test]
#[cfg_attr(lacks = "rust-1.45", ignore = "needs rust-1.45")]
fn a_made_macro_keeps_the_imports_that_its_maker_names_and_no_spare_type() {
    let sandbox = workspace("kit.path = \"../kit\"");
    let kit = "macro_rules! define { ($($all:tt)*) => { $($all)* } }
        macro_rules! template { (pub trait $name:ident { fn $get:ident(&self) -> $out:ty; }) => {
            macro_rules! $name { ($p:ident, $t:ty) => {
                impl<$p: $name> $name for $t { fn $get(&self) -> $out { self.0.$get() } }
            } }
            define! { pub trait $name { fn $get(&self) -> $out; } }
        } }
        pub type Grams = u8;
        template! { pub trait Weighed { fn weight(&self) -> Grams; } }
        impl Weighed for u8 { fn weight(&self) -> Grams { *self } }
        pub mod packs {
            use crate::{Grams, Weighed};
            pub struct Bag<T>(pub T);
            pub struct Spare<T>(pub T);
            Weighed! { T, Bag<T> }
            Weighed! { T, Spare<T> }
            Weighed! { T, (T, u8) }
        }";
    library(&sandbox, "kit", "\"kit\"\nedition = \"2021\"", kit);
    let source = "use kit::{packs::Bag, Weighed};
        fn main() { print!(\"{}\", Bag((7u8, 1u8)).weight()); }";
    let ran = bundle(&sandbox, source).exits(0).omits("Spare");
    assert_eq!(output(&sandbox, &ran.stdout, ""), "7");
}

#[test]
#[cfg_attr(lacks = "rust-1.45", ignore = "needs rust-1.45")]
fn a_published_crate_that_does_not_fit_is_refused_at_the_users_line() {
    let sandbox = workspace(POPULAR);
    let judge = "\n[workspace.metadata.spar.judges.tiny]\nsize_limit_kb = 2\n";
    sandbox.write("Cargo.toml", sandbox.read("Cargo.toml") + judge);
    sandbox.write("a.rs", "\nuse ac_library::ModInt998244353 as M;\nfn main() { M::new(1); }");
    let ran = sandbox.run(&["bundle", "a.rs", "--judge", "tiny"]).exits(1);
    ran.says("`ac_library` cannot be bundled for tiny").says("limit of 2 KB").says("a.rs:2:5");
}

#[test]
#[cfg_attr(lacks = "rust-1.45", ignore = "needs rust-1.45")]
fn a_crate_that_the_workspace_lacks_gets_its_cargo_add_line() {
    let sandbox = Sandbox::workspace();
    let source = "use ac_library::Dsu;\nfn main() { Dsu::new(1); }";
    let line = "cargo add -p problems ac-library-rs";
    bundle(&sandbox, source).exits(1).says("a.rs:1:5").says(line);
    sandbox.write("problems/a/main.rs", source);
    sandbox.write("testcases/a/1.in", "").write("testcases/a/1.out", "");
    sandbox.run(&["check", "a"]).exits(1).says(line);
}

#[test]
#[cfg_attr(lacks = "rust-1.45", ignore = "needs rust-1.45")]
fn a_map_that_an_editor_took_from_im_rc_becomes_stds_with_a_warning() {
    let sandbox = Sandbox::empty();
    let source =
        "use im_rc::HashMap;\nfn main() { print!(\"{}\", HashMap::<u8, u8>::new().len()); }";
    let ran = bundle(&sandbox, source).exits(0).says("a clone copies them whole");
    assert_eq!(output(&sandbox, &ran.stdout, ""), "0");
}

#[test]
#[cfg_attr(lacks = "rust-1.45", ignore = "needs rust-1.45")]
fn a_trait_keeps_the_members_that_the_solution_implements() {
    let source = "struct N;\nimpl std::ops::Add for N { type Output = N; fn add(self, _: N) -> N { N } }
        impl num::Zero for N { fn zero() -> N { N } fn is_zero(&self) -> bool { true } }\nfn main() {}";
    bundle(&Sandbox::empty(), source).exits(0).says("pub trait Zero").omits("trait One");
}

#[test]
#[cfg_attr(lacks = "rust-1.45", ignore = "needs rust-1.45")]
fn popular_crates_work_and_are_small() {
    let sandbox = workspace(POPULAR);
    let lazy =
        "use ac_library::*; struct Add; impl MapMonoid for Add { type M = Max<i64>; type F = i64;
        fn identity_map() -> i64 { 0 } fn mapping(f: &i64, x: &i64) -> i64 { f + x }
        fn composition(f: &i64, g: &i64) -> i64 { f + g } }";
    let small =
        "#[macro_use] extern crate maplit; use itertools_num::ItertoolsNum; use superslice::*;";
    for (items, value, expected, kilobytes) in [
        (
            "use ac_library::Dsu;",
            "let mut d = Dsu::new(5); d.merge(0, 3); d.groups().len()",
            "4",
            4,
        ),
        (
            "use ac_library::ModInt998244353 as M;",
            "M::new(1) / 3 + M::new(2).pow(100)",
            "217003483",
            16,
        ),
        (
            lazy,
            "let mut t = LazySegtree::<Add>::from(vec![1; 9]); t.apply_range(2..5, 7); t.prod(..)",
            "8",
            12,
        ),
        (
            "use num::BigUint;",
            "(1..=25u32).map(BigUint::from).product::<BigUint>()",
            "15511210043330985984000000",
            20,
        ),
        (
            small,
            "let sums: Vec<u8> = btreeset! {3, 1, 2}.iter().cumsum().collect(); sums.lower_bound(&4)",
            "2",
            12,
        ),
    ] {
        let source = format!("{items}\nfn main() {{ print!(\"{{}}\", {{ {value} }}); }}");
        let text = bundle(&sandbox, &source).exits(0).says("2018 and 2015").stdout;
        assert_eq!(output(&sandbox, &text, ""), expected);
        assert!(text.len() <= kilobytes * 1024, "{items} takes {} bytes", text.len());
    }
}

fn ac_library_folder(sandbox: &Sandbox) -> PathBuf {
    let metadata = Ran::of(sandbox.program("cargo").args(["metadata", "--format-version=1"]));
    let metadata = metadata.exits(0).json();
    let mut packages = metadata["packages"].as_array().unwrap().iter();
    let package = packages.find(|package| package["name"] == "ac-library-rs").unwrap();
    PathBuf::from(package["manifest_path"].as_str().unwrap()).with_file_name("")
}

#[test]
#[ignore = "long; .ci/run runs it"]
fn the_examples_of_ac_library_give_their_answers() {
    let sandbox = workspace(POPULAR);
    let examples = ac_library_folder(&sandbox).join("examples");
    for (name, input, answer) in [
        ("library-checker-convolution-mod", "2 3\n1 2\n3 4 5\n", "3 10 13 10"),
        ("library-checker-static-range-sum", "3 2\n1 20 300\n0 2\n1 3\n", "21 320"),
        ("library-checker-sum-of-floor-of-linear", "1\n4 3 2 1\n", "4"),
        ("library-checker-unionfind", "3 3\n0 0 2\n1 2 0\n1 1 2\n", "1 0"),
        ("practice2_d_maxflow", "2 2\n..\n##\n", "1 >< ##"),
        ("practice2_j_segment_tree", "3 3\n1 5 2\n1 2 0\n2 1 3\n3 1 2\n", "2 3"),
        ("practice2_k_range_affine_range_sum", "3 2\n1 2 3\n0 0 2 10 1\n1 0 3\n", "35"),
        ("practice2_l_lazy_segment_tree", "3 2\n0 1 1\n1 1 3\n2 1 3\n", "2"),
    ] {
        let source = fs::read_to_string(examples.join(format!("{name}.rs"))).unwrap();
        let printed = output(&sandbox, &bundle(&sandbox, &source).exits(0).stdout, input);
        assert_eq!(Vec::from_iter(printed.split_whitespace()).join(" "), answer, "{name}");
    }
}

#[test]
#[ignore = "long; .ci/run runs it"]
fn the_rest_of_ac_library_fits_in_one_bundle() {
    let sandbox = workspace(POPULAR);
    let source = "use ac_library::*;\nfn main() {
        ModInt::set_modulus(7);
        let (mut graph, mut sat, mut flow) = (SccGraph::new(2), TwoSat::new(1), MinCostFlowGraph::new(2));
        graph.add_edge(0, 1); sat.add_clause(0, true, 0, true); flow.add_edge(0, 1, 2, 3);
        let sums = Segtree::<Additive<i32>>::from_iter([1, 2]);
        print!(\"{:?} {} {:?} \", graph.scc(), sat.satisfiable(), flow.flow(0, 1, 9));
        print!(\"{} {} {:?} \", ModInt::new(3).inv(), sums.all_prod(), convolution_i64(&[1, -2], &[3]));
        print!(\"{:?} {} {} \", crt(&[2, 3], &[3, 5]), inv_mod(2, 7), pow_mod(2, 9, 10));
        print!(\"{:?} {:?}\", lcp_array(\"aba\", &suffix_array(\"aba\")), z_algorithm(\"aba\"));\n}";
    let expected = "[[0], [1]] true (2, 6) 5 3 [3, -6] (8, 15) 4 2 [1, 0] [3, 0, 1]";
    assert_eq!(output(&sandbox, &bundle(&sandbox, source).exits(0).stdout, ""), expected);
}
