// Reads JSON that is known to be well formed, in place and without building a tree.
//
// With llvm::json, reading a request took longer than the conversion that it asks for.

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringRef.h"

#include <functional>
#include <optional>
#include <string>
#include <vector>

namespace fields {
using llvm::StringRef;

/// A value. Its items, or its keys and values in turn, are the nodes that follow it.
struct Node {
  /// A string without its quotes and escapes, or a number or word as it is written.
  StringRef text;
  bool isString = false;
  /// How many nodes it takes, with itself.
  size_t size = 1;
};

class Field {
public:
  explicit Field(const Node *node) : node(node) {}

  /// The key must be there.
  Field operator[](StringRef key) const {
    const Node *member = node + 1;
    while (member->text != key)
      member += 1 + member[1].size;
    return Field(member + 1);
  }

  bool operator==(StringRef word) const { return text() == word; }
  bool isNull() const { return !node->isString && text() == "null"; }
  bool isEmpty() const { return node->size == 1; }
  bool flag() const { return text() == "true"; }
  std::optional<bool> optionalFlag() const {
    return isNull() ? std::nullopt : std::optional(flag());
  }
  StringRef text() const { return node->text; }

  size_t number() const {
    size_t value = 0;
    for (char digit : text())
      value = value * 10 + (digit - '0');
    return value;
  }

  template <typename Visit> void each(Visit visit) const {
    for (const Node *item = node + 1; item != node + node->size; item += item->size)
      visit(Field(item));
  }

  template <typename Read> auto map(Read read) const {
    std::vector<std::invoke_result_t<Read, Field>> items;
    items.reserve(node->size - 1);
    each([&](Field item) { items.push_back(std::invoke(read, item)); });
    return items;
  }

private:
  const Node *node;
};

class Reader {
public:
  /// `line` has no white space outside strings. It is overwritten, and must outlive the result.
  Field read(std::string &line) {
    nodes.clear();
    for (cursor = line.data(); *cursor;) {
      char first = *cursor++;
      if (first == '{' || first == '[') {
        open.push_back(nodes.size());
        nodes.emplace_back();
      } else if (first == '}' || first == ']') {
        nodes[open.back()].size = nodes.size() - open.back();
        open.pop_back();
      } else if (first == '"') {
        nodes.push_back({string(), /*isString=*/true});
      } else if (first != ',' && first != ':') {
        char *start = cursor - 1;
        while (llvm::isAlnum(*cursor))
          ++cursor;
        nodes.push_back({StringRef(start, cursor - start)});
      }
    }
    return Field(nodes.data());
  }

private:
  StringRef string() {
    char *start = cursor, *end = cursor;
    for (char letter; (letter = *cursor++) != '"';)
      *end++ = letter == '\\' ? escaped() : letter;
    // MLIR's lexer stops only at a zero.
    *end = '\0';
    return StringRef(start, end - start);
  }

  /// Only control characters are written with `u`.
  char escaped() {
    char letter = *cursor++;
    if (letter == 'u') {
      cursor += 4;
      return llvm::hexFromNibbles(cursor[-2], cursor[-1]);
    }
    size_t position = StringRef("bfnrt").find(letter);
    return position == StringRef::npos ? letter : "\b\f\n\r\t"[position];
  }

  std::vector<Node> nodes;
  /// The arrays and objects that have not ended.
  std::vector<size_t> open;
  char *cursor = nullptr;
};
} // namespace fields
