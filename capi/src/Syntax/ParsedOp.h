// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GRAFT_SYNTAX_PARSEDOP_H
#define GRAFT_SYNTAX_PARSEDOP_H

#include "Registration/TypeSolver.h"

namespace graft {

using ValueName = OpAsmParser::UnresolvedOperand;

/// What has been parsed for one part of an op, or for all of one kind.
struct ParsedPart {
  /// For a variadic of variadics.
  DenseI32ArrayAttr getGroupSizes(MLIRContext *context) const;

  SmallVector<ValueName, 1> names;
  /// Where each group starts among `names`.
  SmallVector<unsigned, 0> groupStarts;
  SmallVector<Type, 2> types;
  SmallVector<std::unique_ptr<Region>, 0> regions;
  SmallVector<Block *, 0> successors;
};

/// An op whose syntax is being parsed, by a format or by hand.
class ParsedOp {
public:
  ParsedOp(const DefinedOp &defined, OpAsmParser &parser,
           OperationState &state);

  /// Without an index, it is what `operands`, `results`, `regions` or
  /// `successors` stands for.
  ParsedPart &get(GraftPartKind kind, std::optional<unsigned> index) {
    if (index)
      return parts[offsets[kind] + *index];
    if (!wholes)
      wholes = std::make_unique<std::array<ParsedPart, 4>>();
    return (*wholes)[kind];
  }

  /// Parses a region into `part`, and completes it as the op's traits ask.
  OptionalParseResult
  parseRegion(ParsedPart &part, bool isOptional,
              ArrayRef<OpAsmParser::Argument> arguments = {});
  ParseResult parseProperties();

  /// What the syntax has given, as opposed to what is to be inferred.
  struct Given {
    /// The `operands` directive, and the types of all operands or all results.
    bool allOperands = false;
    std::array<bool, 2> allTypes = {};
    /// The result types are left to InferTypeOpInterface.
    bool infersResults = false;
  };

  /// Infers the types that are missing, and fills in `state`.
  ParseResult finish(const Given &given, const TypePlan &plan);
  /// Finishes an op of hand-written syntax, going by what is there.
  ParseResult finish();

  const DefinedOp &defined;
  OpAsmParser &parser;
  OperationState &state;
  /// One for each declared attribute.
  SmallVector<Attribute, 4> attributes;

private:
  InFlightDiagnostic emit() { return parser.emitError(parser.getNameLoc()); }
  ParseResult takeInherentAttributes();
  ParseResult distribute(GraftPartKind kind, const Given &given);
  ParseResult inferTypes(const TypePlan &plan);
  ParseResult inferResults();
  void fillGroupSizes();

  /// In the order of `GraftPartKind`, so values are indexed as `TypedParts`.
  SmallVector<ParsedPart, 4> parts;
  std::array<unsigned, 4> offsets;
  std::unique_ptr<std::array<ParsedPart, 4>> wholes;
};

/// Prints a region, without an implicit terminator that parsing brings back.
void printRegion(OpAsmPrinter &printer, const OpDefinition &op, Region &region,
                 bool withArguments = true);

} // namespace graft

#endif // GRAFT_SYNTAX_PARSEDOP_H
