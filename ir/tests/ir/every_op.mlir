#map = affine_map<()[s0] -> (s0, 0)>
#map1 = affine_map<(d0)[s0] -> (d0 * 2 - s0)>
#map2 = affine_map<(d0) -> (d0, 3)>
#map3 = affine_map<(d0) -> (d0)>
#map4 = affine_map<(d0) -> ()>
#map5 = affine_map<(d0, d1) -> (d0)>
#set = affine_set<(d0) : (d0 - 1 >= 0)>
memref.global "private" constant @table : memref<2xi8> = dense<[1, 2]> {alignment = 8 : i64}
func.func private @external(i32 {t.flag}) -> i32
func.func @scalars(%arg0: i32, %arg1: f32, %arg2: index, %arg3: i1) {
  %0 = arith.addi %arg0, %arg0 : i32
  %1 = arith.andi %arg0, %arg0 : i32
  %2 = arith.ceildivsi %arg0, %arg0 : i32
  %3 = arith.ceildivui %arg0, %arg0 : i32
  %4 = arith.divsi %arg0, %arg0 exact : i32
  %5 = arith.divui %arg0, %arg0 : i32
  %6 = arith.floordivsi %arg0, %arg0 : i32
  %7 = arith.maxsi %arg0, %arg0 : i32
  %8 = arith.maxui %arg0, %arg0 : i32
  %9 = arith.minsi %arg0, %arg0 : i32
  %10 = arith.minui %arg0, %arg0 : i32
  %11 = arith.muli %arg0, %arg0 : i32
  %low, %high = arith.mulsi_extended %arg0, %arg0 : i32
  %low_0, %high_1 = arith.mului_extended %arg0, %arg0 : i32
  %12 = arith.ori %arg0, %arg0 : i32
  %13 = arith.remsi %arg0, %arg0 : i32
  %14 = arith.remui %arg0, %arg0 : i32
  %15 = arith.shli %arg0, %arg0 overflow<nsw, nuw> : i32
  %16 = arith.shrsi %arg0, %arg0 : i32
  %17 = arith.shrui %arg0, %arg0 : i32
  %18 = arith.subi %arg0, %arg0 : i32
  %19 = arith.xori %arg0, %arg0 : i32
  %20 = arith.addf %arg1, %arg1 fastmath<fast> : f32
  %21 = arith.divf %arg1, %arg1 : f32
  %22 = arith.maximumf %arg1, %arg1 : f32
  %23 = arith.maxnumf %arg1, %arg1 : f32
  %24 = arith.minimumf %arg1, %arg1 : f32
  %25 = arith.minnumf %arg1, %arg1 : f32
  %26 = arith.mulf %arg1, %arg1 : f32
  %27 = arith.remf %arg1, %arg1 : f32
  %28 = arith.subf %arg1, %arg1 : f32
  %29 = arith.negf %arg1 : f32
  %30 = math.atan2 %arg1, %arg1 : f32
  %31 = math.copysign %arg1, %arg1 : f32
  %32 = math.powf %arg1, %arg1 : f32
  %33 = math.absf %arg1 : f32
  %34 = math.acos %arg1 : f32
  %35 = math.acosh %arg1 : f32
  %36 = math.asin %arg1 : f32
  %37 = math.asinh %arg1 : f32
  %38 = math.atan %arg1 : f32
  %39 = math.atanh %arg1 : f32
  %40 = math.cbrt %arg1 : f32
  %41 = math.ceil %arg1 : f32
  %42 = math.cos %arg1 : f32
  %43 = math.cosh %arg1 : f32
  %44 = math.erf %arg1 : f32
  %45 = math.erfc %arg1 : f32
  %46 = math.exp %arg1 : f32
  %47 = math.exp2 %arg1 : f32
  %48 = math.expm1 %arg1 : f32
  %49 = math.floor %arg1 : f32
  %50 = math.isfinite %arg1 : f32
  %51 = math.isinf %arg1 : f32
  %52 = math.isnan %arg1 : f32
  %53 = math.isnormal %arg1 : f32
  %54 = math.log %arg1 : f32
  %55 = math.log10 %arg1 : f32
  %56 = math.log1p %arg1 : f32
  %57 = math.log2 %arg1 : f32
  %58 = math.round %arg1 : f32
  %59 = math.roundeven %arg1 : f32
  %60 = math.rsqrt %arg1 : f32
  %61 = math.sin %arg1 : f32
  %62 = math.sinh %arg1 : f32
  %63 = math.sqrt %arg1 : f32
  %64 = math.tan %arg1 : f32
  %65 = math.tanh %arg1 : f32
  %66 = math.trunc %arg1 : f32
  %67 = math.absi %arg0 : i32
  %68 = math.ctlz %arg0 : i32
  %69 = math.ctpop %arg0 : i32
  %70 = math.cttz %arg0 : i32
  %71 = index.add %arg2, %arg2
  %72 = index.and %arg2, %arg2
  %73 = index.ceildivs %arg2, %arg2
  %74 = index.ceildivu %arg2, %arg2
  %75 = index.divs %arg2, %arg2
  %76 = index.divu %arg2, %arg2
  %77 = index.floordivs %arg2, %arg2
  %78 = index.maxs %arg2, %arg2
  %79 = index.maxu %arg2, %arg2
  %80 = index.mins %arg2, %arg2
  %81 = index.minu %arg2, %arg2
  %82 = index.mul %arg2, %arg2
  %83 = index.or %arg2, %arg2
  %84 = index.rems %arg2, %arg2
  %85 = index.remu %arg2, %arg2
  %86 = index.shl %arg2, %arg2
  %87 = index.shrs %arg2, %arg2
  %88 = index.shru %arg2, %arg2
  %89 = index.sub %arg2, %arg2
  %90 = index.xor %arg2, %arg2
  %91 = arith.extsi %arg0 : i32 to i64
  %92 = arith.extui %arg0 : i32 to i64
  %93 = arith.trunci %arg0 overflow<nsw> : i32 to i8
  %94 = arith.fptosi %arg1 : f32 to i32
  %95 = arith.fptoui %arg1 : f32 to i32
  %96 = arith.bitcast %arg1 : f32 to i32
  %97 = arith.sitofp %arg0 : i32 to f32
  %98 = arith.uitofp %arg0 : i32 to f32
  %99 = arith.index_cast %arg0 : i32 to index
  %100 = arith.index_castui %arg0 : i32 to index
  %101 = arith.extf %arg1 : f32 to f64
  %102 = arith.truncf %arg1 downward : f32 to f16
  %103 = arith.scaling_extf %arg1, %arg1 : f32, f32 to f64
  %104 = arith.scaling_truncf %arg1, %arg1 : f32, f32 to f16
  %sum, %overflow = arith.addui_extended %arg0, %arg0 : i32, i1
  %105 = arith.cmpi ult, %arg0, %arg0 : i32
  %106 = arith.cmpf uno, %arg1, %arg1 : f32
  %107 = arith.select %arg3, %arg1, %arg1 : f32
  %c7_i32 = arith.constant 7 : i32
  %108 = math.ipowi %arg0, %arg0 : i32
  %109 = math.fpowi %arg1, %arg0 : f32, i32
  %110 = math.fma %arg1, %arg1, %arg1 : f32
  %111 = math.clampf %arg1 to [%arg1, %arg1] : f32
  %sin, %cos = math.sincos %arg1 : f32
  %112 = index.casts %arg0 : i32 to index
  %113 = index.castu %arg2 : index to i8
  %114 = index.cmp sle(%arg2, %arg2)
  %idx-1 = index.constant -1
  %true = index.bool.constant true
  %115 = index.sizeof
  %116 = ub.poison : i32
  %117:2 = builtin.unrealized_conversion_cast %arg0 : i32 to f32, i8
  %f = constant @external : (i32) -> i32
  %118 = call_indirect %f(%arg0) : (i32) -> i32
  %119 = call @external(%arg0) : (i32) -> i32
  cf.assert %arg3, "holds"
  cf.cond_br %arg3 weights([1, 9]), ^bb1(%arg0 : i32), ^bb2
^bb1(%120: i32):  // 2 preds: ^bb0, ^bb1
  cf.switch %120 : i32, [
    default: ^bb2,
    3: ^bb1(%120 : i32),
    5: ^bb3
  ]
^bb2:  // 2 preds: ^bb0, ^bb1
  cf.br ^bb3
^bb3:  // 2 preds: ^bb1, ^bb2
  ub.unreachable
}
func.func @loops(%arg0: index, %arg1: index, %arg2: f32, %arg3: i1, %arg4: memref<4x4xf32>, %arg5: tensor<4x4xf32>, %arg6: memref<1xi32>) {
  %0 = scf.for unsigned %arg7 = %arg0 to %arg1 step %arg0 iter_args(%arg8 = %arg2) -> (f32) {
    scf.if %arg3 {
    } else {
    }
    scf.yield %arg8 : f32
  }
  %1 = scf.while (%arg7 = %arg2) : (f32) -> f32 {
    scf.condition(%arg3) %arg7 : f32
  } do {
  ^bb0(%arg7: f32):
    scf.yield %arg7 : f32
  }
  scf.index_switch %arg0
  case 2 {
    scf.yield
  }
  default {
    scf.execute_region {
      scf.yield
    }
  }
  %2 = scf.parallel (%arg7) = (%arg0) to (%arg1) step (%arg0) init (%arg2) -> f32 {
    scf.reduce(%arg2 : f32) {
    ^bb0(%arg8: f32, %arg9: f32):
      scf.reduce.return %arg8 : f32
    }
  }
  %3 = scf.forall (%arg7, %arg8) in (4, %arg0) shared_outs(%arg9 = %arg5) -> (tensor<4x4xf32>) {
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %arg5 into %arg9[0, 0] [4, 4] [1, 1] : tensor<4x4xf32> into tensor<4x4xf32>
    }
  }
  affine.for %arg7 = max #map()[%arg0] to 4 step 2 {
    affine.if #set(%arg7) {
      %11 = affine.load %arg4[%arg7 - 1, symbol(%arg0) mod 4] : memref<4x4xf32>
      affine.store %11, %arg4[0, %arg7 floordiv 2] : memref<4x4xf32>
    }
    %7 = affine.vector_load %arg4[%arg7, 0] : memref<4x4xf32>, vector<4xf32>
    affine.vector_store %7, %arg4[%arg7, 0] : memref<4x4xf32>, vector<4xf32>
    affine.prefetch %arg4[%arg7, 0], read, locality<3>, data : memref<4x4xf32>
    %8 = affine.apply #map1(%arg7)[%arg0]
    %9 = affine.min #map2(%arg7)
    %10 = affine.max #map2(%arg7)
  }
  %4 = affine.parallel (%arg7) = (0) to (min(4, symbol(%arg0))) step (2) reduce ("mulf") -> (f32) {
    affine.yield %arg2 : f32
  }
  %5:2 = affine.delinearize_index %arg0 into (4, %arg1) : index, index
  %6 = affine.linearize_index disjoint [%arg0, %arg1] by (4) : index
  affine.dma_start %arg4[%arg0, 0], %arg4[0, %arg1], %arg6[0], %arg0 : memref<4x4xf32>, memref<4x4xf32>, memref<1xi32>
  affine.dma_wait %arg6[0], %arg0 : memref<1xi32>
  return
}
func.func @buffers(%arg0: index, %arg1: f32, %arg2: i1, %arg3: memref<4x4xf32>, %arg4: memref<4xf32>, %arg5: memref<64xi8>, %arg6: memref<1xindex>) {
  %alloc = memref.alloc(%arg0) : memref<?xf32>
  memref.alloca_scope {
    %alloca = memref.alloca() {alignment = 16 : i64} : memref<4xf32>
  }
  %assume_align = memref.assume_alignment %arg3, 16 : memref<4x4xf32>
  %0 = memref.atomic_rmw addf %arg1, %arg4[%arg0] : (f32, memref<4xf32>) -> f32
  %1 = memref.generic_atomic_rmw %arg4[%arg0] : memref<4xf32> {
  ^bb0(%arg7: f32):
    memref.atomic_yield %arg7 : f32
  }
  %cast = memref.cast %arg4 : memref<4xf32> to memref<*xf32>
  %collapse_shape = memref.collapse_shape %arg3 [[0, 1]] : memref<4x4xf32> into memref<16xf32>
  %expand_shape = memref.expand_shape %alloc [[0, 1]] output_shape [%arg0, 2] : memref<?xf32> into memref<?x2xf32>
  memref.copy %arg4, %alloc : memref<4xf32> to memref<?xf32>
  %dim = memref.dim %arg3, %arg0 : memref<4x4xf32>
  %2 = memref.rank %arg3 : memref<4x4xf32>
  %3:2 = memref.distinct_objects %arg3, %arg4 : memref<4x4xf32>, memref<4xf32>
  memref.dma_start %arg4[%arg0], %arg4[%arg0], %arg0, %arg5[%arg0], %arg0, %arg0 : memref<4xf32>, memref<4xf32>, memref<64xi8>
  memref.dma_wait %arg5[%arg0], %arg0 : memref<64xi8>
  %intptr = memref.extract_aligned_pointer_as_index %arg4 : memref<4xf32> -> index
  %4:4 = memref.extract_strided_metadata %arg4 : memref<4xf32> -> memref<f32>, index, index, index
  %5 = memref.get_global @table : memref<2xi8>
  %6 = memref.load %arg4[%arg0] : memref<4xf32>
  memref.store %arg1, %arg4[%arg0] {nontemporal = true} : memref<4xf32>
  %memspacecast = memref.memory_space_cast %arg4 : memref<4xf32> to memref<4xf32, 1>
  memref.prefetch %arg4[%arg0], write, locality<0>, instr : memref<4xf32>
  %7 = memref.realloc %arg4(%arg0) : memref<4xf32> to memref<?xf32>
  %reinterpret_cast = memref.reinterpret_cast %arg4 to offset: [%arg0], sizes: [2], strides: [2] : memref<4xf32> to memref<2xf32, strided<[2], offset: ?>>
  %reshape = memref.reshape %arg3(%arg6) : (memref<4x4xf32>, memref<1xindex>) -> memref<?xf32>
  %subview = memref.subview %arg3[1, 0] [1, 2] [1, 2] : memref<4x4xf32> to memref<2xf32, strided<[2], offset: 4>>
  %transpose = memref.transpose %arg3 (d0, d1) -> (d1, d0) : memref<4x4xf32> to memref<4x4xf32, strided<[1, 4]>>
  %view = memref.view %arg5[%arg0][] : memref<64xi8> to memref<4xf32>
  memref.dealloc %alloc : memref<?xf32>
  %8 = bufferization.clone %arg4 : memref<4xf32> to memref<4xf32>
  %9 = bufferization.dealloc (%arg4 : memref<4xf32>) if (%arg2) retain (%arg3 : memref<4x4xf32>)
  %10 = bufferization.to_tensor %arg3 restrict writable : memref<4x4xf32> to tensor<4x4xf32>
  %11 = bufferization.to_buffer %10 read_only : tensor<4x4xf32> to memref<4x4xf32>
  %12 = bufferization.alloc_tensor() copy(%10) size_hint=%arg0 : tensor<4x4xf32>
  bufferization.materialize_in_destination %10 in writable %arg3 : (tensor<4x4xf32>, memref<4x4xf32>) -> ()
  bufferization.dealloc_tensor %10 : tensor<4x4xf32>
  return
}
func.func @tensors(%arg0: index, %arg1: f32, %arg2: tensor<4x4xf32>, %arg3: tensor<4x1xindex>, %arg4: tensor<1xindex>) {
  %0 = tensor.bitcast %arg2 : tensor<4x4xf32> to tensor<4x4xi32>
  %cast = tensor.cast %arg2 : tensor<4x4xf32> to tensor<?x4xf32>
  %collapsed = tensor.collapse_shape %arg2 [[0, 1]] : tensor<4x4xf32> into tensor<16xf32>
  %expanded = tensor.expand_shape %collapsed [[0, 1]] output_shape [2, 8] : tensor<16xf32> into tensor<2x8xf32>
  %concat = tensor.concat dim(1) %arg2, %arg2 : (tensor<4x4xf32>, tensor<4x4xf32>) -> tensor<4x8xf32>
  %dim = tensor.dim %arg2, %arg0 : tensor<4x4xf32>
  %rank = tensor.rank %arg2 : tensor<4x4xf32>
  %1 = tensor.empty(%arg0) : tensor<?xf32>
  %extracted = tensor.extract %arg2[%arg0, %arg0] : tensor<4x4xf32>
  %inserted = tensor.insert %arg1 into %arg2[%arg0, %arg0] : tensor<4x4xf32>
  %extracted_slice = tensor.extract_slice %arg2[%arg0, 0] [1, 4] [1, 1] : tensor<4x4xf32> to tensor<4xf32>
  %inserted_slice = tensor.insert_slice %extracted_slice into %arg2[0, %arg0] [4, 1] [1, 1] : tensor<4xf32> into tensor<4x4xf32>
  %from_elements = tensor.from_elements %arg1, %arg1 : tensor<2xf32>
  %gather = tensor.gather %arg2[%arg3] gather_dims([0]) : (tensor<4x4xf32>, tensor<4x1xindex>) -> tensor<4x4xf32>
  %scatter = tensor.scatter %arg2 into %arg2[%arg3] scatter_dims([0]) unique : (tensor<4x4xf32>, tensor<4x4xf32>, tensor<4x1xindex>) -> tensor<4x4xf32>
  %generated = tensor.generate %arg0 {
  ^bb0(%arg5: index):
    tensor.yield %arg1 : f32
  } : tensor<?xf32>
  %padded = tensor.pad %extracted_slice nofold low[1] high[%arg0] {
  ^bb0(%arg5: index):
    tensor.yield %arg1 : f32
  } : tensor<4xf32> to tensor<?xf32>
  %reshape = tensor.reshape %arg2(%arg4) : (tensor<4x4xf32>, tensor<1xindex>) -> tensor<16xf32>
  %splat = tensor.splat %arg1[%arg0] : tensor<?xf32>
  return
}
func.func @vectors(%arg0: index, %arg1: f32, %arg2: vector<4xf32>, %arg3: vector<4x4xf32>, %arg4: memref<4xf32>, %arg5: memref<4x4xf32>) {
  %0 = vector.create_mask %arg0 : vector<4xi1>
  %1 = vector.step : vector<4xindex>
  %2 = vector.constant_mask [2] : vector<4xi1>
  %3 = vector.bitcast %arg2 : vector<4xf32> to vector<8xi16>
  %4 = vector.broadcast %arg2 : vector<4xf32> to vector<4x4xf32>
  vector.compressstore %arg4[%arg0], %0, %arg2 : memref<4xf32>, vector<4xi1>, vector<4xf32>
  vector.maskedstore %arg4[%arg0], %0, %arg2 : memref<4xf32>, vector<4xi1>, vector<4xf32>
  %5 = vector.expandload %arg4[%arg0], %0, %arg2 : memref<4xf32>, vector<4xi1>, vector<4xf32> into vector<4xf32>
  %6 = vector.maskedload %arg4[%arg0], %0, %arg2 : memref<4xf32>, vector<4xi1>, vector<4xf32> into vector<4xf32>
  %7 = vector.gather %arg4[%arg0] [%1], %0, %arg2 : memref<4xf32>, vector<4xindex>, vector<4xi1>, vector<4xf32> into vector<4xf32>
  vector.scatter %arg4[%arg0] [%1], %0, %arg2 : memref<4xf32>, vector<4xindex>, vector<4xi1>, vector<4xf32>
  %8 = vector.contract {indexing_maps = [#map3, #map3, #map4], iterator_types = ["reduction"], kind = #vector.kind<mul>} %arg2, %arg2, %arg1 : vector<4xf32>, vector<4xf32> into f32
  %9:2 = vector.deinterleave %arg2 : vector<4xf32> -> vector<2xf32>
  %10 = vector.interleave %arg2, %arg2 : vector<4xf32> -> vector<8xf32>
  %11 = vector.extract %arg3[1, %arg0] : f32 from vector<4x4xf32>
  %12 = vector.insert %arg2, %arg3 [2] : vector<4xf32> into vector<4x4xf32>
  %13 = vector.extract_strided_slice %arg2 {offsets = [1], sizes = [2], strides = [1]} : vector<4xf32> to vector<2xf32>
  %14 = vector.insert_strided_slice %arg2, %arg3 {offsets = [1, 0], strides = [1]} : vector<4xf32> into vector<4x4xf32>
  %15 = vector.fma %arg2, %arg2, %arg2 : vector<4xf32>
  %16 = vector.from_elements %arg1, %arg1 : vector<2xf32>
  %17:4 = vector.to_elements %arg2 : vector<4xf32>
  %18 = vector.load %arg4[%arg0] : memref<4xf32>, vector<4xf32>
  vector.store %arg2, %arg4[%arg0] : memref<4xf32>, vector<4xf32>
  %19 = vector.mask %0 {
    %28 = vector.reduction <add>, %arg2, %arg1 : vector<4xf32> into f32
    vector.yield %28 : f32
  } : vector<4xi1> -> f32
  %20 = vector.multi_reduction <maximumf>, %arg3, %arg2 [0] : vector<4x4xf32> to vector<4xf32>
  %21 = vector.outerproduct %arg2, %arg2, %arg3 : vector<4xf32>, vector<4xf32>
  vector.print %arg2 : vector<4xf32> punctuation <comma>
  vector.print str "done"
  %22:2 = vector.scan <add>, %arg3, %arg2 {inclusive = true, reduction_dim = 0 : i64} : vector<4x4xf32>, vector<4xf32>
  %23 = vector.shape_cast %arg3 : vector<4x4xf32> to vector<16xf32>
  %24 = vector.shuffle %arg2, %arg2 [0, 7, -1] : vector<4xf32>, vector<4xf32>
  %25 = vector.transfer_read %arg5[%arg0, %arg0], %arg1, %0 {permutation_map = #map5} : memref<4x4xf32>, vector<4xf32>
  vector.transfer_write %arg2, %arg5[%arg0, %arg0] {in_bounds = [true]} : vector<4xf32>, memref<4x4xf32>
  %26 = vector.transpose %arg3, [1, 0] : vector<4x4xf32> to vector<4x4xf32>
  %27 = vector.type_cast %arg4 : memref<4xf32> to memref<vector<4xf32>>
  return
}
func.func @structured(%arg0: f32, %arg1: tensor<4x4xf32>, %arg2: memref<f32>, %arg3: memref<1xf32>, %arg4: memref<1x1xf32>, %arg5: memref<1x1x1xf32>, %arg6: memref<1x1x1x1xf32>, %arg7: memref<1x1x1x1x1xf32>) {
  linalg.conv_1d ins(%arg3, %arg3 : memref<1xf32>, memref<1xf32>) outs(%arg3 : memref<1xf32>)
  linalg.conv_2d ins(%arg4, %arg4 : memref<1x1xf32>, memref<1x1xf32>) outs(%arg4 : memref<1x1xf32>)
  linalg.conv_3d ins(%arg5, %arg5 : memref<1x1x1xf32>, memref<1x1x1xf32>) outs(%arg5 : memref<1x1x1xf32>)
  linalg.conv_1d_nwc_wcf {strides = dense<2> : tensor<1xi64>} ins(%arg5, %arg5 : memref<1x1x1xf32>, memref<1x1x1xf32>) outs(%arg5 : memref<1x1x1xf32>)
  linalg.conv_2d_nhwc_hwcf ins(%arg6, %arg6 : memref<1x1x1x1xf32>, memref<1x1x1x1xf32>) outs(%arg6 : memref<1x1x1x1xf32>)
  linalg.conv_3d_ndhwc_dhwcf ins(%arg7, %arg7 : memref<1x1x1x1x1xf32>, memref<1x1x1x1x1xf32>) outs(%arg7 : memref<1x1x1x1x1xf32>)
  linalg.batch_matmul ins(%arg5, %arg5 : memref<1x1x1xf32>, memref<1x1x1xf32>) outs(%arg5 : memref<1x1x1xf32>)
  %0 = linalg.add ins(%arg1, %arg1 : tensor<4x4xf32>, tensor<4x4xf32>) outs(%arg1 : tensor<4x4xf32>) -> tensor<4x4xf32>
  %1 = linalg.sub ins(%arg1, %arg1 : tensor<4x4xf32>, tensor<4x4xf32>) outs(%arg1 : tensor<4x4xf32>) -> tensor<4x4xf32>
  %2 = linalg.mul ins(%arg1, %arg1 : tensor<4x4xf32>, tensor<4x4xf32>) outs(%arg1 : tensor<4x4xf32>) -> tensor<4x4xf32>
  %3 = linalg.matmul ins(%arg1, %arg1 : tensor<4x4xf32>, tensor<4x4xf32>) outs(%arg1 : tensor<4x4xf32>) -> tensor<4x4xf32>
  linalg.matvec ins(%arg4, %arg3 : memref<1x1xf32>, memref<1xf32>) outs(%arg3 : memref<1xf32>)
  linalg.vecmat ins(%arg3, %arg4 : memref<1xf32>, memref<1x1xf32>) outs(%arg3 : memref<1xf32>)
  linalg.dot ins(%arg3, %arg3 : memref<1xf32>, memref<1xf32>) outs(%arg2 : memref<f32>)
  linalg.copy ins(%arg3 : memref<1xf32>) outs(%arg3 : memref<1xf32>)
  %4 = linalg.fill ins(%arg0 : f32) outs(%arg1 : tensor<4x4xf32>) -> tensor<4x4xf32>
  linalg.broadcast ins(%arg3 : memref<1xf32>) outs(%arg4 : memref<1x1xf32>) dimensions = [0]
  %transposed = linalg.transpose ins(%arg1 : tensor<4x4xf32>) outs(%arg1 : tensor<4x4xf32>) permutation = [1, 0]
  %mapped = linalg.map { math.exp } ins(%arg1 : tensor<4x4xf32>) outs(%arg1 : tensor<4x4xf32>)
  linalg.reduce ins(%arg3 : memref<1xf32>) outs(%arg2 : memref<f32>) dimensions = [0] (%in: f32, %init: f32) {
    linalg.yield %in : f32
  }
  linalg.generic {indexing_maps = [#map3], iterator_types = ["parallel"]} outs(%arg3 : memref<1xf32>) attrs = {note} {
  ^bb0(%out: f32):
    %5 = linalg.index 0 : index
    linalg.yield %arg0 : f32
  }
  return
}
async.func @later(%arg0: f32) -> !async.value<f32> {
  async.return %arg0 : f32
}
func.func @tasks(%arg0: index, %arg1: f32) {
  %0 = async.call @later(%arg1) : (f32) -> !async.value<f32>
  %1 = async.runtime.create : !async.token
  %2:2 = async.execute [%1] (%0 as %arg2: !async.value<f32>) -> !async.value<f32> {
    async.yield %arg2 : f32
  }
  %3 = async.await %0 : !async.value<f32>
  %4 = async.create_group %arg0 : !async.group
  %5 = async.add_to_group %1, %4 : !async.token
  async.await_all %4
  %6 = async.runtime.create_group %arg0 : !async.group
  %7 = async.runtime.add_to_group %1, %4 : !async.token
  async.runtime.add_ref %1 {count = 1 : i64} : !async.token
  async.runtime.drop_ref %1 {count = 2 : i64} : !async.token
  async.runtime.await %1 : !async.token
  %8 = async.runtime.is_error %1 : !async.token
  async.runtime.set_available %1 : !async.token
  async.runtime.set_error %1 : !async.token
  async.runtime.store %arg1, %0 : !async.value<f32>
  %9 = async.runtime.load %0 : !async.value<f32>
  %10 = async.runtime.num_worker_threads : index
  %11 = "RT.make_ready_future"(%arg1) : (f32) -> !RT.future<f32>
  %12 = "RT.dataflow_task"(%11) ({
    %19 = "RT.await_future"(%11) : (!RT.future<f32>) -> f32
    "RT.dataflow_yield"(%19) : (f32) -> ()
  }) : (!RT.future<f32>) -> !RT.future<f32>
  %13 = "RT.build_return_ptr_placeholder"() : () -> !RT.rtptr<f32>
  "RT.work_function_return"(%arg1, %13) : (f32, !RT.rtptr<f32>) -> ()
  %14 = "RT.deref_return_ptr_placeholder"(%13) : (!RT.rtptr<f32>) -> !RT.future<f32>
  %15 = "RT.deref_work_function_argument_ptr_placeholder"(%13) : (!RT.rtptr<f32>) -> f32
  %16 = async.coro.id
  %17 = async.coro.begin %16
  %18 = async.coro.save %17
  async.runtime.resume %17
  async.runtime.await_and_resume %1, %17 : !async.token
  async.coro.suspend %18, ^bb2, ^bb1, ^bb1
^bb1:  // 2 preds: ^bb0, ^bb0
  async.coro.free %16, %17
  cf.br ^bb2
^bb2:  // 2 preds: ^bb0, ^bb1
  async.coro.end %17
  return
}
