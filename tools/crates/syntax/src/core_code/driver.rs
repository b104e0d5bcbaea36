//! Writes the Rust that makes a program of a solution's method.
//!
//! A driver takes the solution in with `include!`, so rustc and editors work on the user's own
//! file. Where `include!` cannot take it as it is, the driver holds an edited copy, line for line.

use super::outline::{Outline, with_outline};
use super::{RESULT_MARKER, Signature};
use crate::Editor;
use crate::core_code::literal::{Operation, Type};
use support::diagnostic::Fault;
use support::text;

#[allow(unreachable_pub)]
#[path = "../../driver/stamp.rs"]
mod stamp;
use stamp::stamp;

/// The module that every driver expects beside itself as `runtime.rs`.
pub const RUNTIME: &str = concat!(
    "// Written by spar for the drivers in this folder. Do not edit.\n",
    "#![cfg_attr(rustfmt, rustfmt::skip)]\n\n",
    include_str!("../../driver/runtime.rs"),
    "\n",
    include_str!("../../driver/stamp.rs"),
    "\npub mod nodes {\n",
    include_str!("../../driver/nodes.rs"),
    "}\n\nmod scanner {\n",
    include_str!("literal/scanner.rs"),
    "}\n",
);

const NOTICE: &str = "// Written by spar, to run a core-code solution. Do not edit.";
/// On one line, as a copy must keep its line numbers.
const CRATE_ATTRIBUTES: &str =
    "#![cfg_attr(rustfmt, rustfmt::skip)] #![allow(non_snake_case, unexpected_cfgs)]";
const QUIET: &str = "#[allow(warnings, clippy::all)]";
/// What the judge supplies comes in by a glob, which yields to the solution's own definitions.
const SUPPLY: &str = "#[allow(unused_imports)]\nuse self::spar_driver::supplied::*;";

/// The crate root for the solution at `path`, which is relative to the driver. It compiles
/// whenever the solution does; if the signature is refused, running it says why.
pub fn driver(saved: impl AsRef<[u8]>, path: &str, name: Option<&str>) -> String {
    let saved = saved.as_ref();
    let source = &text::decode_stored(saved).unwrap_or_default();
    with_outline(source, |outline| crate_root(saved, source, outline, path, name))
}

fn crate_root(
    saved: &[u8],
    source: &str,
    outline: Result<Outline, Fault>,
    path: &str,
    name: Option<&str>,
) -> String {
    let is_utf8 = str::from_utf8(saved).is_ok() && !saved.contains(&0);
    let signature = outline.as_ref().map_err(Fault::clone);
    let signature = signature.and_then(|outline| Signature::in_outline(outline, name));
    let has_header = match &outline {
        Ok(outline) => !outline.inner_attributes.is_empty(),
        Err(_) => source.lines().any(|it| it.starts_with("//!") || it.starts_with("#!")),
    };
    let outline = outline.unwrap_or(Outline { declares_solution: true, ..Outline::default() });
    let mut edits = Editor::new(source);
    rename_main(&outline, &mut edits);
    fill_empty_bodies(&outline, &mut edits);
    let is_copy = !is_utf8 || has_header || edits.has_changed(0..source.len());

    let mut body = match &signature {
        Ok(signature) => call(signature, &outline),
        Err(fault) => vec![format!("refuse({:?})", fault.message)],
    };
    if is_copy {
        body.insert(0, format!("refuse_if_changed(include_bytes!({path:?}), {});", stamp(saved)));
    }
    let runtime = format!("{QUIET}\n#[macro_use]\n#[path = \"runtime.rs\"]\nmod spar_runtime;");
    let program = program(signature.as_ref().ok(), &outline, "*", &body);
    let unused = if signature.is_ok() { "" } else { " #![allow(dead_code)]" };
    if !is_copy {
        return format!(
            "{NOTICE}\n{CRATE_ATTRIBUTES}{unused}\n\n{runtime}\n\ninclude!({path:?});\n\n{program}"
        );
    }
    redirect_modules(&outline, path, &mut edits);
    let copy = edits.apply();
    format!(
        "{CRATE_ATTRIBUTES}{unused} {copy}\n\n{NOTICE}\n// The lines above are a copy of {path:?}.\n\
         {runtime}\n\n{program}\n\
         #[cfg(rust_analyzer)]\nmod spar_original {{\n    \
         use super::spar_driver::supplied::*;\n    include!({path:?});\n}}\n"
    )
}

/// Whether a driver holds a copy of the solution, so that its line numbers are the solution's.
pub fn is_copy(driver: &[u8]) -> bool {
    driver.starts_with(CRATE_ATTRIBUTES.as_bytes())
}

/// `source` and its driver as one file for a bare rustc, with the solution's lines first. Like
/// the judge, it supplies only the node types that the signature names.
pub fn standalone(source: &str, name: Option<&str>) -> Result<String, Fault> {
    with_outline(source, |outline| {
        let outline = outline?;
        let signature = Signature::in_outline(&outline, name)?;
        let nodes = format!("{{{}}}", node_types(&signature).join(", "));
        let program = program(Some(&signature), &outline, &nodes, &call(&signature, &outline));
        let mut edits = Editor::new(source);
        rename_main(&outline, &mut edits);
        let source = edits.apply();
        Ok(format!(
            "{source}\n\n{QUIET}\n#[macro_use]\nmod spar_runtime {{\n{RUNTIME}}}\n\n{program}"
        ))
    })
}

/// `source` with the judge's types and an empty `main`, which is enough to compile it.
pub fn without_driver(source: &str) -> Result<String, Fault> {
    let program =
        with_outline(source, |outline| Ok::<_, Fault>(program(None, &outline?, "*", &[])))?;
    Ok(format!("{source}\n\n{QUIET}\n#[macro_use]\nmod spar_runtime {{\n{RUNTIME}}}\n\n{program}"))
}

/// `source` without what the judge puts around it: `main` and the signature's node types. As it
/// may not come first in the judge's file, `//!` and `#![allow]` go too. No line moves.
pub fn submission(source: &str, name: Option<&str>) -> Result<String, Fault> {
    with_outline(source, |outline| {
        let (outline, mut edits) = (outline?, Editor::new(source));
        // A file that cannot be run here is still submitted, and the judge has every node type.
        let nodes = match Signature::in_outline(&outline, name) {
            Ok(signature) => node_types(&signature),
            Err(_) => vec!["ListNode", "TreeNode"],
        };
        for (name, bytes) in outline.definitions {
            if name == "main" || nodes.contains(&name.as_str()) {
                edits.remove(bytes);
            }
        }
        for bytes in outline.inner_attributes {
            let written = &source[bytes.clone()];
            if written.starts_with('/') {
                edits.remove(bytes.start + 2..bytes.start + 3);
            } else if written.starts_with("#![allow") {
                edits.remove(bytes);
            }
        }
        Ok(edits.apply())
    })
}

/// `main`, kept in a module where none of the solution's names can hide ours.
fn program(
    signature: Option<&Signature>,
    outline: &Outline,
    nodes: &str,
    body: &[String],
) -> String {
    let mut lines = vec!["use super::spar_runtime::*;".to_owned()];
    let solution = if outline.declares_solution { "" } else { " pub struct Solution;" };
    lines.push(format!(
        "pub mod supplied {{ pub use crate::spar_runtime::nodes::{nodes};{solution} }}"
    ));
    for node in signature.map(node_types).unwrap_or_default() {
        lines.push(format!("use super::{node};"));
        lines.push(format!("spar_connect!({node});"));
    }
    lines.push("pub fn main() {".to_owned());
    lines.extend(body.iter().map(|line| format!("    {line}")));
    lines.push("}".to_owned());
    format!(
        "{SUPPLY}\n\nfn main() {{\n    spar_driver::main()\n}}\n\n{QUIET}\nmod spar_driver {{\n    {}\n}}\n",
        lines.join("\n    ")
    )
}

fn node_types(signature: &Signature) -> Vec<&'static str> {
    let operations = signature.operations().unwrap_or_default();
    let types = || {
        let parameters =
            operations.iter().flat_map(|it| &it.parameters).chain(&signature.parameters);
        let results = operations.iter().flat_map(|it| &it.result).chain([&signature.result]);
        parameters.map(|it| &it.ty).chain(results)
    };
    let nodes = [
        (Type::List, "ListNode"),
        (Type::Tree, "TreeNode"),
        (Type::Interval, "Interval"),
        (Type::Point, "Point"),
    ];
    let used = nodes.into_iter().filter(|(node, _)| types().any(|ty| ty.innermost() == node));
    used.map(|(_, name)| name).collect()
}

/// The statements that read the arguments, call the method and print the result.
fn call(signature: &Signature, outline: &Outline) -> Vec<String> {
    let mut lines = vec!["let mut input = Input::from_stdin();".to_owned()];
    let mut arguments = Vec::new();
    for (index, parameter) in signature.parameters.iter().enumerate() {
        if let Type::Calls(operations) = &parameter.ty {
            lines.extend(read_calls(operations));
            continue;
        }
        let how = if signature.borrows[index].is_some() { "lent" } else { "owned" };
        lines
            .push(format!("let a{index} = input.{how}::<{}>({:?});", parameter.ty, parameter.name));
        arguments.push(format!("a{index}"));
    }
    lines.push("input.end();".to_owned());

    let has_new = outline.functions.iter().any(|it| it.name == "new");
    let solution = match (has_new, outline.solution_has_fields) {
        (true, _) => "super::Solution::new()",
        (false, true) => "super::Solution::default()",
        (false, false) => "super::Solution {}",
    };
    if signature.operations().is_some() {
        let solution = solution.replace("()", &format!("({})", arguments.join(", ")));
        lines.push(format!("calls.run({RESULT_MARKER:?}, &mut {solution})"));
        return lines;
    }
    match signature.receiver {
        Some(receiver) => {
            lines.push(format!("let mut solution = {solution};"));
            arguments.insert(0, format!("{}solution", receiver.prefix()));
        }
        // Or rustc would warn that the template's own lines are unused.
        None if has_new => lines.push("let _ = super::Solution::new;".to_owned()),
        None if !outline.solution_has_fields => lines.push(format!("let _ = {solution};")),
        None => {}
    }
    lines.push(format!(
        "let result = super::Solution::{}({});",
        signature.name,
        arguments.join(", ")
    ));
    let result = signature.changed.map_or("&result".to_owned(), |index| format!("&*a{index}"));
    lines.push(format!("finish({RESULT_MARKER:?}, {result})"));
    lines
}

/// The statement that reads a class's calls. They are made later, as the arguments of `new` come last.
fn read_calls(operations: &[Operation]) -> Vec<String> {
    let names: Vec<_> = operations.iter().map(|it| &it.name).collect();
    let mut lines =
        vec![format!("let calls = input.calls(&{names:?}, &|index, scanner| match index {{")];
    for (index, operation) in operations.iter().enumerate() {
        let (mut reading, mut arguments) = (String::new(), String::new());
        for (at, (parameter, borrow)) in
            operation.parameters.iter().zip(&operation.borrows).enumerate()
        {
            reading += &format!("let mut a{at} = argument::<{}>(scanner, {at})?; ", parameter.ty);
            arguments += &format!(", {}a{at}", borrow.map_or("", |it| it.prefix()));
        }
        let call = format!("super::Solution::{}(it{arguments})", operation.name);
        let result = match operation.result {
            Some(_) => format!("Some(literal(&{call}))"),
            None => format!("{{ {call}; None }}"),
        };
        lines.push(format!(
            "    {index} => {{ {reading}call(move |it: &mut super::Solution| {result}) }}"
        ));
    }
    lines.extend(["    _ => call(|_: &mut super::Solution| None),".into(), "});".into()]);
    lines
}

/// A `main` that the user keeps for trying things out gives way to ours.
fn rename_main(outline: &Outline, edits: &mut Editor) {
    if let Some(name) = outline.main.clone() {
        edits.replace(name, "_own_main");
    }
}

/// The judge's template has an empty body, which must not break the workspace's build.
fn fill_empty_bodies(outline: &Outline, edits: &mut Editor) {
    for function in outline.functions.iter().filter(|it| it.returns.is_some()) {
        if let Some(open) = &function.empty_body {
            let name = &function.name;
            edits.after(
                open.end,
                format!(" #![allow(unused_variables)] todo!(\"`{name}` has an empty body\")"),
            );
        }
    }
}

/// In a copy, `mod name;` must still lead to the file beside the original.
fn redirect_modules(outline: &Outline, path: &str, edits: &mut Editor) {
    let folder = path.rfind('/').map_or("", |slash| &path[..=slash]);
    for module in &outline.module_files {
        match &module.path {
            Some((written, bytes)) if std::path::Path::new(written).is_relative() => {
                edits.replace(bytes.clone(), format!("{:?}", folder.to_owned() + written));
            }
            Some(_) => {}
            None => edits.before(
                module.start,
                format!("#[path = {:?}] ", format!("{folder}{}.rs", module.name)),
            ),
        }
    }
}
