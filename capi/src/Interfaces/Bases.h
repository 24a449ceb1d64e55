// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GRAFT_INTERFACES_BASES_H
#define GRAFT_INTERFACES_BASES_H

#include "Registration/Interface.h"
#include "mlir-graft/Lists.h"

/// The interfaces that others build on.
namespace graft {

/// Makes `op` a symbol with the default methods, unless it is one.
void implySymbol(OpDefinition &op);

/// A symbol with this attribute is public, whatever its callback would answer.
constexpr StringLiteral pinnedSymbolMark = "graft.pinned";

/// A model with the methods of ArgAndResultAttrsOpInterface, which calls and
/// callables may have to answer themselves.
template <typename Base>
struct WithArgAndResultAttrs : Base {
  ArrayAttr getArgAttrsAttr(Operation *op) const {
    return op->getAttrOfType<ArrayAttr>("arg_attrs");
  }
  ArrayAttr getResAttrsAttr(Operation *op) const {
    return op->getAttrOfType<ArrayAttr>("res_attrs");
  }
  void setArgAttrsAttr(Operation *op, ArrayAttr attrs) const {
    set(op, "arg_attrs", attrs);
  }
  void setResAttrsAttr(Operation *op, ArrayAttr attrs) const {
    set(op, "res_attrs", attrs);
  }
  Attribute removeArgAttrsAttr(Operation *op) const {
    return op->removeAttr("arg_attrs");
  }
  Attribute removeResAttrsAttr(Operation *op) const {
    return op->removeAttr("res_attrs");
  }

  static void set(Operation *op, StringRef name, ArrayAttr attrs) {
    if (attrs)
      op->setAttr(name, attrs);
    else
      op->removeAttr(name);
  }
};

/// Adds ArgAndResultAttrsOpInterface, on `arg_attrs` and `res_attrs`, unless
/// the op has it.
void attachArgAndResultAttrs(Installer &installer);

/// How an op answers CallableOpInterface.
class Callable {
public:
  virtual ~Callable() = default;
  /// Null after a failed callback.
  virtual FunctionType getSignature(Operation *op) const = 0;
  virtual Region *getRegion(Operation *op) const = 0;
};

extern const Interface callable;

/// `methods` must outlive the context.
void attachCallable(Installer &installer, const Callable &methods);

/// Calls `describe` for a list of inputs and one of results, and checks both.
FunctionType
askSignature(Operation *op,
             function_ref<GraftError(GraftTypeList, GraftTypeList)> describe);

} // namespace graft

#endif // GRAFT_INTERFACES_BASES_H
