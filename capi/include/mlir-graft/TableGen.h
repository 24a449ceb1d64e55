// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// Importing dialects from TableGen, with no C++ compiler.
///
/// An imported dialect is an ordinary definition, to which anything can be
/// added. Whatever is C++ in its files is a **hole**. Each has a name, can be
/// filled before the dialect is registered, and is cautious while it is open.
/// The dialect's description lists them; docs/tablegen.md says what each one
/// costs.

#ifndef MLIR_GRAFT_TABLEGEN_H
#define MLIR_GRAFT_TABLEGEN_H

#include "mlir-graft/Syntax.h"
#include "mlir-graft/TypeRules.h"
#include "mlir-graft/UserInterface.h"

GRAFT_BEGIN_DECLS

/// The records of any number of files. Those of one dialect merge. It keeps its
/// first mistake, which each function that can fail then returns.
GRAFT_DEFINE_HANDLE(GraftTableGen);

GRAFT_API GraftTableGen graftTableGenCreate(void);
GRAFT_API void graftTableGenDestroy(GraftTableGen tablegen);

/// A folder in which the files that are added later find what they include. A
/// file's own folder and MLIR's are always searched.
GRAFT_API void graftTableGenAddInclude(GraftTableGen tablegen,
                                       MlirStringRef folder);

/// Has the dialect `name`, with its types and attributes, imported as
/// `newName`. A stock dialect is imported only under another name.
GRAFT_API void graftTableGenRename(GraftTableGen tablegen, MlirStringRef name,
                                   MlirStringRef newName);

/// Runs `llvm-tblgen --dump-json` on a file, or reads one that ends in `.json`
/// as that program's output. The program is that of the MLIR that the library
/// was built for, or else what the environment's `MLIR_GRAFT_TBLGEN` names. A
/// failure adds nothing.
GRAFT_API GraftError graftTableGenAddFile(GraftTableGen tablegen,
                                          MlirStringRef path);

/// Adds what `llvm-tblgen --dump-json` has written.
GRAFT_API GraftError graftTableGenAddJson(GraftTableGen tablegen,
                                          MlirStringRef json);

/// The dialects that have ops, types or attributes in the files, but for stock
/// ones that have not been renamed. Fails if a file has none, or if a rename
/// fits no dialect.
GRAFT_API GraftError graftTableGenCountDialects(GraftTableGen tablegen,
                                                intptr_t *count);

/// In the order of the alphabet, after renaming. It lives until `tablegen`
/// changes. Empty if `index` is out of range, and wherever counting fails.
GRAFT_API MlirStringRef graftTableGenGetDialectName(GraftTableGen tablegen,
                                                    intptr_t index);

/// Adds all that the files say of the dialect that has this one's name. That
/// must be empty so far. It may come to depend on the files' other dialects.
GRAFT_API GraftError graftDialectImportTableGen(GraftDialect dialect,
                                                GraftTableGen tablegen);

/// Imports and registers each dialect, with its holes open.
GRAFT_API GraftError graftTableGenRegister(GraftTableGen tablegen,
                                           MlirDialectRegistry registry);

// Filling holes. White space in a hole's name does not count. A name that the
// dialect lacks is a mistake in it that lists the nearest ones, and so is that
// of another sort of hole.

/// The op of a hole such as "calc.div:folder", ":verifier", ":syntax",
/// ":canonicalizer" or ":InferTypeOpInterface". Giving it that, in the usual
/// way, fills the hole. Null after a mistake.
GRAFT_API GraftOpDefinition graftDialectFillOp(GraftDialect dialect,
                                               MlirStringRef hole);

/// The kind of a hole such as "!calc.money:verifier" or "#calc.rate:syntax".
GRAFT_API GraftKindDefinition graftDialectFillKind(GraftDialect dialect,
                                                   MlirStringRef hole);

/// The interface or trait of a hole such as "calc.Costed:verifier".
GRAFT_API GraftInterfaceDefinition
graftDialectFillInterface(GraftDialect dialect, MlirStringRef hole);

/// A C++ predicate, wherever the dialect uses it: "predicate:" and the name of
/// its record or else its code, as in "predicate:isSmall($_self)".
GRAFT_API void
graftDialectFillTypePredicate(GraftDialect dialect, MlirStringRef hole,
                              const GraftTypePredicateModel *model);
GRAFT_API void
graftDialectFillAttributePredicate(GraftDialect dialect, MlirStringRef hole,
                                   const GraftAttributePredicateModel *model);

/// `custom<Name>` in all the formats of ops and kinds: "directive:Name".
GRAFT_API void graftDialectFillDirective(GraftDialect dialect,
                                         MlirStringRef hole,
                                         const GraftSyntaxModel *model);

/// A `TypesMatchWith`, by its source and its target:
/// "calc.cmp:rule:lhs:result".
GRAFT_API void graftDialectFillTypeRule(GraftDialect dialect,
                                        MlirStringRef hole,
                                        const GraftTypeRuleModel *model);

/// The default of an attribute or a parameter, as in "calc.div:default:scale",
/// by its text.
GRAFT_API void graftDialectFillDefault(GraftDialect dialect, MlirStringRef hole,
                                       MlirStringRef defaultText);

/// Says that a hole of any sort needs nothing more, so that it counts as
/// filled. Closing "calc:types" or "calc:attributes" makes an unknown mnemonic
/// an error.
GRAFT_API void graftDialectCloseHole(GraftDialect dialect, MlirStringRef hole);

/// Makes each hole that is still open a mistake, once the dialect is verified.
GRAFT_API void graftDialectRefuseOpenHoles(GraftDialect dialect);

GRAFT_END_DECLS

#endif // MLIR_GRAFT_TABLEGEN_H
