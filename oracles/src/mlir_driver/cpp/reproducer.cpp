#include "replay.h"

using namespace replay;

/// Describes the conversion, and returns its mode.
using SetUp = Mode (*)(Replay &, Listener &);

static int run(StringRef input, SetUp setUp) {
  MLIRContext context;
  prepare(context);
  ScopedDiagnosticHandler handler(
      &context, [](Diagnostic &diagnostic) { llvm::errs() << "error: " << diagnostic << "\n"; });
  OwningOpRef<ModuleOp> module = parseSourceString<ModuleOp>(input, &context);
  Progress progress;
  Listener listener;
  Replay replay(context, progress);
  bool converted = succeeded(replay.run(*module, setUp(replay, listener)));

  llvm::errs() << "the conversion " << (converted ? "succeeded" : "failed") << " after "
               << progress.attempts << " of " << replay.attempts.size() << " expected attempts\n";
  if (progress.departure != Progress::None)
    llvm::errs() << "then pattern " << progress.departingPattern << " was tried: unexpected "
                 << nameOf(progress.departure) << "\n";
  llvm::errs() << replay.reported.size() << " ops were reported\n";
  for (const Listener::Event &event : listener.events)
    llvm::errs() << "the listener heard that " << event.op
                 << (event.erased ? " was erased\n" : " was inserted\n");
  llvm::errs() << print(*module, /*locations=*/false) << "\n";
  return failed(verify(*module));
}

// The input is numbered from 0 in the order of its text: each op, its results and its regions, and
// then each of its blocks with its arguments and ops.
// BEGIN CASE
static const char *input = "";
static SetUp thisMode, otherMode;
// END CASE

int main(int count, char **) { return run(input, count > 1 ? otherMode : thisMode); }
