// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Definition/Binder.h"
#include "Definition/Interface.h"
#include "Runtime/Nesting.h"

#include "Runtime/DiagnosticCapture.h"
#include "Runtime/Failure.h"
#include "mlir-graft/Builder.h"
#include "mlir/Parser/Parser.h"

using namespace graft;

/// MLIR's `parseType` and `parseAttribute` print their errors to stderr, past
/// every handler. So the text is parsed as the attribute of an op.
Attribute Binder::parse(StringRef noun, StringRef text) {
  if (skip && skip(text))
    return nullptr;
  if (Error error = checkNesting(text)) {
    mistake.record(std::move(error));
    return nullptr;
  }
  DiagnosticCapture capture(context);
  Block block;
  std::string source =
      ("\"builtin.module\"() ({}) {graft = " + text + "\n} : () -> ()").str();
  Attribute parsed;
  if (succeeded(parseSourceString(
          source, &block, ParserConfig(context, /*verifyAfterParse=*/false))) &&
      llvm::hasSingleElement(block) && block.front().getAttrs().size() == 1)
    parsed = block.front().getAttr("graft");
  if (parsed && (noun != "type" || isa<TypeAttr>(parsed)))
    return parsed;
  // These two complaints are about the op around the text.
  StringRef cause = capture.getMessage();
  if (cause.contains("attribute dictionary") && !text.contains('{'))
    cause = "unexpected text after it";
  else if (cause.empty() || cause == "expected attribute value")
    cause = "it does not start like one";
  mistake.record(
      invalidDefinition("'{0}' is no valid {1}: {2}", text, noun, cause));
  return nullptr;
}

Type Binder::parseType(StringRef text) {
  auto parsed = cast_if_present<TypeAttr>(parse("type", text));
  return parsed ? parsed.getValue() : Type();
}

Attribute Binder::parseAttribute(StringRef text) {
  return parse("attribute", text);
}

std::optional<TypeID> Binder::findKind(bool isType, StringRef name) {
  if (skip && skip(((isType ? "!" : "#") + name).str()))
    return std::nullopt;
  if (auto type = isType ? AbstractType::lookup(name, context) : std::nullopt)
    return type->get().getTypeID();
  if (auto attribute =
          isType ? std::nullopt : AbstractAttribute::lookup(name, context))
    return attribute->get().getTypeID();
  mistake.record(makeError(GraftErrorNotFound,
                           "no loaded dialect has the {0} '{1}'; is one "
                           "missing from the dependencies?",
                           isType ? "type" : "attribute", name));
  return std::nullopt;
}

void Binder::checkInterface(const Interface &iface, bool isType) {
  if (iface.isStock() || !skip || !skip(("!" + iface.name).str()))
    mistake.record(InterfaceDefinition::checkSubject(
        iface, InterfaceDefinition::lookup(context, iface.name),
        isType ? GraftSubjectType : GraftSubjectAttribute));
}

template <typename Parse, typename Handle>
static GraftError parseText(MLIRContext *context, StringRef text, Parse parse,
                            Handle *result) {
  *result = {nullptr};
  FailureScope scope(context);
  Binder binder(context);
  *result = wrap((binder.*parse)(text));
  if (binder.mistake.error &&
      binder.mistake.error->code == GraftErrorInvalidDefinition)
    binder.mistake.error->code = GraftErrorInvalidIR;
  return scope.hasFailed() ? scope.take()
                           : release(std::move(binder.mistake.error));
}

GraftError graftTypeParse(MlirContext context, MlirStringRef text,
                          MlirType *type) {
  GRAFT_REQUIRE(context.ptr);
  GRAFT_REQUIRE(type);
  return parseText(unwrap(context), toStringRef(text), &Binder::parseType,
                   type);
}

GraftError graftAttributeParse(MlirContext context, MlirStringRef text,
                               MlirAttribute *attribute) {
  GRAFT_REQUIRE(context.ptr);
  GRAFT_REQUIRE(attribute);
  return parseText(unwrap(context), toStringRef(text), &Binder::parseAttribute,
                   attribute);
}
