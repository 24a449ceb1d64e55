// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// Creating ops by name, with every mistake reported and none fatal.
///
/// A builder is an `MlirRewriterBase`: the one that a callback is given, or one
/// from `graftRewriterCreate` or `mlirIRRewriterCreate`. It builds only within
/// its reach; see Rewriter.h.

#ifndef MLIR_GRAFT_BUILDER_H
#define MLIR_GRAFT_BUILDER_H

#include "mlir-c/Rewrite.h"
#include "mlir-graft/Error.h"
#include "mlir-graft/Lists.h"
#include "mlir-graft/Operation.h"

GRAFT_BEGIN_DECLS

/// An op that is about to be created. Its setters return nothing; the first
/// mistake is reported by `graftOpStateBuild`.
GRAFT_DEFINE_HANDLE(GraftOpState);

GRAFT_API GraftOpState graftOpStateCreate(MlirStringRef opName,
                                          MlirLocation location);

/// Only for a state that will not be built.
GRAFT_API void graftOpStateDestroy(GraftOpState state);

/// The op's signature, as `graftOperationGetPartSignature` gives it. It is
/// empty if the op is unknown.
GRAFT_API MlirStringRef graftOpStateGetPartSignature(GraftOpState state);

/// Makes it a mistake if the op declares no such part. This checks the name of
/// one that is given no values.
GRAFT_API void graftOpStateRequirePart(GraftOpState state, GraftPartKind kind,
                                       MlirStringRef name);

/// Appends an operand, for any op.
GRAFT_API void graftOpStateAddOperand(GraftOpState state, MlirValue value);

/// Appends to the operand declared as `name`, for a stock op or one of ours.
/// Named operands come in any order, and their segment sizes are
/// filled in. They do not mix with unnamed ones.
GRAFT_API void graftOpStateAddNamedOperand(GraftOpState state,
                                           MlirStringRef name, MlirValue value);

/// As `graftOpStateAddNamedOperand`, for the operand that is declared at
/// `index`. It mixes with named operands.
GRAFT_API void graftOpStateAddDeclaredOperand(GraftOpState state,
                                              intptr_t index, MlirValue value);

/// Appends a group to the variadic of variadics `name`. It mixes with named
/// operands, and the sizes of the groups are filled in.
GRAFT_API void graftOpStateAddOperandGroup(GraftOpState state,
                                           MlirStringRef name,
                                           GraftValueList values);

/// These three append a result, as those above do an operand. If none is given,
/// the op's result types are inferred where it can infer them.
GRAFT_API void graftOpStateAddResult(GraftOpState state, MlirType type);
GRAFT_API void graftOpStateAddNamedResult(GraftOpState state,
                                          MlirStringRef name, MlirType type);
GRAFT_API void graftOpStateAddDeclaredResult(GraftOpState state, intptr_t index,
                                             MlirType type);

/// Says that the results given are all there are, even if they are none.
GRAFT_API void graftOpStateSkipInference(GraftOpState state);

/// Sets an inherent or discardable attribute. One that a C++ op cannot hold
/// under this name makes the build a `GraftErrorInvalidIR`.
GRAFT_API void graftOpStateSetAttribute(GraftOpState state, MlirStringRef name,
                                        MlirAttribute attribute);

/// Sets the attribute that is declared at `index`, for a stock op or one of
/// ours.
GRAFT_API void graftOpStateSetDeclaredAttribute(GraftOpState state,
                                                intptr_t index,
                                                MlirAttribute attribute);

/// Appends empty regions. A stock op or one of ours gets its fixed
/// regions without this.
GRAFT_API void graftOpStateAddRegions(GraftOpState state, intptr_t count);

GRAFT_API void graftOpStateAddSuccessor(GraftOpState state, MlirBlock block);

/// Consumes the state, creates the op and inserts it. If `builder` is null or
/// has no insertion point, the caller owns the op. `op` may be null. Its
/// dialect must be loaded, or the context must allow unregistered dialects.
///
/// Passes crash on malformed ops. So the builder of a callback verifies each op
/// that is no terminator and has no regions; one that fails is a diagnostic and
/// a `GraftErrorInvalidIR`, and is not inserted.
GRAFT_API GraftError graftOpStateBuild(GraftOpState state,
                                       MlirRewriterBase builder,
                                       MlirOperation *op);

/// Builds a copy of `op`, which was made without this library and is in no
/// block. It and the ops in it may use only what it defines, and the values
/// `standIns`, in whose place the copy uses those of `values`. Nothing else
/// that it refers to is read. In a callback, the copy is checked when the
/// callback's other changes are.
GRAFT_API GraftError graftBuildCopy(MlirRewriterBase builder, MlirOperation op,
                                    GraftValueList standIns,
                                    GraftValueList values, MlirOperation *copy);

/// Parses a type or an attribute. A syntax error is a `GraftErrorInvalidIR`
/// that says why, and no diagnostic. In a callback, the dialects that the text
/// names must be loaded.
GRAFT_API GraftError graftTypeParse(MlirContext context, MlirStringRef text,
                                    MlirType *type);
GRAFT_API GraftError graftAttributeParse(MlirContext context,
                                         MlirStringRef text,
                                         MlirAttribute *attribute);

/// Parses and verifies text or bytecode, after any byte order mark. Its
/// locations are in a file called `name`. An error in it is a diagnostic and a
/// `GraftErrorInvalidIR`. A failure that the context has kept for this thread
/// is taken and returned. Nesting.h says how deep it may be. The caller owns
/// `*result`.
GRAFT_API GraftError graftModuleParse(MlirContext context, MlirStringRef module,
                                      MlirStringRef name, MlirModule *result);

/// Builds an `arith.constant`. The `arith` dialect must be loaded.
GRAFT_API GraftError graftBuildConstant(MlirRewriterBase builder,
                                        MlirLocation location,
                                        MlirAttribute value, MlirValue *result);

/// Builds the index constant `dimension` and then a `tensor.dim` or
/// `memref.dim` of `shaped`, without folding. Their dialects must be loaded.
GRAFT_API GraftError graftBuildDim(MlirRewriterBase builder,
                                   MlirLocation location, MlirValue shaped,
                                   intptr_t dimension, MlirValue *result);

GRAFT_END_DECLS

#endif // MLIR_GRAFT_BUILDER_H
