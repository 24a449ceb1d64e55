// A rotation of a constant folds, and one by nothing disappears.
func.func @folds(%x: i16) -> (i16, i8, i64, i16) {
  %a = bits.constant 4660 : i16
  %b = bits.rotate %a left 4 : i16
  %c = bits.constant 1 : i8
  %d = bits.rotate %c right 1 : i8
  %e = bits.constant -2 : i64
  %f = bits.rotate %e left 63 : i64
  %g = bits.rotate %x left 0 : i16
  return %b, %d, %f, %g : i16, i8, i64, i16
}

// The ops are pure, so a repeated one merges and an unused one goes.
func.func @stays(%x: i32, %y: i24) -> (i32, i32, i24) {
  %a = bits.rotate %x right 7 : i32
  %b = "bits.rotate"(%x) <{amount = -7 : i32}> : (i32) -> i32
  %c = bits.swap_bytes %b : i32
  %unused = bits.swap_bytes %a : i32
  %d = bits.swap_bytes %y : i24
  return %a, %c, %d : i32, i32, i24
}
