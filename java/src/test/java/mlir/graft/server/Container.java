// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft.server;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.ref.WeakReference;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.IntUnaryOperator;
import mlir.graft.Waiting;

/**
 * Deploys {@link App}, or the class in the property {@code app}, each time with a class loader and
 * a copy of the library of its own. After each round it prints the requests cancelled, the threads
 * and the KiB resident. A round ends when its loaders have been collected and their JNI libraries
 * unloaded.
 */
final class Container {
  private record Deployment(int cancelled, WeakReference<ClassLoader> loader) {}

  private Container() {}

  /** The arguments are the rounds, the deployments side by side, and the requests of each. */
  public static void main(String[] arguments) throws Exception {
    int sideBySide = Integer.parseInt(arguments[1]);
    int requests = Integer.parseInt(arguments[2]);
    ExecutorService threads = Executors.newFixedThreadPool(sideBySide);
    try {
      for (int round = Integer.parseInt(arguments[0]); round > 0; round--) {
        int cancelled = 0;
        for (Future<Deployment> ended :
            threads.invokeAll(
                Collections.<Callable<Deployment>>nCopies(sideBySide, () -> deploy(requests)))) {
          Deployment deployment = ended.get();
          cancelled += deployment.cancelled();
          Waiting.collectUntil(() -> deployment.loader().get() == null);
        }
        Waiting.collectUntil(() -> !isJniLoaded());
        System.out.println(
            cancelled + " " + Waiting.status("Threads") + " " + Waiting.status("VmRSS"));
      }
    } finally {
      threads.shutdown();
    }
  }

  private static Deployment deploy(int requests) throws Exception {
    List<URL> path = new ArrayList<>();
    for (String entry : System.getProperty("java.class.path").split(File.pathSeparator, -1)) {
      path.add(Path.of(entry).toUri().toURL());
    }
    try (URLClassLoader loader =
        new URLClassLoader(path.toArray(URL[]::new), ClassLoader.getPlatformClassLoader())) {
      IntUnaryOperator app =
          (IntUnaryOperator)
              loader
                  .loadClass(System.getProperty("app", "mlir.graft.server.App"))
                  .getConstructor()
                  .newInstance();
      return new Deployment(app.applyAsInt(requests), new WeakReference<>(loader));
    }
  }

  private static boolean isJniLoaded() {
    try {
      return Files.readString(Path.of("/proc/self/maps")).contains("libmlir-graft-jni.so");
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
