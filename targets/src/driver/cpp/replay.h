// Runs MLIR's dialect-conversion driver with patterns that repeat recorded calls.
//
// Ops, regions, blocks and values go by numbers. A pattern does not look at the IR: the driver is
// expected to try the patterns in the order of the recorded attempts, and each attempt says what
// to call and whether to succeed.

#include "mlir/AsmParser/AsmParser.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlow.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/IR/BuiltinOps.h"
#include "mlir/IR/Verifier.h"
#include "mlir/Parser/Parser.h"
#include "mlir/Transforms/DialectConversion.h"

#include <functional>
#include <variant>

namespace replay {
using namespace mlir;

inline void prepare(MLIRContext &context) {
  context.allowUnregisteredDialects();
  context.printOpOnDiagnostic(false);
  context.loadDialect<arith::ArithDialect, cf::ControlFlowDialect, func::FuncDialect,
                      scf::SCFDialect>();
}

/// What each number stands for.
class Names {
public:
  Operation *op(size_t number) const { return std::get<Operation *>(things.at(number)); }
  Region &region(size_t number) const { return *std::get<Region *>(things.at(number)); }
  Block *block(size_t number) const { return std::get<Block *>(things.at(number)); }
  Value value(size_t number) const { return std::get<Value>(things.at(number)); }

  /// Each of these numbers something and its parts from `next` on, and returns the next number.
  size_t define(size_t next, Value value) { return set(next, value); }

  size_t define(size_t next, Operation *op, bool deep = false) {
    next = set(next, op);
    for (Value result : op->getResults())
      next = set(next, result);
    for (Region &region : op->getRegions())
      next = set(next, &region);
    for (Region &region : op->getRegions())
      for (Block &block : region)
        next = deep ? define(next, &block, deep) : next;
    return next;
  }

  size_t define(size_t next, Block *block, bool deep = false) {
    next = set(next, block);
    for (Value argument : block->getArguments())
      next = set(next, argument);
    for (Operation &op : *block)
      next = deep ? define(next, &op, deep) : next;
    return next;
  }

  /// Numbers the `count` copies that were put before `end`, with all that they hold.
  void defineCopies(size_t next, Region::iterator end, size_t count) {
    for (Block &copy : llvm::make_range(std::prev(end, count), end))
      next = define(next, &copy, /*deep=*/true);
  }

  /// Numbers the blocks at these positions.
  void defineBlocks(size_t next, Region &region, ArrayRef<size_t> positions) {
    for (size_t position : positions)
      next = define(next, &*std::next(region.begin(), position));
  }

private:
  using Thing = std::variant<Operation *, Region *, Block *, Value>;

  size_t set(size_t number, Thing thing) {
    things.resize(std::max(things.size(), number + 1));
    things[number] = thing;
    return number + 1;
  }

  std::vector<Thing> things;
};

/// The position just after the definition of a value.
inline Block::iterator behind(Value value) {
  Operation *op = value.getDefiningOp();
  return op ? std::next(op->getIterator()) : value.getParentBlock()->begin();
}

inline void setProperties(Operation *unregistered, Attribute properties) {
  *unregistered->getPropertiesStorage().as<Attribute *>() = properties;
}

inline void replaceUsesIn(ConversionPatternRewriter &rewriter, Value value, Value by,
                          std::vector<Operation *> users) {
  rewriter.replaceUsesWithIf(
      value, by, [&](OpOperand &use) { return llvm::is_contained(users, use.getOwner()); });
}

inline bool isCast(Operation *op) { return isa<UnrealizedConversionCastOp>(op); }

/// A hash of the IR by address, with uses as sets, and without the casts in it.
class Fingerprint {
public:
  static uint64_t of(Operation *root) {
    Fingerprint fingerprint;
    fingerprint.addOp(*root);
    return fingerprint.hash;
  }

private:
  static uint64_t mix(uint64_t hash, uint64_t word) {
    hash = (hash ^ word) * 0x9e3779b97f4a7c15;
    return hash ^ hash >> 32;
  }

  void add(const void *address) { hash = mix(hash, reinterpret_cast<uintptr_t>(address)); }

  template <typename Uses> void addUses(Uses uses) {
    uint64_t sum = 0;
    for (auto &use : uses)
      if (!isCast(use.getOwner()))
        sum += mix(mix(0, reinterpret_cast<uintptr_t>(use.getOwner())), use.getOperandNumber());
    hash = mix(hash, sum);
  }

  void addOp(Operation &op) {
    if (isCast(&op))
      return;
    add(&op);
    add(op.getBlock());
    add(op.getLoc().getAsOpaquePointer());
    add(op.getRawDictionaryAttrs().getAsOpaquePointer());
    hash = mix(hash, op.hashProperties());
    for (OpOperand &operand : op.getOpOperands())
      add(operand.get().getAsOpaquePointer());
    for (BlockOperand &successor : op.getBlockOperands())
      add(successor.get());
    for (Value result : op.getResults())
      addUses(result.getUses());
    for (Region &region : op.getRegions())
      for (Block &block : region) {
        add(&region);
        add(&block);
        addUses(block.getUses());
        for (Value argument : block.getArguments())
          addUses(argument.getUses());
        for (Operation &child : block)
          addOp(child);
      }
  }

  uint64_t hash = 0;
};

/// Notes which ops come and go, casts apart.
struct Listener : RewriterBase::Listener {
  struct Event {
    bool erased;
    Operation *op;
    std::vector<Operation *> children;
  };

  void notifyOperationInserted(Operation *op, OpBuilder::InsertPoint) override {
    if (!isCast(op))
      events.push_back({false, op, {}});
  }

  void notifyOperationErased(Operation *op) override {
    if (isCast(op))
      return;
    events.push_back({true, op, {}});
    for (Region &region : op->getRegions())
      for (Operation &child : region.getOps())
        if (!isCast(&child))
          events.back().children.push_back(&child);
  }

  std::vector<Event> events;
};

/// One expected try of a pattern.
struct Attempt {
  size_t pattern;
  size_t op;
  /// Whether a fold made the op, which so has no number yet.
  bool folded;
  /// The types that each operand should arrive as. The values are numbered from `firstOperand`.
  std::vector<std::vector<Type>> operands;
  size_t firstOperand;
  std::function<LogicalResult(ConversionPatternRewriter &)> rewrite;
  /// Whether to note the state of the IR first.
  bool isWatched = false;
};

/// How far a run has come. Plain data, so that it can outlive a crash in shared memory.
struct Progress {
  enum Departure { None, OtherPattern, OtherOp, OtherOperands };

  size_t attempts = 0;
  /// After a departure from the expected attempts, every pattern fails.
  Departure departure = None;
  /// The try that was not expected.
  char departing[256] = {};
};

inline const char *nameOf(Progress::Departure departure) {
  const char *names[] = {"nothing", "pattern", "op", "operands"};
  return names[departure];
}

enum class Mode { Partial, Full, Analysis };
enum class Accepts { Any, Inputs, Only, Never };

/// One conversion: set it up, then `run` it.
class Replay {
public:
  Replay(MLIRContext &context, Progress &progress)
      : context(context), progress(progress), target(context), patterns(&context) {
    converter.addConversion([](Type type) { return type; });
    // An analysis works on a copy, and this is the first that is seen of it.
    target.addDynamicallyLegalOp<ModuleOp>([this](Operation *module) {
      if (!root)
        names.define(0, root = module, /*deep=*/true);
      return true;
    });
  }

  Type type(StringRef text) { return cast<TypeAttr>(attribute(text)).getValue(); }
  Location location(StringRef text) { return cast<LocationAttr>(attribute(text)); }
  DictionaryAttr dictionary(StringRef text) { return cast<DictionaryAttr>(attribute(text)); }

  /// As in MLIR, the rule or callback that is added last is tried first.
  void addType(Type from, std::optional<std::vector<Type>> to, bool byValue) {
    addConversion<Type>(from, to);
    if (byValue)
      addConversion<Value>(from, to);
  }

  void addCallback(bool source, std::string name, Accepts accepts, Type only = {}) {
    auto build = [=](OpBuilder &builder, TypeRange types, ValueRange inputs, Location at) {
      if (accepts == Accepts::Never || (accepts == Accepts::Inputs && inputs.empty()) ||
          (accepts == Accepts::Only && types.front() != only))
        return SmallVector<Value>();
      return SmallVector<Value>(
          builder.create(at, builder.getStringAttr(name), inputs, types)->getResults());
    };
    if (!source)
      return converter.addTargetMaterialization(build);
    converter.addSourceMaterialization(
        [=](OpBuilder &builder, Type type, ValueRange inputs, Location at) {
          SmallVector<Value> results = build(builder, type, inputs, at);
          return results.empty() ? Value() : results.front();
        });
  }

  /// `name` is that of an op, of a dialect, or for a callback `*`.
  void addFixed(StringRef name, bool legal) {
    using Action = ConversionTarget::LegalizationAction;
    Action action = legal ? Action::Legal : Action::Illegal;
    if (name.contains('.'))
      target.setOpAction(OperationName(name, &context), action);
    else
      target.setDialectAction(name, action);
  }

  void addAnswer(StringRef name, std::optional<bool> answer) {
    addDynamic(name, [answer](Operation *) { return answer; });
  }

  void addTyped(StringRef name, size_t control) {
    addDynamic(name, [this, control](Operation *op) {
      ValueRange operands = op->getOperands();
      return converter.isLegal(op->getResultTypes()) &&
             converter.isLegal(TypeRange(operands.drop_front(std::min(control, operands.size()))));
    });
  }

  void addSignature(StringRef name) {
    addDynamic(name, [this](Operation *op) {
      return converter.isSignatureLegal(cast<func::FuncOp>(op).getFunctionType()) &&
             converter.isLegal(&op->getRegion(0));
    });
  }

  void addMarked(StringRef name, std::string mark, int64_t least) {
    addDynamic(name, [=](Operation *op) {
      auto marks = op->getAttrOfType<IntegerAttr>(mark);
      return marks && marks.getValue().getSExtValue() >= least;
    });
  }

  void addRecursive(StringRef name) {
    target.markOpRecursivelyLegal(OperationName(name, &context), {});
  }

  /// An empty `rootName` matches any op. Patterns are numbered as they are added.
  void addPattern(StringRef rootName, unsigned benefit, ArrayRef<StringRef> generates,
                  bool recursive, bool converts) {
    auto add = [&](auto... arguments) {
      auto pattern =
          std::make_unique<Pattern>(*this, patterns.getNativePatterns().size(), recursive,
                                    arguments..., benefit, &context, generates);
      patterns.add(std::move(pattern));
    };
    auto addFor = [&](auto root) { converts ? add(std::cref(converter), root) : add(root); };
    rootName.empty() ? addFor(Pattern::MatchAnyOpTypeTag()) : addFor(rootName);
  }

  LogicalResult run(Operation *module, Mode mode) {
    FrozenRewritePatternSet frozen(std::move(patterns));
    if (mode == Mode::Full)
      return applyFullConversion(module, target, frozen, config);
    (mode == Mode::Partial ? config.unlegalizedOps : config.legalizableOps) = &reported;
    return mode == Mode::Partial ? applyPartialConversion(module, target, frozen, config)
                                 : applyAnalysisConversion(module, target, frozen, config);
  }

  /// Looks at each op that was reported, as a caller would.
  void describeReported(raw_ostream &stream) {
    for (Operation *op : reported)
      stream << "reported: an op with " << op->getNumResults() << " results\n";
  }

  MLIRContext &context;
  Progress &progress;
  TypeConverter converter;
  ConversionConfig config;
  Names names;
  std::vector<Attempt> attempts;
  /// The IR as each attempt that is watched found it.
  std::vector<uint64_t> fingerprints;
  /// The ops that a partial conversion left, or that an analysis found legalizable.
  DenseSet<Operation *> reported;

private:
  struct Pattern : ConversionPattern {
    template <typename... Arguments>
    Pattern(Replay &replay, size_t number, bool recursive, Arguments... arguments)
        : ConversionPattern(std::unwrap_ref_decay_t<Arguments>(arguments)...), replay(replay),
          number(number) {
      setHasBoundedRewriteRecursion(recursive);
    }

    using ConversionPattern::matchAndRewrite;
    using ConversionPattern::MatchAnyOpTypeTag;
    LogicalResult matchAndRewrite(Operation *op, ArrayRef<ValueRange> operands,
                                  ConversionPatternRewriter &rewriter) const override {
      return replay.attempt(number, op, operands, rewriter);
    }

    Replay &replay;
    size_t number;
  };

  /// Adds a rule that is asked about a `Subject`, which is a type or a value.
  template <typename Subject> void addConversion(Type from, std::optional<std::vector<Type>> to) {
    auto applies = [from](Subject subject) {
      if constexpr (std::is_same_v<Subject, Value>)
        return subject.getType() == from;
      else
        return subject == from;
    };
    if (!to || to->size() == 1)
      return converter.addConversion([=](Subject subject) -> std::optional<Type> {
        if (!applies(subject))
          return std::nullopt;
        return to ? to->front() : Type();
      });
    converter.addConversion(
        [=](Subject subject, SmallVectorImpl<Type> &results) -> std::optional<LogicalResult> {
          if (!applies(subject))
            return std::nullopt;
          llvm::append_range(results, *to);
          return success();
        });
  }

  /// A process has only one context, so what was parsed once stays right.
  Attribute attribute(StringRef text) {
    static llvm::StringMap<Attribute> known;
    Attribute &attribute = known[text];
    return attribute ? attribute : attribute = parseAttribute(text, &context);
  }

  void addDynamic(StringRef name, const ConversionTarget::DynamicLegalityCallbackFn &callback) {
    if (name == "*")
      target.markUnknownOpDynamicallyLegal(callback);
    else if (name.contains('.'))
      target.addDynamicallyLegalOp(OperationName(name, &context), callback);
    else
      target.addDynamicallyLegalDialect(callback, name);
  }

  Progress::Departure compare(size_t pattern, Operation *op, ArrayRef<ValueRange> operands) {
    if (progress.attempts == attempts.size())
      return Progress::OtherOp;
    const Attempt &expected = attempts[progress.attempts];
    if (expected.folded ? !op->hasTrait<OpTrait::ConstantLike>() : names.op(expected.op) != op)
      return Progress::OtherOp;
    if (expected.pattern != pattern)
      return Progress::OtherPattern;
    auto fits = [](ValueRange values, ArrayRef<Type> types) { return TypeRange(values) == types; };
    return llvm::equal(operands, expected.operands, fits) ? Progress::None
                                                          : Progress::OtherOperands;
  }

  void noteDeparture(size_t pattern, Operation *op, ArrayRef<ValueRange> operands) {
    std::string text;
    llvm::raw_string_ostream stream(text);
    stream << "pattern " << pattern << " on '" << op->getName() << "'";
    for (ValueRange values : operands) {
      llvm::interleaveComma(values.getTypes(), stream << " (");
      stream << ")";
    }
    text.copy(progress.departing, sizeof progress.departing - 1);
  }

  LogicalResult attempt(size_t pattern, Operation *op, ArrayRef<ValueRange> operands,
                        ConversionPatternRewriter &rewriter) {
    if (progress.departure == Progress::None) {
      progress.departure = compare(pattern, op, operands);
      if (progress.departure != Progress::None)
        noteDeparture(pattern, op, operands);
    }
    if (progress.departure != Progress::None)
      return failure();
    const Attempt &expected = attempts[progress.attempts++];
    if (expected.folded)
      names.define(expected.op, op);
    size_t next = expected.firstOperand;
    for (ValueRange values : operands)
      for (Value value : values)
        next = names.define(next, value);
    fingerprints.push_back(expected.isWatched ? Fingerprint::of(root) : 0);
    return expected.rewrite(rewriter);
  }

  ConversionTarget target;
  RewritePatternSet patterns;
  Operation *root = nullptr;
};

/// The generic form, which even IR that does not verify has.
inline std::string print(Operation *module, bool locations) {
  std::string text;
  llvm::raw_string_ostream stream(text);
  module->print(stream,
                OpPrintingFlags().printGenericOpForm().useLocalScope().enableDebugInfo(locations));
  return text;
}
} // namespace replay
