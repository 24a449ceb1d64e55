// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

//! Summaries and descriptions, for [`reflection`](crate::reflection).

use crate::{Dialect, Enumeration, InterfaceDefinition, Kind, Op, OpView, ffi::*};

type Set<T> = unsafe extern "C" fn(T, MlirStringRef, MlirStringRef);

/// The step that documents a definition once C has it.
fn document<T>(set: Set<T>, summary: &str, description: &str) -> impl FnOnce(T) + use<T> {
    let (summary, description) = (summary.to_owned(), description.to_owned());
    move |definition| unsafe { set(definition, string(&summary), string(&description)) }
}

impl Dialect {
    /// Gives the dialect a summary of one line, and a description in Markdown.
    pub fn documentation(self, summary: &str, description: &str) -> Self {
        document(graftDialectSetDocumentation, summary, description)(self.0.raw);
        self
    }
}

impl<V: OpView + 'static> Op<V> {
    /// Gives the op a summary of one line, and a description in Markdown.
    pub fn documentation(self, summary: &str, description: &str) -> Self {
        self.step(document(
            graftOpDefinitionSetDocumentation,
            summary,
            description,
        ))
    }
}

impl Kind {
    /// Gives the kind a summary of one line, and a description in Markdown.
    pub fn documentation(self, summary: &str, description: &str) -> Self {
        self.step(document(
            graftKindDefinitionSetDocumentation,
            summary,
            description,
        ))
    }
}

impl InterfaceDefinition {
    /// Gives the interface a summary of one line, and a description in Markdown.
    pub fn documentation(self, summary: &str, description: &str) -> Self {
        self.step(document(
            graftInterfaceDefinitionSetDocumentation,
            summary,
            description,
        ))
    }
}

impl Enumeration {
    /// Gives the enum a summary of one line, and a description in Markdown.
    pub fn documentation(self, summary: &str, description: &str) -> Self {
        document(graftEnumSetDocumentation, summary, description)(self.to_raw());
        self
    }

    /// The name under which the enum is listed, as in `RoundingMode`. Without one, it
    /// takes that of the first thing that uses it.
    pub fn name(self, name: &str) -> Self {
        unsafe { graftEnumSetName(self.to_raw(), string(name)) };
        self
    }
}
