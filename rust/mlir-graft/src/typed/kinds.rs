// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

//! Defining, making and recognising the instances of typed kinds.

use super::ToAttribute;
use crate::{
    AttributeExt, ContextExt, Enum, Error, ErrorKind, Kind, ParameterList, Parameters, Result,
    TypeExt, brief::Brief, context, ffi::*,
};
use melior::{
    Context,
    ir::{Attribute, Type, TypeLike},
};
use std::borrow::Cow;

pub fn type_kind(name: &str) -> Kind {
    Kind::typed(name, |dialect, name| unsafe {
        graftDialectAddType(dialect, name)
    })
}

pub fn recursive_type(name: &str) -> Kind {
    Kind::typed(name, |dialect, name| unsafe {
        graftDialectAddRecursiveType(dialect, name)
    })
}

pub fn attribute_kind(name: &str) -> Kind {
    Kind::typed(name, |dialect, name| unsafe {
        graftDialectAddAttribute(dialect, name)
    })
}

pub fn enum_kind<E: Enum>() -> Kind {
    let attribute = E::ATTRIBUTE.expect("only an enum with an attribute has a definition");
    attribute.with_syntax(Kind::typed(attribute.name(), |dialect, name| unsafe {
        graftDialectAddEnumAttribute(dialect, name, E::enumeration().to_raw())
    }))
}

/// A type or an attribute.
pub trait Instance<'a>: Copy {
    fn get(context: &'a Context, kind: &str, parameters: ParameterList<'a>) -> Result<Self>;

    fn kind(self) -> Cow<'a, str>;

    fn quote(self) -> String;

    fn own_parameters(self) -> Option<Parameters<'a>>;

    /// Fails unless it is of the kind `name`, and each of its parameters is where the view reads it.
    fn require(self, name: &str, parameters: &[&str]) -> Result<Self> {
        if self.kind() != name {
            let message = format!("{} is no '{name}'", self.quote());
            return Err(Error::with_kind(ErrorKind::InvalidArgument, message));
        }
        let own = self.own_parameters();
        let is_at = |(index, name): (usize, &&str)| {
            own.is_some_and(|own| {
                own.declares((*name).into())
                    && own.declares(index.into())
                    && own.optional(*name) == own.optional(index)
            })
        };
        if !parameters.iter().enumerate().all(is_at) {
            let parameters = parameters.join(", ");
            let message = format!(
                "the typed view of '{name}' is for the parameters [{parameters}], but the kind is declared with others"
            );
            return Err(Error::with_kind(ErrorKind::InvalidDefinition, message));
        }
        Ok(self)
    }

    #[track_caller]
    fn recognise(self, name: &str, parameters: &[&str]) -> Option<Self> {
        if self.kind() != name {
            return None;
        }
        Some(crate::error::or_panic(self.require(name, parameters)))
    }
}

macro_rules! instances {
    ($($type:ident by $get:ident),*) => {$(
        impl<'a> Instance<'a> for $type<'a> {
            fn get(context: &'a Context, kind: &str, parameters: ParameterList<'a>) -> Result<Self> {
                context.$get(kind, parameters)
            }

            fn kind(self) -> Cow<'a, str> {
                self.kind_name()
            }

            fn quote(self) -> String {
                Brief(self).to_string()
            }

            #[inline]
            fn own_parameters(self) -> Option<Parameters<'a>> {
                self.parameters()
            }
        }
    )*};
}
instances!(Type by get_type_with, Attribute by get_attribute_with);

/// The parameters that a view's `get` or `set_body` has been given.
#[derive(Debug)]
pub struct Arguments<'a> {
    context: &'a Context,
    list: ParameterList<'a>,
}

impl<'a> Arguments<'a> {
    pub fn new(context: &'a Context) -> Self {
        let list = ParameterList::new();
        Self { context, list }
    }

    pub fn beside(instance: Type<'a>) -> Self {
        Self::new(unsafe { context::borrow(mlirTypeGetContext(instance.to_raw())) })
    }

    pub fn push<T: ToAttribute<'a, S>, S>(mut self, value: Option<T>) -> Result<Self> {
        let attribute = value.map(|value| value.write(self.context));
        self.list.push(attribute.transpose()?);
        Ok(self)
    }

    pub fn get<I: Instance<'a>>(self, kind: &str) -> Result<I> {
        I::get(self.context, kind, self.list)
    }

    pub fn set_body(self, instance: Type<'a>) -> Result<()> {
        instance.set_body(self.list)
    }
}
