// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Users' interfaces, and the stock ones that need ops or kinds of their own.

#include "Scenes.h"

static const char *const subjectNames[] = {"Op", "Type", "Attribute",
                                           "Dialect"};

static GraftInterface getTrait(const char *owner, GraftSubject subject) {
  return graftInterfaceGet(ref(format("%s.%s", owner, subjectNames[subject])));
}

GraftDialect withTraits(GraftDialect definition) {
  for (GraftSubject each = GraftSubjectOp; each <= GraftSubjectDialect; ++each)
    graftDialectAddTrait(definition, each, ref(subjectNames[each]));
  return definition;
}

GraftError registerDeclarer(MlirDialectRegistry registry) {
  GraftDialect declarer = withTraits(graftDialectCreate(STR("declarer")));
  GraftError error = graftDialectRegister(declarer, registry);
  graftDialectDestroy(declarer);
  return error;
}

static void implementTraits(GraftOpDefinition op) {
  withTraits(dialect);
  graftOpDefinitionImplement(op, getTrait("t", GraftSubjectOp), NULL);
  graftKindDefinitionImplement(graftDialectGetType(dialect, STR("kind")),
                               getTrait("t", GraftSubjectType), NULL);
  graftKindDefinitionImplement(graftDialectGetAttribute(dialect, STR("kind")),
                               getTrait("t", GraftSubjectAttribute), NULL);
  graftDialectImplement(dialect, getTrait("t", GraftSubjectDialect), NULL);
}
const Scene implementing = {implementTraits};

GraftOpDefinition withSlice(GraftOpDefinition op) {
  graftOpDefinitionAddVariadicOperand(op, STR("offsets"), TYPE(Index));
  graftOpDefinitionAddVariadicOperand(op, STR("sizes"), TYPE(Index));
  graftOpDefinitionAddVariadicOperand(op, STR("strides"), TYPE(Index));
  return withTrait(op, GraftTraitAttrSizedOperandSegments);
}

GraftKindDefinition withShapeParameters(GraftKindDefinition kind) {
  graftKindDefinitionAddParameter(kind, STR("x"), ATTRIBUTE(DenseI64Array));
  graftKindDefinitionAddTypeParameter(kind, STR("element"), TYPE(Any));
  return kind;
}

MlirStringRef descriptionText(void) {
  return STR("{\"format\": \"mlir-graft-dialect\", \"formatVersion\": 1, "
             "\"x\": [true], \"name\": \"u\"}");
}

GraftDescription parseDescription(void) {
  GraftDescription description;
  CHECK_OK(graftDescriptionParse(descriptionText(), &description));
  return description;
}

static void releaseDescriptionPlace(void *place) {
  graftDescriptionDestroy(*(GraftDescription *)place);
}

GraftDescription *newDescriptionPlace(void) {
  static GraftDescription place;
  place.ptr = NULL;
  return keep(&place, releaseDescriptionPlace, NULL);
}

static GraftError process(void *data, MlirOperation op,
                          GraftDeallocator deallocator,
                          MlirRewriterBase builder, GraftVerdict verdict) {
  arrive(deallocator.ptr);
  return graftSuccess();
}
static void addDeallocation(GraftOpDefinition op) {
  graftOpDefinitionAddOperand(op, STR("x"), TYPE(Any));
  graftOpDefinitionAddResult(op, STR("r"), TYPE(Any));
  graftOpDefinitionAddBufferDeallocation(
      op, MODEL(GraftBufferDeallocationModel, .process = process));
}
static GraftError deallocate(void) {
  return runPipeline("ownership-based-buffer-deallocation");
}
const Scene deallocating = {
    addDeallocation, .isBare = true, .trigger = deallocate,
    .text = "func.func @f(%flag: i1) {\n"
            "  %x = memref.alloc() : memref<1xi8>\n"
            "  %r = \"t.op\"(%x) : (memref<1xi8>) -> memref<1xi8>\n"
            "  return\n"
            "}"};

static GraftError generate(void *data, MlirOperation op,
                           MlirRewriterBase builder,
                           GraftRuntimeChecks checks) {
  arrive(checks.ptr);
  return graftSuccess();
}
static void addRuntimeChecks(GraftOpDefinition op) {
  graftOpDefinitionAddRuntimeVerifiable(
      op, MODEL(GraftRuntimeVerifiableModel, .generate = generate));
}
static GraftError generateChecks(void) {
  return graftOperationGenerateRuntimeChecks(own.op, (MlirRewriterBase){NULL});
}
const Scene checkingAtRunTime = {addRuntimeChecks, .trigger = generateChecks,
                                 .type = "i1",
                                 .operand = "arith.constant true"};
