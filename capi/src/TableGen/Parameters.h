// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GRAFT_TABLEGEN_PARAMETERS_H
#define GRAFT_TABLEGEN_PARAMETERS_H

#include "Definition/Constraint.h"
#include "TableGen/Catalog.h"

/// How the values of C++ are stored as attributes.
namespace graft::tablegen {

struct Storage {
  /// What its type in C++ implies, which decides how a format spells it.
  AttributeConstraint constraint = getAttributeConstraint(GraftAttributeAny);
  /// Whether a format spells it as ODS's would.
  bool isSpelled = true;
  /// Set for `std::optional`.
  bool isOptional = false;
  /// Set for an enum, and for an attribute that holds one.
  Record enumeration = {};
  /// Set for such an attribute.
  Record holder = {};
  /// ODS's `constBuilderCall`, which makes the attribute of a default. It may
  /// be empty.
  StringRef builder = {};
};

/// For a type that is written in the namespace `scope`.
Storage getStorage(const Catalog &catalog, StringRef cppType, StringRef scope);

/// For an `EnumInfo`.
Storage getEnumStorage(Record enumeration);

/// For one of a kind's `parameters`.
Storage getParameterStorage(const Catalog &catalog, Record kind,
                            const Argument &parameter);

AttributeConstraint getIntegerConstraint(unsigned width,
                                         IntegerType::SignednessSemantics sign);

/// Why only C++ can read and write a kind, whatever its directives, or nothing.
std::string findSyntaxGap(const Catalog &catalog, Record kind);

/// Whether the files alone say how a kind is written.
bool hasPlainSyntax(const Catalog &catalog, Record kind);

} // namespace graft::tablegen

#endif // GRAFT_TABLEGEN_PARAMETERS_H
