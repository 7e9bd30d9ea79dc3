#root = #llvm.tbaa_root<id = "root">
#anonymous = #llvm.tbaa_root<>
#char = #llvm.tbaa_type_desc<id = "char", members = {<#root, 0>}>
#other = #llvm.tbaa_type_desc<id = "", members = {<#anonymous, 0>}>
#pair = #llvm.tbaa_type_desc<id = "pair", members = {<#char, 0>, <#char, 1>}>
#second = #llvm.tbaa_tag<base_type = #pair, access_type = #char, offset = 1>
#constant = #llvm.tbaa_tag<base_type = #other, access_type = #other, offset = 0, constant = true>
#d1 = #llvm.alias_scope_domain<id = distinct[0]<>, description = "">
#d2 = #llvm.alias_scope_domain<id = "named", description = "domain">
#d3 = #llvm.alias_scope_domain<id = distinct[1]<>>
#s1 = #llvm.alias_scope<id = distinct[2]<>, domain = #d1, description = "one">
#s2 = #llvm.alias_scope<id = "two", domain = #d2>
#s3 = #llvm.alias_scope<id = distinct[3]<>, domain = #d3>
#x = #llvm.mmra_tag<"x":"y">
#a = #llvm.mmra_tag<"a":"b">

llvm.func @callee()

llvm.func @memory(%p: !llvm.ptr, %n: i64) {
  %0 = llvm.load %p {tbaa = [#second], alias_scopes = [#s1, #s2], noalias_scopes = [#s3]} : !llvm.ptr -> i8
  llvm.store %0, %p {tbaa = [#constant], alias_scopes = [], nontemporal} : i8, !llvm.ptr
  llvm.store %0, %p invariant_group {tbaa = [], llvm.mmra = #x} : i8, !llvm.ptr
  %1 = llvm.load %p invariant dereferenceable<bytes = 4> {llvm.mmra = [#x, #a, #x]} : !llvm.ptr -> !llvm.ptr
  %2 = llvm.inttoptr %n dereferenceable<bytes = 8, mayBeNull = true> : i64 to !llvm.ptr
  llvm.fence release {llvm.mmra = [#a]}
  llvm.fence release {llvm.mmra = []}
  llvm.call @callee() {tbaa = [#second], noalias_scopes = [#s1, #s1]} : () -> ()
  llvm.intr.experimental.noalias.scope.decl #s3
  "llvm.intr.memcpy"(%1, %2, %n) <{isVolatile = false, tbaa = [#second], alias_scopes = [#s3]}>
    : (!llvm.ptr, !llvm.ptr, i64) -> ()
  llvm.return
}
