// Ways to tell whether IR has changed.

#pragma once

#include "symbols.h"

#include "mlir/IR/Verifier.h"
#include "mlir/Interfaces/SideEffectInterfaces.h"

namespace irsmith_probe {

struct Hash {
  uint64_t value = 0;

  void add(uint64_t word) {
    value = (value ^ word) * 0x9e3779b97f4a7c15;
    value ^= value >> 29;
  }
  void add(const void *address) { add(uint64_t(uintptr_t(address))); }
};

/// The name, the attributes and the result types of an op.
inline Hash hashOfKind(Operation *op) {
  Hash hash;
  hash.add(op->getName().getAsOpaquePointer());
  hash.add(op->getRawDictionaryAttrs().getAsOpaquePointer());
  if (op->getPropertiesStorageSize())
    hash.add(uint64_t(size_t(op->hashProperties())));
  for (Value result : op->getResults())
    hash.add(result.getType().getAsOpaquePointer());
  return hash;
}

/// All about one op, apart from the ops inside it and the order of its uses.
struct Fingerprint {
  Operation *op;
  /// Of what it has itself, and of its blocks and their arguments.
  uint64_t own, blocks;
  Block *block;
  Operation *next;

  /// With `isBrief`, an op with very many blocks does not cost in proportion.
  Fingerprint(Operation *op, bool isBrief)
      : op(op), block(op->getBlock()), next(block ? op->getNextNode() : nullptr) {
    Hash hash = hashOfKind(op);
    hash.add(op->getLoc().getAsOpaquePointer());
    for (OpOperand &operand : op->getOpOperands())
      hash.add(operand.get().getAsOpaquePointer());
    for (Block *successor : op->getSuccessors())
      hash.add(successor);
    own = hash.value;

    hash = {};
    size_t left = isBrief ? 8 : SIZE_MAX;
    for (Region &region : op->getRegions()) {
      hash.add(&region);
      for (auto inner = region.begin(); inner != region.end() && left; ++inner, --left) {
        hash.add(&*inner);
        hash.add(inner->empty() ? nullptr : &inner->front());
        for (Value argument : inner->getArguments()) {
          hash.add(argument.getAsOpaquePointer());
          hash.add(argument.getType().getAsOpaquePointer());
        }
      }
    }
    blocks = hash.value;
  }
};

template <typename Visit> void forEachOp(Operation *op, Visit &&visit) {
  visit(op);
  for (Region &region : op->getRegions())
    for (Block &block : region)
      for (Operation &inner : block)
        forEachOp(&inner, visit);
}

/// The fingerprints of all ops in a scope, or of a bounded number around one op.
struct Snapshot {
  SmallVector<Fingerprint, 32> ops;
  bool isWhole = false;

  void takeWhole(Operation *scope) {
    ops.clear();
    isWhole = true;
    forEachOp(scope, [&](Operation *op) { ops.emplace_back(op, false); });
  }

  void takeAround(Operation *root) {
    ops.clear();
    isWhole = false;
    add(root);
    add(root->getParentOp());
    add(root->getBlock() ? root->getPrevNode() : nullptr);
    addUsers(root->getResults(), 12);
    for (OpOperand &operand : root->getOpOperands().take_front(8))
      add(operand.get() ? operand.get().getDefiningOp() : nullptr);
    size_t end = ops.size() + 12;
    for (Region &region : root->getRegions()) {
      if (region.empty() || region.front().empty())
        continue;
      add(&region.front().back());
      for (auto op = region.front().begin(); op != region.front().end() && ops.size() < end; ++op)
        add(&*op);
    }
  }

  bool has(Operation *op) const {
    return llvm::any_of(ops, [&](const Fingerprint &print) { return print.op == op; });
  }

private:
  void add(Operation *op) {
    if (op)
      ops.emplace_back(op, true);
  }

  void addUsers(ResultRange results, size_t left) {
    for (auto use = results.use_begin(); use != results.use_end() && left; ++use, --left)
      add(use->getOwner());
  }
};

/// Equal for two states of `scope` that differ only in addresses, in locations and in new ops that
/// are dead, which pile up while the driver is too busy to erase them.
inline uint64_t structureOf(Operation *scope, function_ref<bool(Operation *)> isNew) {
  std::vector<Operation *> fresh;
  forEachOp(scope, [&](Operation *op) {
    if (isNew(op) && !op->getNumRegions())
      fresh.push_back(op);
  });
  DenseSet<Operation *> dead;
  for (Operation *op : llvm::reverse(fresh))
    if (llvm::all_of(op->getUsers(), [&](Operation *user) { return dead.contains(user); }) &&
        wouldOpBeTriviallyDead(op))
      dead.insert(op);

  DenseMap<const void *, uint64_t> numbers;
  Hash hash;
  auto mention = [&](const void *it) {
    hash.add(numbers.try_emplace(it, numbers.size()).first->second);
  };
  forEachOp(scope, [&](Operation *op) {
    if (dead.contains(op))
      return;
    hash.add(hashOfKind(op).value);
    mention(op->getBlock());
    for (Value operand : op->getOperands())
      mention(operand.getAsOpaquePointer());
    for (Value result : op->getResults())
      mention(result.getAsOpaquePointer());
    for (Block *successor : op->getSuccessors())
      mention(successor);
    for (Region &region : op->getRegions())
      for (Block &block : region)
        for (Value argument : block.getArguments()) {
          mention(argument.getAsOpaquePointer());
          hash.add(argument.getType().getAsOpaquePointer());
        }
  });
  return hash.value;
}

/// The generic form, since an op's own printer may crash on IR that is half rewritten.
inline std::string print(Operation *scope) {
  std::string text;
  llvm::raw_string_ostream stream(text);
  scope->print(stream, OpPrintingFlags().printGenericOpForm().assumeVerified().useLocalScope());
  return text + "\n";
}

/// The verifier's first complaint, which is empty if `scope` is valid.
inline std::string complaintAbout(Operation *scope) {
  std::string complaint;
  ScopedDiagnosticHandler handler(scope->getContext(), [&](Diagnostic &diagnostic) {
    if (complaint.empty() && diagnostic.getSeverity() == DiagnosticSeverity::Error)
      complaint = diagnostic.str();
    return success();
  });
  if (succeeded(verify(scope)))
    return "";
  return complaint.empty() ? "the verifier fails" : complaint;
}

inline Operation *outermost(Operation *op) {
  while (Operation *parent = op->getParentOp())
    op = parent;
  return op;
}

} // namespace irsmith_probe
