//! The items of a solution file, as far as driving it needs them.

use std::collections::{HashMap, HashSet};
use std::ops::Range;

use syn::{Attribute, Expr, FnArg, ImplItem, Item, Lit, Meta, ReceiverKind, Type, Visibility};

use crate::{Bytes, Heads, with_stack};
use support::diagnostic::Fault;

#[derive(Default)]
pub(super) struct Outline<'t> {
    /// Each `//!` line and `#![...]` at the top.
    pub inner_attributes: Vec<Range<usize>>,
    /// The name in the file's own `fn main`.
    pub main: Option<Range<usize>>,
    /// The name in the first `impl Solution`.
    pub solution_impl: Option<Range<usize>>,
    pub declares_solution: bool,
    pub solution_has_fields: bool,
    /// All functions of every `impl Solution`.
    pub functions: Vec<Function<'t>>,
    pub aliases: HashMap<String, &'t Type>,
    pub module_files: Vec<ModuleFile>,
    /// Where `main`, each struct and each type's `new` stand, attributes included, by that name.
    pub definitions: Vec<(String, Range<usize>)>,
}

pub(super) struct Function<'t> {
    pub name: String,
    pub name_span: Range<usize>,
    pub is_public: bool,
    /// Whether it carries the comment that the judge's template puts on its method.
    pub is_from_template: bool,
    /// Whether it has type parameters, or is `async` or `unsafe`.
    pub is_unusual: bool,
    pub receiver: Option<Passing>,
    pub parameters: Vec<&'t syn::PatType>,
    pub returns: Option<&'t Type>,
    /// The opening brace of its body, if nothing is written there.
    pub empty_body: Option<Range<usize>>,
    /// The names that the body uses after `self.`, `Self::` or `Solution::`.
    pub calls: HashSet<String>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Passing {
    Owned,
    Shared,
    Mutable,
}

/// A `mod name;`.
pub(super) struct ModuleFile {
    pub name: String,
    /// Where its attributes end.
    pub start: usize,
    /// The string in its `#[path = "..."]`, and where that stands.
    pub path: Option<(String, Range<usize>)>,
}

/// Gives `job` the outline of `source`.
pub(super) fn with_outline<T: Send>(
    source: &str,
    job: impl FnOnce(Result<Outline, Fault>) -> T + Send,
) -> T {
    with_stack(|| job(Heads::parse(source).as_ref().map(Outline::of).map_err(Fault::clone)))
}

impl<'t> Outline<'t> {
    fn of(heads: &'t Heads) -> Self {
        let inner_attributes = heads.file.attrs.iter().map(Bytes::bytes).collect();
        let mut outline = Self { inner_attributes, ..Self::default() };
        heads.file.items.iter().for_each(|item| outline.add(heads, item));
        outline
    }

    fn add(&mut self, heads: &'t Heads, item: &'t Item) {
        match item {
            Item::Fn(it) if it.sig.ident == "main" && !is_for_tests(&it.attrs) => {
                self.main = Some(it.sig.ident.bytes());
                self.definitions.push(("main".into(), item.bytes()));
            }
            Item::Struct(it) if !is_for_tests(&it.attrs) => {
                self.definitions.push((it.ident.to_string(), item.bytes()));
                self.declares_solution |= it.ident == "Solution";
                self.solution_has_fields |= it.ident == "Solution" && !it.fields.is_empty();
            }
            Item::Enum(it) => self.declares_solution |= it.ident == "Solution",
            Item::Type(it) if !is_for_tests(&it.attrs) => {
                self.declares_solution |= it.ident == "Solution";
                self.aliases.insert(it.ident.to_string(), &it.ty);
            }
            Item::Impl(it) if it.trait_.is_none() && !is_for_tests(&it.attrs) => {
                self.add_impl(heads, item, it)
            }
            Item::Mod(it) if it.content.is_none() && !is_for_tests(&it.attrs) => {
                let keyword = if let Visibility::Inherited = it.vis {
                    it.mod_token.span.bytes()
                } else {
                    it.vis.bytes()
                };
                let path =
                    strings(&it.attrs, "path").next().map(|it| (it.value(), it.span().bytes()));
                self.module_files.push(ModuleFile {
                    name: it.ident.to_string(),
                    start: keyword.start,
                    path,
                });
            }
            _ => {}
        }
    }

    fn add_impl(&mut self, heads: &'t Heads, whole: &Item, item: &'t syn::ItemImpl) {
        let Type::Path(owner) = &*item.self_ty else { return };
        let Some(owner) = owner.path.get_ident() else { return };
        self.solution_impl =
            self.solution_impl.take().or((owner == "Solution").then(|| owner.bytes()));
        for member in &item.items {
            let ImplItem::Fn(function) = member else { continue };
            if is_for_tests(&function.attrs) {
                continue;
            }
            if function.sig.ident == "new" {
                let place = if item.items.len() == 1 { whole.bytes() } else { member.bytes() };
                self.definitions.push((owner.to_string(), place));
            }
            self.functions.extend((owner == "Solution").then(|| Function::of(heads, function)));
        }
    }
}

impl<'t> Function<'t> {
    fn of(heads: &Heads, item: &'t syn::ImplItemFn) -> Self {
        let signature = &item.sig;
        let parameters = signature.inputs.iter().filter_map(|it| match it {
            FnArg::Typed(it) => Some(it),
            FnArg::Receiver(_) => None,
        });
        Self {
            name: signature.ident.to_string(),
            name_span: signature.ident.bytes(),
            is_public: !matches!(item.vis, Visibility::Inherited),
            is_from_template: strings(&item.attrs, "doc")
                .any(|it| it.value().contains("方法名、参数名已经指定")),
            is_unusual: signature.generics.params.len() > signature.generics.lifetimes().count()
                || signature.asyncness.is_some()
                || matches!(signature.safety, syn::Safety::Unsafe(_)),
            receiver: signature.receiver().map(|it| match &it.kind {
                ReceiverKind::Reference(_, _, None) => Passing::Shared,
                ReceiverKind::Reference(..) => Passing::Mutable,
                ReceiverKind::Typed(_, ty) => Passing::strip(ty).0.unwrap_or(Passing::Owned),
                _ => Passing::Owned,
            }),
            parameters: parameters.collect(),
            returns: match &signature.output {
                syn::ReturnType::Type(_, ty) => Some(ty),
                syn::ReturnType::Default => None,
            },
            empty_body: heads
                .is_empty(&item.block)
                .then(|| item.block.brace_token.span.open().bytes()),
            calls: heads.members_named(&item.block, &["self", "Self", "Solution"]),
        }
    }
}

impl Passing {
    pub(super) fn prefix(self) -> &'static str {
        match self {
            Self::Owned => "",
            Self::Shared => "&",
            Self::Mutable => "&mut ",
        }
    }

    /// Takes `&` or `&mut` off a type.
    pub(super) fn strip(ty: &Type) -> (Option<Self>, &Type) {
        match ty {
            Type::Reference(it) if it.mutability.is_some() => (Some(Self::Mutable), &it.elem),
            Type::Reference(it) => (Some(Self::Shared), &it.elem),
            _ => (None, ty),
        }
    }
}

/// The value of each `#[name = "..."]`.
fn strings<'t>(
    attributes: &'t [Attribute],
    name: &'t str,
) -> impl Iterator<Item = &'t syn::LitStr> {
    attributes.iter().filter(move |it| it.path().is_ident(name)).filter_map(|it| match &it.meta {
        Meta::NameValue(syn::MetaNameValue {
            value: Expr::Lit(syn::ExprLit { lit: Lit::Str(it), .. }),
            ..
        }) => Some(it),
        _ => None,
    })
}

fn is_for_tests(attributes: &[Attribute]) -> bool {
    let is_test = |it: &Attribute| it.parse_args::<syn::Ident>().is_ok_and(|it| it == "test");
    attributes.iter().any(|it| it.path().is_ident("cfg") && is_test(it))
}
