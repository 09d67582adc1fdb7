// Reads one conversion a line as JSON, runs it on MLIR's driver, and answers with one line.
//
// It judges nothing. A forked child does the work, so that a crash or a hang costs a fork and not
// a start of MLIR; the parent then answers in its place, from what they share in memory.
//
// With --memcheck it runs under valgrind, which reports an error only once in a process. Each
// request then gets a child of its own.

#include "quarantine.h"
#include "request.h"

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
constexpr uintptr_t pageSize = 4096;

bool underMemcheck = false;

struct Shared {
  Progress progress;
  int signal = 0;
  bool isNullAccess = false;
  int depth = 0;
  void *frames[48] = {};
  char fatalError[256] = {};
} *shared;

/// Writes a reply, to which `addFields` adds what only the child or only the parent knows.
void answer(StringRef ending, function_ref<void(json::OStream &)> addFields) {
  json::OStream reply(llvm::outs());
  reply.object([&] {
    reply.attribute("ending", ending);
    reply.attribute("attempts", shared->progress.attempts);
    if (shared->progress.departure != Progress::None) {
      reply.attribute("departure", nameOf(shared->progress.departure));
      reply.attribute("departing", json::fixUTF8(shared->progress.departing));
    }
    addFields(reply);
  });
  llvm::outs() << '\n';
  llvm::outs().flush();
}

template <typename Range> void addList(json::OStream &reply, StringRef key, const Range &items) {
  reply.attributeArray(key, [&] {
    for (const auto &item : items)
      reply.value(item);
  });
}

void addEvents(json::OStream &reply, const Listener &listener) {
  auto address = [](Operation *op) { return reinterpret_cast<uint64_t>(op); };
  reply.attributeArray("events", [&] {
    for (const Listener::Event &event : listener.events)
      reply.object([&] {
        reply.attribute("erased", event.erased);
        reply.attribute("op", address(event.op));
        addList(reply, "children", llvm::map_range(event.children, address));
      });
  });
}

void setTimer(size_t milliseconds) {
  itimerval timer = {{0, 0},
                     {time_t(milliseconds / 1000), suseconds_t(milliseconds % 1000 * 1000)}};
  setitimer(ITIMER_PROF, &timer, nullptr);
}

/// A new copy of an input, or null. Parsing takes longer than converting, and a case sends its
/// input several times.
OwningOpRef<ModuleOp> load(StringRef text, MLIRContext &context) {
  static std::string lastText;
  static OwningOpRef<ModuleOp> last;
  if (!last || text != lastText) {
    last = parseSourceString<ModuleOp>(text, &context);
    lastText = text;
  }
  return last ? last->clone() : nullptr;
}

/// Answers a request. Returns whether the process is still fit for another.
bool serve(MLIRContext &context, Field request) {
  std::vector<std::string> diagnostics;
  ScopedDiagnosticHandler handler(&context, [&](Diagnostic &diagnostic) {
    diagnostics.push_back(json::fixUTF8(diagnostic.str()));
  });
  OwningOpRef<ModuleOp> module = load(request["module"].text(), context);
  if (!module) {
    answer("rejected", [&](json::OStream &reply) { addList(reply, "diagnostics", diagnostics); });
    return true;
  }
  DenseMap<Operation *, int64_t> positions;
  module->walk<WalkOrder::PreOrder>(
      [&](Operation *op) { positions.insert({op, positions.size()}); });

  Replay replay(context, shared->progress);
  Listener listener;
  setUp(replay, request);
  replay.config.listener = request["listener"].flag() ? &listener : nullptr;
  uint64_t before = Fingerprint::of(*module);
  setTimer(request["patience"].number());
  quarantine::open();
  bool converted = succeeded(replay.run(*module, request["mode"] == "Partial" ? Mode::Partial
                                                 : request["mode"] == "Full"  ? Mode::Full
                                                                              : Mode::Analysis));
  // Without rollback, a failed conversion leaves IR of which nothing is promised.
  bool promised = converted || replay.config.allowPatternRollback;
  bool unchanged = promised && Fingerprint::of(*module) == before;
  bool verifies = unchanged || (promised && succeeded(verify(*module)));
  bool isResult = converted && request["mode"] != "Analysis";
  if (underMemcheck && converted)
    replay.describeReported(llvm::nulls());
  std::string text = isResult || (promised && !unchanged) ? print(*module, /*locations=*/true) : "";
  bool fit = verifies || !promised;
  // Freeing can crash too, which must be laid at this request's door.
  ModuleOp released = module.release();
  if (fit)
    released.erase();
  setTimer(0);
  quarantine::Damage damage = quarantine::close();
  auto position = [&](Operation *op) { return positions.lookup_or(op, -1); };
  answer(converted ? "converted" : "failed", [&](json::OStream &reply) {
    reply.attribute("verifies", verifies);
    reply.attribute("unchanged", unchanged);
    reply.attribute("module", StringRef(text));
    reply.attribute("written_after_free", damage.writtenAfterFree);
    reply.attribute("freed_twice", damage.freedTwice);
    addList(reply, "reported", llvm::map_range(replay.reported, position));
    addList(reply, "fingerprints", replay.fingerprints);
    addList(reply, "diagnostics", diagnostics);
    addEvents(reply, listener);
  });
  return fit && !underMemcheck;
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
  action.sa_sigaction = [](int signal, siginfo_t *info, void *) {
    shared->isNullAccess = signal == SIGSEGV && info->si_code == SEGV_MAPERR &&
                           reinterpret_cast<uintptr_t>(info->si_addr) < pageSize;
    die(signal);
  };
  // The timer must not go off while a crash is being noted.
  sigfillset(&action.sa_mask);
  action.sa_flags = SA_SIGINFO | SA_ONSTACK | SA_RESETHAND;
  for (int signal : {SIGSEGV, SIGBUS, SIGABRT, SIGILL, SIGFPE, SIGTRAP, SIGPROF})
    sigaction(signal, &action, nullptr);
  llvm::install_fatal_error_handler([](void *, const char *reason, bool) {
    snprintf(shared->fatalError, sizeof shared->fatalError, "%s", reason);
    die(SIGABRT);
  });

  fields::Reader reader;
  for (std::string line; std::getline(std::cin, line);) {
    *shared = {};
    if (!serve(context, reader.read(line)))
      _exit(retired);
  }
  _exit(EXIT_SUCCESS);
}

/// The child's stack. Its libraries were at the same addresses as the parent's are.
json::Array lastStack() {
  // Each look-up goes through all the symbols of a library.
  static DenseMap<void *, Dl_info> known;
  json::Array frames;
  for (void *frame : ArrayRef(shared->frames, shared->depth)) {
    auto [entry, isNew] = known.try_emplace(frame);
    Dl_info &info = entry->second;
    if (isNew)
      dladdr(frame, &info);
    if (info.dli_fname)
      frames.push_back(json::Object{
          {"library", json::fixUTF8(StringRef(info.dli_fname).rsplit('/').second)},
          {"function", info.dli_sname ? llvm::demangle(info.dli_sname) : ""},
          {"offset", static_cast<char *>(frame) - static_cast<char *>(info.dli_fbase)}});
  }
  return frames;
}
} // namespace

int main(int count, char **arguments) {
  underMemcheck = count > 1 && StringRef(arguments[1]) == "--memcheck";
  std::ios::sync_with_stdio(false);
  // One write for each reply, so that the reader wakes once.
  llvm::outs().SetBufferSize(1 << 16);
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
      answer(shared->signal == SIGPROF ? "hung" : "crashed", [&](json::OStream &reply) {
        reply.attribute("signal", WIFSIGNALED(status) ? WTERMSIG(status) : shared->signal);
        reply.attribute("is_null_access", shared->isNullAccess);
        reply.attribute("diagnostics", json::Array{json::fixUTF8(shared->fatalError)});
        reply.attribute("stack", underMemcheck ? json::Array() : lastStack());
      });
  }
}
