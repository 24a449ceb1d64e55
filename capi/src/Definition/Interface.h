// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GRAFT_DEFINITION_INTERFACE_H
#define GRAFT_DEFINITION_INTERFACE_H

#include "Definition/Documentation.h"
#include "Definition/Draft.h"
#include "Support/Model.h"
#include "mlir-graft/UserInterface.h"

namespace graft {

/// What a `GraftInterface` points to.
struct Interface {
  StringRef name;
  /// Null for a user's interface, which is its own ID.
  TypeID (*getStockId)();
  /// Set where an op can have the interface without showing it to MLIR.
  bool (*isHiddenOn)(OperationName) = nullptr;
  /// Only for one of MLIR's.
  GraftSubject subject = GraftSubjectOp;

  bool isStock() const { return getStockId; }
  TypeID getId() const { return isStock() ? getStockId() : getIdentity(*this); }
  /// The dialect that is to declare a user's interface.
  StringRef getDialect() const { return name.split('.').first; }

  bool isOn(OperationName op) const {
    return op.hasInterface(getId()) || (isHiddenOn && isHiddenOn(op));
  }

  GraftInterface toHandle() const { return {const_cast<Interface *>(this)}; }

  /// The error of a query on what lacks it.
  GraftError missingOn(Operation *op) const;
  GraftError missingOn(Type type) const;
  GraftError missingOn(Attribute attribute) const;
};

/// "op", "type", "attribute" or "dialect".
StringRef getSubjectNoun(GraftSubject subject);

/// The longest model that an implementation can be.
struct MethodTable {
  GRAFT_MODEL_HEADER;
  std::array<void *, 125> methods;
};

/// A user's interface on an op, a kind or a dialect.
struct Implementation {
  /// Takes over `given`, whatever the outcome.
  Error init(GraftInterface handle, const GraftImplementationModel *given);
  Error addTo(std::vector<Implementation> &all) const;

  const Interface *iface = nullptr;
  Model<MethodTable> table;
};

/// A user's interface as its dialect declares it. It belongs to no context.
struct InterfaceDefinition {
  /// The declaration that a loaded dialect has made, or null.
  static const InterfaceDefinition *lookup(MLIRContext *context,
                                           StringRef name);
  /// Fails unless `iface` is for `subject`. `declared` is its declaration, or
  /// null.
  static Error checkSubject(const Interface &iface,
                            const InterfaceDefinition *declared,
                            GraftSubject subject);
  /// Makes it known to a context, which keeps its dialect's definition.
  void publish(MLIRContext *context) const;

  std::string describe() const {
    return (isTrait ? "trait '" : "interface '") + name + "'";
  }

  /// The full name.
  std::string name;
  GraftSubject subject;
  bool isTrait;
  /// Only to be used until the dialect is sealed.
  Draft *draft;
  /// Null after a mistake in the name.
  const Interface *iface;

  Documentation documentation = {};
  std::vector<const Interface *> bases = {};
  std::vector<std::string> methods = {};
  /// Null if there are none.
  Model<MethodTable> defaults = nullptr;
  std::vector<Model<GraftInterfaceVerifierModel>> verifiers = {};
};

/// Runs a declaration on an interface, whose dialect keeps its mistake.
void declare(GraftInterfaceDefinition handle,
             function_ref<Error(InterfaceDefinition &)> declaration);

} // namespace graft

GRAFT_DEFINE_WRAPPERS(GraftInterfaceDefinition, graft::InterfaceDefinition)

inline const graft::Interface *unwrap(GraftInterface handle) {
  return static_cast<const graft::Interface *>(handle.ptr);
}

#endif // GRAFT_DEFINITION_INTERFACE_H
