// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GRAFT_DEFINITION_KINDDEFINITION_H
#define GRAFT_DEFINITION_KINDDEFINITION_H

#include "Definition/OpDefinition.h"
#include "mlir-graft/Aliases.h"
#include "mlir-graft/Syntax.h"
#include "llvm/ADT/MapVector.h"

namespace graft {

struct KindFormat;

/// The custom directives of a format, by their names.
using Directives = llvm::StringMap<Model<GraftSyntaxModel>>;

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

  /// One is optional if it has a default, or may be absent.
  std::vector<AttributeDefinition> parameters;
  /// If it is set, the first parameter identifies an instance, and the others
  /// are set later.
  bool isRecursive = false;
  /// Set for an enum as an attribute of its own.
  bool isEnum = false;
  /// Its first parameter is its text; see Syntax/Verbatim.h.
  bool isVerbatim = false;
  std::optional<unsigned> selfType;
  std::bitset<2> roles;
  std::vector<Model<GraftKindVerifierModel>> verifiers;
  /// Checks from a higher layer, which are bound to each context. A bound one
  /// gives the reason why it rejects the parameters, or nothing.
  using Check = std::function<std::string(ArrayRef<Attribute>)>;
  std::vector<std::function<Check(Binder &)>> checks;
  /// Each adds a model for the interface of MLIR's that is its key.
  using Install = std::function<void(detail::InterfaceMap &)>;
  llvm::MapVector<const Interface *, Install> interfaces;
  std::vector<Implementation> implementations;
  Documentation documentation;

  /// With neither of these two, it has the default syntax.
  Model<GraftSyntaxModel> syntax;
  std::optional<std::string> formatText;
  Directives directives;
  /// In a sealed copy, it is null only for a hand-written syntax.
  std::shared_ptr<const KindFormat> format;

  /// These three may be empty.
  std::string alias;
  std::string valueName;
  Model<GraftKindNamesModel> names;

  std::optional<unsigned> findParameter(StringRef name) const;
  StringRef getMnemonic() const { return StringRef(name).split('.').second; }
  GraftSubject getSubject() const {
    return isType ? GraftSubjectType : GraftSubjectAttribute;
  }
  StringRef getNoun() const { return isType ? "type" : "attribute"; }
  std::string describe() const { return (getNoun() + " '" + name + "'").str(); }
};

/// Runs a declaration on a kind, whose dialect keeps its mistake.
void declare(GraftKindDefinition handle,
             function_ref<Error(KindDefinition &)> declaration);

Error addKindInterface(KindDefinition &kind, const Interface &iface,
                       const KindDefinition::Install &install);

/// Gives a kind one of MLIR's interfaces. `equip` fills in each new
/// `MlirModel`.
template <typename MlirModel, typename Equip>
Error addKindModel(KindDefinition &kind, const Interface &iface,
                   const Equip &equip) {
  return addKindInterface(kind, iface, [equip](detail::InterfaceMap &map) {
    map.insertModels<MlirModel>();
    equip(
        *static_cast<MlirModel *>(map.lookup<typename MlirModel::Interface>()));
  });
}

/// Does so for a C++ model that has a member `model` for the caller's.
/// `validate` sees the kind and the adopted model.
template <typename MlirModel, typename CModel, typename Validate>
void addKindModel(GraftKindDefinition handle, const Interface &iface,
                  const CModel *given, Validate validate) {
  Model<CModel> model;
  Error refusal = adoptModel(given, model);
  declare(handle, [&](KindDefinition &kind) {
    if (Error error = refusal ? std::move(refusal) : validate(kind, *model))
      return Draft::inContext(iface.name, std::move(error));
    return addKindModel<MlirModel>(
        kind, iface, [model](MlirModel &own) { own.model = model.get(); });
  });
}

} // namespace graft

GRAFT_DEFINE_WRAPPERS(GraftKindDefinition, graft::KindDefinition)

#endif // GRAFT_DEFINITION_KINDDEFINITION_H
