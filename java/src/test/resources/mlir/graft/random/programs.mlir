// Valid programs that RandomEditsTest spoils. Their ops are also the shapes that it builds.

func.func @arithmetic(%a: i32, %b: i32, %x: f32, %n: index) -> (i32, f32, i1, index) {
  %zero = arith.constant 0 : i32
  %two = arith.constant 2 : i32
  %half = arith.constant 0.5 : f32
  %sum = arith.addi %a, %two overflow<nsw> : i32
  %quotient = arith.divsi %sum, %b : i32
  %less = arith.cmpi slt, %quotient, %zero : i32
  %least = arith.select %less, %a, %quotient : i32
  %wide = arith.extsi %least : i32 to i64
  %narrow = arith.trunci %wide : i64 to i32
  %low, %high = arith.mului_extended %narrow, %b : i32
  %real = arith.sitofp %high : i32 to f32
  %product = arith.mulf %real, %half fastmath<fast> : f32
  %root = math.sqrt %product : f32
  %same = arith.cmpf oeq, %root, %x : f32
  %cast = arith.index_cast %low : i32 to index
  %total = index.add %cast, %n
  return %low, %root, %same, %total : i32, f32, i1, index
}

// -----

func.func private @declared(i32) -> i32
func.func private @defined(%a: i32 {t.tag}) -> i32 {
  return %a : i32
}
func.func @calls(%a: i32) -> i32 {
  %first = call @declared(%a) : (i32) -> i32
  %callee = constant @defined : (i32) -> i32
  %second = call_indirect %callee(%first) : (i32) -> i32
  %unknown = ub.poison : i32
  %third = call @defined(%unknown) : (i32) -> i32
  %sum = arith.addi %second, %third : i32
  return %sum : i32
}

// -----

func.func @loops(%n: index, %c: i1, %a: i32) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %sum = scf.for %i = %c0 to %n step %c1 iter_args(%so_far = %a) -> i32 {
    %next = scf.if %c -> i32 {
      %twice = arith.addi %so_far, %so_far : i32
      scf.yield %twice : i32
    } else {
      scf.yield %a : i32
    }
    scf.yield %next : i32
  }
  %last = scf.while (%x = %sum) : (i32) -> i32 {
    %more = arith.cmpi ult, %x, %a : i32
    scf.condition(%more) %x : i32
  } do {
  ^bb0(%y: i32):
    %z = arith.muli %y, %y : i32
    scf.yield %z : i32
  }
  return %last : i32
}

// -----

func.func @regions(%n: index, %x: f32, %t: tensor<8xf32>) -> (f32, tensor<8xf32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %chosen = scf.index_switch %n -> f32
  case 2 {
    scf.yield %x : f32
  }
  default {
    %inner = scf.execute_region -> f32 {
      scf.yield %x : f32
    }
    scf.yield %inner : f32
  }
  %sum = scf.parallel (%i) = (%c0) to (%n) step (%c1) init (%x) -> f32 {
    scf.reduce(%chosen : f32) {
    ^bb0(%l: f32, %r: f32):
      %s = arith.addf %l, %r : f32
      scf.reduce.return %s : f32
    }
  }
  %all = scf.forall (%i) in (8) shared_outs(%out = %t) -> tensor<8xf32> {
    %one = tensor.splat %x : tensor<1xf32>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %one into %out[%i] [1] [1] : tensor<1xf32> into tensor<8xf32>
    }
  }
  return %sum, %all : f32, tensor<8xf32>
}

// -----

func.func @branches(%c: i1, %a: i32, %b: i32) -> i32 {
  cf.assert %c, "holds"
  cf.cond_br %c, ^left(%a : i32), ^right
^left(%x: i32):
  %y = arith.subi %x, %b : i32
  cf.switch %y : i32, [default: ^exit(%y : i32), 1: ^left(%b : i32), 7: ^right]
^right:
  cf.br ^exit(%b : i32)
^exit(%r: i32):
  return %r : i32
}

// -----

memref.global "private" constant @table : memref<4xi32> = dense<[1, 2, 3, 4]>
func.func @buffers(%n: index, %x: f32, %m: memref<4x8xf32>) -> (f32, index, i32) {
  %c0 = arith.constant 0 : index
  %heap = memref.alloc(%n) {alignment = 64} : memref<?xf32>
  %stack = memref.alloca() : memref<32xf32>
  memref.store %x, %heap[%c0] : memref<?xf32>
  %flat = memref.collapse_shape %m [[0, 1]] : memref<4x8xf32> into memref<32xf32>
  memref.copy %flat, %stack : memref<32xf32> to memref<32xf32>
  %cast = memref.cast %stack : memref<32xf32> to memref<?xf32>
  %view = memref.subview %cast[%n] [2] [1] : memref<?xf32> to memref<2xf32, strided<[1], offset: ?>>
  %y = memref.load %view[%c0] : memref<2xf32, strided<[1], offset: ?>>
  %size = memref.dim %heap, %c0 : memref<?xf32>
  %table = memref.get_global @table : memref<4xi32>
  %entry = memref.load %table[%n] : memref<4xi32>
  memref.dealloc %heap : memref<?xf32>
  return %y, %size, %entry : f32, index, i32
}

// -----

func.func @tensors(%n: index, %x: f32, %t: tensor<4x?xf32>) -> (f32, index, tensor<?xf32>, tensor<4x?xf32>) {
  %c1 = arith.constant 1 : index
  %empty = tensor.empty(%n) : tensor<?xf32>
  %one = tensor.insert %x into %empty[%c1] : tensor<?xf32>
  %padded = tensor.pad %one low[1] high[%n] {
  ^bb0(%i: index):
    tensor.yield %x : f32
  } : tensor<?xf32> to tensor<?xf32>
  %slice = tensor.extract_slice %t[0, 1] [2, %n] [1, 1] : tensor<4x?xf32> to tensor<2x?xf32>
  %back = tensor.insert_slice %slice into %t[2, 0] [2, %n] [1, 1] : tensor<2x?xf32> into tensor<4x?xf32>
  %flat = tensor.collapse_shape %back [[0, 1]] : tensor<4x?xf32> into tensor<?xf32>
  %both = tensor.concat dim(0) %flat, %padded : (tensor<?xf32>, tensor<?xf32>) -> tensor<?xf32>
  %pair = tensor.from_elements %x, %x : tensor<2xf32>
  %loose = tensor.cast %pair : tensor<2xf32> to tensor<?xf32>
  %y = tensor.extract %loose[%c1] : tensor<?xf32>
  %size = tensor.dim %slice, %c1 : tensor<2x?xf32>
  return %y, %size, %both, %back : f32, index, tensor<?xf32>, tensor<4x?xf32>
}

// -----

func.func @affine(%n: index, %x: f32, %m: memref<?xf32>) -> (f32, index) {
  %end = affine.min affine_map<()[s] -> (s, 16)>()[%n]
  %sum = affine.for %i = 0 to %end iter_args(%so_far = %x) -> f32 {
    %j = affine.apply affine_map<(d) -> (d * 2 + 1)>(%i)
    %y = affine.load %m[%j] : memref<?xf32>
    affine.if affine_set<(d) : (d - 2 >= 0)>(%i) {
      affine.store %y, %m[%i] : memref<?xf32>
    }
    %next = arith.addf %so_far, %y : f32
    affine.yield %next : f32
  }
  %parts:2 = affine.delinearize_index %n into (4, 8) : index, index
  return %sum, %parts#1 : f32, index
}

// -----

func.func @linalg(%x: f32, %a: tensor<4x8xf32>, %b: tensor<8x4xf32>) -> tensor<4x4xf32> {
  %empty = tensor.empty() : tensor<4x4xf32>
  %filled = linalg.fill ins(%x : f32) outs(%empty : tensor<4x4xf32>) -> tensor<4x4xf32>
  %product = linalg.matmul ins(%a, %b : tensor<4x8xf32>, tensor<8x4xf32>)
      outs(%filled : tensor<4x4xf32>) -> tensor<4x4xf32>
  %flipped = linalg.transpose ins(%product : tensor<4x4xf32>) outs(%empty : tensor<4x4xf32>)
      permutation = [1, 0]
  %negated = linalg.generic {
      indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%flipped : tensor<4x4xf32>) outs(%empty : tensor<4x4xf32>) {
  ^bb0(%in: f32, %out: f32):
    %row = linalg.index 0 : index
    %minus = arith.negf %in : f32
    linalg.yield %minus : f32
  } -> tensor<4x4xf32>
  return %negated : tensor<4x4xf32>
}

// -----

func.func @vectors(%n: index, %x: f32, %m: memref<?xf32>) -> (f32, vector<2x2xf32>) {
  %ones = arith.constant dense<1.0> : vector<4xf32>
  %mask = vector.create_mask %n : vector<4xi1>
  %read = vector.transfer_read %m[%n], %x, %mask : memref<?xf32>, vector<4xf32>
  %all = vector.broadcast %x : f32 to vector<4xf32>
  %fused = vector.fma %read, %all, %ones : vector<4xf32>
  %mixed = vector.shuffle %fused, %ones [0, 5, 2, 7] : vector<4xf32>, vector<4xf32>
  %y = vector.extract %mixed[1] : f32 from vector<4xf32>
  %put = vector.insert %y, %fused[3] : f32 into vector<4xf32>
  vector.transfer_write %put, %m[%n] {in_bounds = [true]} : vector<4xf32>, memref<?xf32>
  %sum = vector.reduction <add>, %put : vector<4xf32> into f32
  %square = vector.shape_cast %put : vector<4xf32> to vector<2x2xf32>
  %flipped = vector.transpose %square, [1, 0] : vector<2x2xf32> to vector<2x2xf32>
  return %sum, %flipped : f32, vector<2x2xf32>
}

// -----

llvm.mlir.global internal @counter(0 : i32) : i32
llvm.func @external(i32) -> i32
llvm.func @low(%a: i32, %c: i1) -> i32 {
  %one = llvm.mlir.constant(1 : i32) : i32
  %slot = llvm.alloca %one x !llvm.struct<(i32, i32)> : (i32) -> !llvm.ptr
  %field = llvm.getelementptr %slot[0, 1] : (!llvm.ptr) -> !llvm.ptr, !llvm.struct<(i32, i32)>
  llvm.store %a, %field : i32, !llvm.ptr
  %global = llvm.mlir.addressof @counter : !llvm.ptr
  %b = llvm.load %global : !llvm.ptr -> i32
  %blank = llvm.mlir.undef : !llvm.struct<(i32, i32)>
  %pair = llvm.insertvalue %b, %blank[0] : !llvm.struct<(i32, i32)>
  %first = llvm.extractvalue %pair[0] : !llvm.struct<(i32, i32)>
  %less = llvm.icmp "slt" %first, %a : i32
  llvm.cond_br %less, ^call, ^exit(%b : i32)
^call:
  %r = llvm.call @external(%first) : (i32) -> i32
  %s = llvm.add %r, %one : i32
  llvm.br ^exit(%s : i32)
^exit(%result: i32):
  llvm.return %result : i32
}

// -----

func.func @tosa(%a: tensor<2x3xf32>, %b: tensor<1x3xf32>) -> tensor<3x1xf32> {
  %sum = tosa.add %a, %b : (tensor<2x3xf32>, tensor<1x3xf32>) -> tensor<2x3xf32>
  %flipped = tosa.transpose %sum {perms = array<i32: 1, 0>} : (tensor<2x3xf32>) -> tensor<3x2xf32>
  %rows = tosa.reduce_sum %flipped {axis = 1 : i32} : (tensor<3x2xf32>) -> tensor<3x1xf32>
  return %rows : tensor<3x1xf32>
}

// -----

func.func @spaces(%n: index, %near: memref<?xf32, 1>) -> f16 {
  %far = memref.memory_space_cast %near : memref<?xf32, 1> to memref<?xf32>
  %wide = memref.load %far[%n] {alignment = 4} : memref<?xf32>
  %narrow = arith.truncf %wide upward : f32 to f16
  return %narrow : f16
}
