// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft.random;

/** One call of the public API, with its arguments chosen. */
record Step(String kind, String details, Runnable call) {
  @Override
  public String toString() {
    return kind + " " + details;
  }
}
