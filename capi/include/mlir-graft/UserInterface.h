// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// Interfaces and traits of your own, for ops, types, attributes and dialects.
///
/// A dialect declares one. Its full name, as in "toy.ShapeInference", is all
/// that another dialect or plugin needs to implement it or ask for it, in any
/// language. That of an op interface can also be the root of a pattern, and can
/// be given a legality in a conversion.
///
/// An implementation is a model that the declarer lays out:
/// `GRAFT_MODEL_HEADER`, and then a function pointer for each method. A
/// language with objects of its own declares no methods. It puts the object in
/// `userData`, and tells its own implementations from others by the 125th word
/// after the header, which no method can take.

#ifndef MLIR_GRAFT_USERINTERFACE_H
#define MLIR_GRAFT_USERINTERFACE_H

#include "mlir-graft/Extension.h"
#include "mlir-graft/Interface.h"
#include "mlir-graft/Kind.h"

GRAFT_BEGIN_DECLS

/// What an interface is for.
typedef int32_t GraftSubject;
enum {
  GraftSubjectOp = 0,
  GraftSubjectType = 1,
  GraftSubjectAttribute = 2,
  GraftSubjectDialect = 3,
};

/// The interface or trait of this full name, whether or not anything has
/// declared it yet. Null if the name is not of the form "dialect.Name".
GRAFT_API GraftInterface graftInterfaceGet(MlirStringRef name);

/// How every implementation starts. Cast to and from the declarer's struct.
typedef struct GraftImplementationModel {
  GRAFT_MODEL_HEADER;
} GraftImplementationModel;

// Declaring.

/// An interface under definition. It lives as long as its dialect, which keeps
/// its mistakes.
GRAFT_DEFINE_HANDLE(GraftInterfaceDefinition);

/// `name` leaves out the dialect's, and is not that of one of its ops.
GRAFT_API GraftInterfaceDefinition graftDialectAddInterface(
    GraftDialect dialect, GraftSubject subject, MlirStringRef name);

/// An interface without methods. As a base, it need not be implemented.
GRAFT_API GraftInterfaceDefinition graftDialectAddTrait(GraftDialect dialect,
                                                        GraftSubject subject,
                                                        MlirStringRef name);

/// What implements the interface must also have `base`, which is another of
/// your own or one of MLIR's.
GRAFT_API void graftInterfaceDefinitionAddBase(GraftInterfaceDefinition iface,
                                               GraftInterface base);

/// Declares the next function pointer of the implementations, of at most 124.
GRAFT_API void graftInterfaceDefinitionAddMethod(GraftInterfaceDefinition iface,
                                                 MlirStringRef name);

/// A method that an implementation leaves null, or is too short to have, is
/// taken from `defaults`. An implementation must give those that are null here.
GRAFT_API void
graftInterfaceDefinitionSetDefaults(GraftInterfaceDefinition iface,
                                    const GraftImplementationModel *defaults);

/// It needs a callback, and only those for the interface's subject. Those of
/// its bases run first.
typedef struct GraftInterfaceVerifierModel {
  GRAFT_MODEL_HEADER;
  /// As in `GraftVerifierModel`, and before the op's own. For an op that this
  /// library did not define, see `graftOperationVerifyAttachedModels`.
  GraftError (*verifyOp)(void *userData, MlirOperation op,
                         GraftVerdict verdict);
  GraftError (*verifyRegions)(void *userData, MlirOperation op,
                              GraftVerdict verdict);
  /// These run whenever an instance is parsed or asked for, after its kind's
  /// own verifiers. They never run for a kind of C++.
  GraftError (*verifyType)(void *userData, MlirType type, GraftVerdict verdict);
  GraftError (*verifyAttribute)(void *userData, MlirAttribute attribute,
                                GraftVerdict verdict);
} GraftInterfaceVerifierModel;

GRAFT_API void
graftInterfaceDefinitionAddVerifier(GraftInterfaceDefinition iface,
                                    const GraftInterfaceVerifierModel *model);

// Implementing. Each makes the declaring dialect a dependency. A null `model`
// takes all the defaults, as for a trait. An interface that is not declared, a
// missing method and a missing base are mistakes. For an interface of another
// dialect, they are found when a context loads the definition.

/// `op` may also come from an extension.
GRAFT_API void
graftOpDefinitionImplement(GraftOpDefinition op, GraftInterface iface,
                           const GraftImplementationModel *model);
GRAFT_API void
graftKindDefinitionImplement(GraftKindDefinition kind, GraftInterface iface,
                             const GraftImplementationModel *model);
GRAFT_API void graftDialectImplement(GraftDialect dialect, GraftInterface iface,
                                     const GraftImplementationModel *model);

/// Attaches it to whatever is registered under the full name `name`, in C++
/// too: "arith.addi", "builtin.integer" or "arith".
GRAFT_API void graftExtensionImplement(GraftExtension extension,
                                       GraftSubject subject, MlirStringRef name,
                                       GraftInterface iface,
                                       const GraftImplementationModel *model);

// Asking. Each gives null for what lacks the interface, and for one of MLIR's.
// Otherwise the result has every declared method, and lives as long as the
// context. None of the first three locks, hashes or allocates.

GRAFT_API const GraftImplementationModel *
graftOperationGetImplementation(MlirOperation op, GraftInterface iface);
GRAFT_API const GraftImplementationModel *
graftTypeGetImplementation(MlirType type, GraftInterface iface);
GRAFT_API const GraftImplementationModel *
graftAttributeGetImplementation(MlirAttribute attribute, GraftInterface iface);
/// Null too for a dialect that is not loaded.
GRAFT_API const GraftImplementationModel *
graftContextGetDialectImplementation(MlirContext context, MlirStringRef dialect,
                                     GraftInterface iface);

/// Every type, or attribute, that has an interface of your own or one of
/// MLIR's. The dialect that declares it must be the op's own, or one that that
/// depends on.
GRAFT_API GraftTypeConstraint
graftTypeConstraintCreateInterface(GraftInterface iface);
GRAFT_API GraftAttributeConstraint
graftAttributeConstraintCreateInterface(GraftInterface iface);

/// An interface or a trait that the dialect has declared, as an import does.
/// `name` leaves out the dialect's. Null, and a mistake, if there is none.
GRAFT_API GraftInterfaceDefinition
graftDialectGetInterface(GraftDialect dialect, MlirStringRef name);

GRAFT_END_DECLS

#endif // MLIR_GRAFT_USERINTERFACE_H
