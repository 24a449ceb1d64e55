// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package twin;

import java.util.stream.Stream;
import mlir.graft.Definition;
import mlir.graft.Opt;

/** An opt tool with the {@link Twin} dialect and its passes. */
public final class TwinOpt {
  private TwinOpt() {}

  public static void main(String[] arguments) {
    Definition[] definitions =
        Stream.concat(
                Stream.of(Twin.definitions()),
                Stream.of(Answers.pass(), ConstantPropagation.pass()))
            .toArray(Definition[]::new);
    System.exit(Opt.run("twin-opt-java", arguments, definitions));
  }
}
