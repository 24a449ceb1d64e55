// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// What the cases pass. All of it is released when the case is over.

#ifndef MISUSE_ARGUMENTS_H
#define MISUSE_ARGUMENTS_H

#include "Runner.h"
#include "mlir-c/Pass.h"

/// A handle that the callback of `scene` was given.
#define SINK(scene, Handle) ((Handle){sink})

/// Defines `keep<Handle>`.
#define DEFINE_KEEP(Handle, destroy, judge)                                    \
  static void release##Handle(void *object) { destroy((Handle){object}); }     \
  static inline Handle keep##Handle(Handle handle) {                           \
    return (Handle){keep(handle.ptr, release##Handle, judge)};                 \
  }

/// An object from a `Create` function without parameters, as in `NEW(Tile)`.
#define NEW(Thing) keepGraft##Thing(graft##Thing##Create())

// Each puts the object to use, which is when its mistakes show.
GraftError judgeGraftDialect(void *object);
GraftError judgeGraftExtension(void *object);
GraftError judgeGraftConversion(void *object);
GraftError judgeGraftPatternSet(void *object);
GraftError judgeGraftPass(void *object);
GraftError judgeGraftOpState(void *object);
GraftError judgeGraftTypeConstraint(void *object);
GraftError judgeGraftAttributeConstraint(void *object);
GraftError judgeGraftTableGen(void *object);
GraftError judgeGraftEnum(void *object);
GraftError judgeGraftParameterList(void *object);

enum { MaxCallbacks = 16 };

/// A model that claims `size` bytes, and has callbacks from number `first` on.
/// They fail if they are called.
const void *newModel(size_t size, int first);
/// A model with only its first `count` callbacks.
const void *withCallbacks(size_t size, int count);
/// Null if each model so far has been destroyed exactly once.
const char *takeModelComplaint(void);

MlirStringRef hugeText(void);
/// Passes stay registered, so each needs a name of its own.
MlirStringRef newPassName(void);
MlirStringRef irdlText(void);
MlirStringRef irdlFile(void);
void ignorePayload(void *payload);
void ignoreText(MlirStringRef text, void *userData);

/// A context in which nothing is loaded.
MlirContext newContext(void);
MlirPassManager newPassManager(Handles handles);
MlirOpPrintingFlags newPrintingFlags(void);
MlirOperation newDetachedOp(Handles handles);
/// The first op of this name beside `t.op`, and its first result.
MlirOperation stock(Handles handles, const char *name);
MlirValue stockResult(Handles handles, const char *name);
MlirBlock successorOf(Handles handles);
MlirAttribute attributeOf(Handles handles, const char *text);
MlirType typeOf(Handles handles, const char *text);
/// Where a call puts an op or a module that the case may then own.
MlirOperation *newOpPlace(void);
MlirModule *newModulePlace(void);

// These return their first argument, after the change that they name.
GraftDialect withDefinitions(GraftDialect definition);
GraftDialect withVersion(GraftDialect definition);
GraftKindDefinition withDirectiveInFormat(GraftKindDefinition kind);
GraftEnum withCase(GraftEnum enumeration);
GraftParameterList withParameter(GraftParameterList list, MlirAttribute value);
GraftOpDefinition withTrait(GraftOpDefinition op, GraftTrait trait);
GraftOpDefinition withSuccessor(GraftOpDefinition op);
GraftOpDefinition withResultAndAttribute(GraftOpDefinition op);
GraftOpDefinition withTransform(GraftOpDefinition op);
GraftOpDefinition withFunction(GraftOpDefinition op);
GraftOpDefinition withFormat(GraftOpDefinition op, const char *text);
GraftConversion withAllLegal(GraftConversion conversion);
GraftOpState withPartsBut(GraftOpState state, const char *part);
GraftTypeList withType(GraftTypeList list, MlirType type);
GraftValueList withValue(GraftValueList list, MlirValue value);
GraftAttributeList withAttribute(GraftAttributeList list,
                                 MlirAttribute attribute);
GraftOperationList withOp(GraftOperationList list, MlirOperation op);
GraftIndexList withConstant(GraftIndexList list);
GraftIndexList withIndex(GraftIndexList list, MlirValue value);
GraftTile withSize(GraftTile tile, MlirValue size);
GraftEdges withEdge(GraftEdges edges);
GraftEffectList withEffect(GraftEffectList list);
GraftEffect withSymbol(GraftEffect effect);
GraftShapeComponents withShape(GraftShapeComponents components);
/// Those of a result of a constant size and then a dynamic one.
GraftShapes withSizes(GraftShapes shapes);
GraftVerdict withRejection(GraftVerdict verdict);
GraftLoop withBounds(GraftLoop loop);
GraftOpDefinition withSlice(GraftOpDefinition op);
GraftKindDefinition withShapeParameters(GraftKindDefinition kind);
/// Declares the traits `Op`, `Type`, `Attribute` and `Dialect`.
GraftDialect withTraits(GraftDialect definition);

/// Adds the dialect `shop`, as `u` if `isRenamed`.
GraftTableGen withShop(GraftTableGen tablegen, bool isRenamed);
GraftDialect withImport(GraftDialect definition);
GraftDialect withClosedHoles(GraftDialect definition);
MlirStringRef shopText(void);

/// Adds a dialect `declarer` with those traits.
GraftError registerDeclarer(MlirDialectRegistry registry);

MlirStringRef descriptionText(void);
/// The caller keeps it.
GraftDescription parseDescription(void);
GraftDescription *newDescriptionPlace(void);

GraftValueName parseValueName(GraftParser parser);

#endif // MISUSE_ARGUMENTS_H
