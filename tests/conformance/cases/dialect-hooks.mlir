// CASE: attribute-on-an-op
// TWINS: test.invalid_attr test.harmless
// MODE: rejects
func.func private @good() attributes {test.harmless}
// INVALID:
func.func private @bad() attributes {test.invalid_attr}

// -----
// CASE: attribute-on-an-argument
// TWINS: test.invalid_attr test.harmless
// MODE: rejects
func.func private @good(i32, i32 {test.harmless})
// INVALID:
func.func private @bad(i32, i32 {test.invalid_attr})

// -----
// CASE: attribute-on-a-result
// TWINS: test.invalid_attr test.harmless
// MODE: rejects
func.func private @good() -> (i32, i32 {test.harmless})
// INVALID:
func.func private @bad() -> (i32, i32 {test.invalid_attr})

// -----
// CASE: dialect-wide-pattern
// TWINS: test.dialect_canonicalizable
// PIPELINE: canonicalize
func.func @f() -> i32 {
  %0 = "test.dialect_canonicalizable"() : () -> i32
  return %0 : i32
}

// -----
// CASE: pattern-disabled-by-name
// TWINS: test.dialect_canonicalizable test.op_with_region_pattern test.region_yield
// PIPELINE: canonicalize{disable-patterns=TestRemoveOpWithInnerOps}
// The other pattern still applies.
func.func @f() -> i32 {
  %0 = "test.dialect_canonicalizable"() : () -> i32
  "test.op_with_region_pattern"() ({
    "test.region_yield"(%0) : (i32) -> ()
  }) : () -> ()
  return %0 : i32
}

// -----
// CASE: pattern-enabled-by-name
// TWINS: test.dialect_canonicalizable test.op_with_region_pattern test.region_yield
// PIPELINE: canonicalize{enable-patterns=TestRemoveOpWithInnerOps}
// No other pattern applies.
func.func @f() -> i32 {
  %0 = "test.dialect_canonicalizable"() : () -> i32
  "test.op_with_region_pattern"() ({
    "test.region_yield"(%0) : (i32) -> ()
  }) : () -> ()
  return %0 : i32
}

// -----
// CASE: dialect-wide-pattern-disabled
// PIPELINE: canonicalize{disable-patterns=to-constant}
// CHECK:      "twin.test.dialect_canonicalizable"
// CHECK-NEXT: return
func.func @f() -> i32 {
  %0 = "twin.test.dialect_canonicalizable"() : () -> i32
  "twin.test.op_with_region_pattern"() ({
    "twin.test.region_yield"(%0) : (i32) -> ()
  }) : () -> ()
  return %0 : i32
}
