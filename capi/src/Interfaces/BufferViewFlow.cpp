// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "mlir-graft/Interfaces/BufferViewFlow.h"
#include "Compat/LaterInterfaces.h"
#include "Compat/RegionEdges.h"

#include "Interfaces/Cautious.h"
#include "Interfaces/Edges.h"
#include "Interfaces/RegionExecution.h"
#include "Registration/Interface.h"
#include "Registration/OpView.h"
#include "Support/Lists.h"

#include "mlir/Dialect/Bufferization/IR/BufferViewFlowOpInterface.h"
#include "mlir/Interfaces/CallInterfaces.h"
#include "mlir/Interfaces/ViewLikeInterface.h"
#include "mlir/Transforms/RegionUtils.h"

using namespace graft;
using bufferization::BufferViewFlowOpInterface;

bool graft::mayHoldBuffer(Type type) {
  if (auto vector = dyn_cast<VectorType>(type))
    type = vector.getElementType();
  return !type.isIntOrIndexOrFloat() && !isa<ComplexType>(type);
}

static SmallVector<Value> getBuffers(ValueRange values) {
  return llvm::filter_to_vector(
      values, [](Value value) { return mayHoldBuffer(value.getType()); });
}

static bool defines(Operation *op, Value value) {
  auto argument = dyn_cast_if_present<BlockArgument>(value);
  return argument ? argument.getOwner()->getParentOp() == op &&
                        argument.getOwner()->isEntryBlock()
                  : value && value.getDefiningOp() == op;
}

namespace {
/// What a `GraftAliases` points to.
struct Aliases {
  /// Each of `values` may be each of `sources`.
  void add(ValueRange values, ValueRange sources) {
    for (Value value : values)
      for (Value source : sources)
        pairs.emplace_back(value, source);
  }

  void addThroughRegions(ValueRange own);
  void addThroughSuccessors();

  Operation *op;
  SmallVector<std::pair<Value, Value>> pairs;
  FirstError mistake;
};
} // namespace

GRAFT_DEFINE_WRAPPERS(GraftAliases, Aliases)

void Aliases::addThroughRegions(ValueRange own) {
  if (auto branch = dyn_cast<RegionBranchOpInterface>(op)) {
    Forwarding mapping = getForwarding(branch);
    for (const auto &[operand, inputs] : mapping)
      add(inputs, operand->get());
  }
  // A closure keeps what it captures in use.
  if (!own.empty() && !op->hasTrait<OpTrait::IsIsolatedFromAbove>()) {
    SetVector<Value> captured;
    getUsedValuesDefinedAbove(op->getRegions(), captured);
    add(own, getBuffers(captured.getArrayRef()));
  }
  if (isa<SymbolOpInterface>(op) || castDeclared<CallableOpInterface>(op))
    return;

  for (Region &region : op->getRegions()) {
    for (Operation *exit : getExits(region)) {
      for (Value yielded : getBuffers(exit->getOperands())) {
        add(own, yielded);
        // Hoisting knows that a buffer outlives its trip of a loop only by an
        // alias outside the loop.
        bool isResult = llvm::any_of(pairs, [&](const auto &pair) {
          return pair.second == yielded && isa<OpResult>(pair.first);
        });
        if (!isResult && getExecution(region) != GraftRegionRunsOnce)
          add(getBuffers(op->getOperands()), yielded);
      }
    }
  }
}

void Aliases::addThroughSuccessors() {
  DeclaredAnswers declared;
  auto branch = castDeclared<BranchOpInterface>(op);
  for (auto [index, successor] : llvm::enumerate(op->getSuccessors())) {
    ValueRange produced = successor->getArguments();
    if (branch) {
      SuccessorOperands passed = branch.getSuccessorOperands(index);
      for (auto [argument, operand] :
           llvm::zip(produced.drop_front(passed.getProducedOperandCount()),
                     passed.getForwardedOperands()))
        add(argument, operand);
      produced = produced.take_front(passed.getProducedOperandCount());
    }
    add(getBuffers(produced), getBuffers(op->getOperands()));
  }
}

namespace {
constexpr Interface bufferViewFlow = {
    "BufferViewFlowOpInterface", BufferViewFlowOpInterface::getInterfaceID};

/// An alias that every instance of an op may have.
struct DeclaredAlias {
  std::string result;
  std::string operand;
  unsigned resultIndex = 0;
  unsigned operandIndex = 0;
};

struct FlowAspect
    : ModelAspect<FlowAspect, GraftBufferViewFlowModel, bufferViewFlow> {
  Error complete(const OpDefinition &op) override;
  void install(Installer &installer) const override;
  LogicalResult addStated(Aliases &aliases) const;

  std::vector<DeclaredAlias> declared;
};

/// MLIR's analysis asks an op that has this model nothing else, so it also
/// answers for the op's view, regions and successors.
struct FlowModel : BufferViewFlowOpInterface::FallbackModel<FlowModel> {
  void populateDependencies(
      Operation *op, const bufferization::RegisterDependenciesFn &link) const {
    Aliases aliases = {op};
    SmallVector<Value> own = getBuffers(getOwnValues(op));
    if (auto view = dyn_cast<ViewLikeOpInterface>(op)) {
      aliases.add(getViewDest(view), view.getViewSource());
      llvm::erase(own, getViewDest(view));
    }
    if (!aspect || failed(aspect->addStated(aliases)))
      aliases.add(own, getBuffers(op->getOperands()));
    if (op->getNumRegions() != 0)
      aliases.addThroughRegions(own);
    if (op->getNumSuccessors() != 0)
      aliases.addThroughSuccessors();
    for (auto [value, source] : aliases.pairs)
      link(source, value);
  }

  bool mayBeTerminalBuffer(Operation *op, Value value) const {
    auto view = dyn_cast<ViewLikeOpInterface>(op);
    if ((view && getViewDest(view) == value) ||
        (op->getNumRegions() != 0 &&
         !llvm::is_contained(getOwnValues(op), value)))
      return false;
    const GraftBufferViewFlowModel *model =
        aspect ? aspect->model.get() : nullptr;
    bool answer = true;
    return !model || !model->mayBeTerminalBuffer ||
           failed(GRAFT_CALL(op, model, mayBeTerminalBuffer, wrap(op),
                             wrap(value), &answer)) ||
           answer;
  }

  /// Null for an op that says nothing.
  const FlowAspect *aspect = nullptr;
};
} // namespace

Error FlowAspect::complete(const OpDefinition &op) {
  for (DeclaredAlias &alias : declared) {
    auto result = op.findPart(GraftPartResult, alias.result);
    auto operand = op.findPart(GraftPartOperand, alias.operand);
    if (!result || !operand)
      return invalidDefinition(
          "an alias names '{0}', which is no {1} that it declares{2}",
          result ? alias.operand : alias.result, result ? "operand" : "result",
          result ? op.suggest(GraftPartOperand, alias.operand)
                 : op.suggest(GraftPartResult, alias.result));
    alias.resultIndex = *result;
    alias.operandIndex = *operand;
  }
  return nullptr;
}

void FlowAspect::install(Installer &installer) const {
  installer.attach<FlowModel>().aspect = this;
}

LogicalResult FlowAspect::addStated(Aliases &aliases) const {
  Operation *op = aliases.op;
  for (const DeclaredAlias &alias : declared) {
    const DefinedOp &defined = *DefinedOp::lookup(op->getName());
    auto results = locatePart(defined, op, GraftPartResult, alias.resultIndex);
    auto operands =
        locatePart(defined, op, GraftPartOperand, alias.operandIndex);
    if (!results || !operands)
      return failure();
    aliases.add(results->of(op->getResults()), operands->of(op->getOperands()));
  }
  return success(
      !model || !model->getAliases ||
      (succeeded(GRAFT_CALL(op, model, getAliases, wrap(op), wrap(&aliases))) &&
       succeeded(check(op, "getAliases", std::move(aliases.mistake.error)))));
}

void graft::addCautiousAliases(Installer &installer) {
  installer.addFallback<FlowModel>();
}

void graftAliasesAdd(GraftAliases aliases, MlirValue value, MlirValue source) {
  Aliases *self = unwrap(aliases);
  if (!self)
    return;
  if (defines(self->op, unwrap(value)) &&
      llvm::is_contained(self->op->getOperands(), unwrap(source)))
    self->add(unwrap(value), unwrap(source));
  else
    self->mistake.record(wrongAnswer("an alias is not between a value that the "
                                     "op defines and one of its operands"));
}

GraftInterface graftInterfaceGetBufferViewFlow() {
  return bufferViewFlow.toHandle();
}

void graftOpDefinitionAddBufferViewFlow(GraftOpDefinition op,
                                        const GraftBufferViewFlowModel *model) {
  FlowAspect::add(op, model);
}

void graftOpDefinitionAddMayAlias(GraftOpDefinition op, MlirStringRef result,
                                  MlirStringRef operand) {
  declareModel(op, [&](OpDefinition &definition) -> Error {
    definition.aspects.getOrAdd<FlowAspect>().declared.push_back(
        {toStringRef(result).str(), toStringRef(operand).str()});
    return nullptr;
  });
}

GraftError graftOperationGetAliasSources(MlirOperation op, MlirValue value,
                                         GraftValueList sources) {
  GRAFT_REQUIRE(op.ptr);
  GRAFT_REQUIRE(value.ptr);
  GRAFT_REQUIRE(sources.ptr);
  ValueList &found = *unwrap(sources);
  found.clear();
  if (!defines(unwrap(op), unwrap(value)))
    return release(
        invalidArgument("the value is no result or region argument of '{0}'",
                        unwrap(op)->getName()));
  return query<BufferViewFlowOpInterface>(op, bufferViewFlow, [&](auto iface) {
    iface.populateDependencies([&](ValueRange from, ValueRange to) {
      for (auto [source, alias] : llvm::zip(from, to))
        if (alias == unwrap(value) && !llvm::is_contained(found, source))
          found.push_back(source);
    });
  });
}
