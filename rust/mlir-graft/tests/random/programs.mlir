// The valid programs from which the random test starts. Their ops are also the
// recipes from which it builds.

func.func @scalars(%a: i32, %b: i32, %x: f32, %n: index) -> (i32, f32, i1) {
  %one = arith.constant 1 : i32
  %half = arith.constant 0.5 : f32
  %sum = arith.addi %a, %one overflow<nsw> : i32
  %quotient = arith.divsi %sum, %b : i32
  %less = arith.cmpi slt, %quotient, %one : i32
  %wide = arith.extsi %sum : i32 to i64
  %narrow = arith.trunci %wide : i64 to i32
  %low, %high = arith.mului_extended %narrow, %one : i32
  %chosen = arith.select %less, %low, %high : i32
  %scaled = arith.mulf %x, %half fastmath<fast> : f32
  %root = math.sqrt %scaled : f32
  %ordered = arith.cmpf olt, %root, %half : f32
  %two = index.constant 2
  %twice = index.mul %n, %two
  %cast = arith.index_cast %twice : index to i32
  %mixed = arith.xori %cast, %chosen : i32
  return %mixed, %root, %ordered : i32, f32, i1
}

// -----

memref.global "private" constant @table : memref<2xi32> = dense<[1, 2]>
func.func private @outside(i32) -> i32
func.func private @identity(%x: i32 {t.note}) -> i32 {
  return %x : i32
}
func.func @calls(%x: i32, %i: index) -> i32 {
  %direct = call @identity(%x) : (i32) -> i32
  %function = constant @outside : (i32) -> i32
  %indirect = call_indirect %function(%direct) : (i32) -> i32
  %table = memref.get_global @table : memref<2xi32>
  %entry = memref.load %table[%i] : memref<2xi32>
  %product = arith.muli %entry, %indirect : i32
  return %product : i32
}

// -----

func.func @structured(%n: index, %x: i32, %flag: i1) -> i32 {
  %zero = arith.constant 0 : index
  %one = arith.constant 1 : index
  %sum = scf.for %i = %zero to %n step %one iter_args(%acc = %x) -> i32 {
    %next = scf.if %flag -> i32 {
      %double = arith.addi %acc, %acc : i32
      scf.yield %double : i32
    } else {
      scf.yield %x : i32
    }
    scf.yield %next : i32
  }
  %last = scf.while (%v = %sum) : (i32) -> i32 {
    %go = arith.cmpi ne, %v, %x : i32
    scf.condition(%go) %v : i32
  } do {
  ^body(%w: i32):
    %less = arith.subi %w, %x : i32
    scf.yield %less : i32
  }
  %picked = scf.index_switch %n -> i32
  case 2 {
    scf.yield %last : i32
  }
  default {
    %inner = scf.execute_region -> i32 {
      scf.yield %sum : i32
    }
    scf.yield %inner : i32
  }
  return %picked : i32
}

// -----

func.func @parallel(%n: index, %x: f32, %t: tensor<8xf32>) -> (f32, tensor<8xf32>) {
  %zero = arith.constant 0 : index
  %one = arith.constant 1 : index
  %total = scf.parallel (%i) = (%zero) to (%n) step (%one) init (%x) -> f32 {
    scf.reduce(%x : f32) {
    ^add(%lhs: f32, %rhs: f32):
      %both = arith.addf %lhs, %rhs : f32
      scf.reduce.return %both : f32
    }
  }
  %copy = scf.forall (%j) in (8) shared_outs(%out = %t) -> tensor<8xf32> {
    %piece = tensor.extract_slice %t[%j] [1] [1] : tensor<8xf32> to tensor<1xf32>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %piece into %out[%j] [1] [1] : tensor<1xf32> into tensor<8xf32>
    }
  }
  return %total, %copy : f32, tensor<8xf32>
}

// -----

func.func @branches(%flag: i1, %x: i32) -> i32 {
  %seven = arith.constant 7 : i32
  cf.assert %flag, "it holds"
  cf.cond_br %flag, ^left(%x : i32), ^right
^left(%v: i32):
  cf.switch %v : i32, [default: ^right, 3: ^end(%seven : i32)]
^right:
  %masked = arith.andi %x, %seven : i32
  cf.br ^end(%masked : i32)
^end(%result: i32):
  return %result : i32
}

// -----

func.func @buffers(%n: index, %x: f32, %in: memref<4x8xf32>) -> (f32, index) {
  %zero = arith.constant 0 : index
  %heap = memref.alloc(%n) {alignment = 16} : memref<?xf32>
  %stack = memref.alloca() : memref<32xf32>
  memref.store %x, %heap[%zero] : memref<?xf32>
  %flat = memref.collapse_shape %in [[0, 1]] : memref<4x8xf32> into memref<32xf32>
  memref.copy %flat, %stack : memref<32xf32> to memref<32xf32>
  %part = memref.subview %stack[%n] [4] [1] : memref<32xf32> to memref<4xf32, strided<[1], offset: ?>>
  %loaded = memref.load %part[%zero] : memref<4xf32, strided<[1], offset: ?>>
  %erased = memref.cast %stack : memref<32xf32> to memref<?xf32>
  %size = memref.dim %erased, %zero : memref<?xf32>
  memref.dealloc %heap : memref<?xf32>
  return %loaded, %size : f32, index
}

// -----

func.func @tensors(%n: index, %x: f32, %t: tensor<?xf32>) -> (tensor<?xf32>, tensor<2x4xf32>, f32) {
  %zero = arith.constant 0 : index
  %ones = arith.constant dense<1.0> : tensor<8xf32>
  %size = tensor.dim %t, %zero : tensor<?xf32>
  %empty = tensor.empty(%size) : tensor<?xf32>
  %set = tensor.insert %x into %empty[%n] : tensor<?xf32>
  %pair = tensor.from_elements %x, %x : tensor<2xf32>
  %placed = tensor.insert_slice %pair into %set[%n] [2] [1] : tensor<2xf32> into tensor<?xf32>
  %padded = tensor.pad %placed low[1] high[%n] {
  ^pad(%i: index):
    tensor.yield %x : f32
  } : tensor<?xf32> to tensor<?xf32>
  %grid = tensor.expand_shape %ones [[0, 1]] output_shape [2, 4] : tensor<8xf32> into tensor<2x4xf32>
  %loose = tensor.cast %ones : tensor<8xf32> to tensor<?xf32>
  %got = tensor.extract %loose[%zero] : tensor<?xf32>
  return %padded, %grid, %got : tensor<?xf32>, tensor<2x4xf32>, f32
}

// -----

func.func @affine(%n: index, %m: memref<32xf32>, %x: f32) -> (f32, index) {
  %bound = affine.min affine_map<()[s0] -> (s0, 16)>()[%n]
  %sum = affine.for %i = 0 to %bound iter_args(%acc = %x) -> f32 {
    %j = affine.apply affine_map<(d0) -> (d0 * 2)>(%i)
    %v = affine.load %m[%j] : memref<32xf32>
    affine.if affine_set<(d0) : (d0 - 4 >= 0)>(%i) {
      affine.store %acc, %m[%i + 1] : memref<32xf32>
    }
    %next = arith.addf %acc, %v : f32
    affine.yield %next : f32
  }
  return %sum, %bound : f32, index
}

// -----

func.func @linalg(%a: tensor<4x8xf32>, %b: tensor<8x4xf32>, %x: f32) -> tensor<4x4xf32> {
  %empty = tensor.empty() : tensor<4x4xf32>
  %filled = linalg.fill ins(%x : f32) outs(%empty : tensor<4x4xf32>) -> tensor<4x4xf32>
  %product = linalg.matmul ins(%a, %b : tensor<4x8xf32>, tensor<8x4xf32>)
      outs(%filled : tensor<4x4xf32>) -> tensor<4x4xf32>
  %turned = linalg.transpose ins(%product : tensor<4x4xf32>) outs(%empty : tensor<4x4xf32>)
      permutation = [1, 0]
  %negated = linalg.generic {
      indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%turned : tensor<4x4xf32>) outs(%empty : tensor<4x4xf32>) {
  ^body(%in: f32, %out: f32):
    %minus = arith.negf %in : f32
    linalg.yield %minus : f32
  } -> tensor<4x4xf32>
  return %negated : tensor<4x4xf32>
}

// -----

func.func @vectors(%m: memref<32xf32>, %i: index, %x: f32) -> (f32, vector<2x2xf32>) {
  %read = vector.transfer_read %m[%i], %x {in_bounds = [true]} : memref<32xf32>, vector<4xf32>
  %splat = vector.broadcast %x : f32 to vector<4xf32>
  %fused = vector.fma %read, %splat, %read : vector<4xf32>
  %mixed = vector.shuffle %fused, %splat [0, 4, 1, 5] : vector<4xf32>, vector<4xf32>
  %first = vector.extract %mixed[0] : f32 from vector<4xf32>
  %set = vector.insert %first, %read[2] : f32 into vector<4xf32>
  vector.store %set, %m[%i] : memref<32xf32>, vector<4xf32>
  %total = vector.reduction <add>, %set : vector<4xf32> into f32
  %square = vector.shape_cast %set : vector<4xf32> to vector<2x2xf32>
  %turned = vector.transpose %square, [1, 0] : vector<2x2xf32> to vector<2x2xf32>
  return %total, %turned : f32, vector<2x2xf32>
}

// -----

llvm.func @sink(i32)
llvm.func @lowered(%x: i32, %flag: i1) -> i32 {
  %one = llvm.mlir.constant(1 : i32) : i32
  %slot = llvm.alloca %one x i32 : (i32) -> !llvm.ptr
  %next = llvm.getelementptr %slot[0] : (!llvm.ptr) -> !llvm.ptr, i32
  llvm.store %x, %next : i32, !llvm.ptr
  %loaded = llvm.load %slot : !llvm.ptr -> i32
  %sum = llvm.add %loaded, %one : i32
  %blank = llvm.mlir.poison : !llvm.struct<(i32, f32)>
  %record = llvm.insertvalue %sum, %blank[0] : !llvm.struct<(i32, f32)>
  %field = llvm.extractvalue %record[0] : !llvm.struct<(i32, f32)>
  llvm.cond_br %flag, ^report, ^end(%field : i32)
^report:
  llvm.call @sink(%field) : (i32) -> ()
  llvm.br ^end(%x : i32)
^end(%result: i32):
  llvm.return %result : i32
}
