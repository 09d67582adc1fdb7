#include "replay.h"

using namespace replay;

struct Run {
  const char *title;
  /// Describes the conversion, and returns its mode.
  Mode (*setUp)(Replay &, Listener &);
};

/// Returns whether the IR verifies afterwards.
static bool perform(const Run &run, StringRef input, MLIRContext &context) {
  llvm::errs() << "== " << run.title << "\n";
  OwningOpRef<ModuleOp> module = parseSourceString<ModuleOp>(input, &context);
  Progress progress;
  Listener listener;
  Replay replay(context, progress);
  bool converted = succeeded(replay.run(*module, run.setUp(replay, listener)));

  llvm::errs() << "the conversion " << (converted ? "succeeded" : "failed") << " after "
               << progress.attempts << " of " << replay.attempts.size() << " expected attempts\n";
  if (progress.departure != Progress::None)
    llvm::errs() << "then came " << progress.departing << ": unexpected "
                 << nameOf(progress.departure) << "\n";
  if (converted)
    replay.describeReported(llvm::errs());
  for (const Listener::Event &event : listener.events)
    llvm::errs() << "the listener heard that " << event.op
                 << (event.erased ? " was erased\n" : " was inserted\n");
  llvm::errs() << print(*module, /*locations=*/false) << "\n";
  return succeeded(verify(*module));
}

// The input is numbered from 0 in the order of its text: each op, its results and its regions, and
// then each of its blocks with its arguments and ops.
// BEGIN CASE
static const char *input = "";
static const std::vector<Run> runs;
// END CASE

int main() {
  MLIRContext context;
  prepare(context);
  ScopedDiagnosticHandler handler(
      &context, [](Diagnostic &diagnostic) { llvm::errs() << "error: " << diagnostic << "\n"; });
  bool verifies = true;
  for (const Run &run : runs)
    verifies &= perform(run, input, context);
  return verifies ? EXIT_SUCCESS : EXIT_FAILURE;
}
