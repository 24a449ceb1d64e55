// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft;

/** Checks an op. Rejecting it is an ordinary answer, unlike throwing. */
@FunctionalInterface
public interface Verifier {
  void verify(Operation op, Verdict verdict);
}
