// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GRAFT_DEFINITION_CONSTRAINT_H
#define GRAFT_DEFINITION_CONSTRAINT_H

#include "Support/Model.h"
#include "mlir-graft/AttributeConstraint.h"

#include <functional>

namespace graft {

/// Turns the text in a definition into the types and attributes of a context.
class Binder {
public:
  /// Text for which `skip` holds reads as null, and is no mistake.
  explicit Binder(MLIRContext *context,
                  function_ref<bool(StringRef)> skip = nullptr)
      : context(context), skip(skip) {}

  MLIRContext *getContext() const { return context; }
  Type parseType(StringRef text);
  Attribute parseAttribute(StringRef text);
  /// The ID of a kind of type or attribute, by its full name.
  std::optional<TypeID> findKind(bool isType, StringRef name);

  FirstError mistake;

private:
  Attribute parse(StringRef noun, StringRef text);

  MLIRContext *context;
  function_ref<bool(StringRef)> skip;
};

/// Whether a type or attribute meets a constraint. A callback that fails says
/// no, and leaves its error in the second argument.
template <typename T>
using Predicate = std::function<bool(T, FirstError &)>;

/// What type and attribute constraints share. It belongs to no context.
template <typename T>
struct Constraint {
  using Subject = T;

  std::string summary;
  std::function<Predicate<T>(Binder &)> bind;
  /// The full name of the one kind that it allows, which a format can then
  /// leave out. It may be empty.
  std::string kindName;
  /// Why it cannot be used, if it was made from bad arguments.
  std::string mistake;
  unsigned depth = 1;
};

struct TypeConstraint : Constraint<Type> {
  /// Set if exactly one type meets it, which a format can then leave out.
  std::function<Type(Binder &)> build;
};

struct EnumCase {
  std::string keyword;
  int64_t value;
};

struct AttributeConstraint : Constraint<Attribute> {
  /// The builtin kind that it narrows, which decides how a format spells it.
  GraftAttributeKind kind = GraftAttributeAny;
  /// Set if the attribute's type is fixed, which a format then leaves out.
  std::function<Type(Binder &)> buildValueType;
  std::vector<EnumCase> cases;
  /// Set for an array whose elements have a constraint.
  std::shared_ptr<const AttributeConstraint> element;
};

TypeConstraint getTypeConstraint(GraftTypeKind kind);
AttributeConstraint getAttributeConstraint(GraftAttributeKind kind);
AttributeConstraint getTypeAttributeOf(const TypeConstraint &type);
AttributeConstraint getArrayAttributeOf(const AttributeConstraint &element);

/// Takes a constraint from its handle. A null one becomes a mistake.
TypeConstraint consume(GraftTypeConstraint handle);
AttributeConstraint consume(GraftAttributeConstraint handle);

inline GraftTypeConstraint toHandle(TypeConstraint constraint) {
  return {new TypeConstraint(std::move(constraint))};
}
inline GraftAttributeConstraint toHandle(AttributeConstraint constraint) {
  return {new AttributeConstraint(std::move(constraint))};
}

} // namespace graft

#endif // GRAFT_DEFINITION_CONSTRAINT_H
