; How pieces slide, hop and leap. The game supplies (empty ?c), or else (stone ?p ?c).
; None of these says what may stand on ?to, so each serves for captures too.
(define (library movement) (:format 1) (:extends stones)
  (:derived (orthogonal ?d - direction) (or (= ?d north) (= ?d east) (= ?d south) (= ?d west)))
  (:derived (diagonal ?d - direction) (not (orthogonal ?d)))

  ; Any distance, over empty cells only.
  (:derived (slides ?from - cell ?d - direction ?to - cell)
    (and (ray ?from ?d ?to) (forall (?c - cell) (imply (between ?from ?c ?to) (empty ?c)))))

  ; Over the next cell, which is not empty, to the one after it.
  (:derived (hops ?from - cell ?d - direction ?over ?to - cell)
    (and (step ?from ?d ?over) (step ?over ?d ?to) (not (empty ?over))))

  ; Any distance, over ?over, which is the only cell on the way that is not empty.
  (:derived (vaults ?from - cell ?d - direction ?over ?to - cell)
    (and (slides ?from ?d ?over) (not (empty ?over)) (slides ?over ?d ?to)))

  ; ?m cells one way and ?n at a right angle to it, whatever lies between. A knight leaps 1 and 2.
  (:derived (leaps ?from - cell ?m ?n - (range 0 25) ?to - cell)
    (or (leap ?from ?m ?n ?to) (leap ?from ?m (- ?n) ?to) (leap ?from (- ?m) ?n ?to) (leap ?from (- ?m) (- ?n) ?to)
        (leap ?from ?n ?m ?to) (leap ?from ?n (- ?m) ?to) (leap ?from (- ?n) ?m ?to) (leap ?from (- ?n) (- ?m) ?to))))
