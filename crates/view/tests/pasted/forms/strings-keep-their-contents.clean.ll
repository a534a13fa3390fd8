@text = constant [39 x i8] c"“a” – &amp; <b>  ​ ; ``` %x @y"
@lines = constant [16 x i8] c"one
Two “2”!"

define ptr @get() {
  ret ptr @text
}
