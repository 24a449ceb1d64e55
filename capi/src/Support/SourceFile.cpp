// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Support/SourceFile.h"
#include "mlir/Support/FileUtilities.h"

using namespace graft;

StringRef graft::withoutByteOrderMark(StringRef text) {
  text.consume_front("\xEF\xBB\xBF");
  return text;
}

Error graft::readSourceFile(StringRef path,
                            std::unique_ptr<llvm::MemoryBuffer> &buffer) {
  std::string cause;
  buffer = openInputFile(path, &cause);
  if (!buffer)
    return makeError(GraftErrorNotFound, "{0}", cause);
  if (StringRef text = withoutByteOrderMark(buffer->getBuffer());
      text.size() != buffer->getBufferSize())
    buffer = llvm::MemoryBuffer::getMemBufferCopy(
        text, buffer->getBufferIdentifier());
  return nullptr;
}
