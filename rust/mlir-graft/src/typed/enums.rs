// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

//! Enums as the attributes of typed ops.

use super::{
    FromAttribute, ToAttribute,
    convert::holds_no,
    storage::{EnumStorage, Natural, Number},
};
use crate::{
    AttributeConstraint, AttributeExt, Dialect, Enum, Kind, Result, attributes, ffi::*, int_value,
};
use melior::{
    Context,
    ir::{Attribute, AttributeLike},
};

/// A kind of attribute whose one parameter is an enum, as ODS's `EnumAttr`.
#[derive(Clone, Copy, Debug)]
pub struct EnumAttribute {
    name: &'static str,
    format: Option<&'static str>,
}

impl EnumAttribute {
    /// The one with this full name, as in `arith.fastmath`.
    pub const fn new(name: &'static str) -> Self {
        Self { name, format: None }
    }

    /// Gives its format, which is otherwise `$value`.
    #[must_use]
    pub const fn format(self, format: &'static str) -> Self {
        Self {
            format: Some(format),
            ..self
        }
    }

    /// The full name.
    pub const fn name(self) -> &'static str {
        self.name
    }

    pub(super) fn with_syntax(self, kind: Kind) -> Kind {
        self.format.into_iter().fold(kind, Kind::format)
    }

    fn read<E: Enum>(self, attribute: Attribute) -> Result<E> {
        if attribute.kind_name() != self.name {
            return Err(holds_no::<E>(attribute));
        }
        let value = query(0, |value| unsafe {
            graftEnumAttributeGetValue(attribute.to_raw(), value)
        })?;
        E::from_value(value).ok_or_else(|| holds_no::<E>(attribute))
    }

    fn write<'a>(self, value: &impl Enum, context: &'a Context) -> Result<Attribute<'a>> {
        get(context, self.name, value.to_value())
    }

    /// Its own dialect may not exist yet, so the library prints a twin in another.
    fn spell<E: Enum>(self, value: &E) -> Result<String> {
        let (dialect, mnemonic) = self.name.split_once('.').unwrap_or_default();
        let (context, kind) = (Context::new(), self.with_syntax(Kind::new(mnemonic)));
        Dialect::new("twin")
            .enum_attribute(kind, E::enumeration())
            .load(&context)?;
        let text = get(&context, &format!("twin.{mnemonic}"), value.to_value())?.to_string();
        Ok(text.replacen("twin", dialect, 1))
    }
}

fn get<'a>(context: &'a Context, name: &str, value: i64) -> Result<Attribute<'a>> {
    query_attribute(|out| unsafe {
        graftEnumAttributeGet(context.to_raw(), string(name), value, out)
    })
}

macro_rules! enum_storages {
    ($(<$($parameter:ident)?> $storage:ty => $holder:expr;)*) => {$(
        #[diagnostic::do_not_recommend]
        impl<'a, E: Enum $(, $parameter: EnumStorage)?> FromAttribute<'a, $storage> for E {
            fn attribute_constraint() -> AttributeConstraint {
                $holder.map_or_else(E::constraint, |holder| attributes::kind(holder.name))
            }

            #[inline]
            fn read(attribute: Attribute<'a>) -> Result<Self> {
                match $holder {
                    Some(holder) => holder.read(attribute),
                    // A value whose highest bit is set may have been declared with either sign.
                    None => int_value(attribute).and_then(E::from_value).map_or_else(|| E::from_attribute(attribute), Ok),
                }
            }
        }

        #[diagnostic::do_not_recommend]
        impl<'a, E: Enum $(, $parameter: EnumStorage)?> ToAttribute<'a, $storage> for E {
            fn write(&self, context: &'a Context) -> Result<Attribute<'a>> {
                $holder.map_or_else(|| self.to_attribute(context), |holder| holder.write(self, context))
            }

            fn spell(&self, context: &'a Context) -> Result<String> {
                $holder.map_or_else(|| Ok(self.to_attribute(context)?.to_string()), |holder| holder.spell(self))
            }
        }
    )*};
}

const NO_HOLDER: Option<EnumAttribute> = None;

fn holder_of<S: EnumStorage>() -> Option<EnumAttribute> {
    Some(S::ATTRIBUTE)
}

enum_storages! {
    <> Natural => E::ATTRIBUTE;
    <> Number => NO_HOLDER;
    <S> S => holder_of::<S>();
}
