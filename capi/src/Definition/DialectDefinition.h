// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GRAFT_DEFINITION_DIALECTDEFINITION_H
#define GRAFT_DEFINITION_DIALECTDEFINITION_H

#include "Definition/KindDefinition.h"
#include "mlir-graft/AttributeVerifier.h"
#include "mlir-graft/Bytecode.h"

#include "llvm/ADT/StringSet.h"

#include <deque>

namespace graft {

class DefinedDialect;
struct DialectDefinition;

/// A dialect interface, or anything else that a higher layer adds to a dialect.
class DialectAspect {
public:
  virtual ~DialectAspect() = default;
  virtual std::unique_ptr<DialectAspect> clone() const = 0;

  /// Runs on the copy before its ops are sealed, and may still change them.
  virtual Error adjust(DialectDefinition &dialect) { return nullptr; }

  /// Runs on the sealed copy: checks the aspect, and adds what it implies.
  virtual Error complete(DialectDefinition &dialect) { return nullptr; }

  /// Adds what the dialect needs to a registry that it is about to join.
  virtual void prepare(DialectRegistry &registry) const {}
  /// Loads what it can bring of the dependencies, if the context lacks them.
  virtual void provide(MLIRContext *context) const {}

  /// Equips the dialect of one context. The aspect outlives it.
  virtual void install(DefinedDialect &dialect) const = 0;

  /// Adds what it declares to the dialect's description.
  virtual void describe(llvm::json::Object &dialect) const {}

  /// Runs once the dialect and those that it depends on are loaded.
  virtual Error bind(DefinedDialect &dialect) const { return nullptr; }
};

/// A dialect as the caller declares it. It belongs to no context.
struct DialectDefinition {
  std::string name;
  std::vector<std::string> dependencies;
  /// A deque, since handles and TypeIDs point into it.
  std::deque<OpDefinition> ops;
  std::deque<KindDefinition> kinds;
  std::deque<InterfaceDefinition> interfaces;
  AspectSet<DialectAspect> aspects;
  std::vector<Implementation> implementations;
  std::vector<Model<GraftAttributeVerifierModel>> attributeVerifiers;
  Documentation documentation;
  intptr_t version = 0;
  /// Null at version 0.
  Model<GraftUpgradeModel> upgrade;
  /// Null unless it writes its versions from `oldestVersion` on.
  Model<GraftDowngradeModel> downgrade;
  intptr_t oldestVersion = 0;

  /// By its full name. Null if the dialect declares none such.
  const InterfaceDefinition *findInterface(StringRef fullName) const;
  std::string describe() const { return "dialect '" + name + "'"; }
};

/// What a `GraftDialect` points to.
struct DialectDraft : Draft {
  DialectDefinition definition;
  /// With `!` or `#` before those of types and attributes.
  llvm::StringSet<> names;
};

/// Runs a declaration on a dialect, which keeps its mistake.
void declare(GraftDialect handle,
             function_ref<Error(DialectDefinition &)> declaration);

} // namespace graft

GRAFT_DEFINE_WRAPPERS(GraftDialect, graft::DialectDraft)

#endif // GRAFT_DEFINITION_DIALECTDEFINITION_H
