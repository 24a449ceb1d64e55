// The callee writes a global between a store and a load.
// PRINTS: 9
ml_program.global private mutable @seen(1 : i32) : i32
func.func private @set(%x: i32) -> i32 {
  ml_program.global_store @seen = %x : i32
  return %x : i32
}
func.func @main() {
  %four = arith.constant 4 : i32
  %nine = arith.constant 9 : i32
  ml_program.global_store @seen = %four : i32
  %r:2 = "twin.call"(%four, %nine) <{callee = @set}> : (i32, i32) -> (i32, i32)
  %seen = ml_program.global_load @seen : i32
  vector.print %seen : i32
  return
}
