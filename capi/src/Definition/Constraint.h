// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GRAFT_DEFINITION_CONSTRAINT_H
#define GRAFT_DEFINITION_CONSTRAINT_H

#include "Definition/Binder.h"
#include "Definition/Enum.h"
#include "Support/Model.h"
#include "mlir-graft/AttributeConstraint.h"
#include "mlir/IR/BuiltinTypes.h"

#include <functional>
#include <variant>

/// A constraint is a tree of plain data, which belongs to no context. Only a
/// caller's predicate is opaque.
namespace graft {

struct Interface;
struct TypeConstraint;
struct AttributeConstraint;

/// What a node of that tree can be.
namespace form {

template <typename C>
using Child = std::shared_ptr<const C>;

/// Nothing meets it. It has been made from bad arguments.
struct Invalid {};

template <typename C>
struct AnyOf {
  Child<C> first, second;
};

template <typename C>
struct AllOf {
  Child<C> first, second;
};

/// Every instance of the kind of this full name.
struct KindNamed {
  std::string name;
};

struct SameKindAs {
  std::string example;
};

/// What has one of MLIR's interfaces, or one of the library's.
template <typename Subject>
struct Implements {
  StringRef interface;
  bool (*test)(Subject);
};

/// What has an interface that a caller has named.
struct HasInterface {
  const Interface *iface;
};

template <typename CModel>
struct Callback {
  Model<CModel> model;
  /// Whether it is known to give one answer for one subject.
  bool isPure = false;
};

struct BuiltinType {
  GraftTypeKind kind;
};

struct Integer {
  unsigned width;
  IntegerType::SignednessSemantics signedness;
};

struct Exactly {
  std::string text;
};

struct Container {
  GraftContainerKind kind;
  Child<TypeConstraint> element;
};

struct Ranked {
  intptr_t minimum, maximum;
  Child<TypeConstraint> base;
};

struct BuiltinAttribute {
  GraftAttributeKind kind;
};

struct IntegerOfWidth {
  Integer type;
  /// Null unless it is an enum.
  std::shared_ptr<const Enum> enumeration;
};

struct TypeOf {
  Child<TypeConstraint> type;
};

struct ArrayOf {
  Child<AttributeConstraint> element;
};

struct Confined {
  GraftConfinement confinement;
  int64_t bound;
  Child<AttributeConstraint> base;
};

} // namespace form

/// Whether a type or attribute meets a constraint. A callback that fails says
/// no, and leaves its error in the second argument.
template <typename T>
using Predicate = std::function<bool(T, FirstError &)>;

/// What the constraint `C` on a `T` shares with the other sort.
template <typename C, typename T, typename CModel, typename... OwnForms>
struct Constraint {
  using Subject = T;

  std::string summary;
  std::variant<form::Invalid, form::AnyOf<C>, form::AllOf<C>, form::KindNamed,
               form::SameKindAs, form::Implements<T>, form::HasInterface,
               form::Callback<CModel>, OwnForms...>
      form;
  /// Why it cannot be used, if it or a child was made from bad arguments.
  std::string mistake;
  unsigned depth = 1;
};

struct TypeConstraint
    : Constraint<TypeConstraint, Type, GraftTypePredicateModel,
                 form::BuiltinType, form::Integer, form::Exactly,
                 form::Container, form::Ranked> {
  Predicate<Type> bind(Binder &binder) const;

  // What a format can leave out.

  /// ODS's `BuildableType`, where other types may meet it too. It may be empty.
  std::function<Type(MLIRContext *)> usualType;

  /// Whether it has that, or exactly one type meets it.
  bool isBuildable() const;
  /// That type, or null.
  Type build(Binder &binder) const;
  /// The full name of the one kind that it allows, or nothing.
  StringRef getKindName() const;
  /// That kind, which an example may also give. Null if there is no such one.
  const AbstractType *findKind(Binder &binder) const;
};

struct AttributeConstraint
    : Constraint<AttributeConstraint, Attribute, GraftAttributePredicateModel,
                 form::BuiltinAttribute, form::IntegerOfWidth, form::TypeOf,
                 form::ArrayOf, form::Confined> {
  Predicate<Attribute> bind(Binder &binder) const;

  // What decides how a format spells it.

  /// The builtin kind that it narrows.
  GraftAttributeKind getKind() const;
  /// The attribute's type if that is fixed, or null.
  Type getValueType(MLIRContext *context) const;
  /// Null for what is no enum as an integer.
  const Enum *getEnum() const;
  /// Null for what is no type attribute with a constraint on its type.
  const TypeConstraint *getHeldType() const;
  /// Null for what is no array with a constraint on its elements.
  const AttributeConstraint *getElement() const;
  /// The full name of the one kind that it allows, or nothing.
  StringRef getKindName() const;
  /// That kind, which an example may also give. Null if there is no such one.
  const AbstractAttribute *findKind(Binder &binder) const;
};

TypeConstraint getTypeConstraint(GraftTypeKind kind);
AttributeConstraint getAttributeConstraint(GraftAttributeKind kind);
AttributeConstraint getEnumConstraint(const Enum &enumeration);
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
