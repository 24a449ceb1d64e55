// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

//! Aliases for types and attributes, and the names of values by their types.

use crate::{
    Answer, Dialect, Kind, Parameters, Result,
    callback::{Model, model},
    ffi::*,
};
use melior::ir::{Attribute, Type};

model!(KindNamesModel for GraftKindNamesModel {
    getAlias(parameters: GraftParameters, name: GraftName);
    getValueName(parameters: GraftParameters, name: GraftName);
});

/// A kind's naming callbacks, which C takes as one model.
#[derive(Default)]
pub(crate) struct KindNames(Option<KindNamesModel>);

impl KindNames {
    pub(crate) unsafe fn add_to(self, kind: GraftKindDefinition) {
        if let Some(model) = self.0 {
            unsafe { graftKindDefinitionAddNames(kind, &model.into_raw()) }
        }
    }
}

unsafe fn deliver(name: impl Answer<Option<String>>, out: GraftName) -> Result<()> {
    if let Some(name) = name.into_result()? {
        unsafe { graftNameSet(out, string(&name)) };
    }
    Ok(())
}

/// MLIR makes names valid and unique. A recursive type has its name as its alias,
/// and a large instance has its kind's, unless it is given another.
impl Kind {
    /// Prints each instance once, as in `!alias = ...`, unless a callback names it.
    pub fn alias(self, alias: &str) -> Self {
        let alias = alias.to_owned();
        self.step(move |kind| unsafe { graftKindDefinitionSetAlias(kind, string(&alias)) })
    }

    /// Gives each instance an alias, or declines.
    pub fn alias_with<A: Answer<Option<String>>>(
        mut self,
        alias: impl Fn(Parameters) -> A + Send + Sync + 'static,
    ) -> Self {
        self.names.0.get_or_insert_default().getAlias =
            Some(Box::new(move |parameters, out| unsafe {
                deliver(alias(Parameters::from_raw(parameters)), out)
            }));
        self
    }

    /// Prints the values of a type as `%name`, unless a callback or their op names
    /// them. MLIR does not name an op's results so if one has a builtin type.
    pub fn value_name(self, name: &str) -> Self {
        let name = name.to_owned();
        self.step(move |kind| unsafe { graftKindDefinitionSetValueName(kind, string(&name)) })
    }

    /// Names the values of each instance of a type, or declines.
    pub fn value_name_with<A: Answer<Option<String>>>(
        mut self,
        name: impl Fn(Parameters) -> A + Send + Sync + 'static,
    ) -> Self {
        self.names.0.get_or_insert_default().getValueName =
            Some(Box::new(move |parameters, out| unsafe {
                deliver(name(Parameters::from_raw(parameters)), out)
            }));
        self
    }
}

model!(AliasesModel for GraftAliasesModel {
    getTypeAlias(subject: MlirType, name: GraftName);
    getAttributeAlias(subject: MlirAttribute, name: GraftName);
});

/// `OpAsmDialectInterface`: aliases for the types and attributes of any dialect,
/// builtin ones too. It is asked about each one that is printed and has no alias of
/// its own, and needs at least one callback.
#[derive(Default)]
#[must_use]
pub struct DialectAliases(AliasesModel);

impl DialectAliases {
    /// Starts without callbacks.
    pub fn new() -> Self {
        Self::default()
    }

    /// Gives a type an alias, or declines.
    pub fn types<A: Answer<Option<String>>>(
        mut self,
        alias: impl Fn(Type) -> A + Send + Sync + 'static,
    ) -> Self {
        self.0.getTypeAlias = Some(Box::new(move |subject, out| unsafe {
            deliver(alias(Type::from_raw(subject)), out)
        }));
        self
    }

    /// Gives an attribute an alias, or declines.
    pub fn attributes<A: Answer<Option<String>>>(
        mut self,
        alias: impl Fn(Attribute) -> A + Send + Sync + 'static,
    ) -> Self {
        self.0.getAttributeAlias = Some(Box::new(move |subject, out| unsafe {
            deliver(alias(Attribute::from_raw(subject)), out)
        }));
        self
    }
}

impl Dialect {
    /// Gives aliases to the types and attributes of any dialect, while this one is loaded.
    pub fn aliases(self, aliases: DialectAliases) -> Self {
        unsafe { graftDialectAddAliases(self.0.raw, &aliases.0.into_raw()) };
        self
    }
}
