// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GRAFT_SYNTAX_ELEMENT_H
#define GRAFT_SYNTAX_ELEMENT_H

#include "Definition/KindDefinition.h"
#include "Syntax/Lookahead.h"
#include "Syntax/Slot.h"
#include "Syntax/Token.h"

/// What the declarative formats of ops and of kinds share.
namespace graft {

/// One element of a declarative format.
struct Element {
  enum class Kind : uint8_t {
    Literal,
    /// `` ` ` ``, ``` `` ``` and `` `\n` ``.
    Space,
    NoSpace,
    Newline,
    /// A variable, `type(...)`, or a directive such as `operands`.
    Field,
    FunctionalType,
    AttrDict,
    PropDict,
    Custom,
    /// An optional group.
    Group,
    /// Each child is a `Group` whose first child is the clause's keyword.
    OIList,
    /// `params` and `struct`, in a kind. Each child is a parameter, or in a
    /// `Struct` a directive for one.
    Params,
    Struct,
  };

  bool is(Kind other) const { return kind == other; }
  bool isWhitespace() const {
    return is(Kind::Space) || is(Kind::NoSpace) || is(Kind::Newline);
  }
  bool isAttribute() const {
    return is(Kind::Field) && fields.front().holds == Field::Holds::Attribute;
  }

  Kind kind;
  /// Where it starts in the format's text.
  const char *position;

  std::optional<Token> token;
  /// One for a `Field`, two for a `FunctionalType`, and a directive's
  /// arguments. For a group, those of which one must be there for it to be
  /// printed.
  SmallVector<Field, 1> fields;
  const GraftSyntaxModel *directive = nullptr;
  std::vector<Element> children;
  std::vector<Element> otherwise;

  bool isAnchor = false;
  /// For a group whose anchor is among `otherwise`.
  bool isInverted = false;
  bool isQualified = false;
  bool hasKeyword = false;
  /// For a unit attribute that only says whether its group is there.
  bool isSilent = false;
  /// For `Params` that leave out only trailing defaults, as the default syntax
  /// does.
  bool isPositional = false;
  /// For a field that is read only if the next token can start it.
  bool isOptional = false;
  /// Where such a field is absent: whether the op's text may end, and whether
  /// it may go on with a `<`.
  bool mayEnd = false;
  bool mayMeetAngle = false;
  /// ODS settles spacing once, without regard to which groups are printed.
  bool hasSpaceBefore = false;
};

/// These read a format's text into elements, which borrow it.
Error readFormat(StringRef text, const OpDefinition &op,
                 const Directives &directives, std::vector<Element> &elements);
Error readFormat(StringRef text, const KindDefinition &kind,
                 std::vector<Element> &elements);

/// A mistake at `position` in `text`.
Error formatError(StringRef text, const char *position, const Twine &cause);

/// Finds the one anchor of a group, and notes which branch it is in.
Error findAnchor(StringRef text, Element &group, Element *&anchor);

/// The first branch of a group, from the element that decides it on.
template <typename Group>
auto getDeciding(Group &group) {
  return llvm::make_range(
      llvm::find_if_not(group.children, std::mem_fn(&Element::isWhitespace)),
      group.children.end());
}

/// ODS's rules for the spaces between elements, which it is given in order.
class Spacing {
public:
  explicit Spacing(bool isForKind) : isForKind(isForKind) {}

  /// Sets `hasSpaceBefore` of what holds no other elements.
  void place(Element &element);

private:
  bool isForKind;
  bool wantsSpace = true;
  bool isAfterPunctuation = false;
};

/// Prints the space before an element, and the element if it is a literal or
/// whitespace. Returns whether it was.
bool printFixed(AsmPrinter &printer, const Element &element, bool isForOp);
bool followFixed(Lookahead &ahead, const Element &element);

} // namespace graft

#endif // GRAFT_SYNTAX_ELEMENT_H
