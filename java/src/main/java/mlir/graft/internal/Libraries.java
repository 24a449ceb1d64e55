// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft.internal;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;

/** Loads the native libraries: MLIR from the system, and ours from the jar. */
final class Libraries {
  private static final String OURS_PROPERTY = "mlir.graft.library.path";
  private static final String MLIR_PROPERTY = "mlir.graft.mlir.path";

  // Each list is in the order of need: the dynamic linker then finds what a library depends on
  // among those already loaded, wherever they came from.
  private static final List<String> MLIR = List.of("libLLVM.so.22.1", "libMLIR.so.22.1");
  private static final List<String> OURS =
      List.of("libMLIR-C.so", "libmlir-graft.so.1", "libmlir-graft-jni.so");

  private static final List<String> MLIR_FOLDERS =
      List.of(
          "/usr/lib/llvm-22/lib",
          "/usr/lib64/llvm22/lib64",
          "/usr/local/lib",
          "/usr/lib64",
          "/usr/lib");

  private Libraries() {}

  static void load() {
    loadFrom(findMlir(), MLIR);
    String folder = System.getProperty(OURS_PROPERTY);
    if (folder != null) {
      loadFrom(Path.of(folder), OURS);
      return;
    }
    try {
      loadFromJar();
    } catch (IOException e) {
      throw new LinkageError(
          "cannot unpack mlir-graft's native libraries; put them in a folder and name it in -D"
              + OURS_PROPERTY,
          e);
    }
  }

  private static Path findMlir() {
    List<String> folders = new ArrayList<>();
    String chosen = System.getProperty(MLIR_PROPERTY);
    if (chosen != null) {
      folders.add(chosen);
    } else {
      folders.addAll(MLIR_FOLDERS);
      folders.addAll(Arrays.asList(System.getProperty("java.library.path", "").split(":", -1)));
    }
    for (String folder : folders) {
      if (!folder.isEmpty() && Files.exists(Path.of(folder, MLIR.get(1)))) {
        return Path.of(folder);
      }
    }
    throw new UnsatisfiedLinkError(
        "found no %s in %s; install MLIR 22 (on Debian, libmlir-22), or name its folder in -D%s"
            .formatted(MLIR.get(1), folders, MLIR_PROPERTY));
  }

  private static void loadFromJar() throws IOException {
    String arch = System.getProperty("os.arch");
    String platform =
        System.getProperty("os.name").toLowerCase(Locale.ROOT)
            + "-"
            + (arch.equals("amd64") ? "x86_64" : arch);
    // Only its owner can write to it. A loaded library outlives its file.
    Path folder = Files.createTempDirectory("mlir-graft");
    try {
      for (String name : OURS) {
        try (InputStream library = Libraries.class.getResourceAsStream(platform + "/" + name)) {
          if (library == null) {
            throw new IOException("the jar has no " + name + " for " + platform);
          }
          Files.copy(library, folder.resolve(name));
        }
      }
      loadFrom(folder, OURS);
    } finally {
      for (String name : OURS) {
        Files.deleteIfExists(folder.resolve(name));
      }
      Files.delete(folder);
    }
  }

  private static void loadFrom(Path folder, List<String> names) {
    for (String name : names) {
      Path library = folder.resolve(name).toAbsolutePath();
      // A distribution may keep libLLVM elsewhere, where the dynamic linker finds it.
      if (!name.equals(MLIR.get(0)) || Files.exists(library)) {
        System.load(library.toString());
      }
    }
  }
}
