"my.weights"() {
  a = dense_resource<small> : tensor<3xi8>, b = dense_resource<wide> : tensor<2xi32>,
  absent = dense_resource<absent> : tensor<1xi8>
} : () -> ()
{-#
  dialect_resources: {builtin: {small: "0x01000000010203", wide: "0x080000000400000005000000"}},
  external_resources: {notes: {checked: true, text: "a\0Ab", blob: "0x04000000CAFE"}}
#-}
