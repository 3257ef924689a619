//! Fails if sibling modules import each other in a circle.

mod modules;

use modules::{Module, ModulePath};
use petgraph::algo::tarjan_scc;
use petgraph::graphmap::DiGraphMap;
use std::collections::{BTreeMap, BTreeSet};
use std::error::Error;
use std::path::Path;
use std::process::ExitCode;

/// Returns the module that defines what a path names, following re-exports, or `None` for another
/// crate's item.
fn defining_module(
    modules: &BTreeMap<ModulePath, Module>,
    from: &ModulePath,
    path: &[String],
) -> Option<ModulePath> {
    let mut at = from.clone();
    for (place, segment) in path.iter().enumerate() {
        let child = [&at[..], std::slice::from_ref(segment)].concat();
        match segment.as_str() {
            "crate" => at.clear(),
            "super" => drop(at.pop()),
            "self" => {}
            _ if modules.contains_key(&child) => at = child,
            // A name that the module imports itself is counted at its `use` item.
            _ if place == 0 => return None,
            _ => {
                let Some(import) = modules[&at].imports.get(segment) else { break };
                return defining_module(modules, &at, import);
            }
        }
    }
    Some(at)
}

/// Returns a line for each circle, with the parent module and the siblings in the circle.
fn circles(root: &Path) -> Result<BTreeSet<String>, Box<dyn Error>> {
    let modules = modules::read(root)?;
    let mut edges = BTreeSet::new();
    for (from, module) in &modules {
        for to in module.paths.iter().filter_map(|path| defining_module(&modules, from, path)) {
            if let Some(fork) = from.iter().zip(&to).position(|(one, other)| one != other) {
                edges.insert((from[..=fork].to_vec(), to[..=fork].to_vec()));
            }
        }
    }
    let graph: DiGraphMap<&ModulePath, (), std::hash::RandomState> =
        edges.iter().map(|(from, to)| (from, to)).collect();
    let lines = tarjan_scc(&graph).into_iter().filter(|it| it.len() > 1).map(|mut circle| {
        circle.sort();
        let depth = circle[0].len() - 1;
        let names: Vec<&str> = circle.iter().map(|path| path[depth].as_str()).collect();
        format!("/{}: {}", circle[0][..depth].join("/"), names.join(" "))
    });
    Ok(lines.collect())
}

fn main() -> Result<ExitCode, Box<dyn Error>> {
    std::env::set_current_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/../.."))?;
    let mut packages = vec![Path::new("").to_owned()];
    for entry in std::fs::read_dir("crates")? {
        packages.push(entry?.path());
    }
    let mut found = BTreeSet::new();
    for source in packages.iter().map(|package| package.join("src")) {
        let root = if source.join("lib.rs").exists() { "lib.rs" } else { "main.rs" };
        let circles = circles(&source.join(root))?;
        found.extend(circles.iter().map(|circle| format!("{}{circle}", source.display())));
    }
    for circle in &found {
        eprintln!("These modules import each other: {circle}");
    }
    Ok(if found.is_empty() { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

#[test]
fn a_circle_is_found_through_a_re_export_and_a_child_but_not_through_a_test() {
    let folder = tempfile::tempdir().unwrap();
    let write = |name, text| std::fs::write(folder.path().join(name), text).unwrap();
    std::fs::create_dir(folder.path().join("b")).unwrap();
    write("lib.rs", "mod a; mod b; mod c; pub use a::A;");
    write("a.rs", "pub struct A(crate::b::B, crate::c::C);");
    write("b/mod.rs", "mod inner; pub struct B;");
    write("b/inner.rs", "use crate::{A, c};");
    write("c.rs", "pub struct C; #[cfg(test)] mod tests { use crate::A; }");
    assert_eq!(circles(&folder.path().join("lib.rs")).unwrap(), ["/: a b".into()].into());
}
