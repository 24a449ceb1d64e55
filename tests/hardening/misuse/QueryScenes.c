// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// The callbacks that a query or the verifier reaches.

#include "Scenes.h"

DEFINE_KEEP(GraftTypeList, graftTypeListDestroy, NULL)
DEFINE_KEEP(GraftValueList, graftValueListDestroy, NULL)
DEFINE_KEEP(GraftIndexList, graftIndexListDestroy, NULL)
DEFINE_KEEP(GraftEffectList, graftEffectListDestroy, NULL)
DEFINE_KEEP(GraftEdges, graftEdgesDestroy, NULL)
DEFINE_KEEP(GraftRanges, graftRangesDestroy, NULL)
DEFINE_KEEP(GraftShapes, graftShapesDestroy, NULL)
DEFINE_KEEP(GraftShapeComponents, graftShapeComponentsDestroy, NULL)

const Scene plain = {
    .text =
        "func.func @f(%index: index {t.x = 1}, %tensor: tensor<?xi8>,\n"
        "             %buffer: memref<?xi8>) -> (index {t.x = 1}) {\n"
        "  %x = arith.constant 7 : index\n"
        "  %r = \"t.op\"(%x) <{a = 1}> ({\n"
        "  ^entry(%argument: index):\n"
        "    \"t.end\"() : () -> ()\n"
        "  }) : (index) -> index\n"
        "  %sum = arith.addi %x, %x : index\n"
        "  %quotient = arith.divui %x, %x : index\n"
        "  %empty = tensor.empty(%index) : tensor<4x?xi8>\n"
        "  %byte = memref.load %buffer[%x] : memref<?xi8>\n"
        "  %inserted = tensor.insert %byte into %tensor[%x] : tensor<?xi8>\n"
        "  %absolute = tosa.abs %tensor : (tensor<?xi8>) -> tensor<?xi8>\n"
        "  %view = memref.cast %buffer : memref<?xi8> to memref<4xi8>\n"
        "  %flag = arith.constant true\n"
        "  %chosen = arith.select %flag, %x, %x : index\n"
        "  %real = arith.index_cast %x : index to i32\n"
        "  %float = arith.sitofp %real : i32 to f32\n"
        "  %half = arith.truncf %float : f32 to f16\n"
        "  %size = tensor.dim %tensor, %index : tensor<?xi8>\n"
        "  %part = tensor.insert_slice %tensor into %tensor[0] [%x] [1]\n"
        "      : tensor<?xi8> into tensor<?xi8>\n"
        "  %moved = memref.memory_space_cast %buffer\n"
        "      : memref<?xi8> to memref<?xi8, 1>\n"
        "  %called = call @callee(%x) : (index) -> index\n"
        "  scf.for %i = %x to %index step %x {}\n"
        "  cf.cond_br %flag, ^next, ^next\n"
        "^next:\n"
        "  cf.br ^exit(%r : index)\n"
        "^exit(%result: index):\n"
        "  return %result : index\n"
        "}\n"
        "func.func private @callee(index) -> index"};

DEFINE_VISIT(verify, GraftVerdict)
static void addVerifier(GraftOpDefinition op) {
  graftOpDefinitionAddVerifier(op, MODEL(GraftVerifierModel, .verify = verify));
}
const Scene verifying = {addVerifier, .trigger = verifyModule};

static GraftError verifyUses(void *data, MlirOperation op,
                             GraftSymbolTables tables, GraftVerdict verdict) {
  arrive(tables.ptr);
  return graftSuccess();
}
static void addSymbolUser(GraftOpDefinition op) {
  graftOpDefinitionAddSymbolUser(
      op, MODEL(GraftSymbolUserModel, .verifySymbolUses = verifyUses));
}
const Scene usingSymbols = {addSymbolUser, .trigger = verifyModule};

static GraftError inferTypes(void *wantsList, GraftAdaptor adaptor,
                             GraftTypeList results, GraftVerdict verdict) {
  if (!arrive(wantsList ? results.ptr : adaptor.ptr) || !wantsList)
    withType(results, mlirIndexTypeGet(context));
  return graftSuccess();
}
static void addInference(GraftOpDefinition op) {
  graftOpDefinitionAddInferType(
      op, MODEL(GraftInferTypeModel, .inferResultTypes = inferTypes));
}
static void addTypeListing(GraftOpDefinition op) {
  graftOpDefinitionAddInferType(op,
                                MODEL(GraftInferTypeModel, .userData = op.ptr,
                                      .inferResultTypes = inferTypes));
}
static GraftError askTypes(void) {
  return graftOperationInferResultTypes(own.op, NEW(TypeList));
}
const Scene inferringTypes = {addInference, .trigger = askTypes};
const Scene listingTypes = {addTypeListing, .trigger = askTypes};

static GraftError applyRule(void *data, GraftTypeSources sources,
                            GraftTypeList target) {
  arrive(sources.ptr);
  withType(target, mlirIndexTypeGet(context));
  return graftSuccess();
}
static void addRule(GraftOpDefinition op) {
  graftOpDefinitionAddTypesMatchWith(
      op, STR("it is an index"), STR("x"), STR("r"),
      MODEL(GraftTypeRuleModel, .infer = applyRule));
}
const Scene applyingRule = {addRule, .trigger = verifyModule};

static GraftError inferComponents(void *data, GraftAdaptor adaptor,
                                  GraftShapeComponents components,
                                  GraftVerdict verdict) {
  arrive(components.ptr);
  return graftSuccess();
}
static void addComponents(GraftOpDefinition op) {
  graftOpDefinitionAddInferShapedType(
      op, MODEL(GraftInferShapedTypeModel, .inferComponents = inferComponents));
}
static GraftError askComponents(void) {
  return graftOperationInferShapeComponents(own.op, NEW(ShapeComponents));
}
const Scene inferringShapes = {addComponents, .trigger = askComponents,
                               ON_TENSOR};

static GraftError reify(void *data, MlirOperation op, MlirRewriterBase builder,
                        GraftShapes shapes) {
  arrive(shapes.ptr);
  return graftSuccess();
}
static void addReification(GraftOpDefinition op) {
  graftOpDefinitionAddReifyShapes(
      op, MODEL(GraftReifyShapesModel, .reifyShapes = reify));
}
static GraftError askShapes(void) {
  return graftOperationReifyShapes(own.op, own.rewriter, NEW(Shapes));
}
const Scene reifying = {addReification, .trigger = askShapes, ON_TENSOR};

static GraftError getInits(void *data, MlirOperation op, GraftSelection inits) {
  if (!arrive(inits.ptr))
    graftSelectionSetPart(inits, STR("x"));
  return graftSuccess();
}
static void addDestination(GraftOpDefinition op) {
  graftOpDefinitionAddTrait(op, GraftTraitAttrSizedOperandSegments);
  graftOpDefinitionAddDestinationStyle(
      op, MODEL(GraftDestinationStyleModel, .getInits = getInits));
}
static GraftError askDestinations(void) {
  intptr_t start, count;
  return graftOperationGetDestinations(own.op, &start, &count);
}
const Scene selecting = {addDestination, .trigger = askDestinations, ON_TENSOR,
                         .attributes =
                             "a = 1, operandSegmentSizes = array<i32: 1>"};

DEFINE_VISIT(getAliases, GraftAliases)
static void addAliases(GraftOpDefinition op) {
  graftOpDefinitionAddBufferViewFlow(
      op, MODEL(GraftBufferViewFlowModel, .getAliases = getAliases));
}
static GraftError askAliases(void) {
  return graftOperationGetAliasSources(own.op, own.result, NEW(ValueList));
}
const Scene aliasing = {addAliases, .trigger = askAliases, ON_BUFFER};

static GraftError locate(void *data, MlirOperation op, GraftCallee callee) {
  if (!arrive(callee.ptr))
    graftCalleeSetAttribute(callee, STR("a"));
  return graftSuccess();
}
static void addCall(GraftOpDefinition op) {
  graftOpDefinitionAddCall(op, MODEL(GraftCallModel, .locateCallee = locate));
}
static GraftError askCallee(void) {
  MlirAttribute symbol;
  MlirValue value;
  return graftOperationGetCallee(own.op, &symbol, &value);
}
const Scene calling = {addCall, .trigger = askCallee,
                       .attributes = "a = @callee"};

DEFINE_VISIT(inferRanges, GraftRanges)
static void addRanges(GraftOpDefinition op) {
  graftOpDefinitionAddIntRange(op,
                               MODEL(GraftIntRangeModel, .infer = inferRanges));
}
static GraftError askRanges(void) {
  return graftOperationInferIntRanges(own.op, NEW(Ranges));
}
const Scene inferringRanges = {addRanges, .trigger = askRanges};

static GraftError bound(void *data, MlirOperation op, MlirValue value,
                        GraftBounds bounds) {
  arrive(bounds.ptr);
  return graftSuccess();
}
static void addBounds(GraftOpDefinition op) {
  graftOpDefinitionAddValueBounds(
      op, MODEL(GraftValueBoundsModel, .boundIndex = bound));
}
static GraftError askBound(void) {
  int64_t number;
  bool found;
  return graftValueComputeBound(own.result, GRAFT_NO_DIMENSION, GraftEqual,
                                &number, &found);
}
const Scene bounding = {addBounds, .trigger = askBound};

DEFINE_VISIT(getEffects, GraftEffectList)
static void addEffects(GraftOpDefinition op) {
  graftOpDefinitionAddMemoryEffects(
      op, MODEL(GraftMemoryEffectsModel, .getEffects = getEffects));
}
static GraftError askEffects(void) {
  return graftOperationGetEffects(own.op, NEW(EffectList));
}
const Scene listingEffects = {addEffects, .trigger = askEffects};

static GraftError getSuccessors(void *data, MlirOperation op, intptr_t source,
                                GraftEdges edges) {
  if (!arrive(edges.ptr))
    graftEdgesAdd(edges, source == GRAFT_PARENT ? 0 : GRAFT_PARENT, 0, 0);
  return graftSuccess();
}
static void addEdges(GraftOpDefinition op) {
  graftOpDefinitionAddRegionBranch(
      op, MODEL(GraftRegionBranchModel, .getSuccessors = getSuccessors));
}
static GraftError askEdges(void) {
  return graftOperationGetRegionSuccessors(own.op, GRAFT_PARENT, NEW(Edges));
}
const Scene branching = {addEdges, .trigger = askEdges};

DEFINE_VISIT(describeLoop, GraftLoop)
static void addLoop(GraftOpDefinition op) {
  graftOpDefinitionAddLoopLike(
      op, MODEL(GraftLoopLikeModel, .describe = describeLoop));
}
static GraftError askLoop(void) {
  return graftOperationGetLoopBounds(own.op, NEW(ValueList), NEW(IndexList),
                                     NEW(IndexList), NEW(IndexList));
}
const Scene looping = {addLoop, .trigger = askLoop};

static MlirValue variableOf(MlirOperation op) {
  return mlirBlockGetArgument(
      mlirRegionGetFirstBlock(mlirOperationGetRegion(op, 0)), 0);
}

// MLIR asks about a loop several times, and the later answers must agree with
// that of the case.
static GraftError count(void *data, MlirOperation op, GraftLoop loop) {
  if (!arrive(loop.ptr))
    graftLoopAddInductionVariable(withBounds(loop), variableOf(op));
  return graftSuccess();
}
static void addCountingLoop(GraftOpDefinition op) {
  graftOpDefinitionAddLoopLike(op,
                               MODEL(GraftLoopLikeModel, .describe = count));
}
const Scene counting = {addCountingLoop, .trigger = askLoop};

static GraftError listBounds(void *data, MlirOperation op, GraftLoop loop) {
  if (!arrive(graftLoopGetUpperBounds(loop).ptr))
    withConstant(graftLoopGetUpperBounds(loop));
  graftLoopAddInductionVariable(loop, variableOf(op));
  withConstant(graftLoopGetLowerBounds(loop));
  withConstant(graftLoopGetSteps(loop));
  return graftSuccess();
}
static void addBoundedLoop(GraftOpDefinition op) {
  graftOpDefinitionAddLoopLike(
      op, MODEL(GraftLoopLikeModel, .describe = listBounds));
}
const Scene listingIndices = {addBoundedLoop, .trigger = askLoop};
