// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GRAFT_DEFINITION_COMBINATORS_H
#define GRAFT_DEFINITION_COMBINATORS_H

#include "Definition/Constraint.h"
#include "Definition/Names.h"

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

/// A test that needs no context and cannot fail.
template <typename C, typename Test>
C simple(const Twine &summary, const Test &test) {
  using Subject = typename C::Subject;
  C result;
  result.summary = summary.str();
  result.bind = [test](Binder &) -> Predicate<Subject> {
    return [test](Subject subject, FirstError &) { return test(subject); };
  };
  return result;
}

/// Makes `outer` inherit the depth and the mistake of one of its parts.
template <typename C, typename Part>
void enclose(C &outer, const Part &part) {
  outer.depth = std::max(outer.depth, part.depth + 1);
  if (outer.mistake.empty())
    outer.mistake = part.mistake;
  if (outer.depth > maxDepth)
    outer =
        invalid<C>("constraints nest more than " + Twine(maxDepth) + " deep");
}

/// A test that is given the bound predicate of `part` as its second argument.
template <typename C, typename Part, typename Test>
C around(const Twine &summary, const Part &part, Test test) {
  using Subject = typename C::Subject;
  C result;
  result.summary = summary.str();
  result.bind = [bind = part.bind, test](Binder &binder) -> Predicate<Subject> {
    return [inner = bind(binder), test](Subject subject, FirstError &failure) {
      return test(subject, [&](typename Part::Subject nested) {
        return inner(nested, failure);
      });
    };
  };
  enclose(result, part);
  return result;
}

/// Gives `result` the conjunction or the disjunction of two constraints.
template <typename C>
C join(C result, const C &first, const C &second, bool needsBoth) {
  using Subject = typename C::Subject;
  result.summary =
      first.summary + (needsBoth ? " and " : " or ") + second.summary;
  result.bind = [bindFirst = first.bind, bindSecond = second.bind,
                 needsBoth](Binder &binder) -> Predicate<Subject> {
    return [a = bindFirst(binder), b = bindSecond(binder),
            needsBoth](Subject subject, FirstError &failure) {
      return needsBoth ? a(subject, failure) && b(subject, failure)
                       : a(subject, failure) || b(subject, failure);
    };
  };
  enclose(result, first);
  enclose(result, second);
  return result;
}

template <typename C>
C anyOf(const C &first, const C &second) {
  return join(C(), first, second, /*needsBoth=*/false);
}

/// What `first` knows of its subject's syntax still holds.
template <typename C>
C allOf(const C &first, const C &second) {
  return join(first, first, second, /*needsBoth=*/true);
}

template <typename C>
C withSummary(C constraint, StringRef summary) {
  if (summary.empty())
    return invalid<C>("the constraint's summary is empty");
  constraint.summary = summary.str();
  return constraint;
}

template <typename C, typename Parse>
C sameKindAs(StringRef example, StringRef summary, Parse parse) {
  using Subject = typename C::Subject;
  C result;
  result.bind = [text = example.str(),
                 parse](Binder &binder) -> Predicate<Subject> {
    return [sample = (binder.*parse)(text)](Subject subject, FirstError &) {
      return sample && subject.getTypeID() == Subject(sample).getTypeID();
    };
  };
  return withSummary(std::move(result), summary);
}

template <typename C>
C ofKindNamed(StringRef name) {
  using Subject = typename C::Subject;
  constexpr bool isType = std::is_same_v<Subject, Type>;
  if (Error error = checkFullName("kind", name))
    return invalid<C>(error->message);
  C result;
  result.summary = ((isType ? "!" : "#") + name).str();
  result.kindName = name;
  result.bind = [name = name.str()](Binder &binder) -> Predicate<Subject> {
    return [id = binder.findKind(isType, name)](Subject subject, FirstError &) {
      return subject.getTypeID() == id;
    };
  };
  return result;
}

template <typename C, typename CModel>
C byCallback(StringRef summary, const CModel *given) {
  using Subject = typename C::Subject;
  Model<CModel> model;
  if (Error error = adoptModel(given, model))
    return invalid<C>(error->message);
  if (!model->matches)
    return invalid<C>("the predicate has no 'matches' callback");
  C result;
  result.bind = [model](Binder &) -> Predicate<Subject> {
    return [model](Subject subject, FirstError &failure) {
      bool matches = false;
      failure.record(
          adopt(model->matches(model->userData, wrap(subject), &matches)));
      return matches && !failure.error;
    };
  };
  return withSummary(std::move(result), summary);
}

} // namespace graft::combinators

#endif // GRAFT_DEFINITION_COMBINATORS_H
