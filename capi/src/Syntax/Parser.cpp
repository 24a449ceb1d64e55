// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Support/Names.h"
#include "Syntax/HandWritten.h"
#include "Syntax/Numbers.h"
#include "Syntax/Token.h"

#include <forward_list>

using namespace graft;

namespace {
/// What a `GraftParser` points to.
struct Parser : SyntaxCall {
  explicit Parser(AsmParser &parser)
      : SyntaxCall{parser.getContext()}, parser(parser) {}

  GraftSlot keep(Slot slot) {
    slot.call = this;
    return wrap(&slots.emplace_front(slot));
  }

  MlirStringRef keep(std::string string) {
    return wrap(StringRef(strings.emplace_front(std::move(string))));
  }

  AsmParser &parser;
  /// One of these two is set.
  ParsedOp *op = nullptr;
  const DefinedKind *kind = nullptr;
  ArrayRef<Field> arguments;
  MutableArrayRef<Attribute> parameters;

  SmallVector<OpAsmParser::Argument, 0> entryArguments;
  std::forward_list<Slot> slots;
  std::forward_list<ValueName> names;
  std::forward_list<std::string> strings;
};
} // namespace

GRAFT_DEFINE_WRAPPERS(GraftParser, Parser)

Error graft::adoptSyntax(const GraftSyntaxModel *given,
                         Model<GraftSyntaxModel> &model) {
  if (Error error = adoptModel(given, model))
    return error;
  return model->parse && model->print
             ? nullptr
             : invalidDefinition(
                   "a syntax needs the callbacks 'parse' and 'print'");
}

Error graft::addDirective(Directives &directives, StringRef name,
                          const Model<GraftSyntaxModel> &model, Error refusal) {
  if (!refusal)
    refusal = checkIdentifier("directive", name);
  if (!refusal && !directives.try_emplace(name, model).second)
    return makeError(GraftErrorAlreadyExists,
                     "it defines directive '{0}' twice", name);
  return refusal;
}

ParseResult graft::parseByHand(const GraftSyntaxModel &model, ParsedOp &op,
                               ArrayRef<Field> arguments) {
  Parser parser(op.parser);
  parser.op = &op;
  parser.arguments = arguments;
  return parser.conclude({op.state.location, op.defined.definition.name},
                         "parse", model.parse(model.userData, wrap(&parser)));
}

ParseResult graft::parseByHand(const GraftSyntaxModel &model,
                               const DefinedKind &kind, AsmParser &asmParser,
                               MutableArrayRef<Attribute> values,
                               ArrayRef<Field> arguments) {
  Parser parser(asmParser);
  parser.kind = &kind;
  parser.parameters = values;
  parser.arguments = arguments;
  GraftError outcome = model.parse(model.userData, wrap(&parser));
  if (!outcome.ptr && !parser.mistake.error)
    return failure(parser.isRejected);
  return parser.conclude(
      kind.getSite(asmParser.getEncodedSourceLoc(asmParser.getNameLoc())),
      "parse", outcome);
}

/// The parser, unless it has stopped. `isValid` is about the caller's
/// arguments.
static Parser *getLive(GraftParser handle, bool isValid = true) {
  Parser *self = unwrap(handle);
  if (self && !isValid && !self->hasFailed())
    self->mistake.record(
        wrongAnswer("it gave the parser a null or unknown argument"));
  return self && !self->hasFailed() ? self : nullptr;
}

static Parser *getLiveForOp(GraftParser handle, bool isValid = true) {
  Parser *self = getLive(handle, isValid);
  if (self && !self->op)
    self->mistake.record(wrongAnswer("it parsed what only an op can have"));
  return self && self->op ? self : nullptr;
}

static bool isKnown(GraftPresence presence) {
  return presence == GraftRequired || presence == GraftOptional;
}

/// Turns the outcome of an optional parse into the answer of a `Parse`
/// function.
static bool settle(Parser *self, GraftPresence presence, const Twine &expected,
                   OptionalParseResult result) {
  if (!result.has_value() && presence == GraftRequired)
    result = self->parser.emitError(self->parser.getCurrentLocation(),
                                    "expected " + expected);
  self->isRejected = result.has_value() && failed(*result);
  return result.has_value() && !self->isRejected;
}

static OptionalParseResult found(bool isPresent) {
  return isPresent ? OptionalParseResult(success()) : std::nullopt;
}

MlirContext graftParserGetContext(GraftParser parser) {
  return wrap(parser.ptr ? unwrap(parser)->context : nullptr);
}

MlirLocation graftParserGetLocation(GraftParser parser) {
  if (!parser.ptr)
    return {nullptr};
  AsmParser &self = unwrap(parser)->parser;
  return wrap(self.getEncodedSourceLoc(self.getCurrentLocation()));
}

bool graftParserHasFailed(GraftParser parser) { return !getLive(parser); }

void graftParserReject(GraftParser parser, MlirLocation location,
                       MlirStringRef message) {
  Parser *self = getLive(parser, !location.ptr ||
                                     wrap(unwrap(location).getContext()).ptr ==
                                         graftParserGetContext(parser).ptr);
  if (!self)
    return;
  self->isRejected = true;
  if (location.ptr && self->op)
    emitError(unwrap(location))
        << "custom op '" << self->op->defined.definition.name << "' "
        << toStringRef(message).str();
  else if (location.ptr)
    emitError(unwrap(location), toStringRef(message).str());
  else
    self->parser.emitError(self->parser.getCurrentLocation(),
                           toStringRef(message).str());
}

GraftSlot graftParserGetPart(GraftParser parser, MlirStringRef name) {
  Parser *self = unwrap(parser);
  if (!self)
    return {nullptr};
  if (auto field = self->op ? Field::find(self->op->defined.definition,
                                          toStringRef(name))
                            : std::nullopt)
    return self->keep(Slot::toFill(*self->op, *field));
  if (auto index = self->kind
                       ? self->kind->definition.findParameter(toStringRef(name))
                       : std::nullopt)
    return self->keep(Slot::toFill(
        *self->kind, self->parameters,
        {Field::Holds::Attribute, GraftPartOperand, index,
         /*isReference=*/self->kind->definition.isRecursive && index == 0U}));
  self->mistake.record(
      Field::explainMissing(self->op ? &self->op->defined.definition : nullptr,
                            self->kind, toStringRef(name)));
  return {nullptr};
}

GraftSlot graftParserGetArgument(GraftParser parser, intptr_t index) {
  Parser *self = unwrap(parser);
  if (self && isIndexInto(index, self->arguments.size()))
    return self->keep(self->op ? Slot::toFill(*self->op, self->arguments[index])
                               : Slot::toFill(*self->kind, self->parameters,
                                              self->arguments[index]));
  if (self)
    self->mistake.record(wrongAnswer("it has no argument #{0}", index));
  return {nullptr};
}

bool graftParserParseToken(GraftParser parser, GraftPresence presence,
                           MlirStringRef token) {
  std::optional<Token> known = Token::get(toStringRef(token));
  Parser *self = getLive(parser, known && isKnown(presence));
  return self && known &&
         settle(self, presence, "'" + known->getSpelling() + "'",
                found(known->parseOptional(self->parser)));
}

bool graftParserParseKeyword(GraftParser parser, GraftPresence presence,
                             MlirStringRef *keyword) {
  Parser *self = getLive(parser, keyword && isKnown(presence));
  StringRef text = "";
  bool isRead =
      self &&
      settle(self, presence, "valid keyword",
             found(succeeded(self->parser.parseOptionalKeyword(&text))));
  if (keyword)
    *keyword = wrap(text);
  return isRead;
}

bool graftParserParseString(GraftParser parser, GraftPresence presence,
                            MlirStringRef *string) {
  Parser *self = getLive(parser, string && isKnown(presence));
  std::string text;
  bool isRead =
      self && settle(self, presence, "string",
                     found(succeeded(self->parser.parseOptionalString(&text))));
  if (string)
    *string = isRead ? self->keep(std::move(text)) : GRAFT_STR("");
  return isRead;
}

bool graftParserParseSymbolName(GraftParser parser, GraftPresence presence,
                                MlirStringRef *name) {
  Parser *self = getLive(parser, name && isKnown(presence));
  StringAttr symbol;
  bool isRead =
      self &&
      settle(self, presence, "valid '@'-identifier for symbol name",
             found(succeeded(self->parser.parseOptionalSymbolName(symbol))));
  if (name)
    *name = wrap(isRead ? symbol.getValue() : "");
  return isRead;
}

bool graftParserParseInteger(GraftParser parser, GraftPresence presence,
                             int64_t *number) {
  Parser *self = getLive(parser, number && isKnown(presence));
  if (number)
    *number = 0;
  return self && number &&
         settle(self, presence, "integer value",
                self->parser.parseOptionalInteger(*number));
}

bool graftParserParseWideInteger(GraftParser parser, GraftPresence presence,
                                 MlirAttribute *number) {
  Parser *self = getLive(parser, number && isKnown(presence));
  if (number)
    *number = {nullptr};
  APInt bits;
  if (!self || !number ||
      !settle(self, presence, "integer value",
              self->parser.parseOptionalInteger(bits)))
    return false;
  // `true` comes as one bit, which is not to be a sign.
  if (bits.getBitWidth() == 1)
    bits = bits.zext(2);
  unsigned width = bits.getSignificantBits();
  if (width > IntegerType::kMaxWidth)
    return settle(self, presence, "a smaller integer",
                  self->parser.emitError(self->parser.getCurrentLocation(),
                                         "integer value too large"));
  *number = wrap(IntegerAttr::get(
      IntegerType::get(self->context, width, IntegerType::Signed),
      bits.trunc(width)));
  return true;
}

bool graftParserParseNumber(GraftParser parser, GraftPresence presence,
                            MlirType type, MlirAttribute *number) {
  Parser *self =
      getLive(parser, number && isKnown(presence) &&
                          !checkAnswer(unwrap(type),
                                       unwrap(graftParserGetContext(parser))) &&
                          unwrap(type).isIntOrIndexOrFloat());
  if (number)
    *number = {nullptr};
  if (!self || !number)
    return false;
  TokenSet start = {lex::Number | lex::Minus | lex::Hash};
  if (unwrap(type).isSignlessInteger(1))
    start.keywords = {"true", "false"};
  SMLoc place = self->parser.getCurrentLocation();
  Attribute parsed;
  OptionalParseResult result = std::nullopt;
  if (start.contains(Lexeme::next(self->parser)))
    result = parseNumber(self->parser, unwrap(type), parsed);
  if (parsed && !(isa<IntegerAttr, FloatAttr>(parsed) &&
                  cast<TypedAttr>(parsed).getType() == unwrap(type)))
    result = self->parser.emitError(place, "expected a number of type ")
             << unwrap(type);
  bool isRead = settle(self, presence, "number", result);
  *number = wrap(isRead ? parsed : Attribute());
  return isRead;
}

bool graftParserParseFloat(GraftParser parser, double *number) {
  Parser *self = getLive(parser, number);
  if (number)
    *number = 0;
  return self && number &&
         settle(self, GraftRequired, "", self->parser.parseFloat(*number));
}

bool graftParserParseType(GraftParser parser, GraftPresence presence,
                          MlirType *type) {
  Parser *self = getLive(parser, type && isKnown(presence));
  Type parsed;
  bool isRead = self && settle(self, presence, "",
                               presence == GraftRequired
                                   ? self->parser.parseType(parsed)
                                   : self->parser.parseOptionalType(parsed));
  if (type)
    *type = wrap(parsed);
  return isRead;
}

bool graftParserParseAttribute(GraftParser parser, GraftPresence presence,
                               MlirType type, MlirAttribute *attribute) {
  Parser *self = getLive(
      parser, attribute && isKnown(presence) &&
                  (!type.ptr || unwrap(type).getContext() ==
                                    unwrap(graftParserGetContext(parser))));
  Attribute parsed;
  bool isRead =
      self &&
      settle(self, presence, "",
             presence == GraftRequired
                 ? self->parser.parseAttribute(parsed, unwrap(type))
                 : self->parser.parseOptionalAttribute(parsed, unwrap(type)));
  if (attribute)
    *attribute = wrap(parsed);
  return isRead;
}

bool graftParserParseDimensions(GraftParser parser, MlirAttribute *sizes) {
  Parser *self = getLive(parser, sizes);
  SmallVector<int64_t> parsed;
  bool isRead = self && settle(self, GraftRequired, "",
                               self->parser.parseDimensionList(parsed));
  if (sizes)
    *sizes = wrap(isRead ? DenseI64ArrayAttr::get(self->context, parsed)
                         : Attribute());
  return isRead;
}

intptr_t graftParserGetNumResults(GraftParser parser) {
  Parser *self = getLiveForOp(parser);
  return self ? static_cast<intptr_t>(self->op->parser.getNumResults()) : 0;
}

MlirStringRef graftParserGetResultName(GraftParser parser, intptr_t index) {
  Parser *self = getLiveForOp(
      parser, isIndexInto(index, graftParserGetNumResults(parser)));
  return self ? wrap(self->op->parser.getResultName(index).first)
              : GRAFT_STR("");
}

bool graftParserParseValueName(GraftParser parser, GraftPresence presence,
                               GraftValueName *name) {
  Parser *self = getLiveForOp(parser, name && isKnown(presence));
  ValueName parsed;
  bool isRead = self && settle(self, presence, "SSA operand",
                               self->op->parser.parseOptionalOperand(parsed));
  if (name)
    *name = wrap(isRead ? &self->names.emplace_front(parsed) : nullptr);
  return isRead;
}

bool graftParserParseSuccessor(GraftParser parser, GraftPresence presence,
                               GraftSlot slot) {
  Parser *self = getLiveForOp(parser, slot.ptr && isKnown(presence));
  Slot *target = self ? getWritable(slot, std::mem_fn(&Slot::parsedSuccessors),
                                    "a successor")
                      : nullptr;
  Block *block = nullptr;
  if (!target || !settle(self, presence, "block name",
                         self->op->parser.parseOptionalSuccessor(block)))
    return false;
  target->parsedSuccessors->push_back(block);
  return true;
}

void graftParserAddEntryArgument(GraftParser parser, GraftValueName name,
                                 MlirType type) {
  Parser *self = getLiveForOp(
      parser, name.ptr && !checkAnswer(unwrap(type),
                                       unwrap(graftParserGetContext(parser))));
  if (self && unwrap(name)->number != 0)
    settle(
        self, GraftRequired, "",
        self->parser.emitError(unwrap(name)->location,
                               "result number not allowed in argument list"));
  else if (self)
    self->entryArguments.push_back({*unwrap(name), unwrap(type)});
}

bool graftParserParseRegion(GraftParser parser, GraftPresence presence,
                            GraftSlot slot) {
  Parser *self = getLiveForOp(parser, slot.ptr && isKnown(presence));
  Slot *target =
      self ? getWritable(slot, std::mem_fn(&Slot::regionPart), "a region")
           : nullptr;
  return target && settle(self, presence, "",
                          self->op->parseRegion(
                              *target->regionPart, presence == GraftOptional,
                              std::exchange(self->entryArguments, {})));
}

bool graftParserParseAttributeDictionary(GraftParser parser, bool withKeyword) {
  Parser *self = getLiveForOp(parser);
  if (!self)
    return false;
  NamedAttrList &attributes = self->op->state.attributes;
  return settle(self, GraftRequired, "",
                withKeyword
                    ? self->parser.parseOptionalAttrDictWithKeyword(attributes)
                    : self->parser.parseOptionalAttrDict(attributes));
}
