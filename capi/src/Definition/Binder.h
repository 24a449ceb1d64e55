// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GRAFT_DEFINITION_BINDER_H
#define GRAFT_DEFINITION_BINDER_H

#include "Support/Error.h"

namespace graft {

struct Interface;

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
  /// Records a mistake unless it is an interface of types, or of attributes.
  void checkInterface(const Interface &iface, bool isType);

  FirstError mistake;

private:
  Attribute parse(StringRef noun, StringRef text);

  MLIRContext *context;
  function_ref<bool(StringRef)> skip;
};

} // namespace graft

#endif // GRAFT_DEFINITION_BINDER_H
