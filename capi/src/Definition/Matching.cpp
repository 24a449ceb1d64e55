// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Turning a constraint into a predicate on the types or attributes of one
// context.

#include "Definition/Builtins.h"
#include "Definition/Constraint.h"
#include "Definition/Interface.h"
#include "Support/Memo.h"

#include "mlir/IR/BuiltinAttributes.h"

using namespace graft;

static bool holds(const form::Confined &confined, Attribute attribute) {
  int64_t bound = confined.bound;
  if (auto integer = dyn_cast<IntegerAttr>(attribute)) {
    llvm::APSInt value(integer.getValue(),
                       integer.getType().isUnsignedInteger());
    switch (confined.confinement) {
    case GraftConfineIntMinValue:
      return value >= bound;
    case GraftConfineIntMaxValue:
      return value <= bound;
    case GraftConfineIntPositive:
      return value > 0;
    case GraftConfineIntNonNegative:
      return value >= 0;
    case GraftConfineIntPowerOf2:
      return value.isPowerOf2();
    default:
      return false;
    }
  }
  if (!isa<ArrayAttr, DenseArrayAttr>(attribute))
    return false;
  int64_t count = isa<ArrayAttr>(attribute)
                      ? static_cast<int64_t>(cast<ArrayAttr>(attribute).size())
                      : cast<DenseArrayAttr>(attribute).size();
  switch (confined.confinement) {
  case GraftConfineArrayMinCount:
    return count >= bound;
  case GraftConfineArrayMaxCount:
    return count <= bound;
  case GraftConfineArrayCount:
    return count == bound;
  default:
    return false;
  }
}

namespace {
/// Visits the forms that types and attributes share.
template <typename C>
struct SharedForms {
  using Subject = typename C::Subject;
  using Result = Predicate<Subject>;
  static constexpr bool isType = std::is_same_v<Subject, Type>;

  /// For a test that cannot fail.
  template <typename Test>
  static Result simply(const Test &test) {
    return [test](Subject subject, FirstError &) { return test(subject); };
  }

  Result operator()(form::Invalid) const {
    return simply([](Subject) { return false; });
  }

  Result operator()(const form::AnyOf<C> &node) const {
    return [first = node.first->bind(binder),
            second = node.second->bind(binder)](Subject subject,
                                                FirstError &failure) {
      return first(subject, failure) || second(subject, failure);
    };
  }

  Result operator()(const form::AllOf<C> &node) const {
    return [first = node.first->bind(binder),
            second = node.second->bind(binder)](Subject subject,
                                                FirstError &failure) {
      return first(subject, failure) && second(subject, failure);
    };
  }

  Result operator()(const form::KindNamed &node) const {
    return simply([id = binder.findKind(isType, node.name)](Subject subject) {
      return subject.getTypeID() == id;
    });
  }

  Result operator()(const form::SameKindAs &node) const {
    Subject sample;
    if constexpr (isType)
      sample = binder.parseType(node.example);
    else
      sample = binder.parseAttribute(node.example);
    return simply([sample](Subject subject) {
      return sample && subject.getTypeID() == Subject(sample).getTypeID();
    });
  }

  Result operator()(const form::Implements<Subject> &node) const {
    return simply(node.test);
  }

  Result operator()(form::HasInterface node) const {
    binder.checkInterface(*node.iface, isType);
    return simply([iface = node.iface->toHandle()](Subject subject) {
      if constexpr (isType)
        return graftTypeHasInterface(wrap(subject), iface);
      else
        return graftAttributeHasInterface(wrap(subject), iface);
    });
  }

  template <typename CModel>
  Result operator()(const form::Callback<CModel> &node) const {
    auto ask = [model = node.model](Subject subject, FirstError &failure) {
      bool matches = false;
      failure.record(
          adopt(model->matches(model->userData, wrap(subject), &matches)));
      return matches && !failure.error;
    };
    if (!node.isPure)
      return ask;
    return [ask, memo = std::make_shared<Memo<Subject>>()](
               Subject subject, FirstError &failure) {
      if (memo->contains(subject))
        return !failure.error;
      bool matches = ask(subject, failure);
      if (matches)
        memo->insert(subject);
      return matches;
    };
  }

  Binder &binder;
};

struct TypeForms : SharedForms<TypeConstraint> {
  using SharedForms::operator();

  static Result exactly(Type only) {
    return simply([only](Type type) { return type == only; });
  }

  Result operator()(form::BuiltinType node) const {
    return simply(getBuiltinType(node.kind).test);
  }

  Result operator()(form::Integer node) const {
    return exactly(
        IntegerType::get(binder.getContext(), node.width, node.signedness));
  }

  Result operator()(const form::Exactly &node) const {
    return exactly(binder.parseType(node.text));
  }

  Result operator()(const form::Container &node) const {
    return [isContainer = getBuiltinContainer(node.kind).test,
            element = node.element->bind(binder)](Type type,
                                                  FirstError &failure) {
      if (!isContainer(type))
        return false;
      if (auto tuple = dyn_cast<TupleType>(type))
        return llvm::all_of(tuple.getTypes(),
                            [&](Type each) { return element(each, failure); });
      auto complex = dyn_cast<ComplexType>(type);
      return element(complex ? complex.getElementType()
                             : cast<ShapedType>(type).getElementType(),
                     failure);
    };
  }

  Result operator()(const form::Ranked &node) const {
    return [node, base = node.base->bind(binder)](Type type,
                                                  FirstError &failure) {
      auto ranked = dyn_cast<ShapedType>(type);
      return ranked && ranked.hasRank() && ranked.getRank() >= node.minimum &&
             ranked.getRank() <= node.maximum && base(type, failure);
    };
  }
};

struct AttributeForms : SharedForms<AttributeConstraint> {
  using SharedForms::operator();

  Result operator()(form::BuiltinAttribute node) const {
    return simply(getBuiltinAttribute(node.kind).test);
  }

  Result operator()(const form::IntegerOfWidth &node) const {
    if (node.enumeration)
      return simply([enumeration = node.enumeration](Attribute attribute) {
        return enumeration->getValue(attribute).has_value();
      });
    return simply(
        [type = IntegerType::get(binder.getContext(), node.type.width,
                                 node.type.signedness)](Attribute attribute) {
          auto integer = dyn_cast<IntegerAttr>(attribute);
          return integer && integer.getType() == type;
        });
  }

  Result operator()(const form::TypeOf &node) const {
    return [type = node.type->bind(binder)](Attribute attribute,
                                            FirstError &failure) {
      auto holder = dyn_cast<TypeAttr>(attribute);
      return holder && type(holder.getValue(), failure);
    };
  }

  Result operator()(const form::ArrayOf &node) const {
    return [element = node.element->bind(binder)](Attribute attribute,
                                                  FirstError &failure) {
      auto array = dyn_cast<ArrayAttr>(attribute);
      return array && llvm::all_of(array, [&](Attribute each) {
               return element(each, failure);
             });
    };
  }

  Result operator()(const form::Confined &node) const {
    return [node, base = node.base->bind(binder)](Attribute attribute,
                                                  FirstError &failure) {
      return base(attribute, failure) && holds(node, attribute);
    };
  }
};
} // namespace

Predicate<Type> TypeConstraint::bind(Binder &binder) const {
  return std::visit(TypeForms{{binder}}, form);
}

Predicate<Attribute> AttributeConstraint::bind(Binder &binder) const {
  return std::visit(AttributeForms{{binder}}, form);
}
