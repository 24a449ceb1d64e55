func.func @predicate(%x: i12) {
  %a = bits.swap_bytes %x : i12
  return
}

// -----

func.func @predicate_of_a_result() {
  %a = bits.constant 1.0 : f32
  return
}

// -----

func.func @directive(%x: i8) {
  %a = bits.rotate %x up 1 : i8
  return
}

// -----

func.func @directive_with_a_sign(%x: i8) {
  %a = bits.rotate %x left -1 : i8
  return
}

// -----

func.func @verifier(%x: i8) {
  %a = bits.rotate %x right 8 : i8
  return
}

// -----

func.func @declared(%x: i8) {
  %a = "bits.swap_bytes"(%x) : (i8) -> i16
  return
}
