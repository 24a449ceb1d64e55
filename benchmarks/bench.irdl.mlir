// The benchmark dialect as far as MLIR's own IRDL loader can take it.
irdl.dialect @bench {
  irdl.operation @constant {
    %i64 = irdl.is i64
    %integer = irdl.base "#builtin.integer"
    irdl.attributes {"value" = %integer}
    irdl.results(result: %i64)
  }
  irdl.operation @add {
    %i64 = irdl.is i64
    irdl.operands(lhs: %i64, rhs: %i64)
    irdl.results(result: %i64)
  }
  irdl.operation @div {
    %i64 = irdl.is i64
    irdl.operands(lhs: %i64, rhs: %i64)
    irdl.results(result: %i64)
  }
  irdl.operation @scale {
    %tensor = irdl.base "!builtin.tensor"
    %integer = irdl.base "#builtin.integer"
    irdl.operands(input: %tensor)
    irdl.attributes {"factor" = %integer}
    irdl.results(result: %tensor)
  }
  irdl.operation @call {
    %i64 = irdl.is i64
    %symbol = irdl.base "#builtin.symbol_ref"
    irdl.operands(inputs: variadic %i64)
    irdl.attributes {"callee" = %symbol}
    irdl.results(values: variadic %i64)
  }
}
