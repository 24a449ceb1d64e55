// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft;

/**
 * The size and the alignments of a type, under some {@link DataLayout}.
 *
 * @param sizeInBits the size of one value, which need not be whole bytes
 * @param alignment what the ABI requires, in bytes: a power of two
 * @param preferredAlignment in bytes: a power of two, and no less than {@code alignment}
 */
public record TypeLayout(long sizeInBits, long alignment, long preferredAlignment) {
  /**
   * Makes a layout. Its alignments are checked when a model answers with it.
   *
   * @param sizeInBits the size of one value, which need not be whole bytes
   * @param alignment what the ABI requires, in bytes: a power of two
   * @param preferredAlignment in bytes: a power of two, and no less than {@code alignment}
   * @throws IllegalArgumentException if the size is negative
   */
  public TypeLayout {
    // C would read -1 as "no layout", which is an empty Optional here.
    if (sizeInBits < 0) {
      throw new IllegalArgumentException("no type has " + sizeInBits + " bits");
    }
  }

  /**
   * Makes a layout that prefers the alignment that it requires.
   *
   * @param sizeInBits the size of one value, which need not be whole bytes
   * @param alignment what the ABI requires, in bytes: a power of two
   * @throws IllegalArgumentException if the size is negative
   */
  public TypeLayout(long sizeInBits, long alignment) {
    this(sizeInBits, alignment, alignment);
  }
}
