// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GRAFT_REGISTRATION_DEFINEDDIALECT_H
#define GRAFT_REGISTRATION_DEFINEDDIALECT_H

#include "Definition/DialectDefinition.h"

#include "mlir-graft/Extension.h"
#include "mlir/IR/Dialect.h"

namespace graft {

/// What aspects can give to a dialect. Each may be empty.
struct DialectHooks {
  std::function<Operation *(OpBuilder &, Attribute, Type, Location)>
      materialize;
  std::function<void(RewritePatternSet &)> addPatterns;
  std::function<Type(DialectAsmParser &)> parseType;
  std::function<void(Type, DialectAsmPrinter &)> printType;
  std::function<Attribute(DialectAsmParser &, Type)> parseAttribute;
  std::function<void(Attribute, DialectAsmPrinter &)> printAttribute;
  bool hasVerbatimKinds = false;
};

/// A `DialectDefinition` as one context knows it.
class DefinedDialect final : public Dialect {
public:
  using Definition = std::shared_ptr<const DialectDefinition>;

  /// Loads the dialect. With `checkNames`, it refuses ops that the context has
  /// met as unregistered ones.
  static Error load(const Definition &definition, MLIRContext *context,
                    bool checkNames);

  /// Null unless this library has loaded a dialect of that name.
  static const DefinedDialect *lookup(MLIRContext *context, StringRef name);

  /// Runs `action` once the ops of `dialect` exist. Extensions fire as soon as
  /// a dialect is constructed, which for ours is too early.
  static void whenLoaded(Dialect *dialect, std::function<void()> action);

  Operation *materializeConstant(OpBuilder &builder, Attribute value, Type type,
                                 Location location) override;
  void getCanonicalizationPatterns(RewritePatternSet &patterns) const override;
  void *getRegisteredInterfaceForOp(TypeID iface, OperationName name) override;
  Type parseType(DialectAsmParser &parser) const override;
  void printType(Type type, DialectAsmPrinter &printer) const override;
  Attribute parseAttribute(DialectAsmParser &parser, Type type) const override;
  void printAttribute(Attribute attribute,
                      DialectAsmPrinter &printer) const override;

  // AttributeVerifier.cpp
  LogicalResult verifyOperationAttribute(Operation *op,
                                         NamedAttribute attribute) override;
  LogicalResult verifyRegionArgAttribute(Operation *op, unsigned region,
                                         unsigned argument,
                                         NamedAttribute attribute) override;
  LogicalResult verifyRegionResultAttribute(Operation *op, unsigned region,
                                            unsigned result,
                                            NamedAttribute attribute) override;

  void add(AbstractType &&type) { addType(type.getTypeID(), std::move(type)); }
  void add(AbstractAttribute &&attribute) {
    addAttribute(attribute.getTypeID(), std::move(attribute));
  }

  const Definition definition;
  DialectHooks hooks;

private:
  DefinedDialect(const Definition &definition, MLIRContext *context)
      : Dialect(definition->name, context, getIdentity(*definition)),
        definition(definition) {}

  Error checkNamesAreFresh();
  Error populate();
};

/// Loads the named dialects, or names the first that the context lacks.
Error loadDependencies(MLIRContext *context, ArrayRef<std::string> names);

/// Registers a sealed dialect, extension or pass, any number of times.
using Registration = std::function<Error(DialectRegistry &)>;

Error seal(GraftDialect dialect, Registration &registration);
Error seal(GraftExtension extension, Registration &registration);

/// Checks a registry, and marks it as used by this copy of the library.
Error prepareRegistry(DialectRegistry &registry);

} // namespace graft

#endif // GRAFT_REGISTRATION_DEFINEDDIALECT_H
