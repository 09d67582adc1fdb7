// What irsmith asks of the probe, and how the probe answers. settings.rs and record.rs are the
// other side, and explain the fields.

#pragma once

#include "symbols.h"

#include <cstdlib>
#include <string>
#include <unistd.h>
#include <vector>

namespace irsmith_probe {

/// Goes up when a probe that was linked into a tool earlier would be misunderstood.
constexpr unsigned protocol = 1;

enum class Depth { Dormant, Trace, Watch, SelfTest };
enum class Force { Nothing, Single, Deep, Conversions };

/// The lines of the environment variable IRSMITH_PROBE.
struct Settings {
  Depth depth = Depth::Dormant;
  Force force = Force::Nothing;
  bool isBundled = false, listsOrder = false, listsSteps = false;
  bool forbidsRollback = false, protectsErased = false;
  uint64_t layout = 0, credit = 0;
  std::vector<StringRef> off, spared, focused, forced;

  explicit Settings(StringRef text) {
    bool isForThisCopy = false;
    while (!text.empty()) {
      auto [line, rest] = text.split('\n');
      auto [key, value] = line.split('=');
      text = rest;
      isForThisCopy |= key == "way" && value == way;
      read(key, value);
    }
    if (!isForThisCopy)
      depth = Depth::Dormant;
  }

private:
  void read(StringRef key, StringRef value) {
    if (key == "depth")
      depth = value == "watch" ? Depth::Watch : value == "trace" ? Depth::Trace : Depth::SelfTest;
    if (key == "force")
      force = value == "single" ? Force::Single
              : value == "deep" ? Force::Deep
                                : Force::Conversions;
    isBundled |= key == "bundled";
    listsOrder |= key == "order";
    listsSteps |= key == "steps";
    forbidsRollback |= key == "no-rollback";
    protectsErased |= key == "protect";
    if (key == "layout" || key == "credit")
      (key == "layout" ? layout : credit) = std::strtoull(value.data(), nullptr, 10);
    for (auto [name, list] : {std::pair("off", &off), std::pair("spare", &spared),
                              std::pair("focus", &focused), std::pair("only", &forced)})
      if (key == name)
        list->push_back(value);
  }
};

inline const Settings &settings() {
  static const char *text = std::getenv("IRSMITH_PROBE");
  static const Settings &parsed = *new Settings(text ? text : "");
  return parsed;
}

/// One line of JSON on standard error, which is written when this goes out of scope.
class Record {
public:
  explicit Record(StringRef kind) : line("irsmith-probe: {\"record\":") { quote(kind); }
  Record(const Record &) = delete;

  ~Record() {
    line += "}\n";
    for (StringRef rest = line; !rest.empty();) {
      ssize_t written = write(STDERR_FILENO, rest.data(), rest.size());
      if (written < 0 && errno != EINTR)
        return;
      rest = rest.drop_front(std::max<ssize_t>(written, 0));
    }
  }

  /// An empty text is left out.
  Record &text(StringRef key, StringRef value) {
    if (!value.empty())
      field(key).quote(value);
    return *this;
  }

  Record &flag(StringRef key, bool value) {
    field(key).line += value ? "true" : "false";
    return *this;
  }

  Record &number(StringRef key, uint64_t value) {
    field(key).line += std::to_string(value);
    return *this;
  }

  template <typename Texts> Record &list(StringRef key, const Texts &values) {
    field(key).line += '[';
    llvm::interleave(values, [&](StringRef value) { quote(value); }, [&] { line += ','; });
    line += ']';
    return *this;
  }

private:
  Record &field(StringRef key) {
    line += ',';
    quote(key);
    line += ':';
    return *this;
  }

  void quote(StringRef text) {
    line += '"';
    for (unsigned char byte : text) {
      if (byte == '"' || byte == '\\')
        line += '\\';
      if (byte == '\n')
        line += "\\n";
      else
        line += byte < ' ' ? ' ' : char(byte);
    }
    line += '"';
  }

  std::string line;
};

} // namespace irsmith_probe
