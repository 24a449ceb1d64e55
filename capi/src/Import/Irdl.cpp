// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "mlir-graft/Irdl.h"
#include "Definition/DialectDefinition.h"
#include "Import/IrdlConstraints.h"
#include "Registration/Installer.h"
#include "Registration/OpView.h"
#include "Runtime/DiagnosticCapture.h"
#include "Runtime/Failure.h"
#include "Runtime/Parsing.h"
#include "Support/SourceFile.h"

using namespace graft;

namespace {
/// Checks an imported op against all its variables at once.
struct IrdlAspect : Clonable<IrdlAspect, OpAspect> {
  void install(Installer &installer) const override;
  LogicalResult verify(const DefinedOp &defined,
                       const ConstraintGraph::Bound &bound,
                       Operation *op) const;

  std::shared_ptr<const ConstraintGraph> graph;
  /// The variable of each imported operand, result and attribute.
  std::array<SmallVector<unsigned>, 2> values;
  SmallVector<unsigned> attributes;
  std::vector<irdl::RegionConstraint> regions;
};
} // namespace

LogicalResult IrdlAspect::verify(const DefinedOp &defined,
                                 const ConstraintGraph::Bound &bound,
                                 Operation *op) const {
  irdl::ConstraintVerifier verifier(bound);
  auto emit = [&] { return op->emitOpError(); };
  for (auto [value, variable] :
       llvm::zip(defined.layout.getAttributes(op->getPropertiesStorage()),
                 attributes))
    if (failed(verifier.verify(emit, value, variable)))
      return failure();
  for (GraftPartKind kind : {GraftPartOperand, GraftPartResult}) {
    ValueRange all = kind == GraftPartOperand ? ValueRange(op->getOperands())
                                              : op->getResults();
    for (auto [index, variable] : llvm::enumerate(values[kind]))
      for (Value value :
           locatePart(defined, op, kind, index).value_or(Span()).of(all))
        if (failed(verifier.verify(emit, TypeAttr::get(value.getType()),
                                   variable)))
          return failure();
  }
  for (auto [region, constraint] : llvm::zip(op->getRegions(), regions))
    if (failed(irdl::RegionConstraint(constraint).verify(region, verifier)))
      return failure();
  return success();
}

void IrdlAspect::install(Installer &installer) const {
  const DefinedOp &defined = *installer.defined;
  Binder binder(defined.getContext());
  auto bound = std::make_shared<ConstraintGraph::Bound>(graph->bind(binder));
  bool isBound = !binder.mistake.error;
  if (!isBound)
    (void)reportFailure(UnknownLoc::get(defined.getContext()),
                        Draft::inContext(defined.definition.describe(),
                                         std::move(binder.mistake.error)));
  // First, since the checks of other aspects may rely on constraints.
  auto &checks = installer.checks.beforeRegions;
  checks.insert(
      checks.begin(),
      [this, &defined, bound, isBound](Operation *op) -> LogicalResult {
        return isBound
                   ? verify(defined, *bound, op)
                   : op->emitOpError(
                         "cannot be used, as its constraints failed to load");
      });
}

static MlirStringRef getName(Attribute name) {
  return wrap(cast<StringAttr>(name).getValue());
}

template <typename Declaration>
static void
importValues(irdl::OperationOp source, GraftPartKind kind, GraftOpDefinition op,
             IrdlAspect &aspect,
             llvm::MapVector<unsigned, SmallVector<MlirStringRef>> &sharers) {
  using Add = void (*)(GraftOpDefinition, MlirStringRef, GraftTypeConstraint);
  // In the order of `irdl::Variadicity`.
  constexpr Add adders[2][3] = {
      {graftOpDefinitionAddOperand, graftOpDefinitionAddOptionalOperand,
       graftOpDefinitionAddVariadicOperand},
      {graftOpDefinitionAddResult, graftOpDefinitionAddOptionalResult,
       graftOpDefinitionAddVariadicResult}};
  unsigned numVariable = 0;
  for (Declaration declaration : source.getOps<Declaration>()) {
    for (auto [value, name, count] :
         llvm::zip(declaration.getArgs(), declaration.getNames(),
                   declaration.getVariadicity())) {
      unsigned variable = aspect.graph->indexOf(value);
      adders[kind][static_cast<unsigned>(count.getValue())](
          op, getName(name),
          toHandle(aspect.graph->toTypeConstraint(variable)));
      aspect.values[kind].push_back(variable);
      if (count.getValue() == irdl::Variadicity::single)
        sharers[variable].push_back(getName(name));
      else
        ++numVariable;
    }
  }
  if (numVariable > 1)
    graftOpDefinitionAddTrait(op, kind == GraftPartOperand
                                      ? GraftTraitAttrSizedOperandSegments
                                      : GraftTraitAttrSizedResultSegments);
}

static void importOp(irdl::OperationOp source,
                     const std::shared_ptr<const ConstraintGraph> &graph,
                     GraftDialect dialect) {
  GraftOpDefinition op = graftDialectAddOp(dialect, wrap(source.getSymName()));
  auto &aspect = unwrap(op)->aspects.getOrAdd<IrdlAspect>();
  aspect.graph = graph;
  llvm::MapVector<unsigned, SmallVector<MlirStringRef>> sharers;
  importValues<irdl::OperandsOp>(source, GraftPartOperand, op, aspect, sharers);
  importValues<irdl::ResultsOp>(source, GraftPartResult, op, aspect, sharers);
  // As a rule, a shared variable also lets a format or a builder infer types.
  for (const auto &[variable, names] : sharers)
    if (names.size() > 1 && !graph->toTypeConstraint(variable).isBuildable())
      graftOpDefinitionAddAllTypesMatch(op, static_cast<intptr_t>(names.size()),
                                        names.data());

  for (auto declaration : source.getOps<irdl::AttributesOp>()) {
    for (auto [value, name] : llvm::zip(declaration.getAttributeValues(),
                                        declaration.getAttributeValueNames())) {
      aspect.attributes.push_back(graph->indexOf(value));
      graftOpDefinitionAddAttribute(
          op, getName(name),
          toHandle(graph->toAttributeConstraint(aspect.attributes.back())));
    }
  }
  for (auto declaration : source.getOps<irdl::RegionsOp>()) {
    for (auto [value, name] :
         llvm::zip(declaration.getArgs(), declaration.getNames())) {
      graftOpDefinitionAddRegion(op, getName(name));
      auto region = value.getDefiningOp<irdl::RegionOp>();
      std::optional<SmallVector<unsigned>> arguments;
      if (region.getConstrainedArguments())
        arguments =
            llvm::map_to_vector(region.getEntryBlockArgs(), [&](Value each) {
              return graph->indexOf(each);
            });
      aspect.regions.emplace_back(arguments, region.getNumberOfBlocks());
    }
  }
}

static void importKind(Region &body,
                       const std::shared_ptr<const ConstraintGraph> &graph,
                       GraftKindDefinition kind) {
  SmallVector<unsigned> variables;
  for (auto declaration : body.getOps<irdl::ParametersOp>()) {
    for (auto [value, name] :
         llvm::zip(declaration.getArgs(), declaration.getNames())) {
      variables.push_back(graph->indexOf(value));
      graftKindDefinitionAddParameter(
          kind, getName(name),
          graftAttributeConstraintCreate(GraftAttributeAny));
    }
  }
  unwrap(kind)->checks.emplace_back(
      [graph, variables](Binder &binder) -> KindDefinition::Check {
        return [variables,
                bound = std::make_shared<ConstraintGraph::Bound>(
                    graph->bind(binder))](ArrayRef<Attribute> values) {
          irdl::ConstraintVerifier verifier(*bound);
          for (auto [value, variable] : llvm::zip(values, variables)) {
            if (succeeded(verifier.verify(nullptr, value, variable)))
              continue;
            MLIRContext *context = value.getContext();
            DiagnosticCapture capture(context);
            (void)verifier.verify(
                [&] { return emitError(UnknownLoc::get(context)); }, value,
                variable);
            return "has an invalid parameter: " + capture.getMessage().str();
          }
          return std::string();
        };
      });
}

static Error importDialect(irdl::DialectOp source, GraftDialect dialect) {
  llvm::StringSet<> dependencies;
  for (Operation &op : source.getOps()) {
    if (!isa<irdl::OperationOp, irdl::TypeOp, irdl::AttributeOp>(op))
      continue;
    auto graph = std::make_shared<ConstraintGraph>();
    if (Error error = graph->read(op.getRegion(0), dependencies))
      return invalidDefinition("{0}", describeAt(op.getLoc(), error->message));
    if (auto operation = dyn_cast<irdl::OperationOp>(op))
      importOp(operation, graph, dialect);
    else
      importKind(op.getRegion(0), graph,
                 (isa<irdl::TypeOp>(op) ? graftDialectAddType
                                        : graftDialectAddAttribute)(
                     dialect, getName(SymbolTable::getSymbolName(&op))));
  }
  dependencies.erase(source.getSymName());
  for (StringRef name : dependencies.keys())
    graftDialectAddDependency(dialect, wrap(name));
  return nullptr;
}

static Error import(GraftDialect dialect,
                    std::unique_ptr<llvm::MemoryBuffer> buffer) {
  MLIRContext context(MLIRContext::Threading::DISABLED);
  context.loadDialect<irdl::IRDLDialect>();
  context.allowUnregisteredDialects();
  DiagnosticCapture capture(&context);
  OwningOpRef<ModuleOp> module;
  if (Error error = parseModule(&context, buffer->getBuffer(),
                                buffer->getBufferIdentifier(), module))
    return capture.getMessage().empty()
               ? std::move(error)
               : makeError(GraftErrorInvalidIR, "{0}", capture.describe());
  const DialectDraft &draft = *unwrap(dialect);
  auto source = module->lookupSymbol<irdl::DialectOp>(draft.definition.name);
  if (!source)
    return makeError(GraftErrorNotFound, "there is no 'irdl.dialect @{0}'",
                     draft.definition.name);

  // A trial on an empty dialect, so that a refusal adds nothing.
  DialectDraft trial;
  trial.definition.name = draft.definition.name;
  trial.names = draft.names;
  Error error = importDialect(source, wrap(&trial));
  if (!error)
    error = adopt(graftDialectVerify(wrap(&trial)));
  return error ? std::move(error) : importDialect(source, dialect);
}

GraftError graftDialectImportIrdlFile(GraftDialect dialect,
                                      MlirStringRef path) {
  GRAFT_REQUIRE(dialect.ptr);
  std::unique_ptr<llvm::MemoryBuffer> buffer;
  Error error = readSourceFile(toStringRef(path), buffer);
  return release(Draft::inContext("cannot import IRDL",
                                  error ? std::move(error)
                                        : import(dialect, std::move(buffer))));
}

GraftError graftDialectImportIrdl(GraftDialect dialect, MlirStringRef source) {
  GRAFT_REQUIRE(dialect.ptr);
  auto buffer = llvm::MemoryBuffer::getMemBufferCopy(
      withoutByteOrderMark(toStringRef(source)), "<irdl>");
  return release(Draft::inContext("cannot import IRDL",
                                  import(dialect, std::move(buffer))));
}
