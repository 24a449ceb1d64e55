// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// `transform.payload` and `!transform.normalized_op`, as later versions of MLIR
// spell them.

#include "Definition/Combinators.h"
#include "Registration/Installer.h"
#include "Registration/Sealing.h"
#include "Runtime/Failure.h"
#include "Transform/NormalForm.h"
#include "mlir-graft/Syntax.h"
#include "mlir/Dialect/Transform/IR/TransformDialect.h"
#include "mlir/Dialect/Transform/Interfaces/TransformInterfaces.h"

using namespace graft;

namespace {
struct NormalizedOpStorage : TypeStorage {
  using KeyTy = ArrayAttr;

  explicit NormalizedOpStorage(ArrayAttr forms) : forms(forms) {}
  bool operator==(const KeyTy &key) const { return key == forms; }
  KeyTy getAsKey() const { return forms; }

  static NormalizedOpStorage *construct(TypeStorageAllocator &allocator,
                                        const KeyTy &key) {
    return new (allocator.allocate<NormalizedOpStorage>())
        NormalizedOpStorage(key);
  }

  ArrayAttr forms;
};

class NormalizedOpType
    : public Type::TypeBase<NormalizedOpType, Type, NormalizedOpStorage,
                            transform::TransformHandleTypeInterface::Trait> {
public:
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(NormalizedOpType)
  using Base::Base;

  static constexpr StringLiteral name = "transform.normalized_op";
  static StringRef getMnemonic() { return "normalized_op"; }

  static Type parse(AsmParser &parser);

  void print(AsmPrinter &printer) const {
    printer << '<';
    llvm::interleaveComma(getImpl()->forms, printer);
    printer << '>';
  }

  DiagnosedSilenceableFailure checkPayload(Location,
                                           ArrayRef<Operation *> payload) const;
};

class TransformExtension
    : public transform::TransformDialectExtension<TransformExtension> {
public:
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(TransformExtension)

  void init();
};
} // namespace

Type NormalizedOpType::parse(AsmParser &parser) {
  SMLoc start = parser.getCurrentLocation();
  SmallVector<Attribute> forms;
  auto parseForm = [&]() -> ParseResult {
    SMLoc at = parser.getCurrentLocation();
    if (parser.parseAttribute(forms.emplace_back()))
      return failure();
    return isNormalForm(forms.back())
               ? success()
               : ParseResult(parser.emitError(at, "expected a normal form"));
  };
  if (parser.parseCommaSeparatedList(AsmParser::Delimiter::LessGreater,
                                     parseForm) ||
      failed(verifyDistinct(forms, [&] { return parser.emitError(start); })))
    return nullptr;
  return get(parser.getContext(), ArrayAttr::get(parser.getContext(), forms));
}

DiagnosedSilenceableFailure
NormalizedOpType::checkPayload(Location, ArrayRef<Operation *> payload) const {
  FormCheck check(getImpl()->forms.getValue(), payload,
                  /*trustsGuarantees=*/true);
  if (check.outcome == FormCheck::Outcome::Silenceable)
    return DiagnosedSilenceableFailure::silenceableFailure(
        std::move(check.diagnostics));
  return succeeded(check.report(getContext()))
             ? DiagnosedSilenceableFailure::success()
             : DiagnosedSilenceableFailure::definiteFailure();
}

static GraftError getPayloadForms(void *, MlirOperation op,
                                  GraftAttributeList forms) {
  if (auto stored = unwrap(op)->getAttrOfType<ArrayAttr>("normal_forms"))
    llvm::append_range(*unwrap(forms), stored);
  return graftSuccess();
}

static Error definePayload(OpDefinition &payload) {
  GraftOpDefinition op = wrap(&payload);
  AttributeConstraint forms =
      getArrayAttributeOf(combinators::make<AttributeConstraint>(
          "normal form", form::Implements<Attribute>{"NormalFormAttrInterface",
                                                     isNormalForm}));
  graftOpDefinitionAddAttribute(op, GRAFT_STR("normal_forms"), toHandle(forms));
  graftOpDefinitionAddRegion(op, GRAFT_STR("body"));
  graftOpDefinitionAddTrait(op, GraftTraitNoTerminator);
  graftOpDefinitionAddTrait(op, GraftTraitNoRegionArguments);
  graftOpDefinitionSetFormat(op, GRAFT_STR("attr-dict-with-keyword regions"));
  GraftFormGuaranteeModel model = {sizeof model, nullptr, nullptr,
                                   getPayloadForms};
  graftOpDefinitionAddFormGuarantee(op, &model);
  return seal(payload);
}

static Error addPayload(MLIRContext *context) {
  constexpr StringLiteral name = "transform.payload";
  if (RegisteredOperationName::lookup(name, context))
    return nullptr;
  Draft draft;
  auto definition = std::make_shared<OpDefinition>(
      name.str(), /*isAttachment=*/false, &draft);
  if (Error error = definePayload(*definition))
    return error;
  DefinedOp &op = DefinedOp::insert(std::make_unique<DefinedOp>(
      definition, *definition, context->getLoadedDialect("transform")));
  if (Error error = op.bind())
    return error;
  Installer(OperationName::getFromOpaquePointer(&op),
            ContextState::get(context))
      .install(*definition);
  return nullptr;
}

void TransformExtension::init() {
  registerTypes<NormalizedOpType>();
  addCustomInitializationStep([](MLIRContext *context) {
    if (Error error = addPayload(context))
      (void)reportFailure(UnknownLoc::get(context), std::move(error));
  });
}

void graft::addTransformExtension(DialectRegistry &registry) {
  registry.insert<transform::TransformDialect>();
  registry.addExtensions<TransformExtension>();
}
