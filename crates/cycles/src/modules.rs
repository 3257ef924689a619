//! Reads a crate's modules, and which of the crate's own paths each of them names.

use std::collections::BTreeMap;
use std::error::Error;
use std::path::Path;
use syn::visit::{self, Visit};

/// The segments of a path, counted from the crate's root.
pub type ModulePath = Vec<String>;

#[derive(Default)]
pub struct Module {
    /// Every path as it is written, in `use` items and elsewhere.
    pub paths: Vec<Vec<String>>,
    /// The names that `use` items bring in, each with its path as it is written.
    pub imports: BTreeMap<String, Vec<String>>,
    children: Vec<String>,
}

/// Tests are left out, since they may use anything.
pub fn read(root: &Path) -> Result<BTreeMap<ModulePath, Module>, Box<dyn Error>> {
    let mut modules = BTreeMap::new();
    let folder = root.parent().ok_or("no folder")?;
    let mut unread = vec![(ModulePath::new(), root.to_owned())];
    while let Some((path, file)) = unread.pop() {
        let source =
            std::fs::read_to_string(&file).map_err(|why| format!("{}: {why}", file.display()))?;
        let mut module = Module::default();
        module.visit_file(&syn::parse_file(&source)?);
        for name in &module.children {
            let child = [&path[..], std::slice::from_ref(name)].concat();
            let stem = folder.join(child.join("/"));
            let file = if stem.is_dir() && stem.join("mod.rs").exists() {
                stem.join("mod.rs")
            } else {
                stem.with_extension("rs")
            };
            unread.push((child, file));
        }
        modules.insert(path, module);
    }
    Ok(modules)
}

impl Module {
    fn add_use(&mut self, mut prefix: Vec<String>, tree: &syn::UseTree) {
        let (name, alias) = match tree {
            syn::UseTree::Path(path) => {
                prefix.push(path.ident.to_string());
                return self.add_use(prefix, &path.tree);
            }
            syn::UseTree::Group(group) => {
                return group.items.iter().for_each(|item| self.add_use(prefix.clone(), item));
            }
            syn::UseTree::Glob(_) => return self.paths.push(prefix),
            syn::UseTree::Name(it) => (&it.ident, &it.ident),
            syn::UseTree::Rename(it) => (&it.ident, &it.rename),
        };
        prefix.push(name.to_string());
        self.imports.insert(alias.to_string(), prefix.clone());
        self.paths.push(prefix);
    }
}

impl Visit<'_> for Module {
    fn visit_item_mod(&mut self, item: &syn::ItemMod) {
        let is_test = |attribute: &syn::Attribute| {
            attribute.meta.require_list().is_ok_and(|list| list.tokens.to_string() == "test")
        };
        if item.content.is_none() && !item.attrs.iter().any(is_test) {
            self.children.push(item.ident.to_string());
        }
    }

    fn visit_item_use(&mut self, item: &syn::ItemUse) {
        self.add_use(Vec::new(), &item.tree);
    }

    fn visit_path(&mut self, path: &syn::Path) {
        self.paths.push(path.segments.iter().map(|it| it.ident.to_string()).collect());
        visit::visit_path(self, path);
    }
}
