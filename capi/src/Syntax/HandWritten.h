// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GRAFT_SYNTAX_HANDWRITTEN_H
#define GRAFT_SYNTAX_HANDWRITTEN_H

#include "Registration/DefinedKind.h"
#include "Syntax/Slot.h"

/// Running the callbacks of a `GraftSyntaxModel`.
namespace graft {

/// For an op, or for one of its directives if there are `arguments`.
ParseResult parseByHand(const GraftSyntaxModel &model, ParsedOp &op,
                        ArrayRef<Field> arguments = {});
/// `elided` are the attributes that `attr-dict` leaves out from the start.
void printByHand(const GraftSyntaxModel &model, const DefinedOp &defined,
                 Operation *op, OpAsmPrinter &printer,
                 ArrayRef<Field> arguments = {},
                 ArrayRef<StringRef> elided = {});

/// For a kind, or for one of its directives if there are `arguments`.
ParseResult parseByHand(const GraftSyntaxModel &model, const DefinedKind &kind,
                        AsmParser &parser, MutableArrayRef<Attribute> values,
                        ArrayRef<Field> arguments = {});
void printByHand(const GraftSyntaxModel &model, const DefinedKind &kind,
                 AsmPrinter &printer, ArrayRef<Attribute> values,
                 ArrayRef<Field> arguments = {});

/// Takes over a model, and checks that it has both callbacks.
Error adoptSyntax(const GraftSyntaxModel *given,
                  Model<GraftSyntaxModel> &model);

/// Adds a directive, whose model `adoptSyntax` has taken or refused.
Error addDirective(Directives &directives, StringRef name,
                   const Model<GraftSyntaxModel> &model, Error refusal);

/// What `attr-dict` has: all but `elided` and the attributes at their defaults.
SmallVector<NamedAttribute> listAttributes(const DefinedOp &defined,
                                           Operation *op,
                                           ArrayRef<StringRef> elided);
void printDictionary(OpAsmPrinter &printer, ArrayRef<NamedAttribute> entries,
                     bool withKeyword);

} // namespace graft

#endif // GRAFT_SYNTAX_HANDWRITTEN_H
