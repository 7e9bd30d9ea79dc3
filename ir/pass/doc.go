// Package pass runs pipelines of passes on any root operation.
//
// A [Pass] is a value that a function builds, with its options bound to that function's variables:
//
//	func Unroll(factor int) *pass.Pass {
//		loops := &pass.Statistic{Name: "num-loops", Summary: "Number of loops unrolled"}
//		return &pass.Pass{
//			Name: "unroll", Title: "Unroll", Summary: "unroll loops", Op: "func.func",
//			Options:    []pass.Option{pass.Int(&factor, "factor", "copies of each body")},
//			Statistics: []*pass.Statistic{loops},
//			Run:        func(s *pass.State) error { ... s.Op() ... },
//		}
//	}
//
// A [Pipeline] lists passes and nested pipelines for the operations of one name, its anchor. A [Manager] runs a
// pipeline, and a [Registry] makes pipelines from text such as "builtin.module(func.func(cse),symbol-dce)".
//
// A nested pipeline runs on several operations side by side. So a pass changes only what its operation holds, and that
// operation's attributes; it does not look into the operation's siblings; and it writes and reports through its [State],
// which keeps the order that one thread would give.
package pass
