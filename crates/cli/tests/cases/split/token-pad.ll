; A landing pad of type `token` cannot be cloned twice if it has users.
; FAIL: split -f used -b pad --preds entry
; REFUSE: probe split-preds used pad entry
; SAME: split -f used -b pad --preds entry,next == probe split-preds used pad entry next
; SAME: split -f unused -b pad --preds entry == probe split-preds unused pad entry

declare void @work()
declare i32 @personality(...)

define void @used() personality ptr @personality {
entry:
  invoke void @work() to label %next unwind label %pad
next:
  invoke void @work() to label %done unwind label %pad
pad:
  %token = landingpad token cleanup
  call void @work() [ "state"(token %token) ]
  ret void
done:
  ret void
}

define void @unused() personality ptr @personality {
entry:
  invoke void @work() to label %next unwind label %pad
next:
  invoke void @work() to label %done unwind label %pad
pad:
  %token = landingpad token cleanup
  ret void
done:
  ret void
}
