// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Registration/Traits.h"

#include "Registration/DefinedOp.h"

#include "Runtime/OpLookup.h"
#include "mlir/Dialect/Traits.h"
#include "mlir/IR/RegionKindInterface.h"
#include "mlir/Interfaces/CastInterfaces.h"
#include "mlir/Interfaces/ControlFlowInterfaces.h"

using namespace graft;
using namespace mlir::OpTrait;
using namespace mlir::OpTrait::impl;

static LogicalResult verifySingleBlock(Operation *op) {
  for (Region &region : op->getRegions()) {
    if (region.empty())
      continue;
    if (!region.hasOneBlock())
      return op->emitOpError("expects region #")
             << region.getRegionNumber() << " to have 0 or 1 blocks";
    if (region.front().empty() && !op->hasTrait<NoTerminator>())
      return op->emitOpError("expects a non-empty block");
  }
  return success();
}

template <template <typename> class Trait>
static TypeID id() {
  return TypeID::get<Trait>();
}

/// Indexed by `GraftTrait`.
static constexpr TraitInfo traitTable[] = {
    {GraftTraitTerminator, id<IsTerminator>, verifyIsTerminator},
    {GraftTraitReturnLike, id<ReturnLike>},
    {GraftTraitIsolatedFromAbove, id<IsIsolatedFromAbove>, nullptr,
     verifyIsIsolatedFromAbove},
    {GraftTraitSingleBlock, id<SingleBlock>, verifySingleBlock},
    {GraftTraitNoTerminator, id<NoTerminator>},
    {GraftTraitNoRegionArguments, id<NoRegionArguments>,
     verifyNoRegionArguments},
    {GraftTraitAutomaticAllocationScope, id<AutomaticAllocationScope>},
    {GraftTraitAffineScope, id<AffineScope>},
    {GraftTraitSymbolTable, id<OpTrait::SymbolTable>, nullptr,
     mlir::detail::verifySymbolTable},
    {GraftTraitCommutative, id<IsCommutative>},
    {GraftTraitIdempotent, id<IsIdempotent>, verifyIsIdempotent},
    {GraftTraitInvolution, id<IsInvolution>, verifyIsInvolution},
    {GraftTraitSameTypeOperands, id<SameTypeOperands>, verifySameTypeOperands},
    {GraftTraitSameOperandsAndResultType, id<SameOperandsAndResultType>,
     verifySameOperandsAndResultType},
    {GraftTraitSameOperandsShape, id<SameOperandsShape>,
     verifySameOperandsShape},
    {GraftTraitSameOperandsAndResultShape, id<SameOperandsAndResultShape>,
     verifySameOperandsAndResultShape},
    {GraftTraitSameOperandsElementType, id<SameOperandsElementType>,
     verifySameOperandsElementType},
    {GraftTraitSameOperandsAndResultElementType,
     id<SameOperandsAndResultElementType>,
     verifySameOperandsAndResultElementType},
    {GraftTraitSameOperandsAndResultRank, id<SameOperandsAndResultRank>,
     verifySameOperandsAndResultRank},
    {GraftTraitAttrSizedOperandSegments, id<AttrSizedOperandSegments>},
    {GraftTraitAttrSizedResultSegments, id<AttrSizedResultSegments>},
    {GraftTraitSameVariadicOperandSize, nullptr},
    {GraftTraitSameVariadicResultSize, nullptr},
    {GraftTraitElementwise, id<Elementwise>, verifyElementwise},
    {GraftTraitScalarizable, id<Scalarizable>},
    {GraftTraitVectorizable, id<Vectorizable>},
    {GraftTraitTensorizable, id<Tensorizable>},
    {GraftTraitMemRefsNormalizable, id<MemRefsNormalizable>},
    {GraftTraitConstantLike, id<ConstantLike>},
    {GraftTraitResultsBroadcastableShape, id<ResultsBroadcastableShape>,
     verifyCompatibleOperandBroadcast},
    {GraftTraitResultsAreFloatLike, id<ResultsAreFloatLike>,
     verifyResultsAreFloatLike},
};

static constexpr bool isTableInOrder() {
  GraftTrait expected = 0;
  for (const TraitInfo &info : traitTable)
    if (info.trait != expected++)
      return false;
  return true;
}
static_assert(isTableInOrder() && std::size(traitTable) == numTraits);

SmallVector<const TraitInfo *> graft::getTraits(const OpDefinition &op) {
  SmallVector<const TraitInfo *> result;
  for (const TraitInfo &info : traitTable)
    if (op.hasTrait(info.trait))
      result.push_back(&info);
  return result;
}

void graft::appendTraitIds(const OpDefinition &op,
                           SmallVectorImpl<TypeID> &ids) {
  for (const TraitInfo *info : getTraits(op))
    if (info->getId)
      ids.push_back(info->getId());
  llvm::append_range(ids, op.impliedTraits);

  auto addShape = [&](ArrayRef<Part> parts, TypeID zero, TypeID one,
                      TypeID variadic) {
    if (parts.empty())
      ids.push_back(zero);
    else if (hasExactly(parts, 1))
      ids.push_back(one);
    else if (llvm::none_of(parts, std::mem_fn(&Part::isSingle)))
      ids.push_back(variadic);
  };
  addShape(op.operands(), id<ZeroOperands>(), id<OneOperand>(),
           id<VariadicOperands>());
  addShape(op.results(), id<ZeroResults>(), id<OneResult>(),
           id<VariadicResults>());
  addShape(op.regions(), id<ZeroRegions>(), id<OneRegion>(),
           id<VariadicRegions>());
  addShape(op.successors(), id<ZeroSuccessors>(), id<OneSuccessor>(),
           id<VariadicSuccessors>());
}

LogicalResult graft::verifyParent(const OpDefinition &definition,
                                  Operation *op) {
  ArrayRef<std::string> names = definition.parents;
  Operation *parent = op->getParentOp();
  if (names.empty() ||
      (parent && llvm::is_contained(names, parent->getName().getStringRef())))
    return success();
  return op->emitOpError("expects parent op ")
         << (names.size() == 1 ? "'" : "to be one of '")
         << llvm::join(names, ", ") << "'";
}

LogicalResult graft::verifyImplicitTerminator(const OpDefinition &definition,
                                              Operation *op) {
  StringRef expected = definition.implicitTerminator;
  if (expected.empty())
    return success();
  for (Region &region : op->getRegions()) {
    if (region.empty() || region.front().empty())
      continue;
    OperationName actual = region.front().back().getName();
    if (actual.getStringRef() == expected)
      continue;
    InFlightDiagnostic diagnostic =
        op->emitOpError("expects regions to end with '")
        << expected << "', found '" << actual << "'";
    diagnostic.attachNote()
        << "in custom textual format, the absence of terminator implies '"
        << expected << "'";
    return diagnostic;
  }
  return success();
}

/// The op that gives the first operand, if it computes the same function. MLIR
/// goes by the name alone, but a clamp to one range does not repeat another.
static Operation *findRepetition(Operation *op) {
  Operation *inner = op->getOperand(0).getDefiningOp();
  return inner && inner->getName() == op->getName() &&
                 op->getNumRegions() == 0 &&
                 op->getName().compareOpProperties(
                     op->getPropertiesStorage(),
                     inner->getPropertiesStorage()) &&
                 op->getRawDictionaryAttrs() == inner->getRawDictionaryAttrs()
             ? inner
             : nullptr;
}

LogicalResult graft::foldByTraits(const OpDefinition &definition, Operation *op,
                                  ArrayRef<Attribute> operands,
                                  SmallVectorImpl<OpFoldResult> &results) {
  if (definition.hasTrait(GraftTraitCommutative) &&
      succeeded(foldCommutative(op, operands, results)))
    return success();

  // In a graph region an op can be its own operand.
  if (definition.isCast &&
      llvm::none_of(
          op->getOperands(),
          [op](Value value) { return value.getDefiningOp() == op; }) &&
      succeeded(mlir::impl::foldCastInterfaceOp(op, operands, results)))
    return success();

  Value same;
  if (definition.hasTrait(GraftTraitIdempotent) &&
      (op->getNumOperands() == 1 ? findRepetition(op) != nullptr
                                 : op->getOperand(0) == op->getOperand(1)))
    same = op->getOperand(0);
  else if (Operation *inner = definition.hasTrait(GraftTraitInvolution)
                                  ? findRepetition(op)
                                  : nullptr)
    same = inner->getOperand(0);
  // In a graph region an op can be its own answer, and the traits let shapes
  // differ.
  if (!same || same == op->getResult(0) ||
      same.getType() != op->getResult(0).getType())
    return failure();
  results.push_back(same);
  return success();
}

static bool hasTrait(OperationName name, GraftTrait trait) {
  if (const DefinedOp *defined = DefinedOp::lookup(name))
    return defined->definition.hasTrait(trait);
  return traitTable[trait].getId && name.hasTrait(traitTable[trait].getId());
}

bool graftOperationHasTrait(MlirOperation op, GraftTrait trait) {
  return op.ptr && isKnownTrait(trait) &&
         hasTrait(unwrap(op)->getName(), trait);
}

GraftError graftOpNameHasTrait(MlirContext context, MlirStringRef opName,
                               GraftTrait trait, bool *hasTrait) {
  GRAFT_REQUIRE(context.ptr);
  GRAFT_REQUIRE(hasTrait);
  if (!isKnownTrait(trait))
    return release(invalidArgument("unknown trait {0}", trait));
  std::optional<RegisteredOperationName> name;
  Error error = lookupOp(unwrap(context), toStringRef(opName), name);
  *hasTrait = name && ::hasTrait(*name, trait);
  return release(std::move(error));
}
