// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GRAFT_REGISTRATION_DEFINEDKIND_H
#define GRAFT_REGISTRATION_DEFINEDKIND_H

#include "Definition/KindDefinition.h"
#include "Runtime/Failure.h"
#include "mlir/IR/OpImplementation.h"

namespace graft {

class DefinedDialect;
class DefinedKind;

/// What a `GraftParameters` points to.
struct Parameters {
  /// Null unless this library defined the kind.
  static const Parameters *of(Type type);
  static const Parameters *of(Attribute attribute);

  const DefinedKind *kind;
  ArrayRef<Attribute> values;
};

/// A `KindDefinition` as one context knows it.
///
/// It registers its own `AbstractType` or `AbstractAttribute`, since MLIR's
/// dynamic ones have fixed interfaces and hide their parameters from walks.
class DefinedKind {
public:
  DefinedKind(const KindDefinition &definition, MLIRContext *context)
      : definition(definition), context(context) {}

  /// Registers a kind, which the context then owns.
  static DefinedKind &insert(const KindDefinition &definition,
                             DefinedDialect &dialect);
  /// By its full name. Null unless this library defined it.
  static DefinedKind *lookup(MLIRContext *context, bool isType, StringRef name);

  /// Reads the constraints and defaults. Until then, no instance verifies.
  Error bind(Binder &binder);

  /// Null for a parameter without one.
  Attribute getDefault(unsigned index) const {
    return isBound ? defaults[index] : Attribute();
  }

  /// Puts defaults in place of missing or null `values`, and checks them all.
  /// `reject` hears why they are invalid, unless a callback has failed.
  LogicalResult complete(SmallVectorImpl<Attribute> &values, Location location,
                         function_ref<void(const Twine &)> reject) const;

  /// These do not verify.
  Type getType(ArrayRef<Attribute> values) const;
  Attribute getAttribute(ArrayRef<Attribute> values) const;

  CallbackSite getSite(Location location) const {
    return {location, definition.name, definition.getNoun()};
  }

  const KindDefinition &definition;
  MLIRContext *const context;

  /// All that follows the kind's name. `values` has a place for each parameter.
  std::function<ParseResult(AsmParser &, MutableArrayRef<Attribute> values)>
      parseBody;
  std::function<void(AsmPrinter &, ArrayRef<Attribute> values)> printBody;

private:
  std::vector<Predicate<Attribute>> predicates;
  std::vector<Attribute> defaults;
  std::vector<KindDefinition::Check> checks;
  bool isBound = false;
};

} // namespace graft

GRAFT_DEFINE_WRAPPERS(GraftParameters, graft::Parameters)

#endif // GRAFT_REGISTRATION_DEFINEDKIND_H
