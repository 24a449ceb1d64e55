// Constants, ranges and dead values, with the status first and last.
// PRINTS: -142 -142 7 4 0 8 7
func.func private @pair(%x: i32, %unused: i32) -> (i32, i32) {
  %c500 = arith.constant 500 : i32
  return %x, %c500 : i32, i32
}
func.func private @clamp(%x: i32) -> i32 {
  %c15 = arith.constant 15 : i32
  %0 = arith.andi %x, %c15 : i32
  return %0 : i32
}
func.func private @clampAgain(%x: i32) -> i32 {
  %c15 = arith.constant 15 : i32
  %0 = arith.andi %x, %c15 : i32
  return %0 : i32
}
func.func @main() {
  %token = arith.constant -2000 : i32
  %c7 = arith.constant 7 : i32
  %a:3 = "twin.call"(%token, %c7, %c7) <{callee = @pair}> : (i32, i32, i32) -> (i32, i32, i32)
  %b:2 = "twin.call"(%token, %a#2, %c7) <{callee = @clamp, extra = 1 : i32, status_last}> : (i32, i32, i32) -> (i32, i32)
  %c:2 = "twin.call"(%b#1, %a#0) <{callee = @clampAgain}> : (i32, i32) -> (i32, i32)
  %plain = call @clamp(%c7) : (i32) -> i32
  %first = arith.divsi %a#0, %c7 : i32
  %last = arith.divsi %b#1, %c7 : i32
  vector.print %first : i32
  vector.print %last : i32
  vector.print %a#1 : i32
  vector.print %b#0 : i32
  vector.print %c#0 : i32
  vector.print %c#1 : i32
  vector.print %plain : i32
  return
}
