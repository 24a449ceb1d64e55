// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

//! `RegionBranchOpInterface` and `RegionBranchTerminatorOpInterface`.

use crate::{
    Answer, Constants, Fits, Interface, Op, OpView, OperationView, Result, Selection, Untyped,
    callback::{Of, answer, compatibility, model, view_of},
    ffi::*,
    selection::select,
};
use melior::ir::Type;
use std::{
    marker::PhantomData,
    ops::{RangeBounds, RangeInclusive},
};

/// Where control is, with respect to an op with regions.
#[derive(Clone, Copy, Debug, Eq, Hash, PartialEq)]
pub enum Point {
    /// At the op itself: before its regions as a source, and after them as a target.
    Parent,
    /// In the region at this position.
    Region(usize),
}

impl Point {
    fn from_raw(raw: isize) -> Self {
        usize::try_from(raw).map_or(Self::Parent, Self::Region)
    }

    fn to_raw(self) -> isize {
        match self {
            Self::Parent => GRAFT_PARENT as isize,
            Self::Region(index) => signed(index),
        }
    }
}

/// Where control may go next, and which values that sets.
#[derive(Clone, Copy, Debug, Eq, PartialEq)]
#[must_use]
pub struct Edge {
    target: Point,
    span: (isize, isize),
}

impl Edge {
    /// Out of the op, setting all its results.
    pub const PARENT: Self = Self {
        target: Point::Parent,
        span: (0, -1),
    };

    /// Into a region that has a block, setting all its entry arguments.
    pub const fn region(index: usize) -> Self {
        Self {
            target: Point::Region(index),
            ..Self::PARENT
        }
    }

    /// Has the edge set only these results or arguments.
    pub fn setting(self, inputs: impl RangeBounds<usize>) -> Self {
        Self {
            span: span(inputs),
            ..self
        }
    }

    /// Where it leads.
    pub fn target(self) -> Point {
        self.target
    }

    /// Whether it sets the result or the argument at a position.
    pub fn sets(self, index: usize) -> bool {
        let (start, count) = self.span;
        signed(index) >= start && (count == -1 || signed(index) - start < count)
    }
}

unsafe fn add_edges(list: GraftEdges, edges: impl Answer<Vec<Edge>>) -> Result<()> {
    for Edge {
        target,
        span: (start, count),
    } in edges.into_result()?
    {
        unsafe { graftEdgesAdd(list, target.to_raw(), start, count) };
    }
    Ok(())
}

fn operands_callback<V: OpView, A: Answer<Selection>>(
    operands: impl Fn(V::At<'_>, Point) -> A,
) -> impl Fn(MlirOperation, isize, GraftSelection) -> Result<()> {
    move |op, target, out| unsafe {
        select(out, operands(view_of::<V>(op), Point::from_raw(target)))
    }
}

fn edges_callback<V: OpView, A: Answer<Vec<Edge>>>(
    edges: impl for<'a> Fn(V::At<'a>, V::Constants<'a>) -> A,
) -> impl Fn(MlirOperation, GraftAttributeList, GraftEdges) -> Result<()> {
    move |op, constants, out| unsafe {
        add_edges(out, Constants::ask::<V, _>(op, constants, &edges)?)
    }
}

impl Interface {
    /// `RegionBranchOpInterface`.
    pub const REGION_BRANCH: Self = Self::stock(graftInterfaceGetRegionBranch);
    /// `RegionBranchTerminatorOpInterface`.
    pub const REGION_TERMINATOR: Self = Self::stock(graftInterfaceGetRegionTerminator);
}

model!(RegionBranchModel for GraftRegionBranchModel {
    getSuccessors(op: MlirOperation, source: isize, edges: GraftEdges);
    getEntryOperands(op: MlirOperation, target: isize, operands: GraftSelection);
    getEntrySuccessors(op: MlirOperation, constants: GraftAttributeList, edges: GraftEdges);
    getInvocationBounds(op: MlirOperation, constants: GraftAttributeList, region: isize, minimum: *mut isize, maximum: *mut isize);
    areTypesCompatible(op: MlirOperation, passed: MlirType, received: MlirType, compatible: *mut bool);
});

/// How control and values flow between an op and its regions. Those must end in
/// `ReturnLike` ops, or in ops with a [`RegionTerminator`].
#[must_use]
pub struct RegionBranch<V = Untyped>(RegionBranchModel, Of<V>);

impl RegionBranch {
    /// `successors` gives every edge that may leave a point.
    pub fn new<A: Answer<Vec<Edge>>>(
        successors: impl Fn(OperationView, Point) -> A + Send + Sync + 'static,
    ) -> Self {
        Self::typed(successors)
    }
}

impl<V: OpView + 'static> RegionBranch<V> {
    /// Starts a model as [`new`](RegionBranch::new) does, whose callbacks are
    /// given the typed view `V`.
    pub fn typed<A: Answer<Vec<Edge>>>(
        successors: impl Fn(V::At<'_>, Point) -> A + Send + Sync + 'static,
    ) -> Self {
        Self(
            RegionBranchModel {
                getSuccessors: Some(Box::new(move |op, source, out| unsafe {
                    add_edges(out, successors(view_of::<V>(op), Point::from_raw(source)))
                })),
                ..RegionBranchModel::default()
            },
            PhantomData,
        )
    }

    /// Gives the operands that the op passes on its way in to a target. By
    /// default, none.
    pub fn entry_operands<A: Answer<Selection>>(
        mut self,
        operands: impl Fn(V::At<'_>, Point) -> A + Send + Sync + 'static,
    ) -> Self {
        self.0.getEntryOperands = Some(Box::new(operands_callback::<V, _>(operands)));
        self
    }

    /// Gives the edges from the op that the constants allow. By default, all.
    pub fn entry_successors<A: Answer<Vec<Edge>>>(
        mut self,
        edges: impl for<'a> Fn(V::At<'a>, V::Constants<'a>) -> A + Send + Sync + 'static,
    ) -> Self {
        self.0.getEntrySuccessors = Some(Box::new(edges_callback::<V, _>(edges)));
        self
    }

    /// Says how often the region at a position runs when the op runs once.
    /// `usize::MAX` stands for no maximum.
    pub fn invocation_bounds<A: Answer<RangeInclusive<usize>>>(
        mut self,
        bounds: impl for<'a> Fn(V::At<'a>, V::Constants<'a>, usize) -> A + Send + Sync + 'static,
    ) -> Self {
        self.0.getInvocationBounds = Some(Box::new(
            move |op, constants, region, minimum, maximum| unsafe {
                let bounds = Constants::ask::<V, _>(op, constants, |op, constants| {
                    bounds(op, constants, region as usize)
                })?;
                let (least, most) = bounds.into_result()?.into_inner();
                answer(minimum, signed(least))?;
                answer(maximum, isize::try_from(most).unwrap_or(-1))
            },
        ));
        self
    }

    /// Accepts some unequal pairs of the type passed and the type received.
    pub fn compatible_if<A: Answer<bool>>(
        mut self,
        compatible: impl for<'a> Fn(V::At<'a>, Type<'a>, Type<'a>) -> A + Send + Sync + 'static,
    ) -> Self {
        self.0.areTypesCompatible = Some(Box::new(compatibility::<V, _>(compatible)));
        self
    }
}

model!(TerminatorModel for GraftRegionTerminatorModel {
    getSuccessorOperands(op: MlirOperation, target: isize, operands: GraftSelection);
    getSuccessors(op: MlirOperation, constants: GraftAttributeList, edges: GraftEdges);
});

/// How a terminator leaves its region. Points and edges are its parent's.
#[must_use]
pub struct RegionTerminator<V = Untyped>(TerminatorModel, Of<V>);

impl Default for RegionTerminator {
    fn default() -> Self {
        Self::typed()
    }
}

impl RegionTerminator {
    /// It passes all its operands, along any edge that leaves the region.
    pub fn new() -> Self {
        Self::typed()
    }
}

impl<V: OpView + 'static> RegionTerminator<V> {
    /// Starts a model as [`new`](RegionTerminator::new) does, whose callbacks are
    /// given the typed view `V`.
    pub fn typed() -> Self {
        Self(Default::default(), PhantomData)
    }

    /// Gives the operands that go to a target.
    pub fn successor_operands<A: Answer<Selection>>(
        mut self,
        operands: impl Fn(V::At<'_>, Point) -> A + Send + Sync + 'static,
    ) -> Self {
        self.0.getSuccessorOperands = Some(Box::new(operands_callback::<V, _>(operands)));
        self
    }

    /// Gives the edges that the constants allow.
    pub fn successors<A: Answer<Vec<Edge>>>(
        mut self,
        edges: impl for<'a> Fn(V::At<'a>, V::Constants<'a>) -> A + Send + Sync + 'static,
    ) -> Self {
        self.0.getSuccessors = Some(Box::new(edges_callback::<V, _>(edges)));
        self
    }
}

impl<V: OpView + 'static> Op<V> {
    /// Tells passes how control flows through the op's regions.
    ///
    /// ```
    /// use mlir_graft::{Dialect, Edge, Op, Point, RegionBranch, Trait, types};
    ///
    /// // The body runs once or not at all.
    /// let flow = RegionBranch::new(|_, source| match source {
    ///     Point::Parent => vec![Edge::region(0), Edge::PARENT],
    ///     Point::Region(_) => vec![Edge::PARENT],
    /// });
    /// let when = Op::new("when").operand("cond", types::I1).region("body").region_branch(flow);
    /// let end = Op::new("end").traits([Trait::Terminator, Trait::ReturnLike]);
    /// Dialect::new("calc").op(when).op(end).verify()?;
    /// # Ok::<(), mlir_graft::Error>(())
    /// ```
    pub fn region_branch(self, branch: RegionBranch<impl Fits<V>>) -> Self {
        self.model(graftOpDefinitionAddRegionBranch, branch.0)
    }

    /// Tells passes how a terminator leaves its region.
    pub fn region_terminator(self, terminator: RegionTerminator<impl Fits<V>>) -> Self {
        self.model(graftOpDefinitionAddRegionTerminator, terminator.0)
    }
}

impl OperationView<'_> {
    /// The edges that may leave a point.
    ///
    /// # Errors
    ///
    /// `InvalidArgument` if there is no such region. `Unsupported` if the op lacks the interface,
    /// and `InvalidIr` if it was left malformed. A callback's failure is returned.
    pub fn region_successors(self, source: Point) -> Result<Vec<Edge>> {
        unsafe {
            let edges = Owned::new(graftEdgesCreate(), graftEdgesDestroy);
            let edges = query(edges, |edges| {
                graftOperationGetRegionSuccessors(self.to_raw(), source.to_raw(), edges.raw)
            })?;
            let edge = |index| {
                let (mut target, mut span) = (0, (0, 0));
                graftEdgesGet(edges.raw, index, &mut target, &mut span.0, &mut span.1).then(|| {
                    Edge {
                        target: Point::from_raw(target),
                        span,
                    }
                })
            };
            Ok((0..).map_while(edge).collect())
        }
    }
}
