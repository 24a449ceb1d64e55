// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

//! `#[op]`: one field.

use crate::{
    declaration::{
        field::{Labels, inside, last_segment, role},
        options::{Form, Keys, Options},
        value,
    },
    model::{Arity, Label, Part, Presence, Shape},
    names::bare,
};
use proc_macro2::TokenStream;
use quote::{format_ident, quote};
use syn::{Error, Expr, Field, Lit, LitStr, Result, Type, parse_quote, spanned::Spanned};

const ROLES: &[&str] = &["operand", "result", "attribute", "region", "successor"];
const NAME: (&str, Form) = ("name", Form::Value);
const OPERAND: &Keys = &[NAME, ("sizes", Form::Value)];
const REGION: &Keys = &[NAME, ("blocks", Form::Value), ("graph", Form::Flag)];
const ATTRIBUTE: &Keys = &[
    NAME,
    ("storage", Form::Type),
    ("default", Form::FlagOrValue),
    ("default_text", Form::Value),
    ("optional", Form::Flag),
    ("unit", Form::Flag),
    ("symbol", Form::Flag),
    ("dense", Form::Flag),
];

/// The constraints of `mlir_graft::types` that only one type meets.
const ONE_TYPE: &str = "I1 I8 I16 I32 I64 INDEX F16 BF16 F32 F64 NONE exactly signless_integer \
    signed_integer unsigned_integer";

pub struct Declared {
    pub part: Part,
    /// The calls that add it to an `Op`.
    pub call: TokenStream,
    pub has_one_type: bool,
}

/// The field's part, and after a variadic of variadics the attribute with its sizes.
pub fn read(field: &Field, labels: &mut Labels) -> Result<Vec<Declared>> {
    let Some((role, attribute)) = role(field, ROLES)? else {
        let message = "say what this is, with `#[operand]`, `#[result]`, `#[attribute]`, `#[region]` or `#[successor]`";
        return Err(Error::new_spanned(&field.ident, message));
    };
    let keys = match role {
        "operand" => OPERAND,
        "attribute" => ATTRIBUTE,
        "region" => REGION,
        _ => &[NAME],
    };
    let options = Options::of(Some(attribute), keys)?;
    let label = labels.label(field, &options, role == "attribute")?;
    let groups = inside(&field.ty, "Vec").filter(|group| inside(group, "Vec").is_some());
    if let ("operand", Some(group)) = (role, groups) {
        arity(group, "Value", false)?;
        return self::groups(label, &options, labels);
    }
    options.refuse("sizes", "only a `Vec<Vec<Value>>` has sizes")?;

    let name = &label.name;
    let (shape, call) = match role {
        "attribute" => self::attribute(name, &field.ty, &options)?,
        "operand" | "result" => {
            let arity = arity(&field.ty, "Value", true)?;
            let (method, constraint) = (method(role, arity), constraint(&options));
            let shape = if role == "operand" {
                Shape::Operand
            } else {
                Shape::Result
            };
            (shape(arity), quote!(.#method(#name, #constraint)))
        }
        "region" => region(name, &field.ty, &options)?,
        _ => {
            options.refuse_first(keys)?;
            let arity = arity(&field.ty, "Block", false)?;
            let method = method(role, arity);
            (Shape::Successor(arity), quote!(.#method(#name)))
        }
    };
    Ok(vec![Declared {
        has_one_type: role != "attribute" && options.first.as_ref().is_some_and(has_one_type),
        part: Part { label, shape },
        call,
    }])
}

fn method(role: &str, arity: Arity) -> proc_macro2::Ident {
    match arity {
        Arity::Single => format_ident!("{role}"),
        Arity::Optional => format_ident!("optional_{role}"),
        Arity::Variadic => format_ident!("variadic_{role}"),
    }
}

fn constraint(options: &Options) -> Expr {
    (options.first.clone()).unwrap_or_else(|| parse_quote!(::mlir_graft::types::ANY))
}

fn has_one_type(constraint: &Expr) -> bool {
    match constraint {
        Expr::Group(group) => has_one_type(&group.expr),
        Expr::Call(call) => has_one_type(&call.func),
        Expr::Path(path) => (path.path.segments.last())
            .is_some_and(|last| ONE_TYPE.split(' ').any(|name| last.ident == name)),
        _ => false,
    }
}

fn arity(r#type: &Type, word: &str, may_be_optional: bool) -> Result<Arity> {
    let optional = inside(r#type, "Option").filter(|_| may_be_optional);
    let (arity, element) = match (optional, inside(r#type, "Vec")) {
        (Some(element), _) => (Arity::Optional, element),
        (_, Some(element)) => (Arity::Variadic, element),
        _ => (Arity::Single, r#type),
    };
    let name = last_segment(element).map(|segment| segment.ident.to_string());
    if name.is_some_and(|name| name.strip_suffix("View").unwrap_or(&name) == word) {
        return Ok(arity);
    }
    let optional = if may_be_optional {
        format!(", `Option<{word}>`")
    } else {
        String::new()
    };
    Err(Error::new_spanned(
        r#type,
        format!("expected `{word}`{optional} or `Vec<{word}>`"),
    ))
}

fn groups(label: Label, options: &Options, labels: &mut Labels) -> Result<Vec<Declared>> {
    let (name, constraint) = (&label.name, constraint(options));
    let sizes = options.value::<LitStr>("sizes")?;
    let sizes = sizes.unwrap_or_else(|| LitStr::new(&format!("{name}_sizes"), label.method.span()));
    let field = format_ident!("{}_sizes", bare(&label.method), span = label.method.span());
    let docs = format!("The sizes of the groups of `{name}`.");
    let field: Field = parse_quote! {
        #[doc = #docs]
        #[attribute(name = #sizes, dense)]
        #field: Vec<i32>
    };
    let operand = Declared {
        call: quote!(.variadic_of_variadic_operand(#name, #constraint, #sizes)),
        part: Part {
            label,
            shape: Shape::Groups(sizes.value()),
        },
        has_one_type: false,
    };
    Ok([operand].into_iter().chain(read(&field, labels)?).collect())
}

fn attribute(name: &str, r#type: &Type, options: &Options) -> Result<(Shape, TokenStream)> {
    let value::Declared {
        value,
        constraint,
        default,
    } = value::read(r#type, options)?;
    let call = match default {
        Some(default) if options.has("optional") => {
            quote!(.optional_attribute_with_default(#name, #constraint, #default))
        }
        Some(default) => quote!(.attribute_with_default(#name, #constraint, #default)),
        None => {
            options.refuse(
                "optional",
                "`optional` goes with a default; without one, use an `Option`",
            )?;
            match value.presence {
                Presence::Required => quote!(.attribute(#name, #constraint)),
                _ => quote!(.optional_attribute(#name, #constraint)),
            }
        }
    };
    Ok((Shape::Attribute(value), call))
}

fn region(name: &str, r#type: &Type, options: &Options) -> Result<(Shape, TokenStream)> {
    options.refuse_first(REGION)?;
    let arity = arity(r#type, "Region", false)?;
    let method = method("region", arity);
    let (mut call, mut needs_block) = (quote!(.#method(#name)), false);
    if let Some(blocks) = options.value::<Expr>("blocks")? {
        let (least, range) = match &blocks {
            Expr::Range(range) => (range.start.as_deref(), quote!(#range)),
            count => (Some(count), quote!(#count..=#count)),
        };
        needs_block = match least {
            None => false,
            Some(Expr::Lit(syn::ExprLit {
                lit: Lit::Int(count),
                ..
            })) => count.base10_parse::<usize>()? > 0,
            Some(other) => {
                return Err(Error::new(
                    other.span(),
                    "expected a number, or a range of them",
                ));
            }
        };
        call.extend(quote!(.block_count(#name, #range)));
    }
    if options.has("graph") {
        call.extend(quote!(.graph_region(#name)));
    }
    Ok((Shape::Region { arity, needs_block }, call))
}
