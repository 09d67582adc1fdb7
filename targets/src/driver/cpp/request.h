// Sets up a Replay from a request in JSON.

#include "fields.h"
#include "replay.h"

namespace replay {
using fields::Field;

inline std::vector<Type> types(Replay &replay, Field list) {
  return list.map([&](Field text) { return replay.type(text.text()); });
}

/// Makes the recorded calls of one attempt.
class Caller {
public:
  Caller(Replay &replay, ConversionPatternRewriter &rewriter)
      : replay(replay), names(replay.names), rewriter(rewriter) {}

  /// Returns whether the pattern can still succeed.
  bool call(Field call) {
    using Method = void (Caller::*)(Field);
    static const llvm::StringMap<Method> methods = {
        {"observe", &Caller::observe},
        {"create", &Caller::create},
        {"clone", &Caller::clone},
        {"modify", &Caller::modify},
        {"cancel-modify", &Caller::cancelModify},
        {"move", &Caller::move},
        {"replace", &Caller::replace},
        {"erase", &Caller::erase},
        {"replace-uses", &Caller::replaceUses},
        {"replace-uses-in", &Caller::replaceSomeUses},
        {"remap", &Caller::remap},
        {"legalize", &Caller::legalize},
        {"create-block", &Caller::createBlock},
        {"split-block", &Caller::splitBlock},
        {"inline-block", &Caller::inlineBlock},
        {"move-block", &Caller::moveBlock},
        {"erase-block", &Caller::eraseBlock},
        {"inline-region", &Caller::inlineRegion},
        {"clone-region", &Caller::cloneRegion},
        {"convert-signature", &Caller::convertSignature},
        {"convert-region", &Caller::convertRegion},
    };
    (this->*methods.at(call["call"].text()))(call);
    return isLegalized;
  }

private:
  Operation *op(Field call) { return names.op(call["op"].number()); }
  Block *block(Field call) { return names.block(call["block"].number()); }
  Region &region(Field call) { return names.region(call["region"].number()); }

  SmallVector<Value> values(Field list) {
    SmallVector<Value> values;
    list.each([&](Field value) { values.push_back(names.value(value.number())); });
    return values;
  }

  std::vector<Block *> blocks(Field list) {
    return list.map([&](Field block) { return names.block(block.number()); });
  }

  std::pair<Block *, Block::iterator> point(Field call) {
    Field side = call["point"]["side"];
    size_t anchor = call["point"]["of"].number();
    if (side == "start" || side == "end") {
      Block *block = names.block(anchor);
      return {block, side == "start" ? block->begin() : block->end()};
    }
    if (side == "behind")
      return {names.value(anchor).getParentBlock(), behind(names.value(anchor))};
    Operation *op = names.op(anchor);
    return {op->getBlock(), std::next(op->getIterator(), side == "after")};
  }

  std::pair<Region *, Region::iterator> blockPoint(Field call) {
    size_t anchor = call["point"]["of"].number();
    if (call["point"]["side"] == "end")
      return {&names.region(anchor), names.region(anchor).end()};
    return {names.block(anchor)->getParent(), names.block(anchor)->getIterator()};
  }

  TypeConverter::SignatureConversion signature(Block *block, Field arguments) {
    TypeConverter::SignatureConversion signature(block->getNumArguments());
    arguments.each([&](Field argument) {
      if (argument["old"].isNull())
        signature.addInputs(types(replay, argument["types"]));
      else if (argument["types"].isEmpty())
        signature.remapInput(argument["old"].number(), values(argument["values"]));
      else
        signature.addInputs(argument["old"].number(), types(replay, argument["types"]));
    });
    return signature;
  }

  void observe(Field call) {
    names.define(call["first"].number(), op(call)->getOperand(call["operand"].number()));
  }

  void create(Field call) {
    Field parts = call["parts"];
    OperationState state(replay.location(parts["location"].text()), call["name"].text(),
                         values(parts["operands"]), types(replay, call["types"]),
                         replay.dictionary(parts["attributes"].text()).getValue(),
                         blocks(parts["successors"]));
    if (!parts["properties"].isNull())
      state.propertiesAttr = replay.dictionary(parts["properties"].text());
    call["regions"].each([&](Field adopted) {
      Region *region = state.addRegion();
      if (!adopted.isNull())
        rewriter.inlineRegionBefore(names.region(adopted.number()), *region, region->end());
    });
    auto [block, before] = point(call);
    rewriter.setInsertionPoint(block, before);
    names.define(call["first"].number(), rewriter.create(state));
  }

  void clone(Field call) {
    auto [block, before] = point(call);
    rewriter.setInsertionPoint(block, before);
    names.define(call["first"].number(), rewriter.clone(*op(call)), /*deep=*/true);
  }

  void edit(Operation *edited, Field parts) {
    edited->setOperands(values(parts["operands"]));
    unsigned position = 0;
    for (Block *successor : blocks(parts["successors"]))
      edited->setSuccessor(successor, position++);
    edited->setAttrs(replay.dictionary(parts["attributes"].text()));
    if (!parts["properties"].isNull())
      setProperties(edited, replay.dictionary(parts["properties"].text()));
    edited->setLoc(replay.location(parts["location"].text()));
  }

  void modify(Field call) {
    rewriter.modifyOpInPlace(op(call), [&] { edit(op(call), call["parts"]); });
  }

  void cancelModify(Field call) {
    rewriter.startOpModification(op(call));
    if (replay.config.allowPatternRollback)
      edit(op(call), call["parts"]);
    rewriter.cancelOpModification(op(call));
  }

  void move(Field call) {
    auto [block, before] = point(call);
    rewriter.moveOpBefore(op(call), block, before);
  }

  void replace(Field call) {
    auto groups = call["values"].map([&](Field group) { return values(group); });
    if (llvm::all_of(groups, [](auto &group) { return group.size() == 1; }))
      return rewriter.replaceOp(op(call),
                                llvm::map_to_vector(groups, [](auto &group) { return group[0]; }));
    rewriter.replaceOpWithMultiple(op(call),
                                   SmallVector<SmallVector<Value>>(groups.begin(), groups.end()));
  }

  void erase(Field call) { rewriter.eraseOp(op(call)); }

  void replaceUses(Field call) {
    rewriter.replaceAllUsesWith(names.value(call["value"].number()), values(call["values"]));
  }

  void replaceSomeUses(Field call) {
    replaceUsesIn(rewriter, names.value(call["value"].number()), names.value(call["by"].number()),
                  call["users"].map([&](Field user) { return names.op(user.number()); }));
  }

  void remap(Field call) {
    names.define(call["first"].number(),
                 rewriter.getRemappedValue(names.value(call["value"].number())));
  }

  void legalize(Field call) { isLegalized = succeeded(rewriter.legalize(op(call))); }

  void createBlock(Field call) {
    auto [region, before] = blockPoint(call);
    std::vector<Type> arguments = types(replay, call["types"]);
    std::vector<Location> locations(arguments.size(), rewriter.getUnknownLoc());
    names.define(call["first"].number(),
                 rewriter.createBlock(region, before, arguments, locations));
  }

  void splitBlock(Field call) {
    auto [block, before] = point(call);
    names.define(call["first"].number(), rewriter.splitBlock(block, before));
  }

  void inlineBlock(Field call) {
    auto [into, before] = point(call);
    rewriter.inlineBlockBefore(block(call), into, before, values(call["values"]));
  }

  void moveBlock(Field call) {
    auto [into, before] = blockPoint(call);
    rewriter.moveBlockBefore(block(call), into, before);
  }

  void eraseBlock(Field call) {
    if (call["unlinks"].flag())
      block(call)->dropAllReferences();
    rewriter.eraseBlock(block(call));
  }

  void inlineRegion(Field call) {
    auto [into, before] = blockPoint(call);
    rewriter.inlineRegionBefore(region(call), *into, before);
  }

  void cloneRegion(Field call) {
    auto [into, before] = blockPoint(call);
    rewriter.cloneRegionBefore(region(call), *into, before);
    names.defineCopies(call["first"].number(), before, region(call).getBlocks().size());
  }

  void convertSignature(Field call) {
    TypeConverter::SignatureConversion conversion = signature(block(call), call["signature"]);
    const TypeConverter *converter = call["converts"].flag() ? &replay.converter : nullptr;
    names.define(call["first"].number(),
                 rewriter.applySignatureConversion(block(call), conversion, converter));
  }

  void convertRegion(Field call) {
    std::optional<TypeConverter::SignatureConversion> entry;
    if (!call["signature"].isNull())
      entry = signature(&region(call).front(), call["signature"]);
    if (failed(rewriter.convertRegionTypes(&region(call), replay.converter,
                                           entry ? &*entry : nullptr)))
      llvm::report_fatal_error("convertRegionTypes failed on types that can be converted");
    names.defineBlocks(call["first"].number(), region(call), call["changed"].map(&Field::number));
  }

  Replay &replay;
  Names &names;
  ConversionPatternRewriter &rewriter;
  bool isLegalized = true;
};

inline void addRule(Replay &replay, Field rule) {
  StringRef name = rule["name"].text();
  Field test = rule["test"];
  if (test == "fixed")
    replay.addFixed(name, rule["legal"].flag());
  else if (test == "answer")
    replay.addAnswer(name, rule["legal"].optionalFlag());
  else if (test == "typed")
    replay.addTyped(name, rule["control"].number());
  else if (test == "signature")
    replay.addSignature(name);
  else if (test == "marked")
    replay.addMarked(name, rule["mark"].text().str(), rule["least"].number());
  else
    replay.addRecursive(name);
}

inline void setUp(Replay &replay, Field request) {
  replay.config.allowPatternRollback = request["rollback"].flag();
  replay.config.buildMaterializations = request["materialize"].flag();
  replay.config.foldingMode = request["folding"] == "Never" ? DialectConversionFoldingMode::Never
                              : request["folding"] == "BeforePatterns"
                                  ? DialectConversionFoldingMode::BeforePatterns
                                  : DialectConversionFoldingMode::AfterPatterns;
  request["types"].each([&](Field rule) {
    replay.addType(replay.type(rule["from"].text()),
                   rule["to"].isNull() ? std::nullopt : std::optional(types(replay, rule["to"])),
                   request["by_value"].flag());
  });
  request["callbacks"].each([&](Field callback) {
    Field accepts = callback["accepts"], only = callback["only"];
    replay.addCallback(callback["source"].flag(), callback["name"].text().str(),
                       accepts == "Any"      ? Accepts::Any
                       : accepts == "Inputs" ? Accepts::Inputs
                       : accepts == "Only"   ? Accepts::Only
                                             : Accepts::Never,
                       only.isNull() ? Type() : replay.type(only.text()));
  });
  request["rules"].each([&](Field rule) { addRule(replay, rule); });
  request["patterns"].each([&](Field pattern) {
    replay.addPattern(pattern["root"].text(), pattern["benefit"].number(),
                      pattern["generates"].map(&Field::text), pattern["recursive"].flag(),
                      pattern["converts"].flag());
  });
  request["attempts"].each([&](Field attempt) {
    auto rewrite = [&replay, attempt](ConversionPatternRewriter &rewriter) {
      bool matches = attempt["matches"].flag();
      attempt["calls"].each([&](Field call) { matches &= Caller(replay, rewriter).call(call); });
      return success(matches);
    };
    replay.attempts.push_back(
        {attempt["pattern"].number(), attempt["op"].number(), attempt["folded"].flag(),
         attempt["operands"].map([&](Field group) { return types(replay, group); }),
         attempt["first"].number(), rewrite, attempt["is_watched"].flag()});
  });
}
} // namespace replay
