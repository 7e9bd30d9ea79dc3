// builtin.module(convert-vector-to-llvm)
func.func @print_i1(%a: i1) {
  vector.print %a : i1
  return
}
func.func @print_i8(%a: i8) {
  vector.print %a : i8
  return
}
func.func @print_ui8(%a: ui8) {
  vector.print %a : ui8
  return
}
func.func @print_i128(%a: i128) {
  vector.print %a : i128
  return
}
func.func @print_index(%a: index) {
  vector.print %a : index
  return
}
func.func @print_f16(%a: f16) {
  vector.print %a : f16
  return
}
func.func @print_bf16(%a: bf16) {
  vector.print %a : bf16
  return
}
func.func @print_f64(%a: f64) {
  vector.print %a : f64
  return
}
func.func @print_f8E4M3FN(%a: f8E4M3FN) {
  vector.print %a : f8E4M3FN
  return
}
func.func @print_vector(%a: vector<2xf32>) {
  vector.print %a : vector<2xf32>
  return
}
func.func @punctuation(%a: f32) {
  vector.print punctuation <open>
  vector.print %a : f32 punctuation <comma>
  vector.print %a : f32 punctuation <no_punctuation>
  vector.print punctuation <close>
  vector.print
  return
}
func.func @strings() {
  vector.print str "one"
  vector.print str "two\n"
  vector.print str ""
  return
}
