// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "mlir-graft/Interfaces/AsmNames.h"
#include "Registration/Interface.h"
#include "Registration/OpView.h"
#include "Support/Names.h"
#include "Support/Thunk.h"

using namespace graft;

namespace {
/// What a `GraftNames` points to. It takes only what `owner` holds directly.
struct Names {
  template <typename Named>
  void add(Named named, const void *holder, StringRef name,
           function_ref<void(Named, StringRef)> set) {
    if (!set || holder != owner)
      mistake.record(wrongAnswer("it named what it was not asked about"));
    else if (!seen.insert(llvm::PointerLikeTypeTraits<Named>::getAsVoidPointer(
                              named))
                  .second)
      mistake.record(wrongAnswer("it named something twice"));
    // MLIR reads the first letter of a block's name.
    else if (!name.empty() || std::is_same_v<Named, Value>)
      set(named, name);
  }

  void conclude(Operation *op, StringRef callback, GraftError outcome) {
    Error error = adopt(outcome);
    (void)check(op, callback,
                error ? std::move(error) : std::move(mistake.error));
  }

  /// An op or a region.
  const void *owner;
  OpAsmSetValueNameFn setValue;
  OpAsmSetBlockNameFn setBlock;
  llvm::SmallPtrSet<const void *, 4> seen;
  FirstError mistake;
};
} // namespace

GRAFT_DEFINE_WRAPPERS(GraftNames, Names)

namespace {
constexpr Interface asmNames = {"OpAsmOpInterface",
                                OpAsmOpInterface::getInterfaceID};

struct NamesAspect : ModelAspect<NamesAspect, GraftAsmNamesModel, asmNames> {
  Error complete(const OpDefinition &op) override;
  void install(Installer &installer) const override;

  struct ResultName {
    std::string result;
    std::string name;
    unsigned index = 0;
  };
  std::vector<ResultName> resultNames;
  bool usesDeclaredNames = false;
  std::string defaultDialect;
  Thunk<StringRef()> getDefaultDialect;
};

struct NamesModel
    : OpAsmOpInterface::ExternalModel<NamesModel, OpAsmOpInterface> {
  void getAsmResultNames(Operation *op, OpAsmSetValueNameFn set) const {
    Names names = {op, set};
    if (model && model->nameResults)
      names.conclude(
          op, "nameResults",
          model->nameResults(model->userData, wrap(op), wrap(&names)));
    for (const auto &[result, name, index] : aspect->resultNames) {
      auto span = locatePart(*DefinedOp::lookup(op->getName()), op,
                             GraftPartResult, index);
      if (span && span->count != 0)
        names.add<Value>(op->getResult(span->start), op, name, set);
    }
  }

  void getAsmBlockArgumentNames(Operation *op, Region &region,
                                OpAsmSetValueNameFn set) const {
    Names names = {&region, set};
    if (model && model->nameBlockArguments)
      names.conclude(op, "nameBlockArguments",
                     model->nameBlockArguments(model->userData, wrap(op),
                                               wrap(&region), wrap(&names)));
  }

  void getAsmBlockNames(Operation *op, OpAsmSetBlockNameFn set) const {
    Names names = {op, nullptr, set};
    if (model && model->nameBlocks)
      names.conclude(
          op, "nameBlocks",
          model->nameBlocks(model->userData, wrap(op), wrap(&names)));
  }

  const NamesAspect *aspect = nullptr;
  const GraftAsmNamesModel *model = nullptr;
};
} // namespace

Error NamesAspect::complete(const OpDefinition &op) {
  for (auto &[result, name, index] : resultNames) {
    auto found = op.findPart(GraftPartResult, result);
    if (!found)
      return invalidDefinition("it has no result '{0}' to name{1}", result,
                               op.suggest(GraftPartResult, result));
    index = *found;
  }
  if (usesDeclaredNames)
    for (auto [index, result] : llvm::enumerate(op.results()))
      if (llvm::none_of(resultNames, [index = index](const ResultName &given) {
            return given.index == index;
          }))
        resultNames.push_back(
            {result.name, result.name, static_cast<unsigned>(index)});
  if (defaultDialect.empty())
    return nullptr;
  return getDefaultDialect.bind("getDefaultDialect",
                                [this] { return StringRef(defaultDialect); });
}

void NamesAspect::install(Installer &installer) const {
  auto &attached = installer.attach<NamesModel>();
  attached.aspect = this;
  attached.model = model.get();
  if (getDefaultDialect)
    attached.Concept::getDefaultDialect = getDefaultDialect.get();
}

void graftNamesSetValue(GraftNames names, MlirValue value, MlirStringRef name) {
  Names *self = unwrap(names);
  if (!self)
    return;
  const void *holder = nullptr;
  if (auto result = dyn_cast_if_present<OpResult>(unwrap(value)))
    holder = result.getOwner();
  else if (value.ptr)
    holder = unwrap(value).getParentRegion();
  self->add(unwrap(value), holder, toStringRef(name), self->setValue);
}

void graftNamesSetBlock(GraftNames names, MlirBlock block, MlirStringRef name) {
  if (Names *self = unwrap(names))
    self->add(unwrap(block), block.ptr ? unwrap(block)->getParentOp() : nullptr,
              toStringRef(name), self->setBlock);
}

GraftInterface graftInterfaceGetAsmNames() { return asmNames.toHandle(); }

void graftOpDefinitionAddAsmNames(GraftOpDefinition op,
                                  const GraftAsmNamesModel *model) {
  NamesAspect::add(op, model, [](const auto &given) {
    return requireCallback(
        given.nameResults || given.nameBlockArguments || given.nameBlocks,
        "'nameResults', 'nameBlockArguments' or 'nameBlocks'");
  });
}

void graftOpDefinitionSetResultName(GraftOpDefinition op, MlirStringRef result,
                                    MlirStringRef name) {
  declareModel(op, [&](OpDefinition &definition) {
    definition.aspects.getOrAdd<NamesAspect>().resultNames.push_back(
        {toStringRef(result).str(), toStringRef(name).str()});
    return checkDottedName("value", toStringRef(name));
  });
}

void graftOpDefinitionUseDeclaredResultNames(GraftOpDefinition op) {
  declareFixed(op, "declared names", [](OpDefinition &definition) -> Error {
    definition.aspects.getOrAdd<NamesAspect>().usesDeclaredNames = true;
    return nullptr;
  });
}

void graftOpDefinitionSetDefaultDialect(GraftOpDefinition op,
                                        MlirStringRef dialect) {
  declareModel(op, [&](OpDefinition &definition) {
    definition.aspects.getOrAdd<NamesAspect>().defaultDialect =
        toStringRef(dialect);
    return checkIdentifier("dialect", toStringRef(dialect));
  });
}
