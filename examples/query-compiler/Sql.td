// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

include "mlir/IR/AttrTypeBase.td"
include "mlir/IR/EnumAttr.td"
include "mlir/IR/OpBase.td"
include "mlir/Interfaces/InferTypeOpInterface.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

def Sql : Dialect {
  let name = "sql";
  let cppNamespace = "::sql";
  let dependentDialects = ["::mlir::arith::ArithDialect"];
  let useDefaultTypePrinterParser = 1;
}

def Decimal : TypeDef<Sql, "Decimal"> {
  let summary = "a 128-bit integer, divided by ten to the power of the scale";
  let mnemonic = "decimal";
  let parameters = (ins "int":$scale);
  let assemblyFormat = "`<` $scale `>`";
}

class Holder<string name> : TypeDef<Sql, name> {
  let mnemonic = !tolower(name);
  let parameters = (ins "::mlir::Type":$element);
  let assemblyFormat = "`<` $element `>`";
}
def Nullable : Holder<"Nullable"> { let summary = "a value or NULL"; }
def Column : Holder<"Column"> { let summary = "a value for each row"; }

def Plain : AnyTypeOf<[I1, I64, Decimal]>;
def Truth : ConfinedType<Nullable,
    [CPred<"::llvm::cast<::sql::NullableType>($_self).getElement().isInteger(1)">],
    "true, false or NULL">;

class Holds<string type, string holder, string element> : TypesMatchWith<
    holder # " holds " # element, holder, element,
    "::llvm::cast<::sql::" # type # "Type>($_self).getElement()">;

def Operator : I32EnumAttr<"Operator", "an operator on numbers", [
    I32EnumAttrCase<"Add", 0, "add">, I32EnumAttrCase<"Subtract", 1, "subtract">,
    I32EnumAttrCase<"Multiply", 2, "multiply">, I32EnumAttrCase<"Least", 3, "least">,
    I32EnumAttrCase<"Greatest", 4, "greatest">]>;
def Relation : I32EnumAttr<"Relation", "a relation between numbers", [
    I32EnumAttrCase<"Equal", 0, "equal">, I32EnumAttrCase<"Less", 1, "less">]>;

def LoadOp : Op<Sql, "load", [Holds<"Column", "column", "result">]> {
  let summary = "Reads a row of a column";
  let arguments = (ins Arg<Column, "", [MemRead]>:$column, Index:$row);
  let results = (outs AnyType:$result);
  let assemblyFormat = "$column `[` $row `]` attr-dict `:` qualified(type($column))";
}

def StoreOp : Op<Sql, "store", [Holds<"Column", "column", "value">]> {
  let summary = "Writes a row of a column";
  let arguments = (ins AnyType:$value, Arg<Column, "", [MemWrite]>:$column, Index:$row);
  let assemblyFormat = "$value `,` $column `[` $row `]` attr-dict `:` qualified(type($column))";
}

class PureOp<string name, string text, dag inputs, Type output, list<Trait> traits = []>
    : Op<Sql, name, !listconcat([Pure], traits)> {
  let summary = text;
  let arguments = inputs;
  let results = (outs output:$result);
  let assemblyFormat = "operands attr-dict `:` functional-type(operands, results)";
}

def ConstantOp : PureOp<"constant", "A value, without its decimal point",
    (ins I64Attr:$digits), Plain> {
  let assemblyFormat = "$digits attr-dict `:` type($result)";
}
def NullOp : PureOp<"null", "NULL", (ins), Nullable> {
  let assemblyFormat = "attr-dict `:` qualified(type($result))";
}
def WrapOp : PureOp<"wrap", "A nullable that is not NULL",
    (ins Plain:$input), Nullable, [Holds<"Nullable", "result", "input">]>;
def UnwrapOp : PureOp<"unwrap", "The value of a nullable, which is arbitrary for NULL",
    (ins Nullable:$input), Plain, [Holds<"Nullable", "input", "result">]>;

// The null checks.
def IsNullOp : PureOp<"is_null", "Whether the input is NULL", (ins Nullable:$input), I1>;
def CoalesceOp : PureOp<"coalesce", "The input, or the fallback if that is NULL",
    (ins Nullable:$input, Nullable:$fallback), Nullable,
    [AllTypesMatch<["input", "fallback", "result"]>]>;

// These give NULL if an operand is NULL.
def RescaleOp : PureOp<"rescale", "A number as a decimal of the same or a larger scale",
    (ins Nullable:$input), Nullable> {
  let hasVerifier = 1;
}
def ArithmeticOp : PureOp<"arithmetic", "Arithmetic that wraps around",
    (ins Operator:$operator, Nullable:$lhs, Nullable:$rhs), Nullable> {
  let assemblyFormat = "$operator operands attr-dict `:` functional-type(operands, results)";
  let hasVerifier = 1;
}
def CompareOp : PureOp<"compare", "Compares numbers of one type",
    (ins Relation:$relation, Nullable:$lhs, Nullable:$rhs), Truth,
    [AllTypesMatch<["lhs", "rhs"]>]> {
  let assemblyFormat = "$relation operands attr-dict `:` functional-type(operands, results)";
}
def NotOp : PureOp<"not", "Negation", (ins Truth:$input), Truth,
    [AllTypesMatch<["input", "result"]>]>;

def AndOp : PureOp<"and", "False if an operand is, else NULL if one is, else true",
    (ins Truth:$lhs, Truth:$rhs), Truth, [AllTypesMatch<["lhs", "rhs", "result"]>]>;
