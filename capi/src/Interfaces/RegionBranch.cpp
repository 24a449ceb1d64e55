// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "mlir-graft/Interfaces/RegionBranch.h"
#include "Definition/Interface.h"
#include "Interfaces/Selection.h"
#include "Support/Lists.h"
#include "mlir/Interfaces/ControlFlowInterfaces.h"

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

static intptr_t getTarget(RegionSuccessor successor) {
  return successor.isParent()
             ? GRAFT_PARENT
             : static_cast<intptr_t>(
                   successor.getSuccessor()->getRegionNumber());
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
    successors.emplace_back(owner, span.of(owner->getResults()));
  return nullptr;
}

/// Has a callback of `op` add edges of `owner`. After a failure, control may go
/// anywhere.
static void askEdges(Operation *op, Operation *owner, StringRef callback,
                     Successors &successors,
                     function_ref<GraftError(GraftEdges)> ask) {
  Edges edges;
  size_t before = successors.size();
  Error error = adopt(ask(wrap(&edges)));
  for (Edge edge : edges)
    if (!error)
      error = convert(edge, owner, successors);
  if (succeeded(check(op, callback, std::move(error))))
    return;
  successors.truncate(before);
  for (intptr_t target :
       llvm::seq<intptr_t>(GRAFT_PARENT, owner->getNumRegions()))
    convert({target, 0, 0}, owner, successors);
}

/// MLIR indexes these by the successor's inputs, so after a failure there must
/// still be as many, if there can be.
static Selection
askOperands(Selection selection, RegionSuccessor successor, StringRef name,
            void *userData,
            decltype(GraftRegionBranchModel::getEntryOperands) callback) {
  Operation *op = selection.op;
  if (!callback || succeeded(selection.conclude(
                       name, callback(userData, wrap(op), getTarget(successor),
                                      wrap(&selection)))))
    return selection;
  return {op,
          {0, std::min<size_t>(op->getNumOperands(),
                               successor.getSuccessorInputs().size())}};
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
  void getSuccessorRegions(Operation *op, RegionBranchPoint point,
                           Successors &successors) const {
    Operation *terminator = point.getTerminatorPredecessorOrNull();
    intptr_t source =
        terminator ? static_cast<intptr_t>(
                         terminator->getParentRegion()->getRegionNumber())
                   : GRAFT_PARENT;
    askEdges(op, op, "getSuccessors", successors, [&](GraftEdges edges) {
      return model->getSuccessors(model->userData, wrap(op), source, edges);
    });
  }
  using ExternalModel::getSuccessorRegions;

  OperandRange getEntrySuccessorOperands(Operation *op,
                                         RegionSuccessor successor) const {
    return askOperands(Selection::none(op), successor, "getEntryOperands",
                       model->userData, model->getEntryOperands)
        .span.of(op->getOperands());
  }

  void getEntrySuccessorRegions(Operation *op, ArrayRef<Attribute> operands,
                                Successors &successors) const {
    if (!model->getEntrySuccessors)
      return getSuccessorRegions(op, RegionBranchPoint::parent(), successors);
    AttributeList constants(operands);
    askEdges(op, op, "getEntrySuccessors", successors, [&](GraftEdges edges) {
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

  bool areTypesCompatible(Operation *op, Type lhs, Type rhs) const {
    return graft::areTypesCompatible(model, op, lhs, rhs);
  }

  const GraftRegionBranchModel *model = nullptr;
};

struct RegionBranchAspect
    : ModelAspect<RegionBranchAspect, GraftRegionBranchModel, regionBranch> {
  Error complete(const OpDefinition &op) override {
    return op.isAttachment || !op.regions().empty()
               ? nullptr
               : invalidDefinition("a region branch needs a region");
  }

  void install(Installer &installer) const override {
    installer.attach<RegionBranchModel>().model = model.get();
    installer.checks.afterRegions.emplace_back(
        withoutFailures(detail::verifyRegionBranchOpInterface));
  }
};

struct TerminatorModel
    : RegionBranchTerminatorOpInterface::ExternalModel<
          TerminatorModel, RegionBranchTerminatorOpInterface> {
  MutableOperandRange
  getMutableSuccessorOperands(Operation *op, RegionSuccessor successor) const {
    return askOperands(Selection::all(op), successor, "getSuccessorOperands",
                       model->userData, model->getSuccessorOperands)
        .toRange();
  }

  void getSuccessorRegions(Operation *op, ArrayRef<Attribute> operands,
                           Successors &successors) const {
    if (!model->getSuccessors)
      return ExternalModel::getSuccessorRegions(op, operands, successors);
    AttributeList constants(operands);
    askEdges(op, op->getParentOp(), "getSuccessors", successors,
             [&](GraftEdges edges) {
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
