// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "mlir-graft/Interfaces/RegionBranch.h"
#include "Compat/RegionEdges.h"
#include "Interfaces/Edges.h"
#include "Interfaces/Selection.h"
#include "Registration/Interface.h"
#include "Support/Lists.h"
#include "mlir/Interfaces/ControlFlowInterfaces.h"
#include "mlir/Interfaces/InferIntRangeInterface.h"

using namespace graft;

namespace {
struct Edge {
  intptr_t target;
  intptr_t start;
  intptr_t count;
};

using Edges = SmallVector<Edge, 2>;
using Successors = SmallVectorImpl<RegionSuccessor>;
} // namespace

GRAFT_DEFINE_WRAPPERS(GraftEdges, Edges)

static intptr_t getNumber(Region *region) {
  return region ? static_cast<intptr_t>(region->getRegionNumber())
                : intptr_t{GRAFT_PARENT};
}

static intptr_t getTarget(RegionTarget target) {
  return getNumber(getTargetRegion(target));
}

static Error convert(Edge edge, Operation *owner, Successors &successors) {
  bool isParent = edge.target == GRAFT_PARENT;
  if (!isParent && (!isIndexInto(edge.target, owner->getNumRegions()) ||
                    owner->getRegion(edge.target).empty()))
    return wrongAnswer("'{0}' has no region #{1} with a block",
                       owner->getName(), edge.target);
  Region *region = isParent ? nullptr : &owner->getRegion(edge.target);
  Span span;
  if (Error error =
          toSpan(edge.start, edge.count,
                 region ? region->getNumArguments() : owner->getNumResults(),
                 region ? "arguments" : "results", span))
    return error;
  if (region)
    successors.emplace_back(region, span.of(region->getArguments()));
  else
    successors.push_back(makeEdgeToParent(owner, span.of(owner->getResults())));
  return nullptr;
}

/// The cautious answer: control may go anywhere, and sets no value.
static void addAllEdges(Operation *owner, Successors &successors) {
  for (intptr_t target :
       llvm::seq<intptr_t>(GRAFT_PARENT, owner->getNumRegions()))
    convert({target, 0, 0}, owner, successors);
}

/// Has a callback of `op` add edges of `owner`.
static void askEdges(Operation *op, Operation *owner, StringRef callback,
                     bool hidesValues, Successors &successors,
                     function_ref<GraftError(GraftEdges)> ask) {
  Edges edges;
  size_t before = successors.size();
  Error error = adopt(ask(wrap(&edges)));
  for (Edge edge : edges)
    if (!error)
      error = convert(hidesValues ? Edge{edge.target, 0, 0} : edge, owner,
                      successors);
  if (succeeded(check(op, callback, std::move(error))))
    return;
  successors.truncate(before);
  addAllEdges(owner, successors);
}

/// MLIR indexes these by the successor's inputs, so after a failure there must
/// still be as many, if there can be.
static Selection
askOperands(Selection selection, RegionTarget successor, StringRef name,
            void *userData,
            decltype(GraftRegionBranchModel::getEntryOperands) callback) {
  Operation *op = selection.op;
  if (!callback || succeeded(selection.conclude(
                       name, callback(userData, wrap(op), getTarget(successor),
                                      wrap(&selection)))))
    return selection;
  return {
      op,
      {0, std::min<size_t>(op->getNumOperands(), countInputs(op, successor))}};
}

namespace {
constexpr Interface regionBranch = {"RegionBranchOpInterface",
                                    RegionBranchOpInterface::getInterfaceID};
constexpr Interface regionTerminator = {
    "RegionBranchTerminatorOpInterface",
    RegionBranchTerminatorOpInterface::getInterfaceID};

struct RegionBranchModel
    : RegionBranchOpInterface::ExternalModel<RegionBranchModel,
                                             RegionBranchOpInterface> {
  /// Analyses follow values along the edges that they are shown, and take those
  /// for all there are. So where one is missing, or changes a number's type,
  /// they are shown edges without values.
  bool hidesValues(Operation *op) const {
    if (DeclaredAnswers::areWanted())
      return false;
    if (hasUnknownExit(op))
      return true;
    if (!model->areTypesCompatible)
      return false;
    DeclaredAnswers declared;
    Forwarding mapping = getForwarding(cast<RegionBranchOpInterface>(op));
    for (const auto &[operand, inputs] : mapping)
      for (Value input : inputs)
        if (differInElements(operand->get().getType(), input.getType()))
          return true;
    return false;
  }

  void getSuccessorRegions(Operation *op, RegionBranchPoint point,
                           Successors &successors) const {
    if (point.isParent() && hidesValues(op))
      return addAllEdges(op, successors);
    intptr_t source = getNumber(getSourceRegion(point));
    askEdges(op, op, "getSuccessors",
             llvm::any_of(getSourceTerminators(point), forwardsNothing),
             successors, [&](GraftEdges edges) {
               return model->getSuccessors(model->userData, wrap(op), source,
                                           edges);
             });
  }
  using ExternalModel::getSuccessorRegions;

  OperandRange getEntrySuccessorOperands(Operation *op,
                                         RegionTarget successor) const {
    if (hidesValues(op))
      return op->getOperands().take_back(0);
    return askOperands(Selection::none(op), successor, "getEntryOperands",
                       model->userData, model->getEntryOperands)
        .span.of(op->getOperands());
  }

  void getEntrySuccessorRegions(Operation *op, ArrayRef<Attribute> operands,
                                Successors &successors) const {
    if (!model->getEntrySuccessors || hidesValues(op))
      return getSuccessorRegions(op, RegionBranchPoint::parent(), successors);
    AttributeList constants(operands);
    askEdges(op, op, "getEntrySuccessors", /*hidesValues=*/false, successors,
             [&](GraftEdges edges) {
               return model->getEntrySuccessors(model->userData, wrap(op),
                                                wrap(&constants), edges);
             });
  }

  void
  getRegionInvocationBounds(Operation *op, ArrayRef<Attribute> operands,
                            SmallVectorImpl<InvocationBounds> &bounds) const {
    AttributeList constants(operands);
    for (intptr_t region : llvm::seq<intptr_t>(op->getNumRegions())) {
      intptr_t minimum = 0;
      intptr_t maximum = -1;
      InvocationBounds &answer =
          bounds.emplace_back(InvocationBounds::getUnknown());
      if (!model->getInvocationBounds ||
          failed(GRAFT_CALL(op, model, getInvocationBounds, wrap(op),
                            wrap(&constants), region, &minimum, &maximum)))
        continue;
      constexpr intptr_t limit = std::numeric_limits<unsigned>::max();
      if (minimum < 0 || (maximum != -1 && maximum < minimum))
        (void)reportFailure(op, "getInvocationBounds",
                            wrongAnswer("a region cannot run {0} to {1} times",
                                        minimum, maximum));
      else
        answer = {static_cast<unsigned>(std::min(minimum, limit)),
                  maximum == -1 || maximum > limit
                      ? std::nullopt
                      : std::optional<unsigned>(maximum)};
    }
  }

  /// Alias analysis asks about any result, and MLIR's default takes it to be on
  /// every edge. With no answer, the value may alias anything.
  void getPredecessorValues(Operation *op, RegionSuccessor successor, int index,
                            SmallVectorImpl<Value> &values) const {
    Value input = successor.getSuccessorInputs()[index];
    if (llvm::is_contained(getOwnValues(op), input))
      return;
    InverseForwarding mapping =
        getInverseForwarding(cast<RegionBranchOpInterface>(op));
    for (OpOperand *operand : mapping.lookup(input))
      values.push_back(operand->get());
  }

  bool areTypesCompatible(Operation *op, Type lhs, Type rhs) const {
    return graft::areTypesCompatible(model, op, lhs, rhs);
  }

  const GraftRegionBranchModel *model = nullptr;
};

LogicalResult verifyRegionBranch(Operation *op) {
  {
    DeclaredAnswers declared;
    if (failed(verifyRegionEdges(op)))
      return failure();
  }
  // Only where the ranges came first: later ones are withheld.
  if (op->getNumResults() != 0 && isa<InferIntRangeInterface>(op) &&
      llvm::any_of(getOwnValues(op), llvm::IsaPred<OpResult>))
    return op->emitOpError("has a result that not every edge sets, which MLIR "
                           "cannot analyse on an op that infers integer "
                           "ranges; declare both models together");
  return success();
}

struct RegionBranchAspect
    : ModelAspect<RegionBranchAspect, GraftRegionBranchModel, regionBranch> {
  Error complete(const OpDefinition &op) override {
    return op.isAttachment || !op.regions().empty()
               ? nullptr
               : invalidDefinition("a region branch needs a region");
  }

  void install(Installer &installer) const override {
    auto &attached = installer.attach<RegionBranchModel>();
    attached.model = model.get();
    if (installer.defined)
      installer.defined->hooks.hidesValues = [&attached](Operation *op) {
        return attached.hidesValues(op);
      };
    installer.checks.afterRegions.emplace_back(
        withoutFailures(verifyRegionBranch));
  }
};

struct TerminatorModel
    : RegionBranchTerminatorOpInterface::ExternalModel<
          TerminatorModel, RegionBranchTerminatorOpInterface> {
  MutableOperandRange
  getMutableSuccessorOperands(Operation *op, RegionTarget successor) const {
    if (forwardsNothing(op))
      return Selection::none(op).toRange();
    return askOperands(Selection::all(op), successor, "getSuccessorOperands",
                       model->userData, model->getSuccessorOperands)
        .toRange();
  }

  void getSuccessorRegions(Operation *op, ArrayRef<Attribute> operands,
                           Successors &successors) const {
    if (!model->getSuccessors)
      return ExternalModel::getSuccessorRegions(op, operands, successors);
    AttributeList constants(operands);
    askEdges(op, op->getParentOp(), "getSuccessors", forwardsNothing(op),
             successors, [&](GraftEdges edges) {
               return model->getSuccessors(model->userData, wrap(op),
                                           wrap(&constants), edges);
             });
  }

  const GraftRegionTerminatorModel *model = nullptr;
};

struct TerminatorAspect
    : ModelAspect<TerminatorAspect, GraftRegionTerminatorModel,
                  regionTerminator> {
  Error complete(const OpDefinition &op) override {
    if (op.isAttachment || (op.hasTrait(GraftTraitTerminator) &&
                            op.results().empty() && op.successors().empty()))
      return nullptr;
    return invalidDefinition("a region terminator needs the trait Terminator, "
                             "and no results or successors");
  }

  void install(Installer &installer) const override {
    installer.attach<TerminatorModel>().model = model.get();
  }
};
} // namespace

bool graft::hasRegionBranchModel(OperationName name) {
  const RegionBranchModel ours;
  const auto *found = name.getInterface<RegionBranchOpInterface>();
  return found &&
         found->getEntrySuccessorRegions ==
             static_cast<const RegionBranchOpInterface::Concept &>(ours)
                 .getEntrySuccessorRegions;
}

GraftEdges graftEdgesCreate() { return wrap(new Edges()); }

void graftEdgesDestroy(GraftEdges edges) { delete unwrap(edges); }

void graftEdgesAdd(GraftEdges edges, intptr_t target, intptr_t start,
                   intptr_t count) {
  if (edges.ptr)
    unwrap(edges)->push_back({target, start, count});
}

intptr_t graftEdgesGetSize(GraftEdges edges) {
  return edges.ptr ? static_cast<intptr_t>(unwrap(edges)->size()) : 0;
}

bool graftEdgesGet(GraftEdges edges, intptr_t index, intptr_t *target,
                   intptr_t *start, intptr_t *count) {
  if (!isIndexInto(index, graftEdgesGetSize(edges)) || !target || !start ||
      !count)
    return false;
  const Edge &edge = (*unwrap(edges))[index];
  *target = edge.target;
  *start = edge.start;
  *count = edge.count;
  return true;
}

GraftInterface graftInterfaceGetRegionBranch() {
  return regionBranch.toHandle();
}

GraftInterface graftInterfaceGetRegionTerminator() {
  return regionTerminator.toHandle();
}

void graftOpDefinitionAddRegionBranch(GraftOpDefinition op,
                                      const GraftRegionBranchModel *model) {
  RegionBranchAspect::add(op, model, [](const auto &given) {
    return requireCallback(given.getSuccessors, "'getSuccessors'");
  });
}

void graftOpDefinitionAddRegionTerminator(
    GraftOpDefinition op, const GraftRegionTerminatorModel *model) {
  TerminatorAspect::add(op, model);
}

GraftError graftOperationGetRegionSuccessors(MlirOperation op, intptr_t source,
                                             GraftEdges edges) {
  GRAFT_REQUIRE(op.ptr);
  GRAFT_REQUIRE(edges.ptr);
  unwrap(edges)->clear();
  DeclaredAnswers declared;
  return query<RegionBranchOpInterface>(
      op, regionBranch, [&](RegionBranchOpInterface iface) -> Error {
        SmallVector<RegionSuccessor> successors;
        if (source == GRAFT_PARENT)
          iface.getSuccessorRegions(RegionBranchPoint::parent(), successors);
        else if (isIndexInto(source, iface->getNumRegions()))
          iface.getSuccessorRegions(iface->getRegion(source), successors);
        else
          return invalidArgument("invalid region index {0}: the op has {1}",
                                 source, iface->getNumRegions());
        for (RegionSuccessor successor : successors) {
          ValueRange inputs = successor.getSuccessorInputs();
          intptr_t start = 0;
          if (!inputs.empty())
            start = successor.isParent()
                        ? cast<OpResult>(inputs.front()).getResultNumber()
                        : cast<BlockArgument>(inputs.front()).getArgNumber();
          // A region with several exits reports its edges once for each.
          if (llvm::none_of(*unwrap(edges), [&](Edge edge) {
                return edge.target == getTarget(successor);
              }))
            unwrap(edges)->push_back({getTarget(successor), start,
                                      static_cast<intptr_t>(inputs.size())});
        }
        return nullptr;
      });
}
