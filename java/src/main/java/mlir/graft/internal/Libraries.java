// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft.internal;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;

/**
 * Loads the native libraries: MLIR from the system, and ours from the jar.
 *
 * <p>The JVM lets only one class loader load a file. So each has its own copy of the JNI library.
 * The others are loaded by the first to come, and stay until the process ends.
 */
final class Libraries {
  private static final String OURS_PROPERTY = "mlir.graft.library.path";
  private static final String MLIR_PROPERTY = "mlir.graft.mlir.path";
  private static final String TEMPORARY_PROPERTY = "mlir.graft.tmpdir";

  // Libraries are listed in the order of need: the dynamic linker then finds what a library depends
  // on
  // among those already loaded, wherever they came from.
  private static final List<String> OURS = List.of("libMLIR-C.so", "libmlir-graft.so.1");
  private static final String JNI = "libmlir-graft-jni.so";

  /** A literal is one object in the whole JVM, whichever loader's class has it. */
  private static final Object LOCK = "mlir-graft is loading its native libraries";

  /** The MLIR that the jar was built with: its version, its folder, and libLLVM and libMLIR. */
  private record Mlir(String major, String folder, List<String> files) {
    static Mlir read() throws IOException {
      try (InputStream file = openInJar("mlir.txt")) {
        List<String> lines = new String(file.readAllBytes(), UTF_8).lines().toList();
        return new Mlir(lines.get(0), lines.get(1), lines.subList(2, lines.size()));
      }
    }

    List<String> usualFolders() {
      return List.of(
          folder,
          "/usr/lib/llvm-" + major + "/lib",
          "/usr/lib64/llvm" + major + "/lib64",
          "/usr/local/lib",
          "/usr/lib64",
          "/usr/lib");
    }
  }

  private Libraries() {}

  static void load() {
    synchronized (LOCK) {
      try {
        loadMissing(Files.readString(Path.of("/proc/self/maps"), ISO_8859_1));
      } catch (IOException e) {
        throw new LinkageError(
            "cannot unpack mlir-graft's native libraries; name a folder that can be written in -D%s, or put them in a folder and name that in -D%s"
                .formatted(TEMPORARY_PROPERTY, OURS_PROPERTY),
            e);
      }
    }
  }

  /** {@code mapped} lists the files that the process has loaded. */
  private static void loadMissing(String mapped) throws IOException {
    Mlir needed = Mlir.read();
    Path mlir = find(needed);
    for (String name : needed.files()) {
      // A distribution may keep libLLVM elsewhere, where the dynamic linker finds it.
      if (Files.exists(mlir.resolve(name))) {
        loadOnce(mlir.resolve(name), mapped);
      }
    }
    String chosen = System.getProperty(OURS_PROPERTY);
    if (chosen == null) {
      for (String name : OURS) {
        if (!mapped.contains("/" + name)) {
          loadCopy(name, openInJar(name));
        }
      }
      loadCopy(JNI, openInJar(JNI));
      return;
    }
    for (String name : OURS) {
      loadOnce(Path.of(chosen, name), mapped);
    }
    if (!loadOnce(Path.of(chosen, JNI), mapped)) {
      loadCopy(JNI, Files.newInputStream(Path.of(chosen, JNI)));
    }
  }

  private static Path find(Mlir mlir) {
    String name = mlir.files().get(1);
    List<String> folders = new ArrayList<>();
    String chosen = System.getProperty(MLIR_PROPERTY);
    if (chosen != null) {
      folders.add(chosen);
    } else {
      folders.addAll(mlir.usualFolders());
      folders.addAll(Arrays.asList(System.getProperty("java.library.path", "").split(":", -1)));
    }
    for (String folder : folders) {
      if (!folder.isEmpty() && Files.exists(Path.of(folder, name))) {
        return Path.of(folder);
      }
    }
    throw new UnsatisfiedLinkError(
        "found no %s in %s; install MLIR %s (on Debian, libmlir-%s), or name its folder in -D%s"
            .formatted(name, folders, mlir.major(), mlir.major(), MLIR_PROPERTY));
  }

  /** False if the process has a library of that name. */
  private static boolean loadOnce(Path library, String mapped) throws IOException {
    Path file = Files.exists(library) ? library.toRealPath() : library.toAbsolutePath();
    if (mapped.contains("/" + file.getFileName())) {
      return false;
    }
    System.load(file.toString());
    return true;
  }

  private static InputStream openInJar(String name) throws IOException {
    String arch = System.getProperty("os.arch");
    String platform =
        System.getProperty("os.name").toLowerCase(Locale.ROOT)
            + "-"
            + (arch.equals("amd64") ? "x86_64" : arch);
    InputStream library = Libraries.class.getResourceAsStream(platform + "/" + name);
    if (library == null) {
      throw new IOException("the jar has no " + name + " for " + platform);
    }
    return library;
  }

  private static void loadCopy(String name, InputStream library) throws IOException {
    try (library) {
      Path temporary =
          Path.of(System.getProperty(TEMPORARY_PROPERTY, System.getProperty("java.io.tmpdir")));
      // Only its owner can write to it. A loaded library outlives its file.
      Path folder = Files.createTempDirectory(temporary, "mlir-graft").toAbsolutePath();
      Path copy = folder.resolve(name);
      try {
        Files.copy(library, copy);
        System.load(copy.toString());
      } catch (UnsatisfiedLinkError e) {
        throw (LinkageError) new UnsatisfiedLinkError(explain(copy, temporary, e)).initCause(e);
      } finally {
        Files.deleteIfExists(copy);
        Files.delete(folder);
      }
    }
  }

  private static String explain(Path copy, Path temporary, UnsatisfiedLinkError failure) {
    if (!copy.toFile().setExecutable(true) || !Files.isExecutable(copy)) {
      return "cannot run mlir-graft's native libraries from %s, which is mounted noexec; name a folder that is not in -D%s"
          .formatted(temporary, TEMPORARY_PROPERTY);
    }
    return failure.getMessage()
        + "; if another class loader has an older mlir-graft, the newest must be loaded first";
  }
}
