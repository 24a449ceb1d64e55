// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Arguments.h"
#include "mlir-c/RegisterEverything.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MaxModels = 4 };

typedef struct AnyModel {
  GRAFT_MODEL_HEADER;
  GraftError (*callbacks[MaxCallbacks])(void);
} AnyModel;

static AnyModel models[MaxModels];
static int numModels;
/// How many of them are yet to be destroyed.
static int numLive;
/// A pass that is registered keeps its model until the process ends.
static bool isPassRegistered;

/// It stands for callbacks of any type.
__attribute__((no_sanitize("function"))) static GraftError refuse(void) {
  return graftErrorCreate(STR("called"));
}

static void destroyModel(void *userData) { --numLive; }

const void *newModel(size_t size, int first) {
  CHECK(numModels < MaxModels);
  AnyModel *model = &models[numModels++];
  *model = (AnyModel){.structSize = size, .destroy = destroyModel};
  for (int index = first; index < MaxCallbacks; ++index)
    model->callbacks[index] = refuse;
  // A shorter one has no `destroy`.
  numLive += size >= offsetof(AnyModel, callbacks);
  return model;
}

const void *withCallbacks(size_t size, int count) {
  AnyModel *model = (AnyModel *)newModel(size, 0);
  for (int index = count; index < MaxCallbacks; ++index)
    model->callbacks[index] = NULL;
  return model;
}

const char *takeModelComplaint(void) {
  int left = numLive;
  bool mayStay = isPassRegistered;
  numModels = numLive = 0;
  isPassRegistered = false;
  if (left < 0)
    return "it destroyed a model twice";
  return left > 0 && !mayStay ? "it never destroyed a model" : NULL;
}

static void releaseContext(void *object) {
  mlirContextDestroy((MlirContext){object});
}

MlirContext newContext(void) {
  static MlirDialectRegistry registry;
  if (!registry.ptr) {
    registry = mlirDialectRegistryCreate();
    mlirRegisterAllDialects(registry);
    CHECK_OK(registerDeclarer(registry));
  }
  MlirContext created = mlirContextCreateWithRegistry(registry, false);
  keep(created.ptr, releaseContext, NULL);
  return created;
}

static void releaseDetachedOp(void *object) {
  mlirOperationDestroy((MlirOperation){object});
}

MlirOperation newDetachedOp(Handles handles) {
  MlirOperation copy = mlirOperationClone(stock(handles, "arith.constant"));
  keep(copy.ptr, releaseDetachedOp, NULL);
  return copy;
}

static void releasePassManager(void *object) {
  mlirPassManagerDestroy((MlirPassManager){object});
}

MlirPassManager newPassManager(Handles handles) {
  return (MlirPassManager){keep(mlirPassManagerCreate(handles.context).ptr,
                                releasePassManager, NULL)};
}

static void releasePrintingFlags(void *object) {
  mlirOpPrintingFlagsDestroy((MlirOpPrintingFlags){object});
}

MlirOpPrintingFlags newPrintingFlags(void) {
  return (MlirOpPrintingFlags){
      keep(mlirOpPrintingFlagsCreate().ptr, releasePrintingFlags, NULL)};
}

GraftError judgeGraftDialect(void *object) {
  TRY(graftDialectVerify((GraftDialect){object}));
  return graftDialectLoad((GraftDialect){object}, newContext());
}

GraftError judgeGraftExtension(void *object) {
  TRY(graftExtensionVerify((GraftExtension){object}));
  return graftExtensionApply((GraftExtension){object}, newContext());
}

GraftError judgeGraftConversion(void *object) {
  return graftConversionVerify((GraftConversion){object});
}

GraftError judgeGraftPatternSet(void *object) {
  return graftPatternSetVerify((GraftPatternSet){object});
}

GraftError judgeGraftPass(void *object) {
  TRY(graftPassRegister((GraftPass){object}));
  isPassRegistered = true;
  return graftSuccess();
}

GraftError judgeGraftOpState(void *object) {
  return graftOpStateBuild((GraftOpState){disown(object)},
                           (MlirRewriterBase){NULL}, newOpPlace());
}

static GraftError judgeAndDestroy(GraftDialect user) {
  GraftError error = judgeGraftDialect(user.ptr);
  graftDialectDestroy(user);
  return error;
}

GraftError judgeGraftTypeConstraint(void *object) {
  GraftDialect user = graftDialectCreate(STR("user"));
  graftOpDefinitionAddOperand(graftDialectAddOp(user, STR("op")), STR("x"),
                              (GraftTypeConstraint){disown(object)});
  return judgeAndDestroy(user);
}

GraftError judgeGraftAttributeConstraint(void *object) {
  GraftDialect user = graftDialectCreate(STR("user"));
  graftOpDefinitionAddAttribute(graftDialectAddOp(user, STR("op")), STR("a"),
                                (GraftAttributeConstraint){disown(object)});
  return judgeAndDestroy(user);
}

GraftError judgeGraftTableGen(void *object) {
  intptr_t count;
  return graftTableGenCountDialects((GraftTableGen){object}, &count);
}

GraftTableGen withShop(GraftTableGen tablegen, bool isRenamed) {
  CHECK_OK(graftTableGenAddFile(tablegen, STR(SHOP_JSON)));
  if (isRenamed)
    graftTableGenRename(tablegen, STR("shop"), STR("u"));
  return tablegen;
}

GraftDialect withImport(GraftDialect definition) {
  GraftTableGen tablegen = withShop(graftTableGenCreate(), true);
  CHECK_OK(graftDialectImportTableGen(definition, tablegen));
  graftTableGenDestroy(tablegen);
  return definition;
}

GraftDialect withClosedHoles(GraftDialect definition) {
  GraftDescription description;
  CHECK_OK(graftDialectDescribe(definition, &description));
  GraftEntry holes =
      graftEntryGet(graftDescriptionGetRoot(description), STR("holes"));
  for (intptr_t index = 0; index < graftEntryGetSize(holes); ++index)
    graftDialectCloseHole(definition,
                          graftEntryGetString(graftEntryGet(
                              graftEntryGetAt(holes, index), STR("name"))));
  graftDescriptionDestroy(description);
  return definition;
}

MlirStringRef shopText(void) {
  static char text[1 << 19];
  FILE *file = fopen(SHOP_JSON, "r");
  if (!file)
    abort();
  size_t size = fread(text, 1, sizeof text, file);
  fclose(file);
  return (MlirStringRef){text, size};
}

GraftError judgeGraftEnum(void *object) {
  GraftEnum enumeration = {object};
  graftEnumAddCase(enumeration, STR("none"), 0);
  MlirAttribute none;
  return graftEnumGetAttribute(enumeration, own.context, 0, &none);
}

GraftError judgeGraftParameterList(void *object) {
  MlirType type;
  return graftTypeGetWith(own.context, STR("t.maybe"),
                          (GraftParameterList){object}, &type);
}

MlirStringRef hugeText(void) {
  static char text[1 << 20];
  return mlirStringRefCreate(memset(text, 'a', sizeof text), sizeof text);
}

MlirStringRef newPassName(void) {
  static int count;
  return mlirStringRefCreateFromCString(format("misused-%d", ++count));
}

MlirStringRef irdlText(void) {
  return STR("irdl.dialect @u { irdl.operation @imported }");
}

MlirStringRef irdlFile(void) {
  const char *path = scratchPath("u.irdl.mlir");
  FILE *file = fopen(path, "w");
  CHECK(file && fputs(irdlText().data, file) >= 0 && fclose(file) == 0);
  return mlirStringRefCreateFromCString(path);
}

void ignorePayload(void *payload) {}

void ignoreText(MlirStringRef text, void *userData) {}

MlirOperation stock(Handles handles, const char *name) {
  return find(handles.module, name);
}

MlirValue stockResult(Handles handles, const char *name) {
  return mlirOperationGetResult(stock(handles, name), 0);
}

MlirBlock successorOf(Handles handles) {
  return mlirOperationGetNumSuccessors(handles.op) != 0
             ? mlirOperationGetSuccessor(handles.op, 0)
             : handles.block;
}

MlirAttribute attributeOf(Handles handles, const char *text) {
  return mlirAttributeParseGet(handles.context,
                               mlirStringRefCreateFromCString(text));
}

MlirType typeOf(Handles handles, const char *text) {
  return mlirTypeParseGet(handles.context,
                          mlirStringRefCreateFromCString(text));
}

static void releaseOpPlace(void *place) {
  MlirOperation op = *(MlirOperation *)place;
  if (op.ptr && mlirBlockIsNull(mlirOperationGetBlock(op)))
    mlirOperationDestroy(op);
}

MlirOperation *newOpPlace(void) {
  static MlirOperation place;
  place.ptr = NULL;
  return keep(&place, releaseOpPlace, NULL);
}

static void releaseModulePlace(void *place) {
  if (!mlirModuleIsNull(*(MlirModule *)place))
    mlirModuleDestroy(*(MlirModule *)place);
}

MlirModule *newModulePlace(void) {
  static MlirModule place;
  place.ptr = NULL;
  return keep(&place, releaseModulePlace, NULL);
}

GraftDialect withDefinitions(GraftDialect definition) {
  graftDialectAddOp(definition, STR("x"));
  graftDialectAddType(definition, STR("x"));
  graftDialectAddAttribute(definition, STR("x"));
  return definition;
}

GraftDialect withVersion(GraftDialect definition) {
  graftDialectSetVersion(definition, 2, NULL);
  return definition;
}

GraftKindDefinition withDirectiveInFormat(GraftKindDefinition kind) {
  graftKindDefinitionAddParameter(kind, STR("p"), ATTRIBUTE(Any));
  graftKindDefinitionSetFormat(kind, STR("`<` custom<x>($p) `>`"));
  return kind;
}

GraftEnum withCase(GraftEnum enumeration) {
  graftEnumAddCase(enumeration, STR("one"), 1);
  return enumeration;
}

GraftParameterList withParameter(GraftParameterList list, MlirAttribute value) {
  graftParameterListAppendAttribute(list, value);
  return list;
}

GraftOpDefinition withTrait(GraftOpDefinition op, GraftTrait trait) {
  graftOpDefinitionAddTrait(op, trait);
  return op;
}

GraftOpDefinition withSuccessor(GraftOpDefinition op) {
  graftOpDefinitionAddSuccessor(op, STR("next"));
  return op;
}

GraftOpDefinition withResultAndAttribute(GraftOpDefinition op) {
  graftOpDefinitionAddResult(op, STR("r"), TYPE(Any));
  graftOpDefinitionAddAttribute(op, STR("a"), ATTRIBUTE(Any));
  return op;
}

GraftOpDefinition withTransform(GraftOpDefinition op) {
  graftOpDefinitionAddTransform(op, newModel(sizeof(GraftTransformModel), 0));
  return op;
}

GraftOpDefinition withFunction(GraftOpDefinition op) {
  graftOpDefinitionAddRegion(op, STR("body"));
  graftOpDefinitionAddFunction(op, NULL);
  return op;
}

GraftOpDefinition withFormat(GraftOpDefinition op, const char *text) {
  graftOpDefinitionSetFormat(op, mlirStringRefCreateFromCString(text));
  return op;
}

GraftConversion withAllLegal(GraftConversion conversion) {
  graftConversionSetLegality(conversion, STR(""), GraftLegal);
  return conversion;
}

GraftOpState withPartsBut(GraftOpState state, const char *part) {
  if (strcmp(part, "x") != 0)
    graftOpStateAddNamedOperand(state, STR("x"), own.value);
  if (strcmp(part, "r") != 0)
    graftOpStateAddNamedResult(state, STR("r"), own.type);
  if (strcmp(part, "a") != 0)
    graftOpStateSetAttribute(state, STR("a"), own.attribute);
  return state;
}

GraftTypeList withType(GraftTypeList list, MlirType type) {
  graftTypeListAppend(list, type);
  return list;
}

GraftValueList withValue(GraftValueList list, MlirValue value) {
  graftValueListAppend(list, value);
  return list;
}

GraftAttributeList withAttribute(GraftAttributeList list,
                                 MlirAttribute attribute) {
  graftAttributeListAppend(list, attribute);
  return list;
}

GraftOperationList withOp(GraftOperationList list, MlirOperation op) {
  graftOperationListAppend(list, op);
  return list;
}

GraftIndexList withConstant(GraftIndexList list) {
  graftIndexListAppendConstant(list, 1);
  return list;
}

GraftIndexList withIndex(GraftIndexList list, MlirValue value) {
  graftIndexListAppendValue(list, value);
  return list;
}

GraftTile withSize(GraftTile tile, MlirValue size) {
  withIndex(graftTileGetSizes(tile), size);
  return tile;
}

GraftEdges withEdge(GraftEdges edges) {
  graftEdgesAdd(edges, 0, 0, 1);
  return edges;
}

GraftEffectList withEffect(GraftEffectList list) {
  GraftEffect effect = graftEffectListAdd(list, GraftEffectRead);
  graftEffectSetValue(effect, own.value);
  graftEffectSetStage(effect, 1);
  graftEffectSetOnFullRegion(effect, true);
  return list;
}

GraftEffect withSymbol(GraftEffect effect) {
  graftEffectSetSymbol(effect, attributeOf(own, "@f"));
  return effect;
}

GraftShapeComponents withShape(GraftShapeComponents components) {
  graftShapeComponentsAppendRanked(components, 1, (int64_t[]){4}, own.type,
                                   own.attribute);
  return components;
}

GraftShapes withSizes(GraftShapes shapes) {
  CHECK_OK(graftOperationReifyShapes(stock(own, "tensor.empty"), own.rewriter,
                                     shapes));
  return shapes;
}

GraftVerdict withRejection(GraftVerdict verdict) {
  graftVerdictReject(verdict, STR("is rejected"));
  return verdict;
}

GraftLoop withBounds(GraftLoop loop) {
  withConstant(graftLoopGetLowerBounds(loop));
  withConstant(graftLoopGetUpperBounds(loop));
  withConstant(graftLoopGetSteps(loop));
  return loop;
}

GraftValueName parseValueName(GraftParser parser) {
  GraftValueName name = {NULL};
  CHECK(graftParserParseValueName(parser, GraftRequired, &name));
  return name;
}
