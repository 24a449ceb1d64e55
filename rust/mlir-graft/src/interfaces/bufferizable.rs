// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

//! `BufferizableOpInterface`.

use crate::{
    Answer, Fits, Interface, Op, OpView, OperationView, Rejection, Result, Rewriter, Untyped,
    ValueView,
    callback::{Of, answer, model, view_of},
    ffi::*,
    list,
};
use melior::ir::Type;
use std::marker::PhantomData;

/// How a tensor shares an operand's buffer.
#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub struct Alias {
    /// It is then the very same buffer, and not a part or a view of it.
    pub equivalent: bool,
    /// It always shares it.
    pub definite: bool,
}

/// Where a callback says what an op does to the buffer of one tensor operand.
/// Its methods chain.
///
/// The buffer starts as read. That of a destination also starts as written, with
/// its tied result as a definite, equivalent alias unless another is added. A
/// terminator's operand that is given no alias may be any tensor that the parent
/// op defines and does not allocate.
#[derive(Clone, Copy)]
pub struct BufferUse<'a> {
    raw: GraftBufferUse,
    _scope: Invariant<'a>,
}

impl<'a> BufferUse<'a> {
    /// Says whether the op reads the buffer.
    pub fn reads(self, reads: bool) -> Self {
        unsafe { graftBufferUseSetReads(self.raw, reads) };
        self
    }

    /// Says whether the op writes the buffer.
    pub fn writes(self, writes: bool) -> Self {
        unsafe { graftBufferUseSetWrites(self.raw, writes) };
        self
    }

    /// Forbids giving the op a copy.
    pub fn must_be_in_place(self) -> Self {
        unsafe { graftBufferUseSetMustBeInPlace(self.raw, true) };
        self
    }

    /// Says that `value` may share the buffer. It is a tensor that the op defines,
    /// or for a terminator also a result or a region argument of its parent.
    pub fn alias(self, value: ValueView<'a>, alias: Alias) -> Self {
        unsafe {
            graftBufferUseAddAlias(self.raw, value.to_raw(), alias.equivalent, alias.definite)
        };
        self
    }
}

/// What the buffer of a tensor that an op defines is like.
#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub struct BufferFacts {
    /// It is newly allocated.
    pub allocated: bool,
    /// It may be written.
    pub writable: bool,
}

/// A running bufferization. What it builds goes where the callback's rewriter points.
#[derive(Clone, Copy)]
pub struct Bufferizer<'a> {
    raw: GraftBufferizer,
    _scope: Invariant<'a>,
}

impl<'a> Bufferizer<'a> {
    unsafe fn from_raw(raw: GraftBufferizer) -> Self {
        Self {
            raw,
            _scope: PhantomData,
        }
    }

    /// The buffer of a tensor operand.
    ///
    /// # Errors
    ///
    /// `InvalidArgument` for a value that is no tensor or is a result of the op, and in a callback
    /// that may not build. It also fails if MLIR finds no buffer for it.
    pub fn buffer(self, tensor: ValueView<'a>) -> Result<ValueView<'a>> {
        query(NULL_VALUE, |buffer| unsafe {
            graftBufferizerGetBuffer(self.raw, tensor.to_raw(), buffer)
        })
        .map(|buffer| unsafe { ValueView::from_raw(buffer) })
    }

    /// The type that any tensor's buffer will have.
    ///
    /// # Errors
    ///
    /// `InvalidArgument` for a value that is no tensor, or whose buffer's type depends on itself.
    /// It also fails if MLIR finds no type.
    pub fn buffer_type(self, tensor: ValueView<'a>) -> Result<Type<'a>> {
        query(NULL_TYPE, |r#type| unsafe {
            graftBufferizerGetBufferType(self.raw, tensor.to_raw(), r#type)
        })
        .map(|r#type| unsafe { Type::from_raw(r#type) })
    }

    /// A new buffer of the shape of `tensor`. For a result of the op, dynamic
    /// sizes come from its reified shapes.
    ///
    /// # Errors
    ///
    /// `InvalidArgument` unless the value is a ranked builtin tensor, for a dynamic result of an op
    /// that reifies no shapes, and in a callback that may not build.
    pub fn allocate(self, tensor: ValueView<'a>) -> Result<ValueView<'a>> {
        self.new_buffer(tensor, false)
    }

    /// Allocates a buffer, with a copy of the tensor's contents.
    ///
    /// # Errors
    ///
    /// Where [`allocate`](Self::allocate) fails, and for a result of the op, which has no contents
    /// yet.
    pub fn allocate_copy(self, tensor: ValueView<'a>) -> Result<ValueView<'a>> {
        self.new_buffer(tensor, true)
    }

    fn new_buffer(self, tensor: ValueView<'a>, copy: bool) -> Result<ValueView<'a>> {
        query(NULL_VALUE, |buffer| unsafe {
            graftBufferizerAllocate(self.raw, tensor.to_raw(), copy, buffer)
        })
        .map(|buffer| unsafe { ValueView::from_raw(buffer) })
    }
}

impl Interface {
    /// `BufferizableOpInterface`.
    pub const BUFFERIZABLE: Self = Self::stock(graftInterfaceGetBufferizable);
}

model!(BufferizableModel for GraftBufferizableModel {
    bufferize(op: MlirOperation, bufferizer: GraftBufferizer, rewriter: MlirRewriterBase, results: GraftValueList, verdict: GraftVerdict);
    describeOperand(op: MlirOperation, operand: isize, sink: GraftBufferUse);
    describeValue(op: MlirOperation, value: MlirValue, allocates: *mut bool, writable: *mut bool);
    getBufferType(op: MlirOperation, value: MlirValue, bufferizer: GraftBufferizer, buffer: *mut MlirType);
    isElementwise(op: MlirOperation, elementwise: *mut bool);
});

/// How `one-shot-bufferize` turns an op on tensors into ops on buffers.
#[must_use]
pub struct Bufferizable<V = Untyped>(BufferizableModel, Of<V>);

impl Bufferizable {
    /// `bufferize` builds the ops on buffers, and gives a value for each of the
    /// op's results: a buffer for a tensor. The library then replaces the op.
    pub fn new(
        bufferize: impl for<'a> Fn(
            OperationView<'a>,
            Bufferizer<'a>,
            Rewriter<'a>,
        ) -> Result<Vec<ValueView<'a>>, Rejection<'a>>
        + Send
        + Sync
        + 'static,
    ) -> Self {
        Self::typed(bufferize)
    }
}

impl<V: OpView + 'static> Bufferizable<V> {
    /// Starts a model as [`new`](Bufferizable::new) does, whose callbacks are
    /// given the typed view `V`.
    pub fn typed(
        bufferize: impl for<'a> Fn(
            V::At<'a>,
            Bufferizer<'a>,
            Rewriter<'a>,
        ) -> Result<Vec<ValueView<'a>>, Rejection<'a>>
        + Send
        + Sync
        + 'static,
    ) -> Self {
        Self(
            BufferizableModel {
                bufferize: Some(Box::new(
                    move |op, bufferizer, rewriter, results, verdict| unsafe {
                        Rewriter::run(op, rewriter, |op, rewriter| {
                            match bufferize(V::wrap(op), Bufferizer::from_raw(bufferizer), rewriter)
                            {
                                Ok(values) => rewriter
                                    .require_live(&values)
                                    .map(|()| list::set_values(results, values)),
                                Err(rejection) => rejection.deliver(verdict),
                            }
                        })
                    },
                )),
                ..BufferizableModel::default()
            },
            PhantomData,
        )
    }

    /// Describes the tensor operand at a position. Without this or a
    /// [destination](Op::destination), an operand may be written and may be any
    /// tensor that the op defines, unless the op allocates all of those.
    pub fn describe_operand<A: Answer<()>>(
        mut self,
        describe: impl for<'a> Fn(V::At<'a>, usize, BufferUse<'a>) -> A + Send + Sync + 'static,
    ) -> Self {
        self.0.describeOperand = Some(Box::new(move |op, operand, raw| {
            describe(
                unsafe { view_of::<V>(op) },
                operand as usize,
                BufferUse {
                    raw,
                    _scope: PhantomData,
                },
            )
            .into_result()
        }));
        self
    }

    /// Describes a tensor that the op defines. Without this, none is newly
    /// allocated, and only a result that is said to share an operand's buffer is
    /// writable.
    pub fn describe_value<A: Answer<BufferFacts>>(
        mut self,
        describe: impl for<'a> Fn(V::At<'a>, ValueView<'a>) -> A + Send + Sync + 'static,
    ) -> Self {
        self.0.describeValue = Some(Box::new(move |op, value, allocates, writable| unsafe {
            let buffer = describe(view_of::<V>(op), ValueView::from_raw(value)).into_result()?;
            answer(allocates, buffer.allocated).and(answer(writable, buffer.writable))
        }));
        self
    }

    /// Gives the type of the buffer of a tensor that the op defines; it cannot
    /// build. `None` takes the default: the type of an equivalent operand's
    /// buffer, or else one made from the pass's options.
    pub fn buffer_type(
        mut self,
        buffer_type: impl for<'a> Fn(
            V::At<'a>,
            ValueView<'a>,
            Bufferizer<'a>,
        ) -> Result<Option<Type<'a>>>
        + Send
        + Sync
        + 'static,
    ) -> Self {
        self.0.getBufferType = Some(Box::new(move |op, value, bufferizer, out| unsafe {
            answer(
                out,
                type_or_null(buffer_type(
                    view_of::<V>(op),
                    ValueView::from_raw(value),
                    Bufferizer::from_raw(bufferizer),
                )?),
            )
        }));
        self
    }

    /// Says whether the op reads each element of its operands before it writes
    /// the same element, and no other.
    pub fn elementwise_if<A: Answer<bool>>(
        mut self,
        ask: impl Fn(V::At<'_>) -> A + Send + Sync + 'static,
    ) -> Self {
        self.0.isElementwise = Some(Box::new(move |op, out| unsafe {
            answer(out, ask(view_of::<V>(op)))
        }));
        self
    }
}

impl<V: OpView + 'static> Op<V> {
    /// Lets `one-shot-bufferize` bufferize the op.
    ///
    /// ```
    /// # use mlir_graft::melior::{Context, dialect::DialectRegistry, utility::register_all_dialects};
    /// # let registry = DialectRegistry::new();
    /// # register_all_dialects(&registry);
    /// # let context = Context::new_with_registry(&registry, true);
    /// use mlir_graft::{Bufferizable, ContextExt, Dialect, ModuleExt, Op, types};
    ///
    /// let reading = Bufferizable::new(|op, bufferizer, rewriter| {
    ///     rewriter.op("calc.print").operands([bufferizer.buffer(op.operand(0))?]).build()?;
    ///     Ok(vec![])
    /// })
    /// .describe_operand(|_, _, buffer| {
    ///     buffer.reads(true).writes(false);
    /// });
    /// let print = Op::new("print").operand("input", types::ANY).bufferizable(reading);
    /// Dialect::new("calc").op(print).load(&context)?;
    ///
    /// let mut module = context.parse_module(
    ///     r#"func.func @f(%t: tensor<4xf32>) {
    ///          "calc.print"(%t) : (tensor<4xf32>) -> ()
    ///          return
    ///        }"#,
    /// )?;
    /// module.run_pipeline("one-shot-bufferize")?;
    /// assert!(module.print()?.contains(": (memref<4xf32"));
    /// # Ok::<(), mlir_graft::Error>(())
    /// ```
    pub fn bufferizable(self, bufferizable: Bufferizable<impl Fits<V>>) -> Self {
        self.model(graftOpDefinitionAddBufferizable, bufferizable.0)
    }
}
