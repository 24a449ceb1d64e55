// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft;

/** Checks an op. Rejecting it is an ordinary answer, unlike throwing. */
@FunctionalInterface
public interface Verifier {
  /**
   * Checks one op, which is accepted unless the verdict rejects it.
   *
   * @param op the op to check
   * @param verdict takes the rejection, if there is one
   */
  void verify(Operation op, Verdict verdict);
}
