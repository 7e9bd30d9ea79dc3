declare i32 @personality(...)
declare void @raise()

define void @landing() personality ptr @personality {
  invoke coldcc void @raise() to label %done unwind label %pad
pad:
  %caught = landingpad { ptr, i32 } cleanup catch ptr null filter [1 x ptr] [ptr @raise]
  resume { ptr, i32 } %caught
done:
  ret void
}

define void @funclets() personality ptr @personality {
  invoke void @raise() to label %done unwind label %dispatch
handler:
  %catch = catchpad within %switch [ptr null, i32 64]
  call void @raise() [ "funclet"(token %catch) ]
  catchret from %catch to label %done
dispatch:
  %switch = catchswitch within none [label %handler] unwind label %cleanup
cleanup:
  %clean = cleanuppad within none []
  cleanupret from %clean unwind to caller
done:
  ret void
}
