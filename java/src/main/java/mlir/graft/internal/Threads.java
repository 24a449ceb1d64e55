// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft.internal;

import java.util.Arrays;

/** This module's own threads, and what others are doing in it. */
final class Threads {
  /** "mlir.graft.", unless the jar has been shaded. */
  private static final String PREFIX = Threads.class.getPackageName().replace("internal", "");

  private Threads() {}

  /** One that keeps neither the JVM nor its maker's class loader and thread-locals. */
  static Thread daemon(String name, long stackBytes, Runnable task) {
    Thread thread = new Thread(null, task, name, stackBytes, false);
    thread.setDaemon(true);
    thread.setContextClassLoader(null);
    return thread;
  }

  /** Whether another thread is in a method of this module at this moment. */
  static boolean isInLibrary(Thread thread) {
    return Arrays.stream(thread.getStackTrace()).anyMatch(frame -> isOurs(frame.getClassName()));
  }

  /** How many callbacks from MLIR this thread is in. */
  static long countCallbacks() {
    String upcalls = Upcalls.class.getName();
    return StackWalker.getInstance()
        .walk(frames -> frames.filter(frame -> frame.getClassName().equals(upcalls)).count());
  }

  private static boolean isOurs(String className) {
    try {
      // A lambda's class has no name to find it by, and its body has a frame of its own.
      return className.startsWith(PREFIX)
          && Class.forName(className, false, Threads.class.getClassLoader())
              .getProtectionDomain()
              .equals(Threads.class.getProtectionDomain());
    } catch (ClassNotFoundException e) {
      return false;
    }
  }
}
