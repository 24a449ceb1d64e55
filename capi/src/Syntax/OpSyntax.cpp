// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// The three ways to give an op a syntax.

#include "Registration/Installer.h"
#include "Syntax/Format.h"
#include "Syntax/HandWritten.h"
#include "mlir/Interfaces/FunctionImplementation.h"
#include "llvm/Support/JSON.h"

using namespace graft;

namespace {
struct SyntaxAspect : Clonable<SyntaxAspect, OpAspect> {
  Error complete(const OpDefinition &op) override;
  void install(Installer &installer) const override;

  void describe(llvm::json::Object &op) const override {
    op["syntax"] = isFunction ? "function" : "custom";
    if (text) {
      op["syntax"] = "format";
      op["format"] = *text;
    }
  }

  /// At most one of these three is set.
  std::optional<std::string> text;
  Model<GraftSyntaxModel> model;
  bool isFunction = false;

  Directives directives;
  std::shared_ptr<const Format> format;
};
} // namespace

constexpr StringLiteral typeName = "function_type";

Error SyntaxAspect::complete(const OpDefinition &op) {
  if (text)
    return Format::compile(*text, op, directives, format);
  if (!directives.empty())
    return invalidDefinition("it has a directive but no format");
  bool isFunctionLike = llvm::all_of(
      ArrayRef<StringRef>{typeName, "sym_name", "arg_attrs", "res_attrs"},
      [&](StringRef name) { return op.findAttribute(name).has_value(); });
  if (isFunction &&
      !(isFunctionLike && op.regions().size() == 1 && op.operands().empty()))
    return invalidDefinition(
        "the function syntax is for a function without operands");
  return nullptr;
}

static void installFunctionSyntax(DefinedOp &op) {
  auto arguments = StringAttr::get(op.getContext(), "arg_attrs");
  auto results = StringAttr::get(op.getContext(), "res_attrs");
  op.hooks.parse = [=](OpAsmParser &parser, OperationState &state) {
    auto makeType = [](Builder &builder, ArrayRef<Type> inputs,
                       ArrayRef<Type> outputs,
                       function_interface_impl::VariadicFlag, std::string &) {
      return builder.getFunctionType(inputs, outputs);
    };
    return function_interface_impl::parseFunctionOp(
        parser, state, /*allowVariadic=*/false,
        parser.getBuilder().getStringAttr(typeName), makeType, arguments,
        results);
  };
  op.hooks.needsGenericForm = [](Operation *function) {
    auto iface = dyn_cast<FunctionOpInterface>(function);
    return !iface || !isa_and_present<FunctionType>(iface.getFunctionType());
  };
  op.hooks.print = [=](Operation *function, OpAsmPrinter &printer) {
    function_interface_impl::printFunctionOp(
        printer, cast<FunctionOpInterface>(function), /*isVariadic=*/false,
        typeName, arguments, results);
  };
}

void SyntaxAspect::install(Installer &installer) const {
  DefinedOp &op = *installer.defined;
  if (isFunction)
    return installFunctionSyntax(op);
  if (model) {
    op.hooks.parse = [this, &op](OpAsmParser &parser, OperationState &state) {
      ParsedOp parsed(op, parser, state);
      return parseByHand(*model, parsed) ? ParseResult(failure())
                                         : parsed.finish();
    };
    op.hooks.print = [this, &op](Operation *instance, OpAsmPrinter &printer) {
      printByHand(*model, op, instance, printer, {},
                  {getSegmentsName(GraftPartOperand),
                   getSegmentsName(GraftPartResult)});
    };
    return;
  }
  auto bound = std::make_shared<BoundFormat>(*format, op);
  op.hooks.parse = [bound](OpAsmParser &parser, OperationState &state) {
    return bound->parse(parser, state);
  };
  op.hooks.print = [bound](Operation *instance, OpAsmPrinter &printer) {
    bound->print(instance, printer);
  };
  op.hooks.needsGenericForm = [bound](Operation *instance) {
    return !bound->readsBack(instance);
  };
}

static void setSyntax(GraftOpDefinition op,
                      function_ref<Error(SyntaxAspect &)> set) {
  declareFixed(op, "a syntax", [&](OpDefinition &definition) {
    auto &aspect = definition.aspects.getOrAdd<SyntaxAspect>();
    if (aspect.text || aspect.model || aspect.isFunction)
      return makeError(GraftErrorAlreadyExists,
                       "it has been given a syntax already");
    return set(aspect);
  });
}

void graftOpDefinitionSetFormat(GraftOpDefinition op, MlirStringRef format) {
  setSyntax(op, [&](SyntaxAspect &aspect) -> Error {
    aspect.text = toStringRef(format);
    return nullptr;
  });
}

void graftOpDefinitionSetSyntax(GraftOpDefinition op,
                                const GraftSyntaxModel *model) {
  Model<GraftSyntaxModel> adopted;
  Error refusal = adoptSyntax(model, adopted);
  setSyntax(op, [&](SyntaxAspect &aspect) {
    if (!refusal)
      aspect.model = adopted;
    return std::move(refusal);
  });
}

void graftOpDefinitionSetFunctionSyntax(GraftOpDefinition op) {
  setSyntax(op, [](SyntaxAspect &aspect) -> Error {
    aspect.isFunction = true;
    return nullptr;
  });
}

void graftOpDefinitionAddDirective(GraftOpDefinition op, MlirStringRef name,
                                   const GraftSyntaxModel *model) {
  Model<GraftSyntaxModel> adopted;
  Error refusal = adoptSyntax(model, adopted);
  declareFixed(op, "a syntax", [&](OpDefinition &definition) {
    return addDirective(definition.aspects.getOrAdd<SyntaxAspect>().directives,
                        toStringRef(name), adopted, std::move(refusal));
  });
}
