// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GRAFT_REGISTRATION_DEFINEDKIND_H
#define GRAFT_REGISTRATION_DEFINEDKIND_H

#include "Definition/KindDefinition.h"
#include "Registration/Extent.h"
#include "Runtime/Failure.h"
#include "Support/LazyFlag.h"
#include "mlir/IR/OpImplementation.h"

namespace graft {

class DefinedDialect;
class DefinedKind;
class KindSyntax;

/// What a `GraftParameters` points to.
struct Parameters {
  /// Null unless this library defined the kind.
  static const Parameters *of(Type type);
  static const Parameters *of(Attribute attribute);

  const DefinedKind *kind;
  /// One for each parameter, which is null if that is absent.
  ArrayRef<Attribute> values;
  Extent extent = {};
  /// These two are only for recursive kinds. A stand-in has the name of a type
  /// without being it, so what holds it is no cycle.
  bool hasBody = false;
  bool isStandIn = false;
  /// Whether what its format prints reads back, after its name and without it.
  LazyFlag fitsFormat = {};
  LazyFlag fitsWithoutName = {};
  /// Whether its whole text does, where only trying can tell.
  LazyFlag survivesText = {};
};

/// Hears why there is no such instance.
using Reject = function_ref<void(const Twine &)>;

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

  /// The `Type` or `Attribute` with these parameters, or null. Defaults take
  /// the place of missing or null `values`. A recursive type gets them as its
  /// body. `reject` is not called if a callback has failed.
  template <typename T>
  T make(SmallVectorImpl<Attribute> &values, Location location,
         Reject reject) const;

  /// A recursive type, whether or not it has a body, or its stand-in.
  Type getNamed(StringAttr name, bool isStandIn = false) const;

  /// The parameters that are there, by their names.
  DictionaryAttr toDictionary(ArrayRef<Attribute> values) const;
  LogicalResult fromDictionary(ArrayRef<NamedAttribute> entries,
                               SmallVectorImpl<Attribute> &values,
                               Reject reject) const;

  CallbackSite getSite(Location location) const {
    return {location, definition.name, definition.getNoun()};
  }

  const KindDefinition &definition;
  MLIRContext *const context;
  /// Null in a kind that is only being tried.
  const DefinedDialect *dialect = nullptr;
  /// Null until the dialect has loaded it.
  std::shared_ptr<const KindSyntax> syntax;
  std::vector<const GraftInterfaceVerifierModel *> interfaceVerifiers;

private:
  LogicalResult complete(SmallVectorImpl<Attribute> &values, Location location,
                         Reject reject) const;

  std::vector<Predicate<Attribute>> predicates;
  std::vector<Attribute> defaults;
  std::vector<KindDefinition::Check> checks;
  bool isBound = false;
};

} // namespace graft

GRAFT_DEFINE_WRAPPERS(GraftParameters, graft::Parameters)

#endif // GRAFT_REGISTRATION_DEFINEDKIND_H
