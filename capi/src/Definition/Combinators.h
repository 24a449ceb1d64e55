// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GRAFT_DEFINITION_COMBINATORS_H
#define GRAFT_DEFINITION_COMBINATORS_H

#include "Definition/Constraint.h"
#include "Definition/Interface.h"
#include "Support/Names.h"

/// Ways to make constraints that are the same for types and attributes. `C` is
/// `TypeConstraint` or `AttributeConstraint`.
namespace graft::combinators {

/// Binding and matching recurse, so nesting is bounded.
constexpr unsigned maxDepth = 256;

template <typename C>
C invalid(const Twine &mistake) {
  C result;
  result.mistake = mistake.str();
  return result;
}

template <typename C, typename Handle>
C take(Handle handle) {
  std::unique_ptr<C> owned(static_cast<C *>(handle.ptr));
  return owned ? std::move(*owned) : invalid<C>("the constraint is null");
}

/// `children` are those that `node` points to.
template <typename C, typename Form, typename... Children>
C make(const Twine &summary, Form node, const Children &...children) {
  C result;
  result.summary = summary.str();
  result.form = std::move(node);
  result.depth = std::max({0U, children.depth...}) + 1;
  if (result.depth > maxDepth)
    return invalid<C>("constraints nest more than " + Twine(maxDepth) +
                      " deep");
  for (StringRef mistake : {StringRef(), StringRef(children.mistake)...})
    if (result.mistake.empty())
      result.mistake = mistake;
  return result;
}

template <typename C>
form::Child<C> child(const C &constraint) {
  return std::make_shared<const C>(constraint);
}

template <typename C>
C anyOf(const C &first, const C &second) {
  return make<C>(first.summary + " or " + second.summary,
                 form::AnyOf<C>{child(first), child(second)}, first, second);
}

template <typename C>
C allOf(const C &first, const C &second) {
  return make<C>(first.summary + " and " + second.summary,
                 form::AllOf<C>{child(first), child(second)}, first, second);
}

template <typename C>
C withSummary(C constraint, StringRef summary) {
  if (summary.empty())
    return invalid<C>("the constraint's summary is empty");
  constraint.summary = summary.str();
  return constraint;
}

template <typename C>
C sameKindAs(StringRef example, StringRef summary) {
  return withSummary(make<C>("", form::SameKindAs{example.str()}), summary);
}

template <typename C>
C ofKindNamed(StringRef name) {
  if (Error error = checkFullName("kind", name))
    return invalid<C>(error->message);
  return make<C>((std::is_same_v<C, TypeConstraint> ? "!" : "#") + name,
                 form::KindNamed{name.str()});
}

template <typename C>
C withInterface(const Interface *iface) {
  return iface ? make<C>(iface->name + " instance", form::HasInterface{iface})
               : invalid<C>("the interface is null");
}

template <typename C, typename CModel>
C byCallback(StringRef summary, const CModel *given, bool isPure = false) {
  Model<CModel> model;
  if (Error error = adoptModel(given, model))
    return invalid<C>(error->message);
  if (!model->matches)
    return invalid<C>("the predicate has no 'matches' callback");
  return withSummary(make<C>("", form::Callback<CModel>{model, isPure}),
                     summary);
}

} // namespace graft::combinators

#endif // GRAFT_DEFINITION_COMBINATORS_H
