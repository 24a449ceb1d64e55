// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Reflection/Constraints.h"
#include "Definition/Interface.h"
#include "Reflection/Names.h"
#include "Support/Stack.h"
#include "llvm/ADT/StringExtras.h"

using namespace graft;
using llvm::json::Array;
using llvm::json::Object;

namespace {
struct Forms {
  template <typename C>
  Object of(const form::Child<C> &child) const {
    return describer.describe(*child, user);
  }

  Object operator()(form::Invalid) const {
    return Object{{"form", "predicate"}};
  }

  template <typename CModel>
  Object operator()(const form::Callback<CModel> &) const {
    return Object{{"form", "predicate"}};
  }

  template <typename C>
  Object operator()(const form::AnyOf<C> &node) const {
    return Object{{"form", "anyOf"},
                  {"of", Array{of(node.first), of(node.second)}}};
  }

  template <typename C>
  Object operator()(const form::AllOf<C> &node) const {
    return Object{{"form", "allOf"},
                  {"of", Array{of(node.first), of(node.second)}}};
  }

  Object operator()(const form::KindNamed &node) const {
    return Object{{"form", "kind"}, {"name", node.name}};
  }

  Object operator()(const form::SameKindAs &node) const {
    return Object{{"form", "sameKindAs"}, {"text", node.example}};
  }

  template <typename Subject>
  Object operator()(const form::Implements<Subject> &node) const {
    return Object{{"form", "interface"}, {"name", node.interface}};
  }

  Object operator()(form::HasInterface node) const {
    return Object{{"form", "interface"}, {"name", node.iface->name}};
  }

  Object operator()(form::BuiltinType node) const {
    return Object{{"form", "builtin"}, {"name", getTypeKindName(node.kind)}};
  }

  Object operator()(form::Integer node) const {
    static constexpr StringLiteral prefixes[] = {"i", "si", "ui"};
    return Object{
        {"form", "integer"},
        {"text", (prefixes[node.signedness] + Twine(node.width)).str()}};
  }

  Object operator()(const form::Exactly &node) const {
    return Object{{"form", "exactly"}, {"text", node.text}};
  }

  Object operator()(const form::Container &node) const {
    return Object{{"form", "container"},
                  {"name", getContainerName(node.kind)},
                  {"of", Array{of(node.element)}}};
  }

  Object operator()(const form::Ranked &node) const {
    Array bounds{node.minimum};
    if (node.maximum != INTPTR_MAX)
      bounds.push_back(node.maximum);
    return Object{{"form", "ranked"},
                  {"bounds", std::move(bounds)},
                  {"of", Array{of(node.base)}}};
  }

  Object operator()(form::BuiltinAttribute node) const {
    return Object{{"form", "builtin"},
                  {"name", getAttributeKindName(node.kind)}};
  }

  Object operator()(const form::IntegerOfWidth &node) const {
    if (!node.enumeration)
      return (*this)(node.type);
    return Object{{"form", "enum"},
                  {"name", describer.list(*node.enumeration, user)}};
  }

  Object operator()(const form::TypeOf &node) const {
    return Object{{"form", "typeOf"}, {"of", Array{of(node.type)}}};
  }

  Object operator()(const form::ArrayOf &node) const {
    return Object{{"form", "arrayOf"}, {"of", Array{of(node.element)}}};
  }

  Object operator()(const form::Confined &node) const {
    return Object{{"form", "confined"},
                  {"name", getConfinementName(node.confinement)},
                  {"bounds", Array{node.bound}},
                  {"of", Array{of(node.base)}}};
  }

  ConstraintDescriber &describer;
  StringRef user;
};
} // namespace

template <typename C>
static Object describeTree(const C &constraint, Forms forms) {
  Object node;
  recurse([&] { node = std::visit(forms, constraint.form); });
  node["summary"] = constraint.summary;
  return node;
}

Object ConstraintDescriber::describe(const TypeConstraint &constraint,
                                     StringRef user) {
  return describeTree(constraint, {*this, user});
}

Object ConstraintDescriber::describe(const AttributeConstraint &constraint,
                                     StringRef user) {
  return describeTree(constraint, {*this, user});
}

static std::string toTypeName(StringRef name) {
  std::string words = name.str();
  std::replace_if(words.begin(), words.end(), std::not_fn(llvm::isAlnum), '_');
  return llvm::convertToCamelFromSnakeCase(words, /*capitalizeFirst=*/true);
}

std::string ConstraintDescriber::list(const Enum &enumeration, StringRef user) {
  auto &alike = byKeyword[enumeration.cases.front().keyword];
  for (StringRef name : alike)
    if (const Enum &other = *byName.at(name);
        other == enumeration && other.name == enumeration.name &&
        other.separator == enumeration.separator)
      return name.str();

  std::string stem =
      enumeration.name.empty() ? toTypeName(user) : enumeration.name;
  std::string name = stem;
  for (unsigned suffix = 2; byName.contains(name); ++suffix)
    name = stem + llvm::utostr(suffix);
  alike.push_back(byName.try_emplace(name, &enumeration).first->first());

  Array cases;
  for (const EnumCase &each : enumeration.cases)
    cases.push_back(Object{{"keyword", each.keyword}, {"value", each.value}});
  described.push_back(
      Object{{"name", name},
             {"summary", enumeration.documentation.summary},
             {"description", enumeration.documentation.description},
             {"width", enumeration.width},
             {"isBits", enumeration.hasBits()},
             {"separator", enumeration.separator},
             {"prefersGroups", enumeration.prefersGroups},
             {"cases", std::move(cases)}});
  return name;
}
