// builtin.module(empty-tensor-to-alloc-tensor,one-shot-bufferize{allow-unknown-ops buffer-alignment=16})
func.func @f(%t: tensor<?xf32>, %x: f32, %i: index) -> (tensor<?xf32>, tensor<?xf32>) {
  %w = tensor.insert %x into %t[%i] : tensor<?xf32>
  %u = "t.opaque"(%w) : (tensor<?xf32>) -> tensor<?xf32>
  %e = tensor.empty(%i) : tensor<?xf32>
  %c = linalg.copy ins(%u : tensor<?xf32>) outs(%e : tensor<?xf32>) -> tensor<?xf32>
  return %w, %c : tensor<?xf32>, tensor<?xf32>
}
