// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

//! Creating ops, and nothing else.

use crate::{
    BlockView, Error, ErrorKind, Index, OpView, OperationView, PartKind, RegionView, Result,
    ValueView, context, emitted::observe, ffi::*, list,
};
use melior::{
    Context,
    ir::{
        Attribute, AttributeLike, BlockLike, BlockRef, Location, OperationRef, Type, TypeLike,
        attribute::IntegerAttribute,
    },
};
use std::{marker::PhantomData, mem::ManuallyDrop};

/// Adds ops at one place in the IR. It cannot move, change or erase any, so all
/// views stay valid and the library can take back what it built.
///
/// A callback is given one. Elsewhere, get one from an [`InsertionPoint`].
///
/// ```
/// # use mlir_graft::melior::{Context, dialect::DialectRegistry, utility::register_all_dialects};
/// # let registry = DialectRegistry::new();
/// # register_all_dialects(&registry);
/// # let context = Context::new_with_registry(&registry, true);
/// use mlir_graft::{ContextExt, ModuleExt};
///
/// let module = context.parse_module("%0 = arith.constant 1 : index")?;
/// let one = module.view().walk().find(|op| op.is("arith.constant")).unwrap();
///
/// let place = module.before(one)?;
/// let builder = place.builder();
/// let two = builder.index(2)?;
/// let sum = builder.op("arith.addi").operands([two, two]).build_value()?;
/// assert_eq!(sum.r#type(), two.r#type());
/// # Ok::<(), mlir_graft::Error>(())
/// ```
#[derive(Clone, Copy)]
pub struct Builder<'a> {
    raw: MlirRewriterBase,
    location: Location<'a>,
    /// Whether MLIR takes an op that is built in no block, which otherwise leaks.
    may_point_nowhere: bool,
    /// Whether a block in no region is one that has been replaced, and will be freed.
    is_converting: bool,
    _scope: Invariant<'a>,
}

impl<'a> Builder<'a> {
    /// The builder of a callback that materializes one value.
    pub(crate) unsafe fn from_raw(raw: MlirRewriterBase, location: MlirLocation) -> Self {
        Self {
            may_point_nowhere: true,
            ..Self::new(raw, unsafe { Location::from_raw(location) })
        }
    }

    fn new(raw: MlirRewriterBase, location: Location<'a>) -> Self {
        Self {
            raw,
            location,
            may_point_nowhere: false,
            is_converting: false,
            _scope: PhantomData,
        }
    }

    pub(crate) fn converting(self) -> Self {
        Self {
            is_converting: true,
            ..self
        }
    }

    /// Fails for a block that its views keep alive only until the conversion ends.
    pub(crate) fn require_current(self, block: BlockView) -> Result<()> {
        if self.is_converting && block.is_detached() {
            return Err(Error::with_kind(
                ErrorKind::InvalidArgument,
                "the block has been replaced; use the converted block or arguments",
            ));
        }
        Ok(())
    }

    /// A callback's two usual arguments. New ops get the location of `op`.
    pub(crate) unsafe fn with_op(
        op: MlirOperation,
        raw: MlirRewriterBase,
    ) -> (OperationView<'a>, Self) {
        let op = unsafe { OperationView::from_raw(op) };
        (op, Self::new(raw, op.location()))
    }

    /// A callback's two usual arguments, with its op as a `V`.
    pub(crate) unsafe fn with_view<V: OpView>(
        op: MlirOperation,
        raw: MlirRewriterBase,
    ) -> (V::At<'a>, Self) {
        let (op, builder) = unsafe { Self::with_op(op, raw) };
        (V::wrap(op), builder)
    }

    /// The C handle.
    pub fn to_raw(self) -> MlirRewriterBase {
        self.raw
    }

    /// The context, for melior's constructors of types and attributes.
    pub fn context(self) -> &'a Context {
        unsafe { context::borrow(mlirRewriterBaseGetContext(self.raw)) }
    }

    /// The location that new ops get.
    pub fn location(self) -> Location<'a> {
        self.location
    }

    /// A builder for this place that gives new ops another location. In a callback they
    /// have that of its op by default.
    #[must_use]
    pub fn at(self, location: Location<'a>) -> Self {
        Self { location, ..self }
    }

    /// Starts an op, by its full name. Its dialect must be loaded.
    pub fn op<'f>(self, name: &str) -> OpState<'a, 'f> {
        let state = unsafe {
            Owned::new(
                graftOpStateCreate(string(name), self.location.to_raw()),
                graftOpStateDestroy,
            )
        };
        OpState {
            state,
            builder: self,
            bodies: Vec::new(),
            successors: Vec::new(),
        }
    }

    /// Not public: on a region that was there before, this cannot be taken back.
    pub(crate) fn append_block(
        self,
        region: RegionView<'a>,
        arguments: &[Type<'a>],
    ) -> Result<BlockView<'a>> {
        let arguments = list::new_types(arguments.iter().copied());
        query(NULL_BLOCK, |block| unsafe {
            graftRewriterAppendBlock(
                self.raw,
                region.to_raw(),
                arguments.raw,
                self.location.to_raw(),
                block,
            )
        })
        .map(|block| unsafe { BlockView::from_raw(block) })
    }

    /// Builds an `arith.constant`.
    ///
    /// # Errors
    ///
    /// `InvalidArgument` for an attribute that `arith.constant` cannot hold. It also fails where
    /// [`OpState::build`] does, as when `arith` is not loaded.
    pub fn constant(self, value: impl Into<Attribute<'a>>) -> Result<ValueView<'a>> {
        let value = value.into().to_raw();
        query(NULL_VALUE, |result| unsafe {
            graftBuildConstant(self.raw, self.location.to_raw(), value, result)
        })
        .map(|result| unsafe { ValueView::from_raw(result) })
    }

    /// Builds an `arith.constant` of type `index`.
    ///
    /// # Errors
    ///
    /// Where [`OpState::build`] fails, as when `arith` is not loaded.
    pub fn index(self, value: i64) -> Result<ValueView<'a>> {
        self.constant(IntegerAttribute::new(Type::index(self.context()), value))
    }

    /// The size of a dimension: a constant if the type has it, or a new `dim`.
    pub(crate) fn size_as_index(
        self,
        shaped: ValueView<'a>,
        dimension: usize,
    ) -> Result<Index<'a>> {
        let (location, shaped) = (self.location.to_raw(), shaped.to_raw());
        let (constant, value) = query((0, NULL_VALUE), |(constant, value)| unsafe {
            graftBuildSize(
                self.raw,
                location,
                shaped,
                signed(dimension),
                constant,
                value,
            )
        })?;
        Ok(unsafe { ValueView::from_option_raw(value) }.map_or(constant.into(), Index::Value))
    }

    /// Builds an index constant and then a `tensor.dim` or `memref.dim`.
    ///
    /// # Errors
    ///
    /// `InvalidArgument` unless the value is a tensor or a memref that may have this dimension. It
    /// also fails where [`OpState::build`] does, as when the ops' dialects are not loaded.
    pub fn dim(self, shaped: ValueView<'a>, dimension: usize) -> Result<ValueView<'a>> {
        query(NULL_VALUE, |result| unsafe {
            graftBuildDim(
                self.raw,
                self.location.to_raw(),
                shaped.to_raw(),
                signed(dimension),
                result,
            )
        })
        .map(|result| unsafe { ValueView::from_raw(result) })
    }
}

/// An op that is about to be built. [`OpState::build`] reports the first mistake.
/// The callbacks that fill its regions borrow for `'f`.
#[must_use]
pub struct OpState<'a, 'f> {
    state: Owned<GraftOpState>,
    builder: Builder<'a>,
    bodies: Vec<Option<Body<'a, 'f>>>,
    successors: Vec<BlockView<'a>>,
}

struct Body<'a, 'f> {
    arguments: Vec<Type<'a>>,
    fill: Box<dyn FnOnce(Builder<'a>, BlockView<'a>) -> Result<()> + 'f>,
}

impl<'a, 'f> OpState<'a, 'f> {
    pub(crate) fn to_raw(&self) -> GraftOpState {
        self.state.raw
    }

    /// Appends operands.
    pub fn operands(self, values: impl IntoIterator<Item = ValueView<'a>>) -> Self {
        for value in values {
            unsafe { graftOpStateAddOperand(self.state.raw, value.to_raw()) };
        }
        self
    }

    /// Appends to the operand declared as `name`, for a stock op or one of
    /// yours. Segment sizes are filled in. It does not mix with `operands`.
    pub fn named_operand(self, name: &str, value: ValueView<'a>) -> Self {
        unsafe { graftOpStateAddNamedOperand(self.state.raw, string(name), value.to_raw()) };
        self
    }

    /// Appends groups to the [variadic of variadics](crate::Op::variadic_of_variadic_operand)
    /// `name`. Their sizes are filled in. It mixes with `named_operand`.
    pub fn groups(
        self,
        name: &str,
        groups: impl IntoIterator<Item: IntoIterator<Item = ValueView<'a>>>,
    ) -> Self {
        // There may be no group to check the name.
        unsafe { graftOpStateRequirePart(self.state.raw, PartKind::Operand as i32, string(name)) };
        for group in groups {
            let values = list::new_values(group);
            unsafe { graftOpStateAddOperandGroup(self.state.raw, string(name), values.raw) };
        }
        self
    }

    /// Appends to the operand that is declared at `index`, for a stock op or
    /// one of yours. It mixes with `named_operand`, and not with `operands`.
    pub fn declared_operands(
        self,
        index: usize,
        values: impl IntoIterator<Item = ValueView<'a>>,
    ) -> Self {
        for value in values {
            unsafe {
                graftOpStateAddDeclaredOperand(self.state.raw, signed(index), value.to_raw())
            };
        }
        self
    }

    /// Appends results. Without this, they are inferred if the op can do that.
    pub fn results(self, types: impl IntoIterator<Item = Type<'a>>) -> Self {
        unsafe { graftOpStateSkipInference(self.state.raw) };
        for r#type in types {
            unsafe { graftOpStateAddResult(self.state.raw, r#type.to_raw()) };
        }
        self
    }

    /// Appends to the result declared as `name`, as `named_operand` does.
    pub fn named_result(self, name: &str, r#type: impl Into<Type<'a>>) -> Self {
        unsafe { graftOpStateAddNamedResult(self.state.raw, string(name), r#type.into().to_raw()) };
        self
    }

    /// Appends to the result that is declared at `index`, for a stock op or
    /// one of yours. It mixes with `named_result`, and not with `results`.
    pub fn declared_results(self, index: usize, types: impl IntoIterator<Item = Type<'a>>) -> Self {
        unsafe { graftOpStateSkipInference(self.state.raw) };
        for r#type in types {
            unsafe {
                graftOpStateAddDeclaredResult(self.state.raw, signed(index), r#type.to_raw())
            };
        }
        self
    }

    /// Sets the attribute that is declared at `index`, for a stock op or
    /// one of yours.
    pub fn declared_attribute(self, index: usize, value: impl Into<Attribute<'a>>) -> Self {
        let value = value.into().to_raw();
        unsafe { graftOpStateSetDeclaredAttribute(self.state.raw, signed(index), value) };
        self
    }

    /// Sets an inherent or discardable attribute. One that a C++ op cannot hold
    /// under this name fails the build.
    pub fn attribute(self, name: &str, value: impl Into<Attribute<'a>>) -> Self {
        unsafe { graftOpStateSetAttribute(self.state.raw, string(name), value.into().to_raw()) };
        self
    }

    /// Appends a region without blocks.
    pub fn empty_region(mut self) -> Self {
        unsafe { graftOpStateAddRegions(self.state.raw, 1) };
        self.bodies.push(None);
        self
    }

    /// Appends a region of one block, with arguments of these types. Once the op
    /// exists, `fill` gets the block and a builder that points into it.
    pub fn region(
        mut self,
        arguments: impl IntoIterator<Item = Type<'a>>,
        fill: impl FnOnce(Builder<'a>, BlockView<'a>) -> Result<()> + 'f,
    ) -> Self {
        unsafe { graftOpStateAddRegions(self.state.raw, 1) };
        self.bodies.push(Some(Body {
            arguments: arguments.into_iter().collect(),
            fill: Box::new(fill),
        }));
        self
    }

    /// Appends a successor.
    pub fn successor(mut self, block: BlockView<'a>) -> Self {
        self.successors.push(block);
        unsafe { graftOpStateAddSuccessor(self.state.raw, block.to_raw()) };
        self
    }

    /// Builds an op that has one result, and gives that.
    ///
    /// # Errors
    ///
    /// Where [`build`](Self::build) fails. `InvalidArgument` if the op has no result or several; it
    /// has been inserted then.
    pub fn build_value(self) -> Result<ValueView<'a>> {
        let op = self.build()?;
        match op.results().len() {
            1 => Ok(op.result(0)),
            count => Err(Error::with_kind(
                ErrorKind::InvalidArgument,
                format!("'{}' has {count} results, and not one", op.name()),
            )),
        }
    }

    /// Creates and inserts the op. In a callback, it is verified first, unless
    /// it has regions or is a terminator.
    ///
    /// # Errors
    ///
    /// If the op is unknown or its dialect is not loaded, if a part is undeclared or of another
    /// context, or if the builder points nowhere or [out of reach](crate#errors). `InvalidIr`, with
    /// diagnostics, if the op is verified and is not valid. Nothing is inserted then.
    pub fn build(self) -> Result<OperationView<'a>> {
        let builder = self.builder;
        if !builder.may_point_nowhere
            && unsafe { mlirRewriterBaseGetInsertionBlock(builder.raw) }
                .ptr
                .is_null()
        {
            return Err(Error::with_kind(
                ErrorKind::InvalidArgument,
                "the rewriter points nowhere; call one of its `point_` methods first",
            ));
        }
        for block in self.successors {
            builder.require_current(block)?;
        }
        let state = ManuallyDrop::new(self.state);
        let raw = observe(builder.context(), || {
            query(NULL_OPERATION, |op| unsafe {
                graftOpStateBuild(state.raw, builder.raw, op)
            })
        })?;
        let op = unsafe { OperationView::from_raw(raw) };

        for (region, body) in op.regions().zip(self.bodies) {
            let Some(body) = body else { continue };
            let _restore = ResumeAfter(builder.raw, raw);
            (body.fill)(builder, builder.append_block(region, &body.arguments)?)?;
        }
        Ok(op)
    }
}

/// Puts a builder back after an op, however its regions' callbacks end.
struct ResumeAfter(MlirRewriterBase, MlirOperation);

impl Drop for ResumeAfter {
    fn drop(&mut self) {
        unsafe { mlirRewriterBaseSetInsertionPointAfter(self.0, self.1) }
    }
}

/// A place in IR that you own, from which to get a [`Builder`].
///
/// Making one takes melior's references, or the module itself as in
/// [`ModuleExt::before`](crate::ModuleExt::before). So a callback cannot make
/// one in the IR that it was only given to read.
pub struct InsertionPoint<'a> {
    rewriter: Owned<MlirRewriterBase>,
    location: Location<'a>,
}

impl<'a> InsertionPoint<'a> {
    /// Just before `op`, with its location.
    ///
    /// # Errors
    ///
    /// If the op is in no block.
    pub fn before(op: OperationRef<'a, 'a>) -> Result<Self> {
        let op = OperationView::from(op);
        op.require_block()?;
        let point = Self::new(op.parent(), op.location());
        unsafe { mlirRewriterBaseSetInsertionPointBefore(point.rewriter.raw, op.to_raw()) };
        Ok(point)
    }

    /// At the end of `block`.
    pub fn at_end(block: BlockRef<'a, 'a>, location: Location<'a>) -> Self {
        let point = Self::new(BlockView::from(block).parent(), location);
        unsafe {
            mlirRewriterBaseSetInsertionPointToEnd(point.rewriter.raw, BlockLike::to_raw(&block))
        };
        point
    }

    fn new(holder: Option<OperationView>, location: Location<'a>) -> Self {
        let rewriter = match holder {
            Some(holder) => holder.new_rewriter(),
            // One of melior's blocks that no op holds yet has no root to give.
            None => unsafe {
                let context = mlirLocationGetContext(location.to_raw());
                Owned::new(mlirIRRewriterCreate(context), mlirIRRewriterDestroy)
            },
        };
        Self { rewriter, location }
    }

    /// A builder that adds ops here.
    pub fn builder(&self) -> Builder<'_> {
        Builder::new(self.rewriter.raw, self.location)
    }
}
