// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

//! `BufferViewFlowOpInterface`.

use crate::{
    Answer, Interface, Op, OpView, OperationView, Result, ValueView,
    callback::{answer, model, view_of},
    ffi::*,
    list,
};
use std::{marker::PhantomData, ptr};

/// Where a callback lists an op's aliases.
#[derive(Clone, Copy)]
pub struct Aliases<'a> {
    raw: GraftAliases,
    _scope: Invariant<'a>,
}

impl<'a> Aliases<'a> {
    /// Says that `value`, a result of the op or an entry argument of one of its
    /// regions, may be `source`, an operand of the op, or a view of it. Other
    /// values fail the callback.
    pub fn add(self, value: ValueView<'a>, source: ValueView<'a>) {
        unsafe { graftAliasesAdd(self.raw, value.to_raw(), source.to_raw()) }
    }
}

impl Interface {
    /// `BufferViewFlowOpInterface`. Only an op that says something about its
    /// aliases has it.
    pub const BUFFER_VIEW_FLOW: Self = Self::stock(graftInterfaceGetBufferViewFlow);
}

model!(BufferViewFlowModel for GraftBufferViewFlowModel {
    getAliases(op: MlirOperation, aliases: GraftAliases);
    mayBeTerminalBuffer(op: MlirOperation, value: MlirValue, terminal: *mut bool);
});

impl<V: OpView + 'static> Op<V> {
    /// Says that each value of a declared result may be any value of a declared
    /// operand, or point into it. Buffer passes free, merge and move allocations
    /// by this.
    ///
    /// If an op says nothing, any result or region argument may be any operand,
    /// unless one of them is a number or a vector. What it does say is the whole
    /// truth about its operands, so name every pair. The library adds what flows
    /// through its regions and successors.
    ///
    /// ```
    /// use mlir_graft::{Dialect, Op, types::ANY};
    ///
    /// let larger = Op::new("larger")
    ///     .operand("lhs", ANY)
    ///     .operand("rhs", ANY)
    ///     .result("larger", ANY)
    ///     .may_alias("larger", "lhs")
    ///     .may_alias("larger", "rhs");
    /// Dialect::new("calc").op(larger).verify()?;
    /// # Ok::<(), mlir_graft::Error>(())
    /// ```
    pub fn may_alias(self, result: &str, operand: &str) -> Self {
        let operand = operand.to_owned();
        self.named_step(result, move |op, result| unsafe {
            graftOpDefinitionAddMayAlias(op, result, string(&operand))
        })
    }

    /// Says that no result or region argument is an operand, or points into one.
    pub fn no_alias(self) -> Self {
        self.step(|op| unsafe { graftOpDefinitionAddBufferViewFlow(op, ptr::null()) })
    }

    /// Asks a callback for all the aliases of each instance, beyond those of
    /// [`may_alias`](Self::may_alias). Unlike that, an
    /// [`Extension`](crate::Extension) can attach this.
    ///
    /// ```
    /// use mlir_graft::{Extension, Op};
    ///
    /// let sort = Op::new("calc.sort").aliases_with(|op, aliases| {
    ///     if op.has_attribute("in_place") {
    ///         aliases.add(op.result(0), op.operand(0));
    ///     }
    /// });
    /// Extension::new().op(sort).verify()?;
    /// # Ok::<(), mlir_graft::Error>(())
    /// ```
    pub fn aliases_with<A: Answer<()>>(
        self,
        list: impl for<'a> Fn(V::At<'a>, Aliases<'a>) -> A + Send + Sync + 'static,
    ) -> Self {
        self.edit_flow(|model| {
            model.getAliases = Some(Box::new(move |op, raw| {
                let aliases = Aliases {
                    raw,
                    _scope: PhantomData,
                };
                list(unsafe { view_of::<V>(op) }, aliases).into_result()
            }))
        })
    }

    /// Says whether a buffer that the op defines may also be none of its sources:
    /// a new one, or a global. By default it may.
    ///
    /// Name those sources too, with [`may_alias`](Self::may_alias) or
    /// [`aliases_with`](Self::aliases_with).
    ///
    /// ```
    /// use mlir_graft::{Dialect, Op, types::ANY};
    ///
    /// let pick = Op::new("pick")
    ///     .variadic_operand("choices", ANY)
    ///     .result("picked", ANY)
    ///     .may_alias("picked", "choices")
    ///     .terminal_buffer_if(|op, _picked| op.has_attribute("or_new"));
    /// Dialect::new("calc").op(pick).verify()?;
    /// # Ok::<(), mlir_graft::Error>(())
    /// ```
    pub fn terminal_buffer_if<A: Answer<bool>>(
        self,
        may_be: impl for<'a> Fn(V::At<'a>, ValueView<'a>) -> A + Send + Sync + 'static,
    ) -> Self {
        self.edit_flow(|model| {
            model.mayBeTerminalBuffer = Some(Box::new(move |op, value, out| unsafe {
                answer(out, may_be(view_of::<V>(op), ValueView::from_raw(value)))
            }))
        })
    }

    fn edit_flow(self, edit: impl FnOnce(&mut BufferViewFlowModel)) -> Self {
        self.edit_model(graftOpDefinitionAddBufferViewFlow, edit)
    }
}

impl<'a> OperationView<'a> {
    /// The values that `value`, a result or a region argument of the op, may directly be, as buffer
    /// passes see it.
    ///
    /// # Errors
    ///
    /// For any other value. `Unsupported` for a C++ op that lacks the interface. `InvalidIr` if the
    /// op was left malformed. A callback's failure is returned.
    pub fn alias_sources(self, value: ValueView<'a>) -> Result<Vec<ValueView<'a>>> {
        query(list::new_values([]), |sources| unsafe {
            graftOperationGetAliasSources(self.to_raw(), value.to_raw(), sources.raw)
        })
        .map(|sources| unsafe { list::values(sources.raw) })
    }
}
