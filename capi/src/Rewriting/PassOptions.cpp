// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Rewriting/PassOptions.h"
#include "llvm/ADT/StringExtras.h"

#include <cmath>

using namespace graft;

Error OptionDefinition::read(StringRef text, Value &value) const {
  auto refuse = [&](const Twine &wanted) {
    return invalidArgument("option '{0}' takes {1}, not '{2}'", name,
                           wanted.str(), text);
  };
  if (std::holds_alternative<Bool>(type)) {
    bool isSet = text.empty() || text == "true" || text == "1";
    value = isSet;
    return isSet || text == "false" || text == "0" ? nullptr
                                                   : refuse("true or false");
  }
  if (const auto *bounds = std::get_if<Int>(&type)) {
    int64_t number = 0;
    if (text.getAsInteger(10, number) || number < bounds->minimum ||
        number > bounds->maximum)
      return refuse(bounds->minimum == INT64_MIN && bounds->maximum == INT64_MAX
                        ? "an integer"
                        : llvm::formatv("an integer from {0} to {1}",
                                        bounds->minimum, bounds->maximum)
                              .str());
    value = number;
    return nullptr;
  }
  if (std::holds_alternative<Float>(type)) {
    double number = 0;
    if (text.empty() || text.getAsDouble(number) || !std::isfinite(number))
      return refuse("a finite number");
    value = number;
    return nullptr;
  }
  if (const auto *choices = std::get_if<Choices>(&type)) {
    auto found = llvm::find(*choices, text);
    value = int64_t{found - choices->begin()};
    return found == choices->end()
               ? refuse("one of " + llvm::join(*choices, ", "))
               : nullptr;
  }
  value = text;
  return nullptr;
}
