// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

//! A field that is an attribute or a parameter.

use super::{
    field::{inside, last_segment, ungrouped},
    options::Options,
};
use crate::model::{Presence, RustType, Value};
use proc_macro2::TokenStream;
use quote::{ToTokens, quote, quote_spanned};
use syn::{
    Error, Expr, Lifetime, LitStr, Result, Type, TypeReference, spanned::Spanned,
    visit_mut::VisitMut,
};

pub struct Declared {
    pub value: Value,
    /// An `AttributeConstraint`.
    pub constraint: TokenStream,
    /// The text of the default, as a `&str`.
    pub default: Option<TokenStream>,
}

pub fn read(field: &Type, options: &Options) -> Result<Declared> {
    let optional = inside(field, "Option");
    let r#type = rust_type(optional.unwrap_or(field));
    let storage = storage(options)?;

    let presence = if options.has("unit") {
        if last_segment(field).is_none_or(|segment| segment.ident != "bool") {
            return Err(Error::new_spanned(field, "a unit attribute is a `bool`"));
        }
        for key in ["default", "default_text"] {
            options.refuse(key, "a unit attribute is only there or not")?;
        }
        Presence::Flag
    } else if optional.is_some() {
        for key in ["default", "default_text"] {
            options.refuse(
                key,
                "what has a default is never `None`; leave out the `Option`",
            )?;
        }
        Presence::Optional
    } else if options.has("default") {
        options.refuse("default_text", "there is a default already")?;
        Presence::Defaulted
    } else if options.has("default_text") {
        Presence::Defaulted
    } else {
        Presence::Required
    };

    let read = r#type.read();
    let constraint = match &options.first {
        Some(given) => quote_spanned!(given.span()=> ::mlir_graft::__typed::constraint(#given)),
        None => quote_spanned! {field.span()=>
            <#read as ::mlir_graft::typed::FromAttribute<'a, #storage>>::attribute_constraint()
        },
    };
    let default = match options.value::<LitStr>("default_text")? {
        Some(text) => Some(text.into_token_stream()),
        None => default(&r#type, &storage, options)?,
    };
    Ok(Declared {
        value: Value {
            presence,
            r#type,
            storage,
        },
        constraint,
        default,
    })
}

fn storage(options: &Options) -> Result<TokenStream> {
    let mut storage = options
        .value::<Type>("storage")?
        .map(Type::into_token_stream);
    for (key, marker) in [
        ("unit", quote!(Unit)),
        ("symbol", quote!(Symbol)),
        ("dense", quote!(Dense)),
    ] {
        if options.has(key)
            && storage
                .replace(quote!(::mlir_graft::storage::#marker))
                .is_some()
        {
            options.refuse(key, "the field has a storage already")?;
        }
    }
    Ok(storage.unwrap_or_else(|| quote!(::mlir_graft::storage::Natural)))
}

fn default(
    r#type: &RustType,
    storage: &TokenStream,
    options: &Options,
) -> Result<Option<TokenStream>> {
    let Some(span) = options.key("default") else {
        return Ok(None);
    };
    let (r#type, value) = match (r#type, options.value::<Expr>("default")?) {
        (_, None) => (
            r#type.read(),
            quote_spanned!(span=> ::core::default::Default::default()),
        ),
        (RustType::Vec(_), Some(value)) => (r#type.given(), quote!(&#value)),
        (_, Some(value)) => (r#type.given(), value.into_token_stream()),
    };
    let mut r#type: Type = syn::parse2(r#type)?;
    Lifetimes("'_").visit_type_mut(&mut r#type);
    Ok(Some(quote! {
        &::mlir_graft::__typed::default_text::<#r#type, #storage>(Self::NAME, #value)
    }))
}

fn rust_type(r#type: &Type) -> RustType {
    if let Some(element) = inside(r#type, "Vec") {
        return RustType::Vec(rust_type(element).into());
    }
    let is_named = |r#type: &Type, name: &str| matches!(ungrouped(r#type), Type::Path(path) if path.path.segments.len() == 1 && path.path.segments[0].ident == name);
    match ungrouped(r#type) {
        Type::Reference(reference) if is_named(&reference.elem, "str") => RustType::Str,
        r#type if is_named(r#type, "String") => RustType::String,
        r#type if is_named(r#type, "Type") => RustType::Type,
        r#type if is_named(r#type, "Attribute") => RustType::Attribute,
        r#type => {
            let mut r#type = r#type.clone();
            Lifetimes("'a").visit_type_mut(&mut r#type);
            RustType::Other(r#type.into_token_stream())
        }
    }
}

/// Renames every lifetime but `'static`.
struct Lifetimes(&'static str);

impl VisitMut for Lifetimes {
    fn visit_lifetime_mut(&mut self, lifetime: &mut Lifetime) {
        if lifetime.ident != "static" {
            *lifetime = Lifetime::new(self.0, proc_macro2::Span::call_site());
        }
    }

    fn visit_type_reference_mut(&mut self, reference: &mut TypeReference) {
        let elided = || Lifetime::new("'_", reference.and_token.span);
        self.visit_lifetime_mut(reference.lifetime.get_or_insert_with(elided));
        self.visit_type_mut(&mut reference.elem);
    }
}
