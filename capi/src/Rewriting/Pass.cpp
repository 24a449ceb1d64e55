// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Rewriting/Pass.h"
#include "Rewriting/PassNames.h"
#include "Support/Names.h"

#include <charconv>

using namespace graft;

namespace {
/// What a `GraftPass` points to.
struct PassDraft : Draft {
  PassDefinition definition;
};
} // namespace

GRAFT_DEFINE_WRAPPERS(GraftPass, PassDraft)

/// A name that a pipeline and a command line both read as one word.
static Error checkFlag(StringRef noun, StringRef name) {
  std::string plain = name.str();
  llvm::replace(plain, '-', '_');
  if (name.starts_with("-") || checkDottedName(noun, plain))
    return invalidDefinition("'{0}' is no valid {1} name; start with a letter, "
                             "and go on with letters, digits and '-'",
                             name.take_front(maxNameLength), noun);
  return nullptr;
}

static void declare(GraftPass pass,
                    function_ref<Error(PassDefinition &)> declaration) {
  if (PassDraft *draft = unwrap(pass)) {
    Error error = declaration(draft->definition);
    draft->change(draft->definition.describe(), std::move(error));
  }
}

GraftPass graftPassCreate(MlirStringRef argument, MlirStringRef description,
                          const GraftPassModel *model) {
  GraftPass pass = wrap(new PassDraft());
  declare(pass, [&](PassDefinition &self) {
    self.argument = toStringRef(argument);
    self.description = toStringRef(description);
    Error error = adoptModel(model, self.model);
    if (!error && !self.model->run)
      error = invalidDefinition("it needs the callback 'run'");
    if (!error)
      error = checkFlag("pass", self.argument);
    if (error)
      self.model.reset();
    return error;
  });
  return pass;
}

void graftPassDestroy(GraftPass pass) { delete unwrap(pass); }

void graftPassSetAnchor(GraftPass pass, MlirStringRef opName) {
  declare(pass, [&](PassDefinition &self) {
    self.anchor = toStringRef(opName);
    return checkFullName("op", self.anchor);
  });
}

void graftPassAddDependency(GraftPass pass, MlirStringRef dialect) {
  declare(pass, [&](PassDefinition &self) {
    return checkIdentifier(
        "dialect", self.dependencies.emplace_back(toStringRef(dialect)));
  });
}

static void addOption(GraftPass pass, MlirStringRef name,
                      MlirStringRef description, StringRef defaultValue,
                      decltype(OptionDefinition::type) type,
                      Error refusal = nullptr) {
  declare(pass, [&](PassDefinition &self) {
    if (llvm::any_of(self.options, [&](const OptionDefinition &option) {
          return option.name == toStringRef(name);
        }))
      return makeError(GraftErrorAlreadyExists,
                       "it declares option '{0}' twice", toStringRef(name));
    self.options.push_back({toStringRef(name).str(),
                            toStringRef(description).str(), defaultValue.str(),
                            std::move(type)});
    OptionDefinition::Value value;
    Error error = checkFlag("option", toStringRef(name));
    if (!error)
      error = std::move(refusal);
    if (error)
      return error;
    error = self.options.back().read(defaultValue, value);
    return error ? invalidDefinition("{0} as its default", error->message)
                 : nullptr;
  });
}

void graftPassAddOption(GraftPass pass, MlirStringRef name,
                        MlirStringRef description, MlirStringRef defaultValue) {
  addOption(pass, name, description, toStringRef(defaultValue),
            OptionDefinition::Text());
}

void graftPassAddBoolOption(GraftPass pass, MlirStringRef name,
                            MlirStringRef description, bool defaultValue) {
  addOption(pass, name, description, defaultValue ? "true" : "false",
            OptionDefinition::Bool());
}

void graftPassAddIntOption(GraftPass pass, MlirStringRef name,
                           MlirStringRef description, int64_t defaultValue,
                           int64_t minimum, int64_t maximum) {
  addOption(pass, name, description, std::to_string(defaultValue),
            OptionDefinition::Int{minimum, maximum});
}

void graftPassAddFloatOption(GraftPass pass, MlirStringRef name,
                             MlirStringRef description, double defaultValue) {
  std::array<char, 32> text;
  char *end = std::to_chars(text.begin(), text.end(), defaultValue).ptr;
  addOption(pass, name, description, StringRef(text.data(), end - text.data()),
            OptionDefinition::Float());
}

static Error readChoices(intptr_t count, const MlirStringRef *given,
                         intptr_t defaultIndex,
                         OptionDefinition::Choices &choices) {
  if (!given || count > maxListLength || defaultIndex < 0 ||
      defaultIndex >= count)
    return invalidDefinition("an option needs choices, of which one is its "
                             "default");
  for (StringRef choice :
       llvm::map_range(ArrayRef(given, count), toStringRef)) {
    if (choice.empty() || llvm::is_contained(choices, choice) ||
        choice.size() > maxNameLength || !llvm::all_of(choice, [](char each) {
          return llvm::isAlnum(each) || StringRef("-_.+").contains(each);
        }))
      return invalidDefinition("the choice '{0}' is no plain word, or is given "
                               "twice",
                               choice);
    choices.push_back(choice.str());
  }
  return nullptr;
}

void graftPassAddChoiceOption(GraftPass pass, MlirStringRef name,
                              MlirStringRef description, intptr_t count,
                              const MlirStringRef *choices,
                              intptr_t defaultIndex) {
  OptionDefinition::Choices words;
  Error refusal = readChoices(count, choices, defaultIndex, words);
  std::string defaultValue = refusal ? "" : words[defaultIndex];
  addOption(pass, name, description, defaultValue, words, std::move(refusal));
}

Error graft::seal(GraftPass pass, SealedPass &sealed) {
  return unwrap(pass)->seal(sealed, [&](PassDefinition &copy) -> Error {
    copy = unwrap(pass)->definition;
    return nullptr;
  });
}

Error graft::seal(GraftPass pass, Registration &registration) {
  SealedPass sealed;
  Error error = seal(pass, sealed);
  registration = [sealed](DialectRegistry &) {
    return registerGlobally(sealed);
  };
  return error;
}

GraftError graftPassLoad(GraftPass pass, MlirContext context) {
  GRAFT_REQUIRE(pass.ptr);
  GRAFT_REQUIRE(context.ptr);
  SealedPass sealed;
  Error error = seal(pass, sealed);
  return release(error ? std::move(error) : loadPass(sealed, unwrap(context)));
}

GraftError graftPassRegister(GraftPass pass) {
  GRAFT_REQUIRE(pass.ptr);
  Registration registration;
  DialectRegistry unused;
  Error error = seal(pass, registration);
  return release(error ? std::move(error) : registration(unused));
}
