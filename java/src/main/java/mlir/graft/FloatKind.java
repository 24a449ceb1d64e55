// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft;

/** One of the builtin float types, in no context: see {@link Type#floating}. */
public enum FloatKind {
  /** {@code f4E2M1FN}: 4 bits, with no infinity or NaN. */
  F4E2M1FN("f4E2M1FN"),
  /** {@code f6E2M3FN}: 6 bits, 2 of them the exponent, with no infinity or NaN. */
  F6E2M3FN("f6E2M3FN"),
  /** {@code f6E3M2FN}: 6 bits, 3 of them the exponent, with no infinity or NaN. */
  F6E3M2FN("f6E3M2FN"),
  /** {@code f8E3M4}: 8 bits, 3 of them the exponent. */
  F8E3M4("f8E3M4"),
  /** {@code f8E4M3}: 8 bits, 4 of them the exponent. */
  F8E4M3("f8E4M3"),
  /** {@code f8E4M3FN}: 8 bits, 4 of them the exponent, with no infinity. */
  F8E4M3FN("f8E4M3FN"),
  /** {@code f8E4M3FNUZ}: 8 bits, 4 of them the exponent, with no infinity or -0. */
  F8E4M3FNUZ("f8E4M3FNUZ"),
  /** {@code f8E4M3B11FNUZ}: 8 bits, with the bias 11, and no infinity or -0. */
  F8E4M3B11FNUZ("f8E4M3B11FNUZ"),
  /** {@code f8E5M2}: 8 bits, 5 of them the exponent. */
  F8E5M2("f8E5M2"),
  /** {@code f8E5M2FNUZ}: 8 bits, 5 of them the exponent, with no infinity or -0. */
  F8E5M2FNUZ("f8E5M2FNUZ"),
  /** {@code f8E8M0FNU}: 8 bits of exponent, with no sign, zero or infinity. */
  F8E8M0FNU("f8E8M0FNU"),
  /** {@code bf16}: 16 bits, with the exponent of {@code f32}. */
  BF16("bf16"),
  /** {@code f16}: IEEE 754's half precision. */
  F16("f16"),
  /** {@code tf32}: the exponent of {@code f32}, and the precision of {@code f16}. */
  TF32("tf32"),
  /** {@code f32}: Java's {@code float}. */
  F32("f32"),
  /** {@code f64}: Java's {@code double}. */
  F64("f64"),
  /** {@code f80}: the x87's extended precision. */
  F80("f80"),
  /** {@code f128}: IEEE 754's quadruple precision. */
  F128("f128");

  final String keyword;

  FloatKind(String keyword) {
    this.keyword = keyword;
  }
}
