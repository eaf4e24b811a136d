(define (library corners) (:format 1) (:extends stones)
  (:derived (corner ?c - cell) (let (?n (count (?b - cell) (adjacent ?c ?b))) (= ?n 2))))
