// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "TableGen/Program.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FileUtilities.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/Program.h"

#include <csignal>
#include <sys/resource.h>
#include <sys/wait.h>
#include <thread>

using namespace graft;
namespace sys = llvm::sys;

constexpr std::chrono::seconds maxTime(20);
constexpr rlim_t maxMemory = rlim_t{2} << 30;

Error tablegen::checkPath(StringRef path, bool isFolder) {
  if (!path.contains('\0') &&
      (isFolder ? sys::fs::is_directory(path) : sys::fs::is_regular_file(path)))
    return nullptr;
  return makeError(GraftErrorNotFound, "there is no {0} '{1}'",
                   isFolder ? "folder" : "file", path);
}

/// So that it cannot pass for an option.
static std::string toAbsolute(StringRef path) {
  SmallString<128> absolute(path);
  return sys::fs::make_absolute(absolute) ? ("./" + path).str()
                                          : std::string(absolute);
}

/// Gives the exit code, which is negative after a signal, or nothing after too
/// long. LLVM's own time limit is an alarm, which is the host's to set.
static std::optional<int> await(const sys::ProcessInfo &child) {
  for (auto [resource, most] :
       {std::pair(RLIMIT_AS, maxMemory),
        std::pair(RLIMIT_FSIZE, rlim_t{tablegen::maxJsonSize}),
        std::pair(RLIMIT_CORE, rlim_t{0})}) {
    rlimit limit = {most, most};
    prlimit(child.Pid, resource, &limit, nullptr);
  }
  auto deadline = std::chrono::steady_clock::now() + maxTime;
  while (std::chrono::steady_clock::now() < deadline) {
    // `Wait` would take over SIGALRM to look without waiting.
    siginfo_t ended = {};
    if (waitid(P_PID, child.Pid, &ended, WEXITED | WNOHANG | WNOWAIT) != 0 ||
        ended.si_pid != 0)
      return sys::Wait(child, std::nullopt).ReturnCode;
    std::this_thread::sleep_for(std::chrono::milliseconds(1));
  }
  kill(child.Pid, SIGKILL);
  sys::Wait(child, std::nullopt);
  return std::nullopt;
}

/// Its first error, with the file and the line.
static std::string findCause(StringRef log, int code) {
  for (StringRef line : llvm::split(log, '\n'))
    if (line.contains("error: "))
      return line.str();
  return code < 0 ? "it crashed, as it does on endless recursion, and beyond 2 "
                    "GB of "
                    "memory or 256 MB of output"
                  : llvm::formatv("it exited with {0}", code).str();
}

Error tablegen::dumpJson(StringRef path, ArrayRef<std::string> includes,
                         std::unique_ptr<llvm::MemoryBuffer> &json) {
  std::string program = sys::Process::GetEnv("MLIR_GRAFT_TBLGEN")
                            .value_or(GRAFT_LLVM_BIN "/llvm-tblgen");
  if (!sys::fs::can_execute(program))
    return makeError(
        GraftErrorNotFound,
        "cannot run '{0}'; install llvm-tblgen, name it in "
        "MLIR_GRAFT_TBLGEN, or give the JSON that it has written elsewhere",
        program);
  std::array<SmallString<128>, 2> outputs;
  std::array<llvm::FileRemover, 2> removers;
  for (auto [output, remover] : llvm::zip(outputs, removers)) {
    if (std::error_code code =
            sys::fs::createTemporaryFile("graft-td", "", output))
      return invalidArgument("cannot make a temporary file: {0}",
                             code.message());
    remover.setFile(output);
  }

  std::string file = toAbsolute(path);
  std::vector<std::string> arguments = {
      program, "--dump-json", "--disable-symbolication", file,
      ("-I" + sys::path::parent_path(file)).str()};
  for (const std::string &folder : includes)
    arguments.push_back("-I" + toAbsolute(folder));
  arguments.emplace_back("-I" GRAFT_LLVM_INCLUDE);
  std::string cause;
  sys::ProcessInfo child = sys::ExecuteNoWait(
      program, SmallVector<StringRef>(arguments.begin(), arguments.end()),
      std::nullopt, {StringRef(), outputs[0].str(), outputs[1].str()},
      /*MemoryLimit=*/0, &cause);
  if (child.Pid == sys::ProcessInfo::InvalidPid)
    return makeError(GraftErrorNotFound, "cannot run '{0}': {1}", program,
                     cause);

  std::optional<int> code = await(child);
  if (!code)
    return invalidDefinition("llvm-tblgen has not ended after {0} seconds",
                             maxTime.count());
  auto written = llvm::MemoryBuffer::getFile(outputs[*code == 0 ? 0 : 1]);
  if (!written)
    return invalidArgument("cannot read what llvm-tblgen wrote: {0}",
                           written.getError().message());
  if (*code != 0)
    return invalidDefinition("llvm-tblgen has failed: {0}",
                             findCause((*written)->getBuffer(), *code));
  json = std::move(*written);
  return nullptr;
}
