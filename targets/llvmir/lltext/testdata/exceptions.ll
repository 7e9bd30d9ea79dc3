; ModuleID = '<stdin>'
source_filename = "<stdin>"

define void @f() personality ptr @f {
  invoke void @f()
          to label %1 unwind label %2

1:                                                ; preds = %6, %1, %0
  invoke void @f()
          to label %1 unwind label %4

2:                                                ; preds = %0
  %3 = landingpad { ptr, i32 }
          cleanup
          catch ptr null
          filter [0 x ptr] zeroinitializer
  resume { ptr, i32 } %3

4:                                                ; preds = %1
  %5 = catchswitch within none [label %6] unwind label %8

6:                                                ; preds = %4
  %7 = catchpad within %5 [ptr null, i32 64]
  catchret from %7 to label %1

8:                                                ; preds = %4
  %9 = cleanuppad within none []
  cleanupret from %9 unwind to caller
}
