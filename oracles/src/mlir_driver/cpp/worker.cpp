// Reads one conversion a line as JSON, runs it on MLIR's driver, and answers with one line.
//
// It judges nothing. A forked child does the work, so that a crash or a hang costs a fork and not
// a start of MLIR; the parent then answers in its place, from what they share in memory.

#include "quarantine.h"
#include "replay.h"

#include "llvm/Demangle/Demangle.h"
#include "llvm/Support/JSON.h"

#include <csignal>
#include <dlfcn.h>
#include <execinfo.h>
#include <iostream>
#include <sys/mman.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

using namespace replay;
namespace json = llvm::json;

namespace {
/// The child's exit status when it has answered, but no longer trusts its heap.
constexpr int retired = 3;

struct Shared {
  Progress progress;
  int signal = 0;
  int depth = 0;
  void *frames[48] = {};
  char fatalError[256] = {};
} *shared;

/// A part of a request, which is known to be well formed.
struct Field {
  const json::Value &json;

  Field operator[](StringRef key) const { return {*json.getAsObject()->get(key)}; }
  bool isNull() const { return json.getAsNull().has_value(); }
  bool flag() const { return *json.getAsBoolean(); }
  size_t number() const { return *json.getAsInteger(); }
  StringRef text() const { return *json.getAsString(); }
  bool operator==(StringRef word) const { return text() == word; }

  template <typename Read> auto map(Read read) const {
    std::vector<std::invoke_result_t<Read, Field>> items;
    for (const json::Value &item : *json.getAsArray())
      items.push_back(std::invoke(read, Field{item}));
    return items;
  }
  std::vector<Field> items() const {
    return map([](Field item) { return item; });
  }
};

std::vector<Type> types(Replay &replay, Field list) {
  return list.map([&](Field text) { return replay.type(text.text()); });
}

/// Makes the recorded calls of one attempt.
class Caller {
public:
  Caller(Replay &replay, ConversionPatternRewriter &rewriter)
      : replay(replay), names(replay.names), rewriter(rewriter) {}

  void call(Field call) {
    using Method = void (Caller::*)(Field);
    static const llvm::StringMap<Method> methods = {
        {"observe", &Caller::observe},
        {"create", &Caller::create},
        {"modify", &Caller::modify},
        {"move", &Caller::move},
        {"replace", &Caller::replace},
        {"erase", &Caller::erase},
        {"replace-uses", &Caller::replaceUses},
        {"create-block", &Caller::createBlock},
        {"split-block", &Caller::splitBlock},
        {"inline-block", &Caller::inlineBlock},
        {"erase-block", &Caller::eraseBlock},
        {"inline-region", &Caller::inlineRegion},
        {"clone-region", &Caller::cloneRegion},
        {"convert-signature", &Caller::convertSignature},
        {"convert-region", &Caller::convertRegion},
    };
    (this->*methods.at(call["call"].text()))(call);
  }

private:
  Operation *op(Field call) { return names.op(call["op"].number()); }
  Block *block(Field call) { return names.block(call["block"].number()); }
  Region &region(Field call) { return names.region(call["region"].number()); }

  SmallVector<Value> values(Field list) {
    return llvm::to_vector(list.map([&](Field value) { return names.value(value.number()); }));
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
    for (Field argument : arguments.items()) {
      if (argument["old"].isNull())
        signature.addInputs(types(replay, argument["types"]));
      else if (argument["types"].items().empty())
        signature.remapInput(argument["old"].number(), values(argument["values"]));
      else
        signature.addInputs(argument["old"].number(), types(replay, argument["types"]));
    }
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
    for (Field adopted : call["regions"].items()) {
      Region *region = state.addRegion();
      if (!adopted.isNull())
        rewriter.inlineRegionBefore(names.region(adopted.number()), *region, region->end());
    }
    auto [block, before] = point(call);
    rewriter.setInsertionPoint(block, before);
    names.define(call["first"].number(), rewriter.create(state));
  }

  void modify(Field call) {
    Field parts = call["parts"];
    Operation *edited = op(call);
    rewriter.modifyOpInPlace(edited, [&] {
      edited->setOperands(values(parts["operands"]));
      unsigned position = 0;
      for (Block *successor : blocks(parts["successors"]))
        edited->setSuccessor(successor, position++);
      edited->setAttrs(replay.dictionary(parts["attributes"].text()));
      edited->setLoc(replay.location(parts["location"].text()));
    });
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

  void eraseBlock(Field call) { rewriter.eraseBlock(block(call)); }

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
};

void addRule(Replay &replay, Field rule) {
  StringRef name = rule["name"].text();
  Field test = rule["test"];
  if (test == "fixed")
    replay.addFixed(name, rule["legal"].flag());
  else if (test == "answer")
    replay.addAnswer(name, rule["legal"].json.getAsBoolean());
  else if (test == "typed")
    replay.addTyped(name, rule["control"].number());
  else if (test == "signature")
    replay.addSignature(name);
  else if (test == "marked")
    replay.addMarked(name, rule["mark"].text().str(), rule["least"].number());
  else
    replay.addRecursive(name);
}

void setUp(Replay &replay, Field request) {
  replay.config.allowPatternRollback = request["rollback"].flag();
  replay.config.buildMaterializations = request["materialize"].flag();
  replay.config.foldingMode = request["folding"] == "Never" ? DialectConversionFoldingMode::Never
                              : request["folding"] == "BeforePatterns"
                                  ? DialectConversionFoldingMode::BeforePatterns
                                  : DialectConversionFoldingMode::AfterPatterns;
  for (Field rule : request["types"].items())
    replay.addType(replay.type(rule["from"].text()),
                   rule["to"].isNull() ? std::nullopt : std::optional(types(replay, rule["to"])));
  for (Field callback : request["callbacks"].items()) {
    Field accepts = callback["accepts"], only = callback["only"];
    replay.addCallback(callback["source"].flag(), callback["name"].text().str(),
                       accepts == "Any"      ? Accepts::Any
                       : accepts == "Inputs" ? Accepts::Inputs
                       : accepts == "Only"   ? Accepts::Only
                                             : Accepts::Never,
                       only.isNull() ? Type() : replay.type(only.text()));
  }
  for (Field rule : request["rules"].items())
    addRule(replay, rule);
  for (Field pattern : request["patterns"].items())
    replay.addPattern(pattern["root"].text(), pattern["benefit"].number(),
                      pattern["generates"].map(&Field::text), pattern["recursive"].flag(),
                      pattern["converts"].flag());
  for (Field attempt : request["attempts"].items())
    replay.attempts.push_back(
        {attempt["pattern"].number(), attempt["op"].number(), attempt["folded"].flag(),
         attempt["operands"].map([&](Field group) { return types(replay, group); }),
         attempt["first"].number(), [&replay, attempt](ConversionPatternRewriter &rewriter) {
           for (Field call : attempt["calls"].items())
             Caller(replay, rewriter).call(call);
           return success(attempt["matches"].flag());
         }});
}

void answer(json::Object reply) {
  reply["attempts"] = shared->progress.attempts;
  if (shared->progress.departure != Progress::None)
    reply["departure"] = nameOf(shared->progress.departure);
  reply["departing_pattern"] = shared->progress.departingPattern;
  // One write, so that the reader wakes once.
  llvm::outs().SetBufferSize(1 << 16);
  llvm::outs() << json::Value(std::move(reply)) << '\n';
  llvm::outs().flush();
}

json::Array listenerEvents(const Listener &listener) {
  auto address = [](Operation *op) { return reinterpret_cast<uint64_t>(op); };
  json::Array events;
  for (const Listener::Event &event : listener.events)
    events.push_back(
        json::Object{{"erased", event.erased},
                     {"op", address(event.op)},
                     {"children", json::Array(llvm::map_range(event.children, address))}});
  return events;
}

void setTimer(size_t milliseconds) {
  itimerval timer = {{0, 0},
                     {time_t(milliseconds / 1000), suseconds_t(milliseconds % 1000 * 1000)}};
  setitimer(ITIMER_PROF, &timer, nullptr);
}

/// Answers a request. Returns whether the process is still fit for another.
bool serve(MLIRContext &context, Field request) {
  json::Array diagnostics;
  ScopedDiagnosticHandler handler(&context, [&](Diagnostic &diagnostic) {
    diagnostics.push_back(json::fixUTF8(diagnostic.str()));
  });
  OwningOpRef<ModuleOp> module = parseSourceString<ModuleOp>(request["module"].text(), &context);
  if (!module) {
    answer(json::Object{{"ending", "rejected"}, {"diagnostics", std::move(diagnostics)}});
    return true;
  }
  DenseMap<Operation *, int64_t> positions;
  module->walk<WalkOrder::PreOrder>(
      [&](Operation *op) { positions.insert({op, positions.size()}); });

  Replay replay(context, shared->progress);
  Listener listener;
  setUp(replay, request);
  replay.config.listener = request["listener"].flag() ? &listener : nullptr;
  uint64_t before = fingerprint(*module);
  setTimer(request["patience"].number());
  quarantine::open();
  bool converted = succeeded(replay.run(*module, request["mode"] == "Partial" ? Mode::Partial
                                                 : request["mode"] == "Full"  ? Mode::Full
                                                                              : Mode::Analysis));
  // Without rollback, a failed conversion leaves IR of which nothing is promised.
  bool promised = converted || replay.config.allowPatternRollback;
  bool verifies = promised && succeeded(verify(*module));
  auto position = [&](Operation *op) { return positions.lookup_or(op, -1); };
  json::Object reply{{"ending", converted ? "converted" : "failed"},
                     {"verifies", verifies},
                     {"unchanged", promised && fingerprint(*module) == before},
                     {"module", promised ? print(*module, /*locations=*/true) : ""},
                     {"reported", json::Array(llvm::map_range(replay.reported, position))},
                     {"fingerprints", json::Array(replay.fingerprints)},
                     {"events", listenerEvents(listener)}};
  reply["diagnostics"] = std::move(diagnostics);
  bool fit = verifies || !promised;
  // Freeing can crash too, which must be laid at this request's door.
  ModuleOp released = module.release();
  if (fit)
    released.erase();
  setTimer(0);
  quarantine::Damage damage = quarantine::close();
  reply["written_after_free"] = damage.writtenAfterFree;
  reply["freed_twice"] = damage.freedTwice;
  answer(std::move(reply));
  return fit;
}

void die(int signal) {
  shared->signal = signal;
  shared->depth = backtrace(shared->frames, std::size(shared->frames));
  _exit(EXIT_FAILURE);
}

[[noreturn]] void work(MLIRContext &context) {
  static char spareStack[1 << 16];
  stack_t stack = {};
  stack.ss_sp = spareStack;
  stack.ss_size = sizeof spareStack;
  sigaltstack(&stack, nullptr);
  struct sigaction action = {};
  action.sa_handler = die;
  action.sa_flags = SA_ONSTACK | SA_RESETHAND;
  for (int signal : {SIGSEGV, SIGBUS, SIGABRT, SIGILL, SIGFPE, SIGTRAP, SIGPROF})
    sigaction(signal, &action, nullptr);
  llvm::install_fatal_error_handler([](void *, const char *reason, bool) {
    snprintf(shared->fatalError, sizeof shared->fatalError, "%s", reason);
    die(SIGABRT);
  });

  for (std::string line; std::getline(std::cin, line);) {
    *shared = {};
    if (!serve(context, {llvm::cantFail(json::parse(line))}))
      _exit(retired);
  }
  _exit(EXIT_SUCCESS);
}

/// The child's stack. Its libraries were at the same addresses as the parent's are.
json::Array lastStack() {
  json::Array frames;
  for (void *frame : ArrayRef(shared->frames, shared->depth)) {
    Dl_info info = {};
    if (dladdr(frame, &info))
      frames.push_back(json::Object{
          {"library", json::fixUTF8(StringRef(info.dli_fname).rsplit('/').second)},
          {"function", info.dli_sname ? llvm::demangle(info.dli_sname) : ""},
          {"offset", static_cast<char *>(frame) - static_cast<char *>(info.dli_fbase)}});
  }
  return frames;
}
} // namespace

int main() {
  std::ios::sync_with_stdio(false);
  MLIRContext context(MLIRContext::Threading::DISABLED);
  prepare(context);
  void *memory =
      mmap(nullptr, sizeof(Shared), PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  if (memory == MAP_FAILED)
    return EXIT_FAILURE;
  shared = new (memory) Shared;
  // The first call loads a library, which a signal handler must not do.
  backtrace(shared->frames, 1);

  for (;;) {
    pid_t child = fork();
    int status = 0;
    if (child == 0)
      work(context);
    if (child < 0 || waitpid(child, &status, 0) < 0)
      return EXIT_FAILURE;
    if (WIFEXITED(status) && WEXITSTATUS(status) == EXIT_SUCCESS)
      return EXIT_SUCCESS;
    if (!WIFEXITED(status) || WEXITSTATUS(status) != retired)
      answer(json::Object{{"ending", shared->signal == SIGPROF ? "hung" : "crashed"},
                          {"signal", WIFSIGNALED(status) ? WTERMSIG(status) : shared->signal},
                          {"diagnostics", json::Array{json::fixUTF8(shared->fatalError)}},
                          {"stack", lastStack()}});
  }
}
