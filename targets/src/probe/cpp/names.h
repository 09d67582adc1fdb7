// What patterns and folders are called, and what the settings say about each.

#pragma once

#include "protocol.h"

#include <map>

namespace irsmith_probe {

struct Name {
  std::string text;
  bool isOff = false, isSpared = false, isFocused = false, isForced = false;
  bool wasOffered = false, hasFired = false;
  /// For the rest of this input it is refused, or not reported again.
  bool isMuted = false, wasReported = false;

  bool isQuiet() const { return isSpared || wasReported; }
};

inline StringRef textOf(const Name *name) { return name ? StringRef(name->text) : StringRef(); }

class Names {
public:
  Name &of(const Pattern &pattern) {
    StringRef raw = pattern.getDebugName();
    // Every `canonicalize` method becomes a class with one and the same name.
    if (raw.empty() || raw.ends_with("FnPattern")) {
      auto root = pattern.getRootKind();
      return ofOp(functions, "pattern ", root ? root->getStringRef() : "any");
    }
    Name *&known = classes[raw];
    if (!known) {
      std::string text = raw.str();
      for (StringRef noise : {"(anonymous namespace)::", "{anonymous}::"})
        for (size_t at; (at = text.find(noise.data())) != std::string::npos;)
          text.erase(at, noise.size());
      known = &intern(text);
    }
    return *known;
  }

  Name &ofFolder(Operation *op) { return ofOp(folders, "fold ", op->getName().getStringRef()); }

private:
  Name &ofOp(llvm::StringMap<Name *> &cache, StringRef prefix, StringRef op) {
    Name *&known = cache[op];
    if (!known)
      known = &intern(prefix.str() + op.str());
    return *known;
  }

  Name &intern(const std::string &text) {
    auto isIn = [&](auto &list) { return llvm::is_contained(list, text); };
    const Settings &asked = settings();
    Name name{text, isIn(asked.off), isIn(asked.spared), isIn(asked.focused),
              asked.forced.empty() || isIn(asked.forced)};
    return all.try_emplace(text, name).first->second;
  }

  std::map<std::string, Name> all;
  llvm::StringMap<Name *> classes, functions, folders;
};

} // namespace irsmith_probe
