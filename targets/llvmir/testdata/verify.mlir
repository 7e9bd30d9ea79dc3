llvm.func @f(%p: !llvm.ptr, %i: i32) {
  llvm.intr.vastart %p : !llvm.ptr // error: needs a variadic
  llvm.return
}

llvm.func @f(%p: !llvm.ptr, ...) {
  llvm.intr.vastart %p : !llvm.ptr
  llvm.return
}

llvm.func @f(%p: !llvm.ptr, %i: i32) {
  llvm.intr.lifetime.start %p : !llvm.ptr // error: only an alloca
  llvm.return
}

llvm.func @f(%p: !llvm.ptr, %i: i32) {
  %0 = "llvm.intr.threadlocal.address"(%p) : (!llvm.ptr) -> !llvm.ptr // error: thread-local
  llvm.return
}

llvm.func @f(%b: i8) {
  %0 = llvm.intr.bswap(%b) : (i8) -> i8 // error: even number
  llvm.return
}

llvm.func @f(%i: i32, %b: i1) {
  %0 = llvm.call_intrinsic "llvm.ctlz"(%i, %b) : (i32, i1) -> i32 // error: constant number
  llvm.return
}

llvm.func @f(%p: !llvm.ptr, %i: i32) {
  "llvm.intr.prefetch"(%p) <{cache = 1 : i32, hint = 4 : i32, rw = 0 : i32}> : (!llvm.ptr) -> () // error: locality
  llvm.return
}

llvm.func @f(%v: vector<4xf32>) {
  %0 = llvm.intr.matrix.transpose %v {rows = 2 : i32, columns = 3 : i32} : vector<4xf32> into vector<4xf32> // error: rows times
  llvm.return
}

llvm.func @f(%v: vector<4xf32>) {
  %0 = llvm.intr.vector.extract %v[1] : vector<2xf32> from vector<4xf32> // error: multiple
  llvm.return
}

llvm.func @f(%p: !llvm.ptr, %i: i32) {
  %t = llvm.mlir.constant(true) : i1
  llvm.intr.assume %t ["odd"(%p : !llvm.ptr)] : i1 // error: not 'odd'
  llvm.return
}

llvm.func @f(%p: !llvm.ptr, %b: i1) {
  llvm.intr.assume %b ["nonnull"(%p : !llvm.ptr)] : i1 // error: condition true
  llvm.return
}

llvm.func @llvm.abs.i64(i32, i1) -> i32
llvm.func @f(%i: i32, %b: i1) {
  %0 = llvm.call @llvm.abs.i64(%i, %b) : (i32, i1) -> i32 // error: must be named llvm.abs.i32
  llvm.return
}

llvm.func @llvm.trap(i32)
llvm.func @f(%i: i32) {
  llvm.call @llvm.trap(%i) : (i32) -> () // error: no version
  llvm.return
}

llvm.func @llvm.trap(i32)

llvm.func @llvm.trap()
llvm.func @f(%p: !llvm.ptr, %i: i32) {
  %0 = llvm.mlir.addressof @llvm.trap : !llvm.ptr
  llvm.store %0, %p : !llvm.ptr, !llvm.ptr // error: has no address
  llvm.return
}

llvm.func @g()
llvm.func @f(%p: !llvm.ptr, %i: i32) {
  llvm.call musttail @g() : () -> () // error: caller's parameters
  llvm.return
}

llvm.func @f(%p: !llvm.ptr, %i: i32) {
  llvm.call musttail @f(%p, %i) : (!llvm.ptr, i32) -> ()
  llvm.return
}

llvm.func @f(%i: i32 {llvm.inreg}) {
  llvm.call musttail @f(%i) : (i32) -> () // error: agree on 'inreg'
  llvm.return
}

llvm.func @f(%p: !llvm.ptr, %i: i32) {
  llvm.call spir_kernelcc %p() : !llvm.ptr, () -> () // error: convention spir_kernel
  llvm.return
}

llvm.func @f(%p: !llvm.ptr, %i: i32) {
  llvm.call %p() ["deopt"(), "deopt"()] : !llvm.ptr, () -> () // error: only one bundle
  llvm.return
}

llvm.func @f(%p: !llvm.ptr, %i: i32) {
  llvm.call %p(%i) : !llvm.ptr, (i32 {llvm.nonnull}) -> () // error: 'nonnull' does not apply
  llvm.return
}

llvm.func @f(%p: !llvm.ptr, %i: i32) {
  llvm.inline_asm "", "*m" %p : (!llvm.ptr) -> () // error: elementtype
  llvm.return
}

llvm.func @f(%p: !llvm.ptr, %i: i32) {
  %0 = llvm.bitcast %i : i32 to i64 // error: bitcast cannot
  llvm.return
}

llvm.func @f(%v: vector<2x!llvm.ptr>) {
  %0 = llvm.addrspacecast %v : vector<2x!llvm.ptr> to vector<4x!llvm.ptr<1>> // error: addrspacecast cannot
  llvm.return
}

llvm.func @f(%v: vector<4xf32>) {
  %0 = llvm.shufflevector %v, %v [0, 8] : vector<4xf32> // error: mask
  llvm.return
}

llvm.func @f(%p: !llvm.ptr, %i: i32) {
  %0 = llvm.load %p {dereferenceable = #llvm.dereferenceable<bytes = 4, mayBeNull = false>} : !llvm.ptr -> !llvm.ptr
  llvm.return
}

module attributes {llvm.target_triple = "amdgcn-amd-amdhsa"} {
  llvm.func @f(%i: i32) {
    %0 = llvm.alloca %i x i8 : (i32) -> !llvm.ptr // error: address space 5
    llvm.return
  }
}

#root = #llvm.tbaa_root<id = "r">
#int = #llvm.tbaa_type_desc<id = "int", members = {<#root, 0>}>
#real = #llvm.tbaa_type_desc<id = "real", members = {<#root, 0>}>
#pair = #llvm.tbaa_type_desc<id = "pair", members = {<#int, 0>, <#real, 4>}>
llvm.func @f(%p: !llvm.ptr, %i: i32) {
  %0 = llvm.load %p {tbaa = [#llvm.tbaa_tag<base_type = #pair, access_type = #real, offset = 4>]} : !llvm.ptr -> i32
  llvm.return
}

#root = #llvm.tbaa_root<id = "r">
#int = #llvm.tbaa_type_desc<id = "int", members = {<#root, 0>}>
#real = #llvm.tbaa_type_desc<id = "real", members = {<#root, 0>}>
#pair = #llvm.tbaa_type_desc<id = "pair", members = {<#int, 0>, <#real, 4>}>
llvm.func @f(%p: !llvm.ptr, %i: i32) {
  %0 = llvm.load %p {tbaa = [#llvm.tbaa_tag<base_type = #pair, access_type = #real, offset = 0>]} : !llvm.ptr -> i32 // error: does not have the access type
  llvm.return
}

#root = #llvm.tbaa_root<id = "r">
#int = #llvm.tbaa_type_desc<id = "int", members = {<#root, 0>}>
#real = #llvm.tbaa_type_desc<id = "real", members = {<#root, 0>}>
#pair = #llvm.tbaa_type_desc<id = "pair", members = {<#int, 0>, <#real, 4>}>
llvm.func @f(%p: !llvm.ptr, %i: i32) {
  %0 = llvm.load %p {tbaa = [#llvm.tbaa_tag<base_type = #pair, access_type = #int, offset = 2>]} : !llvm.ptr -> i32 // error: inside a scalar
  llvm.return
}

llvm.func @personality(...) -> i32
llvm.func @f() attributes {personality = @personality} {
  llvm.invoke @f() to ^next unwind ^pad : () -> ()
^next:
  llvm.br ^pad // error: only by unwinding
^pad:
  %0 = llvm.landingpad cleanup : i32
  llvm.return
}

llvm.func @personality(...) -> i32
llvm.func @f() attributes {personality = @personality} {
  llvm.invoke @f() to ^next unwind ^pad : () -> ()
^next:
  llvm.return
^pad:
  %0 = llvm.landingpad cleanup : i32
  llvm.return
}

llvm.func @f(!llvm.ptr {llvm.readonly, llvm.writeonly}) // error: exclude each other

llvm.func @f(i8 {llvm.signext, llvm.zeroext}) // error: exclude each other

llvm.func @f(!llvm.ptr {llvm.sret = i8, llvm.inreg})

llvm.func @f(!llvm.ptr {llvm.sret = i8}) -> i32 // error: must return void

llvm.func @f(i32, i32, !llvm.ptr {llvm.sret = i8}) // error: first or second

llvm.func @f(i32 {llvm.returned}) -> i64 // error: type of the result

llvm.func @f(!llvm.ptr {llvm.byval = !llvm.struct<"o", opaque>}) // error: needs a type with a size

llvm.func @f(!llvm.ptr {llvm.nest}, !llvm.ptr {llvm.nest}) // error: only one parameter

llvm.func @f(!llvm.token) // error: only an intrinsic

llvm.func fastcc @f(...) // error: cannot be variadic

llvm.func amdgpu_kernelcc @f() -> i32 // error: must return void

llvm.func @llvm.mine() { llvm.return } // error: cannot have a body

llvm.func @f() attributes {passthrough = ["optnone"]} // error: needs 'noinline'

llvm.func @f() attributes {passthrough = ["noinline", "optnone", "minsize"]} // error: exclude

llvm.func @f() attributes {passthrough = ["minsize", "optsize"]}

llvm.func @f() attributes {passthrough = ["jumptable"]} // error: unnamed_addr

llvm.func @f() attributes {passthrough = ["builtin"]} // error: only to calls

llvm.func @f() attributes {passthrough = [["frame-pointer", "some"]]} // error: cannot have the value

llvm.func @f() attributes {passthrough = [["no-jump-tables", "yes"]]} // error: cannot have the value

llvm.func @f() attributes {passthrough = [["denormal-fp-math", "ieee,odd"]]} // error: cannot have the value

llvm.func @f() attributes {passthrough = [["warn-stack-size", "-1"]]} // error: cannot have the value

llvm.func @f() attributes {passthrough = [["branch-target-enforcement", "true"]]}

llvm.func @f() attributes {passthrough = [["sign-return-address-key", "a_key"]]} // error: needs

llvm.func @f() attributes {passthrough = [["target-features", "a,,b"]]} // error: cannot have the value

llvm.func @f() attributes {passthrough = [["target-features", "+a,-b"]]}

llvm.func @f() attributes {passthrough = [["alloc-family", ""]]}

llvm.func @f() vscale_range(3, 4) { llvm.return } // error: powers of two

llvm.mlir.global common constant @g(0 : i32) : i32 // error: common variable

llvm.mlir.global @g() : vector<[4]xi32> // error: scalable

llvm.comdat @c { llvm.comdat_selector @s any }
llvm.func @f() comdat(@c::@s) // error: only a definition

llvm.mlir.global @llvm.used(0 : i32) : i32 // error: appending

llvm.mlir.global external @g() : i32
llvm.mlir.alias external @a : i32 { // error: for a definition
  %0 = llvm.mlir.addressof @g : !llvm.ptr
  llvm.return %0 : !llvm.ptr
}

llvm.mlir.alias external @a : i32 { // error: cycle
  %0 = llvm.mlir.addressof @b : !llvm.ptr
  llvm.return %0 : !llvm.ptr
}
llvm.mlir.alias external @b : i32 {
  %0 = llvm.mlir.addressof @a : !llvm.ptr
  llvm.return %0 : !llvm.ptr
}

llvm.mlir.global weak @g(1 : i32) : i32
llvm.mlir.alias weak @a : i32 {
  %0 = llvm.mlir.addressof @g : !llvm.ptr
  llvm.return %0 : !llvm.ptr
}
llvm.mlir.alias external @b : i32 { // error: may replace
  %0 = llvm.mlir.addressof @a : !llvm.ptr
  llvm.return %0 : !llvm.ptr
}

llvm.mlir.global weak @g(1 : i32) : i32
llvm.mlir.alias weak_odr @a : i32 {
  %0 = llvm.mlir.addressof @g : !llvm.ptr
  llvm.return %0 : !llvm.ptr
}
llvm.mlir.alias external @b : i32 {
  %0 = llvm.mlir.addressof @a : !llvm.ptr
  llvm.return %0 : !llvm.ptr
}
