// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Compat/Bounds.h"
#include "Interfaces/Edges.h"
#include "Registration/Interface.h"
#include "Runtime/TentativeBuilder.h"
#include "Support/Lists.h"
#include "mlir-graft/Interfaces/Subset.h"
#include "mlir/Interfaces/DestinationStyleOpInterface.h"
#include "mlir/Interfaces/SubsetOpInterface.h"

using namespace graft;

template <typename Ask>
static GraftError querySubset(MlirOperation op, Ask ask) {
  DeclaredAnswers declared;
  return query<SubsetOpInterface>(op, *unwrap(graftInterfaceGetSubset()),
                                  Reliance::Sources, ask);
}

GraftError graftOperationGetSubsetOperands(MlirOperation op, MlirValue *source,
                                           MlirValue *destination) {
  GRAFT_REQUIRE(op.ptr);
  GRAFT_REQUIRE(source);
  GRAFT_REQUIRE(destination);
  *source = *destination = {nullptr};
  return querySubset(op, [&](SubsetOpInterface iface) {
    *source = wrap(iface.getTensorContainer());
    if (auto inserts = dyn_cast<SubsetInsertionOpInterface>(unwrap(op)))
      *destination =
          std::exchange(*source, wrap(inserts.getSourceOperand().get()));
  });
}

GraftError graftOperationGetSubsetSlice(MlirOperation op,
                                        GraftIndexList offsets,
                                        GraftIndexList sizes,
                                        GraftIndexList strides) {
  GRAFT_REQUIRE(op.ptr);
  GRAFT_REQUIRE(offsets.ptr);
  GRAFT_REQUIRE(sizes.ptr);
  GRAFT_REQUIRE(strides.ptr);
  *unwrap(offsets) = *unwrap(sizes) = *unwrap(strides) = IndexList();
  return querySubset(op, [&](SubsetOpInterface iface) {
    std::optional<HyperrectangularSlice> slice =
        iface.getAccessedHyperrectangularSlice();
    if (!slice)
      return;
    *unwrap(offsets) = IndexList(slice->getMixedOffsets());
    *unwrap(sizes) = IndexList(slice->getMixedSizes());
    *unwrap(strides) = IndexList(slice->getMixedStrides());
  });
}

/// -1 for what has none.
static int64_t getRank(SubsetOpInterface op) {
  auto shaped = dyn_cast<ShapedType>(op.getTensorContainer().getType());
  return shaped && shaped.hasRank() ? shaped.getRank() : -1;
}

/// Adds the values among the offsets, sizes and strides.
static void addIndices(SubsetOpInterface op, SetVector<Value> &indices) {
  std::optional<HyperrectangularSlice> slice =
      op.getAccessedHyperrectangularSlice();
  if (!slice)
    return;
  for (ArrayRef<OpFoldResult> list :
       {slice->getMixedOffsets(), slice->getMixedSizes(),
        slice->getMixedStrides()})
    for (OpFoldResult index : list)
      if (auto value = dyn_cast<Value>(index))
        indices.insert(value);
}

/// MLIR compares slices by a search for bounds that cannot be told where to
/// stop. So this looks at all that the search may reach from `values`.
static bool mayCrashBounds(SetVector<Value> values) {
  auto follow = [&](Operation *user) {
    for (Value operand : user->getOperands())
      if (operand && isa<IndexType, ShapedType>(operand.getType()))
        values.insert(operand);
  };
  for (size_t next = 0; next < values.size(); ++next) {
    if (crashesItsModel(values[next]))
      return true;
    Operation *owner = getOwner(values[next]);
    if (!owner ||
        !isa<ValueBoundsOpInterface, DestinationStyleOpInterface>(owner))
      continue;
    follow(owner);
    for (Region &region : owner->getRegions())
      llvm::for_each(getExits(region), follow);
    // It may take its value from its parent, as `linalg.index` does.
    if (Operation *parent = owner->getParentOp();
        parent && owner->getNumOperands() == 0 &&
        parent->getDialect() == owner->getDialect())
      follow(parent);
  }
  return false;
}

static GraftSubsetRelation compare(SubsetOpInterface op,
                                   SubsetOpInterface other) {
  auto always = [](Value, Value) { return true; };
  if (op.operatesOnEquivalentSubset(other, always))
    return GraftSubsetsEquivalent;
  return op.operatesOnDisjointSubset(other, always) ? GraftSubsetsDisjoint
                                                    : GraftSubsetsUnknown;
}

GraftError graftOperationCompareSubsets(MlirOperation op, MlirOperation other,
                                        GraftSubsetRelation *relation) {
  GRAFT_REQUIRE(op.ptr);
  GRAFT_REQUIRE(other.ptr);
  GRAFT_REQUIRE(relation);
  *relation = GraftSubsetsUnknown;
  if (unwrap(op)->getContext() != unwrap(other)->getContext())
    return release(invalidArgument("the ops belong to two contexts"));
  return querySubset(op, [&](SubsetOpInterface first) {
    return adopt(querySubset(other, [&](SubsetOpInterface second) -> Error {
      // MLIR pairs their dimensions without counting them.
      if (getRank(first) != getRank(second))
        return nullptr;
      SetVector<Value> indices;
      addIndices(first, indices);
      addIndices(second, indices);
      for (Value index : indices)
        if (Error error = trustSourcesOf(index))
          return error;
      if (mayCrashBounds(std::move(indices)))
        return nullptr;
      *relation = compare(first, second);
      if (*relation == GraftSubsetsUnknown)
        *relation = compare(second, first);
      return nullptr;
    }));
  });
}

GraftError graftOperationBuildSubsetExtraction(MlirOperation op,
                                               MlirRewriterBase builder,
                                               MlirValue *extracted) {
  GRAFT_REQUIRE(op.ptr);
  GRAFT_REQUIRE(extracted);
  *extracted = {nullptr};
  return query<SubsetInsertionOpInterface>(
      op, *unwrap(graftInterfaceGetSubsetInsertion()), [&](auto iface) {
        std::optional<OpBuilder> place;
        Error error = getQueryBuilder(iface, builder, place);
        if (!error && place)
          *extracted =
              wrap(iface.buildSubsetExtraction(*place, iface.getLoc()));
        return error;
      });
}
