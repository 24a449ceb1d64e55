// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

//! `SymbolUserOpInterface`, and looking up symbols.

use crate::{
    Interface, Op, OpView, OperationView, Verdict,
    callback::{model, view_of},
    ffi::*,
};
use melior::ir::{Attribute, AttributeLike};
use std::marker::PhantomData;

/// A cache of symbol tables, which makes repeated look-ups cheap.
#[derive(Clone, Copy)]
pub struct SymbolTables<'a> {
    raw: GraftSymbolTables,
    _scope: Invariant<'a>,
}

impl<'a> SymbolTables<'a> {
    /// The op that a symbol reference names, in the table nearest to `from`.
    pub fn lookup(
        self,
        from: OperationView<'a>,
        symbol: impl Into<Attribute<'a>>,
    ) -> Option<OperationView<'a>> {
        unsafe {
            OperationView::from_option_raw(graftSymbolTablesLookup(
                self.raw,
                from.to_raw(),
                symbol.into().to_raw(),
            ))
        }
    }
}

impl Interface {
    /// `SymbolUserOpInterface`.
    pub const SYMBOL_USER: Self = Self::stock(graftInterfaceGetSymbolUser);
}

model!(SymbolUserModel for GraftSymbolUserModel {
    verifySymbolUses(op: MlirOperation, tables: GraftSymbolTables, verdict: GraftVerdict);
});

impl<V: OpView + 'static> Op<V> {
    /// Checks the symbols that the op names. It runs when the enclosing symbol
    /// table is verified: the one time at which a look-up cannot race with
    /// passes on other functions.
    ///
    /// ```
    /// # let context = mlir_graft::melior::Context::new();
    /// use mlir_graft::{ContextExt, Dialect, Op, Rejection, attributes};
    ///
    /// let import = Op::new("import")
    ///     .attribute("target", attributes::SYMBOL_REF)
    ///     .format("$target attr-dict")
    ///     .verify_symbol_uses(|op, tables| match tables.lookup(op, op.attribute("target").unwrap()) {
    ///         Some(_) => Ok(()),
    ///         None => Err(Rejection::new("names nothing")),
    ///     });
    /// Dialect::new("calc").op(import).load(&context)?;
    ///
    /// assert!(context.parse_module("module @lib {} calc.import @lib").is_ok());
    /// assert!(context.parse_module("calc.import @lib").is_err());
    /// # Ok::<(), mlir_graft::Error>(())
    /// ```
    pub fn verify_symbol_uses(
        self,
        verify: impl for<'a> Fn(V::At<'a>, SymbolTables<'a>) -> Verdict<'a> + Send + Sync + 'static,
    ) -> Self {
        let model = SymbolUserModel {
            verifySymbolUses: Some(Box::new(move |op, raw, verdict| unsafe {
                verify(
                    view_of::<V>(op),
                    SymbolTables {
                        raw,
                        _scope: PhantomData,
                    },
                )
                .or_else(|rejection| rejection.deliver(verdict))
            })),
        };
        self.model(graftOpDefinitionAddSymbolUser, model)
    }
}

impl<'a> OperationView<'a> {
    /// The op that a symbol reference names, in the nearest symbol table. It
    /// searches the whole table each time.
    pub fn lookup_symbol(self, symbol: impl Into<Attribute<'a>>) -> Option<Self> {
        SymbolTables {
            raw: GraftSymbolTables::default(),
            _scope: PhantomData,
        }
        .lookup(self, symbol)
    }
}
