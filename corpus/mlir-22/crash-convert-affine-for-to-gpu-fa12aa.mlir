// irsmith-finding: 1
// RUN: mlir-opt %s --pass-pipeline='builtin.module(func.func(convert-affine-for-to-gpu))' | FileCheck %s
// CHECK: module
// END.
//
// kind: crash
// message: signal 6 in mlir::PassNameCLParser::~PassNameCLParser
// pass: convert-affine-for-to-gpu
// tool: mlir-opt-22
// version: Debian LLVM version 22.1.8
// oracle: passes
// pipeline: builtin.module(func.func(convert-affine-for-to-gpu))
// signature: mlir::PassNameCLParser::~PassNameCLParser < llvm::llvm_shutdown
// ops: 10
// reproduce: irsmith check FILE --opt mlir-opt-22 --pipeline 'builtin.module(func.func(convert-affine-for-to-gpu))'

func.func @f(%arg0: tensor<1x1x1xi32>) -> i32 {
  %c0_i32 = arith.constant 0 : i32
  %0 = affine.for %arg1 = 0 to 1 iter_args(%arg2 = %c0_i32) -> (i32) {
    %1 = affine.for %arg3 = 0 to 2 iter_args(%arg4 = %arg2) -> (i32) {
      %2 = affine.for %arg5 = 0 to 3 iter_args(%arg6 = %arg4) -> (i32) {
        %extracted = tensor.extract %arg0[%arg1, %arg3, %arg5] : tensor<1x1x1xi32>
        affine.yield %extracted : i32
      }
      affine.yield %2 : i32
    }
    affine.yield %1 : i32
  }
  return %0 : i32
}
//
// detail| Stack dump:
// detail| Stack dump without symbol names (ensure you have llvm-symbolizer in your PATH or set the environment var `LLVM_SYMBOLIZER_PATH` to point to it):
// detail| 0  libLLVM.so.22.1 0x00007fa1968b8786 llvm::sys::PrintStackTrace(llvm::raw_ostream&, int) + 54
// detail| 1  libLLVM.so.22.1 0x00007fa1968b5fd3 llvm::sys::RunSignalHandlers() + 131
// detail| 2  libLLVM.so.22.1 0x00007fa1968b94f4
// detail| 3  libc.so.6       0x00007fa19145a050
// detail| 4  libc.so.6       0x00007fa1914a8eec
// detail| 5  libc.so.6       0x00007fa191459fb2 gsignal + 18
// detail| 6  libc.so.6       0x00007fa191444472 abort + 211
// detail| 7  libc.so.6       0x00007fa19149d42f
// detail| 8  libc.so.6       0x00007fa1914b286a
// detail| 9  libc.so.6       0x00007fa1914b3114
// detail| 10 libc.so.6       0x00007fa1914b326c
// detail| 11 libc.so.6       0x00007fa1914b4900
// detail| 12 libc.so.6       0x00007fa1914b6f5f __libc_free + 111
// detail| 13 libMLIR.so.22.1 0x00007fa1a0ba2781
// detail| 14 libMLIR.so.22.1 0x00007fa1a0ba09a7 mlir::PassNameCLParser::~PassNameCLParser() + 23
// detail| 15 libMLIR.so.22.1 0x00007fa1a0b9c0c1
// detail| 16 libLLVM.so.22.1 0x00007fa19681bc95 llvm::llvm_shutdown() + 53
// detail| 17 libLLVM.so.22.1 0x00007fa196806cb1 llvm::InitLLVM::~InitLLVM() + 65
// detail| 18 libMLIR.so.22.1 0x00007fa1a0dc766b mlir::MlirOptMain(int, char**, llvm::StringRef, llvm::StringRef, mlir::DialectRegistry&) + 731
// detail| 19 libMLIR.so.22.1 0x00007fa1a0dc77d8 mlir::MlirOptMain(int, char**, llvm::StringRef, mlir::DialectRegistry&) + 312
// detail| 20 mlir-opt-22     0x00005653e1040291 main + 865
// detail| 21 libc.so.6       0x00007fa19144524a
// detail| 22 libc.so.6       0x00007fa191445305 __libc_start_main + 133
// detail| 23 mlir-opt-22     0x00005653e103fe61 _start + 33
