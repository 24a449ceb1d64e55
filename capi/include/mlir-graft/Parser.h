// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// The parser that hand-written syntax is given.
///
/// Each `Parse` function returns whether it read something. What is required
/// and missing, or malformed, is a syntax error: the parser emits it, and from
/// then on reads nothing and ignores its slots. So a callback need not check
/// each step, and returns success after a syntax error too. Strings live until
/// the callback returns.

#ifndef MLIR_GRAFT_PARSER_H
#define MLIR_GRAFT_PARSER_H

#include "mlir-graft/Error.h"
#include "mlir-graft/Slot.h"

GRAFT_BEGIN_DECLS

GRAFT_DEFINE_HANDLE(GraftParser);

typedef int32_t GraftPresence;
enum {
  GraftRequired = 0,
  GraftOptional = 1,
};

GRAFT_API MlirContext graftParserGetContext(GraftParser parser);

/// Where the next token starts.
GRAFT_API MlirLocation graftParserGetLocation(GraftParser parser);

/// Whether there has been a syntax error, or a mistake that fails the callback.
GRAFT_API bool graftParserHasFailed(GraftParser parser);

/// Emits a syntax error. A null location is that of the next token.
GRAFT_API void graftParserReject(GraftParser parser, MlirLocation location,
                                 MlirStringRef message);

/// The slot of the op's part, or the kind's parameter, of this name. An unknown
/// name fails the callback.
GRAFT_API GraftSlot graftParserGetPart(GraftParser parser, MlirStringRef name);

/// The slot of an argument of a custom directive.
GRAFT_API GraftSlot graftParserGetArgument(GraftParser parser, intptr_t index);

/// A given keyword, or one of `-> : , = < > ( ) { } [ ] ? + - * / | ...`.
GRAFT_API bool graftParserParseToken(GraftParser parser, GraftPresence presence,
                                     MlirStringRef token);

/// Any keyword.
GRAFT_API bool graftParserParseKeyword(GraftParser parser,
                                       GraftPresence presence,
                                       MlirStringRef *keyword);
GRAFT_API bool graftParserParseString(GraftParser parser,
                                      GraftPresence presence,
                                      MlirStringRef *string);
/// `@name`, which is given without its `@`.
GRAFT_API bool graftParserParseSymbolName(GraftParser parser,
                                          GraftPresence presence,
                                          MlirStringRef *name);
GRAFT_API bool graftParserParseInteger(GraftParser parser,
                                       GraftPresence presence, int64_t *number);
/// An integer of any size, as an attribute whose signed type is wide enough.
GRAFT_API bool graftParserParseWideInteger(GraftParser parser,
                                           GraftPresence presence,
                                           MlirAttribute *number);
/// A number of an integer, index or float type, which the text leaves out. A
/// float is read with all the precision of that type.
GRAFT_API bool graftParserParseNumber(GraftParser parser,
                                      GraftPresence presence, MlirType type,
                                      MlirAttribute *number);
GRAFT_API bool graftParserParseFloat(GraftParser parser, double *number);
GRAFT_API bool graftParserParseType(GraftParser parser, GraftPresence presence,
                                    MlirType *type);

/// With a `type`, which may be null, the text leaves the attribute's type out.
GRAFT_API bool graftParserParseAttribute(GraftParser parser,
                                         GraftPresence presence, MlirType type,
                                         MlirAttribute *attribute);

/// Sizes as a tensor type has them, `4x?x`, as an `array<i64>`.
GRAFT_API bool graftParserParseDimensions(GraftParser parser,
                                          MlirAttribute *sizes);

// The rest are for ops. In a type or an attribute they fail the callback.

/// The number of results that are named before the op's `=`.
GRAFT_API intptr_t graftParserGetNumResults(GraftParser parser);

/// The name of one of those, without its `%`. The results of `%x:2` are both
/// called "x". An index out of range fails the callback.
GRAFT_API MlirStringRef graftParserGetResultName(GraftParser parser,
                                                 intptr_t index);

GRAFT_API bool graftParserParseValueName(GraftParser parser,
                                         GraftPresence presence,
                                         GraftValueName *name);

GRAFT_API bool graftParserParseSuccessor(GraftParser parser,
                                         GraftPresence presence,
                                         GraftSlot slot);

/// Adds an argument for the entry block of the next region that is parsed.
GRAFT_API void graftParserAddEntryArgument(GraftParser parser,
                                           GraftValueName name, MlirType type);

/// In an op that is IsolatedFromAbove, entry arguments may shadow outer names.
/// An implicit terminator is added if it is missing.
GRAFT_API bool graftParserParseRegion(GraftParser parser,
                                      GraftPresence presence, GraftSlot slot);

/// `attr-dict`, or `attr-dict-with-keyword`. Returns false only after an error.
GRAFT_API bool graftParserParseAttributeDictionary(GraftParser parser,
                                                   bool withKeyword);

GRAFT_END_DECLS

#endif // MLIR_GRAFT_PARSER_H
