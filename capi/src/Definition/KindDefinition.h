// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GRAFT_DEFINITION_KINDDEFINITION_H
#define GRAFT_DEFINITION_KINDDEFINITION_H

#include "Definition/OpDefinition.h"
#include "mlir-graft/Syntax.h"
#include "llvm/ADT/MapVector.h"

namespace graft {

/// A kind of type or attribute as the caller declares it. It belongs to no
/// context.
struct alignas(8) KindDefinition {
  KindDefinition(std::string name, bool isType, Draft *draft)
      : name(std::move(name)), isType(isType), draft(draft) {}

  /// The full name, without `!` or `#`.
  std::string name;
  bool isType;
  /// Only to be used until the dialect is sealed.
  Draft *draft;

  /// Those with a default come last.
  std::vector<AttributeDefinition> parameters;
  std::optional<unsigned> selfType;
  std::bitset<2> roles;
  std::vector<Model<GraftKindVerifierModel>> verifiers;
  /// Checks from a higher layer, which are bound to each context. A bound one
  /// gives the reason why it rejects the parameters, or nothing.
  using Check = std::function<std::string(ArrayRef<Attribute>)>;
  std::vector<std::function<Check(Binder &)>> checks;
  /// Each adds a model for the interface that is its key.
  llvm::MapVector<TypeID, std::function<void(detail::InterfaceMap &)>>
      interfaces;
  /// Null for the default syntax.
  Model<GraftSyntaxModel> syntax;

  std::optional<unsigned> findParameter(StringRef name) const;
  StringRef getNoun() const { return isType ? "type" : "attribute"; }
  std::string describe() const { return (getNoun() + " '" + name + "'").str(); }
};

/// Runs a declaration on a kind, whose dialect keeps its mistake.
void declare(GraftKindDefinition handle,
             function_ref<Error(KindDefinition &)> declaration);

/// Gives a kind an interface whose C++ model has a member `model` for the
/// caller's. `validate` sees the kind and the adopted model.
template <typename MlirModel, typename CModel, typename Validate>
void addKindInterface(GraftKindDefinition handle, StringRef name,
                      const CModel *given, Validate validate) {
  Model<CModel> model;
  Error refusal = adoptModel(given, model);
  declare(handle, [&](KindDefinition &kind) -> Error {
    if (Error error = refusal ? std::move(refusal) : validate(kind, *model))
      return Draft::inContext(name, std::move(error));
    auto install = [model](detail::InterfaceMap &map) {
      map.insertModels<MlirModel>();
      static_cast<MlirModel *>(map.lookup<typename MlirModel::Interface>())
          ->model = model.get();
    };
    if (!kind.interfaces
             .try_emplace(MlirModel::Interface::getInterfaceID(), install)
             .second)
      return makeError(GraftErrorAlreadyExists,
                       "it has been given a model for {0} already", name);
    return nullptr;
  });
}

} // namespace graft

GRAFT_DEFINE_WRAPPERS(GraftKindDefinition, graft::KindDefinition)

#endif // GRAFT_DEFINITION_KINDDEFINITION_H
