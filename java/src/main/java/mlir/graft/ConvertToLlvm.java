// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft;

import static java.util.Objects.requireNonNull;
import static mlir.graft.internal.Native.*;

/**
 * {@code ConvertToLLVMPatternInterface}: a dialect that the stock pass {@code convert-to-llvm}
 * lowers along with all the others.
 */
public final class ConvertToLlvm {
  private ConvertToLlvm() {}

  /**
   * Gives the pass the patterns and type conversions of {@code conversion}. The dialect's ops are
   * illegal, unless the conversion gives one a legality by its full name.
   *
   * <p>The patterns may build ops of {@code llvm}, and of any of the dialect's dependencies that
   * the pass lowers. If {@code scf} is among those, it lowers that too. Each type must become
   * exactly one, which the pass converts further, or else the pass fails.
   *
   * @param conversion lowers the dialect's ops and types
   * @return a model for {@link Dialect.Builder#implement(DialectModel)}
   */
  public static DialectModel model(Conversion conversion) {
    requireNonNull(conversion);
    return DialectModel.of(
        dialect ->
            conversion.withNative(
                raw -> {
                  graftDialectAddConversionToLlvm(dialect, raw);
                  return 0;
                }));
  }
}
