// The build runs the tool once on this, to learn which classes it loads.
func.func private @same(%x: i32) -> i32 {
  return %x : i32
}
func.func @main(%x: i32) -> (i32, i32) {
  %q = "twin.arith.divsi"(%x, %x) : (i32, i32) -> i32
  %r:2 = "twin.call"(%x, %q) <{callee = @same}> : (i32, i32) -> (i32, i32)
  return %r#0, %r#1 : i32, i32
}
