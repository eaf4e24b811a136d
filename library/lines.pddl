; Stones in a row, along a file, a rank or a diagonal. The game supplies (stone ?p ?c).
(define (library lines) (:format 1) (:extends stones)
  ; ?p has ?n stones in a row, from ?a on in the direction ?d.
  (:derived (run ?p - player ?a - cell ?d - direction ?n - (range 1 26))
    (and (stone ?p ?a) (or (= ?n 1) (exists (?b - cell) (and (step ?a ?d ?b) (run ?p ?b ?d (- ?n 1)))))))

  ; ?p has ?n or more in a row somewhere.
  (:derived (line ?p - player ?n - (range 1 26)) (exists (?a - cell ?d - direction) (run ?p ?a ?d ?n)))

  ; ?p has a row of ?n that no further stone of theirs continues.
  (:derived (exact-line ?p - player ?n - (range 1 25))
    (exists (?a - cell ?d - direction)
      (and (run ?p ?a ?d ?n) (not (run ?p ?a ?d (+ ?n 1)))
           (not (exists (?b - cell) (and (step ?b ?d ?a) (stone ?p ?b))))))))
