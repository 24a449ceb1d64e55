// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

//! `SymbolOpInterface`.

use crate::{
    Answer, AttributeEditor, Interface, Op, OpView, OperationView, Result,
    callback::{answer, model, view_of},
    error::check,
    ffi::*,
};

c_enum! {
    /// Who can refer to a symbol.
    Visibility {
        /// Anyone, also from outside the IR.
        Public = GraftVisibilityPublic,
        /// Only ops in its own symbol table.
        Private = GraftVisibilityPrivate,
        /// Any op in the IR.
        Nested = GraftVisibilityNested,
    }
}

impl Interface {
    /// `SymbolOpInterface`.
    pub const SYMBOL: Self = Self::stock(graftInterfaceGetSymbol);
}

model!(SymbolModel for GraftSymbolModel {
    isDeclaration(op: MlirOperation, answer: *mut bool);
    canDiscardOnUseEmpty(op: MlirOperation, answer: *mut bool);
    getVisibility(op: MlirOperation, answer: *mut GraftVisibility);
});

impl<V: OpView + 'static> Op<V> {
    /// Makes the op a symbol. It declares `sym_name` and `sym_visibility` unless
    /// the op does. With an optional `sym_name`, only a named op is a symbol.
    ///
    /// ```
    /// # let context = mlir_graft::melior::Context::new();
    /// use mlir_graft::{ContextExt, Dialect, ModuleExt, Op};
    ///
    /// Dialect::new("calc").op(Op::new("global").symbol()).load(&context)?;
    ///
    /// let mut module = context.parse_module(
    ///     r#""calc.global"() <{sym_name = "idle", sym_visibility = "private"}> : () -> ()"#,
    /// )?;
    /// module.run_pipeline("symbol-dce")?;
    /// assert!(!module.print()?.contains("idle"));
    /// # Ok::<(), mlir_graft::Error>(())
    /// ```
    pub fn symbol(self) -> Self {
        self.edit_model(graftOpDefinitionAddSymbol, |_: &mut SymbolModel| {})
    }

    /// Makes the op a symbol, and says which instances are declarations. By
    /// default only a function without a body is. A declaration cannot be public.
    pub fn declaration_if<A: Answer<bool>>(
        self,
        ask: impl Fn(V::At<'_>) -> A + Send + Sync + 'static,
    ) -> Self {
        self.edit_model(graftOpDefinitionAddSymbol, |model: &mut SymbolModel| {
            model.isDeclaration = Some(Box::new(move |op, out| unsafe {
                answer(out, ask(view_of::<V>(op)))
            }));
        })
    }

    /// Makes the op a symbol, and says which instances may be erased once
    /// unused. By default, those that are not public.
    pub fn discardable_if<A: Answer<bool>>(
        self,
        ask: impl Fn(V::At<'_>) -> A + Send + Sync + 'static,
    ) -> Self {
        self.edit_model(graftOpDefinitionAddSymbol, |model: &mut SymbolModel| {
            model.canDiscardOnUseEmpty = Some(Box::new(move |op, out| unsafe {
                answer(out, ask(view_of::<V>(op)))
            }));
        })
    }

    /// Makes the op a symbol, and asks a callback for its visibility. `sym_visibility`
    /// cannot then hide the symbol more than that does, and a pass sets the attribute
    /// only if the callback follows.
    pub fn visibility_with<A: Answer<Visibility>>(
        self,
        ask: impl Fn(V::At<'_>) -> A + Send + Sync + 'static,
    ) -> Self {
        self.edit_model(graftOpDefinitionAddSymbol, |model: &mut SymbolModel| {
            model.getVisibility = Some(Box::new(move |op, out| unsafe {
                answer(out, ask(view_of::<V>(op)).into_result()? as i32)
            }));
        })
    }
}

/// These fail for an op that is no symbol.
impl<'a> OperationView<'a> {
    /// The symbol's name.
    ///
    /// # Errors
    ///
    /// If the name is not UTF-8. `Unsupported` if the op lacks the interface, and `InvalidIr` if it
    /// was left malformed. A callback's failure is returned.
    pub fn symbol_name(self) -> Result<&'a str> {
        unsafe {
            to_str(query(string(""), |name| {
                graftOperationGetSymbolName(self.to_raw(), name)
            })?)
        }
    }

    /// The symbol's visibility.
    ///
    /// # Errors
    ///
    /// `Unsupported` if the op lacks the interface, and `InvalidIr` if it was left malformed. A
    /// callback's failure is returned.
    pub fn visibility(self) -> Result<Visibility> {
        query(0, |visibility| unsafe {
            graftOperationGetVisibility(self.to_raw(), visibility)
        })?
        .try_into()
    }

    /// Whether the symbol is defined elsewhere.
    ///
    /// # Errors
    ///
    /// `Unsupported` if the op lacks the interface, and `InvalidIr` if it was left malformed. A
    /// callback's failure is returned.
    pub fn is_declaration(self) -> Result<bool> {
        query(false, |answer| unsafe {
            graftOperationIsDeclaration(self.to_raw(), answer)
        })
    }
}

impl AttributeEditor<'_> {
    /// Sets a symbol's visibility.
    ///
    /// # Errors
    ///
    /// `Unsupported` if the op is no symbol, or decides its visibility by itself. `InvalidArgument`
    /// if it lies outside the running pass's op. `InvalidIr` if the op was left malformed. A
    /// callback's failure is returned.
    pub fn set_visibility(&self, visibility: Visibility) -> Result<()> {
        unsafe {
            check(graftOperationSetVisibility(
                self.to_raw(),
                visibility as i32,
            ))
        }
    }
}
